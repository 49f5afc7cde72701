"""The forum side of the daemon: threads to inbox, and outbox to boards or files."""

import asyncio
from functools import partial

from ..channels import files
from ..judge.inbound import readings
from ..judge.model.game import LIVE, game_named
from ..messages import Bulletin, ChannelError, Undeliverable
from ..store import health, outbox, suspects
from ..store.in_hand import Kind, Work
from ..store.models import Game, Outbox
from .boards import OpenBoards, as_channel_error
from .boxes import Messenger
from .database_thread import DatabaseThread
from .sending import send_due
from .time_limit import stepwise


class ForumRoute:
    def __init__(self, worker: DatabaseThread) -> None:
        self._worker, self._configs = worker, worker.config.forums
        self._boards = OpenBoards(worker)
        self._messengers = {name: Messenger(worker, name, self._boards) for name in self._configs}
        self.poll = min(config.poll for config in self._configs.values())

    async def start(self) -> None:
        """Does nothing: a board that refuses the login can still be read."""

    def is_wanted(self) -> bool:
        return any(name != health.MAIL_IN for name in self._worker.wanted)

    async def read(self, everything: bool = True) -> bool:
        worker, done = self._worker, False
        if worker.eager:
            await self._overlook_expected_failures()
        if not everything and not self.is_wanted():
            return False
        live = Game.select(Game.id, Game.name, Game.board, Game.thread)
        games: list[Game] = await worker.store(
            lambda: list(live.where(Game.thread.is_null(False), LIVE))
        )
        wanted, worker.wanted = worker.wanted, worker.wanted & {health.MAIL_IN}
        for board in self._boxes_in_use(games):
            name = health.messages_in(board)
            if name in wanted or (everything and await self._is_stale(name, board)):
                await self._messengers[board].look_up_accounts()
                done |= await self._messengers[board].read()
        for game in games:
            name = health.thread_in(game)
            is_due = name in wanted or (everything and await self._is_stale(name, game.board))
            if is_due and await self._poll_thread(game, afresh=name in wanted):
                await worker.settle()  # While the reading is fresh enough to close a round on.
                done = True
        return done

    def _boxes_in_use(self, games: list[Game]) -> list[str]:
        """The boards on which a player or an organiser may write to the judge."""
        config = self._worker.config
        used = {game.board for game in games} | {one.board for one in config.all_organisers}
        return [name for name, board in self._configs.items() if board.can_message and name in used]

    async def _is_stale(self, channel: str, board: str | None) -> bool:
        worker, config = self._worker, self._configs.get(board or "")
        last = (await worker.store(health.get, channel)).success_at or 0
        return worker.eager or not (config and 0 <= worker.now() - last < config.poll * 0.9)

    async def _poll_thread(self, game: Game, afresh: bool) -> bool:
        """Reads a thread. While saved pages stand in for it, that is seldom tried."""
        is_resting = await self._worker.judge(readings.is_resting, game)
        return not is_resting and await self.read_thread(game, afresh)

    async def _overlook_expected_failures(self) -> None:
        """A thread that saved pages stand in for must not make `run --once` fail."""
        worker = self._worker
        for name in [name for name in worker.failures if health.is_a_thread(name)]:
            game = await worker.store(game_named, health.game_of_thread(name))
            if await worker.judge(readings.is_resting, game):
                del worker.failures[name]

    async def read_thread(self, game: Game, afresh: bool = False) -> bool:
        """`afresh`: a round waits for this reading, so no page may be taken as unchanged."""
        worker, name = self._worker, health.thread_in(game)
        if not await worker.may_try(name):
            return False
        started, since = worker.now(), await worker.store(readings.start_of, game)
        is_unseen = await worker.store(readings.is_unseen, game)
        work = Work(Kind.THREAD, game.id)
        suspect = await worker.store(suspects.find, work)
        try:
            if suspect and suspect.retry_at > started:
                raise ChannelError(f"Cannot read {game.thread}: {suspects.CAUSE}")
            async with self._boards.using(game.board or "") as board:
                if afresh:
                    board.web.forget_pages()
                board.bookmarks[game.thread or ""] = await worker.store(readings.pages_of, game)
                reading = board.read(game.thread or "", None if is_unseen else since)
                view = await stepwise(work, reading)
        except Exception as error:  # One strange page must stop no other game.
            await worker.failed(name, as_channel_error(error, game.thread or ""))
            return False
        await worker.judge(readings.store, game, view, since, started)
        if suspect:
            await worker.store(suspect.delete_instance)
        await worker.worked(name, started)
        return True

    async def send(self) -> bool:
        worker, failing = self._worker, set(self._worker.failures)
        done = await send_due(worker, health.FILES, self._write)
        for name, messenger in self._messengers.items():
            await self._read_ahead_of_posting(name)
            done |= await send_due(worker, health.board_out(name), partial(self._publish, name))
            done |= await send_due(worker, health.messages_out(name), messenger.send)
            done |= await send_due(worker, health.edits_out(name), partial(self._publish, name))
        # A new failure may have queued an alert, which `run --once` should still send.
        return done or bool(worker.failures.keys() - failing)

    async def _read_ahead_of_posting(self, board: str) -> None:
        """Reads what was written before a report, or before a game's first post, to know it so."""
        worker = self._worker
        due = await worker.store(outbox.due, health.board_out(board), worker.now())
        for name in dict.fromkeys(row.destination for row in due):
            game = await worker.store(game_named, name)
            if await worker.store(readings.is_unseen, game):
                await self.read_thread(game)
        if self._configs[board].can_message and any(row.opens_id for row in due):
            await self._messengers[board].read()

    async def wait(self, woken: asyncio.Event) -> None:
        await woken.wait()

    async def close(self) -> None:
        await self._boards.close()

    async def _write(self, row: Outbox) -> None:
        folder = self._worker.config.reports / row.destination
        files.write(folder, row.id, Bulletin.model_validate_json(row.payload))

    async def _publish(self, name: str, row: Outbox) -> None:
        worker = self._worker
        game = await worker.store(game_named, row.destination)
        bulletin = Bulletin.model_validate_json(row.payload)
        if not bulletin.thread and await worker.store(readings.is_unseen, game):
            why = (await worker.store(health.get, health.thread_in(game))).error
            raise Undeliverable(why or "The thread has yet to be read.", False, 0 if why else 1)
        async with self._boards.logged_in(name) as board:
            since = await worker.store(readings.start_of, game)
            await worker.store(outbox.attempt, row)
            thread = bulletin.thread or game.thread or ""
            await board.publish(thread, bulletin, row.attempts > 1, since)
