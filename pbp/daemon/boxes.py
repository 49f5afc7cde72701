"""A board's private messages in the daemon: its box to the inbox, and the outbox to members."""

import logging

from ..channels.forums import Board
from ..channels.forums.boxes import MessageBox, box_of
from ..judge.model import accounts, waking
from ..judge.model.game import has_messages
from ..judge.seats import lookups
from ..messages import ChannelError, LoginRefused, PrivateLetter, Undeliverable
from ..store import boxes, health, outbox
from ..store.models import Outbox
from .boards import OpenBoards, as_channel_error
from .database_thread import DatabaseThread

log = logging.getLogger("pbp")


class Messenger:
    """The private messages of one board."""

    def __init__(self, worker: DatabaseThread, name: str, boards: OpenBoards) -> None:
        self._worker, self._name, self._boards = worker, name, boards
        self._opened: tuple[Board, MessageBox | None] | None = None
        self._not_found: set[int] = set()
        """The seats whose accounts the board would not say anything of."""

    async def read(self) -> bool:
        """Stores what is new in the box. False if it could not be read."""
        worker, channel = self._worker, health.messages_in(self._name)
        if not await worker.may_try(channel):
            return False
        started, known = worker.now(), await worker.store(boxes.get, self._name)
        try:
            async with self._boards.logged_in(self._name) as board:
                await self._fetch(board, known)
        except Exception as error:  # One strange page must stop nothing else.
            await worker.failed(channel, as_channel_error(error, "the private messages"))
            return False
        await worker.worked(channel, started)
        return True

    async def _fetch(self, board: Board, known: boxes.Box) -> None:
        worker = self._worker
        try:
            box = self._box_of(board)
            if known.last is None:  # To take orders that it could not answer would be worse.
                await box.check()
            messages = await box.read(known.last or 0)
        except ChannelError as error:
            if known.last is not None or error.retry_after or isinstance(error, LoginRefused):
                raise
            if not known.why_off:
                await board.check()  # Raises if the fault is the whole board's.
                log.warning("The board '%s' has no private messages for me. %s", self._name, error)
                await worker.store(boxes.note_off, self._name, str(error))
                await worker.store(waking.wake_all, worker.now())
            return
        stored = await worker.store(boxes.store, self._name, messages, worker.now())
        if stored.surplus:
            try:
                await box.delete(stored.surplus)
            except ChannelError as error:  # What was read stands, and the box still has room.
                log.warning("Cannot delete old private messages: %s", error)
            else:
                await worker.store(boxes.note_deleted, self._name, stored.surplus)

    async def look_up_accounts(self) -> None:
        """Asks the board about each account that has only been typed."""
        worker = self._worker
        for seat in await worker.store(accounts.unconfirmed, self._name):
            if seat.id in self._not_found:
                continue
            try:
                async with self._boards.logged_in(self._name) as board:
                    member = await self._box_of(board).member_named(seat.account or "")
            except Exception as error:  # Their first post will show the account's number.
                log.info("%s", as_channel_error(error, "the list of members"))
                self._not_found.add(seat.id)
                return
            await worker.judge(lookups.note, seat, member)

    async def send(self, row: Outbox) -> None:
        worker = self._worker
        if not await worker.store(has_messages, worker.config, self._name):
            raise Undeliverable("I cannot use this board's private messages.", final=True)
        await self.look_up_accounts()  # So that a mistyped name is reported as one.
        async with self._boards.logged_in(self._name) as board:
            await worker.store(outbox.attempt, row)
            await self._box_of(board).send(PrivateLetter.model_validate_json(row.payload))

    def _box_of(self, board: Board) -> MessageBox:
        """The box is kept with its board, since it knows of the flood control that is running."""
        if not self._opened or self._opened[0] is not board:
            self._opened = board, box_of(board)
        if not self._opened[1]:
            raise ChannelError(f"pbp knows no private messages on {board.NAME}.")
        return self._opened[1]
