"""Doubts from where in the post an order stands. Each check returns why to ask, or None."""

from .. import english
from ..match.candidates import Candidate
from ..result import excerpt
from ..structure.lines import Box
from ..structure.passages import Heading
from . import headings, signs
from .context import Post

_GREETS = english.OPENERS | english.word_set("get have want take like shopping orders")
_REFUSING = english.word_set("not never dont wont")


def under_a_heading(post: Post, candidate: Candidate) -> str | None:
    """It stands under a heading that is not plainly one of orders."""
    passage = candidate.passage
    if has_own_label(post, candidate) or passage.box is Box.TICKED:
        return None
    for heading in passage.headings:
        if headings.draws_a_conclusion(heading.words) or post.is_only_of_a_pact(heading.sentence):
            continue
        if post.heads_orders(heading):
            if headings.is_the_writers_own(heading.words):
                return None
        elif _is_suspect(post, heading) or _is_unclear(post, candidate, heading):
            return f'it may belong under "{excerpt(heading.sentence.text, 60)}"'
    return None


def has_own_label(post: Post, candidate: Candidate) -> bool:
    """Whether its line is labelled as the writer's, as "My orders: ..." is."""
    label = post.label_of_line(candidate)
    if not label or not headings.heads_orders(post.reader, label):
        return False
    return headings.is_the_writers_own(label) or bool(post.reader.seat_at(label.sentence.tokens, 0))


def _is_suspect(post: Post, heading: Heading) -> bool:
    """Whether it has signs of talk. Without a colon, an apology or a retraction heads nothing."""
    words = heading.words
    is_refusing = not _REFUSING.isdisjoint(words.plain[:4]) and "much" not in words.plain
    if not heading.has_colon and signs.is_an_excuse(words):
        return False
    if not heading.has_colon and signs.has(words, signs.RETRACTION):
        return is_refusing
    if heading.has_colon and signs.has(words, signs.DENIED, signs.OTHERS):
        return True
    is_anothers = "@" in words.marks or signs.names_rival(post.reader, words)
    return is_refusing or is_anothers or signs.has(words, *signs.TALK)


def _is_unclear(post: Post, candidate: Candidate, heading: Heading) -> bool:
    """Whether a heading with no such signs still leaves it open what its list is of."""
    match, words = candidate.governor.match, heading.words
    if match.form.bare or (not heading.has_colon and signs.is_an_excuse(words)):
        return False
    if not match.verb and (signs.has(words, signs.HOLDING) or words.has_any(headings.STOCK)):
        return True
    if heading is not candidate.passage.heading or not heading.certain:
        return False
    if headings.is_foreign(words) and post.has_one_list:
        return False
    is_a_greeting = heading.passage.text.endswith(",") or words.has_any(_GREETS)
    return heading.has_colon or not (match.verb or is_a_greeting or len(match.names) > 1)


def numbered_round(post: Post, candidate: Candidate) -> str | None:
    """The post has lists for several rounds, and this is not the open one's."""
    number = post.round_of(candidate) if len(post.rounds) > 1 else None
    return None if number in (None, post.reader.round) else f"it is headed as round {number}"


def ahead_of_the_orders(post: Post, candidate: Candidate) -> str | None:
    """It comes before a list that is headed as the orders."""
    match, label = candidate.match, post.label_of_line(candidate)
    if candidate not in post.before_the_orders or match.form.bare:
        return None
    is_labelled = label and match.found and headings.heads_orders(post.reader, label)
    if is_labelled or post.heads_orders(candidate.passage.heading):
        return None
    return "it is not under your heading of orders"


def beside_a_list(post: Post, candidate: Candidate) -> str | None:
    if post.is_listed(candidate) or not post.has_list:
        return None
    if signs.ADDING.search((candidate.earlier + candidate.lead + candidate.tail).said):
        return None
    return "it is in your story, not in your list"


def disclaimed(post: Post, candidate: Candidate) -> str | None:
    """The post says that it is not the writer's turn."""
    if not post.is_disclaimed or candidate.match.form.verb == "pass":
        return None
    above = (heading.words for heading in candidate.passage.headings[:1])
    if any(map(headings.is_the_writers_own, (candidate.governor.label, *above))):
        return None
    return "you say that this is not your turn"


def unticked(post: Post, candidate: Candidate) -> str | None:
    is_left_empty = candidate.passage.box is Box.EMPTY and post.has_ticks
    return "you did not tick it" if is_left_empty else None


def scene_break(post: Post, candidate: Candidate) -> str | None:
    """It is one word that is decorated, or risky and alone within a story."""
    passage, match = candidate.passage, candidate.match
    if len(match.used) > 1 or match.found or post.is_under_orders(passage):
        return None
    around = (passage.above, passage.below)
    is_in_a_story = all(other and not post.is_orders(other) for other in around)
    if passage.is_divider or (match.form.risky and is_in_a_story and not passage.bullet):
        return "it may only part two scenes of your story"
    return None


def in_a_signature(post: Post, candidate: Candidate) -> str | None:
    if not candidate.passage.in_signature or post.is_under_orders(candidate.passage):
        return None
    is_weighty = candidate.match.form.risky or post.is_prose(candidate)
    return "it may be part of your signature" if is_weighty else None
