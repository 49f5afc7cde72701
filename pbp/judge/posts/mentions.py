"""The words of a post that were left as story, though they may be about its orders."""

from ...api import Order
from ...reading import Reader, english
from ...reading.references import counts_something_unknown, names_something, refers_to
from ...reading.text.numbers import number_at
from ...reading.text.words import tokenize, words
from ..model.contents import Contents, Line, Verdict, orders_in

_CORRECTS = english.phrases(
    """i meant?|typo|oops|whoops|instead|rather than|should (?:be|have|say|read)|supposed to;
    (?:the )?same \\w+ as|as (?:in round|before|last)|last (?:round|turn|time)|my orders?;
    forgot|make (?:it|that|them|those)|change[ds]?|swap|switch|cancel|scrap|get rid|wrong;
    mistake|too (?:many|few|much)|no wait|wait no|^(?:plus|also|actually|sorry)"""
)
_APOLOGY = english.word_set("sorry typo oops whoops i mean meant no wait oh actually make it that")
_DIFFERS = english.NEGATIONS | english.word_set("more another again extra also too less fewer")
_LONGEST_REMARK = 25
_LONGEST_FRAGMENT = 8
"""Both are in words."""


def left_as_story(reader: Reader, contents: Contents) -> list[Line]:
    """The mentions, each once, but for those whose words the post's other lines account for."""
    others = [line for line in contents.lines if not line.is_a_mention]
    orders = orders_in(contents.having(Verdict.TAKEN, Verdict.ASKED))
    used = {spaced(line.text) for line in others}
    quoted = [spaced(line.text) for line in others if line.verdict is not Verdict.TAKEN]
    found: dict[str, Line] = {}
    for line in contents.lines:
        said = spaced(line.text)
        if not line.is_a_mention or said in used:
            continue
        is_a_deed = any(map(reader.lexicon.is_verb, said.split()[:1]))
        is_quoted = not is_a_deed and any(said in text for text in quoted[:50])
        if is_quoted and not counts_something_unknown(reader, line.text):
            continue
        value = " ".join(word for word in said.split() if word not in _APOLOGY)
        corrects = _CORRECTS.search(said.strip()) and len(said.split()) <= _LONGEST_FRAGMENT
        if corrects and any(refers_to(reader, value, order) for order in orders[:50]):
            continue
        if not _retells(reader, said.split(), orders[:50]):
            found.setdefault(said, line)
    return list(found.values())


def _retells(reader: Reader, said: list[str], orders: list[Order]) -> bool:
    """Whether some story has an order's verb, and nothing of the game's that the order has not."""
    alike = [order for order in orders if order.verb in said]
    if not alike or len(said) > _LONGEST_REMARK or not _DIFFERS.isdisjoint(said):
        return False
    named = [word for word in said if names_something(reader, word) or number_at(tokenize(word), 0)]
    return len(named) > 1 and any(refers_to(reader, " ".join(named), order) for order in alike)


def speaks_of_orders(text: str) -> bool:
    """Whether a few words plainly add to some orders or correct them."""
    said = words(text[:400])
    return len(said) <= _LONGEST_REMARK and bool(_CORRECTS.search(" ".join(said)))


def is_jotted(text: str, post: str) -> bool:
    """Whether some words are written as orders are: a short line with no capital and no stop."""
    is_a_line = text in (line.strip() for line in post.split("\n"))
    is_bare = text[:1].islower() and text[-1:].isalnum()
    return is_bare and len(text.split()) <= _LONGEST_FRAGMENT and is_a_line


def spaced(text: str) -> str:
    """The words of a text, set so that `in` finds only whole ones."""
    return f" {' '.join(words(text))} "
