"""Sending a mail to the judge's own address, and watching for it to arrive."""

import asyncio
import secrets
import time
from base64 import b32encode
from dataclasses import dataclass
from email.parser import BytesHeaderParser

from ..addresses import ascii_domain
from ..messages import Arrival, ChannelError, Letter, Undeliverable
from .mail import Mailbox, Sender

PATIENCE = 120.0
LOOK_EVERY = 1.0


@dataclass(frozen=True)
class RoundTrip:
    arrival: Arrival
    seconds: float


async def round_trip(mailbox: Mailbox, sender: Sender, address: str) -> RoundTrip:
    """Sends the mail and waits for it. Raises a ChannelError, with advice, if it does not come.

    The judge ignores the mail, which is marked as automatic and is from its own address.
    """
    # It has the shape of a reply key, so that it is noticed in the Junk folder as a reply is.
    token = "k" + b32encode(secrets.token_bytes(10)).decode().lower()[:15]
    await mailbox.skip_to_end()
    started = time.monotonic()
    try:
        await sender.send(_letter(address, token))
    except Undeliverable as error:
        raise ChannelError(f"The mail to {address} was not taken. {error}") from error
    while time.monotonic() - started < PATIENCE:
        for arrival in await mailbox.peek():
            if token.encode() not in arrival.raw:
                continue
            author = str(BytesHeaderParser().parsebytes(arrival.raw).get("From", ""))
            if ascii_domain(address) not in author.lower():
                raise ChannelError(
                    f"The mail to {address} was returned; read why in the mailbox's newest mail."
                )
            return RoundTrip(arrival, time.monotonic() - started)
        await asyncio.sleep(LOOK_EVERY)
    raise ChannelError(
        f"The mail to {address} was sent, but did not arrive within {PATIENCE:.0f} seconds. "
        "Check that 'address' is delivered to the mailbox that is read, that no rule files or "
        "forwards its mail, that the mailbox is not full, and the provider's quarantine. "
        f"To find the mail, search for {token}."
    )


def _letter(address: str, token: str) -> Letter:
    return Letter(
        to=address,
        subject=f"A test of the judge's mail {token}",
        bbcode="'pbp doctor --send' sent this to see it arrive. You may delete it.",
        message_id=f"<{token}@{ascii_domain(address).rpartition('@')[2]}>",
        written_at=time.time(),
    )
