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
    clause: str = ""
    """The order's own part of `text`, which may hold other orders too."""


@dataclass(frozen=True)
class Note:
    """Words that were left as story, and the order that they might have been."""

    text: str
    order: Order | None
    why: str
    prose: bool = True
    """False for a line that has the shape of an order."""


class Tone(IntEnum):
    """How plainly some words say yes."""

    APPROVING = 0
    """As in "looks right", which may be about the orders that stand and not about a question."""
    SOFT = 1
    """As in "ok", which may only acknowledge a message, and "1 and 3", which has no yes at all."""
    PLAIN = 2


Item = int | str
"""A question or a note, by its number or by words such as "the huts"."""
LAST = -1
"""The number of "the last one"."""


@dataclass(frozen=True)
class Answer:
    """A yes or a no to the questions that the writer was put."""

    yes: bool
    items: tuple[Item, ...] = ()
    """What it is to. With none, it is to every question."""
    but: tuple[Item, ...] = ()
    """The items that get the opposite answer."""
    tone: Tone = Tone.PLAIN
    only: bool = False
    """The questions that it does not pick get a no."""
    count: int | None = None
    """How many questions it speaks of, as "both" and "all three" do."""
    sweeping: bool = False
    """It says "all but" or "none", which may take in the notes as well."""

    @property
    def picks(self) -> bool:
        return bool(self.items or self.but)

    @property
    def names(self) -> list[str]:
        """The items that are picked by words of the game's, and not by number."""
        return [item for item in (*self.items, *self.but) if isinstance(item, str)]

    @property
    def is_a_plain_yes(self) -> bool:
        """Whether it is enough for what cannot be taken back, such as giving up a seat."""
        return self.yes and self.tone is Tone.PLAIN and not self.picks


class Wish(Enum):
    """What a request asks for."""

    READY = auto()
    WAIT = auto()
    STANDING = auto()
    STOP_STANDING = auto()
    REPEAT = auto()
    SUGGESTED = auto()
    PASS = auto()
    PUT_BACK = auto()
    UNDO = auto()
    """The orders are to be as they were before the last post."""
    RETRACT = auto()
    """What the last post gave is to go."""
    CLEAR = auto()
    DROP = auto()
    SWAP = auto()
    SET = auto()
    MORE = auto()
    FEWER = auto()
    DOUBLE = auto()
    HALVE = auto()
    AMEND = auto()
    """Some order is to have the values in `new`, which is a whole sentence in no known wording."""


RECOUNTS = (Wish.SET, Wish.MORE, Wish.FEWER, Wish.DOUBLE, Wish.HALVE)


@dataclass(frozen=True)
class Request:
    """Words whose meaning depends on what only the judge knows, as "make that 4" does."""

    wish: Wish
    source: str
    target: str = ""
    """The words for the order that it is about, if it names one."""
    new: str = ""
    """The words for what that is to become."""
    number: int = 1
    place: int | None = None
    """For "the second one", 2; or `LAST`."""
    orders: tuple[Order, ...] = ()
    """What `new` is as orders."""
    sure: bool = True
    """False if it may be a part of the story, or has a condition."""
    has_a_change: bool = False
    """It is in doubt only for the orders that follow it: "same again, but raid Gull instead"."""
    in_story: bool = False
    """It is more likely story, so it is no fault if there is nothing for it to change."""
    everyday: bool = False
    """Its words could as well be said to another player."""
    adds: bool = False
    """It is marked as an addition, as "also same as last round" is."""
    also_read_as: tuple[Order, ...] | None = None
    """If its words were also read in the usual way, the orders that they gave."""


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
    offer: Order | None = None
    """`nearest` as an order, if a yes may give it."""
    how_to_accept: str = ""

    def __str__(self) -> str:
        hint = f' Did you mean "{self.nearest}"? {self.how_to_accept}' if self.nearest else ""
        hint = hint.rstrip()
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
    DANGER = auto()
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
    may_be_an_order: bool = False
    """It may be an order that is put politely, as in "Can we build 3 huts?"."""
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
    as_an_answer: "Reading | None" = None
    """The other way to read "The carts to A-1", which is right if it names something asked."""
    requests: list[Request] = field(default_factory=list)
    amendments: list[Request] = field(default_factory=list)
    """Sentences that are requests only if their values fit some order that stands."""
    inquiries: list[Inquiry] = field(default_factory=list)
    sheet: dict[str, int] | None = None
    traits: dict[str, str] = field(default_factory=dict)
    commands: list[str] = field(default_factory=list)
    story: str = ""
    ruling: str = ""
    """In a game master's mail about a round under review, all that is no command."""
    unread: list[str] = field(default_factory=list)
    """The first sentences that hold no order and correct none."""

    def as_questions(self, why: str) -> "Reading":
        """The same reading, with every order asked about instead of taken."""
        asked = [
            Question(order, self.heard.get(order.text, order.text), why) for order in self.orders
        ]
        return replace(self, orders=[], heard={}, questions=asked + self.questions, sheet=None)

    @property
    def taken_or_asked(self) -> tuple[Order, ...]:
        """The orders that are taken, and then those that are asked about."""
        return (*self.orders, *(question.order for question in self.questions))

    @property
    def bears_on_orders(self) -> bool:
        found = self.orders or self.questions or self.problems or self.cancels or self.keeps_both
        return bool(found or self.requests) or self.answer is not None

    @property
    def notes_an_order(self) -> bool:
        """Whether a whole order was left as story."""
        return any(note.order for note in self.noted)


def excerpt(text: str, most: int = 160) -> str:
    text = " ".join(text[: most * 4].split())
    return text if len(text) <= most else text[: most - 1] + "…"
