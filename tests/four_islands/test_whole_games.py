"""Scenarios from an independent model, properties of random games, and the governors."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from bench.bot_games import play
from bench.strategies import four_islands
from bench.strategies.search import Search
from pbp import rulesets
from pbp.api import Brief, Dice
from pbp.kit import scenario
from pbp.kit.random_play import random_orders
from tests.club import SEATS, write

CASES = sorted((Path(__file__).parents[1] / "cases/four-islands").glob("*.json"))


def advice(rules, state, seat, random, areas=("economy", "military"), peaceful=False):
    return [one.order for one in rules.advise(state, seat, Brief(areas, [], peaceful, random))]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_scenario(path):
    written = scenario.load(path)
    assert written.expect
    assert scenario.play(written).differences == []


@pytest.mark.parametrize("seed", range(30))
def test_random_game_keeps_the_books(seed):
    random, rules = Random(seed), rulesets.configure("four-islands")
    start = {
        seat: {
            key: random.choice([100, 2000, 60_000])
            for key in ("people", "food", "building", "tech", "magic")
        }
        | {
            "shamans": random.randint(1, 4),
            "buildings": {"bridge": 1, "boat": 50, "worship house": 1},
        }
        for seat in SEATS
    }
    state = rulesets.begin(rules, SEATS, start | {"Aster": start["Aster"] | {"ally": "Brine"}})
    while not state.outcome and state.round <= 25:
        grammars = {seat: rules.grammar(state, seat) for seat in state.due}
        orders = {
            seat: random_orders(g, random) + random_orders(g, random)
            for seat, g in grammars.items()
        }
        played = rules.resolve(state, orders, Dice(b""))
        before, after = rules.sheets(state), rules.sheets(played.state)
        booked = Counter()
        for entry in played.ledger:
            booked[entry.seat, entry.key] += entry.amount
        for seat, sheet in after.items():
            assert min(sheet.values()) >= 0
            assert sheet == {key: value + booked[seat, key] for key, value in before[seat].items()}
        assert rules.resolve(state, dict(reversed(orders.items())), Dice(b"")).state == played.state
        # Nor does it matter who sits where.
        reseated = {"seats": state.seats[::-1], "tribes": dict(reversed(state.tribes.items()))}
        assert (
            rules.sheets(rules.resolve(state.model_copy(update=reseated), orders, Dice(b"")).state)
            == after
        )
        state = played.state


def test_hundred_rounds_of_boats_are_stored_rendered_and_replayed(club):
    fallen = {"islands": ["Cinder", "Dusk"]}
    club.new(
        start={"Aster": fallen},
        seats=dict.fromkeys(SEATS, "bot") | {"Aster": "a@example.org", "Brine": "b@example.org"},
    )
    club.reply("b@example.org", "away until 1 March")
    club.host("order for Brine: pass")
    for number in range(100):
        boats = club.show()["sheets"]["Aster"]["building"] // 10
        orders = f"build {boats:,} boats" if number else "build 5 farms\nbuild max boats"
        club.send(write("a@example.org", orders, club.last("a@example.org")))
    building = club.show()["sheets"]["Aster"]["building"]
    assert building > 10**100
    assert f"Building:  {building:,}" in club.last("a@example.org").first_screen
    verdict = club.verify()
    assert (verdict.replayed, verdict.faults) == (100, [])


@pytest.mark.parametrize("preset", [None, "balanced", "tournament"])
@pytest.mark.parametrize("affinity", ["tech", "magic"])
def test_governor_keeps_an_idle_tribe_fed_for_30_rounds(affinity, preset):
    rules = rulesets.configure("four-islands", preset)
    state = rulesets.begin(rules, SEATS, {"Aster": {"affinity": affinity}})
    for _ in range(30):
        orders = advice(rules, state, "Aster", Random(0), peaceful=True)
        played = rules.resolve(state, {"Aster": orders}, Dice(b""))
        state = played.state
        assert not any(e.seat == "Aster" and e.reason == "hunger" for e in played.ledger)
        assert not any(e.kind == "skipped" for e in played.events)
    assert state.tribes["Aster"].people >= 100


@pytest.mark.parametrize("preset", [None, "balanced"])
def test_bot_beats_three_random_players_in_nine_of_ten_games(preset):
    rules, wins = rulesets.configure("four-islands", preset, {"round_limit": 40}), 0
    games = range(20)[preset is None :: 2]
    for seed in games:
        random, bot = Random(seed), SEATS[seed // 2 % 4]
        state = rulesets.begin(
            rules, SEATS, {s: {"affinity": random.choice(["tech", "magic"])} for s in SEATS}
        )
        while not state.outcome:
            orders = {seat: random_orders(rules.grammar(state, seat), random) for seat in state.due}
            orders[bot] = advice(rules, state, bot, random)
            state = rules.resolve(state, orders, Dice(b"")).state
        wins += state.outcome.winners == [bot]
    assert wins >= 0.9 * len(games)


@pytest.mark.parametrize("preset", ["balanced", "tournament"])
def test_barracks_without_a_farm_do_not_beat_the_bots(preset):
    search = Search(rulesets.configure("four-islands", preset), four_islands, Random(0))
    assert search.measure(four_islands.KNOWN[0], range(2)).wins == 0


def test_bots_finish_a_game():
    *_, last = play(rulesets.configure("four-islands", "tournament"), seed=1)
    assert last.state.outcome
