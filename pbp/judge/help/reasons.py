"""Why something happened: a battle's result, a change on the sheet, or an order that failed."""

import re
from dataclasses import replace

from ...api import possessive
from ...reading.result import Inquiry
from ...rendering import RoundPage, describe_round
from ...store.models import Round
from ..messages import Bundle, Message, Notice, Viewer
from ..model import readers
from . import standing, topics
from .asker import Asker

_ROUNDS_SEARCHED = 10
_OF_A_BATTLE = re.compile(
    r"\b(?:los[et]|losing|beat(?:en)?|defeat(?:ed)?|w[io]n|battle|fight|bout|attack|killed|wrong)\b",
    re.IGNORECASE,
)
_OF_A_FAILURE = re.compile(r"(?:n['’]?t|\bnot|\bnever|\bonly|\bfail\w*|\bskip\w*)\b", re.IGNORECASE)
_OF_ORDERS = re.compile(r"\b(?:orders?|turn|that|it|anything)\b", re.IGNORECASE)
_OF_THE_ASKER = re.compile(r"\b(?:i|we|my|our|me|us)\b", re.IGNORECASE)
_OF_HARM = re.compile(r"\b(?:die[ds]?|dying|dead|starv\w+|gone|happened|go)\b", re.IGNORECASE)


class _Explanation(Message):
    def __init__(self, page: RoundPage) -> None:
        self._page = page

    def bbcode(self, viewer: Viewer) -> str:
        return viewer.render("explanation", self._page)


def is_about_the_books(asker: Asker, inquiry: Inquiry) -> bool:
    """Whether a "why" is about something that the last rounds' records could explain."""
    return bool(_meters(asker, inquiry) or _OF_A_BATTLE.search(inquiry.text))


def why(asker: Asker, inquiry: Inquiry) -> Message | None:
    played = asker.game.last_closed()
    if not asker.name or not played:
        return None
    page, keys = _page(asker, played), _meters(asker, inquiry)
    is_of_a_failure = _OF_A_FAILURE.search(inquiry.text)
    if is_of_a_failure and (failed := _failures(asker, page, inquiry)):
        return failed
    if keys:
        rules = [t.text for t in topics.named_in(asker, inquiry) if t.name.lower() not in keys]
        rival = None if _OF_THE_ASKER.search(inquiry.text) else standing.rival_in(asker, inquiry)
        changes = _changes(asker, page, keys, rules, rival)
        battles = _battles_in(asker, page) if _OF_A_BATTLE.search(inquiry.text) else None
        return Bundle(changes, battles) if changes and battles else changes
    if is_of_a_failure:
        return _orders_that_ran(asker, page, inquiry)
    if _OF_A_BATTLE.search(inquiry.text):
        return _last_battle(asker, played)
    if _OF_HARM.search(inquiry.text):
        return _harm(asker, page) or _failures(asker, page, inquiry) or _battles_in(asker, page)
    return None


def _page(asker: Asker, played: Round) -> RoundPage:
    game = asker.game
    before, after = game.state_of(played), game.state_of(game.round_after(played))
    return describe_round(
        game.rules_of(played), before, after, game.result_of(played), asker.viewer
    )


def _meters(asker: Asker, inquiry: Inquiry) -> list[str]:
    """The numbers of the sheet that a question names."""
    spellings = {key: [asker.label(key)] for key in asker.sheet or ()}
    for meter in asker.grammar.meters:
        spellings[meter.key] = [meter.label, *meter.aliases]
    things = {topic.name: topic.aliases for topic in asker.topics if topic.price}
    names = readers.names_in(inquiry.text, {**things, **spellings}, loosely=False).names
    return [name for name in names if name in spellings]


def _failures(asker: Asker, page: RoundPage, inquiry: Inquiry) -> Message | None:
    """The orders that failed, of those that a question may be about."""
    own = page.orders.get(asker.name or "", [])
    lines = [f"{line['text']}: {' '.join(line['skipped'])}" for line in own if line["skipped"]]
    lines += page.lapsed
    if not _OF_ORDERS.search(inquiry.text):
        asked = readers.stems_in(inquiry.text)
        lines = [line for line in lines if asked & readers.stems_in(line.partition(":")[0])]
    return Notice(f"In round {page.played}, these did not run in full:", lines) if lines else None


def _orders_that_ran(asker: Asker, page: RoundPage, inquiry: Inquiry) -> Message | None:
    """For "why didn't my ...?" where nothing failed: perhaps it was never ordered."""
    if not re.search(r"(?i)\b(?:did|was|were|have|has)(?:n['’]?t| not) (?:my|our)\b", inquiry.text):
        return None
    own = [line["text"] for line in page.orders.get(asker.name or "", [])]
    if not own:
        return Notice(f"You had no orders in round {page.played}.")
    rules = [topic.text for topic in topics.named_in(asker, inquiry)[:1]]
    return Notice(f"No such order failed. In round {page.played}, your orders were:", own, *rules)


def _changes(
    asker: Asker, page: RoundPage, keys: list[str], rules: list[str], rival: str | None
) -> Message | None:
    """The ledger's lines for some numbers, and then any rules that the question names."""
    who, whose = rival or asker.name, possessive(rival) if rival else "your"
    if who not in page.ledger:
        return None
    parts: list[str | list[str]] = []
    for key in keys[: topics.MOST_NAMED]:
        entries = [line for line in page.ledger[who] if key in line["amounts"]]
        if entries:
            parts.append(f"In round {page.played}, {whose} {asker.label(key)} changed like this:")
            parts.append([f"{line['amounts'][key]:+,}: {line['reason']}" for line in entries])
        else:
            parts.append(f"In round {page.played}, {whose} {asker.label(key)} did not change.")
    return Notice(*parts, *([] if rival else _warnings(asker, page)), *rules)


def _warnings(asker: Asker, page: RoundPage) -> list[str]:
    return [e.text for e in page.events if e.kind == "warning" and asker.name in e.seats]


def _harm(asker: Asker, page: RoundPage) -> Message | None:
    warnings = _warnings(asker, page)
    return Notice(f"In round {page.played}:", warnings) if warnings else None


def _last_battle(asker: Asker, latest: Round) -> Message:
    game = asker.game
    for number in range(latest.number, latest.number - _ROUNDS_SEARCHED, -1):
        played = game.last_closed(number) if number >= 0 else None
        events = game.result_of(played).events if played else []
        has_fought = any(e.kind == "battle" and asker.name in e.seats for e in events)
        if played and has_fought and (told := _battles_in(asker, _page(asker, played))):
            return told
    outcome = game.state.outcome
    if outcome:
        return Notice(f"The game is over. {outcome.reason}")
    return Notice(f"You have fought no battle in the last {_ROUNDS_SEARCHED} rounds.")


def _battles_in(asker: Asker, page: RoundPage) -> Message | None:
    battles = [e for e in page.events if e.kind == "battle" and asker.name in e.seats]
    if not battles:
        return None
    # The asker is its seat even in a thread, where the page was made from the public's view.
    page = replace(page, seat=asker.name, events=battles, mine=battles, full=False, past=True)
    rule, outcome = topics.named(asker, "battle"), asker.game.state.outcome
    after = [rule.text if rule else "", f"The game is over. {outcome.reason}" if outcome else ""]
    return Bundle(_Explanation(page), Notice(*after))
