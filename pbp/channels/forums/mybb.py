"""MyBB 1.8. It has no feed of posts, and merges a member's consecutive posts into one."""

import re
from typing import ClassVar

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...messages import Image, ThreadPost
from .bodies import text_of
from .merged import unmerged
from .paged import Editor, PagedBoard
from .topics import account_in
from .web import Response

_PROFILE = "uid=|user-"
_PRINTED = re.compile(
    r"<!-- start: printthread_post -->(.*?)<br>\s*<br>(.*?)"
    r'<hr size="1">\s*<!-- end: printthread_post',
    re.S,
)


class MyBB(PagedBoard):
    NAME = "MyBB"
    TOPIC = r"(?:[?&]tid=|\bthread-)(\d+)"
    TAGS = frozenset({"s"})
    LONGEST = 65_535
    POSTS = "div.post[id^=post_]"
    COMPLAINT = "div.error li, #content table.tborder td.trow1:only-child:not(form *, .scaleimages)"
    """The cells that scale images hold members' posts, which are shown below a reply's form."""
    FIRST_PAGE = 1
    PAGE_URL = "showthread.php?tid={topic}&page={page}&mode=linear"
    PAGE_LINK = r"(?:[?&]page=|-page-)(\d{1,9})"
    PAGER = "a[class^=pagination_]:not(.pagination_breadcrumb *)"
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

    @classmethod
    def posts_of(cls, box: LexborNode) -> list[ThreadPost]:
        if re.search("deleted_post|unapproved_post", box.attributes["class"] or ""):
            return []
        author = box.css_first(".author_information .largetext") or box.css_first(
            ".author_information"
        )
        name, account = account_in(author.css("a") if author else [], _PROFILE) or (
            text_of(author),
            None,
        )
        body = box.css_first(".post_body")
        post = cls.post_from((box.id or "").removeprefix("post_"), name, account, body)
        return unmerged(post, body.inner_html or "") if body else [post]

    @classmethod
    def printed_in(cls, page: LexborHTMLParser) -> list[ThreadPost]:
        posts = []
        for n, (heading, body) in enumerate(_PRINTED.findall(page.html or ""), 1):
            head = LexborHTMLParser(heading)
            name, account = account_in(head.css("a"), _PROFILE) or (text_of(head.body), None)
            posts.append(cls.post_from(str(n), name, account, LexborHTMLParser(body).body))
        return posts

    def length(self, text: str) -> int:
        return len(text.encode())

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
