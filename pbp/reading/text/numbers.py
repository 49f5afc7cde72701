"""Numbers as players write them."""

import re
from collections.abc import Sequence

from ...budget import spend
from .words import Token

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_UNITS += " fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: n for n, word in enumerate(_UNITS.split())}
_SMALL |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "k": 1000, "thousand": 1000, "million": 10**6}
_SCALES |= {"billion": 10**9}
_PHRASES = {
    "half a dozen": 6, "a half dozen": 6, "a pair": 2, "a couple": 2, "couple of": 2,
    "pair of": 2, "a brace": 2, "a trio": 3,
    "a score of": 20, "a single": 1, "a second": 1, "a third": 1, "a fourth": 1, "a fifth": 1,
    "first": 1, "second": 1, "third": 1, "fourth": 1, "fifth": 1, "twin": 2, "twice": 2,
    "another": 1, "an": 1, "a": 1,
}  # fmt: skip
_PHRASE_WORDS = [(phrase.split(), value) for phrase, value in _PHRASES.items()]
_COUNT_STARTS = {"(", "[", "x", "×", "*", "times", *(words[0] for words, _ in _PHRASE_WORDS)}
_PIECES = {"nos", "pcs", "pc", "piece", "pieces", "lots", "lot", "sets"}
_WHOLE = re.compile(r"-?(\d+|\d{1,3}(,\d{3})+|\d{1,3}(\.\d{3})+)")


def number_at(tokens: Sequence[Token], at: int) -> tuple[int, int] | None:
    """A number in digits or words, as (its value, the position after it)."""
    texts = [token.text for token in tokens[at : at + 16]] if _may_start(tokens, at) else []
    if not texts:
        return None
    spend(3)
    if tokens[at].kind == "number":
        if not _WHOLE.fullmatch(texts[0]):
            return None
        digits, n = re.sub("[,.]", "", texts[0]), 1
        while len(texts[0]) <= 3 and n < len(texts) and re.fullmatch(r"\d{3}", texts[n]):
            if tokens[at + n].start - tokens[at + n - 1].end != 1:
                break
            spend(2)
            digits, n = digits + texts[n], n + 1
        if n < len(texts) and texts[n] in _SCALES and not _begins_a_name(tokens, at + n):
            return int(digits) * _SCALES[texts[n]], at + n + 1
        return int(digits), at + n
    total = group = end = 0
    for n, word in enumerate(texts[:12]):
        after = texts[n + 1] if n + 1 < len(texts) else ""
        if word in _SMALL and (
            not group % 100 or (group % 100 >= 20 and not group % 10 and _SMALL[word] < 10)
        ):
            group += _SMALL[word]
        elif word in _SCALES and word != "k" and (group or n == 0 or texts[n - 1] == "a"):
            group = (group or 1) * _SCALES[word]
            if _SCALES[word] >= 1000:
                total, group = total + group, 0
        elif (word == "a" and n == 0 and after in _SCALES) or (
            word == "and" and n and texts[n - 1] in _SCALES and after in _SMALL
        ):
            continue
        else:
            break
        end = n + 1
    return (total + group, at + end) if end else None


def count_at(tokens: Sequence[Token], at: int) -> tuple[int, int] | None:
    """Also "a", "a pair", "x3", "3x", "3 times" and "(3)"."""
    texts = [token.text for token in tokens[at : at + 3]]
    if not texts or not (texts[0] in _COUNT_STARTS or _may_start(tokens, at)):
        return None
    if texts[:1] in (["("], ["["]) and texts[1:2] not in (["("], ["["], ["a"]):
        inner = count_at(tokens, at + 1)
        closed = inner and inner[1] < len(tokens) and tokens[inner[1]].text in (")", "]")
        return (inner[0], inner[1] + 1) if inner and closed else None
    if texts[:1] in (["x"], ["×"], ["*"], ["times"]):
        return number_at(tokens, at + 1)
    if texts[:1] == ["another"] and (more := number_at(tokens, at + 1)):
        return more
    if found := number_at(tokens, at):
        value, end = found
        after = tokens[end].text if end < len(tokens) else ""
        if [token.text for token in tokens[end : end + 3]] == ["(", str(value), ")"]:
            return value, end + 3
        if after in ("st", "nd", "rd", "th"):
            return 1, end + 1
        is_a_unit = after in _PIECES or (after == "of" and _is_them(tokens, end + 1))
        if is_a_unit:
            return value, end + 1 + (after == "of")
        return value, end + (after in ("x", "×", "*", "times"))
    for phrase, value in _PHRASE_WORDS:
        if texts[: len(phrase)] == phrase:
            return value, at + len(phrase)
    return None


def may_be_a_count(token: Token) -> bool:
    """A quick test of whether a number or a count could begin with this token."""
    return token.text in _COUNT_STARTS or _may_start([token], 0)


def _begins_a_name(tokens: Sequence[Token], at: int) -> bool:
    """Whether a word has a number joined to it, as the "k" of "2 k11" and of "2 k-11" has."""
    if at + 1 >= len(tokens) or tokens[at + 1].kind != "number":
        return False
    is_apart = tokens[at].start > tokens[at - 1].end
    return is_apart and tokens[at + 1].start - tokens[at].end <= 1 and tokens[at].text == "k"


def _is_them(tokens: Sequence[Token], at: int) -> bool:
    return at < len(tokens) and tokens[at].text in ("them", "those", "em")


def _may_start(tokens: Sequence[Token], at: int) -> bool:
    if at >= len(tokens):
        return False
    text = tokens[at].text
    return tokens[at].kind == "number" or text in _SMALL or text in _SCALES or text == "a"
