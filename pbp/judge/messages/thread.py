"""A message in a thread. Reports are posts; all else shares one reply after each reading."""

import secrets
from collections.abc import Sequence

from ...markup import Node, to_bbcode
from ...messages import Bulletin, Image, Mention
from ...rendering import NoticePage
from ...store import health, outbox
from ...store.models import Seat, ThreadReply
from ...writing import dialect_of, mark_of_part, paste_ready
from ..model import saved_pages, status_posts, visitors
from ..model.game import LoadedGame
from ..model.questions import AboutOrders, load_ask
from . import letters, notifying, status_post
from .audiences import ToMailbox, ToThread
from .message import Medium, Message, Notice, Viewer
from .pasting import ToPaste


def write(to: ToThread, message: Message) -> None:
    game = to.game
    if not game.row.thread:
        return
    viewer = Viewer.of(game, Medium.THREAD)  # Whomever it is for, anyone can read it.
    bbcode = message.bbcode(viewer)
    if message.is_report:
        replies = _waiting(game) if message.opens_round else []
        if replies:
            heading = NoticePage(heading="Replies to the last posts", parts=[])
            bbcode += f"\n\n{viewer.render('notice', heading)}\n{_joined(replies)}"
        _post(game, message.title, bbcode, replies, message.images(viewer), message.opens_round)
    elif bbcode:
        if to.accounts:
            salutation = Notice(f"For {', '.join(to.accounts)}:")
            bbcode = f"{salutation.bbcode(viewer)}\n{bbcode}"
        ThreadReply.create(
            game_id=game.row.id,
            round_id=game.round.id,
            seat=message.receipt_for.name if message.receipt_for else None,
            bbcode=bbcode,
            asks=message.asks.dump() if isinstance(message.asks, AboutOrders) else None,
            mentions=[mention.model_dump() for mention in notifying.mentions(to)],
        )
        game.wake()


def post_replies(game: LoadedGame) -> None:
    """Updates the status post, and makes one post of all that has been said since the last."""
    if not game.row.thread:
        return
    status_post.keep_up(game)
    answered = {reply.seat for reply in _waiting(game) if reply.seat}
    if lines := status_post.confirmations(game, answered):
        write(ToThread(game), Notice(f"Taken for round {game.round.number}:", lines))
    if replies := _waiting(game):
        replies = _with_rationed(game, replies)
        _post(game, "Replies", _joined(replies), replies)


def place_questions(game: LoadedGame, marks: Sequence[str], sequence: int) -> None:
    """Notes where in the thread the judge's posts with these marks were first seen."""
    ThreadReply.update(sequence=sequence).where(
        ThreadReply.game_id == game.row.id,
        ThreadReply.mark.in_(marks),
        ThreadReply.sequence.is_null(),
    ).execute()


def questions_put(game: LoadedGame, seat: Seat, above: int) -> AboutOrders:
    """The seat's questions of this round that stand above a place in the thread.

    A number means what it did in the last of them.
    """
    replies = ThreadReply.select(ThreadReply.asks).where(
        ThreadReply.game_id == game.row.id,
        ThreadReply.round_id == game.round.id,
        ThreadReply.seat == seat.name,
        ThreadReply.sequence < above,
    )
    loaded = (load_ask(reply.asks) for reply in replies.order_by(ThreadReply.id))
    asks = [ask for ask in loaded if isinstance(ask, AboutOrders)]
    keys = [key for ask in asks for key in ask.orders]
    return AboutOrders(orders=keys, numbered=asks[-1].numbered if asks else [])


def _waiting(game: LoadedGame) -> list[ThreadReply]:
    unsent = (ThreadReply.game_id == game.row.id) & ThreadReply.mark.is_null()
    return list(ThreadReply.select().where(unsent).order_by(ThreadReply.id))


def _with_rationed(game: LoadedGame, replies: list[ThreadReply]) -> list[ThreadReply]:
    """The replies, and the answers to newcomers that were not allowed to cause a post."""
    rationed = visitors.take_waiting(game)
    for one in rationed:
        write(ToThread(game, [one.account] if one.account else []), Notice(one.waiting))
    return _waiting(game) if rationed else replies


def _joined(replies: Sequence[ThreadReply]) -> str:
    return "\n\n".join(dict.fromkeys(reply.bbcode for reply in replies if reply.bbcode))


def _mentions(replies: Sequence[ThreadReply]) -> list[Mention]:
    """One for each member, of the last of their posts that is answered."""
    mentions = [Mention.model_validate(one) for reply in replies for one in reply.mentions]
    mentions.sort(key=lambda mention: bool(mention.post))
    return list({mention.member.name: mention for mention in mentions}.values())


def _link_to_status(game: LoadedGame) -> str:
    """A post's last line, while the status post is up to date."""
    if not (address := status_posts.link(game)):
        return ""
    line = Node(children=[Node("url", address, ["The status post"]), " shows how the game stands."])
    return f"\n\n{to_bbcode(line)}"


def _went_into(game: LoadedGame, replies: Sequence[ThreadReply], outbox_id: int, mark: str) -> None:
    for reply in replies:
        if reply.seat and reply.round_id == game.round.id:
            game.turn(game.seats[reply.seat]).receipt_queued(outbox_id)
        if reply.asks:
            reply.bbcode, reply.mentions, reply.mark = "", [], mark
            reply.save()
        else:
            reply.delete_instance()


def _post(
    game: LoadedGame,
    title: str,
    bbcode: str,
    replies: Sequence[ThreadReply],
    images: Sequence[Image] = (),
    opens: bool = False,
) -> None:
    """Queues a post, whose text includes `replies`.

    Without a login it goes to files, and to the moderator for pasting.
    """
    mark = game.round.mark if opens else secrets.token_hex(5)
    bulletin = Bulletin(title=title, bbcode=bbcode, mark=mark, images=list(images))
    if game.row.board and game.posts_in_thread:
        status_post.make_first(game)
        channel = health.board_out(game.row.board)
        bulletin.bbcode += _link_to_status(game)
        # The replies that share a report's post stand at its end, and its news come first.
        bulletin.mentions, bulletin.mentions_lead = _mentions(replies), not opens
    else:
        channel, dialect = health.FILES, dialect_of(game.board, game.engine)
        bulletin.paste = paste = paste_ready(bbcode, mark, dialect, len(images))
        request = ToPaste(bulletin, paste, dialect, game.row.thread or "")
        letters.write(ToMailbox(game, game.moderator), request)
        saved_pages.note_paste(game, mark)
        # A yes may confirm a question only once that is surely in the thread.
        mark = mark_of_part(mark, len(paste.parts) - 1)
    opens_id = game.round.id if opens else None
    title = f"[{game.name}] {title}"
    queued = outbox.put(channel, game.name, bulletin, title, game.now, game.row.id, opens_id)
    _went_into(game, replies, queued, mark)
