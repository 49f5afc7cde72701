"""A post as Discourse's JSON has it, and the JSON that its pages come with."""

import json

from pydantic import AwareDatetime, BaseModel, ValidationError
from selectolax.lexbor import LexborHTMLParser

from ..messages import PARTS, ThreadPost
from .bodies import read_body

_WRITTEN = (1, 2)
"""The types of ordinary and staff posts, as opposed to whispers and notes such as "closed"."""
_SIGNS = "meta[name=generator][content^=Discourse], #data-preloaded, .crawler-post"


class Post(BaseModel):
    id: int
    username: str | None
    user_id: int | None = None
    cooked: str
    created_at: AwareDatetime
    post_type: int = 1
    deleted_at: str | None = None
    user_deleted: bool = False
    hidden: bool = False
    wiki: bool = False
    raw: str | None = None
    can_edit: bool = True

    @property
    def is_shown(self) -> bool:
        is_gone = self.deleted_at or self.user_deleted or self.hidden
        return self.post_type in _WRITTEN and not is_gone

    def read(self) -> ThreadPost:
        body, damage = read_body(self.cooked)
        return ThreadPost(
            id=str(self.id),
            author=self.username or "",
            author_id=str(self.user_id or ""),
            body=body,
            sequence=self.id * PARTS,
            posted_at=self.created_at.timestamp(),
            damage="it is a wiki post, which others can edit." if self.wiki else damage,
        )


class Posts(BaseModel):
    posts: list[Post]


class Stream(Posts):
    stream: list[int]
    """The ids of all the topic's posts, of which `posts` has only some."""


class Topic(BaseModel):
    id: int | None = None
    post_stream: Stream
    closed: bool = False
    archived: bool = False


def is_discourse(page: LexborHTMLParser) -> bool:
    return bool(page.css_first(_SIGNS))


def preloaded_in(page: LexborHTMLParser) -> Topic | None:
    """The topic that a page was sent with. It has some twenty posts around the one asked for."""
    holder = page.css_first("#data-preloaded")
    if not holder:
        return None
    try:
        parts = json.loads(holder.attributes.get("data-preloaded") or holder.text())
        name = next(name for name in parts if name.removeprefix("topic_").isdecimal())
        return Topic.model_validate_json(parts[name])
    except (ValidationError, ValueError, TypeError, AttributeError, StopIteration, RecursionError):
        return None
