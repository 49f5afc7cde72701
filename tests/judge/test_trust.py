"""What an old key can do, and what the host's own server can say about a mail."""

import pytest

from pbp.judge.inbound.vouching import why_not_vouched_for
from pbp.reading import open_mail
from tests.club import Club, address, write
from tests.judge.mails import FAILS_DMARC, food

PASS = "dkim=pass (2048-bit key) header.d=example.org; dmarc=pass header.from=example.org"
MICROSOFT = ["spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.org;" + PASS]
FASTMAIL = [
    f"phl-mx-04.messagingengine.com; {results}"
    for results in ("x-csa=none; x-ptr=pass", "bimi=skipped (No DMARC)", "arc=none", PASS)
]


def checked(results, raw):
    return "".join(f"Authentication-Results: {one}\r\n" for one in results).encode() + raw


@pytest.mark.parametrize(
    ("who", "text"),
    [
        ("mod", "!adjust Aster food +50: rain"),
        ("mod", "!address eve@example.net"),
        ("mod", "!replace Aster with eve@example.net"),
        ("mod", "!end"),
        ("Aster", "!press Brine: I yield"),
        ("Aster", "!resign confirm"),
        ("Aster", "!every round: breed"),
        ("Aster", "!away for 2 weeks"),
        ("Aster", "Tribe name: Fools"),
    ],
)
def test_an_old_key_changes_nothing_without_a_yes(game, who, text):
    def everything():
        loaded = game.loaded()
        seats = [(s.id, s.address, s.standing, s.away_until) for s in loaded.people]
        return loaded.state, seats, {mail.to for mail in game.received[start:]} - {address(who)}

    old = game.last(who)
    game.play()
    start = len(game.received)
    before = everything()
    [question] = game.reply(who, text, to=old)
    assert "did you mean this?" in question.subject and everything() == before
    game.reply(who, "yes")
    assert everything() != before


@pytest.mark.parametrize("text", ["!status", "help", "Hello!\n\n!history 1", "!preview", "!oops"])
def test_an_old_key_still_gets_answers(game, text):
    old = game.last("Aster")
    game.play()
    [answer] = game.reply("Aster", text, to=old)
    assert "You replied to a mail from before" not in answer.text


def test_an_old_key_puts_no_story_into_the_report(club):
    club.new(stories=True)
    old = club.last("Aster")
    club.play()
    assert "To have a story" in club.reply("Aster", "Our chief is a fool.", to=old)[0].text
    club.play()
    assert "fool" not in club.last("Brine").text


def test_a_yes_to_an_old_question_about_a_command_is_asked_again(game):
    [question] = game.reply("Aster", "!resign")
    game.play()
    game.reply("Aster", "yes", to=question)
    assert not game.loaded().seats["Aster"].vacant
    game.reply("Aster", "yes")
    assert game.loaded().seats["Aster"].vacant


@pytest.mark.parametrize("answers", [["yes"], ["What?", "yes"]])
def test_a_yes_to_an_old_change_of_address_is_asked_about_at_the_seats_own(game, answers):
    game.reply("Aster", "!address ann@example.net")
    game.play()
    for text in answers:
        game.reply("ann@example.net", text)
    assert game.loaded().seats["Aster"].address == address("Aster")
    game.reply("Aster", "yes")
    game.reply("ann@example.net", "yes")
    assert game.loaded().seats["Aster"].address == "ann@example.net"


@pytest.mark.parametrize("setting", ["", 'authserv_id = "mx.host.org"', 'authserv_id = "wrong"'])
def test_mail_that_fails_dmarc_is_never_trusted(tmp_path, setting):
    club = Club(tmp_path, mail=setting)
    club.new(moderator="mod")
    before = food(club)
    for text in ("!adjust Aster food +50: rain", "yes"):
        [question] = club.send(FAILS_DMARC + write("mod", text, club.last("mod")))
        assert question.to == address("mod") and "DMARC" in question.text
    assert food(club) == before


def test_a_yes_that_fails_dmarc_moves_no_address(game):
    game.reply("mod", "!address eve@example.org")
    game.send(FAILS_DMARC + write("eve", "yes", game.last("eve")))
    assert game.loaded().moderator.address == address("mod")


def test_a_failure_further_down_does_not_outweigh_the_own_servers_pass(game):
    results = [f"mx.host.org; {PASS}", "relay.example; dmarc=fail"]
    game.send(checked(results, write("Aster", "gather", game.last("Aster"))))
    assert game.orders("Aster") == ["gather"]


@pytest.mark.parametrize(
    ("name", "results", "why_not"),
    [
        ("mx.microsoft.com", MICROSOFT, None),
        ("messagingengine.com", FASTMAIL, None),
        ("phl-mx-01.messagingengine.com", FASTMAIL, None),
        ("mx.host.org", MICROSOFT, 'set authserv_id = "mx.microsoft.com"'),
        ("mx.host.org", FASTMAIL, 'set authserv_id = "messagingengine.com"'),
        ("", [f"mx.host.org 1; {PASS}"], 'set authserv_id = "mx.host.org"'),
        ("mx.host.org", [], "no Authentication-Results"),
        ("mx.host.org", [f"evil.mx.host.org; {PASS}"], "is not from"),
        ("mx.host.org", ["mx.host.org; arc=none", f"mx.host.org; {PASS}"], "neither"),
        ("mx.host.org", [f"mx.host.org; spf=none (a (b); {PASS} )"], "neither"),
        ("mx.host.org", [f"mx.host.org; {PASS}; dmarc=fail"], "fails DMARC"),
        ("mx.microsoft.com", ["dkim=none; dmarc=none", *MICROSOFT], "neither"),
        (
            "messagingengine.com",
            [*FASTMAIL[:3], FASTMAIL[3][:31] + "spf=none", FASTMAIL[3]],
            "neither",
        ),
        ("messagingengine.com", [FASTMAIL[0] + "\r\nReceived: by x", FASTMAIL[3]], "neither"),
    ],
)
def test_a_server_vouches_or_the_host_can_be_told_why_not(tmp_path, name, results, why_not):
    club = Club(tmp_path, mail=f'authserv_id = "{name}"' if name else "")
    club.new()
    club.send(raw := checked(results, write("Aster", "gather")))
    said = why_not_vouched_for(club.context.config, open_mail(raw))
    assert club.orders("Aster") == ([] if why_not else ["gather"])
    assert why_not in said if why_not else said is None
