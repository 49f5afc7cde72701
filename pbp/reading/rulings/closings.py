"""A game master's last words to the judge, such as "That's all, send it out please"."""

import re

from .table import LONGEST_LOOK, SENTENCE_END

_RESULTS = r"(?:the |this )?(?:results?|report|round(?: \d+)?|rulings?|turn)"
_SEND = (
    r"(?:(?:can|could|would) you |you (?:can|may) |feel free to )?(?:please )?(?:go ahead and )?"
    rf"(?:(?:send|post|publish|release)(?: out)? (?:it|this|that|them|these|{_RESULTS})(?: all)?"
    r"(?: out| off)?|publish|release|send out|(?:good|ready) to (?:go|send|publish|release))"
    r"(?: to (?:everyone|the players|the thread))?"
)
_FINISHED = (
    r"(?:that['’]?s|that is) (?:all|it|everything|the lot)"
    r"(?: from me)?(?: for (?:now|today|this (?:round|turn|week)))?"
    r"|(?:I['’]?m |I am |all )done|nothing else|over to you"
)
_POLITE = r"please|pls|plz|thanks|thank you|cheers|ta|judge"
_FILLER = r"ok|okay|right|so|and|now|then|just|looks good"
_CLOSING = re.compile(
    rf"(?:(?:{_SEND}|{_FINISHED}|{_POLITE}|{_FILLER})\b[\s,.;!?–—-]*+){{1,10}}", re.IGNORECASE
)
_ASKS_TO_SEND = re.compile(rf"\b(?:{_SEND})\b", re.IGNORECASE)
_IS_FINISHED = re.compile(rf"\b(?:{_FINISHED})\b", re.IGNORECASE)
_FOR_THE_JUDGE = re.compile(rf"\b(?:{_POLITE}|{_RESULTS}|from me|publish|it out)\b", re.IGNORECASE)
_AWAITS_WORDS = re.compile(r"(?::|(?:^|\n)\W*\d{1,3}[.)]?)$")
"""A label or a case's number. What follows it is the ruling, whatever it says."""
_SIGNATURE = re.compile(r"\n\s*[-–—]*\s*[^\W\d]+(?: [^\W\d]+)?$")


def without_closing(text: str) -> tuple[str, str]:
    """A ruling, and the closing remark that it ended in, if any."""
    text = text.rstrip()
    look_from = max(len(text) - LONGEST_LOOK, 0)
    signature = _SIGNATURE.search(text, look_from)
    starts = {0} if not look_from else set()
    starts |= {found.end() for found in re.compile(r"\n\s*").finditer(text, look_from)}
    starts |= {found.end() for found in SENTENCE_END.finditer(text, look_from)}
    for start in sorted(starts):
        above = text[:start]
        if _AWAITS_WORDS.search(above.rstrip()[-LONGEST_LOOK:]):
            continue
        stands_apart = not above or above.rstrip(" ").endswith("\n\n")
        for end in (len(text), signature.start() if signature else len(text)):
            if _is_a_closing(text[start:end], stands_apart):
                return above.rstrip(), " ".join(text[start:].split())
    return text, ""


def _is_a_closing(words: str, stands_apart: bool) -> bool:
    """Whether words are one. Within a paragraph, "That's all." and "Release it." may be story."""
    if not _CLOSING.fullmatch(words):
        return False
    signs = [_ASKS_TO_SEND.search(words), _IS_FINISHED.search(words)]
    return all(signs) or (any(signs) and (stands_apart or bool(_FOR_THE_JUDGE.search(words))))
