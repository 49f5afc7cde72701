"""Reading the keys of the sheet: those under [sheet], and the count of each thing."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from ..book import Key, Kind, Value
from ..limits import (
    LARGEST,
    LONGEST_NAME,
    LONGEST_WORDS,
    MOST_ITEMS,
    MOST_KEYS,
    MOST_SHEET_PARTS,
)
from ..names import plain, spoken
from .formula_text import DICE, KEYWORDS, Vocabulary, formula_in
from .mistakes import Mistake, quoted
from .parts import Part, as_a_number, misplaced, name_in, whole_number

SHARED_WITH_THINGS = ("start", "max", "secret", "label", "about", "also")
_OF_A_KEY = (*SHARED_WITH_THINGS, "min", "player_writes")
_RESERVED = (*KEYWORDS, "n", "roll", "round", "target", "say", "seat")
_MOST_IN_A_CIRCLE = 6


def keys_in(top: Part) -> tuple[dict[str, Key], Vocabulary]:
    """The keys in their sequence, and what formulas may therefore use."""
    sheet, things = top.part("sheet"), top.part("things")
    if len(sheet) + len(things) > MOST_KEYS:
        top.complain("things", f"A sheet can have {MOST_KEYS} keys and things together.")
        top.mistakes.stop_if_any()
    keys: dict[str, Key] = {}
    formulas: dict[str, str] = {}
    for written, part in _declarations(top, sheet, things):
        with top.mistakes.at(part.path):
            key = _key(written, part)
            if plain(key.name) in map(plain, keys):
                raise Mistake("It is under [sheet] too. Keep it here, and give it start = N.")
            keys[key.name] = key
            if _is_a_formula(part.get("start")) and part.path[0] == "sheet":
                formulas[key.name] = part.get("start")
    top.mistakes.stop_if_any()  # Or each formula that uses a faulty key would be at fault too.
    vocabulary = Vocabulary(
        {plain(key.name): (key.name, key.kind) for key in keys.values()},
        meant_as_formulas={name for name, key in keys.items() if lacks_its_equals_sign(key, keys)},
    )
    for name, text in formulas.items():
        with top.mistakes.at(("sheet", name)):
            keys[name] = replace(keys[name], formula=formula_in(text, f"sheet.{name}", vocabulary))
    if sum(key.formula.size for key in keys.values() if key.formula) > MOST_SHEET_PARTS:
        top.complain("sheet", f"Its formulas can have {MOST_SHEET_PARTS:,} parts together.")
    _link(keys, sheet)
    return keys, vocabulary


def lacks_its_equals_sign(key: Key, keys: Mapping[str, Key]) -> bool:
    """Whether a key's words look like a sum, as "3 + 2 * boat" does and "Salt + Iron" does not."""
    if not isinstance(key.start, str) or key.player_writes:
        return False
    if not re.search(r"[+*×]|\s[-/]\s|\b(?:min|max)\(", key.start):
        return False
    known = set(map(plain, keys))
    return any(word.isdecimal() or plain(word) in known for word in re.findall(r"\w+", key.start))


def _declarations(top: Part, sheet: Part, things: Part) -> Iterator[tuple[str, Part]]:
    for written, value in sheet:
        if _is_misplaced(plain(written), value) and plain(written) not in top:
            sheet.complain(written, misplaced(plain(written)))
            continue
        part = sheet.inner(written, value if isinstance(value, Mapping) else {"start": value})
        part.allow_only(_OF_A_KEY)
        yield written, part
    for written, value in things:
        if isinstance(value, Mapping):
            yield written, things.inner(written, value)
        else:
            heading = f"[things.{plain(written)}]"
            things.complain(written, f"Give each thing a heading, such as {heading}, and a cost.")


def _is_misplaced(name: str, value: object) -> bool:
    """Whether a line under [sheet] looks like a setting of the whole game."""
    if name == "score":
        return isinstance(value, str) and bool(value) and not _is_a_formula(value)
    if name == "things":
        return isinstance(value, str) and "." in value
    return type(value) is {"rounds": int, "tradable": list, "standings": list, "open": bool}.get(
        name
    )


