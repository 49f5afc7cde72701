"""Orders that stand on a line of their own, or in a list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..api import Choice, Count, Form, Text
from . import english, limits
from .lexicon import Reader, Verb
from .matching import Match, Matcher
from .result import Cancel, excerpt
from .shortcut import plain_order
from .text.numbers import count_at
from .text.words import Token, said_in, tokenize, words
from .trailing import Item, weigh_note, weigh_phrase

_COLUMNS = re.compile(r"(?<=\S)(?:(?:\s{2,9}|\s?\|\s?|\t)\s{0,40}-?[\d,]{1,12}){2,9}[\s|]{0,9}$")
_SUBJECT = re.compile(
    r"(?:this (?:turn|round) )?(?:(?:i|we|im|we're|i'll|we'll|i'd|we'd)(?: |$)"
    r"(?:(?:will|shall|am|are|also|just|now|then|going to|gonna|want to"
    r"|(?:would )?like to)(?: |$))*)?"
)
_OPENERS = {"(": ")", "[": "]", "{": "}"}
_SMILEYS = re.compile(r"(?<!\S)(?::[a-z_]{2,12}:|[:;=8]-?[()DPp](?!\S)|<3)")


@dataclass
class Line:
    items: list[Item | Cancel] = field(default_factory=list)
    unread: list[tuple[str, str]] = field(default_factory=list)
    """Parts that look like orders and are not, each with the reason."""
    rest: str = ""
    """Sentences after the orders."""
    adds: bool = False

    @property
    def conditional(self) -> bool:
        """It opens with an order whose condition is part of the game's grammar."""
        return isinstance(first := self.items[0], Item) and first.match.conditional


