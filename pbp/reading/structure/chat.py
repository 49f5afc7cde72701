"""A yes or a no with chat beside it: "aye, charge!", "lol no, they stay home", "go on then, yes".

Such words are an answer only in a private reply to a question, and only the judge knows of that.
"""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from .. import english
from ..lexicon import Reader
from ..references import names_something
from ..result import Answer, Tone
from ..text.numbers import number_at
from ..text.words import tokenize, words
from .answers import QUALIFIED, SOFT, only_greets, plainly
from .lines import COMMAND
from .picks import NO, YES, take_picks

SHORT_REPLY = 40
"""In words."""
_MOST_CHAT = 12
"""In words."""
_MOST_UNKNOWN = 3
_OBJECTS = english.word_set("it them em that those this these")
_LIMITING = english.word_set("in at by from during while too")
_LEAD = re.compile(
    r"(?:(?:oh+|ah+|uh(?! huh)|um+|er|hm+|well|oops|sorry|hi|hey|judge|lol|haha\w*|ha|god|hell|heck"
    r"|ugh|duh|omg|actually|whatever|on second thoughts?|wait(?= no)|i said|thats a|that would be a"
    r"|good (?:catch|spot|point)) )*"
)
_NO = english.phrases(
    rf"""(?:definitely|absolutely|certainly|of course|obviously|better|rather) not|not really;
    {"|".join(sorted(NO - {"n"}))}|no way|i didnt mean (?:it|that|to);
    (?:please )?dont(?: do (?:it|that))?$|not (?:now|this (?:round|turn|time))$"""
)
_YES = english.phrases(
    rf"""{"|".join(sorted(YES - {"y"}))}|mhm+|mm hm+|uh huh|obviously|of course|absolutely;
    definitely|certainly|exactly|indeed|thats (?:right|correct|it)|you bet|for sure|please do;
    go ahead|go for it|do it"""
)
_OK = re.compile(rf"{SOFT.pattern}|fine\b")
_MEANT = english.phrases("i (?:did |do |really )?meant? (?:it|that|this)")
_IS_NO_REFUSAL = english.phrases(
    """^(?:problems?|probs?|worries|doubt|idea|clue|need|rush|one|more|changes?|objections?|matter);
    ^(?:wait|sorry)$|(?<!not )(?<!dont )(?:go ahead|go for it|do it);
    (?:thats|its) (?:right|fine|ok);
    yes|yeah|yep|keep (?:it|them|that)|i (?:did|do) (?:mean|want);
    i (?:want|need) (?:it|them|that|those|the)|i meant?"""
)
_PICKS = english.word_set("first second third fourth fifth last former latter other others rest")
_QUALIFIERS = (
    english.NEGATIONS
    | english.CANCELS
    | NO
    | english.word_set(
        """but if unless when whenever once until till after before provided providing assuming
        suppose supposing depending depends except only just instead rather or though although
        however maybe perhaps might may could would should probably possibly next later tomorrow
        soon eventually someday sometime yet last earlier already previous wait hold stop skip
        leave keep save pause delay postpone abort ditch bin nix ignore disregard nevermind nvm mind
        change changed swap switch half double twice less fewer more another extra bigger smaller
        cheaper different else elsewhere somewhere without minus off back down home stay wrong
        mistake bad joke joking kidding jk sarcasm story flavour flavor dreams wish pigs hardly
        unsure think thinking check ask why what how who where which"""
    )
)
_HARMLESS = english.phrases(
    """why not|no (?:problem|worries|doubt)|cant wait|my (?:bad|mistake)|of course;
    (?:what|thats why) i (?:meant|said|want|wanted|wrote)|i (?:think|guess) so;
    ask (?:them|him|her|away|the \\w+)|just do it|just go;
    if (?:its|it is|thats|that is) (?:no|not a|not too much) (?:bother|trouble);
    if you (?:dont mind|would|please)$|(?:its |thats |it is )?not (?:just |only )?(?:a )?story"""
)
_NEEDS_IT = re.compile(
    r"(?:i|we|he|she|they) (?:(?:will |would |really )*(?:needs?|wants?)|would (?:be )?(?:a )?"
    r"(?:poor|lost|useless|helpless|weak|starve|die)(?: \w+)? without) (?:it|them|that|those)$"
)
_WAR_CRIES = english.word_set("smite crush smash slay destroy wreck kill flatten burn conquer")
_CHAT = (
    english.THANKS
    | YES
    | english.word_set(
        """i im we you me my our us it its that thats this those these them em they the a an to is
        are am do does did go ahead on for and then so now all both of with up lets let want wanted
        need mean meant really very much ok okay sure fine whatever right good great perfect cool
        nice sounds looks exactly obviously definitely absolutely totally indeed lol haha sorry
        judge mate man dude plan idea makes sense works order orders run send pass forward along
        charge onward onwards away get going ready got love like gladly duh oh well checking asking
        confusion typo unclear clear was meaning intended brilliant awesome lovely spot bang"""
    )
)
_TELLS = english.phrases(
    """said|says|cried|replied|answered|whispered|shouted|muttered|asked|nods|nodded|thought;
    my (?:lord|lady|liege|king|queen|love)|sire|milord|his;
    (?:he|she)(?! (?:can|will|should|must|needs|wants|stays|keeps|doesnt))"""
)
_NARRATES = re.compile(r"[,;:–—-] *(?:the|a|an|our|her|their|there|it was) \w+ \w", re.IGNORECASE)
_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
_ASKS = re.compile(r"\?$|^\W*(?:whats?|hows?|why)\b", re.IGNORECASE)
_BUT = re.compile(r"\bbut\b", re.IGNORECASE)
_CONDITIONS = english.NEGATIONS | english.word_set(
    """if unless when whenever once until till after before provided providing assuming long only
    just first or maybe next later all everything rest others else them those both"""
)
_BUT_ONLY = re.compile(r"(.+?),? but (?:only|just) (\w+ [\w -]+?)(?: then| please)?\W*$", re.I)


