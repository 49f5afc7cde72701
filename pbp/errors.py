"""Errors that are the user's to mend, as opposed to faults of the program."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class Refusal(Exception):
    """A sentence that names the cause and the fix."""


def unknown(what: str, name: str, known: Iterable[str]) -> Refusal:
    names = list(known)
    if near := get_close_matches(name, names, 1):
        return Refusal(f"There is no {what} '{name}'; did you mean '{near[0]}'?")
    listed = f"; choose from {', '.join(names)}" if 0 < len(names) <= 20 else ""
    return Refusal(f"There is no {what} '{name}'{listed}.")


def explain(error: "ValidationError") -> str:
    """What pydantic found wrong, as one sentence."""
    faults = []
    for fault in error.errors():
        key = ".".join(str(part) for part in fault["loc"])
        message = fault["msg"].removeprefix("Value error, ").rstrip(".")
        if fault["type"] == "extra_forbidden":
            faults.append(f"'{key}' is not a known key, so remove it or mend its spelling")
        elif fault["type"] == "missing":
            faults.append(f"'{key}' is missing")
        else:
            faults.append(f"'{key}': {message[:1].lower()}{message[1:]}" if key else message)
    return "; ".join(faults[:3]) + "."
