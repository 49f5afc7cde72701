"""pbp doctor: try each part of the installation, and say how to mend what fails."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import TemplateSyntaxError

from .. import config, rulesets, store
from ..api import counted
from ..channels.failures import connection_failure
from ..channels.login import Login
from ..channels.mail import open_mail_channel
from ..channels.maildir import open_maildir
from ..channels.round_trip import round_trip
from ..channels.smtp import SmtpSender
from ..config import Config, MailConfig
from ..errors import Refusal
from ..judge.audit import problems
from ..judge.inbound.vouching import why_not_vouched_for
from ..judge.model.game import LIVE
from ..messages import ChannelError
from ..reading import open_mail
from ..rendering import Renderer
from ..store import health, public_folder
from ..store.models import Game, db
from .doctor_threads import posts_found, threads_on

if TYPE_CHECKING:
    from ..channels.forums import Board

SMTP_PATIENCE = 30
"""Seconds. The daemon gives a slow server minutes, but here somebody is waiting."""
Check = Callable[[], Awaitable[str]]


async def examine(path: Path, send: bool = False, thread: str | None = None) -> bool:
    """Prints a line for each part, and returns whether all work. Only `send` sends a mail."""
    try:
        settings = config.load(path)
    except Refusal as refusal:
        print(f"FAIL configuration: {refusal}")
        return False
    print(f"ok   configuration: {path}")
    failed = {name for name, check in _checks(settings) if not await _passes(name, check)}
    if not await _threads_pass(settings, thread, failed):
        failed.add("threads")
    if settings.mail and not failed & {"database", "IMAP", "SMTP"}:
        health.forget_refused_login(health.MAIL_IN)
        health.forget_refused_login(health.MAIL_OUT)
    if not send:
        if settings.mail:
            print(
                "note No mail was sent. 'pbp doctor --send' sends one and waits for it to arrive."
            )
    elif failed & {"IMAP", "SMTP", "Maildir"}:
        print("note No mail was sent, since it could not have made the trip.")
    elif not await _passes("delivery", partial(_delivery, settings)):
        failed.add("delivery")
    if settings.site and (why := public_folder.why_unreadable(settings.site.folder)):
        print(f"note {why}")
    if settings.site and not settings.site.url:
        print("note Without a url in [site], reports do not link to the sites.")
    for note in notes_on(settings):
        print(f"note {note}")
    return not failed


def notes_on(settings: Config) -> Iterator[str]:
    """What the configuration lacks, or has to no purpose, though it works."""
    for name, board in settings.forums.items():
        if board.engine == "feed" and (board.user or board.password_file):
            yield (
                f"[forums.{name}]: A feed cannot log in or post, so user and password_file are "
                "not used. To have the judge post, name the board's own engine."
            )
    needed = {"[mail]": settings.mail, "host_address": settings.host_address}
    if missing := [name for name, given in needed.items() if not given]:
        yield f"Without {' and '.join(missing)}, failures are only logged; nobody is told."


async def _passes(name: str, check: Check) -> bool:
    try:
        print(f"ok   {name}: {await check()}", flush=True)
    except (Refusal, ChannelError, OSError) as error:
        print(f"FAIL {name}: {error}", flush=True)
        return False
    return True


def _checks(settings: Config) -> Iterator[tuple[str, Check]]:
    yield "database", partial(_database, settings)
    if settings.templates:
        yield "templates", partial(_templates, settings.templates)
    if settings.site:
        yield "site", partial(_site, settings, settings.site.folder)
    if settings.mail and settings.mail.maildir:
        yield "Maildir", partial(_maildirs, settings.mail, settings.mail.maildir)
    elif settings.mail:
        yield "IMAP", partial(_mailbox, settings.mail)
        yield "SMTP", partial(_smtp, settings.mail)
    for name in settings.forums:
        yield f"[forums.{name}]", partial(_board, settings, name)


async def _threads_pass(settings: Config, given: str | None, failed: set[str]) -> bool:
    """Shows the given thread, or else some games' threads on each board that works."""
    working = [name for name in settings.forums if f"[forums.{name}]" not in failed]
    threads = [given] if given else []
    if not given and "database" not in failed:
        threads = [thread for name in working for thread in threads_on(name)]
    passed = [
        await _passes(f"thread {thread}", partial(posts_found, settings, thread, working))
        for thread in threads
    ]
    return all(passed)


