"""The root command, and what the others share."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ..judge.desk import Desk

app = typer.Typer(
    help="A judge for play-by-post games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Json = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
Name = Annotated[str, typer.Argument(help="The game's name.")]


def group(name: str, help: str) -> typer.Typer:
    commands = typer.Typer(help=help, no_args_is_help=True, rich_markup_mode=None)
    app.add_typer(commands, name=name)
    return commands


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"pbp {version('pbp-judge')}")
        raise typer.Exit


@app.callback()
def root(
    context: typer.Context,
    config: Annotated[Path | None, typer.Option(help="Else $PBP_CONFIG, else ./pbp.toml.")] = None,
    version: Annotated[bool, typer.Option("--version", callback=_version, is_eager=True)] = False,
) -> None:
    context.obj = config


def open_desk(context: typer.Context) -> "Desk":
    """Reads the configuration and opens the database."""
    from .. import config, store
    from ..judge.desk import Desk

    settings = config.load(config.locate(context.obj))
    store.connect(settings.database)
    return Desk.of(settings, time.time())


def as_text(bbcode: str) -> str:
    from ..markup import parse_bbcode, to_text

    return to_text(parse_bbcode(bbcode))
