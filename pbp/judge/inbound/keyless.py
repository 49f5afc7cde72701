"""Mail without a good key. It may be a player's, a forgery, or a stranger's."""

from ...addresses import same_mailbox, spelt_plainly
from ...budget import Budget, counting
from ...fingerprints import keys_in
from ...store.models import Seat
from ..model import rations, seats
from ..model.game import LoadedGame
from ..posts import Submission
from . import senders
from .fitting import MOST_GAMES_TRIED, AsRead, best_fits
from .held_posts import Origin
from .incoming import Incoming
from .outcome import OVER_THE_RATION, REPEAT, Outcome, ignored
from .rulings import read_as
from .submitting import submit_private
from .vouching import is_vouched_for


def judge(incoming: Incoming) -> Outcome:
    """Judges the mail in the games that it is most likely meant for."""
    context, mail = incoming.context, incoming.mail
    rows = senders.seats_by_address(incoming)
    if not rows:
        return ignored("a stranger's")
    # With a key that is not known, it answers a mail that a restore has lost, of any round.
    is_lost = not incoming.keys and bool(keys_in(mail.headers))
    proven = len(rows) == 1 and not is_lost and _is_surely_from(incoming, rows[0])
    most_asked = 1 if proven else rations.unproven_left(context, rows[0].address or "")
    if not most_asked:
        return OVER_THE_RATION
    if incoming.is_a_repeat:
        return REPEAT
    outcome = REPEAT
    for game, seat, reading in best_fits(_read_in_each(incoming, rows))[:most_asked]:
        sent = Submission(
            seat,
            incoming.source,
            reading,
            sealed=True,
            proven=proven,
            written_at=mail.written_at,
            may_repeat=incoming.may_have_counted(game, None),
        )
        other = None if seats.writes_from(game, seat, mail.sender) else mail.sender
        outcome = submit_private(incoming, game, sent, Origin(other, incoming.fails_dmarc))
    return outcome


def _read_in_each(incoming: Incoming, rows: list[Seat]) -> list[AsRead]:
    """Reads the mail as each seat's, for as long as the work of reading one post lasts."""
    readings, budget = [], Budget()
    for row in rows[:MOST_GAMES_TRIED]:
        game = LoadedGame.by_id(incoming.context, row.game_id)
        seat = game.person(row.id)
        if seat and not budget.is_spent and not incoming.is_from_a_past_round_elsewhere(game, None):
            with counting(budget):
                readings.append((game, seat, read_as(game, seat, incoming.mail)))
    return readings


def _is_surely_from(incoming: Incoming, seat: Seat) -> bool:
    """Whether the host's server vouches for the seat's own address, or for its plain form."""
    sender, address = incoming.mail.sender, seat.address or ""
    # On a server that knows no tags, "ann+x@" may be somebody other than "ann@".
    is_plain_form = "+" not in sender and same_mailbox(sender, address)
    if not is_plain_form and spelt_plainly(sender) != spelt_plainly(address):
        return False
    return is_vouched_for(incoming.context.config, incoming.mail)
