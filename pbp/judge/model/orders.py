"""A seat's orders, folded from its posts of the round in sequence. Nothing here is stored."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from ...api import Order
from .contents import Contents, Effect, Line, Verdict, orders_in, thing_of

T = TypeVar("T")
_CHANGES_NOTHING = "the order that it changed is gone"
_BESIDE_OTHERS = "you have other orders, which a yes would keep"


@dataclass(frozen=True)
class Entry:
    """A line of a post, and what it counts as now."""

    post: int
    line: Line
    verdict: Verdict

    @property
    def was_confirmed(self) -> bool:
        return self.verdict is Verdict.TAKEN and self.line.verdict is not Verdict.TAKEN


@dataclass(frozen=True)
class Orders:
    """What stands after some posts. A line that was withdrawn has no entry."""

    entries: Sequence[Entry] = ()
    stories: tuple[str, ...] = ()
    sealed: bool = False
    """Some of it came in private, so none of it may be named in a thread."""

    def having(self, *verdicts: Verdict) -> list[Line]:
        return [entry.line for entry in self.entries if entry.verdict in verdicts]

    @cached_property
    def taken(self) -> list[Order]:
        return orders_in(self.having(Verdict.TAKEN))

    @property
    def questions(self) -> list[Line]:
        return self.having(Verdict.ASKED)

    @property
    def awaiting_a_yes(self) -> list[Line]:
        """The questions, and then the refused lines that have a hint."""
        return self.questions + [line for line in self.having(Verdict.REFUSED) if line.offer]

    def after(self, post: int, contents: Contents, sealed: bool) -> "Orders":
        """What stands once one more post has been applied."""
        fold = _Fold(list(self.entries), post, contents)
        if contents.lines or contents.bears_on_orders or contents.retries:
            for step in STEPS:
                step(fold)
        stories = () if contents.clears else self.stories
        if contents.story:
            stories = (contents.story,) if fold.starts_afresh else (*stories, contents.story)
        names_orders = bool(contents.lines or contents.cancels)
        return Orders(fold.entries, stories, self.sealed or (sealed and names_orders))

    def tried(self, contents: Contents) -> "Orders":
        """What would stand after a post that is not stored yet. Its entries have the post id 0."""
        return self.after(0, contents, sealed=False)


def is_doubtful(entry: Entry) -> bool:
    """Whether the player should have time to look at it before the round closes."""
    if entry.verdict is Verdict.STORY:
        return entry.line.order is not None
    if entry.was_confirmed:
        return False
    return entry.verdict is not Verdict.TAKEN or entry.line.prose or entry.line.risky


def surplus(items: Iterable[T], others: Iterable[T], identity: Callable[[T], Hashable]) -> list[T]:
    """`items`, less one for each of `others` that has the same identity."""
    spare, left = Counter(map(identity, others)), []
    for item in items:
        if spare[identity(item)]:
            spare[identity(item)] -= 1
        else:
            left.append(item)
    return left


def without(orders: Iterable[Order], others: Iterable[Order]) -> list[Order]:
    return surplus(orders, others, lambda order: order.text)


class _Fold:
    """One post being applied."""

    def __init__(self, entries: list[Entry], post: int, contents: Contents) -> None:
        self.entries, self.post, self.contents = entries, post, contents
        self.lines = contents.lines
        self.starts_afresh = False

    def having(self, *verdicts: Verdict) -> list[Entry]:
        return [entry for entry in self.entries if entry.verdict in verdicts]

    def keys(self, *verdicts: Verdict) -> set[str]:
        return {entry.line.key for entry in self.having(*verdicts)}

    def given(self, *verdicts: Verdict) -> list[Line]:
        return [line for line in self.lines if line.verdict in verdicts]

    def add(self, line: Line) -> None:
        self.entries.append(Entry(self.post, line, line.verdict))

    def withdraw(self, entries: Iterable[Entry]) -> None:
        gone = set(map(id, entries))
        if gone:
            self.entries = [entry for entry in self.entries if id(entry) not in gone]

    def turn_into(self, verdict: Verdict, entries: Iterable[Entry]) -> None:
        chosen = set(map(id, entries))
        self.entries = [
            Entry(entry.post, entry.line, verdict) if id(entry) in chosen else entry
            for entry in self.entries
        ]


def _clear(fold: _Fold) -> None:
    if fold.contents.clears:
        fold.entries = []


def _keep_both(fold: _Fold) -> None:
    if fold.contents.keeps_both:
        fold.turn_into(Verdict.TAKEN, fold.having(Verdict.REPLACED))


def _answer(fold: _Fold) -> None:
    """A confirmed order mostly goes last, as orders are paid for in sequence. A no undoes a yes."""
    contents = fold.contents
    open_entries = fold.having(Verdict.ASKED, Verdict.STORY, Verdict.REFUSED)
    asked = [entry for entry in open_entries if entry.line.order or entry.line.offer]
    if contents.answer is False:
        asked += [entry for entry in fold.entries if entry.was_confirmed]
    answered = [entry for entry in asked if entry.line.asked_as in contents.confirms]
    fold.withdraw(entry for entry in asked if entry.line.asked_as in contents.declines)
    if not contents.answer:
        fold.withdraw(answered)
        return
    fold.turn_into(Verdict.TAKEN, [entry for entry in answered if entry.line.keeps_its_place])
    moved = [entry for entry in answered if not entry.line.keeps_its_place]
    fold.withdraw(moved)
    for entry in moved:
        line = entry.line.but(order=entry.line.order or entry.line.offer)
        fold.entries.append(Entry(entry.post, line, Verdict.TAKEN))


def _cancel(fold: _Fold) -> None:
    for cancel in fold.contents.cancels:
        covered = [entry for entry in fold.entries if cancel.covers(entry.line)]
        fold.withdraw(covered[-1:] if cancel.key else covered)
        covered = [entry for entry in covered if entry.verdict is not Verdict.STORY]
        if cancel.verb and not cancel.quiet and not covered:
            why = (
                "You have posted no such order this round. "
                "What stands from an earlier round changes only by new orders."
            )
            fold.add(Line(verdict=Verdict.REFUSED, text=cancel.text, why=why))


def _retry(fold: _Fold) -> None:
    for key in fold.contents.retries:
        fold.withdraw([entry for entry in fold.entries if entry.line.key == key][-1:])


def _ask_about_prose(fold: _Fold) -> None:
    """A sentence of a story never pushes out orders that stand."""
    if fold.having(Verdict.TAKEN):
        fold.lines = with_prose_in_question(fold.contents)


def with_prose_in_question(contents: Contents) -> list[Line]:
    """A post's lines, as they count where other orders stand."""
    if contents.effect not in (Effect.REPLACE, Effect.SWAP) or not contents.is_prose:
        return contents.lines
    return [
        line.but(verdict=Verdict.ASKED, why=_BESIDE_OTHERS, prose=False)
        if line.verdict is Verdict.TAKEN
        else line
        for line in contents.lines
    ]


