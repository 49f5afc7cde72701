"""The code on the authors' pages is run, and their tables are held against the product."""

import re
from dataclasses import fields
from hashlib import sha256
from importlib.resources import files
from random import Random

import pytest

from pbp import api, rulesets, store
from pbp.api import Dice, Order
from pbp.kit import conformance, scaffold, scenario
from pbp.rendering import Renderer
from pbp.rendering.pages import NoticePage, OrdersPage, RoundPage, StatusPage
from tests.club import Club
from tests.kit.games import altered, blocks, faults, load, read


def named(page):
    """Every word that the page sets as code, outside its examples."""
    prose = re.sub(r"^```.*?^```", "", read(page), flags=re.S | re.M)
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose))))


def tutorial(tmp_path, dice="dice.hidden"):
    """The folder that the tutorial leaves, and the files that it wrote there."""
    page = read("authors.md")
    folder = scaffold.create(re.search(r"pbp rules new (\w+)", page)[1], tmp_path)
    written = dict(re.findall(r"^`([\w/.]+)`:\n\n```\w+\n(.*?)^```", page, re.S | re.M))
    assert len(written) == 3 and all((folder / name).is_file() for name in written)
    for name, text in written.items():
        (folder / name).write_text(text.replace("dice.hidden", dice), "utf-8")
    return folder, written


def test_the_tutorial_builds_a_conforming_game_in_under_100_lines(tmp_path, monkeypatch):
    folder, written = tutorial(tmp_path)
    assert sum(text.count("\n") for name, text in written.items() if "pbp_game" in name) < 100
    game = load(folder, monkeypatch)
    assert faults(game, folder.name) == {}
    monkeypatch.setattr(rulesets, "find", {folder.name: game}.get)
    played = scenario.play(scenario.load(folder / "scenarios/first.toml"))
    assert played.differences == [] and played.sheets["Tern"] == {"coins": 32}
    assert played.rules.view(played.state, "Gull").chest == played.state.chest
    assert played.rules.view(played.state, "Tern").chest is None


def test_the_tutorial_fails_the_check_as_the_page_says(tmp_path, monkeypatch):
    folder, _ = tutorial(tmp_path, "dice")
    found = faults(load(folder, monkeypatch))
    assert list(found) == ["secrets"] and "`chest` was decided by the public" in found["secrets"]


@pytest.mark.parametrize(("dice", "is_secret"), [("dice.hidden", True), ("dice", False)])
def test_the_tutorials_chest_cannot_be_computed_from_the_mail(
    dice, is_secret, club, tmp_path, monkeypatch
):
    """The same sums do find a chest that the public dice rolled."""
    game = load(tutorial(tmp_path, dice)[0], monkeypatch)
    monkeypatch.setattr(rulesets, "find", {game.name: game}.get)
    # The judge keeps rules by name and options, so each case has options of its own.
    club.new("wreck", game.name, ["Gull", "Tern"], options={"chests": 8 if is_secret else 9})
    chests, computed = [], []
    for number in range(1, 7):
        club.play("wreck", Gull="peek", Tern="pass")
        chests.append(int(re.search(r"chest holds (\d+)", club.last("Gull").text)[1]))
        [report] = [mail.text for mail in club.reply("Tern", "full report")]
        assert "chest holds" not in report
        secret = bytes.fromhex(re.search(rf"round {number} was\s+(\w{{64}})", report)[1])
        seals = dict(re.findall(r"(\w+): (sealed\s+\w{64})", report))
        assert list(seals) == ["Gull", "Tern"]
        dice = Dice(secret, {s: [Order("", {}, " ".join(t.split()))] for s, t in seals.items()})
        computed.append(dice.roll(6) + dice.roll(6))
    assert (computed != chests) == is_secret


def test_the_reference_names_the_whole_api_and_every_check():
    classes = [api.Form, api.Number, api.Choice, api.Meter, api.Trait, api.Brief, api.Round]
    classes += [api.Case, api.Change, api.Entry]
    with_methods = (api.Rules, api.Round, api.Order, api.Dice, api.Change, api.Grammar)
    expected = {*api.__all__, *api.State.model_fields, *api.Rules.__annotations__}
    expected |= {field.name for cls in classes for field in fields(cls)}
    expected |= {name for cls in with_methods for name in vars(cls)}
    expected |= set(scenario.Scenario.model_fields)
    documented = named("authors.md") | named("authors-secrets.md")
    assert {name for name in expected if name[0] != "_"} - documented == set()
    assert all(f"| {check.name} |" in read("authors.md") for check in conformance.CHECKS)


