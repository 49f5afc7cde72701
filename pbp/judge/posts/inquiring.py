"""Which of a post's questions are for the judge. Each of those is run as "!help QUESTION"."""

import re
from dataclasses import replace

from ...reading import Inquiry, Reading, Subject
from .. import commands
from ..help import Asker, is_understood, names_a_topic
from ..model import privacy
from ..model.game import LoadedGame
from .submission import Submission, Timing

_SHORT_POST = 40
"""In words. A question in a longer post may be a line of its story."""
_SHORTEST_QUESTION = 3
"""In words. "Hello?" asks nothing that could be passed on."""
_SAME_ANSWER = (
    *(Subject.LEAVING, Subject.OWN_ORDERS, Subject.ADVICE),
    *(Subject.CHOICES, Subject.START, Subject.RULES),
)
"""However often a post asks about one of these, it is answered once."""
_LONGEST_FOLLOW_UP = 7
_VAGUE = (Subject.MEANING, Subject.OTHER)
_AND_ANOTHER = re.compile(r"(?:and|or|what about|how about)(?: \w+){1,3}\W*$", re.IGNORECASE)
_POINTS_BACK = re.compile(r"\b(?:that|it|they|them|those|one)\b", re.IGNORECASE)
_OF_THE_WRITER = re.compile(r"\b(?:i|my|me|you)\b", re.IGNORECASE)


def for_the_judge(game: LoadedGame, sent: Submission) -> list[Inquiry]:
    """The questions to answer. The rest of a post's questions are a part of its story."""
    if not sent.author or sent.timing in (Timing.CLOSED, Timing.UNDATED):
        return []
    if sent.sealed and commands.bare(sent.reading.text):
        return []
    asker = Asker(game, sent.author, sent.sealed)
    inquiries = _with_follow_ups(asker, sent.reading.inquiries)
    return [one for one in inquiries if _is_for_the_judge(asker, sent.reading, one)]


def _with_follow_ups(asker: Asker, inquiries: list[Inquiry]) -> list[Inquiry]:
    """Joins "what does that cost?" or "and Cinder?" to the question that it goes on from."""
    joined: list[Inquiry] = []
    for one in inquiries:
        if joined and _follows_up(asker, joined[-1], one):
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text} {one.text}")
        else:
            joined.append(one)
    return joined


def _follows_up(asker: Asker, first: Inquiry, second: Inquiry) -> bool:
    if len(second.text.split()) > _LONGEST_FOLLOW_UP or second.subject not in _VAGUE:
        return False
    if first.subject is Subject.FORECAST:
        return bool(_AND_ANOTHER.match(second.text))
    if not _POINTS_BACK.search(second.text):
        return False
    return names_a_topic(asker, first) and not names_a_topic(asker, second)


def _is_for_the_judge(asker: Asker, reading: Reading, inquiry: Inquiry) -> bool:
    is_request = any(_within(question.source, inquiry) for question in reading.questions)
    if inquiry.may_be_an_order and is_request:  # The receipt asks about it.
        return False
    if inquiry.to_the_judge:
        return True
    is_short = len(reading.text.split()) <= _SHORT_POST
    only_asks = is_short and not reading.orders
    if is_understood(asker, inquiry):
        return asker.in_private or only_asks
    if not asker.in_private or asker.game.shows_stories:  # Other people read it too.
        return False
    if len(inquiry.text.split()) < _SHORTEST_QUESTION:
        return only_asks and names_a_topic(asker, inquiry)
    is_casual = inquiry.text[0].islower()
    is_personal = _OF_THE_WRITER.search(inquiry.text) is not None
    return only_asks or is_casual or is_personal or (is_short and names_a_topic(asker, inquiry))


def without(reading: Reading, inquiries: list[Inquiry]) -> Reading:
    """The reading less these questions, which are neither story nor offers of an order.

    Only one such as "Can I build 3 huts?" may be an order, politely put, so its offer stays.
    """
    story, noted = reading.story, reading.noted
    for inquiry in inquiries:
        story = re.sub(r"\s+".join(map(re.escape, inquiry.text.split())), "", story)
        keeps_offers = inquiry.may_be_an_order
        noted = [n for n in noted if (n.order and keeps_offers) or not _within(n.text, inquiry)]
    has_words = re.search(r"\w", re.sub(r"(?i)\b(?:judge|ooc|wait|hi|thanks)\b", "", story))
    return replace(reading, story=story.strip() if has_words else "", noted=noted)


def as_commands(sent: Submission, inquiries: list[Inquiry]) -> list[str]:
    """A command for each question that no earlier revision of the post has had answered."""
    once = {one.subject if one.subject in _SAME_ANSWER else one.text: one for one in inquiries}
    lines = (f"help {privacy.made_public(inquiry.text)}" for inquiry in once.values())
    return [line for line in lines if line not in sent.ran]


def _within(words: str, inquiry: Inquiry) -> bool:
    """Whether some words of a post are a part of the question, or the sentence that it ends."""
    words = words.strip("…")
    return words in inquiry.text or inquiry.text in words
