"""Making characters from what players post, and saying what is wrong with those that fail."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pbp.api import Order, counted, listing

from . import powers
from .data import CHARACTERISTICS, POINTS, SKILLS, TRAITS, title
from .options import Options
from .referee import Referee
from .state import Character

DERIVED = {"hp": "10 × Strength", "guard": "2 × Strength", "ep": "10 × Mind"}
_STOCK = {"strength": 3, "dexterity": 3, "mind": 2, "speed": 2}
_STOCK |= {"fighting": 5, "evasion": 4, "awareness": 3, "body": 2}


@dataclass
class Draft:
    """A character as it was written, right or wrong."""

    levels: dict[str, int] = field(default_factory=dict)
    powers: list[str] = field(default_factory=list)
    claims: dict[str, int] = field(default_factory=dict)
    unrated: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, ratings: Sequence[tuple[str, int | None]], known: Sequence[str] = ()) -> "Draft":
        draft = cls()
        names = {name for name, _ in ratings}
        for name, level in ratings:
            if name not in TRAITS and name not in DERIVED:
                draft.powers.append(name)
            elif level is None:
                draft.unrated.append(name)
            elif name in DERIVED:
                draft.claims[name] = level
            elif name == "mind" and "education" not in names and _is_the_skill(ratings, draft):
                draft.levels["education"] = level
            else:
                draft.levels[name] = level
        draft.powers = powers.full_names(draft.powers, known)
        return draft

    def character(self) -> Character:
        return Character(levels=Character().levels | self.levels, powers=self.powers, made=True)

    @property
    def skill_points(self) -> int:
        return sum(max(0, self.levels.get(skill, 1) - 1) for skill in SKILLS)


def _is_the_skill(ratings: Sequence[tuple[str, int | None]], draft: Draft) -> bool:
    """The rulebook has two Minds. A second one is the skill, unless it corrects the total."""
    latest = {name: level or 0 for name, level in ratings} | {"mind": draft.levels.get("mind", 0)}
    return "mind" in draft.levels and sum(latest.get(key, 0) for key in CHARACTERISTICS) == POINTS


def create(referee: Referee) -> None:
    """A seat's `create` orders, however many, describe one character."""
    round = referee.round
    for seat in referee.state.players:
        orders = [order for order in round.orders[seat] if order.verb == "create"]
        old = referee.characters[seat]
        if orders and old.made and not old.provisional:
            round.skip(seat, orders[-1], "Your character is made, and changes only by training.")
        elif orders:
            with referee.booking("Character made", seat):
                _make(referee, seat, orders)
        if old.made and seat in referee.state.due:
            referee.characters[seat].provisional = False


def fill_in(referee: Referee) -> None:
    """Gives the stock character to whoever is due and has made none, so that nobody waits."""
    for seat in referee.state.unmade:
        is_due = seat in referee.state.due
        if referee.round.previewing == seat and not is_due:
            referee.round.warn(seat, "You have no character yet. Send a whole one to join in.")
        elif referee.round.previewing == seat:
            text = "You have no character yet. Send a whole one, or you will play the stock one."
            referee.round.warn(seat, text)
        elif is_due and not referee.round.previewing:
            with referee.booking("Stock character", seat):
                new = stock(referee.options).character()
                referee.characters[seat] = _with_belongings(new, referee.characters[seat])
            referee.characters[seat].provisional = True
            text = f"{seat} made no valid character, and plays the stock one."
            referee.tell(text, seat, kind="warning")


def stock(options: Options) -> Draft:
    return fitted(options, _STOCK, ["strike"])


def fitted(options: Options, levels: Mapping[str, int], wanted: Sequence[str]) -> Draft:
    """A build within this game's caps: points over a cap go to the first traits with room."""
    caps = _caps(options)
    draft = Draft({trait: min(level, caps[trait]) for trait, level in levels.items()})
    for group in (CHARACTERISTICS, SKILLS):
        spare = sum(levels[trait] - draft.levels[trait] for trait in group if trait in levels)
        for trait in (trait for trait in (*levels, *group) if trait in group):
            level = draft.levels.get(trait, 1)
            if more := min(spare, caps[trait] - level):
                draft.levels[trait], spare = level + more, spare - more
    draft.powers = list(wanted[: draft.levels.get("control", 1)]) if options.powers else []
    return draft


