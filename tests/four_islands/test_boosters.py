from tests.four_islands.test_diplomacy_rulings import allies
from tests.four_islands.world import HOME, World, bridge

MILLIONS = {"food": 400_000, "building": 5000}


def test_friendship_is_spendable_at_once_and_paid_once():
    world = World().play(Aster="ally brine; build 15 farm", Brine="ally aster")
    assert (world.Aster.owns("farm"), world.Brine.magic) == (15, 300)
    assert world.play(Aster="break; ally brine", Brine="ally aster").Brine.magic == 300


def test_burying_the_hatchet_stacks_with_friendship():
    world = (
        World().play(Aster="attack brine by swimming").play(Aster="ally brine", Brine="ally aster")
    )
    assert (world.Aster.magic, world.Brine.magic) == (800, 800)


def test_bad_diplomat_has_its_farm_at_launch():
    world = allies().play(Aster="attack brine by swimming", Brine="attack aster by swimming")
    assert (world.Aster.ally, world.Aster.building, world.Brine.building) == (None, 110, 110)


def test_good_diplomat():
    world = allies(Aster=bridge()).play(Cinder="attack brine by swimming")
    assert world.play(Aster="attack cinder by bridge").points()["Good Diplomat"] == 100


def test_protector():
    world = allies(Aster={"building": 900, "tech": 900}).play(Aster="build 9 walls for brine")
    assert world.Aster.owns("island wall") == 0
    assert world.play(Aster="build 1 wall for brine").Aster.owns("island wall") == 5


def test_bad_karma_needs_two_different_islands():
    world = World(Aster=bridge(), Brine={"shamans": 9}, Cinder={"shamans": 9})
    world.play(Aster="attack brine by bridge").play(Aster="attack brine by bridge")
    assert world.Aster.held == []
    world.play(Aster="attack cinder by bridge")
    assert world.play(Aster="attack cinder by bridge").points()["Bad Karma"] == 50
    assert world.Aster.held == []


def test_stone_walld_counts_in_every_battle_of_one_round():
    world = World(Aster=bridge(), Brine=bridge(), Cinder={"shamans": 9})
    for _ in range(2):
        world.play(Aster="attack cinder by bridge", Brine="attack cinder by bridge")
    assert [world.points(1, battle)["Stone Wall'd"] for battle in (0, 1)] == [50, 50]
    assert world.Cinder.held == []


def test_famine():
    fresh = {"boosters": []}
    world = World(
        Aster=fresh | {"food": 150},
        Brine=fresh | {"food": 151},
        Cinder=fresh | {"people": 50, "food": 100},
    )
    world.play()
    assert (world.Aster.food, world.Brine.food, world.Cinder.food) == (200, 51, 50)


def test_homeless():
    world = World(Aster={"building": 0, "buildings": {"barracks": 1}})
    assert [world.play().Aster.people for _ in range(3)] == [125, 175, 200]


def test_can_you_hear_me():
    world = World(
        Aster={"people": 500, "boosters": []}, Brine={"people": 499, "boosters": []}
    ).play()
    assert (world.Aster.people, world.Aster.food, world.Brine.people) == (510, 9600, 499)


def test_kingdom():
    world = allies(Dusk=bridge(shamans=9) | MILLIONS)
    world.play(Dusk="build 100 statues; attack aster by bridge").play(Dusk="build 99 statues")
    assert world.Dusk.owns("road") == 0
    assert world.play(Dusk="build 1 statue").Dusk.owns("road") == 10
    launched = [
        bool(world.play(Brine="attack dusk by swimming").Brine.expedition) for _ in range(3)
    ]
    assert launched == [False, False, True]


def test_empire():
    world = allies(Dusk=bridge(shamans=9, islands=["Cinder"]) | MILLIONS).play(
        Dusk="build 100 statues"
    )
    world.play(Dusk="attack aster by bridge").play(Dusk="build 199 statues")
    assert world.Dusk.owns("road") == 10
    assert world.play(Dusk="build 1 statue").Dusk.owns("road") == 110
    assert world.Brine.ceasefires == {"Dusk": 9}


def test_empire_counts_no_statue_from_before_the_second_conquest():
    world = World(Dusk=bridge(shamans=9, islands=["Cinder"]) | MILLIONS).play(
        Dusk="build 300 statues"
    )
    assert "empire" not in world.play(Dusk="attack aster by bridge").Dusk.boosters
    assert "empire" in world.play(Dusk="build 200 statues").Dusk.boosters


def test_totalitarian():
    world = World(Dusk={"people": 5999, "islands": ["Aster", "Brine"]} | MILLIONS)
    assert world.play(Dusk="build 300 statues").Dusk.owns("road") == 130


def test_techno_joy():
    world = World(Aster={"tech": 20_000}, Brine={"tech": 19_999}).wait(2)
    assert (world.Aster.tech, world.Brine.tech) == (22_000, 19_999)


def test_wizarding():
    assert World(Aster={"magic": 20_000}).wait(2).Aster.magic == 22_000


def test_for_glory():
    world = World(Aster=bridge(people=6000)).play(Aster="attack brine by bridge")
    assert (world.points()["For Glory!"], world.Aster.held) == (200, [])


def test_locust_swarm_is_held_until_it_outnumbers():
    equal = {"people": 13_000, "food": 99_000}
    world = World(Aster=bridge(**equal), Brine=HOME | equal).play(Aster="attack brine by bridge")
    assert world.Aster.held == ["locust swarm"]
    assert world.play(Aster="attack cinder by bridge").points()["Locust Swarm"] == 300


def test_my_army_eats_yours():
    world = World(
        Aster=bridge(people=50_000, food=99_000), Brine={"people": 29_999, "food": 99_000}
    )
    assert world.play(Aster="attack brine by bridge").points()["People"] == 50_000


def test_the_mighty_many():
    world = World(
        Aster=bridge(people=150_000, food=400_000), Brine={"people": 139_999, "food": 400_000}
    )
    assert world.play(Aster="attack brine by bridge").points()["The Mighty Many"] == 400


def test_ape_of_death():
    world = World(Aster=bridge(people=300), Brine=HOME).play(Aster="attack brine by bridge")
    assert (world.points(side=1)["Ape of Death"], world.points(side=1)["People"]) == (100, 200)
    assert (world.results, world.Brine.people) == (["repelled"], 500)


def test_well_fed():
    world = World(Aster={"food": 500_100}).play()
    assert (world.Aster.food, world.Aster.people) == (1_000_000, 5100)


def test_ruling_31_capturing_a_booster_is_not_earning_it():
    world = World(Aster=bridge(shamans=9), Brine={"held": ["locust swarm"]}).play(
        Aster="attack brine by bridge"
    )
    assert (world.Aster.held, "locust swarm" in world.Aster.boosters) == (["locust swarm"], False)


def test_ruling_31_good_diplomat_looks_at_the_ally_at_the_battle():
    world = World().play(Aster="attack cinder by swimming", Cinder="attack brine by swimming")
    assert "Good Diplomat" in world.play(Aster="ally brine", Brine="ally aster").wait(2).points()
