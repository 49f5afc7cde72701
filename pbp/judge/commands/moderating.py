"""The moderator's commands. Each is announced to the table and logged with its round."""

import re
from typing import Any

from ...api import Outcome
from ...durations import in_words, seconds
from ...errors import Refusal
from ...reading import Reading, read_orders
from ...rendering import describe
from ...store.models import Seat
from .. import closing, joining, outgoing, posts
from ..games import how_to_join, set_contact
from ..records import record_of
from ..verify import ended
from .call import Call, Command


def _log(call: Call, text: str) -> str:
    table = call.table
    text = f"{call.authority.capitalize()} {text}"
    table.round.log = [*table.round.log, {"at": table.now, "text": text}]
    table.round.save()
    table.wake()
    return text


def _announce(call: Call, title: str, text: str) -> str:
    table, text = call.table, _log(call, text)
    if table.game.status != "review":
        outgoing.announce(table, title, text, but=call.caller if call.medium == "mail" else None)
    return call.acknowledge(text)


def _require(call: Call, *statuses: str) -> None:
    status = call.table.game.status
    if status not in statuses:
        words = {
            "idle": "paused",
            "review": "waiting for you to release a round",
            "playing": "running",
        }
        raise Refusal(f"Not now: the game is {words.get(status, status)}.")


def extend(call: Call, text: str) -> str:
    _require(call, "playing")
    table = call.table
    try:
        length = seconds(text)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    if not table.round.deadline:
        raise Refusal("This round has no deadline.")
    table.round.deadline, table.round.reminders = max(table.round.deadline, table.now) + length, 0
    text = (
        f"has extended round {table.round.number} by {in_words(length)}: "
        f"orders are due {table.deadline_in_words()}."
    )
    return _announce(call, f"Round {table.round.number}: more time", text)


def pause(call: Call) -> str:
    _require(call, "playing", "idle")
    call.table.game.status, call.table.game.paused_at = "paused", call.table.now
    return _announce(
        call, "The game is paused", "has paused the game. Orders sent meanwhile are kept."
    )


def resume(call: Call) -> str:
    _require(call, "paused", "idle")
    table = call.table
    table.game.status, table.game.silent_rounds = "playing", 0
    if table.round.deadline:
        left = table.round.deadline - (table.game.paused_at or table.now)
        table.round.deadline = table.now + max(left, table.settings.reminder_lead)
        table.round.reminders = 0
    due = f" Orders are due {table.deadline_in_words()}." * bool(table.round.deadline)
    return _announce(call, "The game goes on", f"has resumed the game.{due}")


def close(call: Call, number: str) -> str:
    """It names its round, so that a mail which comes late cannot close the next."""
    table = call.table
    if int(number) != table.round.number:
        raise Refusal(
            f"Round {number} is not open; round {table.round.number} is. Nothing has changed."
        )
    _require(call, "playing", "idle")
    table.game.status, table.round.forced = "playing", True
    return _announce(
        call, f"Round {number} is closing", f"is closing round {number} with the orders that stand."
    )


def undo(call: Call, number: str) -> str:
    if call.table.moderator_plays and not call.is_host:
        raise Refusal("A moderator who plays cannot undo a round. Ask the host.")
    closing.undo(call.table, int(number), call.authority)
    return call.acknowledge(f"Round {number} is open again.")


def release(call: Call) -> str:
    _require(call, "review")
    notices = [entry["text"] for entry in call.table.round.log]
    if any(seat.vacant for seat in call.table.seats.values()):
        notices.append(how_to_join(call.table))
    closing.release(call.table, notices)
    return call.acknowledge("The results are on their way.")


def start(call: Call) -> str:
    _require(call, "gathering")
    for name, seat in call.table.seats.items():
        if seat.vacant:
            joining.hand_over(call.table, Seat(name=name, bot=True))
    _log(call, "has started the game, with bots in the open seats.")
    joining.start_if_full(call.table)
    return call.acknowledge("The game has begun.")


def replace(call: Call, name: str, contact: str) -> str:
    table = call.table
    old = table.seat_named(name)
    new = Seat(name=old.name)
    set_contact(table.desk.config, new, contact, bool(table.game.thread))
    joining.check_may_play(table, new)
    accounts = {(seat.account or "").casefold() for seat in table.seats.values() if seat is not old}
    if new.account and (table.settings.sealed or new.account.casefold() in accounts):
        raise Refusal("That account has a seat already, or the game takes its orders by mail.")
    outgoing.mail(table, old, "Your seat", table.say(f"{old.name} has been given to someone else."))
    text = _log(call, f"has replaced the player of {old.name}.")
    if new.vacant:
        joining.hand_over(table, new)
        outgoing.announce(table, f"{new.name} is open", text, how_to_join(table))
    else:
        joining.seat_player(table, new, {})
    record = f"Their record: {record_of(new, table.game).punctuality}." * (
        not new.bot and not new.vacant
    )
    return call.acknowledge(text, record)


