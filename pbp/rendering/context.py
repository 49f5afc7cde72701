"""Filling in the pages, all from one seat's view."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from textwrap import shorten
from typing import Any

from ..api import Brief, Entry, Event, Round, Speech, State
from ..resolution import Played, Resolution, sums
from ..rulesets import AnyRules, changed_options, house_rules
from .pages import GamePage, LedgerLine, OrdersPage, RoundPage, Sheets
from .rulings import events_of
from .sight import Sight

_LONGEST_REASON = 100


def describe(
    rules: AnyRules, state: State, seat: str | None, suggest: bool = True, sees_all: bool = False
) -> GamePage:
    """The open round. What only a judge can know is left empty."""
    seat = seat if seat in state.seats else None  # A seat may have been added since.
    view = Sight(seat, sees_all).view(rules, state)
    grammar = rules.grammar(view, seat or next(iter(view.due or state.seats)))
    acting = seat is not None and seat in state.due and not state.outcome
    suggestions = []
    if seat and acting and suggest:
        suggestions = rules.advise(view, seat, Brief(rules.areas, [], True, Random(state.round)))
    return GamePage(
        title=rules.title,
        options=rules.options,
        changed_options=lambda: changed_options(rules),
        house_rules=lambda: house_rules(rules),
        view=view,
        seat=seat,
        seats=state.seats,
        due=view.due,
        may_post=bool(seat and not acting and not state.outcome and rules.may_post(view, seat)),
        round=state.round,
        outcome=state.outcome,
        sheets=rules.sheets(view),
        meters=grammar.meters,
        forms=grammar.forms,
        traits=grammar.traits,
        areas=rules.areas,
        alerts=rules.alerts(view, seat) if seat and acting else [],
        alerts_for=lambda who: rules.alerts(view, who),
        suggestions=suggestions,
    )


def describe_round(
    rules: AnyRules,
    before: State,
    after: State,
    resolution: Resolution,
    seat: str | None,
    *,
    sees_all: bool = False,
    is_over: bool = False,
) -> RoundPage:
    """A round that was played, and the one that it opens. `is_over`: the game has ended since."""
    sight = Sight(seat, sees_all, is_over or after.outcome is not None)
    page = describe(rules, after, seat, sees_all=sees_all)
    page = replace(page, changes=_changes(rules.sheets(sight.view(rules, before)), page.sheets))
    events = [event for event in resolution.events if sight.sees_event(event)]
    news = events_of(resolution, sight) + [event for event in events if event.kind != "skipped"]
    news += map(_as_event, resolution.speeches)
    weight = {"battle": 0, "warning": 1, "speech": 2}
    return RoundPage(
        **vars(page),
        played=resolution.number,
        events=news,
        mine=sorted((e for e in news if seat in e.seats), key=lambda e: weight.get(e.kind, 3)),
        orders={
            who: [
                {
                    "text": one.order.text,
                    "by": one.by,
                    "reason": one.reason if _tells_reasons(resolution, sight, who) else "",
                    "skipped": _said_of(events, who, line, "skipped"),
                    "secret": one.secret,
                }
                for line, one in played
            ]
            for who, played in sight.orders(resolution).items()
        },
        ledger={
            who: _ledger(sight.ledger(resolution, who, sheet)) for who, sheet in page.sheets.items()
        },
        rolls=resolution.rolls,
        seals=resolution.seals,
        stories=sight.of_those_seen(resolution, resolution.stories),
        absences=sight.of_those_seen(resolution, resolution.absences),
        lapsed=resolution.lapsed.get(seat or "", []),
        full=seat is None,
    )


def _as_event(speech: Speech) -> Event:
    text = f'{speech.seat} to {speech.to}: "{speech.text}"'
    return Event("speech", text, [speech.seat, speech.to])


def _tells_reasons(resolution: Resolution, sight: Sight, seat: str) -> bool:
    """Whether the reader is told why a seat's governor gave an order. It saw the seat's view."""
    return not resolution.seals or sight.knows_secrets_of(seat)


def describe_preview(
    rules: AnyRules, state: State, seat: str, played: Sequence[Played], trial: Round[Any]
) -> OrdersPage:
    """What a seat's orders would do if nobody interfered. `trial` is the rules' preview of them."""
    opening = describe(rules, state, seat, suggest=False)
    view = rules.view(trial.state, seat)
    sheets = rules.sheets(view)
    page = replace(opening, view=view, sheets=sheets, changes=_changes(opening.sheets, sheets))
    events = [e for e in trial.events if seat in e.seats]
    awards = [e.text for e in events if e.kind not in ("warning", "note", "skipped", "news")]
    return OrdersPage(
        **vars(page),
        opening_sheet=opening.sheets.get(seat, {}),
        lines=[
            {
                "text": one.order.text,
                "by": one.by,
                "reason": one.reason,
                "secret": trial.is_secret(trial.orders[seat][line]),
                "cost": sums([e for e in trial.ledger if (e.seat, e.line) == (seat, line)]),
                "notes": _said_of(events, seat, line, "note"),
                "skipped": _said_of(events, seat, line, "skipped"),
            }
            for line, one in enumerate(played)
        ],
        warnings=[event.text for event in events if event.kind == "warning"],
        awards=awards,
        forecasts=rules.forecast_fights(opening.view, seat, [one.order for one in played]),
    )


def _changes(old: Sheets, new: Sheets) -> Sheets:
    return {
        seat: {key: value - old.get(seat, {}).get(key, 0) for key, value in sheet.items()}
        for seat, sheet in new.items()
    }


def _said_of(events: Sequence[Event], seat: str, line: int, kind: str) -> list[str]:
    return [e.text for e in events if e.kind == kind and e.line == line and seat in e.seats]


def _ledger(entries: Sequence[Entry]) -> list[LedgerLine]:
    """A line for each reason in turn, with all that it changed."""
    groups: list[list[Entry]] = []
    for entry in entries:
        if groups and (groups[-1][0].reason, groups[-1][0].line) == (entry.reason, entry.line):
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return [{"reason": _cut(g[0].reason), "amounts": sums(g)} for g in groups if sums(g)]


def _cut(reason: str) -> str:
    """The start of a long reason. An order with free text stands in full above its ledger line."""
    return reason if len(reason) <= _LONGEST_REASON else shorten(reason, 60, placeholder="…")
