import pytest

from tests.four_islands.test_diplomacy_rulings import allies
from tests.four_islands.world import HOME, World, bridge


@pytest.mark.parametrize(("means", "lands"), [("bridge", 1), ("boat", 2), ("swimming", 4)])
def test_ruling_18_travel(means, lands):
    world = World(Aster={"buildings": {"bridge": 1, "boat": 1}}).play(
        Aster=f"attack brine by {means}"
    )
    assert world.wait(lands - 1).results


def test_ruling_18_one_expedition_which_is_cancelled_by_an_alliance_or_a_conquest():
    world = World(Dusk=bridge(shamans=5)).play(
        Aster="attack brine by swimming", Brine="attack cinder by swimming"
    )
    assert "still under way" in world.play(Aster="attack dusk by swimming").skipped
    world.play(Aster="ally brine", Brine="ally aster", Dusk="attack cinder by bridge")
    assert (world.Aster.expedition, world.Brine.expedition) == (None, None)


def test_ruling_19_transport_is_needed_and_reusable():
    assert "no Boat" in World().play(Aster="attack brine by boat").skipped
    world = World(Aster=bridge(shamans=5)).play(Aster="attack brine by bridge")
    assert len(world.play(Aster="attack dusk by bridge").Aster.islands) == 3


def test_ruling_20_boats_land_ten_each():
    world = World(Aster={"people": 900, "buildings": {"boat": 29}}).play(
        Aster="attack brine by boat"
    )
    assert world.play().points()["People"] == 100


@pytest.mark.parametrize(
    ("theirs", "points"), [(151, None), (150, 100), (100, 200), (75, 300), (0, 300)]
)
def test_ruling_21_building(theirs, points):
    world = World(Aster=bridge(), Brine={"building": theirs}).play(Aster="attack brine by bridge")
    assert world.points().get("Building") == points


def test_ruling_21_shamans_people_tech_and_magic():
    world = World(Aster=bridge(people=299, shamans=2, tech=101), Brine=HOME).play(
        Aster="attack brine by bridge"
    )
    assert world.points() == {"Shamans": 200, "People": 100, "Tech": 100, "Magic": 50}
    assert world.points(side=1) == {"Shamans": 100, "Magic": 50}


def test_ruling_22_tie_costs_nothing():
    world = World(Aster=bridge(), Brine=HOME).play(Aster="attack brine by bridge")
    assert (world.results, world.Aster.people, world.Aster.failed_at) == (["draw"], 100, [])


def test_ruling_23_failed_attack_pays_the_standing_spoils():
    world = World(Aster=bridge(people=101, shamans=2, magic=51), Brine=HOME | {"shamans": 4})
    world.play(Brine="spoils magic").play(Aster="attack brine by bridge")
    assert (world.Aster.people, world.Aster.shamans, world.Aster.magic, world.Brine.magic) == (
        51,
        1,
        26,
        125,
    )
    assert world.play(Aster="attack brine by bridge").Aster.shamans == 1


def test_ruling_24_tribe_beaten_at_home_has_its_own_attack_voided():
    world = World(Aster=bridge(shamans=9), Brine=bridge(shamans=5))
    world.play(Aster="attack brine by bridge", Brine="attack cinder by bridge")
    assert (world.results, world.Cinder.islands) == (["conquest", "void"], ["Cinder"])


def test_ruling_24_pooled_attack_is_voided_whole():
    world = allies(Aster=bridge(shamans=4), Brine=bridge(), Dusk=bridge(shamans=3))
    world.play(
        Aster="attack cinder by bridge",
        Brine="attack cinder by bridge",
        Dusk="attack brine by bridge",
    )
    assert (world.results, world.Cinder.islands) == (["void", "conquest"], ["Cinder"])


def test_ruling_24_failed_attacks_are_paid_before_conquests():
    world = World(Aster=bridge(), Brine=HOME | {"shamans": 3}, Cinder=bridge(shamans=9))
    assert (
        world.play(Aster="attack brine by bridge", Cinder="attack brine by bridge").Cinder.building
        == 750
    )


@pytest.mark.parametrize(
    ("brine", "winner"), [({"shamans": 6}, "Brine"), ({"people": 101}, "Brine"), ({}, "Aster")]
)
def test_ruling_25_margin_then_people_then_alphabet(brine, winner):
    world = World(Aster=bridge(shamans=5), Brine=bridge(shamans=5) | brine)
    world.play(Aster="attack dusk by bridge", Brine="attack dusk by bridge")
    assert (world.state.owner("Dusk"), sorted(world.results)) == (winner, ["conquest", "draw"])


