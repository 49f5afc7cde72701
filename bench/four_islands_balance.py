"""Plays seeded games of Four Islands between bots, and prints the figures on the game's page."""

import argparse
import time
from collections import Counter
from statistics import median

from pbp import rulesets
from pbp.api import Round
from pbp_rules.four_islands.state import Islands

from .bot_games import MOST_ROUNDS, play

WATCHED = ("bridge", "idol", "mecha")


def deeds(played: Round[Islands]) -> Counter[str]:
    """What the bots did in a round, of all that the rulebook offers beside buying income."""
    found: Counter[str] = Counter()
    for event in played.events:
        if event.kind == "battle":
            found[f"battle: {event.data['result']}"] += 1
            if event.data["sides"][0]["seats"][1:]:
                found["battle: two allies landed together"] += 1
    for seat, orders in played.orders.items():
        for order in orders:
            if order.word("building") in WATCHED:
                found[f"built: {order.word('building')}"] += 1
            elif order.verb in ("use", "break"):
                found[f"ordered: {order.verb}"] += 1
        if played.state.tribes[seat].ally and any(order.verb == "ally" for order in orders):
            found["entered an alliance"] += 1
    return found


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bench.four_islands_balance", description=__doc__
    )
    parser.add_argument("--preset", help="the rulebook as written if left out")
    parser.add_argument("--set", action="append", default=[], metavar="OPTION=NUMBER")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1)
    arguments = parser.parse_args()
    options = {name: int(value) for name, value in (one.split("=") for one in arguments.set)}
    rules = rulesets.configure("four-islands", arguments.preset, options)
    wins: Counter[str] = Counter()
    games_with: Counter[str] = Counter()
    lengths, undecided = [], []
    turns, hungry, started = 0, 0, time.process_time()
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.games):
        done: Counter[str] = Counter()
        for played in play(rules, seed):
            done += deeds(played)
            turns += sum(map(bool, played.orders.values()))
            hungry += len({entry.seat for entry in played.ledger if entry.reason == "hunger"})
        state = played.state
        if not state.outcome:
            undecided.append(seed)
        lengths.append(state.round - 1)
        games_with.update(done.keys())
        if any(tribe.treaties for tribe in state.tribes.values()):
            games_with["signed a treaty"] += 1
        for seat in state.outcome.winners if state.outcome else []:
            wins.update([seat, state.tribes[seat].affinity])
    print(f"Wins of two tribes of each affinity: tech {wins['tech']}, magic {wins['magic']}")
    print("Wins by seat:", ", ".join(f"{seat} {wins[seat]}" for seat in rules.sample_seats))
    print(f"Seeds undecided after {MOST_ROUNDS} rounds: {undecided or 'none'}")
    print(f"Rounds: least {min(lengths)}, median {median(lengths):g}, most {max(lengths)}")
    print(f"Turns in which People starved: {hungry / turns:.0%}")
    for deed, games in sorted(games_with.items()):
        print(f"In {games} games, {deed}")
    print(f"CPU for one bot's turn: {(time.process_time() - started) / turns * 1000:.0f} ms")


if __name__ == "__main__":
    main()
