"""Resolving a round, and sending out its results."""

import logging
from collections.abc import Sequence

from ...api import Dice
from ...resolution import Played, Resolution
from ...store.models import Seat
from ..messages import ToMailbox, send, wording
from ..messages.reports import Report, publish, withhold
from ..model import lifecycle, rounds, seats
from ..model.contents import Verdict
from ..model.game import LoadedGame
from ..model.previews import full_orders

SILENT_ROUNDS = 3
BOT_ROUNDS = 200
LONGEST_STORY = 3000
MOST_LAPSED = 10
log = logging.getLogger("pbp")


def close(game: LoadedGame) -> None:
    """Resolves the open round with the orders that stand."""
    state, had_players = game.state, bool(game.players_due)
    resolution = Resolution(state.round, {}, [], [], [])
    notices: list[str] = []
    for name in state.due:
        resolution.orders[name] = _final_orders(game, game.seats[name], resolution, notices)
    orders = resolution.given()
    dice = Dice(bytes.fromhex(game.round.secret), orders)
    result = game.rules.resolve(state, orders, dice)
    resolution.events, resolution.ledger = result.events, result.ledger
    resolution.rolls = dice.rolls
    if had_players:
        someone_posted = any(posted for posted, _ in resolution.attendance.values())
        lifecycle.count_silence(game, someone_posted or game.round.forced)
    rounds.close(game, resolution, result.state)
    log.info("%s: round %d resolved", game.name, state.round)
    unwatched = not had_players and not game.players_due
    if game.settings.review and game.moderator and not unwatched:
        lifecycle.send_to_review(game)
        ask = f'Only you have this. Reply "release" to send it out, or "undo round {state.round}".'
        send(ToMailbox(game, game.moderator), Report(game, [ask, *notices]))
    else:
        send_results(game, notices, unwatched)


def send_results(game: LoadedGame, notices: Sequence[str], unwatched: bool = False) -> None:
    """Publishes the round that has closed. `unwatched`: no player was due in it, or is now."""
    silent = game.row.silent_rounds
    if game.state.outcome:
        lifecycle.finish(game)
    elif game.players_due and silent >= SILENT_ROUNDS:
        lifecycle.fall_idle(game)
        why = f"No player has posted for {silent} rounds, so the game is paused until one does."
        notices = [*notices, why]
    elif unwatched and len(rounds.withheld(game)) >= BOT_ROUNDS:
        lifecycle.fall_idle(game)
        why = f"Only bots have played for {BOT_ROUNDS} rounds, so the game is paused."
        notices = [*notices, why]
    elif unwatched:
        withhold(game, notices)
        return
    publish(game, notices)


def _final_orders(
    game: LoadedGame, seat: Seat, resolution: Resolution, notices: list[str]
) -> list[Played]:
    """A seat's orders for the round. Its attendance, story and lapses go into `resolution`."""
    if seat.bot:
        return full_orders(game, seat, [])
    orders = game.turn(seat).orders
    if lapsed := _lapsed(game, seat):
        resolution.lapsed[seat.name] = lapsed[:MOST_LAPSED]
    if orders.stories and game.shows_stories:
        story = "\n\n".join(orders.stories)
        cut = len(story) > LONGEST_STORY
        resolution.stories[seat.name] = story[:LONGEST_STORY] + "…" if cut else story
    if orders.taken:
        resolution.attendance[seat.name] = True, seat.missed
        seats.attend(seat)
        return full_orders(game, seat, orders.taken)
    excused, policy = game.is_excused(seat), game.settings.missed
    stand_in = policy == "governor" or (excused and policy == "wait")
    resolution.absences[seat.name] = _absence(seat, excused, stand_in)
    if not excused and not game.round.forced:
        resolution.attendance[seat.name] = False, seat.missed
        if seats.miss(seat):
            notices.append(wording.seat_on_offer(game, seat))
    return full_orders(game, seat, [], stand_in)


def _lapsed(game: LoadedGame, seat: Seat) -> list[str]:
    """What the seat was asked about or refused, and never put right."""
    turn = game.turn(seat)
    lapsed = [f"{question.order} (you did not confirm it)" for question in turn.orders.questions]
    ran = {line.text for line in turn.orders.having(Verdict.TAKEN)}
    refused = [line for line in turn.orders.having(Verdict.REFUSED) if line.text not in ran]
    lapsed += [f'"{line.text}" (not understood)' for line in refused if line.text]
    if turn.held and turn.held.awaited:
        lapsed.append("the mail that I held and asked you about")
    return lapsed


def _absence(seat: Seat, excused: bool, stand_in: bool) -> str:
    if seat.vacant:
        why = "has no player"
    elif excused:
        why = "is away"
    else:
        why = "did not post"
    if stand_in:
        done = "a governor stood in"
    elif seat.standing or seat.delegated:
        done = "only standing and delegated orders ran"
    else:
        done = "it passed"
    return f"{seat.name} {why}, so {done}."
