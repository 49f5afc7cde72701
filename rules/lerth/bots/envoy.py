"""Alliances: when a bot wants one, refuses one or ends one, and why.

A stance follows from the view alone, so that the reason which a bot gives is the one it acted on.
"""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from .campaign import Campaign, campaigns
from .council import Council
from .survey import Survey

MOST_ALLIES = 2
OFFER_EVERY = 8
"""A bot may make a nation an offer in one round of so many."""
_OFFER_CHANCE = 0.9
_NEIGHBOURLY = 7
"""Nations are neighbours if cities of theirs are within so many steps."""
_LAND_FOR_A_GRUDGE = 3
_ARMY = 5
"""The fewest troops that make a danger."""
_STRONGER = 1.2
"""The odds that make a nation prey."""
_BETTER_PREY = 4
"""An ally is in the way if a campaign against it costs so many steps less than any other."""


class Reason(Enum):
    """Each value is a key in data/lerth/voices.toml."""

    LEADER = "leader"
    COMMON_DANGER = "common_danger"
    QUIET_BORDER = "quiet_border"
    NEAR_VICTORY = "near_victory"
    CONQUEROR = "conqueror"
    GRUDGE = "grudge"
    TROOPS = "troops"
    MANY_FRIENDS = "many_friends"
    ENOUGH_ALLIES = "enough_allies"
    IN_THE_WAY = "in_the_way"
    TOO_FAR = "too_far"


_FOR_AN_ALLIANCE = {
    Reason.LEADER: "{third} must be stopped",
    Reason.COMMON_DANGER: "{third} is a danger to both",
    Reason.QUIET_BORDER: "a quiet border frees the army",
}
_FOR_A_BREAK = {
    Reason.NEAR_VICTORY: "{other} is about to win",
    Reason.TROOPS: "the troops of {other} are too near a capital",
    Reason.IN_THE_WAY: "the next capital to take is held by {other}",
}


@dataclass(frozen=True)
class Stance:
    reason: Reason
    third: str = ""
    """The nation that an alliance would be against."""

    @property
    def is_willing(self) -> bool:
        return self.reason in _FOR_AN_ALLIANCE


