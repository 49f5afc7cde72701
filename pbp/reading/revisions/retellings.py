"""One order told twice, as in a story and again in the list below it."""

from ...budget import spend
from .. import english
from ..checks import signs
from ..checks.context import Post
from ..checks.voices import Voice
from ..match.candidates import Candidate
from ..match.matches import count_slot
from ..result import Verdict
from .standing import REACH, Judged, Standing

_FURTHER = english.word_set("more another again further extra additional second then plus")


def retell(standing: Standing, judged: Judged) -> None:
    """Of two tellings of one order, keeps the plainer."""
    post = standing.post
    spend(5 * (len(standing.told) + min(len(standing.live), REACH)))
    for earlier in reversed([*standing.told, *standing.live[-REACH:]]):
        if earlier.superseded or not _is_a_retelling(post, earlier.candidate, judged.candidate):
            continue
        if _spells_out(earlier.candidate, judged.candidate) and _differ(earlier, judged):
            judged.ask("retold", "the words before it give another number")
            _merge(judged, earlier)
        elif _plainness(post, judged) > _plainness(post, earlier):
            _merge(judged, earlier)
        else:
            _merge(earlier, judged)
            return


def _differ(one: Judged, other: Judged) -> bool:
    first, second = one.match.own_values, other.match.own_values
    return any(first[slot].value != second[slot].value for slot in first.keys() & second.keys())


def _plainness(post: Post, judged: Judged) -> tuple[bool, int, bool]:
    candidate = judged.candidate
    return post.is_listed(candidate), -judged.verdict, candidate.in_brackets


def _merge(kept: Judged, dropped: Judged) -> None:
    """Gives one telling what only the other says, such as whom it is aimed at, and asks."""
    form = kept.match.form
    for slot in form.slots:
        other = dropped.match.own_values.get(slot.name)
        keeps_its_count = slot is count_slot(form) and kept.verdict is Verdict.TAKE
        if other and slot.name not in kept.match.own_values and not keeps_its_count:
            is_new = kept.match.args.get(slot.name) != other.value
            kept.give(slot, other.value)
            if is_new:
                kept.ask("retold", f"I took the {slot.name} from your story")
    dropped.supersede("retold", "It repeats another order.")


def _is_a_retelling(post: Post, one: Candidate, other: Candidate) -> bool:
    first, second = one.match, other.match
    if first.form is not second.form:
        return False
    is_same = first.order() == second.order()
    if post.is_listed(one) and post.is_listed(other) and not _spells_out(one, other):
        is_a_repeat = not first.order().args or _are_apart(one, other)
        return is_same and is_a_repeat and not first.form.bare
    are_items = post.is_in_a_list(one.passage) and post.is_in_a_list(other.passage)
    if first.form.bare or (are_items and not _spells_out(one, other)):
        return is_same
    if one.sentence is other.sentence and first.count and second.count and not other.in_brackets:
        return False
    shared = first.own_values.keys() & second.own_values.keys() & first.names.keys()
    agree = all(first.args[slot] == second.args[slot] for slot in shared)
    return agree and first.has_condition == second.has_condition


def _spells_out(one: Candidate, other: Candidate) -> bool:
    """Whether the other puts it in the game's terms: "She hews at the oak. (Chop, 4 dice)"."""
    follows = other.sentence.before is one.sentence and other.passage is one.passage
    return follows and other.in_brackets and not one.in_brackets


def _are_apart(one: Candidate, other: Candidate) -> bool:
    """Whether they are in different paragraphs, so that the second sums up and does not add."""
    passage = other.passage
    for _ in range(REACH):
        if passage is one.passage or not passage.above:
            return False
        if passage.follows_gap:
            return True
        passage = passage.above
    return False


def doubt_an_echo(standing: Standing, judged: Judged) -> None:
    """Asks about a sentence such as "We dig 2 wells." beside a line that orders just that.

    It may tell of that line or add to it, so it is neither run nor dropped without a word.
    """
    for earlier in standing.live[-REACH:]:
        if earlier.superseded or judged.superseded or earlier.match.form is not judged.match.form:
            continue
        for told, listed in ((earlier, judged), (judged, earlier)):
            if _echoes(standing.post, told.candidate, listed.candidate):
                told.ask("retold", "you have listed the same order")
                told.is_an_echo = True


def _echoes(post: Post, told: Candidate, listed: Candidate) -> bool:
    if told.passage is listed.passage or told.passage.bullet:
        return False
    is_an_item = post.is_listed(listed) and post.voice(listed) is Voice.NOBODY
    if not is_an_item or not post.voice(told).is_the_writers:
        return False
    sentences = (told.sentence.whole, listed.sentence.whole)
    adds = any(signs.ADDING.search(words.said) or words.has_any(_FURTHER) for words in sentences)
    return not adds and told.match.order() == listed.match.order()


def compare_counts(standing: Standing, judged: Judged) -> None:
    """Doubts a thing that is counted again without a verb, for it may be a total."""
    for earlier in standing.live[-REACH:]:
        first, second = earlier.match, judged.match
        if earlier.superseded or first.form is not second.form or first.names != second.names:
            continue
        for one in (earlier, judged):
            candidate = one.candidate
            is_an_item = candidate.carried and not (candidate.previous and candidate.label.marks)
            if first.args != second.args and not one.match.verb and not is_an_item:
                one.ask("counted_twice", "it may be a count of what you have")
