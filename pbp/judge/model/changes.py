"""What one post, edit or deletion did to a seat's orders: all that its author must hear of."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from ...api import Order
from .contents import Contents, Line, Verdict, orders_in, thing_of
from .orders import Entry, Orders, is_doubtful, surplus, without


@dataclass(frozen=True)
class Change:
    post: int
    before: Orders
    after: Orders
    was: Contents
    """What the post held before; nothing, if it is new."""
    contents: Contents
    """What it holds now; nothing, if it was deleted."""

    @cached_property
    def lines(self) -> list[Line]:
        """The post's lines, each with the verdict that it has among the seat's other posts."""
        live = {(e.line.text, e.line.key): e for e in self.after.entries if e.post == self.post}
        standing = {order.text for order in self.after.taken}
        found = []
        for line in self.contents.lines:
            if entry := live.get((line.text, line.key)):
                found.append(entry.line.but(verdict=entry.verdict))
            else:
                found.append(
                    line.turned(Verdict.TAKEN if line.key in standing else Verdict.WITHDRAWN)
                )
        return found

    @cached_property
    def appeared(self) -> list[Entry]:
        """The entries that are new, or count as something else than before."""
        return surplus(self.after.entries, self.before.entries, _identity)

    @cached_property
    def refused(self) -> list[Line]:
        appeared = [entry.line for entry in self.appeared if entry.verdict is Verdict.REFUSED]
        return unique([*self._written(Verdict.REFUSED), *appeared])

    @cached_property
    def passed(self) -> list[Line]:
        """The orders left as story that no earlier post of the round had."""
        known = {line.key for line in self.before.having(Verdict.STORY, Verdict.TAKEN)}
        written = self._written(Verdict.STORY)
        return unique(line for line in written if line.order and line.key not in known)

    @property
    def passes_over_an_order(self) -> bool:
        """Whether any of those is more than table talk from a post that gives no order."""
        shaped = self.contents.shaped_as_orders
        return any(line in shaped for line in self.passed)

    @cached_property
    def dropped(self) -> list[Order]:
        """The orders that stood or were in question, and are now neither.

        It includes those of an edit that a later post overrules. An edit that puts one order in
        another's place drops nothing, and neither does a no to a question.
        """
        stood = [entry for entry in self.before.entries if entry.verdict is Verdict.TAKEN]
        own = [entry for entry in stood if entry.post == self.post]
        if len(self.contents.orders) >= len(own):
            stood = [entry for entry in stood if entry.post != self.post]
        lost = without(orders_in(entry.line for entry in stood), self.after.taken)
        live = self.after.having(Verdict.TAKEN, Verdict.ASKED)
        written = self._written(Verdict.TAKEN, Verdict.ASKED)
        settled = {order.text for order in [*orders_in(live), *lost]}
        settled.update(self.contents.confirms, self.contents.declines, self.contents.retries)
        asked = [
            entry.line
            for entry in self.before.entries
            if entry.verdict is Verdict.ASKED and entry.post != self.post
            if not (entry.line.replaces and self.contents.confirms)  # Another reading was chosen.
        ]
        overruled = [order for order in orders_in(asked + written) if order.text not in settled]
        return [order for order in lost + overruled if order.verb != "pass"]

    @property
    def lapsed(self) -> list[Order]:
        """Those of the dropped orders that never stood, but were only in question."""
        asked = orders_in(self.before.questions)
        return [
            order for order in self.dropped if order in asked and order not in self.before.taken
        ]

    @cached_property
    def doubled(self) -> list[tuple[Order, Order]]:
        """Each order that this post may have doubled by a slip, after the one that it doubles.

        A plain addition is a slip only if it is exactly the same, as when a mail is sent twice.
        """
        fresh = [entry for entry in self.appeared if entry.verdict is Verdict.TAKEN]
        own = [entry for entry in fresh if entry.post == self.post or entry.was_confirmed]
        posts = {entry.post for entry in own}
        standing = (entry for entry in self.after.entries if entry.verdict is Verdict.TAKEN)
        others = orders_in(entry.line for entry in standing if entry.post not in posts)
        texts, things = {o.text: o for o in others}, {thing_of(o): o for o in others}
        pairs = []
        for entry in own:
            assert entry.line.order, "only an order can be taken"
            twin = texts.get(entry.line.key)
            if entry.was_confirmed or self.was.lines:
                twin = things.get(thing_of(entry.line.order))
            if twin:
                pairs.append((twin, entry.line.order))
        return pairs

    @property
    def alters_orders(self) -> bool:
        return self.before.taken != self.after.taken

    @property
    def is_idle(self) -> bool:
        """Whether the post gave no order, and left the orders and the questions as they were."""
        asks_the_same = self.before.questions == self.after.questions
        return asks_the_same and not self.alters_orders and not self.contents.orders

    @property
    def offers_to_keep_both(self) -> bool:
        return any(entry.verdict is Verdict.REPLACED for entry in self.appeared)

    @property
    def raises_doubt(self) -> bool:
        """Whether the round should wait, so that the player can put something right."""
        lost_by_an_edit = self.dropped and self.was.lines and self.contents != Contents()
        doubtful = any(is_doubtful(e) for e in self.appeared if e.verdict is not Verdict.STORY)
        doubtful = doubtful or self.passes_over_an_order
        return bool(self.refused or lost_by_an_edit or doubtful or self.doubled)

    @property
    def needs_a_look(self) -> bool:
        """Whether the post was anything but clean."""
        given = (entry for entry in self.appeared if entry.verdict is not Verdict.STORY)
        unsure = any(e.verdict is Verdict.ASKED or e.line.prose or e.line.inferred for e in given)
        return bool(
            unsure or self.refused or self.passes_over_an_order or self.dropped or self.doubled
        )

    def _written(self, *verdicts: Verdict) -> list[Line]:
        """The post's lines that its last revision did not have."""
        lines = self.contents.having(*verdicts)
        return surplus(lines, self.was.lines, lambda line: (line.verdict, line.text, line.key))


def unique(lines: Iterable[Line]) -> list[Line]:
    return list({(line.text, line.why): line for line in lines}.values())


def _identity(entry: Entry) -> Hashable:
    return entry.post, entry.verdict, entry.line.text, entry.line.key
