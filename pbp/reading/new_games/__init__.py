"""An organiser's request for a game, in everyday words.

It is read generously, since the judge shows all that it understood before it acts on any of it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import OSA

from .. import english
from . import seats
from .switches import take_switches
from .times import take_times
from .wanted import COUNTS, LAST_THREAD, ME, TAKEN, Sentence, Wanted, WantedSeat

__all__ = [
    "LAST_THREAD",
    "ME",
    "Wanted",
    "WantedSeat",
    "asks_for_a_game",
    "has_an_address",
    "read_wanted",
    "yes_or_no",
]
LONGEST_REQUEST = 5_000
_LONGEST_SENTENCE = 500
_LONGEST_EXACT = 4
"""In letters. A slip in so short a name could be any word."""
_NEW = re.compile(r"^\W{0,3}! ?new\b(?: game\b)?", re.IGNORECASE | re.MULTILINE)
_URL = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;!?)]", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")
_SENTENCE_END = re.compile(
    r"(?<=[.!?;])(?<![ap]\.m\.)(?<!\bSt\.) | [/|] | \d{1,2}\) "
    r"|, (?=(?:deadline|grace|secret|review|stories|rules|name|thread|orders)(?: \w+)? ?[:=-])",
    re.IGNORECASE,
)
_SHORT_ANSWER = re.compile(r"\? (?=\w+(?: \w+)?(?:[.!]|$))")
_PHRASE_END = re.compile(r",| and | but | with ", re.IGNORECASE)
_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', TAKEN: ""})
_NAME_FOLLOWS = (
    r"(?:call(?:ed|ing it| it| the game)|named|name it|(?:en)?titled|known as"
    r"|(?:name|title)(?: of the game)?(?: is| (?:shall|will) be| ?[:=–-])) ?"
)
_NAMES = (
    rf"{_NAME_FOLLOWS}(?:\"(?P<quoted>[^\"]{{1,60}})\"|'(?P<single>.{{1,60}}?)'(?!\w))",
    rf"{_NAME_FOLLOWS}(?P<capitals>(?-i:[A-Z][\w'-]*"
    r"(?:(?: (?:of|the|and|at|in|for|on|a|to|from|&))* (?!I\b)[A-Z][\w'-]*)*)(?: \d+(?! ?\w))?)",
    rf"{_NAME_FOLLOWS}(?P<plain>[\w'-][\w' -]{{0,59}}?)"
    r"(?=$|[^\w' -]| (?:in|on|at|with|and|for|\d))",
    r"(?<!@)\"(?P<quoted>[^\"]{1,60})\"",
)
_KEYWORDS = english.word_set(
    """deadline secret orders period governor weekly monday tuesday wednesday thursday
    friday saturday sunday stories results review players timezone"""
)
_NO_SLIPS = english.word_set("order player result secrets monkey others")
_YES = english.phrases(
    """yes|yeah|yep|yup|y|ok|okay|sure|confirm|confirmed|correct|perfect|great|good|fine|👍;
    go ahead|go|do it|start it|start the game|start|looks good|looks right|all good|thats right"""
)
_NO = english.phrases("no|nope|cancel|stop|forget it|never mind|dont start it|dont")
_POLITE = english.THANKS | english.GREETINGS | english.word_set("you judge that it lets")
_SMALL_WORDS = _POLITE | english.word_set(
    """a an the our my me i we us id ill im is are be been was will would should like want to of in
    on at by for per each every with and but also make set change use have has please new game
    games start run play playing played turn turns round rounds deadline deadlines due last lasts
    long pace thread topic here heres this there its link url rules ruleset rulebook attached below
    preset time timezone zone yes no ok okay actually instead then just get gets post posts orders
    players everyone can could do another next about same forum go goes starter as up from all
    good kind best many regards wishes sent iphone so open seats they them their"""
)


def asks_for_a_game(text: str) -> bool:
    return bool(_NEW.search(text))


def has_an_address(text: str) -> bool:
    return bool(_URL.search(text))


def yes_or_no(text: str) -> bool | None:
    """What a reply answers, if it says nothing else but perhaps its author's name below."""
    lines = [line for line in text.lower().replace("'", "").split("\n") if line.strip()]
    below = " ".join(lines[1:])
    says_more = replace(read_wanted([below], {}), rest=[], unread=[]) != Wanted()
    if says_more or len(below.split()) > 3 or re.search(r"\d", below):
        return None
    said = " ".join(re.findall(r"\w+|👍|\?", "".join(lines[:1])))
    for answer, words in ((False, _NO), (True, _YES)):
        rest, count = words.subn(" ", said)
        if count and set(rest.split()) <= _POLITE:
            return answer
    return None


