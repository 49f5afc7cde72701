"""What a spectator hears in a thread, apart from the answer to a sign-up."""

import re
from dataclasses import replace

from rapidfuzz.distance import OSA

from ...reading import Intent, Reading, SignUp, Subject
from ...store.models import Seat
from ..messages import Bundle, Message, Notice, ToModerator, send, wording
from ..messages import visitors as thread
from ..model import privacy, visitors
from ..model.game import LoadedGame
from .outcome import Outcome
from .visits import Visit

_ONCE = "I answer a spectator once a round."
_SEPARATORS = re.compile(r"[\s_.-]")
_SHORTEST_SLIP = 4
"""In letters. Shorter names that differ in one are different names."""
_LONGEST_ONE_SLIP = 8


def with_question(visit: Visit, sign_up: SignUp | None) -> Reading:
    """The reading, with the command that answers what a spectator clearly asks the judge.

    A question about the seats needs no command, and is answered here.
    """
    reading, intent = visit.reading, sign_up.intent if sign_up else Intent.NONE
    if intent is Intent.ASK_ABOUT_SEATS and not visit.may_be_old:
        answer(visit, [])
        return reading
    is_called = _calls_on_the_judge(visit)
    subjects = {inquiry.subject for inquiry in reading.inquiries}
    if intent is Intent.ASK_ABOUT_THE_GAME or Subject.START in subjects:
        return replace(reading, commands=["help"])
    for inquiry in reading.inquiries:
        if is_called or inquiry.subject is Subject.RULES:
            return replace(reading, commands=[f"help {privacy.made_public(inquiry.text)}"])
    return reading


def _calls_on_the_judge(visit: Visit) -> bool:
    user = visit.game.board.user if visit.game.board else None
    names = "|".join(map(re.escape, filter(None, ["judge", user])))
    calls = rf"@(?:{names})\b|(?:^|[.!?] )(?:\w{{1,5}} )?(?:{names}) ?[,:]|, (?:{names}) ?\?"
    return bool(re.search(calls, visit.reading.text, re.IGNORECASE | re.MULTILINE))


def answer(visit: Visit, messages: list[Message]) -> None:
    """Gives a spectator their one answer of the round, which ends with how to join."""
    game = visit.game
    last = Notice(f"{wording.how_to_get_in(game)} {_ONCE}")
    thread.answer(game, visit.person, Bundle(*messages, last))


def report_look_alike(visit: Visit, sign_up: SignUp | None) -> Outcome | None:
    """Answers a post from an account that may be a seat's, wrongly spelt. None for any other.

    The moderator is told once. The seat is not handed over: anyone can register such a name.
    """
    game, author, reading = visit.game, visit.post.author, visit.reading
    unseen = (one for one in game.people if one.account and not _was_seen(game, one))
    holder = next((one for one in unseen if _are_alike(one.account or "", author)), None)
    if not holder or not sign_up or visit.may_be_old:
        return None
    if any(game.seats[name].vacant for name in sign_up.preference.seats):
        return None  # Whoever asks for an open seat does not think that they have one.
    is_news = visitors.is_a_new_look_alike(game, holder.account or "", author)
    if not (is_news or reading.bears_on_orders):
        return None
    if holder.moderator:
        whose, who = "The moderator's account", "the host"
        fix = f'run "pbp game do {game.name} moderator add @{author}"'
    else:
        whose, who = f"The account of {holder.name}", "the moderator"
        fix = f'write "!replace {holder.name} with @{author}"'
    spelt = f'{whose} is down as "{holder.account}"'
    if is_news:
        text = (
            f'{spelt}, which has not posted. "{author}" has, and I took nothing from that post. '
            f"If they are the same person, {fix}."
        )
        send(ToModerator(game), Notice(text, title=f"Is {author} {holder.account}?"))
    text = (
        f"{spelt}, so I took nothing from your post. If that is meant to be you, {who} can {fix}."
    )
    thread.tell(game, visit.person, f"{text} Then please post again.")
    return Outcome(f"a spectator's, whose name is like {holder.account}")


def _was_seen(game: LoadedGame, person: Seat) -> bool:
    """A feed shows no account's number, so there a turn has to do."""
    return bool(person.account_id or person.on_time or game.turn(person).row.posted)


def _are_alike(one: str, other: str) -> bool:
    one, other = (_SEPARATORS.sub("", name).casefold() for name in (one, other))
    shorter = min(len(one), len(other))
    if shorter < _SHORTEST_SLIP:
        return one == other
    slips = 1 if shorter <= _LONGEST_ONE_SLIP else 2
    return OSA.distance(one, other, score_cutoff=slips) <= slips
