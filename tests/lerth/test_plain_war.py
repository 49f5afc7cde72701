"""Orders by kind and by group, landings on arrival, and building anywhere."""

import json
from random import Random

import pytest

from pbp.api import Brief
from pbp.judge.model.history import stored_state
from tests.lerth.world import Game, army


def loral(*units, **fields):
    """Loral's capital G-8 is beside the sea F-8. Two steps west, D-8 is beside Ander's C-8."""
    return Game(Loral=army(*units, **fields))


def goals(game):
    return [(unit.route or [unit.sector])[-1] for unit in game["Loral"].units]


def carriers(game):
    return [unit.aboard for unit in game["Loral"].units if not unit.is_ship]


def beaches(game):
    return [unit.landing for unit in game["Loral"].units if not unit.is_ship]


def warnings(game):
    return " ".join(event.text for event in game.events("warning"))


def notes(game, orders):
    trial = game.rules.preview(game.state, "Loral", game.read("Loral", orders))
    return " ".join(event.text for event in trial.events if event.kind == "note")


@pytest.fixture
def afloat():
    """The archers U1 and U2 are on the transports U3 and U4 in F-8."""
    return loral("2 archer", "2 transport F-8").play(Loral="board army fleet")


@pytest.fixture
def under_way(afloat):
    """The transports are in E-8, a step short of their landing in C-8."""
    return afloat.play(Loral="move fleet to d-8; land army c-8")


@pytest.mark.parametrize(
    "text",
    [
        "move 4 archer to g-12",
        "move all archer to g-10 g-12",
        "move all archer from g-8 to g-12",
        "move army to g-10 g-12",
        "move fleet to d-8",
        "defend g-7 with army",
        "halt army fleet",
        "heal fleet",
        "disband army",
        "board 2 archer f-8",
        "board all archer fleet",
        "board army fleet",
        "board u1 fleet",
        "land 2 archer c-8",
        "land all archer c-8",
        "land army c-8",
        "land fleet c-8",
        "build 5 mine anywhere",
    ],
)
def test_a_canonical_spelling_reads_back_as_itself(text):
    assert [order.text for order in loral("archer").read("Loral", text)] == [text]


def test_a_move_by_kind_takes_the_oldest_that_are_not_yet_sent():
    game = loral("wizard", "4 archer").play(Loral="move u2 to g-7; move 2 archer to g-10")
    assert goals(game) == ["G-8", "G-7", "G-10", "G-10", "G-8"]


def test_a_move_by_kind_leaves_those_aboard_and_those_boarding():
    game = loral("3 archer", "2 transport F-8").play(Loral="board u1 u4")
    game.play(Loral="board u2 u5; move all archer to g-7")
    assert (game.places("Loral")[:3], game.skipped) == (["F-8", "F-8", "G-7"], "")


def test_a_move_by_kind_asks_rather_than_choose_between_sectors():
    game = loral("2 archer", "3 archer H-7").play(Loral="move 2 archer to g-10")
    assert goals(game) == ["G-8"] * 2 + ["H-7"] * 3
    assert "2 in G-8 and 3 in H-7. Which should go?" in game.skipped


@pytest.mark.parametrize("count", ["3", "3000", "all"])
def test_a_move_of_every_free_unit_of_a_kind_gathers_them_from_all_sectors(count):
    game = loral("2 archer", "archer H-7").play(Loral=f"move {count} archer to g-10")
    assert goals(game) == ["G-10"] * 3


@pytest.mark.parametrize("order", ["move 3 archer to g-10", "move all knight to g-10"])
def test_a_move_of_more_than_are_free_is_skipped(order):
    game = loral("2 archer").play(Loral=order)
    assert goals(game) == ["G-8"] * 2
    assert "free to send" in game.skipped


