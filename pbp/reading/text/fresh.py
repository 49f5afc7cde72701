"""The fresh text of a mail or a post: what its sender wrote just now, without markup."""

from collections.abc import Iterable

from ...budget import spend
from ...markup import parse_bbcode, to_text
from .. import limits
from .quotes import UNCLOSED, UNOPENED, Fresh, sift
from .words import tidy_counted


def of_mail(texts: Iterable[str]) -> Fresh:
    fresh = _joined(sift(tidy_counted(text)) for text in texts)
    if not any("[" in line for line in fresh.lines):
        return fresh
    inner = _unmarked("\n".join(fresh.lines))
    return Fresh(inner.lines, inner.unsure + fresh.unsure, inner.signature + fresh.signature)


def of_post(source: str) -> Fresh:
    """`source` is plain text or BBCode."""
    limits.check_size(len(source))
    spend(len(source) // 4)
    # Tags first: a line of dashes inside [quote] must not cut off what follows the quote.
    return _joined([_unmarked(source.replace("\r\n", "\n").replace("\r", "\n"))])


def _joined(parts: Iterable[Fresh]) -> Fresh:
    fresh = Fresh()
    for part in parts:
        fresh.lines += [*part.lines, ""]
        fresh.unsure += [*part.unsure, ""]
        fresh.signature += part.signature
    if sum(len(line) + 1 for line in fresh.lines) > limits.TEXT_CHARACTERS + 10:
        raise limits.OverLimit(f"it has more than {limits.TEXT_CHARACTERS:,} characters of text")
    return fresh


def _unmarked(source: str) -> Fresh:
    """Without BBCode. Where a quote's tags do not pair up, it cannot be told what is quoted."""
    tree = parse_bbcode(source)
    for node in list(tree.walk()):
        if node.tag == "/quote":
            node.tag, node.children = "", [UNOPENED]
        elif node.tag in ("quote", "s") and not node.closed:
            node.tag, node.children = "", [UNCLOSED, *node.children]
    return sift(tidy_counted(to_text(tree, reading=True)))
