"""An order that lacks a value or has a wrong one: whether it was meant, and what is wrong."""

from collections.abc import Sequence
from itertools import pairwise

from ...api import Choice, Number, Order, Slot
from .. import english
from ..lexicon import Reader
from ..match.candidates import Candidate
from ..match.matches import Match
from ..structure.passages import Words
from ..text.numbers import count_at
from ..text.words import Tense
from . import signs
from .context import Post
from .remarks import is_refusal
from .voices import Voice, is_courtesy

UNKNOWN = "That is not an order I know."
NO_ORDER = "I found no whole order in it."
_LONGEST_LINE = 12
_MOST_NAMED = 5
_MOST_SEATS = 8
_AROUND_A_NAME = english.ARTICLES | english.PREPOSITIONS | english.FILLERS | english.OPENERS
_STAND_INS = ("", "them", "it", "everyone", "everybody")
"""What may follow a verb in place of its object; "" is the end of the clause."""


def was_meant(post: Post, candidate: Candidate) -> bool:
    """Whether an order that is amiss was meant as one."""
    match = candidate.match
    is_none = not match.verb and match.count and match.count.value == 0  # "Huts: 0"
    if is_none or candidate.is_spoken or candidate.sentence.is_question:
        return False
    if not match.missing or candidate.carried:
        return post.voice(candidate) is not Voice.UNKNOWN
    if not match.verb or not post.is_listed(candidate):
        return False
    if any(map(_says_no, candidate.remarks.pieces)):
        return False
    # "Building 4, Harbour Park" is an address.
    is_only_numbered = not candidate.tail and list(match.own_values.values()) == [match.count]
    if match.tense is not Tense.BASE and (is_only_numbered or not match.own_values):
        return False
    return _has_the_shape_of_an_order(post, candidate)


def is_well_begun(post: Post, candidate: Candidate) -> bool:
    """Whether more than an everyday verb points to an order, as in "send them at Gull"."""
    match, verb = candidate.match, candidate.match.verb
    if not verb or verb.typo or match.tense is not Tense.BASE:
        return False
    if candidate.is_spoken or candidate.sentence.is_question or _says_no(candidate.tail):
        return False
    if match.form.hostile and signs.names_rival(post.reader, candidate.tail):
        return True
    if _has_its_goal(post, candidate) or follows_its_things(candidate):
        return True
    if candidate.governor is candidate or _runs_on(candidate):
        return verb.main and len(match.used) > 1
    is_aimed = candidate.tail.first in _STAND_INS or len(match.used) > 1
    return verb.main or (match.form.hostile and is_aimed)


def is_a_command(post: Post, candidate: Candidate) -> bool:
    """Whether it is an imperative that opens a sentence, or tells the writer's things to act."""
    if follows_its_things(candidate):
        return True
    if post.voice(candidate) is Voice.NOBODY:
        opens = not candidate.previous and is_courtesy(post.reader, candidate.earlier)
        return opens and not candidate.label and len(candidate.sentence.tokens) <= _LONGEST_LINE
    is_a_threat = post.voice(candidate) is Voice.PROMISED
    return _has_its_goal(post, candidate) and not is_a_threat and not post.has_list


def _has_its_goal(post: Post, candidate: Candidate) -> bool:
    """Whether it says where to, as in "go to A-1". In "2 huts go in A-1" it is of the huts."""
    match = candidate.match
    needed = [slot for slot in match.form.slots if slot.required]
    goal = match.own_values.get(needed[-1].name) if needed else None
    if not goal or not goal.cued or goal.value in post.reader.seats:
        return False
    return not _runs_on(candidate)


def _runs_on(candidate: Candidate) -> bool:
    """Whether it is in one clause with the order before it."""
    previous = candidate.previous
    return previous is not None and previous.match.end >= candidate.clause_start


def follows_its_things(candidate: Candidate) -> bool:
    """Whether a verb of several words has the game's things as its subject: "carts stay put"."""
    match, previous = candidate.match, candidate.previous
    if not previous or previous.match.verb or not previous.match.thing:
        return False
    is_a_phrase = bool(match.verb and match.verb.rest)
    ends_there = not signs.without_idioms(candidate.tail.said)
    return previous.match.end == match.start and is_a_phrase and ends_there


def _says_no(remark: Words) -> bool:
    """Whether a remark declines, as in "Raid: nobody for now"."""
    return is_refusal(remark) or remark.first in ("no", "none", "nobody", "nothing")


