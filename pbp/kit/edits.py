"""Trying what a moderator can do to a game under way, where its rules have code for that."""

from contextlib import suppress

from pydantic import ValidationError

from ..api import Change, Dice, Rules, RulesError, State
from ..rendering import describe
from ..rulesets import AnyRules
from .faults import Fault, attempting
from .trials import Step, Trial

NEW_NAME = "Marigold"


def try_edits(trial: Trial) -> None:
    """In the game's middle round. The rules may refuse an edit, but only politely."""
    step = trial.steps[len(trial.steps) // 2]
    tries = {"editable_fields": _adjust, "add_seat": _add_seat, "rename_seat": _rename_seat}
    for method, attempt in tries.items():
        if getattr(step.game, method) is getattr(Rules, method):
            continue
        try:
            with attempting(f"{step.where}, trying `{method}`"):
                attempt(step.rules(), step)
        except Fault as fault:
            fix = f"Have `{method}` give what play can go on from, or refuse with a RulesError."
            raise Fault(str(fault), fix) from fault


def _adjust(rules: AnyRules, step: Step) -> None:
    seat, state = step.before.seats[-1], step.state()
    for key, value in rules.editable_fields(state, seat).items():
        if type(value) is int:
            with suppress(RulesError, ValidationError):
                rules.sheets(rules.apply_change(state, seat, Change(key, "+", 1)))


def _add_seat(rules: AnyRules, step: Step) -> None:
    try:
        after = rules.add_seat(step.state(), NEW_NAME)
    except (RulesError, ValidationError):
        return
    if after.seats[:-1] != step.before.seats:
        raise Fault(f"{step.where}, `add_seat` gave the seats {after.seats}, with no new one last.")
    _go_on(rules, after)


def _rename_seat(rules: AnyRules, step: Step) -> None:
    *others, old = step.before.seats
    try:
        after = rules.rename_seat(step.state(), old, NEW_NAME)
    except (RulesError, ValidationError):
        return
    if after.seats != [*others, NEW_NAME]:
        raise Fault(f"{step.where}, renaming {old} to {NEW_NAME} gave the seats {after.seats}.")
    if rules.sheets(after).get(NEW_NAME) != rules.sheets(step.before).get(old):
        raise Fault(f"{step.where}, renaming {old} to {NEW_NAME} changed its sheet.")
    _go_on(rules, after)


def _go_on(rules: AnyRules, state: State) -> None:
    """Describes the game to its last seat, and plays a round in which everyone passes."""
    describe(rules, state, state.seats[-1])
    rules.sheets(rules.resolve(state, {}, Dice(b"trial")).state)
