"""Answers to questions in words, from the game's own data. Nothing here changes a game."""

from .answering import answer, is_understood, names_a_topic
from .asker import Asker

__all__ = ["Asker", "answer", "is_understood", "names_a_topic"]
