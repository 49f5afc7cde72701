"""Scaffolded games, changed at will and imported without being installed."""

import re
import sys
from importlib import import_module
from itertools import count
from pathlib import Path

from pbp.kit import conformance, scaffold

DOCS = Path(__file__).parents[2] / "docs"
_numbers = count(1)


def load(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    package = next(folder.glob("pbp_game_*")).name
    sys.modules.pop(package, None)  # Another test may have made a game of this name.
    return import_module(package).Game


def altered(parent, monkeypatch, *replacements, **templates):
    """The scaffold's game, with each (old, new) replaced in its source, and with more templates."""
    folder = scaffold.create(f"altered {next(_numbers)}", parent)
    source = next(folder.glob("pbp_game_*/__init__.py"))
    text = source.read_text()
    for old, new in replacements:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    source.write_text(text)
    for name, template in templates.items():
        (source.parent / "templates" / f"{name}.bbcode").write_text(template)
    return load(folder, monkeypatch)


def faults(game, name=None):
    """What each check has against the game, even if it only warns."""
    findings = list(conformance.examine(game, name))
    assert findings
    return {f.check: f.fault or f.warning for f in findings if f.fault or f.warning}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.S | re.M)


def read(page):
    return (DOCS / page).read_text("utf-8")
