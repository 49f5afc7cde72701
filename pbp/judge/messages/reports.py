"""Reports: a game's first post, a round's results, and the final post."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ...api import Picture, Rules
from ...messages import Image, Markup, Paste
from ...rendering import Folding, GamePage, Sight, describe, describe_round
from ...store.models import Round
from ...writing import dialect_of, in_one_piece
from ..model import deadlines, rounds
from ..model.careers import record_of
from ..model.game import LoadedGame
from ..model.history import Description, edits_of
from ..model.site_pages import report_file, reports_before
from .audiences import ToEveryone, ToMailbox, ToPlayers
from .message import Medium, Message, Notice, Viewer
from .sending import send
from .wording import lapsed_standing

_SHOWS_ALL = "This copy shows what the players cannot see, so do not pass it on."
_YOU_MODERATE = (
    "You are the moderator: you can write to the players, move a deadline or change a sheet, and "
    'a reply of "!help" lists your commands.'
)
_MARKS = 'Leave the "pbp-" lines and the subject\'s code in your reply: they identify this message.'
_ATTACHMENT = "The attachment is a copy for forums."


class Report(Message):
    """The report that opens the game's current round."""

    is_report = True

    def __init__(self, game: LoadedGame, notices: Sequence[str] = (), afresh: bool = False) -> None:
        """`afresh` makes it an opening post, as for a player who joins in mid-game."""
        self._game, self._notices = game, list(notices)
        self._afresh = afresh
        self.played = played = None if afresh else game.last_closed()
        self._last = (game.state_of(played), game.result_of(played)) if played else None
        self._texts: dict[tuple[Sight, Folding, bool], str] = {}
        self._pictures: list[tuple[object, list[Image]]] = []
        edits = edits_of(played) if played else []
        self._introduced = any(isinstance(edit, Description) for edit in edits)
        self._records = {}
        if not played or self._introduced or game.state.outcome:
            self._records = {name: record_of(seat, game.row) for name, seat in game.seats.items()}
        if game.state.outcome:
            self.title = "The game is over"
        elif played:
            self.title = f"Round {played.number} results"
        else:
            self.title = f"{game.rules.title}: round {game.state.round} is open"

    def bbcode(self, viewer: Viewer) -> str:
        text = self._text(viewer, _folding(self._game, viewer))
        if self.played or viewer.medium is not Medium.MAIL:
            return text
        marks = f"{_MARKS} {_ATTACHMENT}" if self.paste else _MARKS
        return f"{text}\n\n{Notice(marks).bbcode(viewer)}"

    def in_full(self) -> str:
        """The public report with nothing folded, as the record and the game's site have it."""
        return self._text(Viewer.of(self._game, Medium.THREAD), Folding.NONE)

    def _text(self, viewer: Viewer, folding: Folding) -> str:
        sight = viewer.sight if self.has_secrets else replace(viewer.sight, sees_all=False)
        welcomes = self._welcomes_a_moderator(viewer)
        key = (sight, folding, welcomes)
        if key not in self._texts:
            game, viewer = self._game, viewer.asked_for_orders()
            page = _to_fold(game, self._page(sight), folding, game.round)
            if welcomes:
                page = replace(page, notices=[_YOU_MODERATE, *page.notices])
            self._texts[key] = viewer.render("report" if self.played else "opening", page)
        return self._texts[key]

    def _welcomes_a_moderator(self, viewer: Viewer) -> bool:
        """Whether this is a moderator's own copy of the game's first report."""
        if self.played or self._afresh or viewer.medium is not Medium.MAIL:
            return False
        return not viewer.seat or self._game.moderates(self._game.seats[viewer.seat])

    @cached_property
    def has_secrets(self) -> bool:
        """Whether a moderator who sees all would get more than the public."""
        game, result = self._game, self._last[1] if self._last else None
        if game.keeps_secrets or game.rules.view(game.state, None) != game.state:
            return True
        if not result:
            return False
        return any(e.private for e in result.events) or any(r.asides for r in result.rulings)

    def _page(self, sight: Sight) -> GamePage:
        game, notices, seat = self._game, self._notices, sight.seat
        if seat and seat in game.state.due:
            notices = notices + lapsed_standing(game, game.seats[seat])
        if sight.sees_all:
            notices = [*notices, _SHOWS_ALL]
        if self.played and self._last:
            before, result = self._last
            page: GamePage = describe_round(
                game.rules, before, game.state, result, seat, sees_all=sight.sees_all
            )
            page = replace(page, secret=self.played.secret)
        else:
            page = describe(game.rules, game.state, seat, sees_all=sight.sees_all)
        return replace(page, notices=notices, introduced=self._introduced, records=self._records)

    def images(self, viewer: Viewer) -> list[Image]:
        """The pictures. Unless each seat has its own, all who have the same view share them."""
        rules = self._game.rules
        view = viewer.sight.view(rules, self._game.state)
        if viewer.seat and type(rules).pictures_for_seat is not Rules.pictures_for_seat:
            return _as_images(rules.pictures_for_seat(view, viewer.seat))
        for seen, images in self._pictures:
            if seen == view:
                return images
        images = _as_images(rules.pictures(view))
        self._pictures.append((view, images))
        return images


