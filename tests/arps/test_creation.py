import pytest

from pbp.errors import Refusal
from tests.arps.world import Game, arena

STATS = "create strength 4, mind 2, dexterity 2, speed 2"
WHOLE = f"{STATS}, fighting 6, evasion 6, strike"


def new(**options):
    return Game({}, ["Ann", "Bob"], **options)


def test_ruling_1_characters_are_made_in_a_set_up_round():
    game = new()
    assert game.state.round == 0
    sheet = game.rules.sheets(game.play(Ann=WHOLE, Bob=WHOLE).state)["Ann"]
    wanted = {"strength": 4, "mind": 2, "hp": 40, "guard": 8, "ep": 20, "fighting": 6, "body": 1}
    assert wanted.items() <= sheet.items()
    assert (game.state.round, game.said("battle"), game["Ann"].powers) == (1, [], ["strike"])


@pytest.mark.parametrize(
    ("post", "why"),
    [
        ("create strength 5, mind 2, dexterity 2, speed 2", "= 11, and must total 10: take off 1"),
        ("create strength 2, mind 2, dexterity 2, speed 2", "= 8, and must total 10: add 2"),
        ("create strength 6, mind 0, dexterity 2, speed 2", "Mind is 0, and nothing starts below"),
        ("create strength 6, mind 2", "Give a level for Dexterity and Speed"),
        (f"{STATS}, fighting 8, evasion 5", "take 11 (Fighting 7, Evasion 4): take off 1"),
        (f"{STATS}, fighting, evasion 5", "Fighting needs a level"),
        (f"{STATS}, blast, deadly", "Control 1 gives 1 power slot, and there are 2 powers"),
        (f"{STATS}, deadly", "Blast Deadly is an effect, so it needs Blast"),
        (f"{STATS}, telekinesis", "Telekinesis exists only in a game with a GM"),
    ],
)
def test_every_mistake_is_explained(post, why):
    game = new().preview(post)
    assert why in game.skipped
    assert "no character yet" in game.said("warning")[0]


def test_all_mistakes_come_at_once():
    game = new().preview("create strength 9, mind 2, dexterity 2, speed 2, body 13, area")
    assert len(game.said("skipped")) == 4


def test_ruling_1_the_balanced_preset_caps_starting_levels():
    post = "create strength 5, mind 1, dexterity 2, speed 2, fighting 6, evasion 6"
    assert not new().preview(post).skipped
    skipped = new(preset="balanced").preview(post).skipped
    assert "Strength is 5, and may start at 4" in skipped
    assert "Fighting is 6, and may start at 5" in skipped


def test_without_powers_there_is_no_control_either():
    game = new(powers=False).preview(f"{STATS}, control 2, blast")
    assert game.said("skipped") == [
        "This game has no powers, so Control takes no points.",
        "This game has no powers.",
    ]
    assert game.play()["Ann"].powers == []


def test_ruling_2_the_mind_skill_is_education():
    ann = new().play(Ann=f"{STATS}\nSkills: mind 4")["Ann"]
    assert (ann.levels["mind"], ann.levels["education"]) == (2, 4)


def test_a_second_mind_that_mends_the_total_is_a_correction():
    ann = new().play(Ann=f"{STATS}\nmind 3, strength 3")["Ann"]
    assert (ann.levels["mind"], ann.levels["strength"], ann.levels["education"]) == (3, 3, 1)


def test_ruling_8_each_effect_takes_a_slot_and_goes_with_its_base():
    game = new().play(Ann=f"{STATS}, control 4, strike, stun, blast, stun")
    assert game["Ann"].powers == ["strike", "strike stun", "blast", "blast stun"]


def test_unspent_points_are_allowed_with_a_warning():
    game = new().preview(STATS)
    assert not game.skipped
    assert "10 skill points left" in game.said("warning")[0]
    assert "1 more power" in game.said("warning")[1]


def test_a_wrong_derived_figure_is_corrected():
    assert new().preview(f"{WHOLE}, hp 50").said("note") == ["HP is 10 × Strength: 40, not 50."]


def test_a_player_with_no_valid_character_gets_the_stock_one_and_one_more_chance():
    game = new(seasons=3).play(Ann="create strength 11")
    assert game["Ann"].levels == game["Bob"].levels and game["Ann"].hp == 30
    game.play(Ann=WHOLE)
    assert (game["Ann"].max_hp, game["Bob"].max_hp) == (40, 30)
    assert game.read(WHOLE, "Bob").orders == game.read(WHOLE, "Ann").orders == []


@pytest.mark.parametrize("powers", [True, False])
def test_the_stock_character_fits_the_lowest_caps(powers):
    ann = new(start_stat_cap=3, start_skill_cap=3, powers=powers).play()["Ann"]
    assert max(ann.levels.values()) == 3
    assert sum(ann.levels.values()) == 10 + 9 + 10


def test_the_set_up_round_waits_only_for_characters_that_the_host_has_not_made():
    game = Game({"Ann": {"strength": 3}}, ["Ann", "Bob"])
    assert (game.state.round, game.state.due) == (0, ["Bob"])
    both = arena(
        {"strength": 3}, {"skills": {"Mind": 3}, "control": 2, "powers": ["blast", "stun"]}
    )
    assert (both.state.round, both.state.due) == (1, ["Ann", "Bob"])
    assert (both["Ann"].levels["speed"], both["Bob"].levels["education"]) == (2, 3)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"hp": 50}, "10 × Strength"),
        ({"strength": 11}, "from 1 to 10"),
        ({"strength": True}, "whole number"),
        ({"charm": 1}, "has no 'charm'"),
        ({"skills": {"cooking": 1}}, "no skill 'cooking'"),
        ({"powers": "x-ray"}, "no power 'x-ray'"),
        ({"powers": "blast, flight"}, "1 power slot"),
        ({"spent": 21}, "20 EP"),
    ],
)
def test_a_field_that_cannot_be_set_is_refused(fields, why):
    with pytest.raises(Refusal, match=why):
        Game({"Ann": fields}, ["Ann", "Bob"])


@pytest.mark.parametrize("seats", [["Ann"], ["GM"], ["Wolf", "Wolfs"]])
def test_seats_that_cannot_make_a_game_are_refused(seats):
    with pytest.raises(Refusal):
        Game({}, seats)
