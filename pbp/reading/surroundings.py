"""What stands around a request, and so whether it is meant for the judge."""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto

from ..messages import ThreadPost
from . import english, phrasings
from .result import Reading, Subject
from .text.words import words

Read = Callable[[str], Reading]
"""Reads some words of a post as if nothing stood around them."""

_QUALIFIES = re.compile(
    r"\W*(?:but|except|if|unless|when|once|until|only|or|maybe|next|not)\b", re.IGNORECASE
)
_HEDGES = re.compile(
    r"\b(?:if|unless|when|once|until|maybe|next|later|said|says|or)\b|:", re.IGNORECASE
)
_REASON = re.compile(
    r"(?:(?:then|please|pls|lol|sorry) )*(?:(?:so|because|cos|cuz|since|too|no need for"
    r"|not (?:enough|worth)) "
    r"|(?:i|we) (?:have|havent|dont|cant|cannot|need|forgot|misread|miscounted) |cant |dont need "
    r"|(?:bad|silly|stupid|terrible|dumb|wrong) \w+$|(?:its|thats|theyre) "
    r"|(?:\w+ ){1,3}(?:is|are|was|were|costs?|isnt|arent) )"
)
_NO_REASON = english.phrases(
    """if|unless|when|once|until|maybe|perhaps|next|later|tomorrow|or|but|except|said|says|he|she;
    you|your|thee|thy|kidding|joking|joke|mean|meant|want|keep|sure|yet|not now|not this|really$;
    think|know|decide"""
)
_LONGEST_REASON = 8
"""In words."""
_FORBIDDING = english.NEGATIONS | english.word_set("refuse hardly rather than")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_SIGNATURE = re.compile(r"(?:^|\n)\W*\w+(?:,? \w+)?\s*$")
_QUOTE = re.compile(r"\[quote\b([^\]\n]{0,200})\]|^ {0,3}>", re.IGNORECASE | re.MULTILINE)


class Audience(Enum):
    """Whom a post may be speaking to."""

    JUDGE = auto()
    THREAD = auto()
    QUOTED = auto()
    """It is in a thread, and quotes somebody else, so "that" may be what they said."""


def audience_of(post: ThreadPost) -> Audience:
    """Whom a post in a thread speaks to. Quoting oneself or the judge is quoting nobody else."""
    quoted = [words(found[1] or "") for found in _QUOTE.finditer(post.body)]
    author = words(post.author)
    if "pbp-ref-" in post.body or all(name[: len(author)] == author for name in quoted):
        return Audience.THREAD
    return Audience.QUOTED


def qualifies(rest: str) -> bool:
    """Whether the words after a request open with a condition or an exception."""
    return bool(_QUALIFIES.match(rest))


def is_hedged(ahead: str, rest: str) -> bool:
    """Whether its own sentence has a condition, or gives it to another round or speaker."""
    return qualifies(rest) or bool(_HEDGES.search(re.split(r"[.!?] ", ahead)[-1]))


def forbids(ahead: str) -> bool:
    """Whether the words ahead of a request in its clause negate it."""
    return not is_chat(ahead) and not _FORBIDDING.isdisjoint(words(ahead)[-_LONGEST_REASON:])


def is_a_reason(text: str) -> bool:
    """Whether a few words only say why, as "bad idea" and "so the hut fits" do."""
    said = " ".join(words(text))
    if len(said.split()) > _LONGEST_REASON or "!" in text or "?" in text:
        return False
    return bool(_REASON.match(said)) and not _NO_REASON.search(said)


def is_chat(text: str) -> bool:
    return bool(phrasings.CHAT.fullmatch("".join(f"{word} " for word in words(text))))


def has_story(lines: Iterable[str | None], read: Read, may_be_signed: bool = False) -> bool:
    """Whether the lines hold more than orders, commands, questions and chat."""
    text = "\n".join(line for line in lines if line is not None)
    if is_chat(text):
        return False
    reading = read(text)
    story = _SIGNATURE.sub("", reading.story) if may_be_signed else reading.story
    sources = [*reading.heard.values(), *(question.source for question in reading.questions)]
    sources += [cancel.source for cancel in reading.cancels if not cancel.quiet]
    sources += [i.text for i in reading.inquiries if i.to_the_judge or i.subject != Subject.OTHER]
    return any(
        not (is_chat(one) or any(source in one for source in sources))
        for one in _SENTENCE_END.split(story)
    )
