"""What the steps of one round share."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from pbp.api import Order, Round

from .data import BOOSTERS, spread
from .options import Options
from .state import Islands, Tribe


class Turn:
    def __init__(self, round: Round[Islands, Options]) -> None:
        self.round = round
        self.options = round.options
        self.state = round.state
        self.tribes = round.state.tribes
        self.number = round.state.round
        self.bought: Counter[str] = Counter()
        self.newcomers: Counter[str] = Counter()
        self.left_homeless: set[str] = set()
        self.defending: set[str] = set()

    def given(self, *verbs: str) -> Iterator[tuple[str, Tribe, Order]]:
        for seat, order in self.round.given(*verbs):
            if self.tribes[seat].islands:
                yield seat, self.tribes[seat], order
            else:
                self.round.skip(seat, order, "You hold no island.")

    def change(self, seat: str, key: str, amount: int, reason: str | Order) -> int:
        """The only way in which a meter moves. A loss stops at zero; returns the real change."""
        tribe = self.tribes[seat]
        if amount < 0:
            amount = max(amount, -tribe.meter(key))
        if amount:
            self.round.change(seat, tribe, key, amount, reason)
        return amount

    def pay_out(self, seat: str, values: Mapping[Any, int], reason: str | Order) -> None:
        for key, amount in spread(values, self.tribes[seat].affinity).items():
            self.change(seat, key, amount, reason)

    def wipe(self, seat: str, name: str, reason: str | Order) -> None:
        """Empty the meter that this building empties, if there is one."""
        building = self.options.buildings[name]
        meter = building.wipes if self.options.wipes else ""
        if meter and (lost := -self.change(seat, meter, -self.tribes[seat].meter(meter), reason)):
            text = f"{building.title} empties {seat}'s {meter.title()}: {lost:,} lost."
            self.round.warn(seat, text)

    def award(self, seat: str, name: str) -> bool:
        """Give a booster, unless the tribe has earned it before."""
        tribe, booster = self.tribes[seat], BOOSTERS[name]
        if name in tribe.boosters:
            return False
        tribe.boosters.append(name)
        if booster.held:
            tribe.held.append(name)
        self.pay_out(seat, booster.gives, booster.title)
        for building, count in booster.builds.items():
            tribe.receive(building, count)
        text = f"{seat} earns the booster {booster.title}: {booster.effect}"
        if booster.relief_for:
            text += f" It is a help, given once, for {booster.relief_for}."
        self.round.tell(text, seat, kind="booster", name=name)
        return True

    def tell_all(self, text: str) -> None:
        """Tells every tribe in play of something that changes whom it can fight."""
        self.round.tell(text, *self.state.living())

    def end_alliance(self, seat: str, why: str) -> None:
        if ally := self.state.part(seat):
            self.tell_all(f"The alliance of {seat} and {ally} ends: {why}.")

    def recall(self, seat: str, why: str) -> None:
        if expedition := self.tribes[seat].expedition:
            self.tribes[seat].expedition = None
            text = f"{seat}'s expedition to {expedition.island} is called off: {why}."
            owner = self.state.owner(expedition.island)
            self.round.tell(text, seat, owner, recalled=expedition.island, why=why)
