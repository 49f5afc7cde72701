"""Orders and sheets as players write them, previews, and a host's edits."""

import pytest

from pbp import rulesets
from pbp.errors import Refusal
from pbp.reading import read_post
from tests.lerth.world import HORK, Game, army


@pytest.fixture(scope="module")
def hork():
    return Game(Hork=army("2 soldier O-6", "transport N-6")).reader(HORK)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("build mine O-6", "build 1 mine o-6"),
        ("Build 2 lumber yards in sector p5", "build 2 yard p-5"),
        ("build a farm in the capital", "build 1 farm capital"),
        ("demolish mine O-6", "demolish 1 mine o-6"),
        ("found O-7", "found o-7"),
        ("Build a city at P-7", "found p-7"),
        ("recruit 3 soldier O-6", "recruit 3 soldier o-6"),
        ("Train 2 knights", "recruit 2 knight capital"),
        ("build a transport group at N-6", "recruit 1 transport n-6"),
        ("disband soldier 3", "disband u3"),
        ("Research Stronger Armour", "research armor"),
        ("heal all", "heal all"),
        ("Treat plauge", "treat"),
        ("stop treatment", "stop treating"),
        ("move O-6 P-6 P-7", "move from o-6 to p-6 p-7"),
        ("Move my army to P-6 from O-6", "move from o-6 to p-6"),
        ("march O6 -> P6 -> P7", "move from o-6 to p-6 p-7"),
        ("move U2 and U3 to P-6", "move u2 u3 to p-6"),
        ("attack P-6 from O-6", "move from o-6 to p-6"),
        ("Send 2 soldiers in O-6 to P-6", "move 2 soldier from o-6 to p-6"),
        ("move soldier 2 to P-6", "move u2 to p-6"),
        ("attack P-6 with U2", "move u2 to p-6"),
        ("board U2 U4", "board u2 u4"),
        ("load O-6 onto N-6", "board o-6 n-6"),
        ("land U2 at M-6", "land u2 m-6"),
        ("ally with the Rat Empire", "ally rat empire"),
        ("break alliance with Noirth", "break noirth elves"),
    ],
)
def test_an_order_is_read_as_typed(hork, typed, canonical):
    reading = read_post(hork, typed)
    assert [order.text for order in reading.orders] == [canonical]
    assert not reading.questions and not reading.problems


def test_a_story_gives_no_orders(hork):
    story = (
        "We found O-6 in ruins. The wounds heal slowly, and the land is cold. They move at dusk."
    )
    reading = read_post(hork, story)
    assert not reading.orders and not reading.questions


@pytest.mark.parametrize("typed", ["move O-6 to Z-99", "move U9 to P-6", "attack M-6"])
def test_a_faulty_move_is_not_dropped_in_silence(hork, typed):
    reading = read_post(hork, typed)
    assert reading.problems and not reading.orders


def test_recruits_need_their_city_named_once_there_is_a_choice():
    reading = read_post(Game(Hal={"cities": ["H-12"]}).reader("Hal"), "recruit 2 knights")
    assert not reading.orders
    assert [question.order.text for question in reading.questions] == ["recruit 2 knight capital"]


def test_a_building_with_no_sector_is_asked_about(hork):
    reading = read_post(hork, "build 2 farms")
    assert not reading.orders
    assert [question.order.text for question in reading.questions] == ["build 2 farm anywhere"]


@pytest.mark.parametrize(
    ("lines", "sheet"),
    [
        (
            "Population: 18,000(2,000 Farm)\nUnemployed: 15,000\nMilitary: 1,000 Soldiers- O-6",
            {"population": 18_000, "idle": 15_000, "military": 1000},
        ),
        (
            "Population: 36,000\nUnemployed: 30,000\nMilitary: 6,000 Knights- I-12",
            {"population": 36_000, "idle": 30_000, "military": 6000},
        ),
        (
            "Population: 25, 000\nUneloyed: 25, 000\nmilitary: None",
            {"population": 25_000, "idle": 25_000, "military": 0},
        ),
    ],
)
def test_a_sheet_in_the_rulebooks_layout_is_read(hork, lines, sheet):
    reading = read_post(hork, f"Hork Empire(Pink)\nLeader: Warman17(Hork)\nUndead\n{lines}")
    assert (reading.sheet, reading.traits) == (sheet, {"leader": "Warman17(Hork)"})
    assert not reading.orders and not reading.problems


def test_a_preview_projects_the_sheet_and_fights_no_battle():
    game = Game(Hal=army("soldier I-12"), Hillva=army("9 knight J-12"))
    trial = game.rules.preview(
        game.state, "Hal", game.read("Hal", "build 2 mine G-12; move I-12 K-12")
    )
    sheets = game.rules.sheets(trial.state)
    assert [sheets["Hal"][key] for key in ("gold", "food", "idle")] == [35, 99, 29_000]
    assert sheets["Hillva"] == game.rules.sheets(game.state)["Hillva"]
    assert [event.text for event in trial.events] == [
        "1 soldier: I-12 > J-12 > K-12. This invades Hillva."
    ]


def test_alerts_name_the_enemy_the_plague_the_hunger_and_the_offer():
    game = Game(Hal=army("2 soldier", food=0, plague=True), Hillva=army("3 knight J-12"))
    alerts = " ".join(game.rules.alerts(game.play(Jorg="ally hal").state, "Hal"))
    for part in ("3 of Hillva in J-12", "plague is untreated", "2 food short", '"ally jorg"'):
        assert part in alerts


def test_any_nations_may_be_named_in_any_case_and_all_twelve_are_seated():
    rules = rulesets.configure("lerth")
    assert len(rulesets.begin(rules, ["rat empire", "HAL"], {}).seats) == 12
    with pytest.raises(Refusal, match="no nation 'Aster'; choose from Hillva"):
        rulesets.begin(rules, ["Aster"], {})


@pytest.mark.parametrize("key", ["gold", "food", "lumber", "civilians", "idle", "population"])
def test_a_sheets_numbers_can_be_set(key):
    assert Game(Hork={key: 12_345}).sheet(HORK, key) == 12_345


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"gold": -1}, "whole number"),
        ({"food": True}, "whole number"),
        ({"mana": 1}, "no 'mana'"),
        ({"civilians": 9000, "idle": 5000}, "'idle' would be 9,000"),
        ({"military": 1000}, "set 'buildings' and 'units'"),
        ({"units": ["galleon"]}, "ships go at sea"),
        ({"units": ["2 dragon"]}, "no unit 'dragon'"),
        ({"buildings": ["farm K-11"]}, "not this nation's land"),
        ({"buildings": {"farm": 2}}, "write each building as in"),
        ({"sectors": ["Z-99"]}, "no sector 'Z-99'"),
        ({"allies": ["Hal"]}, "another nation"),
        ({"plague": 5}, "0 to 4"),
    ],
)
def test_a_field_that_cannot_be_is_refused(fields, fault):
    with pytest.raises(Refusal, match=fault):
        Game(Hal=fields)
