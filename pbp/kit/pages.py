"""The checks on what a game shows: its templates and its pictures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import SimpleNamespace

from ..api import Change, Outcome
from ..markup import Node, parse_bbcode, to_text
from ..rendering import (
    Folding,
    GamePage,
    NoticePage,
    Page,
    Renderer,
    RoundPage,
    describe,
    describe_preview,
    describe_round,
)
from ..rendering.pages import StatusPage, TurnInPublic
from ..resolution import Aside, Played, Resolution, Ruling, SeatChange, TableRoll
from ..rulesets import AnyRules
from .faults import Fault, attempting
from .trials import Step, Trial, copied

FIRST_SCREEN = 40
_PNG = b"\x89PNG\r\n\x1a\n"
_RECORD = SimpleNamespace(
    played=3, won=2, lost=1, on_time=9, late=1, ratio="2.00", punctuality="9 of 10 turns on time"
)


def templates(trials: Sequence[Trial]) -> None:
    renderer = Renderer()
    environment = renderer.environment(trials[0].steps[0].game)
    for name in environment.list_templates(extensions=["bbcode"]):
        with attempting(f"Loading {name}"):
            environment.get_template(name)
    for step, seats in _novel(trials):
        rules = step.rules()
        for seat in (*seats, None):
            whom = seat or "the public"
            with attempting(f"{step.where}, describing the game to {whom}"):
                pages = judged_pages(rules, step, seat)
            for name, page in pages:
                with attempting(f"{step.where}, {name}.bbcode for {whom}"):
                    parse_bbcode(renderer.render(rules, name, page))
    _ruled_reports(renderer, trials)
    _pictures(trials[0].rules(), trials[0].steps[-1])


def _ruled_reports(renderer: Renderer, trials: Sequence[Trial]) -> None:
    """A report with a game master's rulings, for a seat, the public and the game master."""
    steps = [step for trial in trials for step in trial.steps]
    step = max(steps, key=lambda step: len(step.result.cases))
    rules, resolution = step.rules(), _with_rulings(step)
    seat = resolution.cases[0].seat if resolution.cases else step.before.seats[0]
    readers = {seat: (seat, False), "the public": (None, False), "a moderator": (None, True)}
    for whom, (reader, sees_all) in readers.items():
        with attempting(f"{step.where}, report.bbcode with rulings for {whom}"):
            before, after = step.state(), copied(step.result.state)
            page = describe_round(rules, before, after, resolution, reader, sees_all=sees_all)
            parse_bbcode(renderer.render(rules, "report", _as_judged(page, step)))


def _with_rulings(step: Step) -> Resolution:
    """The round with a ruling of every kind. Their changes are only told, and not made."""
    resolution, seat = step.resolution(), step.before.seats[0]
    changes = [SeatChange(seat, Change("luck", "+", 1))]
    rulings = [Ruling(None, "It was a hard winter.", changes, [Aside(seat, "You are watched.")])]
    rulings += [Ruling(n, "It works.", changes) for n in range(1, len(resolution.cases) + 1)]
    return replace(resolution, rulings=rulings, table_rolls=[TableRoll(seat, 6, [3, 4])])


def first_screen(trials: Sequence[Trial]) -> None:
    """Of each game's busiest round and its last, for the seats to which most happened."""
    renderer = Renderer()
    for trial in trials:
        rules, last = trial.rules(), trial.steps[-1]
        busiest = sorted(trial.steps[:-1], key=lambda step: len(step.result.events))[-1:]
        for step in (*busiest, last):
            news = Counter(seat for event in step.result.events for seat in event.seats)
            for seat in (*sorted(step.before.seats, key=lambda seat: -news[seat])[:2], None):
                what = f"{step.where}, the report for {seat or 'the public'}"
                with attempting(what):
                    page = _as_judged(_report(rules, step, seat), step)
                    lines = _screen(renderer.render(rules, "report", page)).count("\n") + 1
                if lines > FIRST_SCREEN:
                    raise Fault(f"{what} has {lines} lines before its second heading.")


def _novel(trials: Sequence[Trial]) -> Iterator[tuple[Step, list[str]]]:
    """Rendering is slow, so only the rounds that show something for the first time, each with
    the seats that it is shown to."""
    seen: set[tuple[str | None, ...]] = set()
    for trial in trials:
        for step in trial.steps:
            fresh = {key: seats for key, seats in _shown(trial, step).items() if key not in seen}
            if fresh:
                seen.update(fresh)
                wanted = {seat for seats in fresh.values() for seat in seats}
                yield step, [seat for seat in step.before.seats if seat in wanted]


