"""Tending a game whose thread is read from saved pages: asking for them, and announcing them."""

import hashlib

from ...store import health
from ..messages import ToEveryone, ToHost, ToMailbox, send
from ..messages import saved_pages as wording
from ..model import lifecycle, saved_pages
from ..model.game import LoadedGame
from .readings import WaitForChannels


def tend(game: LoadedGame, waiting: WaitForChannels | None) -> bool:
    """Ends a tending. True if the game now waits for nothing but another saved page."""
    thread = frozenset([health.thread_in(game.row)])
    wants_a_page = False
    if not game.has_moved and saved_pages.are_needed(game):
        lifecycle.start_unseen(game)
        _explain(game)
        wants_a_page = waiting is not None and waiting.to_read == thread
    # While it waits for a channel, the round may yet close, and its report carry the announcement.
    if (wants_a_page or not waiting) and saved_pages.of(game.row).is_pending:
        _announce_changes(game)
        saved_pages.note(game, is_pending=False)
    if wants_a_page:
        _ask(game)
    return wants_a_page and saved_pages.stand_in(game.row)


def announce_before_closing(game: LoadedGame) -> None:
    """A round never closes on a page unannounced, since what a page leaves out counts too."""
    pages = saved_pages.of(game.row)
    if pages.are_the_last_word and game.players_due:
        _announce(game, is_closing=True)
    elif pages.is_pending:
        _announce_changes(game)


def _announce_changes(game: LoadedGame) -> None:
    """A page that has changed nothing is only logged, so that nobody has to paste that."""
    pages = saved_pages.of(game.row)
    mark, digest = pages.announced
    if pages.news or _digest_of_orders(game) != (digest if mark == game.round.mark else ""):
        _announce(game, is_closing=False)


def _announce(game: LoadedGame, is_closing: bool) -> None:
    pages = saved_pages.of(game.row)
    # A moderator who pastes has it in what they paste.
    paster = None if game.posts_in_thread else game.moderator
    send(ToEveryone(game, but=paster), wording.announcement(game, pages, is_closing))
    announced = (game.round.mark, _digest_of_orders(game))
    saved_pages.note(game, suppliers=[], news=[], announced=announced)


def _digest_of_orders(game: LoadedGame) -> str:
    given = [(name, orders) for name, orders in wording.orders_taken(game).items() if orders]
    return hashlib.sha256(repr(given).encode()).hexdigest() if given else ""


def _explain(game: LoadedGame) -> None:
    """Tells the moderators of an outage once, unless pages are coming already."""
    began, pages = health.get(health.thread_in(game.row)).failing_since, saved_pages.of(game.row)
    if pages.explained == began or pages.are_the_last_word:
        return
    saved_pages.note(game, explained=began)
    for moderator in game.moderators:
        send(ToMailbox(game, moderator), wording.explanation(game, moderator))


def _ask(game: LoadedGame) -> None:
    """Asks once, and again only after a page that did not do, or for another deadline."""
    pages = saved_pages.of(game.row)
    occasion = f"{game.round.mark} {game.round.deadline} {pages.latest and pages.latest.taken_at}"
    if pages.asked == occasion:
        return
    saved_pages.note(game, asked=occasion)
    suppliers = saved_pages.suppliers(game)
    for moderator in suppliers:
        send(ToMailbox(game, moderator), wording.request(game, of_the_host=False))
    if not suppliers:
        send(ToHost(game.context, game.name), wording.request(game, of_the_host=True))
