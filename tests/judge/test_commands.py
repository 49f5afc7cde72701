"""Players' commands, governors, and coming and going."""

import pytest

from pbp.judge.model.careers import record_of
from tests.club import SEATS, address, write


def test_help_lists_what_the_asker_may_do(game):
    [player], [moderator] = game.reply("Aster", "Help"), game.reply("mod", "help")
    assert "!delegate AREA" in player.text
    assert "!undo" not in player.text
    assert "!undo round N" in moderator.text


@pytest.mark.parametrize(
    "story", ["Wait for me, my love.", "wait\nwe need a plan", "press Brine: hi", "Help us, gods!"]
)
def test_roleplay_triggers_no_command(game, story):
    [answer] = game.reply("Aster", story)
    assert "I found no orders" in answer.text


def test_unknown_command_names_the_nearest(game):
    [answer] = game.reply("Aster", "!staus")
    assert "did you mean 'status'?" in answer.text


def test_rules_status_history_and_preview(game):
    game.play(Aster="build 5 farms")
    assert "Super-Farm: 5,000 Building" in game.reply("Aster", "rules")[0].text
    assert "Farm: 5 (+100 Food, +50 Building)" in game.reply("Aster", "status")[0].words
    assert "Round 1: build 5 farm." in game.reply("Aster", "history")[0].text
    assert "build 5 farm: -50 Building, -100 Tech" in game.reply("Aster", "history 1")[0].text
    game.reply("Aster", "build 2 statues")
    assert "build 2 statue (-20 Food, -20 Building)" in game.reply("Aster", "preview")[0].text


def test_clear_comes_before_the_orders_in_the_same_post(game):
    game.reply("Aster", "breed")
    game.reply("Aster", "clear")
    assert "Aster" in game.show()["waiting_for"]
    game.reply("Aster", "gather\n!clear")
    assert game.orders("Aster") == ["gather"]


def test_own_orders_are_paid_before_standing_orders_and_governors(game):
    game.reply("Aster", "!every round: build 9 boats\n!delegate economy")
    assert "Aster" in game.show()["waiting_for"]
    game.play(Aster="build 4 statues")
    report = game.last("Aster").text
    own, standing = (
        report.index("- build 4 statue\n"),
        report.index("build 9 boat (standing order) (not in full"),
    )
    assert own < standing < report.index("gather (governor: it costs nothing)")
    game.reply("Aster", "!undelegate\n!every round: none")
    game.play()
    assert "(governor" not in game.last("Aster").text
    assert "(standing" not in game.last("Aster").text
    assert game.verify().faults == []


def test_standing_orders_may_be_a_list(game):
    game.reply("Aster", "every round:\n- gather\n- build 1 farm\n\nbreed")
    assert game.loaded().seats["Aster"].standing == ["gather", "build 1 farm"]
    assert game.orders("Aster") == ["breed"]


def test_standing_order_that_is_not_understood_changes_nothing(game):
    [answer] = game.reply("Aster", "!every round: gather, build 2 castles")
    assert "unchanged" in answer.text
    assert game.loaded().seats["Aster"].standing == []


def test_press_reaches_one_seat_or_all_without_addresses(game):
    sent = game.reply("Aster", "!press Brine: I think that you ought to\nattack dusk by swimming")
    assert [mail.to for mail in sent] == [address("Brine"), address("Aster")]
    assert "you ought to attack dusk by swimming" in sent[0].text
    assert b"aster@" not in sent[0].raw
    assert game.orders("Aster") == []
    sent = game.reply("Aster", "!press all: peace?")
    heard = [mail.to for mail in sent if "From Aster, to all: peace?" in mail.text]
    assert heard == [address("Brine"), address("Cinder"), address("Dusk")]
    assert "Sent to all: peace?" in game.last("Aster").text


def test_bots_fill_seats_and_give_ordinary_orders(club):
    club.new(seats={"Aster": address("Aster"), "Brine": "bot", "Cinder": "bot", "Dusk": "bot"})
    club.reply("Aster", "pass")
    assert club.show()["round"] == 2
    assert club.loaded().state.tribes["Brine"].buildings
    assert club.verify().faults == []


