"""From what the reader found to what the judge keeps, which has no reply key and no address."""

from ... import spreadsheets
from ...reading import Reader, Reading
from ...reading.references import has_a_condition
from ...reading.result import excerpt
from ...reading.structure.lines import with_smilies
from ...reading.structure.text_verbs import is_only_text
from .. import commands
from ..model.contents import Cancellation, Contents, Effect, Line, Verdict
from ..model.game import LoadedGame
from ..model.privacy import made_public, public_order, without_keys
from ..model.questions import AboutCommand
from ..model.readers import reader_for
from . import completing, limits, topics, unread
from .submission import Submission, Timing

_SHORTEST_ORDER = 3
"""In words, for a story to be asked about as an order of free text."""


def contents_of(game: LoadedGame, submission: Submission) -> Contents:
    reading = submission.reading
    if submission.timing in (Timing.EARLY, Timing.UNDATED):
        why = f"you posted it before round {game.state.round} was opened here"
        reading = reading.as_questions(why)
    lines = _taken(game, submission, reading) + _not_taken(reading)
    if not any(line.order or line.verdict is Verdict.REFUSED for line in lines):
        lines += _story_as_an_order(game, submission, reading)
    if submission.sealed and submission.author and unread.is_short(reading):
        lines += completing.plans_as_orders(reader_for(game, submission.author), reading)
    if reading.questions:
        lines = _with_conditions_in_place(reader_for(game, submission.author), reading, lines)
    return Contents(
        lines=[_public_line(line) for line in lines],
        effect=_effect(reading),
        starts_over=reading.starts_over,
        cancels=[
            Cancellation(text=c.source, verb=c.verb, args=c.args, quiet=c.quiet)
            for c in reading.cancels
        ],
        clears=any(map(commands.clears, reading.commands)),
        keeps_both=reading.keeps_both,
        answer=reading.answer.yes if reading.answer else None,
        story=made_public(with_smilies(reading.story, reading.text))[: limits.LONGEST_STORY],
        sheet=reading.sheet,
        traits={label: made_public(value) for label, value in reading.traits.items()},
        commands=[public_command(line) for line in reading.commands],
        rulings=[made_public(reading.ruling)] if reading.ruling else [],
        files=_files(submission),
    )


def _files(submission: Submission) -> dict[str, bytes]:
    """The files of an `!amend`, with no more of each than shows that it is too large."""
    if not submission.files and isinstance(submission.seen, AboutCommand):
        confirms = any(map(commands.confirms_an_amendment, submission.reading.commands))
        return submission.seen.files if confirms else {}
    first = list(submission.files.items())[: limits.MOST_FILES]
    return {name: data[: spreadsheets.LARGEST_FILE + 1] for name, data in first}


def public_command(line: str) -> str:
    """A command as it is run. Those that are given an address show it to nobody else."""
    public = made_public(line)
    if public != line and topics.name_of(line) in ("address", "replace", "seat", "moderator"):
        return without_keys(line)
    return public


def _public_line(line: Line) -> Line:
    order, text = line.order and public_order(line.order), made_public(line.text)
    return line if (order, text) == (line.order, line.text) else line.but(order=order, text=text)


def bare_command(reading: Reading) -> str | None:
    """The command that the whole post is. A game's own order of the same spelling wins."""
    is_order = [order.text for order in reading.orders] == [reading.text.lower()]
    return None if is_order else commands.bare(reading.text)


def _taken(game: LoadedGame, submission: Submission, reading: Reading) -> list[Line]:
    among_story = reading.orders and reading.story
    grammar = reader_for(game, submission.author).grammar if among_story else None
    return [
        Line(
            verdict=Verdict.TAKEN,
            text=reading.heard.get(order.text, order.text),
            order=order,
            prose=order.text in reading.heard,
            risky=bool(grammar and grammar.is_risky(order)),
        )
        for order in reading.orders
    ]


def _story_as_an_order(game: LoadedGame, submission: Submission, reading: Reading) -> list[Line]:
    """Asks whether a story is the turn of a seat that has none, if free text needs no verb."""
    seat, text = submission.author, " ".join(reading.story.split())
    if not seat or reading.bears_on_orders or reading.commands or reading.ruling:
        return []
    if len(text.split()) < _SHORTEST_ORDER or game.barred(seat, submission.sealed):
        return []
    forms = reader_for(game, seat).grammar.forms
    form = next((one for one in forms if one.bare and is_only_text(one)), None)
    if not form or game.turn(seat).orders.taken:
        return []
    order = form.order({form.slots[0].name: text[: limits.LONGEST_STORY]})
    why = f'it does not start with "{form.verb}:"'
    return [Line(verdict=Verdict.ASKED, text=excerpt(text, 60), order=order, why=why)]


def _not_taken(reading: Reading) -> list[Line]:
    lines = [
        Line(verdict=Verdict.ASKED, text=question.source, order=question.order, why=question.why)
        for question in reading.questions
    ]
    for problem in reading.problems:
        why, hint = problem.why, problem.nearest
        refused = Line(verdict=Verdict.REFUSED, text=problem.line, why=why, hint=hint)
        lines.append(refused.but(offer=problem.offer and public_order(problem.offer)))
    given = {line.key for line in lines} | {order.text for order in reading.orders}
    for note in reading.noted:
        if not note.order or note.order.text not in given:
            story = Line(verdict=Verdict.STORY, text=note.text, order=note.order, why=note.why)
            lines.append(story.but(prose=note.prose))
    return lines


def _with_conditions_in_place(reader: Reader, reading: Reading, lines: list[Line]) -> list[Line]:
    """Puts each question with a condition ahead of the orders that were written after it."""
    places = {one.order.text: n for n, one in enumerate(reading.explanations) if one.order}
    arranged: list[Line] = []
    for line in lines:
        if line.verdict is Verdict.ASKED and line.order and has_a_condition(reader, line.order):
            place = places.get(line.key, len(reading.explanations))
            later = (n for n, one in enumerate(arranged) if places.get(one.key, 0) > place)
            arranged.insert(next(later, len(arranged)), line.but(conditional=True))
        else:
            arranged.append(line)
    return arranged


def _effect(reading: Reading) -> Effect:
    """What the post's own words say that its orders do. `second_posts` has the last word."""
    if reading.adds or reading.keeps_both or any(not cancel.quiet for cancel in reading.cancels):
        return Effect.ADD
    if reading.instead:
        return Effect.AMEND if reading.cancels else Effect.SWAP
    return Effect.SWAP if reading.answer and not reading.answer.yes else Effect.REPLACE
