"""The arena: a round robin with no GM."""

from pbp.api import Outcome, counted, listing

from . import fights, training
from .referee import Referee
from .state import DRAW, WIN, Fight, World


def bouts(referee: Referee) -> None:
    state = referee.state
    if not state.fights:
        for pair in state.pairings(state.matchday):
            if all(seat in state.living for seat in pair):
                state.fights.append(Fight(fighters={}))
                fights.enlist(referee, state.fights[-1], [pair[:1], pair[1:]])
            else:
                _walk_over(referee, pair)
        for seat in state.living:
            if seat not in state.opponents and seat not in state.unmade:
                referee.tell(f"{seat} has a bye.", seat)
    for fight in list(state.fights):
        fights.fight_on(referee, fight)


def recovery(referee: Referee) -> None:
    if referee.state.fights:
        return
    with referee.booking("Rest after the bout", *referee.characters):
        for character in referee.characters.values():
            character.position = None
            if not character.dead:
                character.damage = character.spent = 0
    if referee.options.training_days:
        training.pass_days(referee, referee.options.training_days)


def table(referee: Referee) -> None:
    """Says who is due next, or who has won."""
    state = referee.state
    if state.fights:
        state.overtime += 1
        state.due = [seat for seat in state.seats if state.fight_of(seat)]
        return
    state.due = state.living
    left = range(state.matchday + 1, state.matchdays(referee.options.seasons))
    if left and len(state.living) > 1:
        return
    for day in left:
        for pair in state.pairings(day):
            _walk_over(referee, pair)
    state.due, state.outcome = [], outcome(state)


def _walk_over(referee: Referee, pair: tuple[str, str]) -> None:
    for side, seat in enumerate(pair):
        if seat in referee.state.living:
            referee.tell(f"{seat} wins without a fight, for {pair[1 - side]} is dead.", seat)
            fights.score(referee, [pair[:1], pair[1:]], side)


def outcome(state: World) -> Outcome:
    """Who has won, by the table as it stands."""
    best = max(state.characters[seat].points for seat in state.seats)
    level = [seat for seat in state.seats if state.characters[seat].points == best]
    mutual = dict.fromkeys(level, 0)
    for result in state.results:
        if not set(result.pair) <= set(level):
            continue
        for seat in result.pair:
            if result.winner == seat:
                mutual[seat] += WIN
            elif not result.winner:
                mutual[seat] += DRAW
    winners = [seat for seat in level if mutual[seat] == max(mutual.values())]
    reason = f"Top of the table with {counted(best, 'point')}"
    if passed := [seat for seat in level if seat not in winners]:
        reason += f", and ahead of {listing(passed)} on their bouts with each other"
    return Outcome(winners=winners, reason=f"{reason}.")
