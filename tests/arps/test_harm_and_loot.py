import pytest

from tests.arps.world import campaign


@pytest.mark.parametrize(
    ("written", "order"),
    [
        ("Ann takes 7 damage.", "harm ann 7"),
        ("Ann and Bob take 2d6 damage", "harm ann, bob 2d6"),
        ("harm Ann 2d6+3, less Guard", "harm ann 2d6 plus 3 against guard"),
        ("the trap deals 5 damage to everyone", "harm everyone 5"),
        ("Anyone who fails takes 2d6 damage.", "harm whoever fails 2d6"),
        ("harm Ann 7 against Guard", "harm ann 7 against guard"),
        ("heal Bob 4", "heal bob 4"),
        ("Bob regains 4 HP", "heal bob 4"),
        ("give Ann a silver key", "give ann 1 silver key"),
        ("give the potion of healing to Ann", "give ann 1 potion of healing"),
        ("give Ann 2 gold rings", "give ann 2 gold rings"),
        ("give everyone 10 gold", "give everyone 10 coins"),
        ("Ann finds 30 coins", "give ann 30 coins"),
        ("Bob finds 12 silver pieces", "give bob 12 coins"),
        ("Everyone make a Dexterity + Body check against 9.", "check everyone dexterity body vs 9"),
        ("Both of you make a speed body check against 9", "check everyone speed body vs 9"),
        ("Ann rolls mind awareness vs 7", "check ann mind awareness vs 7"),
        ("Ann loses 5 gold", "take from ann 5 coins"),
        ("take the rope from Ann", "take from ann 1 rope"),
    ],
)
@pytest.mark.parametrize("above", ["", "scene A cave.\n"])
def test_the_gms_plain_words_are_taken(written, order, above):
    reading = campaign().read(above + written, "GM")
    assert reading.orders[-1].text == order and not reading.questions + reading.problems


@pytest.mark.parametrize(
    "story",
    [
        "Ann takes a deep breath.",
        "Ann takes one look at the pit, and steps back.",
        "Ann finds 3 doors.",
        "Ann has a mind like 3 foxes.",
        "Ann makes a stand against 3 goblins.",
        "Take care, all of you.",
        "The fall could harm anyone. Time heals all wounds.",
        "Hidden in the straw is a key.",
        "The goblins hide in the dark.",
        "If anyone opens it, Ann takes 7 damage.",
    ],
)
def test_narration_stays_story(story):
    reading = campaign().read(story, "GM")
    assert (reading.orders, reading.questions, reading.problems) == ([], [], [])
    assert reading.story == story


@pytest.mark.parametrize(
    ("order", "hp"),
    [("harm Ann 7", 13), ("harm Ann 7 against guard", 17), ("harm Ann 3 against guard", 20)],
)
def test_guard_is_taken_off_only_if_the_gm_says_so(order, hp):
    assert campaign().play(GM=order)["Ann"].hp == hp


def test_dice_are_rolled_for_each_character():
    game = campaign().play([1, 2, 6, 6], GM="harm everyone 2d6+1")
    assert (game["Ann"].hp, game["Bob"].hp) == (16, 7)
    assert "Ann takes 4 damage (rolled 1+2+1), and has 16 HP." in game.news


def test_harm_knocks_out_and_kills_and_healing_wakes_only_the_living():
    game = campaign().play(GM="harm Ann 20\nharm Bob 22")
    assert (game["Ann"].out, game["Bob"].dead, game.state.due) == (True, True, ["Ann"])
    game.play(GM="heal Ann 99\nheal Bob 5")
    assert (game["Ann"].hp, game.skipped) == (20, "Bob is dead.")


def test_each_trap_goes_by_the_check_above_it():
    orders = "check everyone speed body vs 5\nharm whoever fails 3\n"
    orders += "check everyone mind awareness vs 5\ngive whoever succeeds 9 gold"
    game = campaign().play([1, 6, 6, 1], GM=orders)
    assert [(game[n].damage, game[n].money) for n in ("Ann", "Bob")] == [(3, 9), (0, 0)]


