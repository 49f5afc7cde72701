"""Dismissals of the game's words in passing. Each check returns why it is story, or None."""

import re

from .. import english
from ..match.candidates import Candidate
from ..text.words import Tense, singular
from . import headings, signs
from .context import Post
from .elsewhere import OWNED
from .refusals import follows_its_things
from .remarks import telling_tail
from .talk import SUBJECTS, is_a_request, is_terse
from .voices import Voice

_PASSING = "It only mentions it."
_BEING = english.word_set(
    """is are was were isnt arent wasnt seems seem sounds looks would could should might can cant
    costs cost takes means gives pays makes does doesnt has had wont beats"""
)
_NEW_CLAUSE = re.compile(r"\b(?:that|which|who|where|what|it|i|we|he|she|they|as)\b")
_BEING_MADE = re.compile(r"(?:is|are) (?:being |to be )?(?:\w+ed|\w+ing|laid|sunk|set|put)\b")
_PARTICIPLE = re.compile(r"\w+(?:ed|wn)\b|built|dug|sunk|laid|put")
_DETERMINERS = english.ARTICLES | english.word_set("this these those any every no of whose your")
_DEFINITE = english.ARTICLES - {"a", "an", "its"}
_BEFORE_A_NOUN = english.PREPOSITIONS - {"to", "out", "off", "up"} | {"between"}
_PLACING = english.PREPOSITIONS - english.word_set("up out down on into to for with")
_AFTER_A_BARE_VERB = english.PREPOSITIONS | english.OPENERS
_AFTER_A_BARE_VERB |= english.word_set("what whatever it them him her you")
_NO_PERSON = english.word_set("it that this which")
_OF_A_MEETING = english.word_set("round around in on over")
_ASKING_FOR = english.phrases("me (?:down )?(?:as|for) a$; (?:its|just|is) a$")
_WANTING = english.phrases(
    r"""wants?; like; gets?; getting; orders?; ordering; adds?; adding; takes?; taking; do; doing;
    go(?:ing)? \w+; grab; spends?; spending; invests?; puts?; start\w*; begins?; decrees?; give;
    commands?; lets?; also; plus; time for; needs?; just; please; another; more; new; knows?; uses?;
    picks?; picking; bring"""
)
_LONGEST_ITEM = 60
_FEWEST_RATINGS = 3
"""A post with this many is describing something."""


def talked_about(post: Post, candidate: Candidate) -> str | None:
    """It is what its sentence is about, as in "Huts are dear"."""
    match = candidate.match
    if candidate.governor.lead.has_any(SUBJECTS) or match.tense is Tense.PRESENT:
        return None
    if match.form.bare or (match.count and match.count.borrowed):
        return None
    last = candidate
    while last.following and last.following.governor is candidate.governor:
        last = last.following
    tail = _NEW_CLAUSE.split(signs.without_idioms(last.tail.said))[0].split()
    if _BEING.isdisjoint(tail[:4]) or _BEING_MADE.match(last.tail.said):
        return None
    return _PASSING


def used_as_a_noun(post: Post, candidate: Candidate) -> str | None:
    """Its verb is a noun, and for nothing that the writer asks for: "the raid on Gull"."""
    match, lead = candidate.match, candidate.lead
    if not lead or not match.opens_with_verb or post.voice(candidate) is not Voice.UNKNOWN:
        return None
    if _ASKING_FOR.search(lead.said) or (candidate.previous and lead.said == "a"):
        return None
    if lead.last in _DETERMINERS:
        return None if _is_an_asked_for_noun(candidate) else _PASSING
    if match.own_values:
        return None
    if lead.last in _BEFORE_A_NOUN:
        return None if match.tense is Tense.ING else _PASSING
    has_an_adjective = len(lead.plain) > 1 and lead.plain[-2] in ("a", "an")
    return _PASSING if has_an_adjective and match.tense is Tense.BASE else None


def _is_an_asked_for_noun(candidate: Candidate) -> bool:
    """Whether it is such as "we launch a raid on Gull" or "an offer of alliance"."""
    match, lead = candidate.match, candidate.lead.plain
    is_ours = not english.OURS.isdisjoint(lead[:-1]) or _WANTING.search(" ".join(lead[-2:-1]))
    if is_ours or lead[-1] == "of":
        return bool(match.found)
    is_a_work = match.tense is Tense.ING and match.count
    return bool(match.own_values and (lead[-1] in ("a", "an") or is_a_work))


