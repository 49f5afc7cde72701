"""The third step of a round: the actions, in a sequence drawn by lot."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pbp.api import Dice, possessive

from . import wording
from .book import Action, Effect, Roll
from .spending import Deed
from .turn import Shift, Turn


@dataclass
class _Upshot:
    """What came of one action."""

    shifts: list[Shift] = field(default_factory=list)
    say: str = ""
    total: int | None = None
    lacks_a_result: bool = False
    """The roll has results, but none for this total."""
    held_back: list[str] = field(default_factory=list)
    """Why some changes were less than the rules give."""

    @property
    def total_in_words(self) -> str:
        return f"{self.total:,}{', which has no result' if self.lacks_a_result else ''}"


def act(turn: Turn, deeds: Sequence[Deed]) -> None:
    """Carries out the actions. A preview stops short of their dice."""
    if not turn.round.previewing:
        deeds = _by_lot(deeds, turn.round.dice)
    for deed in deeds:
        carry_out(turn, deed)


def carry_out(turn: Turn, deed: Deed) -> None:
    action, round = deed.action, turn.round
    upshot = _Upshot()
    _change(turn, deed, action.gives, upshot)
    if action.roll and round.previewing:
        round.note(deed.seat, deed.order, f"It rolls {wording.formula(action.roll.formula)}.")
    elif action.roll:
        with turn.attempting(deed.seat):
            _roll(turn, deed, action.roll, upshot)
    said = wording.said(
        f"{action.say} {upshot.say}".strip(),
        deed.seat,
        deed.order.word("target"),
        deed.amount,
        None if _is_total_secret(turn, deed) else upshot.total,
    )
    if not round.previewing:
        _tell(turn, deed, upshot, said)
        _tell_secrets(turn, deed, upshot)
    if action.judged:
        round.refer(deed.seat, deed.order, _as_rolled(turn, deed, upshot.total, said))


def _by_lot(deeds: Sequence[Deed], dice: Dice) -> list[Deed]:
    """Hidden dice place the secret actions, so that the public ones do not show their number."""
    drawn = dice.shuffled([deed for deed in deeds if not deed.action.secret])
    for deed in deeds:
        if deed.action.secret:
            drawn.insert(dice.hidden.choice(range(len(drawn) + 1)), deed)
    return drawn


def _roll(turn: Turn, deed: Deed, roll: Roll, upshot: _Upshot) -> None:
    dice = turn.dice_for(roll, deed.action.secret)
    upshot.total = turn.scope(deed.seat, deed.order, deed.amount).rolled(roll.formula, dice)
    if result := roll.result_of(upshot.total):
        upshot.say = result.say
        _change(turn, deed, result.effects, upshot)
    else:  # In a judged action, the ruling is the result.
        upshot.lacks_a_result = bool(roll.results) and not deed.action.judged


def _change(turn: Turn, deed: Deed, effects: Sequence[Effect], upshot: _Upshot) -> None:
    """Makes and books one table of changes: those of `gives`, or after the roll, of its result."""
    if not effects:
        return
    seat, order, is_secret, total = deed.seat, deed.order, deed.action.secret, upshot.total
    scope = turn.scope(seat, order, deed.amount, total or 0)
    shifts = turn.shifts(effects, scope, seat, order.word("target"))
    upshot.held_back += filter(None, map(turn.held_back, shifts))
    made = [shift for shift in map(turn.make, shifts) if shift]
    upshot.shifts += made
    for shift in made:
        if isinstance(shift.change, str):
            continue
        if shift.seat != seat:  # Only the order itself, as a reason, keeps its giver secret.
            reason = order if is_secret else f"{possessive(seat)} {order.verb}"
        else:  # What has the order as its reason is shown as its cost.
            reason = order if total is None else f"the result of {order.verb}"
        is_private = is_secret and shift.seat == seat
        turn.round.book(shift.seat, shift.key, shift.change, reason, private=is_private)


def _tell(turn: Turn, deed: Deed, upshot: _Upshot, said: str) -> None:
    """Tells the table of an action, or only its seat of a secret one."""
    action, seat, target = deed.action, deed.seat, deed.order.word("target")
    shown = [shift for shift in upshot.shifts if not shift.is_secret]
    changes_words = any(isinstance(shift.change, str) for shift in shown)
    if action.judged:  # Its case has the roll, and what the rulebook says of that.
        has_more = bool(said) and upshot.total is None
    else:
        has_more = bool(said or action.roll or action.has_text)
    if not (target or changes_words or has_more):
        return
    facts = _facts(turn, deed, shown, upshot)
    text = said or f"{seat}: {deed.order}"
    if said and action.has_text and not action.judged:  # No case will show the player's words.
        text += f" In {possessive(seat)} words: {deed.order.word('text')}"
    text += f" ({facts})" if facts else ""
    if action.secret:
        turn.round.tell(text, seat, private=True)
    else:
        turn.round.tell(text, *filter(None, [seat, target]), kind=_kind_of(action))


def _kind_of(action: Action) -> str:
    """The kind of an action's event. Every player's report has the deeds."""
    if action.is_hostile:
        return "battle"
    return "deed" if action.has_text and not action.judged else "news"


def _tell_secrets(turn: Turn, deed: Deed, upshot: _Upshot) -> None:
    """Tells what the news of an action left out, to those who may know it."""
    roll, seat = deed.action.roll, deed.seat
    if roll and upshot.total is not None and _is_total_secret(turn, deed):
        # A private event with no seat is for the game master alone.
        knowers = [] if turn.book.uses_a_targets_secret(roll.formula) else [seat]
        text = f"{possessive(seat)} roll for {deed.action.spoken} came to {upshot.total_in_words}."
        turn.round.tell(text, *knowers, private=True)
    for shift in upshot.shifts:
        if shift.is_secret and isinstance(shift.change, str):
            turn.round.tell(f"{turn.in_words(shift)}.", shift.seat, private=True)


def _facts(turn: Turn, deed: Deed, shifts: Sequence[Shift], upshot: _Upshot) -> str:
    """As in "rolled 5; Albion +5 Gold; Bryn -5 Gold"."""
    facts = []
    if upshot.total is not None and not _is_total_secret(turn, deed):
        facts.append(f"rolled {upshot.total_in_words}")
    for seat in dict.fromkeys(shift.seat for shift in shifts):
        own = [turn.in_words(shift) for shift in shifts if shift.seat == seat]
        facts.append(f"{seat}: {', '.join(own)}")
    return "; ".join([*facts, *upshot.held_back])


def _is_total_secret(turn: Turn, deed: Deed) -> bool:
    """Whether those who are told of the action could work out a secret from its roll."""
    roll = deed.action.roll
    if roll and deed.action.secret:
        return turn.book.uses_a_targets_secret(roll.formula)
    return bool(roll and turn.book.is_secret(roll))


def _as_rolled(turn: Turn, deed: Deed, total: int | None, said: str) -> str:
    """The roll for the docket. The report repeats these words with the ruling."""
    if total is None or not deed.action.roll:
        return ""
    rolled = f"{total:,} on {wording.formula(deed.action.roll.formula)}"
    if _is_total_secret(turn, deed):
        rolled = "in secret"
    return f"{rolled}: {said}" if said else rolled
