"""Everything that the judge says goes into the outbox through here."""

import logging
import secrets
from collections.abc import Sequence
from typing import Any

from .. import markers
from ..durations import DAY
from ..markup import parse_bbcode, to_bbcode
from ..messages import Bulletin, Image, Letter
from ..reading import Mail
from ..store import health, outbox
from ..store.models import Seat
from . import keys
from .desk import Desk
from .table import Table

FILES = "files"
MOST_REPLIES_A_DAY = 40
log = logging.getLogger("pbp")


def mail(
    table: Table,
    seat: Seat | None,
    title: str,
    bbcode: str,
    *,
    to: str | None = None,
    asks: dict[str, Any] | None = None,
    answering: Mail | None = None,
    images: Sequence[Image] = (),
    paste: str = "",
    opens: bool = False,
) -> int | None:
    """A mail with its own reply key. Returns its place in the outbox, if there is an address."""
    config = table.desk.config.mail
    address = to or (seat.address if seat else None)
    if not config or not address:
        return None
    token = keys.issue(table, seat, address, asks)
    local, _, domain = config.address.partition("@")
    title = f"[{table.game.name}] {title}"
    letter = Letter(
        to=address,
        subject=f"{title} #{token}",
        bbcode=markers.wrap(bbcode, secrets.token_hex(5)),
        message_id=_message_id(token, domain),
        written_at=table.now,
        reply_to=f"{local}+{token}@{domain}" if config.plus_addresses else "",
        in_reply_to=answering.message_id if answering else "",
        answers=answering is not None,
        paste=paste,
        images=list(images),
    )
    opens_id = table.round.id if opens else None
    return outbox.put(health.MAIL_OUT, address, letter, title, table.now, table.game.id, opens_id)


def reply(
    table: Table, seat: Seat, to: Mail, title: str, bbcode: str, asks: dict[str, Any] | None = None
) -> int | None:
    """Capped, so that two programs cannot answer each other for ever."""
    if table.now - seat.replies_since > DAY:
        seat.replies, seat.replies_since = 0, table.now
    seat.replies += 1
    seat.save()
    if seat.replies > MOST_REPLIES_A_DAY:
        return None
    if seat.replies == MOST_REPLIES_A_DAY:
        bbcode += "\n\n" + table.say("That is my last reply for a day. Your orders still count.")
    return mail(table, seat, title, bbcode, asks=asks, answering=to)


def remark(table: Table, bbcode: str) -> None:
    """Adds to the one reply that the thread gets after each reading."""
    if table.game.thread and bbcode not in table.game.remarks:
        table.game.remarks = [*table.game.remarks, bbcode]
        table.wake()


def take_remarks(table: Table) -> str:
    text = "\n\n".join(table.game.remarks)
    table.game.remarks = []
    table.game.save()
    return text


def post(
    table: Table, title: str, bbcode: str, images: Sequence[Image] = (), opens: bool = False
) -> int:
    """To the thread. Without a login: to a file, and to the moderator for pasting."""
    game = table.game
    mark = table.round.mark if opens else secrets.token_hex(5)
    bulletin = Bulletin(title=title, bbcode=bbcode, mark=mark, images=list(images))
    board = table.desk.config.forums.get(game.board or "")
    channel = health.board_out(game.board) if game.board and board and board.can_post else FILES
    if channel == FILES:
        paste = paste_ready(table, bbcode, mark)
        note = table.say("Please paste the attached BBCode into the thread, as it is. It reads:")
        body = f"{note}\n{bbcode}"
        mail(table, table.moderator, f"To paste: {title}", body, paste=paste, images=images)
        bulletin.bbcode = paste
    opens_id = table.round.id if opens else None
    title = f"[{game.name}] {title}"
    return outbox.put(channel, game.name, bulletin, title, table.now, game.id, opens_id)


def paste_ready(table: Table, bbcode: str, mark: str) -> str:
    board = table.desk.config.forums.get(table.game.board or "")
    return markers.wrap(to_bbcode(parse_bbcode(bbcode), board.tags if board else ()), mark)


def tell(table: Table, seats: Sequence[Seat], title: str, *parts: str | list[str]) -> None:
    """By mail to those who have an address, and in the thread for the others."""
    body = table.say(*parts, heading=title)
    for seat in seats:
        mail(table, seat, title, body)
    if names := [seat.account for seat in seats if seat.account and not seat.address]:
        remark(table, table.say(f"For {', '.join(names)}:", *parts))


def announce(table: Table, title: str, *parts: str | list[str], but: Seat | None = None) -> None:
    """To the whole table."""
    body = table.say(*parts, heading=title)
    for seat in everyone(table):
        if not (but and but.address == seat.address):
            mail(table, seat, title, body)
    remark(table, table.say(*parts))


def everyone(table: Table) -> list[Seat]:
    """A moderator who plays at the same address is written to once."""
    players = list(table.seats.values())
    chief = table.moderator
    apart = chief and all(seat.address != chief.address for seat in players)
    return [*players, chief] if chief and apart else players


def tell_moderator(table: Table, title: str, *parts: str | list[str]) -> None:
    """Privately. The host stands in for a moderator who cannot be mailed."""
    if mail(table, table.moderator, title, table.say(*parts, heading=title)) is None:
        alert_host(table.desk, f"[{table.game.name}] {title}", *parts)


def alert_host(desk: Desk, title: str, *parts: str | list[str]) -> None:
    log.warning("%s: %s", title, " ".join(p if isinstance(p, str) else "; ".join(p) for p in parts))
    if desk.config.mail and (address := desk.config.host_address):
        body = desk.renderer.render(None, "notice", {"heading": title, "parts": parts, "game": ""})
        domain = desk.config.mail.address.partition("@")[2]
        letter = Letter(
            to=address,
            subject=f"pbp: {title}",
            bbcode=markers.wrap(body, secrets.token_hex(5)),
            message_id=_message_id(secrets.token_hex(12), domain),
            written_at=desk.now,
        )
        outbox.put(health.MAIL_OUT, address, letter, title, desk.now)


def _message_id(token: str, domain: str) -> str:
    return f"<pbp.{token}@{domain.encode('idna').decode()}>"
