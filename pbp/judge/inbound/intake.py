"""Draining the inbox, one transaction to a message."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ...store import health, in_hand, inbox, transaction
from ...store.failures import is_storage_failure, summary
from ...store.in_hand import Kind, Work
from ...store.models import Inbox
from ..messages import Notice, ToHost, send
from ..model.context import Context
from . import mail
from .outcome import Outcome

MOST_ALERTS = 10
"""While more messages than this are set aside, the host is not mailed about each new one."""
log = logging.getLogger("pbp")


class _Adapter(NamedTuple):
    judge: Callable[[Context, Inbox], Outcome]
    apologise: Callable[[Context, Inbox], None]


def judge_next(context: Context) -> bool:
    """Judges the oldest message. False if the inbox is empty."""
    if not inbox.has_new():  # Without the write lock, which is seldom needed.
        return False
    message = None
    try:
        with transaction():
            if message := inbox.next_new():  # The host may just have dropped it.
                with in_hand.holding(Work(Kind.INCOMING, message.id)):
                    _judge(context, message)
    except Exception as error:
        if is_storage_failure(error) or not message:
            raise
        log.exception("message %d could not be judged", message.id)
        set_aside(context, Inbox.get_by_id(message.id), summary(error))
    return True


def set_aside(context: Context, message: Inbox, why: str, apologise: bool = True) -> None:
    """Keeps a message for the host to decide on, and tells the host and its author."""
    with transaction(), in_hand.holding(Work(Kind.INCOMING, message.id)):
        fix = f"Once the cause is mended, run 'pbp queue retry in-{message.id}'."
        _tell_host(context, message, why, fix)
        if apologise:
            with suppress(Exception), transaction():  # The same fault may well strike again.
                _adapter_of(message).apologise(context, message)


def _judge(context: Context, message: Inbox) -> None:
    if message.digest == inbox.WITHHELD and message.junk:
        log.warning("%s", message.note)
        inbox.judged(message, message.note, keep=False)
        return
    if message.digest == inbox.WITHHELD:
        fix = "It is asked for again now and then. Look at it in the mailbox: it may hold orders."
        _tell_host(context, message, message.note, fix)
        return
    outcome = _adapter_of(message).judge(context, message)
    inbox.judged(message, outcome.note, outcome.keep)
    log.info("message %d: %s", message.id, outcome.note)


def _adapter_of(message: Inbox) -> _Adapter:
    if message.channel == health.MAIL_IN:
        return _Adapter(mail.judge_mail, mail.apologise)
    from . import private_messages, thread  # They take memory that a mail host need not spend.

    if health.board_of_messages(message.channel):
        return _Adapter(private_messages.judge_message, private_messages.apologise)
    return _Adapter(thread.judge_post, thread.apologise)


def _tell_host(context: Context, message: Inbox, why: str, fix: str) -> None:
    inbox.set_aside(message, why)
    title = f"Message in-{message.id} was set aside"
    if inbox.count_aside() <= MOST_ALERTS:
        send(ToHost(context), Notice(why, fix, title=title))
    else:
        log.warning("%s: %s", title, why)
