from itertools import combinations
from random import Random

import pytest

from pbp import rulesets
from pbp.api import Brief
from pbp.rendering import describe_preview
from tests.arps.world import Game, arena, fields

SEATS = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


def league(count, **options):
    return Game({seat: fields({}) for seat in SEATS[:count]}, **options)


def season(game, beats):
    """Plays it out. `beats` has the (winner, loser) of each bout that is not drawn."""
    while not game.state.outcome:
        foes = game.state.opponents
        game.play(**{s: "yield" if (foes.get(s), s) in beats else "wait" for s in game.state.due})
    return game


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
def test_ruling_25_everyone_meets_everyone_once_a_season(count):
    game = season(league(count, seasons=2, exchange_limit=1), [])
    met = sorted(tuple(result.pair) for result in game.state.results)
    assert met == sorted([*combinations(SEATS[:count], 2)] * 2)
    assert game["Ann"].points == 2 * (count - 1)
    assert game.state.outcome.winners == SEATS[:count]


def test_ruling_25_a_tie_goes_to_the_mutual_result():
    beats = [("Bob", "Ann"), ("Ann", "Cy"), ("Ann", "Di"), ("Bob", "Cy"), ("Di", "Bob")]
    game = season(league(4), beats)
    assert [game[seat].points for seat in SEATS[:4]] == [6, 6, 1, 4]
    assert game.state.outcome.winners == ["Bob"]


def test_the_dead_forfeit_their_bouts():
    game = league(3, lethal=True)
    game.state = rulesets.edit(game.rules, game.state, "Cy", {"damage": 22})
    assert game.state.due == ["Ann", "Bob"]
    season(game, [("Ann", "Bob")])
    assert [game[seat].points for seat in SEATS[:3]] == [6, 3, 0]


def test_ruling_27_a_host_may_spread_a_bout_over_rounds():
    game = league(3, exchanges_per_post=2, exchange_limit=3)
    game.play(Ann="wait\ntrain body class", Bob="wait")
    assert (game.state.due, game.xp("Ann")) == (["Ann", "Bob"], {})
    game.play()
    assert (game.state.due, game["Ann"].levels["body"]) == (SEATS[:3], 2)
    assert game.state.opponents.get("Ann") != "Bob"


def test_a_rivals_tactics_are_sealed():
    game = arena(seasons=2).play(Ann="retreat if hp below 7\nfocus evasion\ntrain body class")
    for seat in ("Bob", None):
        ann = game.rules.view(game.state, seat).characters["Ann"]
        assert (ann.tactics, ann.focus, ann.plan) == ([], "", None)
    assert game.rules.view(game.state, "Ann").characters["Ann"] == game["Ann"]
    assert game["Ann"].tactics


def test_a_preview_fights_no_bout():
    game = arena()
    trial = game.rules.preview(game.state, "Ann", [])
    page = describe_preview(game.rules, game.state, "Ann", [], trial)
    assert page.sheets == game.rules.sheets(game.state)
    assert not game.preview("attack").round.dice.rolls


def test_a_receipt_points_out_a_tactic_that_is_shut_out():
    notes = arena().preview("attack\nretreat if hp below 5\nwait\napproach").said("note")
    assert "put it first?" in notes[0] and "Never reached" in notes[-1]


def advice(game, seat, peaceful, given="", areas=("tactics", "training"), seed=0):
    brief = Brief(areas, game.orders(seat, given), peaceful, Random(seed))
    return [one.order.text for one in game.rules.advise(game.state, seat, brief)]


def test_ruling_26_a_stand_in_keeps_the_players_tactics_and_plan():
    game = arena(seasons=2).play(Ann="retreat if hp below 7\ntrain body solo")
    assert advice(game, "Ann", peaceful=True) == ["retreat if hp below 7"]


def test_a_governor_leaves_alone_what_the_player_has_ordered_or_not_delegated():
    assert advice(arena(), "Ann", False, "wait") == ["train fighting class", "focus strength"]
    assert advice(arena(), "Ann", False, areas=["tactics"]) == ["attack"]


@pytest.mark.parametrize(
    "options",
    [{}, {"preset": "balanced"}, {"powers": False}, {"start_stat_cap": 3, "start_skill_cap": 3}],
)
def test_bots_give_only_orders_that_can_be_carried_out(options):
    game = Game({}, SEATS, **options)
    while not game.state.outcome:
        posts = {s: "\n".join(advice(game, s, False, seed=n)) for n, s in enumerate(SEATS)}
        assert not game.play(**posts).skipped
        assert not game.said("warning")
    assert len(game.state.results) == 15
