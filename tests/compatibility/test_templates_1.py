"""A host's copies of the released templates, each beside today's and all together."""

import re
import shutil
import tarfile
from functools import cache
from pathlib import Path
from random import Random

import pytest
from jinja2 import FileSystemBytecodeCache

from pbp import rulesets
from pbp.api import Brief, Dice
from pbp.kit.pages import judged_pages
from pbp.kit.trials import Step
from pbp.markup import parse_bbcode, to_text
from pbp.rendering import Renderer

RELEASED = Path(__file__).with_name("templates-1.tar.gz")
GAMES = ("four-islands", "lerth", "arps")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(RELEASED) as archive:
        archive.extractall(folder, filter="data")
    return folder


@cache
def pages_of(name):
    """The rules, and every page of the first round in which bots fight, for a side and for all."""
    rules = rulesets.configure(name)
    state = rules.setup(list(rules.sample_seats))
    while True:
        brief = Brief(rules.areas, [], False, Random(state.round))
        views = {seat: rules.view(state, seat) for seat in state.due}
        orders = {s: [a.order for a in rules.advise(views[s], s, brief)] for s in state.due}
        result = rules.resolve(state, orders, Dice(b"secret", orders))
        if battles := [event for event in result.events if event.kind == "battle"]:
            step = Step(type(rules), rules.options, "", state, orders, b"secret", result)
            seats = (battles[0].seats[0], None)
            return rules, [page for seat in seats for page in judged_pages(rules, step, seat)]
        state = result.state


def copied(released, folder, game, names):
    """Copies the templates that a game had, as a host would."""
    (folder / game).mkdir(parents=True)
    for source in ("common", game):
        for file in (released / source).iterdir():
            if file.stem in names:
                shutil.copy(file, folder / game)
    return Renderer(folder)


@pytest.mark.parametrize("game", GAMES)
def test_each_copy_renders_beside_todays_templates(released, tmp_path, game):
    rules, pages = pages_of(game)
    names = sorted(
        {file.stem for source in ("common", game) for file in (released / source).iterdir()}
    )
    compiled = FileSystemBytecodeCache(tmp_path)  # Today's templates are the same beside each copy.
    for n, chosen in enumerate([names, *([name] for name in names)]):
        renderer = copied(released, tmp_path / str(n), game, chosen)
        renderer.environment(type(rules)).bytecode_cache = compiled
        for template, page in pages:
            assert renderer.render(rules, template, page), (chosen, template)


@pytest.mark.parametrize("game", GAMES)
def test_a_copied_report_still_has_the_players_orders_and_battle(released, tmp_path, game):
    rules, pages = pages_of(game)
    page = next(page for template, page in pages if template == "report")
    bbcode = copied(released, tmp_path, game, ["report"]).render(rules, "report", page)
    report = re.sub(r"\s+", " ", to_text(parse_bbcode(bbcode)))
    assert page.mine[0].text in report
    assert [line for line in page.orders[page.seat] if line["text"] not in report] == []
