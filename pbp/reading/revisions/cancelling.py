"""Words that take orders back: "cancel the huts", "don't dig", "scratch that"."""

import re

from ...budget import spend
from .. import english
from ..checks import signs
from ..checks.context import Post
from ..match.candidates import Candidate
from ..result import Cancel
from ..structure.passages import Words
from ..text.words import Tense
from .standing import Judged, Standing

_CANCELLING = re.compile(
    rf"(?:(?:i|we) )?(?:{'|'.join(sorted(english.CANCELS))}|call off)(?: about)?"
)
_FORBIDDING = re.compile(r"(?:dont|do not|no|not|never)(?: need to)?")
_THAT_ONE = re.compile(r"\b(?:that|this|last) one\W{0,3}$", re.IGNORECASE)
_SMALL_WORDS = english.ARTICLES | english.word_set("that those all any more of order orders")
_ALL = english.word_set("all everything orders")
_WHAT_WAS_SAID = _ALL | english.word_set(
    "order turn that those these them it this post last previous above"
)


def cancel(standing: Standing, judged: Judged) -> bool:
    """Applies a candidate that takes an order back. False if it is no such thing."""
    found = _as_a_cancel(standing.post, judged.candidate)
    if not found:
        return False
    spend(2 * len(standing.live))
    covered = [one for one in standing.live if found.covers(one.match.order())]
    for one in covered:
        if found.quiet:
            standing.set_aside(one, "cancelled")
        else:
            standing.withdraw(one, "cancelled")
    if not covered:
        standing.cancels.append(found)
    judged.findings = []
    judged.supersede("cancels", "It takes an order back.")
    return True


def cancel_in_general(standing: Standing, words: Words) -> bool:
    """Applies "scratch that" or "cancel everything". False if the words are neither."""
    said = [word for word in words.plain if word not in english.OPENERS | english.ARTICLES]
    if not said or said[0] not in english.CANCELS:
        return False
    what = set(said[1:]) - {"of", "no", "wait"}
    if standing.live and _THAT_ONE.search(words.text):  # Unlike "scratch that, one".
        what.discard("one")
    is_talk = words.sentence.is_question or words.sentence.quoted[words.places[-1]]
    if is_talk or not what <= _WHAT_WAS_SAID:
        return False
    if what & _ALL or (said[0] == "cancel" and not standing.live):
        for one in list(standing.live):
            standing.withdraw(one, "cancelled")
        standing.cancels.append(Cancel(words.text))
        return True
    if not what or not standing.live:
        return False
    last = standing.live[-1].candidate.sentence
    for one in [one for one in standing.live if one.candidate.sentence is last]:
        standing.withdraw(one, "cancelled")
    standing.doubt_all("cancelled", "you may have taken it back")
    return True


def _as_a_cancel(post: Post, candidate: Candidate) -> Cancel | None:
    """The candidate as "cancel the huts", "don't dig" or "instead of digging", if it is one."""
    governor, match = candidate.governor, candidate.match
    ahead = (
        governor.label + governor.lead if governor.label.has_any(english.CANCELS) else governor.lead
    )
    if not ahead:
        return None
    said = " ".join(w for w in ahead.plain if w not in english.OPENERS and w not in _SMALL_WORDS)
    is_firm, is_swapped = bool(_CANCELLING.fullmatch(said)), "instead of" in ahead.said
    if is_swapped:
        is_swapped = _SMALL_WORDS.issuperset(ahead.said.rpartition("instead of")[2].split())
    if not (is_firm or is_swapped or _FORBIDDING.fullmatch(said)):
        return None
    if not _is_covered(candidate, is_firm) or not _is_plainly_meant(post, candidate):
        return None
    rest = set(signs.without_idioms(candidate.tail.said).split()) - _SMALL_WORDS - english.OPENERS
    if not is_swapped and rest - {"yet", "after", "too"}:
        return None
    # "Cancel 2 huts" names one order. "Don't build a hut" forbids any number of them.
    values = {name: found.value for name, found in match.own_values.items()}
    values = values if is_firm else {name: values[name] for name in values if name in match.names}
    return Cancel(candidate.source, match.form.verb, values, quiet=not is_firm)


def _is_covered(candidate: Candidate, is_firm: bool) -> bool:
    """Whether the cancelling word reaches it. In "drop the huts, 3 wells" it ends at the comma."""
    match = candidate.match
    if match.verb and not is_firm:
        is_a_command = match.opens_with_verb and match.tense in (Tense.BASE, Tense.ING)
        if not is_a_command:
            return False
    if candidate.governor is candidate:
        return True
    if "," in candidate.earlier.marks and (match.count or not is_firm):
        return False
    return not (is_firm and match.verb)


def _is_plainly_meant(post: Post, candidate: Candidate) -> bool:
    """Whether it is the writer's own word to the judge, and no speech, question or advice."""
    if candidate.is_spoken or candidate.sentence.is_question or candidate.strays:
        return False
    governor, heading = candidate.governor, candidate.passage.heading
    if signs.names_rival(post.reader, governor.earlier + governor.label):
        return False
    if signs.has(governor.earlier, signs.CONDITION, signs.ADVICE):
        return False
    if not heading:
        return True
    return not signs.has(heading.words, *signs.TALK) and not signs.names_rival(
        post.reader, heading.words
    )
