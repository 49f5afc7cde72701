"""A private message that is for no seat: a request to join or to start a game, or a stranger's."""

import re

from ...reading import Reading, fresh_text_of
from ...store.models import Game
from ..messages import Bundle, Message, Notice, ToMember, send
from ..model import accounts, rations
from ..model.game import LIVE, LoadedGame, find_game
from ..model.rations import Rationed
from ..posts import Account, Submission, submit
from . import organisers, replies
from .incoming_message import IncomingMessage
from .newcomers import JOIN_GAME
from .outcome import OVER_THE_RATION, Outcome, ignored

_JOIN = re.compile(
    r"\W*+(?:(?:hi|hello|hey)\b[^.!,\n]{0,20}+\W*+)?"
    r"(?:(?:can|could|may) I |I(?:['’]d| would) like to |I want to |please |let me )?"
    rf"{JOIN_GAME}",
    re.IGNORECASE,
)
_LONGEST_WISH = 1_000
_MOST_GAMES_NAMED = 10


def request(incoming: IncomingMessage, is_in_a_game: bool) -> Outcome | None:
    """Answers a message that asks to start a game or to join one. None if it does neither."""
    return organisers.judge_message(incoming, is_in_a_game) or _join(incoming, is_in_a_game)


def tell_stranger(incoming: IncomingMessage) -> Outcome:
    """Tells a member who is in no game what the judge is, and which games there are."""
    if incoming.may_be_old:
        return ignored("a stranger's")
    games = Game.select().where(LIVE, Game.board == incoming.board, Game.thread.is_null(False))
    threads = [f"{game.name}: {game.thread}" for game in games.limit(_MOST_GAMES_NAMED)]
    notice = Notice(
        "I am a program that keeps the books of games on this board, and no person reads my "
        "messages. You have no seat in any game of mine, so nothing has changed.",
        "To join one, post in its thread:" if threads else "",
        threads,
        organisers.HOW_TO_START if organisers.organiser_of(incoming) else "",
        title="You are in no game",
    )
    return answer(incoming, notice)


def answer(incoming: IncomingMessage, message: Message, game: LoadedGame | None = None) -> Outcome:
    """Answers a member without a seat, a few times a day."""
    context, author = incoming.context, incoming.message.author
    who = f"{author.id}@{incoming.board}"
    if not (rations.may_answer_stranger(context, who) and rations.may_refuse_stranger(context)):
        return OVER_THE_RATION
    rations.count(context, Rationed.REFUSAL, who)
    send(ToMember(context, incoming.board, author, game), message)
    return Outcome("answered a member who has no seat", keep=False)


def _join(incoming: IncomingMessage, is_in_a_game: bool) -> Outcome | None:
    """A player of another game may have orders to give, so theirs must be a request and no more."""
    author = incoming.message.author
    text = fresh_text_of(incoming.message.body)[:_LONGEST_WISH]
    if is_in_a_game:
        found = _JOIN.fullmatch(text)
    else:
        found = _JOIN.match(text) or _JOIN.match(incoming.subject)
    row = find_game(found[1]) if found else None
    if not (found and row) or row.board != incoming.board or row.moved_to is not None:
        return None
    game = LoadedGame(incoming.context, row)
    if incoming.may_be_old or accounts.holder_of(game, author.name, author.id):
        return None
    reading = Reading(text=text, commands=[f"join {found[2]}".strip()])
    account = Account(author.name, author.id)
    result = submit(game, Submission(None, incoming.source, reading, True, account=account))
    if accounts.holder_of(game, author.name, author.id):
        incoming.record(game)
        return Outcome(f"joined {game.name}")
    return answer(incoming, Bundle(*replies.answers_in(result), title=f"Joining {game.name}"), game)
