"""A raw mail, opened: who sent it, and what it answers."""

from codecs import BOM_UTF8
from contextlib import suppress
from dataclasses import dataclass
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from functools import cached_property

from ... import rawmail
from ...markup import TooDeep, parse_html, to_text
from ...textfiles import decode
from .. import limits
from . import automatic, mime

_GLIMPSE_BYTES = 100_000
_OPENING = 10_000


@dataclass
class Mail:
    """Opening reads the headers alone, so a stranger's attachment costs nothing."""

    raw: bytes
    headers: rawmail.Headers
    size: int
    """More than the length of `raw` if only the headers were fetched."""
    from_a_player: bool = False
    """A reply key shows whose it is, so it is automatic only if it says so."""

    def values(self, name: str) -> list[str]:
        """A header's values as they were sent, unfolded."""
        return [" ".join(decode(value).split()) for value in self.headers.all(name)]

    @cached_property
    def sender(self) -> str:
        """The one address in From, in lower case; "" if there is none, or several."""
        return self.headers.sender

    @cached_property
    def subject(self) -> str:
        subject = "".join(self.values("subject")[:1])[:2000]
        with suppress(MessageError, ValueError):
            pieces = decode_header(subject)
            return "".join(p if isinstance(p, str) else decode(p, label) for p, label in pieces)
        return subject

    @property
    def message_id(self) -> str:
        return self.headers.first("message-id")[: rawmail.LONGEST_LINE]

    @property
    def written_at(self) -> float | None:
        """What its Date says, which is only as good as its writer's clock."""
        return rawmail.time_in(self.headers.first("date"))

    @cached_property
    def declares_itself_automatic(self) -> bool:
        return automatic.declares_itself(self.headers, self.subject)

    @property
    def automatic(self) -> bool:
        if self.declares_itself_automatic:
            return True
        return not self.from_a_player and automatic.looks_automatic(self.headers)

    @cached_property
    def parsed(self) -> Message:
        """The mail with all its parts. Raises OverLimit."""
        limits.check_size(self.size)
        return mime.parse(self.raw)

    @cached_property
    def _texts(self) -> list[str]:
        return mime.texts(self.parsed)

    def texts(self) -> list[str]:
        """The body, then each attached text file. Quotes in HTML come as lines of ">"."""
        return self._texts

    def texts_in_full(self) -> list[str]:
        """The same, but HTML keeps the words of its quotes and the numbers of its lists."""
        return mime.texts(self.parsed, in_full=True)

    def files(self, suffixes: tuple[str, ...]) -> dict[str, bytes]:
        """The attached files whose names end so, by those names."""
        return mime.files(self.parsed, suffixes)

    def pages(self) -> list[tuple[str, bytes]]:
        """The attached web pages, each with its name."""
        return mime.pages(self.parsed)

    def opening_with(self, word: str) -> str:
        """The start of the body, if that or the subject has a word. It is cheap for any mail."""
        for part in rawmail.parts(self.raw[:_GLIMPSE_BYTES]):
            if part.headers.kind not in ("text/plain", "text/html"):
                continue
            is_attached = part.headers.first("content-disposition").lower().startswith("attachment")
            if is_attached and part.headers.kind == "text/html":  # Such as a saved page.
                continue
            text = decode(part.content, part.headers.parameter("charset"))
            if not text.strip():
                continue
            if word not in f"{self.subject} {text}".lower():
                return ""
            with suppress(TooDeep, limits.OverLimit):
                if part.headers.kind == "text/html":
                    text = to_text(parse_html(text), reading=True)
                return text.lstrip()[:_OPENING]
            return ""
        return ""


def open_mail(raw: bytes, size: int = 0) -> Mail:
    raw = raw.removeprefix(BOM_UTF8)
    return Mail(raw, rawmail.Headers.of(raw), max(size, len(raw)))
