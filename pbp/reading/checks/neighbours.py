"""Doubts from the sentences around an order. Each check returns why to ask, or None."""

import re

from .. import english
from ..match.candidates import Candidate
from ..match.values import Values
from ..result import excerpt
from ..structure.lines import Box
from ..structure.passages import Passage, Sentence, Words
from ..structure.wrapping import WRAP, is_unfinished, may_be_wrapped
from . import headings, signs
from .context import Post
from .placement import has_own_label
from .remarks import is_refusal
from .voices import Voice
from .wording import STORY, is_an_excused_pass

_LONGEST_LIST = 40
_LONGEST_TITLE = 14
_NEARBY = 6
_TAKEN_BACK = "you may have taken it back"
_AFTERTHOUGHT = re.compile(r"(?:(?:but|only|that is|well) )*(?:if|unless|provided|assuming)\b")
_AS_ONE_CAN = re.compile(r"\bas (?:i|we|he|she|they) can$", re.IGNORECASE)
_POINTS_AHEAD = english.phrases("this; these; here; heres; following; below; like so; as follows")
_POINTS_BACK = re.compile(r"(?:but |the )?(?:this|these|that|thats|those|above)\b")
_THE_PLAN = re.compile(
    r"^(?:(?:very well|right|ok|okay|so|fine|well) )*(?:here is|heres) (?:the|my|our) "
    r"(?:(?:whole|full|new|real|final|revised) )?plan(?: afresh| again| in full| then)?$"
)
_MODALS = english.word_set("would i'd we'd could should might")


def after_a_lead_in(post: Post, candidate: Candidate) -> str | None:
    """The sentence above its list runs into it, or may introduce it as something else."""
    passage = candidate.passage
    if not post.is_listed(candidate) or post.is_under_orders(passage):
        return None
    if has_own_label(post, candidate) or passage.box is Box.TICKED:
        return None
    first = _first_of_list(post, passage)
    above = first.sentences[0].before
    if not above or (above.is_heading and first.heading and not is_unfinished(above.text)):
        return None
    if _runs_into(post, above.passage, first):
        return "it may be the end of the sentence above it"
    if not post.is_orders(above.passage) and _introduces_talk(post, above, not first.follows_gap):
        return f'it may belong under "{excerpt(above.text, 60)}"'
    return None


def _first_of_list(post: Post, passage: Passage) -> Passage:
    for _ in range(_LONGEST_LIST):
        above = passage.above
        if not above or passage.follows_break or is_unfinished(above.lines[-1]):
            break
        is_an_item = (above.bullet and passage.bullet) or _is_a_field(above)
        if not post.is_orders(above) and (passage.follows_gap or not is_an_item):
            break
        passage = above
    return passage


def _is_a_field(passage: Passage) -> bool:
    """Whether it is a short line of a form, as "Age: 34" is."""
    label, _, value = passage.text[:80].partition(": ")
    return bool(value) and len(label.split()) <= 2 and not signs.has(label.lower(), *signs.TALK)


def _runs_into(post: Post, above: Passage, passage: Passage) -> bool:
    line = above.lines[-1]
    if post.is_orders(above) and line.endswith((",", "and", "then")):
        return False
    if _AS_ONE_CAN.search(line[-20:]):
        return False
    if is_unfinished(line):
        return True
    if passage.follows_gap or not may_be_wrapped(line, passage.text):
        return False
    is_talk = signs.has(above.sentences[-1].whole, *signs.TALK, signs.DENIED, signs.OTHERS)
    return is_talk or not _opens_a_list(post, passage)


def _opens_a_list(post: Post, passage: Passage) -> bool:
    """Whether it is a short command above another, which no mail program would have wrapped so."""
    below = passage.below
    if not below or below.follows_gap or not post.is_orders(below) or len(passage.text) >= WRAP:
        return False
    first = post.findings.in_sentence(passage.sentences[0])[:1]
    return any(post.fills_line(one) and not one.match.form.risky for one in first)


