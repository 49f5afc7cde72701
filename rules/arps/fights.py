"""A fight, from initiative to its verdict."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from pbp.api import listing

from .data import STARTS
from .experience import reward
from .field import Field
from .referee import Referee
from .secrets import condition, looks
from .state import Character, Fight, Fighter, Result
from .tallies import hindrances, what_decided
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
    pace = options.exchanges_per_post or (EXCHANGES_WITH_A_GM if has_gm else options.exchange_limit)
    with referee.booking(f"Fight of {title_of(fight)}", *fight.fighters):
        fight_until(field, min(fight.exchange + pace, options.exchange_limit), pausing=has_gm)
    if field.decided or fight.exchange >= options.exchange_limit:
        winner = winner_of(field)
        _end(field, winner, _verdict(field, winner))
    else:
        down = [name for name in fight.fighters if not field.stands(name)]
        fallen = f" Out of it: {listing(down)}." if down else ""
        _report(field, f"{title_of(fight)}: undecided after exchange {fight.exchange}.{fallen}")


def fight_until(field: Field, last: int, pausing: bool = False) -> None:
    """Fights up to exchange `last`. With `pausing`, stops after one in which someone drops."""
    if not field.decided:
        _initiative(field)
    while field.fight.exchange < last and not field.decided:
        before = set(field.standing()) if pausing else set()
        _exchange(field)
        if pausing and before - set(field.standing()):
            break


def call_off(referee: Referee, fight: Fight) -> None:
    _end(Field(referee, fight), None, f"{title_of(fight)}: a truce ends the fight.")


def score(referee: Referee, sides: Sequence[Sequence[str]], winner: int | None) -> None:
    for side, names in enumerate(sides):
        with referee.booking("Result", *names):
            for character in (referee.characters[name] for name in names):
                character.wins += winner == side
                character.draws += winner is None
                character.losses += winner == 1 - side
    if not referee.state.gm:
        pair = [names[0] for names in sides]
        won = None if winner is None else pair[winner]
        referee.state.results.append(Result(pair=pair, winner=won))


def _initiative(field: Field) -> None:
    rolling = [name for name, fighter in field.fighters.items() if not fighter.initiative]
    if not rolling:
        return
    field.heading("Initiative")
    again = ""
    while rolling:
        field.new_line()
        rolls = []
        for name in rolling:
            speed = field.characters[name].levels["speed"]
            if field.hidden:  # Or a tie would show a hidden fighter's total.
                roll = field.referee.throw(1, speed, hidden=True)
            else:
                roll = field.referee.roll(name, "initiative", 1, speed)
            field.fighters[name].initiative.append(roll.total)
            rolls.append(f"{name} {roll}")
        field.say(f"{again}{', '.join(rolls)}.", "" if field.hidden else None)
        again = "Tied, so again: "
        ranks = groupby(field.fight.sequence, key=lambda name: field.fighters[name].initiative)
        tied = {name for _, group in ranks if len(names := list(group)) > 1 for name in names}
        rolling = [name for name in field.fighters if name in tied]
    if field.hidden:
        field.say("", f"The sequence is {listing(field.fight.sequence)}.")


def _exchange(field: Field) -> None:
    field.fight.exchange += 1
    field.heading(f"Exchange {field.fight.exchange}")
    for name in field.fight.sequence:
        if field.stands(name) and not field.decided:
            Turn(field, name).take()


def winner_of(field: Field) -> int | None:
    """The side that is left standing, or else that has lost the smaller share of its HP."""
    if not field.standing():
        return None
    if field.decided:
        return 0 if field.standing(0) else 1
    lost = [_share_lost(field, side) for side in (0, 1)]
    return None if lost[0] == lost[1] else lost.index(min(lost))


def _share_lost(field: Field, side: int) -> Fraction:
    characters = [field.characters[name] for name in field.fight.side(side)]
    return Fraction(sum(c.damage for c in characters), sum(c.max_hp for c in characters))


def _verdict(field: Field, winner: int | None) -> str:
    fight = field.fight
    if winner is None:
        return f"{title_of(fight)}: a draw after exchange {fight.exchange}."
    how = f"on the share of HP lost, after exchange {fight.exchange}"
    if field.decided:
        how = f"in exchange {fight.exchange}" if field.account else "without another blow"
    winners, losers = fight.side(winner), fight.side(1 - winner)
    beats = "beats" if len(winners) == 1 else "beat"
    text = f"{listing(winners)} {beats} {listing(losers)} {how}."
    for name, fighter in fight.fighters.items():
        text += f" {name} is dead." * field.characters[name].dead
        text += f" {name} yielded." * fighter.yielded
    return text


def _end(field: Field, winner: int | None, text: str) -> None:
    referee, fight = field.referee, field.fight
    referee.state.fights.remove(fight)
    _report(field, text, winner)
    score(referee, [fight.side(0), fight.side(1)], winner)
    reward(referee, fight)


def _report(field: Field, text: str, winner: int | None = None) -> None:
    referee, fight = field.referee, field.fight
    watching = referee.state.seats if referee.state.gm else list(field.fighters)
    cast = {name: field.characters[name] for name in field.fighters}
    rows = [_row(field, name, winner) for name in cast]
    referee.round.tell(
        text,
        *watching,
        kind="battle",
        title=title_of(fight),
        account=_without_gaps(field.seen_account) if field.hidden else field.account,
        tally=[f"{n} {condition(c)}" if c.secret else _figures(n, c) for n, c in cast.items()],
        exchanges=[field.first_exchange, fight.exchange],
        fighters=[_as_seen(row, cast[row["name"]]) for row in rows],
        decider="" if field.hidden else _decider(field, winner),
    )
    if field.hidden and field.account:
        figures = "; ".join(_figures(name, one) for name, one in cast.items() if one.secret)
        text = f"Only you see this: {figures}."
        referee.tell_gm(text, "hidden figures", account=_without_gaps(field.account), fighters=rows)


def _figures(name: str, character: Character) -> str:
    return f"{name} {character.hp}/{character.max_hp} HP, {character.ep}/{character.max_ep} EP"


def _without_gaps(account: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """An account less its empty lines, which are those that only the other account has."""
    return [part | {"lines": list(filter(None, part["lines"]))} for part in account]


def _row(field: Field, name: str, winner: int | None) -> dict[str, Any]:
    character, tally = field.characters[name], field.tallies[name]
    return {
        "name": name,
        "won": None if winner is None else field.fighters[name].side == winner,
        "hp": character.hp,
        "lost": field.hp_before[name] - character.hp,
        "hits": tally.hits,
        "attacks": tally.attacks,
        "hindrances": list(hindrances(name, character, tally)),
    }


def _as_seen(row: dict[str, Any], character: Character) -> dict[str, Any]:
    """A fighter's row as the players get it."""
    veil: dict[str, Any] = {"hp": looks(character), "lost": None, "hindrances": []}
    return row | veil if character.secret else row


def _decider(field: Field, winner: int | None) -> str:
    """Why the winner won. Where all the losers yielded, the verdict has said so."""
    if winner is None or all(field.fighters[n].yielded for n in field.fight.side(1 - winner)):
        return ""
    text = what_decided(field.fight, winner, field.tallies, field.hp_before)
    if field.decided:
        return text
    won, lost = (float(_share_lost(field, side)) for side in (winner, 1 - winner))
    return f"The winning side lost {won:.0%} of its HP, and the other {lost:.0%}. {text}".strip()


def title_of(fight: Fight) -> str:
    return f"{listing(fight.side(0))} against {listing(fight.side(1))}"
