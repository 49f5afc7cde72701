"""A post's lines, sorted into listed orders, story, traits and commands."""

import re
from dataclasses import dataclass, field

from ..api import Form
from . import english, limits
from .headings import Heading, heading
from .lexicon import Reader, names_of
from .listed import Item, Line, LineReader, opens_with_verb
from .result import Cancel, Problem, excerpt
from .words import tokenize, words

_BULLET = re.compile(
    r"\s*(?:(?P<sign>[-–—*+•·◦▪▸►➤→✓✔☐~]{1,3}>?|:[a-z_]{2,12}:|\[[ x*]?\]|o(?=\s{2}|\t))\s*"
    r"|(?P<count>#\d{1,3}[.):]?|\(?\d{1,3}\s?[.)](?!\d)|\d{1,3}\s?[:-](?=\s)|\(?[a-zA-Z]\)"
    r"|(?:[a-h]|[IVX]{1,4}|[ivx]{1,4})\.(?=\s))\s*)"
)
_DECORATION = re.compile(r"^[\s*_~=#<>`|]+|(?<![\s*_~=#<>`|])[\s*_~=#<>`|]+$")
_EMPHASIS = re.compile(r"\*\*|__|`|(?<!\w)[*_](?=[^\W\d])|(?<=[^\W\d])[*_](?![\w*])")
_STRUCK = re.compile(r"~~[^~\n]{1,300}~~")
_RULE = re.compile(r"[-_=*~—–]{3,}")
_COMMAND = re.compile(r"\s*!\s?(?=[^\W\d])|\s*(?=(?:every|each) (?:round|turn) ?:)", re.IGNORECASE)
_DANGLING = english.NEGATIONS | english.MODALS | english.AUXILIARIES | english.PREPOSITIONS
_DANGLING |= english.ARTICLES | {"and", "or", "we", "they", "you", "i", "if", "then", "but", "that"}
_DANGLING -= {"up", "out", "off", "over", "down", "below", "next", "enough", "plan", "plans"}
_AFTERTHOUGHT = re.compile(
    r"\s*\(?(but |only |that is )*(if|unless|next (turn|round)|just kidding)\b"
)
_EDIT = re.compile(r"(edit|eta|update)", re.IGNORECASE)
_SIGN_OFFS = {"thanks", "cheers", "regards", "best", "bye", "thank", "good", "gl", "done", "thats"}


@dataclass
class Found:
    """A listed order, and what its surroundings say about it."""

    item: Item
    source: str
    doubt: str = ""
    round: int | None = None
    block: int = 0
    """Which paragraph it is in."""
    edit: bool = False
    """It follows "EDIT:", and so may restate or change an order above."""


@dataclass
class Story:
    text: str
    listed: bool = False
    """It stands where an order should, so it is a problem if none is heard in it."""
    fault: str = ""
    addressed: bool = False
    """It is part of a letter to another seat."""


@dataclass
class Layout:
    parts: list[Found | Cancel | Story | Problem] = field(default_factory=list)
    passed: list[Problem] = field(default_factory=list)
    traits: dict[str, str] = field(default_factory=dict)
    commands: list[str] = field(default_factory=list)
    story: list[str] = field(default_factory=list)
    adds: bool = False
    headed: bool = False