def _introduces_talk(post: Post, sentence: Sentence, touches: bool) -> bool:
    words = sentence.whole
    if _stands_by_itself(post, sentence):
        return False
    points = bool(_POINTS_AHEAD.search(signs.without_idioms(words.said)))
    if sentence.is_question:
        return touches or points
    if signs.has(words, signs.ADVICE) and signs.has(words, signs.OTHERS):
        return True
    is_open_ended = sentence.words[-1].isalnum() and (touches or len(words.plain) <= _LONGEST_TITLE)
    if not (points or is_open_ended or (touches and not sentence.passage.bullet)):
        return False
    if signs.has(words, *signs.ELSEWHEN, signs.ADVICE, signs.REPORTED) or words.has_any(_MODALS):
        return True
    if signs.has(" ".join(words.plain[:3]), signs.CONDITION):
        return True
    is_supposed = touches and signs.has(words, signs.SUPPOSED, signs.UNSURE)
    return is_supposed or signs.names_rival(post.reader, words)


def _stands_by_itself(post: Post, sentence: Sentence) -> bool:
    """Whether it introduces nothing: it is an apology, a speech, or has an order of its own."""
    words = sentence.whole
    if sentence.words[-1] == '"' or signs.is_an_excuse(words) or _THE_PLAN.search(words.said):
        return True
    if post.is_only_of_a_pact(sentence):
        return True
    if words.first in english.NEGATIONS | english.CANCELS and post.findings.in_sentence(sentence):
        return True
    return headings.heads_orders(post.reader, words) or Values(post.reader, sentence).has_condition


def after_a_frame(post: Post, candidate: Candidate) -> str | None:
    """The story before it may make a dream, a plan or a letter of it."""
    if post.is_listed(candidate) or post.says_now(candidate) or is_an_excused_pass(candidate):
        return None
    is_imperative = post.voice(candidate) is Voice.NOBODY
    # "Dig" may answer the question before it. "Also dig" does not.
    is_added = is_imperative and bool(signs.ADDING.match(candidate.lead.said))
    sentence = candidate.sentence.before
    for _ in range(_NEARBY):
        if not sentence:
            break
        words = sentence.whole
        frames = (sentence.is_question and not is_added) or signs.has(words, *signs.TALK)
        frames = frames or (is_imperative and signs.addresses_another(post.reader, words))
        if frames and not signs.APOLOGY.search(words.said):
            return STORY
        sentence = sentence.before
    return None


def before_an_afterthought(post: Post, candidate: Candidate) -> str | None:
    """The sentence after it, or after its list, may take it back or explain it away."""
    sentence = _after_the_list(post, candidate)
    if not sentence or (sentence.is_heading and sentence.words[-1] == ":"):
        return None
    words, passage = sentence.whole, sentence.passage
    touches = sentence.index > 0 or not passage.follows_gap
    if touches and sentence is candidate.sentence.after and _qualifies(post, sentence):
        return _TAKEN_BACK
    if "above" in words.plain and signs.has(words, signs.RETRACTION):
        return _TAKEN_BACK
    if post.is_under_orders(candidate.passage):
        return None
    if touches and sentence.is_question and (passage.bullet or words.first == "or"):
        return "the list that it is in ends in a question"
    return "what follows may explain it away" if _looks_back(words) else None


def _after_the_list(post: Post, candidate: Candidate) -> Sentence | None:
    sentence = candidate.sentence.after
    for _ in range(_LONGEST_LIST):
        opening = post.findings.in_sentence(sentence)[:1]
        if not sentence or sentence.is_question or not any(map(post.is_listed, opening)):
            break
        sentence = sentence.after
    return sentence


def _qualifies(post: Post, sentence: Sentence) -> bool:
    """Whether it takes back or hedges what was just said: "Just kidding.", "Unless they pay."."""
    words = sentence.whole
    if signs.has(words, signs.RETRACTION) or is_refusal(words):
        return True
    if post.findings.in_sentence(sentence):
        return False
    if len(words.plain) <= 4 and (signs.LATER.match(words.said) or signs.has(words, signs.UNSURE)):
        return True
    is_one_clause = words.marks.isdisjoint({",", ":"}) and len(words.plain) < 9
    return is_one_clause and bool(_AFTERTHOUGHT.match(words.said))


def _looks_back(words: Words) -> bool:
    """Whether it begins by pointing at what was just said, as "That was last round" does."""
    if "^" not in words.marks and not _POINTS_BACK.match(signs.NOW.sub("_", words.said)):
        return False
    is_supposed = not {"would", "i'd", "we'd", "plan"}.isdisjoint(words.plain[:7])
    explains = signs.has(words, signs.EARLIER, signs.ADVICE, signs.REPORTED, signs.RETRACTION)
    return is_supposed or explains
