"""Answers that pick among the questions: "yes to 1 and 3", "the first one", "no to the boat"."""

import re
from dataclasses import replace

from .. import english
from ..lexicon import Reader
from ..references import names_something
from ..result import LAST, Answer, Item, Tone
from ..text.numbers import number_at
from ..text.words import Token, tokenize

YES = english.word_set("yes y yep yeah yup yea ya yah aye confirm confirmed correct affirmative")
NO = english.word_set("no n nope nah nay negative")
_SOFT = english.word_set("ok okay sure")
_EXCEPTING = english.word_set("not except")
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": LAST}
_ORDINALS |= {"former": 1, "latter": LAST}
_BESIDE_ITEMS = english.THANKS | english.word_set(
    """to for on and but only just number numbers item items question questions note notes too also
    the ones option both st nd rd th i meant you is are right fine lol"""
)
_ENDS_A_NAME = YES | NO | _EXCEPTING | english.THANKS | english.word_set("and but only too , &")
_ALL_BUT = re.compile(
    r"^(\W*(?:yes,? (?:to )?)?)(?:all|everything)(?: of (?:them|em))?,? "
    r"(?:but|except|apart from)(?: not| for)?\b",
    re.IGNORECASE,
)
_AFTER_A_NUMBER = r"(?<=\d)\.(?= ?(?:yes|no)\b(?! to))"
"""The stop in "1. yes", which ends no sentence."""
_SENTENCE = re.compile(
    rf"(?:[^.!;]|{_AFTER_A_NUMBER}){{1,120}}?"
    rf"(?:(?!{_AFTER_A_NUMBER})[.!;]|$|,? (?:and )?(?=also\b))",
    re.IGNORECASE,
)
_RANGE = re.compile(r"\b(\d) ?(?:-|to|through) ?(\d)\b")


def take_picks(
    reader: Reader, lines: list[str | None], written: list[int], qualified: re.Pattern[str]
) -> Answer | None:
    """Removes answers to single items, which may take a sentence or a line each."""
    parts: list[list[Item | bool]] = []
    said: set[str] = set()
    sweeping = False
    for n in written:
        while found := _SENTENCE.match(line := lines[n] or ""):
            tokens = _tokens(found[0])
            more = _parts_of(reader, tokens)
            has_an_answer = any(isinstance(part, bool) for part in more)
            if not more or qualified.match(line[found.end() :]) or (parts and not has_an_answer):
                break
            parts.append(more)
            sweeping = sweeping or bool(_ALL_BUT.match(found[0]))
            said.update(token.text for token in tokens)
            lines[n] = line[found.end() :]
        if not parts or re.search(r"\w", lines[n] or ""):
            break
    answer = _as_an_answer(parts, said) if parts else None
    return answer and replace(answer, sweeping=sweeping)


def _tokens(text: str) -> list[Token]:
    def spelt_out(found: re.Match[str]) -> str:
        return " ".join(map(str, range(int(found[1]), int(found[2]) + 1))) or found[0]

    text = _RANGE.sub(spelt_out, _ALL_BUT.sub("yes except", text))
    tokens = tokenize(text.replace(",", " , "))
    return [token for token in tokens if token.kind != "mark" or token.text in ',&?"']


def _parts_of(reader: Reader, tokens: list[Token]) -> list[Item | bool]:
    """The yeses, noes and items of a sentence. Nothing, if it has any other word or no item."""
    parts: list[Item | bool] = []
    at = 0
    while at < len(tokens):
        word, end = tokens[at].text, at + 1
        before = tokens[at - 1].text if at else ""
        if word in YES | NO | _SOFT | _EXCEPTING:
            parts.append(word in YES | _SOFT)
        elif several := _at_one_end(tokens[at : at + 2]):
            parts += several
            end = at + 2
        elif word in _ORDINALS:
            parts.append(_ORDINALS[word])
        elif word == "one" and before in (*_ORDINALS, "st", "nd", "rd", "th"):
            pass
        elif name_end := _end_of_a_name(reader, tokens, at):
            parts.append(" ".join(token.text for token in tokens[at:name_end]))
            end = name_end
        elif (number := number_at(tokens[at:end], 0)) and before not in (*_ORDINALS, "meant"):
            parts.append(number[0])
        elif word not in _BESIDE_ITEMS and word not in ",&":
            return []
        at = end
    return [] if all(isinstance(part, bool) for part in parts) else parts


def _at_one_end(tokens: list[Token]) -> range:
    """The numbers of "first three" or "last two". Those that count from the end are negative."""
    count = number_at(tokens, 1) if len(tokens) > 1 else None
    if not count or not 1 < count[0] < 10 or tokens[0].text not in ("first", "last"):
        return range(0)
    return range(1, count[0] + 1) if tokens[0].text == "first" else range(-count[0], 0)


def _answers_each(tokens: list[Token]) -> bool:
    """Whether names may stand bare, as in "huts yes, wells no". A lone yes may be to a person."""
    answers = [token.text for token in tokens if token.text in YES | NO]
    return len(answers) > 1 and not YES.isdisjoint(answers)


def _end_of_a_name(reader: Reader, tokens: list[Token], at: int) -> int | None:
    """Where words such as "the two huts" end, if they follow a yes or open with "the"."""
    before = [token.text for token in tokens[:at] if token.text != ","][-1:]
    is_announced = before == ["to"] or (before == ["yes"] and not number_at(tokens, at))
    is_announced = is_announced or (_answers_each(tokens) and not number_at(tokens, at))
    if tokens[at].text == "to" or (tokens[at].text != "the" and not is_announced):
        return None
    ends = (n for n in range(at, len(tokens)) if tokens[n].text in _ENDS_A_NAME)
    end = next(ends, len(tokens))
    if any(token.kind == "mark" for token in tokens[at:end]):
        return None
    text = " ".join(token.text for token in tokens[at:end])
    has_a_count = any(token.kind == "number" for token in tokens[at:end]) and before == ["yes"]
    return end if not has_a_count and names_something(reader, text) else None


def _as_an_answer(sentences: list[list[Item | bool]], said: set[str]) -> Answer | None:
    """Each item's answer stands either ahead of it or after it throughout its sentence."""
    answers: dict[Item, bool] = {}
    has_a_yes = False
    for parts in sentences:
        is_excepted = not said.isdisjoint(_EXCEPTING)
        if not isinstance(parts[0], bool) and isinstance(parts[-1], bool):
            parts, is_excepted = parts[::-1], False
        yes = None if said & (YES | NO) and not is_excepted else True
        for part in parts:
            if isinstance(part, bool):
                yes, has_a_yes = part, has_a_yes or part
            elif yes is None:
                return None
            else:
                answers[part] = yes
    agreed = tuple(item for item, yes in answers.items() if yes)
    declined = tuple(item for item, yes in answers.items() if not yes)
    tone = Tone.PLAIN if said & (YES | NO) else Tone.SOFT
    if agreed:
        only = not said.isdisjoint(("only", "just"))
        return Answer(True, agreed, declined, tone=tone, only=only)
    if has_a_yes:
        return Answer(True, but=declined, tone=tone)
    return Answer(False, declined, tone=tone)
