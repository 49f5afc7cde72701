"""Words after a yes that may take a part of it back, and that the judge could not follow."""

from collections.abc import Sequence

from ...reading import Reader, Reading, english
from ...reading.mentioning import stems
from ...reading.references import names_something, refers_to
from ...reading.structure.chat import with_whole_places, without_harmless
from ...reading.text.words import words
from ..model.contents import Contents, Line, Verdict
from . import unread

_GIVES_UP = english.CANCELS | english.word_set(
    "skip ditch nix bin ignore disregard abort postpone nevermind nvm"
)
_HESITATES = english.phrases(
    """^(?:(?:oh|ah|hm+|um|er|sorry|no) )*(?:actually|wait|hang on|hold on|although|then again);
    second thoughts?|never mind|changed? (?:of )?(?:my |our )?(?:mind|plans?|heart);
    (?:call|hold|put|leave|take) (?:\\w+ ){0,3}(?:off|out|back)"""
)
_DOUBTS = english.NEGATIONS | english.word_set(
    """actually instead rather wait later next tomorrow stop leave lose if unless only except maybe
    pointless useless waste mistake wrong too"""
)
_STANDS_FOR_IT = english.word_set("it that them those this these")
_MOST_SENTENCES = 20


def in_doubt(
    reader: Reader, reading: Reading, contents: Contents, meant: Sequence[Line]
) -> list[Line]:
    """Those of the lines that a yes is to, which some later words may take back."""
    doubted: list[Line] = []
    for sentence in _left_over(reader, reading, contents)[:_MOST_SENTENCES]:
        said = without_harmless(words(sentence))
        gives_up = not _GIVES_UP.isdisjoint(said)
        hesitates = _HESITATES.search(" ".join(said))
        only_asks = any(inquiry.text in sentence for inquiry in reading.inquiries)
        is_story = unread.is_roleplay(sentence) and not unread.is_short(reading)
        if is_story or (only_asks and not gives_up):
            continue
        named = named_in(reader, sentence, meant)
        if named and (gives_up or hesitates or not _DOUBTS.isdisjoint(said)):
            doubted += named
        elif not any(names_something(reader, word) for word in said):
            is_about_it = gives_up and not _STANDS_FOR_IT.isdisjoint(said)
            if hesitates or is_about_it:
                doubted += meant
    return doubted


def named_in(reader: Reader, sentence: str, lines: Sequence[Line]) -> list[Line]:
    """The lines that a sentence names, by their orders' words or else by their writer's own."""
    said = set(with_whole_places(words(sentence)[:60]))
    named = []
    for line in lines[:50]:
        order = line.order or line.offer
        if order and any(refers_to(reader, word, order) for word in said):
            named.append(line)
    own = stems(sentence) - stems(" ".join(english.NEGATIONS | english.TURNS))
    return named or [line for line in lines[:50] if own & stems(line.text)]


def _left_over(reader: Reader, reading: Reading, contents: Contents) -> list[str]:
    """The words that gave no order and changed none. Of a long post, only its opening."""
    lines = [line.text for line in contents.having(Verdict.STORY, Verdict.REFUSED)]
    others = unread.sentences(reader, reading, contents)
    if unread.is_short(reading):
        return lines + others
    opening = " ".join(reading.text[:200].split())
    return [text for text in lines + others if text[:20] in opening]
