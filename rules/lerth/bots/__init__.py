"""Bots, governors, stand-ins and suggested orders. All are the same advisers, on other briefs."""

from pbp.api import Advice, Brief

from ..options import Options
from ..state import World
from . import admiral, envoy, general, muster, steward
from .council import Council

COUNSEL = (
    ("diplomacy", envoy.negotiate),
    ("military", muster.healing),
    ("military", muster.last_stand),
    ("economy", steward.treatment),
    ("military", muster.defence),
    ("economy", steward.cities),
    ("military", muster.offensive),
    ("military", admiral.shipyard),
    ("economy", steward.economy),
    ("research", steward.research),
    ("military", admiral.found_port),
    ("military", muster.levy),
    ("military", general.march),
    ("military", admiral.sail),
)
"""By their claim on the gold."""
PEACEFUL_COUNSEL = (
    ("military", muster.last_stand),
    ("economy", steward.treatment),
    ("economy", steward.supplies),
    ("military", muster.defence),
    ("military", general.march),
    ("military", muster.healing),
    ("economy", steward.economy),
    ("research", steward.research),
    ("military", muster.levy),
)
"""Danger comes first here, since a report shows only the first few orders."""


def advise(options: Options, view: World, seat: str, brief: Brief) -> list[Advice]:
    if seat not in view.living():
        return []
    council = Council(options, view, seat, brief)
    for area, counsel in PEACEFUL_COUNSEL if brief.peaceful else COUNSEL:
        if area in brief.areas:
            counsel(council)
    return council.advice
