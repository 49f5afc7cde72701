"""What a post says about itself: which round it is for, and how it bears on earlier posts."""

import re
from collections.abc import Iterator, Sequence

from ..lexicon import Reader
from ..text.numbers import number_at
from ..text.words import said_in, tokenize, words

_LONGEST_LINE = 200
"""A longer line is story, whatever words it has."""
_ASIDE = "^(?:(?:oh|ah|oops|whoops|ugh|argh|sorry|and|wait|hey|ok|okay|ooc|edit|hi|judge) )*"
_AFTERTHOUGHTS = (
    rf"{_ASIDE}(?:i |ive )?(?:\w+ly |almost |just |also )?(?:forgot|forgotten|left out)\b"
    r"(?! (?:how|what|whether|if|that \w|to post))",
    rf"{_ASIDE}(?:i )?missed (?:one|some\w*|this|these|an order|a line)$",
    rf"{_ASIDE}(?:p ?)?p ?s$",
    rf"{_ASIDE}(?:one|two|a few) (?:more|other|last) (?:thing|order)s?\b",
    rf"{_ASIDE}(?:one more|also|plus|additionally|in addition|addendum)$",
    rf"{_ASIDE}(?:in addition to|on top of|as well as|adding to|add (?:this|these) to) "
    r"(?:that$|(?:\w+ ){0,3}(?:orders?|above|list|post|mail|email|turn)\b)",
    rf"{_ASIDE}double ?post(?:ing)?(?: sorry)?$",
    r"\b(?:sorry|apologies|excuse|pardon|forgive) (?:\w+ ){0,3}"
    r"(?:double|second|extra|another) ?(?:post|e?mail|message)",
)
_ADDING = re.compile("|".join(_AFTERTHOUGHTS))
_OF_ANOTHER_ROUND = re.compile(r"\b(?:last|previous) (?:turn|round|time|week)|yesterday")
_STARTING_OVER = re.compile(
    r"\b(?:ignore|disregard|scrap|scratch|forget|replaces?|changed? (?:of |my |our )?mind|instead"
    r"|(?:new|revised|corrected|updated|final|full|whole|complete) (?:orders|list|turn))\b"
)
_NEW_LIST = re.compile(
    r"\b(?:ignore|disregard|scrap|scratch|forget) "
    r"(?:all|everything|(?:my|our|the|that) (?:last|first|previous|earlier|above))\b"
    r"(?! (?:line|one|order)\b)"
    r"|\b(?:new|final|full|whole|complete) (?:orders|list|turn)$"
)
_KEEP_BOTH = re.compile(
    r"(?:(?:yes|yeah|ok|okay|oh|oops|sorry|no|please) )*"
    r"keep (?:both|them both|them all|them|those|these)"
    r"(?: (?:lists|of them|orders|too|as well|please|thanks|thank you))*"
)
_ROUND_WORDS = ("turn", "round", "rd", "t", "r")
_MAY_NAME_A_ROUND = re.compile(r"turn|round|\b(?:rd|t|r) ?\d", re.IGNORECASE)
_AFTER_A_TITLE = ("orders", "actions", "moves", "post", "for", "of")
_LOOKING_BACK = re.compile(
    r"\b(?:results?|report|recap|after|since|missed|was|were|went|from|last|previous\w*)\b"
)

Lines = Sequence[str | None]


def _sentences(lines: Lines) -> Iterator[str]:
    """The plain words of each sentence of the short lines that open and close a post."""
    written = [line for line in lines if line and line.strip()]
    for line in written[:4] + written[4:][-3:]:
        if len(line) <= _LONGEST_LINE:
            for sentence in re.split(r"[!?:;()]|\.(?=\s\w\w|$)", line):
                yield " ".join(words(sentence))


def announces_addition(lines: Lines) -> bool:
    """Whether the post calls itself an afterthought, as "Sorry for the double post" does."""
    said = list(_sentences(lines))
    if any(_STARTING_OVER.search(sentence) for sentence in said):
        return False
    return any(_ADDING.search(one) and not _OF_ANOTHER_ROUND.search(one) for one in said)


def announces_new_list(lines: Lines) -> bool:
    """Whether the post sets the earlier ones aside, as "Ignore my last mail" does."""
    return any(_NEW_LIST.search(sentence) for sentence in _sentences(lines))


def take_keep_both(reader: Reader, lines: list[str | None]) -> bool:
    """Removes an opening "keep both", which accepts a receipt's offer. True if there was one."""
    for n, line in enumerate(lines[:8]):
        opening, _, rest = (line or "").lstrip("! ").replace("!", ".", 1).partition(".")
        if "keep" not in opening.lower() or len(opening) > _LONGEST_LINE:
            continue
        if "keep" in reader.lexicon.verbs and "both" not in opening.lower():
            continue
        if "?" not in opening and _KEEP_BOTH.fullmatch(" ".join(words(opening))):
            lines[n] = rest
            return True
    return False


def closed_round_in_title(reader: Reader, lines: Lines) -> int | None:
    """The earlier round that the post is headed with, if it has no heading for the open one."""
    titled = [number for line in lines if line and (number := _round_in(reader, line)) is not None]
    if not titled or max(titled) >= reader.round:
        return None
    return max(titled)


def _round_in(reader: Reader, line: str) -> int | None:
    """The round that a line names as a title does: "Turn 3", "Aster, round three:", "T3"."""
    if len(line) > _LONGEST_LINE or not _MAY_NAME_A_ROUND.search(line):
        return None
    tokens = tokenize(line.partition(":")[0])
    said = said_in(tokens)
    if _LOOKING_BACK.search(said.rpartition(" late ")[2]):
        return None
    for at, token in enumerate(tokens[:-1]):
        start = at + 1 + (tokens[at + 1].text == "#")
        number = number_at(tokens, start) if start < len(tokens) else None
        if not number or token.text not in _ROUND_WORDS:
            continue
        value, end = number
        if len(token.text) == 1 and at:  # Within a line, "T3" may be a place on a map.
            continue
        follower = tokens[end] if end < len(tokens) else None
        if not follower or follower.kind == "mark" or follower.text in _AFTER_A_TITLE:
            return value
        if reader.seat_at(tokens, end):
            return value
    return None
