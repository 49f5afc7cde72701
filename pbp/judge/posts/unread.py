"""The sentences of a private post that did nothing, though they may have been for the judge."""

import re
from collections.abc import Sequence

from ...reading import Inquiry, Reader, Reading, Wish, english
from ...reading.references import names_something
from ...reading.text.words import words
from ..model.contents import Contents, Line, Verdict
from ..model.privacy import made_public
from . import mentions

_SHORT_MAIL = 60
"""In words. A longer one tells a story, and most of that is for the other players."""
_PLEASANTRY = english.phrases(
    """good (?:luck|night|day|game|grief)|have (?:fun|a (?:good|nice|great|lovely) \\w+);
    (?:see|talk to) (?:you|ya|u)(?: \\w+){0,2}|(?:thanks|thank you|sorry) for(?: \\w+){1,4}$;
    (?:no )?thank (?:you|u)|no (?:thanks|problem|worries)|hope (?:you|all|this)(?: \\w+){1,4}$;
    (?:here (?:are|is) )?(?:my|our) (?:orders|turn)(?: for (?:this|the) \\w+)?$;
    ^(?:my |our )?(?:orders|moves|turn|round)(?: for)?(?: round| turn)?(?: \\d+)?$;
    sent from(?: \\w+){1,4}$|(?:ha|he)(?:ha|he)+|lo+l"""
)
_COURTESIES = (
    english.GREETINGS
    | english.THANKS
    | english.word_set(
        """judge gm all everyone folks guys there again so very much many a lot and good best kind
        warm regards wishes yours sincerely bye goodbye sorry oh ah ugh hm hmm um well wow oops ha
        lmao xd x xx mate gg ps"""
    )
)
_TO_THE_JUDGE = english.phrases(
    """judge|gm|ooc|orders?|suggest\\w*|recommend\\w*|advice|(?:this|the|every|each) (?:round|turn);
    please|pls|plz|^(?:yes|yeah|yep|no|nope|nah)|(?:can|could|would|what|whatever) (?:you|u)"""
)
_FIRST_OR_SECOND_PERSON = english.OURS | english.word_set("you u your ur please")
_REQUESTING = english.CANCELS | english.word_set("stop skip do dont go make put keep take use same")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|ers?)$")


def is_short(reading: Reading) -> bool:
    return len(reading.text.split()) <= _SHORT_MAIL


def sentences(
    reader: Reader, reading: Reading, contents: Contents, answered: Sequence[Inquiry] = ()
) -> list[str]:
    """What no line, cancellation or answer accounts for, but for greetings and thanks."""
    used = [line.text for line in contents.lines] + [cancel.text for cancel in contents.cancels]
    used += [made_public(inquiry.text) for inquiry in answered]
    if contents.starts_over:
        used += [request.source for request in reading.requests if request.wish is Wish.CLEAR]
    used = [mentions.spaced(text) for text in used[:100] if words(text)]
    found = []
    for sentence in map(made_public, reading.unread):
        said = mentions.spaced(sentence)
        is_used = any(said in text or text in said for text in used)
        is_a_heading = sentence.endswith(":")
        if not is_used and not is_a_heading and not _is_a_courtesy(reader, said):
            found.append(sentence)
    return list(dict.fromkeys(found))


def to_quote(reader: Reader, unread: list[str], may_be_orders: bool) -> list[Line]:
    """Those that may be for the judge.

    `may_be_orders`: they stand beside orders, or it still waits for an answer or for orders.
    """
    return [
        Line(verdict=Verdict.STORY, text=sentence)
        for sentence in unread
        if not is_roleplay(sentence)
        if may_be_orders or _speaks_to_the_judge(sentence) or _has_a_game_word(reader, sentence)
    ]


def is_roleplay(sentence: str) -> bool:
    """Whether it is speech in quotation marks, an emote, or narration in the third person."""
    if sentence.startswith(('"', "*")):
        return True
    said = words(sentence)
    is_prose = sentence[:1].isupper() and sentence.endswith((".", "!", '"')) and len(said) > 2
    is_impersonal = _FIRST_OR_SECOND_PERSON.isdisjoint(said) and not _speaks_to_the_judge(sentence)
    return is_prose and is_impersonal and not _opens_as_a_request(said)


def is_an_instruction(reader: Reader, sentence: str) -> bool:
    """Whether words that were left as story read as if they told the judge to do something."""
    if is_roleplay(sentence):
        return False
    said = [word for word in words(sentence) if word not in english.OPENERS]
    is_imperative = not reader.lexicon.main_verbs.isdisjoint(said[:1]) or _opens_as_a_request(said)
    is_jotted = sentence[:1].islower() and _has_a_game_word(reader, sentence)
    return is_imperative or is_jotted or _speaks_to_the_judge(sentence)


def _opens_as_a_request(said: list[str]) -> bool:
    return not _REQUESTING.isdisjoint([word for word in said if word not in english.OPENERS][:1])


def _is_a_courtesy(reader: Reader, said: str) -> bool:
    """Whether it only greets, thanks, laughs or signs."""
    left = _PLEASANTRY.sub("", said.strip()).split()
    return all(word in _COURTESIES or word in reader.seat_words for word in left)


def _speaks_to_the_judge(sentence: str) -> bool:
    said = _PLEASANTRY.sub("", " ".join(words(sentence))).strip()
    return bool(_TO_THE_JUDGE.search(said)) or mentions.speaks_of_orders(said)


def _has_a_game_word(reader: Reader, sentence: str) -> bool:
    """Whether it has a verb or a thing of the game's, in any inflection. A seat is neither."""
    said = set(words(sentence)) - reader.seat_words - english.FILLERS
    stems = {_ENDING.sub(ending, word) for word in said for ending in ("", "e")}
    return any(names_something(reader, word) for word in said | stems)
