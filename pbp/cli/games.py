"""pbp game ..."""

import json
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import Refusal, explain
from .app import RULES_HELP, Json, Name, as_text, group, open_context, printable

if TYPE_CHECKING:
    from ..config import Config
    from ..judge.model.settings import Settings
    from ..judge.seats.starting import Plan
    from ..messages import ThreadView

game = group("game", "Start games, look at them and moderate them.")


def _option(help: str, metavar: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False)


@game.command()
def new(
    cli: typer.Context,
    name: Name,
    player: Annotated[
        list[str], _option("A seat and its address, @account, bot or open.", "SEAT=WHO")
    ],
    rules: Annotated[str | None, _option(RULES_HELP, "NAME")] = None,
    preset: Annotated[str | None, _option("A set of options, such as tournament.", "NAME")] = None,
    scenario: Annotated[
        Path | None, _option("A file of options and starting sheets.", "FILE")
    ] = None,
    sheets: Annotated[
        Path | None, _option("A CSV or xlsx table of starting sheets, a row to a seat.", "FILE")
    ] = None,
    first_round: Annotated[
        int | None,
        typer.Option("--round", min=1, metavar="N", help="The first round of an adopted game."),
    ] = None,
    sets: Annotated[
        list[str] | None,
        _option("OPTION=VALUE, OPTION=@FILE or SEAT.FIELD=VALUE.", "KEY=VALUE", "--set"),
    ] = None,
    thread: Annotated[str | None, _option("The forum thread, or its feed.", "URL")] = None,
    moderator: Annotated[list[str] | None, _option("An address or @account.", "WHO")] = None,
    deadline: Annotated[str, typer.Option(help="A duration, 'friday 18:00', or none.")] = "7d",
    timezone: Annotated[str, typer.Option(help="For weekly deadlines, and dates in mail.")] = "UTC",
    grace: Annotated[
        str | None, _option("Time after the deadline. [default: 12h for a week]")
    ] = None,
    missed: Annotated[str, typer.Option(help="wait, pass or governor.")] = "governor",
    settle: Annotated[str, typer.Option(help="How long a doubtful post holds the round.")] = "30m",
    prose: Annotated[bool, typer.Option(help="Take clear orders from stories.")] = True,
    stories: Annotated[
        bool, _option("Carry players' stories into the reports.", None, "--stories")
    ] = False,
    sealed: Annotated[
        bool, _option("Take orders only by mail or private message.", None, "--sealed")
    ] = False,
    review: Annotated[
        bool, _option("Show the moderator each round's results first.", None, "--review")
    ] = False,
) -> None:
    """Start a game, and queue its opening messages."""
    from pydantic import ValidationError

    from .. import rulebooks, rulesets
    from ..judge.model.settings import Settings
    from ..judge.seats import starting
    from ..kit.scenario import Scenario, load

    context = open_context(cli)
    file = load(scenario) if scenario else Scenario()
    if not (ruleset := rules or file.rules):
        raise Refusal(f"Give --rules, one of: {', '.join(rulesets.names())}; or a rulebook.")
    if file.rounds or file.expect:
        raise Refusal(
            f"{scenario} has rounds to play; a new game takes only its options and start."
        )
    players = [_pair(text, "--player", "SEAT=ADDRESS") for text in player]
    usual = rulesets.named(ruleset)
    options, start = _assignments(sets or [], usual.options_type.model_fields)
    chosen = {"deadline": deadline, "timezone": timezone, "grace": grace, "missed": missed.lower()}
    flags = {
        "prose": options.pop("prose", prose),
        "stories": stories,
        "sealed": sealed,
        "review": review,
    }
    try:
        settings = Settings.model_validate(chosen | flags | {"settle": settle})
    except ValidationError as error:
        raise Refusal(f"Mend the option {explain(error)}") from None
    plan = starting.Plan(
        name,
        rulesets.configured(usual, preset or file.preset, file.options, options),
        players,
        rulesets.merged(file.start, start),
        first_round or file.round,
        moderator or (),
        thread,
        settings,
    )
    remarks = _adopt(plan, sheets) if sheets else []
    started = starting.create(context, plan, _look_at(context.config, thread) if thread else None)
    print(f"Created {name}, a game of {plan.rules.title}. {_about_the_deadline(settings)}")
    print("Nothing is sent until the judge runs: start the service, or use 'pbp run --once'.")
    if bots := [seat for seat, holder in started.seats.items() if holder.bot]:
        print(f"Bots play {', '.join(bots)}.")
    for remark in [*remarks, *(usual if rulebooks.of(usual) else plan.rules).remarks()]:
        print(remark)