def test_a_move_from_a_sector_takes_all_of_a_kind_or_by_default_one():
    game = loral("2 archer", "2 knight", "archer H-7")
    game.play(Loral="move all archer from g-8 to g-7; move knight from g-8 to g-9")
    assert goals(game) == ["G-7", "G-7", "G-9", "G-8", "H-7"]


def test_the_army_is_the_troops_ashore_and_the_fleet_is_the_ships():
    game = loral("2 archer", "wizard H-7", "transport F-8", "galleon E-6").play(Loral="board u1 u4")
    game.play(Loral="move army to g-10; move fleet to d-8")
    assert (goals(game), game.skipped) == (["E-8", "G-10", "G-10", "D-8", "D-8"], "")


def test_troops_overseas_do_not_hold_back_the_army():
    game = loral("archer C-8", "archer").play(Loral="move army to g-10")
    assert goals(game) == ["C-8", "G-10"]
    assert "no way from C-8 to G-10" in game.skipped


def test_the_army_defends_by_friendly_land_alone():
    game = loral("archer", "wizard H-7").play(Loral="defend g-5 with army; defend g-10 with army")
    assert goals(game) == ["G-5"] * 2
    assert "not your land" in game.skipped


def test_halt_heal_and_disband_keep_to_their_group():
    game = loral("archer", "galleon F-8").play(Loral="move army to g-5; move fleet to d-7")
    for unit in game["Loral"].units:
        unit.hp = 1
    game.play(Loral="halt army; heal fleet")
    assert (goals(game), game.hp("Loral")) == (["G-7", "D-7"], [1, 2])
    assert not game["Loral"].healing
    assert [unit.kind for unit in game.play(Loral="disband army")["Loral"].units] == ["galleon"]


def test_an_order_to_an_empty_group_is_skipped():
    assert loral("archer").play(Loral="move fleet to d-8").skipped == "You have no ships."


@pytest.mark.parametrize(
    ("described", "plain"),
    [
        ("move army from g-8 to g-9", "move from g-8 to g-9"),
        ("move my army to g-9 from g-8", "move from g-8 to g-9"),
        ("move army u1 to g-9", "move u1 to g-9"),
        ("defend g-9 with army u1", "defend g-9 with u1"),
        ("halt army g-8", "halt g-8"),
        ("halt fleet u4", "halt u4"),
        ("heal army in g-8", "heal g-8"),
        ("disband army u2", "disband u2"),
        ("board army u2 f-8", "board u2 f-8"),
    ],
)
def test_a_group_beside_a_sector_or_a_unit_only_describes_it(described, plain):
    states = []
    for order in (described, plain):
        game = loral("2 archer", "archer H-7", "2 transport F-8")
        for unit in game["Loral"].units:
            unit.hp, unit.route = 1, ["E-8" if unit.is_ship else "G-7"]
        states.append(game.play(Loral=order).state)
    assert states[0] == states[1]


@pytest.mark.parametrize(("halted", "marching"), [("army", False), ("army f-11", True)])
def test_a_governor_leaves_a_halted_army_alone(halted, marching):
    game = Game(Hal=army("9 knight H-12", "soldier F-11"))
    brief = Brief(["military"], game.read("Hal", f"halt {halted}"), False, Random(0))
    verbs = {one.order.verb for one in game.rules.advise(game.state, "Hal", brief)}
    assert ("move" in verbs) == marching


def test_boarding_by_kind_takes_the_oldest_free_troops_beside_the_ships():
    game = loral("archer H-7", "knight", "4 archer", "3 transport F-8")
    game.play(Loral="move u3 to g-7; board 2 archer f-8")
    assert (carriers(game), game.skipped) == ([None, None, None, 7, 8, None], "")


@pytest.mark.parametrize("who", ["all archer", "army"])
def test_the_fleet_takes_troops_aboard_wherever_its_transports_lie(who):
    game = loral("archer", "archer F-6", "archer H-7", "transport E-6", "transport F-8")
    game.play(Loral=f"board {who} fleet")
    assert (carriers(game), game.skipped) == ([5, 4, None], "")


