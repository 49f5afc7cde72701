"""The GM and the players post in each other's rounds."""

import re

import pytest

from pbp.errors import Refusal
from tests.arps.world import Game, arena, campaign

HERO = "create strength 4, mind 2, dexterity 2, speed 2, fighting 6, evasion 6, strike"


def test_the_gm_and_the_living_may_post_in_any_round_but_an_arena_has_no_such_thing():
    game = campaign(bob={"damage": 22})
    assert [game.rules.may_post(game.state, seat) for seat in game.state.seats] == [1, 1, 0]
    assert not arena().rules.may_post(arena().state, "Ann")


def test_the_gm_acts_in_the_players_round_and_the_turns_still_alternate():
    game = campaign().play()
    game.play([1], GM="check Ann speed body vs 5\nharm whoever fails 3\ngive Bob 2 gold\ndays 1")
    assert (game["Ann"].damage, game["Bob"].money, game.state.due) == (1, 2, ["GM"])


def test_in_the_set_up_round_the_gms_orders_fall_on_the_new_characters():
    game = Game({}, ["GM", "Ann", "Bob"])
    orders = "harm everyone 3\ngive everyone a rope"
    assert not game.preview(orders, "GM").skipped
    game.play(Ann=HERO, GM=orders)
    assert (game["Ann"].hp, game["Bob"].hp, game["Bob"].items) == (37, 27, {"rope": 1})
    assert (game.state.round, game.state.due) == (1, ["GM"])


def test_a_fight_that_starts_in_the_players_round_is_fought_in_the_gms():
    game = campaign().play().play(GM="npc Orc\nfight Ann vs Orc")
    assert game.state.fights[0].exchange == 0 and "A fight is on: Ann against Orc" in game.news
    assert game.play().said("battle")


def test_tactics_from_the_gms_round_count_in_its_exchanges():
    game = campaign().play(GM="fight Ann vs Bob", Ann="yield")
    assert "Ann yielded" in game.said("battle")[0]


def test_a_deed_from_the_gms_round_is_kept_for_the_gms_next():
    game = campaign().play().play(Bob="do wait outside").play(Ann="do pick the lock")
    assert (game["Ann"].deeds, game["Bob"].deeds) == (["pick the lock"], [])
    assert game.play().said("deed") == ["Ann, during your last round: pick the lock"]
    assert any("Answer Ann" in alert for alert in game.rules.alerts(game.state, "GM"))
    assert 'Ann ("pick the lock")' in game.play(GM="check Ann mind body vs 5").said("check")[0]
    assert game["Ann"].deeds == []


def test_narration_keeps_the_scene():
    game = campaign().play(GM="scene A cave.\nnpc Orc").play(GM="narrate Water drips.")
    assert game.said("story") == ["Water drips."]
    assert (game.state.scenes, game["Orc"].present) == (1, True)


def test_the_gm_is_warned_of_an_order_that_a_scenes_text_has_swallowed():
    game = campaign().preview("scene A cave. The roof deals 5 damage to everyone.", "GM")
    assert '"5 damage" is part of your text' in game.said("warning")[0]


def test_story_reaches_the_report_from_either_side_in_either_round(club):
    start = {"Ann": {"strength": 3}}
    club.new("pit", "arps", ["GM", "Ann"], start=start, settle=0)
    club.reply("Ann", "I light a torch.")
    assert 'write "pass"' in club.reply("GM", "Rain drums on the hill.")[0].words
    club.reply("GM", "pass")
    assert "Rain drums" in club.last("Ann").words and "I light a torch" in club.last("GM").words
    club.reply("GM", "The wind rises.")
    club.reply("Ann", "pass")
    assert "The wind rises." in club.last("Ann").words
    assert not club.verify("pit").faults


def started(club):
    start = {"Ann": {"strength": 3}, "Bob": {"strength": 3}}
    club.new("pit", "arps", ["GM", "Ann", "Bob"], start=start)


def test_a_paragraph_to_one_player_is_not_published(club):
    started(club)
    club.reply("GM", "scene A mill.\n\nTo Ann: You know this comb.\nIt was your mother's.\n\npass")
    told = {mail.to for mail in club.received if "It was your mother's." in mail.words}
    assert told == {"ann@example.org", "gm@example.org"}
    assert "A mill." in club.loaded("pit").round.report
    assert "comb" not in club.loaded("pit").round.report


def test_a_correction_is_no_story_and_a_story_that_is_replaced_is_named(club):
    started(club)
    club.reply("GM", "The wheel creaks.\n\ngive Ann a rope\n!wait")
    (receipt,) = club.reply("GM", "The wheel stops.\n\ngive Ann a rope\ngive Bob 2 gold")
    assert "takes the place of your earlier one" in receipt.words
    club.reply("GM", "cancel give ann 1 rope\n!ready")
    report = club.loaded("pit").round.report
    assert "The wheel stops." in report and "cancel" not in report


