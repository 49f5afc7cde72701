"""A message as a mail in the outbox."""

import logging
import secrets

from ... import markers
from ...addresses import ascii_domain
from ...messages import Letter
from ...store import health, outbox
from ..model.context import Context
from . import keys
from .audiences import ToAddress, ToMailbox
from .message import Medium, Message, Viewer

log = logging.getLogger("pbp")


def write(to: ToMailbox, message: Message) -> None:
    game, config = to.game, to.game.context.config.mail
    address = to.address or (to.seat.address if to.seat else None)
    if not config or not address:
        return
    to_stranger = to.seat is None
    if to_stranger and not outbox.has_room_for_stranger(config, game.now):
        log.warning("%s: a newcomer is not answered, since so many have written today", game.name)
        return
    viewer = Viewer.of(game, Medium.MAIL, to.seat)
    token = keys.issue(game, to.seat, address, message.asks)
    local, _, domain = config.address.partition("@")
    title = f"[{game.name}] {message.title}"
    letter = Letter(
        to=address,
        subject=f"{title} #{token}",
        bbcode=_framed(message, viewer),
        message_id=_message_id(token, domain),
        written_at=game.now,
        reply_to=f"{local}+{token}@{domain}" if config.plus_addresses else "",
        in_reply_to=to.answering or "",
        answers=to.answering is not None,
        paste=message.paste,
        images=message.images(viewer),
    )
    opens_id = game.round.id if message.opens_round else None
    queued = outbox.put(
        health.MAIL_OUT, address, letter, title, game.now, game.row.id, opens_id, to_stranger
    )
    if message.receipt_for:
        game.turn(message.receipt_for).receipt_queued(queued)


def write_to_address(to: ToAddress, message: Message) -> None:
    context, config = to.context, to.context.config.mail
    assert config, "it answers a mail"
    letter = Letter(
        to=to.address,
        subject=f"{message.title} #{to.key}" if to.key else message.title,
        bbcode=_framed(message, Viewer(context, None, Medium.MAIL)),
        message_id=_message_id(to.key or secrets.token_hex(12), config.address.partition("@")[2]),
        written_at=context.now,
        in_reply_to=to.answering,
        answers=True,
    )
    outbox.put(health.MAIL_OUT, to.address, letter, message.title, context.now)


def write_to_host(context: Context, title: str, message: Message) -> None:
    """A mail without a reply key. It loads no game, since the game may be what is wrong."""
    config, address = context.config.mail, context.config.host_address
    if config and not address and len(outbox.unexplained(health.MAIL_OUT)) > 1:
        address = config.address  # Only some other mail can show whether the account works.
    if not config or not address:
        return
    letter = Letter(
        to=address,
        subject=f"pbp: {title}",
        bbcode=_framed(message, Viewer(context, None, Medium.MAIL)),
        message_id=_message_id(secrets.token_hex(12), config.address.partition("@")[2]),
        written_at=context.now,
    )
    outbox.put(health.MAIL_OUT, address, letter, title, context.now)


def _framed(message: Message, viewer: Viewer) -> str:
    return markers.wrap(message.bbcode(viewer), secrets.token_hex(5))


def _message_id(token: str, domain: str) -> str:
    return f"<pbp.{token}@{ascii_domain(domain)}>"
