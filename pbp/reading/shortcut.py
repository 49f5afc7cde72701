"""A short cut for the commonest line: the verb, then each value in its place, and nothing else.

It reads such a line just as the matcher would, far faster, and gives up on any other.
"""

from ..api import Choice, Form, Number, Slot
from ..api.grammar import Value
from .lexicon import Lexicon
from .matching import Match


def plain_order(lexicon: Lexicon, line: str) -> Match | None:
    said = line.lower().split() if len(line) < 200 and line.isascii() else []
    forms = lexicon.forms.get(said[0], ()) if said else ()
    matches = [match for form in forms if (match := _in_sequence(lexicon, form, said))]
    return matches[0] if len(matches) == 1 else None


def _in_sequence(lexicon: Lexicon, form: Form, said: list[str]) -> Match | None:
    at = 1
    args: dict[str, Value] = {}
    for slot in form.slots:
        cued = not slot.before or said[at : at + 1] == [slot.before[0]]
        found = _value(lexicon, slot, said, at + bool(slot.before)) if cued else None
        if found:
            args[slot.name], at = found
        elif not slot.optional:
            return None
    return Match(form, at, args) if at == len(said) else None


def _value(lexicon: Lexicon, slot: Slot, said: list[str], at: int) -> tuple[Value, int] | None:
    if at >= len(said) or slot.after:
        return None
    if isinstance(slot, Number):
        if not said[at].isdigit():
            return None
        number = int(said[at])
        fits = slot.low <= number and (slot.high is None or number <= slot.high)
        return (number, at + 1) if fits else None
    if not isinstance(slot, Choice) or slot.rated or slot.open:
        return None
    spelt = lexicon.names(slot).spelt
    names: list[str] = []
    while slot.many or not names:
        for end in range(min(len(said), at + 8), at, -1):
            if name := spelt.get(" ".join(said[at:end])):
                names.append(name)
                at = end
                break
        else:
            break
    return (names if slot.many else names[0], at) if names else None
