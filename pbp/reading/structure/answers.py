"""The yes or no that may open a post."""

import re
from dataclasses import replace

from .. import english
from ..lexicon import Reader
from ..result import Answer, Tone
from ..text.words import words
from .lines import COMMAND
from .outline import Probe
from .picks import NO, YES, take_picks

_INTERJECTIONS = english.word_set("oh ah um er hmm well oops sorry hi hey hello judge and")
_FIRM = english.phrases(
    rf"""{"|".join(sorted(YES))}; i (?:do )?confirm; i (?:did|do)$;
    i (?:did |do |really )?meant? (?:it|that|this|them|those)"""
)
SOFT = english.phrases(
    """okie dokie|okey dokey|ok|okay|okey|oki|k|kk|sure thing|sure|alright|all right|roger|agreed;
    absolutely|definitely|certainly|indeed|exactly|of course|obviously|why not|very well;
    mhm+|mm hm+|uh huh|you bet|for sure|by all means;
    go ahead|go for it|go on|do it|do that|do so|please do|proceed|make it so|carry on|run it;
    (?:thats|that is|it is|its) (?:right|correct|it|the one|what i (?:meant|want|wanted));
    you got it|(?:both|they|those|all of them) are (?:right|correct|fine|good|ok)"""
)
_GOOD = "(?:all )?(?:right|good|fine|great|correct|ok|okay|perfect)"
_APPROVING = english.phrases(
    rf"""(?:(?:that|this|it|all|everything) )*(?:looks?|sounds?|seems?) {_GOOD}(?: to me| now)?;
    (?:all|thats|that is|everything is) (?:all )?(?:good|fine|great|ok|okay|perfect);
    all (?:correct|right then)|lgtm|good to go|spot on|works for me|fine by me;
    perfect|great|good|fine|cool"""
)
_THANKING = english.phrases(
    rf"""(?:many )?(?:{"|".join(sorted(english.THANKS))})(?: you)?(?: (?:very|so) much| a lot)?;
    judge|then|and|lol|mate"""
)
_COURTESIES = english.THANKS | english.word_set(
    """you do did it go ahead thats that is right correct indeed sure ok okay i we meant mean to all
    both of them those dont not sorry judge definitely absolutely obviously course confirm confirmed
    lets two three four five what exactly want wanted these this are my our order orders the for
    very much so everything am im certainly sir lol on counts
    looks sounds good fine great perfect em really"""
)
_NONE = re.compile(r"neither(?: one)?|(?:neither|none) of (?:them|em|those|these|that)")
_TO_ONE = re.compile(r"\bto (?:the|that|my|our) (\w+)")
_COUNTS = {"both": 2, "two": 2, "three": 3, "four": 4, "five": 5}
# A hyphen within a word, as in "yes-men", ends nothing.
_OPENING = re.compile(
    r"[\s*_]*+([^\W\d]+(?:[ ,']+(?:[^\W\d]+|(?<=all )\d)){0,13}?)[\s*_,]*+"
    r"(?:[.!;:–—]+|(?<= )-+|-+(?= )|$|(?<= )(?<!ahead )(?=(?:and|also|plus|but)\b(?! thank)))",
    re.IGNORECASE,
)
_NO_AND_THEN = re.compile(
    r"\s*(?:no|nope)(?:,? (?:sorry|wait))? ?(?:[,:–—]|-(?= )) *(?! |wait\b)", re.IGNORECASE
)
_YES_AND_THEN = re.compile(r"\s*(?:yes|yeah|yep)(?: please)?, *(?=\w)", re.IGNORECASE)
_GOES_ON = (
    "you(?:'?ve| have)? (?:missed|forgot(?:ten)?|left)|(?:i |we )?also|add|what|why|how|where"
)
QUALIFIED = re.compile(
    rf"\W*(?:but(?! (?:{_GOES_ON})\b)|if|unless|only|not|except|wait|provid(?:ed|ing)|assuming"
    r"|actually,? (?:no|not|don'?t)|on second thoughts?"
    r"|[as][so] long as|(?:next \w+|later|tomorrow|maybe)(?= though| ?[,.!)]|$))\b",
    re.IGNORECASE,
)
"""Words after a yes that may take it back, or hang it on a condition."""
_PUT_OFF = re.compile(r"\W*(?:when|once|after|as soon as|next|later|maybe)\b", re.IGNORECASE)
"""These do so only within its own sentence, since a story may begin with them."""
_ADDS = re.compile(r"\W*(?:(?:and |but )?also|plus|p\.?s)\b", re.IGNORECASE)
_THUMB = re.compile(r"(?:[👍👌🆗✅✔][🏻-🏿]?)+|:(?:\+1|thumbs_?up|ok_hand):|^\s*(?:\+1|\(y\))\s*$")
_SMILEY = re.compile(r"[😀-😏🙂🙏]|(?<!\S)[:;]-?[)D](?!\S)")
_FOR_LENGTH = (
    r"\b(?:pad(?:ding|ded)?|filler|\d* ?chars?|(?:\d+|ten|twenty|more|extra|enough) characters"
    r"|(?:character|length|word|post) (?:limit|count|minimum)|min(?:imum|\.)? (?:post |message )?"
    r"(?:length|characters?)|too short|long enough|lorem ipsum)\b"
)
_PADDING = re.compile(
    rf"[(\[,–—-][^,.!(\[–—-]{{0,60}}?{_FOR_LENGTH}[^.!)\]]{{0,40}}[)\]]?"
    rf"|(?<=[.!] )[^,.!]{{0,60}}?{_FOR_LENGTH}[^.!]{{0,40}}|(?:{_FOR_LENGTH}\W{{0,3}})+$"
    r"|(?<= )(?:([a-z])\1{3,}|asdf\w*|qwert\w*|12345\d*$|(?:blah ?)+)(?!\w)",
    re.IGNORECASE,
)
_PADDING_WORDS = english.word_set(
    """pad padding padded filler char chars character characters ten twenty thirty more extra enough
    length word words letters limit count minimum min too short long longer lorem ipsum dolor sit
    amet post posts message reply answer text forum forums board site software rule requirement this
    that the a an my some it its is was be has have i im am me here heres for of to so and because
    since as otherwise apparently just need needs needed want wants require requires required
    demands says said thinks make makes making add adding added reach meet hit fill get past around
    satisfy at least stupid silly dumb damn annoying ugh sorry ignore typing now there blah yes
    ok"""
)
_DRAWN_OUT = re.compile(r"\b(yes|yep|ok)(?:(?<=s)s+|(?<=p)p+|(?<=k)k+)\b", re.IGNORECASE)
_LONGEST_LINE = 200
_LONGEST_FAREWELL = 3
"""In words."""


