"""Looking after an installation: pbp status, queue, backup and restore."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..errors import Refusal
from .app import Json, app, group, open_context

queue = group("queue", "Messages that were set aside, or could not be delivered.")
Messages = Annotated[list[str], typer.Argument(help="Ids from 'pbp queue list', or 'all'.")]


@app.command()
def status(cli: typer.Context, as_json: Json = False) -> None:
    """Games, queues and channels. Exits 1 if something needs the host."""
    from ..judge.audit import status as health

    found = health.status(open_context(cli))
    if as_json:
        print(json.dumps(found))
        raise typer.Exit(not found["ok"])
    for game in found["games"]:
        waiting = [
            f"{seat} (late)" if seat in game["late"] else seat for seat in game["waiting_for"]
        ]
        due = f", due {game['deadline']}" if game["deadline"] else ""
        whom = f", waiting for {', '.join(waiting)}{due}" if waiting else ""
        print(f"{game['name']}: round {game['round']}, {game['status']}{whom}")
    for channel in found["channels"]:
        print(f"{channel['name']}: last worked {channel['last_success'] or 'never'}")
    print(
        "Messages: "
        + ", ".join(f"{n} {name.replace('_', ' ')}" for name, n in found["queues"].items())
    )
    print("\n".join(f"Problem: {problem}" for problem in found["problems"]) or "All is well.")
    raise typer.Exit(not found["ok"])


@queue.command("list")
def list_messages(cli: typer.Context, as_json: Json = False) -> None:
    """Show them, each with its id and its fault."""
    from ..judge.inbound.aside import stuck_messages

    open_context(cli)
    found = stuck_messages()
    lines = ["{id} ({state}, {time}): {what}\n  {why}".format(**message) for message in found]
    print(json.dumps(found) if as_json else "\n".join(lines) or "No message is waiting for you.")


@queue.command()
def retry(cli: typer.Context, messages: Messages) -> None:
    """Judge or send them again."""
    from ..judge.inbound.aside import decide

    print(f"Queued again: {decide(open_context(cli), messages, retry=True)}.")


@queue.command()
def drop(cli: typer.Context, messages: Messages) -> None:
    """Give them up."""
    from ..judge.inbound.aside import decide

    print(f"Dropped: {decide(open_context(cli), messages, retry=False)}.")


@app.command()
def backup(cli: typer.Context, file: Path) -> None:
    """Copy the database, even while the daemon runs."""
    from ..store.database import copy

    database = open_context(cli).config.database
    if file.resolve() == database.resolve() or file.is_dir():
        raise Refusal(f"{file} is the database or a folder; name a file for the copy.")
    copy(database, file)
    print(f"Wrote {file}. It holds reply keys and the dice's secrets, so keep it private.")


@app.command()
def restore(cli: typer.Context, file: Path) -> None:
    """Put a backup in the database's place. Stop the daemon first."""
    from .. import config
    from ..store import database

    aside = database.restore(file, config.load(config.locate(cli.obj)).database)
    print(
        f"Restored {file}." + (f" The database that it replaces is now {aside}." if aside else "")
    )
