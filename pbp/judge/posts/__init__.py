"""The one path for every post, whichever way it came: `submit`, and `withdraw` for a deletion."""

from ..commands import Account, amends, asks_about_a_seat, is_for_players, releases
from .limits import MOST_ORDERS, MOST_POSTS, Limit
from .reading import bare_command
from .rulings import may_rule
from .submission import Hold, Note, Result, Submission, Timing
from .submitting import submit, withdraw

__all__ = [
    "MOST_ORDERS",
    "MOST_POSTS",
    "Account",
    "Hold",
    "Limit",
    "Note",
    "Result",
    "Submission",
    "Timing",
    "amends",
    "asks_about_a_seat",
    "bare_command",
    "is_for_players",
    "may_rule",
    "releases",
    "submit",
    "withdraw",
]
