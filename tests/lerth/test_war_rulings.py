import pytest

from pbp.api import Dice
from tests.lerth.world import Game, Loaded, army

HIT, MISS = [1, 10], [10, 10]


def test_ruling_10_two_terrains_give_the_better_modifier_and_never_the_sum():
    game = Game()
    assert game.rules.options.atlas.sectors["I-11"].terrain == ("plain", "mountain")
    assert game.rules.options.stats(game["Loral"], "knight", "I-11") == (3, 3)
    assert game.rules.options.stats(game["Hal"], "knight", "I-11") == (5, 5)


def test_ruling_11_attack_0_never_attacks_but_defends_and_counters():
    game = Game(Hal=army("transport E-12"), Jorg=army("galleon E-12")).play(Loaded([10, 1]))
    assert (game.hp("Hal"), game.hp("Jorg")) == ([1], [1])
    assert [len(exchanges) for exchanges in game.events("battle")[0].data["passes"]] == [1] * 5


def test_ruling_11_a_variants_stats_are_clamped_to_0_and_10():
    game = Game(options={"units": {"soldier": {"attack": 0, "defence": 14}}})
    assert game.rules.options.stats(game["Loral"], "soldier", "G-12") == (0, 10)


def test_ruling_12_a_step_goes_in_one_of_four_directions_and_the_route_stands():
    game = Game(Hal=army("3 soldier G-12")).play(Hal="move G-12 H-13 H-14")
    assert game.places("Hal") == ["H-12"] * 3
    assert game.play().places("Hal") == ["H-13"] * 3
    assert game.wait(2).places("Hal") == ["H-14"] * 3


def test_a_route_can_be_halted_or_replaced_for_part_of_a_stack():
    game = Game(Hal=army("3 soldier G-12")).play(Hal="move capital I-12")
    assert game.play(Hal="halt U1; move U2 H-11").places("Hal") == ["H-12", "H-11", "I-12"]


def test_a_stack_is_split_by_counting_and_no_unit_is_sent_twice():
    game = Game(Hal=army("3 soldier", "archer"))
    game.play(Hal="move 2 soldier G-12 H-12; move 2 soldier G-12 F-12; move 1000 soldier G-12 G-11")
    assert game.places("Hal") == ["H-12", "H-12", "G-11", "G-12"]
    assert game.skipped == "G-12 has 1 soldier of yours to send."


def test_troops_keep_to_land_and_ships_to_sea():
    game = Game(Hal=army("soldier F-12", "galleon E-12"))
    game.play(Hal="move U1 E-12; move U2 F-12; move U1 B-9")
    assert len(game.events("skipped")) == 3
    assert game.places("Hal") == ["F-12", "E-12"]


def test_defend_never_enters_foreign_land():
    game = Game(Hal=army("soldier H-10")).play(Hal="defend I-10 with U1")
    assert game.places("Hal") == ["H-10"]
    game.play(Hal="defend I-12 with U1")
    assert [game.places("Hal")[0], *game["Hal"].units[0].route] == ["H-11", "H-12", "I-12"]


def test_ruling_12_contested_land_is_left_only_into_own_or_allied_land():
    game = Game(
        Hal=army("3 soldier I-11", allies=["Loral"], sectors=["I-12"]), Hillva=army("soldier I-11")
    )
    game.state.transfer("I-10", "Loral")
    game.play(Hal="move U1 J-11; move U2 I-12; move U3 I-10")
    assert game.places("Hal") == ["I-11", "I-12", "I-10"]


def test_ruling_13_head_on_the_lower_total_hp_stays():
    game = Game(Hal=army("2 archer I-12"), Hillva=army("soldier J-12"))
    game.play(Hal="move I-12 J-12", Hillva="move J-12 I-12")
    assert game.places("Hal") + game.places("Hillva") == ["J-12"] * 3


@pytest.mark.parametrize(("first", "field"), [("Hal", "J-12"), ("Hillva", "I-12")])
def test_ruling_13_a_tie_goes_by_precedence(first, field):
    game = Game(Hal=army("soldier I-12"), Hillva=army("soldier J-12"))
    game.play(Loaded(first=[first]), Hal="move I-12 J-12", Hillva="move J-12 I-12")
    assert game.places("Hal") == game.places("Hillva") == [field]
    assert f"it is: {first}," in game.events("precedence")[0].text


def test_ruling_13_allies_pass_each_other():
    game = Game(Hal=army("soldier I-12", allies=["Hillva"]), Hillva=army("knight J-12"))
    game.play(Hal="move I-12 J-12", Hillva="move J-12 I-12")
    assert game.places("Hal") + game.places("Hillva") == ["J-12", "I-12"]
    assert game.state.owners["J-12"] == "Hillva"


def test_ruling_14_damage_lands_after_the_pass_so_both_can_die():
    game = Game(Hal=army("archer H-12"), Hillva=army("archer H-12")).play(Loaded(HIT + HIT))
    assert game.hp("Hal") == game.hp("Hillva") == []


