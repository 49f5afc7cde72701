"""The question about a mail or a private message that was held."""

from dataclasses import dataclass

from ...store.models import Seat
from ..messages import Message, Notice, wording
from ..model.contents import Contents
from ..model.game import LoadedGame
from ..model.questions import AboutHeldPost
from ..posts import Hold, Note, Result
from .replies import NOTES

FAILS_DMARC = (
    "It fails DMARC, which is my mail server's check of who sent it, and I never act on such a "
    "mail. If it was yours, send your reply through the mail server that belongs to your address."
)


@dataclass(frozen=True)
class Origin:
    """Where a private post came from."""

    other: str | None = None
    """Its From, if that is not known to be the player's."""
    fails_dmarc: bool = False
    offered: str | None = None
    """The address that a yes would make known for the seat."""
    by_message: bool = False
    """It is a board's private message, and no mail."""
    by_saved_page: bool = False
    """It is a post in the thread, which a saved page has shown late."""

    @property
    def noun(self) -> str:
        return "message" if self.by_message else "mail"


def question(game: LoadedGame, seat: Seat, result: Result, origin: Origin) -> Message:
    """Shows what a held post would do and asks for a yes, or says that it would do nothing."""
    number, held, contents = game.state.round, game.turn(seat).held, result.contents
    why = _why(game, result, origin)
    untaken = [line for line in contents.lines if not line.gives_an_order]
    if result.hold is Hold.SUPERSEDED:
        untaken = contents.lines
    not_taken = ("Not taken as orders:", named) if (named := wording.named(untaken)) else ()
    about_the_address = _about_the_address(game, seat, origin)
    # An answer that could not be trusted may have been to the held post, so that is shown again.
    was_answered = Note.NO_OPEN_QUESTION in result.notes and (origin.other or origin.fails_dmarc)
    is_unanswered = result.hold in (Hold.SUPERSEDED, Hold.NO_PLAIN_YES)
    asks_again = is_unanswered or (held and held.awaited and was_answered)
    if held and (contents.asks_for_something or asks_again):
        dropped = "; ".join(result.displaced)
        title, advice = _asking_for_a_yes(number, held.contents)
        notice = Notice(
            f"{why} Nothing has changed yet. I am holding this:",
            wording.requests_in(held.contents),
            *not_taken,
            f"It takes the place of the {origin.noun} that I held before. "
            f"Dropped: {wording.with_full_stop(dropped)}"
            if dropped
            else "",
            advice,
            about_the_address,
            "" if held.proven else "The round does not wait for this answer.",
            title=title,
            asks=AboutHeldPost(ticket=held.ticket, sender=origin.offered),
        )
    else:
        advice = f"To give orders, reply to this {origin.noun}."
        notes = [NOTES[note] for note in result.notes] or ["I found no orders in it."]
        if result.hold is Hold.NO_PLAIN_YES:
            notes = []
        if Note.NO_OPEN_QUESTION in result.notes:
            advice = f"To answer a question, reply to the {origin.noun} that asks it."
            if result.hold is Hold.UNPROVEN:
                notes = ["Its yes or no changed nothing."]
        text = " ".join([why, *notes, "" if seat.moderator else "Your turn is as it was."]).strip()
        notice = Notice(
            text,
            *not_taken,
            about_the_address,
            advice,
            title=f"Round {number}: nothing has changed",
        )
        if origin.offered:
            notice.title = "Is this address yours?"
            notice.asks = AboutHeldPost(ticket="", sender=origin.offered)
    if result.hold is not Hold.UNPROVEN:
        notice.receipt_for = seat
    return notice


def _why(game: LoadedGame, result: Result, origin: Origin) -> str:
    if result.hold is Hold.LATE and origin.by_message:
        return f"You wrote before the report that opens round {game.state.round} was out."
    if result.hold is Hold.ANOTHER_GAME:
        return f"I cannot tell whether this is for round {game.state.round} of {game.name}."
    if result.hold is Hold.MAY_REPEAT and origin.by_message:
        return "A message of yours was in my box when I first read it, so it may be an old one."
    if result.hold is Hold.LATE:
        return f"You replied to a mail from before round {game.state.round} opened."
    if result.hold is Hold.SUPERSEDED:
        return f"Another {origin.noun} has come since the question that you answered."
    if result.hold is Hold.NO_PLAIN_YES:
        return 'This needs a plain "yes" or "no".'
    if result.hold is Hold.OVERTAKEN and origin.by_saved_page:
        return (
            "A saved page has shown me a post of yours in the thread. It may be older than what "
            "you sent me in private, and would change what that did."
        )
    if result.hold is Hold.OVERTAKEN:
        return (
            "A mail of yours has arrived after one that is dated later, "
            "and would change what that one did."
        )
    if result.hold is Hold.MAY_REPEAT:
        return "A mail of yours has arrived that may have counted once already."
    sender = origin.other or "your address"
    text = f"A mail came from {sender}, and I cannot be sure that it is yours."
    return f"{text} {FAILS_DMARC}" if origin.fails_dmarc else text


def _asking_for_a_yes(number: int, held: Contents) -> tuple[str, str]:
    """The question's title, and its advice."""
    if held.bears_on_orders:
        advice = f"Reply yes to give it for round {number}, or reply with other orders."
        return f"Round {number}: are these your orders?", advice
    return f"Round {number}: did you mean this?", "Reply yes to go ahead, or no to drop it."


def _about_the_address(game: LoadedGame, seat: Seat, origin: Origin) -> str:
    if origin.offered:
        return (
            f"Reply yes only if {origin.offered} is your own address. "
            f"After a yes, replies from there count as {seat.name}'s."
        )
    if origin.other and game.moderates(seat):
        return (
            "A moderator's mail counts only from the address that this mail was sent to. "
            'To move to another, write "!address NEW" from here, or ask the host.'
        )
    return ""
