"""`pbp status` says that all is well only when nothing is stuck, and the queues can be cleared."""

import json
import shutil
from types import SimpleNamespace

import pytest

from pbp.errors import Refusal
from pbp.judge.audit.status import status
from pbp.messages import Arrival, ChannelError, Undeliverable
from pbp.store import database, health, in_hand, inbox
from pbp.store.in_hand import Kind, Work
from pbp.store.models import Game
from tests.club import Club, write
from tests.hosting.test_command_line import call


def problems(club):
    return "\n".join(status(club.context)["problems"])


@pytest.fixture
def daemon(game):
    """A game whose daemon seems to be running."""
    health.move_cursor(health.DAEMON, True)
    with database.lock(game.folder / "pbp.db", "run"):
        assert problems(game) == ""
        yield game


def pass_time(club, seconds):
    """Lets time pass in which the mailbox is read, and nothing else is done."""
    club.now += seconds
    health.succeeded(health.MAIL_IN, club.now, club.now)


def test_locked_thread(forum_club):
    forum_club.start()
    forum_club.board.locked = True
    forum_club.post("Ann", "build 1 zeppelin")
    assert "The thread is locked" in problems(forum_club)
    forum_club.board.locked = False
    forum_club.wind("3m")
    assert problems(forum_club) == ""


def test_own_daily_limit_is_a_problem_and_holds_the_round(tmp_path):
    club = Club(tmp_path, mail="per_day = 5")
    club.new(deadline="6h")
    club.reply("Aster", "gather")
    assert problems(club) == ""
    club.reply("Brine", "We attack Aster by swimming!")
    club.wind("12h")
    assert ("limit of 5 a day" in problems(club), club.show()["round"]) == (True, 1)


def test_flood_control_is_no_problem(forum_club, monkeypatch):
    async def too_soon(*_):
        raise Undeliverable("You cannot post so soon.", final=False, retry_after=15)

    monkeypatch.setattr(forum_club.board, "post", too_soon)
    forum_club.start()
    assert problems(forum_club) == ""


def test_mail_that_leaves_slowly_is_no_problem(daemon):
    daemon.host("pause")
    pass_time(daemon, 600)
    health.succeeded(health.MAIL_OUT, daemon.now, daemon.now)
    assert problems(daemon) == ""


def test_failure_to_send_ends_when_its_last_mail_is_dropped(game):
    health.failed(health.MAIL_OUT, ChannelError("It is down."), game.now)
    game.host("press Brine: hello")
    assert "It is down." in problems(game)
    call("--config", game.path, "queue", "drop", "out-6")
    assert problems(game) == ""


def test_daemon_that_has_stopped(game):
    health.move_cursor(health.DAEMON, True)
    assert "The daemon has stopped" in problems(game)


def test_judge_that_hangs(daemon, monkeypatch):
    with in_hand.noting(daemon.folder / "pbp.db"), in_hand.holding(Work(Kind.INCOMING, 9)):
        assert problems(daemon) == ""
        monkeypatch.setattr(in_hand, "OVERDUE", -1)
        assert "hangs on in-9" in problems(daemon)


def test_mail_that_is_not_being_judged(daemon):
    inbox.store_mail([Arrival("1", b"From: a@b.c")], None, daemon.now)
    pass_time(daemon, 600)
    assert problems(daemon) == "in-1 has waited 10 minutes to be judged."


def test_mail_that_is_not_being_sent(daemon):
    daemon.host("pause")
    pass_time(daemon, 600)
    assert "has waited 10 minutes to be sent" in problems(daemon)


def test_mailbox_that_is_not_read_while_mail_goes_out(daemon):
    daemon.now += 3600
    health.succeeded(health.MAIL_OUT, daemon.now, daemon.now)
    assert problems(daemon) == "mail in: it has not been read lately."


def test_rules_that_are_gone(game):
    Game.update(rules="chess").execute()
    assert "needs the rules 'chess'" in problems(game)


def test_full_disk(game, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert "disk is full" in problems(game)


def test_mail_that_the_server_withholds_is_reported_until_it_comes(game):
    raw = write("Aster", "gather", game.last("Aster"))
    for _ in range(2):
        inbox.store_mail([Arrival("1/7", b"", failure="NO Internal error")], None, game.now)
    [alert] = game.run()
    assert ("Internal error" in alert.text, "need a decision: 1" in problems(game)) == (True, True)
    inbox.store_mail([Arrival("1/7", raw)], None, game.now)
    game.run()
    assert (game.orders("Aster"), problems(game)) == (["gather"], "")


def test_anything_in_either_queue_can_be_dropped_but_all_spares_the_healthy(game):
    raw = write("Aster", "gather", game.last("Aster"))
    inbox.store_mail([Arrival("1", raw)], None, game.now)
    game.host("press Brine: hello")
    assert "or their channel: 2" in call("--config", game.path, "queue", "list").stdout
    assert "Dropped: 0" in call("--config", game.path, "queue", "drop", "all").stdout
    items = json.loads(call("--config", game.path, "queue", "list", "--all", "--json").stdout)
    assert [item["state"] for item in items] == ["unread", "unsent"]
    assert items[0]["what"] == "from aster@example.org"
    call("--config", game.path, "queue", "drop", *(item["id"] for item in items))
    assert (game.run(), game.orders("Aster")) == ([], [])
    with pytest.raises(Refusal, match="no waiting message 'in-1'"):
        call("--config", game.path, "queue", "drop", "in-1")