def read_wanted(texts: Sequence[str], rulesets: Mapping[str, str]) -> Wanted:
    """Reads a request and its corrections. `rulesets` has the name of each by what it is called."""
    wanted = Wanted()
    for text in texts:
        named: list[WantedSeat] = []
        wanted.unread = []  # Each is pointed out once.
        for words in _sentences(text, wanted):
            if len(words) > _LONGEST_SENTENCE:
                wanted.unread.append(words)
            else:
                named += _read_sentence(Sentence(words), rulesets, wanted)
        seats.add_seats(wanted, named)
        wanted.rules = wanted.rules or _guess_rules(text, rulesets)
    return wanted


def _sentences(text: str, wanted: Wanted) -> Iterator[str]:
    """The sentences without the thread's address. A list below its heading is one with it."""
    text = _NEW.sub("", text[:LONGEST_REQUEST]).translate(_TYPOGRAPHY)
    if addresses := _URL.findall(text):
        wanted.thread = addresses[0]
    lines = [" ".join(line.split()) for line in _URL.sub(TAKEN, text).split("\n")]
    while lines:
        line = _BULLET.sub("", lines.pop(0))
        if seats.heads_a_list(line):
            line += " " + ", ".join(_take_items(lines))
        for sentence in _SENTENCE_END.split(_SHORT_ANSWER.sub(": ", line)):
            yield sentence.rstrip(".!?;")


def _take_items(lines: list[str]) -> list[str]:
    """Takes off the lines of a list: its bullets, or else all up to an empty line."""
    has_bullets, items = bool(lines and _BULLET.match(lines[0])), []
    while lines and lines[0] and (_BULLET.match(lines[0]) or not has_bullets):
        items.append(_BULLET.sub("", lines.pop(0)))
    return items


def _read_sentence(
    sentence: Sentence, rulesets: Mapping[str, str], wanted: Wanted
) -> list[WantedSeat]:
    """Notes what a sentence says, and returns the seats that it names."""
    names = () if seats.lists_seats(sentence) else _NAMES
    if found := next(filter(None, map(sentence.take, names)), None):
        wanted.name = next(filter(None, found.groups())).strip()
    seats.take_moderators(sentence, wanted)
    _take_rules(sentence, rulesets, wanted)
    named = seats.take_seats(sentence, wanted)
    sentence.text = re.sub(r"[A-Za-z]{5,}", lambda word: _respelt(word[0]), sentence.text)
    take_times(sentence, wanted)
    take_switches(sentence, wanted)
    for phrase in _PHRASE_END.split(sentence.text):
        _leave(phrase, wanted)
    return named


def _take_rules(sentence: Sentence, rulesets: Mapping[str, str], wanted: Wanted) -> None:
    """A name such as "story" is also a word, so it counts only where rules are being named."""
    is_a_change = sentence.find(r"rule(?:s|set|book)|starter|instead|make it")
    for called in sorted(rulesets, key=len, reverse=True):
        may_be_meant = not wanted.rules or is_a_change or sentence.text.lower().strip() == called
        if may_be_meant and sentence.take(_spellings(called)):
            wanted.rules = rulesets[called]
            return


def _spellings(called: str) -> str:
    """A pattern for a name such as "four islands": with a digit, run together, or without its s."""
    words = called.removesuffix("s").split()
    spelt = [f"(?:{word}|{COUNTS[word]})" if word in COUNTS else re.escape(word) for word in words]
    return " ?".join(spelt) + "s?"


def _guess_rules(text: str, rulesets: Mapping[str, str]) -> str:
    """The rules whose name is one slip away from a word of the text, or from two."""
    words = re.findall(r"[a-z]+", text[:LONGEST_REQUEST].lower())
    for said in [*map(" ".join, pairwise(words)), *words]:
        for called, name in rulesets.items():
            if len(called) > _LONGEST_EXACT and OSA.distance(said, called) == 1:
                return name
    return ""


def _respelt(word: str) -> str:
    """The word that a slip of one letter was meant to be."""
    lower = word.lower()
    if lower in _NO_SLIPS or lower.rstrip("s") in _KEYWORDS:
        return word
    return next((one for one in sorted(_KEYWORDS) if OSA.distance(lower, one) == 1), word)


def _leave(phrase: str, wanted: Wanted) -> None:
    """Keeps what a phrase has left. A number, a name or a whole thought is pointed out."""
    for part in phrase.split(TAKEN):
        words = set(re.findall(r"\w+", part.lower().replace("'", ""))) - _SMALL_WORDS
        if not words:
            continue
        wanted.rest.append(part.strip(" :-–—"))
        is_a_thought = TAKEN not in phrase and (len(words) > 1 or words & _KEYWORDS)
        is_a_name = re.search(r"\b[A-Z]\w+ (?:\w+ )?[A-Z]\w", part)
        if is_a_thought or is_a_name or re.search(r"\d", part):
            wanted.unread.append(wanted.rest[-1])
