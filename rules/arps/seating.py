"""Seats that join a game under way, and seats that take a new name."""

from collections import Counter
from collections.abc import Callable

from pbp.api import Grammar, Order, RulesError

from .directions import GROUPS
from .state import Character, World, name_key

GM_SEAT = "gm"
MOST_SEATS = 32

Pair = list[str]


def add_seat(state: World, seat: str) -> World:
    """A copy with one more player, for whom only a set-up round waits at once."""
    if state.outcome:
        raise RulesError("The game is over.")
    if len(state.seats) >= MOST_SEATS:
        raise RulesError(f"ARPS Lite has {MOST_SEATS} seats at most.")
    _check_name(state, seat)
    state = state.clone()
    if not state.gm and state.round > 0:
        _reschedule(state, seat)
    if state.setting_up:
        state.due.append(seat)
    state.seats.append(seat)
    cast = state.characters | {seat: Character()}
    state.characters = {name: cast[name] for name in (*state.players, *state.npcs)}
    return state


def _reschedule(state: World, newcomer: str) -> None:
    """Keeps the open matchday, and plans the rest of the season with the newcomer's bouts in it."""
    season = state.season_of(state.matchday)
    days = [[list(pair) for pair in state.pairings(day)] for day in range(state.matchdays(season))]
    kept, coming = days[: state.matchday + 1], days[state.matchday + 1 :]
    pairs = [pair for day in coming for pair in day] + [[seat, newcomer] for seat in state.seats]
    state.calendar, state.calendar_seasons = kept + _packed(pairs), season


def _packed(pairs: list[Pair]) -> list[list[Pair]]:
    """The pairs as matchdays. Whoever has the most bouts left goes first, so that they are few."""
    days = []
    while pairs:
        left = Counter(seat for pair in pairs for seat in pair)
        day: list[Pair] = []
        busy: set[str] = set()
        for pair in sorted(pairs, key=lambda pair: -left[pair[0]] - left[pair[1]]):
            if busy.isdisjoint(pair):
                day.append(pair)
                busy.update(pair)
        days.append(day)
        pairs = [pair for pair in pairs if pair not in day]
    return days


def rename_seat(
    state: World, old: str, new: str, grammar_of: Callable[[World, str], Grammar]
) -> World:
    """A copy in which a player has a new name, in everyone's tactics and plans too."""
    if old == state.gm:
        raise RulesError("The GM's seat keeps its name, which is what makes the game a campaign.")
    _check_name(state, new, but=old)
    state = state.clone()

    def named(name: str) -> str:
        return new if name == old else name

    state.seats, state.due = list(map(named, state.seats)), list(map(named, state.due))
    state.characters = {named(name): one for name, one in state.characters.items()}
    state.calendar = [[list(map(named, pair)) for pair in day] for day in state.calendar]
    for result in state.results:
        result.pair = list(map(named, result.pair))
        result.winner = result.winner and named(result.winner)
    for fight in state.fights:
        fight.fighters = {named(name): fighter for name, fighter in fight.fighters.items()}
        for fighter in fight.fighters.values():
            fighter.hurt_by = {named(name): hp for name, hp in fighter.hurt_by.items()}
    if state.outcome:
        state.outcome.winners = list(map(named, state.outcome.winners))
    for name, character in state.characters.items():
        for plan in filter(None, (habits.plan for habits in character.all_habits)):
            plan.partner, plan.more_pupils = named(plan.partner), list(map(named, plan.more_pupils))
        grammar = grammar_of(state, name if name in state.seats else state.gm or name)
        for orders in (character.feats, *(habits.tactics for habits in character.all_habits)):
            orders[:] = [_respelt(grammar, order, old, new) for order in orders]
    return state


def _respelt(grammar: Grammar, order: Order, old: str, new: str) -> Order:
    def named(name: str) -> str:
        return new if name_key(name) == name_key(old) else name

    args = dict(order.args)
    if "target" in args:
        args["target"] = named(order.word("target"))
    if "others" in args:
        args["others"] = list(map(named, order.words("others")))
    return order if args == order.args else grammar.order(order.verb, **args)


def _check_name(state: World, name: str, but: str = "") -> None:
    """Raises a RulesError unless orders can tell the name from all others `but` one."""
    if name.casefold() == GM_SEAT:
        raise RulesError("A seat named GM is the game master's, and is settled when a game begins.")
    groups = [word for group, more in GROUPS.items() for word in (group, *more)] if state.gm else []
    for other in (*state.seats, *state.npcs, *groups):
        if other != but and name_key(other) == name_key(name):
            raise RulesError(f'Orders cannot tell {name} from "{other}"; choose another name.')
