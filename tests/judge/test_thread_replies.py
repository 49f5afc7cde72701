"""What the author of a post in a thread hears, and what edits and deletions do."""

from importlib.resources import files

import pytest

from pbp_rules.four_islands import FourIslands
from tests.club import address
from tests.hosting.test_command_line import call
from tests.judge.board import SEATS


def test_nothing_this_turn_is_a_pass_that_is_quoted_back(forum):
    forum.post("Ann", "nothing this turn")
    assert 'I took pass from "nothing this turn"' in forum.said


def test_clean_orders_and_later_chatter_get_no_reply(forum):
    for text in ("build 2 farms", "also gather", "Fine weather, neighbours!", "Yes."):
        forum.post("Ann", text)
        assert forum.replies == []


@pytest.mark.parametrize("text", ["3 mines, 1 mill, 1 yard", "fine weather today"])
def test_a_first_post_without_orders_is_told_once_a_round_that_it_is_no_turn(forum, text):
    forum.post("Ann", text)
    assert "For Ann:" in forum.said and "not taken as your turn" in forum.said
    forum.post("Ann", "Hm.")
    assert forum.replies == []
    forum.host("close round 1")
    forum.run()
    forum.post("Ann", text)
    assert "not taken as your turn" in forum.said


def test_spectators_and_the_moderator_may_talk_unanswered(forum):
    forum.board.say("Lurker", "build 2 farms")
    forum.post("Keeper", "A storm gathers.\nbuild 2 farms")
    assert forum.replies == []


def test_a_question_to_the_judge_gets_a_reply(forum):
    forum.post("Ann", "gather")
    forum.post("Ann", "@Judge, what does a farm cost?")
    assert "10 Building" in forum.said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("gather\nbuild 1 zeppelin", "zeppelin"),
        ("build 90 farms", "Only 5 of 90"),
        ("gather\n\nPeople: 100\nFood: 900\nTech: 100", "you wrote 900"),
    ],
)
def test_a_post_that_needs_a_look_gets_a_reply(forum, text, said):
    forum.post("Ann", text)
    assert said in forum.said


def test_each_line_left_as_story_is_named_once_a_round(forum):
    forum.post("Ann", "gather\nbuild 1 boat (next turn)")
    assert "build 1 boat (next turn)" in forum.said
    forum.post("Ann", "also breed\nbuild 1 boat (next turn)")
    assert forum.replies == []
    forum.post("Ann", "Plans:\nbuild 4 statues")
    assert "build 4 statues" in forum.said and "boat" not in forum.said


def test_a_hosts_copy_of_the_released_reply_names_lines_left_as_story(forum):
    (forum.folder / "own").mkdir()
    ours = (files("pbp_templates") / "common/remark.bbcode").read_text()
    (forum.folder / "own/remark.bbcode").write_text(ours.partition("{% if settle %}")[0])
    forum.path.write_text('templates = "own"\n' + forum.path.read_text())
    forum.open()
    forum.post("Ann", "gather\nbuild 1 boat (next turn)")
    assert "build 1 boat (next turn)" in forum.said and "!ready" not in forum.said


@pytest.mark.parametrize(
    ("text", "said"),
    [("build 2 castles", "build 2 castles"), ("Two of them fields, ta", "Dropped: build 2 farm")],
)
def test_an_edit_that_spoils_the_first_of_two_posts_is_told(forum, text, said):
    first = forum.post("Ann", "build 2 farms")
    forum.post("Ann", "also gather")
    forum.edit(first, text)
    assert said in forum.said
    assert forum.orders("Aster") == ["gather"]


def test_an_edit_that_a_later_list_overrules_is_told(forum):
    first = forum.post("Ann", "build 2 farms")
    forum.post("Ann", "gather")
    forum.edit(first, "build 3 farms")
    assert "Dropped: build 3 farm" in forum.said


def test_an_edit_that_turns_an_addition_into_a_list_is_told(forum):
    forum.post("Ann", "build 2 farms")
    forum.edit(forum.post("Ann", "also gather"), "gather")
    assert "Dropped: build 2 farm" in forum.said


def test_an_edit_repeats_no_reply(forum):
    post = forum.post("Ann", "The sea is clam.\n\ngather\nbuild 1 zeppelin")
    forum.edit(post, post.body.replace("clam", "calm"))
    assert forum.replies == []


def test_a_line_that_is_mended_twice_over_counts_once(forum):
    first = forum.post("Ann", "gather\nbuild 3 statuettes")
    forum.post("Ann", "build 3 statues")
    forum.edit(first, "gather\nbuild 3 statues")
    assert forum.orders("Aster") == ["gather", "build 3 statue"]


def test_an_edit_of_a_line_that_was_mended_points_out_the_double(forum):
    first = forum.post("Ann", "breed\nbuild 90 farms")
    forum.post("Ann", "build 2 farms")
    forum.edit(first, "breed\nbuild 3 farms")
    assert 'both "build 2 farm" and "build 3 farm"' in forum.said


def test_an_edit_that_leaves_only_the_judges_words_takes_the_orders_back(forum):
    post = forum.post("Ann", "build 90 farms")
    forum.edit(post, f"Oh well. The judge says:\n{forum.board.posts[-1].body}")
    assert forum.orders("Aster") == [] and "Dropped: build 90 farm" in forum.said


def test_a_post_that_crosses_a_mail_gets_a_receipt_by_mail(forum):
    forum.board.say("Cy", "build 2 farms")
    assert "- build 2 farm" in forum.reply("Cinder", "!clear")[-1].text
    assert forum.replies == []


