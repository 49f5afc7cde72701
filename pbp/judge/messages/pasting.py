"""The mail that asks a moderator to paste a post that the judge cannot make itself."""

from ...messages import Bulletin, Image, Paste
from ...writing import Dialect
from .message import Message, Notice, Viewer


class ToPaste(Message):
    """What to do, and then the post as it will look. Its parts are attached."""

    def __init__(self, bulletin: Bulletin, paste: Paste, dialect: Dialect, thread: str) -> None:
        self.title, self.paste = f"To paste: {bulletin.title}", paste
        self._bulletin, self._dialect, self._thread = bulletin, dialect, thread
        self._count = len(paste.parts)

    def bbcode(self, viewer: Viewer) -> str:
        request = Notice(self._request(), self._steps(), "It reads:")
        return f"{request.bbcode(viewer)}\n{self._bulletin.bbcode}"

    def images(self, viewer: Viewer) -> list[Image]:
        return self._bulletin.images

    def _request(self) -> str:
        if self._count == 1:
            return f"Please paste the attached text into the thread: {self._thread}"
        return (
            f"This is too long for one post, so it is attached in {self._count} parts. Please "
            f"paste each as a post of its own, in order, into the thread: {self._thread}"
        )

    def _steps(self) -> list[str]:
        attachment = "the attachment" if self._count == 1 else "an attachment"
        steps = [
            f"Open {attachment}, select all of it and copy it. Do not copy this mail's own text: "
            "only the attachment has the lines by which I know where a round starts.",
            self._dialect.editor_advice,
        ]
        if pictures := len(self._bulletin.images):
            which = "the picture" if pictures == 1 else f"the {pictures} pictures"
            post = "the post" if self._count == 1 else "the first post"
            steps.append(f"Save {which} from this mail, to attach to {post}.")
        if self._count > 1:
            steps.append(
                "The board may make you wait up to a minute between posts. "
                "It does no harm if it joins them into one."
            )
        return [step for step in steps if step]
