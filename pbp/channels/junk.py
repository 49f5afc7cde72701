"""Which folders hold junk, and which of their mail is worth reading."""

import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header

from ..rawmail import KEY

HEADERS = (
    "SUBJECT IN-REPLY-TO REFERENCES TO CC DELIVERED-TO "
    "FROM RETURN-PATH CONTENT-TYPE AUTO-SUBMITTED X-FAILED-RECIPIENTS"
)
"""Those that `may_hold_key` looks at."""
_BOUNCE = re.compile(
    rb"mailer-daemon|postmaster|multipart/report"
    rb"|^(return-path:[ \t]*<>|auto-submitted:|x-failed-recipients:)",
    re.IGNORECASE | re.MULTILINE,
)
_ENCODED_WORD = re.compile(rb"=\?[\w-]{1,40}\?[bq]\?[!->@-~]{1,1000}\?=", re.IGNORECASE)
_MOST_WORDS = 100
_NAMES = frozenset(
    {
        "junk",
        "junk e-mail",
        "junk email",
        "junk mail",
        "junk-e-mail",
        "spam",
        "bulk",
        "bulk mail",
        "spamverdacht",
        "courrier indésirable",
        "correo no deseado",
        "posta indesiderata",
        "ongewenste e-mail",
        "lixo eletrônico",
        "спам",
        "迷惑メール",
        "垃圾邮件",
    }
)
_PARENTS: tuple[list[str], ...] = ([], ["inbox"], ["[gmail]"], ["[google mail]"])


def is_usual_name(name: str, separator: str) -> bool:
    """Whether a folder is named as Junk folders are, and lies where they do."""
    *parents, last = name.lower().split(separator) if separator else [name.lower()]
    return last in _NAMES and parents in _PARENTS


def describe(names: list[str]) -> str:
    """A clause for the host that says which folders were found."""
    if not names:
        return "no Junk folder was found"
    return "replies are also read from the Junk folder " + " and ".join(f"'{n}'" for n in names)


def may_hold_key(headers: bytes) -> bool:
    """Whether a mail has a key in its headers, or may be a bounce with one in its body."""
    text = (headers + b" " + _decoded(headers)).decode("latin-1")
    return bool(KEY.search(text) or _BOUNCE.search(headers))


def _decoded(headers: bytes) -> bytes:
    """The encoded words (RFC 2047) run together, since a key may be split between two."""
    pieces = []
    for word in _ENCODED_WORD.findall(headers)[:_MOST_WORDS]:
        with suppress(HeaderParseError):
            pieces += [text for text, _ in decode_header(word.decode()) if isinstance(text, bytes)]
    return b"".join(pieces)
