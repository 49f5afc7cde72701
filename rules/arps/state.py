"""What a game of ARPS stores."""

from functools import lru_cache

from pydantic import Field

from pbp.api import Model, Order, State

from .data import AVERAGE, CHARACTERISTICS, LINE, QUARTERS, SKILLS, in_points

WIN, DRAW = 3, 1


class Plan(Model):
    """How a character spends days of training."""

    traits: list[str]
    partner: str = ""
    in_class: bool = False
    more_pupils: list[str] = Field(default_factory=list)
    """Whom a teacher teaches besides `partner`."""

    @property
    def partners(self) -> list[str]:
        return [self.partner, *self.more_pupils] if self.partner else []


class Habits(Model):
    """What a player's orders leave standing."""

    tactics: list[Order]
    deflect: int
    focus: str
    plan: Plan | None


class Weapon(Model):
    dice: int
    range: int = 0
    """In metres; 0 for a melee weapon."""


class Character(Model):
    levels: dict[str, int] = Field(
        default_factory=lambda: dict.fromkeys(CHARACTERISTICS, AVERAGE) | dict.fromkeys(SKILLS, 1)
    )
    powers: list[str] = Field(default_factory=list)
    trained_ep: int = 0
    made: bool = False
    provisional: bool = False
    """May be made again, in the next round in which its player posts."""

    damage: int = 0
    spent: int = 0
    hidden: int = 0
    """EP that Hide Energy keeps out of sight, and out of use."""
    xp: dict[str, int] = Field(default_factory=dict)
    """Quarter-points towards the next advance of each trait."""
    earned: int = 0
    """Quarter-points over the whole game."""
    wins: int = 0
    draws: int = 0
    losses: int = 0
    last_rolls: list[str] = Field(default_factory=list)

    money: int = 0
    items: dict[str, int] = Field(default_factory=dict)
    """How many of each, by the name that the GM gave."""
    secret: bool = False
    """An NPC whose figures only the GM sees."""
    looks: str = ""
    """In a view that hides an NPC who is in the scene: how badly hurt it seems."""

    position: int | None = None
    weapon: Weapon | None = None
    present: bool = True
    """False for an NPC who is not in the scene."""

    tactics: list[Order] = Field(default_factory=list)
    deflect: int = 0
    focus: str = ""
    plan: Plan | None = None
    own_habits: Habits | None = None
    """What comes back in place of the four above, while those are for one turn only."""
    deeds: list[str] = Field(default_factory=list)
    """What the player said the character does, until the GM has answered."""
    feats: list[Order] = Field(default_factory=list)
    """Powers to be used once, outside a fight, when the GM's round closes."""

    @property
    def max_hp(self) -> int:
        return 10 * self.levels["strength"]

    @property
    def hp(self) -> int:
        return self.max_hp - self.damage

    @property
    def guard(self) -> int:
        return 2 * self.levels["strength"]

    @property
    def dead_at(self) -> int:
        return self.max_hp + self.levels["strength"]

    @property
    def max_ep(self) -> int:
        return 10 * self.levels["mind"] + self.trained_ep

    @property
    def ep(self) -> int:
        return self.max_ep - self.spent

    @property
    def open_ep(self) -> int:
        """What can be spent, and what Sense Energy can feel."""
        return max(0, self.ep - self.hidden)

    @property
    def ep_limit(self) -> int:
        return self.levels["mind"] + 3 * self.levels["control"]

    @property
    def out(self) -> bool:
        return self.damage >= self.max_hp

    @property
    def dead(self) -> bool:
        return self.damage >= self.dead_at

    @property
    def points(self) -> int:
        return WIN * self.wins + DRAW * self.draws

    @property
    def place(self) -> int:
        """Whoever has not been placed is in the middle."""
        return LINE // 2 if self.position is None else self.position

    @property
    def pack(self) -> list[str]:
        """The items in words, with the count of each that there are several of."""
        return [name if count == 1 else f"{name} ×{count}" for name, count in self.items.items()]

    @property
    def all_habits(self) -> list["Character | Habits"]:
        """Those in use, and any that are set aside."""
        return [self, self.own_habits] if self.own_habits else [self]

    def progress(self, trait: str) -> str:
        return in_points(self.xp.get(trait, 0))

    def sheet(self) -> dict[str, int]:
        numbers = {key: self.levels[key] for key in CHARACTERISTICS}
        numbers |= {"hp": self.hp, "guard": self.guard, "ep": self.ep}
        numbers |= {key: self.levels[key] for key in SKILLS}
        numbers |= {"xp": self.earned // QUARTERS}
        return numbers if self.made else dict.fromkeys(numbers, 0)


class Fighter(Model):
    """What lasts only as long as a fight."""

    side: int
    levels: dict[str, int]
    """As they were when it began."""
    initiative: list[int] = Field(default_factory=list)
    """The total, then each reroll of a tie."""
    hurt_by: dict[str, int] = Field(default_factory=dict)
    stunned: int = 0
    used: int = 0
    """EP spent since this fighter's turn last began."""
    boosts: dict[str, int] = Field(default_factory=dict)
    yielded: bool = False


class Fight(Model):
    fighters: dict[str, Fighter]
    """By character id."""
    exchange: int = 0
    melee_attacks: int = 0
    ranged_attacks: int = 0

    def side(self, number: int) -> list[str]:
        return [name for name, fighter in self.fighters.items() if fighter.side == number]

    @property
    def sequence(self) -> list[str]:
        return sorted(self.fighters, key=lambda name: self.fighters[name].initiative, reverse=True)


class Result(Model):
    pair: list[str]
    winner: str | None


class World(State):
    gm: str | None = None
    """The game master's seat; None in the arena."""
    characters: dict[str, Character]
    """The seats' characters and then the NPCs. A character's id is its place here."""
    fights: list[Fight] = Field(default_factory=list)
    length: int = LINE
    results: list[Result] = Field(default_factory=list)
    overtime: int = 0
    """Arena rounds that did not end with a day's bouts decided."""
    calendar: list[list[list[str]]] = Field(default_factory=list)
    """Once a seat has joined the arena late: each matchday's pairs, to the end of that season."""
    calendar_seasons: int = 0
    """How many seasons the calendar holds. Later ones go by the circle method again."""
    scene: str = ""
    scenes: int = 0
    day: int = 1

    @property
    def players(self) -> list[str]:
        return [seat for seat in self.seats if seat != self.gm]

    @property
    def npcs(self) -> list[str]:
        return [name for name in self.characters if name not in self.seats]

    @property
    def living(self) -> list[str]:
        return [seat for seat in self.players if not self.characters[seat].dead]

    @property
    def unmade(self) -> list[str]:
        return [seat for seat in self.players if not self.characters[seat].made]

    @property
    def setting_up(self) -> bool:
        """Whether the open round is only for making characters. A late seat does not make it so."""
        return bool(self.due) and set(self.due) <= set(self.unmade)

    @property
    def is_gms_round(self) -> bool:
        return self.due == [self.gm]

    @property
    def matchday(self) -> int:
        """Which day of the arena's round robin is next, counted from 0."""
        return max(0, self.round - 1 - self.overtime)

    @property
    def season_length(self) -> int:
        return len(self.seats) - 1 + len(self.seats) % 2

    @property
    def opponents(self) -> dict[str, str]:
        pairs = self.pairings(self.matchday)
        return dict(pairs) | {other: one for one, other in pairs}

    def pairings(self, matchday: int) -> list[tuple[str, str]]:
        """By the calendar, or the circle method. With an odd number of seats, one has a bye."""
        if matchday < len(self.calendar):
            return [(one, other) for one, other in self.calendar[matchday]]
        first, *ring = range(self.season_length + 1)
        turned = (matchday - len(self.calendar) + 1) % len(ring)
        circle = [first, *ring[turned:], *ring[:turned]]
        pairs = sorted(sorted((circle[n], circle[-1 - n])) for n in range(len(circle) // 2))
        return [(self.seats[a], self.seats[b]) for a, b in pairs if b < len(self.seats)]

    def matchdays(self, seasons: int) -> int:
        """How many matchdays there are to the end of a season."""
        return len(self.calendar) + max(0, seasons - self.calendar_seasons) * self.season_length

    def season_of(self, matchday: int) -> int:
        """Counted from 1. Every day of the calendar counts as of its last season."""
        if matchday < len(self.calendar):
            return self.calendar_seasons
        return self.calendar_seasons + 1 + (matchday - len(self.calendar)) // self.season_length

    def sheet(self, seat: str) -> dict[str, int]:
        character = self.characters[seat]
        score = {"money": character.money} if self.gm else {"points": character.points}
        return character.sheet() | score

    def fight_of(self, name: str) -> Fight | None:
        return next((fight for fight in self.fights if name in fight.fighters), None)

    def named(self, name: str) -> str | None:
        """The character that a name in an order stands for."""
        key = name_key(name)
        return next((known for known in self.characters if name_key(known) == key), None)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Names that the reader cannot tell apart are one name."""
    return "".join(filter(str.isalnum, name.casefold())).removesuffix("s")
