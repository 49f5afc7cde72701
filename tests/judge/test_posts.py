"""What a post means, and what its receipt says."""

import pytest

from tests.club import SEATS, address, write


def test_opening_mail_goes_to_every_player_and_the_moderator(game):
    assert [mail.to for mail in game.received] == [*map(address, SEATS), "mod@example.org"]
    assert "People: 100 (+1)" in game.last("Aster").words
    assert len({mail.message["Message-ID"] for mail in game.received}) == 5
    assert game.run() == []


def test_receipt_gives_costs_projection_warnings_and_who_is_to_post(game):
    [receipt] = game.reply("Aster", "build 7 farms\nbuild 1 small tech researcher")
    assert "build 7 farm (-50 Building, -100 Tech)" in receipt.text
    assert "Only 5 of 7" in receipt.text
    assert "Tech.: 0" in receipt.words
    assert "Still to post: Brine, Cinder and Dusk, by Monday 11 January" in receipt.text
    assert receipt.message["Auto-Submitted"] == "auto-replied"
    [receipt] = game.reply("Brine", "build 1 shaman food hut")
    assert "empties Brine's Tech: 100 lost" in receipt.text


def test_round_closes_on_the_fourth_post_and_not_before(game):
    for seat in SEATS[:3]:
        game.reply(seat, "build 5 farms")
        assert game.show()["round"] == 1
    sent = game.reply("Dusk", "pass")
    assert game.show()["round"] == 2
    assert sum("Round 1 results" in mail.subject for mail in sent) == 5
    assert game.show()["sheets"]["Aster"]["tech"] == 0


def test_unknown_order_is_named_with_the_nearest_and_the_good_lines_stand(game):
    [receipt] = game.reply("Aster", "build 2 farms\nbuild 3 statuettes\nbreed")
    assert '"build 3 statuettes"' in receipt.text
    assert 'Did you mean "build 3 statue"?' in receipt.text
    assert game.orders("Aster") == ["build 2 farm", "breed"]


@pytest.mark.parametrize(
    ("second", "orders"),
    [
        ("build 1 statue", ["build 1 statue"]),
        ("also gather", ["build 2 farm", "breed", "gather"]),
        ("Oh, and build a statue too", ["build 2 farm", "breed", "build 1 statue"]),
        ("We also build a statue.", ["build 2 farm", "breed", "build 1 statue"]),
        ("cancel the farms", ["breed"]),
        ("cancel breed\nbuild 1 boat", ["build 2 farm", "build 1 boat"]),
        ("Don't breed after all", ["build 2 farm"]),
        ("cancel", []),
        ("Thanks, looks good!", ["build 2 farm", "breed"]),
        ("We build a statue.", ["build 2 farm", "breed"]),
        ("build 2 castles", ["build 2 farm", "breed"]),
        ("actually, make that 3 farms", ["build 3 farm", "breed"]),
    ],
)
def test_second_post(game, second, orders):
    game.reply("Aster", "build 2 farms\nbreed")
    game.reply("Aster", second)
    assert game.orders("Aster") == orders
    assert ("Aster" in game.show()["waiting_for"]) == (not orders)


def test_replacing_names_what_was_dropped(game):
    game.reply("Aster", "build 2 farms\nbreed")
    [receipt] = game.reply("Aster", "build 2 farms\ngather")
    assert "Dropped: breed." in receipt.text


def test_prose_is_taken_and_quoted_back(game):
    [receipt] = game.reply("Aster", "We need more people, breed!")
    assert game.orders("Aster") == ["breed"]
    assert 'From "We need more people, breed!"' in receipt.text


def test_prose_can_be_turned_off(club):
    club.new(prose=False)
    club.reply("Aster", "We need more people, breed!")
    assert club.orders("Aster") == []


@pytest.mark.parametrize(
    ("answer", "orders"), [("Yes please", ["attack brine by swimming"]), ("no", [])]
)
def test_risky_prose_needs_a_yes(game, answer, orders):
    [question] = game.reply("Aster", "Tonight we attack Brine by swimming.")
    assert "Did you mean to order this?" in question.text
    assert game.orders("Aster") == []
    game.reply("Aster", answer)
    assert game.orders("Aster") == orders


