"""A moderator's changes to a tribe, by `!adjust` and in rulings."""

import pytest

from pbp.api import Change, RulesError
from tests.club import SEATS
from tests.four_islands.world import World

ASTER = {
    "food": 5000,
    "name": "Gulls",
    "buildings": {"farm": 3, "mecha": 1},
    "ally": "Dusk",
    "boosters": ["famine"],
    "held": ["bad karma"],
    "items": ["battle face"],
    "used": ["swim faster"],
}


@pytest.fixture(params=["adjust", "ruling"])
def table(request, club):
    return Table(club, request.param)


class Table:
    """A game in which the moderator changes Aster, in an open round or under review."""

    def __init__(self, club, how):
        self.club, self.rules_on_it = club, how == "ruling"
        club.new(moderator="mod", review=self.rules_on_it, start={"Aster": ASTER})
        if self.rules_on_it:
            club.play()

    @property
    def state(self):
        return self.club.loaded().state

    def change(self, text):
        line = f"Aster: {text}" if self.rules_on_it else f"!adjust Aster {text}: a storm"
        self.club.reply("mod", line)
        return self.club.last("mod").words

    def play_on(self):
        if self.rules_on_it:
            self.club.reply("mod", "!release confirm")
        self.club.play()
        assert self.club.verify().faults == []


def changed(world, key, sign, value, seat="Aster"):
    world.state = world.rules.apply_change(world.state, seat, Change(key, sign, value))
    return world


CHANGES = [
    ("people = 150, shamans +2", {"people": 150, "shamans": 3}),
    ("food = 900, food -100", {"food": 800}),
    ("building = 7, tech = 8, magic = 9, magic +1", {"building": 7, "tech": 8, "magic": 10}),
    ("affinity = magic", {"affinity": "magic"}),
    ("name = Salt and Stone", {"name": "Salt and Stone"}),
    ("name = none", {"name": ""}),
    ("style = red, with feathers", {"style": "red, with feathers"}),
    ("backstory = 1066", {"backstory": "1066"}),
    ("spoils = Food", {"spoils": "food"}),
    ("buildings + 2 farms", {"buildings": {"farm": 5}}),
    ("buildings.farm -1", {"buildings": {"farm": 4}}),
    (
        "buildings + a small farm and 2 Magic Academies",
        {"buildings": {"farm": 5, "magic academy": 2}},
    ),
    ("buildings - 2 magic academies, 1 farm", {"buildings": {"farm": 4}}),
    ("buildings = 1 farm, 1,000 boats", {"buildings": {"farm": 1, "boat": 1000}}),
    ("buildings.boats = 0", {"buildings": {"farm": 1}}),
    ("buildings = none", {"buildings": {}, "giants": []}),
    ("items + Burning Bridges", {"items": ["battle face", "burning bridges"]}),
    ("items - Battle Face", {"items": ["burning bridges"]}),
    ("used + burning bridges", {"items": [], "used": ["swim faster", "burning bridges"]}),
    ("items = Swim Faster", {"items": ["swim faster"], "used": ["burning bridges"]}),
    ("used - burning bridges", {"used": []}),
    ("held + For Glory!", {"held": ["bad karma", "for glory"]}),
    ("boosters - Bad Karma", {"held": ["for glory"], "boosters": ["famine", "for glory"]}),
    ("held = none", {"held": [], "boosters": ["famine", "for glory"]}),
    ("boosters + Stone Wall'd", {"boosters": ["famine", "for glory", "stone walld"]}),
    ("boosters = famine, homeless", {"boosters": ["famine", "homeless"]}),
    ("ally = none", {"ally": None}),
    ("ally = Cinder", {"ally": "Cinder"}),
    ("islands + Brine", {"islands": ["Aster", "Brine"]}),
    ("islands = Aster, Brine and Dusk", {"islands": ["Aster", "Brine", "Dusk"]}),
]


def test_every_field_of_the_page_can_be_changed(table):
    for text, expected in CHANGES:
        answer = table.change(text)
        assert table.state.tribes["Aster"].model_dump(include=set(expected)) == expected, answer
    assert table.state.due == ["Aster", "Cinder"]
    table.play_on()


