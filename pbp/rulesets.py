"""Finding installed games, and starting one from a host's choices."""

import os
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.metadata import distribution, entry_points
from pathlib import Path
from typing import Any, cast

from pydantic import ValidationError

from . import rulebooks
from .api import Dice, Rules, RulesError, State
from .errors import Refusal, explain, unknown

AnyRules = Rules[Any, Any]
_LONGEST_VALUE = 80


def names() -> list[str]:
    return sorted(entry_points(group="pbp.rules").names)


def first() -> str:
    """The game that the demo plays unless told otherwise: the one named in pbp's own metadata."""
    return next(iter(distribution("pbp-judge").entry_points.select(group="pbp.demo"))).name


@cache
def find(name: str) -> type[AnyRules]:
    """The class that plays a game, by the name that a stored game has for it."""
    if name == rulebooks.RULESET:
        return cast(type[AnyRules], rulebooks.ruleset())
    for entry in entry_points(group="pbp.rules", name=name.strip().lower()):
        try:
            rules = entry.load()
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)[1:]
            own = [f" at {f.filename}:{f.lineno}" for f in frames if "importlib" not in f.filename]
            fault = f"{type(error).__name__}{''.join(own[-1:])}: {error}"
            raise Refusal(
                f"The ruleset '{name}' does not load ({fault}); mend or reinstall it."
            ) from None
        if not (isinstance(rules, type) and issubclass(rules, Rules)):
            raise Refusal(
                f"The ruleset '{name}' points at {entry.value}, which is no pbp.api.Rules."
            )
        return rules
    if os.path.isfile(file := f"{name}{rulebooks.SUFFIX}"):  # noqa: PTH113 (it takes any name)
        raise Refusal(f"There is no ruleset '{name}'; did you mean the rulebook '{file}'?")
    raise unknown("ruleset", name, names())


def named(name: str) -> AnyRules:
    """An installed game under its defaults, or the game in a rulebook file."""
    if rulebooks.names_a_file(name):
        return rulebooks.from_disk(Path(name.strip()))
    if name == rulebooks.RULESET:
        raise Refusal(f"Name a rulebook by the path of its file, which ends in {rulebooks.SUFFIX}.")
    return installed(name)


def installed(name: str) -> AnyRules:
    """An installed game under its defaults."""
    rules = find(name)
    with refusing(f"The options of {rules.title} are wrong: "):
        return rules(rules.options_type())


def configure(name: str, preset: str | None = None, *options: Mapping[str, Any]) -> AnyRules:
    """The rules with their defaults, under a preset, under each layer of `options` in turn."""
    return configured(named(name), preset, *options)


def configured(rules: AnyRules, preset: str | None, *options: Mapping[str, Any]) -> AnyRules:
    """The same, starting from the options that `rules` have."""
    if preset and preset.lower() not in rules.presets:
        raise unknown(f"{rules.title} preset", preset, rules.presets)
    with refusing(f"The options of {rules.title} are wrong: "):
        chosen = rules.options.model_dump(mode="json")
        for layer in (rules.presets[preset.lower()] if preset else {}, *options):
            chosen = merged(chosen, layer)
        changed = rules.options_type.model_validate(chosen)
        return rules if changed == rules.options else type(rules)(changed)


def begin(
    rules: AnyRules,
    seats: Sequence[str],
    start: Mapping[str, Mapping[str, Any]],
    round: int | None = None,
    dice: Dice | None = None,
) -> Any:
    """The first state, dealt with `dice`, and with each seat's starting fields set."""
    if len({seat.casefold() for seat in seats}) < len(seats):
        raise Refusal("Two seats have the same name; give each its own.")
    with refusing():
        state = rules.setup(seats)
        rules.deal_opening(state, dice or Dice(b"deal"))
    for seat, fields in start.items():
        state = edit(rules, state, seat_named(seat, state.seats), fields)
    return state if round is None else state.model_copy(update={"round": round})


def edit(rules: AnyRules, state: State, seat: str, fields: Mapping[str, Any]) -> Any:
    with refusing(f"Cannot set that for {seat}: "):
        return rules.edit(state, seat, {key.lower(): value for key, value in fields.items()})


def seat_named(name: str, seats: Iterable[str]) -> str:
    known = {seat.casefold(): seat for seat in seats}
    if (folded := " ".join(name.split()).casefold()) not in known:
        raise unknown("seat", name, known.values())
    return known[folded]


def changed_options(rules: AnyRules) -> dict[str, tuple[Any, Any]]:
    """Each option that differs from the rulebook, as (the rulebook's value, this game's)."""
    if rulebooks.of(rules):  # Its options are its rulebook.
        return {}
    before = dict(_leaves(rules.options_type().model_dump(mode="json")))
    after = dict(_leaves(rules.options.model_dump(mode="json")))
    return {
        key: (before.get(key), after.get(key))
        for key in before | after
        if before.get(key) != after.get(key) and (key in before or after[key])
    }


def differing_options(one: AnyRules, other: AnyRules) -> list[str]:
    """The names of the options that two sets of the same rules have different values for."""
    if one is other:
        return []
    old, new = (dict(_leaves(rules.options.model_dump(mode="json"))) for rules in (one, other))
    return [key for key in old | new if old.get(key) != new.get(key)]


def house_rules(rules: AnyRules) -> list[str]:
    """Each difference from the rulebook, in the game's own words where it has them."""
    told = (
        rules.tell_house_rule(option) or _as_an_option(option, usual, here)
        for option, (usual, here) in changed_options(rules).items()
    )
    return list(dict.fromkeys(told))


def _as_an_option(option: str, usual: Any, here: Any) -> str:
    name = option.replace("_", " ").replace(".", ", ").capitalize()
    if usual is None:
        return f"{name}: {_in_words(here)}."
    return f"{name}: {_in_words(here)}, where the rulebook has {_in_words(usual)}."


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    if value is None or value == "":
        return "none"
    return str(value) if len(str(value)) <= _LONGEST_VALUE else "its own text"


def merged(base: Mapping[str, Any], layer: Mapping[str, Any]) -> dict[str, Any]:
    """`base` under `layer`, table by table. Keys match in any letter case."""
    result = dict(base)
    spellings = {key.casefold(): key for key in base}
    for given, value in layer.items():
        key = spellings.get(given.casefold(), given)
        under = result.get(key)
        both = isinstance(under, Mapping) and isinstance(value, Mapping)
        result[key] = merged(result[key], value) if both else value
    return result


@contextmanager
def refusing(opening: str = "") -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Refusal(opening + explain(error)) from None
    except RulesError as error:
        raise Refusal(f"{opening}{error}") from None


def _leaves(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
