import pytest

from tests.arps.world import arena, campaign, exchange

HIT, MISS = [6, 1], [1, 6]
BLASTER = {"mind": 5, "control": 5, "powers": ["blast", "deadly", "stun", "deflection"]}


def test_ruling_3_initiative_is_rolled_once_by_id_and_ties_reroll():
    game = arena({"speed": 3}, exchange_limit=2).play([2, 3, 1, 6], Ann="wait", Bob="wait")
    assert game.blows == (
        "Ann 3+(2)=5, Bob 2+(3)=5. Tied, so again: Ann 3+(1)=4, Bob 2+(6)=8. "
        "Bob waits. Ann waits. Bob waits. Ann waits."
    )


def test_ruling_4_a_turn_is_a_move_and_an_action_which_may_buy_another_move():
    near = exchange({}, "attack", MISS, gap=3)
    assert near["Ann"].position == 7 and "Ann attacks" in near.blows
    far = exchange({}, "attack", [], gap=9)
    assert far["Ann"].position == 9 and "attacks" not in far.blows


def test_ruling_5_the_defender_wins_a_tie():
    assert "parried" in exchange({}, "attack", [4, 4]).blows
    assert "Bob dodges" in exchange(BLASTER, "blast 1", [4, 4]).blows


def test_ruling_6_a_bout_starts_centred_and_4_m_apart_on_a_20_m_line():
    game = arena(exchanges_per_post=1).play([6, 1], Ann="retreat", Bob="retreat")
    assert (game["Ann"].position, game["Bob"].position) == (4, 16)
    game.play().play(Ann="retreat\nwait", Bob="retreat\nwait")
    assert (game["Ann"].position, game["Bob"].position) == (0, 20)
    assert game.blows == "Ann waits. Bob waits."


def test_ruling_6_a_flyer_can_be_reached_in_the_arena():
    game = arena({"powers": ["flight"]}, {"speed": 3}, exchange_limit=1)
    assert "Bob attacks Ann" in game.play([6, 1], Ann="use flight\nwait").blows


def test_ruling_7_the_gm_defines_weapons():
    game = campaign(exchanges_per_post=1)
    stage = "weapon Ann 1\nweapon Bob 3 range 10\nplace Ann at 5\nplace Bob at 6\nfight Ann vs Bob"
    game.turn(stage, [6, 1, *HIT, 3, 3, 3, *HIT, 4, 4, 4])
    assert (game["Bob"].damage, game["Ann"].damage) == (5, 8)
    assert "Bob shoots at Ann" in game.blows
    assert arena().read("weapon Ann 1").orders == []


def test_ruling_10_the_largest_stun_counts_and_for_one_turn_only():
    ann = {"speed": 4, "mind": 5, "control": 5, "powers": ["extra actions", "strike"]}
    bob = {"mind": 5, "control": 5, "powers": ["extra actions"]}
    tactics, answer = "use extra actions 1\nattack stun only", "use extra actions 1\nattack"
    game = exchange(ann, tactics, [*HIT, 3, 3, *HIT, 3, 3, *MISS], bob, answer)
    assert game.blows.count("Bob attacks") == 1
    assert game.turn(dice=MISS * 2, Ann="wait").blows.count("Bob attacks") == 2


def test_a_stunned_fighter_keeps_the_free_move():
    game = exchange(BLASTER, "blast 1 stun", [*HIT, 5], answer="retreat")
    assert game["Bob"].position == 8


def test_ruling_13_ep_is_paid_on_a_miss():
    assert exchange(BLASTER, "blast 4", MISS)["Ann"].spent == 4


def test_ruling_13_deflection_shares_the_limit_of_the_turn():
    game = exchange(BLASTER, "blast 19\ndeflect", [*MISS, *HIT, 1, 1], BLASTER, "blast 3")
    assert "Ann deflects 1 die" in game.blows and game["Ann"].spent == 20


@pytest.mark.parametrize(("preset", "ep"), [(None, 3), ("balanced", 6)])
def test_ruling_14_the_price_of_boost_strength(preset, ep):
    ann = {"control": 2, "powers": ["boost strength"]}
    assert exchange(ann, "boost strength 3", MISS, preset=preset)["Ann"].spent == ep


def test_ruling_15_extra_actions_are_limited_by_unboosted_speed():
    ann = {"speed": 3, "mind": 9, "control": 9, "powers": ["extra actions", "boost speed"]}
    game = exchange(ann, "use boost speed 10\nuse extra actions max", MISS * 2)
    assert game.blows.count("Ann attacks") == 2
    assert arena(ann).preview("use extra actions 2").skipped == "Speed 3 allows 1 extra action."


