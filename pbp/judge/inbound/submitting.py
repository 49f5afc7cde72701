"""Submitting a mail or a private message as a seat's post, and answering it."""

from dataclasses import replace

from ... import rulebooks
from ...budget import OverLimit
from ...rawmail import KEY
from ...reading import Reading
from ...reading.result import excerpt
from ...store.models import Seat
from ..messages import Bundle, Message, Notice, ToAuthor, send, wording
from ..messages.receipts import Receipt
from ..model import privacy, rations, saved_pages
from ..model.game import LoadedGame
from ..model.questions import AboutCommand, AboutHeldPost
from ..posts import Note, Result, Submission, Timing, amends, submit
from ..posts.chatting import is_short, with_chatty_answer
from . import held_posts, passing_on, replies
from .held_posts import Origin
from .incoming import Incoming
from .incoming_message import IncomingMessage
from .outcome import Outcome, ignored

_QUOTED = 300
_FILE_NOT_USED = Notice(
    'I have not used your attachment. To play by it, send it again with the line "!amend".'
)
_LAST_OF_THE_DAY = Notice(
    "For a day, I may not answer any more mail that I cannot be sure is yours. "
    "A reply to this mail, from this address, is read as usual."
)


def submit_private(
    incoming: Incoming | IncomingMessage,
    game: LoadedGame,
    sent: Submission,
    origin: Origin,
    news: Notice | None = None,
) -> Outcome:
    """Every post gets a reply, unless it is a machine's. `news` goes at the head of that."""
    seat = sent.author
    assert seat, "only a seat's mail is submitted"
    if game.row.restored_at and not sent.proven:
        return leave_unplaced(incoming, game, seat, sent.reading)
    unused: Notice | None = None
    if isinstance(incoming, Incoming) and game.row.thread:
        from .saved_pages import mailed  # It takes memory that a mail host need not spend.

        if incoming.follows_its_pages:
            news = news or mailed.account(game)
        elif not news:
            about_pages = mailed.receive(incoming, game, sent)
            if isinstance(about_pages, Outcome):
                return about_pages
            if seat.moderator and saved_pages.are_needed(game):  # The mail was for the file.
                news = about_pages
            else:
                unused = about_pages
    sent = with_chatty_answer(game, sent)
    files = _attached(incoming, game, seat)
    is_amending = any(map(amends, sent.reading.commands))
    sent = replace(sent, files=files) if is_amending else sent
    result = submit(game, sent)
    incoming.record(game)
    if not sent.proven:
        rations.count_unproven(game.context, seat.address or "")
    if result.ignored and not news:
        return ignored("the same text again, with no order")
    file_not_used = _FILE_NOT_USED if files and not is_amending else None
    answer = _answer(game, seat, sent, result, origin, has_news=bool(news))
    if answer and not (answer.asks or unused or file_not_used or news or result.hold):
        answer = passing_on.offer(game, seat, result, sent.reading.text, incoming.subject) or answer
    if messages := [one for one in (unused, file_not_used, news, answer) if one]:
        _reply(incoming, game, seat, sent.proven, messages)
    note = f"{'held' if result.hold else 'taken'} for {seat.name} in {game.name}"
    return Outcome(note, keep=sent.proven)


def _answer(
    game: LoadedGame, seat: Seat, sent: Submission, result: Result, origin: Origin, has_news: bool
) -> Message | None:
    """What the author is told of the post itself, if anything."""
    if result.hold:
        question = held_posts.question(game, seat, result, origin)
        return Bundle(question, *replies.answers_to_questions(result), title=question.title)
    if has_news and result.is_empty:
        # The address may have tried to answer these.
        return Receipt(game, seat) if game.turn(seat).orders.questions else None
    if again := _question_again(game, seat, sent, result):
        return Bundle(again, *replies.answers_in(result), title=again.title)
    return replies.in_private(game, seat, result, origin.noun)


def _reply(
    incoming: Incoming | IncomingMessage,
    game: LoadedGame,
    seat: Seat,
    proven: bool,
    messages: list[Message],
) -> None:
    """Sends the messages as one, under the title of the last."""
    title = messages[-1].title
    if not proven and not rations.unproven_left(game.context, seat.address or ""):
        messages = [*messages, _LAST_OF_THE_DAY]
    author = ToAuthor(game, seat, incoming.answering, proven)
    send(author, Bundle(*messages, title=title) if len(messages) > 1 else messages[0])


def _attached(
    incoming: Incoming | IncomingMessage, game: LoadedGame, seat: Seat
) -> dict[str, bytes]:
    """The rulebook and the price lists in a moderator's mail about a rulebook's game."""
    if not rulebooks.of(game.rules) or not game.moderates(seat):
        return {}
    try:
        return incoming.files(rulebooks.ATTACHMENTS)
    except OverLimit:  # The reading has said so.
        return {}


def _question_again(
    game: LoadedGame, seat: Seat, sent: Submission, result: Result
) -> Notice | None:
    """Repeats a question about a command or a held mail, after a short reply that said nothing."""
    seen, held = sent.seen, game.turn(seat).held
    beside_commands = replace(result, contents=result.contents.but(commands=[]), notes=[])
    is_unclear = result.is_empty or (beside_commands.is_empty and Note.NOT_READY in result.notes)
    # A moderator's "ok" confirms little, and no receipt would put the question again.
    is_brief = is_short(result.contents.story) or (seat.moderator and sent.reading.answer)
    if not (is_unclear and is_brief and sent.timing is Timing.OPEN):
        return None
    if isinstance(seen, AboutCommand):
        requests = [f"!{seen.command}"]
    elif held and seen == AboutHeldPost(ticket=held.ticket):  # Not if it is about an address too.
        requests = wording.requests_in(held.contents)
    else:
        return None
    question = "Shall I go ahead with this? Reply yes or no."
    return Notice(replies.UNCLEAR, question, requests, title="A question", asks=seen)


def leave_unplaced(
    incoming: Incoming | IncomingMessage, game: LoadedGame, seat: Seat, reading: Reading
) -> Outcome:
    """Notes a mail whose key a backup does not know. It may have been for any later round."""
    incoming.record(game)
    orders = [*reading.orders, *(question.order for question in reading.questions)]
    gist = [order.text for order in orders] + [cancel.source for cancel in reading.cancels]
    gist += [request.source for request in reading.requests]
    gist += [f"!{command}" for command in reading.commands]
    if len(reading.text) <= _QUOTED or not gist or reading.ruling:
        gist = [line for line in reading.text.split("\n") if line.strip()]
    if gist:
        text = privacy.made_public(excerpt("; ".join(gist), _QUOTED))
        game.turn(seat).leave_unplaced(f'"{text}", under "{_title_of(incoming.subject)}"')
    return Outcome(f"not placed for {seat.name} in {game.name}", keep=False)


def _title_of(subject: str) -> str:
    return excerpt(KEY.sub("", subject).rstrip("# "), 80)
