"""From a raw mail or post to orders, questions, problems and a claimed sheet. No I/O."""

from .lexicon import Reader
from .mentioning import Mentioned, mentioned, stems
from .post import read_mail, read_orders, read_post, read_thread_post
from .references import refers_to
from .result import (
    Answer,
    Cancel,
    Inquiry,
    Item,
    Note,
    Problem,
    Question,
    Reading,
    Request,
    Subject,
    Tone,
    Verdict,
    Wish,
)
from .text.mail import Mail, open_mail

__all__ = [
    "Answer",
    "Cancel",
    "Inquiry",
    "Item",
    "Mail",
    "Mentioned",
    "Note",
    "Problem",
    "Question",
    "Reader",
    "Reading",
    "Request",
    "Subject",
    "Tone",
    "Verdict",
    "Wish",
    "mentioned",
    "open_mail",
    "read_mail",
    "read_orders",
    "read_post",
    "read_thread_post",
    "refers_to",
    "stems",
]
