"""A round's rulings and table rolls as events, so that every template of a host's shows them."""

from collections.abc import Sequence

from ..api import Case, Event, possessive
from ..resolution import Resolution, Ruling, SeatChange
from .sight import Sight

NOT_RULED = "Not ruled."


def events_of(resolution: Resolution, sight: Sight) -> list[Event]:
    """The narration, the cases, the changes under no number, the asides, and the table's rolls."""
    general = [ruling for ruling in resolution.rulings if not ruling.case]
    by_case = {ruling.case: ruling for ruling in resolution.rulings}
    events = [Event("narration", ruling.text, []) for ruling in general if ruling.text]
    for number, case in enumerate(resolution.cases, 1):
        if sight.is_privy_to(case.seat) or not resolution.order_of(case).secret:
            events.append(_case(resolution, case, by_case.get(number), sight))
    for ruling in general:
        if changes := in_words([one for one in ruling.changes if sight.sees_change(one)]):
            reason = f" ({ruling.reason})" if ruling.reason else ""
            events.append(Event("changes", f"The game master changes {changes}{reason}.", []))
    for aside in (aside for ruling in resolution.rulings for aside in ruling.asides):
        if sight.is_privy_to(aside.seat):
            text = f"From the game master, to {aside.seat} alone: {aside.text}"
            events.append(Event("aside", text, [aside.seat], private=True))
    return events + [Event("table roll", str(roll), []) for roll in resolution.table_rolls]


def _case(resolution: Resolution, case: Case, ruling: Ruling | None, sight: Sight) -> Event:
    played = resolution.order_of(case)
    changes = [one for one in ruling.changes if sight.sees_change(one)] if ruling else []
    data = {
        "order": played.order.text,
        "rolled": case.rolled,
        "ruling": ruling.text if ruling else NOT_RULED,
        "changes": in_words(changes),
    }
    rolled = f" (rolled {case.rolled})" if case.rolled else ""
    changed = f" ({data['changes']})" if changes else ""
    text = f'On {possessive(case.seat)} "{played.order}"{rolled}: {data["ruling"]}{changed}'
    return Event("ruling", text, [case.seat], played.secret, data=data)


def in_words(changes: Sequence[SeatChange]) -> str:
    """As in "Albion: gold +3, techs + Banking; Iberia: spies -1"."""
    by_seat: dict[str, list[str]] = {}
    for one in changes:
        by_seat.setdefault(one.seat, []).append(str(one.change))
    return "; ".join(f"{seat}: {', '.join(told)}" for seat, told in by_seat.items())