def _make_room(fold: _Fold) -> None:
    new, effect = orders_in(fold.given(Verdict.TAKEN)), fold.contents.effect
    if not new or effect in (Effect.ADD, Effect.MEND):
        return
    standing = fold.having(Verdict.TAKEN)

    def matching(identity: Callable[[Order], str]) -> list[Entry]:
        wanted = set(map(identity, new))
        return [e for e in standing if e.line.order and identity(e.line.order) in wanted]

    if effect is Effect.REPLACE:
        fold.entries = standing
        fold.starts_afresh = bool(standing)
        _replace(fold, standing)
    elif (same := matching(thing_of)) or effect is Effect.AMEND:
        fold.withdraw(same)
    else:
        _replace(fold, matching(lambda order: order.verb) or standing)


def _replace(fold: _Fold, entries: list[Entry]) -> None:
    """Sets orders aside, where "keep both" finds those that the new list does not repeat."""
    new = [Entry(fold.post, line, line.verdict) for line in fold.given(Verdict.TAKEN)]
    lost = [e for e in surplus(entries, new, lambda e: e.line.key) if e.line.key != "pass"]
    fold.withdraw(surplus(entries, lost, id))
    fold.turn_into(Verdict.REPLACED, lost)


def _take(fold: _Fold) -> None:
    standing = fold.keys(Verdict.TAKEN) if fold.contents.effect is Effect.MEND else set()
    given = {line.key for line in fold.given(Verdict.TAKEN)}
    waiting = fold.having(Verdict.ASKED, Verdict.STORY, Verdict.REPLACED)
    fold.withdraw(entry for entry in waiting if entry.line.key in given)
    live = fold.keys(Verdict.TAKEN, Verdict.ASKED)
    for line in fold.given(Verdict.TAKEN, Verdict.ASKED):
        is_new = line.key not in (standing if line.verdict is Verdict.TAKEN else live)
        if is_new and (line.verdict is Verdict.TAKEN or line.keeps_its_place):
            fold.add(line)


