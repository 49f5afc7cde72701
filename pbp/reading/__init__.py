"""From a raw mail or post to orders, questions, problems and a claimed sheet. No I/O."""

from .lexicon import Reader
from .mentioning import Mentioned, mentioned, stems
from .pasted import take_rulebook
from .post import (
    fresh_text_of,
    read_mail,
    read_orders,
    read_post,
    read_private_message,
    read_thread_post,
)
from .reading_back import misread_orders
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
from .rulings.changes import HOW_TO_WRITE, Keys, NotAChange, read_changes
from .rulings.closings import without_closing
from .rulings.sorting import read_rulings
from .rulings.table import Table, short_names
from .rulings.told_changes import told_changes
from .rulings.words import (
    END_OF_CASES,
    ruling_in_mail,
    ruling_in_post,
    ruling_in_text,
    words_below_release,
)
from .sign_ups.claims import Strength
from .sign_ups.posts import Intent, SignUp, read_sign_up
from .sign_ups.preferences import Preference, read_preference
from .text.mail import Mail, open_mail

__all__ = [
    "END_OF_CASES",
    "HOW_TO_WRITE",
    "Answer",
    "Cancel",
    "Inquiry",
    "Intent",
    "Item",
    "Keys",
    "Mail",
    "Mentioned",
    "NotAChange",
    "Note",
    "Preference",
    "Problem",
    "Question",
    "Reader",
    "Reading",
    "Request",
    "SignUp",
    "Strength",
    "Subject",
    "Table",
    "Tone",
    "Verdict",
    "Wish",
    "fresh_text_of",
    "mentioned",
    "misread_orders",
    "open_mail",
    "read_changes",
    "read_mail",
    "read_orders",
    "read_post",
    "read_preference",
    "read_private_message",
    "read_rulings",
    "read_sign_up",
    "read_thread_post",
    "refers_to",
    "ruling_in_mail",
    "ruling_in_post",
    "ruling_in_text",
    "short_names",
    "stems",
    "take_rulebook",
    "told_changes",
    "without_closing",
    "words_below_release",
]