def _is_a_formula(value: object) -> bool:
    return isinstance(value, str) and value.lstrip().startswith("=")


def _key(written: str, part: Part) -> Key:
    name, is_thing = name_in(written), part.path[0] == "things"
    if plain(name) in _RESERVED or DICE.fullmatch(name):
        raise Mistake(
            f"{quoted(name)} has a meaning of its own in a rulebook. Choose another name."
        )
    if "." in name:
        raise Mistake("A name cannot have a dot.")
    given = part.get("start")
    is_formula = _is_a_formula(given) and not is_thing
    start: Value = 0
    if is_thing:
        start = part.whole("start") or 0
    elif given is None and part.flag("player_writes"):
        start = ""
    elif given is not None and not is_formula:
        start = _start(as_a_number(given))
    low, high = None if is_thing else part.whole("min"), part.whole("max")
    key = Key(
        name=name,
        label=part.line("label", LONGEST_NAME) or _label(written),
        kind={int: Kind.NUMBER, str: Kind.WORDS, list: Kind.LIST}[type(start)],
        start=start,
        low=low if low is not None else -LARGEST if is_formula else 0,
        high=LARGEST if high is None else high,
        secret=part.flag("secret"),
        about=part.line("about"),
        also=part.names("also"),
        player_writes=not is_thing and part.flag("player_writes"),
    )
    _check(key, has_limits=low is not None or high is not None, is_formula=is_formula)
    return key


def _start(value: object) -> Value:
    if isinstance(value, bool):
        raise Mistake("A sheet has no true or false. Use 1 and 0.")
    if not isinstance(value, str | list):
        return whole_number(value)
    items = [value] if isinstance(value, str) else value
    if not all(isinstance(item, str) for item in items):
        raise Mistake('A list holds names in quotes, as in ["Sailing"].')
    if len(items) > MOST_ITEMS or any(len(item) > LONGEST_WORDS for item in items):
        raise Mistake(
            f"Words can have {LONGEST_WORDS:,} characters, and a list {MOST_ITEMS} names."
        )
    tidy = [" ".join(item.split()) for item in items]
    return tidy[0] if isinstance(value, str) else tidy


def _label(written: str) -> str:
    """The name with capitals, unless its author gave it some."""
    name = " ".join(spoken(written).split())
    if not name.islower():
        return name
    return name.upper() if len(name) < 3 else name.capitalize()


def _check(key: Key, has_limits: bool, is_formula: bool) -> None:
    if has_limits and key.kind is not Kind.NUMBER:
        raise Mistake("Only a number has a min and a max.")
    if key.player_writes and key.kind is not Kind.WORDS:
        raise Mistake('A player can write only words. Give it start = "".')
    if key.low > key.high:
        raise Mistake(f"Its max is below its min, which is {key.low:,}.")
    if isinstance(key.start, int) and not is_formula and not key.low <= key.start <= key.high:
        raise Mistake(
            f"It starts at {key.start:,}, outside its min and max. The min is 0 unless you give "
            "one, as in { start = -5, min = -100 }."
        )


def _link(keys: dict[str, Key], sheet: Part) -> None:
    """Gives each formula key those that it draws on, and their secrecy."""
    uses = {
        name: [term.name for term in key.formula.key_terms]
        for name, key in keys.items()
        if key.formula
    }
    try:
        sequence = [name for name in TopologicalSorter(uses).static_order() if name in uses]
    except CycleError as error:
        circle = error.args[1][::-1]
        told = ", which uses ".join(circle[1:_MOST_IN_A_CIRCLE])
        sheet.complain(circle[0], f"It goes in a circle: it uses {told}.")
        return
    for name in sequence:
        needed = {name, *(one for used in uses[name] for one in keys[used].draws_on)}
        keys[name] = replace(
            keys[name],
            secret=keys[name].secret or any(keys[used].secret for used in uses[name]),
            draws_on=tuple(one for one in sequence if one in needed),
        )
