"""The games whose sites are behind. A site that is up to date has no row, and costs nothing.

Each is a row of the channels' table, named "site GAME", so it fails and is retried as a channel is.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from peewee import chunked

from ..config import SiteConfig
from . import health
from .database import transaction
from .models import Channel, Game

_PREFIX = f"{health.SITE} "
_STALE = (Channel.name > _PREFIX) & (Channel.name < f"{health.SITE}!")
"""For a query: the names with that prefix, as a range that their index can serve."""


def channel_of(game: str) -> str:
    return _PREFIX + game


def game_of(channel: Channel) -> str:
    return str(channel.name).removeprefix(_PREFIX)


def mark(game: str) -> None:
    """Notes that a game may have changed since its site was written."""
    if not Channel.select().where(Channel.name == channel_of(game)).exists():
        Channel.insert(name=channel_of(game)).on_conflict_ignore().execute()


def clear(game: str) -> None:
    Channel.delete().where(Channel.name == channel_of(game)).execute()


def put_off(game: str, until: float) -> None:
    Channel.update(retry_at=until).where(Channel.name == channel_of(game)).execute()


def next_due(now: float) -> str | None:
    """The game whose site to write next. It is the one last marked, so a backlog delays no news."""
    due = Channel.select(Channel.name).where(_STALE, Channel.retry_at <= now)
    channel = due.order_by(Channel.id.desc()).first()
    return game_of(channel) if channel else None


def failing() -> list[Channel]:
    return list(Channel.select().where(_STALE, Channel.error != "").order_by(Channel.name))


def follow(site: SiteConfig | None) -> None:
    """Follows the configuration, which may have turned sites on or off since the last run."""
    if site:
        _switch_on(site.folder)
    else:
        _switch_off()


def _switch_on(folder: Path) -> None:
    """Marks the games that have no site in the folder, or all if it is a new one.

    It loads no game. Unless a site has come or gone since the last start, it lists none either.
    """
    known_folder, known_change = health.get(health.SITE).cursor or ("", None)
    is_new, change = known_folder != str(folder), _last_change(folder)
    with transaction():
        if is_new or change is None or change != known_change:
            _mark_all_but(set() if is_new else _names_in(folder))
            health.move_cursor(health.SITE, [str(folder), change])
        # A start may have brought a mended folder or template.
        Channel.update(retry_at=0).where(_STALE | (Channel.name == health.SITE)).execute()


def _switch_off() -> None:
    """Forgets the sites. Changes now go unnoted, so `_switch_on` will take any folder as new."""
    if health.get(health.SITE).id:
        Channel.delete().where(_STALE | (Channel.name == health.SITE)).execute()


def _mark_all_but(games: set[str]) -> None:
    names: Iterable[Any] = Game.select(Game.name).order_by(Game.id).tuples()
    for batch in chunked((name for (name,) in names if name not in games), 50):
        rows = [{"name": channel_of(name)} for name in batch]
        Channel.insert_many(rows).on_conflict_ignore().execute()


def _last_change(folder: Path) -> int | None:
    try:
        return folder.stat().st_ctime_ns
    except OSError:
        return None


def _names_in(folder: Path) -> set[str]:
    try:
        with os.scandir(folder) as entries:
            return {entry.name for entry in entries}
    except OSError:
        return set()
