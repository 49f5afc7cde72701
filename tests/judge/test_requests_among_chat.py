"""Corrections and shorthands that have chat, a reason or unknown words around them."""

import pytest

from tests.judge.test_everyday_answers import questions
from tests.judge.test_everyday_corrections import BOAT, FARMS, STATUE, next_round, standing
from tests.judge.test_second_posts import ByMail, InThread

THREE = "build 3 farm"
FIRST = [THREE, STATUE, "breed"]


@pytest.fixture
def mailer(forum):
    mailer = ByMail(forum)
    mailer.write("\n".join(FIRST))
    return mailer


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("oops, one less farm then so the statue fits", [FARMS, STATUE, "breed"]),
        ("ugh fine make that 2 farms", [FARMS, STATUE, "breed"]),
        ("actually forget the statue i have no stone", [THREE, "breed"]),
        ("scrap the statue, too expensive", [THREE, "breed"]),
        ("take the breeding out, keep the rest", [THREE, STATUE]),
        ("swap one of the farms for a boat", [FARMS, STATUE, "breed", BOAT]),
        ("swap two farms for boats", ["build 1 farm", STATUE, "breed", "build 2 boat"]),
        ("make it 1 farm and 2 statues instead", ["build 1 farm", "build 2 statue", "breed"]),
        ("cancel breed. no wait, keep it", FIRST),
        ("drop the statue. actually leave it in", FIRST),
    ],
)
def test_a_correction_among_chat_is_made(mailer, words, orders):
    mailer.write(words)
    assert (sorted(mailer.orders), questions(mailer)) == (sorted(orders), [])


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("reckon one less farm would do", [FARMS, STATUE, "breed"]),
        ("i reckon we should cancel the statue tbh", [THREE, "breed"]),
        ("can i cancel the farms?", [STATUE, "breed"]),
        ("I have changed my mind about the statue", [THREE, "breed"]),
        ("the elders grumble so forget the statue i suppose", [THREE, "breed"]),
        ("nothing this turn", []),
    ],
)
def test_a_correction_in_doubt_is_settled_by_one_yes(mailer, words, orders):
    assert "Not understood" not in mailer.write(words)
    assert mailer.orders == FIRST
    mailer.write("yes")
    assert (mailer.orders, questions(mailer)) == (orders, [])


@pytest.mark.parametrize(
    "words",
    [
        "dont cancel the statue",
        "I would never do what you suggested",
        "That is one less mouth to feed.",
        "We will make it three days without water.",
        "I will forget that insult.",
        "thanks for the suggestions",
        "same as last round would be stupid",
        "The weather is the same as last round.",
    ],
)
def test_talk_that_only_sounds_like_a_request_is_not_asked_about(mailer, words):
    mailer.write(words)
    assert (mailer.orders, questions(mailer)) == (FIRST, [])


@pytest.mark.parametrize(
    "words",
    [
        "one less farm if Brine attacks",
        "maybe one less farm",
        "cancel the statue next round",
        "Forget it, we are not afraid.",
        "Scrap that, said the smith.",
        "scrap that, just kidding",
        "Start over, the clay is cracked",
        "cancel the statue i dont think so",
        "cancel breed. hmm no",
        "cancel breed. never mind",
    ],
)
def test_a_condition_or_a_story_changes_nothing(mailer, words):
    mailer.write(words)
    assert mailer.orders == FIRST


@pytest.mark.parametrize("then", ["no", "also gather", "build 1 boat", "!clear\nput those back"])
def test_a_question_about_cancelling_never_becomes_an_order(mailer, then):
    mailer.write("can i cancel the farms?")
    for words in then.split("\n"):
        mailer.write(words)
    assert not any("cancel" in order for order in mailer.orders)
    next_round(mailer.club)
    assert mailer.club.show()["round"] == 2


def test_an_exception_is_left_out_of_advice_that_was_asked_for(forum):
    mailer = ByMail(forum)
    mailer.write("build 1 farm")
    assert "boat" in mailer.write("what should I do?")
    mailer.write("do what you suggested except the boats")
    assert mailer.orders[1:] and not any("boat" in order for order in mailer.orders)


def test_one_less_in_a_thread_never_offers_one_more(forum):
    poster = InThread(forum)
    poster.write("build 3 farms")
    poster.write("one less farm so the rest fits")
    poster.write("yes")
    assert poster.orders == [FARMS]


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("Carry on as before.", FIRST),
        ("ditto last round\nbuild 1 boat", [*FIRST, BOAT]),
        ("meh whatever same as last round", FIRST),
        ("same again with the farms", [THREE]),
        ("nothing this turn", ["pass"]),
    ],
)
def test_a_shorthand_among_chat_gives_orders(mailer, words, orders):
    next_round(mailer.club)
    mailer.write(words)
    assert (mailer.orders, questions(mailer)) == (orders, [])


@pytest.mark.parametrize(
    ("words", "is_asked"),
    [
        ("ugh fine do what u suggested", False),
        ("No thank you. I shall go with your suggestions for this one.", False),
        ("Sorry, I meant that I would like to do what you suggested.", False),
        ("im lazy today so just do what you suggested mate", True),
    ],
)
def test_the_suggestions_are_found_inside_a_clause(mailer, words, is_asked):
    next_round(mailer.club)
    mailer.write(words)
    assert (bool(mailer.orders), bool(questions(mailer))) == (not is_asked, is_asked)


@pytest.mark.parametrize(
    ("words", "is_asked"),
    [
        ("also stop the gathering thing, berries are beneath me now", False),
        ("i told you, stop gathering every round", False),
        ("for petes sake stop gathering every round you daft machine", True),
    ],
)
def test_a_standing_order_is_ended_among_chat(mailer, words, is_asked):
    mailer.write("!every round: gather")
    mailer.write(words)
    if is_asked:
        assert standing(mailer) == ["gather"]
        mailer.write("yes")
    assert (standing(mailer), mailer.orders, questions(mailer)) == ([], FIRST, [])


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("perfect, next round pls", "no longer waits"),
        ("hmm make that 2 farms. then im done, go ahead", "no longer waits"),
        ("hold the round for a bit please", "stays open"),
    ],
)
def test_the_pace_is_set_among_chat(mailer, words, answer):
    assert answer in mailer.write(words)


POWERS, SKILLS = "create strike, boost strength, healing", "create control 3, evasion 3"


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("swap healing for deflection please", [POWERS.replace("healing", "deflection"), SKILLS]),
        ("deflection instead of strike", [POWERS.replace("strike", "deflection"), SKILLS]),
        ("cancel healing", ["create strike, boost strength", SKILLS]),
        ("her control should be 4", [POWERS, "create control 4, evasion 3"]),
        ("her fighting should be 7", [POWERS, SKILLS, "create fighting 7"]),
    ],
)
def test_one_name_in_a_list_is_changed_by_itself(club, words, orders):
    club.new("duel", "arps", ["Vex", "Grim"])
    club.reply("Vex", f"{POWERS}\n{SKILLS}")
    club.reply("Vex", words)
    assert club.orders("Vex", "duel") == orders


def test_an_order_is_moved_by_the_word_for_what_it_makes(club):
    club.new("war", "lerth", ["Hal", "Loral"])
    club.reply("Hal", "found g-12")
    club.reply("Hal", "put the city at h12 instead, its closer")
    assert club.orders("Hal", "war") == ["found h-12"]
