"""From a post's passages to its orders, questions, problems and notes."""

from collections.abc import Sequence
from dataclasses import replace

from . import english, limits, revisions
from .checks import check, refusals, signs
from .checks.context import Post
from .checks.leftovers import leftovers
from .match.candidates import Candidate
from .result import Explanation, Finding, Inquiry, Note, Problem, Question, Reading, Verdict
from .revisions import Judged, Standing
from .structure import inquiries
from .structure.passages import Passage, Sentence, Words

_OPENS_AN_ADDITION = english.word_set("and plus ps")
_LONGEST_REVISION = 14
"""In tokens: a sentence that is wholly such as "No wait, make it four"."""
_LONGEST_HEADING = 60


def judge(post: Post, passages: Sequence[Passage], reading: Reading) -> None:
    """Gives every candidate, and every other mention of the game, its place in `reading`."""
    standing = Standing(post)
    parts: dict[Sentence, list[Judged | Explanation]] = {}
    for sentence in post.findings.by_sentence:
        is_short = len(sentence.tokens) <= _LONGEST_REVISION
        is_a_revision = is_short and revisions.apply(standing, sentence.whole)
        parts[sentence] = [] if is_a_revision else _judge(standing, sentence)
        is_read = is_a_revision or post.findings.in_sentence(sentence)
        if not is_read and len(reading.unread) < limits.NOTES:
            reading.unread.append(sentence.whole.text)
    for part in _in_sequence([part for found in parts.values() for part in found]):
        if isinstance(part, Judged):
            _enter_candidate(post, part, reading)
        else:
            _enter_leftover(part, reading)
        limits.check_orders(len(reading.orders) + len(reading.questions) + len(reading.problems))
    given = [one for one in standing.live if not one.superseded]
    reading.cancels = standing.cancels
    reading.adds |= standing.recounts or any(_is_added(post, one) for one in given)
    reading.instead = any("instead" in one.candidate.sentence.words for one in given[:1])
    reading.noted = _without_repeats(reading.noted)
    reading.inquiries = _inquiries(post)
    story = (p for p in passages if _is_story(post, p, parts.get(p.sentences[0])))
    reading.story = _joined(list(story))


def _in_sequence(parts: list[Judged | Explanation]) -> list[Judged | Explanation]:
    """The parts with each correction in its order's place, since orders are paid for in turn.

    The swaps run as the post is read, so a correction of a correction gets the first one's place.
    """
    places = {id(part): place for place, part in enumerate(parts)}
    for new in parts:
        if isinstance(new, Judged) and (old := new.corrects):
            places[id(new)], places[id(old)] = places[id(old)], places[id(new)]
    return sorted(parts, key=lambda part: places[id(part)])


def _inquiries(post: Post) -> list[Inquiry]:
    """The post's first questions. One in the free text of an order belongs to that order."""
    found: dict[str, Inquiry] = {}
    for sentence in post.findings.by_sentence:
        candidates = post.findings.in_sentence(sentence)
        asking = inquiries.asking_in(sentence)
        if not asking or any(one.match.has_free_text and not one.earlier for one in candidates[:1]):
            continue
        inquiry = inquiries.as_inquiry(sentence, asking)
        if not any(inquiry.text in earlier for earlier in found):
            whole = [one.match for one in candidates if not one.match.is_amiss]
            spelt_out = [match for match in whole if match.verb or match.count]
            orders = tuple(match.order() for match in spelt_out if match.start >= asking.start)
            found[inquiry.text] = replace(inquiry, orders=orders)
        if len(found) == limits.INQUIRIES:
            break
    return list(found.values())


def _judge(standing: Standing, sentence: Sentence) -> list[Judged | Explanation]:
    post = standing.post
    judged: list[Judged] = []
    applied: set[int] = set()
    for candidate in post.findings.in_sentence(sentence):
        if not judged and _apply(standing, candidate.earlier):
            applied.update(candidate.earlier.places)
        judged.append(Judged(candidate, check(post, candidate)))
        revisions.add(standing, judged[-1])
        limits.check_orders(len(standing.live))
        after = candidate.tail + candidate.remarks
        if after and (revisions.apply(standing, after) or _apply(standing, after)):
            applied.update(after.places)
    revisions.doubt_what_it_edits(standing, sentence, judged)
    left = (pair for pair in leftovers(post, sentence) if applied.isdisjoint(pair[0].places))
    return [*judged, *(_explained(words, finding) for words, finding in left)]


def _apply(standing: Standing, words: Words) -> bool:
    return any(revisions.apply(standing, piece) for piece in words.pieces)


