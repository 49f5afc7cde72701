"""How much the reader takes. Past a limit nothing is read, and the sender is told which."""

from ..messages import LARGEST_MAIL

MAIL_BYTES = LARGEST_MAIL
TEXT_CHARACTERS = 1_000_000
ORDERS = 500
COMMANDS = 50
FREE_TEXT = 10_000
"""The characters of one command, trait or free-text order."""
NOTES = 200
"""How many sentences of one post are named as story."""
DIGITS = 1_000
MIME_PARTS = 1_000
HEADER_BYTES = 200_000


class OverLimit(ValueError):
    """Its message completes "This was not read: ..."."""


def check_size(size: int) -> None:
    if size > MAIL_BYTES:
        raise OverLimit(f"it is larger than {MAIL_BYTES // 10**6} MB")


def check_orders(count: int) -> None:
    if count > ORDERS:
        raise OverLimit(f"it has more than {ORDERS} orders")
