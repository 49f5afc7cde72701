"""A post's lines, sorted into listed orders, story, traits and commands."""

import re
from dataclasses import dataclass, replace

from ..api import Form, Text
from . import english, limits
from .headings import Heading, heading, lead_in
from .lexicon import Reader
from .lines import WRAP, dangles, is_unfinished, split_label, undecorated
from .listed import Line, LineReader, looks_like_an_order
from .numbers import number_at
from .parts import Found, Layout, Story
from .remarks import Item
from .result import Cancel, Problem, excerpt
from .traits import trait_in
from .words import tokenize, words

_RULE = re.compile(r"[-_=*~—–]{3,}")
_COMMAND = re.compile(r"\s*!\s?(?=[^\W\d])|\s*(?=(?:every|each) (?:round|turn) ?:)", re.IGNORECASE)
_AFTERTHOUGHT = re.compile(
    r"\s*\(?(but |only |that is )*(if|unless|next (turn|round)|just kidding)\b"
)
_EDIT = re.compile(r"edit|eta|update", re.IGNORECASE)
_ORDERS = re.compile(r"order|action", re.IGNORECASE)
_CHATTER = {"thanks", "cheers", "regards", "best", "bye", "thank", "good", "gl", "done", "thats"}
_CHATTER |= {"total", "cost", "costs"}
_LONGEST_TEXT = 10_000


@dataclass(frozen=True)
class _Row:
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


def lay_out(reader: Reader, lines: list[str | None]) -> Layout:
    """`lines` has None wherever a sheet stood."""
    walker = _Walker(reader)
    lines = _unwrapped(reader, lines)
    for n, line in enumerate(lines):
        walker.step(line, (lines[n + 1] or "") if n + 1 < len(lines) else "")
    walker.end_paragraph()
    return walker.layout


def _unwrapped(reader: Reader, lines: list[str | None]) -> list[str | None]:
    """Rejoins an order that ends in free text, where a mail program has wrapped it."""
    wordy = [f for f in reader.grammar.forms if any(isinstance(slot, Text) for slot in f.slots)]
    joined: list[str | None] = []
    flowing = False
    for line in lines if wordy else ():
        text, bullet = undecorated(line or "")
        found = LineReader(reader, text, False).read() if text else None
        if flowing and text and not (found or bullet or _COMMAND.match(text)):
            joined[-1] = f"{joined[-1]} {text}"
            flowing = len(text) >= WRAP and len(joined[-1] or "") < _LONGEST_TEXT
        else:
            joined.append(line)
            last = found.items[-1] if found else None
            flowing = isinstance(last, Item) and last.match.form in wordy and len(text) >= WRAP
    return joined if wordy else lines


def _standing(found: Heading) -> str:
    if found.kind == "orders" and _ORDERS.search(found.text):
        return "orders"
    section = found.kind == "orders" or len(found.text.split()) == 1
    return "section" if section and not found.casual else "other"


def _ends_inert_scope(found: Heading) -> bool:
    """ "My orders:" does; "Round 2:" under "History:" does not."""
    said = " ".join(words(found.text))
    plain = (
        english.NOW.search(said) or _ORDERS.search(said) or _EDIT.match(said) or said[:3] == "my "
    )
    return found.kind == "orders" and bool(plain)


