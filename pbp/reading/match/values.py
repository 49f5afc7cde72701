"""Finding a slot's value at a place in a sentence."""

from functools import cached_property

from ...api import Choice, Condition, Count, Form, Number, Slot, Text
from ...api.grammar import Value
from ...budget import spend
from .. import english
from ..lexicon import Reader, Verb
from ..names import Name, Names, names_of
from ..structure.passages import Sentence
from ..text.numbers import count_at, may_be_a_count, number_at
from ..text.words import singular
from .conditions import condition_at
from .found import Found
from .matches import Match, implying_slot
from .ratings import ratings_at
from .short_names import cut_short, seat_by_last_word
from .stepping import past, past_phrase

_JOINS = english.word_set(", and then to -> → > + & - /")
_MOST_NAMES = 200
_LONG_LIST = 60
_NEVER_NAMES = (
    english.THANKS
    | english.NEGATIONS
    | english.PREPOSITIONS
    | english.FILLERS
    | english.CLAUSE_ENDS
)
_NEVER_NAMES |= english.word_set(
    """if when is are be was were that than it you your who what how why could would should might
    may can maybe"""
)
_BEFORE_A_SLIP = english.LINKS | english.DASHES | english.OPENERS | {"i", "we"}
_LONGEST_LINE = 14
"""In tokens. Only in a sentence this short, or in a list, may the first word be misspelt."""


