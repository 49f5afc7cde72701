"""Starting a game by mail or private message: whose request one is, and what it answers."""

from functools import partial

from .... import rulebooks
from ....addresses import same_mailbox
from ....budget import OverLimit
from ....config import Organiser
from ....fingerprints import keys_in
from ....rawmail import KEY
from ....reading import fresh_text_of
from ....reading.new_games import asks_for_a_game, has_an_address, yes_or_no
from ....store import health
from ....store.models import Outbox, Proposal
from ...messages import Message, ToAddress, ToMember, send
from ...model import proposals, rations
from ..incoming import Incoming
from ..incoming_message import IncomingMessage
from ..outcome import OVER_THE_RATION, REPEAT, Outcome, ignored
from ..senders import seats_by_address
from .asking import HOW_TO_START, Asking, converse

__all__ = ["HOW_TO_START", "judge_mail", "judge_message", "organiser_of"]


def judge_mail(incoming: Incoming) -> Outcome | None:
    """Answers an organiser's request, or their reply about one. None for any other mail.

    Anyone can write an organiser's From, so the answer goes to the configured address, and only
    its key can start the game.
    """
    context, mail = incoming.context, incoming.mail
    by_mail = (one for one in context.config.all_organisers if not one.board)
    organiser = next((one for one in by_mail if same_mailbox(one.contact, mail.sender)), None)
    if not organiser:
        return None
    text, proposal = fresh_text_of(mail), proposals.with_key(organiser, keys_in(mail.headers))
    if not proposal and asks_for_a_game(mail.subject) and not asks_for_a_game(text):
        text = f"{mail.subject}\n{text}"
    if not proposal and not asks_for_a_game(text):
        return None
    if proposal and _is_a_players_post(incoming, organiser, text):
        return None
    if incoming.fails_dmarc or (incoming.junk and not proposal):
        return ignored("a request for a game that may be forged")
    if incoming.is_a_repeat:
        return REPEAT
    if not proposal:
        if not rations.unproven_left(context, organiser.contact):
            return OVER_THE_RATION
        rations.count_unproven(context, organiser.contact)
    try:
        files = mail.files(rulebooks.ATTACHMENTS)
    except OverLimit:  # The answer asks for the rulebook.
        files = {}
    incoming.record(None)

    def answer(message: Message, key: str) -> None:
        send(ToAddress(context, organiser.contact, mail.message_id, key), message)

    return converse(Asking(context, organiser, answer), text, files, proposal)


def _is_a_players_post(incoming: Incoming, organiser: Organiser, text: str) -> bool:
    """Whether a reply about a request may be orders, as none is open and its author plays."""
    latest = proposals.latest(organiser)
    if (latest and latest.request) or asks_for_a_game(text) or yes_or_no(text) is not None:
        return False
    return any(not seat.moderator for seat in seats_by_address(incoming))


def judge_message(incoming: IncomingMessage, is_in_a_game: bool) -> Outcome | None:
    """The same, for a private message."""
    organiser = organiser_of(incoming)
    if not organiser:
        return None
    text, files = fresh_text_of(incoming.message.body), incoming.files(rulebooks.ATTACHMENTS)
    if asks_for_a_game(incoming.subject) and not asks_for_a_game(text):
        text = f"{incoming.subject}\n{text}"
    proposal = _answered(incoming, organiser, text, is_in_a_game)
    if not proposal and not asks_for_a_game(text):
        if is_in_a_game or not (files or has_an_address(text)):
            return None
        text = f"!new {text}"  # It can be meant for nothing else.
    incoming.record(None)
    asking = Asking(incoming.context, organiser, partial(_answer_by_message, incoming))
    return converse(asking, text, files, proposal)


def organiser_of(incoming: IncomingMessage) -> Organiser | None:
    """The organiser who wrote a private message, if one did."""
    author = Organiser(f"@{incoming.message.author.name}", incoming.board)
    is_listed = any(one.key == author.key for one in incoming.context.config.all_organisers)
    return author if is_listed else None


def _answer_by_message(incoming: IncomingMessage, message: Message, key: str) -> None:
    send(ToMember(incoming.context, incoming.board, incoming.message.author, key=key), message)


def _answered(
    incoming: IncomingMessage, organiser: Organiser, text: str, is_in_a_game: bool
) -> Proposal | None:
    """The proposal that a message is about. Whatever may be for a running game is left to that."""
    if is_in_a_game and text.startswith("!") and not asks_for_a_game(text):
        return None
    if incoming.is_a_reply:
        tokens = [token.lower() for token in KEY.findall(incoming.subject)]
        return proposals.with_key(organiser, tokens)
    may_be_orders = is_in_a_game and yes_or_no(text) is None
    if may_be_orders or asks_for_a_game(text) or incoming.names_some_game:
        return None
    return _shown_last(incoming, organiser)


def _shown_last(incoming: IncomingMessage, organiser: Organiser) -> Proposal | None:
    """The open proposal that was the judge's last word to the organiser, if one was."""
    proposal = proposals.latest(organiser)
    if not proposal or not proposal.request:
        return None
    channel = health.messages_out(incoming.board)
    theirs = (Outbox.channel == channel) & (Outbox.destination == organiser.contact)
    last = Outbox.select().where(theirs).order_by(Outbox.id.desc()).first()
    was_seen = last and last.left_at and last.left_at < incoming.received_at
    return proposal if was_seen and not last.game_id else None
