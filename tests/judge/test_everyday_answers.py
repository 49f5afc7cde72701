"""Yes and no in everyday words, by mail and in a thread."""

import pytest

from tests.club import Club, write
from tests.judge.test_second_posts import ByMail, InThread

TWO_QUESTIONS = "gather\nBuilt 2 farms\nBuilt 1 boat"
TWO_PLAYERS = ["Aster", "Brine", ("Cinder", "bot"), ("Dusk", "bot")]
FARMS, BOAT, ATTACK = "build 2 farm", "build 1 boat", "attack brine by swimming"


@pytest.fixture(params=[ByMail, InThread])
def player(request, forum):
    return request.param(forum)


def questions(player):
    return player.club.questions(player.seat)


def is_held(club, seat):
    game = club.loaded()
    return game.turn(game.seats[seat]).row.doubt_at is not None


@pytest.mark.parametrize(
    ("answer", "agreed", "still_open"),
    [
        ("ok", [FARMS, BOAT], 0),
        ("👍", [FARMS, BOAT], 0),
        ("both", [FARMS, BOAT], 0),
        ("Yes (padding for the minimum length)", [FARMS, BOAT], 0),
        ("1 and 2", [FARMS, BOAT], 0),
        ("the first one", [FARMS], 1),
        ("just the last one", [BOAT], 0),
        ("yes to the farms", [FARMS], 1),
        ("yes, but not the boat", [FARMS], 0),
        ("all but 1", [BOAT], 0),
        ("not the boat", [], 1),
        ("no to the farms", [], 1),
        ("yes to the statues", [], 2),
        ("yes except the statues", [FARMS, BOAT], 0),
        ("yes except 7", [], 2),
        ("Ok, said the chief, and went home.", [], 2),
        ("Ok.\n\nThe chief went home, and slept until noon.", [], 2),
    ],
)
def test_an_answer_gives_just_what_it_agrees_to(player, answer, agreed, still_open):
    player.write(TWO_QUESTIONS)
    player.write(answer)
    assert (player.orders, len(questions(player))) == (["gather", *agreed], still_open)


def test_both_is_no_answer_to_three_questions(player):
    player.write(TWO_QUESTIONS + "\nBuilt 1 statue")
    assert "cannot tell which" in player.write("yes to both")
    assert player.orders == ["gather"]


def test_an_ok_accepts_no_note_and_a_name_does(player):
    player.write("gather\nBuilt 2 farms\n\nNext turn we build a boat.")
    player.write("yes to the boat")
    assert player.orders == ["gather", BOAT]
    player.write("gather\nBuilt 2 farms\n\nNext turn we build a statue.")
    player.write("ok")
    assert player.orders == ["gather", FARMS]


def test_an_ok_in_a_thread_confirms_no_risky_order_and_says_what_it_did(forum):
    forum.post("Ann", "gather\nBuilt 2 farms\nattack brine")
    forum.post("Ann", "sure")
    assert forum.orders("Aster") == ["gather", FARMS]
    assert "I took that as a yes" in forum.said and 'needs a plain "yes"' in forum.said
    forum.post("Ann", "yes")
    assert forum.orders("Aster")[-1] == ATTACK


def test_an_ok_by_mail_confirms_a_risky_order(forum):
    forum.reply("Dusk", "attack brine")
    forum.reply("Dusk", "sure")
    assert forum.orders("Dusk") == [ATTACK]


@pytest.mark.parametrize("words", ["Looks right, go ahead", "No need to wait"])
def test_approval_under_a_question_asks_again_and_keeps_the_round_open(player, words):
    player.write("gather\nBuilt 2 farms")
    assert "I still need a yes or a no" in player.write(words)
    assert player.orders == ["gather"] and is_held(player.club, player.seat)
    player.write("yes")
    assert player.orders == ["gather", FARMS]


@pytest.mark.parametrize("words", ["ok", "Looks right, go ahead", "Thanks. No need to wait."])
def test_approval_with_no_question_ends_the_wait(player, words):
    player.write("We build two farms.")
    assert is_held(player.club, player.seat)
    player.write(words)
    assert player.orders == [FARMS] and not is_held(player.club, player.seat)


def test_an_ok_without_orders_is_no_turn(forum):
    [answer] = forum.reply("Dusk", "ok")
    assert "no orders" in answer.text and "Dusk" in forum.show()["waiting_for"]


@pytest.mark.parametrize("words", ["yes !ready", "yes\n!ready", "!ready\nyes", "Yes, I'm done"])
def test_ready_beside_a_yes_does_both(player, words):
    player.write("We gather.\nBuilt 2 farms\nbuild 2 zeppelins")
    player.write(words)
    assert FARMS in player.orders and not is_held(player.club, player.seat)


def test_ready_does_not_close_the_round_on_a_question_that_its_own_post_raises(club):
    club.new(seats=TWO_PLAYERS)
    club.reply("Brine", "pass")
    [receipt] = club.reply("Aster", "gather\nBuilt 2 farms\n!ready")
    assert "still waits" in receipt.text and "Everyone has posted" not in receipt.text
    club.reply("Aster", "yes")
    assert club.orders("Aster", round=1) == ["gather", FARMS] and club.show()["round"] == 2


def test_wait_for_me_holds_a_round_until_the_player_is_ready(club):
    club.new(seats=TWO_PLAYERS)
    club.reply("Aster", "gather")
    club.reply("Aster", "Wait for me, I'll post the rest tonight")
    [receipt] = club.reply("Brine", "pass")
    assert "Everyone has posted" not in receipt.text and "stays open" in receipt.text
    club.reply("Aster", "ok thanks")
    assert club.show()["round"] == 1
    club.reply("Aster", "no need to wait")
    assert club.show()["round"] == 2


