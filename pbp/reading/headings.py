"""What a heading says about the lines under it."""

import re
from dataclasses import dataclass
from typing import Literal

from ..api import Form
from . import english
from .lexicon import Reader
from .text.words import said_in, tokenize, words

_ROUND = re.compile(r"\b(?:turn|round) (\d{1,6})\b")
_HOLDINGS = re.compile(
    r"\b(buildings|structures|holdings|built|have|resources?|sheet|stats|list)\b"
)
_OWN = re.compile(r"\b(my|our) (\w+ )?(orders?|turn|moves?|actions?|go|answer|reply|response)\b")
_HEARSAY = re.compile(
    r"\b(according to|what (they|he|she|you)|(he|she|they) (did|does|do|posted))\b"
)
_POINTER = re.compile(r"\b(this|these|here|heres|following|below|like so)\b")
_COUNSEL = re.compile(
    r"\b(advi[cs]e|example|suggest\w*|recommend\w*|hypothetical\w*|suppose|imagine)\b"
)
_LOOKING_BACK = re.compile(r"\b(that|those|these|this|the above) (was|were|is|are)\b")
_VOIDING = re.compile(
    r"\b((ignore|disregard) (this|that|the above|my) ?(post|mail|$)|wrong (thread|game|topic))"
)
_MEANWHILE = re.compile(r"\b(until then|till then|for now|meanwhile|in the meantime)$")
_DELIBERATING = re.compile(
    r"^(should|shall|could|would|which|either)\b|\b(poll|vote|options|torn between)\b"
)
_WONDERING = re.compile(r"\b(what|which|should|shall|would|could|or|legal|allowed|right|ok)\b")
_POLL = re.compile(r"\b(poll|votes?|survey)\b")
_RECOUNTING = re.compile(r"\b(how|why|(i|we) (lost|won|went|tried|used|played|ordered)|game \d+)\b")
_DISCLAIMER = re.compile(
    r"\b((not|isnt|arent) (my|our|a|an|real|actual) (real |actual )?(turn|move|orders?)|not orders"
    r"|no (turn|orders?|move) (in this|here|yet|today)|(turn|orders) (to follow|(is "
    r"|are )?still to come))\b"
)
_HEDGES = english.NEGATIONS | english.MODALS - {"plan", "plans"}
_SALUTATION = {"to", "dear", "people", "hey", "attention", "message", "listen", "o", "hear"}


@dataclass(frozen=True)
class Heading:
    kind: Literal["orders", "inert", "other"]
    text: str = ""
    verb: Form | None = None
    round: int | None = None
    letter: bool = False
    """What follows is said to another seat, but may still tell of our own deeds."""
    casual: bool = False
    """It heads orders only for want of anything better, as a seat's name does."""
    weak: bool = False
    """It may head nothing at all, so the orders under it are asked about."""