def test_harm_that_fells_a_side_ends_the_fight_in_any_round():
    game = campaign().play(GM="fight Ann vs Bob", Ann="wait", Bob="wait").play(GM="harm Bob 20")
    assert game.said("battle") == ["Ann beats Bob without another blow."]


def test_nobody_wins_if_both_sides_fall():
    game = campaign().play(GM="fight Ann vs Bob", Ann="wait", Bob="wait")
    assert "a draw" in game.play(GM="harm everyone 20").said("battle")[0]


def test_items_are_counted_and_go_by_a_short_name():
    game = campaign().play(GM="give Ann 3 torches\ngive Ann a silver key, a rope and a torch")
    assert game["Ann"].items == {"torches": 4, "silver key": 1, "rope": 1}
    game.play(GM="take the key from Ann\ntake 2 torches from Ann")
    assert game["Ann"].items == {"torches": 2, "rope": 1}


def test_an_item_can_be_named_after_an_npc():
    game = campaign().play(GM="npc Orc").play(GM="give Ann an orc tooth")
    assert game["Ann"].items == {"orc tooth": 1}


def test_money_is_on_the_campaigns_sheet_and_in_the_ledger():
    game = campaign().play(GM="give Ann 10 gold\ntake 4 gold from everyone")
    assert game.rules.sheets(game.state)["Ann"]["money"] == 6
    assert [(e.seat, e.key, e.amount) for e in game.round.ledger] == [
        ("Ann", "money", 10),
        ("Ann", "money", -4),
    ]
    assert game.skipped == "Bob has only 0 coins, so none is taken."


def test_players_hand_over_what_they_have():
    game = campaign({"money": 5, "items": ["rope"]}).play()
    game.play(Ann="give Bob 3 gold\ngive the rope to Bob\ngive Bob 4 gold")
    assert (game["Ann"].money, game["Ann"].items) == (2, {})
    assert (game["Bob"].money, game["Bob"].items) == (3, {"rope": 1})
    assert game.skipped == "You have only 2 coins."


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ("harm whoever fails 3", 'needs a "check"'),
        ("check Ann body vs 5\nharm whoever fails 3", "cannot be made"),
        ("give everyone 5 xp", 'Write "award'),
        ("take the rope from Ann", 'Ann has no "rope"'),
        (f"give Ann a {'long' * 11}", "1 to 40 characters"),
        ("give Ann 99 arrows\ngive Ann an arrow", "1 to 99"),
        ("\n".join(f"give Ann a {a}{b}x" for a in "bcdfgh" for b in "lmnprt"), "30 kinds"),
    ],
)
def test_mistakes_are_explained_in_the_receipt(orders, why):
    assert why in campaign().preview(orders, "GM").skipped


def test_a_pasted_sheet_with_money_and_items_gives_no_order(club):
    start = {"Ann": {"strength": 3, "money": 12, "items": ["blast powder", "2 torches"]}}
    club.new("pit", "arps", ["GM", "Ann"], start=start, settle=0)
    club.reply("GM", "pass")
    lines = club.last("Ann").text.split("\n")
    sheet = [line for line in lines if line.startswith(("HP", "Guard", "EP ", "Money"))][:4]
    assert " ".join(sheet[-1].split()) == "Money 12 blast powder, torches ×2"
    reading = campaign().read("\n".join(sheet))
    assert (reading.orders, reading.questions, reading.problems) == ([], [], [])


@pytest.mark.parametrize("loot", ["a rope and 10 gold", "10 gold and a rope"])
def test_money_and_an_item_in_one_order(loot):
    game = campaign().play(GM=f"give Ann {loot}")
    assert (game["Ann"].money, game["Ann"].items) == (10, {"rope": 1})


def test_an_order_that_ends_in_a_level_is_not_joined_to_the_sentence_below():
    reading = campaign().read("hidden npc Eel strength 1, fighting 2\nThe eel is slimy.", "GM")
    assert [order.text for order in reading.orders] == ["hidden npc eel strength 1, fighting 2"]


def test_some_words_of_an_items_name_will_do():
    game = campaign().play(GM="give Ann a brass sluice key\ntake the sluice key from Ann")
    assert (game["Ann"].items, game.skipped) == ({}, "")