class Values:
    """Looks up verbs and values in one sentence, and remembers what it found."""

    def __init__(self, reader: Reader, sentence: Sentence) -> None:
        self.reader, self.lexicon, self.sentence = reader, reader.lexicon, sentence
        self.tokens, self.words = sentence.tokens, sentence.words
        self._found: dict[tuple[Form, Slot, int, bool], Found | None] = {}
        self._things: dict[Names, frozenset[int]] = {}
        self._long_lists: dict[Slot, set[int]] = {}
        """The places inside long lists. A value sought there would read the list again."""
        self._named: dict[tuple[Names, int, bool], Name | None] = {}
        self.matches: dict[tuple[Form, int], list[Match]] = {}
        """For the scanner: the matches of each form from each starting place."""

    @cached_property
    def verbs(self) -> dict[int, list[Verb]]:
        """The verbs that may begin at each position."""
        verbs = {}
        for at, word in enumerate(self.words):
            if word in self.lexicon.verbs:
                if not self._is_a_price(at):
                    verbs[at] = self.lexicon.verbs[word]
            elif self.may_be_misspelt(at) and (near := list(self.lexicon.misspelt_verbs(word))):
                verbs[at] = near
        return verbs

    def whole_verbs(self, at: int) -> list[Verb]:
        """The verbs that the word at `at` is by itself, and rightly spelt."""
        return [verb for verb in self.verbs.get(at, ()) if not verb.rest and not verb.typo]

    def may_be_misspelt(self, at: int) -> bool:
        """Whether a near miss here is likelier to be a slip than some other word."""
        return at in self._slips

    def _is_a_price(self, at: int) -> bool:
        """Whether a verb is a meter's label instead, as in "20 building"."""
        if self.words[at] not in self.lexicon.labels or at == 0:
            return False
        before = self.tokens[at - 1]
        return before.kind == "number" or before.text in english.ARTICLES | {"all"}

    def at(self, form: Form, slot: Slot, at: int, typos: bool = False) -> Found | None:
        """The slot's value from `at` on, with the words that introduce and follow it."""
        key = (form, slot, at, typos)
        if key not in self._found:
            spend(4)
            is_within = at in self._long_lists.get(slot, ())
            found = self._found[key] = None if is_within else self._framed(form, slot, at, typos)
            if found and found.end - at > _LONG_LIST:
                # The next place may hold the value itself, if this one only introduced it.
                inside = range(at + 2 if found.cued else at + 1, found.end)
                self._long_lists.setdefault(slot, set()).update(inside)
        return self._found[key]

    def condition(self, form: Form, slot: Condition) -> Found | None:
        """The sentence's first condition in the game's own terms."""
        cues = {phrase.split()[0] for phrase in slot.before}
        starts = (at for at, word in enumerate(self.words[:_MOST_NAMES]) if word in cues)
        found = (self.at(form, slot, at) for at in starts)
        return next((one for one in found if one and one.cued), None)

    @property
    def has_condition(self) -> bool:
        for form in self.reader.grammar.forms:
            for slot in form.slots:
                if isinstance(slot, Condition):
                    return self.condition(form, slot) is not None
        return False

    def things_of(self, form: Form) -> frozenset[int]:
        """The places of the names by which an order of this form could do without its verb."""
        slot = implying_slot(form)
        if not slot:
            return frozenset()
        if slot.open:
            return self._all_words
        names = self.lexicon.names(slot)
        if names not in self._things:
            starts, loose = names.starts, self._loose
            places = [at for at, key in self._keys.items() if key in starts or at in loose]
            self._things[names] = frozenset(
                at for at in places if self._known_name(slot, at, at in loose)
            )
        return self._things[names]

    @cached_property
    def things(self) -> dict[Form, frozenset[int]]:
        """`things_of` for each form that has any here."""
        places = ((form, self.things_of(form)) for form in self.reader.grammar.forms)
        return {form: found for form, found in places if found}

    @cached_property
    def _keys(self) -> dict[int, str]:
        """Each word in the singular, by its place. Numbers and marks are left out."""
        return {at: singular(t.text) for at, t in enumerate(self.tokens) if t.kind == "word"}

    @cached_property
    def _all_words(self) -> frozenset[int]:
        return frozenset(self._keys)

    @cached_property
    def _loose(self) -> set[int]:
        """The places of the words that may be a thing's name misspelt."""
        return {at for at in self._keys if at in self._slips or self._follows_a_number(at)}

    def _follows_a_number(self, at: int) -> bool:
        """Whether the word is what a number counts, as "huts" is in "2 huts" and "2 more huts"."""
        if at > 1 and self.words[at - 1] in english.AFTER_A_COUNT:
            at -= 1
        return self.tokens[at - 1].kind == "number"

    @cached_property
    def _slips(self) -> set[int]:
        if len(self.words) > _LONGEST_LINE and not self.sentence.passage.bullet:
            return set()
        after = (at for at, word in enumerate(self.words[:-1], 1) if word in _BEFORE_A_SLIP)
        return {at for at in (0, *after) if not may_be_a_count(self.tokens[at])}

    def _known_name(self, slot: Choice, at: int, typos: bool) -> Name | None:
        names = self.lexicon.names(slot)
        if not typos and not names.may_start(self.words[at]):
            return None
        if (names, at, typos) not in self._named:
            name = names.at(self.tokens, at, typos)
            is_no_slip = name and name.typo and self._is_no_slip(at, name)
            name = names.at(self.tokens, at) if is_no_slip else name
            if not name and typos:
                name = cut_short(names, self.tokens, at)
            if not name and typos:
                name = seat_by_last_word(self.reader, slot, self.tokens, at)
            self._named[names, at, typos] = name
        return self._named[names, at, typos]

    def may_start(self, form: Form, at: int) -> bool:
        """A quick test of whether any part of this form could begin at `at`."""
        if at in self.verbs or at in self._slips or may_be_a_count(self.tokens[at]):
            return True
        return self.lexicon.may_open(form, self.words[at])

    def mentions(self, slot: Choice, start: int, end: int) -> list[Value]:
        """The slot's names among these tokens, whatever introduces them."""
        found: list[Value] = []
        at = max(0, start)
        while at < min(end, len(self.tokens)):
            name = self.lexicon.names(slot).at(self.tokens, at)
            if name:
                found.append([name.value] if slot.many else name.value)
            at = name.end if name else at + 1
        return found

    def _framed(self, form: Form, slot: Slot, at: int, typos: bool) -> Found | None:
        start = past_phrase(self.words, slot.before, at) if slot.before else at
        cued = start > at
        if cued and not isinstance(slot, Text | Condition):
            fillers = self.lexicon.fillers(form)
            start = past(self.words, (":", "=", "the", "our", "my"), start, 1)
            if singular(self.sentence.word(start)) in fillers:  # "to sector 5"
                start = start if self._value(form, slot, start, False) else start + 1
        found = self._value(form, slot, start, typos, cued)
        many = number_at(self.tokens, start) if cued and slot.required and not found else None
        if many and isinstance(slot, Choice):  # "by 40 carts"
            found = self._value(form, slot, many[1], typos)
        if not found:
            return None
        end = past_phrase(self.words, slot.after, found.end)
        unmarked = end == found.end
        # "with 400 men" is no percentage.
        if slot.optional and slot.after and unmarked and self.sentence.word(end).isalpha():
            return None
        return found._replace(end=end, cued=cued or not unmarked)

    def _value(
        self, form: Form, slot: Slot, at: int, typos: bool, cued: bool = False
    ) -> Found | None:
        if at >= len(self.tokens):
            return None
        if isinstance(slot, Number):
            return self._number(slot, at) or self._amount_in_words(form, slot, at)
        if isinstance(slot, Choice) and slot.rated:
            return ratings_at(self.lexicon, self.sentence, at, form, slot, typos)
        if isinstance(slot, Choice):
            return self._choice(form, slot, at, typos)
        if isinstance(slot, Condition):
            return condition_at(self.sentence, at, slot, typos, cued)
        return None

    def _number(self, slot: Number, at: int) -> Found | None:
        if slot.words and (word := names_of(slot.words).at(self.tokens, at)):
            return Found(word.value, word.end)
        found = (count_at if isinstance(slot, Count) else number_at)(self.tokens, at)
        if not found:
            return None
        value, end = found
        if value < slot.low or (slot.high is not None and value > slot.high):
            span = f"at least {slot.low}" if slot.high is None else f"{slot.low} to {slot.high}"
            return Found(value, end, fault=f"The {slot.name} must be {span}.")
        return Found(value, end, marks=2 if self.words[at] in english.OPENING_BRACKETS else 0)

    def _amount_in_words(self, form: Form, slot: Number, at: int) -> Found | None:
        """Such as "both" and "the lot", right after a verb whose only object is its count."""
        if not isinstance(slot, Count) or len(form.slots) > 1 or at - 1 not in self.verbs:
            return None
        word, after = self.words[at], self.sentence.word(at + 1)
        if word == "both":
            has_a_unit = singular(after) in self.lexicon.fillers(form)
            return Found(2, at + 1, doubt="" if has_a_unit else 'I took "both" for 2')
        if word == "the" and after in ("lot", "rest") and "all" in slot.words:
            return Found("all", at + 2, doubt="" if after == "lot" else "you did not give a number")
        return None

    def _choice(self, form: Form, slot: Choice, at: int, typos: bool) -> Found | None:
        found: list[Name] = []
        gone: list[str] = []
        end = at
        while at < len(self.tokens) and len(found) + len(gone) < _MOST_NAMES:
            spend(3)
            name = self._name(form, slot, at, typos and not found)
            if name:
                name = self._sparing_the_next(slot, at, name) if slot.many else name
                found.append(name)
            elif slot.many and (name := self.lexicon.gone.at(self.tokens, at)):
                gone.append(name.value)
            else:
                break
            end = name.end
            at = past(self.words, _JOINS, end, 2)
            at = past_phrase(self.words, ("on to", "onward to"), at)
            if not slot.many:
                break
        if not found:
            return None
        first = found[0]
        doubt = "a word may be misspelt" if first.unsure else ""
        if gone:
            doubt = f"{' and '.join(gone)} {'is' if len(gone) == 1 else 'are'} gone"
        value: Value = [name.value for name in found] if slot.many else first.value
        by_way_of = past_phrase(self.words, ("via", "by way of", "through"), end)
        if isinstance(value, list) and "via" in slot.before and by_way_of > end:
            stops = self._choice(form, slot, by_way_of, False)
            if stops and isinstance(stops.value, list):
                value, end = [*stops.value, *value], stops.end
        return Found(value, end, typo=first.typo, plural=first.plural, doubt=doubt)

    def _sparing_the_next(self, slot: Choice, at: int, name: Name) -> Name:
        """A list's item, or its first word if the rest begins the next item.

        Where "oak tall" is an alias, "oak tall pine" is still "oak" and "tall pine".
        """
        if name.end == at + 1:
            return name
        names = self.lexicon.names(slot)
        first = names.at(self.tokens[at : at + 1], 0)
        second = names.at(self.tokens, at + 1) if first else None
        if first and second and (second.end > name.end or name.typo):
            return first._replace(end=at + 1)
        return name

    def _name(self, form: Form, slot: Choice, at: int, typos: bool) -> Name | None:
        return self._any_name(form, slot, at) if slot.open else self._known_name(slot, at, typos)

    def _is_no_slip(self, at: int, name: Name) -> bool:
        """Whether a near miss begins with a word of the game's, or with a small one of English."""
        word = self.words[at]
        is_the_games = word in self.lexicon.labels or self.lexicon.is_verb(word)
        is_small = word in _NEVER_NAMES and not name.value.lower().startswith(f"{word} ")
        return is_small or (is_the_games and name.end == at + 1)

    def _any_name(self, form: Form, slot: Choice, at: int) -> Name | None:
        """A known name, or up to three words that are no other part of the order."""
        names = self.lexicon.names(slot)
        if self.words[at] == "the" and not names.at(self.tokens, at):
            at += 1
        known = names.at(self.tokens, at)
        end = start = known.end if known else at
        while end < min(start + 3, len(self.tokens)):
            if end > at and self._numbers_a_name(form, end):
                end += 1
                break
            if self.tokens[end].kind != "word" or self._has_a_part_in(form, slot, end):
                break
            if known and names.at(self.tokens, end):
                break
            end += 1
        if end == start:
            return known
        return Name(self.sentence.between(at, end).lower(), end)

    def _numbers_a_name(self, form: Form, at: int) -> bool:
        """Whether a number ends a name, as in "Guard2" and in "Guard 2 height 1"."""
        token = self.tokens[at]
        if not token.text.isdigit():
            return False
        if token.start == self.tokens[at - 1].end:
            return True
        is_the_last = all(other.kind != "number" for other in self.tokens[at + 1 : at + 12])
        for slot in form.slots:
            if isinstance(slot, Number) and (not slot.before or (slot.required and is_the_last)):
                return False
        # "Guard 2 height" gives the height, unless the height has a number after it.
        for slot in form.slots:
            if isinstance(slot, Choice) and slot.rated:
                rated = self.lexicon.names(slot).at(self.tokens, at + 1)
                if rated and rated.value in slot.rated:
                    return self._has_numbers_last(form, slot, at + 1)
        return True

    def _has_numbers_last(self, form: Form, slot: Choice, at: int) -> bool:
        """Whether every rating from `at` on has its number, without the one before `at`."""
        found = ratings_at(self.lexicon, self.sentence, at, form, slot, False)
        items = found.value if found and isinstance(found.value, list) else []
        return not any(item in slot.rated for item in items)

    def _has_a_part_in(self, form: Form, slot: Slot, at: int) -> bool:
        spend(10)
        if self.words[at] in _NEVER_NAMES or self.words[at] in (form.verb, *form.fillers):
            return True
        for other in form.slots:
            if other is slot:
                continue
            if past_phrase(self.words, other.before, at) > at:
                return True
            if isinstance(other, Number) and self._number(other, at):
                return True
            if not isinstance(other, Choice) or other.open:
                continue
            if self.lexicon.names(other).at(self.tokens, at):
                return True
        return False