def _has_the_shape_of_an_order(post: Post, candidate: Candidate) -> bool:
    match, sentence, passage = candidate.match, candidate.sentence, candidate.passage
    is_main, values = match.verb is not None and match.verb.main, len(match.own_values)
    if any(token.kind == "number" for token in sentence.tokens[match.start : match.start + 5]):
        return True
    if candidate.previous or post.is_in_a_list(passage):
        return bool(is_main or values or passage.bullet)
    if len(sentence.tokens) > _LONGEST_LINE or len(passage.sentences) > 1:
        return False
    if values:
        return is_main or values > 1
    is_imperative = is_main and post.voice(candidate) is Voice.NOBODY
    return is_imperative and (match.form.prose or len(candidate.tail.plain) < 3)


def fault_in(reader: Reader, candidate: Candidate) -> tuple[str, Order | None]:
    """What is wrong with an order, and the order that was meant if its words leave no choice."""
    match = candidate.match
    if match.fault:
        return match.fault, None
    left = candidate.lead + candidate.strays + candidate.tail
    if gone := reader.lexicon.gone_among(candidate.sentence.tokens, candidate.clause.places):
        return f"{gone} is gone.", None
    slot = match.missing[0]
    names = _names_like(reader, slot, left) if isinstance(slot, Choice) else []
    if isinstance(slot, Choice) and len(names) == 1:
        mended = match.given(slot, names if slot.many else names[0])
        return _lacking(slot, match), _hint(candidate, mended)
    if question := which(slot.name, names):
        return question, None
    lack = _lacking(slot, match, _seats_for(reader, slot))
    return f"{_unknown_names(match, candidate.strays + candidate.tail)} {lack}".lstrip(), None


def _unknown_names(match: Match, left: Words) -> str:
    """Says so, if an order has a word for each name that it lacks, and none is a name for it."""
    lacking = [slot for slot in match.missing if isinstance(slot, Choice)]
    said = _possible_names(left) or _last_of_a_pair(match)
    if not match.verb or not said or len(said) != len(lacking) or set(said) & set(_STAND_INS):
        return ""
    names = " or ".join(f'"{word}"' for word in said)
    slot = lacking[0]
    if len(lacking) == 1 and not slot.many and slot.name not in slot.names:  # Unlike "coins".
        names = f"{slot.name} {names}"
    return f"I know of no {names} that you can use here."


def _possible_names(left: Words) -> list[str]:
    """The words that may have been meant as names. One such as "B-7" is several tokens."""
    written, end = list[str](), -1
    for token in (left.sentence.tokens[at] for at in left.places):
        if token.start != end:
            written.append("")
        written[-1] += token.text
        end = token.end
    words = (word.strip(".,;:!?") for word in written)
    names = (word for word in words if word[:1].isalpha() and word not in _AROUND_A_NAME)
    return [name.upper() if name[-1].isdigit() else name for name in names]


def _last_of_a_pair(match: Match) -> list[str]:
    """The second name in "load A B", if a list has taken both and the next slot is left empty."""
    for slot, following in pairwise(match.form.slots):
        names = match.order().words(slot.name)
        if len(names) == 2 and match.missing == [following] and not following.before:
            return names[1:]
    return []


def which(what: str, names: list[str]) -> str | None:
    """Asks which of a few names is meant. None if there are not a few."""
    if not 1 < len(names) <= _MOST_NAMED:
        return None
    return f"Which {what}: {', '.join(names[:-1])} or {names[-1]}?"


def _seats_for(reader: Reader, slot: Slot) -> list[str]:
    """The slot's names, if they are a few seats."""
    names = list(slot.names) if isinstance(slot, Choice) else []
    return names if len(names) <= _MOST_SEATS and set(names) <= set(reader.seats) else []


def _lacking(slot: Slot, match: Match, choices: Sequence[str] = ()) -> str:
    among = f": {', '.join(choices[:-1])} or {choices[-1]}" if len(choices) > 1 else ""
    lack = f"It lacks the {slot.name}."
    if isinstance(slot, Choice):
        asking = f"{slot.before[0].capitalize()} which" if slot.before else "Which"
        lack = f"{asking} {slot.name}{among}?"
    return f'{lack} The order is written "{match.form.usage()}".'


def _names_like(reader: Reader, slot: Choice, words: Words) -> list[str]:
    names = reader.lexicon.names(slot)
    found = (name for word in words.plain[:6] if len(word) > 3 for name in names.like(word))
    return list(dict.fromkeys(found))


def _hint(candidate: Candidate, mended: Match) -> Order | None:
    """The mended order, unless it lacks more or would leave out a number that was written."""
    left = candidate.strays + candidate.tail
    loses_a_number = any(count_at(candidate.sentence.tokens, at) for at in left.places)
    has_numbers = any(isinstance(slot, Number) for slot in mended.form.slots)
    if mended.missing or (loses_a_number and has_numbers):
        return None
    return mended.order()
