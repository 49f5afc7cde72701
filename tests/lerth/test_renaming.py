"""A nation gets a new name, and stays the nation that it was."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageColor

from pbp.api import Brief, Dice, Rules, RulesError
from pbp_rules.lerth.data import COLOURS, NATIONS
from pbp_rules.lerth.names import initials, map_names
from tests.lerth.world import HORK, Game, army

NEW_NAMES = {name: f"{'ZYXWVUTSRQPO'[n]}ork Realm" for n, name in enumerate(NATIONS)}


def rename(game, old, new):
    game.state = game.rules.rename_seat(game.state, old, new)
    return game


def play_with_bots(game, until):
    """The dice do not depend on the orders' spelling, as the judge's do."""
    while not game.state.outcome and game.state.round < until:
        rules, state = game.rules, game.state
        brief = Brief(rules.areas, [], False, Random(state.round))
        orders = {s: [one.order for one in rules.advise(state, s, brief)] for s in state.due}
        game.state = rules.resolve(state, orders, Dice(bytes([state.round]))).state
    return game


def test_a_game_takes_the_same_course_under_other_names():
    fleet = army("2 knight O-14", "2 transport N-14")
    game = Game("tournament", {"round_limit": 12}, Hal={"allies": ["Jorg"]}, Rats=fleet)
    game.play(Loral="ally ander", Rats="board army fleet")
    nations = game.state.nations.values()
    assert game["Loral"].offers and any(u.aboard for nation in nations for u in nation.units)
    other = Game("tournament", {"round_limit": 12})
    other.state = game.state
    for old, new in NEW_NAMES.items():
        expected = Rules.rename_seat(other.rules, other.state, old, new)
        assert rename(other, old, new).state == expected
    assert game.play(Ander="ally loral")["Ander"].allies == ["Loral"]
    play_with_bots(game, until=99)
    play_with_bots(other.play(**{NEW_NAMES["Ander"]: f"ally {NEW_NAMES['Loral']}"}), until=99)
    for old, new in NEW_NAMES.items():
        rename(other, new, old)
    assert game.state.outcome
    assert other.state == game.state


def test_a_nation_may_share_its_name_with_its_leader_or_a_word_of_the_game():
    game = Game(Hal=army("knight", leader="Hal", buildings=["farm"]))
    before, name = game.state, "Hal"
    for new in ("human", "gold", "units", "Hal"):
        assert rename(game, name, new)[new].leader == "Hal"
        name = new
    assert game.state == before


@pytest.mark.parametrize(
    "name", ["o6", "G-12", "Capital", "Farm", "U3", "Skaven", "north elves", "Hork"]
)
def test_a_name_that_means_something_else_in_orders_is_refused(name):
    with pytest.raises(RulesError, match="Choose another name"):
        rename(Game(), "Hal", name)


def test_orders_know_a_nation_and_its_capital_by_both_names():
    game = rename(Game(Jorg=army("knight")), "Hal", "Albion")
    rename(game, HORK, "Barrow Kings")
    written = "ally albion; ally undead; move U1 to Albion's capital; move U1 to Hal's capital"
    assert [order.text for order in game.read("Jorg", written)] == [
        *("ally albion", "ally barrow kings", "move u1 to g-12", "move u1 to g-12"),
    ]


def test_a_nation_keeps_its_colour_and_its_topic():
    game = rename(Game(), "Hal", "Albion")
    assert game.rules.seat_colours(game.state)["Albion"] == COLOURS["Hal"]
    for picture in game.rules.pictures_for_seat(game.state, "Albion"):
        colours = Image.open(BytesIO(picture.png)).convert("RGB").getcolors()
        assert ImageColor.getrgb(COLOURS["Hal"]) in [colour for _, colour in colours]
    topic = next(one for one in game.rules.help_topics(game.state, "Jorg") if one.name == "Albion")
    assert "Hal" in topic.aliases and "It began as Hal" in topic.text


def test_no_two_nations_have_the_same_letters_on_the_map_or_in_a_battle():
    game = rename(Game(Hal=army("knight H-12"), Loral=army("knight H-12")), "Hal", "Lothar")
    sides = game.play().events("battle")[0].data["sides"]
    assert [units[0][0] for side in sides for units in side["kinds"].values()] == ["Lo1", "Lt1"]
    assert len(set(initials(tuple(f"Aa {n}" for n in range(12))).values())) == 12


def test_the_map_writes_a_name_in_letters_that_it_has():
    seats = rename(rename(Game(), "Hal", "Éire"), "Jorg", "北国").state.seats
    assert [map_names(tuple(seats))[name] for name in ("Éire", "北国")] == ["Eire", "Jorg"]
    assert initials(tuple(rename(Game(), "Hal", "The Vale").state.seats))["The Vale"] == "Va"


def test_a_game_by_mail_goes_on_to_its_end_under_new_names(club):
    start = {"Hal": army("3 knight", allies=["Lara"])}
    options = {"round_limit": 4}
    club.new(rules="lerth", seats=["Hal", "Jorg"], moderator="mod", start=start, options=options)
    club.play(Hal="ally jorg\nmove army to J-12")
    club.reply("Jorg", "ally hal")
    club.reply("mod", "!rename Hal to Albion\n!rename Hork Empire to Barrow Kings")
    club.reply("mod", "!adjust Loral allies + Hork Empire: a pact")
    club.reply("Hal", "pass")
    nations = club.loaded().state.nations
    assert nations["Albion"].allies == ["Lara", "Jorg"]
    assert "Barrow Kings" in nations["Loral"].allies and HORK not in nations["Loral"].allies
    assert "Barrow Kings" in club.last("Hal").words
    assert "It began as Hal" in club.reply("Jorg", "!help Albion")[0].words
    assert "Albion" in club.reply("Jorg", "full report")[0].words
    club.reply("Jorg", "break Hal")
    assert club.orders("Jorg") == ["break albion"]
    club.reply("Hal", "pass")
    club.reply("Jorg", "pass")
    club.reply("Hal", "pass")
    assert club.show()["status"] == "over"
    assert club.verify().faults == []
