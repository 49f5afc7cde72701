"""How much the reader takes. Past a limit nothing is read, and the sender is told which."""

from ..budget import OverLimit as OverLimit
from ..messages import LARGEST_MAIL

MAIL_BYTES = LARGEST_MAIL
TEXT_CHARACTERS = 1_000_000
ORDERS = 500
COMMANDS = 50
INQUIRIES = 5
"""How many of a post's questions are answered."""
FREE_TEXT = 10_000
"""The characters of one command, trait or free-text order."""
NOTES = 200
"""How many sentences of one post are named as story."""
UNSURE = 20_000
"""How many characters are searched for orders in text that may not be the sender's."""
DIGITS = 1_000
MIME_PARTS = 1_000
MIME_HEADER = 10_000
"""The characters of a part's Content-Type, Content-Disposition or Content-Transfer-Encoding."""


def check_size(size: int) -> None:
    if size > MAIL_BYTES:
        raise OverLimit(f"it is larger than {MAIL_BYTES // 10**6} MB")


def check_orders(count: int) -> None:
    if count > ORDERS:
        raise OverLimit(f"it has more than {ORDERS} orders")
