"""Saved pages that are not taken. Each gets its reason, and changes nothing."""

import re

import pytest

from tests.club import address, write
from tests.forums.saving import CHALLENGE, SEATS, with_files, words_to

VOUCHED = {"Authentication_Results": "mx.host.org; dmarc=pass header.from=example.org"}
FORGED = {"Authentication_Results": "mx.host.org; dmarc=fail header.from=example.org"}


@pytest.fixture
def overdue(saving):
    """A game whose deadline has passed, with three pages of posts that have never been read."""
    saving.start()
    saving.forum.say("Ann", "breed")
    for n in range(10):
        saving.forum.say("Eve", f"Chat {n}")
    saving.wind("8d")
    return saving


def refused(club, pages, **keywords):
    before = club.snapshot()
    answer = club.mail_pages(pages, **keywords)
    assert "Your saved page was not taken" in answer and club.snapshot() == before
    return answer


def without(pages, name):
    return {other: page for other, page in pages.items() if other != name}


def changed(pages, pattern, replacement=b""):
    return {name: re.sub(pattern, replacement, page) for name, page in pages.items()}


BAD = {
    "no posts": (lambda pages: {"a.html": b"<html><body>Log in</body></html>"}, "posts"),
    "no authors": (lambda pages: changed(pages, rb"<dl.*?</dl>"), "author"),
    "a challenge": (lambda pages: {"a.html": CHALLENGE.encode()}, "Cloudflare"),
    "a gap": (lambda pages: without(pages, "page 2.html"), "Page 2 is missing"),
    "no last page": (lambda pages: without(pages, "page 3.html"), "goes on after page 2"),
    "no report": (lambda pages: without(pages, "page 1.html"), "stands before page 2"),
    "no markers": (lambda pages: changed(pages, rb"pbp-ref"), "from the attachment of my mail"),
    "an empty file": (lambda pages: pages | {"a.html": b""}, "a.html is empty"),
    "a damaged archive": (lambda pages: {"a.webarchive": b"bplist00"}, "damaged"),
    "a flood": (lambda pages: {f"{n}.html": b"<p>" for n in range(21)}, "more than 20 pages"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_page_leaves_the_deadline_stopped(overdue, fault):
    spoil, reason = BAD[fault]
    answer = refused(overdue, spoil(overdue.save()), text="!close round 1")
    assert reason in answer and "not acted on the rest" in answer
    assert not overdue.wind("3d") and overdue.round == 1
    overdue.mail_pages()
    assert overdue.orders("Aster", round=1) == ["breed"] and overdue.round == 2


def test_pages_go_back_to_the_report_and_skip_no_post(overdue):
    overdue.mail_pages()
    last_read = f"post {overdue.forum.posts[-1].id}, by Eve"
    for n in range(7):
        overdue.forum.say("Eve", f"More chat {n}")
    overdue.paste()
    assert f"must go back to {last_read}" in refused(overdue, overdue.save(first=5))
    assert "I have read your page" in overdue.mail_pages(overdue.save(first=3))
    for n in range(5):
        overdue.forum.say("Eve", f"Still more {n}")
    assert "report that opens round 2" in refused(overdue, overdue.save(first=6))


def test_the_last_rounds_page_closes_no_later_round(overdue):
    old = overdue.save()
    overdue.mail_pages(old)
    overdue.paste()
    overdue.wind("8d")
    assert "report that opens round 2" in refused(overdue, old)


def test_an_older_save_undoes_no_post_and_no_edit(saving):
    saving.start()
    without_the_post = saving.save()
    post = saving.forum.say("Ann", "breed")
    before_the_edit = saving.save()
    saving.mail_pages()
    assert f"ends before post {post.id}, by Ann" in refused(saving, without_the_post)
    post.text = "pass"
    saving.mail_pages()
    assert "before its last change" in refused(saving, before_the_edit)
    saving.forum.posts.remove(post)
    saving.forum.say("Keeper", "Ann has deleted her post.")
    assert "by Ann: deleted" in saving.mail_pages() and saving.orders("Aster") == []


def test_a_mail_without_a_key_needs_the_servers_word(overdue):
    assert "cannot be sure" in refused(overdue, None, answering=None)
    assert "fails DMARC" in refused(overdue, None, **FORGED)
    overdue.mail_pages(answering=None, **VOUCHED)
    assert overdue.round == 2


def test_a_stranger_gets_nowhere_even_with_the_moderators_key(overdue):
    before, pages = overdue.snapshot(), overdue.save()
    assert not overdue.send(with_files(write("eve", "", **VOUCHED), pages))
    (told,) = overdue.send(with_files(write("eve", "", overdue.last("mod"), **VOUCHED), pages))
    assert told.to == address("mod") and address("eve") in told.words
    assert overdue.snapshot() == before


@pytest.mark.parametrize("name", ["page.html", "Isles", "page.txt"])
def test_a_players_page_is_neither_a_reading_nor_their_orders(overdue, name):
    page = overdue.save()["page 1.html"]
    answer = overdue.mail_pages({name: page}, "build 1 farm\n!wait", who="Brine")
    assert "only from the host, or from a moderator who does not play" in answer
    assert (overdue.orders("Aster"), overdue.orders("Brine")) == ([], ["build 1 farm"])


@pytest.mark.parametrize(
    ("moderator", "seat"),
    [(["mod", "@Ann"], []), ("mod", [address("mod")]), ("mod", [address("mod+aster")])],
)
def test_no_page_is_taken_from_a_moderator_who_plays(saving, moderator, seat):
    sent = saving.start([*SEATS, *(("Aster", one) for one in seat)], moderator=moderator)
    assert "ask the host" in words_to("mod", sent)
    saving.forum.say("Bob", "breed")
    answer = refused(saving, None)
    assert "you play Aster" in answer and "pbp forum sync isles --file PAGE" in answer
    assert "please send a saved page" in words_to("host", saving.wind("8d"))


def test_a_moderator_who_pastes_from_a_players_account_plays(saving):
    saving.new(seats=SEATS, moderator="mod", thread=saving.forum.thread)
    saving.paste("Ann")
    assert "pasted by Ann, who plays Aster" in refused(saving, None)
    saving.reply("mod", "!moderator add @Morgana")
    assert "I have read your page" in saving.mail_pages()


def test_a_screenshot_is_no_page(overdue):
    answer = overdue.mail_pages({"thread.png": b"\x89PNG"}, kind="image/png")
    assert "from a picture or a PDF" in answer and overdue.round == 1
    assert "no orders in your" not in answer


def test_a_stray_attachment_stops_no_command_while_the_board_answers(saving):
    saving.challenge(False)
    saving.start()
    answer = saving.mail_pages({"notes.html": b"<p>My notes</p>"}, "!pause")
    assert "I have not read the page" in answer and saving.show()["status"] == "paused"


def test_a_moderator_who_names_a_players_account_as_their_own_still_plays(saving):
    saving.new(seats=SEATS, moderator="mod", thread=saving.forum.thread)
    saving.paste("Ann")
    saving.reply("mod", "!moderator add @Ann")
    assert "pasted by Ann, who plays Aster" in refused(saving, None)


def test_a_player_whose_mails_all_have_an_html_file_is_answered_as_ever(saving):
    saving.challenge(False)
    saving.start()
    footer = {"footer.html": b"<p>Sent from my desk</p>"}
    answers = [saving.mail_pages(footer, "I am out of the office.", who="Brine") for _ in range(3)]
    assert "I found no orders" in answers[0] and "not read the page" in answers[0]
    assert not answers[2]


def test_a_moderator_hears_that_their_words_fell_with_the_page(overdue):
    answer = refused(overdue, {"notes.html": b"<p>My notes</p>"}, text="yes")
    assert "not acted on the rest" in answer


def test_a_forgotten_attachment_is_named(open_saving):
    club = open_saving()
    club.start()
    assert "No saved page was attached" in club.mail_pages({}, text="Here is the page.")