class Reopening(Report):
    """Opens a round again. A thread has had all the rest of it, and gets only what is new."""

    def __init__(self, game: LoadedGame, notices: Sequence[str]) -> None:
        super().__init__(game, notices, afresh=True)

    def bbcode(self, viewer: Viewer) -> str:
        if viewer.medium is not Medium.THREAD:
            return super().bbcode(viewer)
        page = replace(self._page(viewer.sight), folding=_folding(self._game, viewer).value)
        if self._game.settings.sealed:
            viewer = replace(viewer, medium=Medium.MAIL)
        return viewer.render("reopening", page)

    def images(self, viewer: Viewer) -> list[Image]:
        return [] if viewer.medium is Medium.THREAD else super().images(viewer)


class PastReport(Message):
    """The results of an earlier round, which ask for no orders."""

    def __init__(self, game: LoadedGame, played: Round, is_report: bool = False) -> None:
        """One that is sent as a report is each player's own. One that was asked for is in full."""
        self._game, self._played, self.is_report = game, played, is_report
        self.title = f"Round {played.number} results"

    def bbcode(self, viewer: Viewer) -> str:
        game, played = self._game, self._played
        before, after = game.state_of(played), game.state_of(game.round_after(played))
        rules, result, sight = game.rules_of(played), game.result_of(played), viewer.sight
        page = describe_round(
            rules, before, after, result, sight.seat, sees_all=sight.sees_all, is_over=sight.is_over
        )
        page = replace(page, secret=played.secret, suggestions=[], alerts=[], past=True)
        page = replace(page, full=page.full or not self.is_report)
        folding = _folding(game, viewer)
        if folding is Folding.SITE and not self.is_report:  # Whoever asks for it gets all of it.
            folding = _folding_in_the_post(game)
        return viewer.render("report", _to_fold(game, page, folding, game.round_after(played)))

    def images(self, viewer: Viewer) -> list[Image]:
        """Everyone's pictures as that round left them, in a report that was asked for."""
        if self.is_report:
            return []
        game = self._game
        after = game.state_of(game.round_after(self._played))
        return _as_images(game.rules.pictures(viewer.sight.view(game.rules, after)))


def _folding(game: LoadedGame, viewer: Viewer) -> Folding:
    """The best way to fold a post that the game's board and host have."""
    if viewer.medium is not Medium.THREAD:
        return Folding.NONE
    dialect, site = dialect_of(game.board, game.engine), game.context.config.site
    if site and site.url and not dialect.has_spoilers:
        return Folding.SITE
    return _folding_in_the_post(game)


def _folding_in_the_post(game: LoadedGame) -> Folding:
    dialect = dialect_of(game.board, game.engine)
    # Plain text has no boxes. It shows a spoiler as a section, whose tables are still tables.
    if dialect.has_spoilers or dialect.MARKUP is Markup.TEXT:
        return Folding.SPOILER
    return Folding.BOX