def a_purpose(post: Post, candidate: Candidate) -> str | None:
    """It says what another order is for, as in "build ships to raid Gull"."""
    previous = candidate.previous
    if not previous or previous.match.missing or candidate.lead.said != "to":
        return None
    runs_on = candidate.clause_start == previous.match.end
    return "It is the purpose of another order." if runs_on else None


def only_named(post: Post, candidate: Candidate) -> str | None:
    """It is a thing without a verb, which nobody asks for."""
    match, governor = candidate.match, candidate.governor
    if match.verb or match.form.bare or match.has_condition:
        return None
    if candidate.is_an_aside or (candidate.following and follows_its_things(candidate.following)):
        return _PASSING
    if governor.match.verb:
        return None if match.count or not candidate.tail else _PASSING
    if _is_owned(candidate):
        return OWNED
    if candidate.tail.first == "instead":
        return None
    is_asked_for = _is_counted_out(post, candidate) if match.count else _is_chosen(post, candidate)
    return None if is_asked_for else _PASSING


def _is_owned(candidate: Candidate) -> bool:
    """Whether it is such as "we have 2 huts", and not "we have 2 huts dug"."""
    after = candidate.strays + candidate.tail
    if is_a_request(candidate) or _PARTICIPLE.match(after.said):
        return False
    return signs.has(candidate.governor.lead + after, signs.HOLDING)


def _is_counted_out(post: Post, candidate: Candidate) -> bool:
    """Whether a counted thing is a new one: "3 huts" may be, and "in a hut" is not."""
    governor, count = candidate.governor, candidate.match.count
    if post.is_listed(candidate) or (count and count.borrowed):
        return True
    lead = governor.lead
    if _WANTING.search(f"{governor.earlier.said} {lead.said} {governor.own.first}"):
        return True
    if lead.last in _DEFINITE:
        return False
    return governor.is_counted_exactly or not (lead.last in _PLACING or lead.has_any(_BEING))


def _is_chosen(post: Post, candidate: Candidate) -> bool:
    """Whether a thing with no count is an item of a list, or what the writer says they take."""
    match = candidate.match
    if candidate.strays.first in _BEING:
        return False
    if tail := telling_tail(post.reader, candidate):
        is_own = post.voice(candidate).is_the_writers and len(match.own_values) > 1
        return is_own and tail[0] in english.PREPOSITIONS
    if match.thing and candidate.lead.last in ("my", "our"):
        return False
    if len(match.names) > 1 and len(match.own_values) == len(match.found):
        return True
    is_priced = candidate.remarks and not post.is_in_a_list(candidate.passage)
    if post.is_listed(candidate) and not is_priced:
        return True
    if match.thing:
        return False
    verbs = [word for word in candidate.lead.plain if word not in english.PREPOSITIONS]
    is_labelled = candidate.label and headings.is_a_section(post.reader, candidate.label)
    return bool(is_labelled or _WANTING.search(" ".join(verbs[-1:])))


def no_description(post: Post, candidate: Candidate) -> str | None:
    """It is names that need no verb, but stray ones, and no part of a description."""
    match, previous = candidate.match, candidate.previous
    if match.verb or not match.form.bare or candidate.is_an_aside:
        return None
    if match.ratings and post.ratings >= _FEWEST_RATINGS:
        return None
    is_an_effect = previous and not previous.match.form.bare and not previous.match.missing
    if is_an_effect and candidate.governor is not candidate:
        return _PASSING
    if post.is_listed(candidate) and not candidate.tail and not candidate.remarks:
        return None if len(candidate.passage.sentences) == 1 or post.ratings else _PASSING
    return (
        None if post.ratings >= _FEWEST_RATINGS and _is_pointed_out(post, candidate) else _PASSING
    )


def _is_pointed_out(post: Post, candidate: Candidate) -> bool:
    """Whether a name has a capital letter, a word such as "powers", or a verb of wanting."""
    fillers = post.reader.lexicon.fillers(candidate.match.form)
    if fillers.intersection(map(singular, candidate.sentence.whole.plain)):
        return True
    if candidate.match.start > 0 and candidate.own.text.split()[0].istitle():
        return True
    return bool(_WANTING.search(candidate.lead.said)) and not telling_tail(post.reader, candidate)