class _Walker:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.layout = Layout()
        self.heading: Heading | None = None
        self.under = 0
        """Lines so far under the heading."""
        self.spaced = False
        """A blank line came straight after the heading, so blank lines do not end its scope."""
        self.gap = False
        self.bullet: str | None = None
        self.after_sheet = False
        self.in_signature = False
        self.paragraph: list[str] = []
        self.previous: Form | None = None
        """The order in the line above."""
        self.trait: str | None = None
        self.in_command = False
        """The line above is a command with free text, which may have been wrapped."""
        self.count = self.block = 0

    def step(self, raw: str | None, following: str) -> None:
        if raw is None or not re.search(r"[^\W_]", raw):
            self._pause(raw)
            return
        if command := _COMMAND.match(raw):
            self.end_paragraph()
            self.layout.commands.append(raw[command.end() :].strip())
            self.in_command = ":" in raw
            return
        if self.in_command and self._continues_command(raw):
            return
        text, bullet = undecorated(raw)
        if not text or self._trait(text):
            return
        same_list = bullet and bullet == self.bullet
        if self.gap and self.under and not self.spaced and not same_list:
            self.heading = None
        if (
            self.paragraph
            and not bullet
            and not text.endswith(":")
            and (is_unfinished(self.paragraph) or self._awaits_its_noun(text))
        ):
            self.paragraph.append(text)
            return
        self._line(_Row(text, bullet, following, self.heading))
        self.gap, self.bullet = False, bullet

    def end_paragraph(self) -> None:
        if self.paragraph:
            self.layout.story.append("\n".join(self.paragraph))
            letter = bool(self.heading and (self.heading.letter or self.heading.weak))
            inert = self.heading and self.heading.kind == "inert" and not letter
            if not self.in_signature and not inert:
                self.layout.parts.append(Story(" ".join(self.paragraph), addressed=letter))
            self.paragraph = []

    def _pause(self, raw: str | None) -> None:
        self.end_paragraph()
        self.previous = self.trait = None
        self.in_command = False
        self.block += 1
        self.under += raw == ">"  # The heading was the quote's.
        self.spaced |= not self.under
        self.gap = True
        if raw is None:
            self.heading, self.after_sheet = None, True
        elif _RULE.fullmatch(raw.strip()):
            self.in_signature = self.after_sheet and raw.strip()[0] == "_"
            self.heading = self.heading if not self.under else None

    def _is_order(self, text: str) -> bool:
        return LineReader(self.reader, text, False).read() is not None

    def _awaits_its_noun(self, text: str) -> bool:
        """The story was wrapped between a count and what it counts."""
        above, lexicon = tokenize(self.paragraph[-1][-20:]), self.reader.lexicon
        counts = len(above) > 1 and number_at(above, len(above) - 1)
        noun = text[0].islower() and text.split()[0] not in lexicon.verbs
        return bool(counts and noun and above[-2].text in lexicon.verbs)

    def _continues_command(self, raw: str) -> bool:
        command = self.layout.commands[-1]
        is_list = command.endswith(":") or "\n" in command
        wrapped = command[-1] not in ".!?" and (len(command) >= WRAP or dangles(command))
        text, bullet = undecorated(raw)
        set_off = bullet or text.endswith(":")
        ordering = self._is_order(text) or self._is_order(split_label(text)[1])
        goes_on = is_list or (not set_off and (wrapped or not ordering))
        self.in_command = goes_on and len(command) < _LONGEST_TEXT
        if self.in_command:
            self.layout.commands[-1] += ("\n" if is_list else " ") + raw.strip()
        return self.in_command

    def _trait(self, text: str) -> bool:
        traits = self.layout.traits
        if found := trait_in(self.reader.grammar, text):
            trait, value = found
            self.end_paragraph()
            self.trait = None if trait.choices or trait.one_line else trait.key
            if value is None:
                why = f"Choose {' or '.join(trait.choices or ())}."
                self.layout.parts.append(Problem(excerpt(text), why))
            else:
                traits[trait.key] = value
            return True
        is_label = ":" in text and len(text.partition(":")[0].split()) <= 4
        if self.trait and not is_label and not self._is_order(text):
            traits[self.trait] = f"{traits[self.trait]} {text}".strip()[:_LONGEST_TEXT]
            return True
        self.trait = None
        return False

    def _line(self, row: _Row, labelled: bool = False) -> None:
        """`labelled`: it is what follows a heading on the same line."""
        text, bare = row.text, row.text.rstrip(": ")
        colon, (label, rest) = ":" in text, split_label(text)
        listed = row.under_orders or bool(row.bullet or self.previous)
        reading = LineReader(self.reader, bare, listed, row.above.verb if row.above else None)
        line = reading.read()
        item = row.bullet and (
            len(reading.tokens) > 1 or not row.following.startswith((" ", "\t", "-"))
        )
        titles = text.endswith(":") or not (colon or item or line or reading.line.unread)
        opening = [token.text for token in reading.tokens[:1]]
        if not colon and set(opening) & self.reader.lexicon.main_verbs and len(reading.tokens) > 3:
            titles = False
        titles &= not (rest and self._is_order(rest))
        title = heading(self.reader, bare, text.endswith(":")) if titles and not labelled else None
        if title and (not line or (title.kind != "other" and not line.items[1:])):
            self.paragraph += [text] * (len(text) > 60 or title.kind == "other")
            self.end_paragraph()
            self._open(title)
            return
        if line and (labelled or not colon or line.conditional or not self._heads_nothing(label)):
            self._take(line, row)
        elif labelled or not rest.strip() or not self._labelled(label, rest.strip(), row):
            self._unread(reading, row)
        self.under += 1

    def _heads_nothing(self, label: str) -> bool:
        found = heading(self.reader, label, True) if len(label) < 60 else None
        return bool(found and found.kind == "inert" and not self._is_order(label))

    def _open(self, found: Heading) -> None:
        # A plain label under "Plans:" is still a plan.
        nested = self.heading and self.heading.kind == "inert" and (not self.gap or not self.under)
        said = " ".join(words(found.text))
        section = self.heading and self.heading.kind == "orders" and len(said.split()) <= 2
        if found.kind == "other" and section and not self.after_sheet and not self.gap:
            found = replace(found, kind="orders")
        if not nested or _ends_inert_scope(found):
            self.heading = found
        self.under, self.spaced, self.gap, self.previous = 0, False, False, None
        if found.kind == "orders":
            self.in_signature = False
            self.layout.adds |= bool(english.ADDING.search(said))

    def _labelled(self, label: str, rest: str, row: _Row) -> bool:
        """ "Orders: ..." and "Next turn: ...": a heading for the rest of its own line."""
        said = words(label[-300:])
        found = heading(self.reader, label, True) if len(said) <= 14 else None
        if not found or '"' in label or rest.startswith('"'):
            return False
        own = len(said) <= 4 and self.reader.seat in self.reader.seats_in(tokenize(label))
        numbered = len(said) <= 3 and any(word.isdigit() for word in said)
        if found.kind == "other" and not (own or numbered or row.under_orders):
            return False
        line = LineReader(self.reader, rest, found.kind == "orders", found.verb).read()
        if not line and ":" not in row.text:
            return False
        expected = found.kind == "orders" and _ORDERS.search(label) and len(rest.split()) <= 6
        if not line and not expected:
            if found.kind != "inert" or self.reader.names_rival(tokenize(label)):
                return False
            self.end_paragraph()
            self.layout.story.append(row.text)
            return True
        self.end_paragraph()
        inherited = row.inert and not _ends_inert_scope(found)
        self.layout.adds |= bool(english.ADDING.search(" ".join(said))) or "".join(said) == "ps"
        before = len(self.layout.parts)
        found = (
            replace(found, kind="orders", casual=not row.under_orders)
            if found.kind == "other"
            else found
        )
        self._line(
            _Row(rest, row.bullet, row.following, row.above if inherited else found), labelled=True
        )
        for part in self.layout.parts[before:]:
            if isinstance(part, Found) and english.CORRECTING.search(" ".join(said)):
                part.item.corrects = True
        if found.kind == "inert" and not self.heading:
            self.heading, self.under, self.spaced = Heading("other", label), 0, False
        elif found.kind == "orders" and not inherited:
            self.heading, self.spaced = Heading("orders", label, round=found.round), False
        return True

    def _take(self, line: Line, row: _Row) -> None:
        first, above = line.items[0], row.above
        if isinstance(first, Item) and first.voiced and not (above or row.bullet or self.previous):
            self.paragraph.append(row.text)
            return
        if all(isinstance(item, Item) and self._is_a_holding(item, row) for item in line.items):
            telling = isinstance(first, Item) and first.tense == "present"
            self.paragraph += [row.text] * bool(self.paragraph or telling)
            return
        wrapped, adjacent = self._may_be_wrapped(row.text), bool(self.paragraph)
        self.end_paragraph()
        last = self.layout.parts[-1] if self.layout.parts else None
        if not above and isinstance(last, Story) and (above := lead_in(last.text, adjacent)):
            self.heading, self.under, self.spaced = above, 0, False
            row = replace(row, above=above)
        self._count(len(line.items) + len(line.unread))
        source = excerpt(row.text)
        edit = bool(above and _EDIT.match(above.text)) and not line.adds
        # In double-spaced text, nothing shows where a heading's scope ends.
        adrift = self.spaced and self.under and self.gap and not row.bullet
        for item in line.items:
            if above and row.inert and not adrift and not above.weak:
                if isinstance(item, Item) and item.tense == "base":
                    why = f'It is under "{excerpt(above.text, 60)}".'
                    self.layout.passed.append(Problem(source, why))
            elif isinstance(item, Cancel):
                self.layout.parts.append(item)
            elif item.inert:
                self.layout.passed.append(Problem(source, f"{item.inert.capitalize()}."))
            elif not self._is_a_holding(item, row):
                doubt = (
                    "it may be the end of the sentence above it"
                    if wrapped
                    else self._doubt(item, row)
                )
                round, kind = (above.round, _standing(above)) if above else (None, "")
                self.layout.parts.append(Found(item, source, doubt, round, self.block, edit, kind))
                self.previous = item.match.form
        self.layout.adds |= line.adds
        self.layout.headed |= row.under_orders
        if not row.inert:
            self.layout.parts += [Story(part, True, why) for part, why in line.unread]
            self.layout.parts += [Story(line.rest)] * bool(line.rest)

    def _count(self, orders: int) -> None:
        self.count += orders
        if self.count > limits.ORDERS:
            raise limits.OverLimit(f"it has more than {limits.ORDERS} orders")

    def _may_be_wrapped(self, text: str) -> bool:
        above = self.paragraph[-1] if self.paragraph else ""
        return len(above) >= WRAP and above[-1].isalnum() and text[0].islower()

    def _is_a_holding(self, item: Item, row: _Row) -> bool:
        """Without a command in it, a line may only say what the player has, or is busy with."""
        if item.tense == "base" or row.under_orders:
            return False
        if item.tense == "present":
            return True
        bare_name = item.tense == "none" and item.match.uncounted and not self.previous
        return self.after_sheet or bare_name or bool(row.above and item.tense in ("none", "past"))

    def _doubt(self, item: Item, row: _Row) -> str:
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

    def _unread(self, reading: LineReader, row: _Row) -> None:
        """A line with no order in it: a problem if it was meant as one, else part of the story."""
        if (
            self.previous
            and (row.bullet or row.text.lower().startswith("or "))
            and row.text.endswith("?")
        ):
            for part in self.layout.parts[-20:]:  # The list was a question all along.
                if isinstance(part, Found) and part.block == self.block and not row.under_orders:
                    part.doubt = "the list that it is in ends in a question"
        if not (row.inert or self.in_signature) and self._was_meant(reading, row):
            self.end_paragraph()
            self._count(1)
            fault = next((why for _, why in reading.line.unread), "")
            self.layout.parts.append(Story(row.text, True, fault))
            return
        short = len(row.text.split()) <= 10
        if not row.bullet and ((self.gap and self.under) or (row.under_orders and not short)):
            self.heading = None
        self.previous = None
        self.spaced &= short
        if row.bullet:
            self.end_paragraph()
        self.paragraph.append(row.text)

    def _was_meant(self, reading: LineReader, row: _Row) -> bool:
        text, tokens = row.text, reading.tokens
        said = [token.text for token in tokens if token.kind in ("word", "number")]
        if reading.line.unread:
            return True
        if (
            not said
            or "?" in text
            or text[-1] == '"'
            or text[0] in '("'
            or self._may_be_wrapped(text)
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
        first = row.above and not self.under and _ORDERS.search(row.above.text)
        return terse and bool(first or (row.following.strip() and self._is_order(row.following)))
