"""The moderator's commands for the clock, the rounds and the players."""

import re
from functools import partial

from ...api import Outcome, possessive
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
)
from ..messages.receipts import Receipt
from ..model import deadlines, lifecycle, previews, rounds, seats
from ..model.careers import record_of
from ..model.contents import Contents, Line
from ..model.docket import OpenDocket
from ..model.history import Ending
from ..model.status import GameStatus
from ..rounds import undoing
from ..seats import joining, requirements, starting
from .announcing import announce, log, require, require_no_stake
from .call import CONTACT, Call, Command, Who


def extend(call: Call, text: str) -> Message:
    require(call, GameStatus.PLAYING)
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
    return announce(call, f"Round {number}: more time", deed)


def pause(call: Call) -> Message:
    require(call, GameStatus.PLAYING, GameStatus.IDLE)
    lifecycle.pause(call.game)
    deed = "has paused the game. Orders sent meanwhile are kept."
    return announce(call, "The game is paused", deed)


def resume(call: Call) -> Message:
    require(call, GameStatus.PAUSED, GameStatus.IDLE)
    lifecycle.resume(call.game)
    deed = "has resumed the game."
    if due := deadlines.in_words(call.game):
        deed += f" Orders are due {due}."
    return announce(call, "The game goes on", deed)


def close(call: Call, number: str) -> Message:
    """Closes the round. It must be named, so that a mail which comes late cannot close the next."""
    game = call.game
    if int(number) != game.round.number:
        raise Refusal(
            f"Round {number} is not open; round {game.round.number} is. Nothing has changed."
        )
    require(call, GameStatus.PLAYING, GameStatus.IDLE)
    lifecycle.revive(game)
    deadlines.force(game)
    deed = f"is closing round {number} with the orders that stand."
    return announce(call, f"Round {number} is closing", deed)


def undo(call: Call, number: str) -> Message:
    if call.caller and call.game.seats_of(call.caller):
        raise Refusal("A moderator who plays cannot undo a round. Ask the host.")
    if call.game.status is GameStatus.OVER:
        starting.require_free(call.game.row.board, call.game.row.thread)
    undoing.undo(call.game, int(number), call.authority)
    return Acknowledgement(f"Round {number} is open again.")


def start(call: Call) -> Message:
    require(call, GameStatus.GATHERING)
    for seat in call.game.open_seats:
        seats.hand_over(call.game, Seat(name=seat.name, bot=True))
    log(call, "has started the game, with bots in the open seats.")
    starting.begin_if_full(call.game)
    return Acknowledgement("The game has begun.")


def replace(call: Call, name: str, contact: str) -> Message:
    game = call.game
    old = game.seat_named(name)
    new = Seat(name=old.name)
    starting.set_contact(game.context.config, new, contact, bool(game.row.thread))
    if not new.bot:
        require_no_stake(call, "choose a seat's player")
    requirements.check_may_play(game, new)
    held = [seat for seat in game.seats_of(new) if seat is not old and seat.account]
    if new.account and held:
        if game.status is not GameStatus.GATHERING:
            raise Refusal(
                f"That account has a seat already. To move them, first write "
                f'"!replace {held[0].name} with open".'
            )
        seats.hand_over(game, Seat(name=held[0].name, vacant=True))
    send(ToMailbox(game, old), Notice(f"You no longer play {old.name}.", title="Your seat"))
    text = log(call, f"has replaced the player of {old.name}.")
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
    require_no_stake(call, "give orders for another seat")
    if game.keeps_secrets and not call.sealed and game.rules.view(game.state, None) != game.state:
        how = game.privately
        raise Refusal(f"The answer could give away a secret. Send that command {how}.")
    call.require_turn(seat)
    if seat.bot:
        raise Refusal("A bot plays that seat.")
    orders = call.read_orders(seat, text, "Nothing has changed.")
    # A player whom the judge cannot reach can be told of their orders only in the thread.
    sealed = call.sealed and game.reaches(seat)
    turn, contents = game.turn(seat), Contents(lines=[Line.taking(order) for order in orders])
    change = turn.add(contents, f"{call.source} moderator", sealed)
    preview = previews.preview(game, seat, turn.orders.taken)
    call.charge_preview(seat)
    turn.weigh(change, preview.failing)
    lifecycle.revive(game)
    game.wake()
    notices = [f"{call.authority.capitalize()} gave these orders for you."]
    send(ToPlayers(game, [seat]), Receipt(game, seat, change, notices, preview=preview))
    whose = seat.name if game.known_to_post(None, [seat.name]) else "a player"
    deed = f"has given {possessive(whose)} orders for round {number}."
    return Bundle(
        announce(call, f"Orders for {whose}", deed),
        Notice(f"For {seat.name} I took:", [order.text for order in orders]),
    )


def end(call: Call, winners: str | None, reason: str | None) -> Message | None:
    game = call.game
    if game.status is GameStatus.REVIEW and OpenDocket(game).weighed:
        raise Refusal('Nobody would read your rulings. Write "!release" first, or "!docket clear".')
    named = re.split(r",|\band\b", winners) if winners else []
    names = [game.seat_named(name).name for name in named]
    text = log(call, f"has ended the game: {reason}" if reason else "has ended the game.")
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
    _command("start", "start", start, "Begin, with bots in the seats that are still open."),
    _command(
        "replace SEAT with WHO",
        rf"replace\s++(.{{1,200}}?)\s++(?:with|by)\s++({CONTACT}|bot|open)",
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
        "end [for WINNER][: REASON]",
        r"end(?:\s+(?:the\s+)?game)?(?:\s+for\s++([^:]{1,5000}?))?(?:\s*+:\s*(.+))?",
        end,
        "End the game.",
        bare=False,
    ),
)
