"""Mail from an address that has no seat yet: a request to join, or an answer to an invitation."""

import re
from dataclasses import replace

from ...durations import DAY
from ...errors import Refusal
from ...reading import Mail, Reading, read_mail
from ...store.models import ReplyKey, Seat
from ..messages import Notice, ToMailbox, keys, send
from ..model.context import Context
from ..model.game import LoadedGame, find_game
from ..model.questions import AboutSeat, Invitation
from ..model.readers import reader_for
from ..seats import invitations
from .outcome import Outcome, ignored

MOST_REQUESTS_A_DAY = 3
_REQUEST = re.compile(r"\s*!?\s?join\s+(?:game\s+)?(\w[\w.-]*\w|\w)[ ,.]*(.*)", re.IGNORECASE)


def request(context: Context, mail: Mail) -> Outcome | None:
    """Answers "join GAME", in a mail's subject or first line. None if it is no such mail."""
    text = mail.opening_text() if mail.size < 1_000_000 else ""
    found = _REQUEST.match(text) or _REQUEST.match(mail.subject)
    row = find_game(found[1]) if found else None
    if not found or not row:
        return None
    if keys.sent_to_stranger(mail.sender, context.now - DAY) >= MOST_REQUESTS_A_DAY:
        return ignored("too many requests to join")
    game = LoadedGame(context, row)
    newcomer = ToMailbox(game, None, mail.sender, mail.message_id)
    try:
        send(newcomer, invitations.invite_to_seat(game, mail.sender, found[2], text))
    except Refusal as refusal:
        send(newcomer, Notice(str(refusal), title="You cannot join"))
        return Outcome("refused a request to join")
    return Outcome("asked to confirm a seat")


def answer(
    game: LoadedGame, mail: Mail, key: ReplyKey, invitation: Invitation
) -> tuple[Seat | None, Reading]:
    """Acts on the answer to an invitation.

    Returns the seat that the sender now has, if any, and what else their mail says.
    """
    holder = game.person(key.seat_id)
    wanted = holder
    if isinstance(invitation, AboutSeat):
        wanted = invitations.seat_on_offer(game, invitation)
    reading = read_mail(reader_for(game, wanted), mail)
    keys.spend(key)
    sender = ToMailbox(game, holder, mail.sender, mail.message_id)
    if not reading.answer or not reading.answer.yes:
        if reading.answer is None and not invitation.repeated:
            text = 'Nothing has changed yet. To go ahead, reply "yes".'
            send(
                sender, Notice(text, title="Please answer yes", asks=invitation.but(repeated=True))
            )
        return None, reading
    seat = invitations.accept(game, invitation, holder, mail.sender, reading.traits)
    if not seat:
        text = f'To ask for another, mail "join {game.name}".'
        send(sender, Notice(text, title="The seat is taken"))
    return seat, replace(reading, answer=None, traits=reading.traits if holder else {})