class Envoy:
    """One nation's stances towards the others."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.view, self.seat = survey, survey.view, survey.seat
        self.allies = self.view.nations[self.seat].allies

    def answers(self) -> dict[str, Stance]:
        """Its answer to each nation whose offer stands."""
        answers: dict[str, Stance] = {}
        joined: list[str] = []
        for other in self.survey.enemies:
            if self.seat in self.view.nations[other].offers:
                answers[other] = self.towards(other, joined)
                if answers[other].is_willing:
                    joined.append(other)
        return answers

    def towards(self, other: str, joined: list[str]) -> Stance:
        """Its stance on an alliance with an enemy, if it allies with `joined` in this round too."""
        survey, leader = self.survey, self._leader(other)
        if survey.is_about_to_win(other):
            return Stance(Reason.NEAR_VICTORY)
        if self._has_troops_at_a_capital(other):
            return Stance(Reason.TROOPS)
        if self._holds_our_land(other):
            return Stance(Reason.GRUDGE)
        if not leader and len(survey.capitals[other]) > max(1, len(survey.capitals[self.seat])):
            return Stance(Reason.CONQUEROR)
        most = MOST_ALLIES + 1 if leader else MOST_ALLIES
        theirs = self.view.nations[other]
        if len({*theirs.allies, *theirs.offers} - {self.seat}) >= most:
            return Stance(Reason.MANY_FRIENDS)
        if len({*self.allies, *joined, *self.view.nations[self.seat].offers} - {other}) >= most:
            return Stance(Reason.ENOUGH_ALLIES)
        if not self._are_neighbours(self.seat, other):
            return Stance(Reason.TOO_FAR)
        # These margins are well below that for a break, so that no alliance ends as it begins.
        if self._is_in_the_way(other, joined, -1 if self._is_prey(other) else _BETTER_PREY / 2):
            return Stance(Reason.IN_THE_WAY)
        if leader:
            return Stance(Reason.LEADER, leader)
        if danger := self._common_danger(other):
            return Stance(Reason.COMMON_DANGER, danger)
        return Stance(Reason.QUIET_BORDER)

    def complaint(self, ally: str) -> Stance | None:
        """Why it ends an alliance; None if it keeps it."""
        if self.survey.is_about_to_win(ally):
            return Stance(Reason.NEAR_VICTORY)
        if self._has_troops_at_a_capital(ally):
            return Stance(Reason.TROOPS)
        margin = 1 if self.survey.is_about_to_win(self.seat) else _BETTER_PREY
        if self._is_prey(ally) and self._is_in_the_way(ally, [], margin):
            return Stance(Reason.IN_THE_WAY)
        return None

    def may_offer(self, other: str) -> bool:
        """Whether this is its round for an offer to the other. Each pair has its own."""
        seats = self.view.seats
        turn = self.view.round + 3 * seats.index(self.seat) + 2 * seats.index(other)
        return turn % OFFER_EVERY == 0

    @cached_property
    def _campaigns(self) -> list[Campaign]:
        return campaigns(self.survey, [one for one in self.survey.cities if one != self.seat])

    def _is_prey(self, other: str) -> bool:
        """Whether the nation has an army, and could take a capital from the other with it."""
        troops = sum(len(stack.units) for stack in self.survey.stacks[self.seat])
        theirs = (one for one in self._campaigns if one.victim == other)
        return troops >= _ARMY and any(one.odds >= _STRONGER for one in theirs)

    def _is_in_the_way(self, other: str, joined: list[str], margin: float) -> bool:
        """Whether a campaign against the other costs `margin` less than any against an enemy."""
        enemies = set(self.survey.enemies).difference([other, *joined])
        theirs = [one.cost for one in self._campaigns if one.victim == other]
        others = [one.cost for one in self._campaigns if one.victim in enemies]
        return bool(theirs) and (not others or min(theirs) + margin < min(others))

    def _leader(self, other: str) -> str | None:
        """A neighbour that holds more capitals than both, and is allied to neither."""
        held = self.survey.capitals
        most = max(1, len(held[self.seat]), len(held[other]))
        for third in sorted(self._shared_enemies(other), key=lambda one: -len(held[one])):
            if len(held[third]) > most and self._are_neighbours(self.seat, third):
                return third
        return None

    def _common_danger(self, other: str) -> str | None:
        survey, home = self.survey, self.survey.cities[self.seat][0]
        least = max(survey.might(self.seat, home), _ARMY * survey.worth(self.seat, "knight", home))
        for third in sorted(self._shared_enemies(other), key=lambda one: -survey.might(one, home)):
            is_near = self._are_neighbours(self.seat, third) and self._are_neighbours(other, third)
            if is_near and survey.might(third, home) > least:
                return third
        return None

    def _shared_enemies(self, other: str) -> list[str]:
        return [third for third in self.survey.enemies if self.view.hostile(other, third)]

    def _are_neighbours(self, one: str, other: str) -> bool:
        cities, apart = self.survey.cities, self.survey.atlas.apart
        return any(apart(a, b) <= _NEIGHBOURLY for a in cities[one] for b in cities[other])

    def _holds_our_land(self, other: str) -> bool:
        taken = [s for s in self.view.sectors_of(other) if self.survey.home_of(s) == self.seat]
        return len(taken) >= _LAND_FOR_A_GRUDGE or self.view.nations[self.seat].capital in taken

    def _has_troops_at_a_capital(self, other: str) -> bool:
        """Whether an army of the other's stands on the nation's land, in or beside a capital."""
        survey = self.survey
        guests = [
            one for one in survey.stacks[other] if self.view.owners.get(one.sector) == self.seat
        ]
        for capital in survey.capitals[self.seat]:
            if sum(len(s.units) for s in guests if survey.steps(s.sector, capital) <= 1) >= _ARMY:
                return True
        return False


def negotiate(council: Council) -> None:
    """Ends alliances, answers offers, and now and then makes one."""
    envoy, random = Envoy(council.survey), council.brief.random
    for ally in envoy.allies:
        if stance := envoy.complaint(ally):
            _order(council, "break", ally, _FOR_A_BREAK[stance.reason].format(other=ally))
    answers = envoy.answers()
    joined = [other for other, stance in answers.items() if stance.is_willing]
    for other in joined:
        _ally(council, other, answers[other])
    for other in council.survey.enemies:
        if other not in answers and envoy.may_offer(other) and random.random() < _OFFER_CHANCE:
            stance = envoy.towards(other, joined)
            if stance.is_willing:
                _ally(council, other, stance)
                return


def _ally(council: Council, other: str, stance: Stance) -> None:
    _order(council, "ally", other, _FOR_AN_ALLIANCE[stance.reason].format(third=stance.third))


def _order(council: Council, verb: str, other: str, reason: str) -> None:
    """Advises an order about a nation, unless the player has given one about it."""
    if not any(council.player_gave(given, nation=other) for given in ("ally", "break")):
        council.advise(reason, verb, nation=other)
