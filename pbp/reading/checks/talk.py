"""Dismissals of talk about an order. Each check returns why it is story, or None."""

import re

from .. import english
from ..match.candidates import Candidate
from ..result import Subject
from ..structure.inquiries import asking_in
from ..structure.passages import Sentence, Words
from ..text.words import Tense
from . import signs
from .context import Post
from .remarks import is_refusal
from .voices import Voice, is_courtesy

SUBJECTS = english.word_set("i we i'll we'll im we're they he she my our")
_WRITERS = english.word_set("i we im we're i'll we'll")
_BEFORE_A_SUBJECT = english.word_set("that will shall would do does to say said if")
_LATER, _EARLIER = "It speaks of a later round.", "It speaks of the past."
_ANOTHERS = "It speaks of what another does."
_REACH = 30
_REQUEST = english.phrases(
    r"(?:could|can|would|will) (?:you|u); (?:could|can|may) (?:i|we) (?:\w+ )?(?:get|have|order)"
)
_FOR_THE_WRITER = english.phrases("(?:have|for|put) (?:me|my|us)")
_ABOUT_IT = english.word_set("explain tell say check know confirm clarify how what whether if")
_FIRM_CONDITION = english.phrases(r"if; unless; whether; in case; ^should \S+; or else")
_UNDONE = english.phrases(
    "(?:had|did(?! (?:mean|intend))|been); (?:was|were) (?:going|gonna|about)"
)
_PURPOSE = re.compile(r"\b(?:to|for|that|which|like|as)\b")
_HEDGE = re.compile(r"\b(?:if|when|once|after|maybe|probably|unless|not)\b")


def own_lead(candidate: Candidate) -> Words:
    """The lead from its last subject: in "not being fools we dig", nothing denies the digging."""
    lead, sentence = candidate.governor.lead, candidate.sentence
    subjects = [at for at in lead.places if sentence.words[at] in SUBJECTS]
    if not subjects or subjects[-1] - lead.places[0] < 3:
        return lead
    if sentence.word(subjects[-1] - 1) in _BEFORE_A_SUBJECT:
        return lead
    return sentence.part(at for at in lead.places if at >= subjects[-1])


def _scope(candidate: Candidate) -> Words:
    """Its clause's other words, and those of the clauses that lead up to it."""
    governor, sentence = candidate.governor, candidate.sentence
    start = governor.clause_start
    floor = max(0, start - _REACH)
    while start > floor and not _starts_afresh(sentence, start - 1):
        start -= 1
    ahead, other = set(range(start, governor.clause_start)), governor.previous
    while other and other.match.end > start:
        ahead -= set(other.match.used)
        other = other.previous
    return sentence.part(sorted(ahead)) + governor.label + governor.lead + candidate.strays


def _starts_afresh(sentence: Sentence, at: int) -> bool:
    """Whether the word cuts off what came before it, as "but" does, and "so much" does not."""
    is_a_measure = sentence.words[at] == "so" and sentence.word(at + 1) in ("much", "many")
    return sentence.words[at] in english.TURNS | {";", '"'} and not is_a_measure


def is_terse(candidate: Candidate) -> bool:
    """Whether it is an imperative on a short line of its own."""
    passage = candidate.passage
    return len(passage.sentences) == 1 and len(passage.text) < 70 and not candidate.lead


def is_a_request(candidate: Candidate) -> bool:
    """Whether it asks for the order, as "Could I get a hut?" does, and not about it."""
    words = candidate.sentence.whole
    if words.has_any(_ABOUT_IT):
        return False
    if words.has_any(english.THANKS) and words.has_any(("could", "can", "may")):
        return True
    is_for_the_writer = candidate.governor.match.count or _FOR_THE_WRITER.search(words.said)
    return bool(is_for_the_writer and _REQUEST.search(words.said))


def asked(post: Post, candidate: Candidate) -> str | None:
    """It is in a question, and is neither a request nor an item that a question follows."""
    if not candidate.sentence.is_question or is_a_request(candidate):
        return None
    is_asked_later = candidate.match.found and len(candidate.remarks.plain) > 2
    if post.is_listed(candidate) and (is_asked_later or post.is_under_orders(candidate.passage)):
        return None
    return "It is a question."


