"""What a post says about itself."""

from dataclasses import replace

import pytest

from pbp.reading import read_post
from tests.reading.aster import ASTER, asked, noted, read, taken

IN_ROUND_4 = replace(ASTER, round=4)


@pytest.mark.parametrize(
    "title",
    [
        "Turn 3",
        "[b]Aster - Round three[/b]\n\nThe sea is calm.\n\nOrders:",
        "T3",
        "Orders for turn #2:",
        "Sorry this was late, here's my turn 3:",
        "Turn 3 (sorry, late!)",
    ],
)
def test_orders_under_the_title_of_a_closed_round_are_asked_about(title):
    reading = read_post(IN_ROUND_4, f"{title}\ngather")
    assert (taken(reading), asked(reading)) == ([], ["gather"])


@pytest.mark.parametrize(
    "above",
    [
        "Turn 4",
        "Turn 9",
        "Turn 3 recap: we starved.\n\nTurn 4",
        "Round 3 was rough.",
        "Sorry I missed turn 3!",
        "We turn two fields into gardens.",
    ],
)
def test_other_talk_of_rounds_changes_nothing(above):
    assert taken(read_post(IN_ROUND_4, f"{above}\ngather")) == ["gather"]


@pytest.mark.parametrize(
    "remark", ["(soon we will need them)", "- next year will be hard", "(last turn we starved)"]
)
def test_a_remark_with_a_time_of_its_own_makes_a_question(remark):
    assert asked(read(f"build 2 farms {remark}")) == ["build 2 farm"]


@pytest.mark.parametrize("remark", ["(next turn)", "later", "(next turn if we can)"])
def test_an_order_for_another_time_is_noted(remark):
    reading = read(f"build 2 farms {remark}")
    assert (taken(reading), asked(reading), noted(reading)) == ([], [], ["build 2 farm"])


@pytest.mark.parametrize(
    "story", ["The elders forgot their quarrel.", "I forgot to post last turn.", "I forgot how."]
)
def test_a_story_of_forgetting_is_no_afterthought(story):
    assert not read(f"{story}\ngather").adds


@pytest.mark.parametrize("text", ["keep both", "Yes, keep both please!\n\nAnn", "!keep both"])
def test_keep_both_is_no_yes_and_no_command(text):
    reading = read(text)
    assert (reading.keeps_both, reading.answer, reading.commands) == (True, None, [])


@pytest.mark.parametrize("text", ["We keep both eyes open.", "Keep both?", "Keep them guessing"])
def test_other_keeping_is_story(text):
    assert not read(text).keeps_both


def test_commands_past_the_limit_are_reported():
    reading = read("!status\n" * 51)
    assert (len(reading.commands), len(reading.problems)) == (50, 1)
