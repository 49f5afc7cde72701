"""Corrections and shorthands in everyday words, by mail and in a thread."""

import re

import pytest

from tests.club import SEATS, write
from tests.judge.test_everyday_answers import questions
from tests.judge.test_second_posts import ByMail, InThread

FARMS, BOAT, STATUE = "build 2 farm", "build 1 boat", "build 1 statue"


@pytest.fixture(params=[ByMail, InThread])
def player(request, forum):
    return request.param(forum)


def next_round(club):
    club.host(f"close round {club.show()['round']}")
    club.run()


def standing(player):
    return player.club.loaded().seats[player.seat].standing


@pytest.mark.parametrize(
    ("words", "changed"),
    [
        ("make that 4", ["build 4 farm"]),
        ("make that 3 farms", ["build 3 farm"]),
        ("no, build 3 farms", ["build 3 farm"]),
        ("build 3 farms instead", ["build 3 farm"]),
        ("swap the farms for gather", ["gather"]),
        ("Sorry, I meant three", ["build 3 farm"]),
        ("Can you change the farms to 5?", ["build 5 farm"]),
        ("one more", ["build 3 farm"]),
        ("2 more farms please", ["build 4 farm"]),
        ("one less farm", ["build 1 farm"]),
        ("cancel one of the farms", ["build 1 farm"]),
        ("cancel two of the farms", []),
        ("double that", ["build 4 farm"]),
        ("swap the farms for statues", ["build 2 statue"]),
        ("a boat instead of the farms", [BOAT]),
        ("not the farms", []),
        ("cancel the first one", []),
    ],
)
def test_a_correction_changes_just_its_order_and_keeps_its_place(player, words, changed):
    player.write("build 2 farms\nbreed")
    answer = player.write(words)
    assert player.orders == [*changed, "breed"] and not questions(player)
    assert FARMS in answer and "cannot answer" not in answer


@pytest.mark.parametrize("words", ["cancel five of the farms", "one less boat", "make that 0"])
def test_a_correction_that_cannot_be_made_is_refused(player, words):
    player.write("build 2 farms\nbreed")
    assert words in player.write(words)
    assert player.orders == [FARMS, "breed"]


def test_a_new_list_that_leaves_something_out_replaces_the_old_one(player):
    player.write("build 2 farms\nbuild 1 boat")
    assert "Not understood" not in player.write("build 3 farms\nskip the boat\nnot the statue")
    assert player.orders == ["build 3 farm"]


def test_one_more_of_something_new_is_added(player):
    player.write("build 2 farms")
    player.write("one more statue")
    assert player.orders == [FARMS, STATUE]


@pytest.mark.parametrize(
    ("answer", "orders"),
    [
        ("yes", [FARMS, "build 4 boat"]),
        ("yes to 2", ["build 4 farm", BOAT]),
        ("the farms", ["build 4 farm", BOAT]),
        ("no", [FARMS, BOAT]),
    ],
)
def test_a_correction_that_could_mean_two_orders_asks(player, answer, orders):
    player.write("build 2 farms\nbuild 1 boat")
    assert "cannot tell which" in player.write("make that 4")
    assert player.orders == [FARMS, BOAT]
    player.write(answer)
    assert (player.orders, questions(player)) == (orders, [])


def test_that_is_what_was_written_last(player):
    player.write("build 2 farms")
    player.write("also build 1 boat")
    player.write("make that 3")
    assert player.orders == [FARMS, "build 3 boat"]


@pytest.mark.parametrize("words", ["yes but make it 3", "make it 3", "No. Make it 3."])
def test_a_question_can_be_answered_with_another_number(player, words):
    player.write("build 1 boat\nBuilt 2 farms" if "yes" in words else "gather\nBuilt 2 farms")
    player.write(words)
    assert (player.orders[1:], questions(player)) == (["build 3 farm"], [])