def test_ruling_17_arena_damage_stops_at_hp_unless_lethal():
    dice = [6, 1, *HIT, 6, 6, 6, 6]
    game = arena(BLASTER).play(dice, Ann="blast 4 deadly")
    assert "Bob is out." in game.blows and game["Bob"].hp == 20
    game = arena(BLASTER, lethal=True).play(dice, Ann="blast 4 deadly")
    assert game["Bob"].dead and game["Bob"].hp == -4


@pytest.mark.parametrize(
    ("die", "out", "dead"), [(1, False, False), (2, True, False), (3, True, False), (4, True, True)]
)
def test_ruling_17_out_at_hp_and_dead_at_hp_plus_strength(die, out, dead):
    game = exchange(BLASTER, "blast 4 deadly", [*HIT, 6, 6, 6, die])
    assert (game["Bob"].out, game["Bob"].dead) == (out, dead)
    assert ("Bob" in game.state.due) != dead


def test_ruling_24_the_smaller_share_of_hp_lost_wins_a_stalemate():
    game = arena({"strength": 4, "damage": 7}, {"damage": 4}).play(Ann="wait", Bob="wait")
    assert game.said("battle") == ["Ann beats Bob on the share of HP lost, after exchange 30."]


def test_ruling_24_equal_shares_draw():
    game = arena({"strength": 4, "damage": 8}, {"damage": 4}, exchange_limit=3)
    game.play(Ann="wait", Bob="wait")
    assert game.said("battle") == ["Ann against Bob: a draw after exchange 3."]


def test_ruling_26_tactics_stand_until_they_are_replaced():
    game = arena(seasons=3).play(Ann="yield", Bob="wait")
    assert game.play()["Bob"].wins == 2
    assert "Ann attacks" in game.play(Ann="attack").blows


def test_ruling_26_by_default_the_nearest_foe_is_attacked_and_ties_go_by_id():
    game = campaign(exchanges_per_post=1)
    stage = (
        "npc Elf\nnpc Imp\nnpc Orc\nplace Ann at 5\nplace Elf at 7\nplace Imp at 6\nplace Orc at 4"
    )
    game.play([6, 4, 3, 2], GM=f"{stage}\nfight Ann vs Orc, Imp, Elf")
    assert "Ann attacks Imp" in game.blows


def test_ruling_27_a_gms_round_fights_five_exchanges():
    game = campaign().turn("fight Ann vs Bob", Ann="wait", Bob="wait")
    assert game.state.fights[0].exchange == 5
    assert game.turn().state.fights[0].exchange == 10


def test_ruling_27_a_gms_round_pauses_after_someone_drops():
    game = campaign(BLASTER).play(GM="npc Imp strength 1\nnpc Orc")
    game.turn("fight Ann vs Imp, Orc", [6, 2, 1, *HIT, 6, 6], Ann="blast Imp 2")
    assert game["Imp"].out and game.state.fights[0].exchange == 1
    assert "Orc moves" in game.blows


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("hp below 15", False),
        ("hp at most 15", True),
        ("hp below 76%", True),
        ("enemy hp above 29", True),
        ("ep at least 20", False),
        ("distance is 3", True),
        ("exchange above 1", False),
        ("distance above 2 and hp below half", False),
    ],
)
def test_a_condition_decides_whether_a_tactic_applies(condition, holds):
    ann, bob = {"damage": 5, "spent": 1}, {"strength": 3}
    game = exchange(ann, f"yield if {condition}\nwait", [], bob, gap=3)
    assert ("Ann yields" in game.blows) == holds


def test_a_tactic_that_cannot_be_paid_for_gives_way_to_the_next():
    game = exchange(BLASTER | {"spent": 47}, "blast 4\nblast 3", MISS)
    assert game["Ann"].ep == 0


def test_an_attack_that_cannot_reach_gives_way_to_the_next():
    assert "Ann blasts" in exchange(BLASTER, "attack\nblast 2", MISS, gap=4).blows


def test_every_roll_is_in_the_account():
    game = arena({"fighting": 3}, BLASTER).play(Bob="blast 5")
    groups = [part.split(")")[0] for part in game.blows.split("(")[1:]]
    assert [int(face) for group in groups for face in group.split()] == [
        face for _, face in game.round.dice.rolls
    ]
