import pytest

from tests.four_islands.world import World


def test_ruling_01_builds_as_many_as_possible_and_leaves_one_person():
    world = World().play(Aster="build 7 farm", Brine="build max small tech researcher")
    assert (world.Aster.owns("farm"), world.Brine.people) == (5, 10)
    assert "Only 5 of 7" in world.skipped


def test_ruling_02_wipe_comes_once_after_a_line_that_built_something():
    world = World(Aster={"buildings": {"small tech researcher": 1}}, Brine={"magic": 0})
    world.play(Aster="build 1 shaman food hut; build 1 farm", Brine="build 1 shaman food hut")
    assert (world.Aster.tech, world.Aster.owns("farm"), world.Brine.tech) == (20, 0, 100)


def test_ruling_02_mecha_empties_magic_at_every_upkeep():
    world = World(Aster={"tech": 1000, "buildings": {"mecha": 1, "small magic researcher": 1}})
    assert world.wait(2).Aster.magic == 0


def test_ruling_03_affinity_selects_currency_and_giant_only():
    magic = {"affinity": "magic", "shamans": 2, "people": 300, "tech": 900, "building": 500}
    world = World(Aster=magic).play(Aster="build 1 barracks; build 1 mecha; build 1 farm")
    assert (world.Aster.magic, world.Aster.owns("mecha"), world.Aster.owns("farm")) == (80, 0, 1)


def test_ruling_04_formula_is_priced_once_a_line():
    world = World(Aster={"food": 101, "tech": 460}).play(Aster="build 3 weaponhouse")
    assert world.booked("Aster", "build") == {"tech": -450}


def test_ruling_05_boats_really_yield():
    assert World().play(Aster="build 10 boat").Aster.building == 1000


def test_ruling_06_powerhouse_doubles_its_owners_building_income_and_never_stacks():
    world = World(
        Aster={"buildings": {"powerhouse": 2, "farm": 1}}, Brine={"buildings": {"farm": 1}}
    )
    world.play()
    assert (world.Aster.building, world.Aster.food, world.Brine.building) == (120, 9920, 110)


def test_ruling_07_gathering_gives_five_once():
    assert World().play(Aster="gather; gather; build 1 boat").Aster.food == 9905


@pytest.mark.parametrize(
    ("people", "deaths"),
    [
        (1, 1),
        (10, 1),
        (11, 10),
        (499, 10),
        (500, 50),
        (1500, 50),
        (1501, 100),
        (2000, 100),
        (2001, 400),
        (3999, 600),
    ],
)
def test_ruling_08_hunger_bands(people, deaths):
    world = World(Aster={"people": people, "food": people - 1}).play()
    assert (world.Aster.people, world.Aster.food) == (people - deaths, 0)


def test_ruling_09_breeding():
    world = World(Aster={"building": 900}).play(Aster="breed")
    assert world.wait(3).Aster.people == 105
    assert world.play(Aster="breed").Aster.people == 200
    assert "breeding already" in world.skipped
    assert world.play(Aster="breed").Aster.people == 200
    assert world.set("Aster", people=30).wait(4).Aster.people == 60


def test_ruling_10_housing():
    world = World(Aster={"building": 0, "buildings": {"road": 1, "barracks": 1}}).play()
    assert (world.Aster.people, world.Aster.building) == (128, 0)


def test_ruling_11_no_people_is_still_in_play_but_cannot_act():
    world = World(Aster={"people": 0}).play(Aster="build 1 farm; breed; attack brine by swimming")
    assert world.skipped.count("You have no People.") == 3
    assert "Aster" in world.state.due


def test_ruling_12_one_ordination_a_round_and_only_with_a_worship_house():
    world = World(Aster={"tech": 101, "buildings": {"worship house": 2}})
    world.play(Aster="ordain; ordain", Brine="ordain")
    assert (world.Aster.shamans, world.Aster.people, world.Aster.tech) == (2, 50, 51)
    assert world.Brine.shamans == 1


def test_ruling_13_giant_needs_a_spare_shaman_and_an_island_of_its_own():
    able = {"people": 400, "tech": 2000}
    world = World(Aster=able | {"shamans": 4}, Brine=able).play(
        Aster="build 2 mecha", Brine="build 1 mecha"
    )
    assert (world.Aster.owns("mecha"), world.Aster.shamans, world.Brine.owns("mecha")) == (1, 3, 0)


def test_ruling_13_mecha_yields_at_even_ages_and_dies_after_twenty():
    world = World(Aster={"tech": 0, "buildings": {"mecha": 1}})
    assert [world.play().Aster.tech for _ in range(4)] == [0, 200, 100, 300]
    assert world.wait(15).Aster.owns("mecha") == 1
    assert (world.play().Aster.owns("mecha"), world.Aster.shamans) == (0, 2)


def test_ruling_30_custom_start_fires_nothing_early_and_wipes_nothing():
    world = World(Aster={"tech": 20_000, "buildings": {"gods eye": 1}})
    assert (world.Aster.tech, "techno joy" in world.Aster.boosters) == (20_000, False)
    assert world.play().Aster.tech == 22_000


def test_preset_balanced():
    world = World("balanced", Aster={"building": 1000, "tech": 999, "food": 200})
    world.play(
        Aster="build 1 weaponhouse; build 2 farm; build 5 boat; build 2 farm; attack brine by boat"
    )
    assert (world.Aster.buildings, world.Aster.building) == ({"farm": 3, "boat": 5}, 950)
    assert world.wait(8).play(Aster="attack brine by boat").Aster.expedition is None
    assert world.play(Aster="attack brine by boat").Aster.expedition.lands == 12


def test_options_gather_yield_hunger_gap_housing_and_wipes():
    options = {"gather_yield": 40, "hunger_gap": 7, "housing": False, "wipes": False}
    world = World(options=options, Brine={"people": 600, "food": 0})
    world.play(Aster="gather; breed; build 1 small magic researcher")
    assert (world.Aster.food, world.Aster.building, world.Aster.tech) == (9935, 100, 100)
    assert world.Brine.people == 593


def test_custom_prices_yields_buildings_and_starting_sheet():
    buildings = {
        "Farm": {"cost": {"tech": 0}, "yields": {"food": 1}},
        "Fish Trap": {
            "cost": {"building": 7},
            "yields": {"food": 9},
            "upkeep": {"tech": 2},
            "aliases": ["weir"],
        },
    }
    world = World(options={"buildings": buildings, "sheet": {"tech": 10}})
    world.play(Aster="build 2 farms; build two weirs")
    assert (world.Aster.food, world.Aster.building, world.Aster.tech) == (9920, 86, 6)
