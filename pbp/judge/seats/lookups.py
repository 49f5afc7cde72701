"""What follows when an account that was typed has been looked up on its board."""

from ...messages import Member
from ...store import transaction
from ...store.models import Seat
from ..messages import Notice, ToHost, ToModerator, send
from ..model import accounts, seats
from ..model.context import Context
from ..model.game import LoadedGame


def note(context: Context, row: Seat, member: Member | None) -> None:
    """Gives a seat the account that the board has, or tells the moderator that it has none."""
    with transaction():
        game = LoadedGame.by_id(context, row.game_id)
        person = game.person(row.id)
        if not person or person.account_id or person.account != row.account:
            return
        if not member:
            _report(game, person, f"The board has no member named {person.account}.")
        elif _plays_another_seat(game, person, member):
            _report(game, person, f"{person.account} is {member.name}, who has a seat already.")
        else:
            accounts.confirm(person, member.name, member.id)
            game.wake()


def _plays_another_seat(game: LoadedGame, person: Seat, member: Member) -> bool:
    others = (seat for seat in game.seats.values() if seat is not person)
    is_taken = any(accounts.is_theirs(seat, member.name, member.id) for seat in others)
    return is_taken and not person.moderator


def _report(game: LoadedGame, person: Seat, why: str) -> None:
    seats.set_bouncing(person, True)
    command = "moderator add @Name" if person.moderator else f"replace {person.name} with @Name"
    others = [one for one in game.moderators if game.reaches(one) and not one.bouncing]
    how = f'write "!{command}"' if others else f'run: pbp game do {game.name} "{command}"'
    notice = Notice(
        f"{why} So nobody can post as {person.name}. To name the right account, {how}.",
        title=f"{person.name}: no such account",
    )
    send(ToModerator(game) if others else ToHost(game.context, game.name), notice)