def take_answer(
    reader: Reader, lines: list[str | None], probe: Probe, may_pick: bool = True
) -> Answer | None:
    """Removes and returns an opening yes or no, if nothing in its sentence could qualify it."""
    written = [n for n, line in enumerate(lines[:8]) if line and line.strip()]
    while written and only_greets(lines[written[0]] or ""):
        written = written[1:]
    if not written:
        return None
    first, trial = written[0], list(lines)
    line = plainly(lines[first] or "")
    answer, trial[first] = _opening(reader, line, probe)
    rest = [n for n in written if re.search(r"\w", trial[n] or "")]
    with_picks = list(trial)
    picks = take_picks(reader, with_picks, rest, QUALIFIED) if may_pick else None
    if picks and not answer:
        answer, trial = picks, with_picks
    elif picks and answer and (picks.tone is Tone.PLAIN or not _goes_on(with_picks, first, probe)):
        answer, trial = _narrowed(answer, picks), with_picks
    if not answer or (answer.tone is not Tone.PLAIN and _goes_on(trial, first, probe)):
        return None
    lines[:] = trial
    return answer


def _narrowed(answer: Answer, picks: Answer) -> Answer:
    """An answer to all, and then to some: "Yes. No to 2.", or "Yes. Just the first one"."""
    tone = max(answer.tone, picks.tone)
    if answer.yes and not picks.yes:
        return Answer(True, but=picks.items, tone=answer.tone)
    return replace(picks, tone=tone)


def only_greets(line: str) -> bool:
    """Whether a line is "Hi judge," or a bare command such as "!ready"."""
    said = words(line[:60])
    if COMMAND.match(line):
        return len(said) == 1
    return bool(english.GREETINGS.intersection(said[:1])) and not (YES | NO).intersection(said)


def plainly(line: str) -> str:
    """The line with "ok" for a thumb, and without whatever only makes it long enough to post."""
    if len(line) > _LONGEST_LINE:
        return line
    line = _DRAWN_OUT.sub(r"\1", _SMILEY.sub("", _THUMB.sub(" ok ", line)))
    unpadded = _PADDING.sub(lambda found: "" if _only_pads(found[0]) else found[0], line)
    return " ".join(unpadded.split())


