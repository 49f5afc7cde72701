"""Commands by which a player sets their own pace."""

import re
from datetime import date, datetime, time, timedelta

from ...errors import Refusal, unknown
from ..messages import Acknowledgement, Message, Notice
from ..model import lifecycle, seats
from .call import Call, Command
from .dates import read_day, read_length

LONGEST_ABSENCE = timedelta(180)


def clear(call: Call) -> Message:
    """Only answers. The clearing itself is part of the post, so that an edit can take it back."""
    call.require_turn(call.seat)
    return Notice("Whatever you ordered this round before that post is cleared.")


def wait(call: Call) -> Message:
    call.require_turn(call.seat)
    call.game.turn(call.seat).wait()
    call.game.wake()
    limit = " or the deadline comes" if call.game.round.deadline else ""
    return Notice(f'The round stays open until you write "!ready"{limit}.')


def ready(call: Call) -> Message:
    call.require_turn(call.seat)
    turn = call.game.turn(call.seat)
    turn.ready()
    call.game.wake()
    if not turn.row.posted:
        return Notice('You have no orders yet. To do nothing this round, write "pass".')
    return Acknowledgement("The round no longer waits for you.")


def away_until(call: Call, when: str) -> Message:
    return _away(call, read_day(when, call.game.settings.local(call.game.now).date()))


def away_for(call: Call, length: str) -> Message:
    return _away(call, read_length(length, call.game.settings.local(call.game.now).date()))


def _away(call: Call, day: date) -> Message:
    """Marks the seat as away until the end of the day, in the game's time zone."""
    game, seat = call.game, call.seat
    now = game.settings.local(game.now)
    if not timedelta(0) <= day - now.date() <= LONGEST_ABSENCE:
        raise Refusal(f"Give a date within the next {LONGEST_ABSENCE.days} days.")
    seats.set_away(game, seat, datetime.combine(day + timedelta(1), time(), now.tzinfo).timestamp())
    cover = (
        "it passes" if game.settings.missed == "pass" else "a governor looks after it, peacefully"
    )
    text = f"{seat.name} is away until the end of {day:%A} {day.day} {day:%B}. Meanwhile {cover}."
    return Notice(text, 'Orders that you do send still count, and "!back" ends it early.')


def back(call: Call) -> Message:
    lifecycle.revive(call.game)
    seats.set_away(call.game, call.seat, None)
    return Notice("Welcome back. Rounds wait for you again.")


def _areas(call: Call, text: str | None) -> list[str]:
    known = list(call.game.rules.areas)
    if not known:
        raise Refusal(f"{call.game.rules.title} has no governors.")
    named = [
        word
        for word in re.findall(r"\w+", (text or "all").lower())
        if word not in ("and", "the", "my")
    ]
    for word in named:
        if word not in (*known, "all", "everything"):
            raise unknown("area", word, known)
    return known if {"all", "everything"} & set(named) else named


def _delegate(call: Call, areas: set[str]) -> Message:
    seats.delegate(call.game, call.seat, areas)
    if not areas:
        return Notice("You give all your orders yourself.")
    return Notice(
        "After your own orders, governors now see to:",
        [f"{area}: {call.game.rules.areas[area]}" for area in call.seat.delegated],
        'You still post each round; "pass" leaves it all to them.',
    )


def delegate(call: Call, text: str) -> Message:
    return _delegate(call, {*call.seat.delegated, *_areas(call, text)})


def undelegate(call: Call, text: str | None) -> Message:
    return _delegate(call, set(call.seat.delegated) - set(_areas(call, text)))


def every_round(call: Call, text: str) -> Message:
    seat = call.seat
    if not text:
        raise Refusal('Put the orders on the same line or right below it, or write "none".')
    if text.lower().strip(".") in ("none", "nothing", "stop", "clear", "cancel"):
        seats.set_standing(seat, [])
        return Notice("You have no standing orders.")
    orders = call.read_orders(seat, text, "Your standing orders are unchanged.")
    before = seat.standing
    seats.set_standing(seat, orders)
    dropped = [order for order in before if order not in seat.standing]
    return Notice(
        "Every round, after your own orders:",
        seat.standing,
        f"No longer every round: {'; '.join(dropped)}." if dropped else "",
        'To stop, write "!every round: none".',
    )


CLEAR = Command(
    "clear",
    r"clear(?:\s+(?:my\s+)?orders)?",
    clear,
    "Take back all your orders for this round.",
)
COMMANDS = (
    CLEAR,
    Command("wait", "wait", wait, "Keep the round open, up to the deadline."),
    Command("ready", "ready", ready, "Let the round close as soon as everyone has posted."),
    Command(
        "away until DATE",
        r"away\s+(?:until|till?|to|through)\s+(\S.{0,39}?)",
        away_until,
        "Let rounds go on without you.",
        in_review=True,
    ),
    Command(
        "away for N days",
        # It must end in a unit, or a mail that says "Away for glory!" would be a command.
        r"away\s+for\s+(\S.{0,30}?(?:day|week|fortnight|month)s?)",
        away_for,
        "The same, for so many days, weeks or months.",
        in_review=True,
    ),
    Command("back", "back", back, "End your absence early.", in_review=True),
    Command(
        "delegate AREA",
        r"delegate\s+(\w{1,40}+(?:[ ,]++\w{1,40}+){0,5})",
        delegate,
        "Have a governor see to an area, or to all.",
    ),
    Command(
        "undelegate [AREA]",
        r"undelegate(?:\s+(\w{1,40}+(?:[ ,]++\w{1,40}+){0,5}))?",
        undelegate,
        "Take an area back.",
    ),
    Command(
        "every round: ORDERS",
        r"(?:every|each)\s+(?:round|turn)\s*:(.*)",
        every_round,
        "Set your standing orders.",
    ),
)
