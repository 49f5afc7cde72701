"""Setting a character's fields: a custom start, an adopted game, or a moderator's correction."""

from collections.abc import Mapping
from typing import Any

from pbp.api import RulesError

from . import powers
from .creation import DERIVED
from .data import BASES, HIGHEST, WORDS
from .options import Options
from .state import Character, World

COUNTS = ("damage", "spent", "wins", "draws", "losses")
FIELDS = (*HIGHEST, "skills", "powers", *COUNTS)


def edit(options: Options, state: World, seat: str, fields: Mapping[str, Any]) -> World:
    """No budget binds the host. What is not set is average."""
    state = state.clone()
    if not fields:
        return state
    if seat == state.gm:
        raise RulesError("the GM has no character.")
    character, setting_up = state.characters[seat], bool(state.unmade)
    for key, value in fields.items():
        _set(character, key, value)
    control = character.levels["control"]
    if faults := list(powers.faults(options, bool(state.gm), character.powers, control)):
        raise RulesError(" ".join(faults))
    if character.spent > character.max_ep:
        raise RulesError(f"'spent' cannot be more than the character's {character.max_ep} EP.")
    character.made, character.provisional = True, False
    if setting_up:
        state.due = state.unmade or first_due(state)
        state.round = state.round if state.unmade else max(1, state.round)
    elif state.due != [state.gm] and not state.outcome:
        state.due = state.living or first_due(state)
    return state


def first_due(state: World) -> list[str]:
    return [state.gm] if state.gm else state.living or state.seats


def _set(character: Character, key: str, value: Any) -> None:
    if key in HIGHEST:
        character.levels[key] = _number(key, value, 1, HIGHEST[key])
    elif key in COUNTS:
        setattr(character, key, _number(key, value, 0, 10_000))
    elif key == "skills" and isinstance(value, Mapping):
        for skill, level in value.items():
            name = "education" if skill.lower() == "mind" else skill.lower()
            if name not in WORDS["skills"]:
                raise RulesError(f"there is no skill '{skill}'; choose from {_all('skills')}.")
            _set(character, name, level)
    elif key == "skills":
        raise RulesError("give 'skills' as a table of levels, such as { fighting = 4 }.")
    elif key == "powers":
        character.powers = _powers(value)
    elif key in DERIVED:
        raise RulesError(f"'{key}' is {DERIVED[key]}; set that, or 'damage' or 'spent'.")
    else:
        raise RulesError(f"a character has no '{key}'; choose from {', '.join(FIELDS)}.")


def _number(key: str, value: Any, low: int, high: int) -> int:
    text = str(value)
    if not (text.isdecimal() and len(text) < 9 and low <= int(text) <= high):
        raise RulesError(f"'{key}' must be a whole number from {low} to {high:,}.")
    return int(text)


def _powers(value: Any) -> list[str]:
    given = value if isinstance(value, list) else str(value).split(",")
    names = [" ".join(str(name).lower().replace("_", " ").split()) for name in given]
    for name in filter(None, names):
        if name not in (*WORDS["powers"], *WORDS["effects"], *BASES):
            known = f"{_all('powers')}, {_all('effects')}"
            raise RulesError(f"there is no power '{name}'; choose from {known}.")
    return powers.full_names(filter(None, names))


def _all(kind: str) -> str:
    return ", ".join(WORDS[kind])
