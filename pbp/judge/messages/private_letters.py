"""A message as a board's private message in the outbox."""

import secrets

from ...messages import Member, PrivateLetter
from ...reading.result import excerpt
from ...store import health, outbox
from ...store.models import ReplyKey, Seat
from ..model.context import Context
from ..model.game import LoadedGame
from . import keys
from .audiences import ToMember
from .message import Bundle, Medium, Message, Notice, Viewer

LONGEST_SUBJECT = 70
_NO_PICTURES = Notice("A private message cannot carry a picture. The thread has the public ones.")


def write(game: LoadedGame, seat: Seat, message: Message) -> None:
    """Writes to a seat's account. The subject has a key, so a reply names its game and question."""
    assert seat.account and game.row.board, "only an account on the game's board can be written to"
    viewer = Viewer.of(game, Medium.MAIL, seat)
    shown = message
    if not message.is_report and message.images(viewer):
        shown = Bundle(message, _NO_PICTURES)
    title = f"[{game.name}] {message.title}"
    letter = PrivateLetter(
        to=Member(name=seat.account, id=seat.account_id or ""),
        subject=_subject(title, keys.issue(game, seat, as_contact(seat.account), message.asks)),
        bbcode=shown.bbcode(viewer),
        mark=secrets.token_hex(5),
    )
    opens_id = game.round.id if message.opens_round else None
    queued = _put(game.context, game.row.board, letter, title, game.row.id, opens_id)
    if message.receipt_for:
        game.turn(message.receipt_for).receipt_queued(queued)


def write_to_member(to: ToMember, message: Message) -> None:
    """Writes to someone about no game of theirs."""
    letter = PrivateLetter(
        to=to.member,
        subject=_subject(message.title, to.key),
        bbcode=message.bbcode(Viewer(to.context, to.game, Medium.MAIL)),
        mark=secrets.token_hex(5),
    )
    _put(to.context, to.board, letter, message.title)


def last_key(game_id: int, account: str) -> ReplyKey | None:
    """The key of the latest message to an account about a game."""
    own = (ReplyKey.game_id == game_id) & (ReplyKey.address == as_contact(account))
    key: ReplyKey | None = ReplyKey.select().where(own).order_by(ReplyKey.id.desc()).first()
    return key


def as_contact(account: str) -> str:
    """An account as it is written where a mail address could stand."""
    return f"@{account}"


def _subject(title: str, key: str) -> str:
    ending = f" #{key}" if key else ""
    return excerpt(title, LONGEST_SUBJECT - len(ending) - 1) + ending


def _put(
    context: Context,
    board: str,
    letter: PrivateLetter,
    title: str,
    game_id: int | None = None,
    opens_id: int | None = None,
) -> int:
    channel, destination = health.messages_out(board), as_contact(letter.to.name)
    return outbox.put(channel, destination, letter, title, context.now, game_id, opens_id)