@dataclass(frozen=True)
class Reply:
    """The answer that the first sentence of a short reply gives."""

    answer: Answer
    sentence: str
    rest: str
    """What follows that sentence."""
    names: tuple[str, ...] = ()
    """The words of its chat that are the game's, and its numbers."""
    has_unknown_words: bool = False
    insists: bool = False
    """It says "I meant it", as one does of an order that was left as story."""
    cheers: bool = False
    """It has a cry such as "smite them", which agrees only to an attack."""


def reply_in(reader: Reader, text: str) -> Reply | None:
    """The yes or no of a short text, unless its other words qualify it or tell a story."""
    if len(text.split()) > SHORT_REPLY:
        return None
    lines = [line for line in text.split("\n") if line.strip()]
    while lines and only_greets(lines[0]) and not lines[0].lstrip().startswith("!"):
        lines = lines[1:]
    text = "\n".join([*map(plainly, lines[:1]), *lines[1:]])
    found = _SENTENCE.match(text)
    if not found or re.search(r'[?"]', found[0]):
        return None
    sentence, rest = found[0], text[found.end() :].strip()
    reply = _picking(reader, sentence, rest) or _chatting(reader, sentence, rest)
    reply = reply or _ending(reader, sentence, rest)
    return None if reply and reply.answer.yes and _takes_back(rest) else reply


def with_a_smaller_number(text: str) -> tuple[str, str] | None:
    """The two halves of "yes to both, but only 2 huts": the answer, and "2 huts"."""
    found = _BUT_ONLY.match(text) if len(text.split()) <= SHORT_REPLY else None
    return (found[1], found[2]) if found and number_at(tokenize(found[2]), 0) else None


def after_yes_but(reader: Reader, text: str) -> str | None:
    """What follows "yes, but", unless it may limit the whole yes or hang it on a condition."""
    found = _BUT.search(text) if len(text.split()) <= SHORT_REPLY else None
    reply = reply_in(reader, text[: found.start()]) if found else None
    if not (found and reply and reply.answer.yes) or reply.answer.picks:
        return None
    rest = text[found.end() :].strip()
    says_more = reply.rest or reply.names or reply.has_unknown_words or reply.cheers
    return None if says_more or _CONDITIONS.intersection(words(rest)) else rest


def without_harmless(said: list[str]) -> list[str]:
    """The words, less phrases such as "no problem" that only seem to object."""
    return _HARMLESS.sub("", " ".join(said)).split()


def with_whole_places(said: list[str]) -> list[str]:
    """The words, with a letter and the number after it as one, as in "j-8"."""
    return re.sub(r"(?<!\S)([b-z]) (\d)", r"\1-\2", " ".join(said)).split()


def _telling(rest: str) -> str:
    """What follows an answer, less commands and questions, which make no story of it."""
    told = []
    for line in rest.split("\n"):
        sentences = [found[0].strip() for found in _SENTENCE.finditer(line)]
        others = [one for one in sentences if not _ASKS.search(one)]
        text = " ".join(others).strip()
        is_an_aside = others != sentences and len(text.split()) <= _MOST_UNKNOWN
        if text and not is_an_aside and not COMMAND.match(line):
            told.append(text)
    return "\n".join(told)


