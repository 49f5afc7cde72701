"""What templates are given. Each field is a variable, and docs/templates.md describes them all."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from ..api import Advice, Event, Form, Meter, Model, Outcome, State, Trait

Sheets = dict[str, dict[str, int]]


# These stay dictionaries, because a host's template may use them as such.
class OrderThatRan(TypedDict):
    text: str
    by: str
    reason: str
    skipped: list[str]
    secret: bool


class OrderThatStands(OrderThatRan):
    cost: dict[str, int]
    notes: list[str]


class LedgerLine(TypedDict):
    reason: str
    amounts: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class NoticePage:
    heading: str = ""
    parts: Sequence[str | Sequence[str]]
    game: str = ""


@dataclass(frozen=True, kw_only=True)
class GamePage:
    title: str
    options: Model
    changed_options: Callable[[], dict[str, tuple[Any, Any]]]
    house_rules: Callable[[], list[str]]
    view: State
    seat: str | None
    seats: list[str]
    due: list[str]
    may_post: bool = False
    round: int
    outcome: Outcome | None
    sheets: Sheets
    changes: Sheets = field(default_factory=dict)
    meters: Sequence[Meter]
    forms: Sequence[Form]
    traits: Sequence[Trait]
    areas: Mapping[str, str]
    alerts: list[str]
    alerts_for: Callable[[str], list[str]]
    suggestions: list[Advice]
    introduced: bool = False

    # Only a judge knows the rest.
    game: str = ""
    medium: str = "mail"
    privately: str = "by mail"
    players: Mapping[str, str] = field(default_factory=dict)
    records: Mapping[str, object] = field(default_factory=dict)
    deadline: str = ""
    site: str = ""
    folding: str = ""
    site_page: str = ""
    commitment: str = ""
    secret: str = ""
    game_commitment: str = ""
    game_secret: str = ""
    waiting: Sequence[str] = field(default_factory=list)
    notices: Sequence[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class SeatPage(GamePage):
    who: str


@dataclass(frozen=True, kw_only=True)
class InvitationPage(GamePage):
    open_seats: list[str]
    pace: str
    sending: str
    signing_up: list[str]


@dataclass(frozen=True, kw_only=True)
class TurnInPublic:
    seat: str
    account: str = ""
    posted: bool = False
    awaited: bool = False
    orders: Sequence[str] = ()
    asked: bool = False
    reopened: bool = False


@dataclass(frozen=True, kw_only=True)
class StatusPage(GamePage):
    stage: str
    sealed: bool = False
    has_private_posts: bool = False
    turns: list[TurnInPublic]
    as_of: str = ""


@dataclass(frozen=True, kw_only=True)
class RoundPage(GamePage):
    played: int
    events: list[Event]
    mine: list[Event]
    orders: dict[str, list[OrderThatRan]]
    ledger: dict[str, list[LedgerLine]]
    rolls: list[tuple[int, int]]
    seals: dict[str, str]
    stories: dict[str, str]
    absences: dict[str, str]
    lapsed: list[str]
    full: bool
    past: bool = False


class NotedOrder(TypedDict):
    number: int
    order: str
    source: str
    why: str


@dataclass(frozen=True, kw_only=True)
class OrdersPage(GamePage):
    opening_sheet: dict[str, int]
    lines: list[OrderThatStands]
    warnings: list[str]
    awards: list[str]
    forecasts: list[str]

    # Only a judge knows the rest.
    heard: Mapping[str, str] = field(default_factory=dict)
    questions: Sequence[object] = field(default_factory=list)
    problems: Sequence[object] = field(default_factory=list)
    passed: Sequence[object] = field(default_factory=list)
    noted: Sequence[NotedOrder] = field(default_factory=list)
    mentions: Sequence[str] = field(default_factory=list)
    dropped: Sequence[str] = field(default_factory=list)
    differences: Sequence[tuple[str, int, int, int]] = field(default_factory=list)
    settle: str = ""
    story: str = ""


Page = NoticePage | GamePage
