"""A game's orders, each declared once. The reader, the help and the docs all work from this."""

import operator
from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

Value = int | str | list[str]
RELATIONS = {
    "below": operator.lt,
    "above": operator.gt,
    "at most": operator.le,
    "at least": operator.ge,
    "is": operator.eq,
}


@dataclass(frozen=True)
class Comparison:
    """One part of a `Condition`, as in "fuel below 10" or "fuel at least 50%"."""

    name: str
    relation: str
    amount: int
    percent: bool = False

    def __str__(self) -> str:
        return f"{self.name} {self.relation} {self.amount}{'%' * self.percent}"

    @classmethod
    def parse(cls, text: str) -> "Comparison":
        """The reverse of `str`."""
        head, _, amount = text.rpartition(" ")
        relation = next(relation for relation in RELATIONS if head.endswith(f" {relation}"))
        name = head.removesuffix(f" {relation}")
        return cls(name, relation, int(amount.rstrip("%")), amount.endswith("%"))

    def holds(self, value: int, whole: int) -> bool:
        """`whole` is what a percentage is taken of."""
        sides = (value * 100, self.amount * whole) if self.percent else (value, self.amount)
        return bool(RELATIONS[self.relation](*sides))


@dataclass(frozen=True)
class Order:
    """One order as read. Make one with `Grammar.order`, which spells it."""

    verb: str
    args: dict[str, Value]
    text: str

    def __str__(self) -> str:
        return self.text

    def number(self, slot: str, default: int = 0) -> int:
        """The number in a slot; `default` if it is empty or holds a word such as `max`."""
        value = self.args.get(slot)
        return value if isinstance(value, int) else default

    def word(self, slot: str) -> str:
        """The name or text in a slot, or "" if it holds none."""
        value = self.args.get(slot)
        return value if isinstance(value, str) else ""

    def words(self, slot: str) -> list[str]:
        """The names in a slot that takes many."""
        value = self.args.get(slot)
        return value if isinstance(value, list) else []

    def ratings(self, slot: str) -> list[tuple[str, int | None]]:
        """The names in a slot that has `rated` ones, each with its number if it was given one."""
        parts = ((item, *item.rpartition(" ")) for item in self.words(slot))
        return [(name, int(n)) if n.isdecimal() else (item, None) for item, name, _, n in parts]

    def comparisons(self, slot: str) -> list[Comparison]:
        """The parts of the `Condition` in a slot; none if it is empty."""
        return [Comparison.parse(text) for text in self.words(slot)]


@dataclass(frozen=True, eq=False)
class Slot:
    """A blank in an order. Players may fill the blanks in any sequence."""

    name: str
    _: KW_ONLY
    before: Sequence[str] = ()
    """Words that introduce the value; the first is the canonical one. An optional slot that has
    such words is only filled when one of them, or of `after`, is there."""
    after: Sequence[str] = ()
    """Words that follow the value; the first is the canonical one."""
    optional: bool = False
    default: Value | None = None
    """Taken, and spelled out, when the player leaves the slot empty."""
    guess: Value | None = None
    """Asked about when the player leaves the slot empty; never taken unasked."""
    fronted: bool = False
    """May also stand ahead of the verb, with a word of `before`."""

    @property
    def required(self) -> bool:
        return not self.optional and self.default is None

    def spell(self, value: Value) -> str:
        text = " ".join(value) if isinstance(value, list) else str(value)
        return self._framed(text if isinstance(self, Text) else text.lower())

    def usage(self) -> str:
        text = self._framed(self._blank())
        return f"[{text}]" if self.optional else text

    def _blank(self) -> str:
        return self.name.upper()

    def _framed(self, text: str) -> str:
        words = f"{self.before[0]} {text}" if self.before else text
        if not self.after:
            return words
        return f"{words} {self.after[0]}" if self.after[0].isalpha() else words + self.after[0]


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Slot):
    """A whole number, in digits or words."""

    low: int = 1
    high: int | None = None
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Words that may stand for the number, such as `max`, each with its aliases."""

    def _blank(self) -> str:
        return "|".join(["N", *self.words])


@dataclass(frozen=True, eq=False, kw_only=True)
class Count(Number):
    """How many of something: also "a", "a pair of", "x3" and "(3)". One if left out."""

    default: Value | None = 1


@dataclass(frozen=True, eq=False)
class Choice(Slot):
    """One of the game's names. Plurals, punctuation and typos need no alias."""

    names: Mapping[str, Sequence[str]] | Sequence[str] = ()
    """The names, or a mapping of each name to its aliases."""
    _: KW_ONLY
    risky: Collection[str] = ()
    """Names that make the order risky."""
    many: bool = False
    """Takes one or more names in a row, as a list."""
    rated: Collection[str] = ()
    """With `many`, names that may have a number on either side. See `Order.ratings`. A mapping
    gives the level that each starts at, to which "+2" adds."""
    open: bool = False
    """Also takes a name that the game does not know yet, in lower case. Typos are not mended."""

    def spell(self, value: Value) -> str:
        # Without commas, neither a number nor a new name would show where it belongs.
        if isinstance(value, list) and (self.rated or self.open):
            value = ", ".join(value)
        return super().spell(value)

    def _blank(self) -> str:
        short = 0 < len(self.names) <= 4 and all(name.islower() for name in self.names)
        blank = "|".join(self.names) if short and not self.open else self.name.upper()
        return f"{blank}..." if self.many else blank


