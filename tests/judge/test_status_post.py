"""The post that the judge keeps edited, and what it does when it cannot."""

import pytest

from pbp import store
from pbp.api import Choice, Form, Grammar
from pbp.judge.audit.status import status
from pbp.judge.messages.status_text import StatusText
from pbp.messages import ChannelError, Undeliverable
from pbp.store import outbox
from pbp.store.models import Outbox, StatusPost
from tests.club import address
from tests.hosting.test_command_line import call
from tests.judge.board import SEATS, THREAD
from tests.judge.mastered import VILLAGERS, Realms, Wolves

FORBIDDEN = Undeliverable("The time for editing is over.", final=True)
LINK = "shows how the game stands"


@pytest.fixture
def forum(forum):
    """A reading has shown the status post, so it can be edited."""
    forum.run()
    return forum


def to_moderator(club):
    return [mail.subject for mail in club.received if mail.to == address("mod")]


def pending():
    return Outbox.select().where(outbox.PENDING).count()


def test_it_comes_first_and_leads_with_who_has_posted(forum):
    first, opening = forum.board.posts
    assert "Status of round 1" in first.body and "Four Islands: isles" in opening.body
    forum.post("Ann", "build 2 farms\nbreed")
    forum.post("Bob", "Tonight we swim out to attack Aster!")
    assert len(forum.board.status_posts) == 1
    assert "1 of 4 posted" in forum.status
    assert "Ann (Aster): posted build 2 farm; breed - Bob (Brine): awaited I have asked" in (
        forum.status
    )
    assert "due by Monday 11 January" in forum.status and "100 (+1)" in forum.status
    assert f"[url={first.link}]" in forum.board.posts[-1].body


def test_it_follows_edits_deletions_and_the_next_round(forum):
    post = forum.post("Ann", "build 2 farms")
    forum.edit(post, "build 3 farms")
    assert "build 3 farm" in forum.status and "build 2" not in forum.status
    forum.delete(post)
    assert "Ann (Aster): awaited" in forum.status and "farm" not in forum.status
    forum.post("Ann", "gather")
    forum.host("close round 1")
    forum.run()
    assert LINK in forum.said and "Status of round 2: 0 of 4 posted" in forum.status


def test_it_is_edited_only_when_it_has_changed(forum):
    forum.post("Ann", "gather")
    edits = forum.board.edits
    forum.post("Ann", "Fine weather, neighbours!")
    forum.post("Lurker", "build 2 farms")
    forum.wind("2d")
    assert forum.board.edits == edits > 0


def test_it_tells_of_each_stage(forum_club):
    club = forum_club
    club.start(seats=[("Aster", "@Ann"), ("Brine", "open"), ("Cinder", "bot"), SEATS[-1]])
    assert club.board.posts[0] is club.board.status_posts[0]
    assert "1 of 4 seats open" in club.status and "example.org" not in club.status
    assert "Aster: Ann - Brine: open - Cinder: a bot - Dusk: taken" in club.status
    club.post("Bob", "!join")
    assert "0 of 3 posted" in club.status
    club.post("Keeper", "!pause")
    assert "round 1: paused" in club.status and "are due" not in club.status
    club.host("end")
    club.run()
    assert "The game is over" in club.status


def test_a_round_under_review_shows_nothing_of_its_results(forum_club):
    club = forum_club
    club.start(review=True)
    club.post("Ann", "build 7 farms")
    standings = club.status.partition("People")[2].partition("As of")[0]
    club.host("close round 1")
    club.run()
    assert "round 1 has closed" in club.status and standings in club.status
    assert "round 2" not in club.status
    club.host("release")
    club.run()
    assert "Status of round 2" in club.status and standings not in club.status


def test_it_has_the_map_and_a_new_one_after_each_round(forum_club):
    club = forum_club
    club.start(rules="lerth", seats=[("Hal", "@Ann")], settle=0)
    [status_post] = club.board.status_posts
    [first] = club.board.pictures[status_post.id]
    club.post("Ann", "recruit 1 soldier")
    [second] = club.board.pictures[status_post.id]
    assert first.png != second.png and "round 2" in second.caption


# Secrets


def test_orders_by_mail_only_mark_their_seat_as_posted(forum):
    forum.reply("Dusk", "build 7 farms\nTonight we swim out to attack Aster!")
    forum.reply("Dusk", "!every round: breed")
    assert "Dusk: posted Orders are due" in forum.status


