"""Mail from an address that has no seat yet: a request to join, or an answer to an invitation."""

import re
from dataclasses import replace
from itertools import islice

from ...addresses import can_be_mailed
from ...errors import Refusal
from ...reading import Answer, Intent, Reading, Strength, read_mail, read_sign_up
from ...store.models import Seat
from ..messages import Notice, ToMailbox, keys, send, wording
from ..model import privacy, rations
from ..model.game import LoadedGame, find_game
from ..model.questions import AboutAddress, AboutSeat, Invitation
from ..model.rations import Rationed
from ..model.readers import reader_for
from ..model.seat_words import seat_words
from ..posts import Submission, Timing
from ..seats import invitations
from ..seats.choosing import LONGEST_WISH
from . import senders
from .fitting import GAME_NAME
from .held_posts import FAILS_DMARC, Origin
from .incoming import Incoming
from .outcome import OVER_THE_RATION, REPEAT, Outcome, ignored
from .senders import Invited
from .submitting import submit_private

JOIN_GAME = rf"join\s++(?:(?:(?:the|your)\s++)?game\s++)?({GAME_NAME})[ ,.]*(.*)"
"""Its groups are the game's name, and the wish for a seat."""
_REQUEST = re.compile(rf"\s*+!?\s?{JOIN_GAME}", re.IGNORECASE)
_JOINING = re.compile(r"\bjoin\b", re.IGNORECASE)
_MOST_NAMES_TRIED = 3


def request(incoming: Incoming) -> Outcome | None:
    """Answers a mail that asks to "join GAME". None if it is no such mail."""
    context, mail = incoming.context, incoming.mail
    text = mail.opening_with("join")
    found = _REQUEST.match(text) or _REQUEST.match(mail.subject) or _within_words(incoming, text)
    row = find_game(found[1]) if found else None
    if not found or not row or row.moved_to is not None:
        return None
    if not can_be_mailed(mail.sender):
        return ignored("no sender")
    if not rations.may_answer_stranger(context, mail.sender):
        return OVER_THE_RATION
    if incoming.is_a_repeat:
        return REPEAT
    game = LoadedGame(context, row)
    if incoming.is_from_a_past_round_elsewhere(game, None):
        return REPEAT
    if incoming.fails_dmarc:
        return _refuse(incoming, game, f"A mail asked to join {game.name}. {FAILS_DMARC}")
    wish, text = privacy.made_public(found[2][:LONGEST_WISH]), privacy.made_public(text)
    try:
        invitation = invitations.invite_to_seat(game, mail.sender, wish, text)
    except Refusal as refusal:
        return _refuse(incoming, game, str(refusal))
    _tell(incoming, game, invitation, Rationed.INVITATION)
    return Outcome("asked to confirm a seat", keep=False)


def _within_words(incoming: Incoming, text: str) -> re.Match[str] | None:
    """A request such as "Hi! Can I join GAME?", from an address that has no seat in that game."""
    lines = [incoming.mail.subject, *text[:LONGEST_WISH].partition("\n>")[0].split("\n")]
    tails = (line[word.start() :] for line in lines for word in _JOINING.finditer(line))
    for found in islice(filter(None, map(_REQUEST.match, tails)), _MOST_NAMES_TRIED):
        if row := find_game(found[1]):
            own = senders.seats_by_address(incoming)
            return None if any(seat.game_id == row.id for seat in own) else found
    return None