REFUSALS = [
    ("food = 5, food -9", "'food' would be -4, and nothing falls below zero."),
    ("food = plenty", "'food' takes a whole number"),
    ("buildings - 4 farms", "the count of 'farm' would be -1"),
    ("buildings + 2 castles", "there is no building 'castles'"),
    ("buildings +50", 'For the resource, write "building".'),
    ("buildings.farm = many", "takes a whole number"),
    ("buildings + 20000 idols", "not a possible number of 'idol'"),
    ("islands - Aster", 'give it to another tribe with "islands + Aster"'),
    ("islands = Brine", 'give it to another tribe with "islands + Aster"'),
    ("islands + Aster", "holds Aster already"),
    ("items + Battle Face", "is in 'items' already"),
    ("items - The Mighty", "is not in 'items', which has Battle Face"),
    ("items + We Can't Lose", "strikes by itself"),
    ("held + Famine", "no booster that can be held"),
    ("ally = Aster", "another tribe"),
    ("ally + Brine", 'write "ally = ..."'),
    ("spoils = people", "choose from food, building, tech, magic"),
    (f"name = {'x' * 81}", "80 characters at most"),
    ("gold +3", "a tribe has no 'gold'"),
]


def test_a_change_that_cannot_be_is_refused_in_plain_words(table):
    before = table.state
    for text, why in REFUSALS:
        assert why in table.change(text)
        assert table.state == before
        if table.rules_on_it:
            table.club.host("docket clear")
    table.play_on()


def test_a_change_to_some_buildings_leaves_the_ages_and_sponsors_of_the_rest():
    world = World(Aster={"ally": "Dusk", "buildings": {"mecha": 1, "farm": 1}})
    world.play(Dusk="build 2 farm for aster; build 1 statue for aster").wait(1)
    changed(world, "buildings", "+", "1 farm and 1 mecha")
    assert [giant.age for giant in world.Aster.giants] == [2, 0]
    assert world.Aster.sponsored == {"farm": 2, "statue": 1}
    changed(world, "buildings", "-", "3 farms and 1 mecha")
    assert [giant.age for giant in world.Aster.giants] == [2]
    assert world.Aster.sponsored == {"farm": 1, "statue": 1}


def test_a_change_of_items_does_not_make_a_captured_booster_an_earned_one():
    world = World()
    world.Aster.held.append("for glory")
    assert "for glory" not in changed(world, "items", "+", "Battle Face").Aster.boosters


def test_a_new_alliance_calls_off_an_expedition_between_the_two():
    world = World().play(Brine="attack aster by swimming")
    assert changed(world, "ally", "=", "Brine").Brine.expedition is None


def test_a_tribe_that_loses_its_last_island_keeps_its_description_and_no_offer():
    world = World(Brine={"backstory": "Old.", "affinity": "magic"})
    changed(world.play(Dusk="ally brine; treaty brine 3"), "islands", "+", "Brine")
    assert (world.Brine.backstory, world.Brine.affinity) == ("Old.", "magic")
    assert not world.Dusk.offer and not world.Dusk.treaty_offers


def test_a_seat_with_a_name_like_anothers_is_told_apart():
    world = World()
    world.state = world.rules.rename_seat(world.state, "Dusk", "Brines")
    assert changed(world, "ally", "=", "brines").Aster.ally == "Brines"
    with pytest.raises(RulesError, match="no seat 'Dusk'"):
        changed(world, "ally", "=", "Dusk")


def test_the_editable_fields_are_taken_back_unchanged():
    world = World(Aster=ASTER | {"affinity": "tech"}).wait(2)
    fields = world.rules.editable_fields(world.state, "Aster")
    assert world.rules.edit(world.state, "Aster", fields) == world.state


def test_a_ruling_that_takes_the_last_rivals_island_ends_the_game(club):
    club.new(moderator="mod", review=True)
    club.play()
    club.reply("mod", "Aster: islands + Brine, Cinder, Dusk\n\n!release")
    assert (club.show()["status"], club.show()["winners"]) == ("over", ["Aster"])
    assert "All four islands" in club.last("Dusk").words
    assert club.verify().faults == []


def test_an_adjustment_that_takes_the_last_rivals_island_ends_the_game_with_the_round(club):
    club.new(moderator="mod")
    club.host("adjust Aster islands + Brine, Cinder, Dusk: a flood")
    assert club.show()["waiting_for"] == ["Aster"]
    club.play()
    assert (club.show()["status"], club.show()["winners"]) == ("over", ["Aster"])
    assert club.verify().faults == []


def test_a_ruling_on_the_last_round_counts_for_the_win(club):
    club.new(moderator="mod", review=True, options={"round_limit": 1})
    club.play()
    club.reply("mod", "Dusk: people +1\n\n!release")
    assert club.show()["winners"] == ["Dusk"]
    assert club.verify().faults == []


def test_a_ruling_can_take_a_win_away_and_bring_a_tribe_back(club):
    club.new(moderator="mod", review=True, start={"Aster": {"islands": list(SEATS)}})
    club.play()
    club.reply("mod", "Brine: islands + Brine, people = 50\n\n!release")
    assert club.show()["waiting_for"] == ["Aster", "Brine"]
    assert club.show()["sheets"]["Brine"]["shamans"] == 1
    club.play()
    assert club.verify().faults == []
