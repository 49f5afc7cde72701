"""A round, step by step."""

import pytest

from pbp.api import Change, Dice, RulesError
from tests.rulebook.books import CALM_MARCHES, MARCHES, Forced, Game

GOLD = "tradable = ['gold']\n[sheet]\ngold = 10\n"


def test_the_check_values():
    game = Game(CALM_MARCHES).play(
        Albion="build 3 market\nrecruit 1 army", Bryn="give 5 gold to Albion\nrecruit 3 army"
    )
    assert [game["Albion"][key] for key in ("gold", "market", "army", "income")] == [12, 2, 1, 10]
    assert (game["Bryn"]["gold"], game["Bryn"]["army"]) == (4, 3)
    assert game.told("skipped") == ["Albion got 2 of 3, and no more. It needs market < land."]


def test_a_gift_cannot_be_passed_on_in_its_round():
    game = Game(GOLD).play(Albion="give 10 gold to Bryn", Bryn="give 15 gold to Corwen")
    assert [game[seat]["gold"] for seat in ("Albion", "Bryn", "Corwen")] == [0, 20, 10]


def test_gifts_together_cannot_exceed_the_opening_stock():
    game = Game(GOLD).play(
        Albion="give 6 gold to Bryn\ngive 6 gold to Corwen\ngive all gold to Bryn"
    )
    assert [game[seat]["gold"] for seat in ("Albion", "Bryn", "Corwen")] == [0, 20, 10]
    assert game.told("skipped") == ["Albion had only 4 Gold to give, so none is given."]


def test_an_exchange_loses_nothing_at_a_max():
    game = Game(GOLD.replace("10", "{ start = 10, max = 10 }"))
    game.play(Albion="give 4 gold to Bryn", Bryn="give 4 gold to Albion")
    assert (game["Albion"]["gold"], game["Bryn"]["gold"]) == (10, 10)


def test_orders_are_paid_as_they_are_written():
    game = Game(CALM_MARCHES).play(
        Albion="raid Corwen\nrecruit 1 army", Bryn="recruit 1 army\nraid Corwen"
    )
    assert game.told("skipped") == ["It needs army > 0."]
    assert len(game.told("battle")) == 1


def test_an_action_that_cannot_be_paid_in_full_takes_nothing():
    game = Game(GOLD + "wood = 1\n[actions.feast]\ncost = { gold = 2, wood = 2 }\n")
    assert game.play(Albion="feast")["Albion"] == {"gold": 10, "wood": 1}


def test_what_an_action_gives_comes_too_late_to_spend():
    game = Game(CALM_MARCHES, Albion={"market": 2, "gold": 50})
    game.play(Albion="settle 1\nbuild 1 market")
    assert (game["Albion"]["land"], game["Albion"]["market"]) == (3, 2)


@pytest.mark.parametrize(("limit", "gold"), [("", 11), ("limit = 2", 13)])
def test_an_action_is_given_once_unless_it_has_a_limit(limit, gold):
    game = Game(GOLD + f"[actions.mine]\namount = true\n{limit}\ngives.gold = 'n'")
    assert game.play(Albion="mine 1\nmine 2\nmine 3")["Albion"]["gold"] == gold


def test_a_cost_is_never_negative_and_may_run_into_debt():
    book = "[sheet]\ngold = { start = 1, min = -3 }\n[things.hut]\ncost.gold = '2 - 2 * hut'\n"
    book += "[things.hall]\ncost.gold = 1\n"
    game = Game(book).play(Albion="build 5 hut\nbuild max hall")
    assert game["Albion"] == {"gold": -3, "hut": 5, "hall": 2}


def test_a_thing_has_a_start_a_max_and_a_limit_and_can_pay_for_another():
    book = "[things.serf]\nstart = 9\n[things.knight]\ncost.serf = 2\nlimit = 2\nmax = 3\n"
    game = Game(book).play(Albion="build 1 knight\nbuild 5 knight")
    assert game["Albion"] == {"serf": 5, "knight": 2}
    assert game.play(Albion="build 2 knight")["Albion"] == {"serf": 3, "knight": 3}


def test_an_order_buys_ten_thousand_at_a_rising_price_and_no_more():
    book = (
        "[sheet]\ngold = 999_999_999\n[things.hut]\ncost.gold = '8 + 2 * hut'\nneeds = 'hut < gold'"
    )
    game = Game(book).play(Albion=f"build {10**30} hut")
    assert game["Albion"]["hut"] == 10_000
    assert "One order can buy 10,000" in game.told("skipped")[0]


def test_one_seat_cannot_use_up_the_work_of_a_round():
    game = Game("[things.hut]\n[things.hall]\nneeds = 'hut + 1'")
    game.play(Albion="\n".join(f"build {10_000 + n} hall" for n in range(50)), Bryn="build 3 hall")
    assert 10_000 <= game["Albion"]["hall"] < 100_000 and game["Bryn"]["hall"] == 3
    assert "more sums than I can do" in game.told("skipped")[-1]


@pytest.mark.parametrize(("face", "army", "gold", "theirs"), [(1, 1, 21, 7), (2, 2, 23, 4)])
def test_a_result_is_worked_out_from_the_values_before_it(face, army, gold, theirs):
    game = Game(CALM_MARCHES, Albion={"army": 2}, Bryn={"gold": 3})
    game.play(Forced(face), Albion="raid Bryn")
    assert (game["Albion"]["army"], game["Albion"]["gold"]) == (army, gold)
    assert game["Bryn"]["gold"] == theirs


