"""The commands by which a game master sees the docket, changes sheets and releases a round."""

import re
from collections.abc import Sequence
from functools import partial

from ... import playing
from ...api import Change, State, listing, possessive
from ...errors import Refusal
from ...resolution import SeatChange, SeenBy
from ..messages import Acknowledgement, Bundle, Message, Notice, ToPlayers, dockets, send, wording
from ..messages.message import Confirmation
from ..model import readers, rounds
from ..model.docket import MOST_CHANGES, Draft, DraftLine, OpenDocket
from ..model.game import LoadedGame
from ..model.history import Adjustment, Changing, Edit, edited
from ..model.secrecy import OUT_OF_SIGHT, may_change
from ..model.status import GameStatus
from ..rounds import releasing
from .announcing import announce, require
from .call import STEPS_A_PAGE, Call, Command, Who

_STEPS_A_CHANGE = 3_000


def docket(call: Call, clears: str | None) -> Message:
    _require_privacy(call)
    call.charge(4 * STEPS_A_PAGE)
    open_docket = OpenDocket(call.game)
    if clears:
        open_docket.clear()
        return Notice('Your rulings on this round are cleared. "!docket" shows its cases.')
    review = dockets.for_review(call.game)
    if not open_docket.weighed:
        return review
    return Bundle(
        review,
        Notice(title="Your rulings"),
        dockets.rulings_so_far(open_docket),
        title=review.title,
    )


def _require_privacy(call: Call) -> None:
    require(call, GameStatus.REVIEW)
    if not call.sealed:
        raise Refusal(f"The docket is private. Ask {call.game.privately}.")


def release(call: Call, confirmed: str | None) -> Message:
    """Sends a round out. Unless that is confirmed, it first asks about whatever is left open."""
    if call.game.status is GameStatus.PLAYING:
        raise Refusal(f"Not now: the game is running. {wording.NO_ROUND_TO_RULE_ON}")
    require(call, GameStatus.REVIEW)
    call.charge(STEPS_A_PAGE)
    open_docket = OpenDocket(call.game)
    doubts = [] if confirmed else _doubts(call, open_docket)
    if doubts and not call.sealed:
        raise Refusal('Something is still open. Mail me "!docket", or post "!release confirm".')
    if doubts:
        question = f"I have not released it yet. {' '.join(doubts)} Shall I release it as it is?"
        return Confirmation(question, "release confirm")
    releasing.release(call.game)
    below = readers.words_below_release(call.text)[:300]
    left = f'What stands below "!release" is not in the report: {below}' if below else ""
    done = Acknowledgement("The results are on their way.", left)
    return Bundle(done, dockets.left_out(open_docket)) if call.sealed else done


def _doubts(call: Call, open_docket: OpenDocket) -> list[str]:
    doubts = []
    if unanswered := dockets.still_open(open_docket):
        doubts.append(f'{unanswered} The report would say "not ruled".')
    if faults := [f'"{line[:80]}"' for one in open_docket.waiting for line in one.faults]:
        doubts.append(f"A ruling waits because of {listing(faults[:5])}, and would be left out.")
    if told := dockets.only_told(call.game, open_docket):
        doubts.append(told)
    if call.refused:
        doubts.append(f'"!{call.refused[-1][:80]}" was refused.')
    return doubts


def adjust(call: Call, text: str, reason: str) -> Message:
    game = call.game
    seats, text = _seats_ahead_of(game, text)
    if not text:  # It is written as in a ruling, with a colon after the seat.
        text, _, reason = (part.strip() for part in reason.partition(":"))
    changes = readers.changes_in(game, seats[0], text)
    if len(seats) * len(changes) > MOST_CHANGES:
        raise Refusal(f"One command can make {MOST_CHANGES} changes.")
    call.charge(len(seats) * len(changes) * _STEPS_A_CHANGE)
    if call.caller and not may_change(game, call.caller, seats, [one.key for one in changes]):
        raise Refusal(OUT_OF_SIGHT)
    before = game.state
    if game.status is GameStatus.REVIEW:
        open_docket = OpenDocket(game)
        call.charge(STEPS_A_PAGE + open_docket.changes * _STEPS_A_CHANGE)
        line = DraftLine(text=text, seats=seats, changes=changes)
        made = open_docket.add_if_it_runs(Draft(lines=[line], reason=reason)).changes
        told = _in_words(game, before, made)
        return Acknowledgement(f"The report will show that you changed {told}.")
    edit, made = _as_an_edit(game, seats, changes, reason)
    rounds.edit(game, edit)
    return _tell(call, before, made, reason)


