"""A round's life: opened, edited, closed and perhaps undone. Only this module writes its status."""

import secrets

from ...api import State
from ...resolution import Resolution
from ...store import inbox
from ...store.models import ForumPost, Game, Post, Round
from .context import Context
from .game import LoadedGame
from .history import (
    RESOLUTION,
    Edit,
    Edits,
    Log,
    LogEntry,
    Upgrade,
    commitment,
    edited,
    edits_of,
    log_of,
)
from .status import RoundStatus


def open_next(game: LoadedGame, state: State) -> None:
    """Opens a round that starts from `state`, with a new secret."""
    secret = game.context.entropy(32).hex()
    game.state, game.turns = state, {}
    game.round = Round.create(
        game_id=game.row.id,
        number=state.round,
        status=RoundStatus.OPEN,
        secret=secret,
        commitment=commitment(secret),
        rules_version=game.rules.version,
        state=state.model_dump_json(),
        mark=secrets.token_hex(5),
        opened_at=game.now,
        deadline=game.settings.next_deadline(game.now),
        deadline_set_at=game.now,
    )
    game.row.round_id, game.row.wake_at = game.round.id, game.now
    game.row.save()


def edit(game: LoadedGame, change: Edit) -> None:
    """Changes the open round's state, and notes the change so that `verify` can repeat it."""
    round, entries = game.round, edits_of(game.round)
    game.state = edited(game.rules, game.state, change)
    if round.rules_version != game.rules.version and not isinstance(change, Upgrade):
        entries.append(Upgrade())
    round.state, round.rules_version = game.state.model_dump_json(), game.rules.version
    round.number = game.state.round  # An edit may make the last choice of a set-up round.
    round.edits = Edits(entries=[*entries, change]).dump()
    round.save()
    game.wake()


def log(game: LoadedGame, text: str, outage: bool = False) -> None:
    """Adds to the open round's log."""
    _log(game.round, LogEntry(at=game.now, text=text, outage=outage))
    game.round.save()


def close(game: LoadedGame, resolution: Resolution, after: State) -> None:
    """Records how the open round was played, and opens the next."""
    if game.round.rules_version != game.rules.version:
        edit(game, Upgrade())
    game.round.closed_at, game.round.result = game.now, RESOLUTION.dump_json(resolution).decode()
    _move(game.round, RoundStatus.OPEN, RoundStatus.CLOSED)
    open_next(game, after)


def undo(game: LoadedGame, undone: Round, why: str) -> None:
    """Opens the last closed round again, as a new round with the same posts.

    A seat's new holder gets none of the last one's.
    """
    newcomers = [name for name, turn in game.turns.items() if turn.row.handed_over]
    _move(game.round, RoundStatus.OPEN, RoundStatus.VOID)
    _log(undone, LogEntry(at=game.now, text=why))
    _move(undone, RoundStatus.CLOSED, RoundStatus.UNDONE)
    open_next(game, game.state_of(undone))
    game.round.edits, game.round.first_post = undone.edits, undone.first_post
    game.round.save()
    if undone.rules_version != game.rules.version:
        edit(game, Upgrade())
    posts = Post.select().where(Post.round_id == undone.id, Post.seat.not_in(newcomers))
    for post in list(posts.order_by(Post.id)):
        Post.create(**{**post.__data__, "id": None, "round_id": game.round.id})
    ForumPost.update(round_id=game.round.id).where(
        ForumPost.game_id == game.row.id, ForumPost.round_id == undone.id
    ).execute()
    inbox.queue_again(game.row, game.round.id, since=undone.closed_at or game.now)
    for seat in game.players_due:
        game.turn(seat).reopen()


def renew_secret(context: Context, row: Game) -> None:
    """Gives a game's open round a new secret, since the players may have been shown the old one."""
    secret = context.entropy(32).hex()
    Round.update(secret=secret, commitment=commitment(secret)).where(
        Round.id == row.round_id
    ).execute()


def was_undone(game: LoadedGame, number: int) -> bool:
    same = (Round.game_id == game.row.id) & (Round.number == number)
    return Round.select().where(same, Round.status == RoundStatus.UNDONE).exists()


def keep_report(game: LoadedGame, bbcode: str, withheld: bool) -> None:
    """Stores the public post that opens the round."""
    game.round.report, game.round.withheld = bbcode, withheld
    game.round.save()


def withheld(game: LoadedGame) -> list[Round]:
    """The rounds whose opening reports have not been sent, oldest first."""
    unsent = Round.select().where(Round.game_id == game.row.id, Round.withheld)
    return list(unsent.order_by(Round.id))


def stop_withholding(round: Round) -> None:
    round.withheld = False
    round.save()


def place_in_thread(game: LoadedGame, sequence: int) -> None:
    """Notes where in the thread the open round begins."""
    game.round.first_post = sequence
    game.round.save()
    game.wake()


def _log(round: Round, entry: LogEntry) -> None:
    round.log = Log(entries=[*log_of(round), entry]).dump()


def _move(round: Round, origin: RoundStatus, target: RoundStatus) -> None:
    assert round.status == origin, f"a round that is {round.status} cannot become {target}"
    round.status = target
    round.save()
