"""A player's record across games. It is added up from the seats that they have held."""

from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

from peewee import fn

from ...store.models import Game, Seat


@dataclass(frozen=True)
class Record:
    played: int = 0
    """Finished games under the same rules."""
    won: int = 0
    lost: int = 0
    on_time: int = 0
    """Turns, in games of any rules."""
    late: int = 0

    @property
    def ratio(self) -> str:
        return f"{self.won / self.lost:.2f}" if self.lost else "undefeated"

    @property
    def punctuality(self) -> str:
        turns = self.on_time + self.late
        return f"{self.on_time} of {turns} turns on time" if turns else "no turns played here yet"


def record_of(seat: Seat, game: Game) -> Record:
    same = [Seat.address == seat.address] if seat.address else []
    if seat.account:
        same.append((fn.LOWER(Seat.account) == seat.account.lower()) & (Game.board == game.board))
    if not same:
        return Record()
    rows: list[Any] = list(
        Seat.select(Seat.result, Seat.on_time, Seat.late, Game.rules)
        .join(Game, on=Game.id == Seat.game_id)
        .where(reduce(or_, same), ~Seat.moderator)
        .tuples()
    )
    results = [result for result, _, _, rules in rows if result and rules == game.rules]
    on_time, late = sum(row[1] for row in rows), sum(row[2] for row in rows)
    return Record(len(results), results.count("won"), results.count("lost"), on_time, late)
