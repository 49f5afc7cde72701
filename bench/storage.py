"""How much room a long game takes on the host's disk."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from pbp import store
from pbp.api import Brief
from pbp.durations import DAY, MINUTE
from tests.club import Club, write

from .rows import Row

ROUNDS = 180
PACES = {"a round a day": DAY, "all in one day": 7 * MINUTE}
"""Seconds from one round to the next."""


def database() -> Iterator[Row]:
    """The size of the database and its WAL after 180 rounds of Four Islands by mail."""
    for pace, interval in PACES.items():
        with tempfile.TemporaryDirectory() as folder:
            club = Club(Path(folder))
            games = play(club, interval)
            # The club's own connection has stayed open, as a daemon's does, so the WAL is there.
            size = sum(file.stat().st_size for file in club.folder.glob("pbp.db*"))
            store.disconnect()
        played = "one game" if games == 1 else f"{games} games"
        measure = f"Database after {ROUNDS} rounds of Four Islands ({played}), {pace}"
        yield Row(measure, f"{size / 1e6:.1f} MB")


def play(club: Club, interval: float) -> int:
    """Plays the rounds, with a new game whenever one ends. Returns how many games that took."""
    games, name = 0, ""
    for _ in range(ROUNDS):
        if not name or club.show(name)["finished"]:
            games += 1
            name = f"isles{games}"
            club.new(name, moderator="mod")
        club.now += interval
        play_round(club, name)
    return games


def play_round(club: Club, name: str) -> None:
    """Each player replies to the report, quotes all of it, and orders what a bot would."""
    game = club.loaded(name)
    for seat in game.awaited:
        brief = Brief(
            game.rules.areas, [], False, Random(f"{name} {game.round.number} {seat.name}")
        )
        advice = game.rules.advise(game.rules.view(game.state, seat.name), seat.name, brief)
        orders = "\n".join(one.order.text for one in advice) or "pass"
        club.deliver(write(seat.name, f"{orders}\n!ready", club.last(seat.name)))
    club.run()
    assert club.loaded(name).round.id != game.round.id, f"round {game.round.number} did not close"
