"""Taking a post for a seat, whichever way it came, and writing its receipt."""

from dataclasses import dataclass, field, replace

from ..durations import in_words
from ..errors import Refusal
from ..reading import Reading
from ..rendering import Page, describe_preview
from ..store.models import Post, Seat
from .orders import READING, Orders, full_orders, orders_of
from .table import Table

HELD = "held"
"""Among the things told to a seat: a mail of its own awaits a yes."""
DESCRIPTION = "the player's description"


@dataclass
class Receipt:
    table: Table
    seat: Seat
    reading: Reading = field(default_factory=Reading)
    notices: list[str] = field(default_factory=list)

    def page(self, orders: Orders) -> Page:
        table, fresh = self.table, self.reading.bears_on_orders
        played = full_orders(table, self.seat, orders.taken)
        page = describe_preview(table.rules, table.state, self.seat.name, played)
        holds = orders.in_doubt and fresh and table.settings.settle
        return page | {
            "notices": self.notices,
            "heard": orders.heard,
            "questions": orders.questions,
            "problems": orders.problems if fresh else [],
            "dropped": [o.text for o in orders.dropped if o.verb != "pass"] if fresh else [],
            "passed": self.reading.passed,
            "differences": self._differences(page),
            "settle": in_words(table.settings.settle) if holds else "",
        }

    def _differences(self, page: Page) -> list[tuple[str, int, int, int]]:
        """A posted sheet is a claim: right if it is the round's opening sheet or its projection."""
        claim = self.reading.sheet or {}
        opening, projected = page["opening_sheet"], page["sheets"].get(self.seat.name, {})
        keys = [key for key in claim if key in opening and key in projected]
        wrong = min(
            ([k for k in keys if claim[k] != sheet[k]] for sheet in (projected, opening)), key=len
        )
        labels = {meter.key: meter.label for meter in page["meters"]}
        return [(labels[key], claim[key], opening[key], projected[key]) for key in wrong]


def closed_to(table: Table, seat: Seat) -> str:
    """Why the seat cannot give orders now, or "" if it can."""
    reasons = {
        "over": "The game is over.",
        "gathering": "The game has not begun: seats are still open.",
        "review": "The round is closed, and the moderator has yet to release its results.",
    }
    if table.game.status in reasons:
        return reasons[table.game.status]
    if seat.moderator:
        return 'You hold no seat. To act for a player, write "!order for SEAT: ...".'
    if seat.name not in table.state.due:
        return f"{seat.name} has no orders to give in round {table.state.round}."
    return ""


def take(
    table: Table,
    seat: Seat,
    reading: Reading,
    source: str,
    sealed: bool,
    asked: list[str] | None = None,
) -> Receipt:
    """Records a post, or a new revision of one. `asked` are the questions that it may answer."""
    receipt = Receipt(table, seat, reading)
    revised = Post.find(round_id=table.round.id, seat=seat.name, source=source)
    post = (
        revised[0]
        if revised
        else Post(
            round_id=table.round.id,
            seat=seat.name,
            source=source,
            sealed=sealed,
            received_at=table.now,
        )
    )
    if reading.answer is not None and not post.confirms:
        waiting = orders_of(table, seat.name).asked
        answered = [text for text in waiting if text in (asked or ())]
        post.confirms = answered
        if not answered:
            receipt.reading = reading = replace(reading, answer=None)
            if sealed:
                receipt.notices.append("The mail that you answered has no open question.")
    elif reading.answer is None:
        post.confirms = []
    post.reading, post.deleted = READING.dump_json(reading).decode(), False
    post.save()
    if reading.bears_on_orders:
        _return(table, seat, receipt)
    return receipt


def recount(table: Table, seat: Seat, doubt_counts: bool = True) -> Orders:
    """Brings the seat's turn into line with its posts."""
    orders, turn = orders_of(table, seat.name), table.turn(seat.name)
    turn.posted = bool(orders.taken)
    if doubt_counts:
        turn.doubt_at, turn.receipt_id = table.now if orders.in_doubt else None, None
    turn.save()
    table.wake()
    return orders


def describe_seat(table: Table, seat: Seat, traits: dict[str, str]) -> list[str]:
    """Applies the "Label: text" lines of a post. Returns what to tell the player."""
    try:
        if traits and table.game.status != "over" and not seat.moderator:
            table.edit(seat.name, traits, DESCRIPTION)
            shown = (f"{key} {value}" if len(value) < 30 else key for key, value in traits.items())
            return [f"Noted: {', '.join(shown)}."]
    except Refusal as refusal:
        return [str(refusal)]
    return []


def revive(table: Table) -> bool:
    """Restarts a game that had paused for lack of posts."""
    if table.game.status != "idle":
        return False
    table.game.status, table.game.silent_rounds = "playing", 0
    table.round.deadline, table.round.reminders = table.settings.next_deadline(table.now), 0
    table.round.save()
    return True


def _return(table: Table, seat: Seat, receipt: Receipt) -> None:
    """A post brings back a player who had gone quiet, and a game that had stopped for it."""
    turn = table.turn(seat.name)
    turn.waiting &= "undone" not in turn.told
    turn.told = [told for told in turn.told if told not in ("undone", HELD)]
    turn.save()
    if seat.vacant:
        seat.vacant = False
        seat.save()
        receipt.notices.append("Welcome back: the seat is yours again.")
    if revive(table):
        receipt.notices.append("The game was paused for lack of posts, and now goes on.")
    elif table.game.status == "paused":
        receipt.notices.append("The game is paused. Your orders are kept for when it resumes.")
