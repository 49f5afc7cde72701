"""Pieces of a rulebook as they stand in a sentence."""

import re
from collections.abc import Iterable, Mapping

from .book import Book, Effect, Formula, Kind, Result

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_SIGNS = {"*": "×", "–": "-", "==": "=", "!=": "is not", "<=": "≤", ">=": "≥"}
_PIECE = re.compile(r"'[^']*'|\"[^\"]*\"|(?i:\btarget\s*\.\s*)|[<>!=]=|[*_–]")


def formula(one: Formula) -> str:
    """As in "1d6 + trade post - the target's army"."""

    def worded(piece: re.Match[str]) -> str:
        if piece[0].lower().startswith("target"):
            return "the target's "
        return " " if piece[0] == "_" else _SIGNS.get(piece[0], piece[0])

    return _PIECE.sub(worded, one.text)


def said(text: str, seat: str, target: str = "", n: int | str = 0, roll: object = None) -> str:
    """A `say` with its blanks filled in."""
    blanks = {"seat": seat, "target": target, "n": n, "roll": "?" if roll is None else roll}

    def filled(blank: re.Match[str]) -> str:
        value = blanks[blank[1].strip().lower()]
        return f"{value:,}" if isinstance(value, int) else str(value)

    return PLACEHOLDER.sub(filled, text)


def cost(book: Book, amounts: Mapping[str, Formula]) -> str:
    """As in "4 Gold, (8 + market) Wood"."""
    return ", ".join(f"{_amount(one)} {book.keys[key].label}" for key, one in amounts.items())


def effects(book: Book, changes: Iterable[Effect]) -> str:
    """As in "+2 Gold; Food falls by land; -1 Army for the target"."""
    return "; ".join(_effect(book, effect) for effect in changes)


def upshot(book: Book, result: Result, seat: str, target: str) -> str:
    """What a result would say and do, as in "Albion robs Bryn. (+3 Gold)"."""
    words, changes = said(result.say, seat, target, "n", "ROLL"), effects(book, result.effects)
    return f"{words} ({changes})" if words and changes else words or f"{changes or 'nothing'}."


def totals(result: Result) -> str:
    """As in "3 or less" and "4 to 6"."""
    if result.low is None:
        return "any roll" if result.high is None else f"{result.high:,} or less"
    if result.high is None:
        return f"{result.low:,} or more"
    return f"{result.low:,}" if result.low == result.high else f"{result.low:,} to {result.high:,}"


def _amount(one: Formula) -> str:
    if one.constant is not None:
        return f"{one.constant:,}"
    return formula(one) if one.text == "n" else f"({formula(one)})"


def _effect(book: Book, effect: Effect) -> str:
    key, change = book.keys[effect.key], effect.change
    whose = "the target's " if effect.of_target else ""
    if isinstance(change, str) and key.kind is Kind.LIST:
        return f"{change} is added to {whose}{key.label}"
    if isinstance(change, str):
        return f"{whose}{key.label} becomes {change or 'blank'}"
    if change.constant is not None:
        return f"{change.constant:+,} {key.label}{' for the target' if effect.of_target else ''}"
    if re.fullmatch(r"-\s*[\w.]+(?:\s*\*\s*[\w.]+)*", change.text):
        return f"{whose}{key.label} falls by {formula(change)[1:].strip()}"
    verb = "changes" if "-" in change.text else "rises"
    return f"{whose}{key.label} {verb} by {formula(change)}"
