"""Reading a short reply in the light of the question that it answers."""

import re
from dataclasses import dataclass, replace

from ...api import Order
from ...reading import Answer, Item, Reader, Reading, Tone, Wish, read_post
from ...reading.offers import bare_answer
from ...reading.references import form_of, is_risky, refers_to
from ...reading.structure import chat
from ...reading.text.words import words
from ..model.contents import Verdict
from ..model.game import LoadedGame
from ..model.orders import Orders
from ..model.questions import AboutHeldPost, AboutOrders, Ask
from ..model.readers import reader_for
from .reservations import named_in
from .submission import Submission, Timing

_LONGEST_ANSWER = 20
"""In words."""
_CLOSING_YES = re.compile(
    r"[.,;!\n]\s*(?:and |but )?((?:yes|yeah|yep) to [^.;!?\n]+)[.!]*$", re.IGNORECASE
)


@dataclass(frozen=True)
class LikelyYes(Answer):
    """A yes beside words that the judge does not know. Its author gets time to object."""


def is_short(text: str) -> bool:
    """Whether a reply is short enough to have been meant as just an answer."""
    return 0 < len(text.split()) <= _LONGEST_ANSWER


def with_chatty_answer(game: LoadedGame, sent: Submission) -> Submission:
    """The reply with the answer that it gives, where its words alone left that in doubt.

    In a thread, chat may be for another player, so only numbers are read in this way.
    """
    seat, seen, reading = sent.author, sent.seen, sent.reading
    is_about_an_address = isinstance(seen, AboutHeldPost) and seen.sender
    if not (seat and seen and sent.timing is Timing.OPEN) or is_about_an_address:
        return sent
    reader = reader_for(game, seat)
    if not sent.sealed:
        better = _in_a_thread(reader, reading, seen)
    elif isinstance(seen, AboutOrders):
        better = _about_orders(reader, reading, seen, game.turn(seat).orders)
    else:
        better = _about_something_else(reader, reading)
    if not better:
        return sent
    fresh = " ".join(reading.text.split())
    unsure = [one for one in reading.questions if one.source.strip("…") not in fresh]
    better = replace(better, text=reading.text, questions=better.questions + unsure)
    better.ruling = reading.ruling
    return replace(sent, reading=better)


def _in_a_thread(reader: Reader, reading: Reading, seen: Ask) -> Reading | None:
    reply = chat.reply_in(reader, reading.text) if reading.answer else None
    if not (reply and reply.answer.picks and isinstance(seen, AboutOrders)):
        return None
    return _with_picks(reader, reading, reply, seen)


def _about_something_else(reader: Reader, reading: Reading) -> Reading | None:
    """To a command or a held mail. Such a yes is soft, so it confirms nothing weighty."""
    reply = chat.reply_in(reader, reading.text)
    if reply and reply.answer.picks and reading.answer and _sets_a_number(reading):
        return replace(read_post(reader, reply.rest), answer=reply.answer)
    if reading.answer or not reply or reply.answer.picks:
        return None
    if reply.names or reply.has_unknown_words or reply.cheers:
        return None
    tone = Tone.SOFT if reply.answer.yes else Tone.PLAIN
    return replace(read_post(reader, reply.rest), answer=replace(reply.answer, tone=tone))


def _about_orders(
    reader: Reader, reading: Reading, seen: AboutOrders, orders: Orders
) -> Reading | None:
    lines = [*orders.awaiting_a_yes, *orders.having(Verdict.STORY)]
    by_key = {line.asked_as: order for line in lines if (order := line.order or line.offer)}
    offers = {n: by_key[key] for n, key in enumerate(seen.numbered, 1) if key in by_key}
    asked = [order for order in offers.values() if order.text in seen.orders]
    is_about_a_pact = len(asked) == 1 and asked[0] in reader.grammar.offers
    if is_about_a_pact and (accepts := bare_answer(reader, reading.text)) is not None:
        return Reading(answer=Answer(accepts))
    if closing := _with_a_closing_yes(reader, reading, offers, asked):
        return closing
    reply = chat.reply_in(reader, reading.text) if offers else None
    if not reply and asked:
        smaller = _with_a_smaller_number(reader, reading, [*orders.taken, *asked])
        return smaller or _with_a_but(reader, reading, seen, orders)
    if not reply:
        return None
    was_heard = any(line.prose for line in orders.having(Verdict.TAKEN))  # "It" may be that.
    is_of_one_note = reply.insists and not asked and len(offers) == 1 and not was_heard
    if reply.answer.picks:
        return _with_picks(reader, reading, reply, seen)
    if _says_more(read_post(reader, reply.sentence), offers, reply.answer.yes):
        return None
    if not reply.answer.yes and _names_another_seat(reader, reply, offers):
        return replace(reading, answer=None, story=reading.text)
    if reading.answer and not is_of_one_note:
        return None
    if reply.answer.yes:
        answer = _yes(reader, reply, offers, [*offers.values()] if is_of_one_note else asked)
    else:
        answer = _no(reader, reply, offers) if asked else None
    return replace(read_post(reader, reply.rest), answer=answer) if answer else None


