"""What a rulebook's author is warned of, and what its players are told of rolls and rules."""

import pytest

from pbp import rulebooks
from tests.rulebook.books import Forced, Game, refusal_of, rules_in

COVE = """
rounds = 5
score = "coins + 4 * boat + 3 * lookout"

[sheet]
coins = 20
rum = 2
income = "= 3 + 2 * boat"

[each_round]
coins = "income"

[things.boat]
cost = { coins = 6 }

[things.lookout]
cost = { coins = 4, rum = 1 }
max = 3

[actions.ambush]
target = true
cost = { coins = 1 }
roll = "2D6 + boat - target.lookout"
results."2-6" = { say = "{seat} is driven off.", coins = -2 }
results."7-12" = { say = "{seat} robs {target}.", coins = 5, target.coins = -5 }
"""
SOUND = (
    COVE.replace('"2-6"', '"..6"')
    .replace('"7-12"', '"7.."')
    .replace("coins = 5,", 'coins = "min(5, target.coins)",')
)
SECRET_LOOKOUTS = COVE.replace("max = 3", "secret = true")
GAMBLE = '[actions.gamble]\nroll = "1d4"\nresults."4" = { coins = 3 }\n'


def cautions(text):
    return [" ".join(one) for one in rules_in(text).cautions()]


def with_roll(roll, table="[actions.try]"):
    return f'{SOUND}{table}\nroll = "{roll}"\nresults."2-6" = "No."\nresults."7-12" = "Yes."'


def odds(game, orders="pass", viewer="Albion", against="Bryn"):
    view, given = game.rules.view(game.state, viewer), game.orders("Albion", orders)
    return " ".join(game.rules.forecast_fights(view, "Albion", given, against))


def topic(game, name):
    return next(t.text for t in game.rules.help_topics(game.state, "Albion") if t.name == name)


def test_the_author_is_warned_of_totals_with_no_result_and_of_a_gain_from_nowhere():
    low, high, gain = cautions(COVE)
    assert "1 or less" in low and 'as "..6"' in low
    assert "13 or more" in high and 'as "7.."' in high
    assert '"min(5, target.coins)"' in gain


@pytest.mark.parametrize("table", ["[actions.try]", "[events]"])
@pytest.mark.parametrize(
    ("roll", "gaps"),
    [
        ("2d6", []),
        ("1d6 + 1 + lookout", []),
        ("max(2, min(12, 2d6 + boat - rum))", []),
        ("1d6 + round + (coins > 3)", []),
        ("2d6 + 20 + boat", ["13 or more"]),
        ("2d6 + income", ["13 or more"]),
        ("2d6 - (1 if boat else 0)", ["1 or less"]),
        ("2d6 / 2", ["1 or less"]),
    ],
)
def test_only_totals_that_can_come_up_are_warned_of(roll, gaps, table):
    found = cautions(with_roll(roll, table))
    assert [one.partition("can come to ")[2].partition(",")[0] for one in found] == gaps


@pytest.mark.parametrize(
    "text",
    [
        SOUND,
        SOUND + GAMBLE + "judged = true",
        SOUND + GAMBLE.replace("actions.gamble", "events"),
        SOUND + '[actions.pray]\nroll = "1d6"',
        SOUND + "[actions.pay]\ntarget = true\ngives = { coins = -2, target.coins = 2 }",
        SOUND.replace("rum = 2", 'rum = 2\nmotto = "Salt + Iron"'),
        'standings = ["income"]' + SOUND.replace('coins = "income"', "coins = 3"),
        *rulebooks.ruleset().starters().values(),
    ],
    ids=range(10),
)
def test_what_is_usual_is_not_warned_of(text):
    assert cautions(text) == []


def test_a_formula_that_does_nothing_is_warned_of():
    unpaid = SOUND.replace('coins = "income"', "coins = 3")
    [unused], [words] = cautions(unpaid), cautions(unpaid.replace('"= 3', '"3'))
    assert "never paid" in unused and 'coins = "income"' in unused
    assert '"= 3 + 2 * boat"' in words


def test_the_report_says_that_a_total_has_no_result():
    game = Game(COVE, Albion={"boat": 4}).play(Forced(6, 6), Albion="ambush Bryn")
    assert game.told("battle") == ["Albion: ambush bryn (rolled 16, which has no result)"]


@pytest.mark.parametrize(
    ("coins", "end"),
    [
        (5, "Bryn: -5 Coins)"),
        (4, "Bryn: -4 Coins; Bryn had only 4 Coins to lose)"),
        (0, "Albion: +5 Coins; Bryn had no Coins to lose)"),
    ],
)
def test_the_report_says_why_a_loss_is_smaller(coins, end):
    game = Game(COVE, Bryn={"coins": coins}).play(Forced(4, 4), Albion="ambush Bryn")
    assert game.told("battle")[0].endswith(end)


def test_the_report_does_not_say_how_little_there_was_of_a_secret():
    text = COVE.replace("coins = 20", "coins = { start = 20, secret = true }")
    text = text.replace("2D6 + boat - target.lookout", "1d1 + 7")
    game = Game(text, Bryn={"coins": 4}).play(Albion="ambush Bryn")
    assert game.told("battle") == ["Albion robs Bryn."]


