"""Conditions, with their parts in any sequence: "fuel is below 10", "I have under half fuel"."""

from ...api import Comparison, Condition
from .. import english
from ..names import Name, Names, names_of
from ..structure.passages import Sentence
from ..text.numbers import number_at
from ..text.words import singular
from .found import Found
from .stepping import past, past_phrase

_MOST_COMPARISONS = 10
_LONGEST = 12
_RELATIONS = {
    "below": (
        *("below", "under", "beneath", "less than", "lower than", "fewer than", "<"),
        *("closer than", "nearer than"),
    ),
    "above": (
        *("above", "over", "more than", "higher than", "greater than", "exceeds", ">"),
        *("further than", "farther than", "beyond"),
    ),
    "at most": (
        *("at most", "up to", "no more than", "within", "<=", "≤", "or less", "or lower"),
        *("or fewer", "or below", "or under", "or closer", "down to", "drops to", "falls to"),
    ),
    "at least": (
        *("at least", "no less than", ">=", "≥", "or more", "or higher", "or above", "or over"),
    ),
    "is": ("exactly", "equals", "==", "="),
}
_SHARES = {"half": 50, "quarter": 25}
_GLUE = english.word_set(
    """the a my our its of at on is are am has have falls fall drops drop goes go gets get dips
    sinks comes stays still ever left remaining away i im we we're ive got than be"""
)
_DISTANCE = "distance"
_OF_A_DISTANCE = english.word_set("within closer nearer further farther beyond away")
_BEFORE_CLOSE = english.word_set("too very in within")
_CLOSE = (
    *("close", "close by", "close enough", "close to me", "near", "near me", "nearby", "adjacent"),
    *("next to me", "reach", "range", "close range", "melee range", "melee"),
)
_OTHERS = {"he": "his", "hes": "his", "his": "his", "she": "her", "shes": "her", "her": "her"}
_OTHERS |= {"they": "their", "theyre": "their", "their": "their"}
_ACTORS = {"his": {"he", "himself"}, "her": {"she", "herself"}, "their": {"they", "themselves"}}


def condition_at(
    sentence: Sentence, at: int, slot: Condition, typos: bool, cued: bool
) -> Found | None:
    """Comparisons joined by "and", in canonical spelling. `cued`: "if" or the like leads in."""
    parts: list[str] = []
    found = None
    in_brackets = sentence.word(at) == "("
    at += in_brackets
    while len(parts) < _MOST_COMPARISONS:
        part = _comparison(names_of(slot.names), sentence, at, typos)
        if not part and cued:
            part = _closeness(slot, sentence, at)
        if not part:
            break
        parts.append(str(part.value))
        found = Found(parts, part.end, doubt=part.doubt or (found.doubt if found else ""))
        at = past(sentence.words, ("and", "&"), part.end, 1)
        if at == part.end:
            break
    if found and in_brackets and sentence.word(found.end) == ")":
        return found._replace(end=found.end + 1)
    return found


def _comparison(names: Names, sentence: Sentence, start: int, typos: bool) -> Found | None:
    tokens, words = sentence.tokens, sentence.words
    name: Name | None = None
    amount: tuple[int, bool] | None = None
    relation = owner = ""
    at = end = start
    while at < min(start + _LONGEST, len(tokens)):
        after, said = max((past_phrase(words, cues, at), key) for key, cues in _RELATIONS.items())
        if after > at and not relation:
            relation, end = said, after
        elif not amount and (number := _amount(sentence, at)):
            amount, end = number[:2], number[2]
        elif words[at] in _OTHERS and not (name and amount):
            owner, end = _OTHERS[words[at]], at + 1
        elif words[at] in _GLUE and not names.at(tokens, at):
            at += 1
            if amount and name and words[at - 1] in ("left", "remaining", "away"):
                end = at
            continue
        elif found := names.at(tokens, at, typos and not name):
            if name and (not amount or at > end):
                break
            name, end = name or found, found.end  # A second name is a unit: "10 hp".
        else:
            break
        at = end
    if not name and _DISTANCE in names.keys and _OF_A_DISTANCE.intersection(words[start : end + 1]):
        name, end = Name(names.keys[_DISTANCE], end), past(words, ("away",), end, 1)
    if not name or not amount:
        return None
    quantity, doubt = name.value, ""
    if owner and (theirs := _anothers(names, sentence, owner, name, range(start, end))):
        quantity = theirs
        is_spelt_out = any(words[n] == owner for n in range(start, end))
        doubt = "" if is_spelt_out else f"I cannot tell whose {name.value} you mean"
    return Found(str(Comparison(quantity, relation or "is", *amount)), end, doubt=doubt)


def _closeness(slot: Condition, sentence: Sentence, start: int) -> Found | None:
    """The slot's guess, if that is a short distance, for such words as "he is close"."""
    guess = Comparison.parse(slot.guess[0]) if isinstance(slot.guess, list) else None
    if not guess or guess.name != _DISTANCE or guess.relation not in ("below", "at most"):
        return None
    at = past(sentence.words, _GLUE | _OTHERS.keys() | _BEFORE_CLOSE, start, 4)
    end = past_phrase(sentence.words, _CLOSE, at)
    if end == at or sentence.word(end) in _GLUE | {"to"} or number_at(sentence.tokens, end):
        return None
    said = sentence.part(range(start, end)).text
    return Found(str(guess), end, doubt=f'I took "{said}" to mean {guess}')


def _amount(sentence: Sentence, at: int) -> tuple[int, bool, int] | None:
    """A number, whether it is a percentage, and the position after it."""
    if share := _SHARES.get(sentence.words[at]):
        return share, True, at + 1
    if number := number_at(sentence.tokens, at):
        end = past_phrase(sentence.words, ("%", "percent", "per cent"), number[1])
        return number[0], end > number[1], end
    return None


def _anothers(names: Names, sentence: Sentence, owner: str, name: Name, span: range) -> str | None:
    """The quantity that "his fuel" names, unless "he" is also the one who acts."""
    near = range(max(0, span.start - _LONGEST), min(span.stop + _LONGEST, len(sentence.words)))
    if any(sentence.words[n] in _ACTORS[owner] for n in near if n not in span):
        return None
    return names.keys.get(f"{singular(owner)}{name.value.replace(' ', '')}")