def test_the_templates_page_names_every_template_and_variable():
    expected = {
        field.name
        for page in (RoundPage, OrdersPage, StatusPage, NoticePage)
        for field in fields(page)
    }
    expected |= {file.name.split(".")[0] for file in (files("pbp_templates") / "common").iterdir()}
    assert expected - named("templates.md") == set()


def test_the_filters_write_what_the_page_says():
    environment = Renderer().environment(None)
    rows = re.findall(r"^\| `(\w+)` \| `([^`]+)` \| `([^`]+)` \|$", read("templates.md"), re.M)
    assert {row[0] for row in rows} == environment.filters.keys() - type(
        environment
    )().filters.keys()
    for name, given, written in rows:
        assert environment.from_string(f"{{{{ ({given})|{name} }}}}").render() == written


def test_templates_are_looked_up_in_the_documented_sequence(tmp_path, monkeypatch):
    game = altered(tmp_path, monkeypatch, guide="the game's")
    rules, host = game(game.options_type()), tmp_path / "host"
    assert Renderer(host).render(rules, "guide", NoticePage(parts=[])) == "the game's"
    for folder in (host, host / "common", host / game.name):
        folder.mkdir()
        (folder / "guide.bbcode").write_text(folder.name)
        assert Renderer(host).render(rules, "guide", NoticePage(parts=[])) == folder.name


def test_a_host_overrides_a_template_as_the_page_says(tmp_path):
    club = Club(tmp_path)
    try:
        (tmp_path / "templates/common").mkdir(parents=True)
        (tmp_path / "templates/common/roster.bbcode").write_text(blocks("templates.md", "jinja")[0])
        club.path.write_text(blocks("templates.md", "toml")[0] + club.path.read_text())
        club.open()
        club.new()
        assert "At the table in isles: Aster, Brine, Cinder and Dusk." in club.last("Aster").text
    finally:
        store.disconnect()


@pytest.fixture
def rolls(capsys):
    names = {}
    exec(blocks("dice.md", "python")[0], names)
    assert capsys.readouterr().out == blocks("dice.md", "text")[0]
    return names["rolls"]


def test_the_dice_page_rolls_as_the_judge_does(rolls):
    random = Random(0)
    lines = {"Zoë": ['say "hi" 🎲', "pass"], "Ann": ["pick"], "ann": ["pick"], "Idle": []}
    orders = {seat: [Order("", {}, text) for text in given] for seat, given in lines.items()}
    # Nearly half the draws for the largest die are passed over.
    sizes = [random.choice([1, 2, 6, 20, 10**30, 2**255 + 1]) for _ in range(200)]
    secret = random.randbytes(32)
    dice = Dice(secret, orders)
    expected = [dice.roll(sides) for sides in sizes]
    assert rolls(sha256(secret).hexdigest(), secret.hex(), lines, sizes) == expected


def test_a_player_checks_a_roll_from_the_mail_alone(rolls, club, tmp_path, monkeypatch):
    game = altered(tmp_path, monkeypatch)
    monkeypatch.setattr(rulesets, "find", {game.name: game}.get)
    club.new("autumn", game.name, ["Ann", "Bo", "Cy"])
    promised = re.search(r"SHA-256\s+(\w{64})", club.last("Ann").text)[1]
    club.play("autumn", Ann="pick\nbuy 9 ladders\n!ready", Bo="harvest")
    [report] = [mail.text for mail in club.reply("Ann", "full report")]
    secret = re.search(r"round 1 was\s+(\w{64})", report)[1]
    orders = {"Ann": ["pick", "buy 9 ladder"], "Bo": ["pick"], "Cy": ["pass"]}
    assert all(f"- {line}" in report for lines in orders.values() for line in lines)
    told = [int(re.search(rf"{seat} rolls (\d)", report)[1]) for seat in ("Ann", "Bo")]
    assert rolls(promised, secret, orders, [6, 6]) == told
    with pytest.raises(AssertionError, match="not the promised secret"):
        rolls(promised, "00" * 32, orders, [6, 6])
