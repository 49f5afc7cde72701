"""Whether one clause asks for a seat, and how plainly."""

import re
from dataclasses import dataclass
from enum import IntEnum

from .. import english
from . import wordings
from .clauses import Clause
from .preferences import unknown_in

_LONGEST_UNKNOWN = 4
"""In words. More than that after "I'll take" is no name of a seat."""
_SHORT_CLAUSE = 8
OF_OTHERS = english.word_set(
    "you he she they who whos someone somebody anyone anybody should could whoever"
)


class Strength(IntEnum):
    HINT = 1
    """It may be a wish to play."""
    BARE = 2
    """It is a seat's name and no more."""
    DOUBTFUL = 3
    """It has the words of a sign-up among others that are not understood."""
    PLAIN = 4


@dataclass(frozen=True)
class Claim:
    clause: Clause
    strength: Strength
    is_unmistakable: bool = False
    """Unlike "I'll take Brine" or "I withdraw", it cannot be a boast or an order."""
    unknown: str = ""
    """What it asks for, if that is no seat."""
    is_naming: bool = False
    """It gives that as a name: "as New Spain"."""
    points_back: bool = False
    """It asks for "it" or "them"."""


def claim_in(clause: Clause, follows_a_label: bool) -> Claim | None:
    said = clause.said
    for start in starts_of(said):
        if claim := _claim_at(clause, start):
            return claim
        if clause.mentions and (claim := _naming(clause, start, follows_a_label)):
            return claim
    return _claim_within(clause)


def _naming(clause: Clause, start: int, follows_a_label: bool) -> Claim | None:
    """A claim with no verb: "Loral please", "first choice Loral", or only "Loral"."""
    said = clause.said
    rank = wordings.RANK.match(said, start)
    if not (named := wordings.OBJECT.match(said, rank.end() + 1 if rank else start)):
        return None
    rest = said[named.end() :].strip()
    mine = wordings.IS_MINE.match(rest)
    if (mine or rank or follows_a_label) and wordings.TAIL.fullmatch(
        rest, mine.end() if mine else 0
    ):
        return Claim(clause, Strength.PLAIN)
    is_bare = wordings.BESIDE_A_NAME.fullmatch(f"{said[:start]}{rest}".strip())
    return Claim(clause, Strength.BARE) if is_bare else None


def starts_of(said: str) -> list[int]:
    """Where a clause's own words may begin, after any that only ease into it."""
    lead = wordings.LEAD.match(said)
    eased = said[: lead.end()] if lead else ""
    return [0, *(space.end() for space in re.finditer(" ", eased))]


def _claim_at(clause: Clause, start: int) -> Claim | None:
    said = clause.said
    found = [
        _taking(clause, wordings.CHANGES.match(said, start)),
        _joining(clause, wordings.JOINS.match(said, start), is_unmistakable=True),
        _joining(clause, wordings.MAY_JOIN.match(said, start), is_unmistakable=False),
        _taking(clause, wordings.TAKES.match(said, start)),
    ]
    return max(filter(None, found), key=lambda claim: claim.strength, default=None)


def _joining(clause: Clause, verb: re.Match[str] | None, is_unmistakable: bool) -> Claim | None:
    if not verb:
        return None
    said = clause.said
    tail = wordings.TAIL.match(said, verb.end())
    end = tail.end() if tail else verb.end()
    if end == len(said):
        return Claim(clause, Strength.PLAIN, is_unmistakable=verb[0] != "in")
    introduced = wordings.INTRODUCES.match(said, end + 1)
    is_a_place = verb[0].split()[-1] in ("in", "down", "game") and not is_unmistakable
    if is_a_place and not introduced:  # As in "in Loral it rains".
        return None
    if named := wordings.OBJECT.match(said, introduced.end() + 1 if introduced else end + 1):
        return Claim(clause, _strength_before(said, named.end()), is_unmistakable=True)
    naming = wordings.NAMING.search(said, end)
    if naming and (name := unknown_in(clause, naming.end())):
        return Claim(clause, Strength.DOUBTFUL, True, name, is_naming=True)
    unknown = _name_from(clause, end)
    if is_unmistakable or (unknown and not is_a_place):
        return Claim(clause, Strength.DOUBTFUL, True, unknown)
    return None


def _taking(clause: Clause, verb: re.Match[str] | None) -> Claim | None:
    if not verb:
        return None
    if named := wordings.OBJECT.match(clause.said, verb.end() + 1):
        is_a_bare_verb = verb[0] in ("take", "claim")  # It may be advice to someone else.
        strength = _strength_before(clause.said, named.end())
        return Claim(clause, Strength.HINT if is_a_bare_verb else strength)
    if pronoun := wordings.THAT_ONE.match(clause.said, verb.end() + 1):
        is_whole = wordings.TAIL.fullmatch(clause.said, pronoun.end())
        return Claim(clause, Strength.PLAIN, points_back=True) if is_whole else None
    unknown = _name_from(clause, verb.end())
    return Claim(clause, Strength.HINT, unknown=unknown) if unknown else None


def _strength_before(said: str, end: int) -> Strength:
    """How plain a claim is, given the words that follow its seat."""
    rest = said[end:].strip()
    is_understood = wordings.DESCRIBES.fullmatch(rest) or wordings.TAIL.fullmatch(rest)
    return Strength.PLAIN if is_understood else Strength.DOUBTFUL


def _name_from(clause: Clause, start: int) -> str:
    """The rest of a clause, if it looks like a name: "Gondor", or "the goblins"."""
    name = unknown_in(clause, start)
    words = name.split()
    if not words or len(words) > _LONGEST_UNKNOWN:
        return ""
    is_a_people = words[0].lower() == "the" and name.endswith(("s", "men", "folk"))
    return name if is_a_people or words[-1][0].isupper() else ""


def _claim_within(clause: Clause) -> Claim | None:
    """A sign-up behind words that are not understood, or else a hint of one."""
    said = clause.said
    if clause.words[0] in ("why", "should", "who", "what"):
        return None
    for verbs in (wordings.JOINS, wordings.CHANGES, wordings.TAKES, wordings.HINTS):
        found = verbs.search(said)
        if not found or not english.NEGATIONS.isdisjoint(said[: found.end()].split()):
            continue
        if verbs is wordings.HINTS:
            return Claim(clause, Strength.HINT)
        is_the_writers = not english.OURS.isdisjoint(found[0].split())
        is_of_others = not OF_OTHERS.isdisjoint(said[: found.start()].split())
        if is_the_writers and not is_of_others and (claim := _claim_at(clause, found.start())):
            strength = min(claim.strength, Strength.DOUBTFUL)
            return Claim(clause, strength, claim.is_unmistakable, claim.unknown)
    return None


def may_ask_for_its_seat(clause: Clause) -> bool:
    """Whether a short clause names a seat in unknown words, as "locking in Loral" does."""
    words = clause.words
    if not clause.mentions or len(words) > _SHORT_CLAUSE or wordings.MERE_TALK.search(clause.said):
        return False
    is_the_writers = not english.OURS.isdisjoint(words) or words[0].endswith("ing")
    is_short = len(words) <= _SHORT_CLAUSE // 2 and not clause.is_in_a_question
    return english.NEGATIONS.isdisjoint(words) and (is_the_writers or is_short)
