"""A reply to a moderator's mail, from a moderator who also plays."""

from dataclasses import replace

from ...reading import Mail, Reading
from ..model.game import LoadedGame
from ..model.questions import AboutHeldPost
from ..posts import asks_about_a_seat, bare_command, is_for_players, may_rule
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
    if not _needs_the_seat(game, read_as(game, played[0], mail)):
        return claim
    return replace(claim, seat=played[0])


def may_be_a_late_ruling(claim: Keyed) -> bool:
    """Whether a seat's mail answers a moderator's, just after a round that had cases to rule on.

    It may be an afterthought about those, and must not pass for orders or a story without a yes.
    """
    if claim.key.seat_id == claim.seat.id:
        return False
    played = claim.game.last_closed()
    return bool(played and claim.game.result_of(played).cases)


def _answers_for_a_held_mail(claim: Keyed) -> bool:
    held = claim.game.turn(claim.seat).held
    return bool(held and isinstance(claim.seen, AboutHeldPost) and claim.seen.ticket == held.ticket)


def _needs_the_seat(game: LoadedGame, reading: Reading) -> bool:
    """Whether a mail has anything that only a player can mean.

    All else stays the moderator's: a note is not published as the seat's story, and a "!press" or
    a "!roll" goes out in the moderator's name.
    """
    if reading.bears_on_orders or reading.notes_an_order or reading.traits:
        return True
    lines = [command] if (command := bare_command(reading)) else reading.commands
    if any(map(is_for_players, lines)):
        return True
    only_asks = bool(lines or reading.inquiries) and all(map(asks_about_a_seat, lines))
    return only_asks and not (game.shows_stories and reading.story)