@pytest.mark.parametrize(
    "story",
    [
        '"Make that 4," said the chief.',
        "The barkeep nods. One more.",
        "If Brine attacks, make that 4.",
        "Next turn:\nmake that 4",
        "The storm tears at the roofs. Undo.",
        "!press Brine: we have plenty to trade\ndouble that",
    ],
)
def test_story_corrects_nothing_without_a_yes(player, story):
    player.write("build 2 farms")
    player.write(story)
    assert player.orders == [FARMS]


@pytest.mark.parametrize("loss", ["scrap all that", "start over", "!clear", "cancel the farms"])
def test_what_was_cancelled_can_be_put_back(player, loss):
    player.write("build 2 farms")
    player.write(loss)
    assert player.orders == []
    player.write("Oops, put those back")
    assert player.orders == [FARMS]
    assert "No such order has been dropped" in player.write("put those back")


def test_one_of_the_dropped_orders_can_be_put_back_and_is_not_kept_twice(player):
    player.write("build 2 farms\nbreed")
    player.write("build 1 statue")
    player.write("put the farms back")
    assert player.orders == [STATUE, FARMS]
    player.write("keep both")
    assert sorted(player.orders) == ["breed", STATUE, FARMS]


def test_a_dropped_question_is_put_back_as_a_question(player):
    player.write("gather\nBuilt 2 farms")
    player.write("scrap all that")
    player.write("put those back")
    assert (player.orders, len(questions(player))) == (["gather"], 1)


@pytest.mark.parametrize(
    "second", ["also build 1 boat", "build 1 boat", "make that 4", "cancel the farms", "!clear"]
)
def test_undo_takes_back_the_last_post(player, second):
    player.write("build 2 farms\nbreed")
    player.write(second)
    player.write("undo")
    assert sorted(player.orders) == ["breed", FARMS]


def test_scrap_that_takes_back_only_what_the_last_post_gave(player):
    player.write("build 2 farms")
    player.write("also build 1 boat")
    player.write("Actually, scrap that")
    assert player.orders == [FARMS]


def test_undo_does_not_reach_past_a_command(player):
    player.write("build 2 farms")
    player.write("gather every round")
    assert "can undo nothing else" in player.write("undo")
    assert player.orders == [FARMS]


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("Same as last round", [FARMS, "gather"]),
        ("same again plus a statue", [FARMS, "gather", STATUE]),
        ("same as last turn but 3 farms", ["build 3 farm", "gather"]),
        ("Same again, without the farms", ["gather"]),
        ("Repeat my last orders. Cancel the farms.", ["gather"]),
        ("Same as last round unless Brine attacks", []),
    ],
)
def test_the_last_round_can_be_repeated(player, words, orders):
    player.write("build 2 farms\ngather")
    next_round(player.club)
    player.write(words)
    assert player.orders == orders


def test_repeating_asks_about_a_risky_order_which_keeps_its_place(player):
    player.write("ally brine\ngather\n!every round: breed")
    next_round(player.club)
    next_round(player.club)
    player.write("same as last round")
    assert player.orders == ["gather"]
    player.write("yes")
    assert player.orders == ["ally brine", "gather"]


def test_repeating_names_what_can_no_longer_be_given(club):
    club.new("war", "lerth", ["Hal", "Loral"], start={"Hal": {"units": ["2 knight G-12"]}})
    club.play("war", Hal="disband U1\nheal all")
    [receipt] = club.reply("Hal", "same again")
    assert '"disband u1": You ordered this before' in receipt.text
    assert club.orders("Hal", "war") == ["heal all"]


def test_there_is_nothing_to_repeat_in_the_first_round(player):
    assert "no orders from an earlier round" in player.write("same as last round")


@pytest.mark.parametrize(("rules", "seats"), [("four-islands", SEATS), ("lerth", ["Hal", "Loral"])])
def test_the_suggestions_are_those_that_the_report_showed(club, rules, seats):
    club.new("game", rules, list(seats))
    club.play("game")
    shown = re.search(r'suggested"\.\s+(.*?)\n\n', club.last(seats[0]).text, re.DOTALL)[1]
    club.reply(seats[0], "Just do what you suggested")
    assert club.orders(seats[0], "game") == [line.strip() for line in shown.split("\n")]