@pytest.mark.parametrize("passes", [1, 5])
def test_ruling_14_survivors_of_the_last_pass_contest_the_sector(passes):
    game = Game(
        options={"battle_passes": passes}, Hal=army("2 soldier H-12"), Hillva=army("knight H-12")
    )
    assert len(game.play(dice := Loaded()).events("battle")) == 1
    assert len(dice.rolls) == passes * 3 * 2
    assert game.state.owners["H-12"] == "Hal"


def test_dice_go_by_sector_then_roster_then_unit_number_and_every_roll_is_reported():
    units = army("soldier H-12", "soldier G-13", "soldier G-13")
    game = Game(
        options={"battle_passes": 1}, Hal=units, Hillva=army("soldier H-12", "soldier G-13")
    )
    game.play(Loaded(range(1, 11)))
    exchanges = [one[:4] for e in game.events("battle") for one in e.data["passes"][0]]
    assert exchanges == [
        ["Hi2", "Ha2", 1, 2],
        ["Ha2", "Hi2", 3, 4],
        ["Ha3", "Hi2", 5, 6],
        ["Hi1", "Ha1", 7, 8],
        ["Ha1", "Hi1", 9, 10],
    ]


def test_ruling_14_targets_are_random_enemies_and_never_allies():
    here = "5 knight H-12"
    game = Game(Hal=army(here, allies=["Loral"]), Loral=army(here), Hillva=army(here))
    passes = game.play(Dice(b"seed")).events("battle")[0].data["passes"]
    pairs = {(one[0][:2], one[1][:2]) for exchanges in passes for one in exchanges}
    assert pairs == {("Ha", "Hi"), ("Lo", "Hi"), ("Hi", "Ha"), ("Hi", "Lo")}


def test_ruling_15_an_alliance_takes_both_and_comes_before_the_battles():
    start = {"Hal": army("soldier H-12"), "Hillva": army("soldier H-12")}
    assert Game(**start).play(Hal="ally hillva").events("battle")
    assert not Game(**start).play(Hal="ally hillva", Hillva="ally hal").events("battle")


def test_ruling_15_an_offer_stands_through_the_next_round_unless_it_is_taken_back():
    assert Game().play(Hal="ally jorg").play(Jorg="ally hal")["Hal"].allies == ["Jorg"]
    assert not Game().play(Hal="ally jorg").play().play(Jorg="ally hal")["Hal"].allies
    assert not Game().play(Hal="ally jorg").play(Hal="break jorg", Jorg="ally hal")["Hal"].allies


def test_ruling_15_a_break_takes_effect_when_the_round_ends():
    game = Game(Hal=army("soldier H-12", allies=["Hillva"]), Hillva=army("soldier H-12"))
    assert not game.play(Hillva="break hal").events("battle")
    assert game.play().events("battle")


def test_ruling_16_the_captor_takes_sector_city_and_buildings_but_no_people():
    hillva = {"cities": ["J-12"], "buildings": ["2 mine J-12"]}
    game = Game(Hal=army("soldier I-12"), Hillva=hillva).play(Hal="move I-12 J-12")
    assert game.sheet("Hal", "gold", "civilians", "idle") == (80, 33_000, 29_000)
    assert game.sheet("Hillva", "gold", "civilians", "idle") == (55, 33_000, 33_000)


def test_ruling_16_work_under_way_falls_with_the_sector():
    game = Game(Hal=army("soldier I-12"), Hillva={"gold": 60})
    game.play(Hal="move I-12 J-12", Hillva="build farm J-12; found J-12")
    assert game["Hal"].buildings == {"J-12": {"farm": 1}}
    assert game.state.cities_of("Hal") == ["G-12", "J-12"]


def test_ruling_16_invaders_who_are_enemies_of_each_other_take_nothing():
    game = Game(Hal=army("knight J-12"), Loral=army("soldier J-12")).play()
    assert game.state.owners["J-12"] == "Hillva"


def test_ruling_16_the_owners_ally_defends():
    game = Game(Hal=army("knight J-12"), Loral=army("soldier J-12", allies=["Hillva"])).play()
    assert game.state.owners["J-12"] == "Hillva"


@pytest.mark.parametrize(("unit", "captor"), [("knight", "Hal"), ("soldier", "Loral")])
def test_ruling_16_of_allies_the_most_hp_captures_and_then_precedence(unit, captor):
    game = Game(Hal=army(f"{unit} J-12", allies=["Loral"]), Loral=army("soldier J-12"))
    assert game.play(Loaded(first=["Loral"])).state.owners["J-12"] == captor


def test_ruling_17_ships_are_launched_beside_a_city():
    game = Game(Hork=army(), Hal=army())
    game.play(
        Hork="recruit galleon O-7; recruit galleon; recruit galleon N-1", Hal="recruit galleon"
    )
    assert game.places("Hork") == ["O-7", "N-6"]
    assert "none beside N-1" in game.skipped and "G-12 is inland" in game.skipped


