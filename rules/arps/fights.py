"""A fight, from initiative to its verdict."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from .data import STARTS, listing
from .experience import reward
from .field import Field
from .referee import Referee
from .state import Fight, Fighter, Result
from .turns import Turn

EXCHANGES_WITH_A_GM = 5


def enlist(referee: Referee, fight: Fight, sides: Sequence[Sequence[str]]) -> None:
    """Adds fighters, who start 4 m apart unless they have been placed."""
    for side, names in enumerate(sides):
        for name in names:
            character = referee.characters[name]
            fight.fighters.setdefault(name, Fighter(side=side, levels=dict(character.levels)))
            if character.position is None:
                character.position = STARTS[side]
    fight.fighters = {n: fight.fighters[n] for n in referee.characters if n in fight.fighters}


def fight_on(referee: Referee, fight: Fight) -> None:
    """This round's exchanges of a fight, and its end if they bring that."""
    field, options, has_gm = Field(referee, fight), referee.options, bool(referee.state.gm)
    _initiative(field)
    pace = options.exchanges_per_post or (EXCHANGES_WITH_A_GM if has_gm else options.exchange_limit)
    last = min(fight.exchange + pace, options.exchange_limit)
    while fight.exchange < last and not field.decided:
        before = set(field.standing())
        _exchange(field)
        if has_gm and before - set(field.standing()):
            break
    referee.book(f"Fight of {_title(fight)}")
    if field.decided or fight.exchange >= options.exchange_limit:
        _end(field, *_verdict(field))
    else:
        down = [name for name in fight.fighters if not field.stands(name)]
        fallen = f" Out of it: {listing(down)}." if down else ""
        _report(field, f"{_title(fight)}: undecided after exchange {fight.exchange}.{fallen}")


def call_off(referee: Referee, fight: Fight) -> None:
    _end(Field(referee, fight), None, f"{_title(fight)}: a truce ends the fight.")


def score(referee: Referee, sides: Sequence[Sequence[str]], winner: int | None) -> None:
    for side, names in enumerate(sides):
        for character in (referee.characters[name] for name in names):
            character.wins += winner == side
            character.draws += winner is None
            character.losses += winner == 1 - side
    if not referee.state.gm:
        pair = [names[0] for names in sides]
        won = None if winner is None else pair[winner]
        referee.state.results.append(Result(pair=pair, winner=won))
    referee.book("Result")


def _initiative(field: Field) -> None:
    rolling = [name for name, fighter in field.fighters.items() if not fighter.initiative]
    if rolling:
        field.heading("Initiative")
    again = ""
    while rolling:
        field.new_line()
        rolls = []
        for name in rolling:
            roll = field.referee.roll(name, "initiative", 1, field.characters[name].levels["speed"])
            field.fighters[name].initiative.append(roll.total)
            rolls.append(f"{name} {roll}")
        field.say(f"{again}{', '.join(rolls)}.")
        again = "Tied, so again: "
        ranks = groupby(field.fight.sequence, key=lambda name: field.fighters[name].initiative)
        tied = {name for _, group in ranks if len(names := list(group)) > 1 for name in names}
        rolling = [name for name in field.fighters if name in tied]


def _exchange(field: Field) -> None:
    field.fight.exchange += 1
    field.heading(f"Exchange {field.fight.exchange}")
    for name in field.fight.sequence:
        if field.stands(name) and not field.decided:
            Turn(field, name).take()


def _verdict(field: Field) -> tuple[int | None, str]:
    """The winning side, if there is one, and the sentence that says so."""
    fight = field.fight
    sides = [fight.side(0), fight.side(1)]
    if field.decided:
        winner = 0 if field.standing(0) else 1
        how = f"in exchange {fight.exchange}"
    else:
        lost = [
            Fraction(
                sum(field.characters[name].damage for name in names),
                sum(field.characters[name].max_hp for name in names),
            )
            for names in sides
        ]
        if lost[0] == lost[1]:
            return None, f"{_title(fight)}: a draw after exchange {fight.exchange}."
        winner = lost.index(min(lost))
        how = f"on the share of HP lost, after exchange {fight.exchange}"
    beats = "beats" if len(sides[winner]) == 1 else "beat"
    text = f"{listing(sides[winner])} {beats} {listing(sides[1 - winner])} {how}."
    for name, fighter in fight.fighters.items():
        text += f" {name} is dead." * field.characters[name].dead
        text += f" {name} yielded." * fighter.yielded
    return winner, text


def _end(field: Field, winner: int | None, text: str) -> None:
    referee, fight = field.referee, field.fight
    referee.state.fights.remove(fight)
    _report(field, text)
    score(referee, [fight.side(0), fight.side(1)], winner)
    reward(referee, fight)


def _report(field: Field, text: str) -> None:
    referee = field.referee
    watching = referee.state.seats if referee.state.gm else list(field.fighters)
    tally = [
        f"{name} {c.hp}/{c.max_hp} HP, {c.ep}/{c.max_ep} EP"
        for name, c in field.characters.items()
        if name in field.fighters
    ]
    data = {"title": _title(field.fight), "account": field.account, "tally": tally}
    referee.round.tell(text, *watching, kind="battle", private=False, **data)


def _title(fight: Fight) -> str:
    return f"{listing(fight.side(0))} against {listing(fight.side(1))}"
