"""XenForo 2.1 and later, through its REST API. Without a key, `public.py` reads its pages."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, Field

from ...messages import (
    PARTS,
    Bulletin,
    ChannelError,
    Image,
    Mention,
    PostGone,
    ThreadPost,
    ThreadView,
    as_guest,
)
from .api import ApiBoard, errors_in
from .board import MOST_PAGES
from .frames import outdated, with_pictures
from .mentions import at_name
from .refusals import edit_forbidden, held_for_approval, refusal
from .web import PageError, Response

_FLOOD_WAIT = 31
_EMBEDDED = re.compile(r"\[(attach|media)\b[^\]]{0,300}\][^\[]{0,300}\[/\1\]", re.I)


class _File(BaseModel):
    attachment_id: int
    filename: str


class _Upload(BaseModel):
    attachment: _File


class _State(BaseModel):
    discussion_open: bool = True


class _Thread(BaseModel):
    thread: _State


class _Post(BaseModel):
    post_id: int
    user_id: int
    username: str
    message: str
    post_date: int
    message_state: str = "visible"
    files: list[_File] = Field([], alias="Attachments")


class _Pagination(BaseModel):
    last_page: int


class _Page(BaseModel):
    posts: list[_Post]
    pagination: _Pagination


class _OnePost(BaseModel):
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
    PLAIN_PAGE = "api/me/"
    NEEDED_SCOPES = "thread:read, thread:write, attachment:write, attachment:delete and user:read"
    POST_URL = "index.php?posts/{post}/"

    def key_headers(self, key: str) -> dict[bytes, bytes]:
        return {b"XF-Api-Key": key.encode()}

    async def refuses_key(self, response: Response) -> bool:
        return response.status == 401 or bool(re.search(rb'"api_key_\w+"', response.data))

    async def notifying(self, mentions: Sequence[Mention]) -> str:
        return ", ".join(at_name(mention.member) for mention in mentions)

    async def check(self) -> None:
        name = (await self.fetch(self.PLAIN_PAGE, _Me)).me.username
        if name.casefold() != (self.config.user or "").casefold():
            raise ChannelError(f"The API key must be a user key of {self.config.user}'s account.")

    async def read(self, thread: str, since: int | None) -> ThreadView:
        """Backwards from the last page, so that a deletion meanwhile hides no other post."""
        address = f"api/threads/{self.topic_in(thread)}/posts?page="
        first = await self.fetch(address + "1", _Page)
        last, complete = max(first.pagination.last_page, 1), False
        found: dict[int, _Post] = {}
        for number in range(last, 0, -1)[:MOST_PAGES]:
            page = first if last == 1 else await self.fetch(f"{address}{number}", _Page)
            found |= {post.post_id: post for post in page.posts}
            reached = bool(found) and (since is None or min(found) * PARTS <= since)
            if complete := reached or number == 1:
                break
        if not found:
            raise PageError(f"The board shows no posts in {thread}; check the key's rights.")
        shown = [found[n] for n in sorted(found) if found[n].message_state == "visible"]
        posts = [_thread_post(post, self.link_to(str(post.post_id))) for post in shown]
        return ThreadView(posts, complete)

    async def post(self, thread: str, text: str, mark: str, images: Sequence[Image]) -> None:
        topic, files = self.topic_in(thread), dict[str, int]()
        fields = await self._attach({"context[thread_id]": topic}, images, files)
        fields |= {"thread_id": topic, "message": _showing(text, mark, images, files)}
        self._confirm(await self.ask(self.web.post("api/posts/", fields)), fields["message"])

    async def revise(self, thread: str, number: str, bulletin: Bulletin) -> None:
        address, mark, images = f"api/posts/{number}/", bulletin.mark, bulletin.images
        response = await self.ask(self.web.get(address))
        await self._mind_ban(thread, response)
        post = self.decode(response, _OnePost).post
        if post.message_state == "deleted":
            raise PostGone
        text = await self.revised(post.message, bulletin)
        files = {file.filename: file.attachment_id for file in post.files}
        new = [image for image in images if image.name not in files]
        fields = await self._attach({"context[post_id]": number}, new, files)
        fields["message"] = _showing(text, mark, images, files)
        if fields["message"] != post.message:
            response = await self.ask(self.web.post(address, fields))
            await self._mind_ban(thread, response)
            self._confirm(response, fields["message"])
        for name in outdated(files, mark, images):
            await self.ask(self.web.delete(f"api/attachments/{files[name]}/"))

    def _confirm(self, response: Response, text: str) -> None:
        """Raises unless the post is in the thread."""
        if said := self.complaint(response):
            raise refusal(said, _FLOOD_WAIT, len(text) if response.status == 400 else 0)
        if self.decode(response, _OnePost).post.message_state == "moderated":
            raise held_for_approval()

    async def _mind_ban(self, thread: str, response: Response) -> None:
        """Raises if the post is gone or may not be edited, although its thread is open."""
        said = errors_in(response)
        if said and response.status in (403, 404):
            state = await self.fetch(f"api/threads/{self.topic_in(thread)}/", _Thread)
            if state.thread.discussion_open:
                raise PostGone() if response.status == 404 else edit_forbidden(said)

    async def _attach(
        self, context: dict[str, str], images: Sequence[Image], files: dict[str, int]
    ) -> dict[str, str]:
        """Uploads pictures, adds those that are taken to `files`, and returns their field."""
        if not images:
            return {}
        purpose = {"type": "post"} | context
        response = await self.ask(self.web.post("api/attachments/new-key", purpose))
        if response.status != 200:  # The text matters more than a picture.
            return {}
        key = self.decode(response, _Key).key
        for image in images:
            response = await self.web.post(
                "api/attachments/", {"key": key}, [("attachment", image)]
            )
            if response.status == 200:
                files[image.name] = self.decode(response, _Upload).attachment.attachment_id
        return {"attachment_key": key}


def _showing(text: str, mark: str, images: Sequence[Image], files: dict[str, int]) -> str:
    taken = (image for image in images if image.name in files)
    tags = [(image, f'[ATTACH type="full"]{files[image.name]}[/ATTACH]') for image in taken]
    return with_pictures(text, mark, tags)


def _thread_post(post: _Post, link: str) -> ThreadPost:
    return ThreadPost(
        id=str(post.post_id),
        author=post.username if post.user_id else as_guest(post.username),
        author_id=str(post.user_id or ""),
        body=_EMBEDDED.sub("", post.message),
        sequence=post.post_id * PARTS,
        posted_at=post.post_date,
        link=link,
    )
