"""A moderator who rules, sets and amends by private message, in her own words."""

import pytest

WRACK_COVE = """title = "Wrack Cove"
rounds = 5
[sheet]
coin = 12
brandy = 2
heat = { start = 0, secret = true }
[things.boat]
cost = { coin = 5 }
each_round = { brandy = 1 }
[actions.sell]
amount = true
cost = { brandy = "n" }
gives = { coin = "3 * n" }
[actions.scheme]
text = true
secret = true
judged = true
cost = { coin = 1 }
"""
WITH_A_BRIBE = WRACK_COVE + "[actions.bribe]\ncost = { coin = 2 }\ngives = { heat = -3 }\n"
CREWS = {"Widows": "@Ann", "Gulls": "@Bob", "Black Lanterns": "@Cy"}
GHOST = "scheme: dress up as a ghost"


@pytest.fixture
def cove(table):
    path = table.folder / "cove.toml"
    path.write_text(WRACK_COVE)
    table.start(rules=str(path), seats=CREWS, sealed=True, settle=0)
    return table


def play(cove, lanterns="pass"):
    for who, orders in {"Ann": "pass", "Bob": "pass", "Cy": lanterns}.items():
        cove.write(who, orders)


def amend(cove, book):
    return cove.write("Morgana", f"!amend\n[code]{book}[/code]")


def price_of_a_boat(cove):
    return cove.loaded().rules.options.things["boat"]["cost"]["coin"]


def test_release_asks_about_every_change_that_is_only_told(cove):
    play(cove, GHOST)
    question = cove.answer(
        "Morgana",
        "1) The bedsheet snags. Lanterns lose 1 brandy and get 1 heat. Gulls gain 4 coin.\n"
        "To Bob: you saw it all.\nWidows lose 1 coin to the collection plate.\n!release",
    )
    assert cove.show()["status"] == "review"
    told = ["Black Lanterns: brandy -1", "Black Lanterns: heat +1", "Gulls: coin +4"]
    assert all(f'"{line}"' in question for line in [*told, "Widows: coin -1"])
    cove.answer(
        "Morgana", "Lanterns: brandy -1, heat +1\nBob: coin +4\nthe Widows: coin -1\n!release"
    )
    sheets = cove.show()["sheets"]
    assert cove.show()["status"] == "playing" and sheets["Black Lanterns"]["brandy"] == 1
    assert (sheets["Gulls"]["coin"], sheets["Widows"]["coin"]) == (16, 11)


def test_a_closing_remark_reaches_no_player(cove):
    play(cove, GHOST)
    answer = cove.answer(
        "Morgana", "To Ann: You saw a ghost.\n\n1) It snags.\n\nThat's all, send it out please"
    )
    assert 'left it out: "That\'s all, send it out please"' in answer
    assert 'To send it, reply "!release"' in answer and cove.show()["status"] == "review"
    cove.answer("Morgana", "!release")
    assert "You saw a ghost." in cove.heard("Ann")[-1]
    assert "It snags." in cove.heard("Cy")[-1] and "send it out" not in cove.heard("Cy")[-1]


def test_adjust_takes_a_word_of_a_name_or_an_account(cove):
    cove.write("Morgana", "!adjust Lanterns brandy -1: a ghost\n!adjust Ann coin +1: a will")
    assert "Black Lanterns' brandy from 2 to 1: a ghost" in cove.public
    assert cove.show()["sheets"]["Widows"]["coin"] == 13


def test_a_setting_is_told_in_words_and_again_when_it_applies(cove):
    change = "Boat costs 7 Coin (was 5)."
    assert change in cove.write("Morgana", "!set boat cost 7")
    assert cove.public.count(change) == 1 and "things.boat" not in cove.public
    play(cove)
    assert f"The rules change from round 2 on. {change}" in cove.public
    play(cove)
    assert cove.public.count(change) == 2 and price_of_a_boat(cove) == 7


def test_words_that_fit_several_options_get_their_names(cove):
    answer = cove.write("Morgana", "!set boat 7")
    assert "things.boat.cost.coin and things.boat.each_round.brandy" in answer
    assert cove.loaded().round.next_options is None


@pytest.mark.parametrize(("answer", "price"), [("yes", 5), ("no", 7)])
def test_an_amendment_asks_before_it_undoes_a_setting(cove, answer, price):
    cove.write("Morgana", "!set things.boat.cost.coin 7")
    play(cove)
    question = amend(cove, WITH_A_BRIBE)
    assert "would undo this" in question and "!set things.boat.cost.coin 7" in question
    assert "bribe" not in cove.public
    cove.answer("Morgana", answer)
    play(cove)
    assert price_of_a_boat(cove) == price and cove.verify().faults == []


def test_a_file_that_has_the_setting_is_taken_at_once(cove):
    cove.write("Morgana", "!set the price of a boat to 7")
    assert "have been told" in amend(cove, WITH_A_BRIBE.replace("coin = 5", "coin = 7"))
    assert "would undo this" in amend(cove, WRACK_COVE)


def test_the_report_names_the_seat_that_could_not_pay(cove):
    assert "and you have 2." in cove.write("Cy", "sell 3")
    cove.write("Morgana", "!close round 1")
    assert "It costs 3 Brandy, and Black Lanterns had 2." in cove.public
