"""Corrections that are repeated, revised, loosely worded, or only a part of a story."""

import pytest

from tests.judge.test_everyday_answers import questions
from tests.judge.test_everyday_corrections import BOAT, FARMS, STATUE, next_round, standing
from tests.judge.test_second_posts import ByMail, InThread

ATTACK = "attack brine by swimming"


@pytest.fixture(params=[ByMail, InThread])
def player(request, forum):
    return request.param(forum)


@pytest.fixture
def mailer(forum):
    return ByMail(forum)


@pytest.mark.parametrize(
    "words",
    [
        "Scrap that. Also gather.",
        "Never mind. P.S. gather",
        "Scrap that, bad idea. Also gather.",
        "forget it, and gather too",
        "forgot: gather\nignore my last mail",
        "Also gather. Disregard my last message.",
    ],
)
def test_a_retraction_beside_an_addition_does_both(mailer, words):
    mailer.write(ATTACK)
    assert ATTACK in mailer.write(words)
    assert mailer.orders == ["gather"]


@pytest.mark.parametrize("answer", ["yes", f"cancel {ATTACK}"])
def test_a_retraction_that_may_be_story_is_asked_about(mailer, answer):
    mailer.write(ATTACK)
    assert f"1. cancel {ATTACK}" in mailer.write("That was rash. Scrap that.\nalso gather")
    assert "Dropped: cancel" not in mailer.write(answer)
    assert mailer.orders + questions(mailer) == ["gather"]


@pytest.mark.parametrize(
    "talk",
    [
        "Stop attacking!",
        "Stop building statues, Brine!",
        "Stop building statues every round!",
        "Build 5 statues every turn!",
        "gather every round from now on",
        "!every round: no more boats",
        "!every round: also gather",
    ],
)
def test_a_thread_neither_shows_nor_loses_a_standing_order_given_by_mail(forum, talk):
    forum.reply("Cinder", "!every round: build 1 statue; breed")
    forum.post("Cy", talk)
    assert forum.loaded().seats["Cinder"].standing[:2] == [STATUE, "breed"]
    assert STATUE not in forum.said and "breed" not in forum.said


@pytest.mark.parametrize("talk", ["Forget it.", "Double that!", "Not the farms!", "Start over"])
def test_talk_in_a_thread_neither_shows_nor_changes_an_order_given_by_mail(forum, talk):
    forum.reply("Cinder", "build 2 farms")
    forum.post("Cy", talk)
    assert forum.orders("Cinder") == [FARMS] and " farm" not in forum.said.replace(talk[:-1], "")


@pytest.mark.parametrize(
    "words",
    [
        "same as last round\nsame as last round",
        "Same as last round. Do what I did last turn.",
        "ditto, same again",
        "same as last round\nbuild 2 farms\ngather",
        "same again (2 farms, gather)",
    ],
)
def test_a_shorthand_that_is_said_twice_counts_once(player, words):
    player.write("build 2 farms\ngather")
    next_round(player.club)
    player.write(words)
    assert player.orders == [FARMS, "gather"]


@pytest.mark.parametrize("words", ["same again plus 2 farms", "same again\nalso build 2 farms"])
def test_an_order_that_is_added_to_a_shorthand_counts_again(mailer, words):
    mailer.write("build 2 farms")
    next_round(mailer.club)
    mailer.write(words)
    assert mailer.orders == [FARMS, FARMS]


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("double that, twice as many", 4),
        ("one more. one more farm I mean", 3),
        ("2 more farms\ntwo more farms", 4),
        ("one more, and another", 4),
        ("make that 4 farms. Change the farms to 4.", 4),
        ("make that 4, no wait, 3", 3),
        ("make that 4\nno wait\n3", 3),
        ("make that 4, sorry, 5", 5),
        ("make that 4 farms, no wait, 3", 3),
        ("make that 4, no wait, 3 farms", 3),
        ("make it 4... er, 6. Actually 5", 5),
        ("double that. no, make it 3", 3),
        ("make that 4. Never mind.", 2),
    ],
)
def test_the_last_word_on_a_number_stands(player, words, number):
    player.write("build 2 farms\nbreed")
    player.write(words)
    assert (sorted(player.orders), questions(player)) == (["breed", f"build {number} farm"], [])


