"""Which seats someone would have, and in what sequence."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import wordings
from .clauses import SEAT, Clause, Mention, SeatWords, clauses_of

_LONGEST_NAME = 60
"""In characters, of words that are shown back to their author."""


@dataclass(frozen=True)
class Preference:
    """With nothing in it, any seat will do."""

    seats: tuple[str, ...] = ()
    """The first choice comes first."""
    or_any: bool = False
    """If those are taken, any other will do."""
    ruled_out: tuple[str, ...] = ()
    unknown: str = ""
    """Words that stood where a seat's name would, and are none."""


def preference_among(clauses: Sequence[Clause]) -> Preference:
    """The seats that some clauses ask for, all of which are known to be about that."""
    wanted: list[Mention] = []
    ruled_out: list[str] = []
    or_any = False
    for clause in clauses:
        if wanted and not clause.mentions and wordings.ANY_SEAT.search(clause.said):
            or_any = True
        for mention in clause.mentions:
            if _is_ruled_out(mention, follows_a_wish=bool(wanted)):
                ruled_out += mention.seats
            elif wanted and _says_the_same(wanted[-1], mention):
                wanted[-1] = min(wanted[-1], mention, key=lambda one: len(one.seats))
            else:
                wanted.append(mention)
    seats = dict.fromkeys(seat for mention in wanted for seat in mention.seats)
    return Preference(tuple(one for one in seats if one not in ruled_out), or_any, tuple(ruled_out))


def read_preference(text: str, seat_words: SeatWords) -> Preference:
    """Reads what follows "join", as in "as Loral, or else the dwarves"."""
    for word, seats in seat_words.items():
        if word in seats and word.casefold() == text.casefold():  # It may have any punctuation.
            return Preference((word,))
    clauses = clauses_of(f"join {text}", seat_words)
    preference = preference_among(clauses)
    if preference.seats or preference.ruled_out:
        return preference
    if not clauses or clauses[0].number:  # Its first sentence was too long to be read.
        return Preference(unknown=text[:_LONGEST_NAME])
    first, *others = clauses
    named = [] if first.is_a_label else [(first, len("join"))]
    named += [(one, as_.end()) for one in others if (as_ := wordings.NAMING.match(one.said))]
    unknown = (unknown_in(clause, start) for clause, start in named)
    return Preference(unknown=next(filter(None, unknown), ""))


def unknown_in(clause: Clause, start: int) -> str:
    """The words from a place in a clause on, unless they say nothing or that any seat will do."""
    said = clause.said
    start += len(said[start:]) - len(said[start:].lstrip())
    if wordings.TAIL.fullmatch(said, start) or wordings.ANY_SEAT.search(said, start):
        return ""
    if introduced := wordings.INTRODUCES.match(said, start):
        start = introduced.end()
    words = said[start:].split()
    kept = next(n for n in range(len(words) + 1) if wordings.TAIL.fullmatch(" ".join(words[n:])))
    return " ".join(clause.typed_from(start).split()[:kept])[:_LONGEST_NAME]


def _is_ruled_out(mention: Mention, follows_a_wish: bool) -> bool:
    if mention.before.startswith("if not"):  # As in "Loral; if not, Ander".
        return False
    if mention.before.endswith(("take over", "take over the", "take over from")):
        return False
    if mention.before.endswith(f"{SEAT} from") or (follows_a_wish and mention.before == "but"):
        return False
    return bool(wordings.RULES_OUT.search(mention.before))


def _says_the_same(first: Mention, second: Mention) -> bool:
    """Whether a seat and its people stand side by side, as in "the dwarves of Mounta"."""
    one, other = set(first.seats), set(second.seats)
    return (one <= other or other <= one) and not wordings.FALLS_BACK.search(second.before)
