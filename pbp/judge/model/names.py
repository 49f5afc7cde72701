"""The names that seats have had. Earlier rounds are stored as played, and shown as named today."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from pydantic import Field

from ...api import Choice, Grammar, Order, Slot, State
from ...api.grammar import Value
from ...api.renaming import renamed
from ...resolution import Resolution, Ruling
from ...rulesets import AnyRules
from ...store.models import Round
from .stored import Stored, Versioned

T = TypeVar("T")


class Rename(Stored):
    old: str
    new: str
    round: int
    """The number of the first round whose state has the new name."""

    def of(self, seat: str) -> str:
        return self.new if seat == self.old else seat

    def of_values(
        self, verb: str | None, args: dict[str, Value], grammar: Grammar
    ) -> dict[str, Value]:
        """An order's values, with the new name in each slot for which `grammar` now has it."""
        args = dict(args)
        slots = (slot for form in grammar.forms if form.verb == verb for slot in form.slots)
        for slot in slots:
            if not isinstance(slot, Choice) or slot.name not in args:
                continue
            # A slot that still has the old name means something else by it, such as a boat.
            gone = [old for old in (self.old, self.old.lower()) if old not in slot.names]
            for name in slot.names:
                if name.casefold() == self.new.casefold():
                    args[slot.name] = renamed(args[slot.name], dict.fromkeys(gone, name))
        return args

    def of_order(self, order: Order, grammar: Grammar) -> Order:
        """The order with the seat's new name, in its values and in its spelling."""
        args = self.of_values(order.verb, order.args, grammar)
        fitting = (form for form in grammar.forms if form.verb == order.verb and form.fits(args))
        form = next(fitting, None)
        return form.order(args) if form and args != order.args else order


class Renames(Versioned):
    entries: list[Rename] = Field(default_factory=list)

    def since(self, round: Round) -> list[Rename]:
        """Those that came after a round had closed."""
        return [rename for rename in self.entries if rename.round > round.number]

    def back_to(self, number: int) -> "Renames":
        """The same, once an undo has opened an earlier round again under today's names."""
        return self.but(entries=[one.but(round=min(one.round, number)) for one in self.entries])

    def former_names(self) -> dict[str, str]:
        """Each name that a seat no longer has, with the one that it has now."""
        former: dict[str, str] = {}
        for rename in self.entries:
            former = {old: rename.of(now) for old, now in former.items()}
            former[rename.old] = rename.new
            former.pop(rename.new, None)
        return former


@lru_cache(maxsize=64)
def with_former_names(grammar: Grammar, former: tuple[tuple[str, str], ...]) -> Grammar:
    """The grammar, with each seat's old names as aliases wherever it can be named."""
    forms = [
        replace(form, slots=[_with_aliases(slot, former) for slot in form.slots])
        for form in grammar.forms[:-1]  # A grammar adds the last, `pass`, by itself.
    ]
    return replace(grammar, forms=forms)


def _with_aliases(slot: Slot, former: Sequence[tuple[str, str]]) -> Slot:
    if not isinstance(slot, Choice):
        return slot
    names = slot.names if isinstance(slot.names, Mapping) else dict.fromkeys(slot.names, ())
    taken = {name.casefold() for name in names}
    more: dict[str, list[str]] = {}
    for old, now in former:
        if now.casefold() in taken and old.casefold() not in taken:
            more.setdefault(now.casefold(), []).append(old)
    if not more:
        return slot
    return replace(slot, names={n: [*names[n], *more.get(n.casefold(), [])] for n in names})


def state_as_named(rules: AnyRules, state: State, renames: Sequence[Rename]) -> State:
    for rename in renames:
        if rename.old in state.seats:
            state = rules.rename_seat(state, rename.old, rename.new)
    return state


def result_as_named(result: Resolution, renames: Sequence[Rename]) -> Resolution:
    """A round's result under today's names. Its sentences and its orders stay as they were."""
    for rename in renames:
        result = _result(result, rename)
    return result


def _result(result: Resolution, rename: Rename) -> Resolution:
    name, names = rename.of, {rename.old: rename.new}

    def by_seat(table: dict[str, T]) -> dict[str, T]:
        return {name(seat): value for seat, value in table.items()}

    return replace(
        result,
        orders=by_seat(result.orders),
        events=[
            replace(event, seats=list(map(name, event.seats)), data=renamed(event.data, names))
            for event in result.events
        ],
        ledger=[
            replace(entry, seat=name(entry.seat), known_to=entry.known_to and name(entry.known_to))
            for entry in result.ledger
        ],
        stories=by_seat(result.stories),
        absences=by_seat(result.absences),
        lapsed=by_seat(result.lapsed),
        attendance=by_seat(result.attendance),
        cases=[replace(case, seat=name(case.seat)) for case in result.cases],
        rulings=[_ruling(ruling, rename) for ruling in result.rulings],
        seals=by_seat(result.seals),
        unseen=list(map(name, result.unseen)),
        speeches=[replace(one, seat=name(one.seat), to=name(one.to)) for one in result.speeches],
    )


def _ruling(ruling: Ruling, rename: Rename) -> Ruling:
    return replace(
        ruling,
        changes=[replace(one, seat=rename.of(one.seat)) for one in ruling.changes],
        asides=[replace(aside, seat=rename.of(aside.seat)) for aside in ruling.asides],
    )
