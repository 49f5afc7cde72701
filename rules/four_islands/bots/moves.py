"""The moves of a bot's diplomacy. Each names what the bot does, and why."""

from dataclasses import dataclass
from enum import StrEnum

FIRST_OFFERS = 2
"""Bots make no offer before this round, so that the players have the first choice."""
OFFERS_EVERY = 4
"""And then only in one round of so many, so that nobody is pestered."""


class Move(StrEnum):
    """data/four-islands/speeches.toml has a bot's words for each."""

    OFFER_FOR_GAIN = "offer for gain"
    OFFER_AGAINST_LEADER = "offer against leader"
    OFFER_FOR_SAFETY = "offer for safety"
    CALL_FOR_RESCUE = "call for rescue"
    RESCUE = "rescue"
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
    BREAK_TO_RESCUE = "break to rescue"
    OFFER_PLEDGE = "offer pledge"
    ACCEPT_PLEDGE = "accept pledge"
    OFFER_PEACE = "offer peace"
    ACCEPT_PEACE = "accept peace"
    DECLINE_PEACE_BARRED = "decline peace barred"
    DECLINE_PEACE_EARLY = "decline peace early"
    DECLINE_PEACE_LEADER = "decline peace leader"
    DECLINE_PEACE_PREY = "decline peace prey"


ALLIES = {
    *(Move.OFFER_FOR_GAIN, Move.OFFER_AGAINST_LEADER, Move.OFFER_FOR_SAFETY),
    *(Move.ACCEPT_FOR_GAIN, Move.ACCEPT_AGAINST_LEADER, Move.ACCEPT_FOR_SAFETY),
    *(Move.CALL_FOR_RESCUE, Move.RESCUE),
}
BREAKS = {Move.BREAK_LAST_RIVAL, Move.BREAK_LEADER, Move.BREAK_TO_RESCUE}
SIGNS = {Move.OFFER_PLEDGE, Move.ACCEPT_PLEDGE, Move.OFFER_PEACE, Move.ACCEPT_PEACE}


@dataclass(frozen=True)
class Word:
    """One move towards one tribe."""

    move: Move
    to: str
    about: str = ""
    """A third tribe that is the reason for it."""
    term: int = 0
    """Of a treaty."""


def is_time_for_offers(round: int) -> bool:
    return round % OFFERS_EVERY == FIRST_OFFERS
