"""The conformance check: what the judge takes on trust from every game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from .. import rulebooks
from ..api import Model, counted
from ..reading import Reader, misread_orders
from ..rulesets import AnyRules
from . import checks, pages, secrecy, telling
from .edits import try_edits
from .faults import Concern, Fault
from .trials import Trial, play_trials


@dataclass(frozen=True)
class Check:
    name: str
    promise: str
    fix: str
    run: Callable[[Sequence[Trial]], None]


@dataclass(frozen=True)
class Finding:
    check: str
    promise: str
    fault: str = ""
    """Empty if the game passed."""
    fix: str = ""
    warning: str = ""
    """What is amiss in a game that passed."""


CHECKS = (
    Check(
        "purity",
        "the rules leave their input unchanged",
        "Change only `round.state`, and only in `play`. Elsewhere, work on `state.clone()`.",
        checks.purity,
    ),
    Check(
        "storage",
        "options, states, events and orders survive JSON storage",
        "Declare each field with the type that it holds. In an event's data, use only strings, "
        "numbers, lists, and dicts with string keys.",
        checks.storage,
    ),
    Check(
        "repeatability",
        "the same seed gives the same game",
        "Take chance only from `round.dice` (in `advise`, from `brief.random`), keep all that "
        "changes in the state, and sort a set before you loop over it.",
        checks.repeatability,
    ),
    Check(
        "posting order",
        "it does not matter who posted first",
        "Leave `resolve` as it is, and go through the seats by `round.given` or `state.seats`.",
        checks.posting_order,
    ),
    Check(
        "ledger",
        "the ledger adds up to every change on a sheet",
        "Call `round.book(seat, key, amount, reason)` wherever a number of `sheets` changes, "
        "with the same key.",
        checks.ledger,
    ),
    Check(
        "reading",
        "every order reads back as itself",
        "Make orders with `grammar.order` from the grammar's own names. Give each form its own "
        "verb, and tell slots that take the same values apart with `before` or `after`.",
        checks.reading,
    ),
    Check(
        "peace",
        "peaceful advice has no hostile order",
        "In `advise`, give no order of a `hostile` form when `brief.peaceful` is set.",
        checks.peace,
    ),
    Check(
        "answers",
        "topics and forecasts can be given to every seat and to the public",
        "Give each topic its own name, and a price in the keys of `sheets`. In a forecast, roll "
        "only dice of your own with a fixed secret, and return [] for a name that you do not know.",
        telling.answers,
    ),
    Check(
        "templates",
        "every template renders for every seat and for the public",
        "Use only the variables in docs/templates.md. For the public, `seat` is none, and "
        "`view` and `sheets` lack whatever your `view` hides.",
        pages.templates,
    ),
    Check(
        "first screen",
        f"a report's first screen is at most {pages.FIRST_SCREEN} lines",
        "Shorten sheet.bbcode or standings.bbcode, and move the rest to holdings.bbcode or "
        "details.bbcode.",
        pages.first_screen,
    ),
    Check(
        "secrets",
        "what a view hides is not given away",
        "See docs/authors-secrets.md for what the judge shows, and to whom.",
        secrecy.secrets,
    ),
)
_RULEBOOK_PROMISES = {
    "declaration": "nothing in the rulebook looks like a slip",
    "play": "trial games with random orders ran without a hitch",
    "purity": "trying an order out changes nothing in the game",
    "storage": "a game can be saved and opened again",
    "repeatability": "the same orders and dice give the same results",
    "reading": "the judge understands each order as its reports write it",
    "peace": "a bot that stands in for a late player attacks nobody",
    "answers": "players' questions about the rules can be answered",
    "templates": "every mail and report can be written",
    "secrets": "no player is shown another's secrets",
}
"""In place of those promises that only a programmer would understand."""
_RULEBOOK_FIXES = {
    "reading": "Give that thing or action another name.",
    "secrets": "Keep what is public from depending on a secret key, and the reverse.",
}
_GUARD = 'Guard the formula, as in "gold / army if army > 0 else 0".'
_NOT_THE_RULEBOOK = "This is a fault of pbp, and not of your rulebook. Please report it."


def examine_rulebook(rules: AnyRules) -> Iterator[Finding]:
    """A finding for each check on a rulebook file, with advice that needs no programming."""
    state = rules.setup(rules.sample_seats)
    seat = state.seats[0]
    misread = misread_orders(Reader(rules.grammar(state, seat), seat, state.seats))
    promise = "players can write every order"
    yield Finding("names", promise, " ".join(misread), _RULEBOOK_FIXES["reading"])
    if misread:
        return
    book = rulebooks.of(rules)
    cautions = book.cautions() if book else []
    for finding in examine(type(rules), options=rules.options):
        otherwise = _GUARD if finding.warning else _NOT_THE_RULEBOOK
        promise = _RULEBOOK_PROMISES.get(finding.check, finding.promise)
        finding = replace(
            finding, promise=promise, fix=_RULEBOOK_FIXES.get(finding.check, otherwise)
        )
        if finding.check == "declaration" and cautions and not finding.fault:
            yield from (replace(finding, warning=text, fix=fix) for text, fix in cautions)
        else:
            yield finding


def verdict_on_a_rulebook(findings: Sequence[Finding]) -> str:
    """The closing line of its test."""
    if any(finding.fault for finding in findings):
        return "The rulebook is not ready to play. See what FAILED above."
    if warnings := sum(bool(finding.warning) for finding in findings):
        return f"The rulebook can be played, but look at the {counted(warnings, 'warning')} above."
    return "The rulebook is fine, and ready to play."


def examine(
    game: type[AnyRules], name: str | None = None, options: Model | None = None
) -> Iterator[Finding]:
    """A finding for each check. `name` is the one that the game is installed under.

    The other checks look at the games of the first two, so a failure of those ends it.
    """
    promise = "the class has all its parts"
    if lack := _incomplete(game, name):
        yield Finding("declaration", promise, *lack)
        return
    yield Finding("declaration", promise)
    promise = "random legal play never raises"
    try:
        trials = play_trials(game, options)
        for trial in trials:
            try_edits(trial)
    except Fault as fault:
        fix = (
            "A player may send any order of the grammar, at any time, or none. Answer one that "
            "cannot be carried out with `round.skip`. A preview has only that seat's view."
        )
        yield Finding("play", promise, str(fault), fault.fix or fix)
        return
    rounds = sum(len(trial.steps) for trial in trials)
    played = Finding(
        "play", f"{promise} ({counted(len(trials), 'game')}, {counted(rounds, 'round')})"
    )
    if trouble := telling.first_trouble(trials):
        played = replace(played, warning=trouble, fix="Keep play from this, unless it is meant.")
    yield played
    for check in CHECKS:
        try:
            check.run(trials)
        except Concern as concern:
            fix = concern.fix or check.fix
            yield Finding(check.name, check.promise, fix=fix, warning=str(concern))
        except Fault as fault:
            yield Finding(check.name, check.promise, str(fault), fault.fix or check.fix)
        else:
            yield Finding(check.name, check.promise)


def _incomplete(game: type[AnyRules], name: str | None) -> tuple[str, str] | None:
    """A fault and its fix."""
    parts = ("name", "title", "options_type", "state_type")
    missing = [part for part in parts if not hasattr(game, part)]
    if missing := missing + sorted(game.__abstractmethods__):
        return f"{game.__name__} has no {', '.join(missing)}.", "Add what is missing to the class."
    if name and game.name != name.strip().lower():
        fault = f"The game is installed as '{name}', but its `name` is '{game.name}'."
        return fault, "Spell both alike, in lower case: a stored game finds its rules by `name`."
    if needed := [k for k, field in game.options_type.model_fields.items() if field.is_required()]:
        return f"The option '{needed[0]}' has no default.", "Give every option a default."
    if capitals := [preset for preset in game.presets if preset != preset.lower()]:
        return f"No host can choose the preset '{capitals[0]}'.", "Name presets in lower case."
    if game.sample_preset and game.sample_preset not in game.presets:
        return f"There is no preset '{game.sample_preset}'.", "Set `sample_preset` to a preset."
    return None