def _with_a_closing_yes(
    reader: Reader, reading: Reading, offers: dict[int, Order], asked: list[Order]
) -> Reading | None:
    """Reads "no, 2 huts. yes to the raid", whose last words pick among what was numbered.

    Only orders may stand ahead of those words, since a story could be quoting them.
    """
    found = _CLOSING_YES.search(reading.text) if offers and is_short(reading.text) else None
    if not found or (reading.answer and reading.answer.picks):
        return None
    rest, last = read_post(reader, reading.text[: found.start()]), read_post(reader, found[1])
    if not last.answer or not last.answer.items or last.answer.but or last.unread:
        return None
    if not rest.orders or rest.story or rest.questions or rest.noted or rest.requests:
        return None
    numbers = []
    for item in last.answer.items:
        named = [n for n, order in offers.items() if _is_picked(reader, item, n, order)]
        if len(named) != 1:
            return None
        numbers += named
    if rest.answer and rest.answer.is_a_plain_yes:
        numbers += [n for n, order in offers.items() if order in asked and n not in numbers]
    declines_the_rest = last.answer.only or bool(rest.answer and not rest.answer.yes)
    return replace(rest, answer=Answer(True, tuple(numbers), only=declines_the_rest))


def _is_picked(reader: Reader, item: Item, number: int, order: Order) -> bool:
    return refers_to(reader, item, order) if isinstance(item, str) else item == number


def _with_picks(
    reader: Reader, reading: Reading, reply: chat.Reply, seen: AboutOrders
) -> Reading | None:
    """Reads "2 and 3 not 1" as numbers of questions, and not as a change from 1 to 3."""
    if reading.answer and not _sets_a_number(reading):
        return None
    rest = read_post(reader, reply.rest)
    numbers = [item for item in reply.answer.items + reply.answer.but if isinstance(item, int)]
    if max(numbers, default=0) > len(seen.numbered):
        return replace(rest, story=reading.text)
    return replace(rest, answer=reply.answer)


def _sets_a_number(reading: Reading) -> bool:
    return any(request.wish is Wish.SET for request in reading.requests)


def _names_another_seat(reader: Reader, reply: chat.Reply, offers: dict[int, Order]) -> bool:
    """Whether a no may put one seat in the place of another, as "no, Cinder" does."""
    offered = {word for order in offers.values() for word in words(order.text)}
    seats = reader.seat_words
    return bool(seats & offered and seats.intersection(reply.names) - offered)


def _says_more(reading: Reading, offers: dict[int, Order], yes: bool) -> bool:
    """Whether a sentence also gives, changes or cancels something, and must be read for that."""
    given = [*reading.orders, *(question.order for question in reading.questions)]
    noted = [note.order for note in reading.noted if note.order]
    is_new = any(order not in offers.values() for order in given + noted)
    cancels = any(not cancel.quiet for cancel in reading.cancels)
    if reading.requests or reading.commands or reading.traits or cancels:
        return True
    # The names in a yes are each checked against what was asked.
    return not yes and bool(is_new or given or reading.problems)


def _yes(
    reader: Reader, reply: chat.Reply, offers: dict[int, Order], asked: list[Order]
) -> Answer | None:
    """A yes to the one order that the chat names. If it names none, to all that were asked."""
    if reply.names:
        among = asked if reply.has_unknown_words else offers.values()  # No guess accepts a note.
        asked = [one for one in among if refers_to(reader, " ".join(reply.names), one)]
    if not asked or (reply.names and len(asked) > 1):
        return None
    if reply.cheers and not all(_is_hostile(reader, order) for order in asked):
        return None
    items = tuple(n for n, order in offers.items() if order in asked)
    if not reply.has_unknown_words:
        return reply.answer if reply.answer.count else Answer(True, items)
    return None if any(is_risky(reader, order) for order in asked) else LikelyYes(True, items)


def _is_hostile(reader: Reader, order: Order) -> bool:
    form = form_of(reader, order)
    return bool(form and form.hostile)


def _no(reader: Reader, reply: chat.Reply, offers: dict[int, Order]) -> Answer | None:
    """A no to every question. If its chat names some of several, it may want just those."""
    named = [one for one in offers.values() if any(refers_to(reader, n, one) for n in reply.names)]
    return None if 0 < len(named) < len(offers) else reply.answer


def _with_a_but(
    reader: Reader, reading: Reading, seen: AboutOrders, orders: Orders
) -> Reading | None:
    """Reads "yes, but put the hut at A-2" as a yes to the other questions, and then those words.

    The one that it names stays open, and so does any that cannot be undone.
    """
    text = None if reading.answer else chat.after_yes_but(reader, reading.text)
    if not text:
        return None
    rest = read_post(reader, text)
    asked = [line for line in orders.questions if line.key in seen.numbered]
    things = " ".join(word for word in words(text) if word not in reader.lexicon.main_verbs)
    named = named_in(reader, things, asked)
    changes_one = len(named) == 1 and any(char.isdecimal() for char in text)
    if not changes_one and (named or not (rest.adds and rest.orders)):
        return None
    others = [q for q in asked if q not in named and q.order and not is_risky(reader, q.order)]
    items = tuple(seen.numbered.index(line.key) + 1 for line in others)
    return replace(rest, answer=LikelyYes(True, items)) if items else None


def _with_a_smaller_number(reader: Reader, reading: Reading, orders: list[Order]) -> Reading | None:
    """Reads "yes to both, but only 2 huts" as that yes, and then "make that 2 huts"."""
    halves = None if reading.answer else chat.with_a_smaller_number(reading.text)
    if not halves or sum(refers_to(reader, halves[1].partition(" ")[2], o) for o in orders) != 1:
        return None
    both = read_post(reader, f"{halves[0]}. make that {halves[1]}")
    if not (both.answer and both.answer.yes) or [r.wish for r in both.requests] != [Wish.SET]:
        return None
    source = f"only {halves[1]}"
    return replace(
        both,
        requests=[replace(request, source=source) for request in both.requests],
        cancels=[replace(cancel, source=source) for cancel in both.cancels],
    )
