"""MyBB 1.8. It has no feed of posts, and merges a member's consecutive posts into one."""

from typing import ClassVar

from ...messages import Image
from ...pages.bodies import text_of
from .paged import Editor, PagedBoard
from .web import Response


class MyBB(PagedBoard):
    NAME = "MyBB"
    TOPIC = r"(?:[?&]tid=|\bthread-)(\d+)"
    COMPLAINT = "div.error li, #content table.tborder td.trow1:only-child:not(form *, .scaleimages)"
    """The cells that scale images hold members' posts, which are shown below a reply's form."""
    FIRST_PAGE = 1
    PAGE_URL = "showthread.php?tid={topic}&page={page}&mode=linear"
    POST_URL = "showthread.php?pid={post}#pid{post}"
    LOGIN_URL = PLAIN_PAGE = "member.php?action=login"
    LOGIN_FIELDS = "username", "password"
    REPLY_URL = "newreply.php?tid={topic}"
    EDIT_URL = "editpost.php?pid={post}"
    OPTIONS: ClassVar = {"postoptions[disablesmilies]": "1"}
    REPLY_BUTTON, EDIT_BUTTON, PREVIEW_BUTTON = "submit", "submitbutton", "previewpost"
    FILE_FIELD = "attachments[]"
    LARGEST_FILE = 500 * 1024
    FLOOD_WAIT = 61

    def accepts_login(self, response: Response) -> bool:
        return any(cookie.name.endswith("mybbuser") for cookie in self.web.cookies.jar)

    def files_in(self, response: Response) -> dict[str, str]:
        rows = response.page.css("tr[id^=attachment_]")
        return {
            text_of(row.css_first(".attachment_filename, em a")): (row.id or "").partition("_")[2]
            for row in rows
        }

    async def attach(self, editor: Editor, image: Image) -> Editor:
        return await self.press(editor, "newattachment", image)

    async def detach(self, editor: Editor, name: str) -> Editor:
        return await self.press(editor, f"rem_{editor.files[name]}")

    def picture_tag(self, name: str, file: str) -> str:
        """Not [attachment], which as installed shows a thumbnail 96 pixels wide."""
        return f"[img]{self.web.home}attachment.php?aid={file}[/img]"
