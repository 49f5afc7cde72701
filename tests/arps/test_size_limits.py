"""No list of the GM's orders makes a round slow or its report huge."""

from tests.arps.world import Game


def table(players):
    return Game({}, ["GM", *(f"Hero {letter}" for letter in "BCDEFGHJKL"[:players])])


def test_at_most_a_year_passes_in_a_round():
    game = table(2).turn("days 300\ndays 66\ndays 65")
    assert game.state.day - table(2).turn().state.day == 365
    assert game.said("skipped") and "At most 365 days" in game.skipped


def test_orders_that_name_too_many_characters_are_skipped():
    game = table(10).turn("\n".join(["place everyone at 3"] * 101))
    assert len(game.said("skipped")) == 1
    assert "1,000 characters in all" in game.skipped
