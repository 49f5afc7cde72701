"""The lines and cancellations that a post's requests come to."""

import re
from dataclasses import dataclass, field

from ...api import Order
from ...reading import Reader, Request
from ...reading.references import is_risky, refers_to
from ..model.contents import Cancellation, Line, Verdict
from ..model.orders import Entry, Orders
from . import proposals

RISKY = "a mistake in it could cost you dearly"
UNSURE = "it may be only part of your story, or have a condition"
_CHANGED = "you changed part of the list, and I may have misread which part"
MAY_NOT_BE_MEANT = "I am not sure that you meant it so"
NO_SUCH_ORDER = "You have no such order this round, and those of earlier rounds cannot be changed."
MOST_PROPOSED = 10
_OPENS_WITH_NO = re.compile(r"no\b(?!,? wait)", re.IGNORECASE)


@dataclass
class Draft:
    reader: Reader
    standing: list[Entry]
    """The orders that stood or were in question before the post."""
    says_yes: bool
    says_no: bool
    lines: list[Line] = field(default_factory=list)
    cancels: list[Cancellation] = field(default_factory=list)
    is_a_list: bool = False
    """Its lines are a whole turn, so further requests are about them."""

    @property
    def entries(self) -> list[Entry]:
        """The orders that a request could be about."""
        if self.is_a_list:
            return [Entry(0, line, line.verdict) for line in self.lines if line.gives_an_order]
        return self.standing

    def questions_answered_by(self, request: Request) -> list[Entry]:
        """The open questions, if the post or the request opens with a yes or a no."""
        asked = [entry for entry in self.standing if entry.verdict is Verdict.ASKED]
        is_an_answer = self.says_yes or self.says_no or _OPENS_WITH_NO.match(request.source)
        return asked if is_an_answer else []

    def named_by(self, request: Request) -> list[Entry]:
        """The orders that a request names, by its words or by their place in the receipt."""
        if request.place is None:
            return [e for e in self.entries if refers_to(self.reader, request.target, order_of(e))]
        if len({entry.verdict for entry in self.entries}) > 1:  # The receipt has two lists.
            return []
        return self.entries[-1:] if request.place < 0 else self.entries[request.place - 1 :][:1]

    def added_by_a_shorthand(self, target: str) -> list[Line]:
        """The named lines that the post's requests have put beside the orders that stand."""
        added = [] if self.is_a_list else [n for n in self.lines if n.inferred and not n.replaces]
        return [n for n in added if n.order and refers_to(self.reader, target, n.order)]

    def is_risky(self, order: Order) -> bool:
        return is_risky(self.reader, order)

    def line(self, request: Request, order: Order, doubt: str = "") -> Line:
        """An order that the request gives. With a doubt, it is asked about."""
        if not (doubt or request.sure):
            doubt = _CHANGED if request.has_a_change else UNSURE
        verdict = Verdict.ASKED if doubt else Verdict.TAKEN
        line = Line(verdict=verdict, text=request.source, order=order, why=doubt, inferred=True)
        return line.but(risky=not doubt and self.is_risky(order))

    def give(self, request: Request, order: Order, doubt: str = "") -> None:
        """Gives an order, unless other words of the post have asked for it already."""
        if not any(one.key == order.text and one.text != request.source for one in self.lines):
            self.lines.append(self.line(request, order, doubt))

    def finds_nothing(self, request: Request, why: str) -> None:
        """Says that a request has nothing to work on, unless it is more likely story."""
        if not request.in_story:
            self.refuse(request, why)

    def refuse(self, request: Request, why: str) -> None:
        self.lines.append(Line(verdict=Verdict.REFUSED, text=request.source, why=why))

    def withdraw(self, entry: Entry) -> None:
        if self.is_a_list:
            self.lines.remove(entry.line)
            return
        key = entry.line.key
        self.standing.remove(entry)
        if entry.line.replaces and entry.line in self.lines:  # This very post has changed it.
            self.lines.remove(entry.line)
            key = entry.line.replaces
        self.cancels.append(Cancellation(text=f"cancel {key}", key=key, quiet=True))

    def offer_to_withdraw(self, request: Request, entry: Entry) -> None:
        """Asks whether an order is to go. One that this post gives is itself asked about."""
        if entry.line not in self.lines:
            if not any(line.withdraws == entry.line.key for line in self.lines):
                self.lines.append(
                    proposals.to_cancel(entry.line.key, request.source, MAY_NOT_BE_MEANT)
                )
        elif entry.verdict is Verdict.ASKED:
            self.withdraw(entry)
        else:
            asked = entry.line.but(verdict=Verdict.ASKED, why="you may have taken it back")
            self.lines[self.lines.index(entry.line)] = asked

    def replace(self, entry: Entry, line: Line) -> None:
        """Puts a line in an order's place: at once if it is taken, and else after a yes."""
        is_open = entry.verdict is Verdict.ASKED and not self.says_yes
        if self.is_a_list and line.verdict is not Verdict.STORY:
            self.lines[self.lines.index(entry.line)] = line
        elif entry.line.replaces and entry.line in self.lines:  # This very post has changed it.
            self.lines.remove(entry.line)
            self._change(entry, line, entry.line.replaces)
        elif is_open and (self.says_no or line.verdict is Verdict.ASKED):
            self.withdraw(entry)
            self.lines.append(line)
        else:
            self._change(entry, line, entry.line.key)

    def _change(self, entry: Entry, line: Line, key: str) -> None:
        line = line.but(replaces=key)
        if line.verdict is Verdict.ASKED:
            line = line.but(why=f'{line.why}; it would replace "{key}"')
        self.lines.append(line)
        if entry in self.standing:  # The post's further requests are about the order as changed.
            self.standing[self.standing.index(entry)] = Entry(entry.post, line, line.verdict)


def live_in(orders: Orders) -> list[Entry]:
    """The orders that stand or are in question."""
    live = (entry for entry in orders.entries if entry.verdict in (Verdict.TAKEN, Verdict.ASKED))
    return [entry for entry in live if not entry.line.is_a_proposal]


def order_of(entry: Entry) -> Order:
    assert entry.line.order, "only an order can stand or be in question"
    return entry.line.order