def lay_out(reader: Reader, lines: list[str | None]) -> Layout:
    """`lines` has None wherever a sheet stood."""
    walker = _Walker(reader)
    for n, line in enumerate(lines):
        walker.step(line, (lines[n + 1] or "") if n + 1 < len(lines) else "")
    walker.end_paragraph()
    return walker.layout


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
        self.style: str | None = None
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
        raw = _EMPHASIS.sub("", _STRUCK.sub("", raw))
        bullet = _BULLET.match(raw)
        style = bullet and (bullet["sign"] or "1")
        text = _DECORATION.sub("", raw[bullet.end() :] if bullet else raw)
        if not text or self._trait(text):
            return
        if (
            self.heading
            and self.gap
            and self.under
            and not self.spaced
            and not (style and style == self.style)
        ):
            self.heading = None
        if not style and self._continues(text):
            self.paragraph.append(text)
            return
        self._line(text, style, following)
        self.gap, self.style = False, style

    def end_paragraph(self) -> None:
        if self.paragraph:
            text = " ".join(self.paragraph)
            self.layout.story.append("\n".join(self.paragraph))
            letter = bool(self.heading and self.heading.letter)
            inert = self.heading and self.heading.kind == "inert" and not letter
            if not self.in_signature and not inert:
                self.layout.parts.append(Story(text, addressed=letter))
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

    def _continues_command(self, raw: str) -> bool:
        command = self.layout.commands[-1]
        is_list = command.endswith(":") or "\n" in command
        wrapped = command[-1] not in ".!?" and (
            len(command) >= 56 or bool(set(words(command[-20:])[-1:]) & _DANGLING)
        )
        if len(command) < 10_000 and (
            is_list or wrapped or not LineReader(self.reader, raw, False).read()
        ):
            self.layout.commands[-1] += ("\n" if is_list else " ") + raw.strip()
            return True
        self.in_command = False
        return False

    def _trait(self, text: str) -> bool:
        label, colon, value = text.partition(":")
        said = words(text if not colon else label) if len(label) < 60 else []
        for trait in self.reader.grammar.traits:
            labels = [words(label) for label in trait.labels]
            if trait.choices and not colon:  # "affinity magic", "my affinity is magic"
                rest = [
                    word for word in said if word not in ("my", "our", "is", "i", "choose", "pick")
                ]
                if (
                    not any(
                        rest[: len(label)] == label or rest[-len(label) :] == label
                        for label in labels
                    )
                    or len(rest) > 3
                ):
                    continue
                value = " ".join(rest)
            elif not colon or said not in labels:
                continue
            self.end_paragraph()
            self.trait = None if trait.choices else trait.key
            if not trait.choices:
                self.layout.traits[trait.key] = value.strip()
                return True
            tokens, names = tokenize(value[:200]), names_of(trait.choices)
            chosen = {name.value for n in range(len(tokens)) if (name := names.at(tokens, n, True))}
            if len(chosen) == 1:
                self.layout.traits[trait.key] = chosen.pop()
            elif colon and value.strip():
                why = f"Choose {' or '.join(trait.choices)}."
                self.layout.parts.append(Problem(excerpt(text), why))
            return bool(colon) or trait.key in self.layout.traits
        if (
            self.trait
            and not (colon and len(said) <= 4)
            and not LineReader(self.reader, text, False).read()
        ):
            if len(self.layout.traits[self.trait]) < 10_000:
                self.layout.traits[self.trait] = f"{self.layout.traits[self.trait]} {text}".strip()
            return True
        self.trait = None
        return False

    def _continues(self, text: str) -> bool:
        """Is this the rest of a sentence that was wrapped?"""
        if not self.paragraph or text.endswith(":"):
            return False
        above = self.paragraph[-1]
        said = words(above[-60:])
        if not said or above[-1] in '.!?:)"':
            return sum(line.count('"') for line in self.paragraph[-5:]) % 2 == 1
        greeting = said[0] in english.GREETINGS or len(said) < 4
        return (above[-1] == "," and not greeting) or (
            above[-1].isalpha() and said[-1] in _DANGLING
        )

    def _line(
        self, text: str, style: str | None, following: str, scope: Heading | None = None
    ) -> None:
        above = scope or self.heading
        ordering = bool(above and above.kind == "orders")
        listed = ordering or bool(style) or bool(self.previous)
        verb = above.verb if above and above.verb else None
        label, colon, rest = text.partition(":")
        bare = text.rstrip(": ")
        line_reader = LineReader(self.reader, bare, listed, verb)
        line = line_reader.read()
        if (
            line
            and text.endswith(":")
            and not line.items[1:]
            and heading(self.reader, bare, True) != Heading("other", bare)
        ):
            line = None
        if line and (scope or not colon or line.conditional or not self._heads_nothing(label)):
            self._take(line, text, above, style, following)
        elif (
            (text.endswith(":") or not (colon or style))
            and not scope
            and (found := heading(self.reader, bare, text.endswith(":")))
        ):
            if len(text) > 60:
                self.paragraph.append(text)
            self.end_paragraph()
            self._open(found)
            return
        elif (
            colon
            and rest.strip()
            and not scope
            and self._labelled(label, rest.strip(), style, following)
        ):
            pass
        else:
            self._unread(text, line_reader, above, style, following)
        self.under += 1

    def _heads_nothing(self, label: str) -> bool:
        found = heading(self.reader, label, True) if len(label) < 60 else None
        return bool(
            found and found.kind == "inert" and not LineReader(self.reader, label, False).read()
        )

    def _open(self, found: Heading) -> None:
        # A plain label under "Plans:" is still a plan.
        nested = self.heading and self.heading.kind == "inert" and (not self.gap or not self.under)
        ordering = english.NOW.search(found.text.lower()) or re.search(
            "order|action", found.text.lower()
        )
        if not nested or (found.kind == "orders" and ordering):
            self.heading = found
        self.under, self.spaced, self.gap, self.previous = 0, False, False, None
        if found.kind == "orders":
            self.in_signature = False
            self.layout.adds |= bool(english.ADDING.search(" ".join(words(found.text))))

    def _labelled(self, label: str, rest: str, style: str | None, following: str) -> bool:
        """ "Orders: ..." and "Next turn: ...": a heading for the rest of its own line."""
        found = heading(self.reader, label, True) if len(words(label[-300:])) <= 14 else None
        if not found or '"' in label or rest.startswith('"'):
            return False
        inherited = self.heading and self.heading.kind == "inert" and found.kind != "orders"
        line = LineReader(self.reader, rest, found.kind == "orders", found.verb).read()
        own = len(words(label)) <= 3 and self.reader.seat in self.reader.seats_in(tokenize(label))
        if (
            found.kind == "other"
            and not own
            and not (self.heading and self.heading.kind == "orders")
        ):
            return False
        if not line and (
            found.kind != "orders"
            or len(words(rest[:200])) > 6
            or not re.search("order|action", label.lower())
        ):
            if found.kind == "inert" and not self.reader.names_rival(tokenize(label)):
                self.end_paragraph()
                self.layout.story.append(f"{label}: {rest}")
                return True
            return False
        self.end_paragraph()
        said = " ".join(words(label))
        self.layout.adds |= bool(english.ADDING.search(said) or re.fullmatch("p ?s", said))
        before = len(self.layout.parts)
        self._line(rest, style, following, self.heading if inherited else found)
        for part in self.layout.parts[before:]:
            if isinstance(part, Found) and english.CORRECTING.search(said):
                part.item.corrects = True
        if found.kind == "inert" and not self.heading:
            self.heading, self.under, self.spaced = Heading("other", label), 0, False
        elif found.kind == "orders" and not inherited:
            self.heading, self.spaced = Heading("orders", label, round=found.round), False
        return True

    def _take(
        self, line: Line, text: str, above: Heading | None, style: str | None, following: str
    ) -> None:
        ordering = bool(above and above.kind == "orders")
        listed = ordering or bool(style) or bool(self.previous)
        first = line.items[0]
        if isinstance(first, Item) and first.voiced and not listed and above is None:
            self.paragraph.append(text)
            return
        wrapped = self._may_be_wrapped(text)
        self.end_paragraph()
        source = excerpt(text)
        edit = bool(above and _EDIT.match(above.text)) and not line.adds
        self.count += len(line.items) + len(line.unread)
        if self.count > limits.ORDERS:
            raise limits.OverLimit(f"it has more than {limits.ORDERS} orders")
        for item in line.items:
            if (
                above
                and above.kind == "inert"
                and not (self.spaced and self.under and self.gap and not style)
            ):
                if isinstance(item, Item) and item.tense == "base":
                    self.layout.passed.append(
                        Problem(source, f'It is under "{excerpt(above.text, 60)}".')
                    )
            elif isinstance(item, Cancel):
                self.layout.parts.append(item)
            elif item.inert:
                self.layout.passed.append(Problem(source, f"{item.inert.capitalize()}."))
            elif (doubt := self._doubt(item, above, wrapped, following)) is not None:
                self.layout.parts.append(
                    Found(item, source, doubt, above.round if above else None, self.block, edit)
                )
                self.previous = item.match.form
        self.layout.adds |= line.adds
        self.layout.headed |= ordering
        if not (above and above.kind == "inert"):
            self.layout.parts += [Story(part, True, why) for part, why in line.unread]
            if line.rest:
                self.layout.parts.append(Story(line.rest))

    def _may_be_wrapped(self, text: str) -> bool:
        above = self.paragraph[-1] if self.paragraph else ""
        return len(above) >= 56 and above[-1].isalnum() and text[0].islower()

    def _doubt(
        self, item: Item, above: Heading | None, wrapped: bool, following: str
    ) -> str | None:
        """Why to ask about the item, "" to take it, or None if it is no order at all."""
        ordering = bool(above and above.kind == "orders")
        risky = self.reader.grammar.is_risky(item.match.order())
        if item.tense != "base" and not ordering:
            if self.after_sheet or (above and item.tense in ("none", "past")):
                return None
            if item.tense == "none" and item.match.uncounted and not self.previous:
                return None
            carried = item.tense == "none" and self.previous is item.match.form
            if not carried and (item.tense != "ing" or item.match.form.risky):
                return "it does not read as an order for this round"
        if above and above.kind == "inert":
            return f'it may belong under "{excerpt(above.text, 60)}"'
        if (
            above
            and above.verb
            and self.after_sheet
            and above.text.lower() in self.reader.lexicon.labels
        ):
            return "it may be a list of what you have"
        if self.in_signature and risky:
            return "it may be part of your signature"
        if wrapped:
            return "it may be the end of the sentence above it"
        if self._takes_back(following):
            return "the line after it may take it back"
        if item.match.form.risky and (item.match.typos or (item.voiced and not ordering)):
            return "it cannot be undone"
        return item.match.doubt

    def _takes_back(self, following: str) -> bool:
        if not _AFTERTHOUGHT.match(following):
            return bool(english.RETRACTION.fullmatch(" ".join(words(following[:40]))))
        line = LineReader(self.reader, following, False).read()
        return not (line and line.conditional) and ":" not in following

    def _unread(
        self, text: str, line: LineReader, above: Heading | None, style: str | None, following: str
    ) -> None:
        tokens = line.tokens
        said = [token.text for token in tokens if token.kind in ("word", "number")]
        inert = above and above.kind == "inert"
        short = 0 < len(said) <= 10 and text[-1] not in '?"' and text[0] not in '("'
        commanding = opens_with_verb(self.reader, tokens) and (len(said) <= 5 or "," not in text)
        ordering = bool(above and above.kind == "orders" and (not self.gap or not self.under))
        counted = any(token.kind == "number" for token in tokens[:3])
        among = self.previous and (
            style
            or counted
            or (following.strip() and LineReader(self.reader, following, False).read())
        )
        chatter = said and (
            said[0] in _SIGN_OFFS
            or set(said) & english.NEGATIONS
            or said[0] in ("total", "cost", "costs")
        )
        stands = (
            commanding
            or line.line.unread
            or among
            or (
                ordering
                and (
                    style
                    or counted
                    or (
                        len(said) <= 4
                        and not self.under
                        and re.search("order|action", above.text.lower() if above else "")
                    )
                )
            )
        )
        if (
            short
            and stands
            and not inert
            and not self.in_signature
            and not chatter
            and not self._may_be_wrapped(text)
        ):
            self.end_paragraph()
            self.count += 1
            if self.count > limits.ORDERS:
                raise limits.OverLimit(f"it has more than {limits.ORDERS} orders")
            self.layout.parts.append(
                Story(text, True, next((why for _, why in line.line.unread), ""))
            )
            return
        if (
            self.heading
            and not style
            and ((self.gap and self.under) or (self.heading.kind == "orders" and not short))
        ):
            self.heading = None
        self.previous = None
        self.spaced &= short
        if style:
            self.end_paragraph()
        self.paragraph.append(text)
