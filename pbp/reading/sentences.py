"""What a sentence says around a verb: who acts, when, and whether they really do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from . import english
from .lexicon import Reader
from .matching import Match, Matcher
from .result import excerpt
from .text.words import Token, said_in, singular

WINDOW = 50
_BLOCKING = english.NEGATIONS | english.MODALS | english.OTHERS
_FIRM = english.NEGATIONS | {"could", "would", "should", "might", "hope", "plan", "wish", "dream"}
_PROGRESSIVE = english.PASSIVES | english.COMMANDING | {"am", "im", "we're", "busy"}
_POLITE = re.compile(r"\b(?:would|i'd|we'd) like\b")
_ELSEWHEN = (english.CONDITION, english.LATER, english.EARLIER)
_REASON = re.compile(r"\b(?:so|because|cuz|since|in order)\b")
_BOUNDARIES = {";", ":", '"', "so", "but", "(", "—", "–", "--"}
LINKS = {",", "and", "then", "&", "n"}
FOLLOWERS = english.PREPOSITIONS | english.PURPOSES | english.TRAILERS | english.SEPARATORS
FOLLOWERS |= {"n", "this", "cuz", "but", "all", "away", "once"}


class Sureness(IntEnum):
    NO = 0
    FAINT = 1
    MAYBE = 2
    CLEAR = 3


@dataclass
class Scene:
    """What the paragraph so far tells about its next sentence."""

    framed: bool = False
    addressed: bool = False
    about_rival: bool = False
    in_quotes: bool = False


def _weakened(said: list[str], sureness: Sureness) -> Sureness:
    return Sureness.NO if _FIRM & set(said) else sureness


class Sentence:
    def __init__(
        self,
        reader: Reader,
        text: str,
        tokens: Sequence[Token],
        scene: Scene,
        narrator: bool,
    ) -> None:
        self.reader, self.tokens, self.scene = reader, tokens, scene
        self.narrator = narrator
        self.matcher = Matcher(reader.lexicon, text, tokens, prose=True)
        self.word = self.matcher.word
        self.source = excerpt(text[tokens[0].start : tokens[-1].end])
        self.said = said_in(tokens)
        self.now = bool(english.NOW.search(self.said))
        self.added = bool(re.search(r"\b(also|as well|in addition|additionally)\b", self.said))
        self.retracted = bool(english.RETRACTION.search(self.said))
        self.hedged = any(c.search(self.said) for c in (*_ELSEWHEN, english.UNSURE, english.FRAMES))
        self.quoted: list[bool] = []
        for token in tokens:
            scene.in_quotes ^= token.text == '"'
            self.quoted.append(scene.in_quotes)

    def ceiling(self, at: int, end: int) -> Sureness:
        """How sure the times and conditions in the sentence let an order at `at` be."""
        if "?" in (token.text for token in self.tokens[-3:]) or self.retracted:
            return Sureness.NO
        if not self.hedged:
            return Sureness.MAYBE if self.scene.framed else Sureness.CLEAR
        around = range(max(0, at - WINDOW), min(len(self.tokens), end + WINDOW))
        # The teller's "when" is no condition on what is said in quotation marks.
        spoken = [n for n in around if self.quoted[n] or not self.quoted[at]]
        before = said_in([self.tokens[n] for n in spoken if n < end])
        # What follows "so that" is a reason, and may well speak of other times.
        after = _REASON.split(said_in([self.tokens[n] for n in spoken if n >= end]))[0]
        main = english.HARMLESS_CONDITION.sub("", f"{before} {after}".strip())
        if not any(cue.search(main) for cue in _ELSEWHEN):
            unsure = english.UNSURE.search(main) or english.FRAMES.search(self.said[:2000])
            aside = len(spoken) < len(around) or len(around) < len(self.tokens)
            return Sureness.MAYBE if unsure or aside or self.scene.framed else Sureness.CLEAR
        # "We build, and I would be glad if they did" puts no condition on the building.
        own = english.HARMLESS_CONDITION.sub(
            "", f"{before} {re.split(r' and (?:i|we) ', f' {after}')[0]}"
        )
        if re.search(r"\b(if|unless)\b", own):
            return Sureness.NO
        # "Last round we starved, so now we build" and "we build, singing when we can" may count.
        comma = next((n for n in range(end, around.stop) if self.word(n) == ","), around.stop)
        own_clause = f"{before} {said_in(self.tokens[end : comma + 2])}"
        trailing = not any(cue.search(own_clause) for cue in _ELSEWHEN)
        only_until = "until" in before.split() and not any(
            cue.search(main.replace("until", "")) for cue in _ELSEWHEN
        )
        if self.now or trailing or only_until:
            return Sureness.MAYBE
        timed = english.LATER.search(main) or english.EARLIER.search(main)
        return Sureness.NO if timed else Sureness.FAINT

    def set_scene(self) -> None:
        scene, said = self.scene, self.said
        elsewhen = english.LATER.search(said) or english.CONDITION.search(said)
        scene.framed = bool(english.FRAMES.search(said) or elsewhen) or (
            scene.framed and not self.now
        )
        opening = self.tokens[:8]
        if self.reader.names_rival(self.tokens[:WINDOW]):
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

    def before(self, at: int, tense: str) -> Sureness:
        """What the words before the verb say about who acts, and whether they really do."""
        floor = max(0, at - WINDOW)
        start, near = self._clause_start(floor, at)
        clause = _POLITE.sub("want", said_in(self.tokens[start:at])).split()
        chunk = _POLITE.sub("want", said_in(self.tokens[near:at])).split()
        cited = self.word(start - 1) == '"' and self.word(start - 2) in english.MODALS | {"or"}
        if cited or self._rival_acts(near, at):
            return Sureness.NO
        if chunk[:1] == ["instead"] and {"we", "i"} & set(chunk):
            # In "Instead of resting we ...", only what stands before the subject is denied.
            subject = next(n for n, word in enumerate(chunk) if word in ("we", "i"))
            clause, chunk = clause[: -len(chunk)] + chunk[subject:], chunk[subject:]
        if blockers := [n for n, word in enumerate(chunk) if word in _BLOCKING]:
            # In "to keep watch on the straits we ...", the subject starts afresh.
            afresh = {"we", "i", "we're"} & set(chunk[blockers[-1] + 3 :])
            return _weakened(chunk, Sureness.MAYBE if afresh else Sureness.FAINT)
        if english.INVERSION.match(" ".join(chunk)):
            return Sureness.NO
        if self.word(at - 1) == "to" and not self._commanded(near, at):
            # "The army pours over the hill to ..." acts; "it is wise to ..." only reflects.
            acts = english.FOLK & set(chunk) and not english.PASSIVES & set(chunk)
            return Sureness.MAYBE if acts and not self.scene.addressed else Sureness.FAINT
        ours = english.OURS & set(chunk) or self.reader.seat in self.reader.seats_in(
            self.tokens[near:at]
        )
        earlier = _BLOCKING & set(clause) or self._rival_acts(start, near)
        if not ours and self._is_anothers(chunk, floor, near, at):
            return Sureness.NO
        # "We do not dig, sow or reap": what is said of one verb carries to the next.
        carries = set(clause) & (english.NEGATIONS | english.MODALS) and self._has_verb(start, near)
        if earlier and not ours and (self.word(near - 1) != "," or carries):
            return _weakened(clause, Sureness.FAINT)
        if tense == "ing" and not _PROGRESSIVE & set(chunk):
            return Sureness.MAYBE if ours or not chunk else Sureness.FAINT
        own = set(map(singular, (*self.reader.seat.lower().split(), *self.reader.lexicon.labels)))
        # "Under a red sky we ..." sets the scene, and says nothing of who acts.
        scenic = "we" in chunk and chunk[0] in english.PREPOSITIONS - {"to", "as", "like", "next"}
        actors = chunk[chunk.index("we") :] if scenic else chunk
        plain = all(word in english.PLAIN or singular(word) in own for word in actors)
        imperative = tense == "base" and not set(chunk) - english.LEADS - {"go"}
        imperative &= self.word(start - 1) != ":" or self._introduces_speech(floor, start)
        certain = tense == "passive" or (
            plain and (ours or imperative or english.FOLK & set(chunk))
        )
        promised = english.AUXILIARIES & set(chunk) and not self.now
        overheard = self.quoted[at] and not self.narrator
        return (
            Sureness.CLEAR
            if certain and not (promised or overheard or earlier or floor)
            else Sureness.MAYBE
        )

    def _introduces_speech(self, start: int, end: int) -> bool:
        """ "I say: ..." does. "Now playing: ..." may introduce anything."""
        said = said_in(self.tokens[start:end])
        return bool(english.SPEECH.search(said) or english.OURS & set(said.split()))

    def _clause_start(self, floor: int, at: int) -> tuple[int, int]:
        """Where the verb's clause starts, and where its part after the last comma or "and" does."""
        start = next((n + 1 for n in range(at - 1, floor - 1, -1) if self._bounds(n)), floor)
        near = next((n + 1 for n in range(at - 1, start - 1, -1) if self.word(n) in LINKS), start)
        pairs = ((self.word(n - 1), self.word(n)) for n in range(start, near))
        # "The women, who do not sow, go out to ..."
        aside = self.word(near - 1) == "," and {(",", "who"), (",", "which")} & set(pairs)
        return near if aside else start, near

    def _is_anothers(self, chunk: list[str], floor: int, near: int, at: int) -> bool:
        if self._rival_acts(floor, near) or any(t.text == "@" for t in self.tokens[floor:at]):
            return True
        return self.scene.addressed or (
            self.scene.about_rival and bool({"they", "their"} & set(chunk))
        )

    def _bounds(self, n: int) -> bool:
        fresh_subject = self.word(n) == "," and self.word(n + 1) in ("i", "we", "my", "our")
        telegram = self.word(n) == "stop" and not self.word(n + 1).endswith("ing")
        return self.word(n) in _BOUNDARIES or fresh_subject or (telegram and self.source.isupper())

    def _has_verb(self, start: int, end: int) -> bool:
        return any(self.word(n) in self.reader.lexicon.verbs for n in range(start, end))

    def _commanded(self, start: int, at: int) -> bool:
        """ "Orders the men to ..." and "goes out to ..." act; "it is wise to ..." does not."""
        words = [self.word(n) for n in range(max(start, at - 9), at - 1)]
        return bool(set(words) & english.COMMANDING) or self.word(at - 2) in ("is", "are")

    def _rival_acts(self, start: int, end: int) -> bool:
        for n in range(start, end):
            seat = self.reader.seat_at(self.tokens, n)
            is_object = self.word(n - 1) in english.PREPOSITIONS - {"of", "in", "on"}
            is_object = is_object or self.word(n - 1) in self.reader.lexicon.verbs
            if seat and seat != self.reader.seat and not is_object:
                return True
        return False

    def after(self, match: Match, at: int) -> Sureness:
        """What the words after an order say: is it an idiom, or another's deed?"""
        after = self.word(match.end)
        rest = [self.word(n) for n in range(match.end, match.end + 8)]
        clause = rest[: next((n for n, word in enumerate(rest) if word in english.SEPARATORS), 8)]
        if after == "between" or {"figuratively", "metaphorically", "metaphor"} & set(rest):
            return Sureness.NO
        if after in ("what", "whatever") and not match.form.slots:
            return Sureness.MAYBE
        if after in english.MODALS - {"like"} or after in ("is", "are", "will", "isnt", "wont"):
            return Sureness.NO
        runs_on = after.isalpha() and after not in FOLLOWERS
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
