"""A reply with a good key: from the seat's player, or from an address that may be theirs too."""

from dataclasses import replace

from ...addresses import can_be_mailed, same_mailbox
from ...reading import Reading, Tone
from ..messages import keys
from ..model import rations, seats
from ..model.game import LoadedGame
from ..model.questions import AboutHeldPost
from ..model.status import GameStatus
from ..posts import Submission, Timing
from ..seats import invitations
from .held_posts import Origin
from .incoming import Incoming
from .outcome import OVER_THE_RATION, Outcome
from .playing_moderators import as_the_player, may_be_a_late_ruling
from .rulings import read_as
from .senders import Keyed
from .submitting import submit_private


def judge(incoming: Incoming, claim: Keyed) -> Outcome:
    claim = as_the_player(claim, incoming.mail)
    game, seat, mail = claim.game, claim.seat, incoming.mail
    may_confirm = same_mailbox(claim.address_asked_about, mail.sender)
    if incoming.fails_dmarc or not (claim.from_the_player or may_confirm):
        return _unproven(incoming, claim)
    reading = read_as(game, seat, mail)
    sent = Submission(
        seat,
        incoming.source,
        reading,
        sealed=True,
        timing=Timing.OPEN if _is_current(game, claim) else Timing.LATE,
        seen=claim.seen,
        written_at=mail.written_at,
        may_repeat=incoming.may_have_counted(game, claim.key),
    )
    if not claim.from_the_player and not _confirms_an_address(claim, sent):
        return _unproven(incoming, claim, reading)
    seats.set_bouncing(seat, False)
    if claim.address_asked_about and reading.answer:
        if reading.answer.picks or reading.answer.tone is not Tone.PLAIN:
            return submit_private(incoming, game, sent, Origin(offered=claim.address_asked_about))
        return _answer_about_an_address(incoming, claim, sent, claim.address_asked_about)
    return submit_private(incoming, game, sent, Origin())


def _is_current(game: LoadedGame, claim: Keyed) -> bool:
    """Whether the key is of the latest round that its seat has been told of."""
    if claim.key.round_id == game.round.id:
        return not may_be_a_late_ruling(claim)
    if game.status is not GameStatus.REVIEW or claim.seat.moderator:
        return False
    unreleased = game.last_closed()
    return bool(unreleased and claim.key.round_id == unreleased.id)


def _confirms_an_address(claim: Keyed, sent: Submission) -> bool:
    agrees = bool(sent.reading.answer and sent.reading.answer.is_a_plain_yes)
    return agrees and sent.timing is Timing.OPEN and not claim.game.moderates(claim.seat)


def _answer_about_an_address(
    incoming: Incoming, claim: Keyed, sent: Submission, address: str
) -> Outcome:
    """Applies a yes or no to "is this address yours?", and to the mail that was held with it."""
    game, answer = claim.game, sent.reading.answer
    assert answer and isinstance(claim.seen, AboutHeldPost)
    keys.spend(claim.key)
    if answer.yes and sent.timing is Timing.LATE:
        return submit_private(incoming, game, sent, Origin(offered=address))
    if _confirms_an_address(claim, sent):
        news = invitations.add_address(claim.seat, address)
    else:
        news = invitations.decline_address(address)
    if not claim.seen.ticket:  # Nothing was held, so the answer has done its work.
        sent = replace(sent, reading=replace(sent.reading, answer=None), seen=None)
    return submit_private(incoming, game, sent, Origin(), news)


def _unproven(incoming: Incoming, claim: Keyed, reading: Reading | None = None) -> Outcome:
    """Asks the seat's player about a mail that anyone with their key could have written."""
    game, seat, sender = claim.game, claim.seat, incoming.mail.sender
    if not rations.unproven_left(game.context, seat.address or ""):
        return OVER_THE_RATION
    origin = Origin(None if claim.from_the_player else sender, incoming.fails_dmarc)
    if not incoming.fails_dmarc and not game.moderates(seat) and can_be_mailed(sender):
        origin = replace(origin, offered=sender)
    reading = reading or read_as(game, seat, incoming.mail)
    sent = Submission(seat, incoming.source, reading, sealed=True, proven=False)
    return submit_private(incoming, game, sent, origin)