def inquired_about(post: Post, candidate: Candidate) -> str | None:
    asking = asking_in(candidate.sentence)
    if not asking or asking.may_be_an_order or asking.subject is Subject.LEAVING:
        return None
    is_a_topic = candidate.match.start > asking.start and not candidate.match.has_free_text
    return "It is a question." if is_a_topic else None


def denied(post: Post, candidate: Candidate) -> str | None:
    """A negation governs it, or a plain no or a retraction follows it."""
    if candidate.governor is not candidate and _escapes_a_negation(candidate):
        return None
    lead = own_lead(candidate).plain
    if not {"is", "are", "can"}.isdisjoint(lead[-2:]):
        lead = lead[-2:]  # In "those who cannot fight are digging", nothing denies the digging.
    remarks = candidate.remarks.pieces[:1]
    is_denied = signs.has(" ".join([*lead, *candidate.strays.plain]), signs.DENIED)
    if is_denied or any(map(is_refusal, remarks)):
        return "You say that you do not."
    after = [candidate.tail, *(remark for remark in remarks if remark.is_set_off)]
    return "You took it back." if any(signs.has(w, signs.RETRACTION) for w in after) else None


def _escapes_a_negation(candidate: Candidate) -> bool:
    """Whether it begins afresh: "don't dig, sow" does, and "don't dig, sow or reap" does not."""
    is_in_a_series = not {"or", "nor"}.isdisjoint(candidate.sentence.words)
    return "instead" in candidate.tail.plain or (
        "," in candidate.earlier.marks and not is_in_a_series
    )


def elsewhen(post: Post, candidate: Candidate) -> str | None:
    """It is of another time. The time of a purpose, as in "to eat next round", is not its own."""
    if post.says_now(candidate):
        return None
    said = _words_of_time(candidate)
    if signs.has(said, signs.LATER):
        return _LATER
    if signs.has(said, signs.EARLIER):
        return _EARLIER
    if candidate.match.form.bare:  # A description may be told in any tense.
        return None
    is_past = signs.has(own_lead(candidate), _UNDONE) or _is_told_as_done(post, candidate)
    return _EARLIER if is_past else None


def _words_of_time(candidate: Candidate) -> str:
    """The words in which the order's own time would be given."""
    lead = candidate.governor.lead
    said = [(lead + candidate.strays).said, _PURPOSE.split(candidate.tail.said)[0]]
    # A long clause has a time of its own, unless the order takes its subject from there.
    longest = 5 if lead or not candidate.match.verb else _REACH
    for clause in _scope(candidate).pieces:
        if len(clause.plain) <= longest and not signs.APOLOGY.search(clause.said):
            said.append(clause.said)
    for remark in candidate.remarks.pieces[:1]:
        time = _HEDGE.split(remark.said)[0].removeprefix("for")
        if len(time.split()) <= 3 and not signs.ARRIVAL.search(time):
            said.append(remark.said)
    return " ".join(said)


def _is_told_as_done(post: Post, candidate: Candidate) -> bool:
    """Whether the past tense tells of the past. A story may also be told in it as it happens."""
    first, lead = candidate.governor.match, own_lead(candidate)
    is_past = (candidate.match.tense or first.tense) is Tense.PAST or lead.has_any(("was", "were"))
    is_passive = first.verb_at > first.start or lead.has_any(("is", "are", "be"))
    if not is_past or is_passive or post.is_listed(candidate):
        return False
    if lead.has_any(("i", "ive", "weve")) or post.has_list or post.looks_back:
        return True
    return not candidate.match.own_values


