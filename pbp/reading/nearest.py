"""The valid order that is most like a line which is not one."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process

from ..api import Choice, Form, Number
from ..api.grammar import Value
from .lexicon import Reader
from .matching import Matcher
from .text.numbers import number_at
from .text.words import Token


def nearest(reader: Reader, text: str, tokens: Sequence[Token]) -> str:
    tokens = [token for token in tokens[:16] if token.kind != "mark"]
    typed = " ".join(token.text for token in tokens)
    forms = [verb.form for verb in reader.lexicon.verbs_at(tokens, 0)] or reader.grammar.forms
    candidates = [_closest(reader, form, text, tokens) for form in forms]
    return max(candidates, key=lambda candidate: fuzz.ratio(typed, candidate))


def _closest(reader: Reader, form: Form, text: str, tokens: Sequence[Token]) -> str:
    found = Matcher(reader.lexicon, text, tokens, prose=False).fill(form, 1)
    rest = " ".join(token.text for token in tokens[len(tokens) > 1 :] if token.kind == "word")
    numbers = [number[0] for n in range(len(tokens)) if (number := number_at(tokens, n))]
    args: dict[str, Value | None] = dict(found.args)
    for slot in form.slots:
        if isinstance(slot, Number) and (slot.name in args or not slot.optional):
            value = args.get(slot.name) or next(iter(numbers), slot.guess or slot.low)
            if isinstance(value, int):
                value = max(slot.low, value if slot.high is None else min(value, slot.high))
            args[slot.name] = value
        elif slot in found.missing and isinstance(slot, Choice) and slot.names:
            names = [name for name in slot.names if name != reader.seat] or list(slot.names)
            best = process.extractOne(rest, names, scorer=fuzz.token_set_ratio, processor=str.lower)
            args[slot.name] = slot.guess or (best[0] if best else names[0])
        elif slot in found.missing:
            return form.usage()
    return form.order(args).text
