"""A game as a static site, made only of what its reports made public.

The reports' pages are `report-000.html` and so on, and each one's pictures start with its number.
"""

import hashlib
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ...markup import parse_bbcode, stylesheet, to_html
from ...rendering.environment import web_page
from ...store.models import Round
from ..model.game import LoadedGame
from ..model.privacy import made_public
from ..model.site_pages import report_file
from ..model.status import GameStatus, RoundStatus
from .front_page import front_page
from .overview import public_reports
from .record import record_of_game
from .report_pages import Drawn, Link, Picture, links_to

INDEX, RECORD = "index.html", "record.json"
Files = dict[str, bytes]
_PAGE = re.compile(r"report-\d{3,}\.html")
_PICTURE = re.compile(r"\d{3,}-(.+)")


class WrittenPage(BaseModel):
    digest: str
    """Of all that the page was made from."""
    drawn: Drawn


class Written(BaseModel):
    """What a site's files were made from, so that the next rewrite makes only those that differ."""

    pages: dict[int, WrittenPage] = {}
    record: str = ""
    picture_names: set[str] = set()
    """Of every picture that the site has had, without its page's number."""

    def leftovers(self, present: Collection[str]) -> list[str]:
        """The pages and pictures that the site once had, and that would now mislead."""
        wanted = {report_file(n) for n in self.pages}
        wanted |= {picture.file for page in self.pages.values() for picture in page.drawn.pictures}
        return [name for name in present if name not in wanted and self._is_own(name)]

    def _is_own(self, name: str) -> bool:
        if picture := _PICTURE.fullmatch(name):
            return picture[1] in self.picture_names
        return bool(_PAGE.fullmatch(name))


def site(game: LoadedGame) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content."""
    for files in updates(game, Written(), ()):
        yield from files.items()


def updates(game: LoadedGame, written: Written, present: Collection[str]) -> Iterator[Files]:
    """The files that are missing or out of date, a page at a time, and last the front page.

    `written` is kept true of all that has been yielded, so the caller may stop after any step.
    """
    rounds = public_reports(game.row, Round.number, Round.status, Round.mark, Round.commitment)
    links = links_to([round.number for round in rounds])
    for n, round in enumerate(rounds):
        digest = _digest(*_source(game, round), links[max(0, n - 1) : n + 2], game.row.renames)
        old = written.pages.get(n)
        drawn = old.drawn if old and all(p.file in present for p in old.drawn.pictures) else None
        if old and drawn and old.digest == digest and links[n].file in present:
            continue
        round = Round.get_by_id(round.id)
        files: Files = {}
        if not drawn or drawn.digest != _state_digest(game, round):
            drawn, files = _draw(game, round, n)
        files[links[n].file] = _report_page(game, round, links, n, drawn)
        written.pages[n] = WrittenPage(digest=digest, drawn=drawn)
        written.picture_names |= {picture.file.partition("-")[2] for picture in drawn.pictures}
        yield files
    written.pages = {n: written.pages[n] for n in range(len(rounds))}
    digest = _digest(*_source(game, game.round), game.status is GameStatus.OVER)
    if written.record != digest or RECORD not in present:
        written.record = digest
        yield {RECORD: record_of_game(game.row).model_dump_json().encode()}
    yield {INDEX: front_page(game, links, [page.drawn for page in written.pages.values()]).encode()}


def _source(game: LoadedGame, round: Round) -> list[Any]:
    """What tells one version of a round from another. Only the open round can still change."""
    if round.status != RoundStatus.OPEN:
        return [round.mark, round.commitment, round.status]
    if game.status is GameStatus.REVIEW:  # Not even a digest of what is withheld is published.
        return [round.mark]
    round = game.round
    hidden = _digest(game.row.secret, round.state, round.edits)
    return [round.mark, round.commitment, hidden, round.log, round.report]


def _state_digest(game: LoadedGame, round: Round) -> str:
    """Salted, or a hidden state could be found by trying each that is possible."""
    return _digest(game.row.secret, round.mark, round.state, game.row.renames)


def _digest(*sources: object) -> str:
    return hashlib.sha256(repr(sources).encode()).hexdigest()[:24]


def _draw(game: LoadedGame, round: Round, n: int) -> tuple[Drawn, Files]:
    """The pictures and the figures of the state that a round starts from."""
    rules = game.rules_of(round)
    view = rules.view(game.state_of(round), None)
    files, pictures = {}, []
    for picture in rules.pictures(view):
        file = f"{n:03}-{Path(picture.name).name}"
        files[file] = picture.png
        pictures.append(Picture(file=file, caption=made_public(picture.caption)))
    figures = rules.chart_figures(view)
    drawn = Drawn(
        digest=_state_digest(game, round),
        after_round=round.number - 1,
        pictures=pictures,
        figures=figures,
        sheets={} if figures else rules.sheets(view),
    )
    return drawn, files


def _report_page(
    game: LoadedGame, round: Round, links: Sequence[Link], n: int, drawn: Drawn
) -> bytes:
    # Older versions copied players' text into a report as it came.
    report = parse_bbcode(made_public(round.report))
    page = {
        "game": game.name,
        "title": game.rules.title,
        "styles": stylesheet(report),
        "previous": links[n - 1] if n else None,
        "here": links[n],
        "next": links[n + 1] if n + 1 < len(links) else None,
        "was_undone": round.status == RoundStatus.UNDONE,
        "number": round.number,
        "report": to_html(report),
        "pictures": drawn.pictures,
    }
    return web_page("archive-report", page).encode()
