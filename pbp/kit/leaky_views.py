"""Finding secrets that get past a view: in what a seat is sent, or in who is shown as due."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from math import comb
from random import Random
from typing import Any

from ..api import Brief
from ..rendering import Renderer, Sight, describe, describe_preview, describe_round
from ..resolution import Played
from . import twins
from .faults import Fault, attempting, difference
from .random_play import one_of_each
from .trials import Trial, copied
from .twins import Path, Twin, spelled_path

# Rendering is slow, so only so many pairs of each trial are rendered, for a seat and the public.
PAIRS_RENDERED = 2
EARLY_ROUNDS = 4
FEW_DEALS, MANY_DEALS = 6, 64
# The odds below which `due` is not held to follow a hidden value by chance.
NO_ACCIDENT = 1e-6


def messages_beyond_the_view(trials: Sequence[Trial]) -> None:
    """Finds two states that give a seat the same view, and yet other messages."""
    renderer = Renderer()
    for trial in trials:
        rendered: Counter[bool] = Counter()
        for where, one, other in _pairs(trial):
            seats = [seat for seat in one.state.seats if _look_alike(one, other, seat)]
            if one.view(None) == other.view(None):
                viewers = [None, *Random(where).sample(seats, min(1, len(seats)))]
            elif seats:
                raise Fault(
                    f"{where}, the public view shows what {seats[0]}'s hides: "
                    f"{difference(one.view(None), other.view(None))}.",
                    "Every player reads the public report, so `view(state, None)` must hide the "
                    "most. The judge itself shows a moderator the whole state.",
                )
            else:
                continue
            for viewer in viewers:
                rendered[viewer is None] += 1
                if rendered[viewer is None] <= PAIRS_RENDERED:
                    _compare(renderer, where, one, other, viewer)


def _look_alike(one: Twin, other: Twin, seat: str) -> bool:
    """A seat is told whether it is due, even if its view names every seat to hide the true ones."""
    is_due_alike = (seat in one.state.due) == (seat in other.state.due)
    return is_due_alike and one.view(seat) == other.view(seat)


def _pairs(trial: Trial) -> Iterator[tuple[str, Twin, Twin]]:
    """States that differ, though little or nothing in public has gone another way."""
    found: list[tuple[str, Twin | None, Twin | None]] = []
    if trial.is_dealt:
        first, *others = (next(twins.history(trial, n, False)) for n in range(FEW_DEALS))
        redealt = [other for other in others if other.state != first.state]
        found += [(f"In the opening of {trial.name}", first, other) for other in redealt[:1]]
    for step in trial.sample(4):
        if step.result.state.outcome:
            continue
        variants = []
        if step.resolution().hidden_rolls:
            variants.append(twins.with_other_hidden_dice(step, 0))
        for seat, order in step.result.secret_orders[:1]:
            variants.append(twins.without(step, seat, [order]))
        if not trial.keeps_secrets:  # What it hides can only come of public dice and orders.
            variants.append(twins.with_other_public_dice(step, 0))
            variants += [twins.without(step, s, step.orders[s]) for s in step.some_due(1)]
        played = twins.as_played(step) if variants else None
        found += [(step.where, played, variant) for variant in variants]
    for where, one, other in found:
        if one and other and one.state != other.state:
            yield where, one, other


def _compare(renderer: Renderer, where: str, one: Twin, other: Twin, seat: str | None) -> None:
    whom = seat or "the public"
    with_report = _news(one, seat) == _news(other, seat)
    with attempting(f"{where}, with other secrets, writing to {whom}"):
        first, second = (_messages(renderer, twin, seat, with_report) for twin in (one, other))
    for name, lines in first.items():
        for mine, theirs in zip_longest(lines, second.get(name, []), fillvalue=""):
            if mine != theirs:
                raise Fault(
                    f"{where}, two states with the same view for {whom} differ in {name}: "
                    f"{mine!r:.150}, and then {theirs!r:.150}.",
                    "Work only from the view that a method is given. Keep no part of the state "
                    "on the rules, in a global or in a private field of the view.",
                )


def _news(twin: Twin, seat: str | None) -> object:
    """What a round tells a seat on purpose. Where that differs, its reports rightly do."""
    result, sight = twin.resolution, Sight(seat)
    if not result:
        return None
    sheets = twin.rules.sheets(twin.rules.view(twin.state, seat))
    return (
        [event for event in result.events if sight.sees_event(event)],
        [sight.ledger(result, who, sheet) for who, sheet in sheets.items()],
        sight.orders(result),
        result.rolls,
        result.cases,
    )


def _messages(
    renderer: Renderer, twin: Twin, seat: str | None, with_report: bool
) -> dict[str, list[Any]]:
    """All that a seat or the public can be sent, by name, each as a list of its lines or items."""
    rules, state = twin.rules, twin.state
    page = describe(rules, state, seat)
    view, pages = page.view, {"opening": page, "status": page, "rules": page}
    found: dict[str, list[Any]] = {
        "`alerts`": page.alerts,
        "`help_topics`": rules.help_topics(view, seat),
    }
    if with_report and twin.before and twin.resolution:
        report = describe_round(rules, twin.before, state, twin.resolution, seat)
        pages["report"] = replace(report, full=True)
    if seat and (seat in state.due or page.may_post):
        orders = one_of_each(rules.grammar(view, seat), Random(0))
        tried = rules.preview(view, seat, copied(orders))
        receipt = describe_preview(rules, state, seat, [Played(order) for order in orders], tried)
        found["`forecast_fights`"], pages["receipt"] = receipt.forecasts, receipt
    if seat and seat in state.due:
        found["`advise`"] = rules.advise(view, seat, Brief(rules.areas, [], False, Random(0)))
        advised = [one.order for one in found["`advise`"]]
        found["`speak`"] = rules.speak(view, seat, advised, Random(0))
    found["the pictures"] = rules.pictures_for_seat(view, seat) if seat else rules.pictures(view)
    for name, filled in pages.items():
        found[f"{name}.bbcode"] = renderer.render(rules, name, filled).splitlines()
    return found


def due_follows_a_secret(trials: Sequence[Trial]) -> None:
    """Finds a `due` from which a hidden value can be told, as when the wolf is due at night."""
    for trial in trials:
        early = trial.steps[:EARLY_ROUNDS]
        if not trial.is_dealt and not any(step.resolution().hidden_rolls for step in early):
            continue
        if not any(_alike_but_for_due(trial, FEW_DEALS)):
            continue
        for viewer, alike in _alike_but_for_due(trial, MANY_DEALS):
            _check_due(trial, viewer, alike)
        return  # So many deals are slow, and another trial's would tell the same.


def _alike_but_for_due(trial: Trial, deals: int) -> Iterator[tuple[str | None, list[Twin]]]:
    """Each viewer, with states whose views differ in `due` and in nothing else."""
    groups: dict[tuple[str | None, str], list[Twin]] = defaultdict(list)
    dues = defaultdict(set)
    for number in range(deals):
        for twin in islice(twins.history(trial, number, False), EARLY_ROUNDS):
            for viewer in (None, *twin.state.seats[:2]):
                view = twin.view(viewer)
                due = tuple(view.pop("due"))
                groups[viewer, repr(view)].append(twin)
                dues[viewer, repr(view)].add(due)
    for key, alike in groups.items():
        if len(dues[key]) > 1:
            yield key[0], alike


def _check_due(trial: Trial, viewer: str | None, alike: Sequence[Twin]) -> None:
    shown = [(twin.view(viewer)["due"], twin.hidden_from(viewer)) for twin in alike]
    for seat in alike[0].state.seats:
        if seat == viewer:
            continue
        overall = Counter(seat in due for due, _ in shown)
        by_value: dict[tuple[Path, str], list[bool]] = defaultdict(list)
        for due, hidden in shown:
            for path, value in hidden.items():
                fact = seat in value if isinstance(value, list) else value
                by_value[path, repr(fact)].append(seat in due)
        for (path, _), answers in by_value.items():
            odds = comb(overall[answers[0]], len(answers)) / comb(len(shown), len(answers))
            if path != ("due",) and len(set(answers)) == 1 and odds < NO_ACCIDENT:
                raise Fault(
                    f"In round {alike[0].state.round} of {trial.name}, {viewer or 'the public'} "
                    f"can tell the hidden {spelled_path(path)} from whether {seat} is due.",
                    "Make every seat due, or have `view` leave the other seats out of `due`.",
                )
