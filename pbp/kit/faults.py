"""Telling an author what went wrong in a game's code, and where."""

import signal
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..errors import explain

PATIENCE = 10.0
"""Seconds of processor time after which a call is taken to be endless."""
_OURS = Path(__file__).parents[1]
_LIBRARIES = {"jinja2", "pydantic", "pydantic_core"}


class Fault(Exception):
    """A promise that a game broke. `fix` is given where the check's usual advice would mislead."""

    def __init__(self, text: str, fix: str = "") -> None:
        super().__init__(text)
        self.fix = fix


class Concern(Fault):
    """A fault that is shown as a warning, and fails no game."""


class _Endless(BaseException):
    """Not an Exception, so that a game's own `except` cannot swallow it."""


@contextmanager
def attempting(what: str, is_timed: bool = True) -> Iterator[None]:
    """Turns whatever a game raises, or its never returning, into a fault that starts `what`."""
    try:
        with _watchdog() if is_timed else nullcontext():
            yield
    except Fault:
        raise
    except _Endless as error:
        raise Fault(
            f"{what} did not end{_place(error)}.",
            "Give each Number a `high`, or limit it to what the seat has before you loop over it.",
        ) from None
    except Exception as error:
        said = explain(error) if isinstance(error, ValidationError) else str(error)
        raise Fault(f"{what} raised {type(error).__name__}{_place(error)}: {said}") from error


def difference(one: Any, other: Any, path: str = "") -> str:
    """The first place where two pieces of plain data differ."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        parts = [(f"{path}.{key}", one[key], other[key]) for key in one]
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        parts = [(f"{path}[{n}]", *pair) for n, pair in enumerate(zip(one, other, strict=True))]
    else:
        parts = []
    for place, mine, theirs in parts:
        if mine != theirs:
            return difference(mine, theirs, place)
    return f"{path.lstrip('.') or 'it'} is {one!r:.150}, and then {other!r:.150}"


@contextmanager
def _watchdog() -> Iterator[None]:
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return

    def give_up(*_: object) -> None:
        raise _Endless

    # Processor time, so that a busy machine fails no game.
    handler = signal.signal(signal.SIGVTALRM, give_up)
    outer = signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, *outer)
        signal.signal(signal.SIGVTALRM, handler)


def _place(error: BaseException) -> str:
    """The innermost line that is the author's own, in Python or in a template."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        installed = {"site-packages", "dist-packages"} & set(file.parts)
        standard = file.is_relative_to(sysconfig.get_path("stdlib")) and not installed
        theirs = standard or file.is_relative_to(_OURS) or _LIBRARIES & set(file.parts)
        if not theirs and not frame.filename.startswith("<"):
            return f" at {file}:{frame.lineno}"
    return ""