def _caps(options: Options) -> dict[str, int]:
    caps = dict.fromkeys(CHARACTERISTICS, options.start_stat_cap)
    caps |= dict.fromkeys(SKILLS, options.start_skill_cap)
    return caps if options.powers else caps | {"control": 1}


def _make(referee: Referee, seat: str, orders: list[Order]) -> None:
    round, old = referee.round, referee.characters[seat]
    draft = Draft.of([rating for order in orders for rating in order.ratings("traits")])
    if mistakes := list(_mistakes(referee, draft)):
        for mistake in mistakes:
            round.skip(seat, orders[-1], mistake)
        return
    new = draft.character()
    unspent = list(_unspent(referee.options, draft))
    usual = stock(referee.options).character()
    # A stand-in makes the stock character, and must not bind the player to it.
    new.provisional = bool(unspent) or new == usual
    if old.made:
        # Making a character again is no way to heal, or to walk out of a scene.
        kept = old.model_copy(update={"levels": new.levels, "powers": new.powers})
        kept.damage, kept.spent = min(old.damage, new.max_hp), min(old.spent, new.max_ep)
        kept.damage = new.max_hp if old.out else kept.damage
        new = kept
    referee.characters[seat] = _with_belongings(new, old)
    for text in unspent:
        round.warn(seat, text, private=True)
    for key, claimed in draft.claims.items():
        if claimed != (real := new.sheet()[key]):
            round.note(seat, orders[-1], f"{title(key)} is {DERIVED[key]}: {real}, not {claimed}.")
    referee.tell(f"{seat}'s character is ready.", seat)


def _with_belongings(new: Character, old: Character) -> Character:
    """The new character, with what its seat was given or had said before it was made."""
    return new.model_copy(update={"money": old.money, "items": old.items, "deeds": old.deeds})


def _mistakes(referee: Referee, draft: Draft) -> Iterator[str]:
    options, levels = referee.options, draft.levels
    for name in dict.fromkeys(draft.unrated):
        if name in SKILLS and name not in levels:
            yield f'{title(name)} needs a level, as in "{name} 3".'
    caps = _caps(options)
    for name, level in levels.items():
        if level < 1:
            yield f"{title(name)} is {level}, and nothing starts below 1."
        elif name == "control" and level > 1 and not options.powers:
            yield "This game has no powers, so Control takes no points."
        elif level > caps[name]:
            yield f"{title(name)} is {level}, and may start at {caps[name]} at most."
    total = sum(levels.get(name, 0) for name in CHARACTERISTICS)
    if missing := [title(name) for name in CHARACTERISTICS if name not in levels]:
        yield (
            f"Give a level for {listing(missing)}: the four characteristics share {POINTS} "
            f"points, at least 1 each, and you have used {total}."
        )
    elif total != POINTS:
        terms = " + ".join(str(levels[name]) for name in CHARACTERISTICS)
        fix = f"take off {total - POINTS}" if total > POINTS else f"add {POINTS - total}"
        yield f"Your characteristics total {terms} = {total}, and must total {POINTS}: {fix}."
    if (used := draft.skill_points) > POINTS:
        terms = ", ".join(f"{title(s)} {levels[s] - 1}" for s in SKILLS if levels.get(s, 1) > 1)
        yield (
            f"Skills start at 1, and {POINTS} points raise them. Yours take {used} ({terms}): "
            f"take off {used - POINTS}."
        )
    has_gm = bool(referee.state.gm)
    yield from powers.faults(options, has_gm, draft.powers, levels.get("control", 1))


def _unspent(options: Options, draft: Draft) -> Iterator[str]:
    if left := POINTS - draft.skill_points:
        yield f"You have {counted(left, 'skill point')} left to spend."
    if options.powers and (free := draft.levels.get("control", 1) - len(draft.powers)):
        yield f"You may choose {counted(free, 'more power')} for free; later each costs XP."
