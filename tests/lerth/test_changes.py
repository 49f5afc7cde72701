"""A moderator's changes to a nation, by `!adjust` and in rulings."""

import pytest

from pbp.api import Change, RulesError
from pbp_rules.lerth.data import NATIONS
from tests.lerth.world import HORK, RATS, Game, army

HAL = army("2 soldier G-12", "knight H-12", buildings=["farm G-12"], cities=["H-12"])


@pytest.fixture(params=["adjust", "ruling"])
def table(request, club):
    return Table(club, request.param)


class Table:
    """A game in which the moderator changes Hal, in an open round or under review."""

    def __init__(self, club, how):
        self.club, self.rules_on_it = club, how == "ruling"
        options = {"buildings_per_sector": 4}
        start(club, review=self.rules_on_it, start={"Hal": HAL}, options=options)
        if self.rules_on_it:
            club.play()

    @property
    def state(self):
        return self.club.loaded().state

    @property
    def fields(self):
        return self.club.loaded().rules.editable_fields(self.state, "Hal")

    def change(self, text):
        line = f"Hal: {text}" if self.rules_on_it else f"!adjust Hal {text}: a storm"
        self.club.reply("mod", line)
        return self.club.last("mod").words

    def play_on(self):
        if self.rules_on_it:
            self.club.reply("mod", "!release confirm")
        self.club.play()
        assert self.club.verify().faults == []


def start(club, **more):
    club.new(rules="lerth", seats=["Hal"], moderator="mod", **more)


def changed(game, key, sign, value, seat="Hal"):
    game.state = game.rules.apply_change(game.state, seat, Change(key, sign, value))
    return game


CHANGES = [
    ("gold = 70, gold +5, food = 9, food -1, lumber = 3", {"gold": 75, "food": 8, "lumber": 3}),
    ("civilians = 20,000", {"idle": 18_000, "population": 23_000}),
    ("idle +1000", {"civilians": 21_000}),
    ("population -4000", {"civilians": 17_000}),
    ("units + 2 knights H-12", {"units": ["2 soldier G-12", "3 knight H-12"], "military": 5000}),
    ("units - U3", {"units": ["2 soldier G-12", "2 knight H-12"], "civilians": 17_000}),
    ("units - 1 knight H-12, 1 soldier", {"units": ["1 soldier G-12", "1 knight H-12"]}),
    ("units - U1 U4", {"units": []}),
    ("units = 2 bowmen in G-12, 1 wizard H-12", {"units": ["2 archer G-12", "1 wizard H-12"]}),
    ("units = none", {"units": []}),
    ("units + a knight and 2 mages", {"units": ["1 knight G-12", "2 wizard G-12"]}),
    ("buildings + 2 farm H-12", {"buildings": ["1 farm G-12", "2 farm H-12"]}),
    ("buildings - 1 farm G-12", {"buildings": ["2 farm H-12"]}),
    ("buildings = 3 mines G-12, 1 yard H-12", {"buildings": ["3 mine G-12", "1 yard H-12"]}),
    ("cities + I-12", {"cities": ["G-12", "H-12", "I-12"]}),
    ("cities - H-12", {"cities": ["G-12", "I-12"]}),
    ("cities = none", {"cities": ["G-12"]}),
    ("sectors = G-12 H-12", {"sectors": ["G-12", "H-12"]}),
    ("sectors + P-10 j12", {"sectors": ["G-12", "H-12", "P-10", "J-12"]}),
    ("sectors - P-10", {"sectors": ["G-12", "H-12", "J-12"]}),
    ("research + mining, better swords", {"research": ["mining", "swords"]}),
    ("research - mining", {"research": ["swords"]}),
    ("research = bows and armour", {"research": ["bows", "armor"]}),
    ("allies + Jorg, Rat Empire", {"allies": ["Jorg", RATS]}),
    ("allies - skaven", {"allies": ["Jorg"]}),
    ("allies = none", {"allies": []}),
    ("leader = Ada", {"leader": "Ada"}),
    ("leader = none", {"leader": ""}),
]


def test_every_field_of_the_page_can_be_changed(table):
    for text, expected in CHANGES:
        answer = table.change(text)
        assert {key: table.fields[key] for key in expected} == expected, answer
    for value, payments in [("true", 0), ("no", None), ("2", 2), ("false", None), ("Yes", 0)]:
        table.change(f"plague = {value}")
        plague = table.state.nations["Hal"].plague
        assert (plague and plague.payments) == payments
    table.play_on()


REFUSALS = [
    ("gold = 5, gold -9", "0 or more, and it would be '-4'"),
    ("military +1000", "set 'buildings' and 'units'"),
    ("units +2", "name what it gains or loses"),
    ("units + 1 galleon G-12", "ships go at sea"),
    ("units + 499 wizards", "500 units"),
    ("units - U9", "has no U9"),
    ("units - 3 soldiers", "has 2 soldiers in G-12"),
    ("units - 1 archer", "has no archer"),
    ("buildings + 4 mines G-12", "holds 4 buildings in this game, and G-12 would have 5"),
    ("buildings + 1 mine K-11", "not this nation's land"),
    ("buildings - 1 farm H-12", "has 0 finished farms in H-12"),
    ("buildings.farm +2", 'as in "units + 2 knights O-6"'),
    ("sectors - H-12", 'give it to another nation with "sectors + H-12"'),
    ("sectors = P-10", "no city is neutral"),
    ("sectors - P-10", "P-10 is not in 'sectors'"),
    ("sectors + G-12", "in 'sectors' already"),
    ("cities - G-12", "a capital stays a city"),
    ("cities + K-11", "not this nation's land"),
    ("research - mining", "which has nothing"),
    ("allies + Hal", "another nation"),
    ("plague = maybe", "0 to 4"),
    ("leader + Ada", 'write "leader = ..."'),
    ("mana +3", "a nation has no 'mana'"),
]


