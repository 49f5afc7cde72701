"""Commands by which a player sets their own pace."""

import re
from datetime import date, datetime, time, timedelta

from ...api import Order
from ...errors import Refusal, unknown
from ..messages import Acknowledgement, Message, Notice
from ..model import lifecycle, readers, seats
from ..model.contents import is_for_the_same_thing
from .call import Call, Command
from .dates import read_day, read_length

LONGEST_ABSENCE = timedelta(180)
_MOST_STANDING = 500
_UNCHANGED = "Your standing orders are unchanged."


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


def ready(call: Call) -> Message | None:
    call.require_turn(call.seat)
    turn = call.game.turn(call.seat)
    is_just_asked = turn.is_just_asked_about(call.source)
    turn.ready()
    call.game.wake()
    if is_just_asked and turn.row.posted:  # They wrote it before they could know of the question.
        turn.doubt()
        return Notice('Because of the above, the round still waits for your reply or "!ready".')
    if is_just_asked:
        return None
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
    before = seat.standing
    if ending := re.match(r"(?i)no more\s", text):
        words = text[ending.end() :]
        _end_standing(call, words)
        in_public = Notice(f'If you had a standing order for "{words}", it has ended.')
    elif adding := re.match(r"(?i)also\s", text):
        orders = call.read_orders(seat, text[adding.end() :], _UNCHANGED)
        _add_standing(call, orders)
        others = "Any that you had for other things stay."
        in_public = _standing_notice(call, [order.text for order in orders], others)
    else:
        seats.set_standing(seat, call.read_orders(seat, text, _UNCHANGED))
        in_public = _standing_notice(call, seat.standing, "Any others that you had have ended.")
    if not call.sealed:  # The others may have been set in private.
        return in_public
    dropped = [order for order in before if order not in seat.standing]
    if not seat.standing:
        return Notice(f"No longer every round: {'; '.join(dropped)}. You have no standing orders.")
    ended = f"No longer every round: {'; '.join(dropped)}." if dropped else ""
    return _standing_notice(call, seat.standing, ended)


def _standing_notice(call: Call, orders: list[str], of_the_others: str) -> Notice:
    is_awaited = call.seat in call.game.awaited and not call.game.barred(call.seat)
    return Notice(
        "Every round, after your own orders:",
        orders,
        of_the_others,
        'You still post each round; "pass" is enough.' if is_awaited else "",
        'To stop, write "!every round: none".',
    )


def _add_standing(call: Call, orders: list[Order]) -> None:
    """Adds standing orders. One that differs from an old one only in its number replaces that."""
    valid, _ = readers.standing_orders(call.game, call.seat)
    old = {one.text for one in valid if any(is_for_the_same_thing(one, new) for new in orders)}
    kept = [text for text in call.seat.standing if text not in old]
    if len(kept) + len(orders) > _MOST_STANDING:
        raise Refusal(f"A seat can have {_MOST_STANDING} standing orders. {_UNCHANGED}")
    seats.set_standing(call.seat, [*map(_as_written, kept), *orders])


def _end_standing(call: Call, words: str) -> None:
    valid, _ = readers.standing_orders(call.game, call.seat)
    ended = {order.text for order in readers.named_among(call.game, call.seat, words, valid)}
    if not ended and call.sealed:
        listed = "; ".join(call.seat.standing) or "none"
        raise Refusal(f"You have no such standing order. Yours are: {listed}.")
    kept = [text for text in call.seat.standing if text not in ended]
    seats.set_standing(call.seat, [*map(_as_written, kept)])


def _as_written(text: str) -> Order:
    """A standing order, of which only the text is kept. It may be one that cannot be given now."""
    return Order(text.partition(" ")[0], {}, text)


CLEAR = Command(
    "clear",
    r"clear(?:\s+(?:my\s+)?orders)?",
    clear,
    "Take back all your orders for this round, and any story.",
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
