"""SMF 2.1. Its feed mixes a board's topics and cuts posts short, so only its pages are read."""

import re
from collections.abc import Sequence
from html import unescape
from typing import ClassVar

from pydantic import BaseModel, Field, ValidationError

from ... import markers
from ...messages import Image, Member, Mention
from ...pages.bodies import text_of
from ...writing import without_mentions
from .mentions import at_name, first_words
from .paged import Editor, PagedBoard
from .web import Response

_QUOTE_TAG = re.compile(r"<quote>\s*(\[quote author=[^\[\]\n]+ link=msg=\d+ date=\d+\])")
_KEEP = "attach_del[]"
"""In spite of its name, it lists the attachments to keep."""


class _File(BaseModel):
    id: int = Field(alias="attachID")


class _Upload(BaseModel):
    files: list[_File] = Field(min_length=1)


class Smf(PagedBoard):
    NAME = "SMF"
    TOPIC = r"[?;&/]topic[=,](\d+)"
    COMPLAINT = "#error_list, #fatal_error .padding, .errorbox:not(#errors)"
    FIRST_PAGE = 0
    PAGE_URL = "index.php?topic={topic}.{page}"
    POST_URL = "index.php?msg={post}"
    LOGIN_URL = PLAIN_PAGE = "index.php?action=login"
    LOGIN_FIELDS = "user", "passwrd"
    LOGIN_EXTRAS: ClassVar = {"cookielength": "1440"}
    REPLY_URL = "index.php?action=post;topic={topic}.0"
    EDIT_URL = "index.php?action=post;msg={post};topic={topic}.0"
    OPTIONS: ClassVar = {"ns": "NS", "goback": "1"}
    REPLY_BUTTON = EDIT_BUTTON = "post"
    RACE_FIELD = "last_msg"
    FILE_FIELD = "attachment[]"
    LARGEST_FILE = 128 * 1024
    FLOOD_WAIT = 6

    async def notifying(self, mentions: Sequence[Mention]) -> str:
        """By a quote where there is a post to quote, since as installed mentions are off."""
        quotes, names = [], []
        for mention in mentions:
            if quote := await self._quote(mention):
                quotes.append(quote)
            else:
                names.append(_mention(mention.member))
        return "\n".join(filter(None, [", ".join(names), "".join(quotes)]))

    async def advice(self) -> list[str]:
        if not self.config.can_post:
            return []
        alerts = await self.as_member("index.php?action=profile;area=notification;sa=alerts")
        if b"msg_quote" not in alerts.data or b"msg_mention" in alerts.data:
            return []
        return [
            "Mentions are off, so a reminder in a thread alerts nobody. Turn them on under "
            "Features and Options, and give the judge the permission to mention others."
        ]

    async def is_flooded(self, response: Response, text: str) -> bool:
        return bool(response.page.css_first("#post_WaitTime_broken"))

    def files_in(self, response: Response) -> dict[str, str]:
        return {
            text_of(box.css_first(".name")): tick.attributes.get("value") or ""
            for box in response.page.css("div.attached")
            if (tick := box.css_first(f"input[name='{_KEEP}']"))
        }

    async def attach(self, editor: Editor, image: Image) -> Editor:
        """Uploads as the form's script does, since only that tells the file's id beforehand."""
        board = re.search(r"[?;]board=\d+", editor.form.action)
        address = "index.php?action=uploadAttach;sa=add" + (f";{board[0][1:]}" if board else "")
        response = await self.web.post(address, {}, [(self.FILE_FIELD, image)])
        try:
            upload = _Upload.model_validate_json(response.data)
        except ValidationError:
            return editor
        editor.files[image.name] = str(upload.files[0].id)
        return editor

    async def detach(self, editor: Editor, name: str) -> Editor:
        """The file goes when the form is sent."""
        del editor.files[name]
        return editor

    def fields_of(self, editor: Editor) -> dict[str, str]:
        fields = super().fields_of(editor)
        if fields.pop(_KEEP, None) is not None:
            kept = ["0", *editor.files.values()]
            fields |= {f"attach_del[{n}]": file for n, file in enumerate(kept)}
        return fields

    def picture_tag(self, name: str, file: str) -> str:
        return f"[attach id={file}]{name}[/attach]"

    async def _quote(self, mention: Mention) -> str:
        """A quote of the member's first words, or "". Only the board knows the date for its tag."""
        words = first_words(mention)
        if not words or not mention.post.isdecimal():
            return ""
        response = await self.as_member(f"index.php?action=quotefast;quote={mention.post};xml")
        tag = _QUOTE_TAG.search(response.data.decode(errors="replace"))
        if not tag or markers.find(tag[1]):
            return ""
        return without_mentions(f"{unescape(tag[1])}{words}[/quote]")


def _mention(member: Member) -> str:
    """By number if that is known, since "@Ann Lee" could also be Ann, and a word."""
    if member.id.isdecimal() and not re.search(r"[\[@]", member.name):
        return f"[member={member.id}]{member.name}[/member]"
    return at_name(member)
