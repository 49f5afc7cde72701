"""The messages that wait for the host's decision: set aside, or undeliverable."""

import re
from typing import Any

from ...durations import timestamp
from ...errors import Refusal
from ...reading import open_mail
from ...store import health, outbox, transaction
from ...store.models import Inbox, Outbox
from ..model import waking
from ..model.context import Context


def stuck_messages() -> list[dict[str, Any]]:
    """What `pbp queue list` prints."""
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


def decide(context: Context, names: list[str], retry: bool) -> int:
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
                row = Outbox.get_by_id(number)
                if retry:
                    outbox.reopen(row, context.now)
                else:
                    outbox.drop(row, context.now)
                if row.game_id:
                    waking.wake(row.game_id, context.now)
    return len(chosen)
