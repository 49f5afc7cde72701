"""Seats that take turns, standing orders that lapse, silenced seats and new versions of rules."""

import json
import re

import pytest

from pbp.errors import Refusal
from tests.club import address
from tests.hosting.test_command_line import call
from tests.judge.toys import Knockout, Relay, Toy, Upgraded, Vault

ONE_PLAYER = {"Ann": address("Ann"), "Bo": "bot", "Cy": "bot", "Di": "bot"}


def results_in(texts):
    return [int(found[1]) for text in texts if (found := re.search(r"Round (\d+) results", text))]


def test_a_player_who_takes_turns_with_bots_gets_every_report(club, install):
    club.new(rules=install(Relay), seats=ONE_PLAYER)
    for lap in range(3):
        sent = club.reply("Ann", "dig")
        assert results_in(mail.subject for mail in sent) == [4 * lap + n for n in (1, 2, 3, 4)]
        assert (club.show()["status"], club.show()["waiting_for"]) == ("playing", ["Ann"])
    assert (club.verify().faults, club.verify().replayed) == ([], 12)


def test_the_bots_turns_reach_the_thread_in_sequence(forum_club, install):
    forum_club.start(rules=install(Relay), seats=ONE_PLAYER | {"Ann": "@Ann"})
    forum_club.post("Ann", "dig")
    assert re.findall(r"toy, round (\d)", forum_club.said) == ["1", "2", "3", "4"]
    forum_club.post("Ann", "dig")
    assert forum_club.show()["round"] == 9


def test_a_game_that_ends_on_a_bots_turn_leaves_no_report_out(club, install):
    club.new(rules=install(Relay), seats=ONE_PLAYER, options={"rounds": 3})
    sent = club.reply("Ann", "dig")
    assert results_in(mail.subject for mail in sent) == [1, 2]
    assert "The game is over" in sent[-1].subject


def test_a_game_of_turns_falls_idle_only_where_its_player_can_revive_it(club, install):
    club.new(rules=install(Relay), seats=ONE_PLAYER)
    for _ in range(3):
        assert club.show()["status"] == "playing"
        club.wind("8d")
    assert (club.show()["status"], club.show()["round"]) == ("idle", 13)
    club.reply("Ann", "dig")
    assert (club.show()["status"], club.show()["round"]) == ("playing", 17)


def test_bots_that_never_finish_are_stopped(club, install, monkeypatch):
    monkeypatch.setattr("pbp.judge.rounds.closing.BOT_ROUNDS", 6)
    club.new(rules=install(Knockout), seats=ONE_PLAYER)
    sent = club.reply("Ann", "spend 7")
    assert club.show()["status"] == "idle"
    assert len(sent) == 3  # The receipt, the fall, and the stop.
    assert "Only bots have played" in sent[-1].text


def test_a_standing_order_that_can_no_longer_be_given_is_named(club, install):
    club.new(rules=install(Toy), seats=["Ann", "Bo"])
    club.play(Ann="dig\n!every round: feed M1, feed M2", Bo="sell M1")
    lapsed = 'Your standing order "feed m1" cannot be given in round 2'
    assert lapsed in club.last("Ann").text
    assert 'standing order "' not in club.last("Bo").text
    assert lapsed in club.reply("Ann", "dig")[0].text
    club.play()
    assert club.orders("Ann", round=2) == ["dig", "feed m2"]


def test_a_lapsed_standing_order_is_named_in_the_thread(forum_club, install):
    forum_club.start(rules=install(Toy), seats={"Ann": "@Ann", "Bo": "bot"})
    forum_club.post("Ann", "sell M1\n!every round: feed M1")
    assert 'standing order "feed m1" cannot be given in round 2' in forum_club.said


def test_the_rules_may_forbid_press_until_the_game_is_over(club, install):
    club.new(rules=install(Knockout), seats=["Ann", "Bo"])
    club.play(Ann="spend 7")
    [refusal] = club.reply("Ann", "!press Bo: mind the mules")
    assert (refusal.to, "send no messages" in refusal.text) == (address("Ann"), True)
    assert "sorry" in club.reply("Bo", "!press Ann: sorry")[0].text
    club.host("end")
    club.run()
    assert club.reply("Ann", "!press Bo: well played")[0].to == address("Bo")


def test_a_receipt_that_draws_on_a_private_view_goes_by_mail(forum_club, install):
    seats = [("Ann", "@Ann"), ("Ann", address("Ann")), ("Bo", "@Bo")]
    forum_club.start(rules=install(Vault), seats=seats)
    forum_club.post("Ann", "spend 50")
    assert "You have only 7 coins" in forum_club.last("Ann").text
    assert forum_club.replies == []


