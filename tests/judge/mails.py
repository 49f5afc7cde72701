"""Mails as other programs and servers write them."""

from email import message_from_bytes, policy
from email.utils import formatdate

from tests.club import write

FAILS_DMARC = b"Authentication-Results: mx.host.org; dmarc=fail header.from=example.org\r\n"


def dated(club, who, text, to, seconds=0):
    """A reply whose Date is so many seconds from the club's clock."""
    return write(who, text, to, Date=formatdate(club.now + seconds))


def encoded_again(raw, encoding="base64"):
    mail = message_from_bytes(raw, policy=policy.SMTP)
    mail.set_content(mail.get_content(), cte=encoding)
    return mail.as_bytes()


def without(header, raw):
    mail = message_from_bytes(raw, policy=policy.SMTP)
    del mail[header]
    return mail.as_bytes()


def food(club, seat="Aster"):
    return club.show()["sheets"][seat]["food"]
