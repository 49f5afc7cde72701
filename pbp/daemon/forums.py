"""The forum side of the daemon: threads to inbox, and outbox to boards or files."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from ..channels import files
from ..channels.forums import Board, open_board
from ..config import BoardConfig, restart_note
from ..errors import Refusal
from ..judge.inbound import readings
from ..judge.model.game import LIVE, game_named
from ..messages import Bulletin, ChannelError, LoginRefused
from ..store import health, outbox, suspects
from ..store.failures import is_storage_failure
from ..store.in_hand import Kind, Work
from ..store.models import Channel, Game, Outbox
from .database_thread import DatabaseThread
from .logins import hint_of
from .sending import send_due
from .time_limit import stepwise

T = TypeVar("T")
log = logging.getLogger("pbp")


class ForumRoute:
    def __init__(self, worker: DatabaseThread) -> None:
        self._worker, self._configs = worker, worker.config.forums
        self._boards: dict[str, Board] = {}
        self._logins = {name: _fingerprint(config) for name, config in self._configs.items()}
        self.poll = min(config.poll for config in self._configs.values())

    async def start(self) -> None:
        """Does nothing: a board that refuses the login can still be read."""

    def is_wanted(self) -> bool:
        return any(name != health.MAIL_IN for name in self._worker.wanted)

    async def read(self, everything: bool = True) -> bool:
        worker, done = self._worker, False
        if not everything and not self.is_wanted():
            return False
        live = Game.select(Game.id, Game.name, Game.board, Game.thread)
        games: list[Game] = await worker.store(
            lambda: list(live.where(Game.thread.is_null(False), LIVE))
        )
        wanted, worker.wanted = worker.wanted, worker.wanted & {health.MAIL_IN}
        for game in games:
            name = health.thread_in(game)
            config = self._configs.get(game.board or "")
            last = (await worker.store(health.get, name)).success_at or 0
            is_fresh = config and 0 <= worker.now() - last < config.poll * 0.9
            stale = worker.eager or not is_fresh
            if (name in wanted or (everything and stale)) and await self.read_thread(game):
                await worker.settle()  # While the reading is fresh enough to close a round on.
                done = True
        return done

    async def read_thread(self, game: Game) -> bool:
        worker, name = self._worker, health.thread_in(game)
        if not await worker.may_try(name):
            return False
        started, since = worker.now(), await worker.store(readings.start_of, game)
        work = Work(Kind.THREAD, game.id)
        suspect = await worker.store(suspects.find, work)
        try:
            if suspect and suspect.retry_at > started:
                raise ChannelError(f"Cannot read {game.thread}: {suspects.CAUSE}")
            board = await self._board(game.board or "")
            reading = stepwise(work, board.read(game.thread or "", since))
            view = await self._minding_login(game.board or "", reading)
        except Exception as error:  # One strange page must stop no other game.
            if not isinstance(error, ChannelError):
                if is_storage_failure(error):
                    raise
                log.exception("%s could not be read", name)
                error = ChannelError(f"Cannot read {game.thread}: {type(error).__name__}: {error}")
            await worker.failed(name, error)
            return False
        await worker.judge(readings.store, game, view, since, started)
        if suspect:
            await worker.store(suspect.delete_instance)
        await worker.worked(name, started)
        return True

    async def send(self) -> bool:
        failing = set(self._worker.failures)
        done = await send_due(self._worker, health.FILES, self._write)
        for name in self._configs:
            done |= await send_due(
                self._worker, health.board_out(name), partial(self._publish, name)
            )
        # A new failure may have queued an alert, which `run --once` should still send.
        return done or bool(self._worker.failures.keys() - failing)

    async def wait(self, woken: asyncio.Event) -> None:
        await woken.wait()

    async def close(self) -> None:
        for board in self._boards.values():
            await board.close()
        self._boards.clear()

    async def _write(self, row: Outbox) -> None:
        folder = self._worker.config.reports / row.destination
        files.write(folder, row.id, Bulletin.model_validate_json(row.payload))

    async def _publish(self, name: str, row: Outbox) -> None:
        worker, board = self._worker, await self._board(name)
        if await self._is_refused(name):
            file = self._configs[name].password_file
            assert file, "only a login with a password can be refused"
            raise LoginRefused(
                f"The board '{name}' refused the login, and it is not tried again. "
                f"Mend {file}{restart_note(file)}."
            )
        game = await worker.store(game_named, row.destination)
        since = await worker.store(readings.start_of, game)
        await worker.store(outbox.attempt, row)
        bulletin = Bulletin.model_validate_json(row.payload)
        await self._minding_login(
            name, board.publish(game.thread or "", bulletin, row.attempts > 1, since)
        )

    async def _board(self, name: str) -> Board:
        if name not in self._configs:
            raise ChannelError(
                f"A game uses the board '{name}', but [forums.{name}] is not configured."
            )
        config, now = self._configs[name], self._worker.now()
        if pause := await self._worker.store(_pause_asked_by, name, now):
            raise ChannelError(pause.error, pause.not_before - now)
        login = self._logins[name]
        with suppress(Refusal):  # The file may be in the middle of being replaced.
            self._logins[name] = _fingerprint(config)
        if await self._is_refused(name):
            config = config.model_copy(update={"user": None, "password_file": None})
        board = self._boards.get(name)
        if not board or board.config != config or login != self._logins[name]:
            await self._drop(name)
            try:
                self._boards[name] = open_board(config)
            except Refusal as refusal:
                raise ChannelError(str(refusal)) from None
        return self._boards[name]

    async def _drop(self, name: str) -> None:
        if board := self._boards.pop(name, None):
            await board.close()

    async def _is_refused(self, name: str) -> bool:
        refused = (await self._worker.store(health.get, health.board_out(name))).cursor
        return refused is not None and refused == self._logins[name]

    async def _minding_login(self, name: str, work: Awaitable[T]) -> T:
        """Boards lock an account after a few wrong passwords, so a refusal outlasts a restart."""
        try:
            return await work
        except LoginRefused:
            await self._worker.store(health.move_cursor, health.board_out(name), self._logins[name])
            await self._drop(name)
            raise


def _pause_asked_by(board: str, now: float) -> Channel | None:
    """A Retry-After speaks for the whole board, whichever of its threads was given it."""
    paused: list[Channel] = list(Channel.select().where(Channel.not_before > now))
    games = Game.select(Game.name).where(Game.board == board) if paused else []
    names = {health.board_out(board), *map(health.thread_in, games)}
    return next((channel for channel in paused if channel.name in names), None)


def _fingerprint(config: BoardConfig) -> str | None:
    if not (config.can_post and config.user and config.password_file):
        return None
    return hint_of(config.user, config.password_file)
