"""A bot's diplomacy: which offers it makes, accepts and declines, and for what reason.

It goes by the view alone, with no chance in it, so that what a bot says is why it acted.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from ..diplomacy import treaty_bar
from .prospects import Prospects

FIRST_OFFERS = 2
"""Bots make no offer before this round, so that the players have the first choice."""
OFFERS_EVERY = 4
"""And then only in one round of so many, so that nobody is pestered."""
LONGEST_PEACE = 4
"""The term of a bot's treaties."""
CLEARLY = 13
"""A tribe is clearly the stronger with so many tenths of another's strength."""


class Move(StrEnum):
    """What a bot does and why. data/four-islands/speeches.toml has its words for each."""

    OFFER_FOR_GAIN = "offer for gain"
    OFFER_AGAINST_LEADER = "offer against leader"
    ACCEPT_FOR_GAIN = "accept for gain"
    ACCEPT_AGAINST_LEADER = "accept against leader"
    ACCEPT_FOR_SAFETY = "accept for safety"
    DECLINE_ALLIED = "decline allied"
    DECLINE_PROMISED = "decline promised"
    DECLINE_LAST_RIVAL = "decline last rival"
    DECLINE_LEADER = "decline leader"
    DECLINE_TRAITOR = "decline traitor"
    DECLINE_PREY = "decline prey"
    BREAK_LAST_RIVAL = "break last rival"
    BREAK_LEADER = "break leader"
    OFFER_PEACE = "offer peace"
    ACCEPT_PEACE = "accept peace"
    DECLINE_PEACE_NEEDLESS = "decline peace needless"
    DECLINE_PEACE_LEADER = "decline peace leader"
    DECLINE_PEACE_PREY = "decline peace prey"


ALLIES = {
    Move.OFFER_FOR_GAIN,
    Move.OFFER_AGAINST_LEADER,
    Move.ACCEPT_FOR_GAIN,
    Move.ACCEPT_AGAINST_LEADER,
    Move.ACCEPT_FOR_SAFETY,
}
BREAKS = {Move.BREAK_LAST_RIVAL, Move.BREAK_LEADER}
SIGNS = {Move.OFFER_PEACE, Move.ACCEPT_PEACE}


@dataclass(frozen=True)
class Word:
    """One move towards one tribe."""

    move: Move
    to: str
    about: str = ""
    """A third tribe that is the reason for it."""
    term: int = 0
    """Of a treaty."""


