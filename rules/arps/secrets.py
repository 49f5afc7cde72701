"""What a seat may not see: a rival's plans in the arena, and a hidden NPC's figures with a GM."""

from typing import Any

from .state import Character, Fight, Fighter, World

_APPARENT_HP = {
    "unhurt": 20,
    "hurt": 14,
    "badly hurt": 8,
    "barely standing": 4,
    "out": 0,
    "dead": -2,
}
"""The HP of an average person who looks so. A hidden NPC passes for one."""


def looks(character: Character) -> str:
    """How hurt a character is, as anyone can see."""
    if character.out:
        return "dead" if character.dead else "out"
    if 4 * character.hp < character.max_hp:
        return "barely standing"
    if 2 * character.hp < character.max_hp:
        return "badly hurt"
    return "hurt" if character.damage else "unhurt"


def condition(character: Character) -> str:
    """Its looks as the rest of a sentence, as in "looks badly hurt"."""
    return f"{'is' if character.out else 'looks'} {looks(character)}"


def apparent_hp(character: Character) -> tuple[int, int]:
    """The HP, and the most HP, that a hidden NPC seems to have."""
    return _APPARENT_HP[looks(character)], _APPARENT_HP["unhurt"]


def view(state: World, seat: str | None) -> World:
    """The state as a seat sees it, or the public. The end of a campaign reveals every NPC."""
    if not state.gm:
        return _without_plans(state, seat)
    hidden = {name for name, character in state.characters.items() if character.secret}
    if not hidden or seat == state.gm or state.outcome:
        return state
    characters = {
        name: _stand_in(character) if name in hidden else character
        for name, character in state.characters.items()
    }
    fights = [_veiled(fight, hidden) for fight in state.fights]
    return state.model_copy(update={"characters": characters, "fights": fights})


def _without_plans(state: World, seat: str | None) -> World:
    sealed: dict[str, Any] = {"tactics": [], "deflect": 0, "focus": "", "plan": None}
    characters = {
        name: character if name == seat else character.model_copy(update=sealed)
        for name, character in state.characters.items()
    }
    return state.model_copy(update={"characters": characters})


def _stand_in(npc: Character) -> Character:
    """An average person with the NPC's looks.

    It is not `present`, so that a template which knows nothing of `looks` leaves it out, and does
    not print figures that are false.
    """
    hp, most = apparent_hp(npc)
    seen = looks(npc) if npc.present else ""
    # Of an NPC who is off the scene, the players do not even see how it heals.
    damage = most - hp if npc.present else 0
    return Character(made=True, secret=True, present=False, looks=seen, damage=damage)


def _veiled(fight: Fight, hidden: set[str]) -> Fight:
    if hidden.isdisjoint(fight.fighters):
        return fight
    fighters = {}
    for name, fighter in fight.fighters.items():
        if name in hidden:
            fighter = Fighter(side=fighter.side, levels=Character().levels, yielded=fighter.yielded)
        fighters[name] = fighter.model_copy(update={"initiative": []})
    return fight.model_copy(update={"fighters": fighters})