def _shown(trial: Trial, step: Step) -> dict[tuple[str | None, ...], list[str]]:
    before, after = step.before, step.result.state
    shown: dict[tuple[str | None, ...], list[str]] = {
        ("every seat",): before.seats,
        ("beginning", trial.preset): step.some_due(1),
    }
    for event in step.result.events:
        shown.setdefault(("event", event.kind), event.seats[:2])
    for case in step.result.cases:
        shown.setdefault(("case",), [case.seat])
    if unasked := [seat for seat in step.orders if seat not in before.due]:
        shown["post out of turn",] = unasked[:1]
    if idle := [seat for seat in before.seats if seat not in before.due]:
        shown["idle seat",] = idle[:1]
    if step is trial.steps[-1]:
        shown["end", trial.preset] = step.some_due(1)
    if after.outcome:
        losers = [seat for seat in before.seats if seat not in after.outcome.winners]
        shown["outcome",] = [*after.outcome.winners[:1], *losers[:1]]
    return shown


def judged_pages(rules: AnyRules, step: Step, seat: str | None) -> list[tuple[str, Page]]:
    """Each template that the judge runs, with what it is given."""
    return [
        (name, _as_judged(page, step) if isinstance(page, GamePage) else page)
        for name, page in _pages(rules, step, seat)
    ]


def _pages(rules: AnyRules, step: Step, seat: str | None) -> Iterator[tuple[str, Page]]:
    page = describe(rules, step.state(), seat)
    yield from ((name, page) for name in ("opening", "status", "rules"))
    yield "notice", NoticePage(heading="Notice", parts=["A paragraph.", ["An item."]], game="trial")
    report = _report(rules, step, seat)
    yield "report", report
    yield "report", replace(report, past=True, full=True)
    if seat is None:  # As a thread has them.
        yield "opening", replace(page, folding=Folding.BOX)
        yield "report", replace(report, folding=Folding.BOX)
        turns = [TurnInPublic(seat=name, awaited=True) for name in page.due]
        yield "status_post", StatusPage(**vars(page), stage="playing", turns=turns)
    if battles := [event for event in report.mine if event.kind == "battle"]:
        yield "explanation", replace(report, events=battles, past=True)
    if step.result.state.outcome:
        yield "status", describe(rules, copied(step.result.state), seat)
    # A moderator may end a game at any point, with or without a winner.
    for winners in ([], step.before.seats[:1]):
        outcome = Outcome(winners=winners, reason="The moderator ended it.")
        yield "final", replace(page, outcome=outcome)
    if seat and seat in step.orders:
        state, given = step.state(), step.given()[seat]
        trial = rules.preview(rules.view(state, seat), seat, given)
        preview = describe_preview(rules, state, seat, [Played(order) for order in given], trial)
        yield from (("receipt", preview), ("remark", preview))


def _report(rules: AnyRules, step: Step, seat: str | None) -> RoundPage:
    page = describe_round(rules, step.state(), copied(step.result.state), step.resolution(), seat)
    return replace(page, secret=step.secret.hex())


def _as_judged(page: GamePage, step: Step) -> GamePage:
    """The page, with stand-ins for what only a judge knows."""
    seats = step.before.seats
    if step.sealed and page.outcome:
        page = replace(page, game_secret="0" * 64)
    elif step.sealed:
        page = replace(page, game_commitment="0" * 64)
    return replace(
        page,
        game="trial",
        medium="mail" if page.seat else "thread",
        deadline="by Friday at 18:00 UTC",
        commitment="0" * 64,
        site="https://games.example.org/trial/",
        waiting=step.before.due[1:],
        players=dict.fromkeys(seats, "Player"),
        records=dict.fromkeys(seats, _RECORD),
    )


def _pictures(rules: AnyRules, step: Step) -> None:
    for seat in (step.before.seats[0], None):
        with attempting(f"{step.where}, `pictures`"):
            view = rules.view(copied(step.result.state), seat)
            pictures = list(rules.pictures(view))
        if seat:
            with attempting(f"{step.where}, `pictures_for_seat`"):
                pictures += rules.pictures_for_seat(view, seat)
        for picture in pictures:
            if not picture.png.startswith(_PNG):
                raise Fault(
                    f"{step.where}, the picture {picture.name} is not a PNG.",
                    "Give each Picture the bytes of a PNG file.",
                )


def _screen(report: str) -> str:
    """As plain text, up to the second heading."""
    tree = parse_bbcode(report)
    headings = [n for n, c in enumerate(tree.children) if isinstance(c, Node) and c.tag == "h"]
    return to_text(Node(children=tree.children[: headings[1] if headings[1:] else None]))
