"""No count in an order makes a round slow or its report huge."""

import pytest

from pbp.errors import Refusal
from tests.lerth.world import Game, army

RICH = {"gold": 10**9, "civilians": 10**7}


def test_a_nation_has_at_most_500_units():
    game = Game(Hal=RICH).play(Hal="recruit 100000 wizards")
    assert len(game["Hal"].units) == 500
    assert "Only 500 of 100,000. A nation can have 500 units" in game.skipped
    assert "A nation can have 500 units" in game.play(Hal="recruit 1 wizard").skipped


def test_disbanding_makes_no_room_for_more_recruits_in_the_round():
    game = Game(Hal=RICH).play(Hal="recruit 500 wizards; disband capital; recruit 500 wizards")
    assert game["Hal"].units_raised == 500
    assert "recruit as many in one round" in game.skipped


def test_a_nation_cannot_be_given_more_units():
    with pytest.raises(Refusal, match="500 units"):
        Game(Hal=army("300 wizards", "300 wizards"))


def test_a_route_has_at_most_100_sectors():
    game = Game(Hal=army("wizard"))
    home = game["Hal"].capital
    atlas = game.rules.options.atlas
    near = next(sector for sector in atlas.neighbours[home] if sector in atlas.land)
    there_and_back = f" {near} {home}" * 50
    assert not game.play(Hal=f"move U1 to{there_and_back}").skipped
    assert "100 sectors" in game.play(Hal=f"move U1 to {home}{there_and_back}").skipped


def test_orders_that_name_too_many_units_are_skipped():
    game = Game(Hal=army("500 wizards")).play(Hal="; ".join(["halt army"] * 23))
    assert [event.line for event in game.events("skipped")] == [21, 22]
    assert "10,000 units" in game.skipped
