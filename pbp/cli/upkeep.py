"""Looking after an installation: pbp status, queue, backup and restore."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..errors import Refusal
from .app import Json, app, group, open_context, printable

queue = group("queue", "The messages that have yet to be judged or sent.")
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
        whom = f", waiting for {', '.join(waiting)}" if waiting else ""
        print(f"{game['name']}: round {game['round']}, {game['status']}{whom}{due}")
    if not found["games"]:
        print("No game is in play.")
    for channel in found["channels"]:
        print(f"{channel['name']}: last worked {channel['last_success'] or 'never'}")
    print(
        "Messages: "
        + ", ".join(f"{n} {name.replace('_', ' ')}" for name, n in found["queues"].items())
    )
    problems = [printable(f"Problem: {problem}") for problem in found["problems"]]
    print("\n".join(problems) or "All is well.")
    raise typer.Exit(not found["ok"])


@queue.command("list")
def list_messages(
    cli: typer.Context,
    as_json: Json = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Also those that only wait for their turn.")
    ] = False,
) -> None:
    """Show them, each with its id and its fault."""
    from ..judge.inbound import queues

    items = queues.waiting(open_context(cli))
    shown = [item for item in items if everything or item.is_troubled]
    if as_json:
        print(json.dumps([item.as_json() for item in shown]))
        return
    for item in shown:
        about = ", ".join(filter(None, [item.state, item.as_json()["time"]]))
        print(printable(f"{item.id} ({about}): {item.what}"))
        if item.why:
            print(printable(f"  {item.why}"))
    if not shown:
        print("No message is waiting for you.")
    if len(shown) < len(items):
        print(f"Waiting for their turn or their channel: {len(items) - len(shown)}; add --all.")


@queue.command()
def retry(cli: typer.Context, messages: Messages) -> None:
    """Judge or send them again."""
    from ..judge.inbound import queues

    print(f"Queued again: {queues.retry(open_context(cli), messages)}.")


@queue.command()
def drop(cli: typer.Context, messages: Messages) -> None:
    """Give them up."""
    from ..judge.inbound import queues

    print(f"Dropped: {queues.drop(open_context(cli), messages)}.")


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
    import time

    from .. import config
    from ..judge.model.context import Context
    from ..judge.rounds import restoring
    from ..store import database

    context = Context(config.load(config.locate(cli.obj)), time.time())
    aside = database.restore(file, context.config.database, lambda: restoring.begin(context))
    print(f"Restored {file}.")
    if aside:
        print(f"The database that it replaces is now {aside}.")
    print("When pbp next runs, each open round gets new dice and waits, and its players are told.")
