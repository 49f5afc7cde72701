"""Format 9 games that were stopped in mid-round play on, from the mail that was already sent.

The files in mid-round-9/ are never written again. backup.db.gz has four games, and each also has
an export. facts.json has what was true of each game, the subjects of the mails that had been sent,
with their keys, and the posts of the thread.

- "isles" is Four Islands by mail. Aster has a standing order. Brine has a question open, Cinder has
  one waiting in the outbox, and Dusk has a mail waiting in the inbox.
- "realms" is Lerth in a thread. Ann has given an order, and has a line that was left as story.
- "arena" is ARPS Lite by mail. One fight is over, and Kestrel has new tactics for the next.
- "river" has a rulebook whose file is gone, with a secret number. Round 2 has a roll at the table
  and is under review. The first of its two cases has a ruling.

record.json.gz is the public record of "river", once that round was released and the game ended.
"""

import gzip
import json
from hashlib import sha256
from pathlib import Path

import pytest

from pbp import store
from pbp.judge.audit.record import Record
from pbp.judge.audit.verify import verify
from tests.club import write
from tests.compatibility.stored import Stored

FILES = Path(__file__).parent / "mid-round-9"
FACTS = json.loads((FILES / "facts.json").read_text("utf-8"))
STORED = Stored(FILES, FACTS["games"])
upgrade, restore, import_games = STORED.upgrade, STORED.restore, STORED.import_games


def answer(club, who, text, mail):
    club.deliver(write(who, text, subject=f"Re: {FACTS['subjects'][mail]}"))


def as_far_as(stored, found):
    """What was found, less the keys that a later version has added."""
    if isinstance(stored, dict):
        return {key: as_far_as(value, found[key]) for key, value in stored.items()}
    return found


def check_facts(club, name):
    facts, game = FACTS["games"][name], club.loaded(name)
    assert as_far_as(facts["shown"], club.show(name)) == facts["shown"]
    assert {seat: club.orders(seat, name) for seat in facts["orders"]} == facts["orders"]
    assert {seat: club.questions(seat, name) for seat in facts["questions"]} == facts["questions"]
    announced = game.last_closed() if name == "river" else game.round
    assert sha256(announced.report.encode()).hexdigest() == facts["report"]
    verdict = club.verify(name)
    assert (verdict.faults, verdict.rolls) == ([], facts["rolls"])


@pytest.mark.parametrize("way", [upgrade, restore, import_games])
def test_every_game_opens_whole_and_plays_on(forum_club, way):
    club = forum_club
    store.disconnect()
    way(club)
    club.open()
    club.now = FACTS["now"]
    for post in FACTS["posts"]:
        club.board.say(post["author"], post["body"])
    for name in FACTS["games"]:
        check_facts(club, name)

    queued = next(mail for mail in club.run() if mail.subject.startswith("[isles] Round 2: a ques"))
    assert "ally brine" in queued.text
    club.deliver(write("Cinder", "yes to 1, no to 2", queued))
    answer(club, "Brine", "yes", "question")
    if way is import_games:  # Mail that has not been judged belongs to no game, and stays behind.
        answer(club, "Dusk", "build 1 boat", "isles report for Dusk")
    answer(club, "mod", "!close round 2", "isles report for the moderator")
    answer(club, "Wren", "attack", "arena report for Wren")
    answer(club, "gm", "2. The canal silts up.\nBryn: spies -1\n!release", "docket")
    club.board.say("Ann", "yes to 1")
    club.board.say("Bob", "recruit 1 archer")
    club.run()
    if way is restore:  # A restored round waits for everyone's word.
        club.deliver(write("Kestrel", "!ready", club.last("Kestrel")))
    club.wind("1h")

    assert {seat: club.orders(seat, round=2) for seat in club.loaded().seats} == {
        "Aster": ["build 1 statue", "gather"],
        "Brine": ["build 1 farm", "attack dusk by swimming"],
        "Cinder": ["breed", "ally brine"],
        "Dusk": ["build 1 boat"],
    }
    assert club.orders("Hal", "realms", round=2) == ["recruit 1 soldier capital", "ally loral"]
    assert club.orders("Kestrel", "arena", round=2) == FACTS["games"]["arena"]["orders"]["Kestrel"]
    assert "The fair is a triumph" in club.last("Bryn").words
    sheets = club.show("river")["sheets"]
    assert (sheets["Albion"]["gold"], sheets["Bryn"]["spies"]) == (32, 1)
    club.play("river", Bryn="build 1 farm")
    assert club.show("river")["sheets"]["Bryn"]["farm"] == 1
    rounds = {name: club.show(name)["round"] for name in FACTS["games"]}
    assert rounds == {"isles": 3, "realms": 3, "arena": 3, "river": 4}
    assert [club.verify(name).faults for name in FACTS["games"]] == [[]] * 4


def test_a_public_record_of_format_2_still_verifies():
    record = Record.model_validate_json(gzip.decompress((FILES / "record.json.gz").read_bytes()))
    assert record.format == "pbp record 2" and record.secret
    verdict = verify(record)
    assert (verdict.faults, verdict.rolls) == ([], FACTS["record"]["rolls"])
