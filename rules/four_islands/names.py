"""Finding what a host or a moderator means by a name, or by a list of them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pbp.api import RulesError

from .data import Award
from .options import Options, plain_name

Names = Mapping[str, Sequence[str]]
"""Each name with its aliases."""

_SEPARATOR = re.compile(r"(?:,(?!\d{3}\b)|;)(?: and )?| and ", re.IGNORECASE)


def as_names(names: Iterable[str]) -> Names:
    return dict.fromkeys(names, ())


def building_names(options: Options) -> Names:
    return {name: [one.title, *one.aliases] for name, one in options.buildings.items()}


def award_names(awards: Mapping[str, Award]) -> Names:
    return {name: [one.title, *one.aliases] for name, one in awards.items()}


def find(value: Any, names: Names) -> str | None:
    """The name that a value spells. The closest spelling wins, since seats may be much alike."""
    for spelt in (str.casefold, plain_name, _singular):
        wanted = spelt(str(value).strip())
        for name, aliases in names.items():
            if wanted in map(spelt, (name, *aliases)):
                return name
    return None


def named(value: Any, names: Names, what: str) -> str:
    """The name that a value spells. Raises a RulesError if there is none."""
    if name := find(value, names):
        return name
    raise RulesError(f"there is no {what} '{value}'; choose from {', '.join(names)}.")


def all_named(value: Any, names: Names, what: str) -> list[str]:
    """The names in a list, or in a text such as "Brine, Cinder and Dusk"."""
    if isinstance(value, list):
        return [named(one, names, what) for one in value]
    if name := find(value, names):
        return [name]
    return [named(one, names, what) for one in parts(value)]


def parts(value: Any) -> list[str]:
    """The items of a list that is written as a text."""
    return [] if is_none(value) else [part.strip() for part in _SEPARATOR.split(str(value))]


def is_none(value: Any) -> bool:
    return str(value).strip().lower() in ("", "none", "nothing", "nobody")


def _singular(name: str) -> str:
    """A name without its article and its plurals, as "house of cog" for "Houses of the Cog"."""
    words = [word for word in plain_name(name).split() if word not in ("a", "an", "the")]
    return " ".join(re.sub("ies$", "y", word).removesuffix("s") for word in words) or name