def test_figures_that_are_written_below_a_hidden_npc_are_not_published(club):
    started(club)
    post = "The water stirs.\n\nhidden npc Eel\nFighting 5, Evasion 4\nThe Eel has 10 HP."
    (receipt,) = club.reply("GM", post)
    assert 'leaves it out of your story: "Fighting 5, Evasion 4"' in receipt.words
    club.reply("GM", "!ready")
    report = club.loaded("pit").round.report
    assert "The water stirs." in report and "Evasion 4" not in report and "10 HP" not in report


def test_a_paragraph_to_two_players_reaches_both_and_nobody_else(club):
    start = {name: {"strength": 3} for name in ("Ann", "Bob", "Cy")}
    club.new("pit", "arps", ["GM", *start], start=start)
    club.reply("GM", "To Ann and Bob: You see\nCy go pale.\nharm Cy 1")
    told = {mail.to for mail in club.received if "You see Cy go pale." in mail.words}
    assert told == {"ann@example.org", "bob@example.org", "gm@example.org"}
    assert club.orders("GM", "pit", round=1) == ["harm cy 1"]


def test_the_receipt_shows_the_story_to_be_published_and_clear_takes_it_back(club):
    started(club)
    club.reply("GM", "There is blood on the cord.\n\npass\n!wait")
    (receipt,) = club.reply("GM", "!preview")
    assert "Everyone will read this story" in receipt.words and "blood on" in receipt.words
    club.reply("GM", "!clear\n\nThe tide turns.\n\npass\n!ready")
    report = club.loaded("pit").round.report
    assert "The tide turns." in report and "blood" not in report


def test_another_gift_to_the_same_player_leaves_a_question_open(club):
    started(club)
    club.reply("GM", "Ann finds 40 silver.\nGive Ann a key")
    assert club.questions("GM", "pit") == ["give ann 1 key"]
    club.reply("GM", "also give Ann 40 coins")
    assert club.questions("GM", "pit") == ["give ann 1 key"]


@pytest.mark.parametrize("label", ["To Bob:", "**To Sir Robin:**", "To Sir Robin (secret):"])
def test_an_aside_may_have_an_old_name_or_some_decoration(club, label):
    started(club)
    club.host("rename Bob to Sir Robin", "pit")
    club.reply("GM", f"The mill creaks.\n\n{label} Psst.\n\npass")
    told = {mail.to for mail in club.received if "Psst" in mail.words}
    assert told == {"bob@example.org", "gm@example.org"}


@pytest.mark.parametrize(("label", "is_story"), [("To Anne:", False), ("To my lord:", True)])
def test_an_aside_to_a_misspelt_seat_is_refused_and_not_published(club, label, is_story):
    started(club)
    receipt, *_ = club.reply("GM", f"{label} Psst.\n\npass\n!ready")
    assert ("did you mean 'Ann'?" in receipt.words) != is_story
    assert ("Psst" in club.loaded("pit").round.report) == is_story


@pytest.mark.parametrize(
    "post",
    [
        "scene A cave.\nhidden npc Troll\nStrength: 7\nFighting: 13",
        "Dusk falls. hidden npc Troll strength 7, fighting 13. It growls.\n\npass",
        "hidden npc Troll strenght 13\npass",
        "hidden npc Troll\nplace Troll at 13",
    ],
)
def test_no_figure_of_a_hidden_npc_is_published_however_it_is_written(club, post):
    started(club)
    club.reply("GM", f"{post}\n!wait")
    club.host("close round 1", "pit")
    club.run()
    assert not re.search(r"\b13\b(?!:)", club.loaded("pit").round.report)


def test_a_change_to_all_spares_a_late_player_whose_character_is_on_its_way(club):
    started(club)
    club.host("seat Dee for dee@example.org", "pit")
    club.run()
    club.reply("Dee", HERO)
    club.host("adjust all hp -2: the cold", "pit")
    with pytest.raises(Refusal, match="no character yet"):
        club.host("adjust Dee damage +2: the cold", "pit")
    club.play("pit")
    sheets = club.show("pit")["sheets"]
    assert (sheets["Ann"]["hp"], sheets["Dee"]["hp"], club.verify("pit").faults) == (28, 40, [])


def test_an_order_that_an_adjustment_has_overtaken_does_not_spoil_the_record(club):
    club.new("pit", "arps", ["Ann", "Bob"])
    club.play("pit")
    club.reply("Ann", HERO)
    club.host("adjust Ann speed +1: a gift", "pit")
    club.host("close round 1", "pit")
    club.run()
    assert (club.verify("pit").faults, club.verify("pit").replayed) == ([], 2)


def test_a_ruling_on_the_arenas_last_round_decides_it(club):
    start = {"Ann": {"strength": 9}, "Bob": {"strength": 1}}
    club.new("pit", "arps", ["Ann", "Bob"], start=start, moderator="mod", review=True)
    club.play("pit")
    club.reply("mod", "Ann: wins = 0, losses +1\nBob: wins +1, losses = 0\n!release")
    assert (club.show("pit")["winners"], club.verify("pit").faults) == (["Bob"], [])
