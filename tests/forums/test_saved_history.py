"""Saved pages show a thread days late, when the game may have gone on without them."""

from email.utils import formatdate

import pytest

from pbp.judge.seats import moving
from tests.club import address
from tests.forums import boards
from tests.forums.saving import words_to
from tests.judge.mastered import Realms
from tests.judge.toys import Relay


def mail(club, who, text):
    club.reply(who, text, Date=formatdate(club.now))


@pytest.mark.parametrize("engine", [boards.PhpBB, boards.MyBB])
@pytest.mark.parametrize("post", ["build 1 farm", "!clear", "Cancel everything."])
def test_a_post_does_not_undo_a_mail_that_came_after_it(open_saving, engine, post):
    club = open_saving(engine)
    club.start(missed="pass")
    club.forum.say("Bob", post)
    club.wind("1d")
    mail(club, "Brine", "gather")
    club.wind("7d")
    club.mail_pages()
    assert club.orders("Brine", round=1) == ["gather"] and club.round == 2
    assert "older than what you sent me in private" in words_to("Brine", club.received)


def test_such_a_post_counts_after_a_yes(saving):
    saving.start()
    saving.forum.say("Bob", "build 1 farm")
    saving.wind("1d")
    mail(saving, "Brine", "gather")
    saving.mail_pages()
    assert "gather" not in " ".join(saving.paste())
    mail(saving, "Brine", "yes")
    assert "build 1 farm" in saving.orders("Brine")


def test_a_post_replaces_a_mail_that_came_before_it(saving):
    saving.start()
    mail(saving, "Brine", "gather")
    saving.wind("1d")
    saving.forum.say("Bob", "build 1 farm")
    saving.mail_pages()
    assert saving.orders("Brine") == ["build 1 farm"]


def test_a_post_that_has_counted_keeps_its_place_when_it_is_edited(saving):
    saving.start()
    post = saving.forum.say("Bob", "build 1 farm")
    saving.mail_pages()
    saving.wind("1d")
    mail(saving, "Brine", "Also gather")
    post.text = "build 2 farms"
    saving.mail_pages()
    assert saving.orders("Brine") == ["build 2 farm", "gather"]


def test_a_post_stands_beside_a_later_secret_order(saving, install):
    seats = [("Albion", "@Ann"), ("Albion", address("Albion")), ("Iberia", address("Iberia"))]
    saving.start(seats, rules=install(Realms))
    saving.forum.say("Ann", "project: Hold a fair.")
    saving.wind("1d")
    mail(saving, "Albion", "plot: Poison the wells.")
    saving.mail_pages()
    assert len(saving.orders("Albion")) == 2


def test_no_wait_is_promised_that_a_late_page_leaves_no_time_for(saving):
    saving.start()
    saving.forum.say("Ann", "breed\n\nTonight we ally with Brine.")
    saving.wind("8d")
    saving.mail_pages()
    pasted = " ".join(saving.paste())
    assert saving.round == 2 and "Did you mean" in pasted and "will wait" not in pasted


@pytest.mark.parametrize("place", [0, 3])
def test_the_turns_of_bots_wait_for_no_page(saving, install, place):
    seats = [("Bo", "bot"), ("Cy", "bot"), ("Di", "bot")]
    seats.insert(place, ("Ann", "@Ann"))
    saving.start(seats, rules=install(Relay))
    for lap in (1, 2):
        saving.forum.say("Ann", "dig")
        saving.mail_pages()
        assert saving.round == 4 * lap + place + 1 and saving.paste()
    assert "please send a saved page" not in words_to("mod", saving.received)


def test_the_first_pages_count_from_the_opening_though_a_round_has_closed(saving):
    saving.forum.say("Bob", "build 9 farms")
    saving.start()
    saving.forum.say("Ann", "breed")
    saving.reply("mod", "!close round 1")
    saving.paste()
    saving.forum.say("Bob", "gather")
    answer = saving.mail_pages()
    assert "by Ann: asked about breed" in answer and "9 farm" not in answer
    assert (saving.orders("Aster"), saving.orders("Brine")) == ([], ["gather"])


def test_a_page_that_is_waiting_moves_with_its_game(saving):
    saving.start()
    saving.new("other", seats=["Eve", "Fay", "Gil", "Hal"])
    saving.forum.say("Ann", "breed")
    saving.forum.say("Bob", "pass")
    page = saving.folder / "page.html"
    page.write_bytes(saving.save()["page 1.html"])
    saving.sync(page)
    moving.move_out(saving.context, "isles", saving.folder / "isles.db", "judge@example.org")
    moving.move_in(saving.context, saving.folder / "isles.db")
    saving.run()
    assert saving.round == 2 and saving.orders("Aster", round=1) == ["breed"]
