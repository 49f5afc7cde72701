"""Amounts in words, short names and loose replies, in a rulebook's game."""

import pytest

from tests.rulebook.books import Game

COVE = """
[sheet]
coin = 12
brandy = { start = 3, also = ["cask"] }
[things.boat]
cost.coin = 5
[actions]
sell = { amount = true, cost.brandy = "n", gives.coin = "3 * n", say = "{seat} sells {n}." }
brew = { amount = true, cost.coin = "2 * n", gives.brandy = "n" }
rob = { target = true, gives.target.coin = -1 }
snitch = { target = true, secret = true, also = ["snitch on"], gives.target.brandy = -1 }
scheme = { text = true, secret = true, judged = true }
boast = { text = true }
"""
CREWS = ("Widows", "Gulls", "Eels", "Black Lanterns")


@pytest.fixture
def after(start):
    """The Widows' orders, their questions and their last receipt, after these mails."""

    def after(*mails, seats=CREWS):
        club = start(COVE, seats)
        for mail in mails:
            club.reply("Widows", mail)
        return club.orders("Widows"), club.questions("Widows"), club.last("Widows").words

    return after


@pytest.mark.parametrize(
    ("post", "taken", "asked"),
    [
        ("sell all my brandy", ["sell all"], []),
        ("sell everything", ["sell all"], []),
        ("sell the lot", ["sell all"], []),
        ("sell max", ["sell all"], []),
        ("sell all 3 casks", ["sell 3"], []),
        ("sell both casks", ["sell 2"], []),
        ("sell a cask", ["sell 1"], []),
        ("sell both", [], ["sell 2"]),
        ("sell the rest", [], ["sell all"]),
        ("sell my brandy", [], ["sell all"]),
        ("build all the boats", [], ["build max boat"]),
        ("build both boats", [], ["build 2 boat"]),
    ],
)
def test_an_amount_in_words_is_taken_or_offered(post, taken, asked):
    assert Game(COVE).taken_and_asked(post) == (taken, asked)


@pytest.mark.parametrize(
    "post",
    [
        "sell half my brandy",
        "sell a third of my brandy",
        "sell a lot of brandy",
        "sell some brandy",
        "sell casks",
        "sell 50%",
        "sell 1/2 my brandy",
        "sell all but one",
        "sell everything, keep 1",
        "sell all. except one.",
        "brew all the brandy",
        "brew max",
    ],
)
def test_an_amount_that_gives_no_number_is_asked_for(post):
    reading = Game(COVE).read(post)
    assert not reading.taken_or_asked and reading.problems[0].why.startswith("How many?")


def test_all_is_what_the_seat_has_when_the_order_is_paid_for():
    game = Game(COVE).play(Albion="sell all")
    assert (game["Albion"]["brandy"], game["Albion"]["coin"]) == (0, 21)
    assert any("Albion sells 3." in text for text in game.seen_by("Bryn"))
    assert game.play(Albion="sell all")["Albion"]["coin"] == 21
    assert any("no Brandy to spare" in text for text in game.seen_by("Albion"))


def test_a_secret_plan_is_offered_as_the_secret_order(after):
    orders, _, _ = after("build 1 boat\nmy secret plan is to dress up as a ghost", "yes")
    assert orders == ["build 1 boat", "scheme dress up as a ghost"]


@pytest.mark.parametrize("line", ["i dress up as a ghost", "my secret boast is that i am a ghost"])
def test_a_sentence_beside_orders_is_quoted_and_not_made_public(after, line):
    orders, questions, receipt = after(f"build 1 boat\n{line}")
    assert (orders, questions) == (["build 1 boat"], []) and line in receipt


@pytest.mark.parametrize("opening", ["Good grief. Start again.\n\n", ""])
def test_a_new_list_leaves_no_failing_order_behind_its_question(after, opening):
    new = f"{opening}Sell 2 brandy\nBuild 2 boats"
    orders, questions, receipt = after("build 3 boats\nsold 1", "Two boats will do.", new)
    assert (orders, questions) == (["sell 2", "build 2 boat"], [])
    assert "Start again" not in receipt


def test_start_again_makes_a_list_of_what_would_mend_one_order(after):
    orders, _, _ = after("sell 1\nbuild 9 boats", "Good grief. Start again.\nbuild 2 boats")
    assert orders == ["build 2 boat"]


def test_and_i_meant_takes_back_no_order_of_another_kind(after):
    reply = "yes! and sell the 2 casks. and i meant snitch on the gulls"
    assert after("built 1 boat", reply)[:2] == (["build 1 boat", "sell 2"], ["snitch gulls"])


def test_both_corrects_the_number_in_a_question(after):
    assert after("sold 1", "Yes, but both barrels please, not one.")[:2] == ([], ["sell 2"])


def test_just_so_many_replaces_an_order_that_fails(after):
    assert after("sell 5\nrob the eals", "yes. and just sell 1 then")[0] == ["sell 1", "rob eels"]


def test_just_so_many_asks_before_it_replaces_a_sound_order(after):
    assert after("sell 3", "and just sell 1 then")[:2] == (["sell 3"], ["sell 1"])


def test_instead_changes_one_of_last_rounds_orders(start):
    club = start(COVE, CREWS)
    club.play(Widows="snitch gulls\nsell 1")
    club.reply("Widows", "same as last time but snitch on the lanterns instead")
    club.reply("Widows", "yes")
    assert club.orders("Widows") == ["sell 1", "snitch black lanterns"]


@pytest.mark.parametrize(
    ("refused", "reply", "taken", "asked"),
    [
        ("rob the eals", "eels sorry, fat thumbs. did you get that?", ["rob eels"], []),
        ("rob ann", "the gulls", ["rob gulls"], []),
        ("sell half", "2", ["sell 2"], []),
        ("rob ann if she is rich", "gulls", [], ["rob gulls"]),
        ("rob ann", "Gulls, you will pay for this", [], ["rob gulls"]),
        ("rob ann", "gulls are my friends", [], []),
        ("rob ann", "not the gulls", [], []),
        ("rob ann", "hello gulls", [], []),
    ],
)
def test_a_reply_gives_the_value_that_a_line_lacked(after, refused, reply, taken, asked):
    assert after(f"build 1 boat\n{refused}", reply)[:2] == (["build 1 boat", *taken], asked)


def test_a_name_long_after_the_refusal_is_only_asked_about(after):
    assert after("rob ann", "also sell 1", "gulls")[:2] == (["sell 1"], ["rob gulls"])


def test_leave_it_as_it_is_ends_the_wait(start):
    club = start(COVE, CREWS, settle=1800)
    club.play(Widows="build 3 boats")
    assert club.show()["round"] == 1
    club.reply("Widows", "Fine. Leave it as it is.")
    assert club.show()["round"] == 2


def test_an_unknown_target_gets_a_hint_or_the_seats(after):
    receipt = after("rob the eals\nsnitch ann")[2]
    assert 'Did you mean "rob eels"?' in receipt
    assert "Which target: Gulls, Eels or Black Lanterns?" in receipt


@pytest.mark.parametrize(
    ("seats", "orders"),
    [(CREWS, ["snitch black lanterns"]), ((*CREWS, "Red Lanterns"), [])],
)
def test_a_seat_goes_by_its_last_word_if_no_other_has_it(after, seats, orders):
    assert after("snitch lanterns", seats=seats)[0] == orders
