"""Discourse, through its JSON API. Posts are read as rendered, and written in Markdown."""

import re
from collections.abc import Sequence

from pydantic import AwareDatetime, BaseModel

from ... import markers
from ...markup import Node, parse_bbcode, to_bbcode
from ...markup.markdown import to_markdown
from ...messages import Image, ThreadPost, ThreadView
from .api import ApiBoard
from .board import MOST_PAGES, PARTS, held_for_approval, refusal
from .bodies import read_body
from .web import Response

_CHUNK = 20
_ROOM_FOR_PICTURES = 1000
_WRITTEN = (1, 2)
"""The types of ordinary and staff posts, as opposed to whispers and notes such as "closed"."""


class _Post(BaseModel):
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


class _Posts(BaseModel):
    posts: list[_Post]


class _Stream(_Posts):
    stream: list[int]


class _Topic(BaseModel):
    post_stream: _Stream


class _Chunk(BaseModel):
    post_stream: _Posts


class _Upload(BaseModel):
    short_url: str


class _Created(BaseModel):
    id: int | None = None
    action: str = ""


class _Session(BaseModel):
    current_user: dict[str, object]


class _Site(BaseModel):
    title: str


class Discourse(ApiBoard):
    NAME = "Discourse"
    TOPIC = r"/t/(?:(?!\d+(?:[/.?#]|$))[^/]+/)?(\d+)"
    TAGS = frozenset({"s", "h", "hr", "table", "spoiler"})
    LONGEST = 32_000 - _ROOM_FOR_PICTURES
    PLAIN_PAGE = "site/basic-info.json"

    def key_headers(self, key: str) -> dict[bytes, bytes]:
        return {b"Api-Key": key.encode(), b"Api-Username": (self.config.user or "").encode()}

    def refuses_key(self, response: Response, said: str) -> bool:
        return response.status == 403 and "API username or key" in said

    def write(self, part: Node, mark: str) -> str:
        return to_markdown(parse_bbcode(markers.wrap(to_bbcode(part, self.TAGS), mark)))

    async def check(self) -> None:
        if self.config.can_post:
            self.decode(await self.web.get("session/current.json"), _Session)
        else:
            self.decode(await self.web.get(self.PLAIN_PAGE), _Site)

    async def read(self, thread: str, since: int | None) -> ThreadView:
        topic = self.topic_in(thread)
        first = self.decode(await self.web.get(f"t/{topic}.json"), _Topic).post_stream
        stream = sorted(first.stream)
        start = max((n for n in stream if n * PARTS <= (since or 0)), default=0)
        wanted = stream[-_CHUNK:] if since is None else [n for n in stream if n >= start]
        complete, wanted = len(wanted) <= MOST_PAGES * _CHUNK, wanted[-MOST_PAGES * _CHUNK :]
        found = {post.id: post for post in first.posts}
        missing = [n for n in wanted if n not in found]
        for at in range(0, len(missing), _CHUNK):
            query = "&".join(f"post_ids[]={n}" for n in missing[at : at + _CHUNK])
            chunk = self.decode(await self.web.get(f"t/{topic}/posts.json?{query}"), _Chunk)
            found |= {post.id: post for post in chunk.post_stream.posts}
        shown = [found[n] for n in wanted if n in found and _is_shown(found[n])]
        return ThreadView([_thread_post(post) for post in shown], complete)

    async def post(self, thread: str, text: str, mark: str, images: Sequence[Image]) -> None:
        for image in images:
            fields = {"type": "composer", "upload_type": "composer", "synchronous": "true"}
            response = await self.web.post("uploads.json", fields, [("file", image)])
            if not self.complaint(response):  # The text matters more than a picture.
                name = re.sub(r"[^\w. -]", "", image.name)
                text += f"\n\n![{name}]({self.decode(response, _Upload).short_url})"
        response = await self.web.post(
            "posts.json", {"topic_id": self.topic_in(thread), "raw": text}
        )
        if said := self.complaint(response):
            raise refusal(said, 30)
        created = self.decode(response, _Created)
        if created.action == "enqueued":
            raise held_for_approval()
        if created.id is None:
            raise refusal("", 30)


def _is_shown(post: _Post) -> bool:
    return post.post_type in _WRITTEN and not (post.deleted_at or post.user_deleted or post.hidden)


def _thread_post(post: _Post) -> ThreadPost:
    body, damage = read_body(post.cooked)
    return ThreadPost(
        id=str(post.id),
        author=post.username or "",
        author_id=str(post.user_id or ""),
        body=body,
        sequence=post.id * PARTS,
        posted_at=post.created_at.timestamp(),
        damage="it is a wiki post, which others can edit." if post.wiki else damage,
    )