def test_the_lot_decides_who_gets_there_first():
    start = {"Albion": {"army": 9}, "Bryn": {"army": 9}, "Corwen": {"gold": 5}}
    richer = set()
    for seed in range(12):
        game = Game(CALM_MARCHES, **start)
        game.play(Dice(bytes([seed])), Albion="raid Corwen", Bryn="raid Corwen")
        assert abs(game["Albion"]["gold"] - game["Bryn"]["gold"]) == 5
        richer.add(game["Albion"]["gold"] > game["Bryn"]["gold"])
    assert richer == {True, False}


def test_gives_comes_before_the_roll_and_a_total_with_no_result_does_nothing():
    book = GOLD + "[actions.bet]\ngives.gold = 5\nroll = 'd6 + gold'\nresults.'21'.gold = 'roll'"
    assert Game(book).play(Forced(6), Albion="bet")["Albion"]["gold"] == 36
    assert Game(book).play(Forced(5), Albion="bet")["Albion"]["gold"] == 15


def test_words_are_replaced_and_a_list_gains_its_item_once():
    book = "[sheet]\nrule = 'King'\ntechs = []\n[actions.reform]\n"
    book += "gives = { rule = '2 * gold', techs = 'Sailing' }"
    game = Game(book).play(Albion="reform").play(Albion="reform")
    assert game["Albion"] == {"rule": "2 * gold", "techs": ["Sailing"]}
    assert game["Bryn"] == {"rule": "King", "techs": []}


def test_income_and_upkeep_are_summed_before_they_meet_a_limit():
    book = "[sheet]\ngold = { start = 1, max = 5 }\n[each_round]\ngold = 9\n"
    book += "[things.army]\neach_round.gold = -4\n"
    game = Game(book, Bryn={"army": 2}, Corwen={"army": 3}).play()
    assert [game[seat]["gold"] for seat in ("Albion", "Bryn", "Corwen")] == [5, 2, 0]
    assert game.told("warning") == ["Corwen is 2 Gold short of what the round takes."]
    assert sum(entry.amount for entry in game.round.ledger if entry.seat == "Corwen") == -1


def test_each_things_yield_is_rounded_before_it_is_counted():
    game = Game(GOLD + "[things.hen]\nstart = 4\neach_round.gold = '3 / 2'").play()
    assert game["Albion"]["gold"] == 14


def test_events_are_rolled_for_each_seat_after_its_income():
    game = Game(MARCHES, Bryn={"gold": 0}).play(Forced(2, 1, 2))
    assert [game[seat]["gold"] for seat in ("Albion", "Bryn")] == [24, 2]
    assert game.told("news") == ["Famine in Bryn. (-2 Gold)"]


def test_equal_scores_share_the_win_and_rulings_come_first():
    game = Game("rounds = 1\nscore = 'gold'\n" + GOLD, Corwen={"gold": 9}).play()
    assert game.state.outcome.winners == ["Albion", "Bryn"] and game.state.due == []
    ruled = game.rules.apply_change(game.state, "Corwen", Change("gold", "+", 2))
    assert game.rules.after_rulings(ruled).outcome.winners == ["Corwen"]


def test_without_rounds_the_game_goes_on():
    game = Game(GOLD)
    for _ in range(40):
        game.play()
    assert game.state.outcome is None


def test_a_preview_has_no_dice_and_a_case_has_its_roll():
    game = Game(MARCHES)
    assert game.preview("recruit 1 army\nraid Bryn\nproject: A fair.").dice.rolls == []
    game.play(Forced(17, 2, 2, 2), Albion="project: A fair.")
    assert [case.rolled for case in game.round.cases] == ["17 on 1d20"]


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"glod": 1}, "Did you mean 'gold'"),
        ({"income": 1}, "is worked out as"),
        ({"gold": -1}, "cannot go below 0"),
        ({"gold": 10**18}, "18 digits"),
        ({"gold": "lots"}, "whole number"),
        ({"techs": 3}, "list of names"),
    ],
)
def test_an_edit_keeps_to_the_sheet(fields, why):
    game = Game(MARCHES)
    with pytest.raises(RulesError, match=why):
        game.rules.edit(game.state, "Albion", fields)


@pytest.mark.parametrize("roll", ["army d6 - target.army d4", "(army)d6 - 1 d4"])
def test_a_key_can_be_the_number_of_dice(roll):
    book = f"[sheet]\narmy = 1\n[actions.war]\ntarget = true\nroll = '{roll}'"
    game = Game(book, Albion={"army": 3}).play(Albion="war Bryn")
    assert [sides for sides, _ in game.round.dice.rolls] == [6, 6, 6, 4]
    game = Game(book, Albion={"army": 101}).play(Albion="war Bryn")
    assert "more than 100 dice" in game.told("for the game master")[0]


def test_the_standings_rank_by_score_and_show_the_chosen_keys():
    game = Game("standings = ['army']\n" + CALM_MARCHES, Bryn={"land": 3, "army": 7})
    pages = game.rules.options.pages
    first = pages.standings(game.state)[0]
    assert (pages.headings(), first.seat, first.figures) == (["Score", "Army"], "Bryn", [50, 7])


def test_the_winner_is_scored_in_the_last_round():
    game = Game('rounds = 2\nscore = "gold * round"\n[sheet]\ngold = 5', Bryn={"gold": 6})
    assert game.play().play().state.outcome.reason == "The highest score is 12."


def test_nobody_gives_on_credit():
    game = Game('tradable = ["gold"]\n[sheet]\ngold = { start = 5, min = -100 }')
    game.play(Albion="give all gold to Bryn", Corwen="give 6 gold to Bryn")
    assert [game[seat]["gold"] for seat in ("Albion", "Bryn", "Corwen")] == [0, 10, 5]
