"""`pbp rules new`, and its game as a stranger would install and host it."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from pbp import rulesets
from pbp.errors import Refusal
from pbp.kit import scaffold
from tests.club import pbp
from tests.kit.games import load


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder that pip installed the game into. Its source is moved away, to beside it."""
    home = tmp_path_factory.mktemp("author")
    made = pbp("rules", "new", "Apple Wars", cwd=home)
    assert made.returncode == 0 and "pip install -e ./apple-wars" in made.stdout
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    pip += ["--no-cache-dir", "--disable-pip-version-check", "--target", "site", "./apple-wars"]
    done = subprocess.run(pip, cwd=home, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    (home / "apple-wars").rename(home / "source")
    return home / "site"


@pytest.fixture
def run(installed, tmp_path):
    return lambda *words: pbp(*words, cwd=tmp_path, env={"PYTHONPATH": str(installed)})


def test_the_new_game_is_listed_conforms_and_plays_its_scenario(run, installed):
    listed = [" ".join(line.split()) for line in run("rules", "list").stdout.splitlines()]
    assert "apple-wars Apple Wars, version 1 (presets: long)" in listed
    assert len(listed) == len(rulesets.names()) + 1
    tested = run("rules", "test", "apple-wars")
    assert tested.returncode == 0 and tested.stdout.count("ok  ") == 13, tested.stdout
    played = run("play", installed.parent / "source/scenarios/first.toml", "--json")
    assert played.returncode == 0
    assert json.loads(played.stdout)["sheets"]["Hazel"] == {"apples": 2, "ladders": 3}


def test_the_demo_plays_the_new_game(run):
    assert "Won by" in run("demo", "--rules", "apple-wars").stdout
    assert "8 rounds replayed" in run("verify", "demo").stdout


def test_the_new_game_is_playable_by_mail(installed, club, monkeypatch):
    monkeypatch.syspath_prepend(installed)
    seats = {"Ann": "ann@example.org", "Bo": "bo@example.org", "Cy": "bot"}
    club.new("autumn", "apple-wars", seats, options={"rounds": 2})
    assert "at 5 apples each" in club.last("Ann").text  # From the package's own template.
    club.reply("Ann", "Buy a ladder\nHarvest apples")
    assert "buy 1 ladder (-5 Apples, +1 Ladders)" in club.last("Ann").text
    club.reply("Bo", "steal from Ann")
    assert "Ann rolls" in club.last("Ann").first_screen
    assert club.show("autumn")["sheets"]["Ann"]["ladders"] == 2
    club.play("autumn", Ann="pick", Bo="pick")
    assert club.show("autumn")["finished"] and "The game is over" in club.last("Bo").text
    verdict = club.verify("autumn")
    assert (verdict.replayed, verdict.faults) == (2, [])


def rules_test(folder):
    """Runs `pbp rules test` on the game in a folder, as if it were installed."""
    name, info = folder.name, folder / f"{folder.name}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[pbp.rules]\n{name} = pbp_game_{name}:Game\n")
    return pbp("rules", "test", name, cwd=folder.parent, env={"PYTHONPATH": str(folder)})


def test_the_released_tutorial_passes_with_a_warning_on_its_chest(tmp_path):
    folder = scaffold.create("salvage", tmp_path)
    released = Path(__file__).with_name("released_tutorial.txt").read_text()
    (folder / "pbp_game_salvage/__init__.py").write_text(released)
    (folder / "pbp_game_salvage/templates/guide.bbcode").write_text("Bid for chests.")
    tested = rules_test(folder)
    assert tested.returncode == 0 and tested.stdout.count("ok  ") == 12, tested.stdout
    assert "warned  secrets" in tested.stdout and "`round.dice.hidden`" in tested.stdout
    assert "the hidden `chest` was decided by the public dice" in tested.stdout


def test_a_failure_exits_1_with_its_place_and_its_fix(tmp_path):
    folder = scaffold.create("faulty", tmp_path)
    source = folder / "pbp_game_faulty/__init__.py"
    source.write_text(source.read_text().replace("// price", "// 0"))
    tested = rules_test(folder)
    assert (tested.returncode, tested.stderr) == (1, "")
    assert "FAILED  play" in tested.stdout and "Fix: " in tested.stdout
    assert f"ZeroDivisionError at {source}:" in tested.stdout


@pytest.mark.parametrize(
    ("given", "name", "title"),
    [
        ("class", "class", "Class"),
        ("json", "json", "Json"),
        ("judge", "judge", "Judge"),
        ("rules", "rules", "Rules"),
        ("3d_chess", "3d-chess", "3d Chess"),
        ("1830", "1830", "1830"),
        (" War of the  ROSES ", "war-of-the-roses", "War of the ROSES"),
    ],
)
def test_awkward_names_make_sound_packages(given, name, title, tmp_path, monkeypatch):
    folder = scaffold.create(given, tmp_path)
    game = load(folder, monkeypatch)
    assert (folder.name, game.name, game.title) == (name, name, title)
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    assert project["entry-points"]["pbp.rules"] == {name: f"{game.__module__}:Game"}
    assert (project["name"], project["dependencies"]) == (f"pbp-game-{name}", [])


@pytest.mark.parametrize(
    "given", ["", " ", ".", "..", "../up", "a/b", "-e", 'a"b', "{{ x }}", "a\nb", "Zoë", "x" * 41]
)
def test_impossible_names_are_refused(given, tmp_path):
    with pytest.raises(Refusal, match="cannot be a ruleset's name"):
        scaffold.create(given, tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_installed_name_is_refused(tmp_path):
    with pytest.raises(Refusal, match="installed already"):
        scaffold.create(rulesets.first().upper(), tmp_path)


@pytest.mark.parametrize("make", [Path.mkdir, Path.touch, lambda path: path.symlink_to("nowhere")])
def test_nothing_that_exists_is_touched(make, tmp_path):
    make(tmp_path / "mine")
    with pytest.raises(Refusal, match="exists already"):
        scaffold.create("mine", tmp_path)
    assert list(tmp_path.rglob("*")) == [tmp_path / "mine"]


def test_a_full_disk_leaves_no_half_game(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full)
    with pytest.raises(OSError, match="No space"):
        scaffold.create("mine", tmp_path)
    assert not list(tmp_path.iterdir())
