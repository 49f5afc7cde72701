"""pbp forum ..."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import Refusal
from .app import Name, group, open_context, printable

if TYPE_CHECKING:
    from ..judge.model.context import Context
    from ..store.models import Game

PATIENCE = 30
"""Seconds to wait for a running daemon to judge what was read."""

forum = group("forum", "Look into a game's thread.")


@forum.command()
def sync(
    cli: typer.Context,
    name: Name,
    file: Annotated[
        list[Path] | None,
        typer.Option(help="Read this saved page instead. Repeat it for several.", metavar="PAGE"),
    ] = None,
) -> None:
    """Read a game's thread now, and show who wrote each post and what was understood."""
    import asyncio

    from ..judge.inbound import readings
    from ..judge.model.game import game_named

    context = open_context(cli)
    game = game_named(name)
    if not game.thread:
        raise Refusal(f"{game.name} has no thread; it is played by mail.")
    if game.board not in context.config.forums:
        raise Refusal(f"{game.name} uses the board '{game.board}'; add [forums.{game.board}].")
    if file:
        since = take_files(context, game, file)
    else:
        since = readings.start_of(game)
        asyncio.run(_read(context, game))
    _judge(context)
    lines = readings.lines_about(game, since)
    for line in lines:
        print(printable(line))
    if not lines:
        print("The feed holds no posts of this thread yet.")


def take_files(context: "Context", game: "Game", paths: list[Path]) -> int:
    """Takes saved pages as a reading. Returns the place in the thread at which it began."""
    from ..judge.inbound.saved_pages.taking import take_from_the_host
    from ..pages.archives import LARGEST_FILE, SavedFile
    from ..textfiles import read_bytes

    files = [
        SavedFile(str(path), read_bytes(path, LARGEST_FILE + 1), path.stat().st_mtime)
        for path in paths
    ]
    try:
        return take_from_the_host(context, game.name, files)
    except Refusal as refusal:
        raise Refusal(printable(f"The saved page was not taken. {refusal}")) from None


async def _read(context: "Context", game: "Game") -> None:
    from ..daemon.database_thread import DatabaseThread
    from ..daemon.forums import ForumRoute

    worker = DatabaseThread(context)
    worker.eager = True
    route = ForumRoute(worker)
    try:
        if not await route.read_thread(game):
            raise Refusal("\n".join(map(str, worker.failures.values())))
    finally:
        await route.close()
        await worker.close()


def _judge(context: "Context") -> None:
    """Only one process may judge. If that is a daemon, it finds the posts within seconds."""
    import time
    from contextlib import suppress

    from ..judge.inbound.intake import judge_next
    from ..store import inbox
    from ..store.database import lock

    give_up = time.monotonic() + PATIENCE
    while inbox.has_new() and time.monotonic() < give_up:
        with suppress(Refusal), lock(context.config.database, "run"):
            while judge_next(context.at(time.time())):
                pass
            return
        time.sleep(0.2)
