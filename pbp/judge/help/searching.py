"""Finding the topics that best cover a question's words, and how well they do."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...api import Topic
from ..model import readers

_MOST_FOUND = 2
_NAMED = 3
"""How much more a word counts in a topic's name than in its text."""
_WORTH_ADDING = 0.2
"""The share of a question that a further topic must cover, unless it is a thing to buy."""


@dataclass(frozen=True)
class Found:
    topics: list[Topic]
    coverage: float
    """The share of the question's words that they hold, with rare words counting for more."""


def search(question: str, named: Sequence[Topic], topics: Sequence[Topic]) -> Found:
    """The topics that a question names, the best first; or if it names none, the nearest one."""
    stems = {
        topic.name: readers.stems_in(" ".join([topic.name, *topic.aliases, topic.text]))
        for topic in [*topics, *named]
    }
    spread = Counter(stem for found in stems.values() for stem in found)
    weights = {
        stem: math.log(1 + len(stems) / max(spread[stem], 1)) for stem in readers.stems_in(question)
    }
    whole, left = sum(weights.values()), set(weights)
    if not whole:
        return Found(list(named[:_MOST_FOUND]), 1.0 if named else 0.0)

    def worth(topic: Topic) -> float:
        own = readers.stems_in(topic.name)
        return sum(weights[s] * (_NAMED if s in own else 1) for s in left & stems[topic.name])

    found: list[Topic] = []
    candidates = list(named or topics)
    while candidates and len(found) < (_MOST_FOUND if named else 1):
        best = max(candidates, key=worth)
        if found and not best.price and worth(best) < _WORTH_ADDING * whole:
            break
        found.append(best)
        candidates.remove(best)
        left -= stems[best.name]
    return Found(found, 1 - sum(weights[stem] for stem in left) / whole)