async def _database(settings: Config) -> str:
    store.connect(settings.database)
    if db.pragma("quick_check") != "ok":
        raise Refusal(
            f"{settings.database} is damaged; stop pbp and run 'pbp restore' with a backup."
        )
    with store.transaction():
        live = list(Game.select(Game.rules).where(LIVE))
    for rules in {game.rules for game in live}:
        rulesets.find(rules)
    if found := [*problems.unreachable_games(settings), *problems.full_disk(settings)]:
        raise Refusal(" ".join(found))
    return f"{settings.database}, with {counted(len(live), 'game')} in play"


async def _templates(folder: Path) -> str:
    files = sorted(folder.rglob("*.bbcode"))
    for file in files:
        try:
            Renderer().environment(None).compile(file.read_text("utf-8-sig"))
        except (TemplateSyntaxError, UnicodeError) as error:
            raise Refusal(f"Mend {file}, line {getattr(error, 'lineno', 1)}: {error}") from None
    return f"{len(files)} of your own"


async def _site(settings: Config, folder: Path) -> str:
    store.connect(settings.database)
    if found := list(problems.unwritten_sites(settings)):
        raise Refusal(" ".join([*found, "pbp tries again by itself, and at every start."]))
    return f"{folder} can be written"


async def _maildirs(mail: MailConfig, folders: config.Maildirs) -> str:
    open_maildir(folders.outbox)
    return f"{folders.inbox} and {folders.outbox}; {await _mailbox(mail)}"


async def _mailbox(mail: MailConfig) -> str:
    mailbox, _ = open_mail_channel(mail)
    try:
        return await mailbox.describe()
    finally:
        await mailbox.close()


async def _smtp(mail: MailConfig) -> str:
    assert mail.smtp
    sender = SmtpSender(mail, Login(mail))
    try:
        await asyncio.wait_for(sender.connect(), SMTP_PATIENCE)
    except TimeoutError as error:
        raise connection_failure("SMTP", mail.smtp, error) from None
    finally:
        await sender.close()
    return f"logged in at {mail.smtp}"


async def _delivery(settings: Config) -> str:
    mail = settings.mail
    if not mail:
        raise Refusal("There is no [mail] in the configuration, so no mail can be sent.")
    mailbox, sender = open_mail_channel(mail)
    try:
        trip = await round_trip(mailbox, sender, mail.address)
    finally:
        await mailbox.close()
        await sender.close()
    arrived = f"a mail to {mail.address} arrived after {trip.seconds:.1f} seconds"
    if trip.arrival.junk:
        return (
            f"{arrived}, but in the Junk folder. The judge's mail may land in the players' too; "
            "check SPF, DKIM and DMARC for its domain."
        )
    doubt = why_not_vouched_for(settings, open_mail(trip.arrival.raw))
    if mail.authserv_id and doubt:
        return f"{arrived}, in the inbox. {doubt}"
    return f"{arrived}, in the inbox"


async def _board(settings: Config, name: str) -> str:
    from ..channels.forums import open_board

    board = open_board(settings.forums[name])
    try:
        await board.check()
        for sentence in await board.advice():
            print(f"note [forums.{name}]: {sentence}", flush=True)
        messages = await _private_messages(board, settings, name)
    finally:
        await board.close()
    if not settings.forums[name].can_post:
        return (
            f"reached; without a login, posts are written to {settings.reports}. "
            "'pbp doctor --thread ADDRESS' shows what is found in a thread"
        )
    if not db.deferred:
        health.move_cursor(
            health.board_out(name), None
        )  # Lifts the ban on a password once refused.
    return f"logged in; {messages}"


async def _private_messages(board: "Board", settings: Config, name: str) -> str:
    """Says whether the judge can read and send them. It fails only if an organiser needs that."""
    from ..channels.forums.boxes import box_of

    box = box_of(board) if board.config.can_message else None
    if not box:
        return "it has no private messages that pbp can use, so secrets go by mail"
    try:
        await box.check()
    except ChannelError as error:
        if any(organiser.board == name for organiser in settings.all_organisers):
            raise
        return f"private messages do not work, so secrets need mail. {error}"
    return "private messages can be read and sent"