def _only_pads(text: str) -> bool:
    """Whether every word is about the post's length. "Too short of food" is about the game."""
    said = re.findall(r"[^\W\d_]+", text.lower().replace("'", ""))
    return all(
        word in _PADDING_WORDS or len(set(word)) == 1 or word.startswith(("asdf", "qwert", "blah"))
        for word in said
    )


def _opening(reader: Reader, line: str, probe: Probe) -> tuple[Answer | None, str]:
    """The answer to all questions that a line opens with, and the rest of the line."""
    no = _NO_AND_THEN.match(line)
    if no and probe.is_order(line[no.end() :]):
        return Answer(False), line[no.end() :]
    answer, rest = None, line
    while found := _OPENING.match(rest[:_LONGEST_LINE]):
        said = words(found[1])
        more = _as_an_answer(reader, said)
        only_thanks = not _THANKING.sub("", " ".join(said)).strip()
        if answer and more and (more.yes != answer.yes):
            return (None, line) if answer.yes else (answer, rest)
        if not more and not only_thanks:
            break
        if more and (not answer or more.tone > answer.tone):
            answer = more
        rest = rest[found.end() :]
    if not answer and (yes := _YES_AND_THEN.match(line)):
        order = line[yes.end() :]
        if re.search(r"\d", order) and probe.is_only_an_order(order):
            return Answer(True), order
    if not answer or QUALIFIED.match(rest):
        return None, line
    if _PUT_OFF.match(rest) and not line.removesuffix(rest).rstrip().endswith((".", "!")):
        return None, line
    return answer, re.sub(r"(?i)^\W*but (?=also|add)", "", rest)


def _as_an_answer(reader: Reader, said: list[str]) -> Answer | None:
    """The answer that some words are, from the first to the last."""
    while said and said[0] in _INTERJECTIONS:
        said = said[1:]
    text = " ".join(said)
    if not (reader.lexicon.main_verbs - _COURTESIES).isdisjoint(_TO_ONE.findall(text)):
        return None  # "Yes to the raid" picks that order, and is no answer to the others.
    allowed = _COURTESIES | YES | NO | reader.lexicon.main_verbs
    if said and said[0] in NO:
        allowed |= reader.seat_words
    unknown = {word for word in said if word not in allowed | {"and"} and not word.isdecimal()}
    if _NONE.fullmatch(_THANKING.sub("", text).strip()):
        return Answer(False, sweeping=True)
    if said and said[0] in NO:
        is_plain = not unknown and not _counts_only_some(said) and not _APPROVING.search(text)
        is_plain = is_plain and YES.isdisjoint(said)
        return Answer(False) if is_plain else None
    left = _THANKING.sub("", SOFT.sub("", _APPROVING.sub("", text))).split()
    if not left:
        if _APPROVING.search(text):
            return Answer(True, tone=Tone.APPROVING)
        return Answer(True, tone=Tone.SOFT) if SOFT.search(text) else None
    if unknown.intersection(left) or english.NEGATIONS.intersection(said):
        return None
    if _counts_only_some(said) or NO.intersection(said):
        return None
    answer = Answer(True, count=_count_in(said))
    if _FIRM.match(" ".join(left)):
        return answer
    is_to_all = re.fullmatch(
        r"(?:to )?(?:both|all)(?: \w+)??(?: of (?:them|em|those))?", " ".join(left)
    )
    if is_to_all and not reader.lexicon.main_verbs.intersection(left):
        return replace(answer, tone=Tone.SOFT)
    return None


def _counts_only_some(said: list[str]) -> bool:
    return bool((_COUNTS.keys() - {"both"}).intersection(said)) and "all" not in said


def _count_in(said: list[str]) -> int | None:
    counts = (int(word) if word.isdecimal() else _COUNTS.get(word) for word in said)
    return next(filter(None, counts), None)


def _goes_on(lines: list[str | None], first: int, probe: Probe) -> bool:
    """Whether a story or a new list follows. An "ok" ahead of those only eases into them."""
    is_order = probe.is_order
    rest = [line for line in lines[first:] if line and re.search(r"\w", line)]
    rest = [line for line in rest if not COMMAND.match(line)]
    if not rest:
        return False
    if adds := _ADDS.match(rest[0]):
        return not is_order(rest[0][adds.end() :])
    if len(rest) > 2 or re.search(r"\w", lines[first] or ""):
        return True
    are_short = all(len(line.split()) <= _LONGEST_FAREWELL for line in rest)
    return not are_short or any(is_order(line) or line.endswith((":", ".", "?")) for line in rest)
