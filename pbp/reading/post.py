"""One mail or post, read from end to end."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..api import Order
from ..markup import TooDeep, parse_bbcode, to_text
from ..messages import ThreadPost
from . import english, framing, limits
from .headings import disclaims, takes_back_all
from .layout import lay_out
from .lexicon import Reader
from .listed import LineReader, names_in
from .nearest import nearest
from .parts import Found, Layout, Story
from .prose import Heard, listen
from .result import Cancel, Problem, Question, Reading, excerpt
from .sentences import Sureness
from .sheets import take_sheets
from .shortcut import plain_order
from .text.mime import Mail
from .text.quotes import UNCLOSED, UNOPENED, Fresh, sift
from .text.words import check_numbers, tidy, tokenize, words

_ANSWER = re.compile(
    r"[\s*_]*([^\W\d]+(?:[ ,']+[^\W\d]+){0,8}?)\s*(?:[.!;:\-–—]+|$|,? (?=and\b|also\b))"
)
_NO_AND_THEN = re.compile(r"\s*(?:no|nope)(?:,? (?:sorry|wait))? ?[,:–—-] *", re.IGNORECASE)


def read_mail(reader: Reader, mail: Mail) -> Reading:
    if mail.automatic:
        return Reading(automatic=True)
    try:
        return _read(reader, [sift(tidy(text)) for text in mail.texts()])
    except (limits.OverLimit, TooDeep) as error:
        return _refused(error)


def read_post(reader: Reader, source: str) -> Reading:
    """`source` is plain text or BBCode."""
    try:
        limits.check_size(len(source))
        if reading := _plain_list(reader, source):
            return reading
        # Tags first: a line of dashes inside [quote] must not cut off what follows the quote.
        return _read(reader, [_unmarked(re.sub(r"\r\n?", "\n", source))], marked_up=False)
    except (limits.OverLimit, TooDeep) as error:
        return _refused(error)


def read_thread_post(reader: Reader, post: ThreadPost) -> Reading:
    """A post that its feed cut or damaged gives no orders: what is missing could change any."""
    if not post.damage:
        return read_post(reader, post.body)
    problem = Problem("", f"I could not read your post: {post.damage}")
    return Reading(text=read_post(reader, post.body).text, problems=[problem])


def read_orders(reader: Reader, lines: Iterable[str]) -> tuple[list[Order], list[Problem]]:
    """Lines that are each meant as orders, where nobody can be asked: any doubt is a problem."""
    orders, problems = [], []
    for line in lines:
        try:
            check_numbers(line)
            layout = lay_out(reader, ["Orders:", *tidy(line).split("\n")])
            parts = [*layout.parts, *layout.passed]
        except limits.OverLimit as error:
            parts = [Problem(excerpt(line), f"This was not read: {error}.")]
        found = [part for part in parts if isinstance(part, Found)]
        orders += [part.item.match.order() for part in found if not part.doubt]
        for part in parts:
            if isinstance(part, Found) and part.doubt:
                why = f"It is in doubt: {part.doubt}."
                problems.append(Problem(part.source, why, part.item.match.order().text))
            elif isinstance(part, Problem):
                problems.append(part)
            elif isinstance(part, Cancel):
                problems.append(Problem(part.source, "Only orders can be given here."))
            elif isinstance(part, Story) and (part.listed or not found):
                problems.append(_problem(reader, part))
        if not parts and line.strip():
            problems.append(_problem(reader, Story(line)))
    return orders, problems


def _plain_list(reader: Reader, text: str) -> Reading | None:
    """A post that is nothing but orders in canonical spelling, as copied from the suggestions."""
    orders: list[Order] = []
    lines = text.strip().split("\n", limits.ORDERS)
    if len(lines) > limits.ORDERS:
        return None
    for line in lines:
        if not (match := plain_order(reader.lexicon, line)):
            return None
        if (order := match.order()).args or order not in orders:
            orders.append(order)
    return Reading(text=text.strip(), orders=orders) if orders else None


def _refused(error: Exception) -> Reading:
    return Reading(problems=[Problem("", f"This was not read: {error}. Please send less.")])


def _unmarked(source: str) -> Fresh:
    """Without BBCode. Where a quote's tags do not pair up, it cannot be told what is quoted."""
    tree = parse_bbcode(source)
    for node in list(tree.walk()):
        if node.tag == "/quote":
            node.tag, node.children = "", [UNOPENED]
        elif node.tag in ("quote", "s") and not node.closed:
            node.tag, node.children = "", [UNCLOSED, *node.children]
    return sift(tidy(to_text(tree, reading=True)))


