import pytest

from tests.arps.world import Game, campaign


def test_a_seat_named_gm_makes_a_campaign_in_which_the_gm_and_the_players_alternate():
    game = Game({}, ["Ann", "gm", "Bob"])
    assert list(game.rules.sheets(game.state)) == ["Ann", "Bob"]
    due = [game.state.due, *(game.play().state.due for _ in range(3))]
    assert due == [["Ann", "Bob"], ["gm"], ["Ann", "Bob"], ["gm"]]


def test_the_players_round_only_records_and_publishes():
    game = campaign().play(GM="fight Ann vs Bob").play(Ann="do Shout for [b]help[/b]\nretreat")
    assert not game.round.dice.rolls
    assert game.said("deed") == ["Ann: Shout for [b]help[/b]"]
    assert game.rules.view(game.state, None).characters["Ann"].tactics[0].text == "retreat"


@pytest.mark.parametrize(("die", "result"), [(6, "succeeds"), (5, "fails")])
def test_rulings_5_and_23_a_check_must_beat_its_difficulty(die, result):
    game = campaign().turn("check Ann dexterity body vs 7", [die], Ann="do leap the pit")
    assert game.said("check") == [
        f'Ann ("leap the pit") {result}: Dexterity + Body 2+({die})={2 + die} against 7.'
    ]


def test_ruling_23_an_opponent_rolls_the_same_unless_the_gm_names_another_roll():
    orders = "check Ann strength body vs Bob\ncheck Ann speed evasion vs Bob passive"
    game = campaign(bob={"mind": 3, "awareness": 2}).turn(orders, [4, 4, 4])
    assert game.said("check") == [
        "Ann fails: Strength + Body 2+(4)=6 against Bob's Strength + Body 2+(4)=6.",
        "Ann succeeds: Speed + Evasion 2+(4)=6 against Bob's passive Awareness 5.",
    ]


def test_ruling_23_passive_awareness_rolls_no_dice():
    game = campaign({"awareness": 3}).turn("check everyone passive vs 4")
    assert [text.split(":")[0] for text in game.said("check")] == ["Ann succeeds", "Bob fails"]
    assert not game.round.dice.rolls


def test_checks_are_rolled_by_character_id():
    game = campaign().turn("check Bob mind social vs 1\ncheck Ann mind mind vs 1", [6, 1])
    assert "Ann succeeds: Mind + Education 2+(6)" in game.said("check")[0]


def test_an_npc_can_be_made_armed_given_tactics_and_fought_in_one_post():
    game = campaign(exchanges_per_post=1).play(
        [1, 6, 6, 1, 6, 6],
        GM="fight Ann vs the Cave Troll\nblast Ann 2 as Cave Troll\nnpc Cave Troll: str 5, blast",
    )
    assert (game["Cave Troll"].hp, game["Cave Troll"].spent, game["Ann"].damage) == (50, 2, 8)


def test_a_second_fight_order_brings_reinforcements():
    game = campaign().play(GM="npc Orc\nwait as Orc")
    game.turn("fight Ann vs Orc", Ann="wait", Bob="wait").turn("fight Orc vs Bob")
    fight = game.state.fights[0]
    assert (fight.side(0), fight.side(1), fight.exchange) == (["Ann", "Bob"], ["Orc"], 10)


def test_a_new_scene_sends_the_npcs_off_and_forgets_the_dead():
    game = campaign().play(GM="npc Orc\nnpc Imp\nplace Ann at 3").play(Ann="attack Orc\nwait")
    game["Orc"].damage = 99
    game.play(GM="scene Dawn.")
    assert (game.state.npcs, game["Imp"].present, game["Ann"].position) == (["Imp"], False, None)
    assert [order.text for order in game["Ann"].tactics] == ["wait"]


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ("fight Ann vs Orc", 'There is nobody called "orc".'),
        ("fight everyone vs Bob", "Bob cannot be on both sides."),
        ("yield as Ann", "Ann is a player's character"),
        ("npc Bob", "Bob is taken"),
        ("npc Orc strength 11", "Strength must be 1 to 10."),
        ("npc Orc blast, deadly", "Control 1 gives 1 power slot"),
        ("check Ann awareness vs 5", "Name a characteristic and a skill"),
        ("truce", "No fight is on."),
    ],
)
def test_the_gms_mistakes_are_explained_in_the_receipt(orders, why):
    assert why in campaign().preview(orders, "GM").skipped


def test_no_days_pass_in_a_fight():
    game = campaign().turn("fight Ann vs Bob\ndays 3", Ann="wait", Bob="wait")
    assert (game.skipped, game.state.day) == ("No days pass while the fight is on.", 1)


def test_a_player_cannot_give_the_gms_orders():
    game = campaign().play()
    assert game.read("award Ann 99\nfinale\ndays 9").orders == []


def test_the_gm_goes_on_alone_if_every_character_dies():
    assert campaign({"damage": 22}, {"damage": 22}).play().state.due == ["GM"]


def test_ruling_25_the_gm_ends_a_campaign():
    outcome = campaign().play(GM="finale They went home.").state.outcome
    assert (outcome.winners, outcome.reason) == ([], "They went home.")