def test_open_game_starts_when_full_and_addresses_are_confirmed(club):
    seats = {"Aster": address("Aster"), "Brine": "open", "Cinder": "open", "Dusk": "bot"}
    club.new(seats=seats, moderator="mod")
    club.send(write("zoe", "join isles as Cinder, affinity magic"))
    assert club.loaded().seats["Cinder"].vacant
    club.reply("zoe", "yes")
    assert "no turns played here yet" in club.last("mod").text
    assert club.show()["status"] == "gathering"
    club.send(write("yan", "", subject="Join isles"))
    club.reply("yan", "Yes")
    assert club.show()["waiting_for"] == ["Aster", "Brine", "Cinder"]
    assert club.loaded().state.tribes["Cinder"].affinity == "magic"
    club.reply("zoe", "gather")
    assert club.orders("Cinder") == ["gather"]
    assert "no open seat" in club.send(write("xia", "join isles"))[0].text


def test_moderator_is_shown_a_joiners_record_from_other_games(club):
    club.new("old")
    club.play("old")
    club.wind("8d")
    club.new(seats={"North": "open", "East": "bot", "South": "bot", "West": "bot"}, moderator="mod")
    club.send(write("Aster", "join isles"))
    sent = club.reply("Aster", "yes")
    assert any("1 of 2 turns on time" in mail.text and mail.to == address("mod") for mail in sent)


def test_resigning_is_confirmed_and_ends_the_players_keys(game):
    old = game.last("Dusk")
    game.reply("Dusk", "resign")
    assert not game.loaded().seats["Dusk"].vacant
    game.reply("Dusk", "yes")
    assert "Open to a new player: Dusk" in game.last("Aster").text
    assert game.reply("Dusk", "gather", to=old) == []
    game.play()
    assert game.show()["round"] == 2


def test_change_of_address_is_confirmed_at_the_new_one(game):
    old = game.last("Aster")
    game.reply("Aster", "address ann@example.net")
    assert game.loaded().seats["Aster"].address == address("Aster")
    game.reply("ann@example.net", "yes")
    game.reply("Aster", "breed", to=old)
    game.reply(
        "ann@example.net",
        "gather",
        to=next(m for m in reversed(game.received) if "round 1 is open" in m.subject),
    )
    assert game.orders("Aster") == ["gather"]


def test_wins_and_losses_are_kept_across_games(club):
    club.new("first", options={"round_limit": 1})
    club.play("first", Aster="breed")
    assert "The final sheet of Aster" in club.last("Dusk").text
    club.new()
    assert "Games played 1, won 1, lost 0; ratio undefeated." in club.last("Dusk").text
    table = club.loaded()
    assert [record_of(table.seats[seat], table.row).lost for seat in SEATS] == [0, 1, 1, 1]


@pytest.mark.parametrize(
    "orders", ["Orders:\nbuild 3 farms", "- build 3 farms", "Orders: build 3 farms"]
)
def test_press_never_carries_off_the_orders_below_it(game, orders):
    game.reply("Aster", f"!press Brine: Peace, friend?\n{orders}")
    assert game.orders("Aster") == ["build 3 farm"]
    assert "farm" not in game.last("Brine").text


def test_joiners_who_name_no_seat_each_get_one_and_their_orders_count(club):
    club.new(seats={"Aster": address("Aster"), "Brine": "open", "Cinder": "open", "Dusk": "bot"})
    club.send(write("zoe", "join isles"))
    club.send(write("yan", "join isles"))
    assert 'reply "yes"' in club.reply("zoe", "Count me in!")[0].text
    club.reply("zoe", "yes")
    club.reply("yan", "Yes\n\n- build 3 farms")
    assert club.orders("Cinder") == ["build 3 farm"]


def test_bots_play_the_game_out_once_no_player_is_left(club):
    club.new(
        seats={"Aster": address("Aster"), "Brine": "bot", "Cinder": "bot", "Dusk": "bot"},
        preset="balanced",
        start={"Aster": {"food": 9000}},
    )
    while club.show()["waiting_for"]:
        sent = club.reply("Aster", "pass")
    assert club.show()["finished"]
    assert len(sent) == 3  # The receipt, the fall, and the end.
    assert club.verify().faults == []


def test_story_outlasts_a_change_of_orders(club):
    club.new(stories=True)
    club.reply("Aster", "The gulls were loud that spring.")
    club.reply("Aster", "gather")
    club.reply("Aster", "gather\nbreed")
    club.play()
    assert "The gulls were loud" in club.last("Brine").text
