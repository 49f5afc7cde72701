"""Questions and notes are numbered, and can be answered by number, by mail and in a thread."""

import pytest

from tests.judge.test_second_posts import ByMail, InThread

DOUBTFUL = "gather\nBuilt 2 farms\nattack brine\n\nNext turn we build a boat."
FARMS, BOAT = "build 2 farm", "build 1 boat"


@pytest.fixture(params=[ByMail, InThread])
def player(request, forum):
    return request.param(forum)


def questions(player):
    return player.club.questions(player.seat)


def test_notes_are_numbered_on_from_the_questions(player):
    answer = player.write(DOUBTFUL)
    assert f"1. {FARMS}, from" in answer and "2. attack brine" in answer
    assert '"yes to 3"' in answer and BOAT in answer


def test_a_yes_to_one_number_leaves_the_other_question_open(player):
    player.write(DOUBTFUL)
    player.write("yes to 1")
    assert player.orders == ["gather", FARMS]
    assert len(questions(player)) == 1


def test_a_yes_to_a_notes_number_gives_its_order(player):
    player.write(DOUBTFUL)
    player.write("Yes to 3, no to 1 and 2.")
    assert (player.orders, questions(player)) == (["gather", BOAT], [])


def test_a_bare_yes_gives_no_noted_order(player):
    player.write(DOUBTFUL)
    player.write("yes")
    assert FARMS in player.orders and BOAT not in player.orders


def test_a_number_that_was_never_given_changes_nothing_and_is_answered(player):
    player.write(DOUBTFUL)
    assert "changed nothing" in player.write("yes to 9")
    assert (player.orders, len(questions(player))) == (["gather"], 2)


def test_a_number_means_what_it_did_in_the_mail_that_is_answered(forum):
    [first] = forum.reply("Dusk", DOUBTFUL)
    forum.reply("Dusk", "no to 1")
    forum.reply("Dusk", "yes to 2", to=first)
    assert [order.split()[0] for order in forum.orders("Dusk")] == ["gather", "attack"]


def test_story_that_opens_like_a_yes_answers_nothing(player):
    player.write("gather\nBuilt 2 farms")
    player.write("Yes-yes, the man-things suspect nothing.")
    assert (player.orders, len(questions(player))) == (["gather"], 1)


def test_a_mail_shows_story_that_only_mentions_the_game(forum):
    [receipt] = forum.reply("Dusk", "gather\n\nThe farms look well.")
    assert "as story, with no order" in receipt.text and "The farms look well." in receipt.text
