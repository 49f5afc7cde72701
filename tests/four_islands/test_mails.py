"""Openings, sheets and reports, as players get them."""

import re
from dataclasses import replace
from random import Random
from statistics import median

import pytest

from pbp.api import Brief
from pbp.markup import parse_bbcode, to_bbcode, to_html, to_text
from pbp.reading import Reader, read_post
from pbp.rendering import Renderer, describe
from pbp.rendering.pages import SeatPage
from tests.club import SEATS
from tests.four_islands.world import World

STRONG = {"tech": 500, "buildings": {"bridge": 1}}


def first_turn(opening):
    return re.search(r"to copy:\n\n(.*?)\n\n", opening, re.DOTALL)[1]


@pytest.mark.parametrize(
    ("preset", "options"), [(None, {}), ("balanced", {}), (None, {"sheet": {"tech": 45}})]
)
def test_an_opening_is_short_and_its_first_turn_works(club, preset, options):
    club.new(preset=preset, options=options, moderator="mod")
    for reader, seat in (("Aster", "Aster"), ("mod", "Brine")):
        opening = club.last(reader).text
        assert len(opening.split()) <= 420 and "Monday 11 January" in opening
        assert not re.search(r"(?i)dice|sha-256|boat.income|build.limit", opening)
        [receipt] = club.reply(seat, first_turn(opening))
        assert club.orders(seat) == first_turn(opening).split("\n")
        assert not re.search("Only|Take care|Did you mean", receipt.text)


@pytest.mark.parametrize("preset", [None, "balanced"])
def test_personal_reports_of_a_whole_game_are_short(club, preset):
    club.new(preset=preset, options={"round_limit": 25})
    lengths = []
    while not (game := club.loaded()).state.outcome:
        orders = {}
        for seat in game.state.due:
            brief = Brief(game.rules.areas, [], False, Random(f"{seat} {game.state.round}"))
            advice = game.rules.advise(game.state, seat, brief)
            orders[seat] = "\n".join(one.order.text for one in advice) or "pass"
        mails = club.play(**orders) + club.wind("1h")  # An order that falls short holds the round.
        reports = [mail.text for mail in mails if "Your books" in mail.text]
        assert reports and not re.search(r"(?i)\bdice|\brolls?\b", " ".join(reports))
        lengths += [len(report.split()) for report in reports]
    print(f"median {median(lengths)}, most {max(lengths)}, of {len(lengths)}")
    assert median(lengths) <= 380


def test_a_battle_is_told_to_those_who_fought_and_explained(club):
    club.new(start={"Aster": STRONG})
    club.play(Aster="attack brine by bridge")
    assert "Aster won. Aster takes the island" in club.last("Brine").text
    assert club.last("Brine").text.count("Brine falls to Aster") == 1
    other = club.last("Dusk").text
    assert "Brine falls to Aster" in other and "The battle of" not in other
    assert "The battle of Brine" in club.reply("Dusk", "full report")[0].text
    [why] = club.reply("Brine", "why did I lose?")
    assert "300 points more for Building, with 400 against 100." in why.text
    assert "100 points more for Tech, with 500 against 100." in why.text
    assert "more for Magic" not in why.text


def test_news_that_a_tribe_needs_reaches_it_once(club):
    club.new(start={"Brine": {"ally": "Cinder"}})
    club.play(Aster="attack brine by swimming\nally dusk")
    assert "Aster sets out for Brine" in club.last("Cinder").text
    assert club.last("Dusk").text.count("an alliance") == 1
    club.play(Dusk="ally aster")
    assert "Aster and Dusk are now allies." in club.last("Brine").text


def rendered(world, part, renderer=None):
    """A part as Aster sees it. "books" is the sheet and the holdings as a report has them."""
    page = describe(world.rules, world.state, "Aster")
    page = replace(page, changes={"Aster": {"people": 5, "food": -1400, "tech": 60}})
    variables = vars(SeatPage(**vars(page), who="Aster"))
    environment = (renderer or Renderer()).environment(type(world.rules))
    if part != "books":
        return parse_bbcode(environment.get_template(f"{part}.bbcode").render(variables))
    sheet = environment.get_template("sheet.bbcode").render(variables)
    holdings = environment.get_template("holdings.bbcode").render(variables, sheet_is_above=True)
    return parse_bbcode(sheet + holdings)


@pytest.mark.parametrize("part", ["sheet", "holdings", "books"])
@pytest.mark.parametrize("shown", ["text", "table", "code", "html", "tabs"])
def test_a_pasted_sheet_is_read_as_the_sheet_and_as_nothing_else(part, shown):
    things = {"farm": 5, "boat": 12, "bridge": 1, "worship house": 1, "mecha": 1, "statue": 1}
    own = {"buildings": things, "ally": "Brine", "islands": ["Dusk"], "spoils": "food"}
    things |= dict.fromkeys(("road", "island wall", "small tech researcher", "big farm"), 2)
    world = World(Aster=own | {"held": ["for glory"], "items": ["battle face"], "shamans": 2})
    world.play(
        Aster="breed; attack cinder by swimming; treaty brine 5",
        Brine="build 1 farm for aster; treaty aster 5",
    ).play(Brine="lend 20 food")
    tree = rendered(world, part)
    pasted = {
        "text": to_text(tree),
        "table": to_bbcode(tree, {"table"}),
        "code": to_bbcode(tree),
        "html": to_text(tree, reading=True),
        "tabs": re.sub(r"  +", "\t", to_text(tree)),
    }[shown]
    reader = Reader(world.rules.grammar(world.state, "Aster"), "Aster", SEATS)
    post = read_post(reader, f"gather\n\n{pasted}")
    assert [order.text for order in post.orders] == ["gather"]
    assert post.questions == post.problems == post.inquiries == [] and post.traits == {}
    assert post.sheet == world.rules.sheets(world.state)["Aster"]
    assert "<table" in to_html(tree)


@pytest.mark.parametrize("reading", [False, True])
def test_every_building_can_be_pasted_back_without_the_sheet(reading):
    world = World(Aster={"buildings": dict.fromkeys(World().rules.options.buildings, 3)})
    reader = Reader(world.rules.grammar(world.state, "Aster"), "Aster", SEATS)
    for part in ("holdings", "books"):
        _, below_the_sheet = to_text(rendered(world, part), reading).split("\n\n", 1)
        post = read_post(reader, below_the_sheet)
        assert "Statue" in below_the_sheet
        assert post.orders == post.questions == post.problems == []


def test_a_hosts_own_meters_still_make_the_sheet(tmp_path):
    (tmp_path / "meters.bbcode").write_text("Souls: {{ sheets[who].people }}\nAt peace\n")
    assert to_text(rendered(World(), "sheet", Renderer(tmp_path))) == "Souls:    100\nAt peace"
