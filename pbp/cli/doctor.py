"""pbp doctor: try each part of the installation, and say how to mend what fails."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

from jinja2 import TemplateSyntaxError

from .. import config, rulesets, store
from ..channels.imap import ImapMailbox
from ..channels.login import Login
from ..channels.maildir import open_maildir
from ..channels.smtp import SmtpSender
from ..config import Config, MailConfig
from ..errors import Refusal
from ..judge.model.game import LIVE
from ..messages import ChannelError
from ..rendering import Renderer
from ..store import health
from ..store.models import Game, db


async def examine(path: Path) -> bool:
    try:
        settings = config.load(path)
    except Refusal as refusal:
        print(f"FAIL configuration: {refusal}")
        return False
    print(f"ok   configuration: {path}")
    well = True
    for name, check in _checks(settings):
        try:
            print(f"ok   {name}: {await check()}", flush=True)
        except (Refusal, ChannelError, OSError) as error:
            print(f"FAIL {name}: {error}", flush=True)
            well = False
    if not settings.host_address or not settings.mail:
        print("note Without [mail] and host_address, failures are only logged; nobody is told.")
    return well


def _checks(settings: Config) -> Iterator[tuple[str, Callable[[], Awaitable[str]]]]:
    yield "database", partial(_database, settings)
    if settings.templates:
        yield "templates", partial(_templates, settings.templates)
    if settings.mail and settings.mail.maildir:
        yield "Maildir", partial(_maildirs, settings.mail.maildir)
    elif settings.mail:
        yield "IMAP", partial(_imap, settings.mail)
        yield "SMTP", partial(_smtp, settings.mail)
    for name in settings.forums:
        yield f"board {name}", partial(_board, settings, name)


async def _database(settings: Config) -> str:
    store.connect(settings.database)
    if db.pragma("quick_check") != "ok":
        raise Refusal(
            f"{settings.database} is damaged; stop pbp and run 'pbp restore' with a backup."
        )
    with store.transaction():
        live = list(Game.select(Game.rules, Game.board).where(LIVE))
    for rules in {game.rules for game in live}:
        rulesets.find(rules)
    for board in {game.board for game in live if game.board} - settings.forums.keys():
        raise Refusal(
            f"A game uses the board '{board}'; put [forums.{board}] back in the configuration."
        )
    return f"{settings.database}, with {len(live)} games in play"


async def _templates(folder: Path) -> str:
    files = sorted(folder.rglob("*.bbcode"))
    for file in files:
        try:
            Renderer().environment(None).compile(file.read_text("utf-8-sig"))
        except (TemplateSyntaxError, UnicodeError) as error:
            raise Refusal(f"Mend {file}, line {getattr(error, 'lineno', 1)}: {error}") from None
    return f"{len(files)} of your own"


async def _maildirs(folders: config.Maildirs) -> str:
    open_maildir(folders.inbox)
    open_maildir(folders.outbox)
    return f"{folders.inbox} and {folders.outbox}"


async def _imap(mail: MailConfig) -> str:
    mailbox = ImapMailbox(mail, Login(mail))
    try:
        idles = await mailbox.check()
    finally:
        await mailbox.close()
    return f"logged in at {mail.imap}; " + (
        "new mail is seen at once" if idles else "it has no IDLE, so it is polled"
    )


async def _smtp(mail: MailConfig) -> str:
    sender = SmtpSender(mail, Login(mail))
    try:
        await sender.connect()
    finally:
        await sender.close()
    return f"logged in at {mail.smtp}"


async def _board(settings: Config, name: str) -> str:
    from ..channels.forums import open_board

    board = open_board(settings.forums[name])
    try:
        await board.check()
    finally:
        await board.close()
    if not settings.forums[name].can_post:
        return f"reached; without a login, posts are written to {settings.reports}"
    if not db.deferred:
        health.move_cursor(
            health.board_out(name), None
        )  # Lifts the ban on a password once refused.
    return "logged in"
