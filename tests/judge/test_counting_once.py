"""A mail counts once, and of a seat's mails the one written last stands."""

import time
from email.message import EmailMessage

import pytest

from pbp import store
from pbp.durations import DAY
from pbp.fingerprints import fingerprint
from pbp.judge.inbound import queues
from pbp.store import inbox, transfer
from pbp.store.models import Game, Inbox
from pbp_rules.four_islands import FourIslands
from tests.club import Club, address, write
from tests.judge.mails import dated, encoded_again, food, without

YEAR = 365 * DAY
COPIES = {
    "as it was": lambda raw: raw,
    "a new header": lambda raw: b"Received: by new.example; 5 Jan 2027 10:00 +0000\r\n" + raw,
    "refolded": lambda raw: raw.replace(b"ID: <", b"ID:\r\n\t<").replace(b" 2027 ", b"\r\n 2027 "),
    "other line ends": lambda raw: raw.replace(b"\r\n", b"\n"),
    "base64": encoded_again,
    "quoted-printable": lambda raw: encoded_again(raw, "quoted-printable"),
    "a tagged subject": lambda raw: raw.replace(b"Subject:", b"Subject: [External]", 1),
}


@pytest.mark.parametrize("copy", COPIES.values(), ids=COPIES)
def test_a_copy_changes_nothing_and_gets_no_answer(game, copy):
    before = food(game)
    mails = [
        dated(game, "Aster", "also build 2 farms\n\n!press Brine: Grüße", game.last("Aster")),
        dated(game, "mod", "!adjust Aster food +50: rain", game.last("mod")),
        write("Brine", "gather"),
        write("zoe", "join isles"),
    ]
    assert all(game.send(raw) for raw in mails)
    assert [game.send(copy(raw)) for raw in mails] == [[]] * 4
    assert (game.orders("Aster"), food(game)) == (["build 2 farm"], before + 50)


def test_a_copy_that_comes_rounds_later_gets_no_answer(game):
    game.send(raw := write("Aster", "gather", game.last("Aster")))
    game.play()
    assert game.send(raw) == []


def test_a_mail_counts_once_after_an_import(game, tmp_path):
    game.send(raw := write("Aster", "also build 2 farms", game.last("Aster")))
    transfer.export_game(game.loaded().row, tmp_path / "isles.db")
    store.disconnect()
    (tmp_path / "new").mkdir()
    new = Club(tmp_path / "new")
    transfer.import_game(transfer.read_export(tmp_path / "isles.db"))
    assert (new.send(raw), new.orders("Aster")) == ([], ["build 2 farm"])


def test_a_mail_that_was_set_aside_still_counts(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(FourIslands, "preview", None)
        game.send(raw := write("Aster", "also build 2 farms", game.last("Aster")))
    game.send(raw)
    queues.retry(game.context, ["all"])
    assert (game.run(), game.orders("Aster")) == ([], ["build 2 farm"])


def in_junk(club, raw):
    Inbox.create(channel="mail in", source="", digest="", data=raw, junk=True, received_at=club.now)
    assert inbox.has_new()
    return club.run()


def test_junk_is_read_only_with_a_good_key_and_may_count_later(game):
    keyless = write("Brine", "gather")
    assert in_junk(game, keyless) == in_junk(game, write("zoe", "join isles")) == []
    assert len(game.send(keyless)) == 1
    in_junk(game, write("Aster", "gather", game.last("Aster")))
    assert game.orders("Aster") == ["gather"]
    [notice] = in_junk(game, b"From: MAILER-DAEMON@example.org\n\n" + game.last("Dusk").raw)
    assert "Dusk is bouncing" in notice.subject


def test_a_mail_with_no_id_and_no_date_is_asked_about_the_second_time(game):
    raw = without("Message-ID", write("Aster", "also build 2 farms", game.last("Aster")))
    game.send(raw)
    [question] = game.send(raw)
    assert "may have counted" in question.text and game.orders("Aster") == ["build 2 farm"]
    game.send(without("Message-ID", write("Aster", "yes", question)))
    assert game.orders("Aster") == ["build 2 farm"] * 2


def test_mail_from_before_an_import_without_records_is_ignored_or_asked_about(game):
    earlier = dated(game, "mod", "!adjust Aster food +50: rain", game.last("mod"))
    game.wind("1h")
    game.play()
    report, before = game.last("Aster"), food(game)
    current = dated(game, "Aster", "also build 2 farms", report)
    Game.update(unrecorded_until=game.now + 10).execute()
    game.wind("1h")
    assert (game.send(earlier), food(game)) == ([], before)
    [question] = game.send(current)
    assert game.orders("Aster") == []
    game.send(dated(game, "Aster", "yes", question, -YEAR))
    game.send(dated(game, "Aster", "also breed", report))
    assert game.orders("Aster") == ["build 2 farm", "breed"]


def test_the_way_that_fingerprints_are_made_never_changes():
    raw = (
        b"From: Ann <ann@example.org>\nMessage-ID: <1@example.org>\nSubject: #kabcdefgabcdefg2\n"
        b"Date: Mon, 4 Jan 2027 12:00:00 +0100\nContent-Type: multipart/mixed; boundary=b\n\n"
        b"--b\n\ngather\n--b\nContent-Transfer-Encoding: base64\n\nYnJlZWQ=\n--b--\n"
    )
    assert fingerprint(raw) == "e6ee058ac6aea75487215a02ab8851328219b2ba11565903ed646507384ddfd8"


def test_parts_are_known_whatever_their_boundary_charset_and_encoding():
    def mail(charset, encoding, attached=b"\x00\x01"):
        mail = EmailMessage()
        mail.set_content("Grüße\nFrom Ann", charset=charset, cte=encoding)
        mail.add_alternative("<p>Grüße</p>", subtype="html", charset=charset, cte=encoding)
        mail.add_attachment(attached, "image", "png")
        return fingerprint(mail.as_bytes())

    assert (
        mail("utf-8", "8bit") == mail("iso-8859-1", "quoted-printable") == mail("utf-8", "base64")
    )
    assert mail("utf-8", "8bit") != mail("utf-8", "8bit", b"\x00\x02")


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\nx\n" * 50_000,
        b"".join(
            b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(999)
        ),
        b'Content-Type: text/plain; a="' + b";" * 400_000 + b"\n\n",
        b"Date: 31 Feb 99999999999999999999 25:61\nSubject: =?\0?b?=?=\nFrom: "
        + b"(" * 990
        + b"\n\n",
    ],
    ids=["parts", "levels", "parameters", "headers"],
)
def test_a_mail_past_every_limit_has_a_fingerprint(start):
    began = time.process_time()
    assert fingerprint(start + b"\ngather") != fingerprint(start + b"\nbreed")
    assert time.process_time() - began < 2


