"""Engines without an API, whose posts are made and edited through their forms."""

import asyncio
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from ...config import BoardConfig
from ...messages import Bulletin, Image, PostGone, Undeliverable
from .board import marks_in
from .forms import Form, form_with
from .frames import outdated, with_pictures
from .known_topics import KnownBoard
from .refusals import edit_forbidden, flood_control, held_for_approval, refusal
from .session import STALE, asks_for_login
from .web import PageError, Response

_ATTEMPTS = 3
_MOST_PAUSES = 5
"""After so many in a row, what looked like flood control is reported as a refusal."""


@dataclass
class Editor:
    """The form in which a post is written."""

    form: Form
    text: str
    files: dict[str, str]
    """The ids of the post's attachments, by their names."""


class PagedBoard(KnownBoard):
    REPLY_URL: ClassVar[str]
    EDIT_URL: ClassVar[str]
    OPTIONS: ClassVar[dict[str, str]]
    """The boxes to tick, so that the text stays as it is."""
    REPLY_BUTTON: ClassVar[str]
    EDIT_BUTTON: ClassVar[str]
    PREVIEW_BUTTON: ClassVar[str]
    RACE_FIELD: ClassVar[str] = ""
    """Without it, the board does not send the form back when somebody posted meanwhile."""
    FILE_FIELD: ClassVar[str]
    LARGEST_FILE: ClassVar[int]
    FLOOD_WAIT: ClassVar[float]

    def __init__(self, config: BoardConfig) -> None:
        super().__init__(config)
        self._pauses = 0

    @abstractmethod
    def files_in(self, response: Response) -> dict[str, str]:
        """The attachments that a form lists, as `Editor.files` has them."""

    @abstractmethod
    async def attach(self, editor: Editor, image: Image) -> Editor:
        """Uploads a picture. If the board refuses it, it is not among the editor's files."""

    @abstractmethod
    async def detach(self, editor: Editor, name: str) -> Editor:
        """Removes an attachment."""

    @abstractmethod
    def picture_tag(self, name: str, file: str) -> str:
        """The markup that shows the attachment with this name and id."""

    async def post(self, thread: str, text: str, mark: str, images: Sequence[Image]) -> None:
        topic, said = await self.topic(thread), ""
        for _attempt in range(_ATTEMPTS):
            editor = await self._with_pictures(await self.reply_form(topic), images)
            editor.text = self._showing(editor, text, mark, images)
            response = await self.submit(editor, self.REPLY_BUTTON)
            if mark in marks_in(self.posts_in(response)):
                self._pauses = 0
                return
            said = self.complaint(response)
            if self._has_lapsed(response):
                continue
            if not _is_back(response):
                if mark in marks_in((await self.read(thread, None)).posts):
                    self._pauses = 0
                    return
                if _moves_on(response) or "approved by" in said:
                    raise held_for_approval()
            elif not said:
                continue
            refused = await self._refusal(response, editor.text)
            await self._withdraw_files(response)
            if refused.retry_after or not (editor.files and _is_back(response)):
                raise refused
            images = []  # The board may object to them, and the text matters more.
        raise refusal(said, self.FLOOD_WAIT)

    async def revise(self, thread: str, number: str, bulletin: Bulletin) -> None:
        topic, mark, said = await self.topic(thread), bulletin.mark, ""
        images = bulletin.images
        for attempt in range(_ATTEMPTS):
            response = await self.as_member(self.EDIT_URL.format(topic=topic, post=number))
            editor = self._editor_in(response)
            if not editor:
                raise await self._no_editing(topic, number, mark, response)
            source, files = editor.text, dict(editor.files)
            text = await self.revised(source, bulletin)
            for name in outdated(files, mark, images):
                editor = await self.detach(editor, name)
            editor = await self._with_pictures(editor, images)
            editor.text = self._showing(editor, text, mark, images)
            if (editor.text, editor.files) == (source, files):
                return
            response = await self.submit(editor, self.EDIT_BUTTON)
            said = self.complaint(response)
            if _moves_on(response) and not self._has_lapsed(response):
                posts = self.posts_in(response)
                if mark not in marks_in(posts) and not await self._shows(number, mark):
                    raise held_for_approval()
                return
            if self._has_lapsed(response) or (_is_back(response) and not said):
                continue
            if not _is_back(response):
                if not attempt:  # In another language, a stale form looks like any other refusal.
                    continue
                raise await self._no_editing(topic, number, mark, response)
            refused = await self._refusal(response, editor.text)
            if refused.retry_after or not images:
                raise refused
            images = []
        raise refusal(said, self.FLOOD_WAIT)

    async def reply_form(self, topic: str) -> Editor:
        response = await self.as_member(self.REPLY_URL.format(topic=topic))
        if editor := self._editor_in(response):
            return editor
        if said := self.complaint(response):
            raise refusal(said, self.FLOOD_WAIT)
        raise self._no_form(response)

    async def submit(self, editor: Editor, button: str, image: Image | None = None) -> Response:
        await asyncio.sleep(self.FORM_AGE)
        files = [(self.FILE_FIELD, image)] if image else []
        return await self.web.post(
            editor.form.action, self.fields_of(editor) | {button: "1"}, files
        )

    async def press(self, editor: Editor, button: str, image: Image | None = None) -> Editor:
        """Presses a button that brings the form back, such as the one that adds a file."""
        return self._editor_in(await self.submit(editor, button, image)) or editor

    def fields_of(self, editor: Editor) -> dict[str, str]:
        fields = editor.form.fields | self.OPTIONS | {"message": editor.text}
        fields.pop(self.RACE_FIELD, None)
        return fields

    async def is_flooded(self, response: Response, text: str) -> bool:
        """Whether a post was refused only for its timing, in whatever language.

        A preview is put to the same tests as a post, except for flood control.
        """
        editor = self._editor_in(response)
        if not editor:
            return False
        editor.text = text
        preview = await self.submit(editor, self.PREVIEW_BUTTON)
        return _is_back(preview) and not self.complaint(preview)

    def _editor_in(self, response: Response) -> Editor | None:
        form = form_with(response, "message")
        box = response.page.css_first("textarea[name=message]")
        if not form or not box or self.has_posts(response):  # Not a quick reply.
            return None
        return Editor(form, box.text(), self.files_in(response))

    async def _with_pictures(self, editor: Editor, images: Sequence[Image]) -> Editor:
        for image in images:
            is_allowed = (
                self.FILE_FIELD in editor.form.names and len(image.png) <= self.LARGEST_FILE
            )
            if is_allowed and image.name not in editor.files:
                editor = await self.attach(editor, image)
        return editor

    def _showing(self, editor: Editor, text: str, mark: str, images: Sequence[Image]) -> str:
        """The text with those of its pictures that the board has taken."""
        taken = (image for image in images if image.name in editor.files)
        tags = [(one, self.picture_tag(one.name, editor.files[one.name])) for one in taken]
        return with_pictures(text, mark, tags)

    async def _withdraw_files(self, response: Response) -> None:
        """Removes the uploads of a post that was refused, which would use up the judge's quota."""
        if editor := self._editor_in(response):
            for name in list(editor.files):
                if name in editor.files:
                    editor = await self.detach(editor, name)

    def _has_lapsed(self, response: Response) -> bool:
        """Whether the form or the session was too old, so that a new one may do."""
        if self.has_posts(response):  # A cache may show the thread as to a guest.
            return False
        return asks_for_login(response) or bool(STALE.search(self.complaint(response)))

    async def _shows(self, number: str, mark: str) -> bool:
        try:
            return mark in marks_in(await self.posts_around(number))
        except PageError:
            return False

    async def _refusal(self, response: Response, text: str) -> Undeliverable:
        said = self.complaint(response)
        by_its_words = refusal(said, self.FLOOD_WAIT)
        if by_its_words.final or by_its_words.retry_after:
            return by_its_words
        if self._pauses < _MOST_PAUSES and await self.is_flooded(response, text):
            self._pauses += 1
            return flood_control(said, self.FLOOD_WAIT)
        return refusal(
            said, self.FLOOD_WAIT, self.dialect.length(text) if _is_back(response) else 0
        )

    async def _no_editing(
        self, topic: str, number: str, mark: str, response: Response
    ) -> Undeliverable | PageError:
        """Why an edit was turned away. It is for good only if the thread still takes replies."""
        said = self.complaint(response)
        if not said:
            return self._no_form(response)
        refused = await self._refusal(response, "")
        if refused.retry_after:
            return refused
        await self.reply_form(topic)
        return edit_forbidden(said) if await self._shows(number, mark) else PostGone()

    def _no_form(self, response: Response) -> PageError:
        if response.status >= 400:
            return PageError(f"The board answered HTTP {response.status} for the thread.")
        return self.changed_theme("it has no form for a post")


def _is_back(response: Response) -> bool:
    """Whether the board answered with the form again, and so has stored nothing."""
    return not response.redirected and bool(form_with(response, "message"))


def _moves_on(response: Response) -> bool:
    """As a board does, in any language, when it has taken a post."""
    if response.status >= 400:
        return False
    return response.redirected or bool(response.page.css_first("meta[http-equiv=refresh]"))
