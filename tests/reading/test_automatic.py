import pytest

from pbp.reading import open_mail


def is_automatic(sender, subject="Re: Round 2"):
    return open_mail(f"From: {sender}\nSubject: {subject}\n\ngather\n".encode()).automatic


@pytest.mark.parametrize(
    "sender",
    [
        "Post-Master@example.net",
        "mailer_daemon@example.net",
        "no_reply@example.net",
        "bounces+41@example.net",
        "<>",
        '"Mail Delivery System" <gateway@example.net>',
    ],
)
def test_programs_address_is_known_however_it_is_spelt(sender):
    assert is_automatic(sender)


@pytest.mark.parametrize("subject", ["Delivery Status", "Delivery failure: Round 2"])
def test_failure_notice_is_known_by_its_subject(subject):
    assert is_automatic("gateway@example.net", subject)


@pytest.mark.parametrize(
    ("sender", "subject"),
    [
        ("The Postmaster <wren@example.com>", "Re: Round 2"),
        ("bouncer@example.com", "Re: Round 2"),
        ("wren@example.com", "Delivery failed, so here are my orders again"),
    ],
)
def test_player_is_no_program(sender, subject):
    assert not is_automatic(sender, subject)
