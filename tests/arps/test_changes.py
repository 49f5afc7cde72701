"""Adjusting fields, and changing seats and options under way."""

from collections import Counter
from itertools import combinations

import pytest

from pbp import rulesets
from pbp.api import RulesError
from pbp.errors import Refusal
from tests.arps.world import Game, arena, campaign

HERO = "create strength 4, mind 2, dexterity 2, speed 2, fighting 6, evasion 6, strike"


def league(size, **options):
    seats = ["Ann", "Bob", "Cy", "Di", "Ed"][:size]
    return Game({seat: {"strength": 2} for seat in seats}, exchange_limit=1, **options)


@pytest.mark.parametrize(
    ("changes", "field", "value"),
    [
        ("hp -7", "hp", 13),
        ("hp = -1", "hp", -1),
        ("ep -5", "ep", 15),
        ("damage +3", "hp", 17),
        ("powers + Flight", "powers", ["flight"]),
        ("powers + Flight, powers - Flight", "powers", []),
        ("control +1, powers + Blast, Stun, powers - Stun", "powers", ["blast"]),
        ("skills.fighting = 4", "fighting", 4),
        ("money +10, money -3", "money", 7),
        ("items + a rope, items + 2 torches, items - torch", "items", ["rope", "torches"]),
    ],
)
def test_a_change_reaches_every_field(changes, field, value):
    game = campaign().adjust("Ann", changes)
    assert game.rules.editable_fields(game.state, "Ann")[field] == value


@pytest.mark.parametrize(
    ("make", "seat", "changes", "why"),
    [
        (campaign, "Ann", "hp +1", "20 at most"),
        (campaign, "Ann", "ep -21", "from 0 to 20"),
        (campaign, "Ann", "money -1", "from 0 to"),
        (campaign, "Ann", "items - rope", "carries nothing"),
        (campaign, "Ann", "powers + Flight, Blast", "1 power slot"),
        (campaign, "Ann", "guard +1", "2 × Strength"),
        (campaign, "GM", "hp +1", "no character"),
        (arena, "Ann", "money +1", "no money"),
        (arena, "Ann", "hp -21", "stops at 0"),
    ],
)
def test_a_limit_is_explained(make, seat, changes, why):
    with pytest.raises(Refusal, match=why):
        make().adjust(seat, changes)


def test_the_arenas_sheet_has_no_money():
    assert "money" not in arena().rules.sheets(arena().state)["Ann"]


def test_starting_money_leaves_the_character_to_its_player():
    game = Game({"Ann": {"money": 9}}, ["GM", "Ann"]).play(Ann=HERO)
    assert (game["Ann"].hp, game["Ann"].money) == (40, 9)


def test_an_edit_moves_only_the_dead_and_the_revived_in_and_out_of_due():
    game = campaign().play().seat("Cy")
    assert game.adjust("Ann", "hp = -2").state.due == ["Bob"]
    assert game.adjust("Ann", "hp = 1").state.due == ["Ann", "Bob"]
    assert game.play().adjust("Ann", "hp = -2").state.due == ["GM"]


def test_an_edit_in_mid_bout_calls_on_nobody_who_has_a_bye():
    game = Game({seat: {"strength": 3} for seat in ("Ann", "Bob", "Cy")}, exchanges_per_post=1)
    due = game.play().state.due
    assert len(due) == 2 and game.adjust(due[0], "hp = 0").state.due == due
    assert game.play()[due[1]].wins == 1


def test_adjustments_and_rulings_by_mail_verify(club):
    start = {"Ann": {"strength": 3}}
    club.new("pit", "arps", ["GM", "Ann"], start=start, moderator="Mod", review=True, settle=0)
    club.reply("Mod", "!adjust Ann hp -4, powers + Flight: a curse")
    club.reply("GM", "pass")
    club.reply("Mod", "Ann: ep -2, money +5, items + rope\n\n!release")
    ann = club.loaded("pit").state.characters["Ann"]
    assert (ann.hp, ann.ep, ann.money, ann.pack, ann.powers) == (26, 18, 5, ["rope"], ["flight"])
    assert club.show("pit")["waiting_for"] == ["Ann"] and not club.verify("pit").faults


@pytest.mark.parametrize("review", [False, True])
def test_adjustments_of_hp_damage_and_powers_reach_the_player(club, review):
    start = {"Ann": {"strength": 3}}
    club.new("pit", "arps", ["GM", "Ann"], start=start, moderator="Mod", review=review, settle=0)
    if review:
        club.reply("GM", "pass")
    for change in ("hp -4: a trap", "damage +3: a fall", "powers + Flight: a gift"):
        club.reply("Mod", f"!adjust Ann {change}")
    club.reply(*(("Mod", "!release") if review else ("GM", "pass")))
    report = club.last("Ann").words
    assert "HP 23/30" in report and "Flight" in report
    if review:
        assert "a trap: -4 HP" in report and "a fall: -3 HP" in report
    else:  # The open round's changes are told at once.
        told = " ".join(mail.words for mail in club.received if mail.to == "ann@example.org")
        assert all(reason in told for reason in ("a trap", "a fall", "a gift"))
    assert not club.verify("pit").faults


