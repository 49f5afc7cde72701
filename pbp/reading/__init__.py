"""From a raw mail or post to orders, questions, problems and a claimed sheet. No I/O."""

from .lexicon import Reader
from .mentioning import Mentioned, mentioned
from .post import read_mail, read_orders, read_post, read_thread_post
from .result import Answer, Cancel, Inquiry, Note, Problem, Question, Reading, Subject, Verdict
from .text.mail import Mail, open_mail

__all__ = [
    "Answer",
    "Cancel",
    "Inquiry",
    "Mail",
    "Mentioned",
    "Note",
    "Problem",
    "Question",
    "Reader",
    "Reading",
    "Subject",
    "Verdict",
    "mentioned",
    "open_mail",
    "read_mail",
    "read_orders",
    "read_post",
    "read_thread_post",
]
