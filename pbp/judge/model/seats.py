"""Changes to who holds a seat, how they are reached, and how they have attended."""

from collections.abc import Collection, Mapping, Sequence

from ...addresses import mailbox_of
from ...api import Order
from ...durations import DAY
from ...errors import Refusal
from ...store.models import Seat
from . import rounds
from .game import LoadedGame
from .history import Description, edits_of

MISSES_TO_LOSE_A_SEAT = 3
MOST_OTHER_MAILBOXES = 3
MOST_DESCRIPTIONS = 50


def hand_over(game: LoadedGame, new: Seat) -> None:
    """Gives a seat to a new holder. The old one's keys stop working, and their orders go."""
    old = game.seats[new.name]
    old.retired, old.vacant = True, False
    old.save()
    new.game_id = game.row.id
    new.save()
    game.people[game.people.index(old)] = new
    game.turn(new).start_afresh()
    game.wake()


def add(game: LoadedGame, new: Seat) -> Seat:
    """Stores a new moderator, or the first holder of a seat that the state has gained."""
    new.game_id = game.row.id
    people = game.people
    new.save()
    people.append(new)
    game.wake()
    return new


def retire(game: LoadedGame, moderator: Seat) -> None:
    """Ends a moderator's tenure. Their keys stop working."""
    moderator.retired = True
    moderator.save()
    game.people.remove(moderator)
    game.turn(moderator).drop_held()


def describe(game: LoadedGame, seat: Seat, traits: Mapping[str, str]) -> None:
    """Applies a player's "Label: text" lines. Raises a Refusal if the rules do not take them."""
    earlier = [edit for edit in edits_of(game.round) if isinstance(edit, Description)]
    if sum(edit.seat == seat.name for edit in earlier) >= MOST_DESCRIPTIONS:
        raise Refusal(
            f"Your description is unchanged: you can change it {MOST_DESCRIPTIONS} times a round."
        )
    rounds.edit(game, Description(seat=seat.name, fields=dict(traits)))


def reclaim(seat: Seat) -> bool:
    """Gives a seat that was on offer back to its player. False if it was not on offer."""
    if not seat.vacant:
        return False
    seat.vacant = False
    seat.save()
    return True


def move_address(seat: Seat, address: str) -> None:
    """Gives the seat a new address, and forgets the others that its player had confirmed."""
    seat.address, seat.other_mailboxes, seat.bouncing = address, None, False
    seat.save()


def other_mailboxes(seat: Seat) -> list[str]:
    return str(seat.other_mailboxes or "").split()


def writes_from(game: LoadedGame, seat: Seat, address: str) -> bool:
    """Whether an address is the player's. A moderator has only the one."""
    mailbox = mailbox_of(address)
    if mailbox == seat.mailbox:
        return True
    return mailbox in other_mailboxes(seat) and not game.moderates(seat)


def add_mailbox(seat: Seat, address: str) -> list[str]:
    """Makes an address known as the player's. Returns those that are forgotten to make room."""
    new = mailbox_of(address)
    known = [*(mailbox for mailbox in other_mailboxes(seat) if mailbox != new), new]
    seat.other_mailboxes = "\n".join(known[-MOST_OTHER_MAILBOXES:])
    seat.save()
    return known[:-MOST_OTHER_MAILBOXES]


def set_bouncing(seat: Seat, bouncing: bool) -> bool:
    """Notes whether mail to the seat fails. True if that is news."""
    if seat.bouncing == bouncing:
        return False
    seat.bouncing = bouncing
    seat.save()
    return True


def count_reply(seat: Seat, now: float, proven: bool) -> int:
    """Counts a reply to the seat's mail. Returns how many of its kind there have been today."""
    if not now - DAY <= seat.replies_since <= now:
        seat.replies, seat.unproven_replies, seat.replies_since = 0, 0, now
    if proven:
        seat.replies += 1
    else:
        seat.unproven_replies += 1
    seat.save()
    return seat.replies if proven else seat.unproven_replies


def set_away(game: LoadedGame, seat: Seat, until: float | None) -> None:
    seat.away_until = until
    seat.save()
    game.wake()


def delegate(game: LoadedGame, seat: Seat, areas: Collection[str]) -> None:
    seat.delegated = [area for area in game.rules.areas if area in areas]
    seat.save()


def set_standing(seat: Seat, orders: Sequence[Order]) -> None:
    seat.standing = [order.text for order in orders]
    seat.save()


def attend(seat: Seat) -> None:
    seat.missed, seat.on_time = 0, seat.on_time + 1
    seat.save()


def miss(seat: Seat) -> bool:
    """Counts a missed turn. True if that puts the seat on offer."""
    seat.missed += 1
    seat.late += 1
    offered = seat.missed >= MISSES_TO_LOSE_A_SEAT and not seat.vacant
    if offered:
        seat.vacant = True
    seat.save()
    return offered


def undo_attendance(seat: Seat, posted: bool, missed_before: int) -> None:
    """Takes back what `attend` or `miss` counted for a round that is undone."""
    if posted:
        seat.on_time = max(0, seat.on_time - 1)
    else:
        seat.late = max(0, seat.late - 1)
    if seat.address or seat.account:
        seat.missed = missed_before
        seat.vacant = seat.vacant and missed_before >= MISSES_TO_LOSE_A_SEAT
    seat.save()
