"""A stand-in fights and trains for an absent player, and leaves nothing standing."""

from random import Random

from pbp.api import Brief
from tests.arps.world import arena, campaign

SHIELDED = {"strength": 3, "control": 2, "ranged": 3, "powers": ["blast", "deflection"]}
OWN = "retreat if hp below 7\ndeflect up to 1\nfocus evasion\ntrain body solo"
LENT = "stopgap\nblast 4\ndeflect up to max\nfocus ranged\ntrain social class"


def habits(character):
    return character.tactics, character.deflect, character.focus, character.plan


def stand_in(game, seat="Ann"):
    brief = Brief(game.rules.areas, [], True, Random(0), stand_in=True)
    return "\n".join(one.order.text for one in game.rules.advise(game.state, seat, brief))


def test_an_absence_from_the_arena_leaves_nothing_standing(club):
    start = {"Ann": SHIELDED, "Bob": SHIELDED}
    club.new("pit", "arps", ["Ann", "Bob"], start=start, options={"seasons": 2}, settle=0)
    club.reply("Bob", "pass")
    club.wind("9d")
    ann = club.loaded("pit").state.characters["Ann"]
    assert habits(ann) == ([], 0, "", None)
    assert ann.earned >= 12 * 4
    assert "Ann blasts Bob" in club.reply("Ann", "full report")[0].words
    assert not club.verify("pit").faults


def test_what_the_player_had_ordered_comes_back():
    game = arena(SHIELDED, seasons=3).play(Ann=OWN)
    before = habits(game["Ann"])
    game.play(Ann=LENT)
    assert "Ann blasts Bob" in game.blows and game["Ann"].levels["social"] == 2
    assert habits(game["Ann"]) == before


def test_in_a_campaign_the_stand_ins_orders_last_through_the_gms_round():
    game = campaign().play()
    game.play(Ann=stand_in(game)).play(GM="days 4")
    assert game.xp("Ann") == {"fighting": 4}
    assert habits(game["Ann"]) == ([], 0, "", None)
    assert game.turn("days 4").xp("Ann") == {"fighting": 4}


def test_a_stand_in_rests_a_hurt_character_without_ending_its_studies():
    game = campaign({"damage": 6}).turn(Ann="attack\ntrain body solo")
    game.turn("days 3", Ann=stand_in(game))
    assert (game["Ann"].damage, game["Ann"].plan.traits) == (0, ["body"])


def test_a_player_who_is_back_in_the_gms_round_keeps_the_new_orders_and_their_own():
    game = campaign(SHIELDED).turn(Ann=OWN)
    tactics, deflect, focus, _ = habits(game["Ann"])
    game.play(Ann=LENT).play(Ann="rest")
    assert habits(game["Ann"]) == (tactics, deflect, focus, None)


def test_what_is_set_aside_follows_a_new_name():
    game = campaign(SHIELDED).turn(Ann="attack Bob\ntrain body with Bob").play(Ann=LENT)
    game.state = game.rules.rename_seat(game.state, "Bob", "Robin")
    ann = game.play()["Ann"]
    assert (ann.tactics[0].word("target"), ann.plan.partner) == ("Robin", "Robin")


def test_suggestions_that_a_player_accepts_do_stand(club):
    start = {"Ann": SHIELDED, "Bob": SHIELDED}
    club.new("pit", "arps", ["Ann", "Bob"], start=start, options={"seasons": 2}, settle=0)
    club.play("pit", Ann="do what you suggested")
    ann = club.loaded("pit").state.characters["Ann"]
    assert ann.tactics and ann.plan
