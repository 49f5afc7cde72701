"""What templates are given, all drawn from one seat's view. docs/templates.md lists it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ..api import Brief, Entry, Event, Order, State
from ..rulesets import AnyRules, changed_options

Page = dict[str, Any]


@dataclass(frozen=True)
class Played:
    """An order that ran, and who gave it."""

    order: Order
    by: str = "player"
    """player, standing, governor or bot."""
    reason: str = ""


@dataclass
class Resolution:
    """A round as it was played."""

    number: int
    orders: dict[str, list[Played]]
    events: list[Event]
    ledger: list[Entry]
    rolls: list[tuple[int, int]]
    stories: dict[str, str] = field(default_factory=dict)
    absences: dict[str, str] = field(default_factory=dict)
    """What was done for each seat that did not post."""
    lapsed: dict[str, list[str]] = field(default_factory=dict)
    """What each seat was asked about and never confirmed."""
    attendance: dict[str, tuple[bool, int]] = field(default_factory=dict)
    """For each player due: whether they posted, and their run of missed turns before."""

    def given(self) -> dict[str, list[Order]]:
        return {seat: [one.order for one in played] for seat, played in self.orders.items()}


def describe(rules: AnyRules, state: State, seat: str | None, suggest: bool = True) -> Page:
    """The open round. The keys that only a judge can know are there, and empty."""
    view = rules.view(state, seat)
    grammar = rules.grammar(view, seat or next(iter(state.due or state.seats)))
    acting = seat is not None and seat in state.due and not state.outcome
    suggestions = []
    if seat and acting and suggest:
        suggestions = rules.advise(view, seat, Brief(rules.areas, [], True, Random(state.round)))
    return {
        "title": rules.title,
        "options": rules.options,
        "changed_options": lambda: changed_options(rules),
        "view": view,
        "seat": seat,
        "seats": state.seats,
        "due": state.due,
        "round": state.round,
        "outcome": state.outcome,
        "sheets": rules.sheets(view),
        "changes": {},
        "meters": grammar.meters,
        "forms": grammar.forms,
        "traits": grammar.traits,
        "areas": rules.areas,
        "alerts": rules.alerts(view, seat) if seat and acting else [],
        "alerts_for": lambda who: rules.alerts(view, who),
        "suggestions": suggestions,
        "game": "",
        "medium": "mail",
        "players": {},
        "records": {},
        "deadline": "",
        "commitment": "",
        "secret": "",
        "waiting": [],
        "notices": [],
    }


def describe_round(
    rules: AnyRules, before: State, after: State, resolution: Resolution, seat: str | None
) -> Page:
    page = describe(rules, after, seat)
    old = rules.sheets(rules.view(before, seat))
    events = [event for event in resolution.events if event.visible_to(seat)]
    news = [event for event in events if event.kind != "skipped"]
    weight = {"battle": 0, "warning": 1}
    return page | {
        "played": resolution.number,
        "changes": _changes(old, page["sheets"]),
        "events": news,
        "mine": sorted((e for e in news if seat in e.seats), key=lambda e: weight.get(e.kind, 2)),
        "orders": {
            who: [
                {"text": one.order.text, "by": one.by, "reason": one.reason}
                | {"skipped": _remarks(events, who, line, "skipped")}
                for line, one in enumerate(played)
            ]
            for who, played in resolution.orders.items()
        },
        "ledger": {who: _ledger(resolution.ledger, who) for who in page["sheets"]},
        "rolls": resolution.rolls,
        "stories": resolution.stories,
        "absences": resolution.absences,
        "lapsed": resolution.lapsed.get(seat or "", []),
        "past": False,
        "introduced": False,
    }


def describe_preview(rules: AnyRules, state: State, seat: str, played: Sequence[Played]) -> Page:
    """What a seat's orders would do if nobody interfered."""
    page = describe(rules, state, seat, suggest=False)
    trial = rules.preview(page["view"], seat, [one.order for one in played])
    view = rules.view(trial.state, seat)
    sheets = rules.sheets(view)
    events = [e for e in trial.events if seat in e.seats]
    return page | {
        "view": view,
        "opening_sheet": page["sheets"].get(seat, {}),
        "sheets": sheets,
        "changes": _changes(page["sheets"], sheets),
        "lines": [
            {
                "text": one.order.text,
                "by": one.by,
                "reason": one.reason,
                "cost": _sums([e for e in trial.ledger if (e.seat, e.line) == (seat, line)]),
                "notes": _remarks(events, seat, line, "note"),
                "skipped": _remarks(events, seat, line, "skipped"),
            }
            for line, one in enumerate(played)
        ],
        "warnings": [event.text for event in events if event.kind == "warning"],
        "awards": [e.text for e in events if e.kind not in ("warning", "note", "skipped", "news")],
        "heard": {},
        "questions": [],
        "problems": [],
        "passed": [],
        "dropped": [],
        "differences": [],
        "settle": "",
    }


def _changes(old: dict[str, dict[str, int]], new: dict[str, dict[str, int]]) -> dict[str, Any]:
    return {
        seat: {key: value - old.get(seat, {}).get(key, 0) for key, value in sheet.items()}
        for seat, sheet in new.items()
    }


def _remarks(events: Sequence[Event], seat: str, line: int, kind: str) -> list[str]:
    return [e.text for e in events if e.kind == kind and e.line == line and seat in e.seats]


def _sums(entries: Sequence[Entry]) -> dict[str, int]:
    sums: dict[str, int] = {}
    for entry in entries:
        sums[entry.key] = sums.get(entry.key, 0) + entry.amount
    return {key: amount for key, amount in sums.items() if amount}


def _ledger(entries: Sequence[Entry], seat: str) -> list[dict[str, Any]]:
    """A line for each reason in turn, with all that it changed."""
    groups: list[list[Entry]] = []
    for entry in (entry for entry in entries if entry.seat == seat):
        if groups and (groups[-1][0].reason, groups[-1][0].line) == (entry.reason, entry.line):
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return [{"reason": g[0].reason, "amounts": _sums(g)} for g in groups if _sums(g)]