def test_the_ledger_and_the_standings_show_where_numbers_come_from():
    game = Game(COVE).play(Albion="build a boat")
    assert [e.reason for e in game.round.ledger if e.key == "income"] == [
        "Income is always 3 + 2 × boat"
    ]
    assert game.rules.options.pages.headings() == ["Score", "Coins", "Boat", "Lookout"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("{ coins = 1 }", "{ coins = 2 }", "Ambush costs 2 Coins (was 1)."),
        ("rum = 1 }", "rum = 2 }", "Lookout costs 4 Coins, 2 (was 1) Rum."),
        ("max = 3", "max = 4", "Lookout: You can have 4 at most (was 3)."),
        ("max = 3", "", 'Lookout: This is gone: "You can have 3 at most."'),
        ("max = 3", 'max = 3\nneeds = "boat > 0"', "Lookout needs boat > 0."),
        ("max = 3", 'max = 3\nverb = "hire"', '"build lookout" is now written "hire lookout".'),
        ("rounds = 5", "rounds = 9", "Goal: The game lasts 9 rounds (was 5)."),
        ("= -2", "= -3", "Ambush: On 2 to 6: SEAT is driven off. (-3 (was -2) Coins)"),
        (
            "2D6 + boat -",
            "3D6 -",
            "Ambush rolls 3D6 - the target's lookout. "
            "Before: It rolls 2D6 + boat - the target's lookout.",
        ),
    ],
)
def test_an_amendment_tells_only_what_differs(old, new, told):
    assert rules_in(COVE.replace(old, new)).differences_from(rules_in(COVE)) == [told]


def test_a_things_topic_names_the_rules_that_use_it():
    text = topic(Game(COVE), "lookout")
    assert "your score (coins +" in text and "the roll for ambush (2D6 +" in text
    assert "Income" not in text and "Income (3 + 2 × boat)" in topic(Game(COVE), "boat")


def test_the_odds_count_the_sheets_and_the_orders_so_far():
    game = Game(COVE, Bryn={"lookout": 1})
    told = odds(game)
    assert "56% for 2 to 6" in told and "42% for 7 to 12: Albion robs Bryn." in told
    assert "3% for a total that has no result" in told and "TARGET" not in told
    assert "58% for 7 to 12" in odds(game, "build a boat\nambush Bryn")
    assert game["Albion"]["coins"] == 20 and game["Albion"]["boat"] == 0
    assert odds(game, against=None) == odds(game, against="Albion") == odds(game, against="x") == ""


@pytest.mark.parametrize("orders", ["pass", "ambush Bryn"])
def test_the_odds_count_the_actions_own_cost_once(orders):
    game = Game(SOUND.replace("{ coins = 1 }", "{ boat = 1 }"), Albion={"boat": 2})
    assert "72% for 7 or more" in odds(game, orders)


def test_no_odds_are_given_that_depend_on_a_secret():
    assert "something that is secret" in odds(Game(SECRET_LOOKOUTS))
    own = Game(SECRET_LOOKOUTS.replace("- target.lookout", "+ lookout"))
    assert "58%" in odds(own) and "%" not in odds(own, "build a lookout", viewer=None)


@pytest.mark.parametrize("roll", ["100d1000000", "1d1000 - 1d1000", "1d6 / boat"])
def test_odds_that_are_too_much_work_or_fail_are_not_given(roll):
    assert "cannot work out" in odds(Game(COVE.replace("2D6 + boat - target.lookout", roll)))


def test_a_question_gets_the_odds_of_the_action_that_it_names(start):
    club = start(COVE + GAMBLE)
    assert "Your sheet" in club.last("Albion").text and "\n\nPrice list" in club.last("Albion").text
    [answer] = club.reply("Albion", "what are my chances if I ambush Bryn")
    assert "58% for 7 to 12" in answer.words and club.orders("Albion") == []
    [answer] = club.reply("Albion", "what are my chances if I gamble?")
    assert "25% for 4." in answer.words and "ambush" not in answer.words


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("4 * boat", "4 x boats", "line 3 (score): Write * for times"),
        ("4 * boat", "4x boat", "Write * for times"),
        ("4 * boat", "4boat", 'write "4 * boat"'),
        ("4 * boat", "4gp", "put * ahead of the letters, or leave them off"),
        ("max = 3", 'needs = "boat => 1"', "Write >= in place of =>."),
        ("max = 3", 'needs = "boat =< 1"', "Write <= in place of =<."),
        ("coins = 5, ", "coins = 5,\n", "Keep it all on one line."),
        ('"= 3 + 2', '"3 + 2', "line 8 (sheet.income): Start a formula with ="),
        ('"= 3 + 2 * boat"', '"high"', "line 11 (each_round.coins): 'income' holds words"),
        ("{ coins = 6 }", "6", "Say what is paid as well as how much"),
    ],
)
def test_a_mistake_is_told_with_the_mend_that_was_likely_meant(old, new, why):
    [told] = refusal_of(COVE.replace(old, new)).split("\n")
    assert why in told


def test_a_key_may_be_called_x():
    assert Game("[sheet]\nx = 2\ny = '= 4 * x'")["Albion"]["y"] == 8
