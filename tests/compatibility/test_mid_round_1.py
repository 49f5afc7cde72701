"""Format 1 games that were stopped in mid-round play on, from the mail that was already sent.

The files in mid-round-1/ were written by the release that had format 1, and are never written
again. backup.db.gz has three games, and the other two are exports. facts.json has the subjects of
the mails that had been sent, with their keys, and the posts of the thread.

- "isles" is played by mail. Round 1 was undone and played again, and round 2 has an adjustment.
  Aster has a question open. A new mail of Brine's and a late one of Cinder's are held. Dusk was
  asked to confirm a resignation and a new address, has a question waiting in the outbox, and has a
  mail waiting in the inbox.
- "board" is played in a thread. Ann was asked a question, and Cy's is still to be posted. Bob has
  cleared one order and given another. The moderator has adjusted a sheet.
- "lobby" has invited Zoe to its open seat.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pbp import store
from pbp.store.models import Inbox, SeenMail
from tests.club import address, write
from tests.compatibility.stored import Stored

FILES = Path(__file__).parent / "mid-round-1"
FACTS = json.loads((FILES / "facts.json").read_text())
STORED = Stored(FILES, ("board", "isles"))
upgrade, restore, import_games = STORED.upgrade, STORED.restore, STORED.import_games


def opened(club, way):
    store.disconnect()
    way(club)
    club.open()
    club.now = FACTS["now"]
    for post in FACTS["posts"]:
        club.board.say(post["author"], post["body"])
    return club


@pytest.fixture(params=[upgrade, restore, import_games])
def old(request, forum_club):
    return opened(forum_club, request.param)


def answer(club, who, text, mail):
    return club.send(write(who, text, subject=f"Re: {FACTS['subjects'][mail]}"))


def standing(club, name):
    return {seat: club.orders(seat, name) for seat in club.loaded(name).seats}


def test_a_game_by_mail_plays_on(old):
    assert standing(old, "isles") == FACTS["orders"]["isles"]
    assert (old.show()["sheets"]["Aster"]["food"], old.verify().faults) == (200, [])
    assert "ally brine" in next(mail for mail in old.run() if mail.to == address("Dusk")).text
    old.reply("Dusk", "yes")
    answer(old, "Aster", "yes", "question")
    answer(old, "Brine", "yes", "held new mail")
    answer(old, "Cinder", "yes", "held late mail")
    answer(old, "mod", "!close round 2", "report for the moderator")
    assert old.orders("Aster", round=2) == ["gather", "attack dusk by swimming"]
    assert old.orders("Brine", round=2) == ["build 2 farm"]
    assert old.orders("Cinder", round=2) == ["breed"]
    assert old.orders("Dusk", round=2)[-2:] == ["ally brine", "gather"]
    assert "zeppelin" in old.last("Aster").text
    assert (old.show()["round"], old.verify().faults) == (3, [])


@pytest.mark.parametrize("way", [upgrade, restore, import_games])
def test_a_game_in_a_thread_plays_on(forum_club, way):
    old = opened(forum_club, way)
    assert standing(old, "board") == FACTS["orders"]["board"]
    old.run()
    assert "ally brine" in old.said
    adjustment, clear = (
        next(post for post in old.board.posts if post.body.startswith(command))
        for command in ("!adjust", "!clear")
    )
    old.edit(adjustment, f"{adjustment.body}l")
    assert old.show("board")["sheets"]["Aster"]["food"] == 150
    old.delete(clear)
    old.post("Ann", "yes")
    old.post("Cy", "yes")
    if way is restore:  # A restored round waits for everyone's word.
        old.post("Bob", "!ready")
    old.wind("1h")
    assert old.orders("Aster", "board", round=1) == ["gather", "attack dusk by swimming"]
    assert old.orders("Brine", "board", round=1) == ["build 2 farm", "breed"]
    assert old.orders("Cinder", "board", round=1) == ["ally brine"]
    assert (old.show("board")["round"], old.verify("board").faults) == (2, [])


def test_a_new_address_can_still_be_confirmed(old):
    answer(old, "dawn", "yes", "new address")
    assert old.loaded().seats["Dusk"].address == address("dawn")


def test_a_resignation_can_still_be_confirmed(old):
    answer(old, "Dusk", "yes", "resignation")
    assert old.loaded().seats["Dusk"].vacant


@pytest.mark.parametrize("way", [upgrade, restore])
def test_mail_that_was_not_judged_and_an_invitation_still_count(forum_club, way):
    club = opened(forum_club, way)
    answer(club, "zoe", "yes", "invitation")
    assert club.orders("Dusk") == ["build 1 boat", "build 1 statue"]
    assert club.loaded("lobby").seats["Aster"].address == address("zoe")


def test_the_database_is_copied_before_it_is_migrated(forum_club):
    [copy] = opened(forum_club, upgrade).folder.glob("pbp.db.before-*")
    assert b"CREATE TABLE sighting" in copy.read_bytes().replace(b'"', b"")


def test_mail_that_counted_before_an_upgrade_does_not_count_again(forum_club):
    def with_strange_mails(club):
        upgrade(club)
        with closing(sqlite3.connect(club.folder / "pbp.db")) as old, old:
            old.executemany(
                "INSERT INTO inbox (channel, source, digest, data, size, received_at, status, note)"
                " VALUES ('mail in', '', '', ?, 0, 0, 'done', '')",
                [(b"\xff\x00" * 999,), (b"Date: \x00\nSubject: =?\xff?b?=?=",), ("text",)],
            )

    club = opened(forum_club, with_strange_mails)
    judged = (Inbox.channel == "mail in") & (Inbox.status == "done") & (Inbox.source != "")
    mails = [bytes(row.data) for row in Inbox.select().where(judged) if row.data]
    club.run()
    before = standing(club, "isles"), club.show()["sheets"]
    for raw in mails:
        club.deliver(b"X-Moved: yes\r\n" + raw)
    assert len(mails) > 10 and club.run() == []
    assert (standing(club, "isles"), club.show()["sheets"]) == before
    assert SeenMail.select().where(SeenMail.game_id == club.loaded().row.id).count() > 10
