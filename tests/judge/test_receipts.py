"""What a receipt still offers, what it no longer repeats, and why it says that the round waits."""

import pytest

TWO_PLAYERS = ["Aster", "Brine", ("Cinder", "bot"), ("Dusk", "bot")]
NOTED, BOAT = "gather\n\nNext turn we build a boat.", "build 1 boat"


def say(club, text):
    return next(mail for mail in club.reply("Aster", text) if mail.to.startswith("aster")).words


@pytest.mark.parametrize("between", ["hmm what", "yes", "yes to 9", "cancel the statue"])
def test_a_note_stays_on_offer_after_a_reply_that_changed_nothing(club, between):
    club.new()
    say(club, NOTED)
    assert f"1. {BOAT}" in say(club, between) and club.orders("Aster") == ["gather"]
    say(club, "yes to 1")
    assert club.orders("Aster") == ["gather", BOAT]


@pytest.mark.parametrize("between", ["What does a farm cost?", "!status", "!preview"])
def test_a_note_stays_on_offer_after_a_question_or_a_command(club, between):
    club.new()
    for text in (NOTED, between, "yes to 1"):
        reply = say(club, text)
    if BOAT not in club.orders("Aster"):  # That mail had no numbers, so the judge gives them again.
        assert f"1. {BOAT}" in reply
        say(club, "yes to 1")
    assert club.orders("Aster") == ["gather", BOAT]


def test_a_note_stays_on_offer_after_an_answer_to_a_question(club):
    club.new()
    say(club, f"Built 2 farms\n{NOTED}")
    assert f"1. {BOAT}" in say(club, "yes")


@pytest.mark.parametrize(
    ("first", "is_given"), [(NOTED, True), ("We gather.\n\nNext turn we build a boat.", False)]
)
def test_i_meant_it_accepts_a_note_if_it_can_mean_nothing_else(club, first, is_given):
    club.new()
    say(club, first)
    say(club, "i did mean it")
    assert (BOAT in club.orders("Aster")) == is_given


@pytest.mark.parametrize("rest", ["and sum of them farm thingys", "Farms would be nice too."])
def test_story_in_a_short_mail_that_may_be_an_order_holds_the_round(club, rest):
    club.new(seats=TWO_PLAYERS)
    club.reply("Brine", "pass")
    receipt = say(club, f"gather\n{rest}")
    assert club.show()["round"] == 1
    assert "will wait" in receipt and "put this right" not in receipt
    club.wind("31m")
    assert club.show()["round"] == 2


def test_no_need_to_wait_does_not_skip_a_line_that_its_own_post_had_refused(club):
    club.new(seats=TWO_PLAYERS)
    club.reply("Brine", "pass")
    receipt = say(club, "gather\nbuild 2 zeppelins\nNo need to wait.")
    assert "put this right" in receipt and "no longer waits" not in receipt
    assert club.show()["round"] == 1


def test_an_order_from_the_story_is_nothing_to_put_right(club):
    club.new()
    receipt = say(club, "We build two farms.")
    assert "will wait" in receipt and "put this right" not in receipt


def test_a_refusal_is_told_once_and_on_request(club):
    club.new()
    assert "zeppelins" in say(club, "gather\nbuild 2 zeppelins")
    assert "zeppelins" not in say(club, "also breed")
    assert "zeppelins" in say(club, "!preview")


def test_a_hint_shows_its_number_if_a_note_has_the_next(club):
    club.new()
    receipt = say(club, f"build 2 statuettes\n{NOTED}")
    assert "this is question 1" in receipt and f"2. {BOAT}" in receipt


@pytest.mark.parametrize(
    "post",
    [
        "build 2 farms\n\nWe build two farms because the farms are needed.",
        "We build a boat.\n\nbuild 1 boat",
        "build 2 farms\nsorry, 3 farms",
        "Built 2 farms",
    ],
)
def test_an_order_is_not_also_shown_as_story(club, post):
    club.new()
    receipt = say(club, post)
    assert "as story, with no order" not in receipt and "Not taken as orders" not in receipt


@pytest.mark.parametrize("ship", ["U9", "U2"])
def test_a_refusal_names_the_word_that_is_no_name_for_its_place(club, ship):
    club.new(rules="lerth", seats=("Hal", "Loral"), settle=0)
    club.play(Hal="recruit 2 soldiers")
    [receipt] = club.reply("Hal", f"board U1 {ship}")
    assert f'I know of no ship "{ship}" that you can use here. Which ship?' in receipt.words
