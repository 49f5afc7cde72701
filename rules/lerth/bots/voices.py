"""What a bot says as it makes, accepts, declines or ends an alliance."""

from collections.abc import Sequence
from enum import Enum
from random import Random

from pbp.api import Order, Speech

from ..data import VOICES
from ..options import Options
from ..state import World
from .envoy import Envoy, Stance
from .survey import Survey


class Verdict(Enum):
    """Each value is a key in data/lerth/voices.toml."""

    OFFER = "offer"
    ACCEPT = "accept"
    DECLINE = "decline"
    BREAK = "break"


def speak(
    options: Options, view: World, seat: str, orders: Sequence[Order], random: Random
) -> list[Speech]:
    if seat not in view.living():
        return []
    voice, speeches = VOICES[view.nations[seat].race], []
    for other, verdict, stance in _verdicts(Envoy(Survey(options, view, seat)), orders):
        reason = random.choice(voice["reasons"][stance.reason.value]).format(third=stance.third)
        ending = random.choice(voice["verdicts"][verdict.value])
        speeches.append(Speech(seat, other, f"{reason} {ending}"))
    return speeches


def _verdicts(envoy: Envoy, orders: Sequence[Order]) -> list[tuple[str, Verdict, Stance]]:
    """What the orders tell each nation, with the stance that led to them."""
    courted = [order.word("nation") for order in orders if order.verb == "ally"]
    left = [order.word("nation") for order in orders if order.verb == "break"]
    answers, verdicts = envoy.answers(), []
    for other, stance in answers.items():
        if stance.is_willing == (other in courted):
            verdicts.append(
                (other, Verdict.ACCEPT if stance.is_willing else Verdict.DECLINE, stance)
            )
    joined = [other for other, stance in answers.items() if stance.is_willing]
    for other in envoy.survey.enemies:
        if other in courted and other not in answers:
            stance = envoy.towards(other, joined)
            if stance.is_willing:
                verdicts.append((other, Verdict.OFFER, stance))
    for ally in envoy.allies:
        if ally in left and (complaint := envoy.complaint(ally)):
            verdicts.append((ally, Verdict.BREAK, complaint))
    return verdicts
