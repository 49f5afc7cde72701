"""The installation's health."""

from typing import Any

from ...durations import timestamp
from ...store import health, inbox, outbox
from ...store.models import Channel, Game, Inbox, Outbox
from ...store.statuses import OutboxStatus
from ..model.context import Context
from ..model.game import LIVE
from .overview import summaries
from .problems import problems


def status(context: Context) -> dict[str, Any]:
    """What `pbp status` prints. `problems` is empty exactly when nothing needs the host."""
    channels = _channels_in_use(context)
    found = problems(context, channels)
    return {
        "ok": not found,
        "problems": found,
        "games": summaries(context, live_only=True),
        "queues": {
            "unread": Inbox.select().where(inbox.NEW).count(),
            "set_aside": inbox.count_aside(),
            "unsent": Outbox.select().where(outbox.PENDING).count(),
            "undeliverable": Outbox.select().where(Outbox.status == OutboxStatus.FAILED).count(),
        },
        "channels": [
            {"name": c.name, "last_success": timestamp(c.success_at), "error": c.error or None}
            for c in channels
        ],
    }


def _channels_in_use(context: Context) -> list[Channel]:
    names = {health.FILES, *map(health.board_out, context.config.forums)}
    names |= set(map(health.edits_out, context.config.forums))
    names |= {health.thread_in(game) for game in Game.select(Game.name).where(LIVE)}
    for name, board in context.config.forums.items():
        if board.can_message:
            names |= {health.messages_in(name), health.messages_out(name)}
    if context.config.mail:
        names |= {health.MAIL_IN, health.MAIL_OUT}
    return [channel for channel in Channel.select().order_by(Channel.name) if channel.name in names]