class Envoy:
    def __init__(self, prospects: Prospects, seat: str) -> None:
        self._prospects, self._seat = prospects, seat
        self._view, self._tribe = prospects.view, prospects.view.tribes[seat]
        self._living = self._view.living()

    def words(self) -> list[Word]:
        """Its moves in the open round. Every offer that stands gets one."""
        alliances = list(self._alliances())
        return [*alliances, *self._treaties(alliances)]

    def _alliances(self) -> Iterator[Word]:
        suitors = [s for s, t in self._living.items() if t.offer and t.offer.to == self._seat]
        ally, promised = self._tribe.ally, self._tribe.offer
        if ally and (parting := self._parting(ally)):
            yield parting
            ally = None
        chosen = promised.to if promised and not self._is_hopeless(promised.to) else None
        for suitor in sorted(suitors, key=self._prospects.strength, reverse=True):
            if ally:
                yield Word(Move.DECLINE_ALLIED, suitor, ally)
            elif refusal := self._refusal(suitor):
                yield refusal
            elif chosen:
                yield Word(Move.DECLINE_PROMISED, suitor, chosen)
            else:
                chosen = suitor
                yield self._acceptance(suitor)
        has_parted = self._tribe.ally and not ally
        if not ally and not chosen and (has_parted or self._may_offer()):
            yield from self._offer()

    def _is_hopeless(self, name: str) -> bool:
        """Whether a tribe that the bot has made an offer to is bound elsewhere."""
        tribe = self._view.tribes[name]
        return bool(tribe.ally or tribe.offer)

    def _parting(self, ally: str) -> Word | None:
        rivals = [name for name in self._living if name not in (self._seat, ally)]
        if not any(self._living[name].people for name in rivals):
            return Word(Move.BREAK_LAST_RIVAL, ally)
        if ally == self._leader() and not self._tribe.expedition:
            return Word(Move.BREAK_LEADER, ally)
        return None

    def _refusal(self, suitor: str) -> Word | None:
        """Why the bot would not be a tribe's ally."""
        seat, other = self._seat, self._view.tribes[suitor]
        if not any(t.people for name, t in self._living.items() if name not in (seat, suitor)):
            return Word(Move.DECLINE_LAST_RIVAL, suitor)
        if self._is_coming(suitor, seat):  # An alliance turns its fleet back.
            return None
        if suitor == self._leader():
            return Word(Move.DECLINE_LEADER, suitor)
        if "bad diplomat" in other.boosters:
            return Word(Move.DECLINE_TRAITOR, suitor)
        if self._is_coming(seat, suitor) or (self._tribe.people and not other.people):
            return Word(Move.DECLINE_PREY, suitor)
        return None

    def _acceptance(self, suitor: str) -> Word:
        if self._is_coming(suitor, self._seat):
            return Word(Move.ACCEPT_FOR_SAFETY, suitor)
        if (leader := self._leader()) and leader != self._seat:
            return Word(Move.ACCEPT_AGAINST_LEADER, suitor, leader)
        return Word(Move.ACCEPT_FOR_GAIN, suitor)

    def _may_offer(self) -> bool:
        if any(self._is_coming(name, self._seat) for name in self._living):
            return True
        return self._view.round % OFFERS_EVERY == FIRST_OFFERS

    def _offer(self) -> Iterator[Word]:
        """The strongest free tribe pairs with the weakest. All bots see it so, and meet at once."""
        leader = self._leader()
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
        if not self._refusal(partner):
            move = Move.OFFER_AGAINST_LEADER if leader else Move.OFFER_FOR_GAIN
            yield Word(move, partner, leader or "")

    def _treaties(self, alliances: list[Word]) -> Iterator[Word]:
        view, seat = self._view, self._seat
        suitors = {
            s: t.treaty_offers[seat] for s, t in self._living.items() if seat in t.treaty_offers
        }
        for suitor, offer in suitors.items():
            term = min(offer.term, LONGEST_PEACE)
            if view.round + term - 1 <= self._prospects.options.peace_rounds:
                yield Word(Move.DECLINE_PEACE_NEEDLESS, suitor)
            elif self._is_stronger(seat, suitor):
                yield Word(Move.DECLINE_PEACE_PREY, suitor)
            elif suitor == self._leader() and len(self._living) > 2:
                yield Word(Move.DECLINE_PEACE_LEADER, suitor)
            else:
                yield Word(Move.ACCEPT_PEACE, suitor, term=term)
        is_war_near = view.round >= self._prospects.options.peace_rounds
        if suitors or alliances or not is_war_near or view.round % OFFERS_EVERY != FIRST_OFFERS:
            return
        for rival in self._living:
            if rival == self._tribe.ally or treaty_bar(view, seat, rival):
                continue
            if self._is_stronger(rival, seat):
                yield Word(Move.OFFER_PEACE, rival, term=LONGEST_PEACE)
                return

    def _leader(self) -> str | None:
        """A tribe that has conquered, and is clearly stronger than any other."""
        conquerors = [name for name, tribe in self._living.items() if len(tribe.islands) > 1]
        for name in conquerors:
            others = (self._prospects.strength(other) for other in self._living if other != name)
            if 10 * self._prospects.strength(name) >= CLEARLY * max(others, default=0):
                return name
        return None

    def _is_stronger(self, one: str, other: str) -> bool:
        """Whether a tribe is clearly stronger than another, each with its ally."""
        prospects = self._prospects
        camps = [prospects.camp(one), prospects.camp(other)]
        if other in camps[0]:
            camps = [[one], [other]]
        ours, theirs = (sum(map(prospects.strength, camp)) for camp in camps)
        return 10 * ours >= CLEARLY * theirs

    def _is_coming(self, attacker: str, defender: str) -> bool:
        going = self._view.tribes[attacker].expedition
        return going is not None and self._view.owner(going.island) == defender
