"""Setting a character's fields: a custom start, an adopted game, or a moderator's correction."""

from collections.abc import Mapping
from typing import Any

from pbp.api import Change, Illegal, RulesError

from . import belongings, powers
from .creation import DERIVED
from .data import BASES, HIGHEST, MOST_MONEY, SKILLS, WORDS
from .options import Options
from .state import Character, World

COUNTS = ("damage", "spent", "wins", "draws", "losses")
MOST_COUNT = 10_000
BUILD = (*HIGHEST, "skills", "powers")
GAUGES = ("hp", "ep")
BELONGINGS = ("money", "items")
FIELDS = (*BUILD, *GAUGES, *COUNTS, *BELONGINGS)
_FOLLOWS = {
    "guard": "'guard' is 2 × Strength; set that.",
    "points": "'points' follow from 'wins' and 'draws'; set those.",
    "xp": "'xp' is the sum of all that was earned; set a level, or let the GM \"award\" some.",
}
_NOT_YET = "{} has no character yet. One that is sent is made when the round closes."
_NO_CHARACTER = "the GM has no character."


def editable_fields(view: World, seat: str) -> dict[str, Any]:
    if seat == view.gm or _is_still_to_come(view, seat):
        return {}
    character = view.characters[seat]
    fields: dict[str, Any] = dict(character.levels)
    fields["skills"] = {skill: character.levels[skill] for skill in SKILLS}
    fields["powers"] = list(character.powers)
    fields |= {key: getattr(character, key) for key in (*GAUGES, *COUNTS)}
    if view.gm:
        fields["money"] = character.money
        fields["items"] = [name for name, count in character.items.items() for _ in range(count)]
    return fields


def _is_still_to_come(state: World, seat: str) -> bool:
    """Whether the seat joined late, and its player has yet to have a character."""
    return not state.characters[seat].made and not state.setting_up


def apply_change(options: Options, state: World, seat: str, change: Change) -> World:
    """As any game does it, but powers and items go by their short names too."""
    if seat == state.gm:
        raise RulesError(_NO_CHARACTER)
    if _is_still_to_come(state, seat):
        raise RulesError(_NOT_YET.format(seat))
    if change.key in _FOLLOWS or (change.key in BELONGINGS and not state.gm):
        return edit(options, state, seat, {change.key: change.value})  # Which says why not.
    character, value = state.characters[seat], change.value
    if change.sign == "-" and isinstance(value, str) and change.key == "items":
        state = state.clone()
        try:
            belongings.remove_item(seat, state.characters[seat], *belongings.counted_item(value))
        except Illegal as why:
            raise RulesError(str(why)) from None
        return state
    if change.sign == "-" and isinstance(value, str) and change.key == "powers":
        alike = [power for power in character.powers if power.endswith(f" {value.lower()}")]
        change = Change(change.key, "-", alike[0] if len(alike) == 1 else value)
    return edit(options, state, seat, change.as_fields(editable_fields(state, seat)))


def edit(options: Options, state: World, seat: str, fields: Mapping[str, Any]) -> World:
    """A copy of the state with a character's fields set. No budget binds, and the rest is average.

    Money and items alone leave a character still to be made by its player.
    """
    before, state = state, state.clone()
    if not fields:
        return state
    if seat == state.gm:
        raise RulesError(_NO_CHARACTER)
    character, own = state.characters[seat], fields.keys() - {*BELONGINGS}
    if own != fields.keys() and not state.gm:
        raise RulesError("the arena has no money and no items.")
    if own and _is_still_to_come(state, seat):
        raise RulesError(_NOT_YET.format(seat))
    if own and own <= {*GAUGES} and not character.made:
        key = min(own)
        raise RulesError(f"'{key}' starts at {DERIVED[key]}, and {seat} has no character yet.")
    # HP and EP come last, since the most that they can be follows from the levels.
    for key in sorted(fields, key=lambda key: key in GAUGES):
        _set(character, key, fields[key])
    if "hp" in fields and character.hp < 0 and not (state.gm or options.lethal):
        raise RulesError("in this arena 'hp' stops at 0.")
    control = character.levels["control"]
    if faults := list(powers.faults(options, bool(state.gm), character.powers, control)):
        raise RulesError(" ".join(faults))
    if character.spent > character.max_ep:
        raise RulesError(f"'spent' cannot be more than the character's {character.max_ep} EP.")
    character.made = character.made or bool(own)
    if own & {*BUILD}:
        character.provisional = False
    _settle_who_is_due(before, state, seat)
    return state


def _settle_who_is_due(before: World, state: World, seat: str) -> None:
    """An edit may end the set-up round, kill a character or revive one. It moves nobody else."""
    if state.outcome or state.is_gms_round:
        return
    if before.setting_up:
        state.due = [name for name in state.due if name in state.unmade]
        if not state.due:
            state.due, state.round = first_due(state), max(1, state.round)
        return
    due = set(state.due)
    if state.characters[seat].dead:
        due.discard(seat)
    elif before.characters[seat].dead and (state.gm or not state.fights or state.fight_of(seat)):
        due.add(seat)
    state.due = [name for name in state.seats if name in due] or first_due(state)


def first_due(state: World) -> list[str]:
    return [state.gm] if state.gm else state.living or state.seats


def _set(character: Character, key: str, value: Any) -> None:
    if key in HIGHEST:
        character.levels[key] = _number(key, value, 1, HIGHEST[key])
    elif key in COUNTS:
        setattr(character, key, _number(key, value, 0, MOST_COUNT))
    elif key == "hp":
        lowest = character.max_hp - MOST_COUNT
        character.damage = character.max_hp - _number(key, value, lowest, character.max_hp)
    elif key == "ep":
        character.spent = character.max_ep - _number(key, value, 0, character.max_ep)
    elif key == "money":
        character.money = _number(key, value, 0, MOST_MONEY)
    elif key == "items":
        _set_items(character, value)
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
    elif key in _FOLLOWS:
        raise RulesError(_FOLLOWS[key])
    else:
        raise RulesError(f"a character has no '{key}'; choose from {', '.join(FIELDS)}.")


def _number(key: str, value: Any, low: int, high: int) -> int:
    text = str(value)
    is_whole = text.removeprefix("-").isdecimal() and len(text) < 20
    if is_whole and int(text) > high and key in GAUGES:
        raise RulesError(f"'{key}' can be {high} at most for this character, not {text}.")
    if not (is_whole and low <= int(text) <= high):
        raise RulesError(f"'{key}' must be a whole number from {low} to {high:,}.")
    return int(text)


def _set_items(character: Character, value: Any) -> None:
    character.items = {}
    names = value if isinstance(value, list) else str(value).split(",")
    try:
        for name in filter(None, (str(name).strip() for name in names)):
            belongings.add_item(character, *belongings.counted_item(name))
    except Illegal as why:
        raise RulesError(str(why)) from None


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
