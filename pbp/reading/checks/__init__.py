"""The fourth stage: a verdict on each candidate, from plain lists of small named checks.

An order is taken only if no doubt is found. Whatever is in doubt is asked about, unless a dismissal
leaves it as story.
"""

from collections.abc import Callable, Iterable

from ...budget import spend
from ..match.candidates import Candidate
from ..result import Finding, Verdict
from . import (
    addressees,
    clauses,
    elsewhere,
    mentions,
    neighbours,
    placement,
    refusals,
    talk,
    wording,
)
from .context import Post

Check = Callable[[Post, Candidate], str | None]

DOUBTS: tuple[Check, ...] = (
    addressees.for_the_writer,
    clauses.untestable_condition,
    wording.doubtful_value,
    wording.no_count,
    clauses.in_a_question,
    wording.unknown_words,
    clauses.words_after,
    clauses.under_a_label,
    wording.not_for_prose,
    clauses.words_before,
    clauses.after_a_doubtful_order,
    clauses.before_a_broken_part,
    clauses.before_an_exception,
    clauses.part_of_a_bargain,
    clauses.within_a_remark,
    placement.beside_a_list,
    wording.unknown_actor,
    wording.called_on,
    wording.other_tense,
    wording.no_verb,
    wording.like_the_sheet,
    wording.called_secret,
    wording.one_word,
    placement.scene_break,
    placement.unticked,
    placement.under_a_heading,
    placement.numbered_round,
    placement.ahead_of_the_orders,
    neighbours.after_a_lead_in,
    neighbours.after_a_frame,
    neighbours.before_an_afterthought,
    placement.disclaimed,
    placement.in_a_signature,
)
"""The player is given the reason of the first that fires."""

CLEAR_DISMISSALS: tuple[Check, ...] = (
    elsewhere.under_anothers_heading,
    elsewhere.for_another_round,
    elsewhere.left_unticked,
    elsewhere.a_standing_route,
    addressees.asked_of_another,
)
"""Only these apply to a line that is nothing but orders."""

DISMISSALS: tuple[Check, ...] = (
    elsewhere.under_talk,
    talk.asked,
    talk.inquired_about,
    talk.denied,
    talk.elsewhen,
    talk.conditional,
    talk.supposed,
    talk.anothers_deed,
    mentions.talked_about,
    mentions.used_as_a_noun,
    mentions.a_purpose,
    mentions.only_named,
    mentions.no_description,
    mentions.a_figure_of_speech,
    mentions.a_bare_verb,
    elsewhere.part_of_the_sheet,
    elsewhere.in_the_story,
    elsewhere.in_a_disclaimed_post,
    elsewhere.prose_is_off,
)

_NOT_FOR_NOW: tuple[Check, ...] = (*CLEAR_DISMISSALS, elsewhere.under_talk, talk.elsewhen)
"""What is amiss in such a place is no fault."""

_NOT_MEANT: tuple[Check, ...] = (
    talk.inquired_about,
    talk.denied,
    talk.conditional,
    talk.anothers_deed,
    mentions.talked_about,
    mentions.used_as_a_noun,
    elsewhere.in_a_disclaimed_post,
    elsewhere.prose_is_off,
)
"""Part of an order within a sentence is refused only if none of these leaves it as story."""


def check(post: Post, candidate: Candidate) -> list[Finding]:
    """What every check finds in a candidate. With no finding, it is taken."""
    spend(300)
    if candidate.match.is_amiss:
        return _check_amiss(post, candidate)
    findings = _run(DOUBTS, Verdict.ASK, post, candidate)
    if findings:
        findings += _run(CLEAR_DISMISSALS, Verdict.NOTE, post, candidate)
    if findings and not post.fills_line(candidate):
        findings += _run(DISMISSALS, Verdict.NOTE, post, candidate)
    return findings


def _check_amiss(post: Post, candidate: Candidate) -> list[Finding]:
    if not (refusals.was_meant(post, candidate) or _is_meant_in_prose(post, candidate)):
        return [Finding("is_amiss", Verdict.NOTE, refusals.NO_ORDER)]
    why, _ = refusals.fault_in(post.reader, candidate)
    return [
        Finding("is_amiss", Verdict.REFUSE, why),
        *_run(_NOT_FOR_NOW, Verdict.NOTE, post, candidate),
    ]


def _is_meant_in_prose(post: Post, candidate: Candidate) -> bool:
    """Whether a clause that lacks a value was meant as an order, though it is in no list."""
    if not refusals.is_well_begun(post, candidate):
        return False
    if _run(_NOT_MEANT, Verdict.NOTE, post, candidate):
        return False
    return _shares_an_orders_subject(post, candidate) or refusals.is_a_command(post, candidate)


def _shares_an_orders_subject(post: Post, candidate: Candidate) -> bool:
    """Whether it goes on from an order that is taken or asked about: "dig and send them off"."""
    first = candidate.governor
    if first.match.is_amiss:
        return False
    return all(finding.verdict is Verdict.ASK for finding in check(post, first))


def _run(checks: Iterable[Check], verdict: Verdict, post: Post, one: Candidate) -> list[Finding]:
    reasons = ((check.__name__, check(post, one)) for check in checks)
    return [Finding(name, verdict, why) for name, why in reasons if why]
