"""The exchange with an organiser: a request, what was understood, corrections, and a yes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from .... import rulebooks
from ....config import Organiser
from ....errors import Refusal
from ....reading.new_games import LONGEST_REQUEST, asks_for_a_game, yes_or_no
from ....store import transaction
from ....store.models import Proposal
from ...messages import Message, Notice, keys
from ...model import proposals
from ...model.context import Context
from ...model.proposals import Request
from ...seats import starting
from ..outcome import Outcome
from . import summary
from .planning import plan_of

MOST_CORRECTIONS = 20
HOW_TO_START = (
    'To start a game, write "!new" with its rules, its thread and its pace, as in: !new Four '
    "Islands in THREAD-ADDRESS, a turn every 3 days. I ask before I start it."
)
_CORRECT_IT = (
    'To change anything, reply in your own words, as in "deadline Fridays at 6pm Berlin time", '
    '"secret orders", "show me the results first" or "Seats: Elves, Dwarves (@Ann), Orcs (bot)".'
)


@dataclass(frozen=True)
class Asking:
    context: Context
    organiser: Organiser
    answer: Callable[[Message, str], None]
    """Sends the organiser a message, with a key if it awaits a reply."""


def converse(
    asking: Asking, text: str, files: Mapping[str, bytes], proposal: Proposal | None
) -> Outcome:
    """Takes an organiser's request, or their reply to `proposal`."""
    earlier = proposals.take(asking.context, proposal) if proposal else None
    said = None if files else yes_or_no(text)
    if asks_for_a_game(text):
        return _propose(asking, _extended(Request(), text, files))
    if not earlier:
        text = "That request has lapsed or was answered already, so nothing has changed."
        asking.answer(Notice(text, HOW_TO_START, title="Your new game"), "")
        return Outcome("a reply to a closed request for a game")
    if said is False:
        asking.answer(Notice("Understood: I have started nothing.", title="Your new game"), "")
        return Outcome("a request for a game was withdrawn")
    if said:
        return _start(asking, earlier)
    return _propose(asking, _extended(earlier, text, files))


def _extended(request: Request, text: str, files: Mapping[str, bytes]) -> Request:
    """The request with a correction. A new rulebook or price list replaces the old one."""
    has_a_book = any(map(_is_a_book, files))
    if not files:
        kept = request.files
    elif has_a_book and len(files) > 1:
        kept = {}
    else:
        kept = {
            name: data for name, data in request.files.items() if _is_a_book(name) != has_a_book
        }
    return request.but(texts=[*request.texts, text[:LONGEST_REQUEST]], files=kept | dict(files))


def _is_a_book(name: str) -> bool:
    return name.lower().endswith(rulebooks.ATTACHED_AS)


def _propose(asking: Asking, request: Request, lead: str = "") -> Outcome:
    """Shows the game that a yes would start, or says what keeps it from starting."""
    if len(request.texts) > MOST_CORRECTIONS:
        text = 'That is too many corrections for one request. Please start again with "!new".'
        asking.answer(Notice(text, title="Your new game"), "")
        return Outcome("a request for a game was given up")
    try:
        planned = plan_of(asking.context, asking.organiser, request)
        facts, remarks = _try_out(asking.context, planned.plan), summary.remarks(planned)
    except Refusal as refusal:
        facts = []
        notice = Notice(
            f"I cannot start this game yet. {refusal}",
            "Reply with what is missing or wrong. I keep the rest of your request.",
            title="Your new game needs more",
        )
    else:
        notice = Notice(
            lead or "Nothing has started yet. This is what I understood:",
            facts,
            *remarks,
            "Reply yes to start it, or no to drop it.",
            _CORRECT_IT,
            title="Shall I start this game?",
        )
    token = keys.new_token()
    proposals.keep(asking.context, asking.organiser, request.but(shown="\n".join(facts)), token)
    asking.answer(notice, token)
    return Outcome(
        "asked to confirm a new game" if facts else "a request for a game lacks something"
    )


def _try_out(context: Context, plan: starting.Plan) -> list[str]:
    """Starts the game and takes that back, so that what is shown is what a yes would give."""
    with transaction() as savepoint:
        facts = summary.facts(starting.create(context, plan))
        savepoint.rollback()
    return facts


def _start(asking: Asking, request: Request) -> Outcome:
    try:
        plan = plan_of(asking.context, asking.organiser, request).plan
        is_as_shown = "\n".join(_try_out(asking.context, plan)) == request.shown
    except Refusal:
        is_as_shown = False
    if not is_as_shown:
        lead = "Something has changed since I asked, so nothing has started yet. It would be this:"
        return _propose(asking, request, lead)
    game = starting.create(asking.context, plan)
    summary.welcome(game)
    return Outcome(f"started {game.name}")
