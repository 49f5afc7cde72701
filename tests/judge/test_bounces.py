"""Which automatic mail tells the moderator that a player cannot be reached."""

from base64 import encodebytes

import pytest

from tests.club import address

DAEMON = "From: MAILER-DAEMON@mx.example\n"


def about(game, text):
    """An automatic mail about the last one to Dusk, which it may return."""
    sent = game.last("Dusk")
    copy = sent.raw.decode()
    encoded = encodebytes(sent.raw).decode()
    return text.format(subject=sent.subject, copy=copy, encoded=encoded).encode()


@pytest.mark.parametrize(
    "text",
    [
        "From: post_master@sms.example\nSubject: Re: {subject}\n\nThe subscriber is not known.",
        DAEMON + "Subject: Returned mail\n\nI have given up after 4 days.\n\n{copy}",
        "From: <>\nSubject: Fehler\n\nDer Empfänger ist unbekannt.\n\n{copy}",
        "From: no-reply@mx.example\nSubject: Mail\n\nIt could not be\ndelivered.\n\n{copy}",
        DAEMON + "Content-Transfer-Encoding: base64\n\n{encoded}",
    ],
)
def test_a_bounce_in_plain_words_is_reported_once(game, text):
    [notice] = game.send(raw := b"Message-ID: <1@mx.example>\n" + about(game, text))
    assert (notice.to, "Dusk is bouncing" in notice.subject) == (address("mod"), True)
    game.reply("Dusk", "gather")
    assert game.send(raw) == []


@pytest.mark.parametrize(
    "text",
    [
        DAEMON + "Subject: Warning: message delayed 24 hours\n\n{copy}",
        DAEMON + "Subject: Mail\n\nIt could not be delivered. We will keep\ntrying.\n\n{copy}",
        DAEMON + "Subject: Delivery Status Notification\n\nAction: delayed\n\n{copy}",
        DAEMON + "Subject: Delivery Status Notification\n\nAction: delivered\n\n{copy}",
        "From: dusk@example.org\nReturn-Path: <>\nSubject: Re: {subject}\n\nI cannot deliver now.",
        "From: postmaster@example.org\nSubject: Automatic reply: {subject}\n\nDusk is away.",
        "From: no-reply@help.example\nSubject: Re: {subject}\n\nYour ticket is 41.",
    ],
)
def test_a_delay_or_a_vacation_reply_is_not(game, text):
    assert game.send(about(game, text)) == []
