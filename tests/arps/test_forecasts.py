"""The odds that receipts and "would I beat Bob?" give, held against real fights."""

import re

import pytest

from pbp.api import Dice
from pbp_rules.arps import rehearsals
from pbp_rules.arps.field import Field
from tests.arps.world import Game, arena, campaign

FIGHTER = {"strength": 3, "fighting": 4}
GHOUL = "npc Ghoul strength 4, fighting 4"


def forecast(game, text="", seat="Ann", against=None):
    orders = game.orders(seat, text) if text else []
    return game.rules.forecast_fights(game.rules.view(game.state, seat), seat, orders, against)


def share(sentence):
    """The first odds in a sentence."""
    how, tenths = re.search(r"(about|more than|less than) (\d) times? in 10", sentence).groups()
    return int(tenths) / 10 + {"about": 0, "more than": 0.08, "less than": -0.08}[how]


def really_won(game, posts, trials=150):
    """How often Ann wins the fight that `posts` lead to."""
    orders = {seat: game.orders(seat, text) for seat, text in posts.items()}
    states = (game.rules.resolve(game.state, orders, Dice(b"%d" % n)).state for n in range(trials))
    return sum(state.characters["Ann"].wins for state in states) / trials


@pytest.mark.parametrize(
    ("ann", "tactics"),
    [
        (FIGHTER, "attack"),
        ({"strength": 3, "fighting": 3}, "attack"),
        ({"strength": 2, "fighting": 5, "powers": ["strike"]}, "attack trade 1"),
        ({"strength": 2, "mind": 3, "ranged": 2, "powers": ["blast"]}, "blast 4"),
        (FIGHTER, "yield if hp below half\nattack"),
    ],
)
def test_the_odds_of_a_bout_are_those_of_real_bouts(ann, tactics):
    game = arena(ann, FIGHTER)
    (sentence,) = forecast(game, tactics)
    assert share(sentence) == pytest.approx(really_won(game, {"Ann": tactics}), abs=0.15)


def test_the_odds_of_a_partys_fight_are_those_of_real_fights():
    game = campaign(exchanges_per_post=30).play(GM="npc Ghoul strength 3, fighting 3").play()
    (sentence,) = forecast(game, "fight Ghoul vs Ann", "GM")
    assert "Ann beats Ghoul" in sentence
    won = really_won(game, {"GM": "fight Ghoul vs Ann"})
    assert share(sentence) == pytest.approx(won, abs=0.15)


def test_a_rivals_sealed_tactics_change_nothing_and_the_assumption_is_told():
    game = arena(FIGHTER, FIGHTER)
    before = forecast(game, "attack")
    game["Bob"].tactics = game.orders("Bob", "yield")
    rehearsals._trials.cache_clear()
    assert forecast(game, "attack") == before
    assert "Bob, whose tactics are sealed, fights as a bot would" in before[0]


def test_a_rival_is_taken_to_use_their_powers():
    boosted = FIGHTER | {"mind": 4, "powers": ["boost strength"]}
    assert share(forecast(arena(FIGHTER, boosted), "attack")[0]) <= 0.2


def test_any_seat_can_be_asked_about_and_nothing_else():
    game = Game({"Ann": FIGHTER, "Bob": FIGHTER, "Cy": {"strength": 1}})
    assert "Against Cy, you win more than 9" in forecast(game, against="Cy")[0]
    assert forecast(game, against="Ann") == forecast(game, against="blast") == []


def test_a_character_that_was_just_sent_is_weighed_against_the_stock_one():
    game, sent = Game({}, ["Ann", "Bob"]), "strength 7, mind 1, dex 1, speed 1, fighting 11"
    assert forecast(game, sent) == []
    assert "need a character" in forecast(game, against="Bob")[0]
    (sentence,) = forecast(game, sent, against="Bob")
    assert share(sentence) > 0.9 and "Bob plays the stock character" in sentence


def test_a_bout_under_way_is_forecast_from_where_it_stands():
    game = arena(FIGHTER, FIGHTER, exchanges_per_post=1).play()
    game["Ann"].damage = 28
    assert share(forecast(game)[0]) <= 0.1 and share(forecast(game, seat="Bob")[0]) >= 0.9


def test_a_campaigns_receipt_has_odds_only_for_an_attack_or_a_fight():
    game = campaign(FIGHTER, FIGHTER).play(GM=GHOUL)
    assert forecast(game, "do look around") == []
    alone, together = forecast(game, "attack Ghoul")
    assert share(alone) < share(together) and "you die" in alone
    assert forecast(game, "attack Ghoul", against="Ghoul") == [alone, together]
    game.play()
    assert forecast(game, "days 3", "GM") == []
    assert "Ann and Bob beat Ghoul" in forecast(game, seat="GM", against="ghoul")[0]
    game.play(GM="fight Ghoul vs everyone")
    assert "your side wins against Ghoul" in forecast(game, "pass")[0]


def test_a_forecast_leaves_the_view_as_it_was():
    game = campaign(FIGHTER, FIGHTER).play(GM=f"{GHOUL}\nfight everyone vs Ghoul")
    before = game.state.clone()
    assert forecast(game, "attack") and forecast(game, seat="GM")
    assert game.state == before


def test_the_largest_fight_stops_when_its_work_is_spent(monkeypatch):
    heroes = [f"Hero {n}x" for n in range(31)]
    game = Game(dict.fromkeys(heroes, FIGHTER), ["GM", *heroes])
    looks, stands = [], Field.stands
    monkeypatch.setattr(Field, "stands", lambda *given: looks.append(1) or stands(*given))
    sides = [game.state.players[:15], game.state.players[15:]]
    order = game.reader("GM").grammar.order(
        "fight", who=list(map(str.lower, sides[0])), foes=list(map(str.lower, sides[1]))
    )
    (sentence,) = game.rules.forecast_fights(game.state, "GM", [order])
    assert "too large" in sentence or "trials" in sentence
    assert 0 < len(looks) <= rehearsals.MOST_WORK
