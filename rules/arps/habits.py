"""Tactics and training that are lent for one turn, as a stand-in's are, and then taken back."""

from . import tactics, training
from .grammar import STOPGAP
from .referee import Referee
from .state import Character, Habits

VERBS = (*tactics.VERBS, "deflect", *training.VERBS)
"""The orders that set something which stands."""


def set_aside(referee: Referee) -> None:
    """Keeps a copy of what stands for each seat whose orders are for this turn only."""
    round, state = referee.round, referee.state
    lending = {seat for seat, _ in round.given(STOPGAP)}
    # In a campaign, a player may be back in the GM's round, before the stand-in's turn is over.
    returning = {seat for seat, _ in round.given(*VERBS)} - lending
    for seat in state.players:
        character = referee.characters[seat]
        if seat in returning:
            _put_back(character)
        elif seat in lending and not character.own_habits:
            character.own_habits = Habits(
                tactics=list(character.tactics),
                deflect=character.deflect,
                focus=character.focus,
                plan=character.plan and character.plan.clone(),
            )


def restore(referee: Referee) -> None:
    """Ends the turn: in the arena with its round, and in a campaign with the GM's answer."""
    for character in referee.characters.values():
        _put_back(character)


def _put_back(character: Character) -> None:
    if own := character.own_habits:
        character.tactics, character.deflect = own.tactics, own.deflect
        character.focus, character.plan = own.focus, own.plan
        character.own_habits = None
