"""Words that are in no candidate: refused if they stand where an order should, or else noted."""

from collections.abc import Iterator

from ...api import Condition
from .. import english
from ..match.values import Values
from ..references import counts_something_unknown
from ..result import Finding, Verdict
from ..structure.passages import Sentence, Words
from ..structure.wrapping import may_be_wrapped
from ..text.numbers import count_at
from ..text.words import singular
from . import headings, signs
from .context import Post
from .refusals import NO_ORDER, UNKNOWN, which
from .remarks import without_costs

_CHATTER = english.THANKS | english.word_set(
    """regards best bye good gl done thats total totals cost costs end remaining left leftover spent
    save saving keep nothing opening closing balance sum subtotal plan option"""
)
_LONGEST_LINE = 10
_NOTED = Finding("no_order", Verdict.NOTE, NO_ORDER)
_REFUSED = Finding("no_order", Verdict.REFUSE, UNKNOWN)
_LONE_CONDITION = Finding(
    "no_order", Verdict.REFUSE, "That is only a condition. Write it on the same line as its order."
)


def leftovers(post: Post, sentence: Sentence) -> Iterator[tuple[Words, Finding]]:
    """The parts of a sentence that are in no candidate and need a verdict, each with its own."""
    candidates = post.findings.in_sentence(sentence)
    if not candidates:
        whole = sentence.part(range(len(sentence.tokens)))
        if finding := _in_a_sentence(post, whole):
            yield whole, finding
        return
    clauses = [(w, post.is_in_a_list(sentence.passage)) for w in candidates[0].earlier.pieces]
    for candidate in candidates:
        for words in candidate.remarks.pieces:
            if words.is_set_off:  # A remark is part of its order, and shares its verdict.
                break
            clauses.append((words, post.is_listed(candidate)))
    for words, is_among_orders in clauses:
        if finding := _in_a_clause(post, words, is_among_orders):
            yield words, finding


def _in_a_sentence(post: Post, words: Words) -> Finding | None:
    if ambiguous := _ambiguous(post, words):
        return ambiguous
    if _is_an_unknown_order(post, words):
        return _LONE_CONDITION if _is_only_a_condition(post, words) else _REFUSED
    if _heads_a_list(post, words.sentence) and headings.heads_orders(post.reader, words):
        return None
    if _has_a_game_word(post, words) and not _heads_a_list(post, words.sentence):
        return _NOTED
    return _NOTED if _follows_an_order(post, words) else None


def _in_a_clause(post: Post, words: Words, is_among_orders: bool) -> Finding | None:
    if ambiguous := _ambiguous(post, words):
        return ambiguous
    if is_among_orders and _is_a_counted_item(post, words):
        return _REFUSED
    may_be_an_order = counts_something_unknown(post.reader, words.text)
    return _NOTED if may_be_an_order or _has_a_game_word(post, words) else None


def _ambiguous(post: Post, words: Words) -> Finding | None:
    """Refuses a number of things that have several names, as in "let's do 2 more academies"."""
    sentence, passage = words.sentence, words.sentence.passage
    if sentence.is_question or passage.after_sheet or any(sentence.quoted):
        return None
    for at in words.places:
        count = count_at(sentence.tokens, at) if sentence.words[at].isdigit() else None
        noun = count[1] + (sentence.word(count[1]) in ("more", "new")) if count else 0
        why = which("one", post.reader.lexicon.ending_in(sentence.word(noun))) if count else None
        if why and not signs.has(words, *signs.TALK, signs.DENIED, signs.OTHERS, signs.HOLDING):
            return Finding("ambiguous_name", Verdict.REFUSE, why)
    return None


def _heads_a_list(post: Post, sentence: Sentence) -> bool:
    is_set_off = sentence.words[-1] == ":" or len(sentence.tokens) <= 3
    return sentence.is_heading and is_set_off and post.is_orders(sentence.passage.below)


def _is_a_short_line(post: Post, words: Words) -> bool:
    """Whether the words open a line, and could be an item: they are no heading, sum or farewell."""
    if not words or words.sentence.index or len(words.plain) > _LONGEST_LINE:
        return False
    is_chatter = words.first in _CHATTER or words.first in english.GREETINGS
    is_a_meter = words.first in post.reader.lexicon.labels
    return not (is_chatter or is_a_meter or words.sentence.passage.text.endswith(":"))