@pytest.mark.parametrize(
    "mail", ["cancel the farms", "build 1 boat", "!clear", "We swim out to attack Aster!"]
)
def test_a_mail_changes_nothing_beside_orders_from_the_thread(forum, mail):
    forum.post("Cy", "build 2 farms")
    before, edits = forum.status, forum.board.edits
    forum.reply("Cinder", mail)
    assert (forum.status, forum.board.edits) == (before, edits)


def test_words_that_were_filled_in_from_a_mail_are_not_spelt_out(forum):
    forum.reply("Cinder", "build 2 boats")
    forum.post("Cy", "make that 4")
    forum.reply("Cinder", "yes")
    assert forum.orders("Cinder") == ["build 4 boat"]
    assert "boat" not in forum.status and "asked" not in forum.status


def test_last_rounds_secret_order_is_not_spelt_out(forum_club, install):
    club = forum_club
    seats = [
        ("Albion", "@Ann"),
        ("Albion", address("Albion")),
        ("Iberia", "@Bob"),
        ("Iberia", address("Iberia")),
    ]
    club.start(rules=install(Realms), seats=seats)
    club.reply("Albion", "plot: Poison the wells.")
    club.host("close round 1")
    club.run()
    club.host("release confirm")
    club.run()
    club.post("Ann", "same as last round")
    assert "Poison" in club.orders("Albion")[0]
    assert "Ann (Albion): posted - Bob" in club.status


class Hideouts(Realms):
    """Each realm knows of a cave that the others do not."""

    def grammar(self, view, seat):
        caves = [] if view.realms[seat].spies is None else ["smugglers cave"]
        places = Choice("place", {"harbour": [], **{cave: ["cave"] for cave in caves}})
        grammar = super().grammar(view, seat)
        return Grammar([*grammar.forms, Form("search", [places])], grammar.meters)


def test_a_name_that_only_the_seat_knows_is_not_spelt_out(forum_club, install):
    club = forum_club
    seats = [("Albion", "@Ann"), ("Albion", address("Albion")), ("Iberia", address("Iberia"))]
    club.start(rules=install(Hideouts), seats=seats)
    club.post("Ann", "search harbour\nsearch cave")
    assert club.orders("Albion") == ["search harbour", "search smugglers cave"]
    assert "search harbour" in club.status and "smugglers" not in club.status


def test_a_game_that_hides_who_is_due_has_no_list(forum_club, install):
    club = forum_club
    club.start(rules=install(Wolves), seats=VILLAGERS)
    club.run()
    before = club.status
    assert club.loaded().hides_who_is_due and "awaited" not in before
    club.reply(club.loaded().state.due[0], "pass")
    assert club.status == before


# When the board says no


def test_a_forbidden_edit_falls_back_on_one_short_reply_for_each_reading(forum):
    forum.board.edit_refusal = FORBIDDEN
    forum.post("Ann", "build 2 farms\nbreed")
    assert "out of date" in forum.said and "Ann: build 2 farm; breed" in forum.said
    forum.board.say("Bob", "gather")
    forum.post("Cy", "breed")
    [reply] = forum.replies
    assert "Bob: gather" in reply and "Cy: breed" in reply and "Ann" not in reply
    assert forum.board.mentioned == []
    forum.post("Ann", "Fine weather!")
    assert forum.replies == []
    forum.host("close round 1")
    forum.run()
    assert "round 1" in forum.said and LINK not in forum.said
    assert sum("cannot be edited" in subject for subject in to_moderator(forum)) == 1
    assert status(forum.context)["problems"] == []


def test_a_post_that_gets_a_receipt_is_not_confirmed_as_well(forum):
    forum.board.edit_refusal = FORBIDDEN
    forum.post("Bob", "gather")
    forum.post("Ann", "build 2 farms\nbuild 3 frobs")
    assert "Not understood" in forum.said and "Taken for round" not in forum.said


def test_editing_resumes_in_the_round_after_it_is_allowed_again(forum):
    forum.board.edit_refusal = FORBIDDEN
    forum.post("Ann", "gather")
    forum.board.edit_refusal = None
    forum.host("close round 1")
    forum.run()
    forum.post("Ann", "breed")
    assert forum.replies == [] and "Ann (Aster): posted breed" in forum.status


