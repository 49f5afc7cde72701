"""A round under review: reminding its game master, and sending it out."""

from math import inf

from ...durations import HOUR
from ...store.models import Outbox, Round
from ..messages import Bundle, Notice, ToHost, ToMailbox, ToModerator, dockets, send, wording
from ..messages.reports import Report
from ..model import lifecycle
from ..model.docket import OpenDocket
from ..model.game import LoadedGame
from ..model.history import Seating, edits_of, log_of, table_rolls_of
from ..model.turns import Once
from . import closing
from .readings import WaitForChannels, unread_channels


def release(game: LoadedGame) -> None:
    """Publishes the round, with the rulings that can run."""
    notices = [entry.text for entry in log_of(game.round)]
    if game.open_seats:
        notices.append(wording.how_to_join(game))
    if game.state.outcome:  # No later report would list them.
        notices += map(str, table_rolls_of(game.round))
    edits = edits_of(game.round)
    lifecycle.release(game)
    closing.send_results(game, notices)
    for edit in edits:
        if isinstance(edit, Seating):  # A newcomer has had no opening yet.
            send(ToMailbox(game, game.seats[edit.seat]), Report(game, afresh=True))


def tend(game: LoadedGame) -> float | WaitForChannels:
    """Reminds the game master. After a round's length, the report goes out without them.

    Under `--review` it keeps waiting, and the host is told: nobody else knows of the round, so
    forgetting it would end the game. Returns when to look again.
    """
    closed, chief, settings = game.last_closed(), game.moderator, game.settings
    if not closed or not chief:
        return inf
    since = _told_at(game, closed)
    if since is None:
        return game.now + HOUR
    since = max(since, game.round.deadline_set_at)  # A new deadline starts the wait again.
    soon, late = since + settings.reminder_lead, since + settings.period
    if game.now >= late and not settings.review:
        if unread := unread_channels(game, late):  # A ruling may be lying in the mailbox.
            return unread
        _release_unasked(game)
        return game.now
    title, turn = f"Round {closed.number} awaits release", game.turn(chief)
    if game.now >= soon and turn.first_time(Once.REVIEW):
        send(ToModerator(game), _reminder(game, title, late))
    if game.now >= late and turn.first_time(Once.LATE_REVIEW):
        text = f"The moderator has not answered. To send it: pbp game do {game.name} release"
        send(ToHost(game.context, game.name), Notice(text, title=title))
    return min((time for time in (soon, late) if time > game.now), default=inf)


def _told_at(game: LoadedGame, closed: Round) -> float | None:
    """When the docket went out; None while an outage holds it up."""
    own = (Outbox.game_id == game.row.id) & Outbox.channel.in_(game.private_channels())
    mails = Outbox.select(Outbox.left_at).where(own, Outbox.created_at == closed.closed_at)
    times = [mail.left_at for mail in mails if mail.left_at is not None]
    return max([closed.closed_at or game.now, *times]) if len(times) == len(mails) else None


def _reminder(game: LoadedGame, title: str, late: float) -> Notice:
    docket = OpenDocket(game)
    if not docket.result.cases and not docket.waiting:
        return Notice('The players are waiting. Reply "release".', title=title)
    limit = f"Otherwise it goes out as it is on {game.settings.in_words(late)}."
    return Notice(
        f"The players are waiting. {dockets.still_open(docket)}".strip(),
        *dockets.what_waits(docket),
        'Reply with your rulings and "!release", or with "!docket" to see the cases again.',
        "" if game.settings.review else limit,
        title=title,
    )


def _release_unasked(game: LoadedGame) -> None:
    docket = OpenDocket(game)
    title = f"Round {docket.round.number} has gone out"
    news = Notice(
        "A round's length has passed, so I have sent the report out. Its open cases are marked as "
        'not ruled. To answer one still, use "!press SEAT: ..." and "!adjust".',
        title=title,
    )
    send(ToModerator(game), Bundle(news, dockets.left_out(docket), title=title))
    release(game)