def order_for(call: Call, name: str, text: str) -> str:
    """The answer names only the new orders, so that it shows nothing that was sealed."""
    table = call.table
    seat = table.seat_named(name)
    if why := posts.closed_to(table, seat) or "A bot plays that seat." * seat.bot:
        raise Refusal(why)
    orders, problems = read_orders(table.reader(seat.name), [text])
    if problems or not orders:
        raise Refusal(f"Nothing has changed. {problems[0] if problems else 'I found no orders.'}")
    vacant = seat.vacant
    receipt = posts.take(
        table, seat, Reading(orders=orders), f"{call.source} moderator", call.medium != "thread"
    )
    seat.vacant = vacant
    seat.save()
    receipt.notices = [f"{call.authority.capitalize()} gave these orders for you."]
    page = receipt.page(posts.recount(table, seat))
    outgoing.mail(
        table, seat, f"Round {table.round.number}: your orders", table.render("receipt", page)
    )
    answer = _announce(
        call,
        f"Orders for {seat.name}",
        f"has given {seat.name}'s orders for round {table.round.number}.",
    )
    return answer and f"{answer}\n{table.say([order.text for order in orders])}"


def adjust(call: Call, changes: str, reason: str) -> str:
    table = call.table
    names = [name for name in table.seats if re.match(rf"(?i){re.escape(name)}(?!\w)", changes)]
    if not names:
        raise Refusal(f"Name one of the seats first: {', '.join(table.seats)}.")
    name = max(names, key=len)
    sheet = dict(table.rules.sheets(table.state).get(name, {}))
    fields: dict[str, Any] = {}
    told = []
    for change in re.split(r",(?!\d)|\band\b", changes[len(name) :]):
        found = re.fullmatch(r"\s*(\w+)\s*(?:=|to|([+-]?))\s*(\d[\d,]{0,999})\s*", change.lower())
        if not found or found[1] not in sheet:
            raise Refusal(
                'Write each change as "KEY +N", "KEY -N" or "KEY = N", '
                f"with a key from: {', '.join(sheet)}."
            )
        key, sign, amount = found[1], found[2], int(found[3].replace(",", ""))
        fields[key] = sheet[key] + int(f"{sign}1") * amount if sign else amount
        told.append(f"{key} from {sheet[key]:,} to {fields[key]:,}")
        sheet[key] = fields[key]
    table.edit(name, fields, reason)
    return _announce(
        call, f"{name}'s sheet is adjusted", f"has changed {name}'s {', '.join(told)}: {reason}"
    )


def end(call: Call, winners: str | None, reason: str | None) -> str:
    table = call.table
    names = (
        [table.seat_named(name).name for name in re.split(r",|\band\b", winners)] if winners else []
    )
    text = _log(call, f"has ended the game{f': {reason}' if reason else '.'}")
    outcome = Outcome(winners=names, reason=text)
    table.amend(ended(table.state, outcome), {"outcome": outcome.model_dump()})
    closing.finish(table)
    table.game.save()
    for seat in outgoing.everyone(table):
        page = describe(table.rules, table.state, None if seat.moderator else seat.name)
        outgoing.mail(table, seat, "The game is over", table.render("final", page))
    outgoing.remark(
        table, table.render("final", describe(table.rules, table.state, None), "thread")
    )
    return table.say(text) if call.medium == "terminal" else ""


def _command(usage: str, pattern: str, run: Any, help: str, **flags: bool) -> Command:
    return Command(usage, pattern, run, help, "moderator", **flags)


COMMANDS = (
    _command(
        "extend DURATION",
        r"extend\s+(?:(?:the\s+)?deadline\s+)?(?:by\s+)?(\d.{0,20}?)",
        extend,
        "Move this round's deadline.",
    ),
    _command("pause", "pause", pause, "Stop the clock."),
    _command("resume", "resume", resume, "Start it again."),
    _command("close round N", r"close\s+round\s+(\d{1,6})", close, "Resolve the round now."),
    _command(
        "undo round N",
        r"undo\s+round\s+(\d{1,6})",
        undo,
        "Reopen the latest round.",
        after_end=True,
    ),
    _command(
        "release",
        "release",
        release,
        "Send out the results that you were shown first.",
        timely=True,
    ),
    _command("start", "start", start, "Begin, with bots in the seats that are still open."),
    _command(
        "replace SEAT with WHO",
        r"replace\s+(.+?)\s+(?:with|by)\s+(\S+@\S+?|@.+?|bot|open)",
        replace,
        "Give a seat to an address, an @account or a bot; or make it open.",
    ),
    _command(
        "order for SEAT: ORDERS",
        r"orders?\s+for\s+([^:]+):(.+)",
        order_for,
        "Give a player's orders for them.",
        timely=True,
        bare=False,
    ),
    _command(
        "adjust SEAT KEY +N: REASON",
        r"adjust\s+([^:]+?)\s*(?::|\bbecause\b)\s*(\S.*)",
        adjust,
        "Correct a sheet.",
    ),
    _command(
        "end [for WINNER][: REASON]",
        r"end(?:\s+(?:the\s+)?game)?(?:\s+for\s+([^:]+?))?(?:\s*:\s*(.+))?",
        end,
        "End the game.",
        bare=False,
    ),
)
