"""The front page of a game's site: where the game stands now, its charts and its rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from ...markup import Node, parse_bbcode, stylesheet, to_html
from ...rendering import GamePage, Renderer, describe
from ...rendering.charts import Chart, chart, pens
from ...rendering.environment import label_of, web_page
from ..model import deadlines
from ..model.game import LoadedGame
from ..model.privacy import made_public
from ..model.status import GameStatus
from .report_pages import Drawn, Link

_renderer = cache(Renderer)


def front_page(game: LoadedGame, links: Sequence[Link], drawn: Sequence[Drawn]) -> str:
    """`drawn` is what was made for each of the reports that `links` lead to."""
    public = _public_page(game)
    standings, rules = (_render(game, name, public) for name in ("standings", "rules"))
    outcome = public.outcome if game.status is GameStatus.OVER else None
    holding = [seat.name for seat in game.players_due if game.turn(seat).row.waiting]
    holding = game.known_to_post(None, holding)
    page = {
        "game": game.name,
        "title": game.rules.title,
        "styles": stylesheet(Node(children=[standings, rules])),
        "status": "moved" if game.has_moved else game.status.value,
        "round": public.round,
        "deadline": public.deadline,
        "awaited": [made_public(seat) for seat in public.waiting],
        "holding": [made_public(seat) for seat in holding if seat not in public.waiting],
        "open_seats": [made_public(seat.name) for seat in game.open_seats],
        "winners": [made_public(seat) for seat in outcome.winners] if outcome else [],
        "reason": made_public(outcome.reason) if outcome else "",
        "standings": to_html(standings) if standings.children else "",
        "rules": to_html(rules),
        "links": links,
        "pictures": drawn[-1].pictures if drawn else [],
        "charts": _charts(game, public, drawn),
    }
    return web_page("archive-index", page)


def _public_page(game: LoadedGame) -> GamePage:
    """The game as its players know it. Who is due after a round under review would tell of it."""
    page = describe(game.rules, game.released_state, None)
    is_playing = game.status is GameStatus.PLAYING and not game.has_moved
    return replace(
        page,
        game=game.name,
        medium="thread" if game.row.thread and not game.settings.sealed else "mail",
        privately=game.privately,
        deadline=deadlines.in_words(game) if is_playing else "",
        waiting=game.known_to_post(None, (s.name for s in game.awaited)) if is_playing else [],
        players={
            name: "bot" if seat.bot else "open" if seat.vacant else seat.account or ""
            for name, seat in game.seats.items()
        },
    )


def _render(game: LoadedGame, template: str, page: GamePage) -> Node:
    bbcode = _renderer(game.context.config.templates).render(game.rules, template, page)
    return parse_bbcode(made_public(bbcode))


def _charts(game: LoadedGame, public: GamePage, drawn: Sequence[Drawn]) -> list[Chart]:
    """A chart of each figure that decides the game; or, if it names none, of each sheet number."""
    has_figures = any(one.figures for one in drawn)
    labels = {meter.key: meter.label for meter in public.meters}
    by_title: dict[str, dict[int, dict[str, int]]] = {}
    for one in drawn:
        if one.after_round < 0:  # The seats were yet to be set up.
            continue
        figures = one.figures if has_figures else _by_label(one.sheets, labels)
        for title, by_seat in figures.items():
            if seated := {made_public(s): n for s, n in by_seat.items() if s in public.seats}:
                by_title.setdefault(title, {})[one.after_round] = seated
    if not has_figures:  # A sheet may have many numbers that no seat has ever had.
        by_title = {
            title: figures
            for title, figures in by_title.items()
            if any(any(by_seat.values()) for by_seat in figures.values())
        }
    colours = {made_public(s): colour for s, colour in game.rules.seat_colours(public.view).items()}
    by_seat_pens = pens([made_public(seat) for seat in public.seats], colours)
    return [chart(title, by_seat_pens, figures) for title, figures in by_title.items()]


def _by_label(
    sheets: dict[str, dict[str, int]], labels: dict[str, str]
) -> dict[str, dict[str, int]]:
    figures: dict[str, dict[str, int]] = {}
    for seat, sheet in sheets.items():
        for key, value in sheet.items():
            figures.setdefault(labels.get(key, label_of(key)), {})[seat] = value
    return figures