def a_figure_of_speech(post: Post, candidate: Candidate) -> str | None:
    """Its verb has an object of the game's, but the sentence goes on to something else."""
    match, own = candidate.match, list(candidate.match.own_values.values())
    if not match.verb or not own or _is_plainly_an_item(post, candidate):
        return None
    if match.has_typo and not post.is_listed(candidate):
        return _PASSING
    if not _rest_of(post, candidate):
        return None
    if match.has_typo or (match.thing and match.thing.plural and not match.count):
        return _PASSING
    is_everyday = not match.form.prose and (post.is_prose(candidate) or not match.verb.main)
    is_slight = len(own) == 1 and len(match.used) < 4 and not own[0].cued
    return _PASSING if is_everyday and is_slight and own[0].value not in post.reader.seats else None


def a_bare_verb(post: Post, candidate: Candidate) -> str | None:
    """Its verb has no object of the game's, and nothing else shows that it is an order."""
    match, form = candidate.match, candidate.match.form
    if not match.verb or match.own_values or _is_plainly_an_item(post, candidate):
        return None
    tail, is_a_phrase = _rest_of(post, candidate), len(match.used) > 1
    if form.verb == "pass":
        return None if _is_a_pass(post, candidate, tail) else _PASSING
    if _is_nobodys_deed(candidate):
        return _PASSING
    if tail and tail[0] not in _AFTER_A_BARE_VERB:
        return None if is_a_phrase and form.prose else _PASSING
    if match.verb.main and post.is_listed(candidate) and post.says_now(candidate):
        return None
    if form.prose and not form.slots and not form.risky:
        return _PASSING if _OF_A_MEETING.intersection(tail[:1]) else None
    is_aimed = any(value not in ("max", "all") for value in match.args.values())
    if is_aimed or (is_a_phrase and form.prose) or _is_in_good_company(post, candidate):
        return None
    is_told = match.tense is Tense.PRESENT or post.voice(candidate).is_the_writers
    if match.verb.main and form.prose and candidate.lead and not tail:
        is_told = True
    return None if is_told and (match.verb.main or is_a_phrase or not tail) else _PASSING


def _is_nobodys_deed(candidate: Candidate) -> bool:
    """Whether no person does it, as in "that hits", "18 hits" and "the wheel is broken"."""
    match, lead = candidate.match, candidate.lead
    if match.tense is Tense.PAST:
        return lead.last in _BEING and len(match.used) == 1
    subject = [word for word in lead.plain if word not in english.OPENERS and word[-2:] != "ly"]
    return bool(subject) and (subject[-1] in _NO_PERSON or subject[-1].isdigit())


def _rest_of(post: Post, candidate: Candidate) -> list[str]:
    tail = telling_tail(post.reader, candidate)
    return [] if english.FILLERS.issuperset(tail) else tail


def _is_plainly_an_item(post: Post, candidate: Candidate) -> bool:
    """Whether it is a short line of a list, or a game's own verb that opens a short line."""
    match, passage, after = candidate.match, candidate.passage, candidate.tail.first
    if len(passage.text) < _LONGEST_ITEM and post.is_in_a_list(passage):
        return True
    if post.is_listed(candidate) and (headings.says_orders(candidate.label) or after == "because"):
        return True
    if not (match.verb and match.verb.main and post.is_listed(candidate) and is_terse(candidate)):
        return False
    is_a_call = candidate.sentence.word(match.end) == "," or after in ("for", "on", "up")
    return not is_a_call and (not after or after in english.PREPOSITIONS)


def _is_a_pass(post: Post, candidate: Candidate, tail: list[str]) -> bool:
    lead = candidate.lead
    is_own = post.voice(candidate).is_the_writers or not lead or _ASKING_FOR.search(lead.said)
    is_for_the_round = len(candidate.match.used) > 1 or post.says_now(candidate)
    return bool(is_own) and (not tail or is_for_the_round or tail[0] in ("as", "for"))


def _is_in_good_company(post: Post, candidate: Candidate) -> bool:
    """Whether it is set apart as orders are, or the post has others that are firmer."""
    match = candidate.match
    if candidate.in_brackets and not candidate.lead:
        return True
    if match.takes_conditions and is_terse(candidate) and candidate.earlier.first == "if":
        return True
    is_main = match.verb is not None and match.verb.main
    return post.ratings >= _FEWEST_RATINGS or (is_main and post.has_firm_orders)
