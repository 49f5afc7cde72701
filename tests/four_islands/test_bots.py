"""What bots do in a given position: war, items and the books that they plan with."""

from random import Random

import pytest

from pbp.api import Brief, Dice
from pbp_rules.four_islands.bots.books import Books
from pbp_rules.four_islands.spending import price
from tests.four_islands.world import World

WAR = {"peace_rounds": 0}


def bot(world, seat):
    brief = Brief(world.rules.areas, [], False, Random(0))
    return "; ".join(one.order.text for one in world.rules.advise(world.state, seat, brief))


def play(world, *bots, **typed):
    return world.play(**{seat: bot(world, seat) for seat in bots}, **typed)


def strong(people, **fields):
    return {"people": people, "building": 4 * people, "food": 50 * people} | fields


@pytest.mark.parametrize("seed", range(5))
def test_the_books_that_bots_plan_with_follow_the_real_rules(seed):
    random = Random(seed)
    world = World("tournament", Aster={"food": 400, "building": 600, "tech": 400, "boosters": []})
    options = world.rules.options
    books = Books.of(options, world.state, "Aster")
    for _ in range(12):
        name = random.choice(["farm", "big bad barracks", "statue", "island wall"])
        cost, orders = price(options, name, "tech", 0, 0), "gather; breed"
        if all(books.stock[key] >= amount for key, amount in cost.items()):
            books.buy(name, 1, cost)
            orders += f"; build 1 {name}"
        books.end_round(breeds=True)
        assert books.force == world.play(Aster=orders).rules.sheets(world.state)["Aster"]


def test_bots_take_the_rarer_affinity_and_leave_a_chosen_one():
    world = World(Aster={"affinity": "tech"}, Brine={"affinity": "tech"})
    choose = world.rules.choose_traits
    assert choose(world.state, "Cinder", Random(0)) == {"affinity": "magic"}
    assert choose(world.state, "Aster", Random(0)) == {}
    assert choose(world.play().state, "Cinder", Random(0)) == {}


def test_a_bot_lands_all_its_people_on_a_weak_rival():
    world = World("tournament", WAR, Aster=strong(1500))
    assert "by boat" in bot(world, "Aster")
    play(play(world, "Aster"), "Aster")
    attack = world.events("battle")[0].data["sides"][0]
    assert world.results == ["conquest"] and attack["force"]["people"] >= 1500


def test_a_bot_reckons_with_the_defenders_ally():
    rivals = {"Brine": strong(2000), "Cinder": strong(2000), "Dusk": strong(5000)}
    assert "attack" in bot(World("tournament", WAR, Aster=strong(3500), **rivals), "Aster")
    rivals["Brine"]["ally"] = "Cinder"
    assert "attack" not in bot(World("tournament", WAR, Aster=strong(3500), **rivals), "Aster")


def two_camps():
    ours = {"Aster": strong(3000, ally="Brine"), "Brine": strong(3000)}
    return World("tournament", WAR, **ours, Cinder=strong(2000, ally="Dusk"), Dusk=strong(2000))


def test_a_bot_sails_after_its_allys_swimmers_and_lands_with_them():
    world = two_camps().play(Brine="attack dusk by swimming")
    for _ in range(3):
        play(world, "Aster", Cinder="defend")
    assert world.results == ["conquest"]
    assert world.events("battle")[0].data["sides"][0]["seats"] == ["Aster", "Brine"]


def test_a_bot_counts_only_on_an_ally_who_has_signed_and_says_when_to_sail():
    assert "attack" not in bot(two_camps(), "Aster")
    world = two_camps().play(Aster="treaty brine 5", Brine="treaty aster 5")
    orders = world.orders("Aster", bot(world, "Aster"))
    [attack] = [order for order in orders if order.verb == "attack"]
    [call] = world.rules.speak(world.state, "Aster", orders, Random(0))
    assert (call.to, attack.word("means")) == ("Brine", "swimming")
    assert attack.word("island") in call.text and "by boat in round 4" in call.text


def test_a_bot_lands_in_the_round_that_it_named():
    world = two_camps().play(Aster="treaty brine 5", Brine="treaty aster 5")
    world.set("Aster", items=["swim faster"])
    orders = world.orders("Aster", bot(world, "Aster"))
    [call] = world.rules.speak(world.state, "Aster", orders, Random(0))
    assert f"in round {play(world, 'Aster').Aster.expedition.lands - 1}" in call.text


