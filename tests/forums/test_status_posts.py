"""The status post and the judge's replies, beside private messages, over HTTP."""

import pytest

from tests.forums import boxes
from tests.forums.table import plain

ENGINES = [boxes.PhpBB, boxes.MyBB, boxes.Smf]


def status_of(table):
    return [plain(text) for text in table.forum.judged if "[u]Status" in text]


@pytest.mark.parametrize("engine", ENGINES)
def test_it_shows_public_orders_and_only_that_a_private_turn_is_in(open_table, engine):
    table = open_table(engine)
    table.start(seats={"Aster": "@Ann", "Brine": "@Bob", "Cinder": "@Cy", "Dusk": "bot"})
    table.post("Ann", "build 2 farms")
    table.write("Bob", "build 7 boats")
    [status] = status_of(table)
    assert "Ann (Aster): posted build 2 farm - Bob (Brine): posted - Cy (Cinder): awaited" in status


@pytest.mark.parametrize("engine", ENGINES)
def test_one_that_is_deleted_above_the_last_report_is_made_again(open_table, engine):
    table = open_table(engine)
    table.start()
    [first] = [post for post in table.forum.posts if "[u]Status" in post.text]
    table.post("Ann", "gather")
    table.post("Bob", "gather")
    table.run()
    table.forum.posts.remove(first)
    table.post("Ann", "build 2 farms")
    [status] = status_of(table)
    assert "round 2: 1 of 2 posted" in status and table.heard("Morgana") == []


@pytest.mark.parametrize("engine", ENGINES)
def test_only_on_mybb_is_a_question_also_a_private_message(open_table, engine):
    table = open_table(engine)
    table.start()
    table.post("Ann", "Tonight we swim out to attack Brine!")
    assert "Did you mean" in table.public
    assert ("Did you mean" in " ".join(table.heard("Ann"))) == (engine is boxes.MyBB)


def test_a_private_standing_order_that_lapses_is_not_named_in_the_thread(table):
    table.start(rules="lerth", seats={"Hal": "@Ann"}, settle=0)
    table.post("Ann", "recruit 1 soldier")
    table.write("Ann", "!every round: heal U1")
    table.post("Ann", "disband U1")
    assert "standing order" in table.heard("Ann")[-1] and "cannot be given" not in table.public
