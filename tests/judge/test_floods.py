"""What strangers, forgers and a single seat can make the judge do."""

import time

import pytest

from pbp.judge.inbound import keyless
from pbp.judge.model import rations, seats
from pbp.judge.posts import limits
from pbp.reading.text import mime
from pbp.store.models import Inbox
from tests.club import SEATS, Club, address, write

RICH = {"Aster": {"people": 10**4, "food": 10**6, "building": 10**6}}


@pytest.mark.parametrize(
    "headers",
    [
        b'Content-Type: text/plain; a="' + b";" * 400_000,
        b"Content-Type: text/plain; charset=utf\x008",
        b"Content-Type: text/plain; charset*=\x00''x\nSubject: =?a\x00b?q?join_nothing?=",
        b"Content-Type: text/html; charset=punycode\nContent-Transfer-Encoding: base64",
        b"To: a\n" * 100_000 + b"Subject: " + b"=?" * 50_000,
        b"References: " + b"<" * 190_000,
        b"Precedence: bulk\nContent-Type: multipart/mixed; boundary=\xff",
    ],
    ids=range(7),
)
def test_a_strangers_mail_is_dismissed_unread(game, monkeypatch, headers):
    monkeypatch.setattr(mime, "parse", None)
    began = time.process_time()
    assert game.send(b"From: eve@example.net\n" + headers + b"\n\n" + b"join <b>\n" * 200_000) == []
    assert time.process_time() - began < 2
    assert (Inbox.get().status, bytes(Inbox.get().data)) == ("ignored", b"")


@pytest.mark.parametrize(
    "sender",
    [b"e\x00@x.example", b"e@\xff..\xfe", b"e@" + "ß".encode() * 400, b"@", b"e@xn--\xc3\xa9"],
)
def test_a_request_from_no_address_at_all_is_ignored(game, sender):
    assert game.send(b"From: " + sender + b"\n\njoin isles") == []


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Type: text/html\n\n<style>p {}</style><p>join <b>isles</b></p>",
        b"Content-Transfer-Encoding: base64\n\nam9pbiBpc2xlcw==",
        b"Content-Type: text/plain; charset=a\x00\n\nJoin isles\n" + b"x" * 2_000_000,
        b"Subject: join isles\n\n",
    ],
    ids=range(4),
)
def test_a_request_to_join_is_answered_and_not_kept(club, rest):
    club.new(seats={"Aster": "open", "Brine": "bot", "Cinder": "bot", "Dusk": "bot"})
    [invitation] = club.send(b"From: zoe@example.net\n" + rest)
    assert "Confirm your seat" in invitation.subject and bytes(Inbox.get().data) == b""


def test_few_strangers_a_day_are_told_that_the_game_is_full(game):
    def refusals():
        for n in range(30):
            game.deliver(write(f"s{n}@example.net", "join isles"))
        return len(game.run())

    assert (refusals(), refusals()) == (rations.MOST_REFUSALS, 0)
    game.now -= 3600  # Those that were counted are now dated in the future.
    assert refusals() == rations.MOST_REFUSALS


def test_a_stranger_is_answered_three_times_a_day_under_any_tag(game):
    answers = [len(game.send(write(f"eve+{n}@example.net", "join isles"))) for n in range(4)]
    assert answers == [1, 1, 1, 0]


def test_forged_mail_earns_few_answers_and_the_last_says_so(game):
    for n in range(1, 30):
        game.deliver(write("Aster", f"build {n} farms"))
    sent = game.run()
    assert len(sent) == rations.MOST_UNPROVEN
    assert ["may not answer" in mail.text for mail in sent[-2:]] == [False, True]
    game.reply("Aster", "yes")
    assert game.orders("Aster") == ["build 10 farm"]
    game.wind("25h")
    assert len(game.send(write("Aster", "gather"))) == 1


def test_forged_mail_takes_a_small_share_of_the_sending_limit_and_silences_nobody(tmp_path):
    club = Club(tmp_path, mail="per_day = 100")
    club.new()
    for seat in SEATS:
        for n in range(1, 20):
            club.deliver(write(seat, f"build {n} farms"))
    sent = club.run()
    assert len(sent) == 10 + len(SEATS) and {mail.to for mail in sent} == set(map(address, SEATS))


def test_a_long_mail_without_a_key_gets_the_steps_of_one_post_for_all_its_games(club, monkeypatch):
    for name in ("one", "two", "three"):
        club.new(name)
    read, real = [], keyless.read_as
    monkeypatch.setattr(keyless, "read_as", lambda *given: read.append(1) or real(*given))
    club.send(write("Aster", "gather\n\n" + "Rain fell.\n" * 3000))
    assert (len(read), "gather" in club.last("Aster").text) == (2, True)


def orders(first, count):
    return "\n".join(f"build {n} farms" for n in range(first, first + count))


def test_a_post_that_would_pass_500_orders_is_refused_and_what_stands_is_kept(club):
    club.new(start=RICH)
    club.reply("Aster", orders(1, 499))
    [refusal] = club.reply("Aster", f"Also:\n{orders(600, 2)}")
    assert "500 orders" in refusal.text and len(club.orders("Aster")) == 499
    club.reply("Aster", "also gather")
    assert len(club.orders("Aster")) == 500
    club.reply("Aster", f"New orders:\n{orders(1, 60)}")
    assert len(club.orders("Aster")) == 60


def test_an_edit_that_would_pass_the_limit_is_refused(forum, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ORDERS", 3)
    post = forum.post("Ann", "gather")
    forum.post("Ann", "also breed")
    forum.edit(post, orders(1, 3))
    assert "I did not take your post" in forum.said and forum.orders("Aster") == ["gather", "breed"]


@pytest.mark.parametrize(("limit", "most"), [("POSTS", 2), ("LINES", 2), ("CHARACTERS", 1000)])
def test_a_seat_that_has_posted_too_much_can_start_again(game, monkeypatch, limit, most):
    monkeypatch.setattr(limits, f"MOST_{limit}", most)
    for text in ("gather", "also breed", "also build 1 farm"):
        [answer] = game.reply("Aster", text)
    assert '"!clear"' in answer.text and game.orders("Aster") == ["gather", "breed"]
    game.reply("Aster", "!clear\nbuild 2 farms")
    game.reply("Aster", "also gather")
    assert game.orders("Aster") == ["build 2 farm", "gather"]


def test_held_mails_do_not_add_up_past_the_limit(game, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ORDERS", 2)
    game.send(write("Aster", "gather\nbreed"))
    assert "Dropped: gather; breed." in game.send(write("Aster", "also build 1 farm"))[0].text


def test_a_description_can_be_changed_only_so_often(game, monkeypatch):
    monkeypatch.setattr(seats, "MOST_DESCRIPTIONS", 1)
    game.reply("Aster", "Tribe name: Gulls")
    assert "description is unchanged" in game.reply("Aster", "Tribe name: Terns")[0].text