def answer(incoming: Incoming, claim: Invited) -> Outcome:
    """Acts on the answer to an invitation, and then on whatever else the mail says."""
    game, key, invitation = claim.game, claim.key, claim.invitation
    if incoming.fails_dmarc:
        if not rations.may_answer_stranger(game.context, incoming.mail.sender):
            return OVER_THE_RATION
        return _refuse(incoming, game, f"A mail answered my invitation. {FAILS_DMARC}")
    wanted = holder = game.person(key.seat_id)
    if isinstance(invitation, AboutSeat):
        wanted = game.seats.get(invitations.seat_on_offer(game, invitation).name)
    reading = read_mail(reader_for(game, wanted), incoming.mail)
    if isinstance(invitation, AboutSeat) and (named := _seat_named_in(game, reading)):
        invitation = invitation.but(seat=named, named=True)
        reading = replace(reading, answer=Answer(yes=True))
    keys.spend(key)
    timing = Timing.OPEN if key.round_id == game.round.id else Timing.LATE
    sender = ToMailbox(game, holder, key.address, incoming.mail.message_id)
    if not _accepts(reading, invitation):
        if (reading.answer is None or reading.answer.yes) and not invitation.repeated:
            text = 'Nothing has changed yet. To go ahead, reply "yes".'
            again = invitation.but(repeated=True)
            if timing is Timing.LATE and isinstance(again, AboutAddress):
                again = again.but(late=True)
            send(sender, Notice(text, title="Please answer yes", asks=again))
        incoming.record(game)
        return Outcome("an invitation was not accepted", keep=False)
    if isinstance(invitation, AboutAddress) and holder and holder.address:
        is_late = timing is Timing.LATE or invitation.late
        if is_late and holder.address == invitation.old:
            return _ask_at_the_old_address(incoming, sender, holder)
    traits = {label: privacy.made_public(value) for label, value in reading.traits.items()}
    seat = invitations.accept(game, invitation, holder, key.address, traits)
    if not seat:
        text = f'To ask for another, mail "join {game.name}".'
        if game.rules.takes_newcomers(game.state):
            text = wording.how_to_add_a_seat(game)
        send(sender, Notice(text, title="The seat is taken"))
    rest = replace(reading, answer=None, traits=reading.traits if holder else {})
    if seat and (rest.bears_on_orders or rest.notes_an_order or rest.commands):
        sent = Submission(seat, incoming.source, rest, sealed=True, timing=timing)
        submit_private(incoming, game, sent, Origin())
    else:
        incoming.record(game)
    return Outcome(f"an invitation was {'accepted' if seat else 'not accepted'}", keep=bool(seat))


def _seat_named_in(game: LoadedGame, reading: Reading) -> str:
    """The seat that the answer to an invitation asks for: the first open one that it names."""
    sign_up = read_sign_up(reading.text, seat_words(game))
    is_clear = sign_up.intent is Intent.JOIN and sign_up.strength in (Strength.BARE, Strength.PLAIN)
    if not is_clear or reading.orders:
        return ""
    named = sign_up.preference.seats
    return min(named, key=lambda name: not game.seats[name].vacant, default="")


def _accepts(reading: Reading, invitation: Invitation) -> bool:
    """An "ok" is enough to take a seat that was asked for, but not to change an address."""
    answer = reading.answer
    if not answer or answer.picks:
        return False
    return answer.yes if isinstance(invitation, AboutSeat) else answer.is_a_plain_yes


def _ask_at_the_old_address(incoming: Incoming, new: ToMailbox, holder: Seat) -> Outcome:
    """Answers a yes to a change of address that was asked for in an earlier round."""
    text = (
        "That question is from an earlier round, so nothing has changed, and nothing else in your "
        "mail was taken. I have asked at the seat's present address whether to send it again."
    )
    send(new, Notice(text, title="Your address has not changed"))
    again = Reading(commands=[f"address {new.address}"])
    sent = Submission(holder, incoming.source, again, sealed=True, timing=Timing.LATE)
    return submit_private(incoming, new.game, sent, Origin())


def _refuse(incoming: Incoming, game: LoadedGame, why: str) -> Outcome:
    if not rations.may_refuse_stranger(game.context):
        return OVER_THE_RATION
    _tell(incoming, game, Notice(why, title="You cannot join"), Rationed.REFUSAL)
    return Outcome("refused a request to join", keep=False)


def _tell(incoming: Incoming, game: LoadedGame, notice: Notice, kind: Rationed) -> None:
    mail = incoming.mail
    rations.count(game.context, kind, mail.sender)
    incoming.record(game)
    send(ToMailbox(game, None, mail.sender, mail.message_id), notice)
