"""What a post's later words do to its own requests: repeat them, correct them or take them back."""

import re
from dataclasses import replace

from . import english
from .result import RECOUNTS, Request, Wish
from .text.words import singular, words

_TAKES_BACK = re.compile(
    r"(?:(?:oh|ah|ok|hmm|um|oops|sorry|but|edit) )*(?:no$|nope|no (?:wait|just|only|sorry|\d)|wait"
    r"|actually|on second thoughts?|i meant?|(?:i )?changed my mind|(?:or )?rather|or better"
    r"|(?:er+m?|sorry|w?h?oops) \d+$)\b"
)
_ADDS = re.compile(r"\b(?:also|add|plus|too|as well|for me)\b")
_ONCE_MORE = re.compile(r"(?:and|then|also|plus)\b", re.IGNORECASE)
REMOVALS = (Wish.UNDO, Wish.RETRACT, Wish.CLEAR, Wish.DROP, Wish.STOP_STANDING)
_TAKINGS_BACK = {Wish.UNDO, Wish.RETRACT}
_KINDS = (
    RECOUNTS,
    (Wish.REPEAT, Wish.SUGGESTED),
    (Wish.READY, Wish.WAIT),
    (Wish.SWAP,),
    (Wish.STANDING,),
)
"""Of two requests of one kind, the later may be a correction of the earlier."""


def takes_back(text: str) -> bool:
    """Whether the words open as "no wait" does."""
    said = " ".join(words(text))
    return bool(_TAKES_BACK.match(said)) and not _ADDS.search(said)


def with_request(found: list[Request], new: Request, corrects: bool) -> list[Request]:
    """A post's requests, with its next one. `corrects` is true after words such as "no wait"."""
    if not found:
        return [new]
    *others, last = found
    if new.wish in _TAKINGS_BACK and last.wish not in (*REMOVALS, Wish.PUT_BACK):
        return others if new.sure else with_doubt(found)
    if new.wish in _TAKINGS_BACK and last.wish is Wish.DROP:  # "Cancel the huts. Never mind."
        return with_last_word_in_doubt(found)
    is_of_the_last = not new.target or not last.target or _thing(new) == _thing(last)
    if new.wish is Wish.PUT_BACK and last.wish in REMOVALS and corrects and is_of_the_last:
        return others  # "Cancel the huts. No wait, keep them."
    is_alike = any(last.wish in kind and new.wish in kind for kind in _KINDS)
    if is_alike and (corrects or new.wish is Wish.SET):
        if not (new.target or new.place):
            may_be_a_step = new.wish is Wish.SET and last.wish in (Wish.MORE, Wish.FEWER)
            is_sure = new.sure and not may_be_a_step  # "Two more. No, three."
            return [*others, replace(new, target=last.target, place=last.place, sure=is_sure)]
        if _thing(new) == _thing(last):
            return [*others, new]
        if corrects:
            return [*with_doubt(found), new]
    for n, one in enumerate(found):
        if _says_the_same(one, new):
            return [*found[:n], one if one.target or not new.target else new, *found[n + 1 :]]
    return [*found, new]


def with_doubt(found: list[Request]) -> list[Request]:
    """The requests, after words that may take back the last of them."""
    if not found or found[-1].wish in REMOVALS:  # "Scrap that. Actually, dig."
        return found
    return [*found[:-1], replace(found[-1], sure=False)]


def with_last_word_in_doubt(found: list[Request]) -> list[Request]:
    """The requests, after words such as "hmm, no" that lead to nothing else."""
    if found and found[-1].wish is Wish.DROP:  # Read in the usual way, it would still cancel.
        return [*found[:-1], replace(found[-1], sure=False, also_read_as=None)]
    return with_doubt(found)


def _says_the_same(one: Request, other: Request) -> bool:
    if {one.wish, other.wish} == _TAKINGS_BACK:
        return True
    if (one.wish, one.new, one.number) != (other.wish, other.new, other.number):
        return False
    if one.wish in RECOUNTS and _ONCE_MORE.match(other.source):
        return False
    is_a_pronoun = one.wish is not Wish.PUT_BACK and not (one.target and other.target)
    return _thing(one) == _thing(other) or (is_a_pronoun and one.place == other.place)


def _thing(request: Request) -> tuple[list[str], int | None]:
    """What a request is about, in such a way that "the huts" and "hut" are the same."""
    named = [singular(word) for word in words(request.target) if word not in english.FILLERS]
    return named, request.place
