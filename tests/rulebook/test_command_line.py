"""Rulebooks on the command line: the starters, the manual's examples, and tables of sheets."""

import json
import re
import time
from random import Random

import pytest

from pbp import rulebooks, store
from pbp.api import Brief
from pbp.errors import Refusal
from tests.docs.tables import DOCS
from tests.hosting.test_command_line import call
from tests.rulebook.books import CALM_MARCHES, MARCHES_FILE, Game, refusal_of, rules_in

STARTERS = rulebooks.ruleset().starters()


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    store.disconnect()


def examples(page):
    return re.findall(r"```toml\n(.*?)```", page.read_text(), re.DOTALL)


@pytest.mark.parametrize("starter", ["nation", "god", "story"])
def test_a_starter_is_copied_passes_the_check_and_plays(starter):
    call("rules", "new", "Salt Marsh", "--from", starter)
    checked = call("rules", "test", "salt-marsh.toml")
    assert checked.exit_code == 0 and "warned" not in checked.stdout
    assert checked.stdout.endswith("is fine, and ready to play.\n") and "JSON" not in checked.stdout
    assert call("demo", "--rules", "salt-marsh.toml").stdout.startswith("Salt Marsh: 4 players")
    assert "All agree" in call("--config", "demo/pbp.toml", "verify", "demo").stdout


def test_a_starter_is_named_rightly_and_overwrites_nothing():
    with pytest.raises(Refusal, match="choose from god, nation, story"):
        call("rules", "new", "mine", "--from", "chess")
    call("rules", "new", "mine", "--from", "god")
    with pytest.raises(Refusal, match="exists already"):
        call("rules", "new", "mine.toml", "--from", "story")


def test_the_check_warns_of_a_formula_that_fails(tmp_path):
    (tmp_path / "b.toml").write_text(
        "[sheet]\ngold = 0\nrent = '= 2'\n[each_round]\ngold = '1 / gold'"
    )
    checked = call("rules", "test", "b.toml")
    assert checked.exit_code == 0 and "divides by zero" in checked.stdout
    assert "sheet.rent is shown" in checked.stdout and "the 2 warnings above" in checked.stdout


@pytest.mark.parametrize("text", [CALM_MARCHES, *STARTERS.values()], ids=["marches", *STARTERS])
def test_a_governor_gives_only_harmless_orders_that_it_can_pay_for(text):
    game = Game(text)
    for seed in range(8):
        brief = Brief(game.rules.areas, [], True, Random(seed))
        advice = game.rules.advise(game.rules.view(game.state, "Albion"), "Albion", brief)
        assert not any({"target", "text"} & one.order.args.keys() for one in advice)
        game.play(Albion="\n".join(one.order.text for one in advice))
        assert game.told("skipped") == []


@pytest.mark.parametrize("text", [CALM_MARCHES, STARTERS["nation"], STARTERS["god"]], ids=range(3))
def test_a_bot_beats_those_who_pass(text):
    game, random = Game(text), Random(1)
    while not game.state.outcome:
        brief = Brief(game.rules.areas, [], False, random)
        advice = game.rules.advise(game.rules.view(game.state, "Bryn"), "Bryn", brief)
        game.play(Bryn="\n".join(one.order.text for one in advice))
    assert game.state.outcome.winners == ["Bryn"]


def test_the_readmes_rulebook_has_ten_lines_and_plays(tmp_path):
    [book] = examples(DOCS.parent / "README.md")
    (tmp_path / "orchards.toml").write_text(book)
    assert book.count("\n") == 10 and "Won by" in call("demo", "--rules", "orchards.toml").stdout


def test_the_tutorial_builds_a_game_that_its_scenario_checks(tmp_path):
    page = DOCS / "rulebooks.md"
    blocks, folder = examples(page), tmp_path / "elsewhere"
    folder.mkdir()
    for step in range(1, 5):
        assert rules_in("\n".join(blocks[:step])).title == "Orchards"
    (folder / "orchards.toml").write_text("\n".join(blocks[:4]))
    (folder / "first.toml").write_text(blocks[-1])
    assert "as expected" in call("play", folder / "first.toml").stdout
    mistake = refusal_of(blocks[0].replace("{ apples = 4", "{ aples = 4"))
    assert mistake.replace("book.toml", "orchards.toml") in page.read_text()


def test_a_scenario_sets_any_stored_key_and_its_json_has_the_formulas(tmp_path):
    scenario = f"rules = '{MARCHES_FILE}'\nseats = ['A', 'B']\n[start.A]\nmarket = 2\ntechs = ['X']"
    (tmp_path / "s.toml").write_text(scenario)
    sheets = json.loads(call("play", "s.toml", "--json").stdout)["sheets"]
    assert sheets["A"] == {"gold": 20, "land": 2, "income": 10, "spies": 1, "market": 2, "army": 0}


@pytest.mark.parametrize("name", ["books.csv", "books.xlsx"])
def test_a_game_is_adopted_from_the_table_of_another(club, name):
    club.now = time.time()
    new = ["--rules", MARCHES_FILE, "--moderator=gm@example.org"]
    new += ["--player=Albion=a@example.org", "--player=Bryn=bot"]
    call("game", "new", "one", *new, "--set", "Bryn.gold=1200", "--set", "Bryn.techs=Iron")
    call("game", "sheets", "one", "--out", name)
    call("game", "new", "two", *new, "--sheets", name, "--round", 7)
    assert call("game", "sheets", "two").stdout == (
        "seat,gold,land,income,spies,market,army,government,techs\n"
        "Albion,20,2,4,1,0,0,,\nBryn,1200,2,4,1,0,0,,Iron\n"
    )
    assert club.show("two")["round"] == 7 and club.verify("two").faults == []
    with pytest.raises(Refusal, match="ends with round 12"):
        call("game", "new", "three", *new, "--round", 13)


def test_the_host_amends_from_a_path(start, tmp_path):
    club = start("[sheet]\ngold = 5\nland = 1")
    (tmp_path / "new.toml").write_text('things = "prices.csv"\n[sheet]\ngold = 5')
    (tmp_path / "Prices.CSV").write_text("name,cost gold\nhut,2")
    assert "amend confirm FILE" in call("game", "do", "isles", "amend", "new.toml").stdout
    assert club.loaded().round.next_options is None
    assert 'New, "build hut"' in call("game", "do", "isles", "amend confirm @new.toml").stdout
    assert club.loaded().round.next_options
