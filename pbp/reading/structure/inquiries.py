"""Sentences that ask for something to be told, and what kind of thing each asks for."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...budget import spend
from .. import english
from ..result import Inquiry, Subject, excerpt
from ..text.words import words
from .passages import Sentence

_LONGEST = 60
"""In tokens. A longer sentence is story, however it ends."""
_MOST_LINES = 3
"""How many lines one question may be spread over."""
_STARTS_A_CLAUSE = english.word_set(", ; ( [ and but so") | english.DASHES
_RELATIVES = english.word_set("who whose which where when")
_EASES_IN = english.OPENERS | english.word_set(
    "wait ooc question quick dumb stupid silly one more er uh curious ooh ugh lol haha huh"
)
_POLITELY = re.compile(
    r"(?:(?:can|could|would|will) you (?:please )?)?(?:tell|remind|show) me (?=wh|how|if)"
    r"|(?:do you know|i (?:was )?wonder(?:ing)?|(?:i want|i need|i'd like) to know) (?:if )?"
)
_TO_THE_JUDGE = re.compile(
    r"^\W*(?:(?:hey|hi|dear|and|also|so|ok) )?(?:@judge\b|(?:judge|pbp|bot) ?[,:])"
    r"|\b(?:ooc|btw|by the way|rules question|quick question)\b|^question:|, judge ?\?",
    re.IGNORECASE,
)
_OPENS_A_QUESTION = re.compile(
    r"(?:what|whats|how|hows|why|who|whos|when|whens|where|wheres|which|is|are|am|was|were|do|does"
    r"|did|can|could|may|will|would|should|have|has|any)\b"
)
_ASKS_WITHOUT_A_MARK = re.compile(
    r"(?:do|should|will|would) (?:i|we|my|our|you|(?<!do )it|there|they) \w"
    r"|(?:am|is|are|does|did|can|whos|whats|wheres) \w+ \w|how come \w"
    r"|(?:what|how|why|when|where|who|which)(?: \w+){0,3} "
    r"(?:am|is|are|do|does|did|can|should|will|would) (?:i|we|my|our|you|it|there|they)\b"
    r"|(?:why|when|where|who|which(?: \w+)?) (?:is|are|do|does|did|can|will) \w"
    r"|(?:what (?:happens|counts|decides|makes)|who (?:owns|holds|has|wins|goes)) \w"
    r"|do (?:the )?\w+s (?:get|cost|need|have|count|give|stack|work|help|matter|ever|still|use)\b"
)
_GOES_ON = re.compile(r"(?:is|are) (?:to|not|now|also|still|in|on|at|an?|\w+(?:ed|ly|ing))\b")
"""After a comma this is the rest of a statement, as in "Our plan, as ever, is to dig"."""
_ASKS_FOR_A_FACT = re.compile(
    r"(?:how (?!about)|what (?!about)|wh[eio]|why (?!not|dont)|whats |is |are |am |does |did |if "
    r"|theres? |(?:do|will|would) (?!you))"
)
_I = r"(?:i|we|s?he|my \w+(?: \w+)?|our \w+(?: \w+)?)"
_IS = r"(?:s| is| are| was| were)"
_BEAT = "beat|defeat|win|lose|conquer|overcome|survive|hold|take|kill|capture|handle|stand a chance"
_THE_GAME = r"(?:the|this) game"
_SUBJECTS = {
    Subject.LEAVING: rf"""
        (?:(?:how (?:do|can) i|can i|i(?: really)? (?:want|need|have|would like) to|i'd like to
                |i wanna|im going to|i'll have to) (?:stop playing|quit|resign|drop out
                |unsubscribe|opt out|leave {_THE_GAME}|leave$|stop$
                |stop (?:\w+ ){{1,2}}(?:e?mails?|messages|reports|game)))
        |(?:unsubscribe|remove me|take me (?:off|out of)|count me out|im done playing)
        |(?:i quit|i resign|im out|im quitting|im dropping out|stop)(?: {_THE_GAME})?$
        |stop (?:e?mailing|sending|writing to) me|i (?:dont|no longer) want to play""",
    Subject.FULL_REPORT: r"""
        (?:(?:can|could|may) (?:i|you) )?(?:(?:send|show|give|see|have|get|i want) )?(?:me )?
        (?:the |a )?(?:full|whole|complete|public) (?:report|results)(?! (?:of|on|was|is|says)\b)
        |what did (?!i |we |you |my )(?:\w+ ){1,3}(?:do|order|build)(?:$| last| in round| this)
        |(?:show|send) me (?:all |every )(?:the )?rolls?""",
    Subject.OWN_ORDERS: rf"""
        what{_IS} my (?:current )?orders|what (?:did|have) i order
        |(?:did|have) you (?:get|got|receive|received|take) my|are my orders (?:in|ok|right)
        |(?:am i|are we) still (?:\w+ )?(?!winn|lead|play)\w+ing
        |put what right|(?:is (?:there )?(?:something|anything)|what{_IS}) wrong\b""",
    Subject.AFFORD: rf"""
        (?:\w+ ){{0,5}}(?:can|could) {_I} (?:still |even |actually )?afford
        |(?:do|will|have) (?:i|we) (?:have|got) enough
        |why (?:cant|can) (?:i|we) (?:not )?(?:build|buy|recruit|afford) (?:any ?)?(?:more|thing)
        |(?:what|how many|how much) (?:\w+ ){{0,3}}(?:can|could) (?:i|we) (?:still )?
            (?:build|buy|recruit|make|hire|get|research|spend|pay for)
            (?! (?:per|each|in|at|a round|a turn)\b)""",
    Subject.DANGER: r"""
        (?:\w+ ){1,4}(?:biggest|main|worst|a|any) (?:threats?|danger)(?: to (?:me|us))?$
        |any (?:threats?|danger)|(?:am i|are we|(?:is|are) (?:my|our) \w+)
            [ ](?:safe|in (?:any )?danger|under threat)
        |is (?:any|some)(?:one|body) (?:\w+ ){0,3}(?:attack|invad|threaten|coming)
        |(?:who|what) (?:should|do) (?:i|we) (?:\w+ ){0,3}(?:worr|fear|afraid|scared|watch)""",
    Subject.FORECAST: rf"""
        (?:would|will|could|can|do you think|do) (?:{_I}|they|the party) (?:\w+ ){{0,3}}?
            (?!(?<=still )win(?: this| the game)?$|win the game)(?:{_BEAT})\b
        |(?:would|will|could|can) (?:\w+ ){{1,3}}?(?:{_BEAT}) (?:me|us)\b
        |(?:what{_IS} |what would )?(?:my |our |the )?(?:odds|chances)(?: be)?
            (?:$| (?:of|against|vs|if|to|like|on|in|at|that|this|next)\b)
        |(?:who{_IS}|which (?:\w+ )?is) (?:the |my )?(?:weakest|strongest)
        |who (?:can|could|would) (?:i|we) (?:beat|defeat|conquer)
        |who (?:would|will) win|am i strong enough|are we strong enough
        |(?:what (?:happens |would happen )?if|should|is it safe to) (?:\w+ ){{0,3}}
            (?:attack|invade|fight|storm)
        |forecast(?:$| against| for| vs)""",
    Subject.WHY: r"""
        (?:why|how come) (?:\w+ ){0,3}(?:i|we|my|our|me|us|im|s?he|her|his)\b
        |why (?:did|has|is) \w+ \w+ (?:drop|f[ae]ll|go|gone|ris|jump|shr|chang|so )
        |how did (?:i|we) (?:lose|win)|what went wrong
        |what happened (?:to (?:my|our|all my)|in the (?:battle|fight|bout))
        |where did (?:all )?(?:my|our) """,
    Subject.ADVICE: r"""
        what (?:should|shall) (?:i|we) (?:do|build|order|buy|train|research|recruit)\b
        |what (?:do|would) you (?:suggest|recommend|advise)|any (?:tips|advice|suggestions|hints)
        |what (?:am i|are we) (?:supposed|meant) to do|what (?:do|must) (?:i|we) do(?: now| next)?$
        |what(?:s| is) (?:the best|a good) (?:thing|move|strategy|plan|opening|way to start)
        |i (?:dont know|have no idea) what to do""",
    Subject.CHOICES: rf"""
        what (?:else )?can (?:i|we) (?:do|order|write|say)(?: now| here| this \w+)?$
        |what{_IS} (?:my|our|the) (?:options|choices|orders|commands)$|what orders (?:can|are)
        |how (?:do|can) (?:i|we|you) give (?:an )?orders?$""",
    Subject.START: r"""
        (?:how|where) (?:do|can|should) (?:i|we|you) (?:play|start|begin)$""",
    Subject.RULES: rf"""
        (?:what{_IS}|(?:can you )?(?:explain|send|send me|show me)|where are) the rules$
        |how does (?:{_THE_GAME}|this|it all) work$|i dont (?:understand|get) the rules""",
    Subject.STATUS: rf"""
        who{_IS} (?:winning|leading|ahead|in the lead|left to post|still to post|we waiting)
        |who (?:has|hasnt|still)\b|whose (?:turn|go)|when{_IS} the (?:deadline|next)
        |when (?:does|will|do) (?:the|this|my) (?:round|turn|orders)|how long do (?:i|we) have
        |(?:am i|are we) (?:still )?(?:winning|losing|ahead|behind|leading)|can \w+ (?:still )?catch
        |can (?:i|we) (?:still )?win|how (?:far|many \w+) (?:behind|ahead)
        |what (?:round|turn) is|how (?:am i|are we) doing|what{_IS} the (?:score|standings|deadline)
        |(?:what|how (?:much|many))(?: \w+){{0,3}} (?:do|does|have|has) (?:\w+ ){{1,2}}
            (?:have|got|own)(?: left| now| again)?$
        |where{_IS} (?:my|our) |how (?:strong|big|rich) is
        |(?:show|send)(?: me)? (?:\w+ ){{1,3}}(?:sheet|stats|books|holdings)$""",
    Subject.MEANING: rf"""
        what{_IS} |what (?:does|do) (?!we\b)|what (?:happens|would happen) (?:if|when)
        |how (?:much|many|far|long|big|fast|often|expensive) \w
        |how (?:do|does|can|is|are|to)\b|(?:can you |could you )?(?:explain|tell me about)\b
        |help (?:me with |with |on |(?!(?:us|me|him|her|them|is|has)\b))\w+(?: \w+)?$
        |i dont (?:understand|get)\b|(?:cost|price) of\b
        |\w+(?: \w+)? (?:cost|costs|price|prices)$""",
}
"""The first that matches decides. A space in these patterns is a space; a line break is nothing."""
_PATTERNS = {
    subject: re.compile(re.sub(r"\n *", "", pattern)) for subject, pattern in _SUBJECTS.items()
}


class Asking(NamedTuple):
    subject: Subject
    start: int
    """The token at which the question begins."""
    may_be_an_order: bool = False
    """It may be an order that is put politely, as in "Can we build 3 huts?"."""


def asking_in(sentence: Sentence) -> Asking | None:
    """What a sentence asks for, if anything. Words in quotation marks are a character's."""
    if len(sentence.tokens) > _LONGEST:
        return None
    has_mark, plain = "?" in sentence.words[-3:], None
    opens_one = _OPENS_A_QUESTION if has_mark else _ASKS_WITHOUT_A_MARK
    for start in _clause_starts(sentence, has_mark):
        said = _said(sentence, start)
        if subject := subject_of(said):
            return Asking(subject, start)
        goes_on = start > 0 and not has_mark and _GOES_ON.match(said)
        if plain is None and opens_one.match(said) and not goes_on:
            plain = start
    if plain is not None:
        return Asking(Subject.OTHER, plain, not _ASKS_FOR_A_FACT.match(_said(sentence, plain)))
    if has_mark and not sentence.quoted[sentence.words.index("?")]:
        return Asking(Subject.OTHER, 0, not _ASKS_FOR_A_FACT.match(_said(sentence, 0)))
    return None