def test_edits_and_deletions_under_review_count_once_the_round_is_undone(forum_club):
    forum_club.start(review=True)
    first, second = forum_club.post("Ann", "gather"), forum_club.post("Bob", "gather\nbreed")
    forum_club.host("close round 1")
    forum_club.run()
    forum_club.delete(first)
    forum_club.edit(second, "breed")
    forum_club.host("undo round 1")
    forum_club.run()
    assert (forum_club.orders("Aster"), forum_club.orders("Brine")) == ([], ["breed"])


def test_a_command_that_is_edited_back_runs_again(forum):
    post = forum.post("Ann", "!every round: gather")
    forum.edit(post, "!every round: breed")
    forum.edit(post, "!every round: gather")
    assert forum.loaded().seats["Aster"].standing == ["gather"]


def test_an_adjustment_counts_once_however_it_is_edited(forum):
    post = forum.post("Keeper", "!adjust Aster fod +50: a windfal")
    forum.edit(post, "!adjust Aster food +50: a windfal")
    forum.edit(post, "!adjust Aster food +50: a windfall")
    assert "has run already" in forum.said
    forum.edit(post, "!adjust Aster food +50: a windfal")
    assert forum.show()["sheets"]["Aster"]["food"] == 150


def test_clear_is_part_of_the_post_that_it_is_edited_into(forum):
    forum.post("Ann", "build 2 farms")
    second = forum.post("Ann", "also gather")
    forum.edit(second, "!clear\nalso gather")
    assert forum.orders("Aster") == ["gather"]
    forum.edit(second, "!clear\nalso breed")
    assert forum.orders("Aster") == ["breed"]
    forum.edit(second, "also breed")
    assert forum.orders("Aster") == ["build 2 farm", "breed"]


def test_a_clear_that_leaves_orders_standing_says_so(forum):
    post = forum.post("Ann", "Good morning.")
    forum.post("Ann", "build 2 farms")
    forum.edit(post, "Good morning.\n!clear")
    assert "your orders stand as build 2 farm" in forum.said


def test_deleting_a_clear_brings_back_what_it_cleared(forum):
    forum.post("Ann", "build 2 farms")
    forum.delete(forum.post("Ann", "!clear"))
    assert forum.orders("Aster") == ["build 2 farm"]
    assert "deleted" in forum.said and "build 2 farm" in forum.said


def test_a_deletion_is_told_by_mail_where_the_orders_are_sealed(forum):
    forum.reply("Cinder", "build 2 farms")
    forum.delete(forum.post("Cy", "also gather"))
    assert "Dropped: gather" in forum.last("Cinder").text
    assert forum.replies == []


def test_an_order_that_is_edited_in_just_too_late_is_named(forum):
    first, second = forum.post("Ann", "gather"), forum.post("Bob", "gather")
    forum.host("close round 1")
    forum.run()
    second.body = "What a day.\n\ngather"
    forum.edit(first, "gather\nbuild 1 boat")
    assert "has closed" in forum.said and "build 1 boat" in forum.said
    assert "gather" not in forum.said and "Bob" not in forum.said
    assert forum.orders("Aster") == []


def test_a_sealed_game_names_every_public_order_and_still_clears(forum_club):
    seats = [*SEATS, ("Aster", address("Aster")), ("Brine", address("Brine"))]
    forum_club.start(seats=seats, sealed=True)
    forum_club.reply("Aster", "build 2 farms")
    for order in ("gather", "breed"):
        forum_club.post("Ann", order)
        assert "sealed" in forum_club.said and order in forum_club.said
    post = forum_club.post("Ann", "!clear")
    assert forum_club.orders("Aster") == [] and "farm" not in forum_club.said
    [receipt] = forum_club.edit(post, "Never mind.")
    assert "- build 2 farm" in receipt.text and "farm" not in forum_club.said


def test_a_newcomer_hears_that_a_post_is_no_turn_though_the_last_player_did(forum):
    forum.post("Ann", "Sorry, I must leave.")
    forum.host("replace Aster with @Eve")
    forum.post("Eve", "3 mines, 1 mill, 1 yard")
    assert "not taken as your turn" in forum.said


def test_orders_and_commands_in_the_post_that_joins_count(forum_club):
    forum_club.start(seats=[("Aster", "open"), *SEATS[1:]])
    forum_club.post("Zoe", "!join")
    forum_club.host("replace Brine with open")
    forum_club.post("Yan", "!join\n\nbuild 2 farms\n!every round: gather")
    assert forum_club.orders("Brine") == ["build 2 farm"]
    assert forum_club.loaded().seats["Brine"].standing == ["gather"]


def test_order_for_shows_what_it_took_wherever_it_is_given(forum):
    forum.post("Keeper", "!order for Dusk: build two farms, gather")
    assert "- build 2 farm\n- gather" in forum.said
    assert any("gave these orders" in m.text for m in forum.received if m.to == address("Dusk"))
    forum.reply("mod", "!order for Aster: statue x2", to=forum.last("mod"))
    assert "- build 2 statue" in forum.last("mod").text
    assert "Aster, round 1: your orders stand as build 2 statue" in forum.said
    assert "[*]breed" in forum.host("order for Brine: breed")


def test_order_for_takes_nothing_if_it_would_leave_a_line_out(forum):
    forum.post("Keeper", "!order for Aster: gather, build 1 boat (next turn)")
    assert "Nothing has changed" in forum.said and forum.orders("Aster") == []


def test_a_post_that_raises_gets_an_apology_and_an_edit_outlasts_its_retry(forum, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(FourIslands, "preview", None)
        post = forum.post("Ann", "gather")
    assert "For Ann:" in forum.said and "I am sorry" in forum.said
    assert "set aside" in forum.last("host").subject
    forum.edit(post, "breed")
    call("--config", forum.path, "queue", "retry", "all")
    forum.run()
    assert forum.orders("Aster") == ["breed"]
