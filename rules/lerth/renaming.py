"""Giving a nation a new name."""

import re

from pbp.api import RulesError

from .atlas import Atlas
from .data import BUILDINGS, GROUPS, TOPICS, UNITS
from .names import nation_names
from .state import World

_ORDER_WORDS = (
    *(*BUILDINGS, *UNITS, *TOPICS, *GROUPS),
    *("capital", "anywhere", "max", "healing", "treating"),
)


def rename_seat(atlas: Atlas, world: World, old: str, new: str) -> World:
    """A copy of the world with the new name wherever a nation is meant.

    It goes field by field, since a nation may share its name with its leader or a race.
    """

    def name(seat: str) -> str:
        return new if seat == old else seat

    _check_free(atlas, world, old, new)
    world = world.clone()
    world.seats, world.due = list(map(name, world.seats)), list(map(name, world.due))
    world.nations = {name(seat): nation for seat, nation in world.nations.items()}
    world.owners = {sector: name(owner) for sector, owner in world.owners.items()}
    if world.outcome:
        world.outcome.winners = list(map(name, world.outcome.winners))
    for nation in world.nations.values():
        nation.allies = list(map(name, nation.allies))
        nation.offers = {name(to): made for to, made in nation.offers.items()}
    return world


def _check_free(atlas: Atlas, world: World, old: str, new: str) -> None:
    """Raises a RulesError if orders or questions would take the name for something else."""
    is_a_unit = re.fullmatch(r"u\d+", _plain(new))
    if is_a_unit or _plain(new) in map(_plain, (*atlas.sectors, *_ORDER_WORDS)):
        raise RulesError(f"{new} means something else in orders. Choose another name.")
    for seat, aliases in nation_names(tuple(world.seats)).items():
        if seat != old and _plain(new) in map(_plain, (seat, *aliases)):
            raise RulesError(f"{new} is taken: it names {seat}. Choose another name.")


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
