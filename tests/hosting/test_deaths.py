"""Work that hangs or kills the process is set aside, and the rest goes on."""

import asyncio
import json
import subprocess
import sys
import time

import pytest

from pbp.daemon.time_limit import stepwise
from pbp.judge.audit.status import status
from pbp.store import in_hand
from pbp.store.in_hand import Kind, Work
from pbp.store.models import Inbox
from tests import poisoned
from tests.club import SEATS, address, write
from tests.hosting.test_command_line import call


@pytest.fixture
def game(club):
    club.now = time.time()
    club.new(moderator="mod")
    return club


def run_poisoned(club):
    command = [sys.executable, poisoned.__file__, "--config", club.path, "run", "--once"]
    result = subprocess.run(command, capture_output=True, text=True)
    club.now = time.time()
    return result


def listed(club, *flags):
    printed = call("--config", club.path, "queue", "list", "--json", *flags).stdout
    return {item["id"]: item["state"] for item in json.loads(printed)}


def die_with(club, kind, row_id):
    """Leaves the note that a process leaves which dies at this work."""
    noting = in_hand.noting(club.context.config.database)
    with pytest.raises(SystemExit), noting, in_hand.holding(Work(kind, row_id)):
        sys.exit()


@pytest.mark.parametrize("how", ["kill", "hang", "spin"])
def test_mail_that_ends_the_process_twice_is_set_aside(game, how):
    game.deliver(write("Aster", f"gather\npoison: {how}", game.last("Aster")))
    game.deliver(write("Brine", "breed", game.last("Brine")))
    first = run_poisoned(game)
    assert (first.returncode != 0, "in strike" in first.stderr) == (True, how != "kill")
    assert "died while it worked on in-1" in status(game.context)["problems"][0]
    assert run_poisoned(game).returncode != 0
    assert run_poisoned(game).returncode == 0
    game.run()
    assert (game.orders("Aster"), game.orders("Brine")) == ([], ["breed"])
    assert "has changed nothing" in game.last("Aster").text
    assert "in-1 was set aside" in game.last("host").subject
    assert listed(game) == {"in-1": "set aside"}
    call("--config", game.path, "queue", "retry", "in-1")
    game.run()
    assert (game.orders("Aster"), status(game.context)["ok"]) == (["gather"], True)


def test_mail_that_uses_up_the_memory_is_set_aside_at_once(game):
    game.deliver(write("Aster", "poison: raise", game.last("Aster")))
    assert run_poisoned(game).returncode == 0
    assert listed(game) == {"in-1": "set aside"}


def test_host_can_drop_the_mail_after_one_death(game):
    game.deliver(write("Aster", "poison: kill", game.last("Aster")))
    game.deliver(write("Brine", "breed", game.last("Brine")))
    run_poisoned(game)
    assert (listed(game), listed(game, "--all")["in-2"]) == ({"in-1": "unread"}, "unread")
    call("--config", game.path, "queue", "drop", "all")
    assert run_poisoned(game).returncode == 0
    assert game.orders("Brine") == ["breed"]


def test_one_death_is_no_fault_of_the_mail(game):
    raw = write("Aster", "gather", game.last("Aster"))
    row = Inbox.create(channel="mail in", source="1", digest="", data=raw, received_at=game.now)
    die_with(game, Kind.INCOMING, row.id)
    game.run()
    assert (game.orders("Aster"), status(game.context)["ok"]) == (["gather"], True)


def test_round_that_ends_the_process_stops_no_other_game(game):
    for seat in SEATS:
        text = "build 13 statues\n!ready" if seat == "Aster" else "pass"
        game.deliver(write(seat, text, game.last(seat)))
    assert [run_poisoned(game).returncode == 0 for _ in range(4)] == [False, False, True, True]
    game.new("other")
    game.play("other")
    assert (game.show()["round"], game.show("other")["round"]) == (1, 2)
    assert sum("isles is stuck" in mail.subject for mail in game.received) == 1
    assert listed(game) == {"game-isles": "stuck"}
    call("--config", game.path, "queue", "retry", "game-isles")
    game.run()
    assert (game.show()["round"], status(game.context)["ok"]) == (2, True)


def test_deaths_of_a_game_are_forgotten_once_it_has_been_tended(game):
    for seat in SEATS[:3]:
        die_with(game, Kind.GAME, game.loaded().row.id)
        game.reply(seat, "pass")
    game.reply("Dusk", "pass")
    assert game.show()["round"] == 2


def test_letter_that_ends_the_process_is_given_up(game):
    game.deliver(write("Aster", "!press Brine: venom", game.last("Aster")))
    game.deliver(write("Brine", "breed", game.last("Brine")))
    assert [run_poisoned(game).returncode == 0 for _ in range(3)] == [False, False, True]
    sent = game.run()
    assert [mail.subject[:28] for mail in sent if mail.to == address("Brine")] == [
        "[isles] Round 1: your orders"
    ]
    assert "A message from Aster" in game.last("host").text
    assert list(listed(game).values()) == ["undeliverable"]


def test_thread_that_ends_the_process_is_left_unread_for_a_while(forum_club, monkeypatch):
    forum_club.start()
    forum_club.board.say("Ann", "gather")

    async def deadly(thread, since):
        sys.exit()

    with monkeypatch.context() as patch:
        patch.setattr(forum_club.board, "read", deadly)
        for _ in range(2):
            with pytest.raises(SystemExit):
                forum_club.run()
        forum_club.reply("Dusk", "breed")
    assert (forum_club.orders("Dusk"), forum_club.orders("Aster")) == (["breed"], [])
    assert listed(forum_club) == {"thread-isles": "stuck"}
    forum_club.wind("61m")
    assert (forum_club.orders("Aster"), listed(forum_club)) == (["gather"], {})


async def test_waiting_for_a_server_is_not_having_work_in_hand(tmp_path):
    database, work, seen = tmp_path / "pbp.db", Work(Kind.OUTGOING, 7), []

    async def sending():
        seen.append(in_hand.noted(database))
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            return "cancelled"

    async def watched():
        return await stepwise(work, sending())

    with in_hand.noting(database):
        task = asyncio.create_task(watched())
        await asyncio.sleep(0)
        seen.append(in_hand.noted(database))
        task.cancel()
        assert (await task, seen) == ("cancelled", [[work], []])
