"""pbp play, which resolves scenarios and needs no configuration."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..errors import Refusal
from .app import Json, app


@app.command()
def play(
    scenarios: Annotated[list[str], typer.Argument(help="Scenario files, JSON or TOML.")],
    as_json: Json = False,
) -> None:
    """Resolve scenarios offline. Exits 1 if one does not end as it expects."""
    from ..kit import scenario

    failed = False
    for source in scenarios:
        written = scenario.load(Path(source))
        try:
            game = scenario.play(written)
        except Refusal as refusal:
            raise Refusal(f"{source}: {refusal}") from None
        if as_json:
            print(json.dumps({"source": source, "sheets": game.sheets, "skipped": game.skipped}))
        else:
            verdict = "as expected" if written.expect else "played"
            print(f"{source}: {'differs' if game.differences else verdict}")
            for line in game.skipped:
                print(f"  skipped: {line}")
            for seat, sheet in game.sheets.items():
                print(f"  {seat}: " + ", ".join(f"{key} {n:,}" for key, n in sheet.items()))
        for difference in game.differences:
            typer.echo(f"{source}: {difference}", err=True)
            failed = True
    raise typer.Exit(int(failed))