class LineReader:
    def __init__(self, reader: Reader, text: str, listed: bool, verb: Form | None = None) -> None:
        """`listed`: the line is in a list of orders. `verb`: what the heading says to do."""
        self.reader, self.listed, self.verb = reader, listed, verb
        self.text = _SMILEYS.sub("", text)
        # Columns of numbers are costs, unless the game has orders that look like a table.
        if len(text) < 400 and not any(form.bare for form in reader.grammar.forms):
            self.text = _COLUMNS.sub("", self.text)
        self.tokens = tokenize(self.text)
        self.matcher = Matcher(reader.lexicon, self.text, self.tokens, prose=False)
        self.word = self.matcher.word
        self.line = Line()

    def read(self) -> Line | None:
        """None if the line does not begin with an order."""
        at, line = 0, self.line
        sentence: list[Item] = []
        fresh_sentence = True
        while at < len(self.tokens):
            limits.check_orders(len(line.items) + len(line.unread))
            previous = sentence[-1].match.form if sentence else None
            start, end = at, self._clause(at, previous, sentence)
            if end is None and not line.items:
                if not self.listed or not (end := self._skip_unread(at)):
                    return None
            elif end is None and fresh_sentence and not self._looks_ordered(at):
                line.rest = self.text[self.tokens[at].start :]
                self._afterthought(at)
                break
            elif end is None:
                end = self._clause_end(at)
                self._aside(start, end, sentence)
            at, fresh_sentence = max(end, start + 1), False
            while self._separates(at):
                if self.word(at)[0] in ".!":
                    sentence, fresh_sentence = [], True
                at += 1
        return line if line.items else None

    def _separates(self, at: int) -> bool:
        return self.word(at) in english.SEPARATORS

    def _clause_end(self, at: int) -> int:
        depth = 0
        while at < len(self.tokens) and (depth or not self._separates(at)):
            depth = max(
                0, depth + (self.word(at) in _OPENERS) - (self.word(at) in _OPENERS.values())
            )
            at += 1
        return at

    def _said(self, start: int, end: int) -> str:
        return said_in(self.tokens[start : min(end, start + 200)])

    def _source(self, start: int, end: int) -> str:
        return excerpt(self._text(start, end))

    def _clause(self, start: int, previous: Form | None, sentence: list[Item]) -> int | None:
        """Reads one order or cancellation, and returns the position after it."""
        at = start or self._past_address()
        while at < start + 8 and (
            self.word(at) in english.LEADS
            or (at > start and self.word(at) in (",", "to", "..", "..."))
        ):
            if next(self.reader.lexicon.verbs_at(self.tokens, at), None):
                break
            at += 1
        lead = self._said(start, at + 2)
        subject = _SUBJECT.match(" ".join(self.word(n) for n in range(at, at + 7)))
        voiced = subject[0].split() if subject else []
        at += len(voiced)
        at += bool(voiced) and self.word(at) in (",", ":")
        correction = self.word(at) in ("make", "change") and self.word(at + 1) in ("that", "it")
        if correction:
            at += 2 + (self.word(at + 2) == "to")
        adding = self.word(at) == "add"
        item = self._item(at + adding, previous, verbless=correction or adding)
        if not item:
            return self._cancel(start, at)
        item.voiced = bool(set(voiced) - {"this", "turn", "round"})
        common = item.voiced and not item.match.form.prose and not self.listed
        if common and self.word(item.match.end).isalpha():
            return None  # "We found the gate in ruins" tells a story.
        if "this" in voiced and item.tense == "past":
            item.tense = "base"
        end = self._tail(item)
        if end is None:
            return self._cancel(start, at)
        said = (
            self._said(start, at + 1)
            + " "
            + self._said(item.match.end, min(end, item.match.end + 3))
        )
        self.line.adds |= bool(english.ADDING.search(said)) or self.word(start) in (
            "and",
            "plus",
            "ps",
        )
        item.recounts = correction
        item.corrects |= correction or bool(english.CORRECTING.match(lead))
        if item.match.fault:
            self.line.unread.append((self._source(start, end), item.match.fault))
            if not self.line.items:
                return None
        else:
            self.line.items.append(item)
            sentence.append(item)
        return end

    def _past_address(self) -> int:
        """Past an opening "@Judge", or the writer's own name."""
        at = int(self.word(0) == "@")
        own = self.reader.seat_at(self.tokens, at) == self.reader.seat
        end = at + (len(words(self.reader.seat)) if own else 1)
        marked = self.word(end) in ("|", "-", "–", "—") or (not own and self.word(end) == ",")
        addressed = self.word(at) in ("judge", "gm", "mod") and (at or marked)
        return end + marked if addressed or (own and marked) else 0

    def _item(self, at: int, previous: Form | None, verbless: bool = False) -> Item | None:
        lexicon, tokens = self.reader.lexicon, self.tokens
        if at == 0 and (plain := plain_order(lexicon, self.text)):
            return Item(replace(plain, end=len(tokens)))
        verbs = list(lexicon.verbs_at(tokens, at))
        found = [self._filled(verb) for verb in verbs]
        for verb in () if verbs else lexicon.verbs_at(tokens, at, gap=2):  # "accept NAME's truce"
            if (match := self.matcher.fill(verb.form, at + 1)).args and match.end < verb.end:
                found.append(Item(replace(match, end=verb.end), verb.tense))
        if not verbs and (count := count_at(tokens, at)) and self.word(at) not in ("a", "an"):
            for verb in lexicon.verbs_at(tokens, count[1]):
                counts = [slot.name for slot in verb.form.slots if isinstance(slot, Count)]
                if counts and count[0] > 0:
                    found.append(
                        Item(
                            self.matcher.fill(verb.form, verb.end, {counts[0]: count[0]}),
                            verb.tense,
                        )
                    )
        implied = [form for form in self.reader.grammar.forms if form.implied]
        shared = previous or self.verb
        for form in [shared] if shared and not verbless else implied:
            if not (
                shared or verbless or self.listed or lexicon.names_a_thing(form, tokens, at, 8)
            ):
                continue
            match = self.matcher.fill(form, at)
            if (
                match.args
                and not match.missing
                and not any(isinstance(s, Text) for s in form.slots)
            ):
                sure = shared or verbless
                if sure or not match.typos or self.listed:
                    found.append(Item(match, "base" if sure else "none"))
        found += map(Item, self.matcher.without_opening_verb(self.reader.grammar.forms, at))
        if all(item.match.missing for item in found):
            found += [self._filled(verb) for verb in lexicon.misspelt_verbs_at(tokens, at)]
        best = max(found, key=lambda item: item.match.rank, default=None)
        if not best or (best.match.missing and not best.match.args):
            return None
        if (best.tense == "present" and not self.listed) or (
            best.tense == "none" and best.match.typos and best.match.doubt
        ):
            return None
        guessed = best.match.guessed()
        return replace(best, match=guessed) if guessed else None

    def _filled(self, verb: Verb) -> Item:
        match = self.matcher.fill(verb.form, verb.end)
        return Item(replace(match, typos=match.typos + verb.typo), verb.tense)

    def _tail(self, item: Item) -> int | None:
        """Weighs what follows an order. None if that shows it to be no order at all."""
        at = item.match.end
        while at < len(self.tokens) and not self._separates(at):
            word = self.word(at)
            if word == "?":
                return None
            if word in _OPENERS:
                closers = (
                    n
                    for n in range(at, min(at + 200, len(self.tokens)))
                    if self.word(n) == _OPENERS[word]
                )
                end = next(closers, len(self.tokens) - 1) + 1
                weigh_note(item, self._text(at, end))
            elif word in english.NOTE_MARKS:
                if (after := self._item(at + 1, None)) and after.tense == "base" and word != ":":
                    return at + 1
                end = self._note_end(at)
                weigh_note(item, self._text(at, end))
            elif self.tokens[at].kind == "mark":
                end = at + 1
            else:
                end = at
                while (
                    end < len(self.tokens)
                    and self.tokens[end].kind != "mark"
                    and not self._separates(end)
                ):
                    end += 1
                if not self._phrase(item, at, end):
                    return None
            at = end
        return at

    def _note_end(self, at: int) -> int:
        """A remark runs on to the next order, or to the end of the line."""
        while (at := self._clause_end(at + 1)) < len(self.tokens):
            after = self._item(at + 1, None)
            if (
                after
                and after.tense == "base"
                and (self.word(at) in (";", ".") or after.match.args)
            ):
                break
        return min(at, len(self.tokens))

    def _text(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[min(end, start + 200) - 1].end]

    def _phrase(self, item: Item, start: int, end: int) -> bool:
        replaces = (self.word(start), self.word(start + 1)) == ("instead", "of")
        if replaces and (target := self._target(start + 2)):
            self.line.items.append(replace(target[0], quiet=True))
            return True
        bare_verb = (
            item.match.form.verb == "pass" or self.word(start - 1) in self.reader.lexicon.verbs
        )
        return weigh_phrase(self.reader, item, self._text(start, end), bare_verb, self.listed)

    def _looks_ordered(self, at: int) -> bool:
        verbs = self.reader.lexicon.verbs_at(self.tokens, at)
        commanding = any(verb.tense == "base" and verb.form.slots for verb in verbs)
        return (
            commanding
            and self._clause_end(at) - at <= 6
            and self.word(at) in self.reader.lexicon.main_verbs
        )

    def _skip_unread(self, at: int) -> int | None:
        """In a list, a short first item that is not understood does not spoil the others."""
        end = self._clause_end(at)
        if not self._looks_ordered(at) or self.word(end) not in (",", ";") or self.line.unread:
            return None
        self.line.unread.append((self._source(at, end), "That is not an order I know."))
        return end

    def _aside(self, start: int, end: int, sentence: list[Item]) -> None:
        """A clause among the orders that is not one of them."""
        said = self._said(start, end)
        if not said:
            return
        for item in sentence:
            weigh_note(item, self._text(start, end))
            if set(said.split()) & {"said", "says", "say", "you", "your"}:
                item.doubt("it may be part of your story")
        counted = count_at(self.tokens, start) and end - start <= 5
        priced = any(word in self.reader.lexicon.labels for word in said.split()[1:2])
        if self._looks_ordered(start) or (counted and not priced):
            if not self.line.unread or self.line.unread[-1][0] != self._source(start, end):
                self.line.unread.append((self._source(start, end), "That is not an order I know."))
        else:
            self.line.rest += self.text[self.tokens[start].start : self.tokens[end - 1].end] + ". "

    def _afterthought(self, at: int) -> None:
        """ "Attack! Just kidding." """
        said = self._said(at, self._clause_end(at))
        short = len(said.split()) <= 4
        hedged = short and (english.LATER.search(said) or english.UNSURE.match(said))
        if (
            english.RETRACTION.search(said)
            or hedged
            or said in ("no", "not")
            or re.match("(but )?only if|unless", said)
        ):
            for item in self.line.items:
                if isinstance(item, Item):
                    item.doubt("you may have taken it back")

    def _cancel(self, start: int, at: int) -> int | None:
        negated = self._said(at, at + 2).startswith(("dont", "do not", "no ", "not "))
        if not negated and self.word(at) not in english.CANCELS:
            return None
        at += 1 + (self.word(at) == "do")
        end = self._clause_end(at)
        if self.word(end - 1) == "?":
            return None
        said = set(self._said(at, end).split()) - english.ARTICLES - english.TRAILERS - {"of"}
        if (
            not negated
            and said <= english.EVERYTHING
            and (self.word(at - 1) == "cancel" or said & {"orders", "everything"})
        ):
            self.line.items.append(Cancel(self._source(start, end)))
            return end
        target = self._target(at)
        if not target:
            if self.word(at - 1) == "cancel" and end - at <= 6:
                self.line.unread.append((self._source(start, end), "I cannot tell what to cancel."))
            return None
        rest = english.NOW.sub("", self._said(target[1], end)).replace("after all", "").split()
        if set(rest) - english.TRAILERS - {"order", "orders", "yet", "any"}:
            return None
        self.line.items.append(replace(target[0], source=self._source(start, end), quiet=negated))
        return end

    def _target(self, at: int) -> tuple[Cancel, int] | None:
        """As much of an order as is named: "the attack", "the huts", "build 2 huts"."""
        while self.word(at) in english.ARTICLES | {"that", "those", "all", "any", "about", "more"}:
            at += 1
        matches = []
        for verb in self.reader.lexicon.verbs_at(self.tokens, at):
            matches.append(self.matcher.fill(verb.form, verb.end + (self.word(verb.end) == "any")))
        for form in self.reader.grammar.forms:
            if form.implied and not (match := self.matcher.fill(form, at)).missing:
                matches.append(match)
        if not matches:
            return None
        best = max(matches, key=lambda match: match.end)
        return Cancel("", best.form.verb, names_in(best)), best.end


