"""The bundled games pass, and a game that breaks a promise fails the check that is named for it."""

import re

import pytest

from pbp import rulesets
from pbp.kit import conformance
from pbp.kit import faults as faults_module
from pbp.kit.faults import Fault
from pbp.kit.trials import play_trials
from tests.kit.games import altered, faults

CHECKS = {check.name: check for check in conformance.CHECKS}
PLAY = "        self.buying(round)\n"
LAST = "        self.victory(round)\n"
STATE = "    sheets: dict[str, Sheet]\n"
PRESETS = '{"long": {"rounds": 15}}'
NO_PRESETS = (PRESETS, "{}")


def on_play(line):
    return PLAY, f"        {line}\n{PLAY}"


def on_close(line):
    return LAST, f"{LAST}        {line}\n"


def method(signature, *lines):
    body = "".join(f"        {line}\n" for line in lines)
    return "    def sheets(", f"    def {signature}:\n{body}\n    def sheets("


def field(line):
    return STATE, f"{STATE}    {line}\n"


@pytest.mark.parametrize("name", rulesets.names())
def test_every_bundled_game_conforms(name):
    assert faults(rulesets.find(name), name) == {}


UNPLAYABLE = {
    "no title": ("declaration", "has no title", ("    title =", "    heading =")),
    "no sheets": ("declaration", "has no sheets", ("def sheets(", "def numbers(")),
    "required option": ("declaration", "'rounds' has no default", ("Int = 8", "Int")),
    "capital preset": ("declaration", "preset 'Long'", ('"long"', '"Long"')),
    "unknown sample preset": (
        "declaration",
        "no preset 'short'",
        (PRESETS, f'{PRESETS}\n    sample_preset = "short"'),
    ),
    "bad preset": ("play", "preset long raised .*'turns'", ('"rounds": 15', '"turns": 15')),
    "raises on an order": (
        "play",
        r'resolving .*"[^"]*rob .* raised KeyError at .*__init__.py:\d+',
        ('jobs[seat].word("rival")', 'jobs[seat].args["victim"]'),
    ),
    "raises late in a preset": (
        "play",
        "round 12 of game 1 under the preset long.*ZeroDivisionError",
        on_close("1 / (round.state.round - 12)"),
    ),
    "raises in a preview": (
        "play",
        "previewing .*ZeroDivisionError",
        on_play("1 / (not round.previewing)"),
    ),
    "overflows": (
        "play",
        "OverflowError",
        on_play('[len(range(order.number("count"))) for _, order in round.given("buy")]'),
    ),
    "nobody due": ("play", r"`due` is \[\]", on_close("round.state.due = []")),
    "a new seat with no sheet": (
        "play",
        "trying `add_seat` raised KeyError",
        method(
            "add_seat(self, state, seat)",
            'return state.model_copy(update={"seats": [*state.seats, seat], "due": [seat]})',
        ),
    ),
    "a new name that leaves the sheet behind": (
        "play",
        "renaming Willow to Marigold changed its sheet",
        method(
            "rename_seat(self, state, old, new)",
            'return state.model_copy(update={"seats": [*state.seats[:-1], new]})',
        ),
    ),
    "a field that cannot be edited": (
        "play",
        "trying `editable_fields` raised KeyError",
        method("editable_fields(self, view, seat)", 'return {"pears": 0}'),
        ("        state = state.clone()\n", '        fields["apples"]\n'),
    ),
    "raises on a trait": (
        "play",
        "Setting up .*KeyError",
        ("    State,\n", "    State,\n    Trait,\n"),
        ('"Ladders")])', '"Ladders")], [Trait("motto", ["motto"])])'),
        ("        state = state.clone()\n", '        fields["apples"]\n'),
    ),
}


@pytest.mark.parametrize("case", UNPLAYABLE)
def test_a_game_that_cannot_be_played_is_checked_no_further(case, tmp_path, monkeypatch):
    check, said, *replacements = UNPLAYABLE[case]
    *passed, last = conformance.examine(altered(tmp_path, monkeypatch, *replacements))
    assert last.check == check and re.search(said, last.fault) and last.fix
    assert not any(finding.fault for finding in passed)