def test_a_late_player_makes_a_character_in_the_gms_round():
    game = campaign().seat("Cy")
    assert game.state.due == ["GM"]
    game.play(Cy=f"{HERO}\ndo knock", GM="npc Orc\nharm everyone 1")
    assert (game["Cy"].hp, game["Cy"].deeds) == (39, ["knock"])
    assert game.state.due == ["Ann", "Bob", "Cy"]


def test_a_silent_late_player_holds_nothing_up_and_gets_the_stock_character_when_due():
    game = campaign().play(GM="npc Orc").seat("Cy")
    assert list(game.state.characters) == ["Ann", "Bob", "Cy", "Orc"]
    game.play(GM="harm everyone 1\nharm Cy 1\ngive Cy a map").play()
    assert not game["Cy"].made and game["Ann"].damage == 1
    game.play()
    assert (game["Cy"].hp, game["Cy"].items, game.state.due) == (30, {"map": 1}, ["GM"])


def test_a_seat_that_joins_the_set_up_round_is_waited_for():
    assert Game({}, ["Ann", "Bob"]).seat("Cy").state.due == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("size", [2, 3, 4, 5])
@pytest.mark.parametrize(("seasons", "played"), [(1, 0), (2, 0), (2, 1)])
def test_late_seats_in_the_arena_cost_nobody_a_bout(size, seasons, played):
    game = league(size, seasons=seasons)
    founders = game.state.seats
    for _ in range(played * game.state.season_length):
        game.play()
    pairs = game.state.opponents
    assert game.seat("Yan").state.opponents == pairs
    game.play(Yan=HERO).seat("Zed")
    while not game.state.outcome:
        game.play()
    met = Counter(frozenset(result.pair) for result in game.state.results)
    for pair in combinations(game.state.seats, 2):
        assert met[frozenset(pair)] == seasons - (0 if set(pair) <= set(founders) else played)


def test_tactics_plans_and_fights_follow_a_new_name():
    game = campaign().play(
        GM="npc Orc\nattack Ann as Orc\nfight Ann vs Bob", Ann="wait", Bob="wait"
    )
    game.play(Bob="attack Ann if hp above 5\ntrain body with Ann")
    game.state = game.rules.rename_seat(game.state, "Ann", "Zoe")
    assert game["Bob"].tactics[0].text == "attack zoe if hp above 5"
    assert game["Orc"].tactics[0].text == "attack zoe as orc"
    assert game["Bob"].plan.partner == "Zoe" and "Bob attacks Zoe" in game.play().blows


def test_results_and_pairings_follow_a_new_name():
    game = league(3).play().seat("Di").play()
    renamed = game.rules.rename_seat(game.state, "Ann", "Zoe")
    assert "Ann" not in renamed.model_dump_json()
    assert game.rules.rename_seat(renamed, "Zoe", "Ann") == game.state


@pytest.mark.parametrize("name", ["gm", "Bobs", "orc", "Everyone", "Party"])
def test_a_name_that_orders_could_mistake_is_refused(name):
    game = campaign().play(GM="npc Orc")
    with pytest.raises(RulesError):
        game.seat(name)
    with pytest.raises(RulesError):
        game.rules.rename_seat(game.state, "Ann", name)


def test_the_gm_keeps_that_name():
    with pytest.raises(RulesError, match="keeps its name"):
        campaign().rules.rename_seat(campaign().state, "GM", "Gil")


@pytest.mark.parametrize(
    ("played", "new", "why"),
    [
        (0, {"powers": False}, "cannot change"),
        (2, {"seasons": 1}, "in season 2"),
        (5, {"seasons": 3}, "is the last"),
        (1, {"seasons": 1}, ""),
        (4, {"seasons": 3, "lethal": True, "training_days": 1}, ""),
    ],
)
def test_which_options_can_change_under_way(played, new, why):
    game = league(4, seasons=2)
    for _ in range(played):
        game.play()
    rules = rulesets.configure("arps", None, game.rules.options.model_dump() | new)
    if why:
        with pytest.raises(RulesError, match=why):
            rules.check_new_options(game.state, game.rules.options)
    else:
        rules.check_new_options(game.state, game.rules.options)


def test_an_arena_with_a_late_seat_a_new_name_and_a_new_option_verifies(club):
    start = {seat: {"strength": 3} for seat in ("Ann", "Bob")}
    club.new("pit", "arps", ["Ann", "Bob"], start=start, moderator="Mod", settle=0)
    club.reply("Mod", "!seat Cy for cy@example.org")
    assert "Reply with your character" in club.last("Cy").words
    club.reply("Mod", "!set training_days 3")
    club.reply("Cy", HERO)
    club.play("pit", Ann="attack Bob")
    club.reply("Mod", "!rename Bob to Rob")
    while not club.show("pit")["finished"]:
        for who in ("Ann", "Bob", "Cy"):
            club.reply(who, "pass")
    assert len(club.loaded("pit").state.results) == 3 and not club.verify("pit").faults
