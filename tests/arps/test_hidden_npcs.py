"""Games that differ only in a hidden NPC's figures look the same to the players."""

import json
import re
import tarfile
from pathlib import Path

import pytest

from pbp.api import Dice
from pbp.judge.audit.record import record_of_game
from pbp.judge.model.game import game_named
from pbp.rendering import Renderer, describe_round
from pbp.resolution import Played, Resolution
from tests.arps.world import campaign
from tests.club import Club

RELEASED = Path(__file__).parents[1] / "compatibility/templates-1.tar.gz"
# Neither can be hurt, missed or outrun by an average person, so the table sees the same fight.
TROLLS = (
    "strength 7, speed 9, dexterity 9, fighting 20, mind 9, control 2, boost speed",
    "strength 9, speed 10, dexterity 10, fighting 31, mind 10, control 4, boost speed, blast",
)


def mails(folder, troll, boost):
    folder.mkdir()
    club = Club(folder)
    start = {"Ann": {"strength": 2}}
    club.new("pit", "arps", ["GM", "Ann"], start=start, moderator="GM", settle=0)
    tactics = f"use boost speed {boost} as Troll\nwait as Troll"
    club.play("pit", GM=f"It wakes.\n\nhidden npc Troll {troll}\n{tactics}\nplace Troll at 9")
    club.reply("GM", f"npc Troll social {20 + boost}\nweapon Troll {boost}\nharm Troll 2d6")
    club.play("pit", Ann="attack Troll\ntrain fighting with Troll")
    club.play("pit", GM="check Ann mind social vs Troll\nfight Ann vs Troll")
    for question in ("Would I beat the Troll?", "What is the Troll?", "!status", "full report"):
        club.reply("Ann", question)
    club.play("pit")
    club.play("pit", GM="truce\naward Troll 99 strength\ndays 1")
    club.reply("Ann", "full report")
    club.reply("Ann", "Why did I lose?")
    assert not club.verify("pit").faults
    record = record_of_game(game_named("pit")).model_dump_json()
    assert "npc" not in record and "as troll" not in record
    texts = [mail.text for mail in club.received if mail.to == "ann@example.org"]
    return [re.sub(r"pbp-\S+|\b[0-9a-f]{64}\b", "", text) for text in texts]


def test_a_player_gets_the_same_mails_whatever_the_figures(tmp_path):
    one, other = (mails(tmp_path / str(n), troll, n + 1) for n, troll in enumerate(TROLLS))
    assert one == other
    assert "a hidden roll" in "".join(one) and "Troll looks hurt" in "".join(one)


@pytest.mark.parametrize(
    "written",
    [
        "hidden npc Cave Troll strength 5",
        "secret npc Cave Troll strength 5",
        "npc Cave Troll strength 5, hidden",
        "npc Cave Troll (hidden) strength 5",
        "npc Cave Troll strength 5 (keep this hidden)",
        "scene A cave.\nSecret NPC: Cave Troll, strength 5.",
    ],
)
def test_the_ways_to_hide_an_npc(written):
    game = campaign()
    orders = game.read(written, "GM").orders
    round = game.rules.resolve(game.state, {"GM": orders}, Dice(b""))
    assert round.state.characters["Cave Troll"].hp == 50 and round.is_secret(round.orders["GM"][-1])
    assert game.rules.view(round.state, "Ann").characters["Cave Troll"].levels["strength"] == 2


def test_its_rolls_come_from_the_hidden_dice():
    game = campaign().play(GM="hidden npc Orc fighting 3").play()
    dice = Dice(b"open", hidden=Dice(b"hidden"))
    orders = game.orders("GM", "check Orc strength fighting vs Ann")
    game.rules.resolve(game.state, {"GM": orders}, dice)
    assert (len(dice.rolls), len(dice.hidden.rolls)) == (1, 3)


def test_players_see_that_it_hits_and_what_they_take_and_the_gm_sees_all():
    game = campaign(exchanges_per_post=1)
    stage = "hidden npc Orc strength 3\nplace Orc at 9\nfight Ann vs Orc"
    game.play([1, 6, 6, 1, 5, 5, 5], GM=stage, Ann="wait")
    assert "a hidden roll against 2+(1)=3: a hit. Ann takes 11 damage, and has 9 HP" in game.blows
    (whole,) = (event for event in game.round.events if event.kind == "hidden figures")
    assert whole.private and "(5 5 5)=15" in json.dumps(whole.data)


def test_no_power_puts_its_figures_in_the_account():
    orc = "hidden npc Orc strength 9, mind 9, control 9, blast, stun, knockback, deflection"
    tactics = "blast 2 stun, knockback 1 as Orc\ndeflect up to 1 as Orc"
    game = campaign({"strength": 9, "mind": 9, "ranged": 20, "powers": ["blast", "stun"]})
    game.play(GM=f"{orc}\n{tactics}\nfight Ann vs Orc", Ann="blast 3 stun")
    assert "Orc deflects." in game.blows and "Orc blasts Ann:" in game.blows
    assert not re.search(r"Guard|Orc (has|deflects|blasts Ann with) \d", game.blows)


@pytest.mark.parametrize(
    ("harm", "looks"), [(1, "hurt"), (26, "badly hurt"), (38, "barely standing"), (50, "out")]
)
def test_players_see_how_hurt_it_looks(harm, looks):
    game = campaign().play(GM=f"hidden npc Orc strength 5\nharm Orc {harm}")
    assert game.rules.view(game.state, None).characters["Orc"].looks == looks


def test_a_players_condition_goes_by_its_looks():
    stage = "hidden npc Orc strength 9\nwait as Orc\nfight Ann vs Orc"
    game = campaign().play(GM=stage, Ann="yield if enemy hp above 20\nwait")
    assert game.state.fights


def test_it_counts_as_an_equal_for_xp():
    game = campaign().play(GM="hidden npc Orc fighting 9\nfight Ann vs Orc", Ann="yield")
    assert sum(game.xp("Ann").values()) in (0.5, 10)


@pytest.mark.parametrize("order", ["reveal Orc", "finale"])
def test_reveal_and_the_end_show_it(order):
    game = campaign().play(GM="hidden npc Orc strength 5").play(GM=order)
    assert game.rules.view(game.state, "Ann").characters["Orc"].hp == 50


def test_a_shown_npc_can_be_hidden_and_a_player_cannot():
    game = campaign().play(GM="npc Orc").play(GM="hide Orc")
    assert game["Orc"].secret and game.read("hide Ann", "GM").problems


def test_the_released_templates_show_no_figures_of_it_true_or_false(tmp_path):
    with tarfile.open(RELEASED) as archive:
        archive.extractall(tmp_path, filter="data")
    reports = []
    for troll in TROLLS:
        game = campaign({"strength": 1}, {"strength": 1})
        before = game.state
        game.play(GM=f"hidden npc Troll {troll}\nwait as Troll\nfight everyone vs Troll")
        round = game.round
        orders = {"GM": [Played(o, secret=round.is_secret(o)) for o in round.orders["GM"]]}
        result = Resolution(1, orders, round.events, round.ledger, [])
        page = describe_round(game.rules, before, game.state, result, None)
        reports.append(Renderer(tmp_path).render(game.rules, "report", page))
    for report in reports:
        assert "Troll looks unhurt" in report and "Troll waits" in report
        assert not re.search(r"Troll(\[/td\]\[td\]| )\d|\[b\]Troll\[/b\]|npc", report)
