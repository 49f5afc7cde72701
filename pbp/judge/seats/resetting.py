"""Changing how a game under way is run: its deadline, its thread and its other settings."""

from pydantic import ValidationError

from ...errors import Refusal, explain
from ..messages import ToThread, send, status_post, wording
from ..messages.message import Notice
from ..messages.reports import Report
from ..model import deadlines, lifecycle
from ..model.game import LoadedGame
from ..model.settings import Settings, as_a_switch
from ..model.status import GameStatus
from . import requirements
from .starting import board_of, require_free

THREAD = "thread"


def change(game: LoadedGame, name: str, written: str) -> str:
    """Changes one setting. Returns what was done, in words, or raises a Refusal."""
    if name == THREAD:
        return _change_thread(game, None if written.lower() == "none" else written.strip("<>"))
    value: object = written if name == "timezone" else written.lower()
    if isinstance(getattr(game.settings, name), bool):
        value = as_a_switch(written)
        written = "on" if value else "off"
    try:
        settings = Settings.model_validate(game.settings.model_dump() | {name: value})
    except ValidationError as error:
        raise Refusal(f"Mend the setting {explain(error)}") from None
    if settings == game.settings:
        raise Refusal(f"{name.capitalize()} is set so already.")
    if name == "review" and settings.review:
        requirements.check_review(game, "Review")
    if name == "sealed" and settings.sealed:
        requirements.check_sealed(game, game.seats.values())
    moves = settings.next_deadline(game.now) != game.settings.next_deadline(game.now)
    deed = f"has set {name} to {written}."
    if settings.stories and not game.shows_stories:
        for turn in game.turns.values():
            turn.forget_private_stories()
        deed += " Stories that were sent in private before now stay out of the report."
    if moves and deadlines.has_extra_time(game):
        deed += f" That replaces the extra time that round {game.round.number} had been given."
    lifecycle.change_settings(game, settings)
    if moves:
        deadlines.follow_settings(game)
    if (moves or name == "timezone") and (due := deadlines.in_words(game)):
        deed += f" Orders for round {game.round.number} are due {due}."
    return deed


def _change_thread(game: LoadedGame, thread: str | None) -> str:
    if thread == game.row.thread:
        raise Refusal("The game is there already." if thread else "The game has no thread.")
    board = board_of(game.context.config, thread) if thread else None
    require_free(board, thread)
    # The same name on another board may be somebody else's.
    left = [one.name for one in game.people if one.account and not one.address]
    if left and board != game.row.board:
        raise Refusal(f"The game would lose {left[0]}, who has only an account on its board.")
    status_post.leave(game, thread)
    lifecycle.move_to_thread(game, board, thread)
    if not thread:
        return "has taken the game out of its thread. It goes on by mail."
    return f"has moved the game to the thread {thread}"


def open_in_thread(game: LoadedGame) -> None:
    """Tells a game's new thread how it stands. Posts count from there on."""
    if game.status is GameStatus.GATHERING:
        send(ToThread(game), Notice(wording.how_to_join(game)))
        return
    report = Report(game, afresh=True)
    report.opens_round = True
    send(ToThread(game), report)
