"""Answering another seat's offer by mail, in everyday words."""

import pytest


@pytest.mark.parametrize(
    ("replies", "ally"),
    [
        (["I accept your offer"], "Brine"),
        (["I accept", "yes"], "Brine"),
        (["I accept", "I accept"], "Brine"),
        (["I accept", "I decline", "yes"], None),
        (["no thanks, Brine"], None),
    ],
)
def test_an_answer_keeps_the_orders_that_stand(club, replies, ally):
    club.new()
    club.play(Brine="ally aster")
    for text in ["build 2 farms", *replies]:
        club.reply("Aster", text)
    club.wind("8d")
    aster = club.loaded().state.tribes["Aster"]
    assert (aster.ally, aster.owns("farm")) == (ally, 2)
