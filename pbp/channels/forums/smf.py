"""SMF 2.1. Its feed mixes a board's topics and cuts posts short, so only its pages are read."""

from typing import ClassVar

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...markup import Node
from ...messages import ThreadPost
from .bodies import text_of
from .paged import PagedBoard, account_in


class Smf(PagedBoard):
    NAME = "SMF"
    TOPIC = r"[?;&/]topic[=,](\d+)"
    TAGS = frozenset({"s", "hr", "table", "center"})
    LONGEST = 20_000
    POSTS = "div[id^=msg]:has(> .post_wrapper)"
    COMPLAINT = "#error_list, #fatal_error .padding, .errorbox:not(#errors)"
    FIRST_PAGE = 0
    PAGE_URL = "index.php?topic={topic}.{page}"
    PAGE_LINK = r"topic[=,]\d+\.(\d{1,9})"
    LOGIN_URL = PLAIN_PAGE = "index.php?action=login"
    LOGIN_FIELDS = "user", "passwrd"
    LOGIN_EXTRAS: ClassVar = {"cookielength": "1440"}
    REPLY_URL = "index.php?action=post;topic={topic}.0"
    REPLY_EXTRAS: ClassVar = {"post": "Post", "ns": "NS", "goback": "1"}
    RACE_FIELD = "last_msg"
    FILE_FIELD = "attachment[]"
    LARGEST_FILE = 128 * 1024
    FLOOD_WAIT = 6

    @classmethod
    def posts_of(cls, box: LexborNode) -> list[ThreadPost]:
        if "approvebg" in (box.attributes.get("class") or ""):
            return []
        profile = account_in(box.css(".poster h4 a[href*=profile]"), "u[=,]")
        name, account = profile or (text_of(box.css_first(".poster h4")), None)
        number = (box.id or "").removeprefix("msg")
        return [cls.post_from(number, name, account, box.css_first(".post .inner"))]

    @classmethod
    def printed_in(cls, page: LexborHTMLParser) -> list[ThreadPost]:
        headers, bodies = page.css("#posts > .postheader"), page.css("#posts > .postbody")
        return [
            cls.post_from(str(n), text_of(header.css_first("br ~ strong")), "", body)
            for n, (header, body) in enumerate(zip(headers, bodies, strict=False), 1)
        ]

    def write(self, part: Node, mark: str) -> str:
        """With [li], because to SMF [*] starts a list of its own, which cannot be nested."""
        text = super().write(part, mark).replace("\n[/list]", "[/li][/list]")
        text = text.replace("\n[*]", "[/li][li]")
        return text.replace("[list][/li]", "[list]")