def _to_fold(game: LoadedGame, page: GamePage, folding: Folding, opened: Round) -> GamePage:
    """The page of the report that opens a round, with the address at which the site has it."""
    site = game.context.config.site
    if folding is not Folding.SITE or not site:
        return replace(page, folding=folding.value)
    address = site.url_of(game.name) + report_file(reports_before(game.row, opened))
    return replace(page, folding=folding.value, site_page=address)


def _as_images(pictures: Sequence[Picture]) -> list[Image]:
    return [Image(name=p.name, png=p.png, caption=p.caption) for p in pictures]


def publish(game: LoadedGame, notices: Sequence[str] = (), again: bool = False) -> None:
    """Sends out the report that opens the current round, and gives the round its full time.

    `again` is for a round that was undone.
    """
    report = Reopening(game, notices) if again else Report(game, notices)
    _keep(game, report, withheld=False)
    if not report.played or report.played.withheld:
        _send_withheld(game)
    for seat in game.players_due:
        has_own_copy = seat.address or (game.reaches(seat) and report.has_secrets)
        if not has_own_copy and (lapsed := lapsed_standing(game, seat)):
            send(ToPlayers(game, [seat]), Notice(*lapsed, title="Your standing orders"))
    report.opens_round = True
    if not game.row.thread:
        whole = in_one_piece(
            game.round.report, game.round.mark, dialect_of(game.board, game.engine)
        )
        report.paste = Paste(parts=[whole])
    send(ToEveryone(game), report)
    # Where orders or results do not pass through the thread, nobody sees a round's end coming.
    is_unforeseen = game.settings.sealed or game.settings.review
    is_first_or_last = not again and (not report.played or game.state.outcome)
    if not report.has_secrets and (is_unforeseen or is_first_or_last):
        _point_to_the_thread(game, report)
    if game.row.thread and game.moderators and report.has_secrets:  # The thread's copy lacks them.
        report.opens_round = False
        for moderator in filter(game.sees_all, game.moderators):
            send(ToMailbox(game, moderator), report)


def _point_to_the_thread(game: LoadedGame, report: Report) -> None:
    """Tells those who have only an account that a report is in the thread."""
    for seat in game.seats.values():
        if game.reaches(seat) and not seat.address:
            news = "The game is over." if game.state.outcome else f"You play {seat.name}."
            due = deadlines.in_words(game)
            notice = Notice(
                f"{news} The report is in the thread: {game.row.thread}",
                f"Your orders for round {game.state.round} are due {due}." if due else "",
                title=report.title,
            )
            send(ToMailbox(game, seat), notice)


def withhold(game: LoadedGame, notices: Sequence[str]) -> None:
    """Keeps the report that opens the current round, and for now sends it to nobody."""
    _keep(game, Report(game, notices), withheld=True)


def _keep(game: LoadedGame, report: Report, withheld: bool) -> None:
    deadlines.restart(game)
    rounds.keep_report(game, report.in_full(), withheld)


def _send_withheld(game: LoadedGame) -> None:
    """Sends the results of the bots' turns, unless they had the rest of the game to themselves."""
    unsent = rounds.withheld(game)
    for round in unsent:
        rounds.stop_withholding(round)
    if game.players_due or _ended_between_turns(game, unsent):
        for round in unsent:
            if played := game.last_closed(round.number - 1):
                send(ToEveryone(game), PastReport(game, played, is_report=True))


def _ended_between_turns(game: LoadedGame, unsent: list[Round]) -> bool:
    """Whether seats were taking turns, and the game ended before the players' came round again."""
    if not unsent or len(unsent) >= len(game.state.seats):
        return False
    played = game.last_closed(unsent[0].number - 1)
    due_before = game.state_of(played).due if played else []
    return any(seat not in due_before for seat in game.state_of(unsent[0]).due)