def _seats_ahead_of(game: LoadedGame, text: str) -> tuple[list[str], str]:
    """The seats that a text starts with, and the rest of it."""
    known = readers.seats_by_any_name(game) | game.spellings
    spellings = {name: [seat] for name, seat in known.items()}
    spellings["all"] = game.seats_in_play
    names = [name for name in spellings if re.match(rf"(?i){re.escape(name)}(?!\w)", text)]
    if not names:
        raise Refusal(f"Name one of the seats first: {', '.join(game.seats)}.")
    name = max(names, key=len)
    return spellings[name], text[len(name) :].strip()


def _as_an_edit(
    game: LoadedGame, seats: Sequence[str], changes: Sequence[Change], reason: str
) -> tuple[Edit, list[SeatChange]]:
    """The edit that makes some changes. Raises a Refusal unless the rules allow them all.

    Numbers of one sheet are set together, since one alone may break a limit that both keep.
    """
    rules, state = game.rules, game.state
    sheet = dict(rules.sheets(state).get(seats[0], {}))
    if seats[1:] or not all(c.key in sheet and isinstance(c.value, int) for c in changes):
        _, made = playing.with_changes(rules, state, seats, changes)
        return Changing(changes=made, reason=reason), made
    for change in changes:
        sheet |= change.as_fields(sheet)
    fields = {change.key: sheet[change.key] for change in changes}
    edit = Adjustment(seat=seats[0], fields=fields, reason=reason)
    after = edited(rules, state, edit)
    made = [
        SeatChange(edit.seat, change, playing.seen_by(rules, state, after, edit.seat, change))
        for change in changes
    ]
    return edit, made


def _tell(call: Call, before: State, made: Sequence[SeatChange], reason: str) -> Message:
    """Tells each of the changes to those who can see its field."""
    game, because = call.game, f": {reason}" if reason else "."
    seats = list(dict.fromkeys(one.seat for one in made))
    title = (
        f"{possessive(seats[0])} sheet is adjusted" if len(seats) == 1 else "Sheets are adjusted"
    )
    for name in seats:
        own = [one for one in made if one.seat == name and one.seen_by is SeenBy.ITS_SEAT]
        if own and game.reaches(game.seats[name]):
            text = f"{call.authority.capitalize()} has changed {_in_words(game, before, own)}"
            send(ToPlayers(game, [game.seats[name]]), Notice(text + because, title=title))
    public = [one for one in made if one.seen_by is SeenBy.EVERYONE]
    if len(public) == len(made):
        return announce(call, title, f"has changed {_in_words(game, before, made)}{because}")
    if public:
        announce(call, title, f"has changed {_in_words(game, before, public)}{because}")
    else:
        announce(call, "An adjustment", "has changed something that not everyone can see.")
    return Acknowledgement(f"You have changed {_in_words(game, before, made)}{because}")


def _in_words(game: LoadedGame, before: State, made: Sequence[SeatChange]) -> str:
    """As in "Aster's food from 10 to 210, items + rope"."""
    old, new = game.rules.sheets(before), game.rules.sheets(game.state)
    by_seat: dict[str, dict[str, None]] = {}
    for one in made:
        seat, key = one.seat, one.change.key
        told = str(one.change)
        if key in old.get(seat, {}) and key in new.get(seat, {}):
            told = f"{key} from {old[seat][key]:,} to {new[seat][key]:,}"
        by_seat.setdefault(seat, {})[told] = None
    return "; ".join(f"{possessive(seat)} {', '.join(told)}" for seat, told in by_seat.items())


_command = partial(Command, who=Who.MODERATOR)
RELEASE = _command(
    "release",
    r"release(?:\s+(confirm))?",
    release,
    "Send out the results that you were shown first.",
)
DOCKET = _command(
    "docket [clear]",
    r"docket(?:\s+(clear))?",
    docket,
    "See the cases and your rulings again, or start those afresh.",
    bare=False,
)
ADJUST = _command(
    "adjust SEAT KEY +N: REASON",
    r"adjust\s++([^:]{1,5000}?)\s*+(?::|\bbecause\b)\s*+(\S.*)",
    adjust,
    "Correct a sheet.",
    adds_up=True,
)
COMMANDS = (RELEASE, DOCKET, ADJUST)
