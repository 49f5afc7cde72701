"""Answers to questions in words, from the game's own data. Nothing here changes an order."""

from .answering import answer, is_understood, names_a_topic, offer_of_the_moderator
from .asker import Asker

__all__ = ["Asker", "answer", "is_understood", "names_a_topic", "offer_of_the_moderator"]
