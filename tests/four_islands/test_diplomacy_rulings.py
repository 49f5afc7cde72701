from tests.four_islands.world import QUIET, World


def allies(**start):
    """Aster and Brine, long past their Friendship."""
    old = {"boosters": [*QUIET, "friendship"]}
    start["Aster"] = old | {"ally": "Brine"} | start.get("Aster", {})
    start["Brine"] = old | start.get("Brine", {})
    return World(**start)


def test_ruling_14_offer_stands_through_the_next_round():
    world = World().play(Aster="ally brine", Cinder="ally dusk")
    assert "Aster offers an alliance" in " ".join(world.rules.alerts(world.state, "Brine"))
    assert world.play(Brine="ally aster").Aster.ally == "Brine"
    assert world.play(Dusk="ally cinder").Dusk.ally is None


def test_ruling_14_a_new_offer_replaces_the_last():
    world = World().play(Aster="ally brine").play(Aster="ally cinder", Brine="ally aster")
    assert world.Aster.ally is None


def test_ruling_14_one_ally_at_a_time_but_a_break_comes_first():
    assert allies().play(Aster="ally cinder", Cinder="ally aster").Aster.ally == "Brine"
    world = allies().play(Aster="ally cinder", Brine="break", Cinder="ally aster")
    assert (world.Aster.ally, world.Brine.ally) == ("Cinder", None)


def test_ruling_15_loans_are_for_allies_capped_and_debited_first():
    world = allies().play(Aster="lend 500 tech", Brine="lend 150 tech", Cinder="lend 5 tech")
    assert (world.Aster.tech, world.Brine.tech, world.Cinder.tech) == (100, 100, 100)
    assert world.Brine.debt == {"tech": 100}


def test_ruling_15_repayment_at_once_or_each_round():
    world = allies().play(Aster="lend 50 tech; lend 40 magic")
    world.play(Brine="repay 20 tech each round; repay 99 magic")
    assert (world.Aster.tech, world.Aster.magic) == (70, 100)
    assert [world.play().Aster.tech for _ in range(3)] == [90, 100, 100]


def test_ruling_15_debt_blocks_treaties_and_dies_with_the_alliance():
    world = allies().play(Aster="lend 50 tech").play(Aster="treaty brine 5", Brine="treaty aster 5")
    assert world.Aster.treaties == {}
    assert world.play(Brine="break").Brine.debt == {}


def test_ruling_16_sponsor_pays_and_the_yield_is_split_while_allied():
    world = allies().play(Aster="build 1 small magic researcher for brine")
    assert (world.Aster.tech, world.Aster.magic, world.Brine.tech, world.Brine.magic) == (
        0,
        92,
        100,
        113,
    )
    world.play(Aster="break")
    assert (world.Aster.magic, world.Brine.magic) == (92, 138)


def test_ruling_16_gift_arrives_after_spending_and_is_no_giant():
    world = allies(Aster={"building": 600, "people": 300, "tech": 600, "shamans": 2})
    world.play(Aster="build 1 worship house for brine; build 1 mecha for brine", Brine="ordain")
    assert (world.Brine.shamans, world.Brine.owns("worship house"), world.Brine.giants) == (
        1,
        1,
        [],
    )


def test_ruling_17_shorter_term_applies_and_launches_are_refused():
    world = World().play(Aster="treaty brine 9").play(Brine="treaty aster 2")
    assert world.play(Aster="attack brine by swimming").Aster.expedition is None
    assert world.play(Aster="attack brine by swimming").Aster.expedition


def test_ruling_17_ten_rounds_at_most_two_a_game_and_never_twice():
    world = World().play(
        Aster="treaty brine 30; treaty cinder 1", Brine="treaty aster 12", Cinder="treaty aster 1"
    )
    assert world.Aster.treaties == {"Brine": 10, "Cinder": 1}
    world.play(Aster="treaty dusk 3", Dusk="treaty aster 3", Cinder="treaty aster 3")
    assert world.Aster.treaties == {"Brine": 10, "Cinder": 1}


def test_ruling_17_an_earlier_launch_bars_a_treaty():
    world = World().play(Aster="attack brine by swimming")
    assert world.play(Aster="treaty brine 3", Brine="treaty aster 3").Aster.treaties == {}


def test_order_that_needs_consent_is_conditional_in_a_preview():
    world = World()
    grammar = world.rules.grammar(world.state, "Aster")
    orders = [
        grammar.order("ally", island="Brine"),
        grammar.order("lend", amount=5, resource="food"),
    ]
    kinds = [
        e.kind
        for e in world.rules.preview(world.state, "Aster", orders).events
        if e.line is not None
    ]
    assert kinds == ["note", "note"]
