"""The adapter for mail. It finds out whose a mail is, and hands it on accordingly."""

from dataclasses import replace

from ...addresses import same_mailbox, spelt_plainly
from ...store.models import Inbox
from ..messages import Notice, ToAuthor, send
from ..model.context import Context
from ..model.game import LoadedGame
from . import bounces, keyed, keyless, newcomers, replies, senders
from .incoming import Incoming
from .outcome import REPEAT, Outcome, ignored
from .senders import Invited, Keyed


def judge_mail(context: Context, message: Inbox) -> Outcome:
    incoming = Incoming(context, message)
    claim = _claim_of(incoming)
    if incoming.mail.automatic:
        return bounces.judge_automatic(incoming)
    if not _has_a_sender(incoming):
        return ignored("no sender")
    if context.config.all_organisers:
        from . import organisers  # It takes memory that most hosts need not spend.

        if outcome := organisers.judge_mail(incoming):
            return outcome
    if not claim:
        if incoming.junk:
            return ignored("junk")
        return newcomers.request(incoming) or keyless.judge(incoming)
    if incoming.is_a_repeat:
        return REPEAT
    if incoming.is_from_a_past_round_elsewhere(claim.game, claim.key):
        return REPEAT
    if claim.game.has_moved:
        return _redirect(incoming, claim)
    if isinstance(claim, Invited):
        return newcomers.answer(incoming, claim)
    return keyed.judge(incoming, claim)


def apologise(context: Context, message: Inbox) -> None:
    """Tells a player that their mail raised a fault. It reads nothing but the headers."""
    incoming = Incoming(context, message)
    claim = _claim_of(incoming)
    if incoming.mail.automatic or not _has_a_sender(incoming):
        return
    if claim:
        game, seat = claim.game, claim.game.person(claim.key.seat_id)
    elif not incoming.junk and (rows := senders.seats_by_address(incoming)):
        game = LoadedGame.by_id(context, rows[0].game_id)
        seat = game.person(rows[0].id)
    else:
        return
    if seat and game.turn(seat).may_apologise():
        proven = isinstance(claim, Keyed) and claim.from_the_player and not incoming.fails_dmarc
        apology = Notice(replies.APOLOGY, title="Your mail was not read")
        if proven:
            game.turn(seat).doubt()
            apology.receipt_for = seat
        send(ToAuthor(game, seat, incoming.mail.message_id, proven), apology)


def _redirect(incoming: Incoming, claim: Invited | Keyed) -> Outcome:
    """Tells a player where their game has gone, unless its new judge reads this very mailbox."""
    game = claim.game
    seat = game.person(claim.key.seat_id)
    if seat and game.row.moved_to and game.turn(seat).may_apologise():
        notice = Notice(
            f"The judge of {game.name} now has the address {game.row.moved_to}, so your mail was "
            "not taken. Please send it again, in reply to the latest mail from there.",
            title="The game has moved",
        )
        send(ToAuthor(game, seat, incoming.mail.message_id), notice)
    return Outcome(f"{game.name} has moved", keep=not game.row.moved_to)


def _claim_of(incoming: Incoming) -> Invited | Keyed | None:
    """Whose the mail is by its key. From that person, it need only not declare itself automatic."""
    mail = incoming.mail
    if mail.declares_itself_automatic or not _has_a_sender(incoming):
        return None
    claim = senders.by_key(incoming)
    is_personal = claim is not None
    if isinstance(claim, Keyed) and not claim.from_the_player:
        is_personal = same_mailbox(claim.address_asked_about, mail.sender)
    if is_personal and mail.automatic and not bounces.has_a_delivery_report(mail):
        incoming.mail = replace(mail, from_a_player=True)
    return claim


def _has_a_sender(incoming: Incoming) -> bool:
    """Whether it names one sender, who is not the judge."""
    sender, config = incoming.mail.sender, incoming.context.config.mail
    return bool(sender) and not (config and spelt_plainly(sender) == spelt_plainly(config.address))
