"""What the moderator's commands share: each is logged with its round, and told to the table."""

from ...errors import Refusal
from ..messages import Acknowledgement, Message, Notice, ToEveryone, send
from ..model import rounds
from ..model.status import GameStatus
from .call import Call

_STATUS_IN_WORDS = {
    GameStatus.IDLE: "paused",
    GameStatus.REVIEW: "waiting for you to release a round",
    GameStatus.PLAYING: "running",
}


def log(call: Call, deed: str) -> str:
    """Logs what the caller did. Returns the whole sentence."""
    text = f"{call.authority.capitalize()} {deed}"
    rounds.log(call.game, text)
    return text


def announce(call: Call, title: str, deed: str, to_every_box: bool = False) -> Message:
    """Logs a deed and tells the table. Under review, they hear of it with the results."""
    game, text = call.game, log(call, deed)
    if game.status is not GameStatus.REVIEW:
        answered = call.caller if call.sealed and not call.by_host else None
        notice = Notice(text, title=title)
        notice.is_for_every_box = to_every_box
        send(ToEveryone(game, but=answered), notice)
    return Acknowledgement(text)


def require(call: Call, *statuses: GameStatus) -> None:
    """Raises a Refusal unless the game is in one of these states."""
    status = call.game.status
    if status not in statuses:
        raise Refusal(f"Not now: the game is {_STATUS_IN_WORDS.get(status, status)}.")


def require_no_stake(call: Call, deed: str) -> None:
    """Raises a Refusal if the caller plays, and could learn a secret by this deed."""
    if call.game.keeps_secrets and call.is_kept_in_the_dark:
        raise Refusal(f"In a game with secrets, a moderator who plays cannot {deed}. Ask the host.")