@pytest.fixture
def upgraded(club, install):
    """Two rounds under the first version of the rules, and a third begun, before the second."""
    club.new(rules=install(Toy), seats=["Ann", "Bo"])
    club.play(Ann="dig")
    club.play(Bo="dig")
    club.reply("Ann", "dig")
    install(Upgraded)
    return club


def test_a_game_plays_on_under_a_new_version_of_its_rules(upgraded):
    before = upgraded.show()["sheets"]["Ann"]["coins"]
    upgraded.play()
    assert upgraded.orders("Ann", round=3) == ["dig"]
    assert upgraded.show()["sheets"]["Ann"]["coins"] - before in (2, 4, 6, 8, 10, 12)
    upgraded.host("undo round 3")
    upgraded.host("close round 3")
    upgraded.run()
    verdict = upgraded.verify()
    assert (verdict.faults, verdict.replayed, verdict.outdated, verdict.rolls) == ([], 2, 2, 4)


def test_verify_says_what_it_could_not_replay(upgraded):
    printed = call("--config", upgraded.path, "verify", "isles").stdout
    assert "Round 2 was played under version 1 of the rules" in printed
    assert "2 secrets and 2 rolls checked" in printed
    assert "2 rounds could not be replayed" in printed
    assert "All agree" not in printed


def verify_forged(club, forge):
    record = json.loads(call("--config", club.path, "game", "record", "isles").stdout)
    forge(record["rounds"])
    (file := club.folder / "record.json").write_text(json.dumps(record))
    call("verify", file)


def enrich(round):
    state = json.loads(round["state"])
    state["coins"]["Ann"] += 100
    round.update(state=json.dumps(state), edits=[{"upgraded": True}])


def test_verify_checks_the_dice_of_rounds_that_it_cannot_replay(upgraded):
    def forge(rounds):
        [[sides, rolled]] = rounds[0]["result"]["rolls"]
        rounds[0]["result"]["rolls"] = [[sides, rolled % 6 + 1]]

    with pytest.raises(Refusal, match="rolls do not come from its secret"):
        verify_forged(upgraded, forge)


@pytest.mark.parametrize("played", [0, 2])
def test_the_mark_of_an_upgrade_does_not_excuse_a_changed_state(club, install, played):
    club.new(rules=install(Toy), seats=["Ann", "Bo"])
    for _ in range(played):
        club.play()
    with pytest.raises(Refusal, match="does not start from"):
        verify_forged(club, lambda rounds: enrich(rounds[-1]))


def test_nor_does_it_after_a_real_upgrade(upgraded):
    upgraded.play()
    with pytest.raises(Refusal, match="Round 4 does not start from"):
        verify_forged(upgraded, lambda rounds: enrich(rounds[-1]))


def test_a_round_cannot_escape_its_replay_by_claiming_older_rules(upgraded):
    upgraded.play()
    upgraded.play()
    with pytest.raises(Refusal, match="Round 4 claims version 1"):
        verify_forged(upgraded, lambda rounds: rounds[3].update(rules_version=1))


def test_a_first_round_that_older_rules_set_up_is_noted(club, install):
    club.new(rules=install(Toy), seats=["Ann", "Bo"])
    install(Upgraded)
    club.play()
    verdict = club.verify()
    assert (verdict.faults, verdict.replayed) == ([], 1)
    assert "older rules made" in verdict.notes[0]


def test_older_rules_do_not_open_a_newer_game(upgraded, install):
    upgraded.play()
    install(Toy)
    with pytest.raises(Refusal, match="played under a newer toy"):
        upgraded.show()


def test_a_post_out_of_turn_restarts_a_game_that_fell_idle(club, install):
    club.new(rules=install(Relay), seats=["Ann", "Bo"])
    for _ in range(3):
        club.wind("8d")
    assert (club.show()["status"], club.loaded().state.due) == ("idle", ["Bo"])
    assert "now goes on" in club.reply("Ann", "dig")[0].text
    club.wind("8d")
    assert club.loaded().state.due == ["Ann"]


def test_the_turn_of_an_empty_seat_is_not_waited_for(club, install):
    club.new(rules=install(Relay), seats=["Ann", "Bo"], deadline="none")
    club.reply("Bo", "!resign confirm")
    club.reply("Ann", "dig")
    assert (club.show()["round"], club.show()["waiting_for"]) == (3, ["Ann"])


def test_a_seat_may_post_out_of_turn_where_the_rules_allow(club, install):
    class Lenient(Relay):
        def may_post(self, view, seat):
            return seat == "Brine"

    club.new(rules=install(Lenient), stories=True)
    club.reply("Brine", "I sneak off to the market.\n\nspend 2")
    assert "has no orders to give" in club.reply("Cinder", "spend 2")[0].words
    assert club.show()["waiting_for"] == ["Aster"]
    club.play()
    assert club.show()["sheets"]["Brine"]["coins"] == 5
    assert "I sneak off" in club.last("Dusk").words
    assert club.verify().faults == []
