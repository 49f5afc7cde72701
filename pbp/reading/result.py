"""What was made of one post."""

from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from ..api import Order
from ..api.grammar import Value


class Verdict(IntEnum):
    """What becomes of some words. Of several verdicts on the same words, the highest stands."""

    TAKE = 0
    ASK = 1
    """It runs after a yes."""
    REFUSE = 2
    """It was meant as an order, and cannot be one."""
    NOTE = 3
    """It is left as story, and its author is shown the words."""


class Finding(NamedTuple):
    """What one check made of a candidate."""

    check: str
    verdict: Verdict
    why: str


@dataclass(frozen=True)
class Explanation:
    """A verdict, and how it came about."""

    text: str
    order: Order | None
    verdict: Verdict
    findings: list[Finding]


@dataclass(frozen=True)
class Note:
    """Words that were left as story, and the order that they might have been."""

    text: str
    order: Order | None
    why: str
    prose: bool = True
    """False for a line that has the shape of an order."""


@dataclass(frozen=True)
class Answer:
    """A yes or a no to the questions that the writer was put."""

    yes: bool
    numbers: tuple[int, ...] = ()
    """The items that it is to. With none, it is to every question."""
    but: tuple[int, ...] = ()
    """The items that get the opposite answer."""


@dataclass(frozen=True)
class Question:
    """An order that runs only after a `yes`."""

    order: Order
    source: str
    why: str


@dataclass(frozen=True)
class Problem:
    line: str
    why: str
    nearest: str | None = None

    def __str__(self) -> str:
        hint = f' Did you mean "{self.nearest}"?' if self.nearest else ""
        return f'"{self.line}": {self.why}{hint}' if self.line else self.why


@dataclass(frozen=True)
class Cancel:
    """Takes back every order that has this verb and these values. Empty, it takes back all."""

    source: str
    verb: str | None = None
    args: dict[str, Value] = field(default_factory=dict)
    quiet: bool = False
    """As in "don't ...": no fault if there is nothing to take back."""

    def covers(self, order: Order) -> bool:
        same = all(order.args.get(slot) == value for slot, value in self.args.items())
        return same and self.verb in (None, order.verb)


class Subject(Enum):
    """What a question asks to be told."""

    LEAVING = auto()
    FULL_REPORT = auto()
    OWN_ORDERS = auto()
    AFFORD = auto()
    FORECAST = auto()
    WHY = auto()
    ADVICE = auto()
    CHOICES = auto()
    START = auto()
    RULES = auto()
    STATUS = auto()
    MEANING = auto()
    """What something is, does or costs."""
    OTHER = auto()
    """It is a question, of no kind that the reader knows."""


@dataclass(frozen=True)
class Inquiry:
    """A question that the writer asks. A `Question` is one that the judge asks."""

    text: str
    subject: Subject
    to_the_judge: bool = False
    """It calls on the judge, or is marked as out of character."""
    orders: tuple[Order, ...] = ()
    """Those that it speaks of, as in "would I win if I built a fort?"."""


@dataclass
class Reading:
    text: str = ""
    """The fresh text: what is left without quotes, forwards and signatures."""
    automatic: bool = False
    orders: list[Order] = field(default_factory=list)
    heard: dict[str, str] = field(default_factory=dict)
    """For each order that was found in prose, the sentence that it came from."""
    questions: list[Question] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    noted: list[Note] = field(default_factory=list)
    explanations: list[Explanation] = field(default_factory=list)
    cancels: list[Cancel] = field(default_factory=list)
    adds: bool = False
    """The orders are marked as an addition to those that stand."""
    instead: bool = False
    """The orders are marked as taking the place of some that stand."""
    starts_over: bool = False
    """The orders are marked as a whole new list."""
    keeps_both: bool = False
    """It takes up the offer to keep the orders that a new list replaced."""
    answer: Answer | None = None
    inquiries: list[Inquiry] = field(default_factory=list)
    sheet: dict[str, int] | None = None
    traits: dict[str, str] = field(default_factory=dict)
    commands: list[str] = field(default_factory=list)
    story: str = ""

    def as_questions(self, why: str) -> "Reading":
        """The same reading, with every order asked about instead of taken."""
        asked = [
            Question(order, self.heard.get(order.text, order.text), why) for order in self.orders
        ]
        return replace(self, orders=[], heard={}, questions=asked + self.questions, sheet=None)

    @property
    def bears_on_orders(self) -> bool:
        found = self.orders or self.questions or self.problems or self.cancels or self.keeps_both
        return bool(found) or self.answer is not None

    @property
    def notes_an_order(self) -> bool:
        """Whether a whole order was left as story."""
        return any(note.order for note in self.noted)


def excerpt(text: str, most: int = 160) -> str:
    text = " ".join(text[: most * 4].split())
    return text if len(text) <= most else text[: most - 1] + "…"
