"""A post's lines, sorted into listed orders, story, traits and commands."""

import re
from dataclasses import replace

from . import english, limits
from .headings import Heading, heading, lead_in
from .lexicon import Reader
from .lines import COMMAND, split_label, undecorated
from .listed import Line, LineReader
from .parts import Found, Layout, Story
from .result import Cancel, Problem, excerpt
from .surroundings import ORDERS, Row, Surroundings
from .text.quotes import RULE
from .text.words import tokenize, words
from .trailing import Item
from .traits import trait_in
from .wrapping import LONGEST_TEXT, WRAP, dangles, may_be_wrapped, runs_on, unwrapped

_EDIT = re.compile(r"edit|eta|update", re.IGNORECASE)


def lay_out(reader: Reader, lines: list[str | None]) -> Layout:
    """`lines` has None wherever a sheet stood."""
    walker = _Walker(reader)
    lines = unwrapped(reader, lines)
    for n, line in enumerate(lines):
        walker.step(line, (lines[n + 1] or "") if n + 1 < len(lines) else "")
    walker.end_paragraph()
    return walker.layout


def _standing(found: Heading) -> str:
    if found.kind == "orders" and ORDERS.search(found.text):
        return "orders"
    section = found.kind == "orders" or len(found.text.split()) == 1
    return "section" if section and not found.casual else "other"


def _ends_inert_scope(found: Heading) -> bool:
    """ "My orders:" does; "Round 2:" under "History:" does not."""
    said = " ".join(words(found.text))
    plain = (
        english.NOW.search(said) or ORDERS.search(said) or _EDIT.match(said) or said[:3] == "my "
    )
    return found.kind == "orders" and bool(plain)


