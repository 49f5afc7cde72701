"""Changing one of the rules' options in a game under way."""

import tomllib
from collections.abc import Mapping
from typing import Any

from ... import rulebooks, rulesets
from ...api import Dice
from ...errors import Refusal, unknown
from ...rulesets import AnyRules
from .game import LoadedGame
from .history import rules_of
from .settings import Settings, as_a_switch


def coming_rules(game: LoadedGame) -> AnyRules:
    """The rules that the round after the open one will be played under."""
    return rules_of(game.row, game.round.next_options or game.round.options)


def with_option(game: LoadedGame, name: str, written: str) -> tuple[str, AnyRules]:
    """The option's own spelling, and the coming rules with it changed. Raises a Refusal."""
    coming = coming_rules(game)
    option, rules = changed(coming, name, written)
    with rulesets.refusing("That option cannot be set so: "):
        rules.check_new_options(game.state, game.rules.options)
    if rules.options == coming.options:
        raise Refusal(f"{option} is set so already.")
    if rules.needs_game_master() != coming.needs_game_master():
        raise Refusal("Whether a game needs a game master cannot change once it has begun.")
    if rules.keeps_secrets(game.state) != game.keeps_secrets:
        raise Refusal("Whether a game has secrets cannot change once it has begun.")
    try_out(game, rules)
    return option, rules


def changed(rules: AnyRules, name: str, written: str) -> tuple[str, AnyRules]:
    """The option's own spelling, and the rules with it changed. Raises a Refusal."""
    options = rules.options.model_dump(mode="json")
    path, old = _find(options, name)
    if rulebooks.of(rules):
        _check_is_in_the_rulebook(options, path)
    value = _value(written, old)
    for part in reversed(path):
        value = {part: value}
    with rulesets.refusing("That option cannot be set so: "):
        new = type(rules)(rules.options_type.model_validate(rulesets.merged(options, value)))
    return ".".join(path), new


def _find(options: Mapping[str, Any], name: str) -> tuple[list[str], Any]:
    """The keys that lead to an option, and its value now. A table may gain a new key."""
    path: list[str] = []
    value: Any = options
    for part in name.split("."):
        if not isinstance(value, Mapping):
            raise Refusal(f"The option '{'.'.join(path)}' has no parts.")
        known = {_plain(key): key for key in value}
        if not path and _plain(part) not in known:
            raise unknown("setting or option", part, [*Settings.model_fields, "thread", *value])
        path.append(known.get(_plain(part), part.strip()))
        value = value.get(path[-1], {})
    return path, value


def _check_is_in_the_rulebook(options: Mapping[str, Any], path: list[str]) -> None:
    """Refuses a thing, an action or a key that is not there, which is likelier a slip than new."""
    kind = {"things": "thing", "actions": "action", "sheet": "key"}.get(path[0])
    if kind and path[1:] and path[1] not in options[path[0]]:
        raise unknown(kind, path[1], options[path[0]])


def _plain(key: str) -> str:
    return " ".join(key.casefold().replace("_", " ").replace("-", " ").split())


def _value(written: str, old: Any) -> Any:
    """A value as a person or a TOML file writes it. It is never the name of a file."""
    if written.startswith("@"):
        raise Refusal("A message cannot name a file. Write the value itself.")
    if isinstance(old, bool):
        return as_a_switch(written)
    if written.replace(",", "").isdecimal() and not isinstance(old, str | list):
        return int(written.replace(",", "")[:100])
    try:
        return tomllib.loads(f"value = {written}")["value"]
    except (ValueError, RecursionError):
        return None if written.lower() == "none" and not isinstance(old, str) else written


def try_out(game: LoadedGame, rules: AnyRules) -> None:
    """Plays a round in which everyone passes, so that no option can leave the game stuck."""
    state = game.state
    try:
        rules.sheets(rules.resolve(state, {}, Dice(b"trial")).state)
        for seat in state.seats:
            rules.grammar(rules.view(state, seat), seat)
    except Exception as error:
        raise Refusal(
            f"{rules.title} cannot go on from here with that option ({type(error).__name__})."
        ) from error
