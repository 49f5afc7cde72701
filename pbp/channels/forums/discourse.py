"""Discourse, through its JSON API. Posts are read as rendered, and written in Markdown."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from ... import markers
from ...messages import (
    PARTS,
    Bulletin,
    Image,
    Mention,
    PostGone,
    ThreadPost,
    ThreadView,
    Undeliverable,
)
from ...pages.discourse import Post, Posts, Topic
from ...pages.merged import unmerged
from .api import ApiBoard, errors_in
from .board import MOST_PAGES
from .frames import with_pictures
from .refusals import edit_forbidden, held_for_approval, refusal
from .web import PageError, Response

_CHUNK = 20
_FLOOD_WAIT = 30
_MOST_MENTIONS = 10
"""As installed, Discourse refuses a post with more."""
_NAME = re.compile(r"\w(?:[\w.-]*\w)?")
_NO_TOPIC = "t/0.json"
"""A key that may read topics is told that there is no such topic. Any other is refused."""
_SCOPES = "topics: read, topics: write, posts: edit and uploads: create"
_TO_EDIT = "It needs the scope posts: edit, and trust level 4 to edit an older post."
_LIMITS = (
    "If the topic is open, give the judge trust level 1 or more, "
    "and set 'max consecutive replies' to 0."
)
_SHORTEST_ORDER = len("pass")


class _Chunk(BaseModel):
    post_stream: Posts


class _Upload(BaseModel):
    short_url: str


class _Created(BaseModel):
    id: int | None = None
    action: str = ""


class _Account(BaseModel):
    trust_level: int = 1
    staff: bool = False


class _Session(BaseModel):
    current_user: _Account


class _Settings(BaseModel):
    min_post_length: int = 20
    max_post_length: int = 32_000


class _Site(BaseModel):
    title: str


class Discourse(ApiBoard):
    NAME = "Discourse"
    TOPIC = r"/t/(?:(?!\d+(?:[/.?#]|$))[^/]+/)?(\d+)"
    PLAIN_PAGE = "site/basic-info.json"
    NEEDED_SCOPES = _SCOPES
    POST_URL = "p/{post}"

    def key_headers(self, key: str) -> dict[bytes, bytes]:
        return {b"Api-Key": key.encode(), b"Api-Username": (self.config.user or "").encode()}

    async def refuses_key(self, response: Response) -> bool:
        """Discourse has the same words for a wrong key as for one that lacks a single scope."""
        if not _is_forbidden(response):
            return False
        return _is_forbidden(await self.web.get(_NO_TOPIC))

    async def notifying(self, mentions: Sequence[Mention]) -> str:
        names = [m.member.name for m in mentions if _NAME.fullmatch(m.member.name)]
        line = ", ".join(f"@{name}" for name in names[:_MOST_MENTIONS])
        return f"\n{line}\n" if line else ""

    async def check(self) -> None:
        if not self.config.can_post:
            await self.fetch(self.PLAIN_PAGE, _Site)
            return
        response = await self.ask(self.web.get("session/current.json"))
        if not _is_forbidden(response):  # A key with narrow scopes may not ask who it is.
            self.decode(response, _Session)

    async def advice(self) -> list[str]:
        if not self.config.can_post:
            return []
        found = []
        # Each of these requests lacks what it needs, so it can only be refused.
        probes = {
            "topics: write": await self.web.post("posts.json", {}),
            "posts: edit": await self.web.put("posts/0.json", {}),
            "uploads: create": await self.web.post("uploads.json", {}),
        }
        if lacking := [scope for scope, response in probes.items() if _is_forbidden(response)]:
            found.append(f"The API key lacks the scopes {', '.join(lacking)}. It needs {_SCOPES}.")
        try:
            account = (await self.fetch("session/current.json", _Session)).current_user
            settings = await self.fetch("site/settings.json", _Settings)
        except PageError:
            return [
                *found,
                "The key may not read the board's settings. See that the judge and the players "
                f"have trust level 1 or more, and that 'min post length' is {_SHORTEST_ORDER}.",
            ]
        if not account.staff and account.trust_level < 1:
            found.append(
                "The judge is a new user, who may reply only three times in a topic. "
                "Give it trust level 1 or more, and the players too."
            )
        if not account.staff and account.trust_level < 4:
            found.append(
                "The judge can edit its status post only within the board's 'post edit time "
                "limit'. Trust level 4 lifts that."
            )
        if settings.min_post_length > _SHORTEST_ORDER:
            found.append(
                f"A post needs {settings.min_post_length} characters, so a player cannot post "
                f"just \"pass\". Lower 'min post length' to {_SHORTEST_ORDER}."
            )
        if settings.max_post_length < self.dialect.longest:
            found.append(
                f"Raise 'max post length' to {self.dialect.longest}, or set "
                f"longest_post = {settings.max_post_length}. Otherwise long reports are refused."
            )
        return found

    async def read(self, thread: str, since: int | None) -> ThreadView:
        topic = self.topic_in(thread)
        first = (await self.fetch(f"t/{topic}.json", Topic)).post_stream
        stream = sorted(first.stream)
        start = max((n for n in stream if n * PARTS <= (since or 0)), default=0)
        wanted = stream[-_CHUNK:] if since is None else [n for n in stream if n >= start]
        complete, wanted = len(wanted) <= MOST_PAGES * _CHUNK, wanted[-MOST_PAGES * _CHUNK :]
        found = {post.id: post for post in first.posts}
        missing = [n for n in wanted if n not in found]
        for at in range(0, len(missing), _CHUNK):
            query = "&".join(f"post_ids[]={n}" for n in missing[at : at + _CHUNK])
            chunk = await self.fetch(f"t/{topic}/posts.json?{query}", _Chunk)
            found |= {post.id: post for post in chunk.post_stream.posts}
        if not wanted or not found.keys() >= set(wanted):
            raise PageError(f"Cannot read {thread}: the board left out some of its posts.")
        shown = [found[n] for n in wanted if found[n].is_shown]
        posts = [part for post in shown for part in self._posts_in(post)]
        if len(posts) > 1 and not any(post.author for post in posts):
            raise PageError(f"Cannot read {thread}: no post names its author.")
        return ThreadView(posts, complete, "discourse")

    async def post(self, thread: str, text: str, mark: str, images: Sequence[Image]) -> None:
        topic = self.topic_in(thread)
        text = with_pictures(text, mark, await self._pictures(images, ""))
        response = await self.ask(self.web.post("posts.json", {"topic_id": topic, "raw": text}))
        if response.status != 200:
            refused = self._refusal(response, text)
            may_be_one_too_many = response.status == 422 and not refused.final
            if may_be_one_too_many and await self._add_to_last_post(topic, text):
                return
            raise refused
        created = self.decode(response, _Created)
        if created.action == "enqueued":
            raise held_for_approval()
        if created.id is None:
            raise refusal("", _FLOOD_WAIT)

    async def revise(self, thread: str, number: str, bulletin: Bulletin) -> None:
        topic = self.topic_in(thread)
        post = await self._source_of(topic, int(number))
        if not post:
            raise PostGone
        source = post.raw or ""
        text = await self.revised(source, bulletin)
        text = with_pictures(text, bulletin.mark, await self._pictures(bulletin.images, source))
        if text == source:
            return
        response = await self._edit(post, text)
        if response.status == 200:
            return
        said = errors_in(response)
        if said and (_is_forbidden(response) or not post.can_edit):
            state = await self.fetch(f"t/{topic}.json", Topic)
            if not (state.closed or state.archived):
                raise edit_forbidden(said, _TO_EDIT)
        raise self._refusal(response, text)

    def _refusal(self, response: Response, text: str) -> Undeliverable:
        length = len(text) if response.status == 422 else 0
        refused = refusal(self.complaint(response), _FLOOD_WAIT, length)
        if refused.final or refused.retry_after:
            return refused
        if _is_forbidden(response):
            return Undeliverable(f"{refused} The key needs the scopes {_SCOPES}.", final=False)
        if response.status == 422:
            return Undeliverable(f"{refused} {_LIMITS}", final=False)
        return refused

    async def _add_to_last_post(self, topic: str, text: str) -> bool:
        """As installed, Discourse refuses a fourth reply in a row, and asks for an edit instead."""
        state = await self.fetch(f"t/{topic}.json", Topic)
        if state.closed or state.archived or not state.post_stream.stream:
            return False
        last = await self._source_of(topic, max(state.post_stream.stream))
        if not last or not self._is_own(last) or not markers.find(last.raw or ""):
            return False
        joined = f"{last.raw}\n\n---\n\n{text}"
        return (
            len(joined) <= self.dialect.longest and (await self._edit(last, joined)).status == 200
        )

    async def _source_of(self, topic: str, number: int) -> Post | None:
        """Asked of its topic, which takes no more scopes than reading does."""
        address = f"t/{topic}/posts.json?post_ids[]={number}&include_raw=true"
        posts = (await self.fetch(address, _Chunk)).post_stream.posts
        return next((post for post in posts if post.id == number and post.is_shown), None)

    async def _edit(self, post: Post, text: str) -> Response:
        fields = {"post[raw]": text, "post[original_text]": post.raw or ""}
        return await self.ask(self.web.put(f"posts/{post.id}.json", fields))

    async def _pictures(self, images: Sequence[Image], source: str) -> list[tuple[Image, str]]:
        """Markup for each picture that the board takes. One that `source` shows is not sent again.

        Discourse itself removes the uploads that no post shows any more.
        """
        shown = []
        for image in images:
            if found := re.search(rf"!\[{re.escape(image.name)}\]\([^\s()]+\)", source):
                shown.append((image, f"\n{found[0]}\n"))
                continue
            fields = {"type": "composer", "upload_type": "composer", "synchronous": "true"}
            response = await self.ask(self.web.post("uploads.json", fields, [("file", image)]))
            if response.status == 200:  # The text matters more than a picture.
                address = self.decode(response, _Upload).short_url
                shown.append((image, f"\n![{image.name}]({address})\n"))
        return shown

    def _is_own(self, post: Post) -> bool:
        return (post.username or "").casefold() == (self.config.user or "").casefold()

    def _posts_in(self, post: Post) -> list[ThreadPost]:
        """One post, or several if the judge added to its own."""
        read = post.read()
        read.link = self.link_to(read.id)
        return unmerged(read, post.cooked) if self._is_own(post) else [read]


def _is_forbidden(response: Response) -> bool:
    return response.status == 403 and bool(errors_in(response))
