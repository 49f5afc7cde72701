"""Reading one IMAP folder, in such a way that no one mail can hold up the others."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass, replace

from ..messages import LARGEST_MAIL, Arrival
from . import junk
from .backoff import Backoff
from .failures import in_brief
from .imap import FAILURES, Connection
from .imap_replies import Fetched
from .refusals import ACCOUNT, imap_concern

MOST_REFUSED = 1000
"""How many mails are remembered for another try. Beyond it the oldest are forgotten."""
_RETRIES_AT_ONCE = 10
_BATCH = 100
_BATCH_BYTES = 8_000_000
_MOST_WITNESSES = 10
"""How many other mails are asked for, to tell one mail's failure from the account's."""
_MOST_LOSSES = 2
"""How many of those may cost the connection, and with it a login."""


@dataclass(frozen=True)
class Place:
    """How far a folder has been read."""

    validity: int
    uid: int = 0
    rescan: int = 0
    """Mail up to this UID may have been read before, under another number."""
    refused: tuple[int, ...] = ()
    """Mail that the server has not handed over, in the sequence in which to try it again."""
    next_uid: int = 0
    """What STATUS said before a Junk folder was last read."""


Batch = tuple[list[Arrival], Place]


class Folder:
    """Its methods raise one of imap.FAILURES if the whole folder cannot be read."""

    def __init__(self, connection: Connection, name: str, is_junk: bool) -> None:
        self._connection, self.name, self._is_junk = connection, name, is_junk
        self._validity = 0
        self._retries: defaultdict[int, Backoff] = defaultdict(Backoff)

    async def open(self) -> int:
        """Selects the folder, and returns its UIDVALIDITY."""
        validity = await self._connection.select(self.name, read_only=self._is_junk)
        if validity != self._validity:
            self._validity = validity
            self._retries.clear()
        return validity

    async def end(self) -> Place:
        """The place after the last mail."""
        validity = await self.open()
        return Place(validity, max(await self._search(0), default=0))

    async def renumbered(self) -> Place:
        """The place from which to read it all again, and let the inbox drop what it has seen."""
        end = await self.end()
        return Place(end.validity, rescan=end.uid)

    def due(self, place: Place) -> list[int]:
        """The refused mails to try again now."""
        return [uid for uid in place.refused if not self._retries[uid].left()][:_RETRIES_AT_ONCE]

    async def read(self, place: Place) -> AsyncIterator[Batch]:
        """The mail that was refused before and comes now, and then all that is new."""
        for uid in self.due(place):
            arrivals, place = await self._retry(uid, place)
            yield arrivals, place
            if not self._connection.is_open:
                break
        news = self._connection.news
        news.set()
        while news.is_set():  # Mail that comes during a search may be missing from it.
            await self._reopen()
            news.clear()
            uids = await self._search(place.uid)
            for start in range(0, len(uids), _BATCH):
                batch = uids[start : start + _BATCH]
                for group in _groups(await self._sizes(await self._wanted(batch))):
                    arrivals, place = await self._read_group(group, place)
                    yield arrivals, place
                if place.uid < batch[-1]:
                    place = replace(place, uid=batch[-1])
                    yield [], place

    async def _wanted(self, uids: list[int]) -> list[int]:
        """Leaves out spam, by its headers. A mail whose headers do not come is wanted."""
        if not self._is_junk:
            return uids
        headers = (await self._fetch(uids, f"BODY.PEEK[HEADER.FIELDS ({junk.HEADERS})]")).texts
        return [uid for uid in uids if uid not in headers or junk.may_hold_key(headers[uid])]

    async def _sizes(self, uids: list[int]) -> dict[int, int | None]:
        known = (await self._fetch(uids, "RFC822.SIZE")).sizes if uids else {}
        return {uid: known.get(uid) for uid in uids}

    async def _read_group(self, group: dict[int, int | None], place: Place) -> Batch:
        """Asks for the mails together, and then singly for each that did not come."""
        sizes = {uid: size for uid, size in group.items() if size is not None}
        found = (await self._download(sizes, place))[0] if sizes else {}
        arrivals, refused = [], list(place.refused)
        for uid in group:
            arrival = found.get(uid) or await self._read_one(uid, place)
            if arrival.failure:
                uids = await self._present()
                if uid not in uids:  # It was deleted or moved meanwhile.
                    continue
                await self._blame_mail(uid, arrival.failure, uids, refused)
                refused.append(uid)
                self._retries[uid].failed()
            arrivals.append(arrival)
        return arrivals, replace(place, uid=max(group), refused=tuple(refused[-MOST_REFUSED:]))

    async def _retry(self, uid: int, place: Place) -> Batch:
        others = tuple(other for other in place.refused if other != uid)
        if uid not in await self._search(uid - 1):
            return [], replace(place, refused=others)
        arrival = await self._read_one(uid, place)
        if arrival.failure:
            self._retries[uid].failed()
            return [], replace(place, refused=(*others, uid))
        return [arrival], replace(place, refused=others)

    async def _read_one(self, uid: int, place: Place) -> Arrival:
        """A mail, or its failure."""
        answer = await self._fetch([uid], "RFC822.SIZE")
        why = answer.refusal
        if self._connection.is_open:
            found, why = await self._download({uid: answer.sizes.get(uid, 0)}, place)
            if uid in found:
                return found[uid]
        failure = why or "the server left it out of its answer"
        return Arrival(self._source(uid), b"", junk=self._is_junk, failure=failure)

    async def _download(
        self, sizes: dict[int, int], place: Place
    ) -> tuple[dict[int, Arrival], str]:
        """The mails that came, and the server's words if it refused any."""
        total = sum(sizes.values())
        if total > LARGEST_MAIL:
            item, excess = "BODY.PEEK[HEADER]", total
        else:
            item, excess = "BODY.PEEK[]", 0
        answer = await self._fetch(list(sizes), item, total - excess)
        found = {
            uid: Arrival(self._source(uid), raw, excess, uid <= place.rescan, self._is_junk)
            for uid, raw in answer.texts.items()
        }
        return found, answer.refusal

    async def _blame_mail(self, uid: int, why: str, uids: list[int], refused: list[int]) -> None:
        """Returns if a failure is this mail's alone, and raises if it is the account's."""
        earlier = [other for other in uids if other < uid and other not in refused]
        later = [other for other in uids if other > uid]
        # The likeliest to come are the last that did, and the one farthest from the trouble.
        witnesses = [*earlier[-1:], *later[-1:], *later[:-1], *earlier[-2::-1], *refused[-1:]]
        if not witnesses and imap_concern(why) is not ACCOUNT:
            return
        losses = 0
        for other in witnesses[:_MOST_WITNESSES]:
            if other in (await self._fetch([other], "BODY.PEEK[]<0.1000>")).texts:
                return
            if not self._connection.is_open:
                losses += 1
            if losses == _MOST_LOSSES:
                break
        raise ValueError(f"it hands over no mail: {why}")

    async def _present(self) -> list[int]:
        await self._connection.refresh()  # A server may hide a deletion until it gets a NOOP.
        return await self._search(0)

    async def _search(self, after: int) -> list[int]:
        await self._reopen()
        return await self._connection.search(after)

    async def _fetch(self, uids: Sequence[int], item: str, size: int = 0) -> Fetched:
        """A connection that is lost over it counts as a refusal."""
        await self._reopen()
        try:
            return await self._connection.fetch(uids, item, size)
        except FAILURES as error:
            return Fetched({}, {}, in_brief(error))

    async def _reopen(self) -> None:
        if self._validity != await self._connection.select(self.name, self._is_junk):
            raise ValueError("it renumbered the folder while it was being read")

    def _source(self, uid: int) -> str:
        source = f"{self._validity}/{uid}"
        return f"junk/{self.name}/{source}" if self._is_junk else source


def _groups(sizes: dict[int, int | None]) -> Iterator[dict[int, int | None]]:
    """Runs of mails that fit in memory together. One of a large or unknown size goes alone."""
    group: dict[int, int | None] = {}
    total = 0
    for uid, size in sizes.items():
        weight = _BATCH_BYTES + 1 if size is None else size
        if group and total + weight > _BATCH_BYTES:
            yield group
            group, total = {}, 0
        group[uid] = size
        total += weight
    if group:
        yield group