def _about_the_deadline(settings: "Settings") -> str:
    from ..durations import in_words, seconds

    if settings.deadline == "none":
        return "Its rounds have no deadline."
    if ":" in settings.deadline:
        return f"Its weekly deadline is {settings.deadline} ({settings.timezone})."
    rounded = in_words(settings.period)
    length = rounded if seconds(rounded) == settings.period else settings.deadline
    return f"Each round has a deadline of {length}."


def _adopt(plan: "Plan", path: Path) -> list[str]:
    """Starts the plan's seats as a table has them, unless it sets them otherwise itself."""
    from .. import rulesets, sheet_tables, spreadsheets
    from ..judge.seats.starting import seat_names
    from ..textfiles import read_bytes

    state = rulesets.begin(plan.rules, seat_names(plan), {})
    grids = spreadsheets.grids_in(path.name, read_bytes(path, spreadsheets.LARGEST_FILE + 1))
    adopted = sheet_tables.adopt(plan.rules, state, path.name, grids)
    plan.start = rulesets.merged(adopted.start, plan.start)
    return [printable(remark) for remark in adopted.remarks]


def _pair(text: str, flag: str, shape: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise Refusal(f"Write {flag} as {shape}, not '{text}'.")
    return key.strip(), value.strip()


def _assignments(sets: list[str], option_names: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options, and the seats' starting fields."""
    import tomllib

    from ..rulesets import merged
    from ..textfiles import decode, read_bytes

    options: dict[str, Any] = {}
    start: dict[str, Any] = {}
    for text in sets:
        key, written = _pair(text, "--set", "OPTION=VALUE or SEAT.FIELD=VALUE")
        value: Any
        try:
            value = tomllib.loads(f"value = {written}")["value"]
        except tomllib.TOMLDecodeError:
            value = decode(read_bytes(Path(written[1:]))) if written[:1] == "@" else written
        path = key.split(".")
        for part in reversed(path):
            value = {part: value}
        if len(path) == 1 or path[0] in option_names:
            options = merged(options, value)
        else:
            start = merged(start, value)
    return options, start


def _look_at(config: "Config", thread: str) -> "ThreadView | None":
    """The thread as it stands, read as a guest: only the daemon may risk the login."""
    import asyncio

    from ..channels.forums import open_board
    from ..judge.seats.starting import board_of
    from ..messages import ChannelError

    async def read() -> "ThreadView":
        guest = {"user": None, "password_file": None}
        board = open_board(config.forums[board_of(config, thread)].model_copy(update=guest))
        try:
            return await board.read(thread, None)
        finally:
            await board.close()

    try:
        return asyncio.run(read())
    except ChannelError as error:
        typer.echo(
            f"The thread cannot be read as a guest, so 'pbp run' will try it: {error}\n"
            "On a board that has no login and cannot be fetched at all, the moderator can mail "
            "saved pages, or you can run 'pbp forum sync NAME --file PAGE'.",
            err=True,
        )
        return None


@game.command("list")
def list_games(cli: typer.Context, as_json: Json = False) -> None:
    """Every game, its round and whom it waits for."""
    from ..judge.audit.overview import summaries

    found = summaries(open_context(cli), with_titles=not as_json)
    if as_json:
        print(json.dumps(found))
        return
    if not found:
        print("There are no games yet; start one with 'pbp game new'.")
    for one in found:
        waiting = f", waiting for {', '.join(one['waiting_for'])}" if one["waiting_for"] else ""
        title = printable(one.get("title", one["rules"]))
        print(f"{one['name']}: {title}, round {one['round']}, {one['status']}{waiting}")


@game.command()
def show(cli: typer.Context, name: Name, as_json: Json = False) -> None:
    """A game's round, sheets and deadline. It shows no sealed order."""
    from ..judge.audit.overview import details
    from ..judge.messages import Medium, Viewer, views
    from ..judge.model.game import LoadedGame

    shown = LoadedGame.named(open_context(cli), name)
    if as_json:
        print(json.dumps(details(shown)))
    else:
        print(f"{shown.name}: {shown.rules.title}, {shown.status}")
        print(as_text(views.Status(shown).bbcode(Viewer.of(shown, Medium.TERMINAL))))


@game.command()
def orders(
    cli: typer.Context,
    name: Name,
    round: Annotated[
        int | None, _option("A round that has closed. [default: the open one]", "N")
    ] = None,
    as_json: Json = False,
) -> None:
    """How each seat's posts were read. It shows sealed orders."""
    from ..judge.audit.orders import orders_in_round
    from ..judge.model.game import LoadedGame

    found = orders_in_round(LoadedGame.named(open_context(cli), name), round)
    if as_json:
        shown = {
            seat: {"posted": turn.posted, "orders": turn.orders, "questions": turn.questions}
            for seat, turn in found.items()
        }
        print(json.dumps(shown))
        return
    for seat, turn in found.items():
        print(f"{seat}: {turn.heading}")
        for line in [*turn.orders, *(f"asked about: {order}" for order in turn.questions)]:
            print(f"  {printable(line)}")


@game.command("sheets")
def sheets_(
    cli: typer.Context,
    name: Name,
    out: Annotated[Path | None, _option("A file that ends in .csv or .xlsx.", "FILE")] = None,
) -> None:
    """Every seat's sheet as a table, secrets included. Without --out, it prints CSV."""
    from .. import sheet_tables, spreadsheets
    from ..judge.model.game import LoadedGame

    if out and out.suffix.lower() not in spreadsheets.SUFFIXES:
        raise Refusal(f"Give --out a name that ends in .csv or .xlsx, not '{out.name}'.")
    shown = LoadedGame.named(open_context(cli), name)
    rows = sheet_tables.table_of(shown.rules, shown.state)
    if out:
        out.write_bytes(spreadsheets.written(rows, out.name))
        print(f"Wrote {out}, with the sheets as they stand for round {shown.state.round}.")
    else:
        safe = [[c if isinstance(c, int) else printable(c) for c in row] for row in rows]
        typer.echo(spreadsheets.as_csv(safe).encode(), nl=False)


@game.command()
def report(
    cli: typer.Context,
    name: Name,
    round: Annotated[
        int | None, _option("The round whose results to print; 0 for the opening post.", "N")
    ] = None,
    part: Annotated[
        int | None, _option("Print this part of it, as a post that fits the game's board.", "N")
    ] = None,
) -> None:
    """Print the latest public report as BBCode, or a part of it that is ready to paste."""
    from ..judge.audit.overview import public_report
    from ..judge.model.game import LoadedGame
    from ..writing import dialect_of, in_one_piece, paste_ready

    shown = LoadedGame.named(open_context(cli), name)
    opened, dialect = public_report(shown, round), dialect_of(shown.board, shown.engine)
    whole = in_one_piece(opened.report, opened.mark, dialect)
    parts = paste_ready(opened.report, opened.mark, dialect).parts if shown.board else [whole]
    choices = "--part 1" if len(parts) == 1 else f"--part 1 to --part {len(parts)}"
    if part is None:
        print(whole)
        if parts != [whole]:
            print(
                f"The board cannot take this as it is. To paste it, use {choices}.", file=sys.stderr
            )
    elif 1 <= part <= len(parts):
        print(parts[part - 1])
        print(f"That is part {part} of {len(parts)}.", file=sys.stderr)
    else:
        raise Refusal(f"This report has no part {part}. Use {choices}.")


@game.command(context_settings={"ignore_unknown_options": True})  # As in "adjust ... -5".
def do(
    cli: typer.Context,
    name: Name,
    command: Annotated[list[str], typer.Argument(help="Any command of a post; try 'help'.")],
    seat: Annotated[str | None, _option("Give it as this seat's player.", "SEAT", "--as")] = None,
) -> None:
    """Run a moderator's command, such as 'extend 2d' or 'close round 3'."""
    from .. import rulebooks
    from ..judge.inbound import terminal

    line, files = " ".join(command).removeprefix("!"), {}
    if found := re.fullmatch(r"(?i)(amend(?:\s+confirm)?)\s+(?!confirm$)@?(.+)", line):
        line, files = found[1], rulebooks.files_on_disk(Path(found[2]))
    print(as_text(terminal.do(open_context(cli), name, line, seat, files)))
