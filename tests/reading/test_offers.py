"""Offers, answers and requests that players put to each other in everyday words."""

from dataclasses import replace

import pytest

from pbp import rulesets
from pbp.reading import Reader, read_post
from pbp_rules.four_islands.state import Offer
from tests.arps.world import campaign
from tests.club import SEATS
from tests.lerth.world import Game
from tests.reading.aster import ASTER, RULES, asked, noted, read, taken

PLAIN_ORDERS = ["build 2 farm", "breed", "gather"]


def offered(treaty=False):
    """Aster's reader, when Brine offers an alliance, and perhaps Cinder a treaty."""
    state = RULES.setup(SEATS)
    state.tribes["Brine"].offer = Offer(to="Aster", round=1)
    if treaty:
        state.tribes["Cinder"].treaty_offers["Aster"] = Offer(to="Aster", round=1, term=6)
    return Reader(RULES.grammar(state, "Aster"), "Aster", SEATS)


@pytest.mark.parametrize(
    "text",
    [
        *("Dusk, lend me 500 food please", "lend us 200 tech", "lend 500 food to me"),
        *("Brine, repay me", "pay me back 200 food", "Dusk, defend me", "defend us"),
        *("Brine, attack Cinder with me", "Dusk lend 500 food", "Dusk, build 2 farms"),
        "Orders:\n- Dusk, lend me 500 food",
    ],
)
def test_a_request_to_another_player_is_left_as_story(text):
    assert read(text).taken_or_asked == () and read(text).noted


@pytest.mark.parametrize(
    "text",
    ["Dusk, lend 500 food", "Ally, lend 500 food", "lend 500 food from Dusk", "ally me with Brine"],
)
def test_what_may_be_a_request_is_asked_about(text):
    assert taken(read(text)) == [] and len(asked(read(text))) == 1


def test_the_writers_own_orders_may_still_name_the_ally_or_the_writer():
    reading = read("lend Dusk 500 food\nrepay 9 tech to Dusk\ndefend Dusk\nbuild me 2 farms")
    assert taken(reading) == ["lend 500 food", "repay 9 tech", "defend", "build 2 farm"]


def test_no_request_runs_in_the_other_games():
    rules = rulesets.named("data/starters/nation.toml")
    state = rulesets.begin(rules, ["Aster", "Bryn"], {})
    nation = Reader(rules.grammar(state, "Aster"), "Aster", state.seats)
    requests = [
        (nation, ["give me 5 gold Bryn", "send us 5 gold, Bryn", "Bryn, give me 5 gold"]),
        (Game().reader("Loral"), ["Hillva, recruit 2 archers", "move army to K-9 with me"]),
        (campaign().reader("Ann"), ["teach me, Bob", "Bob, teach me", "Bob, attack me"]),
    ]
    for reader, texts in requests:
        assert [text for text in texts if read_post(reader, text).taken_or_asked] == []


@pytest.mark.parametrize(
    "text",
    [
        *("I accept your offer", "we accept Brine's offer", "accept the alliance", "Deal, Brine"),
        *("Thanks Brine, I gladly accept!", "Aster accepts the offer.", "Offer accepted"),
    ],
)
def test_a_plain_acceptance_gives_the_order(text):
    reading = read_post(offered(), text)
    assert taken(reading) == ["ally brine"] and not (reading.problems or reading.noted)
    assert taken(read(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        *("I accept", "Yes, I accept", "I'd accept your offer", "Brine, accept the alliance"),
        *("I accept your offer. Just kidding.", "I accept your offer, but do not betray me."),
        "Last round I wrote:\nI accept your offer",
    ],
)
def test_any_other_acceptance_is_asked_about(text):
    reading = read_post(offered(), text)
    assert (taken(reading), asked(reading)) == ([], ["ally brine"])


@pytest.mark.parametrize(
    "text",
    [
        *("I decline", "no thanks, Brine", "No deal, Brine", "I do not accept your offer"),
        *("decline alliance with Brine", "I accept no offer", "I accept my fate"),
        *("I accept your offer if you pay", "I accept your offer next round"),
        *("Should I accept Brine's offer?", "Cinder accepts Brine's offer"),
        *("I accept your offer, Dusk", "I agree with Brine"),
    ],
)
def test_nothing_else_accepts(text):
    assert read_post(offered(), text).taken_or_asked == ()


def test_of_several_offers_the_words_must_pick_one():
    reader = offered(treaty=True)
    assert taken(read_post(reader, "accept the treaty")) == ["treaty cinder 6"]
    assert taken(read_post(reader, "Deal, Brine")) == ["ally brine"]
    assert asked(read_post(reader, "Cinder, I accept for 3 rounds")) == ["treaty cinder 3"]
    assert asked(read_post(reader, "I accept both")) == ["ally brine", "treaty cinder 6"]
    assert asked(read_post(reader, "I accept Brine's offer and decline Cinder's")) == ["ally brine"]
    unclear = read_post(reader, "I accept your offer")
    assert unclear.taken_or_asked == ()
    assert '"ally brine" or "treaty cinder 6"' in unclear.problems[0].why


def test_an_offer_is_accepted_in_lerth():
    game = Game().play(Hillva="ally loral")
    assert taken(read_post(game.reader("Loral"), "I accept your offer")) == ["ally hillva"]
    assert read_post(game.reader("Ander"), "I accept your offer").taken_or_asked == ()


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Cinder, let us sign a non-aggression pact for 5 rounds", "treaty cinder 5"),
        ("offer Dusk a truce", "treaty dusk 10"),
        ("Truce, Brine?", "treaty brine 10"),
        ("Dusk, shall we be friends?", "ally dusk"),
        ("Brine, ally with me", "ally brine"),
        ("Brine, let's ally against Cinder", "ally brine"),
    ],
)
def test_an_offer_in_everyday_words_is_asked_about(text, order):
    reading = read(text)
    assert (taken(reading), asked(reading)) == ([], [order])
    assert not (reading.inquiries or reading.problems or reading.noted)


@pytest.mark.parametrize(
    "text",
    [
        *("should I ally with Brine?", "Brine offers a truce.", "Brine, I will never sign a truce"),
        *("Brine, I propose a truce if you pay.", "We make friends with the gulls."),
    ],
)
def test_talk_of_a_pact_offers_none(text):
    assert read(text).taken_or_asked == ()


@pytest.mark.parametrize(
    "line",
    [
        *("Brine, I propose a truce for 6 rounds.", "Brine, I propose a truce for 6 rounds"),
        *("Dusk, shall we be friends?", "I decline your offer, Brine."),
    ],
)
def test_an_offer_or_an_answer_casts_no_doubt_on_the_orders_below_it(line):
    assert taken(read("\n".join([line, *PLAIN_ORDERS]))) == PLAIN_ORDERS


def test_an_offer_to_two_seats_is_two_questions():
    assert set(asked(read("We propose an alliance to Brine and to Dusk."))) == {
        "ally brine",
        "ally dusk",
    }


def test_the_terms_of_an_offer_are_no_orders():
    assert taken(read("Brine, I propose a truce:\nbuild 2 farms\nbreed")) == []


def test_with_prose_off_an_acceptance_is_only_noted():
    reading = read_post(replace(offered(), prose=False), "I accept your offer")
    assert (reading.taken_or_asked, noted(reading)) == ((), ["ally brine"])


def test_a_seat_may_choose_a_trait_by_its_own_name():
    assert read_post(ASTER, "Aster goes with magic.").traits == {"affinity": "magic"}
    assert read_post(ASTER, "Brine goes with magic.").traits == {}