@dataclass(frozen=True, eq=False)
class Condition(Slot):
    """Comparisons of the game's quantities with numbers, joined by "and", for the game to test.
    See `Order.comparisons`."""

    names: Mapping[str, Sequence[str]] | Sequence[str] = ()
    """The quantities, or a mapping of each to its aliases."""
    _: KW_ONLY
    before: Sequence[str] = (
        *("if", "when", "while", "only if", "as long as", "whenever", "once", "any time"),
        *("as soon as", "should", "at"),
    )
    optional: bool = True
    fronted: bool = True

    def spell(self, value: Value) -> str:
        return super().spell(" and ".join(value) if isinstance(value, list) else value)


@dataclass(frozen=True, eq=False)
class Text(Slot):
    """Free text, up to the post's next order. It must be the last slot."""


@dataclass(frozen=True, eq=False)
class Form:
    """One kind of order: its verb, then its slots in canonical sequence."""

    verb: str
    slots: Sequence[Slot] = ()
    _: KW_ONLY
    help: str = ""
    aliases: Sequence[str] = ()
    """Other verbs or phrases for it. The reader works out their inflections."""
    fillers: Sequence[str] = ()
    """Words that may stand in the order and add nothing, as "fish" in "hunt fish"."""
    risky: bool = False
    """Hard to undo, so asked about whenever the reading is in any doubt."""
    hostile: bool = False
    """Starts a war, so never given on behalf of an absent player."""
    prose: bool = True
    """May be taken from a story. Turn it off for verbs that are common in any sentence."""
    implied: bool = False
    """The verb may be left out in a list, as in "2 huts"."""
    bare: bool = False
    """The verb may be left out anywhere, as in the lines of a form: "Height: 4"."""
    leads: Sequence[str] = ()
    """Words that may stand ahead of the order and add nothing, as "otherwise"."""
    secret: bool = False
    """Only its seat and the game master see it, until the game ends. See `Rules.keeps_secrets`."""
    pact: Sequence[str] = ()
    """If the order offers another seat a pact or accepts one, the words for that, as "truce"."""

    def order(self, args: Mapping[str, Value | None]) -> Order:
        filled: dict[str, Value] = {}
        words = [self.verb]
        for slot in self.slots:
            value = args.get(slot.name)
            value = slot.default if value is None else value
            if value is not None:
                filled[slot.name] = value
                words.append(slot.spell(value))
        return Order(self.verb, filled, " ".join(words))

    def fits(self, args: Mapping[str, Value | None]) -> bool:
        given = {name for name, value in args.items() if value is not None}
        needed = {slot.name for slot in self.slots if slot.required}
        return needed <= given <= {slot.name for slot in self.slots}

    def usage(self) -> str:
        return " ".join([self.verb, *(slot.usage() for slot in self.slots)])


@dataclass(frozen=True)
class Meter:
    """A line of the sheet, as players write it."""

    key: str
    label: str
    aliases: Sequence[str] = ()
    beside: str | None = None
    """The key of a meter after which this one may stand in brackets, as in "Crew: 9 (+1)"."""


@dataclass(frozen=True)
class Trait:
    """A "Label: text" line by which players describe their seat. It goes to `Rules.edit`."""

    key: str
    labels: Sequence[str]
    choices: Mapping[str, Sequence[str]] | None = None
    """The values allowed, each with its aliases; free text if None."""
    one_line: bool = False
    """Free text ends with its line, and not with its paragraph."""


PASS = Form(
    "pass",
    help="Do nothing this round.",
    aliases=("skip", "sit out", "do nothing", "no orders", "no action", "no actions"),
    fillers=("turn", "round", "go"),
    prose=False,
)


@dataclass(frozen=True, eq=False)
class Grammar:
    """What one seat may write in one round. Every grammar has `pass`."""

    forms: Sequence[Form]
    meters: Sequence[Meter] = ()
    traits: Sequence[Trait] = ()
    _: KW_ONLY
    folk: Sequence[str] = ()
    """Words for those who act for a seat, as "crew" in "my crew builds a hut"."""
    gone: Sequence[str] = ()
    """Names that were valid in earlier rounds. A player who uses one is told that it is gone."""
    offers: Sequence[Order] = ()
    """For each pact that another seat offers this one, the order that accepts it."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "forms", (*self.forms, PASS))

    def order(self, verb: str, /, **args: Value | None) -> Order:
        """An order in canonical spelling, as bots and tests give them."""
        return self._form(verb, args).order(args)

    def form(self, order: Order) -> Form:
        return self._form(order.verb, order.args)

    def is_risky(self, order: Order) -> bool:
        form = self.form(order)
        choices = (slot for slot in form.slots if isinstance(slot, Choice))
        return form.risky or any(order.word(slot.name) in slot.risky for slot in choices)

    def is_secret(self, order: Order) -> bool:
        """Whether its form is secret. To be safe, so is an order that no form fits any more."""
        fitting = (form for form in self.forms if form.verb == order.verb and form.fits(order.args))
        return next((form.secret for form in fitting), True)

    def _form(self, verb: str, args: Mapping[str, Value | None]) -> Form:
        for form in self.forms:
            if form.verb == verb and form.fits(args):
                return form
        raise ValueError(f"The grammar has no order '{verb}' with the slots {sorted(args)}.")
