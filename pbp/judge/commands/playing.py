"""Commands by which a player sets their own pace."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from ...errors import Refusal, unknown
from ...reading import Cancel, Reading, read_orders
from .. import outgoing, posts
from ..settings import WEEKDAYS
from .call import Call, Command

LONGEST_ABSENCE = timedelta(180)
MOST_PRESS = 20


def _open_round(call: Call) -> None:
    if why := posts.closed_to(call.table, call.seat):
        raise Refusal(why)


def clear(call: Call) -> str:
    _open_round(call)
    reading = Reading(cancels=[Cancel("clear")])
    posts.take(call.table, call.seat, reading, f"{call.source} clear", call.medium != "thread")
    posts.recount(call.table, call.seat)
    return call.table.say("Your earlier orders for this round are cleared.")


def wait(call: Call) -> str:
    _open_round(call)
    turn = call.table.turn(call.seat.name)
    turn.waiting, turn.told = True, [told for told in turn.told if told != "undone"]
    turn.save()
    call.table.wake()
    limit = " or the deadline comes" * bool(call.table.round.deadline)
    return call.table.say(f'The round stays open until you write "!ready"{limit}.')


def ready(call: Call) -> str:
    _open_round(call)
    turn = call.table.turn(call.seat.name)
    turn.waiting, turn.doubt_at = False, None
    turn.save()
    call.table.wake()
    if not turn.posted:
        return call.table.say('You have no orders yet. To do nothing this round, write "pass".')
    return call.acknowledge("The round no longer waits for you.")


def away(call: Call, when: str) -> str:
    table, seat = call.table, call.seat
    now = table.settings.local(table.now)
    day = _date(when, now.date())
    if not timedelta(0) <= day - now.date() <= LONGEST_ABSENCE:
        raise Refusal(f"Give a date within the next {LONGEST_ABSENCE.days} days.")
    seat.away_until = datetime.combine(day + timedelta(1), time(), now.tzinfo).timestamp()
    seat.save()
    table.wake()
    cover = (
        "it passes" if table.settings.missed == "pass" else "a governor looks after it, peacefully"
    )
    text = f"{seat.name} is away until the end of {day:%A} {day.day} {day:%B}. Meanwhile {cover}."
    return table.say(text, 'Orders that you do send still count, and "!back" ends it early.')


def _date(text: str, today: date) -> date:
    text = " ".join(
        re.sub(r"(?<=\d)(st|nd|rd|th)\b|,|\b(the|of|next)\b", " ", text.lower()).split()
    )
    if text == "tomorrow":
        return today + timedelta(1)
    for n, weekday in enumerate(WEEKDAYS):
        if text in (weekday, weekday[:3]):
            return today + timedelta((n - today.weekday() - 1) % 7 + 1)
    with suppress(ValueError):
        return date.fromisoformat(text)
    for written in (text, f"{text} {today.year}", f"{text} {today.year + 1}"):
        for shape in ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"):
            with suppress(ValueError):
                day = datetime.strptime(f"{written} +0000", f"{shape} %z").date()
                if day >= today or written == text:
                    return day
    raise Refusal(f'I cannot be sure which day "{text}" is. Write it like "5 March" or "{today}".')


def back(call: Call) -> str:
    posts.revive(call.table)
    call.seat.away_until = None
    call.seat.save()
    call.table.wake()
    return call.table.say("Welcome back. Rounds wait for you again.")


def _areas(call: Call, text: str | None) -> list[str]:
    known = list(call.table.rules.areas)
    if not known:
        raise Refusal(f"{call.table.rules.title} has no governors.")
    named = [
        word
        for word in re.findall(r"\w+", (text or "all").lower())
        if word not in ("and", "the", "my")
    ]
    for word in named:
        if word not in (*known, "all", "everything"):
            raise unknown("area", word, known)
    return known if {"all", "everything"} & set(named) else named


def _delegated(call: Call, areas: set[str]) -> str:
    table = call.table
    call.seat.delegated = [area for area in table.rules.areas if area in areas]
    call.seat.save()
    if not areas:
        return table.say("You give all your orders yourself.")
    return table.say(
        "After your own orders, governors now see to:",
        [f"{area}: {table.rules.areas[area]}" for area in call.seat.delegated],
        'You still post each round; "pass" leaves it all to them.',
    )


def delegate(call: Call, text: str) -> str:
    return _delegated(call, {*call.seat.delegated, *_areas(call, text)})


def undelegate(call: Call, text: str | None) -> str:
    return _delegated(call, set(call.seat.delegated) - set(_areas(call, text)))


def every_round(call: Call, text: str) -> str:
    table, seat = call.table, call.seat
    if not text:
        raise Refusal('Put the orders on the same line or right below it, or write "none".')
    stop = text.lower().strip(".") in ("none", "nothing", "stop", "clear", "cancel")
    orders, problems = read_orders(table.reader(seat.name), [] if stop else [text])
    if problems:
        raise Refusal(f"Your standing orders are unchanged. {problems[0]}")
    seat.standing = [order.text for order in orders]
    seat.save()
    if not orders:
        return table.say("You have no standing orders.")
    return table.say(
        "Every round, after your own orders:", seat.standing, 'To stop, write "!every round: none".'
    )


def press(call: Call, text: str) -> str:
    """Addresses stay with the judge."""
    table, sender = call.table, call.caller
    names = sorted([*table.seats, "all", "everyone"], key=len, reverse=True)
    found = re.fullmatch(
        rf"(?is)(?:to\s+)?({'|'.join(map(re.escape, names))})(?!\w)\s*[:,-]?\s*(\S.*)", text
    )
    if not found:
        raise Refusal(
            'Write "!press SEAT: your message", where SEAT is all or one of '
            f"{', '.join(table.seats)}."
        )
    if sender and not any(table.first_time(sender, f"press {n}") for n in range(MOST_PRESS)):
        raise Refusal(f"You can send {MOST_PRESS} messages a round.")
    name = sender.name if sender else call.authority
    answer = f'To answer, write "!press {name}: ...".' if sender and not sender.moderator else ""
    if found[1].lower() in ("all", "everyone"):
        seats = [seat for seat in table.seats.values() if seat is not sender]
        heard = f"From {name}, to all: {found[2]}"
    else:
        seats, heard = [table.seat_named(found[1])], f"From {name}, to you alone: {found[2]}"
        if not seats[0].address and call.medium != "thread":
            raise Refusal(
                f"{seats[0].name} has no mail address, so I cannot pass that on in private."
            )
    if call.medium == "thread":
        seats, heard = (
            [seat for seat in seats if seat.address],
            f"From {name}, in the thread: {found[2]}",
        )
    outgoing.tell(table, seats, f"A message from {name}", heard, answer)
    return call.acknowledge(f"Sent to {found[1]}: {found[2]}")


COMMANDS = (
    Command(
        "clear",
        r"clear(?:\s+(?:my\s+)?orders)?",
        clear,
        "Take back all your orders for this round.",
        timely=True,
        first=True,
    ),
    Command("wait", "wait", wait, "Keep the round open, up to the deadline.", timely=True),
    Command(
        "ready", "ready", ready, "Let the round close as soon as everyone has posted.", timely=True
    ),
    Command(
        "away until DATE",
        r"away\s+(?:until|till|to)\s+(.{1,30}?)",
        away,
        "Let rounds go on without you.",
        in_review=True,
    ),
    Command("back", "back", back, "End your absence early.", in_review=True),
    Command(
        "delegate AREA",
        r"delegate\s+(\w+(?:[ ,]+\w+){0,5})",
        delegate,
        "Have a governor see to an area, or to all.",
    ),
    Command(
        "undelegate [AREA]",
        r"undelegate(?:\s+(\w+(?:[ ,]+\w+){0,5}))?",
        undelegate,
        "Take an area back.",
    ),
    Command(
        "every round: ORDERS",
        r"(?:every|each)\s+(?:round|turn)\s*:(.*)",
        every_round,
        "Set your standing orders.",
    ),
    Command(
        "press SEAT: TEXT",
        r"press\s+(.+)",
        press,
        "Send a message to one seat, or to all.",
        "table",
        after_end=True,
        in_review=True,
        bare=False,
    ),
)
