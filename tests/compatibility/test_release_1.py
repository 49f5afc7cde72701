"""What authors and hosts made with the first release still works.

release-1.tar.gz is never written again. It holds:

- orchard/, as that release's `pbp rules new` wrote it, and salvage/, as its tutorial left it.
- scenarios/, with its bundled scenarios and some for its other games. All have an `expect` that
  it met.
- new-games/, with its manual's files for `pbp game new --scenario`. Beside each is the game that it
  started.
- configurations/, with what its `pbp init` wrote, its manual's examples, and one with every key.
  Beside each is what it read there.
"""

import json
import tarfile
from pathlib import Path

import pytest

from pbp import config, store
from pbp.kit import scenario
from tests.club import SEATS, Club, address
from tests.compatibility.test_mid_round_9 import as_far_as
from tests.hosting.test_command_line import call
from tests.kit.games import faults, load

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(HERE / "release-1.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.mark.parametrize(
    ("name", "orders", "read", "in_the_guide"),
    [
        ("orchard", "Buy a ladder", ["buy 1 ladder"], "at 5 apples each"),
        ("salvage", "bid five coins", ["bid 5"], "6 chests are sold"),
    ],
)
def test_a_game_plays_its_scenario_and_a_round_by_mail(
    released, club, install, monkeypatch, name, orders, read, in_the_guide
):
    install(load(released / name, monkeypatch))
    assert scenario.play(scenario.load(released / name / "scenarios/first.toml")).differences == []
    club.new("autumn", name, {"Ann": address("Ann"), "Bo": "bot"})
    assert in_the_guide in club.last("Ann").words
    club.play("autumn", Ann=orders)
    assert club.orders("Ann", "autumn", round=1) == read
    assert (club.verify("autumn").replayed, club.verify("autumn").faults) == (1, [])


def test_the_scaffolded_game_conforms(released, monkeypatch):
    assert faults(load(released / "orchard", monkeypatch), "orchard") == {}


def test_scenarios_end_as_they_did(released):
    played = {
        file.name: scenario.play(scenario.load(file)) for file in released.glob("scenarios/*")
    }
    assert len(played) == 21
    assert {name: one.differences for name, one in played.items() if one.differences} == {}


@pytest.mark.parametrize("page", ["moderators", "four-islands"])
def test_a_scenario_starts_the_game_that_it_did(released, club, page):
    file = released / f"new-games/{page}.toml"
    flags = ["--scenario", file, *(f"--player={seat}={address(seat)}" for seat in SEATS)]
    call("--config", club.path, "game", "new", "isles", "--rules", "four-islands", *flags)
    started = json.loads(file.with_suffix(".json").read_text())
    assert as_far_as(started, club.show()) == started


def test_configurations_mean_what_they_did(released):
    files = list(released.glob("configurations/*.toml"))
    assert len(files) == 8
    for file in files:
        meant = json.loads(
            file.with_suffix(".json").read_text().replace("FOLDER", str(file.parent))
        )
        assert as_far_as(meant, config.load(file).model_dump(mode="json")) == meant, file.name


def test_a_host_with_copied_templates_plays_a_round(released, tmp_path, caplog):
    with tarfile.open(HERE / "templates-1.tar.gz") as archive:
        archive.extractall(tmp_path / "templates", filter="data")
    roster = (released / "configurations/templates/common/roster.bbcode").read_text()
    (tmp_path / "templates/four-islands/roster.bbcode").write_text(roster)
    club = Club(tmp_path)
    try:
        club.path.write_text((released / "configurations/maildir.toml").read_text())
        club.open()
        club.new()
        assert "At the table in isles: Aster, Brine, Cinder and Dusk." in club.last("Aster").text
        [receipt] = club.reply("Aster", "build 1 farm")
        assert "build 1 farm (-10 Building, -20 Tech)" in receipt.words
        club.play()
        assert "Round 1 results" in club.last("Aster").subject
        assert "build 1 farm" in club.last("Aster").text
        assert not [record for record in caplog.records if record.levelname != "INFO"]
    finally:
        store.disconnect()
