"""The moderator's commands. Each is announced to the table and logged with its round."""

import re
from functools import partial

from ...api import Outcome
from ...durations import in_words, seconds
from ...errors import Refusal
from ...store.models import Seat
from ..messages import (
    Acknowledgement,
    Bundle,
    Message,
    Notice,
    ToEveryone,
    ToMailbox,
    ToPlayers,
    send,
    views,
    wording,
)
from ..messages.receipts import Receipt
from ..model import deadlines, lifecycle, previews, rounds, seats
from ..model.careers import record_of
from ..model.contents import Contents, Line
from ..model.history import Adjustment, Ending, log_of
from ..model.status import GameStatus
from ..rounds import closing, undoing
from ..seats import joining, starting
from .call import Call, Command, Who

_CHANGE = re.compile(r"\s*+(\w{1,100})\s*+(?:=|to|([+-]?))\s*+(\d[\d,]{0,999}+)\s*+")
_STATUS_IN_WORDS = {
    GameStatus.IDLE: "paused",
    GameStatus.REVIEW: "waiting for you to release a round",
    GameStatus.PLAYING: "running",
}


def _log(call: Call, deed: str) -> str:
    """Logs what the caller did. Returns the whole sentence."""
    text = f"{call.authority.capitalize()} {deed}"
    rounds.log(call.game, text)
    return text


def _announce(call: Call, title: str, deed: str) -> Message:
    """Logs a deed and tells the table. Under review, they hear of it with the results."""
    game, text = call.game, _log(call, deed)
    if game.status is not GameStatus.REVIEW:
        answered = call.caller if call.sealed and not call.by_host else None
        send(ToEveryone(game, but=answered), Notice(text, title=title))
    return Acknowledgement(text)


def _require(call: Call, *statuses: GameStatus) -> None:
    status = call.game.status
    if status not in statuses:
        raise Refusal(f"Not now: the game is {_STATUS_IN_WORDS.get(status, status)}.")


def extend(call: Call, text: str) -> Message:
    _require(call, GameStatus.PLAYING)
    game, number = call.game, call.game.round.number
    try:
        length = seconds(text)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    if not game.round.deadline:
        raise Refusal("This round has no deadline.")
    deadlines.extend(game, length)
    due = deadlines.in_words(game)
    deed = f"has extended round {number} by {in_words(length)}: orders are due {due}."
    return _announce(call, f"Round {number}: more time", deed)


def pause(call: Call) -> Message:
    _require(call, GameStatus.PLAYING, GameStatus.IDLE)
    lifecycle.pause(call.game)
    deed = "has paused the game. Orders sent meanwhile are kept."
    return _announce(call, "The game is paused", deed)


def resume(call: Call) -> Message:
    _require(call, GameStatus.PAUSED, GameStatus.IDLE)
    lifecycle.resume(call.game)
    deed = "has resumed the game."
    if due := deadlines.in_words(call.game):
        deed += f" Orders are due {due}."
    return _announce(call, "The game goes on", deed)


def close(call: Call, number: str) -> Message:
    """Closes the round. It must be named, so that a mail which comes late cannot close the next."""
    game = call.game
    if int(number) != game.round.number:
        raise Refusal(
            f"Round {number} is not open; round {game.round.number} is. Nothing has changed."
        )
    _require(call, GameStatus.PLAYING, GameStatus.IDLE)
    lifecycle.revive(game)
    deadlines.force(game)
    deed = f"is closing round {number} with the orders that stand."
    return _announce(call, f"Round {number} is closing", deed)


def undo(call: Call, number: str) -> Message:
    if call.game.moderator_plays and not call.is_host:
        raise Refusal("A moderator who plays cannot undo a round. Ask the host.")
    undoing.undo(call.game, int(number), call.authority)
    return Acknowledgement(f"Round {number} is open again.")


def release(call: Call) -> Message:
    _require(call, GameStatus.REVIEW)
    game = call.game
    notices = [entry.text for entry in log_of(game.round)]
    if game.open_seats:
        notices.append(wording.how_to_join(game))
    lifecycle.release(game)
    closing.send_results(game, notices)
    return Acknowledgement("The results are on their way.")


def start(call: Call) -> Message:
    _require(call, GameStatus.GATHERING)
    for seat in call.game.open_seats:
        seats.hand_over(call.game, Seat(name=seat.name, bot=True))
    _log(call, "has started the game, with bots in the open seats.")
    starting.begin_if_full(call.game)
    return Acknowledgement("The game has begun.")


