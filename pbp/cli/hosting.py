"""Setting up and running: pbp init, login, doctor, systemd, run and verify."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..errors import Refusal
from .app import app, open_context


@app.command()
def init(
    cli: typer.Context,
    address: Annotated[str, typer.Option(help="The judge's own mailbox.")] = "judge@example.org",
    provider: Annotated[
        str | None, typer.Option(help="gmail, fastmail, microsoft or other.")
    ] = None,
) -> None:
    """Write a commented configuration."""
    from ..config import locate, mail_address
    from .starter import starter

    path = locate(cli.obj)
    if path.exists():
        raise Refusal(f"{path} exists already; edit it, or move it away first.")
    try:
        text = starter(mail_address(address), provider)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    step = "run 'pbp login'"
    if "mail-password" in text:
        (path.parent / "mail-password").touch(mode=0o600)
        step = f"put the mailbox's password in {path.parent / 'mail-password'}"
    print(f"Wrote {path}. Look it over, {step}, and then run 'pbp doctor'.")


@app.command()
def login(cli: typer.Context) -> None:
    """Obtain the OAuth2 refresh token for the judge's mailbox."""
    import asyncio

    from .. import config
    from ..channels.oauth import REDIRECT, Tokens
    from ..messages import ChannelError

    mail = config.load(config.locate(cli.obj)).mail
    if not mail or not mail.oauth:
        raise Refusal("The configuration has no [mail.oauth]; a password needs no login.")
    tokens = Tokens(mail.oauth, mail.ca_file)
    page, state, verifier = tokens.consent_page()
    print(f"Open this in any browser, and sign in as {mail.login}:\n\n{page}\n")
    print(f"The browser then fails to open a page at {REDIRECT}. That is as it should be.")
    print("If it shows an error instead, paste the error's code, such as AADSTS50194.")
    try:
        asyncio.run(tokens.redeem(typer.prompt("Paste that page's address"), state, verifier))
    except ChannelError as error:
        raise Refusal(str(error)) from None
    print(f"Saved the token in {mail.oauth.token_file}. Now run 'pbp doctor'.")


@app.command()
def doctor(
    cli: typer.Context,
    send: Annotated[
        bool,
        typer.Option("--send", help="Also mail the judge's own address, and see it arrive."),
    ] = False,
    thread: Annotated[
        str | None, typer.Option(help="Show the posts in this thread or saved page.")
    ] = None,
) -> None:
    """Try the configuration, the database, the mail servers and each board."""
    import asyncio

    from ..config import locate
    from .doctor import examine

    raise typer.Exit(not asyncio.run(examine(locate(cli.obj), send, thread)))


@app.command()
def systemd(
    cli: typer.Context,
    out: Annotated[Path, typer.Option(help="Where the units go, such as /etc/systemd/system.")],
    user: Annotated[str, typer.Option(help="The user who owns the installation.")] = "pbp",
) -> None:
    """Write the systemd service and timer, with this installation's paths."""
    from .. import config
    from ..store.public_folder import why_unreadable
    from .units import units

    path = config.locate(cli.obj)
    if not re.fullmatch(r"[\w.-]+", user):
        raise Refusal(f"'{user}' is not a user's name.")
    settings = config.load(path)
    written = units(settings, path, user)
    out.mkdir(parents=True, exist_ok=True)
    for name, text in written.items():
        (out / name).write_text(text, "utf-8")
    print(f"Wrote {', '.join(written)} in {out}. Start it with: systemctl enable --now pbp")
    if settings.site and (why := why_unreadable(settings.site.folder)):
        print(why)


@app.command()
def run(
    cli: typer.Context,
    once: Annotated[
        bool, typer.Option("--once", help="Do all that is waiting, then exit.")
    ] = False,
) -> None:
    """Read, judge and send, until stopped."""
    import asyncio

    from ..daemon import logs, service
    from ..daemon.database_thread import DatabaseThread
    from ..store.database import lock

    context = open_context(cli)
    logs.start(quiet=once)

    async def main() -> None:
        worker = DatabaseThread(context)
        try:
            if not once:
                await service.serve(worker)
            elif failures := await service.run_once(worker):
                raise Refusal("\n".join(dict.fromkeys(map(str, failures))))
            elif sys.stdout.isatty():
                print(_work_done(worker.judged, worker.delivered))
        finally:
            await worker.close()

    with lock(context.config.database, "run"):
        asyncio.run(main())


def _work_done(read: int, sent: int) -> str:
    from ..api import counted

    arrived = f"Read {counted(read, 'new message')}" if read else "Nothing new had arrived"
    return f"{arrived}; sent {counted(sent, 'message') if sent else 'nothing'}."


@app.command()
def verify(
    cli: typer.Context,
    name: Annotated[str, typer.Argument(help="A game's name, or the file of its public record.")],
) -> None:
    """Check every roll and replay every round. Exits 0 if all agree."""
    from pydantic import ValidationError

    from ..config import locate
    from ..errors import explain
    from ..judge.audit import verify as checking
    from ..judge.audit.record import Record, record_of_game
    from ..judge.model.game import game_named
    from ..textfiles import decode, read_bytes
    from .demo import NAME

    if Path(name).is_file() and Path(name).suffix:
        try:
            record = Record.model_validate_json(decode(read_bytes(Path(name))))
        except ValidationError as error:
            raise Refusal(f"{name} is not a game's record: {explain(error)}") from None
    else:
        beside = Path(NAME, "pbp.toml")
        if name == NAME and not cli.obj and not locate(None).exists() and beside.exists():
            cli.obj = beside
        open_context(cli)
        record = record_of_game(game_named(name), public=False)
    verdict = checking.verify(record)
    for note in verdict.notes:
        print(note)
    if verdict.faults:
        raise Refusal("\n".join(verdict.faults))
    print(f"{record.game}: {verdict}")