def opens_a_question(line: str) -> bool:
    """Whether a line starts as only a question does, and so does not go on from the line above."""
    said = words(line[:100])
    while said and said[0] in _EASES_IN:
        del said[0]
    text = " ".join(said)
    if not text.startswith(("wh", "how ")):
        return False
    if line.rstrip().endswith("?") and _PATTERNS[Subject.MEANING].match(text):
        return True
    return bool(_ASKS_WITHOUT_A_MARK.match(text) or _PATTERNS[Subject.AFFORD].match(text))


def _clause_starts(sentence: Sentence, has_mark: bool) -> list[int]:
    """Where a question could begin. Without a question mark, ", who ..." describes somebody."""
    breaks = _STARTS_A_CLAUSE if has_mark else {",", ":", "(", "-"}
    later = [n + 1 for n, word in enumerate(sentence.words[:-1]) if word in breaks]
    if not has_mark:
        later = [start for start in later if sentence.words[start] not in _RELATIVES]
    return [start for start in (0, *later) if not sentence.quoted[start]][:4]


def _said(sentence: Sentence, start: int) -> str:
    """The words from `start` on, less those that only ease into a question or thank for it."""
    spend(4 + (len(sentence.tokens) - start) // 4)
    said = [token.text for token in sentence.tokens[start:] if token.kind in ("word", "number")]
    said = [english.SPELLED_OUT.get(word, word) for word in said]
    while said and said[0] in _EASES_IN:
        del said[0]
    while said and said[-1] in english.THANKS | {"judge"}:
        del said[-1]
    text = " ".join(said)
    polite = _POLITELY.match(text)
    return text[polite.end() :] if polite else text


@lru_cache(maxsize=64)
def subject_of(said: str) -> Subject | None:
    """The subject of some plain words, if they have the shape of a known question."""
    return next((subject for subject, known in _PATTERNS.items() if known.match(said)), None)


def as_inquiry(sentence: Sentence, asking: Asking) -> Inquiry:
    """The question in a sentence, with the rest of it if a line break cut it off."""
    text, subject = sentence.between(asking.start, len(sentence.tokens)), asking.subject
    if rest := _rest_of(sentence):
        text = " ".join([text, *(one.text for one in rest)])
        said = " ".join([_said(sentence, asking.start), *(one.whole.said for one in rest)])
        subject = subject_of(said) or subject
    to_the_judge = bool(_TO_THE_JUDGE.search(sentence.text[:300]))
    return Inquiry(excerpt(text, 300), subject, to_the_judge, asking.may_be_an_order)


def _rest_of(sentence: Sentence) -> list[Sentence]:
    """The lines below an unfinished sentence, if they end in its question mark."""
    rest: list[Sentence] = []
    last = sentence
    while last.tokens[-1].kind != "mark" and len(rest) < _MOST_LINES - 1:
        following = last.after
        if not following or following.passage.follows_gap or len(following.tokens) > _LONGEST:
            return []
        if _OPENS_A_QUESTION.match(_said(following, 0)):
            return []
        rest.append(last := following)
    return rest if last.words[-1] == "?" else []
