"""A failure delays only the smallest thing that explains it, and strangers take nothing away."""

import pytest

from pbp.channels.maildir import MaildirMailbox, MaildirSender
from pbp.judge.audit.status import status
from pbp.messages import Concern, LoginRefused, Undeliverable
from pbp.store import tidying
from pbp.store.models import Inbox, Outbox
from tests.club import SEATS, Club, address, write
from tests.hosting.test_command_line import call

UNCLEAR = Undeliverable("The server said 554 Blocked", final=True, concern=Concern.UNCLEAR)
TOO_LARGE = Undeliverable("The server said 552 Too large", final=True, concern=Concern.MESSAGE)


class Server:
    """Refuses the letters for which `rule` gives a refusal."""

    def __init__(self):
        self.rule, self.tries = lambda letter: None, 0


@pytest.fixture
def server(monkeypatch):
    server, send = Server(), MaildirSender.send

    async def refusing(sender, letter):
        server.tries += 1
        if refusal := server.rule(letter):
            raise refusal
        await send(sender, letter)

    monkeypatch.setattr(MaildirSender, "send", refusing)
    return server


def given_up():
    return [row.destination for row in Outbox.select().where(Outbox.status == "failed")]


def test_unclear_refusal_of_everything_is_the_accounts(club, server):
    server.rule = lambda letter: UNCLEAR
    club.new()
    assert ("554 Blocked" in str(club.failures[0]), server.tries) == (True, 3)
    for _ in range(3):
        club.wind("5d")
    assert (given_up(), club.show()["round"], status(club.context)["ok"]) == ([], 1, False)
    server.rule = lambda letter: None
    club.run()
    assert all(any(mail.to == address(seat) for mail in club.received) for seat in SEATS)
    assert club.loaded().round.deadline == club.now + 7 * 86400


def test_quota_that_comes_and_goes_in_unclear_words_loses_nothing(club, server):
    left = 0

    def quota(letter):
        nonlocal left
        left -= 1
        return UNCLEAR if left < 0 else None

    server.rule = quota
    club.new("one")
    club.new("two")
    for _ in range(9):
        left = 1
        club.wind("1m")
    assert (len(club.received), given_up()) == (8, [])


@pytest.mark.parametrize("seats", [["Aster"], ["Dusk"], ["Aster", "Brine", "Cinder"]])
def test_unclear_refusal_is_the_recipients_once_other_mail_goes_through(club, server, seats):
    refused = [address(seat) for seat in seats]
    server.rule = lambda letter: UNCLEAR if letter.to in refused else None
    club.new()
    for _ in range(3):
        club.host("press all: hello")
        club.wind("1h")
    blamed = Outbox.select().where(Outbox.status != "sent", Outbox.left_at.is_null(False))
    assert ({row.destination for row in blamed}, club.failures) == (set(refused), [])
    assert club.loaded().round.announced_at


def test_lone_unclear_refusal_does_not_hold_a_round_for_ever(game, server):
    for seat in SEATS[:3]:
        game.reply(seat, "pass")
    server.rule = lambda letter: UNCLEAR if letter.to == address("Dusk") else None
    for duration in ("6d12h", "1h", "1d", "1h"):
        game.wind(duration)
    assert game.show()["round"] == 2


@pytest.mark.parametrize("has_host", [True, False])
def test_two_recipients_who_defer_in_unclear_words_are_one_outage_at_most(club, server, has_host):
    if not has_host:
        club.path.write_text(club.path.read_text().partition("\n")[2])
        club.open()
    later = Undeliverable("451 Try again later", final=False, concern=Concern.UNCLEAR)
    server.rule = lambda letter: later if letter.to in map(address, SEATS[2:]) else None
    club.new()
    for _ in range(12):
        club.wind("1h")
    assert (club.failures, given_up()) == ([], [])
    assert sum("is failing" in mail.subject for mail in club.received) == 1
    assert sum("more time" in mail.subject for mail in club.received) <= 2
    assert club.loaded().round.announced_at


def test_mail_that_is_too_large_fails_alone_and_is_no_bounce(game, server):
    server.rule = lambda letter: TOO_LARGE if "to you alone" in letter.bbcode else None
    game.deliver(write("Aster", "!press Brine: hello", game.last("Aster")))
    game.reply("Brine", "gather")
    assert "your orders" in game.last("Brine").subject
    assert ("552" in game.last("host").text, game.loaded().seats["Brine"].bouncing) == (True, False)


def test_round_that_reached_nobody_has_no_deadline(club, server):
    server.rule = lambda letter: TOO_LARGE if letter.to != address("host") else None
    club.new()
    club.wind("20d")
    assert club.show()["round"] == 1
    server.rule = lambda letter: None
    call("--config", club.path, "queue", "retry", "all")
    club.run()
    club.wind("8d")
    assert club.show()["round"] == 2


def test_wrong_password_is_tried_seldom_until_it_changes(tmp_path, monkeypatch):
    (password := tmp_path / "password").write_text("wrong")
    club, fetch, tries = Club(tmp_path, mail='password_file = "password"'), MaildirMailbox.fetch, []

    def logging_in(mailbox, cursor):
        tries.append(password.read_text())
        if tries[-1] == "wrong":
            raise LoginRefused("No.")
        return fetch(mailbox, cursor)

    monkeypatch.setattr(MaildirMailbox, "fetch", logging_in)
    for _ in range(60):
        club.wind("1m")
        assert club.failures
    assert tries == ["wrong"] * 4
    password.write_text("right")
    club.run()
    assert club.failures == []


def test_players_come_before_strangers(tmp_path):
    club = Club(tmp_path, mail="per_day = 100\nper_minute = 4")
    club.new()
    club.new("lobby", seats={"Aster": "open", "Brine": "bot", "Cinder": "bot", "Dusk": "bot"})
    for n in range(150):
        club.deliver(write(f"stranger{n}@example.net", "join lobby"))
    assert club.reply("Aster", "gather") == []
    assert club.wind("2m")[0].to == address("Aster")
    for _ in range(6):
        club.wind("2m")
    assert sum("stranger" in mail.to for mail in club.received) == 20
    assert status(club.context)["ok"]


def test_strangers_mail_leaves_the_database_and_its_backups_small(game, monkeypatch):
    monkeypatch.setattr(tidying, "NOTES_KEPT", 5)
    for n in range(12):
        game.deliver(write(f"seller{n}@example.net", "Buy now!") + b"Cheap.\r\n" * 100_000)
    game.run()
    call("--config", game.path, "backup", game.folder / "pbp.db.copy")
    assert sum(file.stat().st_size for file in game.folder.glob("pbp.db*")) < 1_000_000
    assert Inbox.select().count() == 5
