"""When bots make, accept, decline and end alliances, and what they say."""

from collections import Counter
from random import Random

import pytest

from pbp_rules.lerth.bots.envoy import OFFER_EVERY, Reason
from pbp_rules.lerth.bots.voices import Verdict
from pbp_rules.lerth.data import VOICES
from tests.lerth.world import Game, army


def said(game, seat, to):
    """The verdict and the reason in what a nation's bot says to another, and its words."""
    speeches = game.rules.speak(game.state, seat, game.advice(seat), Random(0))
    (text,) = [speech.text for speech in speeches if speech.to == to]
    voice = VOICES[game[seat].race]
    (verdict,) = [key for key, lines in voice["verdicts"].items() if text.endswith(tuple(lines))]
    (reason,) = [
        key
        for key, lines in voice["reasons"].items()
        if any(all(part in text for part in line.split("{third}")) for line in lines)
    ]
    return verdict, reason, text


OFFERS = [
    ({}, "Loral", "accept", "quiet_border"),
    ({"Hillva": army("12 knight")}, "Loral", "accept", "common_danger"),
    ({"Hillva": {"sectors": ["K-7"]}}, "Loral", "accept", "leader"),
    ({}, "Hork Empire", "decline", "too_far"),
    ({"Hal": {"sectors": ["B-4"]}}, "Loral", "decline", "conqueror"),
    ({"Hal": {"sectors": ["B-4", "B-9"]}}, "Loral", "decline", "near_victory"),
    ({"Hal": {"sectors": ["G-9", "H-9", "H-8"]}}, "Loral", "decline", "grudge"),
    ({"Hal": {"allies": ["Jorg", "Lara"]}}, "Loral", "decline", "many_friends"),
    ({"Loral": {"allies": ["Jorg", "Lara"]}}, "Loral", "decline", "enough_allies"),
    ({"Rorg": army("15 knight G-15")}, "Rorg", "decline", "in_the_way"),
]


@pytest.mark.parametrize(("start", "bot", "verdict", "reason"), OFFERS)
def test_a_bot_answers_an_offer_and_gives_the_reason(start, bot, verdict, reason):
    game = Game("tournament", **start).play(Hal=f"ally {bot}")
    *answer, text = said(game, bot, "Hal")
    assert answer == [verdict, reason]
    assert ("Hillva" in text) == ("Hillva" in start)
    assert (bot in game.let_bot_play(bot)["Hal"].allies) == (verdict == "accept")


def test_one_who_courts_everyone_is_answered_by_all_and_taken_by_none():
    game = Game("tournament")
    others = [seat for seat in game.state.seats if seat != "Hal"]
    game.play(Hal="; ".join(f"ally {other}" for other in others))
    assert {said(game, other, "Hal")[:2] for other in others} == {("decline", "many_friends")}


BREAKS = [
    ({"sectors": ["B-4", "B-9"]}, {}, "near_victory"),
    (army("8 knight G-16"), {}, "troops"),
    ({}, army("16 knight G-15", allies=["Hal", "Lill Empire"]), "in_the_way"),
]


@pytest.mark.parametrize(("hal", "rorg", "reason"), BREAKS)
def test_a_bot_ends_an_alliance_and_gives_the_reason(hal, rorg, reason):
    game = Game("tournament", Hal=hal, Rorg={"allies": ["Hal"]} | rorg)
    assert said(game, "Rorg", "Hal")[:2] == ("break", reason)
    assert not game.let_bot_play("Rorg")["Hal"].allies


def test_a_bot_keeps_an_alliance_that_gives_no_cause():
    game = Game("tournament", Hal=army("8 knight", allies=["Rorg"]), Rorg=army("8 knight"))
    assert "break" not in {order.verb for order in game.advice("Rorg")}


def test_a_bot_that_is_ignored_does_not_ask_again_for_many_rounds():
    game, offers = Game("tournament"), Counter()
    for _ in range(OFFER_EVERY):
        for order in game.advice("Loral", ["diplomacy"]):
            assert said(game, "Loral", order.word("nation"))[0] == "offer"
            offers[order.word("nation")] += 1
        game.play()
    assert offers and set(offers.values()) == {1}


def test_only_a_governor_of_diplomacy_answers_and_never_against_the_player():
    game = Game("tournament").play(Loral="ally hal")

    def accepts(*areas, **brief):
        return "ally loral" in [order.text for order in game.advice("Hal", *areas, **brief)]

    assert accepts(["diplomacy"])
    assert not accepts(["economy", "research", "military"]) and not accepts(peaceful=True)
    assert not accepts(["diplomacy"], given="break loral")


def test_every_race_has_words_of_its_own_for_every_case():
    assert VOICES.keys() == Game().rules.options.races.keys()
    for voice in VOICES.values():
        assert voice["reasons"].keys() == {reason.value for reason in Reason}
        assert voice["verdicts"].keys() == {verdict.value for verdict in Verdict}
    tables = [table for voice in VOICES.values() for table in voice.values()]
    lines = [line for table in tables for wordings in table.values() for line in wordings]
    assert len(set(lines)) == len(lines)


def test_a_player_reads_a_bots_answer_in_the_report(club):
    club.new("war", "lerth", ["Hal"], preset="tournament", settle=0)
    club.play("war", Hal="ally hork")
    club.play("war", Hal="pass")
    assert 'Hork Empire to Hal: "You are too distant' in club.last("Hal").words
    assert not club.verify("war").faults
