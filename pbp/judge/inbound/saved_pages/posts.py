"""What differs for a post that comes from a saved page, where anything may have been altered."""

from dataclasses import replace

from ....messages import ThreadPost
from ....reading import Reading
from ....reading.result import excerpt
from ....store import inbox
from ....store.models import ForumPost, Inbox
from ...messages import Notice, ToMailbox, ToThread, send
from ...model import accounts, privacy, saved_pages
from ...model.game import LoadedGame
from ...posts import Result, topics
from .. import held_posts
from ..visits import Visit

_NO_ADDRESS = (
    'I read your post from a saved page, and change no address on the word of one. Send "!address" '
    'by mail from the address that I have, or ask the moderator to use "!replace".'
)
_LONGEST_COMMAND = 200


def was_ever_saved(message: Inbox) -> bool:
    """Whether any revision of the post came from a saved page, which may name another author."""
    its = (Inbox.channel == message.channel) & (Inbox.source == message.source)
    return Inbox.select().where(its, Inbox.digest.startswith(inbox.SAVED)).exists()


def is_for_a_void_round(game: LoadedGame, post: ForumPost) -> bool:
    """Whether it was made for a round that an undo has taken back, before any page showed it."""
    latest = saved_pages.of(game.row).latest
    return bool(latest and latest.void and latest.void[0] < post.sequence < latest.void[1])


def with_known_account(game: LoadedGame, post: ThreadPost) -> ThreadPost:
    """The post with no account number but one that the board itself has shown.

    A seat keeps the first number that it is seen with, so a false one would lock its player out.
    """
    theirs = [one for one in game.people if accounts.is_theirs(one, post.author, post.author_id)]
    if holder := min(theirs, key=lambda one: not one.account_id, default=None):
        known = {"author": holder.account, "author_id": holder.account_id or ""}
        return post.model_copy(update=known)
    has_a_holders_name = any(accounts.is_theirs(one, post.author, "") for one in game.people)
    return post if has_a_holders_name else post.model_copy(update={"author_id": ""})


def written_at(visit: Visit, source: str) -> float | None:
    """When a new post was made at the earliest, if its author has written in private too.

    A page comes days late, so the post may be older than a mail that has counted already.
    """
    if not visit.is_saved or not visit.held:
        return None
    turn = visit.game.turn(visit.held)
    if turn.public_post(source) or not any(post.sealed for post in turn.posts):
        return None
    return float(visit.post.posted_at or visit.game.round.opened_at)


def ask_about_held(visit: Visit, result: Result) -> None:
    """Asks about a post that would undo a later mail. The thread must not hear of that mail."""
    assert visit.held, "only a seat's post is held"
    origin = held_posts.Origin(by_saved_page=True)
    question = held_posts.question(visit.game, visit.held, result, origin)
    send(ToMailbox(visit.game, visit.held), question)


def without_a_new_address(visit: Visit) -> Reading:
    """The reading less any "!address", by which whoever altered the page would take the seat."""
    reading = visit.reading
    others = [line for line in reading.commands if topics.name_of(line) != "address"]
    if visit.held and others != reading.commands:
        send(ToThread(visit.game, [visit.post.author], visit.post), Notice(_NO_ADDRESS))
    return replace(reading, commands=others)


def note_deed(visit: Visit, what: str) -> None:
    """Keeps what a post has done besides giving orders, for the announcement."""
    saved_pages.add_news(visit.game, privacy.made_public(f"{visit.post.author}: {what}"))


def note_deeds(visit: Visit, result: Result) -> None:
    """The same, for a post's description and commands."""
    if result.contents.traits and not result.description_refused:
        note_deed(visit, f"set their {', '.join(result.contents.traits)}")
    for answer in result.answers:
        if answer.refusal or not topics.changes_something(answer.command, visit.game.round.number):
            continue
        # A command that was made from everyday words may have been filled in from a secret.
        is_as_posted = answer.command in visit.reading.commands
        command = answer.command if is_as_posted else topics.name_of(answer.command)
        note_deed(visit, excerpt(f"!{command}", _LONGEST_COMMAND))