def _read(reader: Reader, parts: list[Fresh], marked_up: bool = True) -> Reading:
    fresh = Fresh()
    for part in parts:
        fresh.lines += [*part.lines, ""]
        fresh.unsure += [*part.unsure, ""]
        fresh.signature += part.signature
    if sum(len(line) + 1 for line in fresh.lines) > limits.TEXT_CHARACTERS + 10:
        raise limits.OverLimit(f"it has more than {limits.TEXT_CHARACTERS:,} characters of text")
    if marked_up and any("[" in line for line in fresh.lines):
        inner = _unmarked("\n".join(fresh.lines))
        fresh = Fresh(inner.lines, inner.unsure + fresh.unsure, inner.signature + fresh.signature)
    reading = Reading(text="\n".join(fresh.lines).strip())
    if not any(fresh.unsure) and (plain := _plain_list(reader, reading.text)):
        return plain
    check_numbers(reading.text)
    reading.sheet, lines = take_sheets(reader, fresh.lines)
    reading.keeps_both = framing.take_keep_both(reader, lines)
    reading.answer = _take_answer(reader, lines)
    reading.asks_the_judge = framing.asks_the_judge(lines)
    layout = lay_out(reader, lines)
    reading.passed = layout.passed
    reading.traits = {key: value for key, value in layout.traits.items() if value}
    reading.commands, reading.story = layout.commands[: limits.COMMANDS], "\n\n".join(layout.story)
    if layout.commands[limits.COMMANDS :]:
        reading.problems.append(Problem("", f"Only the first {limits.COMMANDS} commands were run."))
    reading.adds = layout.adds or framing.announces_addition(lines)
    reading.starts_over = framing.announces_new_list(lines)
    _gather(reader, layout, reading)
    _ask_about(reader, fresh.unsure, "it may be quoted from another message", reading)
    if not reading.orders:
        _ask_about(reader, fresh.signature, "it is below your signature line", reading)
    limits.check_orders(len(reading.orders) + len(reading.questions))
    if reading.orders and (closed := framing.closed_round_in_title(reader, lines)) is not None:
        why = f"your post is headed as round {closed}, and round {reader.round} is open now"
        return reading.as_questions(why)
    return reading


def _take_answer(reader: Reader, lines: list[str | None]) -> bool | None:
    """A `yes` or `no` that opens the post, with nothing in its sentence that could qualify it."""
    for n, line in [(n, line) for n, line in enumerate(lines[:8]) if line and line.strip()][:2]:
        found = _ANSWER.match(line[:200])
        said = words(found[1]) if found else words(line[:40])
        if said and said[0] in english.GREETINGS:
            continue
        no = _NO_AND_THEN.match(line)
        if no and LineReader(reader, line[no.end() :], False).read():
            lines[n] = line[no.end() :]
            return False
        if not found or not said or said[0] not in english.YES | english.NO:
            return None
        answer, rest = said[0] in english.YES, line[found.end() :]
        allowed = english.COURTESIES | english.YES | reader.lexicon.main_verbs
        allowed |= {word for seat in reader.seats for word in words(seat)}
        qualified = re.match(r"\W*(but|if|unless|only|not|except|wait)\b", rest, re.IGNORECASE)
        if (
            set(said[1:]) - allowed - english.NO
            or qualified
            or (answer and set(said) & english.NEGATIONS)
        ):
            return None
        lines[n] = rest
        return answer
    return None


def _gather(reader: Reader, layout: Layout, reading: Reading) -> None:
    stories = [part for part in layout.parts if isinstance(part, Story)]
    texts = [(story.text if reader.prose else "", story.addressed) for story in stories]
    heard = dict(zip(map(id, stories), listen(reader, texts), strict=True))
    listed = _listed(reader, layout, reading)
    # A post with a sheet is a turn. If nothing in it is plain, a faint hint is worth a question.
    plain = listed or any(
        one.sureness > Sureness.FAINT for found in heard.values() for one in found
    )
    if plain or not reading.sheet:
        heard = {
            key: [one for one in found if one.sureness > Sureness.FAINT]
            for key, found in heard.items()
        }
    taken = [found for found in listed if not found.doubt]
    known = [(found.item.match.form.verb, names_in(found.item.match)) for found in listed]
    kept = set(map(id, listed))
    for part in layout.parts:
        if isinstance(part, Problem):
            reading.problems.append(part)
        elif isinstance(part, Found) and id(part) in kept:
            order = part.item.match.order()
            if part.doubt:
                reading.questions.append(Question(order, part.source, part.doubt))
            elif order.args or order not in reading.orders:
                reading.orders.append(order)
        elif isinstance(part, Story):
            if part.listed and (part.fault or not heard[id(part)]):
                reading.problems.append(_problem(reader, part, hint=len(reading.problems) < 20))
                continue
            for one in heard[id(part)]:
                if not _retells(one, known) and _weigh(
                    reader, one, part, bool(taken), layout, reading
                ):
                    known.append((one.match.form.verb, names_in(one.match)))
                limits.check_orders(len(known))


