"""A game with a GM, whose seat and the players' take turns to post."""

from pbp.api import Illegal, Order, Outcome, counted, listing

from . import fights, training
from .data import MOST_DAYS, QUARTERS
from .experience import grant, spread
from .field import Field
from .referee import Referee
from .staging import cast, text_of
from .state import Fight


def recall_deeds(referee: Referee) -> None:
    """Shows the GM again what players said in the GM's last round, since it is to be answered."""
    for seat in referee.state.players:
        for deed in referee.characters[seat].deeds:
            referee.tell_gm(f"{seat}, during your last round: {deed}", "deed")


def forget_deeds(referee: Referee) -> None:
    """Drops those that the GM has now had a round to answer."""
    for character in referee.characters.values():
        character.deeds = []


def deeds(referee: Referee) -> None:
    for seat, order in referee.round.given("do"):
        with referee.round.trying(seat, order):
            referee.characters[seat].deeds.append(text_of(order))
            referee.tell_table(f"{seat}: {order.word('text')}", "deed", but=seat)
            if referee.state.is_gms_round:
                referee.round.note(seat, order, "It is kept for the GM's next round.")


def muster(referee: Referee) -> None:
    """There is one fight at a time: a second `fight` order adds to it."""
    state = referee.state
    for seat, order in referee.round.given("truce", "fight"):
        with referee.round.trying(seat, order):
            if order.verb == "fight":
                fight = state.fights[0] if state.fights else Fight(fighters={})
                fights.enlist(referee, fight, _sides(referee, fight, order))
                state.fights = [fight]
                if not state.is_gms_round:
                    referee.tell_table(f"A fight is on: {fights.title_of(fight)}.")
                    referee.round.note(seat, order, "Its exchanges are fought in your own round.")
            elif state.fights:
                fights.call_off(referee, state.fights[0])
            else:
                raise Illegal("No fight is on.")


def _sides(referee: Referee, fight: Fight, order: Order) -> list[list[str]]:
    sides = [cast(referee, order), cast(referee, order, "foes")]
    if both := [name for name in sides[0] if name in sides[1]]:
        raise Illegal(f"{both[0]} cannot be on both sides.")
    if not all(any(not referee.characters[name].out for name in names) for names in sides):
        raise Illegal("Each side needs someone who is not out.")
    for arrangement in (sides, sides[::-1]):
        if not any(set(names) & set(fight.side(1 - n)) for n, names in enumerate(arrangement)):
            return arrangement
    raise Illegal('Nobody changes sides in a fight; write "truce" above this order.')


def exchanges(referee: Referee) -> None:
    """Fights on in the GM's round. In any other, only ends a fight in which a side is down."""
    for fight in [] if referee.round.previewing else list(referee.state.fights):
        if referee.state.is_gms_round or Field(referee, fight).decided:
            fights.fight_on(referee, fight)


def awards(referee: Referee) -> None:
    for seat, order in referee.round.given("award"):
        with referee.round.trying(seat, order):
            for name in cast(referee, order):
                trait = order.word("trait") or referee.characters[name].focus
                grant(referee, name, spread(order.number("xp") * QUARTERS, trait), "the GM")


def days(referee: Referee) -> None:
    state = referee.state
    last_day = state.day + MOST_DAYS
    for seat, order in referee.round.given("days"):
        if state.fights and referee.round.previewing:
            referee.round.note(seat, order, "Only if the fight has ended by then.")
        elif state.fights:
            referee.round.skip(seat, order, "No days pass while the fight is on.")
        elif state.day + order.number("days") > last_day:
            referee.round.skip(seat, order, f"At most {MOST_DAYS} days can pass in one round.")
        else:
            number = order.number("days")
            state.day += number
            passing = counted(number, "day passes", "days pass")
            referee.tell_table(f"{passing}; it is day {state.day}.")
            has_class = not order.word("lacking")
            if has_class:
                _note_who_is_in_class(referee, seat, order)
            training.pass_days(referee, number, has_class)


def _note_who_is_in_class(referee: Referee, gm: str, order: Order) -> None:
    cast = referee.characters.items()
    if pupils := [name for name, one in cast if one.plan and one.plan.in_class and not one.out]:
        text = f'{listing(pupils)} will train in class. If there is none here, add "without class".'
        referee.round.note(gm, order, text)


def hand_over(referee: Referee) -> None:
    """From the GM to the players or back, unless this was the finale."""
    state = referee.state
    if state.is_gms_round:
        state.due = state.living or state.due
    elif state.gm and not referee.round.previewing:
        state.due = [state.gm]
    for seat, order in referee.round.given("finale"):
        with referee.round.trying(seat, order):
            reason = text_of(order) or "The GM has ended the campaign."
            state.due, state.outcome = [], Outcome(winners=[], reason=reason)
