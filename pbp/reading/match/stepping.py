"""Stepping over the words that introduce or follow a value."""

from collections.abc import Collection, Sequence

from ..text.words import by_first_word


def past_phrase(words: list[str], phrases: Sequence[str], at: int) -> int:
    """The position after the longest of the phrases that starts at `at`, or else `at`."""
    if at >= len(words) or not phrases:
        return at
    possible = by_first_word(tuple(phrases)).get(words[at])
    if not possible:
        return at
    return at + max((len(one) for one in possible if words[at : at + len(one)] == one), default=0)


def past(words: list[str], skipped: Collection[str], at: int, most: int = 3) -> int:
    """The position after a run of these words."""
    end = at
    while end < min(at + most, len(words)) and words[end] in skipped:
        end += 1
    return end
