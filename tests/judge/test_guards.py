"""Guards that no ordinary game trips. Each test fails if its guard is taken out."""

import re

import pytest

from pbp.judge.inbound import intake
from pbp.judge.rounds import clock
from pbp.judge.rounds.readings import WaitForChannels
from pbp.store import health
from tests.club import SEATS, Club, address, write
from tests.judge.toys import Toy, Vault, Warmonger

ATTACK = "Tonight we attack Dusk by swimming."


def test_a_round_does_not_close_before_its_channels_were_read_past_the_deadline(game):
    for seat in SEATS[:3]:
        game.reply(seat, "gather")
    game.deliver(write("Dusk", "build 1 statue", game.last("Dusk")))
    game.now += 9 * 86400
    assert not intake.judge_next(game.context)
    waiting = clock.tend(game.context, game.loaded().row.id)
    assert (waiting, game.show()["round"]) == (WaitForChannels(frozenset([health.MAIL_IN])), 1)
    game.run()
    assert game.orders("Dusk", round=1) == ["build 1 statue"]


def test_status_in_a_thread_shows_no_private_view(forum_club, install):
    seats = [("Ann", "@Ann"), ("Ann", address("Ann")), ("Bo", "@Bo")]
    forum_club.start(rules=install(Vault), seats=seats)
    assert "Coins: 7" in forum_club.reply("Ann", "!status")[0].words
    forum_club.post("Ann", "!status")
    assert "Still to post" in forum_club.said
    assert "Coins" not in forum_club.said


@pytest.mark.parametrize("text", ["spend 99", "spend 99\n!preview", "dig\n\nCoins: 99"])
def test_a_reply_in_a_thread_shows_no_private_figure(forum_club, install, text):
    forum_club.start(rules=install(Vault), seats=[("Ann", "@Ann"), ("Bo", "@Bo")])
    forum_club.post("Ann", text)
    assert not re.search(r"\b7\b", forum_club.said)
    assert ("not be carried out" in forum_club.said) == ("spend" in text)


@pytest.mark.parametrize("command", ["!status", "!history 1"])
def test_a_thread_is_shown_no_round_that_is_under_review(forum_club, command):
    forum_club.start(review=True)
    forum_club.host("close round 1")
    forum_club.run()
    forum_club.post("Keeper", command)
    assert "Ask by mail" in forum_club.said and "Food" not in forum_club.said


def test_a_post_is_not_read_against_results_that_are_under_review(forum_club, install):
    seats = [("Ann", "@Ann"), ("Bo", address("Bo"))]
    forum_club.start(rules=install(Toy), seats=seats, review=True)
    forum_club.reply("Bo", "sell M1")
    forum_club.post("Ann", "dig")
    forum_club.post("Ann", "feed M1")
    assert "\n- feed m1\n" in forum_club.said


def test_an_undo_gives_a_newcomer_none_of_the_last_players_orders(game):
    game.play(Aster="gather", Dusk="build 2 farms")
    game.host("replace Dusk with new@example.org")
    game.host("undo round 1")
    assert (game.orders("Aster"), game.orders("Dusk")) == (["gather"], [])


def test_a_yes_by_mail_confirms_only_what_its_mail_asked(game):
    [first] = game.reply("Aster", "Tonight we ally with Brine.")
    game.reply("Aster", ATTACK)
    game.reply("Aster", "yes", to=first)
    assert game.orders("Aster") == ["ally brine"]
    assert game.questions("Aster") == ["attack dusk by swimming"]


def test_a_yes_that_was_posted_before_the_question_confirms_nothing(forum):
    forum.board.say("Ann", ATTACK)
    forum.post("Ann", "yes")
    assert (forum.orders("Aster"), forum.questions("Aster")) == ([], ["attack dusk by swimming"])
    forum.post("Ann", "yes")
    assert forum.orders("Aster") == ["attack dusk by swimming"]


def test_a_yes_that_crosses_the_question_confirms_nothing_even_if_edited(forum):
    forum.post("Ann", ATTACK)
    question = forum.board.posts.pop()
    yes = forum.board.say("Ann", "Yes.\n\nOnly jokng, Bob.")
    forum.post("Judge", question.body)
    forum.edit(yes, "Yes.\n\nOnly joking, Bob.")
    assert (forum.orders("Aster"), forum.questions("Aster")) == ([], ["attack dusk by swimming"])


def test_a_yes_confirms_no_question_that_the_board_has_not_taken(forum):
    forum.board.locked = True
    forum.post("Ann", ATTACK)
    forum.post("Ann", "yes")
    assert forum.orders("Aster") == []


def test_a_yes_in_the_thread_confirms_no_question_that_went_by_mail(forum):
    forum.reply("Cinder", ATTACK)
    forum.post("Cy", "yes")
    assert forum.orders("Cinder") == []
    assert "attack dusk" in forum.last("Cinder").text and "attack" not in forum.said


def test_hostile_advice_is_never_given_for_an_absent_player(club, install):
    club.new(rules=install(Warmonger), seats={"Ann": address("Ann"), "Bo": "bot"})
    club.wind("8d")
    assert club.orders("Ann", round=1) == ["dig"]
    assert club.orders("Bo", round=1) == ["dig", "rob ann"]


def test_vouched_mail_that_could_be_for_several_games_is_asked_about(tmp_path):
    club = Club(tmp_path, mail='authserv_id = "mx.host.org"')
    club.new("one")
    club.new("two")
    vouching = b"Authentication-Results: mx.host.org; dmarc=pass header.from=example.org\r\n"
    sent = club.send(vouching + write("Aster", "gather"))
    assert [mail.subject[:5] for mail in sent] == ["[one]", "[two]"]
    assert club.orders("Aster", "one") == club.orders("Aster", "two") == []
    club.send(vouching + write("Aster", "breed", subject="Orders for two"))
    assert (club.orders("Aster", "one"), club.orders("Aster", "two")) == ([], ["breed"])