@pytest.mark.parametrize(
    ("claims", "taker"),
    [
        (("", ""), "Brine"),
        (("; claim for aster", ""), "Brine"),
        (("; claim for aster",) * 2, "Aster"),
    ],
)
def test_ruling_26_pooled_victory(claims, taker):
    world = allies(
        Aster=bridge(), Brine=bridge(people=101), Cinder={"tech": 11, "buildings": {"farm": 1}}
    )
    world.play(
        Aster=f"attack cinder by bridge{claims[0]}", Brine=f"attack cinder by bridge{claims[1]}"
    )
    tribe = world.state.tribes[taker]
    assert (world.state.owner("Cinder"), tribe.tech, tribe.owns("farm")) == (taker, 106, 1)
    assert world.Aster.tech + world.Brine.tech == 211


def test_ruling_26_pooled_defeat_costs_both():
    world = allies(Aster=bridge(), Brine=bridge(), Cinder={"shamans": 20})
    world.play(Aster="attack cinder by bridge", Brine="attack cinder by bridge")
    assert (world.Aster.people, world.Brine.people, world.Cinder.building) == (50, 50, 400)


def test_ruling_26_defend_is_free_of_risk_earns_half_and_lasts_one_round():
    world = allies(
        Brine={"shamans": 4}, Cinder=bridge(shamans=2, building=2), Dusk=bridge(shamans=30)
    )
    world.play(Brine="defend", Cinder="attack aster by bridge")
    assert (world.results, world.Aster.building, world.Brine.building) == (["repelled"], 176, 175)
    assert world.play(Cinder="attack aster by bridge").points(side=1)["Shamans"] == 100
    world = allies(Dusk=bridge(shamans=30)).play(Brine="defend", Dusk="attack aster by bridge")
    assert (world.results, world.Brine.people, world.Brine.ally) == (["conquest"], 100, None)


def test_ruling_27_conquest_takes_all_but_shamans_and_items():
    loser = {"shamans": 2, "held": ["homeless"], "items": ["battle face"], "buildings": {"idol": 1}}
    world = World(Aster=bridge(shamans=9), Brine=loser).play(Aster="attack brine by bridge")
    assert (world.Aster.people, world.Aster.shamans, world.Aster.owns("idol")) == (200, 9, 1)
    assert (world.Aster.held, "battle face" in world.Aster.items) == (["homeless"], False)
    assert (world.Brine.shamans, "Brine" in world.state.due) == (0, False)


def test_ruling_27_loser_with_another_island_plays_on_and_its_breeding_is_cancelled():
    world = World(Aster=bridge(shamans=9), Brine={"islands": ["Cinder"], "shamans": 2})
    world.play(Aster="attack cinder by bridge", Brine="breed")
    assert (world.Brine.islands, world.Brine.people, world.Brine.shamans) == (["Brine"], 0, 2)
    assert world.Brine.breeding is None


@pytest.mark.parametrize(
    ("islands", "share", "people"),
    [([], 50, 1000), (["Cinder"], 30, 1000), (["Cinder"], 50, 750), (["Cinder", "Dusk"], 30, 850)],
)
def test_ruling_28_split_forces(islands, share, people):
    world = World(Aster=bridge(people=1000, islands=islands), Brine={"shamans": 50})
    assert world.play(Aster=f"attack brine by bridge with {share}%").Aster.people == people


def test_ruling_29_all_four_islands_win():
    world = World(Aster=bridge(shamans=9, islands=["Cinder", "Dusk"])).play(
        Aster="attack brine by bridge"
    )
    assert (world.state.outcome.winners, world.state.due) == (["Aster"], [])


def test_ruling_29_round_limit_goes_by_islands_then_people_else_shared():
    limit = {"round_limit": 2}
    assert World(options=limit).play().state.outcome is None
    assert len(World(options=limit).wait(2).state.outcome.winners) == 4
    assert World(options=limit, Dusk={"people": 101}).wait(2).state.outcome.winners == ["Dusk"]
    world = World(options=limit, Dusk={"people": 101}, Aster={"islands": ["Brine"]})
    assert world.wait(2).state.outcome.winners == ["Aster"]


def test_ruling_29_resource_target_goes_to_the_highest():
    world = World(options={"victory": "1,000 Building"}).play(Aster="build 9 boat")
    assert world.state.outcome is None
    assert world.play(Brine="build 10 boat").state.outcome.winners == ["Aster"]