def test_yes_answers_only_the_mail_that_it_replies_to(game):
    opening = game.last("Aster")
    [first] = game.reply("Aster", "Tonight we attack Brine by swimming.")
    [answer] = game.reply("Aster", "yes", to=opening)
    assert "in reply to another mail" in answer.words and "no open question" not in answer.words
    assert "in reply to this mail will do" in answer.words and game.orders("Aster") == []
    game.reply("Aster", "Tonight we ally with Dusk.")
    game.reply("Aster", "yes", to=first)
    assert game.orders("Aster") == ["attack brine by swimming"]
    assert "ally dusk" in game.last("Aster").text


def test_yes_to_a_question_of_a_closed_round_runs_nothing(game):
    [question] = game.reply("Aster", "gather\n\nTonight we attack Brine by swimming.")
    game.play()
    game.wind("31m")
    assert "Not run: attack brine by swimming" in game.last("Aster").text
    game.reply("Aster", "yes", to=question)
    assert game.orders("Aster") == []


@pytest.mark.parametrize("post", ["gather\nbuild 2 castles", "We build two farms."])
def test_doubt_holds_the_round_for_the_settle_time(game, post):
    game.play(Dusk=post)
    game.wind("29m")
    assert game.show()["round"] == 1
    game.wind("2m")
    assert game.show()["round"] == 2


def test_a_mended_post_ends_the_hold(game):
    game.play(Dusk="gather\nbuild 2 castles")
    game.reply("Dusk", "gather\nbuild 2 statues")
    assert game.show()["round"] == 2


@pytest.mark.parametrize(
    ("sheet", "differs"),
    [
        ("People: 100 (+1)\nFood: 100\nBuilding: 100\nTech.: 100\nMagic: 100", False),
        ("People: 100 (+1)\nFood: 100\nBuilding: 100\nTech.: 0\nMagic: 100", False),
        ("People: 100 (+1)\nFood: 900\nBuilding: 100\nTech.: 0\nMagic: 100", True),
    ],
)
def test_posted_sheet_is_a_claim(game, sheet, differs):
    [receipt] = game.reply("Aster", f"build 5 farms\n\n{sheet}")
    assert ("Food: you wrote 900; it is 100 now, and 100 after" in receipt.text) == differs
    assert ("differs" in receipt.text) == differs
    game.play()
    assert game.show()["sheets"]["Aster"]["food"] == 100


@pytest.mark.parametrize("quote", ["", "| ", "    "])
def test_our_own_mail_never_runs_however_it_is_quoted(game, quote):
    game.play(Aster="build 5 farms\nattack brine by swimming")
    game.reply("Brine", "Oh dear.", quote=quote)
    assert game.orders("Brine") == []
    game.reply("Brine", "gather", quote=quote)
    assert game.orders("Brine") == ["gather"]


def test_report_with_its_top_cut_off_is_only_asked_about(game):
    game.play(Aster="build 5 farms\nattack brine by swimming")
    report = game.last("Cinder")
    game.send(write("Cinder", report.text.split("\n", 3)[3], subject=report.subject))
    assert game.orders("Cinder") == []


def test_tribe_sheet_sets_affinity_and_is_no_turn(game):
    sheet = "Name of the People: The Orrun\nAffinity: Magic\nBackstory: We gather.\nAnd sing."
    [answer] = game.reply("Aster", sheet)
    assert "affinity magic" in answer.text
    tribe = game.loaded().state.tribes["Aster"]
    assert (tribe.name, tribe.affinity, tribe.backstory) == (
        "The Orrun",
        "magic",
        "We gather. And sing.",
    )
    assert "Aster" in game.show()["waiting_for"]
    game.play()
    assert "home of The Orrun. Affinity: Magic." in game.last("Dusk").text
    [answer] = game.reply("Aster", "Affinity: tech")
    assert game.loaded().state.tribes["Aster"].affinity == "magic"
    assert game.verify().faults == []


def test_sealed_orders_reach_nobody_else_before_the_round_resolves(game):
    game.reply("Aster", "build 3 statues\nbuild 9 castles")
    game.reply("Brine", "!status\n!history\n!preview")
    game.reply("mod", "!status\n!history")
    others = [mail for mail in game.received if mail.to != address("Aster")]
    assert not any("3 statue" in mail.text or "castle" in mail.text for mail in others)


def test_stories_are_carried_into_the_report_only_if_the_game_says_so(club):
    story = "The gulls were loud that spring.\n\ngather"
    club.new("quiet")
    club.play("quiet", Aster=story)
    assert "gulls" not in club.last("Brine").text
    club.new(stories=True)
    club.play(Aster=story)
    assert "The gulls were loud that spring." in club.last("Brine").text
