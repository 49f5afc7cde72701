"""Resolving a round, and sending out its results."""

import logging
from collections.abc import Sequence

from ... import playing, rulebooks
from ...api import Order
from ...api.round import FOR_THE_GAME_MASTER
from ...resolution import Played, Resolution
from ...store.models import Seat
from ..messages import Notice, ToHost, ToModerator, send, wording
from ..messages.dockets import for_review
from ..messages.reports import publish, withhold
from ..model import bots, lifecycle, options, rounds, seats
from ..model.contents import Verdict
from ..model.game import LoadedGame
from ..model.previews import full_orders
from ..model.secrecy import public_story

SILENT_ROUNDS = 3
BOT_ROUNDS = 200
LONGEST_STORY = 3000
MOST_LAPSED = 10
log = logging.getLogger("pbp")


def close(game: LoadedGame) -> None:
    """Resolves the open round with the orders that stand."""
    bots.choose_traits(game)
    state, had_players = game.state, bool(game.players_due)
    resolution = Resolution(state.round, {}, [], [], [])
    notices: list[str] = []
    for name in state.due:
        resolution.orders[name] = _final_orders(game, game.seats[name], resolution, notices)
    for seat in game.players_out_of_turn:
        if orders := _own_orders(game, seat, resolution):
            resolution.orders[seat.name] = full_orders(game, seat, orders)
    secrets = game.secrets_of(game.round, game.keeps_secrets)
    after = playing.play(game.rules, state, resolution, secrets)
    if had_players:
        someone_posted = any(game.turn(seat).orders.taken for seat in game.players_due)
        lifecycle.count_silence(game, someone_posted or game.round.forced)
    rounds.close(game, resolution, after)
    log.info("%s: round %d resolved", game.name, state.round)
    _tell_of_troubles(game, resolution)
    unwatched = not had_players and not game.players_due
    is_reviewed = game.settings.review and not unwatched
    if game.moderator and (is_reviewed or resolution.cases):
        lifecycle.send_to_review(game)
        send(ToModerator(game), for_review(game, notices))
    else:
        send_results(game, notices, unwatched)


def send_results(game: LoadedGame, notices: Sequence[str], unwatched: bool = False) -> None:
    """Publishes the round that has closed. `unwatched`: no player was due in it, or is now."""
    silent = game.row.silent_rounds
    notices = [*notices, *options.news_of_rules(game, notices)]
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


def _tell_of_troubles(game: LoadedGame, resolution: Resolution) -> None:
    """Mails what the rules had for the game master. It may hold secrets, so no player gets it."""
    troubles = [event.text for event in resolution.events if event.kind == FOR_THE_GAME_MASTER]
    if not troubles:
        return
    advice = '"!adjust" corrects a sheet.'
    if rulebooks.of(game.rules):
        advice += ' To mend the rulebook, reply "!amend" with the new file attached.'
    notice = Notice(troubles, advice, title=f"Something went wrong in round {resolution.number}")
    is_at_risk = game.keeps_secrets and game.moderator_plays
    send(ToHost(game.context, game.name) if is_at_risk else ToModerator(game), notice)


def _final_orders(
    game: LoadedGame, seat: Seat, resolution: Resolution, notices: list[str]
) -> list[Played]:
    """The orders of a seat that is due. Its attendance goes into `resolution`."""
    if seat.bot:
        played = full_orders(game, seat, [])
        resolution.speeches += bots.speeches(game, seat, [one.order for one in played])
        return played
    # A record of turns made and missed would show who was due in secret.
    is_counted = bool(game.known_to_post(None, [seat.name]))
    if orders := _own_orders(game, seat, resolution):
        if is_counted:
            resolution.attendance[seat.name] = True, seat.missed
            seats.attend(seat)
        return full_orders(game, seat, orders)
    excused, policy = game.is_excused(seat), game.settings.missed
    stand_in = policy == "governor" or (excused and policy == "wait")
    resolution.absences[seat.name] = _absence(seat, excused, stand_in)
    if is_counted and not excused and not game.round.forced:
        resolution.attendance[seat.name] = False, seat.missed
        if seats.miss(seat):
            notices.append(wording.seat_on_offer(game, seat))
    return full_orders(game, seat, [], stand_in)


def _own_orders(game: LoadedGame, seat: Seat, resolution: Resolution) -> list[Order]:
    """The orders that a player has given. Their story and their lapses go into `resolution`."""
    orders = game.turn(seat).orders
    if lapsed := _lapsed(game, seat):
        resolution.lapsed[seat.name] = lapsed[:MOST_LAPSED]
    if orders.stories and game.shows_stories and (story := public_story(game, seat)):
        cut = len(story) > LONGEST_STORY
        resolution.stories[seat.name] = story[:LONGEST_STORY] + "…" if cut else story
    return orders.taken


def _lapsed(game: LoadedGame, seat: Seat) -> list[str]:
    """What the seat was asked about or refused, and never put right."""
    turn = game.turn(seat)
    lapsed = [f"{question.order} (you did not confirm it)" for question in turn.orders.questions]
    ran = {line.text for line in turn.orders.having(Verdict.TAKEN)}
    refused = [line for line in turn.orders.having(Verdict.REFUSED) if line.text not in ran]
    lapsed += [f'"{line.text}" (not understood)' for line in refused if line.text]
    if turn.held and turn.held.awaited:
        lapsed.append(
            f"the {'mail' if seat.address else 'message'} that I held and asked you about"
        )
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
