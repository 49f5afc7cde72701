"""The check on what a game hides: that it says so to the judge, and that nothing leaks."""

from collections.abc import Sequence

from . import leaky_dice, leaky_orders, leaky_views
from .faults import Concern, Fault, attempting
from .trials import Step, Trial

# These look at what the trials have played already, so they can afford to look at all of them.
QUICK_SEARCHES = (
    leaky_orders.orders_quoted,
    leaky_orders.orders_always_told,
    leaky_orders.orders_rolled_in_public,
)
SLOW_SEARCHES = (
    leaky_dice.hidden_by_public_dice,
    leaky_dice.hidden_rolls_told,
    leaky_views.due_follows_a_secret,
    leaky_views.messages_beyond_the_view,
)
TRIALS_SEARCHED = 3
"""By the slow searches, for each preset."""
_DECLARE = "Return True from `keeps_secrets`. Without that, the judge treats it as public."


def secrets(trials: Sequence[Trial]) -> None:
    """Raises a Fault; or only a Concern, for a leak in a game that claims to keep no secrets."""
    for trial in trials:
        _check_declared(trial)
    keeping = [trial for trial in trials if trial.keeps_secrets]
    _search(keeping)
    hiding = [trial for trial in trials if not trial.keeps_secrets and _hides(trial)]
    try:
        for trial in hiding:
            _check_due_is_public(trial)
        _search(hiding)
    except Fault as fault:
        raise Concern(str(fault), fault.fix) from fault


def _search(trials: Sequence[Trial]) -> None:
    for preset in dict.fromkeys(trial.preset for trial in trials):
        own = [trial for trial in trials if trial.preset == preset]
        with attempting(f"Searching {own[0].name} for leaks", is_timed=False):
            for search in QUICK_SEARCHES:
                search(own)
            for search in SLOW_SEARCHES:
                search(own[:TRIALS_SEARCHED])


def _hides(trial: Trial) -> bool:
    rules = trial.rules()
    for step in trial.steps:
        with attempting(f"{step.where}, `view`"):
            for seat in (None, *step.some_due(1)):
                if rules.view(step.result.state, seat) != step.result.state:
                    return True
    return False


def _check_due_is_public(trial: Trial) -> None:
    rules = trial.rules()
    for step in trial.sample(8):
        state = step.state()
        if any(rules.view(state, seat).due != state.due for seat in (None, *step.some_due(3))):
            raise Fault(f"{step.where}, `view` hides who is due.", _DECLARE)


def _check_declared(trial: Trial) -> None:
    rules = trial.rules()
    if trial.is_dealt and not trial.keeps_secrets:
        raise Fault(f"In {trial.name}, `deal_opening` rolls dice.", _DECLARE)
    for step in trial.steps:
        with attempting(f"{step.where}, `needs_game_master`"):
            if step.result.cases and not rules.needs_game_master():
                raise Fault(
                    f"{step.where}, an order was referred to the game master.",
                    "Return True from `needs_game_master`, so that no game starts without one.",
                )
        if step.resolution().hidden_rolls and not trial.keeps_secrets:
            raise Fault(f"{step.where}, hidden dice were rolled.", _DECLARE)
    for step in trial.sample(8):
        with attempting(f"{step.where}, `view`, `grammar` or `keeps_secrets`"):
            _check_views(trial, step)


def _check_views(trial: Trial, step: Step) -> None:
    rules, state = step.rules(), step.state()
    views = {seat: rules.view(state, seat) for seat in (None, *step.some_due(3))}
    for shown in (state, *views.values()):
        if rules.keeps_secrets(shown) != trial.keeps_secrets:
            raise Fault(
                f"{step.where}, `keeps_secrets` is not what it was when the game began.",
                "Give one answer throughout a game, for the state and for every view of it.",
            )
    for seat, view in views.items():
        if seat and seat not in view.due and trial.keeps_secrets:
            raise Fault(
                f"{step.where}, {seat} is due, but is not in the `due` of its own view.",
                "Keep a seat in its own `due`, or it is told that it has nothing to send.",
            )
        if seat and not trial.keeps_secrets:
            for form in rules.grammar(view, seat).forms:
                if form.secret:
                    raise Fault(f'{step.where}, the form "{form.verb}" is secret.', _DECLARE)
