"""Nothing in a short mail passes in silence, and a yes confirms nothing that it may take back."""

import pytest

from tests.club import write

FARMS, BOAT, STATUE = "build 2 farm", "build 1 boat", "build 1 statue"
TWO = "Built 2 farms\nBuilt 1 boat"
QUOTED = "as story, with no order"
LERTH = {"rules": "lerth", "seats": {"Mounta": "aster@example.org", "Hillva": "hillva@example.org"}}


def after(club, *mails, **game):
    """The judge's reply to the last of Aster's mails."""
    club.new(moderator="mod", **game)
    for mail in mails:
        club.reply("Aster", mail)
    return club.last("Aster").words


def last_to_post(club, *mails):
    """The same, when everyone else has passed."""
    club.new()
    for seat in ("Brine", "Cinder", "Dusk"):
        club.reply(seat, "pass")
    for mail in mails:
        club.reply("Aster", mail)
    return club.last("Aster").words


@pytest.mark.parametrize("command", ["!ready", "!Ready", "!status"])
@pytest.mark.parametrize("first", ["breed\nBuilt 2 farms", "breed\nbuild 1 zeppelin"])
def test_a_command_hides_no_unclear_answer_and_closes_no_round_on_it(club, first, command):
    reply = last_to_post(club, first, f"blimey guv\n{command}")
    assert '"blimey guv"' in reply and club.show()["round"] == 1
    club.reply("Aster", "!ready")
    assert club.show()["round"] == 2


def test_thanks_do_not_get_in_the_way_of_ready(club):
    last_to_post(club, "breed\nBuilt 2 farms", "Thanks, judge!\n!ready")
    assert club.show()["round"] == 2


def test_a_yes_above_ready_is_given_before_the_round_closes(club):
    last_to_post(club, "breed\nBuilt 2 farms", "duh yes\n!ready")
    assert club.orders("Aster", round=1) == ["breed", FARMS]


@pytest.mark.parametrize(
    ("mails", "words"),
    [
        (["what does a farm cost?\nugh whatever u reckon"], "ugh whatever u reckon"),
        (["Judge, can I marry the volcano?", "No. I shall trust to luck."], "I shall trust to"),
        (["!status\nsurprise me"], "surprise me"),
        (["breed. could you sort the rest out"], "could you sort the rest out"),
        (["breed\nbuild 1 zeppelin", "the shiny one.\nwhat does a farm cost?"], "the shiny one."),
    ],
)
def test_words_that_did_nothing_are_quoted_whatever_else_worked(club, mails, words):
    reply = after(club, *mails)
    assert words in reply.partition(QUOTED)[2]
    assert ("You have no orders yet" in reply) == (not club.orders("Aster"))


@pytest.mark.parametrize(
    "mail",
    [
        "Hi judge,\nThe sun sets.\nOrders:\nbreed\nThanks,\nAster",
        "Round 1\nbreed\nGood luck, everyone! See you next week.",
        '"You will all kneel," she whispers.\nbreed',
        "what does a farm cost? thanks a lot",
    ],
)
def test_greetings_thanks_and_roleplay_are_not_quoted(club, mail):
    assert QUOTED not in after(club, mail)


def test_an_instruction_that_was_left_as_story_holds_the_round(club):
    mail = "HAHA kneel, all of you. use my shiny new item\nbuild 2 farms\nbuild 1 boat\n"
    reply = last_to_post(club, mail + "build 1 statue\nwhat does a road cost these days?")
    assert "use my shiny new item" in reply and "will wait" in reply
    assert club.show()["round"] == 1


@pytest.mark.parametrize(
    ("answer", "orders"),
    [
        ("ok yes. actually forget the boat i have no sailors", [FARMS]),
        ("yes. hmm the farms are a waste really", [BOAT]),
        ("Yes please. On reflection we can do without that boat for now.", [FARMS]),
        ("yes. hang on, i need to count my wood again", []),
        ("yes. What do farms do?", [FARMS, BOAT]),
        ("yes. i love my boat", [FARMS, BOAT]),
    ],
)
def test_a_yes_confirms_nothing_that_its_next_words_may_take_back(club, answer, orders):
    after(club, TWO, answer)
    assert club.orders("Aster") == orders