class _Walker:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.layout = Layout()
        self.here = Surroundings(reader)
        self.heading: Heading | None = None
        self.spaced = False
        """A blank line came straight after the heading, so blank lines do not end its scope."""
        self.bullet: str | None = None
        self.trait: str | None = None
        self.in_command = False
        """The line above is a command with free text, which may have been wrapped."""
        self.count = self.block = 0

    def step(self, raw: str | None, following: str) -> None:
        if raw is None or not re.search(r"[^\W_]", raw):
            self._pause(raw)
            return
        if command := COMMAND.match(raw):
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
        if self.here.gap and self.here.under and not self.spaced and not same_list:
            self.heading = None
        if (
            self.here.paragraph
            and not bullet
            and not text.endswith(":")
            and runs_on(self.reader, self.here.paragraph, text)
        ):
            self.here.paragraph.append(text)
            return
        self._line(Row(text, bullet, following, self.heading))
        self.here.gap, self.bullet = False, bullet

    def end_paragraph(self) -> None:
        if self.here.paragraph:
            self.layout.story.append("\n".join(self.here.paragraph))
            letter = bool(self.heading and (self.heading.letter or self.heading.weak))
            inert = self.heading and self.heading.kind == "inert" and not letter
            if not self.here.in_signature and not inert:
                self.layout.parts.append(Story(" ".join(self.here.paragraph), addressed=letter))
            self.here.paragraph = []

    def _pause(self, raw: str | None) -> None:
        self.end_paragraph()
        self.here.previous = self.trait = None
        self.in_command = False
        self.block += 1
        self.here.under += raw == ">"  # The heading was the quote's.
        self.spaced |= not self.here.under
        self.here.gap = True
        if raw is None:
            self.heading, self.here.after_sheet = None, True
        elif RULE.fullmatch(raw.strip()):
            self.here.in_signature = self.here.after_sheet and raw.strip()[0] == "_"
            self.heading = self.heading if not self.here.under else None

    def _continues_command(self, raw: str) -> bool:
        command = self.layout.commands[-1]
        is_list = command.endswith(":") or "\n" in command
        wrapped = command[-1] not in ".!?" and (len(command) >= WRAP or dangles(command))
        text, bullet = undecorated(raw)
        set_off = bullet or text.endswith(":")
        ordering = self.here.is_order(text) or self.here.is_order(split_label(text)[1])
        goes_on = is_list or (not set_off and (wrapped or not ordering))
        self.in_command = goes_on and len(command) < LONGEST_TEXT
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
        if self.trait and not is_label and not self.here.is_order(text):
            traits[self.trait] = f"{traits[self.trait]} {text}".strip()[:LONGEST_TEXT]
            return True
        self.trait = None
        return False

    def _line(self, row: Row, labelled: bool = False) -> None:
        """`labelled`: it is what follows a heading on the same line."""
        text, bare = row.text, row.text.rstrip(": ")
        colon, (label, rest) = ":" in text, split_label(text)
        listed = row.under_orders or bool(row.bullet or self.here.previous)
        reading = LineReader(self.reader, bare, listed, row.above.verb if row.above else None)
        line = reading.read()
        item = row.bullet and (
            len(reading.tokens) > 1 or not row.following.startswith((" ", "\t", "-"))
        )
        titles = text.endswith(":") or not (colon or item or line or reading.line.unread)
        opening = [token.text for token in reading.tokens[:1]]
        if not colon and set(opening) & self.reader.lexicon.main_verbs and len(reading.tokens) > 3:
            titles = False
        titles &= not (rest and self.here.is_order(rest))
        title = heading(self.reader, bare, text.endswith(":")) if titles and not labelled else None
        if title and (not line or (title.kind != "other" and not line.items[1:])):
            if len(text) > 60 or title.kind == "other":
                self.here.paragraph.append(text)
            self.end_paragraph()
            self._open(title)
            return
        if line and (labelled or not colon or line.conditional or not self._heads_nothing(label)):
            self._take(line, row)
        elif labelled or not rest.strip() or not self._labelled(label, rest.strip(), row):
            self._unread(reading, row)
        self.here.under += 1

    def _heads_nothing(self, label: str) -> bool:
        found = heading(self.reader, label, True) if len(label) < 60 else None
        return bool(found and found.kind == "inert" and not self.here.is_order(label))

    def _open(self, found: Heading) -> None:
        # A plain label under "Plans:" is still a plan.
        nested = (
            self.heading
            and self.heading.kind == "inert"
            and (not self.here.gap or not self.here.under)
        )
        said = " ".join(words(found.text))
        section = self.heading and self.heading.kind == "orders" and len(said.split()) <= 2
        if found.kind == "other" and section and not self.here.after_sheet and not self.here.gap:
            found = replace(found, kind="orders")
        if not nested or _ends_inert_scope(found):
            self.heading = found
        self.here.under, self.spaced, self.here.gap, self.here.previous = 0, False, False, None
        if found.kind == "orders":
            self.here.in_signature = False
            self.layout.adds |= bool(english.ADDING.search(said))

    def _labelled(self, label: str, rest: str, row: Row) -> bool:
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
        expected = found.kind == "orders" and ORDERS.search(label) and len(rest.split()) <= 6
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
            Row(rest, row.bullet, row.following, row.above if inherited else found), labelled=True
        )
        for part in self.layout.parts[before:]:
            if isinstance(part, Found) and english.CORRECTING.search(" ".join(said)):
                part.item.corrects = True
        if found.kind == "inert" and not self.heading:
            self.heading, self.here.under, self.spaced = Heading("other", label), 0, False
        elif found.kind == "orders" and not inherited:
            self.heading, self.spaced = Heading("orders", label, round=found.round), False
        return True

    def _take(self, line: Line, row: Row) -> None:
        first, above = line.items[0], row.above
        if (
            isinstance(first, Item)
            and first.voiced
            and not (above or row.bullet or self.here.previous)
        ):
            self.here.paragraph.append(row.text)
            return
        if all(isinstance(item, Item) and self.here.is_a_holding(item, row) for item in line.items):
            telling = isinstance(first, Item) and first.tense == "present"
            if self.here.paragraph or telling:
                self.here.paragraph.append(row.text)
            return
        wrapped, adjacent = may_be_wrapped(self.here.paragraph, row.text), bool(self.here.paragraph)
        self.end_paragraph()
        last = self.layout.parts[-1] if self.layout.parts else None
        if not above and isinstance(last, Story) and (above := lead_in(last.text, adjacent)):
            self.heading, self.here.under, self.spaced = above, 0, False
            row = replace(row, above=above)
        self._count(len(line.items) + len(line.unread))
        source = excerpt(row.text)
        edit = bool(above and _EDIT.match(above.text)) and not line.adds
        # In double-spaced text, nothing shows where a heading's scope ends.
        adrift = self.spaced and self.here.under and self.here.gap and not row.bullet
        for item in line.items:
            if above and row.inert and not adrift and not above.weak:
                if isinstance(item, Item) and item.tense == "base":
                    why = f'It is under "{excerpt(above.text, 60)}".'
                    self.layout.passed.append(Problem(source, why))
            elif isinstance(item, Cancel):
                self.layout.parts.append(item)
            elif item.inert:
                self.layout.passed.append(Problem(source, f"{item.inert.capitalize()}."))
            elif not self.here.is_a_holding(item, row):
                doubt = (
                    "it may be the end of the sentence above it"
                    if wrapped
                    else self.here.doubt(item, row)
                )
                round, kind = (above.round, _standing(above)) if above else (None, "")
                self.layout.parts.append(Found(item, source, doubt, round, self.block, edit, kind))
                self.here.previous = item.match.form
        self.layout.adds |= line.adds
        self.layout.headed |= row.under_orders
        if not row.inert:
            self.layout.parts += [Story(part, True, why) for part, why in line.unread]
            if line.rest:
                self.layout.parts.append(Story(line.rest))

    def _count(self, orders: int) -> None:
        self.count += orders
        limits.check_orders(self.count)

    def _unread(self, reading: LineReader, row: Row) -> None:
        """A line with no order in it: a problem if it was meant as one, else part of the story."""
        if (
            self.here.previous
            and (row.bullet or row.text.lower().startswith("or "))
            and row.text.endswith("?")
        ):
            for part in self.layout.parts[-20:]:  # The list was a question all along.
                if isinstance(part, Found) and part.block == self.block and not row.under_orders:
                    part.doubt = "the list that it is in ends in a question"
        if not (row.inert or self.here.in_signature) and self.here.was_meant(reading, row):
            self.end_paragraph()
            self._count(1)
            fault = next((why for _, why in reading.line.unread), "")
            self.layout.parts.append(Story(row.text, True, fault))
            return
        short = len(row.text.split()) <= 10
        if not row.bullet and (
            (self.here.gap and self.here.under) or (row.under_orders and not short)
        ):
            self.heading = None
        self.here.previous = None
        self.spaced &= short
        if row.bullet:
            self.end_paragraph()
        self.here.paragraph.append(row.text)
