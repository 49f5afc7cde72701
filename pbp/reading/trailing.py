"""What follows a listed order on its line: mostly colour, sometimes a condition or a retraction."""

import re
from dataclasses import dataclass, replace

from . import english
from .lexicon import Reader
from .matching import Match
from .result import excerpt
from .text.words import tokenize, words

_OPENING = re.compile(r"^((but|only|well|ooc|for|from|thats|that is|that was) )+")
_PROGRESS = re.compile(r"\b(left|remaining|since|of \d|per (turn|round))\b")
_DISMISSALS = {"no", "not", "never", "nope", "done", "planned", "plan"}
_DEPENDS = "you made it depend on something"
_ELSEWHEN = "it is not for this round"


@dataclass
class Item:
    """An order found in a line."""

    match: Match
    tense: str = "base"
    """Or "none", if the verb was left out."""
    voiced: bool = False
    """Given with a subject: "we ...", "I will ..."."""
    inert: str = ""
    """Why it is plainly not meant for this round, if it is not."""
    corrects: bool = False
    recounts: bool = False
    """As in "make that 3": it changes one order, even of an earlier post, and leaves the rest."""

    def doubt(self, why: str) -> None:
        self.match = replace(self.match, doubt=why)


def weigh_note(item: Item, text: str) -> None:
    """A remark matters if it opens with a condition or a time, or takes the order back."""
    said, risky = _OPENING.sub("", " ".join(words(text))), item.match.form.risky
    conditional = english.CONDITION.search(said) if risky else english.CONDITION.match(said)
    if english.RETRACTION.search(said) or said in _DISMISSALS:
        item.inert = "you took it back"
    elif said.startswith("already"):
        item.inert = _ELSEWHEN
    elif time := english.LATER.match(said) or english.EARLIER.match(said):
        _weigh_time(item, said[time.end() :])
    elif english.HARMLESS_CONDITION.match(said) and not risky:
        return
    elif conditional or english.UNSURE.match(said) or (not said and "?" in text):
        item.doubt(_DEPENDS)
    elif item.tense != "base" and _PROGRESS.search(said):
        item.inert = "it reads as a note of progress"
    elif said.startswith("instead"):
        item.corrects = True


def weigh_phrase(reader: Reader, item: Item, text: str, bare_verb: bool, listed: bool) -> bool:
    """Words that run straight on, as in "... by the river". False if they make it no order."""
    said, form = " ".join(words(text)), item.match.form
    for label in reader.lexicon.labels:
        said = re.sub(rf"(?:(?:for|costs?|costing|at) )?-?[\d,.]+ {re.escape(label)}\b", "", said)
    said = " ".join(english.NOW.sub("", said).replace("as well", "").split())
    item.corrects |= "instead" in said.split()
    rest = [word for word in said.split() if word not in english.TRAILERS]
    if not rest or (english.HARMLESS_CONDITION.match(said) and not form.risky):
        return True
    purpose = rest[0] in english.PURPOSES and not english.LATER.match(said.partition(" ")[2])
    head = re.split(r"\b(?:so|because|cuz|since)\b", said)[0] if purpose else said
    timed = english.LATER.search(head) or english.EARLIER.search(head)
    if english.RETRACTION.search(said):
        item.inert = _ELSEWHEN
    elif timed and not (purpose and rest[0] == "to"):
        _weigh_time(item, head[timed.end() :])
    elif english.CONDITION.search(head) or english.UNSURE.search(head):
        item.doubt(_DEPENDS)
    elif re.fullmatch(r"(every|each) (turn|round)", said):
        item.doubt('it would run once; write "!every round: ..." to repeat it')
    elif rest[0] not in english.PREPOSITIONS | english.PURPOSES:
        return False
    elif not form.slots and not purpose and rest[0] not in ("like", "as"):
        if bare_verb:
            item.doubt("it may be a figure of speech")
        return listed or not bare_verb
    elif not re.match(r"of (me\b|myself|our |the |[A-Z])", text) and _changes_meaning(
        reader, item, head
    ):
        item.doubt(f'I did not understand "{excerpt(text)}"')
    return True


def _weigh_time(item: Item, after: str) -> None:
    """Weighs a remark that names another time. `after` are its words from there on.

    In "(next turn)" the time is the order's own. In "(soon we will need them)" it may be another's.
    """
    own_clause = re.split(r"\b(?:if|when|once|after|maybe|probably|unless)\b", after)[0]
    if len(own_clause.split()) > 1:
        item.doubt("it may not be meant for this round")
    else:
        item.inert = _ELSEWHEN


def _changes_meaning(reader: Reader, item: Item, text: str) -> bool:
    if not (head := text.split()):
        return False
    rival = reader.names_rival(tokenize(text)[:20])
    if item.match.form.risky:
        return rival or bool(set(head) & (english.NEGATIONS | {"half", "quarter", "third", "part"}))
    directed = head[0] in ("to", "toward", "towards", "facing", "against")
    named = head[0] in ("for", "on") and set(head) & reader.lexicon.main_verbs
    return bool(named or (rival and not directed) or head[0] == "of" or "your" in head)