def test_the_name_must_be_the_entry_points(tmp_path, monkeypatch):
    assert "installed as 'other'" in faults(altered(tmp_path, monkeypatch), "other")["declaration"]


def test_an_endless_round_is_a_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(faults_module, "PATIENCE", 0.5)
    game = altered(tmp_path, monkeypatch, on_play("while True: round.state.round += 1"))
    assert re.search(r"did not end at .*__init__.py:\d+", faults(game)["play"])


BROKEN = {
    "view changes the state": (
        "purity",
        "`view` changed its input: state.sheets.Hazel.apples",
        method("view(self, state, seat)", 'state.sheets["Hazel"].apples = 0', "return state"),
    ),
    "play changes the options": (
        "purity",
        "`play` changed its input: options.ladder_price",
        on_close("self.options.ladder_price += 1"),
    ),
    "play changes an order": (
        "purity",
        "`play` changed its input: orders",
        on_close('[order.args.clear() for _, order in round.given("buy")]'),
    ),
    "a new seat changes the state": (
        "purity",
        "`add_seat` changed its input",
        method("add_seat(self, state, seat)", "state.seats.append(seat)", "return state"),
    ),
    "tuple in the state": (
        "storage",
        r"the state changed it: spot is \(1, 2\), and then \[1, 2\]",
        field("spot: Any = None"),
        on_close("round.state.spot = (1, 2)"),
    ),
    "private field": (
        "storage",
        "lost a private",
        field("_memo: int = 0"),
        on_close("round.state._memo = 1"),
    ),
    "infinity in the options": (
        "storage",
        "storing the options",
        ("    rounds: P", '    limit: float = float("inf")\n    rounds: P'),
    ),
    "number keys in an event": (
        "storage",
        "event changed it: data.odds",
        on_close('round.tell("Odds.", odds={1: 2})'),
    ),
    "tuple in an order": (
        "storage",
        "order",
        ('grammar.order("pick")', 'Order("pick", {"row": ("a",)}, "pick")'),
    ),
    "other randomness": (
        "repeatability",
        "a replay differs: events",
        on_close('round.tell(__import__("os").urandom(8).hex())'),
    ),
    "a case by other randomness": (
        "repeatability",
        "a replay differs: cases",
        on_close(
            '[round.refer(*o, __import__("os").urandom(8).hex()) for o in round.given("pick")]'
        ),
    ),
    "a hidden roll by other randomness": (
        "repeatability",
        "a replay differs: hidden rolls",
        on_close('round.dice.hidden.roll(__import__("secrets").randbits(60) + 1)'),
    ),
    "memory between rounds": (
        "repeatability",
        "a replay differs",
        on_close('self.n = getattr(self, "n", 0) + 1; round.tell(str(self.n))'),
    ),
    "order of a set": (
        "repeatability",
        "in a new process differs",
        on_close('round.tell("".join(set("abcdefghijklmnopqrstuvwxyz")))'),
    ),
    "unseeded bot": (
        "repeatability",
        "other advice",
        ("count=count, thing", 'count=__import__("secrets").randbits(60) + 1, thing'),
    ),
    "first come, first served": (
        "posting order",
        "posts in reverse",
        method(
            "resolve(self, state, orders, dice)",
            "round = Round(state.clone(), orders, dice)",
            "self.play(round)",
            "round.state.round += 1",
            "return round",
        ),
    ),
    "change not booked": (
        "ledger",
        "Rowan's ladders went from",
        on_close('round.state.sheets["Rowan"].ladders += 1'),
    ),
    "booked under no key": (
        "ledger",
        r"Rowan's pears went from 0 to 0, but its ledger lines add up to \+2",
        on_close('round.book("Rowan", "pears", 2, "a windfall")'),
    ),
    "fraction on a sheet": (
        "ledger",
        "share is 0.5",
        ("{seat: sheet.model_dump() for", '{seat: {"share": 0.5} | sheet.model_dump() for'),
    ),
    "bot invents a name": ("reading", '"buy 1 barrow"', ('thing="ladder"', 'thing="barrow"')),
    "bot respells a name": ("reading", r"args\[0\].thing", ('thing="ladder"', 'thing="Ladder"')),
    "order that a post takes for markup": (
        "reading",
        "post of .*shout",
        ("    State,\n", "    State,\n    Text,\n"),
        ("forms = [\n", 'forms = [Form("shout", [Text("what", default="a [b]loud[/b] cry")]),\n'),
    ),
    "warlike governor": ("peace", 'has "rob', ("and not brief.peaceful ", "")),
    "picture that is no PNG": (
        "templates",
        "not a PNG",
        ("    State,\n", "    State,\n    Picture,\n"),
        method("pictures(self, view)", 'return [Picture("map.png", b"GIF89a", "Map")]'),
    ),
    "hidden dice that are not declared": (
        "secrets",
        "hidden dice were rolled",
        on_close("round.dice.hidden.roll(6)"),
    ),
    "dice that are denied": (
        "answers",
        "dice were rolled",
        method("rolls_dice(self)", "return False"),
    ),
    "two topics of one name": (
        "answers",
        'two topics are named "goal"',
        ('[Topic("goal", goal), ', '[Topic("goal", goal), Topic("Goal", goal), '),
    ),
    "a price that is on no sheet": (
        "answers",
        "has a price in pears",
        ('price={"apples": price}', 'price={"pears": price}'),
    ),
    "a forecast by chance": (
        "answers",
        "gave two answers",
        method(
            "forecast_fights(self, view, seat, orders, against=None)",
            "from random import random",
            "return [str(random())]",
        ),
    ),
}
BROKEN_TEMPLATES = {
    "unknown variable": ("templates", r"guide.bbcode:2: 'pears' is", "guide", "\n{{ pears }}"),
    "syntax of an unused one": ("templates", "Loading spare", "spare", "{% if %}"),
    "only for the public": (
        "templates",
        "for the public",
        "standings",
        "{{ sheets[seat].apples }}",
    ),
    "only at the end": ("templates", "'pears' is", "honours", "{{ pears }}"),
    "only in a receipt": ("templates", "receipt.bbcode for Hazel", "doubts", "{{ events }}"),
    "only with rulings": (
        "templates",
        "with rulings for Hazel",
        "rulings",
        '{% for event in events if event.kind == "aside" %}{{ pears }}{% endfor %}',
    ),
    "long sheet": ("first screen", r"the report for \w+ has \d\d lines", "sheet", "line\n" * 40),
}


