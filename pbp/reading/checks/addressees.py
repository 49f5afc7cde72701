"""Orders that are asked of another player, as "Gull, lend me 5 carts" is."""

from ...api import Choice, Form
from .. import english
from ..lexicon import Reader
from ..match.candidates import Candidate
from ..text.words import singular
from .context import Post

_THE_WRITER = ("me", "us")


def for_the_writer(post: Post, candidate: Candidate) -> str | None:
    """A doubt: it bears on another seat, and its words may turn it the other way round."""
    is_done_to_the_writer = _writer_as_object(post, candidate) is not None
    if (
        is_done_to_the_writer
        or _is_from_a_rival(post, candidate)
        or _calls_by_title(post, candidate)
    ):
        return "you may be asking it of another player"
    return None


def asked_of_another(post: Post, candidate: Candidate) -> str | None:
    """A dismissal: it is done to or with the writer, so it is not the writer who does it.

    "Raid Gull for me" and "ally me with Gull" may be said to the judge, and stay questions.
    """
    at, sentence = _writer_as_object(post, candidate), candidate.sentence
    if at is None or sentence.word(at - 1) == "for":
        return None
    if sentence.word(at + 1) in english.PREPOSITIONS and at + 1 < candidate.match.end:
        return None
    return "It asks this of another player. As your order, it would be you who did it."


def _writer_as_object(post: Post, candidate: Candidate) -> int | None:
    """Where "me" or "us" follows the verb of a command that bears on another seat."""
    match, words = candidate.match, candidate.sentence.words
    if not match.verb or match.has_free_text or post.voice(candidate).is_the_writers:
        return None
    if match.takes_conditions or not _bears_on_another(post.reader, match.form):
        return None
    places = [*range(match.verb_at + 1, match.end), *candidate.tail.places[:2]]
    objects = (at for at in places if words[at] in _THE_WRITER and at not in match.used)
    return next(objects, None)


def _is_from_a_rival(post: Post, candidate: Candidate) -> bool:
    """Whether it is such as "lend 5 carts from Gull", where Gull is no value of the order's."""
    match, sentence = candidate.match, candidate.sentence
    if not match.form.risky or match.form.pact:
        return False
    ends = {found.end for found in match.found.values()}
    sources = (at + 1 for at in range(match.start, match.end - 1) if sentence.words[at] == "from")
    rivals = (post.reader.rival_at(sentence.tokens, at) for at in sources)
    return any(rival and all(end < rival.end for end in ends) for rival in rivals)


def _calls_by_title(post: Post, candidate: Candidate) -> bool:
    """Whether it follows a lone word that the order has for the other seat: "Partner, repay"."""
    previous, form = candidate.previous, candidate.match.form
    if not previous or not previous.match.missing or not _bears_on_another(post.reader, form):
        return False
    return previous.own.said in post.reader.lexicon.fillers(form)


def _bears_on_another(reader: Reader, form: Form) -> bool:
    """Whether a form is for dealing with other seats. "Build me a hut" is said to the judge."""
    if form.risky:
        return True
    if form.implied:
        return False
    slots = (slot for slot in form.slots if isinstance(slot, Choice) and slot.required)
    if any(seat in slot.names for slot in slots for seat in reader.seats):
        return True
    return not reader.lexicon.fillers(form).isdisjoint(map(singular, reader.seat_words))
