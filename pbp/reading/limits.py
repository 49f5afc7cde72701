"""How much the reader takes. Past a limit nothing is read, and the sender is told which."""

from ..messages import LARGEST_MAIL

MAIL_BYTES = LARGEST_MAIL
TEXT_CHARACTERS = 1_000_000
ORDERS = 500
DIGITS = 1_000
MIME_PARTS = 1_000
HEADER_BYTES = 200_000


class OverLimit(ValueError):
    """Its message completes "This was not read: ..."."""
