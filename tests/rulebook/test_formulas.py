"""What formulas come to, and what happens when they fail."""

import pytest

from tests.rulebook.books import Game, refusal_of

SHEET = """
[sheet]
gold = 7
"war chest" = 3
yield = 2
zero = 0
rule = "Free  Republic"
techs = ["Sailing", "King's Road"]
"""


def book(formula):
    return f"{SHEET}result = '''= {formula} '''\n"


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + 3 * gold", 23),
        ("gold / 2", 3),
        ("-gold / 2", -4),
        ("gold / 3 * 3", 7),
        ("1 / 10 + 2 / 10 == 3 / 10", 1),
        ("999999999999999999 * 7 / 7", 999_999_999_999_999_999),
        ("war_chest * yield + round", 7),
        ("MIN(Gold, 4, 5) + max(1, 2)", 6),
        ("5 if 'sailing' in techs else 1", 5),
        ("\"King's Road\" in techs and not 'Sail' in techs", 1),
        ("'Banking' not in techs", 1),
        ("rule == 'free republic'", 1),
        ("gold = 7 and gold <> 8", 1),
        ("1 < gold <= 7 or zero", 1),
        ("gold / zero if zero > 0 else 9", 9),
        ("2 × gold − 010", 4),
        ("(" * 30 + "1" + ")" * 30, 1),
        (" + ".join(["gold"] * 200), 1400),
    ],
)
def test_a_formula_comes_to(formula, value):
    assert Game(book(formula))["Albion"]["result"] == value


def test_formula_keys_may_chain_far_and_in_any_sequence():
    chain = "".join(f'k{n} = "= k{n + 1} + 1"\n' for n in range(400))
    assert Game(f"[sheet]\n{chain}k400 = 0")["Albion"]["k0"] == 400


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("glod", "Did you mean 'gold'?"),
        ("war chest", "Did you mean 'war_chest'?"),
        ("gold * 1.5", "Numbers are whole"),
        ("gold * 10%", "Numbers are whole"),
        ("2gold", 'write "2 * gold"'),
        ("2 (gold)", "A sign such as * is missing"),
        ("gold +", "is not a whole formula"),
        ("(gold", "a bracket lacks its partner"),
        ("gold + 1,200", "Write 1,200 as 1200"),
        ("min(gold)", "two numbers or more"),
        ("2d6", "only in a roll"),
        ("n", "amount = true"),
        ("target.gold", "target = true"),
        ("rule + 1", "holds words"),
        ("techs * 2", "is a list"),
        ("'a' * 99", "Words in quotes"),
        ("gold in techs", "looks for a name in a list"),
        ("gold == 'a'", "compares a number with words"),
        ("if gold else 2", "A choice is written"),
        ("result + 1", "goes in a circle"),
        ("9 ** 9 ** 9", "cannot have '**'"),
        ("1000000000000000000", "18 digits"),
        ("(" * 31 + "1" + ")" * 31, "nested 30 deep"),
        ("-" * 32 + "1", "nested 30 deep"),
        ("1" + "+1" * 5000, "400 numbers"),
        ("gold.__class__", "cannot have '.'"),
        ("__import__('os')", "There is no '__import__'"),
        ("techs[0]", "cannot have '['"),
        ("(lambda: 1)()", "There is no 'lambda'"),
        ("min(1, *techs)", "is missing"),
        ("rule == king", "If it is meant as words, write 'king'"),
        ("chests", "Did you mean 'war_chest'?"),
        ("min", "two numbers or more"),
    ],
)
def test_a_formula_is_refused(formula, why):
    refusal = refusal_of(book(formula))
    assert refusal.startswith("book.toml, line 9 (sheet.result): ") and why in refusal


def troubles(game):
    [text] = game.told("for the game master")
    assert text not in game.seen_by("Albion")
    return text


def test_a_change_that_fails_is_left_out_and_the_rest_are_made():
    game = Game(SHEET + "[each_round]\ngold = '5 / zero'\nyield = 1", Bryn={"zero": 1}).play()
    assert (game["Albion"]["gold"], game["Albion"]["yield"], game["Bryn"]["gold"]) == (7, 3, 12)
    assert troubles(game).startswith('For Albion and Corwen, each_round.gold = "5 / zero" divides')


@pytest.mark.parametrize("line", ["cost.gold = '1 / zero'", "needs = '1 / zero'"])
def test_a_purchase_whose_terms_fail_does_not_happen(line):
    game = Game(f"{SHEET}[things.hut]\n{line}").play(Albion="build 2 huts")
    assert (game["Albion"]["gold"], game["Albion"]["hut"]) == (7, 0)
    assert "things.hut" in troubles(game) and game.told("skipped")


def test_a_roll_that_fails_has_no_result():
    game = Game(f"{SHEET}[actions.bet]\nroll = 'd6 / zero'\nresults.'..'.gold = 5")
    assert game.play(Albion="bet")["Albion"]["gold"] == 7
    assert "actions.bet.roll" in troubles(game)


def test_a_formula_key_that_fails_shows_zero_and_fails_only_what_reaches_it():
    game = Game(book("gold / zero") + "[each_round]\nyield = 'result if zero else 1'").play()
    assert (game["Albion"]["result"], game["Albion"]["yield"]) == (0, 3)
    assert "shows as 0" in troubles(game)


def test_a_score_that_fails_still_ends_the_game():
    game = Game("rounds = 1\nscore = '9 / zero'" + SHEET, Bryn={"zero": 1}).play()
    assert game.state.outcome.winners == ["Bryn"] and "score" in troubles(game)


def test_no_value_reaches_nineteen_digits():
    game = Game(SHEET + "[each_round]\ngold = 'gold * gold'\nyield = 999_999_999_999_999_999")
    for _ in range(8):
        game.play()
    assert game["Albion"]["gold"] < game["Albion"]["yield"] == 10**18 - 1
    assert "more than 18 digits" in troubles(game)
