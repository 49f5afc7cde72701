"""Corrections in no known wording, as "way too many huts, 7 is plenty".

Such a sentence has a sign of correcting, and values that fit the slots of an order.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..api import Choice, Condition, Form, Number, Order, Slot
from ..api.grammar import Comparison, Value
from ..budget import spend
from . import english
from .lexicon import Reader
from .references import allows, form_of, mention_ends, number_slot, tokens_of
from .result import Request, Wish, excerpt
from .structure.lines import COMMAND
from .surroundings import Read, is_chat
from .text.numbers import number_at
from .text.words import Token, words

_SIGN = english.phrases(
    """no|nope|not|wait|actually|instead|rather|^meant|i mean|make|change|swap|switch|replace|only;
    just|too (?:many|much|few)|should|sorry|w?h?oops|second thoughts?|plenty|enough|wrong;
    typo|will do$"""
)
_NO_CORRECTION = english.phrases(
    """if|unless|when|until|maybe|next|later|said|says|also|more|fewer|less|too$|as well|never;
    dont|didnt|wont|(?:do|did|will|can|shall|must) not|(?:have|get|and) a (?:second|third)"""
)
_COMPLAINT = english.phrases(
    r"""^(?:w?h?oops|actually|no wait|wait no|wrong)|too (?:many|much|few)(?: \w+)?$|not that;
    (?:thats|its|(?:that|this|it) (?:is|was)) (?:all )?(?:wrong|not right|not it)|i meant;
    not what i (?:meant|wanted|said)|changed my mind|my (?:mistake|bad)|i made a mistake;
    messed (?:\w+ )?up"""
)
"""It says that something is wrong, even if it does not say what would be right."""
_FIRM_WORDS = english.word_set(
    """no nope not wait actually instead of rather than i mean meant make change it that to should
    be sorry oops whoops typo oh ok hmm just only the a an at in on by please pls lets do"""
)
"""A sentence that has only these and an order's words can be nothing but a correction."""
_PLAIN_WORDS = (
    _FIRM_WORDS
    | english.FILLERS
    | english.OPENERS
    | english.OURS
    | english.CANCELS
    | english.word_set(
        """swap switch replace too many much few been have is are was its thats them those these
        this one thought thoughts plenty enough wrong way go will would better want need yes sure
        another but"""
    )
)
_REJECTING = english.CANCELS | english.word_set("not than swap replace")
_POINTING = english.word_set("the that this last first second other wrong no")
_IDIOM = re.compile(r"changed my mind|never mind", re.IGNORECASE)
"""Its words are no names, whatever the game calls things."""
_ONLY = english.phrases("only|just")
_SENTENCE = re.compile(r"\S.*?(?:[.!?]+(?=\s|$)|$)")
_LONGEST_POST, _LONGEST_SENTENCE, _LONGEST_WITHOUT_A_SIGN = 30, 16, 5
"""In words."""
_LONGEST_LINE = 400
"""In characters."""
_MOST_TRIED = 3
_MOST_COMPARED = 30
_MOST_STRAYS = 1
"""How many words a sentence may have that are neither the order's nor those of a correction.
It may have one more for each that is true of the order."""


class Amendment(NamedTuple):
    place: int
    """Which of the orders it changes, from 0."""
    new: Order
    anchors: int
    """How many of the words are true of the order as it was."""
    is_firm: bool
    """The words say which order it is and what it becomes, and nothing else."""


class _Mention(NamedTuple):
    slot: Slot
    value: Value
    end: int


def amendments(reader: Reader, text: str, orders: Sequence[Order]) -> list[Amendment]:
    """What the words would make of the orders that they fit best."""
    tokens, first = tokens_of(_IDIOM.sub("actually", text)), max(0, len(orders) - _MOST_COMPARED)
    fits = (_amended(reader, tokens, n, orders[n]) for n in range(first, len(orders)))
    found = [one for one in fits if one]
    best = max((one.anchors for one in found), default=0)
    return [one for one in found if one.anchors == best]


def as_requests(lines: list[str | None], read: Read) -> list[Request]:
    """The words that may amend an order of an earlier post, likeliest first. They stay in it."""
    whole = " ".join(line.strip() for line in lines if line and line.strip())
    sentences = _sentences(lines)
    if whole not in sentences and "?" not in whole and _is_plain(whole):
        said = words(whole)
        is_a_number = len(said) <= _LONGEST_WITHOUT_A_SIGN and any(map(str.isdecimal, said))
        if is_a_number or (sentences and _may_correct(whole)):  # "Wrong island. Gull."
            sentences.append(whole)
    return [
        Request(
            Wish.AMEND,
            excerpt(sentence),
            new=sentence,
            sure=is_chat(whole.replace(sentence, "", 1)),
            in_story=not _COMPLAINT.search(" ".join(words(sentence))),
            also_read_as=read(sentence).taken_or_asked,
        )
        for sentence in sentences
    ]


def _sentences(lines: list[str | None]) -> list[str]:
    """The first few sentences of a short post that have a sign of correcting."""
    if sum(len(line.split(maxsplit=_LONGEST_POST)) for line in lines if line) > _LONGEST_POST:
        return []
    found = []
    for line in lines:
        if line and COMMAND.match(line) and ":" in line:  # Its text may run on.
            break
        if line and _is_plain(line):
            found += [one for one in _SENTENCE.findall(line) if _may_correct(one)]
    return found[:_MOST_TRIED]


