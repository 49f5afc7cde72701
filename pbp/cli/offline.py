"""Commands that need no configuration: pbp check and pbp play."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import Refusal
from .app import Json, app

if TYPE_CHECKING:
    from ..reading import Reader, Reading


@app.command()
def check(
    files: Annotated[
        list[str], typer.Argument(help="Mails (.eml), feeds (.xml), pages (.html) or text.")
    ],
    rules: Annotated[str, typer.Option(help="The ruleset.")],
    seats: Annotated[
        str | None, typer.Option(help="The game's seats, with commas between.")
    ] = None,
    seat: Annotated[str | None, typer.Option(help="Whose posts they are.")] = None,
    as_json: Json = False,
) -> None:
    """Show what the judge would read in some posts. Nothing is stored."""
    from .. import rulesets
    from ..reading import Reader

    game = rulesets.configure(rules)
    names = [name.strip() for name in seats.split(",")] if seats else game.sample_seats
    state = rulesets.begin(game, names, {})
    own = rulesets.seat_named(seat or names[0], state.seats)
    reader = Reader(game.grammar(game.view(state, own), own), own, state.seats)
    for source in files:
        for identity, author, reading in _readings(reader, Path(source)):
            found = {
                "source": source,
                "id": identity,
                "author": author,
                "automatic": reading.automatic,
                "text": reading.text,
                "orders": [order.text for order in reading.orders],
                "questions": [question.order.text for question in reading.questions],
                "problems": [str(problem) for problem in reading.problems],
                "sheet": reading.sheet,
            }
            print(json.dumps(found) if as_json else _in_words(found, reading))


def _readings(reader: "Reader", path: Path) -> Iterator[tuple[str, str, "Reading"]]:
    from ..reading import open_mail, read_mail, read_post, read_thread_post
    from ..textfiles import decode, read_bytes

    data, kind = read_bytes(path), path.suffix.lower()
    if kind == ".eml":
        mail = open_mail(data)
        yield mail.message_id, mail.sender, read_mail(reader, mail)
    elif kind in (".xml", ".rss", ".atom", ".html", ".htm"):
        from ..channels.forums import read_saved
        from ..messages import ChannelError

        try:
            posts = read_saved(data, is_feed=not kind.startswith(".htm"))
        except ChannelError as error:
            raise Refusal(f"{path}: {error}") from None
        for post in posts:
            yield post.id, post.author, read_thread_post(reader, post)
    else:
        yield path.name, "", read_post(reader, decode(data))


def _in_words(found: dict[str, Any], reading: "Reading") -> str:
    lines = [f"order: {order}" for order in found["orders"]]
    lines += [f"ask: {question.order} ({question.why})" for question in reading.questions]
    lines += [f"problem: {problem}" for problem in found["problems"]]
    lines += [f"not taken: {problem}" for problem in reading.passed]
    lines += [f"cancel: {cancel.source}" for cancel in reading.cancels]
    lines += [f"command: {command}" for command in reading.commands]
    lines += [f"{key}: {value}" for key, value in reading.traits.items()]
    if reading.sheet:
        lines.append("sheet: " + ", ".join(f"{key} {n:,}" for key, n in reading.sheet.items()))
    lines = lines or ["automatic mail" if reading.automatic else "no orders"]
    heading = "{source}: {id}, by {author}".format(**found) if found["author"] else found["source"]
    return "\n  ".join([heading, *lines])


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