def conditional(post: Post, candidate: Candidate) -> str | None:
    """It depends on something, is a threat, or is the second of two things that might be done."""
    match, lead = candidate.match, candidate.governor.lead
    if match.takes_conditions and (is_terse(candidate) or post.is_in_a_list(candidate.passage)):
        return None
    if signs.says_now(lead) and not signs.has(lead, signs.CONDITION):
        return None
    said = _scope(candidate).said
    if not post.is_listed(candidate) or post.voice(candidate) is not Voice.NOBODY:
        said = f"{said} {_PURPOSE.split(candidate.tail.said)[0]}".strip()
    # In a story, "when" and "once" only tell the time, unless the deed is yet to come.
    is_to_come = not lead or lead.has_any(("will", "i'll", "we'll", "shall"))
    is_to_come = is_to_come and match.tense is not Tense.PAST and not match.form.bare
    if candidate.earlier.last == "or" or signs.has(said, _FIRM_CONDITION):
        return "It depends on something."
    return "It depends on something." if is_to_come and signs.has(said, signs.CONDITION) else None


def supposed(post: Post, candidate: Candidate) -> str | None:
    """It is a wish, a piece of advice, or what someone said."""
    if is_a_request(candidate) or (post.is_listed(candidate) and post.says_now(candidate)):
        return None
    words = own_lead(candidate) + candidate.strays
    if post.says_now(candidate) and words.has_any(("plan",)) and words.has_any(english.OURS):
        return None
    # A rule for a fight is often put with "should": "if hurt, she should run".
    if candidate.match.has_condition:
        return "It is advice." if signs.has(words, signs.ADVICE) else None
    if signs.has(words, signs.SUPPOSED, signs.UNSURE, signs.ADVICE, signs.REPORTED):
        return "It speaks of what might be, or of what was said."
    is_reported = any(signs.has(r, signs.REPORTED) for r in candidate.remarks.pieces[:1])
    if is_reported and not post.is_in_a_list(candidate.passage) and post.is_listed(candidate):
        return "It speaks of what was said."
    return None


def anothers_deed(post: Post, candidate: Candidate) -> str | None:
    """Another seat does it, or is told to."""
    reader, match, lead = post.reader, candidate.match, own_lead(candidate)
    if reader.seat in match.args.values() and not post.is_listed(candidate):
        return _ANOTHERS if match.form.risky else None
    if is_a_request(candidate):
        return None
    if _rival_acts(post, lead) or ("@" in lead.marks and not is_courtesy(reader, lead)):
        return _ANOTHERS
    if signs.has(lead, signs.OTHERS) and not _is_the_writers_word(candidate, lead):
        return _ANOTHERS
    if lead.has_any(english.OURS) or match.form.bare:
        return None
    if _calls_on_a_rival(post, candidate):
        return "It is said to another player."
    before = candidate.sentence.before
    if before and "they" in lead.plain:
        is_of_others = _rival_acts(post, before.whole) or signs.has(before.whole, signs.OTHERS)
        return _ANOTHERS if is_of_others else None
    return None


def _is_the_writers_word(candidate: Candidate, lead: Words) -> bool:
    """Whether "you" are the writer's own people, or the object, as in "I send you an offer"."""
    if candidate.is_spoken or lead.said.endswith("you shall"):
        return True
    return lead.first in SUBJECTS and lead.last in english.ARTICLES | {"your"}


def _rival_acts(post: Post, words: Words) -> bool:
    """Whether a rival is named, and is neither an object nor called on, as in "Gull, I ..."."""
    sentence = words.sentence
    for at in words.places:
        rival, before = post.reader.rival_at(sentence.tokens, at), sentence.word(at - 1)
        follows_a_verb = at - 2 in words.places and before.endswith("s")
        is_an_object = follows_a_verb or (before in english.PREPOSITIONS and before != "of")
        if rival and not is_an_object and sentence.word(rival.end) not in _WRITERS:
            return True
    return False


def _calls_on_a_rival(post: Post, candidate: Candidate) -> bool:
    if post.voice(candidate) is not Voice.NOBODY or post.is_in_a_list(candidate.passage):
        return False
    fillers = post.reader.lexicon.fillers(candidate.match.form)
    clauses = (*_scope(candidate).pieces, *candidate.remarks.pieces)
    calls = (words for words in clauses if len(words.plain) <= 2 and not words.has_any(fillers))
    return any(signs.names_rival(post.reader, words) for words in calls)