def test_ruling_17_ships_take_lumber_to_build_and_to_repair():
    assert "It takes 1 lumber, and you have 0." in Game().play(Hork="recruit transport").skipped
    game = Game(Hal=army("galleon E-12", lumber=0)).play()
    game.state = game.rules.edit(game.state, "Hal", {"lumber": 5})
    assert game.play(Hal="heal U1").sheet("Hal", "gold", "lumber") == (59, 3)
    assert game.hp("Hal") == [2]


def test_ruling_18_boarding_and_landing_are_moves_during_which_the_ship_holds():
    game = Game(Hal=army("soldier F-12", "transport E-12"))
    assert game.play(Hal="board U1 U2; move U2 E-11 E-10").places("Hal") == ["E-12"] * 2
    assert game.play().places("Hal") == ["E-11"] * 2
    assert game.play(Hal="land U1 D-11").places("Hal") == ["D-11", "E-11"]
    assert game.state.owners["D-11"] == "Hal"
    assert game.events("landing")[0].seats == ["Hal", "Ander"]


def test_ruling_18_a_transport_holds_1000_people_and_a_wizard_is_one():
    game = Game(Hal=army("2 soldier F-12", "3 wizard F-12", "2 transport E-12"))
    game.play(Hal="board U1 U6; board U2 U3 U6; board U3 U4 U5 E-12")
    assert [unit.aboard for unit in game["Hal"].units[:5]] == [6, None, 7, 7, 7]
    assert "U2 and U3 cannot board: no room" in game.skipped


def test_ruling_18_cargo_never_fights_and_sinks_with_its_ship():
    game = Game(Hal=army("knight F-12", "transport E-12"), Jorg=army("galleon E-12"))
    game.play(Loaded(HIT), Hal="board F-12 E-12")
    assert (game.sheet("Hal", "military"), game.hp("Jorg")) == (0, [2])
    assert game.events("battle")[0].data["sides"][0]["drowned"] == "1 knight"


def test_ruling_18_what_cannot_board_or_land_is_told_why():
    game = Game(
        Hal=army("soldier G-12", "2 soldier F-12", "transport E-12"), Jorg=army("soldier F-12")
    )
    game.play(Hal="board U1 U2 U4; land U3 F-11")
    for why in ("U1 cannot board: not beside E-12", "F-12 is contested", "no troops aboard"):
        assert why in game.skipped
    game = Game(Hal=army("soldier F-12", "transport E-12")).play(Hal="board U1 U2")
    game.play(Hal="land U1 G-12; move U1 F-12; disband U2")
    assert len(game.events("skipped")) == 3
    assert game["Hal"].units[0].aboard == 2


def test_disbanding_a_ship_calls_off_the_boarding():
    game = Game(Hal=army("soldier F-12", "transport E-12")).play(Hal="board U1 U2; disband U2")
    assert game.places("Hal") == ["F-12"]


def test_ruling_21_the_undead_rise_at_full_hp_where_they_fell_and_hold_the_sector():
    game = Game(Hal=army("2 knight O-6")).play(Loaded(HIT * 2, [15]))
    assert (game.hp("Hork"), game.places("Hork")) == ([3], ["O-6"])
    assert game.state.owners["O-6"] == "Hork Empire"


def test_ruling_21_only_deaths_in_battle_are_revived():
    game = Game(options={"revive_percent": 100}, Hork=army("archer", food=0, buildings=[]))
    assert not game.wait(2)["Hork"].units


def test_ruling_24_without_a_city_units_vanish_and_land_turns_neutral():
    hillva = army("knight I-9", buildings=["mine L-11"], allies=["Jorg"])
    game = Game(Hal=army("soldier K-11"), Hillva=hillva).play()
    assert not game["Hillva"].units and not game.state.sectors_of("Hillva")
    assert "Hillva" not in game.state.due + game["Jorg"].allies
    assert game.play(Hal="move U1 L-11")["Hal"].buildings == {"L-11": {"mine": 1}}


def test_ruling_24_a_nation_with_another_city_outlives_its_capital():
    game = Game(Hal=army("soldier K-11"), Hillva={"cities": ["I-9"]}).play()
    assert "Hillva" in game.state.due
    assert game.state.capitals_of("Hal") == ["K-11", "G-12"]


def test_ruling_25_seven_capitals_win():
    start = army("soldier K-10", sectors=["G-8", "K-7", "I-3", "B-4", "B-9"])
    game = Game(Hal=start).play()
    assert not game.state.outcome
    assert game.play(Hal="move U1 K-11").state.outcome.winners == ["Hal"]


@pytest.mark.parametrize(
    ("start", "winners"),
    [
        ({"Jorg": {"sectors": ["B-9"]}, "Hal": {"sectors": ["P-10", "I-9"]}}, ["Jorg"]),
        ({"Jorg": {"sectors": ["P-10"]}}, ["Jorg"]),
        ({}, ["Lill Empire"]),
        ({"Hal": {"civilians": 35_000}}, ["Lill Empire", "Hal"]),
    ],
)
def test_ruling_25_after_round_30_capitals_sectors_and_civilians_decide(start, winners):
    game = Game(round=29, **start).play()
    assert not game.state.outcome
    assert game.play().state.outcome.winners == winners
