"""A round, from the gifts to the outcome."""

from pbp.api import Round, listing

from . import actions, gifts, spending, upkeep, wording
from .book import Book
from .state import Figures, Game, figures_of, outcome_of, values_of
from .turn import Turn

_MOST_FAILURES_TOLD = 20


def play(book: Book, round: Round[Game]) -> None:
    turn = begin(book, round)
    opening = {seat: figures_of(book, turn.game, seat) for seat in turn.seats}
    gifts.give(turn)
    deeds = [deed for seat in turn.seats for deed in spending.spend(turn, seat)]
    actions.act(turn, deeds)
    for seat in turn.seats:
        upkeep.each_round(turn, seat)
    if not round.previewing:
        for seat in turn.seats:
            upkeep.events(turn, seat)
        _book_formula_keys(turn, opening)
        _report_failures(turn)
        _end_if_last(turn)


def begin(book: Book, round: Round[Game], steps: int | None = None) -> Turn:
    """Brings the round's state in line with the book, which may have been amended."""
    game = round.state
    game.sheets = {seat: values_of(book, game, seat) for seat in game.seats}
    game.has_had_secrets = game.has_had_secrets or book.has_secrets
    return Turn(book, round, steps)


def _book_formula_keys(turn: Turn, opening: dict[str, Figures]) -> None:
    """Gives a ledger line to each number that has changed because it follows from others."""
    for seat, before in opening.items():
        after = figures_of(turn.book, turn.game, seat, turn.game.round + 1)
        for name, number in after.numbers.items():
            key, change = turn.book.keys[name], number - before.numbers[name]
            if key.formula and change:
                reason = f"{key.label} is always {wording.formula(key.formula)}"
                turn.round.book(seat, name, change, reason)
        for failure in after.failures:
            turn.note_failure(seat, f"{failure}, and shows as 0")


def _report_failures(turn: Turn) -> None:
    failures = list(turn.failures.items())
    for text, seats in failures[:_MOST_FAILURES_TOLD]:
        turn.round.tell_game_master(f"For {listing(seats)}, {text}. That has changed nothing.")
    if more := len(failures[_MOST_FAILURES_TOLD:]):
        turn.round.tell_game_master(f"Formulas that failed besides these: {more:,}.")


def _end_if_last(turn: Turn) -> None:
    game, last = turn.game, turn.book.rounds
    if last is not None and game.round >= last:
        game.outcome, game.due = outcome_of(turn.book, game, game.round + 1), []