@pytest.mark.parametrize(
    ("ships", "order", "aboard", "why"),
    [
        ("transport F-8", "board 2 archer fleet", [3, None], "U2 cannot board: no room"),
        ("3 transport F-8", "board 3 archer fleet", [3, 4], "only 2 free archers beside F-8"),
        ("transport D-8", "board army fleet", [None, None], "no troops beside D-8"),
        ("galleon F-8", "board army fleet", [None, None], "no transport in your fleet"),
    ],
)
def test_boarding_runs_as_far_as_it_can_and_tells_the_rest(ships, order, aboard, why):
    game = loral("2 archer", ships).play(Loral=order)
    assert carriers(game) == aboard
    assert why in game.skipped


def test_each_landing_by_kind_takes_other_troops(afloat):
    afloat.play(Loral="land 1 archer f-7; land all archer g-8")
    assert (afloat.places("Loral")[:2], afloat.skipped) == (["F-7", "G-8"], "")


def test_a_landing_by_kind_takes_those_beside_the_beach_first(afloat):
    afloat.play(Loral="move u3 to e-8").play(Loral="move u3 to f-8; land 1 archer g-8")
    assert (afloat.places("Loral")[:2], beaches(afloat)) == (["F-8", "G-8"], [None, None])


@pytest.mark.parametrize(("who", "place"), [("army", "G-8"), ("u1 u2", "F-8")])
def test_a_group_lands_as_far_as_it_can_but_named_units_all_or_none(afloat, who, place):
    afloat.play(Loral="move u3 to e-8").play(Loral=f"land {who} g-8")
    assert afloat.places("Loral")[:2] == ["E-8", place]
    assert "U1 is in E-8, which is not beside G-8" in afloat.skipped


@pytest.mark.parametrize(
    "rounds",
    [
        ("move fleet to d-8; land army c-8", "pass"),
        ("land all archer c-8; move fleet to d-8", "pass"),
        ("land f-8 c-8; move fleet to d-8", "move fleet to d-8"),
        ("move fleet to d-8", "land u1 u2 c-8"),
    ],
)
def test_a_landing_stands_until_the_round_after_arrival(afloat, rounds):
    for orders in rounds:
        assert not afloat.play(Loral=orders).skipped
    assert (afloat.places("Loral"), beaches(afloat)) == (["D-8"] * 4, ["C-8"] * 2)
    afloat.play()
    assert (afloat.places("Loral")[:2], beaches(afloat)) == (["C-8"] * 2, [None] * 2)
    assert afloat.state.owners["C-8"] == "Loral"


def test_a_passing_transport_waits_for_the_landing_and_sails_on(afloat):
    afloat.play(Loral="move fleet to d-8 d-9; land 1 archer c-8").wait(2)
    assert afloat.places("Loral") == ["C-8", "D-9", "D-8", "D-9"]
    assert afloat.play().places("Loral")[2] == "D-9"


def test_one_post_orders_a_whole_crossing():
    game = loral("3 archer", "2 transport F-8")
    game.play(Loral="board 2 archer fleet; move fleet to d-8; land all archer c-8")
    assert not game.skipped
    assert game.wait(3).places("Loral")[:3] == ["C-8", "C-8", "G-8"]


@pytest.mark.parametrize("route", ["pass", "move fleet to e-6", "move fleet to d-8; halt fleet"])
def test_a_landing_with_no_route_to_the_beach_is_skipped(afloat, route):
    afloat.play(Loral=f"land army c-8; {route}")
    assert beaches(afloat) == [None] * 2
    assert "not beside C-8" in afloat.skipped


def test_a_halt_calls_off_only_the_landings_written_before_it(afloat):
    afloat.play(Loral="move fleet to d-8; halt u1; land army c-8; halt u2")
    assert beaches(afloat) == ["C-8", None]


