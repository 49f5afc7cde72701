"""Orders in a story. Whatever is not plainly ours, and plainly now, is asked about or left."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from ..api import Choice, Count, Form
from . import english
from .lexicon import Reader, Verb
from .matching import Match
from .sentences import FOLLOWERS, LINKS, WINDOW, Scene, Sentence, Sureness
from .text.numbers import count_at
from .text.words import Token, said_in, singular, tokenize

_ENDS_A_SERIES = english.NEGATIONS | english.MODALS | english.PASSIVES | {"but", "or", ";", '"'}


@dataclass
class Heard:
    match: Match
    sureness: Sureness
    source: str
    spoken: bool
    """In quotation marks, where the speaker may be anyone."""
    added: bool


def listen(reader: Reader, paragraphs: Sequence[tuple[str, bool]]) -> list[list[Heard]]:
    """What is heard in each paragraph, given as (its text, whether it addresses another seat)."""
    everything = tokenize(" . ".join(text for text, _ in paragraphs)[:4000])
    anywhere = cache(partial(_mentions, reader, everything))
    result: list[list[Heard]] = []
    recent: list[Heard] = []
    for paragraph, addressed in paragraphs:
        scene = Scene(addressed=addressed)
        found: list[Heard] = []
        tokens = tokenize(paragraph)
        narrator = _narrator_speaks(reader, tokens, alone=len(paragraphs) == 1)
        for position, sentence in enumerate(_sentences(tokens)):
            said = said_in(sentence)
            if english.RETRACTION.search(said) or english.REFUSAL.search(said):
                for heard in recent:
                    taken_back = heard.spoken or english.RETRACTION.search(said)
                    heard.sureness = (
                        Sureness.NO if taken_back else min(heard.sureness, Sureness.MAYBE)
                    )
            if position == 1:
                recent = list(found)
            context = Sentence(reader, paragraph, sentence, scene, narrator)
            new = list(_Listener(context, anywhere).hear())
            found += new
            recent = (recent + new)[-6:]
        recent = found[-6:]
        result.append(found)
    return [[heard for heard in found if heard.sureness] for found in result]


def _mentions(reader: Reader, tokens: Sequence[Token], slot: Choice) -> list[str]:
    names = reader.lexicon.names(slot)
    found = (names.at(tokens, n) for n in range(len(tokens)))
    return [name.value for name in found if name and name.value != reader.seat]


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


def _narrator_speaks(reader: Reader, tokens: Sequence[Token], alone: bool) -> bool:
    """Is speech in this paragraph the player's own, or that of someone who speaks for them?"""
    outside, quoted = [], False
    for token in tokens:
        quoted ^= token.text == '"'
        if not quoted and token.kind == "word":
            outside.append(token.text)
    ours = {"i", "god", "goddess", "chief", "king", "queen", "leader", *reader.lexicon.labels}
    doubtful = english.OTHERS | {"suggests", "proposes", "begs", "pleads", "asks", "urges", "reads"}
    speaks = ours & set(outside) and english.SPEECH.search(" ".join(outside))
    return (alone and not outside) or bool(speaks and not doubtful & set(outside))


