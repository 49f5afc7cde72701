"""Changing one of the rules' options in a game under way."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ... import rulebooks, rulesets
from ...api import Dice, listing
from ...errors import Refusal, unknown
from ...rulesets import AnyRules
from .game import LoadedGame
from .history import RoundOptions, rules_of
from .settings import Settings, as_a_switch

_SMALL_WORDS = frozenset({"the", "a", "an", "of", "for"})
_MOST_SUGGESTED = 8
_MOST_IN_A_REPORT = 5


def coming_rules(game: LoadedGame) -> AnyRules:
    """The rules that the round after the open one will be played under."""
    return rules_of(game.row, game.round.next_options or game.round.options)


def set_by_hand(game: LoadedGame) -> list[str]:
    """The options of the coming rules whose values come from `!set`."""
    stored = game.round.next_options or game.round.options
    return RoundOptions.load(stored).by_hand if stored else []


def settings_undone(game: LoadedGame, rules: AnyRules) -> dict[str, str]:
    """The values from `!set` that other rules lack, each by its option and as it is written."""
    coming = coming_rules(game)
    values = {option: _written(coming, option) for option in set_by_hand(game)}
    return {option: value for option, value in values.items() if _written(rules, option) != value}


def _written(rules: AnyRules, option: str) -> str:
    """An option's value, or "none" if the rules have no such option."""
    try:
        _, value = _find(rules.options.model_dump(mode="json"), option)
    except Refusal:
        return "none"
    if value is None or value == {}:
        return "none"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def news_of_rules(game: LoadedGame, told: Sequence[str]) -> list[str]:
    """What is new in the rules of the round that opens, apart from what is `told` already."""
    closed = game.last_closed()
    if not closed or closed.options == game.round.options or game.state.outcome:
        return []
    old, new = game.rules_of(closed), game.rules
    old_book, new_book = rulebooks.of(old), rulebooks.of(new)
    if old_book and new_book:
        changes = new_book.differences_from(old_book)
    else:
        differing = rulesets.differing_options(old, new)
        changes = [
            new.tell_house_rule(one) or f"{one} is {_written(new, one)}." for one in differing
        ]
    news = [one for one in dict.fromkeys(changes) if not any(one in text for text in told)]
    if not news:
        return []
    more = ['"!rules" has the rest.'] if news[_MOST_IN_A_REPORT:] else []
    return [
        f"The rules change from round {game.round.number} on.",
        *news[:_MOST_IN_A_REPORT],
        *more,
    ]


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
    path, old = _find(options, _meant(options, name))
    if rulebooks.of(rules):
        _check_is_in_the_rulebook(options, path)
    value = _value(written, old)
    for part in reversed(path):
        value = {part: value}
    with rulesets.refusing("That option cannot be set so: "):
        new = type(rules)(rules.options_type.model_validate(rulesets.merged(options, value)))
    return ".".join(path), new


def _meant(options: Mapping[str, Any], name: str) -> str:
    """The option that words such as "boat cost" fit. Raises a Refusal if they fit several."""
    words = _words(name)
    first = name.split(".")[0]
    is_spelt_as_a_name = "_" in first and " " not in first  # `_find` suggests the right spelling.
    if not words or is_spelt_as_a_name or _plain(first) in map(_plain, options):
        return name
    fits = {path: len(words & _words(path)) for path in _paths(options)}
    most = max(fits.values(), default=0)
    best = [path for path, shared in fits.items() if shared == most]
    if not most:
        return name
    if most == len(words) and len(best) == 1:
        return best[0]
    if len(best) > _MOST_SUGGESTED:
        best = [*best[:_MOST_SUGGESTED], f"{len(best) - _MOST_SUGGESTED:,} more"]
    raise Refusal(f"There is no setting or option '{name}'. The nearest to it: {listing(best)}.")


def _paths(table: Mapping[str, Any]) -> Iterator[str]:
    """The dotted name of each single value. A key with a dot in it cannot be named so."""
    for key, value in table.items():
        if "." in key:
            continue
        if isinstance(value, Mapping):
            yield from (f"{key}.{rest}" for rest in _paths(value))
        else:
            yield key


def _words(name: str) -> set[str]:
    """The words of a name, without their plural endings, and with "cost" for "price"."""
    words = {word.removesuffix("s") for word in re.findall(r"\w\w+|\d", _plain(name))}
    return {"cost" if word == "price" else word for word in words - _SMALL_WORDS}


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
