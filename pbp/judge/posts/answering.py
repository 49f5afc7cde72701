"""Which of a seat's questions a yes or a no is to."""

from collections.abc import Iterable, Sequence

from ...reading import Answer, Item, Reader, Reading, Tone
from ...reading.references import is_risky, refers_to
from ...reading.result import LAST
from ..model.contents import Contents, Line, Verdict
from ..model.game import LoadedGame
from ..model.orders import Orders
from ..model.questions import AboutOrders
from ..model.readers import reader_for
from . import reservations
from .submission import Submission


def reading_meant(game: LoadedGame, sent: Submission) -> Reading:
    """The post read as an answer, if it can be and names something that the seat was asked."""
    other = sent.reading.as_an_answer
    if not (other and other.answer and sent.seen and sent.author):
        return sent.reading
    turn, reader = game.turn(sent.author), reader_for(game, sent.author)
    lines = [e.line for e in turn.orders.entries if e.line.verdict is not Verdict.TAKEN]
    if turn.held:
        lines += turn.held.contents.lines
    is_an_answer = any(_named(reader, name, lines) for name in other.answer.names)
    return other if is_an_answer else sent.reading


def with_answers(
    game: LoadedGame, sent: Submission, contents: Contents, before: Orders
) -> Contents:
    """The post with the keys of what its yes or no is to, or without an answer if it is to nothing.

    Only a number or a name can pick a note. A no by mail can take back a yes.
    """
    answer = sent.reading.answer
    if contents.answer is None or contents.confirms or not answer:  # A held post has its keys.
        return contents
    seen = sent.seen if isinstance(sent.seen, AboutOrders) else AboutOrders(orders=[])
    reader, lines = reader_for(game, sent.author), before.awaiting_a_yes
    if contents.answer is False and sent.sealed and not contents.shaped_as_orders:
        lines += [entry.line for entry in before.entries if entry.was_confirmed]
    asked = [line for line in lines if line.asked_as in seen.orders]
    notes = [line for line in before.having(Verdict.STORY) if line.key in seen.numbered]
    declined = picked(reader, answer.but, seen.numbered, asked, notes)
    if answer.items:
        meant = picked(reader, answer.items, seen.numbered, asked, notes)
        if LAST in answer.but and any(line in meant for line in declined):  # It is a note, then.
            but = [len(seen.numbered) if item == LAST else item for item in answer.but]
            declined = picked(reader, but, seen.numbered, asked, notes)
        declined += [line for line in asked if answer.only and line not in meant]
    elif answer.but and not declined:  # What was to be left out may be any of them.
        meant = []
    else:
        meant = _all_of(answer, asked, notes)
    if answer.sweeping and answer.yes and meant:
        contents = contents.but(lines=[*contents.lines, *_as_questions(notes, but=declined)])
    meant = [line for line in meant if line not in declined]
    if is_too_soft(sent):
        meant = [line for line in meant if not _is_risky(reader, line)]
    if not meant:
        is_a_no = answer.but and declined and not answer.items
        keys = _keys(declined) if is_a_no else []
        return contents.but(answer=False if keys else None, confirms=keys)
    return contents.but(confirms=_keys(meant), declines=_keys(declined))


def _as_questions(notes: list[Line], but: list[Line]) -> list[Line]:
    """The notes that an "all" may or may not take in. One more yes settles that."""
    why = 'I cannot tell whether your "all" takes it in'
    left = (line for line in notes if line not in but)
    return [line.but(verdict=Verdict.ASKED, why=why, prose=False) for line in left]


def with_reservations(
    game: LoadedGame, sent: Submission, contents: Contents, before: Orders
) -> Contents:
    """The post without its yes to whatever its further words may take back. That stays open."""
    if not (contents.answer and sent.reading.answer):
        return contents
    lines = (entry.line for entry in before.entries)
    meant = [line for line in lines if line.asked_as in contents.confirms]
    reader = reader_for(game, sent.author)
    doubted = _keys(reservations.in_doubt(reader, sent.reading, contents, meant))
    if not doubted:
        return contents
    if left := [key for key in contents.confirms if key not in doubted]:
        return contents.but(confirms=left)
    return contents.but(answer=False if contents.declines else None, confirms=[])


def is_too_soft(sent: Submission) -> bool:
    """Whether it is an "ok" in a thread, which may be for another player, so risks nothing."""
    answer = sent.reading.answer
    return bool(answer and answer.tone is not Tone.PLAIN and not answer.picks and not sent.sealed)


def picked(
    reader: Reader,
    items: Iterable[Item],
    numbered: Sequence[str],
    asked: Sequence[Line],
    notes: Sequence[Line] = (),
) -> list[Line]:
    """The lines that some numbers and names pick. A name picks a note only if nothing else fits."""
    found: list[Line] = []
    for item in items:
        if isinstance(item, str):
            named = _named(reader, item, notes)
            found += _named(reader, item, asked) or (named if len(named) == 1 else [])
        elif item < 0:  # "The last one" is a question, though notes are numbered after those.
            keys = [key for key in numbered if key in _keys(asked)][item:][:1]
            found += [line for line in asked if line.asked_as in keys]
        elif 0 < item <= len(numbered):
            found += [line for line in (*asked, *notes) if line.asked_as == numbered[item - 1]]
    return found


def _all_of(answer: Answer, asked: list[Line], notes: list[Line]) -> list[Line]:
    """Every question, unless the answer counts fewer. If it counts the notes too, those as well."""
    if not answer.yes and answer.sweeping:
        return asked + notes
    if answer.count is None or not answer.yes:
        return asked
    if answer.count == len(asked) + len(notes):
        return asked + notes
    return asked if answer.count >= len(asked) else []


def _named(reader: Reader, words: str, lines: Iterable[Line]) -> list[Line]:
    offers = ((line, line.order or line.offer) for line in lines)
    return [line for line, order in offers if order and refers_to(reader, words, order)]


def _is_risky(reader: Reader, line: Line) -> bool:
    order = line.order or line.offer
    return order is not None and is_risky(reader, order)


def _keys(lines: Iterable[Line]) -> list[str]:
    return [line.asked_as for line in lines]