class _Listener:
    """Finds what could be orders in one sentence. `Sentence` says how far to believe each."""

    def __init__(self, sentence: Sentence, anywhere: Callable[[Choice], list[str]]) -> None:
        self.sentence, self.anywhere = sentence, anywhere
        self.reader, self.tokens, self.matcher = sentence.reader, sentence.tokens, sentence.matcher
        self.word = self.matcher.word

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
            sureness = min(sureness, self.sentence.ceiling(at, end))
            if active:
                sureness = min(sureness, self.sentence.after(matches[-1], at))
            last = end, sureness
            for match in matches if sureness else ():
                level = (
                    min(sureness, Sureness.MAYBE) if match.doubt or match.strays > 1 else sureness
                )
                yield Heard(
                    match,
                    level,
                    self.sentence.source,
                    self.sentence.quoted[at],
                    self.sentence.added,
                )
            at = max(end, at + 1)
        self.sentence.set_scene()

    def _active(
        self, at: int, last: tuple[int, Sureness] | None
    ) -> tuple[list[Match], Sureness] | None:
        verbs = list(self.reader.lexicon.verbs_at(self.tokens, at, gap=4))
        verbs = [verb for verb in verbs if verb.form.prose or self._is_declared(verb, at)]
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
        if last and between <= LINKS | {"also", "they", "to", "go", "finally", "or", "nor"}:
            sureness = last[1]
        else:
            sureness = self.sentence.before(at, verb.tense)
        if verb.tense == "past":
            sureness = min(sureness, Sureness.MAYBE if self.sentence.now else Sureness.FAINT)
        return self._series(match), sureness

    def _is_declared(self, verb: Verb, at: int) -> bool:
        """A verb too common to look for in a story still counts in "I pass this turn"."""
        subject = self.word(at - 1 - (self.word(at - 1) in ("just", "will", "shall")))
        alone = at == 0 and not self.sentence.quoted[0] and not verb.form.slots
        named = (
            verb.tense == "present"
            and self.reader.seat_at(self.tokens, max(0, at - 1)) == self.reader.seat
        )
        if not named and not (
            verb.tense == "base" and (alone or subject in ("i", "we", "i'll", "we'll"))
        ):
            return False
        match = self.matcher.fill(verb.form, verb.end)
        rest = said_in(self.tokens[match.end : match.end + 4])
        return (
            not match.missing
            and not (match.args and rest and not english.NOW.match(rest))
            and bool(match.end > verb.end or not rest or english.NOW.match(rest))
        )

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
                if word in _ENDS_A_SERIES:
                    break
                if word in LINKS or word == "plus" or self.word(at - 1) + word == "wellas":
                    more = self._counted(match.form, at + 1)
                    if more:
                        break
            if not more or self.word(more.end) in english.PASSIVES:
                break
            # Far from its verb, or followed by one of its own, it may start another clause.
            loose = self.word(more.end).isalpha() and self.word(more.end) not in FOLLOWERS
            matches.append(replace(more, doubt="it may be part of your story") if loose else more)
        return matches

    def _counted(self, form: Form, at: int) -> Match | None:
        if not count_at(self.tokens, at) or not self.reader.lexicon.names_a_thing(
            form, self.tokens, at, 9
        ):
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
            nearby = self.tokens[max(0, at - WINDOW) : at + WINDOW]
            places = [_mentions(self.reader, nearby, slot)]
            if slot.guess is None and self._has_another_object(match, at):
                return None
            if slot.guess is not None or match.end > at + 1 or self.word(match.end) == "them":
                places.append(self.anywhere(slot))
            for values in places:
                if len(set(values)) == 1 or (values and slot.guess is not None):
                    match = replace(match, args=match.args | {slot.name: values[-1]})
                    break
        return match.guessed()

    def _has_another_object(self, match: Match, at: int) -> bool:
        """ "We storm the kitchen" lacks no target, and "they raid" may be any raid."""
        synonym = match.end == at + 1 and self.word(at) not in self.reader.lexicon.main_verbs
        after = self.word(match.end)
        return synonym or (after.isalpha() and after not in FOLLOWERS | {"it", "them"})

    def _passive(self, at: int) -> tuple[list[Match], Sureness] | None:
        """ "Two huts are raised", "I want a hut built", "a hut goes up"."""
        for form in self.reader.grammar.forms:
            if not form.implied or not (match := self._counted(form, at)):
                continue
            matches = self._series(match)
            if self._follows_a_deed(at) and self.word(at) not in ("a", "an"):
                return matches, min(self.sentence.before(at, "passive"), Sureness.MAYBE)
            for candidate in (matches[-1], match):
                ahead = [self.word(n) for n in range(candidate.end, candidate.end + 5)]
                if set(ahead[:3]) & (english.NEGATIONS | english.MODALS | {"been", "already"}):
                    return None
                done = next(
                    (n for n, word in enumerate(ahead) if self._is_verb(form, word, "past")), None
                )
                before = [self.word(n) for n in range(max(0, at - 5), at)]
                wanted = (
                    done is not None
                    and done <= 2
                    and set(before)
                    & {"like", "want", "wants", "order", "orders", "have", "has", "let"}
                )
                if wanted or (done is not None and set(ahead[:done]) & english.PASSIVES):
                    sureness = self.sentence.before(at, "passive")
                    return matches, sureness if self.sentence.now else min(sureness, Sureness.MAYBE)
                # As in "Five huts we raise".
                fronted = ahead[0] in ("we", "i") and self._is_verb(
                    form, ahead[1 + (ahead[1] == "shall")], "base"
                )
                if (
                    fronted
                    or english.RISING.match(" ".join(ahead))
                    or english.RISING.search(" ".join(before))
                ):
                    return matches, min(self.sentence.before(at, "passive"), Sureness.MAYBE)
            if not english.STATIVE & {self.word(at - 1), self.word(at - 2)}:
                return matches, min(self.sentence.before(at, "passive"), Sureness.FAINT)
        return None

    def _follows_a_deed(self, at: int) -> bool:
        """ "My people hammer together six huts": a verb that no grammar could foresee."""
        verb_at = at - 1 - (self.word(at - 1) in ("up", "together", "out", "down"))
        verb, subject = self.word(verb_at), self.word(verb_at - 1)
        ours = subject in english.FOLK and self.word(verb_at - 2) in ("my", "our")
        known = english.STATIVE | english.PREPOSITIONS | english.PLAIN | english.DETERMINERS
        return (
            (ours or subject == "we")
            and verb.isalpha()
            and verb not in known
            and not verb.endswith("ed")
        )

    def _is_verb(self, form: Form, word: str, tense: str) -> bool:
        return any(f is form and t == tense for f, _, t in self.reader.lexicon.verbs.get(word, ()))
