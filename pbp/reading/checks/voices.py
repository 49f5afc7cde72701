"""What may stand ahead of an order that is taken: nobody, or the writer, acting now."""

import re
from enum import Enum, auto

from .. import english
from ..lexicon import Reader
from ..match.candidates import Candidate
from ..structure.passages import Words
from ..text.words import singular
from . import signs

_FOLK = english.word_set("people guy men folk side team character")
_ASIDES = re.compile(
    r"\bi (?:think|guess)\b|\b(?:mine|(?:my|our) (?:turn|orders?|moves?)) (?:is|are|will be)\b"
)
_COMMANDING = "to|go|going|gonna|ahead|start|begin|commence|keep|continue|will|set|switch|change"
_ACTING = re.compile(
    r"(?P<subject>(?:i|we|im|we're|i'll|we'll|ill|i'd|we'd|us) )?"
    rf"(?P<helpers>(?:(?:{_COMMANDING}|am|are|is|shall|wanna|wants?|would|like|wish|chooses?"
    r"|decides?|starts|begins|keeps|continues) )*)"
    r"(?P<asking>(?:take|get|have|grab|do|add|order|go with|go for|with|for|give me|get me"
    r"|put me down for) )?"
)
_BEFORE_A_THING = english.ARTICLES | english.word_set("some more of new")
_DESCRIBING = english.word_set("my his her their one only is are")
_PROMISING = english.word_set("will shall")


class Voice(Enum):
    """Who acts in a clause, as far as its words are allowed ones."""

    NOBODY = auto()
    """It is an imperative, or an item of a list."""
    WRITER = auto()
    PROMISED = auto()
    """The writer "will", which may be now or some day."""
    UNKNOWN = auto()

    @property
    def is_the_writers(self) -> bool:
        return self in (Voice.WRITER, Voice.PROMISED)


def voice_of(reader: Reader, candidate: Candidate) -> Voice:
    governor = candidate.governor
    if not governor.lead:
        return Voice.NOBODY
    if signs.names_rival(reader, governor.lead):
        return Voice.UNKNOWN
    said = _telling_words(reader, governor)
    if is_to_be_done(governor) or _introduces_a_description(reader, governor, said):
        return Voice.NOBODY
    acting = _ACTING.fullmatch("".join(f"{word} " for word in said))
    return _voice_in(acting, has_verb=governor.match.verb is not None) if acting else Voice.UNKNOWN


def is_to_be_done(candidate: Candidate) -> bool:
    """Whether it is an item such as "- 2 huts to be built"."""
    return candidate.lead.said == "to be" and candidate.passage.bullet is not None


def is_courtesy(reader: Reader, words: Words) -> bool:
    """Whether the words only ease into an order, as "OK, this round" does."""
    if signs.names_rival(reader, words):  # A seat's name may be a filler of some order.
        return False
    said = signs.NOW.sub("", _with_we(reader, words)).replace("thank you", "").split()
    others = (word for word in said if word not in english.OPENERS | {"we", "all"})
    return all(singular(word) in reader.lexicon.asides for word in others)


def _telling_words(reader: Reader, candidate: Candidate) -> list[str]:
    """The lead's words, less those that may stand anywhere in it."""
    match, said = candidate.match, _with_we(reader, candidate.lead)
    for lead in match.form.leads:
        said = re.sub(rf"\b{re.escape(lead)}\b", "", said)
    fillers = reader.lexicon.fillers(match.form)
    kept = [
        word
        for word in _ASIDES.sub("", signs.NOW.sub("", said)).split()
        if word not in english.OPENERS and singular(word) not in fillers
    ]
    if match.verb_at > match.start:  # "In A-1 we dig"
        kept = [word for word in kept if word not in ("in", "at", "on", "the")]
    if len(kept) > 1 and kept[-2] in ("set", "switch", "change") and kept[-1] in english.ARTICLES:
        kept.pop()
    # Articles may stand before a thing. Before a verb they make a noun of it.
    while kept and match.verb_at != match.start and kept[-1] in _BEFORE_A_THING:
        kept.pop()
    return kept


def _introduces_a_description(reader: Reader, candidate: Candidate, said: list[str]) -> bool:
    """Whether the lead is such as "her powers are", where "powers" is a filler of the form."""
    form = candidate.match.form
    has_filler = reader.lexicon.fillers(form).intersection(map(singular, candidate.lead.plain))
    return form.bare and bool(has_filler) and _DESCRIBING.issuperset(said)


def _voice_in(acting: re.Match[str], has_verb: bool) -> Voice:
    subject, asking = (acting["subject"] or "").strip(), (acting["asking"] or "").strip()
    helpers = set(acting["helpers"].split())
    is_promised = not helpers.isdisjoint(_PROMISING)
    if asking and has_verb:
        return Voice.UNKNOWN
    if asking == "have" and not (is_promised or subject.endswith("ll")):
        return Voice.UNKNOWN
    if not subject:
        return Voice.NOBODY if helpers <= set(_COMMANDING.split("|")) else Voice.UNKNOWN
    if "set" in helpers and subject in ("im", "we're"):  # "I'm set to dig" is only ready to.
        return Voice.UNKNOWN
    # "I would like" asks for something. "I like" and "I would" do not.
    if ("like" in helpers) != ("would" in helpers or subject.endswith("'d")):
        return Voice.UNKNOWN
    if not (has_verb or asking or helpers & {"want", "like"}):
        return Voice.UNKNOWN
    return Voice.PROMISED if is_promised else Voice.WRITER


def _with_we(reader: Reader, words: Words) -> str:
    """The words, with "we" for the writer's seat and for its people."""
    said: list[str] = []
    tokens, end_of_name = words.sentence.tokens, 0
    for at in words.places:
        if at < end_of_name or tokens[at].kind not in ("word", "number"):
            continue
        word, seat = tokens[at].text, reader.seat_at(tokens, at)
        is_folk = singular(word) in _FOLK or singular(word) in reader.lexicon.folk
        if seat and seat.value == reader.seat:
            if said[-1:] == ["the"]:
                said.pop()
            word, end_of_name = "we", seat.end
        elif is_folk and said and said[-1] in ("my", "our"):
            said.pop()
            word = "we"
        said.append(word)
    return " ".join(said)
