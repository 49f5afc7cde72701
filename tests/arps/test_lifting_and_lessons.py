"""Boost Strength in a check, a teacher with several pupils, and days without a class."""

import pytest

from tests.arps.world import Game, campaign

STRONG = {"strength": 3, "powers": ["boost strength"]}


def school(**start):
    pupils = {name: {"strength": 2} for name in ("Ann", "Bob", "Cy")}
    return Game(pupils | start, ["GM", *pupils, *start]).play(GM="npc Sage body 6")


@pytest.mark.parametrize(
    "check",
    [
        "check Ann lifting vs 6",
        "check Ann strength body lifting vs 6",
        "check Ann Strength + Body to lift against 6",
        "Ann makes a lifting check against 6",
    ],
)
def test_boost_strength_adds_to_lifting(check):
    game = campaign(STRONG).turn(check, [1], Ann="use boost strength 3")
    assert game.said("check") == [
        "Ann succeeds: lifting with Strength + Body (Boost Strength +3 for 3 EP) 6+(1)=7 against 6."
    ]
    assert game["Ann"].ep == 17


@pytest.mark.parametrize(
    ("character", "boost", "check"),
    [
        (STRONG, "use boost strength 3", "strength body"),
        (STRONG, "use boost strength 3 if distance at most 2", "lifting"),
        (STRONG | {"spent": 18}, "use boost strength 3", "lifting"),
    ],
)
def test_no_boost_is_bought_for_another_check_under_a_condition_or_without_ep(
    character, boost, check
):
    game = campaign(character).turn(f"check Ann {check} vs 6", [1], Ann=boost)
    assert "3+(1)=4" in game.said("check")[0]
    assert game["Ann"].spent == character.get("spent", 0)


def test_both_sides_of_an_opposed_lift_can_boost():
    boost = "use boost strength 2"
    game = campaign(STRONG, STRONG).turn("check Ann lifting vs Bob", [2, 1], Ann=boost, Bob=boost)
    assert "5+(2)=7" in game.said("check")[0] and "5+(1)=6" in game.said("check")[0]


def test_the_gm_hears_of_a_boost_that_a_check_would_leave_out():
    game = campaign(STRONG).play().play(Ann="use boost strength 3")
    (note,) = game.preview("check everyone strength body vs 6", "GM").said("note")
    assert note == 'The Boost Strength of Ann counts only if you add "lifting".'
    assert "takes Strength" in game.preview("check Ann dexterity lifting vs 6", "GM").skipped


def test_an_npc_with_three_pupils_teaches_at_the_rate_of_a_class():
    lesson = "train body with Sage"
    game = school().turn("days 4", Ann=lesson, Bob=lesson, Cy=lesson)
    assert [game.xp(name) for name in ("Ann", "Bob", "Cy")] == [{"body": 4}] * 3
    assert "Ann earns 4 XP from 4 days of training in a group under Sage" in game.news
    assert game.turn("days 2", Bob="rest", Cy="rest").xp("Ann") == {"body": 8}


@pytest.mark.parametrize("teach", ["teach Ann, Bob and Cy", "teach Ann\nteach Bob\nteach Cy"])
def test_a_player_can_teach_three(teach):
    lesson = "train body with Di"
    game = school(Di={"body": 6}).turn("days 4", Ann=lesson, Bob=lesson, Cy=lesson, Di=teach)
    assert [game.xp(name) for name in ("Ann", "Bob", "Cy", "Di")] == [{"body": 4}] * 3 + [{}]
    assert "Di teaches Ann, Bob and Cy." in game.news


def test_a_lesson_is_private_if_only_one_pupil_comes_and_is_taken():
    lesson = "train body with Di"
    game = school(Di={"body": 6}).turn("days 4", Bob=lesson, Cy=lesson, Di="teach Ann, Bob")
    assert (game.xp("Bob"), game.xp("Cy")) == ({"body": 8}, {"body": 1})


def test_pupils_follow_a_new_name():
    game = school().turn(Ann="teach Bob, Cy")
    renamed = game.rules.rename_seat(game.state, "Cy", "Cyril")
    assert renamed.characters["Ann"].plan.partners == ["Bob", "Cyril"]


@pytest.mark.parametrize(
    "days",
    [
        "days 8 without class",
        "days 8, no classes",
        "8 days pass without a class",
        "days 8 with no class",
    ],
)
def test_where_the_gm_says_there_is_no_class_its_pupils_train_alone(days):
    game = campaign().turn(days, Ann="train body class")
    assert game.xp("Ann") == {"body": 2}
    assert game.said("warning") == ["There is no class here, so Ann trains alone."]
    assert game.turn("days 4").xp("Ann") == {"body": 6}


def test_the_gm_hears_who_counts_on_a_class():
    game = campaign().play().play(Ann="train body class")
    assert "Ann will train in class" in game.preview("days 8", "GM").said("note")[0]
