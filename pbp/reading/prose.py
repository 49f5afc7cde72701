"""Orders in a story. Whatever is not plainly ours, and plainly now, is asked about or left."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from ..api import Choice, Count, Form
from . import english
from .lexicon import Reader, Verb
from .matching import Match, Matcher
from .numbers import count_at
from .result import excerpt
from .words import Token, singular, tokenize

_WINDOW = 50
_ELSEWHEN = (english.CONDITION, english.LATER, english.EARLIER)
_REASON = re.compile(r"\b(?:so|because|cuz|since|in order)\b")
_BOUNDARIES = {";", ":", '"', "so", "but", "(", "—", "–", "--"}
_LINKS = {",", "and", "then", "&"}
_FOLLOWERS = english.PREPOSITIONS | english.PURPOSES | english.TRAILERS | english.SEPARATORS
_FOLLOWERS |= {"this", "cuz", "but", "all", "away", "once"}


class Sureness(IntEnum):
    NO = 0
    MAYBE = 1
    CLEAR = 2


@dataclass
class Heard:
    match: Match
    sureness: Sureness
    source: str
    spoken: bool
    """In quotation marks, where the speaker may be anyone."""
    added: bool


@dataclass
class _Scene:
    """What the paragraph so far tells about its next sentence."""

    framed: bool = False
    addressed: bool = False
    about_rival: bool = False
    in_quotes: bool = False


def listen(reader: Reader, paragraphs: Sequence[tuple[str, bool]]) -> list[list[Heard]]:
    """What is heard in each paragraph, given as (its text, whether it addresses another seat)."""
    everything = tokenize(" . ".join(text for text, _ in paragraphs)[:4000])
    result: list[list[Heard]] = []
    recent: list[Heard] = []
    for paragraph, addressed in paragraphs:
        scene = _Scene(addressed=addressed)
        found: list[Heard] = []
        tokens = tokenize(paragraph)
        narrator = _narrator_speaks(reader, tokens)
        for position, sentence in enumerate(_sentences(tokens)):
            said = _said(sentence)
            if english.RETRACTION.search(said) or english.REFUSAL.search(said):
                for heard in recent:
                    taken_back = heard.spoken or english.RETRACTION.search(said)
                    heard.sureness = (
                        Sureness.NO if taken_back else min(heard.sureness, Sureness.MAYBE)
                    )
            if position == 1:
                recent = list(found)
            new = list(_Sentence(reader, paragraph, sentence, scene, narrator, everything).hear())
            found += new
            recent = (recent + new)[-6:]
        recent = found[-6:]
        result.append(found)
    return [[heard for heard in found if heard.sureness] for found in result]


def _said(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens if token.kind in ("word", "number"))


def _sentences(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    start = 0
    for n, token in enumerate(tokens):
        after = tokens[n + 1] if n + 1 < len(tokens) else None
        closes = token.text == '"' and n > start and tokens[n - 1].text in (".", "!", "?")
        stops = closes or (token.kind == "mark" and token.text in (".", "!", "?"))
        if stops and (not after or after.start > token.end):
            yield tokens[start : n + 1]
            start = n + 1
    if start < len(tokens):
        yield tokens[start:]


def _narrator_speaks(reader: Reader, tokens: Sequence[Token]) -> bool:
    """Is speech in this paragraph the player's own, or that of someone who speaks for them?"""
    outside, quoted = [], False
    for token in tokens:
        quoted ^= token.text == '"'
        if not quoted and token.kind == "word":
            outside.append(token.text)
    ours = {"i", "god", "goddess", "chief", "king", "queen", "leader", *reader.lexicon.labels}
    doubtful = english.OTHERS | {"suggests", "proposes", "begs", "pleads", "asks", "urges", "reads"}
    return not outside or (bool(ours & set(outside)) and not doubtful & set(outside))


