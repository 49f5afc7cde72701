"""What a status post says. It draws only on the public view, and on posts in the thread."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ...api import Order
from ...messages import Image
from ...reading.result import excerpt
from ...rendering import describe
from ...rendering.pages import StatusPage, TurnInPublic
from ...store.models import Seat
from ..model.game import LoadedGame
from ..model.public_orders import public_orders
from ..model.status import GameStatus
from .message import Medium, Viewer

ROOM_FOR_ORDERS = 5000
"""In characters, for all seats together. An edit cannot be split, so it must fit in one post."""
_LONGEST_ORDER = 120
_WITH_TURNS = (GameStatus.PLAYING, GameStatus.PAUSED, GameStatus.IDLE)


class StatusText:
    def __init__(self, game: LoadedGame) -> None:
        self._game, self._state = game, game.released_state
        unreleased = game.last_closed() if game.status is GameStatus.REVIEW else None
        self._rules = game.rules_of(unreleased) if unreleased else game.rules

    def bbcode(self, as_of: str) -> str:
        viewer = Viewer.of(self._game, Medium.THREAD)
        return viewer.render("status_post", replace(self._page, as_of=as_of))

    @property
    def view(self) -> str:
        """All that the pictures are drawn from."""
        return self._page.view.model_dump_json()

    def images(self) -> list[Image]:
        """They go last, so that a phone's first screen shows who has posted."""
        pictures = self._rules.pictures(self._page.view)
        return [Image(name=p.name, png=p.png, caption=p.caption, leads=False) for p in pictures]

    @cached_property
    def _page(self) -> StatusPage:
        game = self._game
        seats = seats_shown(game)
        room = ROOM_FOR_ORDERS // max(1, len(seats))
        return StatusPage(
            **vars(describe(self._rules, self._state, None)),
            stage=game.status.value,
            sealed=game.settings.sealed or (game.status in _WITH_TURNS and game.hides_who_is_due),
            has_private_posts=any(map(game.reaches, game.seats.values())),
            turns=[_turn(game, seat, room) for seat in seats],
        )


def seats_shown(game: LoadedGame) -> list[Seat]:
    """The players who are due, and those who have given orders in the thread out of turn."""
    if game.status not in _WITH_TURNS or game.hides_who_is_due:
        return []
    known = game.known_to_post(None, game.state.due)
    players = (seat for seat in game.seats.values() if not seat.bot)
    return [seat for seat in players if seat.name in known or public_orders(game, seat).entries]


def listed(orders: Sequence[Order], room: int) -> list[str]:
    """As many of the orders as there is room for, and then how many more there are."""
    texts: list[str] = []
    for order in orders:
        text = excerpt(order.text, _LONGEST_ORDER)
        room -= len(text) + 2
        if room < 0 and texts:
            return [*texts, f"and {len(orders) - len(texts)} more"]
        texts.append(text)
    return texts


def _turn(game: LoadedGame, seat: Seat, room: int) -> TurnInPublic:
    orders, row = public_orders(game, seat), game.turn(seat).row
    is_due = bool(game.known_to_post(None, [seat.name])) and seat.name in game.state.due
    # Orders in the thread count as a post even if a private one has taken them all back.
    posted = bool(orders.taken) or (is_due and row.posted)
    return TurnInPublic(
        seat=seat.name,
        account=seat.account or "",
        posted=posted,
        awaited=is_due and not posted and not game.is_excused(seat),
        orders=listed(orders.taken, room),
        asked=bool(orders.awaiting_a_yes),
        reopened=is_due and row.reopened,
    )
