"""The military governor: it stands by an ally, uses items, and launches the attacks that win."""

from collections.abc import Iterator

from pbp.api import Advice, Brief, Grammar

from ..data import GIANTS, ITEMS
from ..economy import net_income
from ..launches import launch_bar
from ..spending import most_buildable
from ..turn import Turn
from .attacks import Attack, best_attack
from .landings import boats_to_buy, has_a_safe_bridge
from .planning import Aims
from .prospects import Prospects

PEOPLE_FOR_A_GIANT = 10_000
"""With so many, the Shaman and the People that an Idol or a Mecha takes decide no battle."""


class General:
    def __init__(self, prospects: Prospects, turn: Turn, grammar: Grammar, seat: str) -> None:
        """`turn` has been played up to the end of the player's own spending."""
        self._prospects, self._turn, self._grammar, self._seat = prospects, turn, grammar, seat
        self._options, self._view = prospects.options, prospects.view
        self._tribe = turn.tribes[seat]
        self._attack: Attack | None = None

    def orders(self, brief: Brief) -> list[Advice]:
        ordered = {order.verb for order in brief.given}
        advice = [] if "defend" in ordered else list(self._defend(brief.peaceful))
        if brief.peaceful:
            return advice
        if self._tribe.expedition:
            advice += self._fill_the_fleet()
        elif not ordered & {"attack", "ally", "break"}:
            has_room = self._can_build("bridge")
            self._attack = best_attack(self._prospects, self._seat, self._courted(brief), has_room)
            if self._attack:
                advice += self._launch(self._attack)
        if "use" not in ordered:
            advice += self._use_items()
        if not brief.given:
            advice += self._raise_a_giant()
        return advice

    def aims(self) -> Aims:
        """The strength that it takes to hold the island, and to win what `orders` launched."""
        prospects, view, seat = self._prospects, self._view, self._seat
        rounds = range(prospects.first_battle, prospects.last + 1)
        needs = {round: self._threat(round) for round in rounds}
        if voyage := self._attack or self._tribe.expedition:
            # The attack was judged by this much, so it must not fall short of it.
            lands = min(max(voyage.lands, view.round), prospects.last)
            needs[lands] = max(needs.get(lands, 0), prospects.strength(seat, lands) * 11 // 10)
        at_sea = [tribe.expedition for tribe in view.tribes.values() if tribe.expedition]
        is_attacked = any(view.owner(going.island) in prospects.camp(seat) for going in at_sea)
        return Aims(prospects.first_battle, needs, needs_everyone=bool(voyage) or is_attacked)

    def _threat(self, round: int) -> int:
        """The strength that holds off any camp of rivals, and an ally that turns on the tribe."""
        prospects, own = self._prospects, self._prospects.camp(self._seat)
        camps = [prospects.camp(name) for name in self._view.living() if name not in own]
        threats = [sum(prospects.strength(name, round) for name in camp) for camp in camps]
        if not own[1:]:
            return max(threats, default=0)
        ally = prospects.strength(own[1], round)
        is_bound = self._tribe.treaties.get(own[1], 0) >= round
        return max(max(threats, default=0) - ally, 0 if is_bound else ally)

    def _defend(self, peaceful: bool) -> Iterator[Advice]:
        view, ally = self._view, self._tribe.ally
        if not ally:
            return
        for tribe in view.living().values():
            going = tribe.expedition
            if going and going.lands <= view.round and view.owner(going.island) == ally:
                reason = "your ally is under attack, and helping is free"
                yield Advice(self._grammar.order("defend"), reason)
                return
        may_be_surprised = any(
            rival != self._seat and not launch_bar(self._options, view, rival, ally)
            for rival in view.living()
        )
        if may_be_surprised and not peaceful:
            reason = "a Bridge gives no warning, and helping is free"
            yield Advice(self._grammar.order("defend"), reason)

    def _use_items(self) -> Iterator[Advice]:
        for name in self._tribe.items:
            if name == "burning bridges":
                yield from self._burn_a_bridge()
            elif name == "swim faster" and self._attack:
                continue  # The attack and the ally's part in it were timed for the slower swim.
            elif name in ("the mighty", "swim faster") or ITEMS[name].gives:
                yield Advice(self._grammar.order("use", item=name), "it is of no use unspent")

    def _burn_a_bridge(self) -> Iterator[Advice]:
        builders = [
            rival
            for rival, tribe in self._view.living().items()
            if tribe.owns("bridge") and rival not in (self._seat, self._tribe.ally)
        ]
        if builders:
            island = self._view.tribes[max(builders, key=self._prospects.strength)].islands[0]
            order = self._grammar.order("use", item="burning bridges", island=island)
            yield Advice(order, "its Bridge could strike without warning")

    def _courted(self, brief: Brief) -> list[str]:
        """The tribes that it is offering an alliance or a treaty, and so must not attack."""
        tribe = self._view.tribes[self._seat]
        islands = [order.word("island") for order in brief.given if order.verb == "treaty"]
        courted = [*map(self._view.owner, islands), *tribe.treaty_offers]
        return [*courted, tribe.offer.to] if tribe.offer else courted

    def _launch(self, attack: Attack) -> Iterator[Advice]:
        if attack.by == "bridge" and not has_a_safe_bridge(self._view, self._seat):
            yield self._build(1, "bridge", "to strike at once")
        if attack.by == "boat":
            # The rest can wait for the round of the landing, when the Building is there.
            number = min(self._boats(attack.lands), self._most("boat") // 2)
            if number or not self._tribe.owns("boat"):
                yield self._build(max(1, number), "boat", "to carry the army")
        ally = self._tribe.ally
        voyage = self._view.tribes[ally].expedition if ally and attack.with_ally else None
        island = voyage.island if voyage else self._view.tribes[attack.rival].islands[0]
        ours, theirs = attack.scores
        together = f", with {ally}" if attack.with_ally else ""
        reason = f"it should score {ours:,} to {theirs:,}{together}"
        yield Advice(self._grammar.order("attack", island=island, means=attack.by), reason)

    def _fill_the_fleet(self) -> Iterator[Advice]:
        going = self._tribe.expedition
        if going and going.by == "boat" and (number := self._boats(self._view.round)):
            yield self._build(number, "boat", "to carry the army")

    def _raise_a_giant(self) -> Iterator[Advice]:
        """A giant earns little more than it costs, so it is for a tribe that will not miss it."""
        tribe, name = self._tribe, GIANTS[self._tribe.affinity]
        if "the mighty" in tribe.items:  # Its giants will take up the room.
            return
        spare = net_income(self._options, self._view, self._seat)["food"] - tribe.people
        upkeep = self._options.buildings[name].upkeep.get("food", 0)
        is_rich = tribe.people >= PEOPLE_FOR_A_GIANT and spare >= upkeep
        if is_rich and self._can_build(name):
            yield self._build(1, name, "you have a Shaman and Food to spare")

    def _boats(self, lands: int) -> int:
        bought = self._tribe.owns("boat") - self._view.tribes[self._seat].owns("boat")
        wanted = boats_to_buy(self._prospects, self._seat, lands) - bought
        return max(0, min(wanted, self._most("boat")))

    def _can_build(self, name: str) -> bool:
        return self._most(name) > 0

    def _most(self, name: str) -> int:
        return most_buildable(self._options, self._tribe, name, self._turn.bought[self._seat])

    def _build(self, number: int, name: str, reason: str) -> Advice:
        return Advice(self._grammar.order("build", count=number, building=name), reason)