class _Sentence:
    def __init__(
        self,
        reader: Reader,
        text: str,
        tokens: Sequence[Token],
        scene: _Scene,
        narrator: bool,
        everything: Sequence[Token],
    ) -> None:
        self.reader, self.tokens, self.scene = reader, tokens, scene
        self.narrator, self.everything = narrator, everything
        self.matcher = Matcher(reader.lexicon, text, tokens, prose=True)
        self.word = self.matcher.word
        self.source = excerpt(text[tokens[0].start : tokens[-1].end])
        self.said = _said(tokens)
        self.now = bool(english.NOW.search(self.said))
        self.added = bool(re.search(r"\b(also|as well|in addition|additionally)\b", self.said))
        self.retracted = bool(english.RETRACTION.search(self.said))
        self.hedged = any(c.search(self.said) for c in (*_ELSEWHEN, english.UNSURE, english.FRAMES))
        self.quoted: list[bool] = []
        for token in tokens:
            scene.in_quotes ^= token.text == '"'
            self.quoted.append(scene.in_quotes)

    def hear(self) -> Iterator[Heard]:
        at = 0
        last: tuple[int, Sureness] | None = None
        while at < len(self.tokens):
            active = self._active(at, last)
            found = active or self._passive(at)
            if not found:
                at += 1
                continue
            matches, sureness = found
            end = matches[-1].end
            sureness = min(sureness, self._ceiling(at, end))
            if active:
                sureness = min(sureness, self._after(matches[-1], at))
            last = end, sureness
            for match in matches if sureness else ():
                level = Sureness.MAYBE if match.doubt or match.strays > 1 else sureness
                yield Heard(match, level, self.source, self.quoted[at], self.added)
            at = max(end, at + 1)
        self._set_scene()

    def _ceiling(self, at: int, end: int) -> Sureness:
        """How sure the times and conditions in the sentence let an order at `at` be."""
        if "?" in (token.text for token in self.tokens[-3:]) or self.retracted:
            return Sureness.NO
        if not self.hedged:
            return Sureness.MAYBE if self.scene.framed else Sureness.CLEAR
        around = range(max(0, at - _WINDOW), min(len(self.tokens), end + _WINDOW))
        # The teller's "when" is no condition on what is said in quotation marks.
        spoken = [n for n in around if self.quoted[n] or not self.quoted[at]]
        before = _said([self.tokens[n] for n in spoken if n < end])
        # What follows "so that" is a reason, and may well speak of other times.
        after = _REASON.split(_said([self.tokens[n] for n in spoken if n >= end]))[0]
        main = english.HARMLESS_CONDITION.sub("", f"{before} {after}".strip())
        if not any(cue.search(main) for cue in _ELSEWHEN):
            unsure = english.UNSURE.search(main) or english.FRAMES.search(self.said[:2000])
            aside = len(spoken) < len(around) or len(around) < len(self.tokens)
            return Sureness.MAYBE if unsure or aside or self.scene.framed else Sureness.CLEAR
        if re.search(r"\b(if|unless)\b", main):
            return Sureness.NO
        # "Last round we starved, so now we build" and "we build, singing when we can" may count.
        comma = next((n for n in range(end, around.stop) if self.word(n) == ","), around.stop)
        own_clause = f"{before} {_said(self.tokens[end : comma + 2])}"
        trailing = not any(cue.search(own_clause) for cue in _ELSEWHEN)
        return Sureness.MAYBE if self.now or trailing else Sureness.NO

    def _set_scene(self) -> None:
        scene, said = self.scene, self.said
        elsewhen = english.LATER.search(said) or english.CONDITION.search(said)
        scene.framed = bool(english.FRAMES.search(said) or elsewhen) or (
            scene.framed and not self.now
        )
        opening = self.tokens[:8]
        if self.reader.names_rival(self.tokens[:_WINDOW]):
            scene.about_rival = True
            short = len(self.tokens) <= 8 and not set(said.split()) & english.OURS
            calls = any(
                t.text in (",", ":") and self.reader.names_rival(opening[:n])
                for n, t in enumerate(opening)
            )
            scene.addressed |= (
                calls or (short and self.tokens[-1].text == "!") or "your" in said.split()
            )
        elif set(said.split()) & english.OURS:
            scene.about_rival = False
        scene.addressed |= any(token.text == "@" for token in opening)

    def _active(
        self, at: int, last: tuple[int, Sureness] | None
    ) -> tuple[list[Match], Sureness] | None:
        verbs = [v for v in self.reader.lexicon.verbs_at(self.tokens, at, gap=4) if v.form.prose]
        verbs += self._generic_verbs(at)
        found = [
            (m, verb)
            for verb in verbs
            if (m := self._complete(self.matcher.fill(verb.form, verb.end), at))
        ]
        if not found:
            return None
        match, verb = max(found, key=lambda pair: (not pair[0].doubt, pair[0].rank))
        if (
            self.word(at - 1) in english.DETERMINERS
            and verb.end == at + 1
            and self.word(at - 1) != "that"
        ):
            causes = (
                self.word(at - 2) in english.COMMANDING
                and self.word(at) not in self.reader.lexicon.labels
            )
            if not (causes and match.args):
                return None
        between = {self.word(n) for n in range(last[0], at)} if last and at - last[0] < 5 else {"?"}
        if last and between <= _LINKS | {"also", "they", "to", "go", "finally", "or", "nor"}:
            sureness = last[1]
        else:
            sureness = self._before(at, verb.tense)
        if verb.tense == "past":
            sureness = min(sureness, Sureness.MAYBE if self.now else Sureness.NO)
        return self._series(match), sureness

    def _generic_verbs(self, at: int) -> Iterator[Verb]:
        """Ways to ask for anything that can be bought."""
        ahead = (
            [self.word(n) for n in range(at, at + 12)]
            if self.word(at)[:3] in ("let", "spe", "inv", "ord", "add")
            else [""]
        )
        end = None
        if ahead[:3] == ["let", "there", "be"]:
            end = at + 3
        elif singular(ahead[0]) in ("spend", "invest"):
            end = next((at + n + 1 for n, word in enumerate(ahead) if word in ("on", "in")), None)
        elif singular(ahead[0]) in ("order", "add") and count_at(self.tokens, at + 1):
            end = at + 1
        for form in self.reader.grammar.forms if end else ():
            if form.implied and end:
                yield Verb(form, end, "base")

    def _series(self, match: Match) -> list[Match]:
        """ "... a hut, two carts and a well" """
        matches = [match]
        while any(isinstance(slot, Count) for slot in match.form.slots) and len(matches) < 30:
            end = at = matches[-1].end
            more = None
            for at in range(end, min(end + 12, len(self.tokens))):
                word = self.word(at)
                if word in english.NEGATIONS | english.MODALS | english.PASSIVES | {
                    "but",
                    "or",
                    ";",
                    '"',
                }:
                    break
                if word in _LINKS or word == "plus" or self.word(at - 1) + word == "wellas":
                    more = self._counted(match.form, at + 1)
                    if more:
                        break
            if not more or self.word(more.end) in english.PASSIVES:
                break
            # Far from its verb, or followed by one of its own, it may start another clause.
            loose = self.word(more.end).isalpha() and self.word(more.end) not in _FOLLOWERS
            matches.append(replace(more, doubt="it may be part of your story") if loose else more)
        return matches

    def _counted(self, form: Form, at: int) -> Match | None:
        if not count_at(self.tokens, at):
            return None
        match = self.matcher.fill(form, at)
        return None if match.missing or match.fault or match.uncounted else match

    def _complete(self, match: Match, at: int) -> Match | None:
        """Looks around for what the order lacks: its target nearby, its manner anywhere."""
        if match.fault or self.reader.seat in match.args.values():
            return None
        if not match.form.risky:
            return None if match.missing else match
        for slot in match.missing:
            if not isinstance(slot, Choice):
                continue
            names = self.reader.lexicon.names(slot)
            places = [self.tokens[max(0, at - _WINDOW) : at + _WINDOW]]
            if slot.guess is not None:
                places.append(self.everything[:400])
            elif self._has_another_object(match, at):
                return None
            elif match.end > at + 1:
                places.append(self.everything[:400])
            for place in places:
                values = [found.value for n in range(len(place)) if (found := names.at(place, n))]
                values = [value for value in values if value != self.reader.seat]
                if len(set(values)) == 1 or (values and slot.guess is not None):
                    match = replace(match, args=match.args | {slot.name: values[-1]})
                    break
        return match.guessed()

    def _has_another_object(self, match: Match, at: int) -> bool:
        """ "We storm the kitchen" lacks no target, and "they raid" may be any raid."""
        synonym = match.end == at + 1 and self.word(at) not in self.reader.lexicon.main_verbs
        after = self.word(match.end)
        return synonym or (after.isalpha() and after not in _FOLLOWERS | {"it", "them"})

    def _passive(self, at: int) -> tuple[list[Match], Sureness] | None:
        """ "Two huts are raised", "I want a hut built", "a hut goes up"."""
        for form in self.reader.grammar.forms:
            if not form.implied or not (match := self._counted(form, at)):
                continue
            matches = self._series(match)
            for candidate in (matches[-1], match):
                ahead = [self.word(n) for n in range(candidate.end, candidate.end + 5)]
                if set(ahead[:3]) & (english.NEGATIONS | english.MODALS | {"been", "already"}):
                    return None
                done = next(
                    (n for n, word in enumerate(ahead) if self._is_participle(form, word)), None
                )
                before = [self.word(n) for n in range(max(0, at - 5), at)]
                wanted = (
                    done is not None
                    and done <= 2
                    and set(before)
                    & {"like", "want", "wants", "order", "orders", "have", "has", "let"}
                )
                if wanted or (done is not None and set(ahead[:done]) & english.PASSIVES):
                    sureness = self._before(at, "passive")
                    return matches, sureness if self.now else min(sureness, Sureness.MAYBE)
                if english.RISING.match(" ".join(ahead)) or english.RISING.search(" ".join(before)):
                    return matches, min(self._before(at, "passive"), Sureness.MAYBE)
        return None

    def _is_participle(self, form: Form, word: str) -> bool:
        return any(
            f is form and tense == "past" for f, _, tense in self.reader.lexicon.verbs.get(word, ())
        )

    def _before(self, at: int, tense: str) -> Sureness:
        """What the words before the verb say about who acts, and whether they really do."""
        floor = max(0, at - _WINDOW)
        start = next((n + 1 for n in range(at - 1, floor - 1, -1) if self._bounds(n)), floor)
        near = next((n + 1 for n in range(at - 1, start - 1, -1) if self.word(n) in _LINKS), start)
        if self.word(near - 1) == "," and any(
            self.word(n) in ("who", "which") and self.word(n - 1) == "," for n in range(start, near)
        ):
            start = near  # "The women, who do not farm, go out to ..."
        polite = re.sub(r"\b(?:would|i'd|we'd) like\b", "want", _said(self.tokens[start:at]))
        clause = polite.split()
        chunk = [word for word in _said(self.tokens[near:at]).split() if word in clause]
        blocking = english.NEGATIONS | english.MODALS | english.OTHERS
        if set(chunk) & blocking or self._rival_acts(near, at):
            return Sureness.NO
        ours = bool(set(chunk) & english.OURS) or self.reader.seat in self.reader.seats_in(
            self.tokens[near:at]
        )
        earlier = set(clause) & blocking or self._rival_acts(start, near)
        if not ours and (
            self._rival_acts(floor, near) or any(t.text == "@" for t in self.tokens[floor:at])
        ):
            return Sureness.NO
        carries = set(clause) & (english.NEGATIONS | english.MODALS) and self._has_verb(start, near)
        if earlier and not ours and (self.word(near - 1) != "," or carries):
            return Sureness.NO
        if self.word(at - 1) == "to" and not self._commanded(near, at):
            return Sureness.NO
        if not ours and (
            self.scene.addressed or (self.scene.about_rival and {"they", "their"} & set(chunk))
        ):
            return Sureness.NO
        if tense == "ing" and not set(chunk) & (
            english.PASSIVES | english.COMMANDING | {"am", "im", "we're", "busy"}
        ):
            return Sureness.MAYBE if ours or not chunk else Sureness.NO
        own = {
            singular(word)
            for word in (*self.reader.seat.lower().split(), *self.reader.lexicon.labels)
        }
        plain = all(word in english.PLAIN or singular(word) in own for word in chunk)
        promised = set(chunk) & english.AUXILIARIES and not self.now
        subject = (
            ours
            or set(chunk) & english.FOLK
            or (not set(chunk) - english.LEADS - {"go"} and tense == "base")
        )
        overheard = self.quoted[at] and not self.narrator
        if tense == "passive" or (plain and subject):
            return Sureness.MAYBE if promised or overheard or earlier or floor else Sureness.CLEAR
        return Sureness.MAYBE

    def _bounds(self, n: int) -> bool:
        fresh_subject = self.word(n) == "," and self.word(n + 1) in ("i", "we", "my", "our")
        return self.word(n) in _BOUNDARIES or fresh_subject

    def _has_verb(self, start: int, end: int) -> bool:
        return any(self.word(n) in self.reader.lexicon.verbs for n in range(start, end))

    def _commanded(self, start: int, at: int) -> bool:
        """ "Orders the men to ..." and "goes out to ..." act; "it is wise to ..." does not."""
        words = [self.word(n) for n in range(max(start, at - 9), at - 1)]
        return bool(set(words) & english.COMMANDING)

    def _rival_acts(self, start: int, end: int) -> bool:
        for n in range(start, end):
            seat = self.reader.seat_at(self.tokens, n)
            is_object = self.word(n - 1) in english.PREPOSITIONS - {"of", "in", "on"}
            is_object = is_object or self.word(n - 1) in self.reader.lexicon.verbs
            if seat and seat != self.reader.seat and not is_object:
                return True
        return False

    def _after(self, match: Match, at: int) -> Sureness:
        """What the words after an order say: is it an idiom, or another's deed?"""
        after = self.word(match.end)
        rest = [self.word(n) for n in range(match.end, match.end + 8)]
        clause = rest[: next((n for n, word in enumerate(rest) if word in english.SEPARATORS), 8)]
        if after == "between" or {"figuratively", "metaphorically", "metaphor"} & set(rest):
            return Sureness.NO
        if after in english.MODALS - {"like"} or after in ("is", "are", "will", "isnt", "wont"):
            return Sureness.NO
        runs_on = after.isalpha() and after not in _FOLLOWERS
        if not match.form.slots:
            bare = match.end == at + 1 and self.word(at) in self.reader.lexicon.main_verbs
            if bare and (runs_on or after in ("around", "up", "of", "with")):
                return Sureness.NO
            # "They gather in the square" may be a meeting.
            placed = (
                bare
                and after in english.PREPOSITIONS | english.PURPOSES
                and after not in ("like", "so")
            )
            if placed and not english.NOW.match(" ".join(rest)):
                return (
                    Sureness.MAYBE
                    if self.now or after in ("for", "to", "as", "all")
                    else Sureness.NO
                )
        if match.plural and match.uncounted and after in ("of", "with", "to"):
            return Sureness.NO
        near = self.tokens[match.end : match.end + len(clause)]
        elsewhere = not match.form.risky and after != "to" and self.reader.names_rival(near)
        doubtful = runs_on or elsewhere or after == "of" or {"every", "each", "your"} & set(clause)
        return Sureness.MAYBE if doubtful else Sureness.CLEAR