@pytest.mark.parametrize(
    "story",
    [
        "The merchant names his price.\nDouble that!",
        "Double that! The chief pounds the table.",
        "Ten shells for a goat?\nDouble that!",
        "The barkeep looks up.\nDitto",
        "Forget it. The queen turns away and leaves the hall.",
        "The envoy pleads.\n\nForget it.",
        "Forget it, Brine!",
        "The spy reports.\nI still want Brine.",
        "The elders have a saying.\nAlways gather.",
        "The potter frowns at the clay.\n\nStart over.",
    ],
)
def test_a_story_changes_nothing_unasked(player, story):
    player.write("gather")
    next_round(player.club)
    player.write(ATTACK)
    player.write("build 2 farms")
    player.write(story)
    assert (player.orders, standing(player)) == ([FARMS], [])


@pytest.mark.parametrize(
    "words",
    [
        "also same as last round",
        "same as last round too",
        "P.S. same as last round",
        "Forgot:\nsame as last round",
        "and repeat my last orders",
        "Sorry for the double post. Same as last round",
    ],
)
def test_a_shorthand_can_be_an_addition(player, words):
    player.write("build 2 farms")
    next_round(player.club)
    player.write("build 1 boat")
    player.write(words)
    assert player.orders == [BOAT, FARMS]


@pytest.mark.parametrize("orders", ["Hello there.", "build 2 farms"])
@pytest.mark.parametrize(
    "words", ["All done.", "Never mind", "Same again", "Please wait", "Oops, my mistake", "Undo"]
)
def test_an_answering_machine_is_not_answered_a_third_time(mailer, orders, words):
    mailer.write(orders)
    assert [bool(mailer.write(words)) for _ in range(4)] == [True, True, False, False]


def test_one_more_can_be_said_again_and_again(mailer):
    mailer.write("build 2 farms")
    assert all(mailer.write("one more") for _ in range(3))
    assert mailer.orders == ["build 5 farm"]


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("actually, 4 farms", 4),
        ("not 2 farms, just 1", 1),
        ("3 farms sorry", 3),
        ("lets do 3 farms rather than 2", 3),
        ("Oops. Farms should be 5, not 2. Thanks!", 5),
    ],
)
def test_a_loose_correction_that_is_certain_is_made_at_once(mailer, words, number):
    mailer.write("build 2 farms\nbreed")
    mailer.write(words)
    assert (sorted(mailer.orders), questions(mailer)) == (["breed", f"build {number} farm"], [])


@pytest.mark.parametrize(
    ("first", "words", "changed"),
    [
        (FARMS, "70 is plenty", "build 70 farm"),
        (FARMS, "3 would be better", "build 3 farm"),
        (FARMS, "4", "build 4 farm"),
        (FARMS, "statues, sorry", "build 2 statue"),
        (ATTACK, "no wait cinder, not brine", "attack cinder by swimming"),
        (ATTACK, "sorry, wrong island. Cinder", "attack cinder by swimming"),
        (ATTACK, "by boat, sorry", "attack brine by boat"),
    ],
)
def test_any_other_loose_correction_is_settled_by_one_yes(mailer, first, words, changed):
    mailer.write(f"{first}\nbreed")
    mailer.write(words)
    assert mailer.orders == [first, "breed"]
    mailer.write("yes")
    assert mailer.orders == [changed, "breed"]


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("knights instead of archers", ["recruit 2 knight capital", "build 2 mine h-12"]),
        ("whoops, at g12 rather", ["recruit 2 archer capital", "build 2 mine g-12"]),
        ("actually, 3 mines", ["recruit 2 archer capital", "build 3 mine h-12"]),
        ("nvm that last one", ["recruit 2 archer capital"]),
    ],
)
def test_a_loose_correction_keeps_the_rest_of_its_order(club, words, orders):
    club.new("war", "lerth", ["Hal", "Loral"])
    club.reply("Hal", "recruit 2 archers\nbuild 2 mines H-12")
    club.reply("Hal", words)
    if club.questions("Hal", "war"):
        club.reply("Hal", "yes")
    assert club.orders("Hal", "war") == orders


def test_a_loose_correction_can_be_of_a_condition(club):
    club.new("duel", "arps", ["Vex", "Grim"])
    club.play("duel")
    club.reply("Vex", "retreat if hp below 10\nblast 3")
    club.reply("Vex", "should be below 15")
    club.reply("Vex", "yes")
    assert club.orders("Vex", "duel") == ["retreat if hp below 15", "blast 3"]


