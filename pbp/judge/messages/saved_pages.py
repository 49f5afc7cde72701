"""What is said about saved pages: how to send one, when one is wanted, and what came of it."""

from ...store import health
from ...store.models import Seat
from ..model import saved_pages
from ..model.game import LoadedGame
from ..model.public_orders import public_orders
from ..model.saved_pages import SavedPages
from ..model.status import GameStatus
from .message import Notice
from .status_text import listed, seats_shown

ROOM_FOR_ORDERS = 20_000
"""In characters, for all seats together."""
HOW_TO_SAVE = (
    "Open the thread in your browser, and save each page from the one with my latest report to "
    "the last: press Ctrl+S on a computer, or choose Download in Chrome on a phone, or Share, "
    "Options, Web Archive in Safari. Attach the files to a reply to any mail about this game."
)


def host_command(name: str) -> str:
    return f"pbp forum sync {name} --file PAGE"


def explanation(game: LoadedGame, moderator: Seat) -> Notice:
    """Tells a moderator that the thread cannot be fetched, and what to do instead."""
    error = health.get(health.thread_in(game.row)).error
    if moderator in saved_pages.suppliers(game):
        how = [
            "You can be my eyes. Paste my posts as usual, and send me the thread as a saved page "
            "when everyone has posted. At the deadline I will ask you for one.",
            HOW_TO_SAVE,
            "I tell the players of each such reading, with the orders that I took from it.",
        ]
    else:
        how = [
            "Paste my posts as usual. I can read the thread from a saved page, but take none from "
            f"a moderator who plays. So ask the host to save it and run: {host_command(game.name)}"
        ]
    return Notice(
        f"I cannot read {game.row.thread}",
        error,
        "No round closes until I have read the thread.",
        *how,
        title="I cannot read the thread",
    )


def request(game: LoadedGame, of_the_host: bool) -> Notice:
    """Asks for the page that the game is waiting for."""
    latest, number = saved_pages.of(game.row).latest, game.round.number
    if game.status is GameStatus.PLAYING and not game.row.restored_at:
        why = f"Round {number} is due to close, but first I must see the thread as it is now."
    else:
        why = f"{game.name} cannot go on until I have seen the thread as it is now."
    too_old = ""
    if latest and latest.round_mark == game.round.mark:
        when = game.settings.in_words(latest.saved_by)
        too_old = (
            f"The last page dates from {when} or earlier, so reload it and save it anew. "
            "If you have just done so, first post anything in the thread, so that I can tell."
        )
    if of_the_host:
        how = f"Save its pages from the latest report on, and run: {host_command(game.name)}"
    else:
        how = HOW_TO_SAVE
    return Notice(
        f"{why} {too_old}".strip(),
        f"The thread is at {game.row.thread}",
        how,
        title=f"Round {number}: please send a saved page",
    )


def orders_taken(game: LoadedGame) -> dict[str, str]:
    """What each player has ordered in the thread, by how they are named. Nothing else shows."""
    seats = [] if game.settings.sealed else seats_shown(game)
    taken = {}
    for seat in seats:
        orders = public_orders(game, seat)
        texts = listed(orders.taken, ROOM_FOR_ORDERS // len(seats))
        if orders.awaiting_a_yes:
            texts.append("my question awaits an answer")
        if seat.account:
            taken[f"{seat.account} ({seat.name})"] = "; ".join(texts)
    return taken


def announcement(game: LoadedGame, pages: SavedPages, is_closing: bool) -> Notice:
    """Tells everyone who supplied the pages, and what was taken from them."""
    latest, number = pages.latest, game.round.number
    assert latest, "only a reading is announced"
    by, when = " and ".join(pages.suppliers or [latest.by]), game.settings.in_words(latest.taken_at)
    lines = [f"{name}: {orders or 'none'}" for name, orders in orders_taken(game).items()]
    if not pages.are_the_last_word:
        caution = "I have since read the thread myself, and that is what counts."
    elif is_closing:
        caution = (
            f"Round {number} closes on that page. I cannot tell whether it was altered, or how "
            "long before then it was saved. If you posted in time and your orders are wrong or "
            "missing here, say so to the moderator or the host, who can undo the round."
        )
    else:
        caution = (
            "A saved page can be altered, so please check this against your own posts, and tell "
            "the moderator or the host if it is wrong. I see later posts only in the next page."
        )
    return Notice(
        f"I read the thread from a saved page, which {by} supplied on {when}. "
        f"Its last post is by {latest.last_author}.",
        f"Orders taken from the thread for round {number}:" if lines else "",
        lines,
        "Besides orders:" if pages.news else "",
        pages.news,
        caution,
        title=f"Round {number}: read from a saved page",
    )