def test_a_change_that_cannot_be_is_refused_in_plain_words(table):
    before = table.state
    for text, why in REFUSALS:
        assert why in table.change(text)
        assert table.state == before
        if table.rules_on_it:
            table.club.host("docket clear")
    table.play_on()


def at_sea():
    """Hal has U1 aboard U3, a wounded U2 on the march, and U4 empty."""
    atlas = Game().rules.options.atlas
    beach = next(s for s in atlas.harbours if atlas.land[s].home == "Hal")
    game = Game(Hal=army(f"soldier {beach}", "knight G-12", f"2 transport {atlas.harbours[beach]}"))
    game.play(Hal="board U1 U3; move U2 to J-12")
    game["Hal"].units[1].hp = 1
    return game


def test_new_units_leave_the_others_their_names_wounds_routes_and_berths():
    game = at_sea()
    before = game["Hal"].units
    assert before[0].aboard == 3 and before[1].route
    units = changed(game, "units", "+", "2 knights G-12")["Hal"].units
    assert units[:4] == before and [unit.name for unit in units[4:]] == ["U5", "U6"]


def test_a_laden_transport_goes_last_and_only_with_its_cargo():
    game = at_sea()
    game["Hal"].units[0].aboard = 4
    changed(game, "units", "-", "1 transport")
    with pytest.raises(RulesError, match="U4 has troops aboard; remove U1 first"):
        changed(game, "units", "-", "1 transport")
    assert [unit.name for unit in changed(game, "units", "-", "U4 U1")["Hal"].units] == ["U2"]


def test_the_judge_does_not_choose_between_sectors():
    with pytest.raises(RulesError, match="knights in G-12 and H-12; name the sector"):
        changed(Game(Hal=army("knight G-12", "knight H-12")), "units", "-", "1 knight")


def test_buildings_come_and_go_beside_unfinished_ones():
    game = Game().play(Rats="build 4 farm capital")
    unfinished = game[RATS].unfinished
    changed(changed(game, "buildings", "+", "2 farm", RATS), "buildings", "-", "1 farm", RATS)
    assert unfinished and (game[RATS].unfinished, game[RATS].owns("farm")) == (unfinished, 4)


def test_a_change_to_the_plague_leaves_its_treatment_standing():
    game = Game(Hal=army(plague=True)).play(Hal="treat")
    assert changed(game, "plague", "=", "yes")["Hal"].plague.payments == 1
    plague = changed(game, "plague", "+", 2)["Hal"].plague
    assert (plague.payments, plague.treating) == (3, True)


def test_land_that_is_taken_away_turns_neutral_with_its_buildings():
    game = changed(Game(Hal={"buildings": ["mine H-12"]}), "sectors", "-", "H-12")
    assert "H-12" not in game.state.owners and game.state.abandoned == {"H-12": {"mine": 1}}


def test_a_nation_that_is_out_has_no_fields_to_change():
    game = Game()
    changed(game, "sectors", "+", game[HORK].capital)
    assert HORK not in game.state.due and game.rules.editable_fields(game.state, HORK) == {}
    with pytest.raises(RulesError, match="out of the game"):
        changed(game, "gold", "+", 1, HORK)


def rivals_capitals():
    return " ".join(Game()[seat].capital for seat in NATIONS if seat != "Hal")


def test_a_ruling_that_takes_the_last_rivals_city_ends_the_game(club):
    start(club, review=True)
    club.play()
    club.reply("mod", f"Hal: sectors + {rivals_capitals()}\n\n!release")
    assert (club.show()["status"], club.show()["winners"]) == ("over", ["Hal"])
    assert club.verify().faults == []


def test_an_adjustment_that_takes_the_last_rivals_city_ends_the_game_with_the_round(club):
    start(club)
    club.host(f"adjust Hal sectors + {rivals_capitals()}: a miracle")
    assert club.show()["waiting_for"] == ["Hal"]
    club.play()
    assert (club.show()["status"], club.show()["winners"]) == ("over", ["Hal"])
    assert club.verify().faults == []


def test_a_ruling_on_the_last_round_counts_for_the_win(club):
    start(club, review=True, options={"round_limit": 1})
    club.play()
    club.reply("mod", "Jorg: sectors + H-12 I-12\n\n!release")
    assert club.show()["winners"] == ["Jorg"]
    assert club.verify().faults == []


def test_a_ruling_can_take_a_win_away(club):
    theirs = Game()["Jorg"].capital
    jorg = {"cities": [Game().rules.options.atlas.neighbours[theirs][0]]}
    fields = {"Jorg": jorg, "Hal": {"sectors": [theirs]}}
    start(club, review=True, options={"victory_capitals": 2}, start=fields)
    club.play()
    assert club.loaded().state.outcome
    club.reply("mod", f"Jorg: sectors + {theirs}\n\n!release")
    assert club.show()["waiting_for"] == ["Hal"]
    club.play()
    assert club.verify().faults == []
