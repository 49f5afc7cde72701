"""pbp forum ..."""

from typing import TYPE_CHECKING

import typer

from ..errors import Refusal
from .app import Name, group, open_desk

if TYPE_CHECKING:
    from ..judge.desk import Desk
    from ..store.models import Game

PATIENCE = 30
"""Seconds to wait for a running daemon to judge what was read."""

forum = group("forum", "Look into a game's thread.")


@forum.command()
def sync(context: typer.Context, name: Name) -> None:
    """Read a game's thread now, and show who wrote each post and what was understood."""
    import asyncio

    from ..judge import thread
    from ..judge.table import game_named

    desk = open_desk(context)
    game = game_named(name)
    if not game.thread:
        raise Refusal(f"{game.name} has no thread; it is played by mail.")
    if game.board not in desk.config.forums:
        raise Refusal(f"{game.name} uses the board '{game.board}'; add [forums.{game.board}].")
    since = thread.reading_start(game)
    asyncio.run(_read(desk, game))
    _judge(desk)
    posts = thread.account_of(game, since)
    for post, outcome in posts:
        line = f"post {post.id}, by {post.author}: {outcome}"
        print("".join(char if char.isprintable() else " " for char in line))
    if not posts:
        print("The feed holds no posts of this thread yet.")


async def _read(desk: "Desk", game: "Game") -> None:
    from ..daemon.forums import ForumRoute
    from ..daemon.office import Office

    office = Office(desk)
    office.eager = True
    route = ForumRoute(office)
    try:
        if not await route.read_thread(game):
            raise Refusal("\n".join(map(str, office.failures.values())))
    finally:
        await route.close()
        await office.close()


def _judge(desk: "Desk") -> None:
    """Only one process may judge. If that is a daemon, it finds the posts within seconds."""
    import time
    from contextlib import suppress

    from ..judge.intake import judge_next
    from ..store import inbox
    from ..store.database import lock

    give_up = time.monotonic() + PATIENCE
    while inbox.next_new() and time.monotonic() < give_up:
        with suppress(Refusal), lock(desk.config.database, "run"):
            while judge_next(desk.at(time.time())):
                pass
            return
        time.sleep(0.2)
