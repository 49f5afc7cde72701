"""Everything that is stuck, each in a sentence for the host."""

import shutil
from collections.abc import Iterator

from ... import rulesets
from ...config import Config
from ...durations import DAY, HOUR, MINUTE, in_words
from ...errors import Refusal
from ...store import boxes, database, health, inbox, outbox, public_folder, stale_sites, suspects
from ...store.models import Channel, Game, Inbox, Outbox, Seat
from ...store.statuses import OutboxStatus
from ..model import saved_pages, times
from ..model.context import Context
from ..model.game import LIVE, game_of_channel

LONGEST_QUEUEING = 5 * MINUTE
"""A daemon takes seconds over what is due. An SMTP server may take longer, and is then named."""
LONGEST_DEFERRAL = HOUR / 2
"""Greylisting is over sooner, and is no problem."""
LEAST_ROOM = 10_000_000
"""Bytes that should be free on the database's disk."""
_MOST_NAMED = 10


def problems(context: Context, channels: list[Channel]) -> list[str]:
    """What needs the host. `channels` are those that are in use."""
    return [
        *_channels(channels),
        *_games(),
        *unreachable_games(context.config),
        *_unheard_organisers(context.config),
        *_undecided(),
        *_refused(context),
        *_not_running(context, channels),
        *_behind(context, channels),
        *full_disk(context.config),
        *unwritten_sites(context.config),
        *_clock(context),
    ]


def _channels(channels: list[Channel]) -> Iterator[str]:
    for channel in channels:
        if channel.failing_since and not _is_read_from_pages(channel):
            yield f"{channel.name}: {channel.error or 'it is not being read.'}"


def _is_read_from_pages(channel: Channel) -> bool:
    game = game_of_channel(channel.name)
    return bool(game and saved_pages.stand_in(game))


def _last_sign_of_life(channel: Channel) -> float:
    """A thread that saved pages stand in for is never read, but it is tried again and again."""
    return float(channel.retry_at if _is_read_from_pages(channel) else channel.success_at or 0)


def _games() -> Iterator[str]:
    for game in Game.select(Game.name, Game.fault).where(Game.fault.is_null(False)):
        yield f"{game.name} is stuck: {game.fault}"
    for game in Game.select(Game.rules).where(LIVE).distinct():
        try:
            rulesets.find(game.rules)
        except Refusal as refusal:
            yield f"A game in play needs the rules '{game.rules}'. {refusal}"


def unreachable_games(config: Config) -> Iterator[str]:
    """Games in play whose board or mail the configuration lacks."""
    elsewhere = Game.board.is_null(False) & Game.board.not_in(list(config.forums))
    for game in Game.select(Game.name, Game.board).where(LIVE, elsewhere).limit(_MOST_NAMED):
        yield f"{game.name} uses the board '{game.board}'; add [forums.{game.board}]."
    if not config.mail:
        by_mail = Seat.select(Seat.game_id).where(Seat.address.is_null(False), ~Seat.retired)
        for game in Game.select(Game.name).where(LIVE, Game.id.in_(by_mail)).limit(_MOST_NAMED):
            yield f"{game.name} is played by mail; add [mail]."


def _unheard_organisers(config: Config) -> Iterator[str]:
    for board in sorted({one.board for one in config.all_organisers if one.board}):
        if why := boxes.get(board).why_off:
            yield f"The organisers on the board '{board}' cannot write to the judge. {why}"


def _undecided() -> Iterator[str]:
    count = inbox.count_aside()
    count += Outbox.select().where(Outbox.status == OutboxStatus.FAILED).count()
    if count:
        yield f"Messages that need a decision: {count}; see 'pbp queue list'."


def _refused(context: Context) -> Iterator[str]:
    """Messages that are being tried again, and hold up their thread, round or recipient."""
    about = (Outbox.id, Outbox.title, Outbox.destination, Outbox.note)
    is_flood_control = Outbox.due_at < Outbox.created_at + outbox.FIRST_RETRY
    holds_a_round = Outbox.left_at.is_null() & ~is_flood_control
    is_old = Outbox.left_at < context.now - LONGEST_DEFERRAL
    refused = Outbox.select(*about).where(outbox.PENDING, Outbox.note != "", holds_a_round | is_old)
    for row in refused.order_by(Outbox.id).limit(_MOST_NAMED):
        yield f"out-{row.id} ({row.title}, to {row.destination}) is refused: {row.note}"


def _not_running(context: Context, channels: list[Channel]) -> Iterator[str]:
    path, is_daemon = context.config.database, bool(health.get(health.DAEMON).cursor)
    is_running = database.is_running(path)
    for work in suspects.hanging_or_fatal(path):
        state = "hangs on" if is_running else "died while it worked on"
        yield f"pbp {state} {work}. If that happens twice, it is set aside."
    if not Game.select().where(LIVE).exists():
        return
    # A timer may run as seldom as it likes, so it gets a day.
    lately = context.now - (3 * context.config.slowest_poll + 10 * MINUTE if is_daemon else DAY)
    if is_daemon and not is_running:
        yield "The daemon has stopped; is 'pbp run' running?"
    elif all(_last_sign_of_life(channel) < lately for channel in channels):
        yield "Nothing has been read lately; is 'pbp run' running?"
    else:
        for channel in channels:
            is_silent = channel.success_at and channel.success_at < lately
            if is_silent and health.is_read(channel.name) and not channel.failing_since:
                yield f"{channel.name}: it has not been read lately."


def _behind(context: Context, channels: list[Channel]) -> Iterator[str]:
    """Work that is due and is not being done, though nothing has failed."""
    now, mail = context.now, context.config.mail
    overdue = now - (LONGEST_QUEUEING if health.get(health.DAEMON).cursor else DAY)
    first = Inbox.select(Inbox.id, Inbox.received_at).where(inbox.NEW).order_by(Inbox.id).first()
    if first and first.received_at < overdue:
        yield f"in-{first.id} has waited {in_words(now - first.received_at)} to be judged."
    failing = {channel.name for channel in channels if channel.failing_since}
    for name in sorted(set(outbox.channels_waiting()) - failing):
        is_mail = name == health.MAIL_OUT
        for row in outbox.due(name, now, 1):
            if is_mail and mail and mail.per_day and outbox.mails_sent(now - DAY) >= mail.per_day:
                yield f"Mail waits, since the limit of {mail.per_day} a day (per_day) is reached."
            elif max(row.due_at, health.get(name).success_at or 0) < overdue:
                yield f"{name}: out-{row.id} has waited {in_words(now - row.due_at)} to be sent."


def full_disk(config: Config) -> Iterator[str]:
    free = shutil.disk_usage(config.database.parent).free
    if free < LEAST_ROOM:
        yield f"The database's disk is full, or nearly: {free // 1000:,} kB are free."


def unwritten_sites(config: Config) -> Iterator[str]:
    """What keeps the sites from being written. The daemon's user may be allowed less than ours."""
    if not config.site:
        return
    if error := health.get(health.SITE).error:
        yield error
    elif why := public_folder.why_unwritable(config.site.folder, config.database):
        yield f"No site can be written. {why}"
    failing = stale_sites.failing()
    yield from (channel.error for channel in failing[:_MOST_NAMED])
    if len(failing) > _MOST_NAMED:
        yield f"The sites of {len(failing) - _MOST_NAMED:,} more games cannot be written."


def _clock(context: Context) -> Iterator[str]:
    if times.latest_work() > context.now + HOUR:
        yield "pbp last worked at a time that is still to come; check this machine's clock."
