"""What the lines around a line say about it: is it an order, and how far to believe it?"""

import re
from dataclasses import dataclass, field

from ..api import Form
from . import english
from .headings import Heading
from .lexicon import Reader
from .listed import LineReader, looks_like_an_order
from .result import excerpt
from .text.words import words
from .trailing import Item
from .wrapping import may_be_wrapped

ORDERS = re.compile(r"order|action", re.IGNORECASE)
_AFTERTHOUGHT = re.compile(
    r"\s*\(?(but |only |that is )*(if|unless|next (turn|round)|just kidding)\b"
)
_CHATTER = {"thanks", "cheers", "regards", "best", "bye", "thank", "good", "gl", "done", "thats"}
_CHATTER |= {"total", "cost", "costs"}


@dataclass(frozen=True)
class Row:
    """A line, and where it stands."""

    text: str
    bullet: str | None
    following: str
    above: Heading | None

    @property
    def under_orders(self) -> bool:
        return bool(self.above and self.above.kind == "orders")

    @property
    def inert(self) -> bool:
        return bool(self.above and self.above.kind == "inert")


@dataclass
class Surroundings:
    """`layout` keeps these up to date as it goes down a post. Nothing here changes them."""

    reader: Reader
    under: int = 0
    """Lines so far under the heading."""
    gap: bool = False
    after_sheet: bool = False
    in_signature: bool = False
    paragraph: list[str] = field(default_factory=list)
    previous: Form | None = None
    """The order in the line above."""

    def is_order(self, text: str) -> bool:
        return LineReader(self.reader, text, False).read() is not None

    def is_a_holding(self, item: Item, row: Row) -> bool:
        """Without a command in it, a line may only say what the player has, or is busy with."""
        if item.tense == "base" or row.under_orders:
            return False
        if item.tense == "present":
            return True
        bare_name = item.tense == "none" and item.match.uncounted and not self.previous
        return self.after_sheet or bare_name or bool(row.above and item.tense in ("none", "past"))

    def doubt(self, item: Item, row: Row) -> str:
        """Why to ask about the item, or "" to take it."""
        above, match = row.above, item.match
        carried = item.tense == "none" and self.previous is match.form
        commanded = item.tense == "base" or (item.tense == "ing" and not match.form.risky)
        if not (commanded or carried or row.under_orders):
            return "it does not read as an order for this round"
        if above and row.inert:
            return f'it may belong under "{excerpt(above.text, 60)}"'
        if above and self.after_sheet and above.text.lower() in self.reader.lexicon.labels:
            return "it may be a list of what you have"
        if self.in_signature and self.reader.grammar.is_risky(match.order()):
            return "it may be part of your signature"
        if self._takes_back(row.following):
            return "the line after it may take it back"
        if match.form.risky and (match.typos or (item.voiced and not row.under_orders)):
            return "it cannot be undone"
        return match.doubt

    def _takes_back(self, following: str) -> bool:
        if not _AFTERTHOUGHT.match(following):
            return bool(english.RETRACTION.fullmatch(" ".join(words(following[:40]))))
        reading = LineReader(self.reader, following, False)
        line = reading.read()
        return not (line and line.conditional) and not reading.line.unread and ":" not in following

    def was_meant(self, reading: LineReader, row: Row) -> bool:
        text, tokens = row.text, reading.tokens
        said = [token.text for token in tokens if token.kind in ("word", "number")]
        if reading.line.unread:
            return True
        if (
            not said
            or "?" in text
            or text[-1] == '"'
            or text[0] in '("'
            or may_be_wrapped(self.paragraph, text)
        ):
            return False
        is_meter = (
            said[0] in self.reader.lexicon.labels and said[0] not in self.reader.lexicon.verbs
        )
        if (
            said[0] in _CHATTER
            or (is_meter and all(word[0].isdigit() for word in said[1:]))
            or set(said) & english.NEGATIONS
        ):
            return False
        under_orders = row.under_orders and (not self.gap or not self.under)
        if looks_like_an_order(
            self.reader, tokens, among_orders=bool(self.previous) or under_orders
        ):
            return True
        if len(said) > 10 or not (self.previous or under_orders):
            return False
        if row.bullet or any(token.kind == "number" for token in tokens[:3]):
            return True
        terse = len(said) <= 4 and text[-1] not in ".!,"
        first = row.above and not self.under and ORDERS.search(row.above.text)
        return terse and bool(first or (row.following.strip() and self.is_order(row.following)))
