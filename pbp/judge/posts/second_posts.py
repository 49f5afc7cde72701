"""What a post's orders do to those of the seat's earlier posts in the round."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from ...api import Order
from ...reading import Reader, Reading, english
from ...reading.structure.traits import choices_in_story
from ...reading.text.words import words
from ..model.contents import (
    Contents,
    Effect,
    Line,
    Verdict,
    is_for_the_same_thing,
    names_in,
    orders_in,
)
from ..model.orders import Entry, Orders, without
from ..model.turns import LoadedTurn

_ONLY = english.word_set("just only")
_FURTHER = english.word_set("also more another extra too well add plus")
_ORDINAL = re.compile(r"\b(?:second|third|fourth|fifth|additional|further)\b(?! thought)")
_ALIKE = 75
"""How like a word must be to another, out of 100, to pass for a slip of it."""
_MOST_COMPARED = 50
"""A longer list is a new one, and no mending of lines."""


def placed(contents: Contents, before: Orders, failing: Sequence[Order]) -> Contents:
    """The post with its effect settled, and the earlier lines that it tries again.

    `failing` are the orders of `before` that the preview does not carry out in full.
    """
    effect = contents.effect
    given = orders_in(line for line in contents.having(Verdict.TAKEN) if not line.replaces)
    if not given or (contents.starts_over and effect is Effect.REPLACE):
        return contents
    doubtful = before.having(Verdict.ASKED, Verdict.REFUSED, Verdict.STORY)
    if effect is Effect.ADD:
        restates_all = len(before.taken) > 1 and not without(before.taken, given)
        if restates_all and len(given) > len(before.taken):  # The whole list again, and one more.
            effect = Effect.AMEND
    elif contents.confirms:
        effect = Effect.AMEND
    elif effect is not Effect.AMEND:
        sound = without(before.taken, failing)
        tried = _all_retried(given, [*doubtful, *map(Line.taking, failing)], sound)
        if tried:
            # A try at a question is also one at the failing order that the question was to mend.
            keys = [line.key for line in tried]
            same = (o for o in failing if any(is_for_the_same_thing(o, new) for new in given))
            asked = orders_in(line for line in tried if line.verdict is not Verdict.TAKEN)
            keys += [
                order.text
                for order in same
                if order.text not in keys and any(is_for_the_same_thing(order, q) for q in asked)
            ]
            return contents.but(effect=Effect.MEND, retries=keys)
    few = given[:_MOST_COMPARED]
    tried = [line for line in doubtful[:_MOST_COMPARED] if any(_names(line, o) for o in few)]
    if contents.effect is Effect.ADD:  # "Also give Ann a lamp" is no new try at giving Ann a rope.
        tried = [line for line in tried if not line.order or _is_restated(line.order, few)]
    keys = [line.key for line in tried if line.key not in contents.retries]
    return contents.but(effect=effect, retries=[*contents.retries, *keys])


def in_the_old_place(contents: Contents, before: Orders) -> Contents:
    """The post with its one order in the place of the one that it corrects, and not last.

    Orders are paid for in sequence. Nothing but that sequence is changed here.
    """
    given = contents.having(Verdict.TAKEN)
    if len(given) != 1 or given[0].replaces or contents.effect in (Effect.REPLACE, Effect.MEND):
        return contents
    [new] = given
    if contents.effect is Effect.ADD and not new.inferred:
        return contents
    after = before.tried(contents)
    lost = without(before.taken, after.taken)
    if len(lost) != 1 or before.taken.count(lost[0]) > 1:
        return contents
    old = Line.taking(lost[0])
    moved = contents.but(
        effect=Effect.ADD,
        lines=[line.but(replaces=old.key) if line is new else line for line in contents.lines],
        cancels=[cancel for cancel in contents.cancels if not cancel.covers(old)],
    )
    is_the_same = _verdicts(before.tried(moved)) == _verdicts(after)
    return moved if is_the_same else contents


def _verdicts(orders: Orders) -> list[tuple[str, Verdict]]:
    return sorted((entry.line.key, entry.verdict) for entry in orders.entries)


def with_smaller_numbers(
    reading: Reading, contents: Contents, before: Orders, failing: Sequence[Order]
) -> Contents:
    """The post with an addition such as "and just sell 1" in the place of the order that it cuts.

    That needs a yes, unless the order fails as it stands.
    """
    if contents.effect is not Effect.ADD:
        return contents
    explained = reading.explanations[:_MOST_COMPARED]
    lesser = [o.order for o in explained if says_only(o.text) and not says_further(o.clause)]
    lines = []
    for line in contents.lines:
        if line.order and line.order in lesser and line.gives_an_order and not line.replaces:
            same = [one for one in before.taken if is_for_the_same_thing(one, line.order)]
            is_cancelled = any(c.covers(Line.taking(o)) for c in contents.cancels for o in same)
            if len(same) == 1 and same[0] != line.order and not is_cancelled:
                line = in_place_of(line, same[0], is_sure=same[0] in failing)
        lines.append(line)
    return contents.but(lines=lines)


def says_only(text: str) -> bool:
    """Whether the words limit a number, as "just 1" does and "just 1 more" does not."""
    return not _ONLY.isdisjoint(words(text)) and _FURTHER.isdisjoint(words(text))


def says_further(text: str) -> bool:
    """Whether the words ask for more of a thing, as "another hut" and "a second hut" do."""
    said = words(text)
    return not _FURTHER.isdisjoint(said) or bool(_ORDINAL.search(" ".join(said)))


def in_place_of(line: Line, old: Order, is_sure: bool) -> Line:
    """The line as a correction of `old`, which is asked about unless it is sure."""
    if is_sure and line.verdict is Verdict.TAKEN:
        return line.but(replaces=old.text)
    why = f'I took it for a correction; it would replace "{old.text}"'
    return line.but(replaces=old.text, verdict=Verdict.ASKED, why=why, prose=False)


def is_beside(reader: Reader, turn: LoadedTurn, contents: Contents, sealed: bool) -> bool:
    """Whether a bare list stands beside the earlier orders, and does not replace them.

    That is so if the one part is public and the other is sealed and all secret orders, since a
    player who posts in a thread has no other way to give both.
    """
    if contents.effect is not Effect.REPLACE or contents.starts_over:
        return False
    other_way = {post.id for post in turn.posts if post.sealed != sealed}
    standing = [entry for entry in turn.orders.entries if entry.verdict is Verdict.TAKEN]
    if not standing or any(entry.post not in other_way for entry in standing):
        return False
    private = contents.orders if sealed else turn.orders.taken
    is_repeated = any(order in turn.orders.taken for order in contents.orders)
    return all(map(reader.grammar.is_secret, private)) and not is_repeated


def _is_restated(order: Order, given: Sequence[Order]) -> bool:
    """Whether some order names all that this one does, or nothing that it does not."""
    names = names_in(order).items()
    others = (names_in(other).items() for other in given if other.verb == order.verb)
    return any(all(x in other for x in names) or all(x in names for x in other) for other in others)


def with_mended(reader: Reader, contents: Contents, before: Orders) -> Contents:
    """The post with the refused lines that its yes or its description puts right."""
    agreed = contents.confirms if contents.answer else []
    confirmed = [entry for entry in before.entries if entry.line.asked_as in agreed]
    refused = [entry for entry in before.entries if entry.verdict is Verdict.REFUSED]
    mended = []
    for entry in refused[-_MOST_COMPARED:]:
        is_chosen = contents.traits and _is_chosen(reader, contents, entry)
        if is_chosen or any(_mends(other, entry) for other in confirmed[:_MOST_COMPARED]):
            mended.append(entry.line.key)
    return contents.but(retries=[*contents.retries, *mended]) if mended else contents


def _is_chosen(reader: Reader, contents: Contents, refused: Entry) -> bool:
    """Whether the post makes a choice that the refused line only hinted at."""
    choices = choices_in_story(reader, refused.line.text)
    return any(trait.key in contents.traits for trait, _, _ in choices)


def _mends(confirmed: Entry, refused: Entry) -> bool:
    """Whether a question came of the same words as a refused line, or was a new try at it."""
    order = confirmed.line.order or confirmed.line.offer
    if not order or refused.line.offer:
        return False
    is_later = confirmed.post > refused.post
    return confirmed.line.text == refused.line.text or (is_later and _names(refused.line, order))


def _all_retried(given: Sequence[Order], lines: list[Line], sound: Sequence[Order]) -> list[Line]:
    """The lines that the orders are new tries at; none, unless every order is one."""
    if len(given) > _MOST_COMPARED or any(order in sound for order in given):
        return []
    # A line that ran several orders together may come back as several.
    untried = [line for line in lines[-_MOST_COMPARED:] for _ in range(_parts_of(line))]
    tried, unnamed = [], []
    for order in given:
        if line := next((line for line in untried if _names(line, order)), None):
            untried.remove(line)
            tried.append(line)
        else:
            unnamed.append(order)
    for order in unnamed:
        line = next((line for line in untried if _has_verb_of(line, order)), None)
        if not line or any(is_for_the_same_thing(order, other) for other in sound):
            return []
        untried.remove(line)
        tried.append(line)
    return list({line.key: line for line in tried}.values())


def _parts_of(line: Line) -> int:
    return 1 if line.order else len(re.split(r"[,;&+]|\band\b", line.text))


def _names(line: Line, order: Order) -> bool:
    """Whether the line speaks of the thing that the order is for."""
    names = [str(value) for value in names_in(order).values()]
    if line.order:
        others = [str(value) for value in names_in(line.order).values()]
        return line.order.verb == order.verb and names[:1] == others[:1]
    return line.hint == order.text or _has_word_like(line.text, " ".join(names) or order.verb)


def _has_verb_of(line: Line, order: Order) -> bool:
    """Whether a refused line began as the order does, whatever it went on to name."""
    if line.verdict is not Verdict.REFUSED:
        return False
    return _has_word_like(line.text, order.verb) or f"{line.hint} ".startswith(f"{order.verb} ")


def _has_word_like(text: str, phrase: str) -> bool:
    written, wanted = (re.findall(r"[^\W\d_]{3,}", words.lower()) for words in (text, phrase))
    return any(fuzz.ratio(one, other) >= _ALIKE for one in written for other in wanted)
