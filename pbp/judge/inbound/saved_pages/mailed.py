"""Pages that are attached to a mail: whose are taken, and what their sender hears.

A mail whose pages are taken is judged a second time, behind their posts. Only then can it be
answered post by post, and a command beside the pages, such as "!start", act on what they held.
"""

import re

from ....budget import OverLimit
from ....errors import Refusal
from ....pages.archives import SavedFile
from ....store import health, inbox
from ....store.models import Seat
from ...messages import Notice, ToAuthor, ToMailbox, send
from ...messages.saved_pages import HOW_TO_SAVE, host_command
from ...model import deadlines, rations, saved_pages
from ...model.game import LoadedGame
from ...model.status import GameStatus
from ...posts import Submission
from .. import readings
from ..held_posts import FAILS_DMARC
from ..incoming import Incoming
from ..outcome import Outcome
from .taking import take

MOST_POSTS_NAMED = 200
_NOT_TAKEN = "Your saved page was not taken"
_SPEAKS_OF_A_PAGE = re.compile(r"\b(?:here|attach\w*|saved)\b.{0,30}\bpages?\b", re.I)
_NO_PAGES = (".pdf", ".png", ".jpg", ".jpeg")


def receive(incoming: Incoming, game: LoadedGame, sent: Submission) -> Outcome | Notice | None:
    """An Outcome if that is all for now, or a Notice of an attachment that was not used."""
    author = sent.author
    assert author, "only a seat's mail is submitted"
    if not (files := _files(incoming)):
        return _about_no_page(incoming, game, author, sent.reading.text)
    try:
        take(game, files, _supplier(incoming, game, author, sent.proven))
    except Refusal as refusal:
        return _refuse(incoming, game, sent, author, refusal)
    inbox.queue_behind_pages(incoming.mail.raw, incoming.junk, game.now)
    return Outcome(f"a saved page for {game.name}", keep=False)


def _files(incoming: Incoming) -> list[SavedFile]:
    """A mail cannot be older than what it carries."""
    try:
        pages = incoming.mail.pages()
    except OverLimit:  # The reading has said so.
        return []
    return [SavedFile(name or "The attachment", data, incoming.sent_at) for name, data in pages]


def _about_no_page(incoming: Incoming, game: LoadedGame, author: Seat, text: str) -> Notice | None:
    """Answers a moderator who seems to have meant to send a page, and sent a picture or nothing."""
    if author not in saved_pages.suppliers(game) or not saved_pages.are_needed(game):
        return None
    try:
        pictures = incoming.files(_NO_PAGES)
    except OverLimit:
        return None
    if pictures:
        why = "I cannot read the thread from a picture or a PDF."
    elif _SPEAKS_OF_A_PAGE.search(text):
        why = "No saved page was attached to your mail."
    else:
        return None
    return Notice(why, HOW_TO_SAVE, title=_NOT_TAKEN)


def _supplier(incoming: Incoming, game: LoadedGame, author: Seat, proven: bool) -> Seat:
    """The moderator who sent the pages. Raises a Refusal if they are anybody else's."""
    ask_the_host = f"Ask the host to save the page and run: {host_command(game.name)}"
    played = saved_pages.seat_played_by(game, author) if author.moderator else author
    if played and game.moderates(author):
        raise Refusal(
            "A saved page can be altered, so I take none from a moderator who plays, and you "
            f"play {played.name}. {ask_the_host}"
        )
    if played:
        raise Refusal(
            "A saved page can be altered, so I take one only from the host, or from a moderator "
            "who does not play. To give me your own orders, write them in your mail."
        )
    if incoming.fails_dmarc:
        raise Refusal(f"A mail with a saved page came in your name. {FAILS_DMARC}")
    if not proven:
        raise Refusal(
            f"A mail with a saved page came from {incoming.mail.sender}, and I cannot be sure that "
            f"it is yours, or that it is for {game.name}. If it is, attach the page to a reply to "
            "this mail, from the address that this mail was sent to."
        )
    return author


def _refuse(
    incoming: Incoming, game: LoadedGame, sent: Submission, author: Seat, refusal: Refusal
) -> Outcome | Notice:
    """A moderator's "!close" beside a page counts on that page, so it falls with it."""
    is_cut_off = health.get(health.thread_in(game.row)).failing_since
    if not author.moderator or (sent.reading.text and not is_cut_off):
        return Notice(f"I have not read the page that you attached. {refusal}", title=_NOT_TAKEN)
    notice = Notice(
        str(refusal),
        "Nothing has changed, and no round closes until I have read the thread.",
        "I have not acted on the rest of your mail either." if sent.reading.text else "",
        title=_NOT_TAKEN,
    )
    incoming.record(game)
    if not sent.proven:
        rations.count_unproven(game.context, author.address or "")
    if game.row.restored_at and (incoming.sent_at or game.now) >= game.row.restored_at:
        # A restored game answers no author until it has caught up, which takes a good page.
        send(ToMailbox(game, author, answering=incoming.answering), notice)
    else:
        send(ToAuthor(game, author, incoming.answering, sent.proven), notice)
    return Outcome(f"a saved page for {game.name} that was refused", keep=False)


def account(game: LoadedGame) -> Notice | None:
    """What was made of each post in the latest pages, and what the round now waits for."""
    if not (latest := saved_pages.of(game.row).latest):
        return None
    lines = readings.lines_about(game.row, latest.first_post)
    if left_out := len(lines[:-MOST_POSTS_NAMED]):
        lines = [f"({left_out} earlier posts)", *lines[-MOST_POSTS_NAMED:]]
    return Notice(
        "This is what I made of each post:", lines, _outlook(game), title="I have read your page"
    )


def _holds_it(game: LoadedGame, seat: Seat) -> bool:
    """Whether a seat that has posted keeps the round open, by a "!wait" or by a recent doubt."""
    turn = game.turn(seat).row
    is_in_doubt = turn.doubt_at is not None and turn.doubt_at + game.settings.settle > game.now
    return bool(turn.waiting or is_in_doubt)


def _outlook(game: LoadedGame) -> str:
    if game.status is GameStatus.GATHERING:
        return f"These seats are still open: {', '.join(seat.name for seat in game.open_seats)}."
    if game.status is not GameStatus.PLAYING:
        return ""
    number, deadline = game.round.number, game.round.deadline
    if not game.awaited:
        text = f"Everyone has posted for round {number}."
        if not (holding := [seat.name for seat in game.players_due if _holds_it(game, seat)]):
            return text
        return (
            f"{text} It waits for another word from {', '.join(holding)}, who may want to change "
            "something. Paste any reply of mine, and send another page once they have answered. "
            f'If the wait runs out first, I will ask you for one. "!close round {number}" ends it.'
        )
    text = f"I have no orders for round {number} from {', '.join(s.name for s in game.awaited)}."
    if asked := [seat.name for seat in game.awaited if game.turn(seat).orders.awaiting_a_yes]:
        text += f" I have a question for {', '.join(asked)}, so please paste my reply."
    if deadline and deadline <= game.now:
        ends = deadline + game.settings.grace_period
        grace = f" Its grace ends on {game.settings.in_words(ends)}, when I will ask for a page."
        return f"{text} The deadline has passed.{grace if ends > game.now else ''}"
    due = f" They are due {deadlines.in_words(game)}." if deadline else ""
    return f"{text}{due} Send me another page when everyone has posted."
