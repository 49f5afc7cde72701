"""The daemon's sessions with the configured boards, and what keeps it from using one."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from ..channels.forums import Board, open_board
from ..config import BoardConfig, restart_note
from ..errors import Refusal
from ..messages import ChannelError, LoginRefused
from ..store import health
from ..store.failures import is_storage_failure
from ..store.models import Channel, Game
from .database_thread import DatabaseThread
from .logins import hint_of

log = logging.getLogger("pbp")


class OpenBoards:
    def __init__(self, worker: DatabaseThread) -> None:
        self._worker, self._configs = worker, worker.config.forums
        self._boards: dict[str, Board] = {}
        self._logins = {name: _fingerprint(config) for name, config in self._configs.items()}

    @asynccontextmanager
    async def using(self, name: str) -> AsyncIterator[Board]:
        """A board; as a guest, if it has refused the login.

        Boards lock an account after a few wrong passwords, so a refusal outlasts a restart.
        """
        board = await self._board(name)
        try:
            yield board
        except LoginRefused:
            await self._worker.store(health.move_cursor, health.board_out(name), self._logins[name])
            await self._drop(name)
            raise

    @asynccontextmanager
    async def logged_in(self, name: str) -> AsyncIterator[Board]:
        """A board, for work that a guest cannot do."""
        async with self.using(name) as board:
            if await self._is_refused(name):
                file = self._configs[name].password_file
                assert file, "only a login with a password can be refused"
                raise LoginRefused(
                    f"The board '{name}' refused the login, and it is not tried again. "
                    f"Mend {file}{restart_note(file)}."
                )
            yield board

    async def close(self) -> None:
        for name in list(self._boards):
            await self._drop(name)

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


def as_channel_error(error: Exception, what: str) -> ChannelError:
    """Why something on a board could not be read. A failure of the database is raised again."""
    if isinstance(error, ChannelError):
        return error
    if is_storage_failure(error):
        raise error
    log.exception("%s could not be read", what)
    return ChannelError(f"Cannot read {what}: {type(error).__name__}: {error}")


def _pause_asked_by(board: str, now: float) -> Channel | None:
    """A Retry-After speaks for the whole board, whichever of its pages was given it."""
    paused: list[Channel] = list(Channel.select().where(Channel.not_before > now))
    games = Game.select(Game.name).where(Game.board == board) if paused else []
    names = {health.board_out(board), health.edits_out(board), health.messages_in(board)}
    names.update(map(health.thread_in, games))
    return next((channel for channel in paused if channel.name in names), None)


def _fingerprint(config: BoardConfig) -> str | None:
    if not (config.can_post and config.user and config.password_file):
        return None
    return hint_of(config.user, config.password_file)
