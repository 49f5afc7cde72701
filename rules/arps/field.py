"""A fight under way: who stands where, what they can spend, and the running account."""

from typing import Any

from .referee import Referee
from .state import Fight
from .tallies import Tally


class Field:
    def __init__(self, referee: Referee, fight: Fight) -> None:
        self.referee = referee
        self.options = referee.options
        self.characters = referee.characters
        self.fight = fight
        self.fighters = fight.fighters
        self.account: list[dict[str, Any]] = []
        self.hidden = {name for name in self.fighters if self.characters[name].secret}
        self.seen_account: list[dict[str, Any]] = []
        """The account as the players get it, which differs if a fighter is hidden."""
        self.tallies = {name: Tally() for name in self.fighters}
        self.hp_before = {name: self.characters[name].hp for name in self.fighters}
        self.first_exchange = fight.exchange + 1

    def heading(self, text: str) -> None:
        for account in (self.account, self.seen_account):
            account.append({"heading": text, "lines": []})

    def new_line(self) -> None:
        for account in (self.account, self.seen_account):
            account[-1]["lines"].append("")

    def say(self, sentence: str, seen: str | None = None) -> None:
        """Adds to the account. The players read `seen` instead, if it is given."""
        for account, text in ((self.account, sentence), (self.seen_account, seen)):
            lines = account[-1]["lines"]
            lines[-1] = f"{lines[-1]} {sentence if text is None else text}".strip()

    def say_of(self, name: str, sentence: str, seen: str) -> None:
        """Adds a sentence with figures of `name`. If those are hidden, the players read `seen`."""
        self.say(sentence, seen if name in self.hidden else None)

    def stands(self, name: str) -> bool:
        return not self.characters[name].out and not self.fighters[name].yielded

    def standing(self, side: int | None = None) -> list[str]:
        names = self.fighters if side is None else self.fight.side(side)
        return [name for name in names if self.stands(name)]

    @property
    def decided(self) -> bool:
        return not (self.standing(0) and self.standing(1))

    def distance(self, one: str, other: str) -> int:
        return abs(self.characters[one].place - self.characters[other].place)

    def nearest_foe(self, name: str) -> str:
        foes = self.standing(1 - self.fighters[name].side)
        return min(foes, key=lambda foe: self.distance(name, foe))

    def boost(self, name: str, power: str) -> int:
        return self.fighters[name].boosts.get(power, 0)

    def speed(self, name: str) -> int:
        return self.characters[name].levels["speed"] + self.boost(name, "boost speed")

    def flies(self, name: str) -> bool:
        """Out of reach from the ground, which nobody is in the arena."""
        return bool(self.referee.state.gm and self.boost(name, "flight"))

    def budget(self, name: str) -> int:
        character = self.characters[name]
        return max(0, min(character.open_ep, character.ep_limit - self.fighters[name].used))

    def pay(self, name: str, cost: int) -> str:
        """Returns the price as it goes in a sentence."""
        self.characters[name].spent += cost
        self.fighters[name].used += cost
        return f" for {cost} EP" if cost else ""

    def away(self, name: str, other: str) -> int:
        """The direction, 1 or -1, that takes `name` away from `other`."""
        gap = self.characters[name].place - self.characters[other].place
        return 1 if gap > 0 or (not gap and self.fighters[name].side) else -1

    def shifted(self, name: str, metres: int) -> int:
        """Where a move would end. A wall stops it, harmlessly."""
        return max(0, min(self.referee.state.length, self.characters[name].place + metres))

    def shift(self, name: str, metres: int) -> int:
        self.characters[name].position = place = self.shifted(name, metres)
        return place
