"""The forum side of the daemon: threads to inbox, and outbox to boards or files."""

import asyncio
import hashlib
from collections.abc import Awaitable
from functools import partial
from typing import TypeVar

from ..channels import files
from ..channels.forums import Board, open_board
from ..config import secret
from ..judge import thread
from ..judge.outgoing import FILES
from ..judge.table import game_named
from ..messages import Bulletin, ChannelError, LoginRefused
from ..store import health, outbox
from ..store.models import Game, Outbox
from .office import Office
from .sending import send_due

T = TypeVar("T")


class ForumRoute:
    def __init__(self, office: Office) -> None:
        self._office, self._configs = office, office.config.forums
        self._boards: dict[str, Board] = {}
        self._passwords = {
            name: _fingerprint(f"{config.user}\n{secret(config.password_file)}")
            for name, config in self._configs.items()
            if config.can_post and config.password_file
        }
        self.poll = min(config.poll for config in self._configs.values())

    def is_wanted(self) -> bool:
        return any(name != health.MAIL_IN for name in self._office.wanted)

    async def read(self, everything: bool = True) -> bool:
        office, done = self._office, False
        if not everything and not self.is_wanted():
            return False
        live = Game.select(Game.id, Game.name, Game.board, Game.thread)
        games: list[Game] = await office.store(
            lambda: list(live.where(Game.thread.is_null(False), Game.status != "over"))
        )
        wanted, office.wanted = office.wanted, office.wanted & {health.MAIL_IN}
        for game in games:
            name = health.thread_in(game)
            config = self._configs.get(game.board or "")
            last = (await office.store(health.get, name)).success_at or 0
            stale = office.eager or not config or office.now() - last >= config.poll * 0.9
            if (name in wanted or (everything and stale)) and await self.read_thread(game):
                await office.settle()  # While the reading is fresh enough to close a round on.
                done = True
        return done

    async def read_thread(self, game: Game) -> bool:
        office, name = self._office, health.thread_in(game)
        if not await office.may_try(name):
            return False
        started, since = office.now(), await office.store(thread.reading_start, game)
        try:
            board = await self._board(game.board or "")
            view = await self._minding_login(game.board or "", board.read(game.thread or "", since))
        except ChannelError as error:
            await office.failed(name, error)
            return False
        await office.judge(thread.store, game, view, since)
        await office.worked(name, started)
        return True

    async def send(self) -> bool:
        done = await send_due(self._office, FILES, self._write)
        for name in self._configs:
            done |= await send_due(
                self._office, health.board_out(name), partial(self._publish, name)
            )
        return done

    async def wait(self, woken: asyncio.Event) -> None:
        await woken.wait()

    async def close(self) -> None:
        for board in self._boards.values():
            await board.close()
        self._boards.clear()

    async def _write(self, row: Outbox) -> None:
        folder = self._office.config.reports / row.destination
        files.write(folder, row.id, Bulletin.model_validate_json(row.payload))

    async def _publish(self, name: str, row: Outbox) -> None:
        if await self._is_refused(name):
            file = self._configs[name].password_file
            raise LoginRefused(
                f"The board '{name}' refused the login; it is not tried again until {file} changes."
            )
        board, game = await self._board(name), await self._office.store(game_named, row.destination)
        await self._office.store(outbox.attempt, row)
        bulletin = Bulletin.model_validate_json(row.payload)
        await self._minding_login(
            name, board.publish(game.thread or "", bulletin, row.attempts > 1)
        )

    async def _board(self, name: str) -> Board:
        if name not in self._configs:
            raise ChannelError(
                f"A game uses the board '{name}', but [forums.{name}] is not configured."
            )
        if name not in self._boards:
            config = self._configs[name]
            if await self._is_refused(name):
                config = config.model_copy(update={"user": None, "password_file": None})
            self._boards[name] = open_board(config)
        return self._boards[name]

    async def _is_refused(self, name: str) -> bool:
        refused = (await self._office.store(health.get, health.board_out(name))).cursor
        return refused is not None and refused == self._passwords.get(name)

    async def _minding_login(self, name: str, work: Awaitable[T]) -> T:
        """Boards lock an account after a few wrong passwords, so a refusal outlasts a restart."""
        try:
            return await work
        except LoginRefused:
            await self._office.store(
                health.move_cursor, health.board_out(name), self._passwords.get(name)
            )
            await self._boards.pop(name).close()
            raise


def _fingerprint(login: str) -> str:
    """Enough to notice a change, and too short to recover the password from."""
    return hashlib.pbkdf2_hmac("sha256", login.encode(), b"pbp", 1000).hex()[:5]
