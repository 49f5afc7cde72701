"""Each power and effect. Unless a test says otherwise, both have 20 HP, Guard 4 and one die."""

import pytest

from tests.arps.world import arena, campaign, exchange

HIT, MISS = [6, 1], [1, 6]


def knowing(*powers, **levels):
    return {"powers": list(powers), "mind": 5, "control": 5} | levels


def stunned(game, name="Bob"):
    """Read from the account, since Bob's own turn has already used it up."""
    return f"{name} is stunned" in game.blows


def test_strike_trades_attack_dice_for_damage_at_no_cost():
    game = exchange(knowing("strike", fighting=3), "attack trade 2", [*HIT, 3, 3, 3, 3])
    assert (game["Bob"].damage, game["Ann"].spent) == (12 - 4, 0)


def test_strike_keeps_one_attack_die():
    game = arena(knowing("strike", fighting=3)).preview("attack trade 3")
    assert game.skipped == "Of 3 attack dice, one must be kept."


def test_strike_stuns_in_place_of_damage():
    game = exchange(knowing("strike"), "attack stun only", [*HIT, 3, 2], answer="attack")
    assert (game["Bob"].damage, game["Ann"].spent) == (0, 0)
    assert stunned(game) and "Bob attacks" not in game.blows


def test_strike_knocks_back_in_place_of_damage():
    game = exchange(knowing("strike"), "attack knockback only", [*HIT, 4, 3])
    assert (game["Bob"].damage, game["Bob"].position) == (0, 6 + 3)


def test_strike_attack_buys_a_die_to_hit():
    game = exchange(knowing("strike", "attack"), "attack Bob attack 2", [2, 2, 2, 5, 3, 3])
    assert (game["Bob"].damage, game["Ann"].spent) == (2, 10)


def test_strike_damage_buys_a_damage_die():
    game = exchange(knowing("strike", "damage"), "attack damage 1", [*HIT, 4, 4, 4])
    assert (game["Bob"].damage, game["Ann"].spent) == (8, 5)


def test_strike_stun_rolls_its_own_dice_on_top_of_damage():
    game = exchange(knowing("strike", "stun"), "attack stun 1", [*HIT, 6, 6, 4])
    assert (game["Bob"].damage, game["Ann"].spent, stunned(game)) == (8, 5, False)
    assert stunned(exchange(knowing("strike", "stun"), "attack stun 1", [*HIT, 1, 1, 5]))


def test_strike_knockback_pushes_for_each_point_past_guard():
    game = exchange(knowing("strike", "knockback"), "attack knockback 2", [*HIT, 4, 3])
    assert (game["Bob"].damage, game["Bob"].position, game["Ann"].spent) == (3, 6 + 6, 10)


def test_blast_is_dexterity_and_ranged_against_speed_and_evasion_at_any_distance():
    ann, bob = knowing("blast", dexterity=3, ranged=2), {"speed": 4}
    game = exchange(ann, "blast 3", [2, 2, 2, 5, 5, 5], bob, gap=15)
    assert "3+(2 2)=7 against 4+(2)=6" in game.blows
    assert (game["Bob"].damage, game["Ann"].spent) == (11, 3)


def test_blast_max_spends_what_the_turn_allows():
    game = exchange(knowing("blast", "deadly"), "blast max deadly", MISS)
    assert "6 dice" in game.blows and game["Ann"].spent == 18


def test_blast_accurate_adds_a_flat_bonus():
    game = exchange(knowing("blast", "accurate"), "blast 1 accurate 2", [3, 4, 6])
    assert (game["Bob"].damage, game["Ann"].spent) == (2, 11)


def test_blast_area_makes_everyone_else_inside_dodge_one_damage_roll():
    game = campaign(knowing("blast", "area"), exchanges_per_post=1)
    game.play(GM="npc Imp\nnpc Orc\nnpc Elf\nwait as Imp\nwait as Orc\nwait as Elf")
    stage = "place Ann at 9\nplace Bob at 8\nplace Imp at 10\nplace Orc at 12\nplace Elf at 13"
    game.turn(
        f"{stage}\nfight Ann, Bob vs Imp, Orc, Elf",
        [6, 5, 4, 3, 2, 4, 1, 6, 1, 5, 5],
        Ann="blast Imp 2 area 1",
        Bob="wait",
    )
    damage = {name: one.damage for name, one in game.state.characters.items()}
    assert damage == {"Ann": 0, "Bob": 6, "Imp": 0, "Orc": 6, "Elf": 0}
    assert game["Ann"].spent == 7


def test_blast_deadly_ignores_guard_and_deflection():
    ann, bob = knowing("blast", "deadly"), knowing("deflection")
    game = exchange(ann, "blast 2 deadly", [*HIT, 1, 2], bob, "wait\ndeflect")
    assert (game["Bob"].damage, game["Bob"].spent, game["Ann"].spent) == (3, 0, 6)


def test_blast_knockback_stops_harmlessly_at_the_wall():
    game = exchange(knowing("blast", "knockback"), "blast 2 knockback 1", [*HIT, 6, 6], gap=10)
    assert (game["Bob"].damage, game["Bob"].position, game["Ann"].spent) == (8, 20, 7)