def _ask(fold: _Fold) -> None:
    """A question that is put again keeps its place, and belongs to the later post from then on."""
    standing = fold.keys(Verdict.TAKEN)
    given = {line.key for line in fold.given(Verdict.ASKED)}
    fold.withdraw(entry for entry in fold.having(Verdict.STORY) if entry.line.key in given)
    places = {e.line.key: n for n, e in enumerate(fold.entries) if e.verdict is Verdict.ASKED}
    for line in fold.given(Verdict.ASKED):
        if line.key in places:
            fold.entries[places[line.key]] = Entry(fold.post, line, Verdict.ASKED)
        elif line.key not in standing:
            fold.add(line)


def _note(fold: _Fold) -> None:
    """An order is noted once, and not at all if it stands or is in question."""
    noted = fold.keys(Verdict.STORY, Verdict.TAKEN, Verdict.ASKED)
    refused = {line.text for line in fold.given(Verdict.REFUSED)}
    earlier = (entry for entry in fold.having(Verdict.REFUSED) if entry.post != fold.post)
    fold.withdraw(entry for entry in earlier if entry.line.text in refused)
    for line in fold.given(Verdict.REFUSED, Verdict.STORY):
        if line.verdict is Verdict.REFUSED or (line.order and line.key not in noted):
            fold.add(line)
            noted.add(line.key)


def _revise(fold: _Fold) -> None:
    """Puts each changed order in the place of the one that it changes."""
    for entry in [entry for entry in fold.having(Verdict.TAKEN) if entry.line.replaces]:
        line, live = entry.line, fold.having(Verdict.TAKEN, Verdict.ASKED)
        old = [other for other in live if other is not entry and other.line.key == line.replaces]
        new = Entry(entry.post, line.but(replaces=None), Verdict.TAKEN)
        if not old and not entry.was_confirmed:  # An edit or a deletion has removed it.
            asked = new.line.but(verdict=Verdict.ASKED, why=_CHANGES_NOTHING)
            new = Entry(entry.post, asked, Verdict.ASKED)
        place = old[-1] if old else entry
        fold.entries = [new if other is place else other for other in fold.entries]
        # The other readings of the same words are no longer on offer.
        offered = (e for e in fold.having(Verdict.ASKED, Verdict.STORY) if e.line.replaces)
        fold.withdraw([entry, *(other for other in offered if other.line.text == line.text)])


def _tidy(fold: _Fold) -> None:
    """An order without values counts once, and `pass` only if there is no other."""
    taken = fold.having(Verdict.TAKEN)
    seen = {"pass"} if fold.keys(Verdict.TAKEN) - {"pass"} else set()
    repeated = []
    for entry in taken:
        if entry.line.order and not entry.line.order.args:
            if entry.line.key in seen:
                repeated.append(entry)
            seen.add(entry.line.key)
    fold.withdraw(repeated)


STEPS = (
    *(_clear, _keep_both, _answer, _cancel, _retry),
    *(_ask_about_prose, _make_room, _take, _ask, _note, _revise, _tidy),
)
