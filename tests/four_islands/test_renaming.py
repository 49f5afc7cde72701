"""A seat, and with it an island, gets a new name."""

import pytest

from pbp.api import Outcome, Rules
from pbp.judge.audit.record import record_of_game
from pbp.judge.audit.verify import verify
from pbp.judge.model.game import game_named
from pbp_rules.four_islands.state import Conquest, Expedition, Offer
from tests.four_islands.world import World


def entangled():
    """A world that names Brine in every field that can name a seat."""
    world = World(Aster={"ally": "Brine"})
    aster = world.Aster
    aster.claim, aster.offer = "Brine", Offer(to="Brine", round=1)
    aster.treaty_offers = {"Brine": Offer(to="Brine", round=1, term=3)}
    aster.treaties, aster.ceasefires = {"Brine": 4}, {"Brine": 5}
    aster.expedition = Expedition(island="Brine", by="boat", lands=2)
    aster.launched_at, aster.failed_at = ["Brine"], ["Brine"]
    aster.conquests = [Conquest(island="Brine", victims_ally="Brine")]
    aster.conquests_lost = {"Brine": ["Brine"]}
    world.state.outcome = Outcome(winners=["Brine"], reason="")
    return world


def test_the_new_name_stands_wherever_the_old_one_did():
    world = entangled()
    after = world.rules.rename_seat(world.state, "Brine", "Foam")
    assert after == Rules.rename_seat(world.rules, world.state, "Brine", "Foam")
    assert list(after.tribes) == after.seats and "Brine" in world.state.seats


@pytest.mark.parametrize("word", ["farm", "food", "tech", "boat", "mecha", "famine", "name"])
def test_a_seat_may_be_named_like_a_word_of_the_game(word):
    world = entangled().set("Aster", buildings={"farm": 2, "mecha": 1}, spoils="food")
    there = world.rules.rename_seat(world.state, "Brine", word)
    assert world.rules.rename_seat(there, word, "Brine") == world.state


def test_a_people_that_is_named_like_a_seat_keeps_its_name():
    world = World(Aster={"name": "Aster", "backstory": "Aster"})
    tribe = world.rules.rename_seat(world.state, "Aster", "Avalon").tribes["Avalon"]
    assert (tribe.name, tribe.backstory, tribe.islands) == ("Aster", "Aster", ["Avalon"])


def test_a_game_with_a_ruling_a_new_option_and_a_new_name_verifies_from_its_public_record(club):
    club.new(moderator="mod", review=True)
    club.play(Aster="attack brine by swimming", Cinder="ally brine")
    club.reply("mod", "Aster: shamans +9\n\n!release")
    club.reply("Dusk", "treaty brine 3")
    club.reply("mod", "!rename Brine to Salt Marsh\n!set gather_yield 50")
    for _ in range(3):
        club.reply("Brine", "ally cinder\ntreaty dusk 3" if club.show()["round"] == 2 else "pass")
        club.play()
        if club.show()["round"] == 3:
            marsh = club.loaded().state.tribes["Salt Marsh"]
            assert (marsh.ally, marsh.treaties) == ("Cinder", {"Dusk": 4})
        club.reply("mod", "!release")
    assert "Salt Marsh falls to Aster" in club.last("Aster").words
    verdict = verify(record_of_game(game_named("isles"), public=True))
    assert (verdict.faults, verdict.replayed) == ([], 4)