def _follows_an_order(post: Post, words: Words) -> bool:
    """Whether a short line that was not understood follows an order, and so may be one."""
    passage = words.sentence.passage
    if not _is_a_short_line(post, words):
        return False
    follows = not passage.follows_gap and post.is_orders(passage.above)
    return follows or bool(passage.bullet and post.touches_orders(passage))


def _has_a_game_word(post: Post, words: Words) -> bool:
    """Whether it has a verb or a thing of the game's, or does something to a rival."""
    reader, lexicon, sentence = post.reader, post.reader.lexicon, words.sentence
    for at in words.places:
        word, before = sentence.words[at], sentence.word(at - 1)
        if sentence.tokens[at].kind != "word" or word in lexicon.labels:
            continue
        if lexicon.is_verb(word) and not lexicon.takes_free_text(word):
            return True
        if seat := reader.seat_at(sentence.tokens, at):
            is_an_object = before.isalpha() and before not in english.OPENERS
            if seat.value != reader.seat and is_an_object and len(words.plain) > 3:
                return True
        elif lexicon.thing_at(sentence.tokens, at) or lexicon.gone.at(sentence.tokens, at):
            return True
    return False


def _is_a_counted_item(post: Post, words: Words) -> bool:
    """Whether it is shaped as "3 zeppelins" is, and is no price."""
    sentence, lexicon = words.sentence, post.reader.lexicon
    starts = [at for at in words.places if sentence.words[at] not in english.CLAUSE_ENDS]
    count = count_at(sentence.tokens, starts[0]) if starts and len(words.plain) <= 5 else None
    noun = sentence.word(count[1]) if count else ""
    if len(noun) < 3 or not noun.isalpha() or noun in lexicon.labels or noun in _CHATTER:
        return False
    if singular(noun) in lexicon.asides or singular(noun) in lexicon.folk:
        return False
    return sentence.words[starts[0]] not in ("a", "an", "one") or _has_a_game_word(post, words)


def _is_an_unknown_order(post: Post, words: Words) -> bool:
    """Whether a line with no order in it stands where an order should, and has the shape of one."""
    sentence, passage = words.sentence, words.sentence.passage
    if not _is_a_short_line(post, words) or _is_talk(post, words):
        return False
    if Values(post.reader, sentence).has_condition:
        return True
    if len(words.plain) <= 2 and headings.says_orders(words):
        return False
    is_first = passage.above and passage.above.is_heading and post.is_under_orders(passage)
    if passage.bullet:
        is_in_place = post.touches_orders(passage) or post.is_under_orders(passage)
        is_a_title = len(words.plain) == 1 and passage.text.endswith(".")
        is_a_remark = words.has_any(english.OURS) and not _has_a_game_word(post, words)
        return is_in_place and not is_a_title and not is_a_remark
    if not (is_first or post.touches_orders(passage)) or headings.heads_orders(post.reader, words):
        return False
    if count_at(sentence.tokens, 0) and words.first not in ("a", "an"):
        return True
    is_terse = len(words.plain) <= 4 and words.marks.isdisjoint({".", "!", ",", ":"})
    is_between = sum(map(post.is_orders, passage.touching)) == 2
    return is_terse and bool(is_first or is_between)


def _is_only_a_condition(post: Post, words: Words) -> bool:
    values = Values(post.reader, words.sentence)
    forms = post.reader.grammar.forms
    slots = ((form, slot) for form in forms for slot in form.slots if isinstance(slot, Condition))
    found = next((values.at(form, slot, 0) for form, slot in slots), None)
    return found is not None and found.end >= len(words.plain)


def _is_talk(post: Post, words: Words) -> bool:
    """Whether it is a question, a speech, a denial, a price or the end of the line above."""
    sentence, above = words.sentence, words.sentence.passage.above
    if sentence.is_question or sentence.words[0] in ('"', "(") or signs.has(words, signs.DENIED):
        return True
    is_wrapped = above is not None and may_be_wrapped(above.lines[-1], sentence.passage.text)
    return is_wrapped or not without_costs(post.reader, words).strip()
