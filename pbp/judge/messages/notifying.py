"""Getting a player to see a reply in the thread."""

from collections.abc import Sequence

from ... import markers
from ...budget import OverLimit, counting
from ...markup import parse_bbcode, to_text
from ...messages import Member, Mention, ThreadPost
from ...reading.result import excerpt
from ..model.game import LoadedGame
from ..model.privacy import made_public
from .audiences import ToThread
from .message import Bundle, Medium, Message, Notice, Viewer

_LONGEST_OPENING = 60


def mentions(to: ToThread) -> list[Mention]:
    """Those whom the board should notify of a message."""
    if post := to.answering:
        member = Member(name=post.author, id=post.author_id)
        return [Mention(member=member, post=post.id, opening=_opening(post))]
    ids = {one.account.casefold(): one.account_id for one in to.game.people if one.account}
    members = (Member(name=name, id=ids.get(name.casefold()) or "") for name in to.accounts)
    return [Mention(member=member) for member in members]


def board_notifies(game: LoadedGame) -> bool:
    """False where the judge's own posts can notify nobody: MyBB has neither mentions nor alerts."""
    return not (game.posts_in_thread and game.board and game.board.engine == "mybb")


class Nudge(Message):
    """A private copy of replies in the thread. A yes to it counts as one in the thread would."""

    title = "Your post needs a look"

    def __init__(self, game: LoadedGame, replies: Sequence[Message]) -> None:
        self._game, self._replies = game, Bundle(*replies)
        self.asks = self._replies.asks

    def bbcode(self, viewer: Viewer) -> str:
        lead = Notice("I have replied to your post in the thread:", title=self.title)
        reply = self._replies.bbcode(Viewer.of(self._game, Medium.THREAD))
        where = Notice(f"The thread is at {self._game.row.thread}")
        return "\n\n".join([lead.bbcode(viewer), reply, where.bbcode(viewer)])


def _opening(post: ThreadPost) -> str:
    """The first words that the post's author wrote, as opposed to quoted or struck out."""
    try:
        with counting():
            text = to_text(parse_bbcode(post.body), reading=True)
    except OverLimit:
        return ""
    lines = (line.strip() for line in text.split("\n"))
    own = (line for line in lines if line and line[0] != ">" and not markers.find(line))
    return excerpt(made_public(next(own, "")), _LONGEST_OPENING)
