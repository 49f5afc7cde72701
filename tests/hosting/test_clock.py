"""A clock that is wrong, or is set while the daemon runs."""

import asyncio
import time

import pytest

from pbp.daemon import service
from pbp.daemon.database_thread import DatabaseThread
from pbp.durations import DAY, HOUR
from pbp.judge.audit.status import status
from tests.club import Club, write

YEAR = 365 * DAY


def time_left(club):
    return club.loaded().round.deadline - club.now


@pytest.mark.parametrize("ahead", [3 * DAY, 30 * DAY, YEAR, 20 * YEAR])
def test_one_run_with_the_clock_ahead(game, ahead):
    game.now += ahead
    game.reply("Brine", "gather")
    game.host("extend 1h")
    game.run()
    game.now -= ahead
    assert "check this machine's clock" in status(game.context)["problems"][-1]
    game.run()
    assert "clock has been set back" in game.last("Aster").text
    assert time_left(game) == 7 * DAY
    game.reply("Aster", "breed")
    assert (game.orders("Aster"), status(game.context)["ok"]) == (["breed"], True)
    number = game.show()["round"]
    for _ in range(9):
        game.wind("1d")
    assert game.show()["round"] == number + 1


@pytest.mark.parametrize("behind", [10 * DAY, YEAR])
def test_one_run_with_the_clock_behind_closes_no_round(game, behind):
    game.now -= behind
    game.run()
    game.now += behind + HOUR
    game.run()
    assert (game.show()["round"], 6 * DAY < time_left(game) < 8 * DAY) == (1, True)


def test_clock_a_year_ahead_costs_nobody_a_turn(game):
    game.wind("365d")
    assert game.show()["round"] == 1


def test_failure_and_sending_limit_of_a_run_ahead_do_not_outlast_it(tmp_path):
    club = Club(tmp_path, mail="per_day = 5")
    club.now += YEAR
    club.new()
    (tmp_path / "in").rename(tmp_path / "away")
    (tmp_path / "in").touch()
    club.run()
    (tmp_path / "in").unlink()
    club.now -= YEAR
    club.reply("Aster", "gather")
    assert (club.failures, club.orders("Aster")) == ([], ["gather"])
    assert any("your orders" in mail.subject for mail in club.wind("25h"))


def test_long_extension_is_no_wrong_time(game):
    game.host("extend 400d")
    game.run()
    game.now -= HOUR
    assert game.run() == []
    assert time_left(game) > 400 * DAY


@pytest.mark.parametrize("step", [-HOUR, -YEAR, 10 * YEAR])
async def test_daemon_goes_on_when_the_clock_is_set(tmp_path, monkeypatch, step):
    club = Club(tmp_path, mail='poll = "0.05s"')
    club.now = time.time()
    monkeypatch.setattr(service, "_on_signals", lambda *_: None)
    await asyncio.to_thread(club.new)
    offset, real = 0, time.time
    monkeypatch.setattr(time, "time", lambda: real() + offset)
    worker = DatabaseThread(club.context, time.time)
    serving = asyncio.create_task(service.serve(worker))

    async def is_taken(seat):
        club.deliver(write(seat, "gather", club.last(seat)))
        async with asyncio.timeout(60):
            while not club.orders(seat):
                await asyncio.sleep(0.02)

    await is_taken("Aster")
    offset = step
    await is_taken("Brine")
    worker.stopping = True
    await serving
    await worker.close()
    club.now = time.time()
    assert club.show()["round"] == 1
    assert 6 * DAY < time_left(club) < 8 * DAY
