"""The small boards of `boards`, with private messages. The judge's account is "Judge"."""

from tests.forums.boxes.mybb import MyBB
from tests.forums.boxes.phpbb import PhpBB
from tests.forums.boxes.smf import Smf

__all__ = ["MyBB", "PhpBB", "Smf"]