def names_in(match: Match) -> dict[str, int | str | list[str]]:
    """An order's values without its counts: what two orders share if one retells the other."""
    counts = {slot.name for slot in match.form.slots if isinstance(slot, Count)}
    return {name: value for name, value in match.args.items() if name not in counts}


def looks_like_an_order(reader: Reader, tokens: Sequence[Token], among_orders: bool) -> bool:
    """Does a line that is no order start as one does?"""
    lexicon, texts = reader.lexicon, [token.text for token in tokens[:30]]
    if len(tokens) > (25 if among_orders else 16):
        return False
    for verb in (*lexicon.verbs_at(tokens, 0), *lexicon.misspelt_verbs_at(tokens, 0)):
        slots = [slot for slot in verb.form.slots if not isinstance(slot, Text)]
        if verb.tense != "base" or not slots:
            continue
        main = texts[0] in lexicon.main_verbs
        terse = len(tokens) <= 5 or (len(tokens) <= 11 and "," not in texts)
        choices = [lexicon.names(slot) for slot in slots if isinstance(slot, Choice)]
        named = any(names.at(tokens, n) for names in choices for n in range(1, len(tokens)))
        numbered = any(token.kind == "number" for token in tokens[1:4])
        if main and (among_orders or (terse and (verb.form.prose or len(tokens) < 4))):
            return True
        if numbered or (named and terse and (main or len(tokens) <= 5)):
            return True
    return False
