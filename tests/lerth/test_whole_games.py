"""Bots and governors, and games through the judge."""

from random import Random

import pytest

from pbp.api import Brief, Dice
from tests.lerth.world import HORK, Game, army

AROUND_J_12 = ["J-11", "I-12", "K-12", "J-13"]
"""With this land in Hal's hands, a bot cannot retreat from J-12."""


@pytest.fixture(scope="module", params=["tournament", "balanced"])
def history(request):
    """Twelve bots' whole game: its rules, and each round's opening state and result."""
    game, rounds = Game(request.param), []
    while not game.state.outcome:
        brief = Brief(game.rules.areas, [], False, Random(game.state.round))
        orders = {
            seat: [one.order for one in game.rules.advise(game.state, seat, brief)]
            for seat in game.state.due
        }
        rounds.append((game.state, game.rules.resolve(game.state, orders, Dice(b"1", orders))))
        game.state = rounds[-1][1].state
    return game.rules, rounds


def test_bots_fight_cross_the_sea_and_spread_the_plague_without_an_illegal_order(history):
    _, rounds = history
    kinds = {event.kind for _, result in rounds for event in result.events}
    assert {"battle", "landing", "capture", "alliance"} <= kinds
    assert any(nation.plague for state, _ in rounds for nation in state.nations.values())
    assert "skipped" not in kinds


def test_a_stand_in_keeps_to_its_own_land_and_does_nothing_hard_to_undo(history):
    rules, rounds = history
    verbs = set()
    for state, _ in rounds[5::4]:
        for seat in state.due:
            for one in rules.advise(state, seat, Brief(rules.areas, [], True, Random(0))):
                form = rules.grammar(state, seat).form(one.order)
                assert one.reason and not form.hostile and not form.risky
                verbs.add(form.verb)
    assert {"build", "recruit", "defend"} <= verbs


def test_advice_leaves_the_view_as_it_was(history):
    rules, rounds = history
    state = rounds[10][0]
    before = state.model_dump()
    for seat in state.due:
        rules.advise(state, seat, Brief(rules.areas, [], False, Random(0)))
    assert state.model_dump() == before


@pytest.mark.parametrize(
    ("area", "verbs"),
    [("economy", {"build"}), ("research", {"research"}), ("military", {"recruit"})],
)
def test_a_governor_keeps_to_its_area(area, verbs):
    game = Game(Hal={"gold": 140, "food": 20, "buildings": ["3 mine"]})
    assert {order.verb for order in game.advice("Hal", [area])} == verbs


def test_a_governor_spends_only_what_the_player_leaves():
    orders = Game().advice("Hal", given="research swords")
    assert [order.text for order in orders] == ["build 2 mine g-12"]


def test_a_governor_overrides_no_route_halt_or_stop():
    game = Game(Hal=army("9 knight H-12", plague=True, gold=10))
    assert {"move", "treat"} <= {order.verb for order in game.advice("Hal")}
    for given in ("halt H-12; stop treating", "move H-12 F-11; stop treating"):
        assert not {"move", "treat"} & {order.verb for order in game.advice("Hal", given=given)}


def test_a_bot_with_no_enemy_on_its_continent_founds_a_port_and_invades():
    game = Game(Jorg=army("6 knight", sectors=["B-9", "B-14"], gold=500, buildings=["4 yard"]))
    game.let_bot_play("Jorg", 12)
    assert any(sector[0] > "E" for sector in game.state.sectors_of("Jorg"))


def test_one_player_by_mail_against_eleven_bots(club):
    start = {"Hal": army("6 knight J-12", sectors=AROUND_J_12), "Hillva": army("2 soldier J-12")}
    (opening,) = club.new("war", "lerth", ["hal"], start=start, settle=0)
    sheet = "Population: 99,000\nUnemployed: 30,000\nMilitary: 6,000 Knights- J-12"
    sent = club.reply("hal", f"build 5 mines in G-12\nheal all\n\n{sheet}")
    assert "Population: you wrote 99,000; it is 36,000 now" in " ".join(m.text for m in sent)
    report = club.last("hal")
    assert "Battle in J-12" in report.first_screen
    assert "Hillva lost 2 of 2 soldiers." in report.text and "Pass 1" not in report.text
    (full,) = club.reply("hal", "full report")
    assert full.text.index("Hillva lost 2 of 2 soldiers.") < full.text.index("Pass 1: Hi1>Ha")
    for mail in (opening, report):
        assert len(mail.first_screen.split("\n")) <= 40
        assert "cid:" in mail.html
        assert [part for part in mail.message.walk() if part.get_content_type() == "image/png"]
    assert club.show("war")["sheets"][HORK]["gold"] < 50
    assert not club.verify("war").faults
