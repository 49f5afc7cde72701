"""How reports are laid out in a thread, and whom the judge's replies there notify."""

import re

import pytest

from pbp import rulesets
from pbp.judge.audit.archive import site
from pbp.markup import parse_bbcode, to_text
from pbp.messages import Member, Mention
from tests.club import address
from tests.judge.board import SEATS

SITE = '[site]\nfolder = "public"\nurl = "https://games.example.org/"\n'
SPOILERS = 'tags = ["spoiler"]\n'
GAMES = ("four-islands", "lerth", "arps")


def configure(club, more):
    club.path.write_text(club.path.read_text() + more)
    club.open()


def play(club, rules, rounds=2):
    """One player beside bots. Returns the last report."""
    first, *others = rulesets.configure(rules).sample_seats
    club.start(rules=rules, seats=[(first, "@Ann"), *((seat, "bot") for seat in others)], settle=0)
    for _ in range(rounds):
        club.post("Ann", "pass")
    return club.board.posts[-1].body


def words(bbcode):
    return set(re.findall(r"\w+", to_text(parse_bbcode(bbcode))))


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(("setting", "tag"), [("", "[code]"), (SPOILERS, "[spoiler=")])
def test_a_folded_report_has_every_number_and_leads_with_the_deadline(
    forum_club, rules, setting, tag
):
    configure(forum_club, setting)
    report = play(forum_club, rules)
    in_full = words(forum_club.loaded().round.report)
    assert {word for word in in_full if re.search(r"\d", word)} <= words(report)
    lead, books = report.split(": orders and books", 1)
    assert "is open" in lead and "Ledger" not in lead and "Ledger" in books and tag in books
    spoilers = [node for node in parse_bbcode(report).walk() if node.tag == "spoiler"]
    assert all(inner.tag != "spoiler" for one in spoilers for inner in list(one.walk())[1:])


def test_with_a_site_the_books_are_linked_and_the_dice_stay(forum_club):
    configure(forum_club, SITE)
    report, game = play(forum_club, "lerth"), forum_club.loaded()
    assert "Ledger" not in report and game.round.commitment in report
    [page] = re.findall(r"\[url=https://games.example.org/isles/([^\]]+)\]", report)
    linked = dict(site(game))[page].decode()
    assert "Lerth, round 2" in linked and "Ledger" in linked
    forum_club.post("Ann", "!history 2")
    assert "Ledger" in forum_club.said


def test_a_tables_headings_keep_their_place_on_a_board_that_trims_code(forum):
    assert "[code]\u2060        People" in forum.board.posts[-1].body


def test_the_opening_has_the_rules_last(forum):
    opening = forum.board.posts[-1].body
    assert opening.index("Round 1") < opening.index("The table") < opening.index("Farm: 10")
    assert "How to give orders" in opening


def test_a_story_stays_text_in_a_report(forum_club):
    forum_club.start(stories=True)
    forum_club.post("Ann", "We sing [/spoiler] and [frob] all night.\n\ngather")
    forum_club.host("close round 1")
    forum_club.run()
    assert "[frob] all night" in forum_club.said.partition("orders and books")[0]


def test_an_undo_is_a_short_notice_that_opens_the_round(forum_club):
    club = forum_club
    play(club, "lerth", rounds=1)
    club.host("undo round 1")
    club.run()
    [notice], round = club.replies, club.loaded().round
    assert "was undone" in notice and "Post your orders by" in notice and len(notice) < 900
    assert round.mark in notice and round.commitment in notice and round.announced_at
    assert 'waits for new orders or "!ready"' in club.status
    club.post("Ann", "build 1 mine anywhere")
    assert club.show()["round"] == 2


def test_after_an_undo_a_player_by_mail_gets_their_sheet_again(forum):
    forum.host("close round 1")
    forum.run()
    forum.host("undo round 1")
    forum.run()
    assert "You play Dusk" in forum.last("Dusk").words


# Notifying


def test_a_reply_notifies_the_author_of_the_post_that_it_answers(forum):
    post = forum.board.say("Ann", "[quote]Who goes there?[/quote]\nWe do!\nbuild 3 frobs")
    post.author_id = "17"
    forum.post("Bob", "gather")
    ann = Member(name="Ann", id="17")
    assert forum.board.mentioned == [Mention(member=ann, post=post.id, opening="We do!")]


def test_a_reminder_notifies_those_who_get_it_in_the_thread(forum):
    forum.board.say("Ann", "gather")
    forum.board.say("Bob", "!status").author_id = "18"
    forum.run()
    forum.board.mentioned.clear()
    forum.wind("6d")
    assert forum.board.mentioned == [Mention(member=Member(name="Bob", id="18"))]


def test_on_mybb_a_reply_that_needs_a_player_also_goes_to_them_in_private(forum_club):
    club = forum_club
    club.path.write_text(club.path.read_text().replace("phpbb", "mybb"))
    club.open()
    club.start(seats=SEATS)
    club.received.clear()
    club.post("Cy", "gather")
    club.post("Cy", "Judge, what does a farm cost?")
    assert club.received == []
    club.post("Cy", "Tonight we swim out to attack Aster!")
    [copy] = club.received
    assert copy.to == address("Cinder") and "Did you mean" in copy.words
    assert "Did you mean" in club.said
    club.reply("Cinder", "yes")
    assert club.orders("Cinder") == ["gather", "attack aster by swimming"]


def test_a_reply_that_shares_a_reports_post_notifies_below_the_news(forum_club, monkeypatch):
    async def notifying(mentions):
        return " ".join(f"Calling {mention.member.name}" for mention in mentions)

    club = forum_club
    monkeypatch.setattr(club.board, "notifying", notifying)
    club.start(rules="lerth", seats=[("Hal", "@Ann")], settle=0)
    club.post("Ann", "build 900 farms anywhere")
    [report] = club.replies
    assert report.index("Round 2 is open") < report.index("For Ann") < report.index("Calling Ann")


def test_a_story_keeps_its_smilies(forum_club):
    story = "We sing all night :P\nThe elders wink ;) and the young dance (all 8)"
    forum_club.start(stories=True)
    forum_club.post("Ann", f"{story}\n\ngather :D")
    forum_club.host("close round 1")
    forum_club.run()
    assert story.replace("\n", "\n> ") in forum_club.said and ":D" not in forum_club.said
