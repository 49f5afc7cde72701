"""A database of format 1 must open, verify and play on in every later version.

format-1.db.gz is never written again. It has a game of each ruleset in mid-play, each with one
seat's orders in; format-1.json has what was true of each when it was stored.
"""

import gzip
import json
from pathlib import Path

import pytest

from pbp import store
from pbp.judge.audit.record import Record
from pbp.judge.audit.verify import verify
from tests.club import Club, write

HERE = Path(__file__).parent
FACTS = json.loads((HERE / "format-1.json").read_text())


@pytest.mark.parametrize("name", FACTS["games"])
def test_game_opens_whole_and_plays_on(tmp_path, name):
    (tmp_path / "pbp.db").write_bytes(gzip.decompress((HERE / "format-1.db.gz").read_bytes()))
    club, facts = Club(tmp_path), FACTS["games"][name]
    club.now = FACTS["now"]
    shown = club.show(name)
    assert {key: shown[key] for key in facts["shown"]} == facts["shown"]
    assert club.orders(facts["seat"], name) == facts["orders"]
    verdict = club.verify(name)
    assert (verdict.faults, verdict.rolls) == ([], facts["rolls"])
    for address, subject in facts["subjects"].items():
        club.deliver(write(address, "pass", subject=subject))
    club.run()
    club.wind("1h")
    assert club.show(name)["round"] == shown["round"] + 1
    assert club.verify(name).faults == []
    store.disconnect()


def test_public_record_still_verifies():
    verdict = verify(
        Record.model_validate_json(gzip.decompress((HERE / "record-1.json.gz").read_bytes()))
    )
    assert verdict.faults == []
    assert verdict.rolls > 0