def test_blast_stun_reuses_the_damage_roll():
    game = exchange(knowing("blast", "stun"), "blast 2 stun", [*HIT, 4, 5])
    assert (game["Bob"].damage, game["Ann"].spent) == (5, 4)
    assert "Stun (4 5)=9 against Guard 4 cancels 2 actions" in game.blows


def test_boost_speed_adds_to_moves_and_dodges_and_a_die_for_each_ten():
    ann = knowing("boost speed")
    game = exchange(ann, "use boost speed 10\nretreat", [6, 1, 1], knowing("blast"), "blast 1", -1)
    assert "against 12+(1 1)=14" in game.blows
    assert (game["Ann"].position, game["Ann"].spent) == (20, 10)


def test_boost_strength_adds_damage_dice_but_no_guard_and_is_bought_each_turn():
    game = exchange(knowing("boost strength"), "use boost strength 2", [*HIT, 2, 2, 2, 2])
    assert (game["Bob"].damage, game["Ann"].guard, game["Ann"].spent) == (4, 4, 2)
    assert game.turn(dice=MISS)["Ann"].spent == 4


def test_deflection_removes_blast_dice_after_a_hit_only():
    ann, bob, answer = knowing("blast"), knowing("deflection"), "wait\ndeflect up to 2"
    game = exchange(ann, "blast 3", [*HIT, 6], bob, answer)
    assert (game["Bob"].damage, game["Bob"].spent) == (2, 2)
    assert exchange(ann, "blast 3", MISS, bob, answer)["Bob"].spent == 0
    assert exchange(ann, "attack", [*HIT, 6, 6], bob, answer)["Bob"].damage == 8


def test_extra_actions_are_5_ep_each():
    game = exchange(knowing("extra actions", speed=4), "use extra actions max", MISS * 3)
    assert (game.blows.count("Ann attacks"), game["Ann"].spent) == (3, 10)


def test_flight_keeps_out_of_reach_with_a_gm():
    tactics = "use flight if exchange at least 1\nwait"
    game = exchange(knowing("flight"), tactics, [], answer="attack")
    assert "Bob cannot reach Ann" in game.blows and game["Ann"].spent == 1


def test_a_flyer_who_strikes_can_be_struck():
    game = exchange(knowing("flight"), "use flight if hp above 0", MISS * 2, answer="attack")
    assert "Bob attacks Ann" in game.blows


def test_flight_outside_a_fight_is_at_speed():
    game = campaign(knowing("flight", speed=3)).turn(Ann="use flight 4")
    assert "Ann flies up to 12 m, for 4 EP." in game.news


def test_healing_takes_a_whole_turn_for_one_hp():
    ann = knowing("healing", "extra actions", damage=5)
    game = exchange(ann, "use extra actions 1\nuse healing if hp below 20", [])
    assert (game["Ann"].damage, game["Ann"].spent) == (4, 6)
    assert "attacks" not in game.blows


def test_healing_outside_a_fight_goes_on_while_ep_lasts():
    game = campaign(knowing("healing", spent=44), {"damage": 21})
    game.turn(Ann="use healing on Bob")
    assert (game["Bob"].hp, game["Ann"].ep) == (5, 0)


def test_telekinesis_costs_its_strength_and_its_speed():
    game = campaign(knowing("telekinesis")).turn(Ann="use telekinesis 4 speed 3")
    assert game["Ann"].spent == 7


def test_teleport_takes_an_action():
    game = exchange(knowing("teleport"), "use teleport 11 on Bob if distance above 1", [], gap=14)
    assert (game["Ann"].position, game["Ann"].spent) == (16, 12)
    assert "attacks" not in game.blows


def test_hidden_energy_can_be_neither_used_nor_sensed():
    game = campaign(knowing("hide energy", "telekinesis"), knowing("sense energy"))
    game.turn(Ann="use hide energy\nuse telekinesis 1", Bob="use sense energy")
    assert game["Ann"].spent == 0 and "the energy of nobody" in game.news
    game.turn(Ann="use hide energy 0\nuse telekinesis 1", Bob="use sense energy")
    assert game["Ann"].spent == 1 and "the energy of Ann" in game.news


@pytest.mark.parametrize(
    ("metres", "dice", "result"),
    [
        (60, [6, 1], "Bob is at 60 m"),
        (60, [3, 3], "Bob is not pinpointed"),
        (80, [], "energy of Bob. Bob cannot be pinpointed"),
        (81, [], "energy of nobody"),
    ],
)
def test_sense_energy_feels_a_bubble_and_pinpoints_within_its_own_range(metres, dice, result):
    game = campaign({"powers": ["sense energy"]})
    game.turn(f"place Ann at 0\nplace Bob at {metres}", dice, Ann="use sense energy on Bob")
    assert result in game.news


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("use flight", "That needs the power Flight."),
        ("blast 2 deadly", "That needs the power Blast Deadly."),
        ("attack trade 1", "That needs the power Strike."),
        ("deflect", "That needs the power Deflection."),
        ("blast 6", "That costs 6 EP, and a turn allows 5."),
    ],
)
def test_a_tactic_that_could_never_run_is_explained(order, why):
    assert arena({"powers": ["blast"]}).preview(order).skipped == why
