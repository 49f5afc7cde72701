"""Short replies to a question, with chat beside their yes or no."""

import pytest

from tests.club import write
from tests.judge.test_second_posts import ByMail, InThread

FARMS, BOAT, STATUE = "build 2 farm", "build 1 boat", "build 1 statue"
THREE = "Built 2 farms\nBuilt 1 boat\nBuilt 1 statue"
ATTACK = "attack brine by swimming"
UNCLEAR = "could not tell whether that is a yes or a no"


def answered(club, first, answer):
    """Aster's orders, the number of open questions, and the judge's reply."""
    club.new()
    club.reply("Aster", first)
    [reply] = club.reply("Aster", answer)
    return club.orders("Aster"), len(club.questions("Aster")), reply.words


@pytest.mark.parametrize(
    "answer",
    [
        "mhm do it",
        "aye, charge!",
        "thats right.",
        "fine whatever, ok 👍",
        "attack them, yes",
        "thanks for checking, yes",
        "I said yes",
        "Yes (10 chars)",
        "Yes, padding because this post is too short",
    ],
)
def test_a_yes_with_chat_is_a_yes(club, answer):
    assert answered(club, "attack brine", answer)[:2] == ([ATTACK], 0)


@pytest.mark.parametrize(
    "answer", ["lol no, they just stay home", "good catch, no", "nope just flavour text", "don't"]
)
def test_a_no_with_chat_is_a_no(club, answer):
    assert answered(club, "attack brine", answer)[:2] == ([], 0)


@pytest.mark.parametrize(
    "answer",
    [
        "Yes, but not the attack as we are too short of food",
        "Yes, unless we are too short of wood",
        "Yes (if the peace has lasted long enough)",
        "yeah nah",
        "no yeah",
        "aye, retreat!",
        "yes, next round",
        "Yes, my lord.",
        "The chief said yes",
        "banana",
    ],
)
def test_a_reply_that_is_neither_is_asked_again(club, answer):
    orders, still_open, reply = answered(club, "attack brine", answer)
    assert (orders, still_open) == ([], 1)
    assert UNCLEAR in reply and f"1. {ATTACK}" in reply and "!press" not in reply


@pytest.mark.parametrize(
    ("first", "answer", "orders", "still_open"),
    [
        (THREE, "yep all of em", [FARMS, BOAT, STATUE], 0),
        (THREE, "the last two", [BOAT, STATUE], 1),
        (THREE, "the second one", [BOAT], 2),
        (THREE, "yeah the first two, not the last one", [FARMS, BOAT], 0),
        (THREE, "all of them apart from the boat", [FARMS, STATUE], 0),
        (THREE, "none of those lol", [], 0),
        (THREE, "obviously, i want my boat", [BOAT], 2),
        ("Built 1 bridge", "sure, bridge", ["build 1 bridge"], 0),
        ("attack brine\nattack cinder", "cinder yes brine no", ["attack cinder by swimming"], 0),
        ("Built 4 farms\nBuilt 1 boat", "yes to both, but only 2 farms then", [FARMS, BOAT], 0),
        ("I guess we pass this time, maybe", "god no, im not passing!", [], 0),
        ("Built 2 farms\nBuilt 1 boat", "2 and 3 not 1", [], 2),
    ],
)
def test_a_chatty_answer_gives_just_what_it_picks(club, first, answer, orders, still_open):
    assert answered(club, first, answer)[:2] == (orders, still_open)


@pytest.mark.parametrize("medium", [ByMail, InThread])
@pytest.mark.parametrize("answer", ["2 and 3 not 1", "yes to 2 and 3, not 1"])
def test_numbers_of_questions_change_no_count(forum, medium, answer):
    player = medium(forum)
    player.write(THREE)
    player.write(answer)
    assert (player.orders, forum.questions(player.seat)) == ([BOAT, STATUE], [])


def test_numbers_pick_among_the_orders_of_a_held_mail(club):
    club.new()
    club.send(write("Aster", "build 2 farms\nbuild 1 boat\nbuild 1 statue"))
    club.reply("Aster", "2 and 3 not 1")
    assert club.orders("Aster") == [BOAT, STATUE]


def test_a_yes_among_unknown_words_is_said_to_be_taken_and_holds_the_round(club):
    orders, _, reply = answered(club, "Built 2 farms", "yeah buddy")
    assert orders == [FARMS] and "I took that as a yes" in reply and "will wait" in reply


@pytest.mark.parametrize(
    "answer",
    [
        "Yes, rain fell.",
        "yes (too short of wood)",
        "yeah, in spring",
        "yeah lose them",
        "yep. actually no",
    ],
)
def test_unknown_words_that_may_say_more_give_no_order(club, answer):
    assert answered(club, "Built 2 farms", answer)[0] == []


def test_chat_in_a_thread_is_no_answer(forum):
    forum.post("Ann", "attack brine")
    forum.post("Ann", "aye, charge!")
    assert forum.orders("Aster") == []


def test_an_offer_of_the_moderator_outlasts_an_unclear_reply(club):
    club.new(moderator="mod")
    club.reply("Aster", "Judge, can I marry the volcano?")
    assert UNCLEAR in club.reply("Aster", "eh")[0].words
    club.reply("Aster", "yeah go on, ask them")
    assert "marry the volcano" in club.last("mod").words


def test_a_chatty_yes_gives_up_no_seat(club):
    club.new()
    club.reply("Aster", "!resign")
    club.reply("Aster", "mhm go ahead mate")
    assert not club.loaded().seats["Aster"].vacant


def test_the_way_to_write_to_a_seat_is_told_only_if_one_is_named(club):
    club.new()
    assert "!press" not in club.reply("Aster", "What a day.")[0].words
    assert "!press" in club.reply("Aster", "Brine, what a fine island you have.")[0].words


def test_a_no_with_another_name_is_asked_about_as_a_correction(club):
    assert answered(club, "attack brine", "no, cinder")[0] == []
    assert club.questions("Aster") == ["attack cinder by swimming"]
