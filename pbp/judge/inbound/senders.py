"""Whose a mail is: by the key that it brings back, or else by its address alone."""

from dataclasses import dataclass

from ...addresses import mailbox_of, same_mailbox, spelt_plainly
from ...reading import Mail
from ...store.models import Game, ReplyKey, Seat
from ..model import seats
from ..model.game import LIVE, LoadedGame
from ..model.questions import AboutHeldPost, Ask, Invitation, load_ask
from .fitting import names_in
from .incoming import Incoming

_MOST_SEATS = 200


@dataclass(frozen=True)
class Invited:
    """A reply to an invitation, from the mailbox that it went to."""

    game: LoadedGame
    key: ReplyKey
    invitation: Invitation


@dataclass(frozen=True)
class Keyed:
    """A reply whose key went to the address that its seat still has."""

    game: LoadedGame
    key: ReplyKey
    seat: Seat
    seen: Ask | None
    from_the_player: bool
    """Its From is the seat's address, or one that the player has confirmed."""

    @property
    def address_asked_about(self) -> str | None:
        return self.seen.sender if isinstance(self.seen, AboutHeldPost) else None


def by_key(incoming: Incoming) -> Invited | Keyed | None:
    """What the mail's key makes of it. None if it brings back no key that still works."""
    returned, sender = incoming.keys, incoming.mail.sender
    own = [key for key in returned if same_mailbox(key.address, sender)]
    for key in dict.fromkeys(own[:1] + returned[:1]):
        game, seen = LoadedGame.by_id(incoming.context, key.game_id), load_ask(key.asks)
        seat = game.person(key.seat_id)
        if isinstance(seen, Invitation):
            if key in own:
                return Invited(game, key, seen)
        elif seat and same_mailbox(seat.address, key.address):
            return Keyed(game, key, seat, seen, seats.writes_from(game, seat, sender))
    return None


def seats_by_address(incoming: Incoming) -> list[Seat]:
    """The seats that a mail without a good key may be for. Its subject may name the game."""
    mail = incoming.mail
    mailbox = mailbox_of(mail.sender)
    live = Seat.select().join(Game, on=Game.id == Seat.game_id).where(~Seat.retired, LIVE)
    # The comparison lets the index skip the many seats that have no other mailbox.
    is_another = (Seat.other_mailboxes > "") & Seat.other_mailboxes.contains(mailbox)
    found = live.where((Seat.mailbox == mailbox) | is_another).limit(_MOST_SEATS)
    rows = [row for row in found if mailbox in (row.mailbox, *seats.other_mailboxes(row))]
    if not rows and incoming.keys:  # Perhaps a player's reply to mail at their former address.
        rows = list(live.where(Seat.id == incoming.keys[0].seat_id))
    rows = _likeliest_in_each_game(rows, mail.sender)
    return _named_in_the_subject(rows, mail) if len(rows) > 1 else rows


def _likeliest_in_each_game(rows: list[Seat], sender: str) -> list[Seat]:
    """Prefers a seat with the very address to one with its mailbox, and a player to a moderator."""

    def distance(row: Seat) -> tuple[bool, bool]:
        return spelt_plainly(row.address or "") != spelt_plainly(sender), bool(row.moderator)

    rows = sorted(rows, key=lambda row: (distance(row), row.id))
    nearest = {row.game_id: distance(row) for row in reversed(rows)}
    return [row for row in rows if distance(row) == nearest[row.game_id]]


def _named_in_the_subject(rows: list[Seat], mail: Mail) -> list[Seat]:
    """The seats in the games that the subject names; all of them, if it names none."""
    subject = names_in(mail.subject)
    games = Game.select(Game.id, Game.name).where(Game.id.in_([row.game_id for row in rows]))
    named = {game.id for game in games if game.name.lower() in subject}
    return [row for row in rows if row.game_id in named] or rows
