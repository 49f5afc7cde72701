import pytest

from tests.arps.world import arena, campaign, exchange

HIT = [6, 1]


def test_ruling_18_a_day_is_rest_or_training_and_never_both():
    hurt = {"strength": 3, "damage": 20, "spent": 10}
    game = campaign(hurt, hurt).turn("days 4", Ann="train body solo")
    assert (game["Ann"].damage, game["Ann"].spent, game.xp("Ann")) == (20, 10, {"body": 1})
    assert (game["Bob"].damage, game["Bob"].spent, game.xp("Bob")) == (8, 2, {})
    assert game.turn("days 1", Ann="rest")["Ann"].damage == 17


def test_ruling_18_the_arena_heals_fully_and_then_trains():
    game = arena({"damage": 19, "spent": 20}, training_days=8)
    game.play(Ann="yield\ntrain body class", Bob="wait")
    assert (game["Ann"].hp, game["Ann"].ep, game.xp("Ann")["body"]) == (20, 20, 8)


def test_whoever_is_out_rests_whatever_the_plan_and_the_dead_do_not_heal():
    game = campaign({"damage": 21}, {"damage": 22}).turn("days 1", Ann="train body solo")
    assert (game["Ann"].damage, game.xp("Ann"), game["Bob"].damage) == (19, {}, 22)


def test_ruling_19_half_your_hp_makes_a_fight_count():
    hard = exchange({"strength": 3}, "attack", [*HIT, 6, 4, 4]).turn("truce")
    light = exchange({"strength": 3}, "attack", [*HIT, 6, 4, 3]).turn("truce")
    assert (hard["Bob"].earned, light["Bob"].earned) == (10 * 4, 2)


def test_ruling_19_mostly_ranged_fights_compare_ranged_with_evasion():
    ann = {"ranged": 3, "powers": ["blast"]}
    game = exchange(ann, "blast 3", [6, 6, 6, 1, 1, 6, 6, 6], {"evasion": 2}).turn("truce")
    assert game["Bob"].earned == 15 * 4


def test_ruling_19_levels_are_those_from_before_the_fight():
    game = exchange({"strength": 3}, "attack", [*HIT, 6, 4, 4])
    game.turn("award Ann 30 fighting", Ann="wait").turn("truce")
    assert (game["Ann"].levels["fighting"], game["Bob"].earned) == (3, 10 * 4)


def test_ruling_19_in_a_group_the_foe_who_hurt_you_most_counts():
    game = campaign().play(GM="npc Imp fighting 2\nnpc Orc fighting 4\nwait as Imp\nwait as Orc")
    game.turn("fight Ann, Bob vs Imp, Orc", Ann="wait", Bob="wait")
    fighters = game.state.fights[0].fighters
    fighters["Ann"].hurt_by, fighters["Bob"].hurt_by = {"Imp": 4, "Orc": 6}, {"Orc": 5, "Imp": 5}
    game.turn("truce")
    assert (game["Ann"].earned, game["Bob"].earned) == (40 * 4, 20 * 4)


@pytest.mark.parametrize(("foe", "xp"), [(3, 1), (2, 0.5), (1, 0)])
def test_ruling_20_sparring_is_a_day_of_group_training(foe, xp):
    game = arena({"fighting": 2}, {"fighting": foe}).play(Ann="yield", Bob="wait")
    assert sum(game.xp("Ann").values()) == xp


def test_ruling_21_focus_takes_all_and_surplus_carries():
    game = campaign().turn("award Ann 13", Ann="focus evasion")
    assert (game["Ann"].levels["evasion"], game.xp("Ann")) == (2, {"evasion": 3})
    game.turn("award Ann 2", Ann="focus none")
    assert game.xp("Ann") == {"evasion": 3, "strength": 1, "dexterity": 1}


def test_several_traits_share_the_days_evenly():
    game = campaign().turn("days 12", Ann="train body, social class", Bob="train body social mind")
    assert game.xp("Ann") == {"body": 6, "social": 6}
    assert game.xp("Bob") == {"body": 1, "social": 1, "mind": 1}


def test_a_quarter_point_that_cannot_be_shared_goes_to_the_first_trait():
    assert campaign().turn("days 1", Ann="train body social").xp("Ann") == {"body": 0.25}


def test_ruling_22_players_must_name_each_other():
    game = campaign(bob={"body": 5}).turn("days 4", Ann="train body with Bob")
    assert game.xp("Ann") == {"body": 1}
    assert game.said("warning") == ["Bob does not train with Ann, who trains alone."]


def test_ruling_22_a_teacher_gains_nothing_and_teaches_up_to_their_level():
    game = campaign(bob={"body": 2})
    game.turn("days 9", Ann="train body with Bob", Bob="train body with Ann")
    assert (game["Ann"].levels["body"], game.xp("Ann"), game.xp("Bob")) == (2, {"body": 2}, {})


def test_two_who_teach_each_other_share_the_days():
    game = campaign({"social": 5, "body": 4}, {"body": 5, "social": 4})
    game.turn("days 12", Ann="train body with Bob", Bob="train social with Ann")
    assert (game.xp("Ann"), game.xp("Bob")) == ({"body": 12}, {"social": 12})


def test_ruling_22_the_class_teaches_to_level_5():
    game = campaign({"body": 4}, {"body": 6})
    game.turn("days 44", Ann="train body class", Bob="train body class")
    assert (game["Ann"].levels["body"], game.xp("Ann"), game.xp("Bob")) == (5, {"body": 2}, {})


def test_an_npc_teaches_without_being_asked():
    game = campaign().play(GM="npc Sage technology 6")
    assert game.turn("days 3", Ann="train technology with Sage").xp("Ann") == {"technology": 6}


def test_ten_xp_buy_ten_ep():
    assert campaign().turn("days 10", Ann="train ep class")["Ann"].max_ep == 30


def test_a_power_costs_25_xp_and_waits_for_a_slot():
    game = campaign({"powers": ["blast"]}).turn("days 25", Ann="learn blast stun class")
    assert game["Ann"].powers == ["blast"]
    game.turn("award Ann 10 control")
    assert (game["Ann"].powers, game.xp("Ann")) == (["blast", "blast stun"], {})


def test_a_characteristic_stops_at_10():
    assert campaign({"speed": 10}).turn("award Ann 999 speed")["Ann"].levels["speed"] == 10


def test_two_ways_of_spending_the_same_days_are_refused():
    assert "one way" in arena().preview("train body class\ntrain social solo").skipped
