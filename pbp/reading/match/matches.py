"""One way to read some words as an order."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from ...api import Choice, Condition, Count, Form, Order, Slot, Text
from ...api.grammar import Value
from ..lexicon import Verb
from ..text.words import Tense
from .found import Found


@dataclass(frozen=True)
class Match:
    """A form, as much of it as the words fill, and which of the words those are."""

    form: Form
    start: int
    end: int
    verb: Verb | None = None
    verb_at: int = -1
    awaited: tuple[str, ...] = ()
    """The words of the verb's phrase that have yet to come."""
    found: dict[str, Found] = field(default_factory=dict)
    used: tuple[int, ...] = ()
    strays: tuple[int, ...] = ()
    """The positions of unknown words that were passed over."""

    @property
    def args(self) -> dict[str, Value]:
        return {name: found.value for name, found in self.found.items()}

    @property
    def own_values(self) -> dict[str, Found]:
        """Those that its own words give."""
        return {name: found for name, found in self.found.items() if not found.borrowed}

    @property
    def tense(self) -> Tense | None:
        return self.verb.tense if self.verb else None

    @property
    def opens_with_verb(self) -> bool:
        return self.verb_at == self.start

    @property
    def fault(self) -> str:
        """Why one of its values is wrong, if one is."""
        return next((found.fault for found in self.found.values() if found.fault), "")

    @property
    def is_amiss(self) -> bool:
        return bool(self.missing or self.fault)

    @property
    def takes_conditions(self) -> bool:
        return any(isinstance(slot, Condition) for slot in self.form.slots)

    @property
    def has_condition(self) -> bool:
        return any(isinstance(s, Condition) and s.name in self.found for s in self.form.slots)

    @property
    def has_free_text(self) -> bool:
        return text_slot(self.form) is not None

    @property
    def ratings(self) -> int:
        """How many of its names have a number."""
        order = self.order()
        return sum(n is not None for slot in order.args for _, n in order.ratings(slot))

    @property
    def missing(self) -> list[Slot]:
        return [slot for slot in self.form.slots if slot.name not in self.found and slot.required]

    @property
    def is_whole(self) -> bool:
        """Whether it lacks nothing that cannot be guessed."""
        return all(slot.guess is not None for slot in self.missing)

    @property
    def count(self) -> Found | None:
        slot = count_slot(self.form)
        return self.found.get(slot.name) if slot else None

    @property
    def thing(self) -> Found | None:
        slot = thing_slot(self.form)
        return self.found.get(slot.name) if slot else None

    @property
    def names(self) -> dict[str, Value]:
        """Its values, but for its count: what two orders share if one retells the other."""
        counted = count_slot(self.form)
        return {name: v for name, v in self.args.items() if not counted or name != counted.name}

    @property
    def has_typo(self) -> bool:
        return bool(self.verb and self.verb.typo) or any(f.typo for f in self.found.values())

    @property
    def score(self) -> int:
        """Higher for a match that explains more of the words."""
        lacking = sum(slot.guess is None for slot in self.missing)
        # In "Cart 1 goes from A to B", who goes says more than from where.
        subject = sum(at < self.verb_at for at in self.used) if self.form.risky else 0
        # Marks say nothing: "(20)" is no better a count than "2".
        marks = sum(found.marks for found in self.found.values())
        return (
            4 * (len(self.used) + subject - marks) - len(self.strays) - 3 * lacking - self.has_typo
        )

    def given(self, slot: Slot, value: Value, doubt: str = "") -> "Match":
        """The match with a value that came from other words than its own."""
        return self.having(slot, Found(value, self.end, borrowed=True, doubt=doubt))

    def having(self, slot: Slot, found: Found) -> "Match":
        return replace(self, found=self.found | {slot.name: found})

    def order(self) -> Order:
        return self._order

    @cached_property
    def _order(self) -> Order:
        return self.form.order(self.args)


def has_two_names(form: Form) -> bool:
    return sum(isinstance(slot, Choice) and not slot.optional for slot in form.slots) > 1


@lru_cache(maxsize=1024)
def implying_slot(form: Form) -> Choice | None:
    """The slot whose names may imply the form's verb, if any can."""
    needed = [slot for slot in form.slots if isinstance(slot, Choice) and slot.required]
    if form.implied or form.bare:
        return thing_slot(form) or next(iter(needed), None)
    if form.risky:
        return None
    if needed and not thing_slot(form) and form.prose and has_two_names(form):
        return needed[0]
    return thing_slot(form)


@lru_cache(maxsize=1024)
def count_slot(form: Form) -> Count | None:
    return next((slot for slot in form.slots if isinstance(slot, Count)), None)


@lru_cache(maxsize=1024)
def text_slot(form: Form) -> Text | None:
    return next((slot for slot in form.slots if isinstance(slot, Text)), None)


@lru_cache(maxsize=1024)
def thing_slot(form: Form) -> Choice | None:
    """The slot for what the form's count counts."""
    for count, slot in zip(form.slots, form.slots[1:], strict=False):
        if isinstance(count, Count) and isinstance(slot, Choice):
            return slot
    return None
