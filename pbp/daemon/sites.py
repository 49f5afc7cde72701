"""Keeping each game's public site up to date, in short steps between the judge's other work."""

import asyncio
import logging
import time
from pathlib import Path

from pydantic import ValidationError

from ..errors import Refusal
from ..judge.audit import archive
from ..judge.model.context import Context
from ..judge.model.game import LoadedGame, game_named
from ..messages import ChannelError
from ..store import health, in_hand, public_folder, stale_sites, suspects, transaction
from ..store.failures import is_storage_failure, summary
from ..store.in_hand import Kind, Work
from ..store.models import db
from ..store.public_folder import PublicFolder
from .database_thread import DatabaseThread

STEP = 0.1
"""Seconds of writing, after which the judge has its thread back. A file in hand is finished."""
PAUSE = 1.0
"""Seconds between looks for stale sites."""
WRITTEN = ".pbp-written.json"
"""In each game's folder, an `archive.Written`."""
log = logging.getLogger("pbp")


async def write_stale(worker: DatabaseThread, seconds: float) -> bool:
    """Writes the sites that are behind, for about so long at most. True if the time ran out."""
    until = time.monotonic() + seconds
    while not worker.stopping and await worker.judge(step):
        if time.monotonic() > until:
            return True
    return False


async def keep_writing(worker: DatabaseThread) -> None:
    """Writes sites until the daemon stops, whenever the judge has nothing else to do."""
    while not worker.stopping:
        await worker.lull()
        try:
            has_worked = await worker.judge(step)
        except Exception as error:  # A loop that meets the same failure reports it.
            if not is_storage_failure(error):
                raise
            has_worked = False
        if not has_worked:
            await asyncio.sleep(PAUSE)


def step(context: Context) -> bool:
    """Works on stale sites for a moment. False if there was nothing that could be done."""
    if not (site := context.config.site):
        return False
    whole = health.get(health.SITE)
    if whole.retry_at > context.now or not (name := stale_sites.next_due(context.now)):
        return False
    if why := public_folder.why_unwritable(site.folder, context.config.database):
        _failed(context, health.SITE, f"No site can be written. {why}")
        return False
    if whole.failing_since:
        log.info("The sites can be written again.")
        health.succeeded(health.SITE, context.now, context.now)
    until = time.monotonic() + STEP
    while name:
        _work_on(context, site.folder, name, until)
        name = stale_sites.next_due(context.now) if time.monotonic() < until else None
    return True


def _work_on(context: Context, root: Path, name: str, until: float) -> None:
    """Takes one game's site further. One that fails is tried again later, and stops no other."""
    work = Work(Kind.SITE, game_named(name).id)
    suspect = suspects.find(work)
    channel, cannot = stale_sites.channel_of(name), f"The site of {name} cannot be written"
    if suspect and suspect.retry_at > context.now:
        _failed(context, channel, f"{cannot}: {suspects.CAUSE}")
        stale_sites.put_off(name, suspect.retry_at)
        return
    try:
        # The transaction only reads. It keeps a host's command from changing the game halfway.
        with in_hand.holding(work), db.atomic(), public_folder.opened(root, name) as folder:
            game = LoadedGame.named(context, name)
            if not _write(game, folder, until):
                return
    except OSError as error:
        _failed(context, channel, f"{cannot} in {root / name}: {error.strerror or error}.")
    except Exception as error:
        if is_storage_failure(error):
            raise
        why = str(error) if isinstance(error, Refusal) else summary(error)
        _failed(context, channel, f"{cannot}: {why}")
    else:
        with transaction():
            suspects.acquit(work)
            # Any other change since has woken the game, which will mark its site again.
            if game_named(name).moved_to == game.row.moved_to:
                stale_sites.clear(name)


def _write(game: LoadedGame, folder: PublicFolder, until: float) -> bool:
    """Writes what is out of date, until that time by the monotonic clock. True if it is all."""
    try:
        written = archive.Written.model_validate_json(folder.read(WRITTEN))
    except ValidationError:
        written = archive.Written()
    present, is_done = folder.names(), False
    for files in archive.updates(game, written, present):
        for name, content in files.items():
            folder.write(name, content)
        is_done = archive.INDEX in files
        if time.monotonic() > until:
            break
    if is_done:
        for name in written.leftovers(present):
            folder.delete(name)
    folder.write(WRITTEN, written.model_dump_json().encode())
    return is_done


def _failed(context: Context, channel: str, why: str) -> None:
    if health.get(channel).error != why:
        log.error("%s", why)
    health.failed(channel, ChannelError(why), context.now)
