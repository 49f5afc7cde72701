"""The installation's health."""

from typing import Any

from ...durations import DAY, timestamp
from ...store import health
from ...store.models import Channel, Game, Inbox, Outbox
from ..model.context import Context
from .overview import summaries


def status(context: Context) -> dict[str, Any]:
    """What `pbp status` prints. `problems` is empty exactly when nothing needs the host."""
    games = summaries(context, live_only=True)
    live = {f"thread {game['name']}" for game in games}
    rows = Channel.select().where(Channel.name != health.DAEMON).order_by(Channel.name)
    channels = [c for c in rows if not c.name.startswith("thread ") or c.name in live]
    queues = {
        "unread": Inbox.select().where(Inbox.status == "new").count(),
        "set_aside": Inbox.select().where(Inbox.status == "aside").count(),
        "unsent": Outbox.select().where(Outbox.status == "pending").count(),
        "undeliverable": Outbox.select().where(Outbox.status == "failed").count(),
    }
    problems = [
        f"{c.name}: {c.error or 'it is not being read.'}" for c in channels if c.failing_since
    ]
    problems += [
        f"{game.name} is stuck: {game.fault}"
        for game in Game.select().where(Game.fault.is_null(False))
    ]
    if stuck := queues["set_aside"] + queues["undeliverable"]:
        problems.append(f"Messages that need a decision: {stuck}; see 'pbp queue list'.")
    if games and context.now - max((c.success_at or 0 for c in channels), default=0) > _patience(
        context
    ):
        problems.append("Nothing has been read lately; is 'pbp run' running?")
    return {
        "ok": not problems,
        "problems": problems,
        "games": games,
        "queues": queues,
        "channels": [
            {"name": c.name, "last_success": timestamp(c.success_at), "error": c.error or None}
            for c in channels
        ],
    }


def _patience(context: Context) -> float:
    """How long nothing may be read. A timer may run as seldom as it likes, so it gets a day."""
    return 3 * context.config.slowest_poll + 600 if health.get(health.DAEMON).cursor else DAY
