"""A game with a GM, whose seat and the players' take turns to post."""

from pbp.api import Illegal, Order, Outcome, counted

from . import fights, training
from .data import MOST_DAYS, QUARTERS
from .experience import grant, spread
from .referee import Referee
from .staging import cast, text_of
from .state import Fight


def deeds(referee: Referee) -> None:
    for seat, order in referee.round.given("do"):
        with referee.round.trying(seat, order):
            referee.characters[seat].deeds.append(text_of(order))
            referee.tell_table(f"{seat}: {order.word('text')}", "deed", but=seat)


def muster(referee: Referee) -> None:
    """There is one fight at a time: a second `fight` order adds to it."""
    state = referee.state
    for seat, order in referee.round.given("truce", "fight"):
        with referee.round.trying(seat, order):
            if order.verb == "fight":
                fight = state.fights[0] if state.fights else Fight(fighters={})
                fights.enlist(referee, fight, _sides(referee, fight, order))
                state.fights = [fight]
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
    for fight in [] if referee.round.previewing else list(referee.state.fights):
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
            training.pass_days(referee, number)


def hand_over(referee: Referee) -> None:
    """From the GM to the players, unless this was the finale."""
    state = referee.state
    for character in referee.characters.values():
        character.deeds = []
    state.due = state.living or state.due
    for seat, order in referee.round.given("finale"):
        with referee.round.trying(seat, order):
            reason = text_of(order) or "The GM has ended the campaign."
            state.due, state.outcome = [], Outcome(winners=[], reason=reason)