def test_that_holds_for_a_held_mail_too(club):
    club.new()
    club.send(write("Aster", "build 2 farms\nbuild 1 boat"))
    club.reply("Aster", "yes. hmm the boat is a waste really")
    assert (club.orders("Aster"), club.questions("Aster")) == ([FARMS], [BOAT])


@pytest.mark.parametrize(
    ("answer", "orders", "still_open"),
    [
        ("sure thing\nooh whats For Glory? thats so me\nwhats wizarding?", [FARMS, BOAT], []),
        ("thats the one", [FARMS, BOAT], []),
        ("Of course, we would be lost without them.", [FARMS, BOAT], []),
        ("Of course, she would be better off without it.", [], [FARMS, BOAT]),
        ("yeah, smash them", [], [FARMS, BOAT]),
        ("haha just the second one", [BOAT], []),
        ("On second thoughts, no, she can stay at home.", [], []),
        ("Yes, both please, but you have left out my song.", [FARMS, BOAT], []),
        ("yes but build a statue too", [FARMS, BOAT, STATUE], []),
        ("yes but only if 2 farms are enough", [], [FARMS, BOAT]),
    ],
)
def test_everyday_answers(club, answer, orders, still_open):
    after(club, TWO, answer)
    assert (club.orders("Aster"), club.questions("Aster")) == (orders, still_open)


def test_a_war_cry_confirms_an_attack(club):
    after(club, "attack brine", "yes, crush them")
    assert club.orders("Aster") == ["attack brine by swimming"]


def test_a_yes_may_repeat_the_place(club):
    after(club, "Built 2 farms at j8", "yes j8. its not a story! thanks", **LERTH)
    assert club.orders("Mounta") == ["build 2 farm j-8"]


def test_a_but_about_one_question_confirms_the_others(club):
    first = "Founded a city at l9\nResearched bows"
    after(club, first, "yes but put the city at k9 instead, its closer", **LERTH)
    assert "research bows" in club.orders("Mounta") and "found l-9" not in club.orders("Mounta")


def test_a_polite_yes_above_orders_passes_a_question_on(club):
    after(club, "Judge, can I marry the volcano?", "Yes, do ask them, if it's no bother.\nbreed")
    assert "volcano" in club.last("mod").words and club.orders("Aster") == ["breed"]


def test_all_but_one_asks_about_the_notes(club):
    after(club, f"{TWO}\nNext turn we build a statue.", "all of them except 2")
    assert (club.orders("Aster"), club.questions("Aster")) == ([FARMS], [STATUE])


def test_declined_notes_are_not_offered_again(club):
    assert STATUE not in after(club, "breed\nNext turn we build a statue.", "none of those!")


def test_a_choice_that_was_put_right_is_not_reported_as_not_run(club):
    report = last_to_post(club, "we follow magic, as ever\nbreed", "Affinity: magic")
    assert club.show()["round"] == 2 and "Not run" not in report


def test_a_wish_jotted_above_the_orders_is_told_how_to_count(club):
    assert 'write "Affinity: magic"' in after(club, "I want magic\nbreed")


def test_a_choice_that_is_taken_is_not_also_called_story(club):
    receipt = after(club, "so i pick magic\nbreed")
    assert "affinity magic" in receipt and QUOTED not in receipt


def test_words_that_gave_an_order_are_not_reported_as_not_run(club):
    after(club, "call off the attack, everyone gather at k10", "yes", **LERTH)
    assert club.orders("Mounta") == ["move army to k-10"]
    club.play()
    club.wind("1h")
    assert club.show()["round"] == 2 and "Not run" not in club.last("Aster").words


def test_a_seat_without_orders_is_told_of_the_deadline_only(club):
    reply = last_to_post(club, "Built 2 farms")
    assert "Still to post: Aster" in reply and "will wait" not in reply


def test_a_receipt_says_that_an_order_will_fail_or_be_cut_short(club):
    reply = after(club, "build 200 farms\nbuild 1 bridge")
    assert "This will be cut short. Only 5" in reply and "This will fail" in reply
