"""Draining the inbox, one transaction to a message."""

import logging
from contextlib import suppress

from ...store import health, inbox, transaction
from ...store.failures import is_storage_failure, summary
from ...store.models import Inbox
from ..messages import Notice, ToHost, send
from ..model.context import Context
from . import mail, thread

log = logging.getLogger("pbp")


def judge_next(context: Context) -> bool:
    """Judges the oldest message. False if the inbox is empty."""
    message = inbox.next_new()
    if not message:
        return False
    is_mail = message.channel == health.MAIL_IN
    try:
        with transaction():
            outcome = (mail.judge_mail if is_mail else thread.judge_post)(context, message)
            if not outcome.keep:
                message.data = b""
            message.status, message.note = "done", outcome.note
            message.save()
        log.info("message %d: %s", message.id, outcome.note)
    except Exception as error:
        if is_storage_failure(error):
            raise
        log.exception("message %d could not be judged", message.id)
        _set_aside(context, Inbox.get_by_id(message.id), error)
    return True


def _set_aside(context: Context, message: Inbox, error: Exception) -> None:
    """Keeps a message that raised for the host to decide on, and tells the host and its author."""
    with transaction():
        message.status, message.note = "aside", summary(error)
        message.save()
        fix = f"Once the cause is mended, run 'pbp queue retry in-{message.id}'."
        title = f"Message in-{message.id} was set aside"
        send(ToHost(context), Notice(message.note, fix, title=title))
        adapter = mail if message.channel == health.MAIL_IN else thread
        with suppress(Exception), transaction():  # The same fault may well strike again.
            adapter.apologise(context, message)
