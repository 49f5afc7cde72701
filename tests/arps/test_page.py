"""docs/arps.md, held against the game."""

import re
from pathlib import Path

from pbp_rules.arps.options import Options
from tests.arps.world import Game, campaign

PAGE = (Path(__file__).parents[2] / "docs/arps.md").read_text("utf-8")
CHARACTER, TACTICS, TRAP, LOOT, MONSTER, PEACE = re.findall(r"```text\n(.*?)```", PAGE, re.S)


def section(heading):
    return PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]


def test_the_examples_play():
    game = Game({}, ["GM", "Ann"]).play(Ann=CHARACTER)
    assert not game.skipped and not game.said("warning")
    assert not game.play(GM=MONSTER.split("\n\n")[1]).skipped and game.said("battle")
    assert len(game.orders("Ann", TACTICS)) == 3


def test_the_five_rounds_play_by_mail(club):
    def sheet(who):
        return club.show("barrow")["sheets"][who]

    club.new("barrow", "arps", ["GM", "Aster", "Brine"], moderator="GM", settle=0)
    club.play("barrow", Aster=CHARACTER, Brine=CHARACTER)
    club.play("barrow", GM=TRAP)
    assert sheet("Aster")["hp"] < 40
    club.reply("GM", LOOT)
    club.reply("Dusk", CHARACTER)
    club.play("barrow", Aster="do search the stairs")
    assert "Money 10 ▲10 silver key" in club.last("Aster").words
    assert sheet("Dusk")["hp"] == 40
    club.play("barrow", GM=MONSTER)
    assert "Aster, Brine and Dusk against Cave Troll" in club.last("Dusk").words
    assert "The key turns" in club.last("Dusk").words
    club.play("barrow")
    assert not [m for m in club.received if m.to != "gm@example.org" and "Guard 10" in m.words]
    club.play("barrow", GM=PEACE)
    assert "Cave Troll is revealed" in club.last("Brine").words
    assert sheet("Brine")["money"] == 40
    assert club.show("barrow")["round"] == 6 and not club.verify("barrow").faults


def test_each_powers_example_is_one_order():
    examples = re.findall(r"^\|[^|]*\|[^|]*\| `([^`]+)`", section("Powers"), re.M)
    game = campaign().play()
    assert len(examples) == 23
    for example in examples:
        assert len(game.orders("Ann", example.replace("Brine", "Bob"))) == 1


def test_every_order_and_option_is_on_the_page():
    game = campaign()
    verbs = {form.verb for seat in ("GM", "Ann") for form in game.reader(seat).grammar.forms}
    assert {verb for verb in verbs if f"`{verb}" not in PAGE} == set()
    assert set(re.findall(r"^\| `(\w+)`", section("Options"), re.M)) == set(Options.model_fields)
