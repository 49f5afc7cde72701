"""Taking a game elsewhere: pbp game export, import, record and archive."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import Refusal
from .app import Name, open_context
from .games import game


@game.command()
def export(
    cli: typer.Context,
    name: Name,
    file: Path,
    move: Annotated[bool, typer.Option("--move", help="Stop playing it here.")] = False,
    to: Annotated[str | None, typer.Option(help="With --move, the new judge's address.")] = None,
) -> None:
    """Write one game, secrets and all, for another host to import."""
    from ..config import mail_address
    from ..judge.model.game import game_named
    from ..judge.seats.moving import move_out
    from ..store import stale_sites
    from ..store.transfer import export_game

    context = open_context(cli)
    if file.exists():
        raise Refusal(f"{file} exists already; name a new file.")
    if to and not move:
        raise Refusal("--to goes with --move.")
    try:
        address = mail_address(to) if to else None
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    if move:
        move_out(context, name, file, address)
        if context.config.site:  # A game that has left is never woken again.
            stale_sites.mark(game_named(name).name)
    else:
        export_game(game_named(name), file)
    print(f"Wrote {file}. It holds addresses, keys and secrets, so keep it private.")
    if move:
        print("The game is no longer played here. Import the file at its new host.")


@game.command("import")
def import_(cli: typer.Context, file: Path) -> None:
    """Add an exported game to this installation."""
    from ..judge.audit.problems import unreachable_games
    from ..judge.seats.moving import move_in

    context = open_context(cli)
    name, was_moved = move_in(context, file)
    print(f"Imported {name}.")
    for problem in unreachable_games(context.config):
        print(problem)
    if not was_moved:
        print("It was exported without --move, so make sure that its old host no longer runs it.")


@game.command()
def record(cli: typer.Context, name: Name) -> None:
    """Print the public record as JSON, which anyone can check with 'pbp verify FILE'."""
    from ..judge.audit.record import record_of_game
    from ..judge.model.game import game_named

    open_context(cli)
    print(record_of_game(game_named(name)).model_dump_json())


@game.command()
def archive(
    cli: typer.Context,
    name: Name,
    out: Annotated[Path, typer.Option(help="The site's folder.")],
) -> None:
    """Write the game as a static site: every report, the maps and charts."""
    from ..judge.audit.archive import site
    from ..judge.model.game import LoadedGame
    from ..store import public_folder
    from ..store.models import db

    context, place = open_context(cli), out.resolve()
    with db.atomic():  # It only reads, and sees no round that the daemon closes meanwhile.
        pages = site(LoadedGame.named(context, name))
        try:
            with public_folder.opened(place.parent, place.name) as folder:
                for file, content in pages:
                    folder.write(file, content)
        except OSError as error:
            raise Refusal(f"Cannot write in {out}: {error.strerror}.") from None
    print(f"Wrote {out / 'index.html'}.")