def test_suggestions_that_have_changed_since_the_report_are_asked_about(club):
    club.new()
    club.host("adjust Aster food +5000, building +5000: a gift")
    club.run()
    club.reply("Aster", "do what you suggested")
    assert club.orders("Aster") == [] and club.questions("Aster")


def test_suggestions_that_a_player_was_never_shown_are_asked_about(forum):
    forum.post("Ann", "do what you suggested")
    assert forum.orders("Aster") == [] and forum.questions("Aster")


def test_advice_that_was_asked_for_is_added_to_the_orders_that_stand(player):
    player.write("build 1 farm")
    advice = player.write("Judge, what should I do?")
    player.write("ok, do what you suggested")
    assert player.orders[0] == "build 1 farm" and player.orders[1:]
    assert all(f"{order}:" in advice for order in player.orders[1:])


def test_standing_orders_are_added_and_ended_one_by_one(player):
    player.write("!every round: build 1 farm")
    answer = player.write("Can you have us gather every round from now on?")
    assert standing(player) == ["build 1 farm", "gather"] and "cannot answer" not in answer
    player.write("build 2 farms each turn")
    assert standing(player) == ["gather", FARMS]
    player.write("stop gathering every round")
    assert (standing(player), player.orders) == ([FARMS], [])


@pytest.mark.parametrize(
    "words",
    ["attack Brine by boat every round", "Brine gathers every round.", "We gather each turn"],
)
def test_no_standing_order_comes_of_a_risk_or_of_a_description(player, words):
    player.write(words)
    assert standing(player) == []


def test_a_correction_becomes_a_question_when_its_order_is_edited_away(forum):
    first = forum.post("Ann", "build 2 farms\nbreed")
    correction = forum.post("Ann", "make that 4")
    forum.edit(correction, "make that 5")
    assert forum.orders("Aster") == ["build 5 farm", "breed"]
    forum.edit(first, "breed")
    assert forum.orders("Aster") == ["breed"] and "build 5 farm" in forum.said


def test_deleting_a_correction_takes_it_back(forum):
    forum.post("Ann", "build 2 farms")
    forum.delete(forum.post("Ann", "double that"))
    assert forum.orders("Aster") == [FARMS]


def test_what_a_deletion_dropped_can_be_put_back(forum):
    forum.delete(forum.post("Ann", "build 2 farms"))
    forum.post("Ann", "put those back")
    assert forum.orders("Aster") == [FARMS]


def test_a_correction_in_a_thread_shows_no_sealed_order(forum):
    forum.reply("Cinder", "build 2 farms")
    forum.post("Cy", "make that 4")
    assert forum.orders("Cinder") == ["build 4 farm"] and "farm" not in forum.said


@pytest.mark.parametrize("words", ["make that 3", "make that 3 farms"])
def test_a_held_correction_is_shown_once_and_waits_for_a_yes(club, words):
    club.new()
    club.reply("Aster", "build 2 farms\nbreed")
    [question] = club.send(write("Aster", words))
    assert question.text.count("3 farm") == 1 and club.orders("Aster") == [FARMS, "breed"]
    club.reply("Aster", "yes")
    assert sorted(club.orders("Aster")) == ["breed", "build 3 farm"]


def test_a_late_shorthand_shows_what_it_would_give(club):
    club.new()
    old = club.last("Aster")
    club.play(Aster="build 2 farms")
    [question] = club.reply("Aster", "same again\ngather every round from now on", to=old)
    assert FARMS in question.text and club.loaded().seats["Aster"].standing == []
    club.reply("Aster", "ok")
    assert (club.orders("Aster"), club.loaded().seats["Aster"].standing) == ([FARMS], ["gather"])
