"""Private messages: the judge's box on a board. One file per engine."""

from ..board import Board
from ..mybb import MyBB
from ..phpbb import PhpBB
from ..smf import Smf
from .box import MessageBox
from .mybb import MyBBBox
from .phpbb import PhpBBBox
from .smf import SmfBox

__all__ = ["MessageBox", "box_of"]


def box_of(board: Board) -> MessageBox | None:
    """The box of the judge's account. None if the engine has none that the judge can use.

    Keep it for as long as the board: it remembers flood control and half-sent letters.
    """
    if isinstance(board, PhpBB):
        return PhpBBBox(board)
    if isinstance(board, MyBB):
        return MyBBBox(board)
    if isinstance(board, Smf):
        return SmfBox(board)
    return None
