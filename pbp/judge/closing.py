"""Resolving a round, and taking one back."""

import logging

from ..api import Dice
from ..errors import Refusal
from ..rendering import Played, Resolution
from ..store.models import Post, Round, Seat, Sighting, Turn
from . import posts
from .games import how_to_join
from .orders import full_orders, orders_of
from .posts import HELD
from .reports import Report, publish
from .table import RESOLUTION, Table

MISSES_TO_LOSE_A_SEAT = 3
SILENT_ROUNDS = 3
BOT_ROUNDS = 200
LONGEST_STORY = 3000
log = logging.getLogger("pbp")


def close(table: Table) -> None:
    state, round, game = table.state, table.round, table.game
    resolution = Resolution(state.round, {}, [], [], [])
    notices: list[str] = []
    for name in state.due:
        resolution.orders[name] = _final_orders(table, table.seats[name], resolution, notices)
    orders = resolution.given()
    dice = Dice(bytes.fromhex(round.secret), orders)
    result = table.rules.resolve(state, orders, dice)
    resolution.events, resolution.ledger, resolution.rolls = (
        result.events,
        result.ledger,
        dice.rolls,
    )
    if round.rules_version != table.rules.version:
        table.amend(state, {})
    round.status, round.closed_at = "closed", table.now
    round.result = RESOLUTION.dump_json(resolution).decode()
    round.save()
    heard = any(posted for posted, _ in resolution.attendance.values()) or round.forced
    game.silent_rounds = 0 if heard else game.silent_rounds + 1
    bots_only = not table.players_due
    table.open_round(result.state)
    # Once only bots are left, they play it out at once, and only the end is sent.
    unwatched = bots_only and not table.players_due
    log.info("%s: round %d resolved", game.name, state.round)
    if table.settings.review and table.moderator and not unwatched:
        game.status = "review"
        game.save()
        ask = f'Only you have this. Reply "release" to send it out, or "undo round {state.round}".'
        Report(table, [ask, *notices]).mail_to(table.moderator)
    else:
        release(table, notices, unwatched)


def release(table: Table, notices: list[str], unwatched: bool = False) -> None:
    """Sends out the results that open the current round."""
    game = table.game
    game.status = "playing"
    if table.state.outcome:
        finish(table)
    elif game.silent_rounds >= (SILENT_ROUNDS if table.players_due else BOT_ROUNDS):
        game.status, game.paused_at = "idle", table.now
        silence = f"No player has posted for {game.silent_rounds} rounds"
        notices = [*notices, f"{silence}, so the game is paused until one does."]
    publish(table, notices, quietly=game.status == "playing" and unwatched)


def finish(table: Table) -> None:
    table.game.status = "over"
    winners = table.state.outcome.winners if table.state.outcome else []
    for name, seat in table.seats.items():
        seat.result = "won" if name in winners else "lost" if winners else "played"
        seat.save()


def miss(table: Table, seat: Seat) -> str:
    """Counts a missed turn. Returns an announcement if that opens the seat to a replacement."""
    seat.missed += 1
    seat.late += 1
    offered = seat.missed >= MISSES_TO_LOSE_A_SEAT and not seat.vacant
    seat.vacant |= offered
    seat.save()
    return f"{seat.name} has missed {seat.missed} turns. {how_to_join(table)}" if offered else ""


def _final_orders(
    table: Table, seat: Seat, resolution: Resolution, notices: list[str]
) -> list[Played]:
    if seat.bot:
        return full_orders(table, seat, [])
    orders, excused = orders_of(table, seat.name), table.is_excused(seat)
    lapsed = [f"{question.order} (you did not confirm it)" for question in orders.questions]
    lapsed += [f'"{problem.line}" (not understood)' for problem in orders.problems if problem.line]
    lapsed += ["the mail that I held and asked you about"] * (HELD in table.turn(seat.name).told)
    if lapsed:
        resolution.lapsed[seat.name] = lapsed[:10]
    if orders.stories and (table.settings.stories or table.rules.carries_stories(table.state)):
        story = "\n\n".join(orders.stories)
        resolution.stories[seat.name] = story[:LONGEST_STORY] + "…" * (len(story) > LONGEST_STORY)
    if orders.taken:
        resolution.attendance[seat.name] = True, seat.missed
        seat.missed, seat.on_time = 0, seat.on_time + 1
        seat.save()
        return full_orders(table, seat, orders.taken)
    stand_in = table.settings.missed == "governor" or (excused and table.settings.missed == "wait")
    why = "has no player" if seat.vacant else "is away" if excused else "did not post"
    done = (
        "a governor stood in"
        if stand_in
        else "only standing and delegated orders ran"
        if seat.standing or seat.delegated
        else "it passed"
    )
    resolution.absences[seat.name] = f"{seat.name} {why}, so {done}."
    if not excused and not table.round.forced:
        resolution.attendance[seat.name] = False, seat.missed
        notices += filter(None, [miss(table, seat)])
    return full_orders(table, seat, [], stand_in)


def undo(table: Table, number: int, by: str) -> None:
    """The round is kept as undone, and opens again with its orders, a new secret and new keys."""
    undone = table.last_closed()
    if not undone or not undone.result or undone.number != number:
        latest = f"that is round {undone.number}" if undone else "none has closed yet"
        raise Refusal(f"Only the latest round can be undone, and {latest}.")
    if Round.find(game_id=table.game.id, number=number + 1, status="undone"):
        raise Refusal(f"Only the latest round can be undone, and that was round {number + 1}.")
    lost = {edit["seat"] for edit in table.round.edits if "seat" in edit}
    for name, (posted, missed) in RESOLUTION.validate_json(undone.result).attendance.items():
        seat = table.seats[name]
        seat.on_time, seat.late = max(0, seat.on_time - posted), max(0, seat.late - (not posted))
        if seat.address or seat.account:
            seat.missed, seat.vacant = missed, seat.vacant and missed >= MISSES_TO_LOSE_A_SEAT
    voided = [name for name, turn in table.turns.items() if turn.posted]
    table.round.status, undone.status = "void", "undone"
    undone.log = [*undone.log, {"at": table.now, "text": f"Undone by {by}."}]
    table.round.save()
    undone.save()
    table.open_round(table.state_of(undone))
    table.round.edits, table.round.first_post = undone.edits, undone.first_post
    if undone.rules_version != table.rules.version:
        table.amend(table.state, {})
    paused = table.game.status == "paused"
    table.game.status, table.game.silent_rounds = "paused" if paused else "playing", 0
    for post in Post.select().where(Post.round_id == undone.id).order_by(Post.id):
        Post.create(**{**post.__data__, "id": None, "round_id": table.round.id})
    Sighting.update(round_id=table.round.id).where(Sighting.round_id == undone.id).execute()
    for seat in table.seats.values():
        seat.result = None
        seat.save()
    for seat in table.players_due:
        # Or the round, with all its orders in, would close again at once.
        table.turns[seat.name] = Turn(round_id=table.round.id, seat=seat.name, told=["undone"])
        table.turn(seat.name).waiting = bool(posts.recount(table, seat, doubt_counts=False).taken)
        table.turn(seat.name).save()
    notices = [
        f"Round {number} was undone by {by}, and is open again with new dice. Your orders for it "
        'stand. It closes when everyone has sent new ones or "!ready", or at the deadline.'
    ]
    if voided:
        notices.append(f"The orders for round {number + 1} from {', '.join(voided)} are void.")
    if lost:
        notices.append(f"The changes made since to {', '.join(sorted(lost))} are void.")
    publish(table, notices + ["The game is still paused."] * paused, afresh=True)