def heading(reader: Reader, text: str, colon: bool) -> Heading | None:
    """`text` as a heading. Without a colon, only a few telling words make one."""
    tokens = tokenize(text[-300:])
    stops = [
        n for n, token in enumerate(tokens[:-1]) if token.kind == "mark" and token.text in ".!?"
    ]
    tokens = tokens[stops[-1] + 1 :] if stops and colon else tokens
    said = said_in(tokens)
    rival = reader.names_rival(tokens) or any(token.text == "@" for token in tokens)
    if not colon:
        calls = rival and (said.partition(" ")[0] in _SALUTATION or text.endswith(","))
        if calls and len(said.split()) <= 8:
            return Heading("inert", text, letter=True)
        if rival and len(said.split()) <= 4 and reader.seat_at(tokens, 0) and text[-1] not in ".!?":
            return Heading("inert", text, weak=True)
        if not said or len(words(re.sub(r"\(.*\)", "", text[:300]))) > 6 or text[-1] in '.!?",':
            return None
    if colon and _MEANWHILE.search(said):
        return Heading("orders", text)
    numbered = _ROUND.search(said)
    number = int(numbered[1]) if numbered else None
    scope = _scope(text, said)
    ordering = english.ORDERS_HEADING.search(scope)
    now = english.NOW.search(scope) and not set(scope.split()) & _HEDGES
    timeless = _ROUND.sub("", scope)
    if english.LATER.search(timeless) or english.EARLIER.search(timeless):
        return Heading("inert", text)
    if said.startswith(("if ", "unless ")) or (colon and english.CONDITION.search(scope)):
        return Heading("inert", text)
    length = len(scope.split())
    telling = english.INERT_HEADING.search(scope) or (
        length <= 5 and english.INERT_LABEL.search(scope)
    )
    if telling and not now and (colon or ordering or length <= 3 or scope.startswith("plan")):
        return Heading("inert", text)
    mine = _OWN.search(scope) or reader.seat_at(tokens, 0) == reader.seat
    theirs = reader.names_rival(tokenize(scope)) or "@" in text or _HEARSAY.search(scope)
    if theirs and not mine and (colon or ordering):
        return Heading("inert", text, letter=said.partition(" ")[0] in _SALUTATION)
    for at in range(min(len(tokens), 5)):
        for verb in reader.lexicon.verbs_at(tokens, at):
            after = " ".join(token.text for token in tokens[verb.end :] if token.kind == "word")
            bare = (
                not english.NOW.sub("", after)
                .replace("orders", "")
                .replace("the following", "")
                .strip()
            )
            if (
                bare
                and verb.form.slots
                and (verb.form.implied or tokens[at].text in reader.lexicon.main_verbs)
                and verb.tense != "present"
                and (verb.tense != "past" or now)
            ):
                return Heading("orders", text, verb.form, number)
    if colon and _RECOUNTING.search(scope) and not (mine or now):
        return Heading("inert", text, weak=True)
    if _HOLDINGS.search(said) and not ordering and (colon or len(said.split()) <= 3):
        return Heading("orders" if now or "new" in said.split() else "other", text)
    if ordering:
        return Heading("orders", text, round=number)
    return Heading("other", text) if colon else None


def lead_in(story: str, adjacent: bool) -> Heading | None:
    """A sentence that introduces the list below it as something other than this round's orders."""
    sentence = re.split(r"(?<=[.!?])\s+", story[-300:])[-1]
    said = " ".join(words(sentence))
    if (_OWN.search(said) and not english.LATER.search(said)) or english.NOW.search(said):
        return None
    elsewhen = english.LATER.search(said) or english.EARLIER.search(said)
    points = _POINTER.search(said) and (
        elsewhen or sentence.endswith("?") or "would" in said.split()
    )
    apology = re.search(r"\b(sorry|missed|apolog|late|delay)", said)
    asks = sentence.endswith("?") and _WONDERING.search(said)
    unfinished = _DELIBERATING.search(said) and not sentence.endswith((".", "!", '"'))
    planning = adjacent and english.LATER.search(said)
    if not apology and (
        unfinished or planning or (adjacent and (asks or _POLL.search(story.lower()[-300:])))
    ):
        return Heading("inert", sentence, weak=True)
    suspect = (points and not apology) or (
        _COUNSEL.search(said) and re.search(r"\b(you|your|for)\b", said)
    )
    return Heading("inert", sentence, weak=True) if suspect and not sentence.endswith('"') else None


def takes_back_all(story: str) -> bool:
    """ "That was last round" and "ignore this post", after a list."""
    said = " ".join(words(story[:120]))
    back = _LOOKING_BACK.search(said[:30])
    rest = said[back.end() :].removeprefix(" for").removeprefix(" from").strip() if back else ""
    elsewhen = (
        english.LATER.match(rest) or english.EARLIER.match(rest) or _COUNSEL.search(rest[:24])
    )
    return bool(elsewhen or _VOIDING.search(said))


def disclaims(story: str) -> bool:
    """ "Not my turn yet", anywhere in a post."""
    return bool(_DISCLAIMER.search(" ".join(words(story[:2000]))))


def _scope(text: str, said: str) -> str:
    """In "Sorry I was away, here are my orders:" only the last clause heads anything."""
    clauses = re.split(r"[,;]|\bso\b|\bbut\b|\banyway\b", text[-300:].lower())
    if len(said.split()) <= 6 or "(" in text or len(clauses) == 1:
        return said
    last = " ".join(words(clauses[-1]))
    return last if not last or english.ORDERS_HEADING.search(last) else said
