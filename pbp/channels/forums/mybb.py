"""MyBB 1.8. It has no feed of posts, and merges a member's consecutive posts into one."""

import re
from typing import ClassVar

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ... import markers
from ...markup import Node
from ...messages import ThreadPost
from .board import PARTS
from .bodies import body_tree, text_of, write_body
from .paged import PagedBoard, account_in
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
    COMPLAINT = "div.error li, #content table.tborder td.trow1:only-child:not(form *)"
    FIRST_PAGE = 1
    PAGE_URL = "showthread.php?tid={topic}&page={page}&mode=linear"
    PAGE_LINK = r"(?:[?&]page=|-page-)(\d{1,9})"
    LOGIN_URL = PLAIN_PAGE = "member.php?action=login"
    LOGIN_FIELDS = "username", "password"
    REPLY_URL = "newreply.php?tid={topic}"
    REPLY_EXTRAS: ClassVar = {"submit": "Post Reply", "postoptions[disablesmilies]": "1"}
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
        if not body or post.damage or "[hr]" not in post.body:
            return [post]
        return [
            post.model_copy(
                update={
                    "id": f"{post.id}.{n + 1}" if n else post.id,
                    "sequence": int(post.id) * PARTS + n,
                    "body": text,
                }
            )
            for n, text in enumerate(_unmerged(body_tree(body.inner_html or "")))
        ]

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


def _unmerged(tree: Node) -> list[str]:
    """The text between rules. A rule inside one of the judge's messages is the judge's own."""
    parts = [Node()]
    for child in tree.children:
        if isinstance(child, Node) and child.tag == "hr" and len(parts) < PARTS:
            found = markers.find(write_body(parts[-1]))
            if not (found and found[-1][0]):
                parts.append(Node())
                continue
        parts[-1].children.append(child)
    return [write_body(part) for part in parts]
