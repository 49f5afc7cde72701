"""Telling a player how their orders stand."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from ...durations import in_words
from ...reading.result import Problem, Question, excerpt
from ...rendering import describe_preview
from ...rendering.pages import NotedOrder, OrdersPage, OrderThatStands
from ...store.models import Seat
from ..model import previews, saved_pages
from ..model.changes import Change, unique
from ..model.contents import Line, Verdict, orders_in
from ..model.game import LoadedGame
from ..model.orders import without
from ..model.previews import Preview
from ..model.questions import AboutOrders
from ..model.secrecy import public_story, telltales
from .message import Medium, Message, Viewer
from .wording import as_problem, lapsed_standing

_KEEP_BOTH = 'The new orders have replaced earlier ones. To have those too, write "keep both".'
_LAPSED = 'My question about "{}" has lapsed without a yes, so that order will not run.'
_NOTED = 'Not taken as an order: "{source}" {why} For {order}, write "yes to {number}".'
_TELLTALE = 'This may give away a secret order, so the report leaves it out of your story: "{}"'
_NEW_STORY = "This mail's story takes the place of your earlier one. To have both, send that again."
_DOUBLED = (
    'You now have both "{earlier}" and "{later}", and both will run. '
    "If you meant only one, send your whole list again."
)


class Receipt(Message):
    """A seat's orders as they stand, led by whatever needs its player's eye."""

    def __init__(
        self,
        game: LoadedGame,
        seat: Seat,
        change: Change | None = None,
        notices: Sequence[str] = (),
        *,
        preview: Preview | None = None,
        sheet: Mapping[str, int] | None = None,
        mentions: Sequence[Line] = (),
    ) -> None:
        """`change` is what the post did that this answers, and `sheet` is what it claimed."""
        self._game, self._seat, self._change = game, seat, change
        self._notices, self._orders = list(notices), game.turn(seat).orders
        self._mentions = list(mentions)
        self._is_brief = bool(change and change.is_idle and not sheet)
        self._preview = preview or previews.preview(game, seat, self._orders.taken)
        self.differences = previews.differences(game, seat, self._preview, sheet) if sheet else []
        keys = [line.asked_as for line in self._orders.awaiting_a_yes]
        self.title = f"Round {game.state.round}: {'a question' if keys else 'your orders'}"
        self._numbered = keys + [line.key for line in self._open_notes]
        self.asks = AboutOrders(orders=keys, numbered=self._numbered) if self._numbered else None
        self.receipt_for = seat

    @property
    def shows_secrets(self) -> bool:
        """Whether it tells of orders, or draws on a view, that are not known to be public."""
        seat = self._seat
        return bool(self._orders.sealed or seat.standing or seat.delegated or self._sees_more)

    @property
    def _sees_more(self) -> bool:
        """Whether the seat's view of the game is more than the public's."""
        rules, state = self._game.rules, self._game.state
        return bool(rules.view(state, self._seat.name) != rules.view(state, None))

    @property
    def _has_private_figures(self) -> bool:
        """Whether the seat's sheet, or anything that the preview tells, is for the seat alone."""
        rules, state, name = self._game.rules, self._game.state, self._seat.name
        own, public = (rules.sheets(rules.view(state, who)).get(name) for who in (name, None))
        return own != public or any(event.private for event in self._preview.trial.events)

    def bbcode(self, viewer: Viewer) -> str:
        game, orders, change = self._game, self._orders, self._change
        played, trial = self._preview.played, self._preview.trial
        page = describe_preview(game.rules, game.state, self._seat.name, played, trial)
        labels = {meter.key: meter.label for meter in page.meters}
        story = self._story(viewer)
        noted = [self._as_note(line) for line in story if line in self._open_notes]
        mentions = [line for line in story if line not in self._open_notes]
        passed = [as_problem(line) for line in story]
        in_public = viewer.medium is Medium.THREAD
        is_short = in_public and (change is not None or self._sees_more)
        notices = [*self._notices, *lapsed_standing(game, self._seat), *self._waits()]
        if not in_public:
            notices += self._about_the_story()
        lapsed = change.lapsed if change else []
        notices += [_LAPSED.format(order) for order in lapsed]
        if change and change.offers_to_keep_both:
            notices.append(_KEEP_BOTH)
        for earlier, later in change.doubled if change else []:
            notices.append(_DOUBLED.format(earlier=earlier, later=later))
        if is_short:  # As notices, so that a host's own copy of the template shows them too.
            notices += [_NOTED.format(**note) for note in noted]
            notices += [f'Not taken as an order: "{line.text}"' for line in mentions]
        page = replace(
            page,
            lines=[_with_its_fate(line) for line in page.lines],
            notices=notices,
            story=public_story(game, self._seat) if game.shows_stories and not in_public else "",
            heard=self._heard(),
            noted=noted,
            mentions=[excerpt(line.text, 80) for line in mentions],
            questions=[Question(q.order, q.text, q.why) for q in orders.questions if q.order],
            problems=[self._as_problem(line) for line in self._refused()],
            passed=passed,
            dropped=[order.text for order in without(change.dropped, lapsed)] if change else [],
            differences=[
                (labels[d.key], d.claimed, d.opening, d.projected) for d in self.differences
            ],
            settle=in_words(self._time_left) if self._holds_the_round else "",
        )
        if self._is_brief:
            page = _in_brief(page)
        else:
            forecasts = page.forecasts + self._forecasts_after_a_yes(page.forecasts)
            page = replace(page, forecasts=forecasts)
        if in_public and self._sees_more:
            page = replace(page, forecasts=[])
        if in_public and self._has_private_figures:
            page = _without_figures(page)
        return viewer.render("remark" if is_short else "receipt", page)

    def _about_the_story(self) -> list[str]:
        """What the report will have of the seat's stories, where that may be a surprise."""
        game, change = self._game, self._change
        notices = [_TELLTALE.format(text.strip()) for text in telltales(game, self._seat)]
        if not change or not change.contents.story or not game.shows_stories:
            return notices
        if change.before.stories and len(change.after.stories) == 1:
            notices.append(_NEW_STORY)
        return notices

    def _forecasts_after_a_yes(self, known: Sequence[str]) -> list[str]:
        """What the orders in question would add to the forecast, or change in it."""
        if not self._orders.questions:
            return []
        game, name = self._game, self._seat.name
        asked = (line for line in self._orders.questions if not line.is_a_proposal)
        orders = [*self._orders.taken, *orders_in(asked)]
        played = previews.full_orders(game, self._seat, orders)
        view = game.rules.view(game.state, name)
        forecasts = game.rules.forecast_fights(view, name, [one.order for one in played])
        return [f"If you say yes: {text}" for text in forecasts if text not in known]

    @cached_property
    def _open_notes(self) -> list[Line]:
        """The post's orders that are left as story, and that a yes to their number would give.

        After an answer, or a post that changed nothing, the earlier ones are on offer again.
        """
        written = self._change.contents.having(Verdict.STORY) if self._change else []
        keys = {line.key for line in self._orders.having(Verdict.STORY)}
        if self._change and (self._change.is_idle or self._change.contents.confirms):
            written = self._orders.having(Verdict.STORY) + written
        return list(
            {line.key: line for line in written if line.order and line.key in keys}.values()
        )

    def _refused(self) -> list[Line]:
        """The post's refused lines. An earlier one is repeated only while a yes could mend it."""
        refused = self._orders.having(Verdict.REFUSED)
        if not self._change:
            return unique(refused)
        return unique([*(line for line in refused if line.offer), *self._change.refused])

    def _story(self, viewer: Viewer) -> list[Line]:
        """The lines left as story. A thread is told only of whole orders, once a round."""
        if not self._change:
            return self._mentions
        if viewer.medium is not Medium.THREAD:
            return self._open_notes + self._mentions
        if not self._change.passed:
            return []
        # All the notes, so that their numbers have no gap.
        shown = {*self._numbered, *(order.text for order in self._orders.taken)}
        return self._open_notes + [line for line in self._change.passed if line.key not in shown]

    def _heard(self) -> dict[str, str]:
        """The words behind each order from the story, and behind the post's changes of an order."""
        taken = self._orders.having(Verdict.TAKEN)
        inferred = Counter(line.text for line in taken if line.inferred)
        own = self._change.contents.lines if self._change else []
        is_news = {line.key for line in own if line.inferred and inferred[line.text] == 1}
        return {line.key: line.text for line in taken if line.prose or line.key in is_news}

    def _waits(self) -> list[str]:
        """Says so, if everyone has posted and the round stays open because somebody asked."""
        waiting = [name for name, turn in self._game.turns.items() if turn.row.waiting]
        if self._game.hides_who_is_due:
            return ["The round closes once everyone who has orders to give has sent them."]
        if not waiting or self._game.awaited:
            return []
        return [f'The round stays open for a "!ready" from {" and ".join(waiting)}.']

    def _as_problem(self, line: Line) -> Problem:
        """A refused line. Its hint says how to accept it, so every template of a host's does."""
        if not line.offer or line.asked_as not in self._numbered:
            return as_problem(line)
        number = self._numbered.index(line.asked_as) + 1
        how = "Answer yes or no."
        if len(self._numbered) > 1:
            how = f"Answer yes or no; this is question {number}."
        return replace(as_problem(line), how_to_accept=how)

    def _as_note(self, line: Line) -> NotedOrder:
        number = self._numbered.index(line.key) + 1
        return {"number": number, "order": line.key, "source": line.text, "why": line.why}

    @property
    def _time_left(self) -> float:
        """What is left of the settle time. A later receipt does not start it again."""
        game = self._game
        since = game.turn(self._seat).row.doubt_at or game.now
        return game.settings.settle - (game.now - since)

    @property
    def _holds_the_round(self) -> bool:
        """Whether the round waits for a doubt. For a seat with no orders, it waits anyway."""
        if self._seat in self._game.awaited:
            return False
        since, settle = self._game.turn(self._seat).row.doubt_at, self._game.settings.settle
        if since is None or since + settle <= self._game.now:
            return False
        return not saved_pages.leave_no_time(self._game)


def _with_its_fate(line: OrderThatStands) -> OrderThatStands:
    """An order that says that it will not be carried out in full, ahead of the reason."""
    if not line["skipped"]:
        return line
    fate = "This will be cut short." if line["cost"] else "This will fail as it stands."
    first, *others = line["skipped"]
    return {**line, "skipped": [f"{fate} {first}", *others]}


def _in_brief(page: OrdersPage) -> OrdersPage:
    """A page that lists the orders, and repeats nothing of what they lead to."""
    lines: list[OrderThatStands] = [{**line, "cost": {}, "notes": []} for line in page.lines]
    return replace(page, lines=lines, sheets={}, warnings=[], awards=[], forecasts=[])


def _without_figures(page: OrdersPage) -> OrdersPage:
    """A page that says which orders will fail, but not why."""
    vague = ["This will not be carried out in full."]
    lines: list[OrderThatStands] = [
        {**line, "cost": {}, "notes": [], "skipped": vague if line["skipped"] else []}
        for line in page.lines
    ]
    return replace(page, lines=lines, differences=[], warnings=[], awards=[], forecasts=[])
