"""A game as a static site, made only of what its reports made public."""

from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup

from ...markup import parse_bbcode, to_html
from ...rendering.charts import chart
from ...rendering.environment import web_page
from ..model.game import LoadedGame
from ..model.privacy import made_public
from ..model.status import GameStatus
from .overview import public_reports
from .record import record_of_game


def site(game: LoadedGame) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content."""
    rules = game.rules
    rounds = public_reports(game.row)
    pages = []
    for n, round in enumerate(rounds):
        again = any(earlier.number == round.number for earlier in rounds[:n])
        title = (
            f"Round {round.number} again"
            if again
            else f"Round {round.number - 1}"
            if n
            else "Opening"
        )
        pages.append({"file": f"report-{n:03}.html", "title": title})
    common = {"game": game.name, "title": rules.title, "pages": pages}
    # Older versions copied players' text into a report as it came.
    judge = game.context.config.mail.address if game.context.config.mail else None
    sheets = {}
    pictures: list[dict[str, str]] = []
    for n, round in enumerate(rounds):
        view = rules.view(game.state_of(round), None)
        sheets[round.number - 1] = rules.sheets(view)
        pictures = []
        for picture in rules.pictures(view):
            pictures.append(
                {"file": f"{n:03}-{Path(picture.name).name}", "caption": picture.caption}
            )
            yield pictures[-1]["file"], picture.png
        report = Markup(to_html(parse_bbcode(made_public(round.report, but=judge))))
        page = common | {"at": n, "report": report, "pictures": pictures}
        yield pages[n]["file"], web_page("archive-report", page).encode()
    keys = dict.fromkeys(
        key for by_seat in sheets.values() for sheet in by_seat.values() for key in sheet
    )
    charts = [chart(key, game.state.seats, sheets) for key in keys]
    outcome = game.state.outcome if game.status is GameStatus.OVER else None
    page = common | {"charts": charts, "pictures": pictures, "outcome": outcome}
    yield "index.html", web_page("archive-index", page).encode()
    yield "record.json", record_of_game(game.row).model_dump_json().encode()
