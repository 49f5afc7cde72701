import pytest

from tests.four_islands.world import World, bridge


def unlock_and_use(item, orders="", **tribe):
    """An item is of no use in the round that unlocks it, and can be used once."""
    world = World(Aster=tribe).play(Aster=f"use {item}{orders}")
    assert ("not unlocked" in world.skipped, item in world.Aster.items) == (True, True)
    world.play(Aster=f"use {item}{orders}; use {item}{orders}")
    assert "used it already" in world.skipped
    return world


def test_burning_bridges():
    world = World(Aster={"people": 500, "building": 2000}).play()
    assert world.Aster.items == []
    world.set("Brine", buildings={"bridge": 1}).play()
    assert "Cinder has no Bridge" in world.play(Aster="use burning bridges on cinder").skipped
    world.play(Aster="use burning bridges on brine", Brine="attack aster by bridge")
    assert (world.Brine.owns("bridge"), world.results) == (0, [])


@pytest.mark.parametrize(
    ("shamans", "islands", "fires"), [(3, [], True), (2, [], False), (3, ["Dusk"], False)]
)
def test_we_cant_lose(shamans, islands, fires):
    loser = {"shamans": shamans, "islands": islands, "held": ["homeless", "locust swarm"]}
    world = World(Aster=bridge(shamans=9, tech=5000), Brine=loser).play(
        Aster="attack brine by bridge"
    )
    assert (world.Aster.tech, len(world.Aster.held)) == ((3100, 0) if fires else (5100, 2))


def test_battle_face():
    world = World(Aster=bridge(), Brine={"shamans": 9}).play(Aster="attack brine by bridge")
    assert world.play(Aster="use B-B-B-Battle Face").booked("Aster", "use") == {"building": 300}


def test_the_start_of_something_big():
    assert unlock_and_use("the start of something big", islands=["Brine"]).Aster.shamans == 2


def test_swim_faster():
    world = unlock_and_use("swim faster", islands=["Brine", "Cinder"])
    assert world.play(Aster="attack dusk by swimming").Aster.expedition.lands == 5


def test_the_winds_of_change():
    world = World(Aster=bridge(shamans=9, islands=["Cinder", "Dusk"])).play(
        Aster="attack brine by bridge"
    )
    assert "the winds of change" in world.Aster.items
    world = World(Aster={"items": ["the winds of change"], "affinity": "magic", "people": 103})
    world.play(Aster="use winds of change")
    assert world.booked("Aster", "use") == {"people": -25, "shamans": 1, "magic": 10_000}


def test_the_mighty():
    world = unlock_and_use(
        "the mighty", people=100_000, tech=90_000, food=400_000, affinity="magic"
    )
    assert (world.Aster.owns("idol"), world.Aster.shamans) == (2, 1)


@pytest.mark.parametrize(("gift", "amount"), [("people", 10_000), ("food", 100_000)])
def test_idols_of_old(gift, amount):
    world = unlock_and_use("idols of old", f" for {gift}", buildings={"idol": 11})
    assert (world.Aster.owns("idol"), world.booked("Aster", "use")) == (1, {gift: amount})


def test_we_are_still_here():
    world = World(
        Aster={"islands": ["Cinder", "Dusk"]}, Brine=bridge(people=4500, shamans=9, food=50_000)
    )
    assert world.play(Brine="attack cinder by bridge").booked("Brine", "We Are") == {}
    assert world.play(Brine="attack dusk by bridge").booked("Brine", "We Are") == {"food": -6000}


def each(amount):
    return dict.fromkeys(("people", "food", "building", "tech", "magic"), amount) | {"shamans": 2}


def test_the_reward_of_the_god_who_builds():
    world = unlock_and_use("the reward of the god who builds", building=10**9)
    assert world.booked("Aster", "use") == each(50_000)


def test_the_reward_of_the_god_who_feeds():
    world = unlock_and_use("the reward of the god who feeds", food=10**9 + 100)
    assert world.booked("Aster", "use") == each(100_000)


def test_the_reward_of_the_strongest():
    world = unlock_and_use("the reward of the strongest", people=10**9, food=10**10)
    assert world.booked("Aster", "use") == each(100_000)


def test_dont_you_morons_realise():
    mighty = each(600_000) | {"food": 10**7, "shamans": 20, "buildings": {"idol": 100}}
    world = World(
        Aster=mighty, Brine={"shamans": 4, "items": ["the start of something big"]}
    ).play()
    world.play(Aster="use don't you morons realise", Brine="use the start of something big")
    assert (world.Aster.shamans, world.Brine.shamans, world.Cinder.shamans) == (20, 1, 1)


def test_ruling_32_item_that_would_do_nothing_is_kept_and_an_ally_is_a_rival():
    world = World(Aster={"items": ["burning bridges"], "ally": "Brine"}, Brine=bridge())
    assert world.play(Aster="use burning bridges on dusk").Aster.items == ["burning bridges"]
    assert world.play(Aster="use burning bridges on brine").Brine.owns("bridge") == 0
