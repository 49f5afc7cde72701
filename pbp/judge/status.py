"""The installation's health, and the messages that need a decision from the host."""

import re
from typing import Any

from ..durations import DAY
from ..errors import Refusal
from ..reading import open_mail
from ..store import health, outbox, transaction
from ..store.models import Channel, Game, Inbox, Outbox
from .desk import Desk
from .overview import summaries, timestamp


def status(desk: Desk) -> dict[str, Any]:
    """`problems` is empty exactly when nothing needs the host."""
    games = summaries(desk, live_only=True)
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
    if games and desk.now - max((c.success_at or 0 for c in channels), default=0) > _patience(desk):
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


def _patience(desk: Desk) -> float:
    """A timer may run `--once` as seldom as it likes, so it is given a day."""
    return 3 * desk.config.slowest_poll + 600 if health.get(health.DAEMON).cursor else DAY


def stuck_messages() -> list[dict[str, Any]]:
    found = []
    for message in Inbox.select().where(Inbox.status == "aside").order_by(Inbox.id):
        is_mail = message.channel == health.MAIL_IN
        origin = open_mail(bytes(message.data)).sender if is_mail else message.channel
        about = {"id": f"in-{message.id}", "state": "set aside", "what": f"from {origin}"}
        found.append(about | {"time": timestamp(message.received_at), "why": message.note})
    troubled = (Outbox.status == "failed") | ((Outbox.status == "pending") & (Outbox.note != ""))
    for row in Outbox.select().where(troubled).order_by(Outbox.id):
        state = "undeliverable" if row.status == "failed" else "delayed"
        about = {
            "id": f"out-{row.id}",
            "state": state,
            "what": f"{row.title}, to {row.destination}",
        }
        found.append(about | {"time": timestamp(row.created_at), "why": row.note})
    return found


def decide(desk: Desk, names: list[str], retry: bool) -> int:
    """Queues messages again, or gives them up. A dropped message stays in the database."""
    with transaction():
        known = [message["id"] for message in stuck_messages()]
        chosen = known if names == ["all"] else names
        for name in chosen:
            if name not in known:
                raise Refusal(f"There is no waiting message '{name}'; see 'pbp queue list'.")
            number = int(re.sub(r"\D", "", name))
            if name.startswith("in-"):
                Inbox.update(status="new" if retry else "dropped").where(
                    Inbox.id == number
                ).execute()
            else:
                row = Outbox.one(id=number)
                outbox.reopen(row, desk.now) if retry else outbox.drop(row, desk.now)
                Game.update(wake_at=desk.now).where(Game.id == row.game_id).execute()
    return len(chosen)