@pytest.mark.parametrize(
    "words", ["oops that's wrong", "no not that", "2 is too many", "I changed my mind"]
)
def test_a_complaint_without_a_new_value_is_asked_for_one(mailer, words):
    mailer.write("build 2 farms\nbreed")
    assert "what you want changed" in " ".join(mailer.write(words).split())
    assert mailer.orders == [FARMS, "breed"]


@pytest.mark.parametrize("words", ["see you in 3 days", "Sorry for the delay!", "back at 5"])
def test_small_talk_is_no_correction(mailer, words):
    mailer.write("build 2 farms")
    assert "Not understood" not in mailer.write(words)
    assert (mailer.orders, questions(mailer)) == ([FARMS], [])


@pytest.mark.parametrize(
    ("words", "orders"),
    [("Sorry, 3 farms\n1 boat", ["build 3 farm", BOAT]), ("just 3 farms", ["build 3 farm"])],
)
def test_a_new_list_with_a_word_of_correcting_still_replaces(mailer, words, orders):
    mailer.write("build 2 farms\nbuild 1 boat\nbreed")
    mailer.write(words)
    assert mailer.orders == orders


@pytest.mark.parametrize("words", ["make that 4. hmm no", "two more, no wait, 3"])
def test_an_afterthought_that_leaves_a_doubt_is_asked_about(mailer, words):
    mailer.write("build 2 farms")
    mailer.write(words)
    assert mailer.orders == [FARMS] and questions(mailer)


@pytest.mark.parametrize("words", ["thats all", "ok im done", "looks good, lets go"])
def test_everyday_words_end_the_wait(mailer, words):
    mailer.write("build 2 farms")
    assert "no longer waits" in mailer.write(words)


def test_please_wait_keeps_the_round_open(mailer):
    mailer.write("build 2 farms")
    assert "stays open" in mailer.write("please wait")


@pytest.mark.parametrize("words", ["the usual", "go with ur suggestions"])
def test_a_casual_shorthand_gives_orders(mailer, words):
    mailer.write("build 2 farms")
    next_round(mailer.club)
    mailer.write(words)
    assert mailer.orders and not questions(mailer)


@pytest.mark.parametrize(
    "question",
    ["Can I cancel an attack?", "can you call off an attack", "could i cancel the attack?"],
)
def test_asking_whether_an_order_can_be_cancelled_cancels_nothing(mailer, question):
    mailer.write(ATTACK)
    assert "Dropped" not in mailer.write(question)
    assert mailer.orders == [ATTACK]


def test_a_second_of_one_thing_and_just_one_of_another_are_both_offered(mailer):
    mailer.write("build 1 boat\nbuild 1 statue\nbuild 2 farms")
    answer = mailer.write(
        "Scrap the statue, too pricey. I'll have a second boat instead and just the one farm"
    )
    assert "A yes adds a second" in answer and f'it would replace "{FARMS}"' in answer
    assert mailer.orders == ["build 1 boat", FARMS]
    mailer.write("yes")
    assert mailer.orders == ["build 1 boat", "build 1 farm", "build 1 boat"]


def test_a_bare_second_one_adds_to_its_order(mailer):
    mailer.write("build 1 boat\nbreed")
    mailer.write("a second boat")
    assert mailer.orders == ["build 2 boat", "breed"]


def test_a_question_says_that_it_adds_to_an_order_but_not_in_a_thread(forum):
    forum.reply("Cinder", "build 2 farms")
    [answer] = forum.reply("Cinder", "also build 3 shiny farms")
    assert f'it would be in addition to "{FARMS}"' in answer.words
    forum.post("Cy", "also build 4 shiny farms")
    assert FARMS not in forum.said


@pytest.mark.parametrize(
    ("reply", "orders"),
    [
        ("no, 2 farms. yes to the attack", [ATTACK, FARMS]),
        ("yes to the attack", [ATTACK]),
        ("no, 2 farms. yes to the attack if he is weak", [FARMS]),
        ("2 farms\nThe king is angry. Yes to the attack!", [FARMS]),
    ],
)
def test_a_yes_picks_a_note_by_its_verb_even_after_orders(mailer, reply, orders):
    mailer.write("build 3 shiny farms\n\nNext turn we attack Brine by swimming.")
    mailer.write(reply)
    assert mailer.orders == orders


def test_a_changed_repeat_is_asked_about_for_its_change(mailer):
    mailer.write(f"build 2 farms\n{ATTACK}")
    next_round(mailer.club)
    answer = mailer.write("same as last round, but attack Cinder instead")
    assert "you changed part of the list" in answer and "have a condition" not in answer
