"""XenForo 2.1 and later, through its REST API, which answers nobody without a key."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from ...messages import ChannelError, Image, ThreadPost, ThreadView
from .api import ApiBoard
from .board import MOST_PAGES, PARTS, as_guest, held_for_approval, refusal
from .web import PageError, Response

_EMBEDDED = re.compile(r"\[(attach|media)\b[^\]]{0,300}\][^\[]{0,300}\[/\1\]", re.I)


class _Post(BaseModel):
    post_id: int
    user_id: int
    username: str
    message: str
    post_date: int
    message_state: str = "visible"


class _Pagination(BaseModel):
    last_page: int


class _Page(BaseModel):
    posts: list[_Post]
    pagination: _Pagination


class _Created(BaseModel):
    post: _Post


class _Key(BaseModel):
    key: str


class _Account(BaseModel):
    username: str


class _Me(BaseModel):
    me: _Account


class XenForo(ApiBoard):
    NAME = "XenForo"
    TOPIC = r"\bthreads/(?:[^/]*\.)?(\d+)(?:[/?#&]|$)"
    TAGS = frozenset({"s", "table", "spoiler", "center"})
    LONGEST = 10_000
    PLAIN_PAGE = "api/me/"

    def key_headers(self, key: str) -> dict[bytes, bytes]:
        return {b"XF-Api-Key": key.encode()}

    def refuses_key(self, response: Response, said: str) -> bool:
        return response.status == 401 or bool(re.search(rb'"api_key_\w+"', response.data))

    async def check(self) -> None:
        name = self.decode(await self._get(self.PLAIN_PAGE), _Me).me.username
        if name.casefold() != (self.config.user or "").casefold():
            raise ChannelError(f"The API key must be a user key of {self.config.user}'s account.")

    async def read(self, thread: str, since: int | None) -> ThreadView:
        """Backwards from the last page, so that a deletion meanwhile hides no other post."""
        address = f"api/threads/{self.topic_in(thread)}/posts?page="
        first = self.decode(await self._get(address + "1"), _Page)
        last, complete = max(first.pagination.last_page, 1), False
        found: dict[int, _Post] = {}
        for number in range(last, 0, -1)[:MOST_PAGES]:
            page = first if last == 1 else self.decode(await self._get(f"{address}{number}"), _Page)
            found |= {post.post_id: post for post in page.posts}
            reached = bool(found) and (since is None or min(found) * PARTS <= since)
            if complete := reached or number == 1:
                break
        if not found:
            raise PageError(f"The board shows no posts in {thread}; check the key's rights.")
        shown = [found[n] for n in sorted(found) if found[n].message_state == "visible"]
        return ThreadView([_thread_post(post) for post in shown], complete)

    async def post(self, thread: str, text: str, mark: str, images: Sequence[Image]) -> None:
        topic = self.topic_in(thread)
        fields = {"thread_id": topic, "message": text} | await self._attach(topic, images)
        response = await self.web.post("api/posts/", fields)
        if said := self.complaint(response):
            raise refusal(said, 31)
        if self.decode(response, _Created).post.message_state == "moderated":
            raise held_for_approval()

    async def _attach(self, topic: str, images: Sequence[Image]) -> dict[str, str]:
        """The field that names the pictures. If they are refused, the text goes without them."""
        if not images:
            return {}
        purpose = {"type": "post", "context[thread_id]": topic}
        response = await self.web.post("api/attachments/new-key", purpose)
        if self.complaint(response):
            return {}
        key = self.decode(response, _Key).key
        for image in images:
            await self.web.post("api/attachments/", {"key": key}, [("attachment", image)])
        return {"attachment_key": key}

    async def _get(self, address: str) -> Response:
        if not self.config.can_post:
            raise ChannelError("XenForo is read with an API key: give 'user' and 'password_file'.")
        return await self.web.get(address)


def _thread_post(post: _Post) -> ThreadPost:
    return ThreadPost(
        id=str(post.post_id),
        author=post.username if post.user_id else as_guest(post.username),
        author_id=str(post.user_id or ""),
        body=_EMBEDDED.sub("", post.message),
        sequence=post.post_id * PARTS,
        posted_at=post.post_date,
    )
