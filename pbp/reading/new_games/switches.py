"""How a game is run, in everyday words: "secret orders", "skip anyone who is late"."""

import re

from .wanted import TAKEN, Sentence, Wanted

_ORDERS = r"(?:orders?|turns?|moves?)"
_SECRET = r"(?:secret(?:ly)?|sealed|private(?:ly)?|hidden|confidential|blind|[pd]m(?:s|ed|'d)?)"
_PUBLIC = r"(?:public(?:ly)?|openly|in the open|visible|in the thread)"
_FEW = r"(?: [\w']+){0,5}?"
_REPORTS = r"(?:reports?|results?)"
_SWITCHES = (
    ("sealed", True, rf"(?<=no ){_SECRET} {_ORDERS}"),
    ("sealed", False, rf"see (?:each|one an) ?other'?s'? {_ORDERS}"),
    ("sealed", False, rf"(?:{_PUBLIC}|open) {_ORDERS}|{_ORDERS}\W?{_FEW} (?:{_PUBLIC}|open)"),
    ("sealed", True, rf"{_SECRET} {_ORDERS}|{_ORDERS}\W?{_FEW} {_SECRET}|[pd]m{_FEW} {_ORDERS}"),
    ("sealed", True, r"secret|sealed|secrecy"),
    ("review", False, rf"{_REPORTS}{_FEW} (?:straight|automatically|right away|immediately)"),
    ("review", True, r"p?review(?:ed|ing)?|approv(?:e|al)|vet|sign off|proofread"),
    (
        "review",
        True,
        rf"(?:see|check|read|show|look|send|peek|{_REPORTS}):?{_FEW} (?:first|before\w*|early)",
    ),
    ("prose", False, rf"{_ORDERS}{_FEW} only{_FEW} lists?|lists only"),
    ("prose", True, r"prose(?! in)"),
    ("stories", True, r"stories"),
    ("stories", True, rf"(?!\w+ {_REPORTS})[\w']+{_FEW} (?:in|into) (?:the |your )?reports"),
)
_NO_AHEAD = re.compile(
    r"\b(?:no|not|nothing|nobody|never|without|skip|\w+n't|dont|cant|shouldnt)\b", re.IGNORECASE
)
_NO_BEHIND = re.compile(
    rf"(?:{_FEW} ?[:=?–-] ?|{_FEW} (?=out\b|off\b))(?:no|n|nah|nope|off|out|false|exclude)\b", re.I
)
_ONLY_SOME = re.compile(r"\b(?:may|some|optional\w*|allowed|also|too|or)\b", re.IGNORECASE)
_ABSENT = (
    r"miss\w*|late|absent\w*|away|no[ -]shows?|awol|inactive|forgets?|flakes?|stragglers?|slackers?"
    r"|if|when|any(?:one|body)|every(?:one|body)|who(?:ever)?"
)
_AT_A_MISS = {
    "wait": r"wait\w*|(?:hold|pause)s?",
    "governor": r"governors?|stand-ins?|stands? in|autopilot|(?:bots?|ai|computer)\b.{0,12} plays?"
    r"|takes? over",
    "pass": r"pass(?:es|ed)?|skip\w*|(?:do|does) nothing|sits? (?:\w+ ){0,2}out|forfeits?"
    r"|(?:miss(?:es)?|loses?) (?:their|that|the) (?:go|turn|round)",
}
_CLAUSE_START = re.compile(rf"[,;{TAKEN}]| and | but | so ")


def take_switches(sentence: Sentence, wanted: Wanted) -> None:
    _take_policy(sentence, wanted)
    said = set()
    for name, is_on, words in _SWITCHES:
        found = sentence.find(words) if name not in said else None
        if not found:
            continue
        clause = _CLAUSE_START.split(sentence.text[: found.start()])[-1] + found[0]
        is_negated = _NO_AHEAD.search(clause) or _NO_BEHIND.match(sentence.text, found.end())
        rest = _CLAUSE_START.split(sentence.text[found.end() :])[0]
        # "Secret orders may go by PM" is so in every game, and seals nothing.
        only_some = name == "sealed" and is_on and _ONLY_SOME.search(clause + rest)
        wanted.settings[name] = is_on != bool(is_negated or only_some)
        said.add(name)
        sentence.cut(*found.span())


def _take_policy(sentence: Sentence, wanted: Wanted) -> None:
    """Reads what happens to a player who misses a deadline. The last thing named is what does."""
    is_about_it = sentence.find(_ABSENT)
    meant = []
    for policy, words in _AT_A_MISS.items():
        found = sentence.find(words)
        is_plain = found and re.fullmatch(r"(?i)governor|wait|pass", found[0])
        is_refused = sentence.find(rf"(?:no|not|don'?t|never) (?:{words})")
        if found and (is_about_it or is_plain) and not is_refused:
            meant.append((policy != "pass" or "miss" not in found[0], found.start(), policy, found))
    if meant:
        *_, wanted.settings["missed"], found = max(meant, key=lambda one: one[:2])
        sentence.cut(*found.span())
        if condition := sentence.find(_ABSENT):
            sentence.cut(*condition.span())