# The sequence in which mails were written


def out_of_sequence(game, older, newer, who="Aster"):
    opening = game.last(who)
    game.send(dated(game, who, newer, opening, -60))
    return next(
        m for m in game.send(dated(game, who, older, opening, -600)) if m.to == address(who)
    )


@pytest.mark.parametrize(
    ("older", "newer", "stands"),
    [
        ("build 2 farms", "build 3 farms", ["build 3 farm"]),
        ("build 2 farms", "also gather", ["gather"]),
        ("also gather", "build 3 farms", ["build 3 farm"]),
        ("build 2 farms", "!clear", []),
        ("!clear", "gather", ["gather"]),
        ("cancel the farms", "build 3 farms", ["build 3 farm"]),
    ],
)
def test_an_older_mail_that_would_change_a_newer_ones_orders_is_asked_about(
    game, older, newer, stands
):
    assert "dated later" in out_of_sequence(game, older, newer).text
    assert game.orders("Aster") == stands
    game.reply("Aster", "yes")
    assert game.orders("Aster") != stands


@pytest.mark.parametrize(
    ("who", "older", "newer", "is_asked"),
    [
        ("Aster", "!wait", "!ready", True),
        ("Aster", "!away for 2 weeks", "!back", True),
        ("Aster", "Tribe name: Gulls", "Tribe name: Terns", True),
        ("mod", "!order for Aster: breed", "!order for Aster: gather", True),
        ("mod", "!adjust Aster food = 5: rats", "!adjust Aster food +7: rain", True),
        ("mod", "!adjust Aster food +5: sun", "!adjust Aster food +7: rain", False),
        ("Aster", "also breed", "also gather", False),
        ("Aster", "gather", "!status", False),
        ("Aster", "gather", "What fun!", False),
        ("Aster", "!press Brine: one", "!press Brine: two", False),
    ],
)
def test_an_older_mail_is_asked_about_only_if_it_undoes_something(
    game, who, older, newer, is_asked
):
    assert ("dated later" in out_of_sequence(game, older, newer, who).text) == is_asked


def test_an_older_no_does_not_take_back_a_newer_yes(game):
    game.reply("Aster", "We attack Cinder by swimming!")
    assert "no to: attack cinder" in out_of_sequence(game, "no", "yes").text
    assert game.orders("Aster") == ["attack cinder by swimming"]
    game.reply("Aster", "yes")
    assert game.orders("Aster") == []


def test_a_clock_that_is_a_year_ahead_holds_up_no_later_mail(game):
    game.send(dated(game, "Aster", "gather\n!wait", game.last("Aster"), YEAR))
    game.send(dated(game, "Aster", "breed\n!ready", game.last("Aster")))
    assert game.orders("Aster") == ["breed"]


def test_a_clock_that_is_a_year_behind_costs_one_question(game):
    game.send(dated(game, "Aster", "gather", game.last("Aster")))
    for text in ("breed", "yes", "build 2 farms", "We attack Cinder by swimming!", "yes"):
        game.send(dated(game, "Aster", text, game.last("Aster"), -YEAR))
    assert game.orders("Aster") == ["build 2 farm", "attack cinder by swimming"]
    assert sum("dated later" in mail.text for mail in game.received) == 1


def test_a_yes_to_a_question_works_whatever_its_date(game):
    [question] = game.send(
        dated(game, "Aster", "We attack Cinder by swimming!", game.last("Aster"))
    )
    game.send(dated(game, "Aster", "yes", question, -YEAR))
    assert game.orders("Aster") == ["attack cinder by swimming"]
