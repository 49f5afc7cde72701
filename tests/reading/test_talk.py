"""Everyday talk that comes close to an order of ARPS or Lerth, and must give none."""

import pytest

from bench.reading import game
from pbp.reading import read_post

ARPS = game("arps", (), "Aster").reader
LERTH = game("lerth", (), "Hal").reader


@pytest.mark.parametrize(
    "talk",
    [
        "Five, eight, 11!",
        "*want",
        "Oh, wait.",
        "No, wait.",
        "We'll stand back and wait.",
        "I will hold back and wait.",
        "Wait here!",
        "Wait! Wait!",
        "17. Wait, I added that up wrongly. 15.",
        "We're just going to hold.",
        "I'm set to strike Dusk.",
        "Stunning!",
        "Heal, heal!",
        "The three guards, the three guards shrug.",
    ],
)
def test_arps_takes_no_order_from(talk):
    assert read_post(ARPS, talk).orders == []


@pytest.mark.parametrize("talk", ["That hits.", "17 barely hits.", "It approaches."])
def test_arps_asks_nothing_about_what_no_person_does(talk):
    assert read_post(ARPS, talk).questions == []


def test_two_names_that_run_together_are_not_two_orders():
    assert len(read_post(LERTH, "Knight armour").orders) == 0
