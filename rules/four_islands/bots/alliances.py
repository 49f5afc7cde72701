"""Which alliances a bot offers, accepts, declines and breaks."""

from collections.abc import Iterator

from .landings import rescues
from .moves import Move, Word, is_time_for_offers
from .prospects import Prospects


class Alliances:
    def __init__(self, prospects: Prospects, seat: str) -> None:
        self._prospects, self._seat = prospects, seat
        self._view, self._tribe = prospects.view, prospects.view.tribes[seat]
        self._living = self._view.living()

    def words(self) -> Iterator[Word]:
        """Its moves in the open round. Every offer that stands gets one."""
        ally, promised = self._tribe.ally, self._tribe.offer
        chosen = promised.to if promised and self._is_free(promised.to) else None
        if rescue := self._rescue():
            if ally:
                yield Word(Move.BREAK_TO_RESCUE, ally, rescue.to)
            yield rescue
            ally, chosen = None, rescue.to
        elif ally and (parting := self._parting(ally)):
            yield parting
            ally = None
        suitors = [s for s, t in self._living.items() if t.offer and t.offer.to == self._seat]
        for suitor in sorted(suitors, key=self._prospects.strength, reverse=True):
            if suitor == chosen:
                continue
            if ally:
                yield Word(Move.DECLINE_ALLIED, suitor, ally)
            elif refusal := self._refusal(suitor):
                yield refusal
            elif chosen:
                yield Word(Move.DECLINE_PROMISED, suitor, chosen)
            else:
                chosen = suitor
                yield self._acceptance(suitor)
        if not ally and not chosen and self._may_offer():
            yield from self._offer()

    def _is_free(self, name: str) -> bool:
        tribe = self._view.tribes[name]
        return not tribe.ally and not tribe.offer

    def _rescue(self) -> Word | None:
        """Its part in saving an island in the round of the landing. Both sides see the need."""
        for rescue in rescues(self._prospects):
            if rescue.helper == self._seat:
                return Word(Move.RESCUE, rescue.victim, rescue.attacker)
            if rescue.victim == self._seat:
                return Word(Move.CALL_FOR_RESCUE, rescue.helper, rescue.attacker)
        return None

    def _parting(self, ally: str) -> Word | None:
        if self._are_the_last(ally):
            return Word(Move.BREAK_LAST_RIVAL, ally)
        if ally == self._prospects.leader and not self._tribe.expedition:
            return Word(Move.BREAK_LEADER, ally)
        return None

    def _refusal(self, suitor: str) -> Word | None:
        """Why the bot would not be a tribe's ally."""
        seat, other = self._seat, self._view.tribes[suitor]
        if self._are_the_last(suitor):
            return Word(Move.DECLINE_LAST_RIVAL, suitor)
        if self._is_coming(suitor, seat):  # An alliance turns its fleet back.
            return None
        if suitor == self._prospects.leader:
            return Word(Move.DECLINE_LEADER, suitor)
        if "bad diplomat" in other.boosters:
            return Word(Move.DECLINE_TRAITOR, suitor)
        is_beaten = self._tribe.people and not other.people
        if is_beaten or self._is_coming(seat, suitor):
            return Word(Move.DECLINE_PREY, suitor)
        return None

    def _acceptance(self, suitor: str) -> Word:
        if self._is_coming(suitor, self._seat):
            return Word(Move.ACCEPT_FOR_SAFETY, suitor)
        if (leader := self._prospects.leader) and leader != self._seat:
            return Word(Move.ACCEPT_AGAINST_LEADER, suitor, leader)
        return Word(Move.ACCEPT_FOR_GAIN, suitor)

    def _may_offer(self) -> bool:
        if self._tribe.ally:  # It is breaking with them.
            return self._tribe.ally == self._prospects.leader
        is_attacked = any(self._is_coming(name, self._seat) for name in self._living)
        return is_attacked or is_time_for_offers(self._view.round)

    def _offer(self) -> Iterator[Word]:
        """The strongest free tribe pairs with the weakest. All bots see it so, and meet at once."""
        leader = self._prospects.leader
        courted = {tribe.offer.to for tribe in self._living.values() if tribe.offer}
        free = [
            name
            for name, tribe in self._living.items()
            if name != leader and tribe.ally in (None, leader) and tribe.people
            if name == self._seat or not (tribe.offer or name in courted)
        ]
        free.sort(key=self._prospects.strength)
        if len(free) % 2:
            free.pop()
        if self._seat not in free:
            return
        partner = free[-1 - free.index(self._seat)]
        if self._refusal(partner):
            return
        if self._is_coming(partner, self._seat):
            yield Word(Move.OFFER_FOR_SAFETY, partner)
        elif leader:
            yield Word(Move.OFFER_AGAINST_LEADER, partner, leader)
        else:
            yield Word(Move.OFFER_FOR_GAIN, partner)

    def _are_the_last(self, other: str) -> bool:
        """Whether every tribe but the bot and one other is out, or has no People."""
        rest = (tribe for name, tribe in self._living.items() if name not in (self._seat, other))
        return not any(tribe.people for tribe in rest)

    def _is_coming(self, attacker: str, defender: str) -> bool:
        going = self._view.tribes[attacker].expedition
        return going is not None and self._view.owner(going.island) == defender
