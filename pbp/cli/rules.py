"""pbp rules list, new and test."""

from typing import Annotated

import typer

from .app import group

commands = group("rules", "List the installed games, make a new one, or test one.")


@commands.command("list")
def list_() -> None:
    """Show the installed games and their presets."""
    from .. import rulesets
    from ..errors import Refusal

    names = rulesets.names()
    for name in names:
        try:
            rules = rulesets.find(name)
            presets = f" (presets: {', '.join(rules.presets)})" if rules.presets else ""
            about = f"{rules.title}, version {rules.version}{presets}"
        except Refusal as refusal:  # One broken package must not hide the other games.
            about = str(refusal)
        print(f"{name:<{max(map(len, names))}}  {about}")


@commands.command()
def new(name: Annotated[str, typer.Argument(help="The ruleset's name, and its folder's.")]) -> None:
    """Write a small working game, as an installable package in a new folder."""
    import shlex
    import sys
    from pathlib import Path

    from ..kit import scaffold

    made = scaffold.create(name, Path()).name
    print(f"Wrote the folder {made}. To install the game beside pbp, test it and watch it played:")
    # This Python, because only its packages are found. Without "./", pip would look the name up.
    print(f"  {shlex.quote(sys.executable)} -m pip install -e ./{made}")
    print(f"  pbp rules test {made}")
    print(f"  pbp demo --rules {made}")


@commands.command()
def test(name: Annotated[str, typer.Argument(help="The ruleset; see 'pbp rules list'.")]) -> None:
    """Play random games, and check what the judge relies on. Exits 1 on a failure."""
    from textwrap import indent

    from .. import rulesets
    from ..kit import conformance

    failed = False
    for finding in conformance.examine(rulesets.find(name), name):
        verdict = "ok"
        if finding.fault:
            verdict, failed = "FAILED", True
        elif finding.warning:
            verdict = "warned"
        print(f"{verdict:<6}  {finding.check}: {finding.promise}")
        if finding.fault:
            print(indent(f"{finding.fault}\nFix: {finding.fix}", " " * 8))
        elif finding.warning:
            print(indent(f"Warning: {finding.warning}\nFix: {finding.fix}", " " * 8))
    raise typer.Exit(int(failed))