@pytest.mark.parametrize("rounds_waited", [0, 1])
@pytest.mark.parametrize("order", ["halt army", "halt fleet", "halt all", "move fleet to e-6"])
def test_a_halt_or_a_route_elsewhere_ends_a_standing_landing(under_way, order, rounds_waited):
    under_way.wait(rounds_waited).play(Loral=order)
    assert "U1 and U2 will no longer land in C-8" in warnings(under_way)
    assert (beaches(under_way), carriers(under_way.wait(2))) == ([None] * 2, [3, 4])


def test_a_new_landing_replaces_a_standing_one(under_way):
    under_way.play(Loral="land u1 c-9; move fleet to d-8 d-9")
    assert beaches(under_way) == ["C-9", "C-8"]
    assert warnings(under_way) == "U1 will no longer land in C-8: the beach is now C-9."


def test_a_skipped_landing_leaves_the_standing_one(under_way):
    assert beaches(under_way.play(Loral="land army o-6")) == ["C-8"] * 2


def test_a_landing_that_is_held_back_head_on_stands():
    game = Game(Loral=army("archer", "transport F-8"), Ander=army("knight C-8", "transport D-8"))
    game.play(Loral="board army fleet; move fleet to d-8; land army c-8").wait(2)
    game.play(Ander="board army fleet")
    assert (game.places("Loral"), beaches(game)) == (["D-8"] * 2, ["C-8"])
    assert game.play().places("Loral") == ["C-8", "D-8"]


def test_the_receipt_says_that_a_landing_stands(afloat):
    said = notes(afloat, "land army c-8; move fleet to d-8")
    assert "2 archers will land in C-8 the round after arriving. This invades Ander." in said


def test_the_report_shows_a_standing_landing(club):
    start = {"Loral": army("archer", "transport F-8")}
    club.new("war", "lerth", ["loral"], start=start, settle=0)
    club.reply("loral", "board army fleet\nmove fleet to d-8\nland army c-8")
    assert "Beach of U1: C-8" in " ".join(club.last("loral").text.split())
    assert not club.verify("war").faults


def test_a_state_of_version_1_loads_with_no_standing_landing(afloat):
    stored = afloat.state.model_dump(mode="json")
    for nation in stored["nations"].values():
        for unit in nation["units"]:
            del unit["landing"]
    assert stored_state(afloat.rules, json.dumps(stored), 1) == afloat.state


def test_building_anywhere_fills_the_capital_and_then_the_nearest_sectors():
    game = Game("balanced", Loral={"buildings": ["farm"]})
    assert notes(game, "build 4 mine anywhere") == "4 mines: 1 in G-8, 2 in G-7 and 1 in G-9."
    assert game.play(Loral="build 4 mine anywhere")["Loral"].buildings == {
        "G-8": {"farm": 1, "mine": 1},
        "G-7": {"mine": 2},
        "G-9": {"mine": 1},
    }
    assert [e.amount for e in game.last.ledger if e.line == 0 and e.key == "gold"] == [-40]


def test_building_anywhere_passes_over_contested_land():
    game = Game(Hal=army("soldier G-8"))
    assert notes(game, "build 5 mine anywhere") == "5 mines: 5 in G-7."


@pytest.mark.parametrize(("gold", "built", "why"), [(30, 3, "gold"), (900, 32, "no more room")])
def test_building_anywhere_stops_when_the_gold_or_the_room_runs_out(gold, built, why):
    game = Game("balanced", Loral={"gold": gold, "civilians": 200_000})
    assert game.play(Loral="build 40 mine anywhere")["Loral"].owns("mine") == built
    assert f"Only {built} of 40" in game.skipped and why in game.skipped


def test_every_fourth_skaven_building_is_late_wherever_it_goes():
    rats = Game("balanced").play(Rats="build 5 farm anywhere")["Rats"]
    assert (rats.owns("farm"), rats.planned("farm")) == (4, 5)
