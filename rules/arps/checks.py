"""The rolls that the GM calls for."""

from contextlib import suppress
from dataclasses import dataclass
from textwrap import shorten

from pbp.api import Illegal, Order, listing

from .data import CHARACTERISTICS, SKILLS, title
from .directions import LIFTING
from .referee import Referee
from .staging import cast
from .state import Character
from .tactics import Purchase, price


@dataclass(frozen=True)
class Attempt:
    characteristic: str
    skill: str
    passive: bool = False
    lifting: bool = False
    """Boost Strength adds to it."""

    @classmethod
    def of(cls, words: list[str]) -> "Attempt":
        if LIFTING in words:
            skills = [word for word in words if word not in (LIFTING, "strength")] or ["body"]
            if len(skills) != 1 or skills[0] not in SKILLS:
                raise Illegal('Lifting takes Strength and one skill, or write only "lifting".')
            return cls("strength", skills[0], lifting=True)
        if "passive" in words and set(words) <= {"passive", "mind", "awareness"}:
            return cls("mind", "awareness", passive=True)
        first, *others = sorted(
            words, key=lambda word: (word not in CHARACTERISTICS, word == "mind")
        )
        skills = ["education" if word == "mind" else word for word in others]
        if first not in CHARACTERISTICS or len(skills) != 1 or skills[0] not in SKILLS:
            raise Illegal(
                'Name a characteristic and a skill, as in "dexterity body", or "passive".'
            )
        return cls(first, skills[0])

    def __str__(self) -> str:
        both = f"{title(self.characteristic)} + {title(self.skill)}"
        if self.lifting:
            return f"lifting with {both}"
        return "passive Awareness" if self.passive else both

    def make(self, referee: Referee, name: str) -> tuple[int, str, str]:
        """The total, how it came about, and what the players see of that."""
        character = referee.characters[name]
        if self.passive:
            total = character.levels["mind"] + character.levels["awareness"]
            told = f"{self} {total}"
        elif self.lifting and (boost := _boost_for_lifting(referee, character)):
            with referee.booking("Boost Strength for lifting", name):
                character.spent += boost.cost
            strength = character.levels["strength"] + boost.amount
            roll = referee.roll(name, self.skill, character.levels[self.skill], strength)
            boosted = f"Boost Strength +{boost.amount} for {boost.cost} EP"
            total, told = roll.total, f"{self} ({boosted}) {roll}"
        else:
            roll = referee.test(name, self.characteristic, self.skill)
            total, told = roll.total, f"{self} {roll}"
        return total, told, f"{self} (hidden)" if character.secret else told


def _boost_for_lifting(referee: Referee, character: Character) -> Purchase | None:
    """What the first Boost Strength among the tactics buys. A condition keeps one for fights."""
    budget = min(character.ep_limit, character.open_ep)
    for order in character.tactics:
        if order.word("power") == "boost strength" and not order.words("condition"):
            with suppress(Illegal):
                return price(referee.options, character, order, budget)
    return None


@dataclass(frozen=True)
class Check:
    name: str
    test: Attempt
    difficulty: int
    opponent: str
    answer: Attempt
    line: int
    """The place of its order among the GM's."""


def checks(referee: Referee) -> None:
    called: list[Check] = []
    for seat, order in referee.round.given("check"):
        with referee.round.trying(seat, order):
            line = referee.line_of(seat, order)
            new = _called(referee, order, line)
            called += new
            _note_unused_boosts(referee, seat, order, new)
            referee.checked[line] = {}
    ids = list(referee.characters)
    for check in sorted(called, key=lambda check: ids.index(check.name)):
        if not referee.round.previewing:
            _roll(referee, check)


def _called(referee: Referee, order: Order, line: int) -> list[Check]:
    test = Attempt.of(order.words("roll"))
    answer = Attempt.of(order.words("answer")) if order.words("answer") else test
    opponents = cast(referee, order, "opponent") if order.word("opponent") else [""]
    if len(opponents) != 1:
        raise Illegal("Name one opponent.")
    names = [name for name in cast(referee, order) if name != opponents[0]]
    if not names:
        raise Illegal("A check needs someone other than the opponent to make it.")
    difficulty = order.number("difficulty")
    return [Check(name, test, difficulty, opponents[0], answer, line) for name in names]


def _note_unused_boosts(referee: Referee, gm: str, order: Order, called: list[Check]) -> None:
    """Reminds the GM of a Boost Strength that would count, if this check were of lifting."""
    boosted = [
        check.name
        for check in called
        if check.test.characteristic == "strength" and not check.test.lifting
        if _boost_for_lifting(referee, referee.characters[check.name])
    ]
    if boosted:
        text = f'The Boost Strength of {listing(boosted)} counts only if you add "lifting".'
        referee.round.note(gm, order, text)


def _roll(referee: Referee, check: Check) -> None:
    total, made, made_seen = check.test.make(referee, check.name)
    needed, against = check.difficulty, str(check.difficulty)
    against_seen = against
    if check.opponent:
        needed, answered, seen = check.answer.make(referee, check.opponent)
        against, against_seen = f"{check.opponent}'s {answered}", f"{check.opponent}'s {seen}"
    deeds = "; ".join(referee.characters[check.name].deeds)
    doing = f' ("{shorten(deeds, 60, placeholder="…")}")' if deeds else ""
    result = "succeeds" if total > needed else "fails"
    referee.checked[check.line][check.name] = total > needed
    lead = f"{check.name}{doing} {result}:"
    referee.tell_veiled(
        f"{lead} {made} against {against}.", f"{lead} {made_seen} against {against_seen}.", "check"
    )
