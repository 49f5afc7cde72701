"""A private post's words that fill in an order: the value that it lacked, or a plan as its text."""

import re

from ...api import Form
from ...reading import Answer, Reader, Reading, Tone
from ...reading.completions import completion
from ...reading.result import excerpt
from ...reading.structure.text_verbs import is_only_text
from ...reading.text.words import words
from ..model.contents import Contents, Effect, Line, Verdict
from ..model.orders import Orders
from ..model.privacy import made_public
from ..model.turns import LoadedTurn
from . import unread
from .answering import picked

_PLAN = re.compile(
    r"(?:(?:and|also|oh|ps)\W+){0,2}(?:my|our) (?P<kind>(?:\w+ ){1,3}?)"
    r"(?:(?:for )?this (?:round|turn) )?is (?:to |that )(?P<text>.+)",
    re.IGNORECASE,
)
_MOST_TRIED = 5


def with_the_missing_value(
    reader: Reader, reading: Reading, contents: Contents, turn: LoadedTurn
) -> Contents | None:
    """The post as the answer to a refusal such as "Which target?", if it fits just one."""
    before = turn.orders
    refused = before.having(Verdict.REFUSED)[-_MOST_TRIED:]
    if reading.requests or contents.cancels or not unread.is_short(reading):
        return None
    if reading.answer and not _picks_nothing(reader, reading.answer, before):
        return None
    tried = ((line, completion(reader, line.text, reading.text)) for line in refused)
    fitting = [(line, found) for line, found in tried if found]
    if len(fitting) != 1:
        return None
    [(old, found)] = fitting
    source = made_public(found.source)
    own = [line for line in contents.lines if line.text and line.text in source]
    if any(line.gives_an_order for line in own):
        return None
    others = [line for line in contents.lines if line not in own]
    if any(line.verdict is Verdict.TAKEN for line in others) and contents.effect is not Effect.ADD:
        return None  # It is a new list.
    new = Line(verdict=Verdict.TAKEN, text=source, order=found.order, inferred=True)
    is_just_asked = any(e.line is old and e.post == turn.posts[-1].id for e in before.entries)
    if not (found.is_sure and is_just_asked):
        new = new.but(verdict=Verdict.ASKED, why=f'I took it to complete "{excerpt(old.text, 60)}"')
    return contents.but(lines=[new, *others], effect=Effect.ADD, retries=[old.key], answer=None)


def _picks_nothing(reader: Reader, answer: Answer, before: Orders) -> bool:
    """Whether a bare "2" or "the gulls" can be about no question or note, and so is a value."""
    if answer.tone is Tone.PLAIN or not answer.yes or len(answer.items) != 1 or answer.but:
        return False
    on_offer = [*before.awaiting_a_yes, *before.having(Verdict.STORY)]
    return not picked(reader, answer.items, [line.asked_as for line in on_offer], on_offer)


def plans_as_orders(reader: Reader, reading: Reading) -> list[Line]:
    """Asks whether a sentence such as "my secret plan is to ..." is an order of free text."""
    lines = []
    for sentence in reading.unread[:_MOST_TRIED]:
        plan = _PLAN.fullmatch(sentence)
        if plan and (form := _form_called(reader, words(plan["kind"]))):
            order = form.order({form.slots[0].name: plan["text"]})
            why = f'it does not start with "{form.verb}:"'
            lines.append(Line(verdict=Verdict.ASKED, text=sentence, order=order, why=why))
    return lines


def _form_called(reader: Reader, kind: list[str]) -> Form | None:
    """The one order of free text that goes by these words. A secret is never made public."""
    forms = [form for form in reader.grammar.forms if is_only_text(form)]
    is_secret = "secret" in kind or "private" in kind
    if is_secret:
        forms = [form for form in forms if form.secret]
    named = [form for form in forms if kind[-1] in (form.verb, *form.aliases)]
    if not named and is_secret and kind[-1] in ("plan", "plot", "scheme", "move", "action"):
        named = forms
    return named[0] if len(named) == 1 else None
