"""Text as tokens, and the little English morphology that orders need."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .. import limits

_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("‘’‛ʼ´", "'"),
        **dict.fromkeys("“”„‟«»", '"'),
        **dict.fromkeys("‐‑‒−", "-"),
        **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\ufe0f\ufffc\x00"),
        **dict.fromkeys("\u2028\u2029\x0b\x0c\x85", "\n"),
    }
)
_TOKEN = re.compile(
    r"""(?P<number>(?:(?<![^\s(])-)?(?:\d{1,3}(?:[,.]\d{3})+(?![.,]?\d)|\d+(?:[.,]\d+)?))
      | (?P<word>[^\W\d_]+(?:'[^\W\d_]+)*)
      | (?<=\w)[-_](?=[^\W\d_])|(?<=[^\W\d_])[-_](?=\d)
      | (?P<mark>\.{2,}|-{2,}|->|=>|//|\S)""",
    re.VERBOSE,
)
_ABBREVIATED = {"tech", "mag", "lg", "sm", "st", "mr", "mrs", "dr", "vs", "approx"}
_LONG_NUMBER = re.compile(rf"(?<![\d,])[\d,]{{{limits.DIGITS + 1},}}")
_PAST = {
    "build": "built", "make": "made", "buy": "bought", "lay": "laid", "lend": "lent", "be": "were",
    "breed": "bred", "pay": "paid", "repay": "repaid", "break": "broke broken", "have": "had",
    "send": "sent", "go": "went gone", "begin": "began begun", "leave": "left", "do": "did done",
    "take": "took taken", "give": "gave given", "fight": "fought", "swear": "swore sworn",
    "become": "became", "spend": "spent", "sell": "sold", "dig": "dug", "hold": "held",
}  # fmt: skip


class Token(NamedTuple):
    text: str
    """Lower case, without accents or apostrophes."""
    kind: str
    start: int
    end: int


def tidy(text: str) -> str:
    """One spelling for each kind of space, quote and hyphen."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))


def check_numbers(text: str) -> None:
    for found in _LONG_NUMBER.finditer(text):
        if len(found[0]) - found[0].count(",") > limits.DIGITS:
            raise limits.OverLimit(f"it has a number of more than {limits.DIGITS:,} digits")


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text):
        kind, piece = found.lastgroup, found[0]
        if kind is None or (piece == "'" and text[found.start() - 2 : found.start()] == "in"):
            continue
        if kind == "word":
            piece = _plain(piece)
        elif piece == "." and tokens and _abbreviates(tokens[-1], text, found.end()):
            kind = "dot"
        tokens.append(Token(piece, kind, found.start(), found.end()))
    return tokens


def _abbreviates(word: Token, text: str, after: int) -> bool:
    """Is the full stop one inside a name, as in "Tech. School", and not the end of a sentence?"""
    return word.text in _ABBREVIATED and bool(re.match(r" ?[^\W\d_]", text[after : after + 2]))


def words(text: str) -> list[str]:
    return [token.text for token in tokenize(tidy(text)) if token.kind in ("word", "number")]


def said_in(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens if token.kind in ("word", "number"))


def _plain(word: str) -> str:
    if word.lower() in ("we'll", "i'll", "we'd", "i'd", "we're"):  # Else "well", "ill", "were".
        return word.lower()
    word = word.casefold().replace("'", "")
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


@lru_cache(maxsize=4096)
def singular(word: str) -> str:
    """Crude, but names and what players type both go through it."""
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "xes", "sses")):
        return word[:-2]
    return word[:-1] if len(word) > 2 and word.endswith("s") and not word.endswith("ss") else word


def inflections(verb: str) -> dict[str, str]:
    """Each form of a verb, with its tense: base, present, ing or past."""
    stem = verb.removesuffix("e") if len(verb) > 2 else verb
    soft_y = bool(re.search("[^aeiou]y$", verb))
    forms = dict.fromkeys(
        (verb[:-1] + "ied" if soft_y else stem + "ed", f"{verb}{verb[-1]}ed"), "past"
    )
    forms |= dict.fromkeys(_PAST.get(verb, "").split(), "past")
    forms |= dict.fromkeys((stem + "ing", stem + "in", f"{verb}{verb[-1]}ing"), "ing")
    third = (
        verb[:-1] + "ies" if soft_y else verb + ("es" if re.search("(s|sh|ch|o)$", verb) else "s")
    )
    present = {"be": ("am", "is", "are", "we're"), "have": ("has",)}.get(verb, (third,))
    return forms | dict.fromkeys(present, "present") | {verb: "base"}
