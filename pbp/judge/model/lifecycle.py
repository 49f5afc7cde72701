"""A game's life, from its creation to its end. Only this module writes its status."""

import secrets
from collections.abc import Sequence

from ...api import State
from ...rulesets import AnyRules
from ...store.models import ForumPost, Game, Seat
from . import deadlines, rounds, saved_pages
from .context import Context
from .game import LoadedGame
from .history import Setup
from .settings import Settings
from .status import GameStatus

GATHERING, PLAYING, PAUSED = GameStatus.GATHERING, GameStatus.PLAYING, GameStatus.PAUSED
IDLE, REVIEW, OVER = GameStatus.IDLE, GameStatus.REVIEW, GameStatus.OVER


def create(
    context: Context,
    name: str,
    rules: AnyRules,
    setup: Setup,
    state: State,
    *,
    people: Sequence[Seat],
    settings: Settings,
    secret: bytes,
    seed: str | None,
    board: str | None,
    thread: str | None,
    organiser: str | None,
) -> LoadedGame:
    """Stores a new game, which is gathering until `begin`."""
    row = Game.create(
        name=name,
        rules=rules.name,
        options=rules.options.model_dump_json(),
        options_version=rules.version,
        secret=secret.hex(),
        setup=setup.dump(),
        settings=settings.model_dump_json(),
        status=GATHERING,
        seed=seed or secrets.token_hex(16),
        board=board,
        thread=thread,
        organiser=organiser,
        created_at=context.now,
    )
    for seat in people:
        seat.game_id = row.id
        seat.save()
    game = LoadedGame(context, row)
    rounds.open_next(game, state)
    rounds.place_in_thread(game, 0)
    return game


def start_after(game: LoadedGame, last_post: int) -> None:
    """Notes where the thread ended when the game was created. Nothing up to there is an order."""
    game.row.setup = game.setup.but(last_post=last_post, is_unseen=False).dump()
    game.row.save()
    rounds.place_in_thread(game, last_post)


def note_pages(row: Game, engine: str, pages: dict[int, str]) -> None:
    """Keeps what a reading has learnt of the thread's pages. What it has not learnt stays."""
    setup = Setup.load(row.setup)
    noted = setup.but(engine=engine or setup.engine, pages=pages or setup.pages)
    if noted != setup:
        row.setup = noted.dump()
        row.save(only=[Game.setup])


def start_unseen(game: LoadedGame) -> None:
    """Stops waiting to see where the thread ends. By the first reading, players may have posted."""
    if game.setup.is_unseen:
        game.row.setup = game.setup.but(is_unseen=False).dump()
        game.row.save()


def start_earlier(game: LoadedGame, last_post: int) -> None:
    """Takes back a start that was too late in the thread. The posts since then count after all."""
    game.row.setup = game.setup.but(last_post=last_post).dump()
    game.row.save()
    ForumPost.update(round_id=None, digest="").where(
        ForumPost.game_id == game.row.id, ForumPost.round_id == 0, ForumPost.sequence > last_post
    ).execute()


def change_settings(game: LoadedGame, settings: Settings) -> None:
    game.settings, game.row.settings = settings, settings.model_dump_json()
    game.row.save()
    game.wake()


def move_to_thread(game: LoadedGame, board: str | None, thread: str | None) -> None:
    """Forgets the old thread's posts, whose orders stand. Nothing older counts in the new one."""
    if board != game.row.board:
        for person in game.people:
            person.account = person.account_id = None
            person.save()
    ForumPost.delete().where(ForumPost.game_id == game.row.id).execute()
    game.row.board, game.row.thread = board, thread
    game.row.setup = game.setup.but(last_post=None, moved_at=game.now, pages={}).dump()
    game.row.save()
    rounds.leave_thread(game)
    saved_pages.forget(game)


def begin(game: LoadedGame) -> None:
    _move(game, [GATHERING], PLAYING)


def pause(game: LoadedGame) -> None:
    game.row.paused_at = game.now
    _move(game, [PLAYING, IDLE], PAUSED)


def resume(game: LoadedGame) -> None:
    """Goes on with the time that was left when the game stopped."""
    game.row.silent_rounds = 0
    _move(game, [PAUSED, IDLE], PLAYING)
    deadlines.resume(game)


def fall_idle(game: LoadedGame) -> None:
    game.row.paused_at = game.now
    _move(game, [PLAYING], IDLE)


def revive(game: LoadedGame) -> bool:
    """Restarts a game that had stopped for lack of posts. False for any other."""
    if game.status is not IDLE:
        return False
    game.row.silent_rounds = 0
    _move(game, [IDLE], PLAYING)
    deadlines.restart(game)
    return True


def send_to_review(game: LoadedGame) -> None:
    _move(game, [PLAYING], REVIEW)


def release(game: LoadedGame) -> None:
    _move(game, [REVIEW], PLAYING)


def finish(game: LoadedGame) -> None:
    """Ends the game, and enters its outcome in each player's record."""
    _move(game, [GATHERING, PLAYING, PAUSED, IDLE, REVIEW], OVER)
    winners = game.state.outcome.winners if game.state.outcome else []
    for name, seat in game.seats.items():
        if not winners:
            seat.result = "played"
        else:
            seat.result = "won" if name in winners else "lost"
        seat.save()


def reopen(game: LoadedGame) -> None:
    """Plays on after a round was undone. A game that the moderator has paused stays so."""
    game.row.silent_rounds = 0
    _move(game, [PLAYING, PAUSED, IDLE, REVIEW, OVER], PAUSED if game.status is PAUSED else PLAYING)
    for seat in game.seats.values():
        seat.result = None
        seat.save()


def move_out(row: Game, new_address: str) -> None:
    """Stops a game that another host will play. The address is empty if it does not change."""
    row.moved_to, row.wake_at, row.fault = new_address, None, None
    row.save()


def move_in(row: Game, now: float) -> None:
    row.moved_to, row.wake_at = None, now
    row.save()


def mark_restored(row: Game, now: float) -> None:
    """Holds a game from a backup until it has caught up with what came after."""
    row.restored_at = row.wake_at = now
    row.save()


def mark_caught_up(game: LoadedGame) -> None:
    game.row.restored_at = None
    game.row.save()


def count_silence(game: LoadedGame, someone_posted: bool) -> None:
    """Counts a round in which some player was due."""
    game.row.silent_rounds = 0 if someone_posted else game.row.silent_rounds + 1
    game.row.save()


def _move(game: LoadedGame, origins: Sequence[GameStatus], target: GameStatus) -> None:
    assert game.status in origins, f"a game that is {game.status} cannot become {target}"
    game.row.status, game.row.wake_at = target, game.now
    game.row.save()