def replace(call: Call, name: str, contact: str) -> Message:
    game = call.game
    old = game.seat_named(name)
    new = Seat(name=old.name)
    starting.set_contact(game.context.config, new, contact, bool(game.row.thread))
    joining.check_may_play(game, new)
    accounts = {(seat.account or "").casefold() for seat in game.seats.values() if seat is not old}
    if new.account and (game.settings.sealed or new.account.casefold() in accounts):
        raise Refusal("That account has a seat already, or the game takes its orders by mail.")
    farewell = Notice(f"{old.name} has been given to someone else.", title="Your seat")
    send(ToMailbox(game, old), farewell)
    text = _log(call, f"has replaced the player of {old.name}.")
    if new.vacant:
        joining.vacate(game, new.name, text)
        return Acknowledgement(text)
    joining.seat_player(game, new, {})
    record = "" if new.bot else f"Their record: {record_of(new, game.row).punctuality}."
    return Acknowledgement(text, record)


def order_for(call: Call, name: str, text: str) -> Message:
    """Gives a seat's orders. The answer names only those, and nothing that was sealed."""
    game = call.game
    seat, number = game.seat_named(name), game.round.number
    call.require_turn(seat)
    if seat.bot:
        raise Refusal("A bot plays that seat.")
    orders = call.read_orders(seat, text, "Nothing has changed.")
    # A player without an address can be told of their orders only in the thread.
    sealed = call.sealed and bool(seat.address)
    turn, contents = game.turn(seat), Contents(lines=[Line.taking(order) for order in orders])
    change = turn.add(contents, f"{call.source} moderator", sealed)
    preview = previews.preview(game, seat, turn.orders.taken)
    call.charge_preview(seat)
    turn.weigh(change, preview.failing)
    lifecycle.revive(game)
    game.wake()
    notices = [f"{call.authority.capitalize()} gave these orders for you."]
    send(ToPlayers(game, [seat]), Receipt(game, seat, change, notices, preview=preview))
    deed = f"has given {seat.name}'s orders for round {number}."
    return Bundle(
        _announce(call, f"Orders for {seat.name}", deed),
        Notice(f"For {seat.name} I took:", [order.text for order in orders]),
    )


def adjust(call: Call, changes: str, reason: str) -> Message:
    game = call.game
    names = [name for name in game.seats if re.match(rf"(?i){re.escape(name)}(?!\w)", changes)]
    if not names:
        raise Refusal(f"Name one of the seats first: {', '.join(game.seats)}.")
    name = max(names, key=len)
    sheet = dict(game.rules.sheets(game.state).get(name, {}))
    fields: dict[str, int] = {}
    told = []
    for change in re.split(r",(?!\d)|\band\b", changes[len(name) :]):
        found = _CHANGE.fullmatch(change.lower())
        if not found or found[1] not in sheet:
            raise Refusal(
                'Write each change as "KEY +N", "KEY -N" or "KEY = N", '
                f"with a key from: {', '.join(sheet)}."
            )
        key, sign, amount = found[1], found[2], int(found[3].replace(",", ""))
        fields[key] = sheet[key] + int(f"{sign}1") * amount if sign else amount
        told.append(f"{key} from {sheet[key]:,} to {fields[key]:,}")
        sheet[key] = fields[key]
    rounds.edit(game, Adjustment(seat=name, fields=fields, reason=reason))
    deed = f"has changed {name}'s {', '.join(told)}: {reason}"
    return _announce(call, f"{name}'s sheet is adjusted", deed)


def end(call: Call, winners: str | None, reason: str | None) -> Message | None:
    game = call.game
    named = re.split(r",|\band\b", winners) if winners else []
    names = [game.seat_named(name).name for name in named]
    text = _log(call, f"has ended the game: {reason}" if reason else "has ended the game.")
    rounds.edit(game, Ending(outcome=Outcome(winners=names, reason=text)))
    lifecycle.finish(game)
    send(ToEveryone(game), views.Final(game))
    return Notice(text) if call.by_host else None


_command = partial(Command, who=Who.MODERATOR)
COMMANDS = (
    _command(
        "extend DURATION",
        r"extend\s+(?:(?:the\s+)?deadline\s+)?(?:by\s+)?(\d.{0,20}?)",
        extend,
        "Move this round's deadline.",
        adds_up=True,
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
    ),
    _command("start", "start", start, "Begin, with bots in the seats that are still open."),
    _command(
        "replace SEAT with WHO",
        r"replace\s++(.{1,200}?)\s++(?:with|by)\s++([^\s@]{1,200}+@\S{1,255}?|@.{1,200}?|bot|open)",
        replace,
        "Give a seat to an address, an @account or a bot; or make it open.",
    ),
    _command(
        "order for SEAT: ORDERS",
        r"orders?\s+for\s++([^:]{1,200}+):(.+)",
        order_for,
        "Give a player's orders for them.",
        bare=False,
    ),
    _command(
        "adjust SEAT KEY +N: REASON",
        r"adjust\s++([^:]{1,5000}?)\s*+(?::|\bbecause\b)\s*+(\S.*)",
        adjust,
        "Correct a sheet.",
        adds_up=True,
    ),
    _command(
        "end [for WINNER][: REASON]",
        r"end(?:\s+(?:the\s+)?game)?(?:\s+for\s++([^:]{1,5000}?))?(?:\s*+:\s*(.+))?",
        end,
        "End the game.",
        bare=False,
    ),
)
