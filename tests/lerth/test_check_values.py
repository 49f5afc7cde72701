"""The figures and check values of the rulings."""

from collections import Counter
from itertools import product

import pytest

from tests.lerth.world import HORK, Game, Loaded, army


@pytest.mark.parametrize(
    ("attack", "defence", "percents"),
    [
        (3, 3, (21, 9, 21, 49)),
        (2, 5, (10, 10, 40, 40)),
        (4, 2, (32, 8, 12, 48)),
        (7, 8, (14, 56, 24, 6)),
    ],
)
def test_every_pair_of_rolls_gives_the_published_odds(attack, defence, percents):
    # A galleon against a transport, which never attacks, makes exactly one exchange.
    units = {"galleon": {"attack": attack}, "transport": {"defence": defence, "hp": 9}}
    game = Game(
        options={"units": units, "battle_passes": 1},
        Hal=army("galleon E-12"),
        Jorg=army("transport E-12"),
    )
    outcomes = Counter()
    for rolls in product(range(1, 11), repeat=2):
        after = game.rules.resolve(game.state, {}, Loaded(rolls)).state.nations
        outcomes[9 - after["Jorg"].units[0].hp, 2 - after["Hal"].units[0].hp] += 1
    assert outcomes == dict(zip([(2, 0), (1, 0), (0, 1), (0, 0)], percents, strict=True))


def test_fifteen_of_the_hundred_revival_rolls_succeed():
    game = Game(Hal=army("2 knight O-6"))
    risen = [
        roll
        for roll in range(1, 101)
        if game.rules.resolve(game.state, {}, Loaded([1, 10, 1, 10], [roll]))
        .state.nations[HORK]
        .units
    ]
    assert risen == list(range(1, 16))


@pytest.mark.parametrize(
    ("seat", "kind", "terrain", "research", "stats"),
    [
        ("Loral", "soldier", {"plain"}, [], (1, 2)),
        ("Loral", "archer", {"forest"}, ["bows", "armor"], (7, 4)),
        ("Hal", "soldier", {"forest", "plain"}, [], (4, 4)),
        ("Hal", "wizard", {"mountain"}, [], (3, 5)),
        ("Hal", "wizard", {"plain"}, ["books"], (6, 8)),
        ("Hillva", "knight", {"forest", "mountain"}, [], (4, 4)),
        # The other races and researches.
        ("Hillva", "knight", {"plain"}, ["swords", "armor"], (4, 4)),
        ("Rorg", "soldier", {"mountain"}, ["swords"], (5, 3)),
        ("Rorg", "wizard", {"plain"}, ["armor"], (5, 5)),
        (HORK, "wizard", {"forest"}, [], (5, 5)),
        ("Rat Empire", "archer", {"forest"}, ["swords"], (4, 2)),
        ("Hal", "galleon", set(), ["wood"], (2, 3)),
        ("Loral", "transport", set(), ["wood"], (0, 2)),
    ],
)
def test_a_units_stats_in_its_sector(seat, kind, terrain, research, stats):
    game = Game(**{seat: {"research": research}})
    options = game.rules.options
    sector = next(name for name, s in options.atlas.sectors.items() if set(s.terrain) == terrain)
    assert options.stats(game[seat], kind, sector) == stats


def test_hals_first_five_rounds():
    game = Game()
    for orders, sheet in [
        ("build 5 mine capital", (5, 0, 33_000, 23_000)),
        ("pass", (60, 0, 36_300, 26_300)),
        ("research mining; build 2 mine capital; build farm capital", (58, 0, 39_930, 23_930)),
        ("build 3 mine capital; recruit 2 soldier capital", (118, 0, 41_723, 19_723)),
        ("build farm capital; recruit soldier capital", (253, 0, 44_795, 20_795)),
    ]:
        assert game.play(Hal=orders).sheet("Hal", "gold", "food", "civilians", "idle") == sheet
        assert not game.skipped
    assert game.hp("Hal") == [3, 3, 2]


def test_the_plague_from_infection_through_cure_to_reinfection():
    game = Game(Hal={"gold": 100, "food": 10, "allies": ["Hork"]}, Hork=army("soldier H-12"))
    civilians = [
        game.play(Hal="treat" if round == 3 else "pass").sheet("Hal", "civilians")
        for round in range(1, 9)
    ]
    assert civilians == [30_000, 28_500, 28_500, 28_500, 28_500, 29_925, 31_421, 34_563]
    assert game.sheet("Hal", "gold", "food") == (100 + 8 * 5 - 5 * 10, 5)
    assert not game.wait(4)["Hal"].plague
    assert game.play()["Hal"].plague.caught == 13


@pytest.mark.parametrize(
    ("kind", "stats", "gold", "people", "food", "lumber"),
    [
        ("soldier", (3, 3, 3), 10, 1000, 1, 0),
        ("archer", (4, 2, 2), 10, 1000, 1, 0),
        ("knight", (4, 4, 4), 30, 1000, 1, 0),
        ("wizard", (5, 6, 4), 50, 1, 0, 0),
        ("transport", (0, 1, 1), 5, 500, 0, 2),
        ("galleon", (2, 2, 2), 10, 1000, 0, 2),
    ],
)
def test_what_each_unit_costs_to_raise_and_keep(kind, stats, gold, people, food, lumber):
    game = Game(Rats=army()).play(Rats=f"recruit {kind}")
    (unit,) = game["Rats"].units
    assert (*game.rules.options.stats(game["Rats"], kind, unit.sector), unit.hp) == stats
    spent = (55 - gold, people, 100 - food, 100 - lumber)
    assert game.sheet("Rats", "gold", "military", "food", "lumber") == spent


def test_research_prices_and_the_human_discount():
    prices = {"swords": 30, "armor": 40, "bows": 30, "books": 40, "wood": 30}
    for topic, price in (prices | {"saws": 30, "farming": 20, "mining": 30}).items():
        game = Game().play(Hal=f"research {topic}", Lara=f"research {topic}")
        assert 55 - game["Lara"].gold == price
        assert 55 - game["Hal"].gold == price * 9 // 10


def test_the_twelve_nations():
    game = Game()
    assert {s: (game[s].race, game.sheet(s, "population") // 1000) for s in game.state.seats} == {
        "Lill Empire": ("human", 35),
        "Hal": ("human", 30),
        "Jorg": ("human", 20),
        "Loral": ("elf", 30),
        "Ander": ("elf", 30),
        "Noirth Elves": ("elf", 15),
        "Hillva": ("dwarf", 30),
        "Mounta": ("dwarf", 25),
        "Rorg": ("orc", 25),
        "Lara": ("orc", 20),
        "Rat Empire": ("skaven", 20),
        "Hork Empire": ("undead", 18),
    }
