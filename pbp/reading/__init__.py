"""From a raw mail or post to orders, questions, problems and a claimed sheet. No I/O."""

from .lexicon import Reader
from .post import read_mail, read_orders, read_post, read_thread_post
from .result import Answer, Cancel, Note, Problem, Question, Reading, Verdict
from .text.mail import Mail, open_mail

__all__ = [
    "Answer",
    "Cancel",
    "Mail",
    "Note",
    "Problem",
    "Question",
    "Reader",
    "Reading",
    "Verdict",
    "open_mail",
    "read_mail",
    "read_orders",
    "read_post",
    "read_thread_post",
]
