"""A post as clauses of plain words, in which each mention of a seat is the word SEAT."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from .. import english
from ..names import names_of
from ..text.words import Token, tidy, tokenize

SEAT = "SEAT"
SeatWords = Mapping[str, Sequence[str]]
"""Each name, alias and people, with the seats that it can mean."""

ENDS_READ = 3_000
"""In characters. Of a longer post, only so much of its beginning and of its end is read."""
_CLAUSES_AT_AN_END = 30
"""The same in clauses, since each is weighed against all the others."""
_LONGEST_SENTENCE, _MOST_CLAUSES = 600, 15
"""A sentence with more characters or clauses is story."""
_SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\w)|(?<=\bSt)\.)+[.!?]*[\"')]*")
_SLASHED = re.compile(r"(?<![\w/])[/\\#!](?:me )?(in|out|join|leave|sign ?up)\b", re.IGNORECASE)
_QUOTED_NAME = re.compile(r'\b(as|called|named|take) "([^"]{1,60})"')
_OPENS_A_CLAUSE = english.word_set(
    "and but or so if unless because since though although otherwise provided assuming"
)
_BEFORE_A_SEAT = english.word_set(
    "the as on for to or take join play have want like be claim pick me grab prefer rather with"
)
"""Only after one of these is a near spelling taken for a seat."""
_COMMON = (
    english.PREPOSITIONS
    | english.OPENERS
    | english.word_set("else after later other either last rest rather bring play join take have")
)
_SPELLED_OUT = {
    "ill": "i'll", "id": "i'd", "wanna": "want to", "gonna": "going to", "gimme": "give me",
    "lemme": "let me", "imma": "i'll", "ima": "i'll", "signup": "sign up", "u": "you",
    "nvm": "never mind", "nevermind": "never mind", "cannot": "cant", "tho": "though",
    "dibbs": "dibs", "luv": "love", "plz": "please", "pls": "please", "we'll": "i'll",
}  # fmt: skip
_CONTRACTED = {"am": "im", "will": "i'll", "shall": "i'll", "would": "i'd"}


@dataclass(frozen=True)
class Mention:
    seats: tuple[str, ...]
    """More than one, if it is a people that several seats have."""
    before: str
    """The words of its clause ahead of it."""
    is_unsure: bool = False
    """It is a near spelling that could as well be another word."""


@dataclass
class Clause:
    sentence: str
    """The sentence that it is a part of, as it was typed."""
    number: int
    """That sentence's place in the post."""
    is_quoted: bool
    words: list[str] = field(default_factory=list)
    typed: list[str] = field(default_factory=list)
    """Each of `words` as it was typed."""
    mentions: list[Mention] = field(default_factory=list)
    is_a_label: bool = False
    """It ends in a colon."""

    @property
    def said(self) -> str:
        return " ".join(self.words)

    @property
    def is_in_a_question(self) -> bool:
        return "?" in self.sentence

    def typed_from(self, offset: int) -> str:
        """What was typed, from a place in `said` on."""
        return " ".join(self.typed[len(self.said[:offset].split()) :]).strip()


def clauses_of(text: str, seat_words: SeatWords) -> list[Clause]:
    if len(text) > 2 * ENDS_READ:
        head, tail = text[:ENDS_READ], text[-ENDS_READ:]
        # A sentence that was cut may have lost its "not".
        whole = [*_SENTENCE.findall(head)[:-1], *_SENTENCE.findall(tail)[1:]]
        text = "\n".join(whole)
    clauses: list[Clause] = []
    for number, sentence in enumerate(_SENTENCE.findall(tidy(text))):
        if len(sentence) <= _LONGEST_SENTENCE:
            own = [one for one in _split(sentence.strip(), number, seat_words) if one.words]
            clauses += own if len(own) <= _MOST_CLAUSES else []
    if len(clauses) <= 2 * _CLAUSES_AT_AN_END:
        return clauses
    above, below = clauses[_CLAUSES_AT_AN_END].number, clauses[-_CLAUSES_AT_AN_END].number
    return [one for one in clauses if not above <= one.number <= below]


def _split(sentence: str, number: int, seat_words: SeatWords) -> Iterator[Clause]:
    text = _QUOTED_NAME.sub(r"\1 \2", _SLASHED.sub(_spelled_out, sentence))
    tokens, names = tokenize(text), names_of(list(seat_words))
    is_quoted = text.count('"') % 2 == 1 and not text.startswith('"') and text.endswith('"')
    clause, at = Clause(sentence, number, is_quoted), 0
    while at < len(tokens):
        token = tokens[at]
        is_alone = not clause.words and len(tokens) <= 3
        may_slip = is_alone or (bool(clause.words) and clause.words[-1] in _BEFORE_A_SEAT)
        may_slip = may_slip and token.text not in _COMMON and token.text not in _SPELLED_OUT
        name = names.at(tokens, at, typos=may_slip) if token.text != "the" else None
        if name:
            seats = tuple(seat_words[name.value])
            clause.mentions.append(Mention(seats, clause.said, name.unsure))
            _add(clause, SEAT, text[token.start : tokens[name.end - 1].end])
            at = name.end
            continue
        at += 1
        is_between_seats = token.text in ("/", ">") and clause.words[-1:] == [SEAT]
        if token.kind == "mark" or _opens_a_clause(token.text, clause):
            clause.is_a_label = token.text == ":"
            is_quoted ^= token.text == '"'
            yield clause
            clause = Clause(sentence, number, is_quoted)
        if is_between_seats:
            _add(clause, "or", "/")
        elif token.kind in ("word", "number"):
            _add_word(clause, token, text)
    yield clause


def _opens_a_clause(word: str, above: Clause) -> bool:
    if word == "if" and above.words[-1:] in (["mind"], ["ok"], ["okay"], ["alright"]):
        return False
    if word == "so" and above.words[-1:] in (["if"], ["im"]):
        return False
    ends_a_condition = above.words[:1] in (["if"], ["since"]) and len(above.words) > 1
    return word in _OPENS_A_CLAUSE or (ends_a_condition and word in ("i'll", "ill", "i'd", "then"))


def _spelled_out(found: re.Match[str]) -> str:
    return ", count me out" if found[1].lower() in ("out", "leave") else ", count me in"


def _add_word(clause: Clause, token: Token, text: str) -> None:
    typed = text[token.start : token.end]
    if clause.words[-1:] == ["i"] and token.text in _CONTRACTED:
        clause.words[-1] = _CONTRACTED[token.text]
        return
    for word in _SPELLED_OUT.get(token.text, token.text).split():
        _add(clause, word, typed)
        typed = ""


def _add(clause: Clause, word: str, typed: str) -> None:
    clause.words.append(word)
    clause.typed.append(typed)
