"""Whose mail it is, and which round it is for."""

import pytest

from pbp.judge.messages import sending
from pbp.store.models import Inbox
from tests.club import Club, address, write


def test_forged_from_without_a_key_changes_nothing_and_is_asked_about(game):
    [question] = game.send(write("Aster", "attack brine by swimming", Reply_To="evil@example.net"))
    assert question.to == address("Aster")
    assert game.orders("Aster") == []
    [answer] = game.send(write("Aster", "yes"))
    assert "reply to the mail that asks it" in answer.text
    assert game.orders("Aster") == game.questions("Aster") == []
    game.reply("Aster", "yes", to=question)
    assert game.orders("Aster") == ["attack brine by swimming"]


def test_keyless_mail_delays_no_round(game):
    game.reply("Aster", "gather")
    game.send(write("Aster", "!wait\nbuild 9 castles\nbreed"))
    game.play()
    assert game.show()["round"] == 2


def test_strangers_mail_changes_nothing_and_gets_no_answer(game):
    assert game.send(write("eve@example.net", "build 2 farms")) == []
    assert len(game.show()["waiting_for"]) == 4
    assert bytes(Inbox.get().data) == b""


def test_a_key_is_useless_from_another_address(game):
    [question] = game.reply("eve@example.net", "build 2 farms", to=game.last("Aster"))
    assert question.to == address("Aster")
    game.reply("Brine", "build 2 farms", to=game.received[0])
    assert game.orders("Aster") == game.orders("Brine") == []


def test_two_from_addresses_are_nobodys(game):
    raw = write("Aster", "gather", game.last("Aster"))
    assert game.send(b"From: eve@example.net\r\n" + raw) == []


def test_key_comes_back_in_the_subject_alone(game):
    game.send(write("Aster", "gather", subject=f"AW: {game.last('Aster').subject.upper()}"))
    assert game.orders("Aster") == ["gather"]


def test_key_comes_back_in_a_plus_address(tmp_path):
    club = Club(tmp_path, mail="plus_addresses = true")
    club.new()
    club.send(write("Aster", "gather", Cc=club.last("Aster").message["Reply-To"]))
    assert club.orders("Aster") == ["gather"]


@pytest.mark.parametrize(
    ("results", "counts"),
    [
        (["mx.host.org; dmarc=pass (p=none) header.from=example.org"], True),
        (["mx.host.org; spf=fail; dkim=pass header.i=@example.org"], True),
        (["mx.host.org; dkim=pass header.d=evil.net"], False),
        (["mx.host.org; dkim=fail (dkim=pass header.d=example.org) header.d=example.org"], False),
        (["mx.evil.net; dmarc=pass header.from=example.org"], False),
        (["mx.host.org; none", "mx.host.org; dmarc=pass header.from=example.org"], False),
    ],
)
def test_only_the_hosts_own_server_can_vouch(tmp_path, results, counts):
    club = Club(tmp_path, mail='authserv_id = "mx.host.org"')
    club.new()
    headers = "".join(f"Authentication-Results: {result}\r\n" for result in results)
    club.send(headers.encode() + write("Aster", "gather"))
    assert club.orders("Aster") == ["gather"] * counts


def test_reply_to_a_closed_round_is_held_and_asked_about(game):
    old = game.last("Aster")
    game.play()
    [question] = game.reply("Aster", "build 2 farms", to=old)
    assert "are these your orders?" in question.subject
    assert game.orders("Aster") == []
    game.reply("Aster", "yes")
    assert game.orders("Aster") == ["build 2 farm"]


def test_many_games_share_one_mailbox(club):
    first, second = club.new("one")[0], club.new("two")[0]
    club.reply("Aster", "gather", to=first)
    club.reply("Aster", "breed", to=second)
    assert (club.orders("Aster", "one"), club.orders("Aster", "two")) == (["gather"], ["breed"])


def test_same_message_id_does_not_hide_a_second_mail(game):
    first = write("Aster", "gather", game.last("Aster"), quote="> ")
    game.send(first)
    game.send(first.replace(b"\r\n\r\ngather", b"\r\n\r\nbreed"))
    assert game.orders("Aster") == ["breed"]


def test_automatic_mail_gives_no_orders_and_gets_no_answer(game):
    assert game.reply("Aster", "gather", Auto_Submitted="auto-replied") == []
    assert game.orders("Aster") == []


@pytest.mark.parametrize("text", ["I am on holiday.", "Build 1 ticket"])
def test_two_responders_that_do_not_admit_it_stop_by_themselves(game, text):
    pending, sent = [game.last("Aster"), game.last("Brine")], 0
    while pending:
        for mail in pending:
            game.deliver(write(mail.to, text, mail))
        pending = game.run()
        sent += len(pending)
        assert sent <= 2 * sending.MOST_REPLIES_A_DAY
    game.reply("Aster", "gather")
    assert game.orders("Aster") == ["gather"]


def test_bounce_is_reported_to_the_moderator_once(game):
    bounce = b"From: MAILER-DAEMON@example.org\nSubject: Undelivered\n\nAction: failed\n\n"
    [notice] = game.send(bounce + game.last("Dusk").raw)
    assert (notice.to, "Dusk is bouncing" in notice.subject) == ("mod@example.org", True)
    assert game.send(bounce + game.last("Dusk").raw) == []


def test_held_reply_holds_the_round_and_lapses_with_notice(game):
    old = game.last("Aster")
    game.play()
    game.reply("Aster", "gather")
    game.reply("Aster", "breed", to=old)
    game.play()
    assert game.show()["round"] == 2
    game.wind("31m")
    assert "Not run: the mail that I held" in game.last("Aster").text