def _picking(reader: Reader, sentence: str, rest: str) -> Reply | None:
    """A sentence that only picks. "4 not 3" is left out, since it may correct a number."""
    said = _without_lead(words(sentence)).split()
    lead = len(words(sentence)) - len(said)
    left: list[str | None] = [" ".join(sentence.split()[lead:])]
    answer = take_picks(reader, left, [0], QUALIFIED)
    if not answer or words(left[0] or "") or len(said) < 2:
        return None
    is_all_numbers = all(isinstance(item, int) for item in (*answer.items, *answer.but))
    may_recount = said[-2:-1] == ["not"] and len(answer.items) < 2
    if answer.tone is not Tone.PLAIN and (may_recount or not is_all_numbers):
        return None
    return Reply(replace(answer, tone=Tone.PLAIN), sentence, rest)


def _ending(reader: Reader, sentence: str, rest: str) -> Reply | None:
    """A sentence that ends in its answer. A story can end so too, so every word must be known."""
    *chat, last = words(sentence) or [""]
    if _telling(rest) or last not in (YES | NO) - {"y", "n", "confirm", "confirmed", "correct"}:
        return None
    known = _CHAT | english.NEGATIONS if last in NO else _CHAT
    plain = _HARMLESS.sub("", _without_lead(chat)).split()
    if any(word not in known and not _is_a_name(reader, word) for word in plain):
        return None
    reply = _chatting(reader, " ".join([last, *plain]), rest)
    return reply if reply and (reply.answer.yes or not reply.names) else None


def _without_lead(said: list[str]) -> str:
    return _LEAD.sub("", " ".join(said) + " ", count=1).strip()


def _chatting(reader: Reader, sentence: str, rest: str) -> Reply | None:
    said = _without_lead(words(sentence))
    opening = _NO.match(said) or _YES.match(said) or _MEANT.match(said) or _OK.match(said)
    if not opening or re.search(r"\w-\w", sentence.split()[0]):
        return None
    chat, story = said[opening.end() :].strip(), _telling(rest)
    if opening.re is _YES and not story and _NEEDS_IT.match(chat):
        return Reply(Answer(True), sentence, rest, has_unknown_words=True)
    if _TELLS.search(said):
        return None
    plain = with_whole_places(without_harmless(chat.split()))
    if len(plain) > _MOST_CHAT or _PICKS.intersection(plain):
        return None
    names = tuple(word for word in plain if _is_a_name(reader, word))
    if opening.re is _NO:
        has_a_number = any(number_at(tokenize(word), 0) for word in plain)
        if has_a_number or _IS_NO_REFUSAL.search(chat):
            return None
        return Reply(Answer(False), sentence, rest, names)
    if _QUALIFIERS.intersection(plain) or said == "yeah right":
        return None
    unknown = [word for word in plain if word not in _CHAT and word not in names]
    cheers = bool(unknown) and _WAR_CRIES.issuperset(unknown) and not story
    if cheers:
        unknown = []
    only_eases_in = opening.re is _OK and (unknown or len(story.split()) > 2 or "\n" in story)
    if only_eases_in or (unknown and (story or _may_say_more(sentence, plain, unknown))):
        return None
    answer = Answer(True, count=2 if "both" in plain else None)
    return Reply(answer, sentence, rest, names, bool(unknown), bool(_MEANT.search(said)), cheers)


def _may_say_more(sentence: str, chat: list[str], unknown: list[str]) -> bool:
    """Whether unknown words may be a story, a time, a doubt or another thing to do with "them"."""
    if len(unknown) > _MOST_UNKNOWN or _NARRATES.search(sentence) or "(" in sentence:
        return True
    is_prose = sentence[0].isupper() and sentence.endswith(".") and len(unknown) > 1
    has_an_object = any(word in unknown and then in _OBJECTS for word, then in pairwise(chat))
    return is_prose or has_an_object or not _LIMITING.isdisjoint(chat)


def _is_a_name(reader: Reader, word: str) -> bool:
    if word in _CHAT:
        return False
    is_a_seat = any(word in words(seat) for seat in reader.seats)
    return is_a_seat or names_something(reader, word) or bool(number_at(tokenize(word), 0))


def _takes_back(rest: str) -> bool:
    """Whether the next sentence may qualify a yes. A short one does so by any such word."""
    following = _SENTENCE.match(rest)
    said = without_harmless(words(following[0])) if following else []
    is_a_remark = len(said) <= 4 and not _QUALIFIERS.isdisjoint(said)
    return bool(QUALIFIED.match(rest)) or is_a_remark