def _listed(reader: Reader, layout: Layout, reading: Reading) -> list[Found]:
    """The listed orders that the post itself does not go on to cancel or correct."""
    listed: list[Found] = []
    for part in layout.parts:
        if isinstance(part, Cancel):
            left = [found for found in listed if not part.covers(found.item.match.order())]
            if len(left) == len(listed) or part.verb is None:
                reading.cancels.append(part)
            listed = left
        elif isinstance(part, Story) and takes_back_all(part.text):
            for found in listed:
                found.doubt = "you may have taken it back"
        elif isinstance(part, Found):
            order = part.item.match.order()
            earlier = (f.item.match.order() for f in listed if f.block != part.block)
            if not part.item.match.form.bare and order in earlier:
                reading.passed.append(Problem(part.source, "It repeats an order above."))
                continue
            if not listed and "instead" in words(part.source):
                reading.instead = True
            if part.edit and not part.item.corrects:
                _edit(part, listed)
            if part.item.corrects:
                match = part.item.match
                same = Cancel(part.source, match.form.verb, names_in(match), quiet=True)
                left = [found for found in listed if not same.covers(found.item.match.order())]
                corrects_none = len(left) == len(listed)
                if listed and corrects_none:
                    listed[-1].doubt = listed[-1].doubt or "you may have replaced it"
                if part.item.recounts and not listed:
                    reading.cancels.append(same)
                    reading.adds = True
                listed = left
            listed.append(part)
    _doubt_by_headings(reader, layout, listed)
    return listed


def _doubt_by_headings(reader: Reader, layout: Layout, listed: list[Found]) -> None:
    """Doubts the orders that the post's headings, or a disclaimer, set apart from its turn."""
    # Beside a list headed as orders, what comes before it or under another heading may be anything.
    headed = next((n for n, found in enumerate(listed) if found.under == "orders"), None)
    disclaimed = any(disclaims(part.text) for part in layout.parts if isinstance(part, Story))
    for n, found in enumerate(listed):
        if headed is not None and (found.under == "other" or (n < headed and not found.under)):
            found.doubt = found.doubt or "it is not under your heading of orders"
        elif disclaimed and found.under != "orders" and found.item.match.form.verb != "pass":
            found.doubt = found.doubt or "you say that this is not your turn"
    rounds = {found.round for found in listed} - {None}
    if len(rounds) > 1:
        for found in listed:
            if found.round and not found.round == reader.round == max(filter(None, rounds)):
                found.doubt = f"it is headed as round {found.round}"


def _edit(part: Found, listed: list[Found]) -> None:
    """ "EDIT: 3 huts" recounts the huts above. If there are none, it may be any remark."""
    match = part.item.match
    same = Cancel(part.source, match.form.verb, names_in(match))
    part.item.corrects = any(same.covers(found.item.match.order()) for found in listed)
    if not part.item.corrects and part.item.tense != "base":
        part.doubt = part.doubt or "it may be only a remark"


def _retells(heard: Heard, known: list[tuple[str, dict[str, int | str | list[str]]]]) -> bool:
    names = names_in(heard.match)
    risky = heard.match.form.risky
    return any(
        verb == heard.match.form.verb
        and (names == other or (risky and list(names.values())[:1] == list(other.values())[:1]))
        for verb, other in known
    )


def _weigh(
    reader: Reader, heard: Heard, story: Story, beside_list: bool, layout: Layout, reading: Reading
) -> bool:
    """Takes an order from prose, or asks about it. False if it is left as mere story."""
    order, clear = heard.match.order(), heard.sureness is Sureness.CLEAR
    risky = reader.grammar.is_risky(order)
    # Someone who lists their orders tells the rest as a story, above all in dialogue.
    if beside_list and not story.listed and (not clear or (heard.spoken and layout.headed)):
        return False
    if clear and not risky and (not beside_list or heard.added or story.listed):
        reading.orders.append(order)
        reading.heard[order.text] = heard.source
        reading.adds |= heard.added and len(reading.orders) == 1
        return True
    why = "it cannot be undone" if risky else "it is in your story, not in your list"
    why = heard.match.doubt or (
        why if risky or beside_list else "it may be only part of your story"
    )
    reading.questions.append(Question(order, heard.source, why))
    return True


def _problem(reader: Reader, story: Story, hint: bool = True) -> Problem:
    text = story.text[:300]
    near = nearest(reader, text, tokenize(text)) if hint else None
    return Problem(excerpt(text), story.fault or "That is not an order I know.", near)


def _ask_about(reader: Reader, lines: list[str], why: str, reading: Reading) -> None:
    text = "\n".join(lines)[:20_000]
    if not text.strip():
        return
    try:
        check_numbers(text)
        parts = lay_out(
            replace(reader, prose=False), take_sheets(reader, text.split("\n"))[1]
        ).parts
    except limits.OverLimit:
        return
    for part in parts:
        if isinstance(part, Found) and part.item.match.order() not in reading.orders:
            reading.questions.append(Question(part.item.match.order(), part.source, why))