def _explained(words: Words, finding: Finding) -> Explanation:
    text = words.text.lstrip(",;&+/ ").removeprefix("and ")
    return Explanation(text, None, finding.verdict, [finding])


def _enter_candidate(post: Post, judged: Judged, reading: Reading) -> None:
    candidate, verdict, source = judged.candidate, judged.verdict, judged.candidate.source
    order = None if candidate.match.is_amiss else candidate.match.order()
    clause = candidate.clause.text
    reading.explanations.append(Explanation(source, order, verdict, judged.findings, clause))
    if judged.superseded:
        return
    if verdict is Verdict.NOTE:
        offered = order if _is_worth_offering(judged) else None
        if not order and _goes_on_from_an_order(candidate):
            source = clause
        reading.noted.append(Note(source, offered, judged.why, post.is_prose(candidate)))
    elif not order:
        text = clause if candidate.previous or candidate.following else source
        why, offer = refusals.fault_in(post.reader, candidate)
        reading.problems.append(Problem(text, why, offer.text if offer else None, offer))
    elif judged.is_an_echo:  # The judge puts no question about an order that stands already.
        why = "Your list has the same order, so I counted it once. A yes adds a second."
        reading.problems.append(Problem(source, why, order.text, order))
    elif verdict is Verdict.ASK:
        reading.questions.append(Question(order, source, judged.why))
    else:
        reading.orders.append(order)
        if post.is_prose(candidate):
            reading.heard[order.text] = source


def _goes_on_from_an_order(candidate: Candidate) -> bool:
    """Whether it has a verb of its own after a whole order, whose quotation would hide it."""
    first = candidate.governor.match
    return bool(candidate.match.verb and not first.is_amiss and (first.verb or first.count))


def _is_worth_offering(judged: Judged) -> bool:
    """Whether the words say enough for an order. A thing that is only named gives no count."""
    match = judged.match
    fired = {finding.check for finding in judged.findings}
    is_addressed = judged.candidate.is_spoken or judged.candidate.lead.last == "your"
    if "no_count" in fired or ("used_as_a_noun" in fired and is_addressed):
        return False
    if match.verb or match.count or match.form.bare:
        return True
    return not match.thing and len(match.found) > 1


def _enter_leftover(explanation: Explanation, reading: Reading) -> None:
    reading.explanations.append(explanation)
    why = explanation.findings[0].why
    if explanation.verdict is Verdict.REFUSE:
        reading.problems.append(Problem(explanation.text, why))
    else:
        reading.noted.append(Note(explanation.text, None, why))


def _without_repeats(notes: list[Note]) -> list[Note]:
    """The notes, with words that have no order named only if no other note shows them.

    Past the limit, those that have no order are the first to go.
    """
    shown = {note.text for note in notes if note.order}
    unique = {(note.text, note.order and note.order.text): note for note in notes}
    kept = [note for note in unique.values() if note.order or note.text not in shown]
    if len(kept) > limits.NOTES:
        kept.sort(key=lambda note: note.order is None)
    return kept[: limits.NOTES]


def _is_added(post: Post, judged: Judged) -> bool:
    """Whether an order is marked as an addition to those of an earlier post."""
    candidate, heading = judged.candidate, judged.candidate.passage.heading
    marks = [candidate.earlier + candidate.label + candidate.lead + candidate.tail]
    if heading and post.heads_orders(heading):
        marks.append(heading.words)
    if any(signs.ADDING.search(words.said) for words in marks):
        return True
    return candidate.passage.sentences[0].words[0] in _OPENS_AN_ADDITION


def _is_story(post: Post, passage: Passage, opening: list[Judged | Explanation] | None) -> bool:
    """Whether a passage is neither orders, nor meant as orders, nor the heading of orders.

    `opening` is what its first sentence has; None if that is an order's free text.
    """
    if opening is None or any(part.verdict is Verdict.REFUSE for part in opening[:1]):
        return False
    if opening and isinstance(opening[0], Judged):
        return opening[0].match.is_amiss or post.is_prose(opening[0].candidate)
    is_a_title = passage.is_heading and len(passage.text) <= _LONGEST_HEADING
    return not (is_a_title and passage.below and post.heads_orders(passage.below.heading))


def _joined(passages: list[Passage]) -> str:
    """The passages as they were typed, with an empty line between paragraphs."""
    pieces = []
    for last, passage in zip([None, *passages], passages, strict=False):
        runs_on = last is passage.above and not passage.follows_gap and not passage.bullet
        pieces += ["\n" if runs_on else "\n\n", "\n".join(passage.lines)]
    return "".join(pieces).strip()
