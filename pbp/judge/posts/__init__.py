"""The one path for every post, whichever way it came: `submit`, and `withdraw` for a deletion."""

from ..commands import Account
from .submission import Hold, Note, Result, Submission, Timing
from .submitting import submit, withdraw

__all__ = ["Account", "Hold", "Note", "Result", "Submission", "Timing", "submit", "withdraw"]