def test_a_player_is_told_when_to_sail_after_an_ally():
    world = two_camps().play(Brine="attack dusk by swimming")
    assert "To land with it" not in world.alerts("Aster")
    assert '"attack dusk by boat" now' in world.wait(1).alerts("Aster")


def test_a_bot_defends_its_ally_against_a_bridge_that_is_not_built_yet():
    world = World(
        "balanced", WAR, Aster=strong(2000, ally="Brine"), Brine=strong(500), Dusk=strong(2000)
    )
    play(world, "Aster", Dusk="build 1 bridge; attack brine by bridge")
    assert "repelled" in world.results and world.Brine.islands == ["Brine"]


def test_a_lone_bot_buys_what_saves_its_island():
    world = World("tournament", WAR, Aster={"tech": 130, "buildings": {"boat": 10}})
    world.play(Aster="attack brine by boat")
    assert play(world, "Brine").Brine.islands == ["Brine"]


def test_a_bot_burns_a_rivals_bridge():
    rival = strong(4000, buildings={"bridge": 1})
    world = World("tournament", WAR, Aster=strong(600, items=["burning bridges"]), Brine=rival)
    play(world, "Aster", Brine="attack aster by bridge")
    assert "You have no Bridge" in world.skipped and "Aster" in world.Aster.islands


def test_a_bot_does_not_count_on_a_bridge_that_can_be_burnt():
    rivals = {seat: strong(600) for seat in ("Brine", "Cinder", "Dusk")}
    rivals["Brine"]["items"] = ["burning bridges"]
    world = World("balanced", WAR, Aster=strong(5000, buildings={"bridge": 1}), **rivals)
    assert play(world, "Aster", Brine="use burning bridges on aster").results == ["conquest"]


@pytest.mark.parametrize(("affinity", "giant"), [("magic", "idol"), ("tech", "mecha")])
def test_a_rich_bot_with_a_spare_shaman_raises_a_giant(affinity, giant):
    rich = strong(10_000, shamans=2, affinity=affinity, buildings={"mega farm": 1}) | {
        affinity: 900
    }
    assert play(World("tournament", Aster=rich), "Aster").Aster.owns(giant) == 1


def test_a_bot_takes_the_islands_that_a_beaten_rival_still_holds():
    beaten = {"people": 0, "food": 0, "islands": ["Brine", "Cinder", "Dusk"]}
    world = World("balanced", WAR, Aster=strong(5000), Brine=beaten)
    for _ in range(3):
        play(world, "Aster")
    assert world.state.outcome.winners == ["Aster"]


def test_a_governor_does_not_starve_a_players_people_for_a_war():
    world = World("tournament", WAR, Aster={"food": 100})
    for _ in range(8):
        given = world.orders("Aster", "pass")
        brief = Brief(["economy", "military"], given, False, Random(0))
        advised = [one.order.text for one in world.rules.advise(world.state, "Aster", brief)]
        assert world.play(Aster="; ".join(advised)).booked("Aster", "hunger") == {}


HUGE = dict.fromkeys(["people", "food", "building", "tech", "magic"], 10**400)


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ({}, HUGE),
        ({}, HUGE | {"people": 1}),
        ({}, {"people": 10**400}),
        ({}, dict.fromkeys(HUGE, 0)),
        ({"build_limit": 10**6, "peace_rounds": 10**6}, HUGE),
        ({"build_limit": 1, "round_limit": 2, "victory": "9000 magic"}, {}),
        ({"housing": False, "wipes": False, "buildings": {"boat": {"cost": {"people": 1}}}}, {}),
    ],
)
def test_bots_play_from_any_start_and_under_any_house_rule(options, start):
    world = World(None, options, Aster=start)
    rules, state = world.rules, world.state
    for _ in range(2):
        brief = Brief(rules.areas, [], False, Random(0))
        orders = {s: [one.order for one in rules.advise(state, s, brief)] for s in state.due}
        assert all(orders.values())
        state = rules.resolve(state, orders, Dice(b"")).state
