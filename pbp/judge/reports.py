"""Opening a round to the players: the first post, a round's results, or the final post."""

from ..messages import Image
from ..rendering import Page, describe, describe_round
from ..store.models import Seat
from . import outgoing
from .posts import DESCRIPTION
from .records import record_of
from .table import RESOLUTION, Table


class Report:
    """The report that opens the table's current round, for any seat."""

    def __init__(
        self, table: Table, notices: list[str] | None = None, afresh: bool = False
    ) -> None:
        """`afresh` makes it an opening post, as for a player who joins in mid-game."""
        self.table, self.notices = table, notices or []
        self.played = None if afresh else table.last_closed()
        self._pictures: list[tuple[object, list[Image]]] = []
        self._extra: Page = {"notices": self.notices}
        introduced = any(
            edit.get("reason") == DESCRIPTION for edit in (self.played.edits if self.played else ())
        )
        self._extra["introduced"] = introduced
        if not self.played or introduced or table.state.outcome:
            seats = table.seats.items()
            self._extra["records"] = {name: record_of(seat, table.game) for name, seat in seats}
        if self.played and self.played.result:
            self._before = table.state_of(self.played)
            self._resolution = RESOLUTION.validate_json(self.played.result)
            self._extra["secret"] = self.played.secret

    @property
    def title(self) -> str:
        if self.table.state.outcome:
            return "The game is over"
        if self.played:
            return f"Round {self.played.number} results"
        return f"{self.table.rules.title}: round {self.table.state.round} is open"

    def text(self, seat: str | None) -> str:
        table = self.table
        medium = (
            "thread" if not seat and table.game.thread and not table.settings.sealed else "mail"
        )
        if not self.played:
            page = describe(table.rules, table.state, seat)
            return table.render("opening", page | self._extra, medium)
        page = describe_round(table.rules, self._before, table.state, self._resolution, seat)
        return table.render("report", page | self._extra, medium)

    def images(self, seat: str | None) -> list[Image]:
        view = self.table.rules.view(self.table.state, seat)
        for seen, images in self._pictures:
            if seen == view:
                return images
        pictures = self.table.rules.pictures(view)
        images = [Image(name=p.name, png=p.png, caption=p.caption) for p in pictures]
        self._pictures.append((view, images))
        return images

    def mail_to(self, seat: Seat, paste: str = "", opens: bool = False) -> None:
        name = None if seat.moderator else seat.name
        if seat.address:
            text, images = self.text(name), self.images(name)
            outgoing.mail(
                self.table, seat, self.title, text, images=images, paste=paste, opens=opens
            )


def publish(
    table: Table, notices: list[str] | None = None, afresh: bool = False, quietly: bool = False
) -> None:
    """`quietly` keeps the report, and sends it to nobody."""
    table.round.deadline = table.settings.next_deadline(table.now)
    report = Report(table, notices, afresh)
    table.round.report = public = report.text(None)
    table.round.save()
    table.wake()
    if quietly:
        return
    paste = "" if table.game.thread else outgoing.paste_ready(table, public, table.round.mark)
    for seat in outgoing.everyone(table):
        if not (seat.moderator and table.game.thread):
            report.mail_to(seat, paste, opens=True)
    if table.game.thread:
        if remarks := outgoing.take_remarks(table):
            public += f"\n\n{table.say(heading='Replies to the last posts')}\n{remarks}"
        outgoing.post(table, report.title, public, report.images(None), opens=True)
