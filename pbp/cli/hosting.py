"""pbp init, run and verify."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import Refusal
from .app import app, open_desk


@app.command()
def init(context: typer.Context) -> None:
    """Write a commented configuration."""
    from ..config import locate
    from .starter import starter

    path = locate(context.obj)
    if path.exists():
        raise Refusal(f"{path} exists already; edit it, or move it away first.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(starter(), "utf-8")
    (path.parent / "mail-password").touch(mode=0o600)
    print(f"Wrote {path}. Fill it in, and put the mailbox's password in mail-password beside it.")


@app.command()
def run(
    context: typer.Context,
    once: Annotated[
        bool, typer.Option("--once", help="Do all that is waiting, then exit.")
    ] = False,
) -> None:
    """Read, judge and send, until stopped."""
    import asyncio

    from ..daemon import logs, service
    from ..daemon.office import Office
    from ..store.database import lock

    desk = open_desk(context)
    logs.start(quiet=once)

    async def main() -> None:
        office = Office(desk)
        try:
            if not once:
                await service.serve(office)
            elif failures := await service.run_once(office):
                raise Refusal("\n".join(dict.fromkeys(map(str, failures))))
        finally:
            await office.close()

    with lock(desk.config.database, "run"):
        asyncio.run(main())


@app.command()
def verify(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="A game's name, or the file of its public record.")],
) -> None:
    """Check every roll and replay every round. Exits 0 if all agree."""
    from pydantic import ValidationError

    from ..config import locate
    from ..errors import explain
    from ..judge import verify as checking
    from ..judge.table import game_named
    from ..textfiles import decode, read_bytes
    from .demo import NAME

    if Path(name).is_file() and Path(name).suffix:
        try:
            record = checking.Record.model_validate_json(decode(read_bytes(Path(name))))
        except ValidationError as error:
            raise Refusal(f"{name} is not a game's record: {explain(error)}") from None
    else:
        beside = Path(NAME, "pbp.toml")
        if name == NAME and not context.obj and not locate(None).exists() and beside.exists():
            context.obj = beside
        open_desk(context)
        record = checking.record_of_game(game_named(name))
    verdict = checking.verify(record)
    for note in verdict.notes:
        print(note)
    if verdict.faults:
        raise Refusal("\n".join(verdict.faults))
    print(
        f"{record.game}: {verdict.replayed} rounds replayed and {verdict.rolls:,} rolls checked. All agree."
    )