def _is_plain(line: str) -> bool:
    """Whether it is short, and neither speech nor a command."""
    return len(line) <= _LONGEST_LINE and '"' not in line and not COMMAND.match(line)


def _may_correct(sentence: str) -> bool:
    said = " ".join(words(sentence))
    if len(said.split()) > _LONGEST_SENTENCE or sentence.endswith("?"):
        return False
    return _has_a_sign(said) and not _NO_CORRECTION.search(said)


def _has_a_sign(said: str) -> bool:
    return bool(_SIGN.search(said) or _COMPLAINT.search(said))


def _amended(reader: Reader, tokens: Sequence[Token], place: int, order: Order) -> Amendment | None:
    form = form_of(reader, order)
    if not form:
        return None
    new: dict[str, Value] = {}
    compared = words(" ".join(str(one) for _, one in _comparisons(form, order)))
    at = anchors = strays = 0
    is_firm = True
    while at < len(tokens):
        spend(20)
        word = tokens[at].text
        mentions = list(_mentions(reader, form, order, tokens, at))
        longest = max((one.end for one in mentions), default=0)
        mentions = [one for one in mentions if one.end == longest]
        is_plain = word in _PLAIN_WORDS
        end = 0 if is_plain else max(mention_ends(reader, form, order, tokens, at), default=0)
        if word in compared and not is_plain:
            end = max(end, at + 1)
        is_its_own = any(order.args.get(one.slot.name) == one.value for one in mentions)
        if is_its_own or (end and end >= longest):
            anchors, at = anchors + 1, max(end, longest)
        elif mentions:
            slot, value, _ = _likeliest(mentions, order, tokens[at - 1].text)
            if _is_rejected(tokens, at) or new.setdefault(slot.name, value) != value:
                return None  # It speaks of some other order.
            at = longest
        else:
            is_firm = is_firm and word in _FIRM_WORDS
            strays, at = strays + (not is_plain), at + 1
    said = " ".join(token.text for token in tokens)
    has_a_sign = _has_a_sign(said)
    may_stray = has_a_sign and all(name in order.args for name in new)
    if not new or strays > (_MOST_STRAYS + anchors if may_stray else 0):
        return None
    if not form.fits(order.args | new):
        return None
    is_a_recount = all(isinstance(value, int) for value in new.values())
    may_be_a_list = not _has_a_sign(_ONLY.sub("", said).strip())  # "Just 3 huts."
    is_firm = is_firm and is_a_recount and anchors > 0 and not (compared or may_be_a_list)
    return Amendment(place, form.order(order.args | new), anchors, is_firm)


def _comparisons(form: Form, order: Order) -> list[tuple[Slot, Comparison]]:
    """The order's conditions that have just one part, such as "fuel below 10"."""
    conditions = [slot for slot in form.slots if isinstance(slot, Condition)]
    simple = [slot for slot in conditions if len(order.words(slot.name)) == 1]
    return [(slot, order.comparisons(slot.name)[0]) for slot in simple]


def _mentions(
    reader: Reader, form: Form, order: Order, tokens: Sequence[Token], at: int
) -> Iterator[_Mention]:
    """Each value that begins at `at` and that a slot of the order could hold."""
    for slot in form.slots:
        if isinstance(slot, Choice) and (name := reader.lexicon.names(slot).at(tokens, at)):
            if not slot.many:
                yield _Mention(slot, name.value, name.end)
            elif len(order.words(slot.name)) <= 1:
                yield _Mention(slot, [name.value], name.end)
    for slot, comparison in _comparisons(form, order):
        if amount := number_at(tokens, at):
            yield _Mention(slot, [str(replace(comparison, amount=amount[0]))], amount[1])
            if at and tokens[at - 1].text in comparison.relation.split():
                return
    if (number := number_slot(reader, order)) and (found := _number_for(number, tokens, at)):
        yield _Mention(number, *found)


def _number_for(slot: Number, tokens: Sequence[Token], at: int) -> tuple[Value, int] | None:
    """A number or a word such as "max", and where it ends."""
    if tokens[at].text == "one" and at and tokens[at - 1].text in _POINTING:
        return None
    if (number := number_at(tokens, at)) and allows(slot, number[0]):
        return number
    if tokens[at].text == "both" and allows(slot, 2) and _says_how_many(tokens, at):
        return 2, at + 1
    for word, aliases in slot.words.items():
        for said in map(words, (word, *aliases)):
            if said == [token.text for token in tokens[at : at + len(said)]]:
                return word, at + len(said)
    return None


def _says_how_many(tokens: Sequence[Token], at: int) -> bool:
    """Whether a "both" is set against a number, and is not of two questions or two orders."""
    return any(t.text == "not" and number_at(tokens, n + 1) for n, t in enumerate(tokens) if n > at)


def _likeliest(mentions: list[_Mention], order: Order, word_before: str) -> _Mention:
    """Picks a slot for a value: the one that its preposition names, or else the last in use."""
    return max(
        reversed(mentions),
        key=lambda one: (word_before in one.slot.before, one.slot.name in order.args),
    )


def _is_rejected(tokens: Sequence[Token], at: int) -> bool:
    """Whether the value is named as the wrong one: "not the huts", "instead of 3"."""
    ahead = [token.text for token in tokens[:at] if token.text not in english.ARTICLES]
    if ahead[-2:] == ["instead", "of"]:
        return True
    ahead = [word for word in ahead if word not in ("to", "at", "in", "on", "by")]
    return bool(_REJECTING.intersection(ahead[-1:]))
