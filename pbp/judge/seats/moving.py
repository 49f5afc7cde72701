"""A game that moves to another host, which is no end of it."""

from pathlib import Path

from ...errors import Refusal
from ...store import outbox, transaction, transfer
from ...store.models import Outbox, Seat
from ..messages import Notice, ToMailbox, send
from ..model import deadlines, lifecycle
from ..model.context import Context
from ..model.game import LoadedGame, game_named


def move_out(context: Context, name: str, file: Path, to: str | None) -> None:
    """Exports a game, and stops playing it here. `to` is the address of its new judge."""
    with transaction():
        row, mail = game_named(name), context.config.mail
        by_mail = Seat.select().where(Seat.game_id == row.id, Seat.address.is_null(False)).exists()
        if by_mail and not to:
            raise Refusal(
                "Add --to ADDRESS, with the mailbox of the game's new judge. "
                "It is this judge's own if the mailbox moves too."
            )
        lifecycle.move_out(row, to if to and not (mail and to == mail.address) else "")
        transfer.export_game(row, file)
        # The new host sends these, so that nobody gets them twice.
        for unsent in list(Outbox.select().where(outbox.PENDING, Outbox.game_id == row.id)):
            outbox.drop(unsent, context.now)


def move_in(context: Context, file: Path) -> tuple[str, bool]:
    """Imports a game. Its players are told only if they must now write to another address.

    Returns its name, and whether its old host has stopped playing it.
    """
    rows = transfer.read_export(file)
    with transaction():
        row = transfer.import_game(rows)
        moved_to = row.moved_to
        lifecycle.move_in(row, context.now)
        if moved_to:
            _introduce(LoadedGame(context, row))
    return row.name, moved_to is not None


def _introduce(game: LoadedGame) -> None:
    mail = game.context.config.mail
    if not mail or game.state.outcome:
        return
    deadlines.allow_for_newcomer(game)
    due = deadlines.in_words(game)
    notice = Notice(
        f"The judge of {game.name} now has the address {mail.address}. From now on, reply to this "
        "mail or to a later one.",
        "The game goes on as it was, and the orders that you have had a receipt for stand.",
        f"Orders for round {game.round.number} are due {due}." if due else "",
        title="The judge has a new address",
    )
    for seat in game.each_person_once:
        if seat.address:
            send(ToMailbox(game, seat), notice)
