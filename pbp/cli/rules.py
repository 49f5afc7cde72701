"""pbp rules list, new and test."""

from typing import Annotated

import typer

from .app import RULES_HELP, group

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
def new(
    name: Annotated[str, typer.Argument(help="The game's name, and its file's or folder's.")],
    starter: Annotated[
        str | None,
        typer.Option("--from", metavar="STARTER", help="Copy a rulebook: nation, god or story."),
    ] = None,
) -> None:
    """Write a small working game: a rulebook file with --from, or else a Python package."""
    import shlex
    import sys
    from pathlib import Path

    from ..kit import scaffold

    if starter is not None:
        path = scaffold.copy_starter(name, starter, Path())
        print(f"Wrote {path}. Change it in any text editor. To test it and watch it played:")
        print(f"  pbp rules test {path}")
        print(f"  pbp demo --rules {path}")
        return
    made = scaffold.create(name, Path()).name
    print(f"Wrote the folder {made}. To install the game beside pbp, test it and watch it played:")
    # This Python, because only its packages are found. Without "./", pip would look the name up.
    print(f"  {shlex.quote(sys.executable)} -m pip install -e ./{made}")
    print(f"  pbp rules test {made}")
    print(f"  pbp demo --rules {made}")


@commands.command()
def test(name: Annotated[str, typer.Argument(help=RULES_HELP)]) -> None:
    """Play random games, and check what the judge relies on. Exits 1 on a failure."""
    from textwrap import indent

    from .. import rulebooks, rulesets
    from ..kit import conformance

    if rulebooks.names_a_file(name):
        rules = rulesets.named(name)
        for remark in rules.remarks():
            print(remark)
        findings = conformance.examine_rulebook(rules)
    else:
        findings = conformance.examine(rulesets.find(name), name)
    shown = []
    for finding in findings:
        shown.append(finding)
        verdict = "ok"
        if finding.fault:
            verdict = "FAILED"
        elif finding.warning:
            verdict = "warned"
        print(f"{verdict:<6}  {finding.check}: {finding.promise}")
        if finding.fault:
            print(indent(f"{finding.fault}\nFix: {finding.fix}", " " * 8))
        elif finding.warning:
            print(indent(f"Warning: {finding.warning}\nFix: {finding.fix}", " " * 8))
    if rulebooks.names_a_file(name):
        print(f"\n{conformance.verdict_on_a_rulebook(shown)}")
    raise typer.Exit(int(any(finding.fault for finding in shown)))