def test_wait_for_me_ahead_of_a_turn_does_not_hold_the_round_after_it(club):
    club.new(seats=TWO_PLAYERS)
    [answer] = club.reply("Aster", "Wait for me, I'll post tonight")
    assert "the round waits for your orders" in answer.text
    club.play(Aster="gather")
    assert club.show()["round"] == 2


@pytest.mark.parametrize("answer", ["yes", "ok", "yes to 1", "yes to the statues"])
def test_a_hint_is_accepted_like_a_question(player, answer):
    assert 'Did you mean "build 2 statue"?' in player.write("gather\nbuild 2 statuettes")
    assert "Not understood" not in player.write(answer)
    assert player.orders == ["gather", "build 2 statue"]
    assert not is_held(player.club, player.seat)


def test_a_no_to_a_hint_settles_the_line(player):
    player.write("gather\nbuild 2 statuettes")
    player.write("no")
    assert player.orders == ["gather"] and not is_held(player.club, player.seat)


def test_a_hint_says_how_to_accept_it_in_a_hosts_own_plain_template(tmp_path):
    (tmp_path / "own").mkdir()
    doubts = "{% for problem in problems %}{{ problem }}{% endfor %}"
    (tmp_path / "own/doubts.bbcode").write_text(doubts)
    club = Club(tmp_path)
    club.path.write_text('templates = "own"\n' + club.path.read_text())
    club.open()
    club.new()
    [receipt] = club.reply("Aster", "Built 2 farms\nbuild 2 statuettes")
    assert "this is question 2" in " ".join(receipt.text.split())
    club.reply("Aster", "yes to 2")
    assert club.orders("Aster") == ["build 2 statue"]


SOFT = ["ok thanks", "👍", "1"]


@pytest.mark.parametrize("soft", SOFT)
def test_only_a_plain_yes_gives_up_a_seat(club, soft):
    club.new()
    club.reply("Aster", "!resign")
    [again] = club.reply("Aster", soft)
    assert "for good?" in again.text and not club.loaded().seats["Aster"].vacant
    club.reply("Aster", "yes")
    assert club.loaded().seats["Aster"].vacant


@pytest.mark.parametrize("soft", SOFT)
def test_only_a_plain_yes_changes_an_address(club, soft):
    club.new()
    club.reply("Aster", "!address ann@example.net")
    club.reply("ann@example.net", soft)
    assert club.loaded().seats["Aster"].address == "aster@example.org"
    club.reply("ann@example.net", "yes")
    assert club.loaded().seats["Aster"].address == "ann@example.net"


@pytest.mark.parametrize("soft", SOFT)
@pytest.mark.parametrize("sender", ["Aster", "ann@example.net"])
def test_only_a_plain_yes_makes_another_address_known(club, soft, sender):
    club.new()
    club.reply("ann@example.net", "gather", to=club.last("Aster"))
    club.reply(sender, soft, to=club.last("Aster"))
    assert club.orders("Aster") == [] and "ann@example.net" in club.last("Aster").text
    club.reply("Aster", "yes")
    assert club.orders("Aster") == ["gather"]


@pytest.mark.parametrize("soft", SOFT)
def test_only_a_plain_yes_runs_a_moderators_held_command(club, soft):
    club.new(moderator="mod")
    club.send(write("mod", "!close round 1"))
    [again] = club.reply("mod", soft)
    assert 'plain "yes"' in again.text and club.show()["round"] == 1
    club.reply("mod", "yes")
    assert club.show()["round"] == 2


@pytest.mark.parametrize(
    ("answer", "orders", "still_open"),
    [
        ("ok", [FARMS, BOAT], 0),
        ("yes to the boat", [BOAT], 1),
        ("yes, but not the boat", [FARMS], 0),
        ("no to the boat", [], 1),
        ("not the boat", [], 1),
        ("yes but make it 3 farms", ["build 3 farm", BOAT], 0),
        ("make that 3 farms", ["build 3 farm"], 1),
    ],
)
def test_a_held_mail_can_be_answered_in_part(club, answer, orders, still_open):
    club.new()
    club.send(write("Aster", "build 2 farms\nbuild 1 boat"))
    club.reply("Aster", answer)
    assert (club.orders("Aster"), len(club.questions("Aster"))) == (orders, still_open)


def test_a_machine_that_answers_ok_is_not_talked_to_for_long(club):
    club.new()
    club.reply("Aster", "!resign")
    assert [len(club.reply("Aster", "OK")) for _ in range(3)] == [1, 1, 0]


@pytest.mark.parametrize(
    "words", ["The army marches on G11", "Yes. The knights move to G11", "ok, the army to G11"]
)
@pytest.mark.parametrize("earlier", ["pass", "Built 2 mines in H-12"])
def test_an_order_that_opens_with_the_is_no_pick_among_questions(club, earlier, words):
    seats = {"Hal": "hal@example.org", "Loral": "loral@example.org"}
    club.new("war", "lerth", seats, start={"Hal": {"units": ["3 knights G-12"]}})
    club.reply("Hal", earlier)
    [receipt] = club.reply("Hal", words)
    assert "to g-11" in receipt.words


def test_the_words_of_an_order_that_is_asked_about_confirm_it(player):
    player.write(f"{TWO_QUESTIONS}\nBuilt 1 statue")
    player.write("yes to the 2 farms")
    assert player.orders == ["gather", FARMS]
    assert len(questions(player)) == 2


@pytest.mark.parametrize("words", ["No, forget it", "Yes, forget it", "nah. never mind"])
def test_forgetting_a_question_keeps_the_orders_beside_it(forum, words):
    player = ByMail(forum)
    player.write("build 2 farms\nTonight we attack Dusk by swimming!")
    player.write(words)
    assert player.orders + questions(player) == [FARMS]
