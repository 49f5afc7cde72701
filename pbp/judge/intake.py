"""Draining the inbox, one transaction to a message."""

import logging
from contextlib import suppress

from ..reading import open_mail
from ..store import health, inbox, transaction
from ..store.models import Game, Inbox
from . import keys, outgoing
from .desk import Desk
from .faults import is_storage_failure, summary
from .mail import judge_mail
from .table import Table
from .thread import judge_post

log = logging.getLogger("pbp")


def judge_next(desk: Desk) -> bool:
    """False if the inbox is empty. A message that raises is set aside, and the host is told."""
    message = inbox.next_new()
    if not message:
        return False
    try:
        with transaction():
            judge = judge_mail if message.channel == health.MAIL_IN else judge_post
            note = judge(desk, message)
            # What is no player's stays in the mailbox, and need not fill the database as well.
            if note.startswith("ignored") and judge is judge_mail:
                message.data = b""
            message.status, message.note = "done", note
            message.save()
        log.info("message %d: %s", message.id, note)
    except Exception as error:
        if is_storage_failure(error):
            raise
        log.exception("message %d could not be judged", message.id)
        with transaction():
            message = Inbox.one(id=message.id)
            message.status, message.note = "aside", summary(error)
            message.save()
            fix = f"Once the cause is mended, run 'pbp queue retry in-{message.id}'."
            outgoing.alert_host(desk, f"Message in-{message.id} was set aside", message.note, fix)
            with suppress(Exception), transaction():  # The same fault may well strike again.
                _apologise(desk, message)
    return True


def _apologise(desk: Desk, message: Inbox) -> None:
    mail = open_mail(bytes(message.data))
    for key in [key for key in keys.returned(mail) if key.address == mail.sender][:1]:
        table = Table(desk, Game.one(id=key.game_id))
        for seat in table.people:
            if seat.id == key.seat_id and not mail.automatic and table.first_time(seat, "fault"):
                text = "A fault kept me from reading your mail, so it has changed nothing."
                body = table.say(text, "The host has been told. You could try sending it again.")
                outgoing.reply(table, seat, mail, "Your mail was not read", body)
