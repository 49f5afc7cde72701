"""A reply to a moderator's mail, from a moderator who also plays."""

from dataclasses import replace

from ...reading import Mail, Reading
from ...store.models import ReplyKey
from ..model.questions import AboutHeldPost
from ..posts import bare_command, is_about_a_seat, may_rule
from .rulings import read_as
from .senders import Keyed


def as_the_player(claim: Keyed, mail: Mail) -> Keyed:
    """The claim for the seat that the moderator plays, unless the mail is the moderator's own.

    That seat has the very address that the key went to, so the answer shows nobody anything new.
    """
    game, moderator = claim.game, claim.seat
    if not moderator.moderator or may_rule(game, moderator):
        return claim
    played = [seat for seat in game.seats_of(moderator) if seat.address == moderator.address]
    if len(played) != 1 or _answers_for_a_held_mail(claim):
        return claim
    if _only_moderates(read_as(game, played[0], mail)):
        return claim
    return replace(claim, seat=played[0])


def predates_the_report(claim: Keyed) -> bool:
    """Whether a moderator's key went out before their seat heard of its round, as a docket's does.

    A reply to that may be a ruling that came too late, and must not pass for orders or a story.
    """
    key, seat = claim.key, claim.seat
    if key.seat_id == seat.id or not claim.game.last_closed():
        return False
    told = ReplyKey.select().where(
        ReplyKey.game_id == key.game_id,
        ReplyKey.seat_id == seat.id,
        ReplyKey.round_id == key.round_id,
        ReplyKey.id < key.id,
    )
    return not told.exists()


def _answers_for_a_held_mail(claim: Keyed) -> bool:
    held = claim.game.turn(claim.seat).held
    return bool(held and isinstance(claim.seen, AboutHeldPost) and claim.seen.ticket == held.ticket)


def _only_moderates(reading: Reading) -> bool:
    """Whether it gives commands, and nothing that needs a seat. A "!press" is then signed so."""
    if reading.bears_on_orders or reading.notes_an_order or reading.traits:
        return False
    lines = [command] if (command := bare_command(reading)) else reading.commands
    return bool(lines) and not any(map(is_about_a_seat, lines))
