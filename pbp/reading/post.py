"""One mail or post, read from end to end."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial

from ..api import Order
from ..budget import OverBudget, counting
from ..messages import PrivateMessage, ThreadPost
from . import amendments, limits
from .checks.context import Post
from .checks.refusals import UNKNOWN
from .lexicon import Reader
from .match.finding import Finder
from .offers import add_offers
from .requests import take_requests
from .result import Note, Problem, Question, Reading, Subject, excerpt
from .rulings.in_posts import take_asides
from .structure import framing
from .structure.answers import take_answer
from .structure.outline import outline
from .structure.sheets import take_sheets
from .structure.traits import choices_in_story, is_chosen_outright
from .surroundings import Audience, audience_of
from .text import fresh
from .text.mail import Mail
from .text.quotes import Fresh
from .text.words import check_numbers, tidy_counted
from .told_orders import add_told_orders
from .verdicts import judge


def read_mail(reader: Reader, mail: Mail) -> Reading:
    if mail.automatic:
        return Reading(automatic=True)
    return _within_limits(reader, lambda: fresh.of_mail(mail.texts()))


def read_post(reader: Reader, source: str) -> Reading:
    """Reads plain text or BBCode."""
    return _within_limits(reader, lambda: fresh.of_post(source))


def read_thread_post(reader: Reader, post: ThreadPost) -> Reading:
    """A post that its feed cut or damaged gives no orders: what is missing could change any."""
    if not post.damage:
        return _within_limits(reader, lambda: fresh.of_post(post.body), audience_of(post))
    return _damaged(reader, post)


def read_private_message(reader: Reader, message: PrivateMessage) -> Reading:
    return _damaged(reader, message) if message.damage else read_post(reader, message.body)


def _damaged(reader: Reader, post: ThreadPost | PrivateMessage) -> Reading:
    problem = Problem("", f"I could not read your post: {post.damage}")
    return Reading(text=read_post(reader, post.body).text, problems=[problem])


def fresh_text_of(source: str | Mail) -> str:
    """What the author of a mail or of some BBCode wrote just now; nothing, past a limit."""
    try:
        with counting():
            text = (
                fresh.of_mail(source.texts()) if isinstance(source, Mail) else fresh.of_post(source)
            )
    except limits.OverLimit:
        return ""
    return "\n".join(text.lines).strip()


def read_orders(reader: Reader, lines: Iterable[str]) -> tuple[list[Order], list[Problem]]:
    """Reads lines that are meant as orders, where nobody can be asked: any doubt is a problem."""
    orders, problems = [], []
    for line in lines:
        reading = Reading()
        try:
            with counting():
                check_numbers(line)
                _read_lines(reader, ["Orders:", *tidy_counted(line).split("\n")], reading)
        except limits.OverLimit as error:
            reading = Reading(problems=[Problem(excerpt(line), f"This was not read: {error}.")])
        found = _as_problems(reading)
        if not reading.orders and not found and line.strip():
            found = [Problem(excerpt(line), UNKNOWN)]
        orders += reading.orders
        problems += found
    return orders, problems


def _as_problems(reading: Reading) -> list[Problem]:
    problems = list(reading.problems)
    for question in reading.questions:
        why = f"It is in doubt: {question.why}."
        problems.append(Problem(question.source, why, question.order.text))
    problems += [Problem(note.text, note.why) for note in reading.noted if note.order]
    problems += [Problem(c.source, "Only orders can be given here.") for c in reading.cancels]
    return problems


def _within_limits(
    reader: Reader, fresh_text: Callable[[], Fresh], audience: Audience = Audience.JUDGE
) -> Reading:
    try:
        with counting():
            return _read_both_ways(reader, fresh_text(), audience)
    except limits.OverLimit as error:
        return Reading(problems=[Problem("", f"This was not read: {error}. Please send less.")])


def _read_both_ways(reader: Reader, text: Fresh, audience: Audience) -> Reading:
    """Words that name a question may be an order instead. Only the judge knows what it asked."""
    reading = _read(reader, text, audience, may_pick=True)
    if not (reading.answer and reading.answer.names):
        return reading
    plain = _read(reader, text, audience, may_pick=False)
    if _orders_found(plain) <= _orders_found(reading):
        return reading
    return replace(plain, as_an_answer=reading)


def _orders_found(reading: Reading) -> int:
    noted = [note for note in reading.noted if note.order]
    return len(reading.orders) + len(reading.questions) + len(noted)


def _read(reader: Reader, text: Fresh, audience: Audience, may_pick: bool) -> Reading:
    reading = Reading(text="\n".join(text.lines).strip())
    check_numbers(reading.text)
    written = text.lines
    if reader.aside_names:
        written, reading.problems = take_asides(reader, written, Finder(reader).is_only_an_order)
    reading.sheet, lines = take_sheets(reader, written)
    reading.keeps_both = framing.take_keep_both(reader, lines)
    read = cache(partial(_read_alone, reader))
    reading.requests = take_requests(reader, lines, read, audience)
    if audience is Audience.JUDGE:
        reading.amendments = amendments.as_requests(lines, read)
    reading.answer = take_answer(reader, lines, Finder(reader), may_pick)
    reading.adds = framing.announces_addition(lines)
    reading.starts_over = framing.announces_new_list(lines)
    _read_lines(reader, lines, reading)
    _note_what_is_only_asked(reading)
    _point_out_choices(reader, reading)
    _ask_about(reader, text.unsure, "it may be quoted from another message", reading)
    if not reading.orders:
        _ask_about(reader, text.signature, "it is below your signature line", reading)
    limits.check_orders(len(reading.orders) + len(reading.questions))
    if reading.orders and (closed := framing.closed_round_in_title(reader, lines)) is not None:
        why = f"your post is headed as round {closed}, and round {reader.round} is open now"
        return reading.as_questions(why)
    return reading


def _note_what_is_only_asked(reading: Reading) -> None:
    """Leaves as story a line in the middle of a question: "What if I write / dig / this early?"."""
    asked = [one.text for one in reading.inquiries if one.subject is not Subject.OTHER]
    for question in list(reading.questions) if asked else []:
        if any(f" {question.source} " in text for text in asked):
            reading.questions.remove(question)
            reading.noted.append(Note(question.source, question.order, "It is a question."))


def _point_out_choices(reader: Reader, reading: Reading) -> None:
    """Takes a choice that the story makes outright, and says how to make one that it only hints."""
    jotted = [sentence for sentence in reading.unread if sentence not in reading.story]
    story = "\n".join([reading.story, *jotted])
    for trait, choice, said in choices_in_story(reader, story):
        if reader.prose and is_chosen_outright(reader, story, said):
            reading.traits.setdefault(trait.key, choice)
            reading.unread = [one for one in reading.unread if said not in one]
        elif trait.key not in reading.traits:
            line = f"{trait.labels[0].capitalize()}: {choice}"
            why = f'If that is your choice, write "{line}" on a line of its own.'
            reading.problems.append(Problem(said, why))


def _read_alone(reader: Reader, text: str) -> Reading:
    """What some words of a post would be if nothing stood around them."""
    reading = Reading()
    _read_lines(reader, [*text.split("\n")], reading)
    return reading


def _read_lines(reader: Reader, lines: list[str | None], reading: Reading) -> None:
    finder = Finder(reader)
    parts = outline(reader, lines, finder)
    reading.problems += parts.problems
    reading.traits = {key: value for key, value in parts.traits.items() if value}
    reading.commands = parts.commands[: limits.COMMANDS]
    if len(parts.commands) > limits.COMMANDS:
        reading.problems.append(Problem("", f"Only the first {limits.COMMANDS} commands were run."))
    post = Post(reader, finder.find(parts.passages))
    judge(post, parts.passages, reading)
    add_told_orders(post, reading)
    add_offers(post, reading)
    reading.noted += post.findings.within_texts[: limits.NOTES]


def _ask_about(reader: Reader, lines: list[str], why: str, reading: Reading) -> None:
    """Asks about the orders that are listed in text which may not be the sender's."""
    whole = "\n".join(lines).strip("\n")
    text, unread = whole[: limits.UNSURE], whole[limits.UNSURE :].strip()
    if unread:
        cut = f"I read no further, since {why} and has over {limits.UNSURE:,} characters."
        reading.noted.append(Note(excerpt(unread), None, cut))
    if not text.strip():
        return
    unsure = Reading()
    try:
        check_numbers(text)
        _read_lines(replace(reader, prose=False), take_sheets(reader, text.split("\n"))[1], unsure)
    except OverBudget:
        raise
    except limits.OverLimit:
        return
    for question in unsure.as_questions(why).questions:
        if question.order not in reading.orders:
            reading.questions.append(Question(question.order, question.source, why))
    reading.noted += [note for note in unsure.noted if note.order]
