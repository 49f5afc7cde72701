"""Finding secrets that dice give away."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice

from . import twins
from .faults import Fault
from .trials import Step, Trial
from .twins import Path, Twin, hidden_part, spelled_path

ROUNDS_TRIED = 5
REROLLS = 3
HISTORIES = 4
# How often a field must come out alike under other secrets before it is held to owe them nothing.
LEAST_AGREEMENTS = 8
HIDDEN_REROLLS = 12


def hidden_by_public_dice(trials: Sequence[Trial]) -> None:
    """Finds a hidden field that the public dice decide with no help from any secret."""
    agreed: dict[Path, list[Step]] = defaultdict(list)
    cleared: set[Path] = set()
    for trial in trials:
        suspects = _moved_by_public_dice(trial)
        if not suspects:
            continue
        if not trial.keeps_secrets:  # Its orders and dice are all public.
            place = min(suspects)
            raise _computable(trial.steps[place], next(iter(suspects[place])))
        for number in range(HISTORIES):
            rounds = islice(twins.history(trial, number, True), 1, max(suspects) + 2)
            for place, twin in enumerate(rounds):
                step = trial.steps[place]
                if place not in suspects or twin.rolls != step.result.dice.rolls:
                    continue
                hidden = twin.hidden_from(None)
                for path, value in suspects[place].items():
                    field = _for_any_seat(path, step.before.seats)
                    if path in hidden and hidden[path] == value:
                        agreed[field].append(step)
                    else:
                        cleared.add(field)
    for field, steps in agreed.items():
        if field not in cleared and len(steps) >= LEAST_AGREEMENTS:
            raise _computable(steps[0], field)


def _moved_by_public_dice(trial: Trial) -> dict[int, dict[Path, object]]:
    """For some rounds, by their place, the hidden values that other public dice would change."""
    rules, suspects = trial.rules(), {}
    for place in _spread(trial, [bool(step.result.dice.rolls) for step in trial.steps]):
        step = trial.steps[place]
        hidden = hidden_part(rules, step.result.state, None)
        if not hidden:
            continue
        moved: dict[Path, object] = {}
        for number in range(REROLLS):
            if twin := twins.with_other_public_dice(step, number):
                other = twin.hidden_from(None)
                moved |= {path: v for path, v in hidden.items() if other.get(path, v) != v}
        if moved:
            suspects[place] = moved
    return suspects


def _spread(trial: Trial, is_wanted: Sequence[bool]) -> list[int]:
    """The places of a few wanted rounds. The one that ends a game has no secrets left to keep."""
    places = [
        place
        for place, step in enumerate(trial.steps)
        if is_wanted[place] and not step.result.state.outcome
    ]
    return places[:: len(places) // ROUNDS_TRIED + 1]


def _for_any_seat(path: Path, seats: Sequence[str]) -> Path:
    return tuple("*" if part in seats or isinstance(part, int) else part for part in path)


def _computable(step: Step, path: Path) -> Fault:
    return Fault(
        f"{step.where}, the hidden {spelled_path(path)} was decided by the public dice. "
        "The report reveals their secret, so any player can compute it.",
        "Return True from `keeps_secrets`, and roll it with `round.dice.hidden`. "
        "If it is no secret, show it in `view`.",
    )


def hidden_rolls_told(trials: Sequence[Trial]) -> None:
    """Finds a public event that states what the hidden dice have just put in a hidden field."""
    for trial in trials:
        for place in _spread(trial, [bool(step.resolution().hidden_rolls) for step in trial.steps]):
            _check_not_told(trial.steps[place])


def _check_not_told(step: Step) -> None:
    """One word of one event must follow the field through every reroll, so it is no accident."""
    rerolls: list[dict[tuple[Path, int, int], str]] = []
    matches: list[tuple[Path, int, int]] = []
    for number in range(HIDDEN_REROLLS):
        twin = twins.with_other_hidden_dice(step, number)
        if not twin or twin.state.outcome:
            return
        rerolls.append(_stated(twin))
        matches = [match for match in rerolls[0] if all(match in other for other in rerolls)]
        if not matches:
            return
    for match in matches:
        words = Counter(reroll[match] for reroll in rerolls)
        if words.total() - max(words.values()) >= 3:
            raise Fault(
                f"{step.where}, a public event states the hidden {spelled_path(match[0])}.",
                "Tell it with `private=True` to the seats that may know. "
                "If it is no secret, show it in `view`.",
            )


def _stated(twin: Twin) -> dict[tuple[Path, int, int], str]:
    """The words that equal a hidden value, by that value's path, the event and the word's place."""
    paths = defaultdict(list)
    for path, value in twin.hidden_from(None).items():
        paths[str(value).casefold()].append(path)
    found = {}
    events = twin.resolution.events if twin.resolution else []
    for number, event in enumerate(event for event in events if not event.private):
        for place, word in enumerate(re.findall(r"\w+", event.text.replace(",", "").casefold())):
            for path in paths.get(word, ()):
                found[path, number, place] = word
    return found
