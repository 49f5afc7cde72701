"""What a heading says about the lines under it."""

import re
from dataclasses import dataclass
from typing import Literal

from ..api import Form
from . import english
from .lexicon import Reader
from .words import tokenize, words

_ROUND = re.compile(r"\b(?:turn|round) (\d{1,6})\b")
_HOLDINGS = re.compile(
    r"\b(buildings|structures|holdings|built|have|resources?|sheet|stats|list)\b"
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


def heading(reader: Reader, text: str, colon: bool) -> Heading | None:
    """`text` as a heading. Without a colon, only a few telling words make one."""
    tokens = tokenize(text[-300:])
    stops = [
        n for n, token in enumerate(tokens[:-1]) if token.kind == "mark" and token.text in ".!?"
    ]
    tokens = tokens[stops[-1] + 1 :] if stops and colon else tokens
    said = " ".join(t.text for t in tokens if t.kind in ("word", "number"))
    rival = reader.names_rival(tokens) or any(token.text == "@" for token in tokens)
    if not colon:
        calls = rival and (said.partition(" ")[0] in _SALUTATION or text.endswith(","))
        if calls and len(said.split()) <= 8:
            return Heading("inert", text, letter=True)
        if not said or len(words(re.sub(r"\(.*\)", "", text[:300]))) > 6 or text[-1] in '.!?",':
            return None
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
    mine = reader.seat in reader.seats_in(tokens) or {"my", "our"} & set(scope.split())
    theirs = reader.names_rival(tokenize(scope)) or "@" in text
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
                and verb.tense != "present"
                and (verb.tense != "past" or now)
            ):
                return Heading("orders", text, verb.form, number)
    if _HOLDINGS.search(said) and not ordering and (colon or len(said.split()) <= 3):
        return Heading("orders" if now or "new" in said.split() else "other", text)
    if ordering:
        return Heading("orders", text, round=number)
    return Heading("other", text) if colon else None


def _scope(text: str, said: str) -> str:
    """In "Sorry I was away, here are my orders:" only the last clause heads anything."""
    clauses = re.split(r"[,;]|\bso\b|\bbut\b|\banyway\b", text[-300:].lower())
    if len(said.split()) <= 6 or "(" in text or len(clauses) == 1:
        return said
    last = " ".join(words(clauses[-1]))
    return last if not last or english.ORDERS_HEADING.search(last) else said