def fault_of(check, game):
    with pytest.raises(Fault) as caught:
        CHECKS[check].run(play_trials(game))
    return str(caught.value)


@pytest.mark.parametrize("case", BROKEN)
def test_broken_rules_fail_their_check(case, tmp_path, monkeypatch):
    check, said, *replacements = BROKEN[case]
    game = altered(tmp_path, monkeypatch, NO_PRESETS, *replacements)
    assert re.search(said, fault_of(check, game))


@pytest.mark.parametrize("case", BROKEN_TEMPLATES)
def test_broken_templates_fail_their_check(case, tmp_path, monkeypatch):
    check, said, name, text = BROKEN_TEMPLATES[case]
    game = altered(tmp_path, monkeypatch, NO_PRESETS, **{name: text})
    assert re.search(said, fault_of(check, game))


def test_every_check_has_a_game_that_fails_it():
    assert {case[0] for case in (*BROKEN.values(), *BROKEN_TEMPLATES.values())} == set(CHECKS)


def test_the_trials_are_seeded(tmp_path, monkeypatch):
    game = altered(tmp_path, monkeypatch, NO_PRESETS)
    one, other = (
        [(step.orders, step.secret) for trial in play_trials(game) for step in trial.steps]
        for _ in range(2)
    )
    assert one == other and len(one) >= 40
