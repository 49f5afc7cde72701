"""What it means when a board does not take a post."""

import re

from ...messages import Concern, Undeliverable

_BY_HAND = "'pbp game report' prints a report for pasting"
_SET_THE_LIMIT = "Raise the board's limit, or have the host give it as 'longest_post'"
_FLOOD = re.compile(r"so soon after|too quickly|seconds ago|must wait|wait \d+ ", re.I)
_TOO_LONG = re.compile(
    r"too long|maximum (number of )?allowed (char|length)|limited to \d+ char"
    r"|no more than [\d,]+ char",
    re.I,
)
_NUMBER = re.compile(r"\d{1,3}(?:[,.'\s]\d{3})(?!\d)|\d{1,9}")
_LOWEST_LIMIT = 500
"""No board limits a post to fewer characters. Smaller numbers count seconds, links or pictures."""
_YEARS = range(2001, 2100)


def held_for_approval() -> Undeliverable:
    return Undeliverable(
        "The board holds the post for approval. Approve it, and exempt the judge's account; "
        f"if more of it is missing, {_BY_HAND}.",
        final=True,
    )


def cannot_edit(why: str) -> Undeliverable:
    return Undeliverable(
        f"The judge cannot edit its post: {why.rstrip('.')}.", final=True, concern=Concern.MESSAGE
    )


def edit_forbidden(said: str, advice: str = "") -> Undeliverable:
    return cannot_edit(f'the board said "{said.rstrip(".")}". {advice}'.rstrip())


def flood_control(said: str, usual_wait: float) -> Undeliverable:
    """The pause that a board asks for. In any language, a number in its words counts seconds."""
    seconds = re.search(r"\d{1,4}", said)
    wait = int(seconds[0]) + 1 if seconds else usual_wait
    return Undeliverable("The board's flood control asks for a pause.", False, wait)


def refusal(said: str, flood_wait: float, length: int = 0) -> Undeliverable:
    """What the board's words mean. What is not understood is passed on, and tried again.

    `length` is given if it was a text of that length that the board found fault with.
    """
    text = f'The board said: "{said.rstrip(".")}".' if said else "The board gave no reason."
    if _FLOOD.search(said):
        return flood_control(said, flood_wait)
    if _TOO_LONG.search(said) or _names_a_limit_below(length, said):
        return Undeliverable(f"{text} {_SET_THE_LIMIT}; {_BY_HAND}.", final=True)
    return Undeliverable(text, final=False)


def _names_a_limit_below(length: int, said: str) -> bool:
    """Every engine names its limit when a post is too long, whatever the language."""
    numbers = [int(re.sub(r"\D", "", number)) for number in _NUMBER.findall(said)]
    return any(_LOWEST_LIMIT <= number < length and number not in _YEARS for number in numbers)