@pytest.mark.parametrize(
    "refusal",
    [
        Undeliverable("Flood control.", final=False, retry_after=10**7),
        Undeliverable("Something odd.", final=False),
        ChannelError("The editing page is down."),
    ],
)
def test_an_edit_that_waits_holds_up_nothing(forum, refusal):
    forum.board.edit_refusal = refusal
    for player in ("Ann", "Bob"):
        forum.post(player, "gather")
        assert pending() == 1
    forum.wind("7d")
    forum.wind("13h")
    assert forum.show()["round"] == 2 and "Round 2 is open" in forum.said
    assert forum.loaded().round.announced_at


def test_a_locked_thread_gets_its_report_before_another_try_at_the_status_post(forum_club):
    club = forum_club
    club.board.locked = True
    club.start()
    assert sum("refused a post" in subject for subject in to_moderator(club)) == 1
    club.board.locked = False
    club.wind("3m")
    opening, status_post = club.board.posts
    assert "Four Islands: isles" in opening.body and club.board.status_posts == [status_post]


def test_a_deleted_post_is_made_again_once_a_round(forum):
    forum.delete(forum.board.status_posts[0])
    forum.post("Ann", "gather")
    assert "Ann (Aster): posted" in forum.status
    forum.delete(forum.board.status_posts[0])
    forum.post("Bob", "breed")
    assert forum.board.status_posts == [] and "Bob: breed" in forum.said
    forum.host("close round 1")
    forum.run()
    assert "Status of round 2" in forum.status
    assert not any("cannot be edited" in subject for subject in to_moderator(forum))


def test_a_post_that_is_deleted_before_any_reading_is_made_again(forum_club):
    forum_club.start()
    forum_club.board.posts.remove(forum_club.board.status_posts[0])
    forum_club.post("Ann", "gather")
    assert "Ann (Aster): posted" in forum_club.status


def test_a_players_copy_of_it_is_never_edited(forum_club):
    forum_club.start()
    original = forum_club.board.status_posts[0]
    original.author = "Ann"
    forum_club.post("Bob", "gather")
    forum_club.post("Cy", "gather")
    assert "0 of 4" in original.body and "2 of 4" in forum_club.status


def test_a_fault_in_it_does_not_stop_the_game(forum, monkeypatch):
    monkeypatch.setattr(StatusText, "images", lambda self: 1 / 0)
    forum.post("Ann", "gather")
    assert "Ann: gather" in forum.said
    forum.host("close round 1")
    forum.run()
    assert forum.show()["round"] == 2 and not forum.loaded().row.fault


# The life of a game


def test_a_game_that_has_none_gets_one_when_it_is_next_tended(forum):
    StatusPost.delete().execute()
    forum.board.posts.remove(forum.board.status_posts[0])
    forum.post("Ann", "gather")
    assert "Ann (Aster): posted" in forum.status and forum.replies == []


def test_a_game_by_mail_has_none(game):
    game.play()
    assert not StatusPost.select().exists()


def test_the_old_thread_is_told_where_the_game_has_gone(forum):
    [old] = forum.board.status_posts
    forum.post("Ann", "build 2 farms")
    forum.host(f"set thread {THREAD}0")
    forum.run()
    assert f"another thread: {THREAD}0" in old.body and forum.board.edited_in == THREAD
    assert "Ann (Aster): posted build 2 farm" in forum.status


def test_it_goes_back_with_a_restore(forum_club):
    club = forum_club
    club.start(deadline="none")
    club.run()
    call("--config", club.path, "backup", club.folder / "copy.db")
    club.open()
    club.host("close round 1")
    club.run()
    store.disconnect()
    call("--config", club.path, "restore", club.folder / "copy.db")
    club.open()
    club.now = max(club.now, club.loaded().row.restored_at)
    club.run()
    assert len(club.board.status_posts) == 1 and "Status of round 1" in club.status


def test_it_travels_with_an_export(forum):
    call("--config", forum.path, "game", "export", "isles", file := forum.folder / "isles.pbp")
    store.disconnect()
    for database in forum.folder.glob("pbp.db*"):
        database.unlink()
    forum.open()
    forum.new("other")
    call("--config", forum.path, "game", "import", file)
    forum.open()
    forum.post("Ann", "gather")
    assert len(forum.board.status_posts) == 1 and "Ann (Aster): posted" in forum.status
