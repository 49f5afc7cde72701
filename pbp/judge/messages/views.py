"""The game as it stands, for whoever asks. Each shows only its viewer's part."""

from collections.abc import Sequence
from dataclasses import replace

from ...rendering import describe
from ...rendering.pages import SeatPage
from ...store.models import Round
from ..model.game import LoadedGame
from ..model.history import log_of, table_rolls_of
from ..model.status import GameStatus, RoundStatus
from .message import Message, Notice, Viewer
from .wording import with_full_stop

_ROUNDS_IN_BRIEF = 20


class _View(Message):
    def __init__(self, game: LoadedGame) -> None:
        self.game = game

    def render(self, viewer: Viewer, template: str, notices: Sequence[str] = ()) -> str:
        page = describe(self.game.rules, self.game.state, viewer.seat, sees_all=viewer.sees_all)
        return viewer.asked_for_orders().render(template, replace(page, notices=notices))


class RulesInBrief(_View):
    def bbcode(self, viewer: Viewer) -> str:
        return self.render(viewer, "rules")


class Opening(_View):
    def bbcode(self, viewer: Viewer) -> str:
        return self.render(viewer, "opening")


class Reference(_View):
    """The orders that can be given."""

    def bbcode(self, viewer: Viewer) -> str:
        return self.render(viewer, "reference")


class Standings(_View):
    def bbcode(self, viewer: Viewer) -> str:
        return self.render(viewer, "standings")


class Holdings(_View):
    """All that one seat has."""

    def __init__(self, game: LoadedGame, who: str) -> None:
        super().__init__(game)
        self._who = who

    def bbcode(self, viewer: Viewer) -> str:
        page = describe(
            self.game.rules, self.game.state, viewer.seat, suggest=False, sees_all=viewer.sees_all
        )
        holdings = viewer.render("holdings", SeatPage(**vars(page), who=self._who))
        return f"{Notice(f'{self._who} has:').bbcode(viewer)}\n{holdings}"


class Final(_View):
    """The end of a game that a moderator has stopped."""

    title = "The game is over"
    is_for_every_box = True

    def bbcode(self, viewer: Viewer) -> str:
        final, rolls = self.render(viewer, "final"), table_rolls_of(self.game.round)
        if not rolls:
            return final
        return f"{final}\n\n{Notice([str(roll) for roll in rolls]).bbcode(viewer)}"


class Status(_View):
    def bbcode(self, viewer: Viewer) -> str:
        game, notices = self.game, []
        if game.status in (GameStatus.PAUSED, GameStatus.IDLE, GameStatus.GATHERING):
            notices.append(f"The game is {game.status}.")
        waiting = [name for name, turn in game.turns.items() if turn.row.waiting]
        waiting = waiting if viewer.sees_all else game.known_to_post(viewer.seat, waiting)
        reopened = [name for name in waiting if game.turns[name].row.reopened]
        notices += [f"{name} has asked to wait." for name in waiting if name not in reopened]
        if reopened:
            notices.append(f'Still to send new orders or "!ready": {", ".join(reopened)}.')
        seat = game.seats[viewer.seat] if viewer.seat else None
        if seat and seat.standing:
            notices.append(with_full_stop(f"Every round: {'; '.join(seat.standing)}"))
        if seat and seat.delegated:
            notices.append(f"Delegated: {', '.join(seat.delegated)}.")
        return self.render(viewer, "status", notices)


class History(_View):
    """The latest rounds, a line each."""

    def bbcode(self, viewer: Viewer) -> str:
        rounds = Round.select().where(Round.game_id == self.game.row.id).order_by(Round.id.desc())
        lines = []
        for round in reversed(list(rounds.limit(_ROUNDS_IN_BRIEF))):
            if round.status == RoundStatus.CLOSED:
                lines.append(_in_brief(self.game, round, viewer.seat))
            lines += [f"Round {round.number}: {entry.text}" for entry in log_of(round)]
        if not lines:
            return Notice("No round has been played yet.").bbcode(viewer)
        more = 'For a round in full, write "!history N".'
        return Notice(lines, more, title="The latest rounds").bbcode(viewer)


def _in_brief(game: LoadedGame, round: Round, seat: str | None) -> str:
    result = game.result_of(round)
    own = "; ".join(one.order.text for one in result.orders.get(seat or "", []))
    battles = [e.text for e in result.events if e.kind == "battle" and e.visible_to(seat)]
    return " ".join(
        [f"Round {round.number}:", with_full_stop(own) if own else "played.", *battles[:3]]
    )
