"""Signing up in a thread, changing one's mind, and what spectators hear."""

import pytest

from pbp.judge.model import visitors
from pbp.judge.model.careers import Record, record_of
from pbp.store.models import Seat
from tests.club import address, write
from tests.judge.board import SEATS

ISLES = [("Aster", "@Ann"), ("Brine", "open"), ("Cinder", "open"), ("Dusk", "open")]
NATIONS = ("Hillva", "Mounta", "Rat Empire", "Loral", "Ander")
LERTH = [("Hal", "@Ann"), *((nation, "open") for nation in NATIONS)]
BOOK = """
title = "Huts"
about = "Villages build huts."
rounds = 5
score = "gold"
open = true
[sheet]
gold = 5
[things.hut]
cost = { gold = 1 }
"""


@pytest.fixture
def isles(forum_club):
    forum_club.start(seats=ISLES)
    forum_club.run()
    return forum_club


@pytest.fixture
def lerth(forum_club):
    forum_club.start(rules="lerth", seats=LERTH)
    forum_club.run()
    return forum_club


@pytest.fixture
def running(forum_club):
    """Round 2, in which Dusk is open."""
    forum_club.start(seats=SEATS)
    forum_club.host("close round 1")
    forum_club.run()
    forum_club.host("replace Dusk with open")
    forum_club.run()
    return forum_club


def with_a_book(club, seats, text=BOOK):
    (club.folder / "book.toml").write_text(text)
    club.start(rules=str(club.folder / "book.toml"), seats=seats)


def seat_of(club, account):
    return next((s.name for s in club.loaded().seats.values() if s.account == account), None)


def posts_made(club, posts):
    """How many posts the judge makes for these, each in a reading of its own."""
    made = 0
    for author, body in posts:
        club.post(author, body)
        made += len(club.replies)
    return made


# The invitation


def test_the_invitation_describes_the_game_and_how_to_sign_up(forum_club):
    forum_club.start(seats=ISLES, deadline="friday 18:00", timezone="Europe/Berlin")
    said = " ".join(forum_club.said.split())
    assert "Hold all four islands to win" in said and "Taken: Aster (Ann)." in said
    assert "Orders are public" in said and "every Friday at 18:00 (Europe/Berlin)" in said
    assert '"I\'ll take Brine"' in said and '"!start"' in said


def test_the_invitation_says_what_sets_each_nation_apart(forum_club):
    forum_club.start(rules="lerth", seats=LERTH, deadline="3d")
    said = " ".join(forum_club.said.split())
    assert "Mounta (25,000 people" in said and "dwarves" in said and "Mines yield ×2" in said
    assert "up to 3 days" in said and "undead" not in said


def test_the_invitation_of_a_rulebook_shows_the_numbers_that_differ(forum_club):
    (forum_club.folder / "book.toml").write_text(BOOK)
    book, seats = str(forum_club.folder / "book.toml"), {"Rich": "open", "Poor": "open"}
    forum_club.start(rules=book, seats=seats, start={"Rich": {"gold": 50}})
    assert "Villages build huts." in forum_club.said and "as NAME" in forum_club.said
    assert "Rich: Gold 50" in forum_club.said and "Poor: Gold 5" in forum_club.said


def test_the_invitation_shows_no_secret(forum_club):
    (forum_club.folder / "book.toml").write_text(
        BOOK.replace("gold = 5", "gold = 5\nspies = { start = 0, secret = true }")
    )
    book, seats = str(forum_club.folder / "book.toml"), {"Sly": "open", "Plain": "open"}
    forum_club.start(rules=book, seats=seats, start={"Sly": {"spies": 777}})
    assert "Sly" in forum_club.said and "777" not in forum_club.said


def test_the_invitation_of_a_campaign_tells_the_game_master_from_the_players(forum_club):
    forum_club.start(rules="arps", seats={"GM": "open", "Aster": "open"})
    assert "GM: sets the scenes" in forum_club.said and "Aster: a character" in forum_club.said


# Signing up


@pytest.mark.parametrize(
    ("text", "seat"),
    [
        ("I'll take the dwarves!", "Hillva"),
        ("/in", "Hillva"),
        ("dibs on the rats", "Rat Empire"),
        ("The trees are singing.\n\njoin Loral", "Loral"),
        ("!join rats", "Rat Empire"),
        ("!join Loarl", "Loral"),
        ("!join please", "Hillva"),
        ("I'm in, anything but the dwarves", "Rat Empire"),
    ],
)
def test_a_sign_up_gives_the_seat_meant_and_one_line(lerth, text, seat):
    lerth.post("Zoe", text)
    assert seat_of(lerth, "Zoe") == seat
    [reply] = lerth.replies
    assert reply.count(seat) == 1 and f"You play {seat}." in reply and "record" not in reply


def test_a_list_gives_the_first_seat_that_is_open(lerth):
    lerth.post("Zoe", "I'll take the humans, or else the elves")
    assert seat_of(lerth, "Zoe") == "Loral" and "Hal and Jorg are taken" in lerth.said


@pytest.mark.parametrize("text", ["I'll take Hal", "!join Hal", "!join Gondor", "dibs on Gondor"])
def test_a_seat_that_cannot_be_had_earns_a_question_that_a_name_answers(lerth, text):
    lerth.post("Zoe", text)
    assert seat_of(lerth, "Zoe") is None and "Open: Hillva, Mounta, Rat Empire" in lerth.said
    lerth.post("Zoe", "Ander then")
    assert seat_of(lerth, "Zoe") == "Ander" and "You play Ander" in lerth.said


def test_a_doubt_is_asked_about_and_a_yes_keeps_the_description(isles):
    isles.post("Zoe", "I'll take Cinder if Bob plays too\n\nAffinity: magic")
    assert seat_of(isles, "Zoe") is None and "Would you like to play Cinder?" in isles.said
    isles.post("Zoe", "yes please")
    assert seat_of(isles, "Zoe") == "Cinder"
    assert isles.loaded().state.tribes["Cinder"].affinity == "magic"


def test_only_the_next_post_answers_a_question(isles):
    isles.post("Zoe", "Room for one more?")
    isles.post("Zoe", "Nice weather.")
    isles.post("Zoe", "yes")
    assert seat_of(isles, "Zoe") is None


def test_a_yes_from_before_the_question_answers_nothing(isles):
    isles.board.say("Zoe", "Room for one more?")
    isles.post("Zoe", "yes")
    assert seat_of(isles, "Zoe") is None


@pytest.mark.parametrize(
    ("author", "text"),
    [
        ("Zoe", "I'm out"),
        ("Zoe", "Bob should take Brine"),
        ("Zoe", "[quote=Yan]I'll take Brine![/quote]\nGood choice."),
        ("Keeper", "I'll take Brine"),
        ("Judge", "count me in"),
        ("Zoe (guest)", "count me in"),
        ("Zoe (guest)", "!join"),
    ],
)
def test_nobody_is_seated_who_did_not_ask_or_cannot(isles, author, text):
    isles.post(author, text)
    assert len(isles.loaded().open_seats) == 3 and isles.replies == []


def test_quoting_or_pasting_the_invitation_is_no_sign_up(isles):
    invitation = next(post.body for post in isles.board.posts if "How to sign up" in post.body)
    isles.post("Zoe", f"[quote=Judge]{invitation}[/quote]\nLooks neat.")
    isles.post("Yan", invitation)
    isles.post("Xia", invitation[invitation.index("Say so in") :].split("\n")[0])
    assert len(isles.loaded().open_seats) == 3


def test_an_edit_into_a_sign_up_counts_and_an_edit_of_an_older_one_does_not(isles):
    post = isles.post("Zoe", "Looks fun.")
    isles.edit(post, "Looks fun. Edit: I'll take Cinder")
    assert seat_of(isles, "Zoe") == "Cinder"
    isles.post("Zoe", "switch me to Dusk")
    isles.edit(post, "Looks like fun. Edit: I'll take Cinder")
    assert seat_of(isles, "Zoe") == "Dusk"


def test_a_choice_may_share_the_line_of_a_sign_up(isles):
    isles.post("Zoe", "I'll take Dusk, affinity magic")
    assert isles.loaded().state.tribes["Dusk"].affinity == "magic" and "Noted" in isles.said


def test_a_running_game_takes_a_plain_sign_up_with_its_orders(running):
    running.post("Zoe", "I'll take over Dusk.\n\nbuild 2 farms")
    assert seat_of(running, "Zoe") == "Dusk" and running.orders("Dusk") == ["build 2 farm"]


def test_an_order_in_the_sentence_of_a_sign_up_is_not_lost(running):
    running.post("Zoe", "I'll take over Dusk and build 2 farms.")
    assert seat_of(running, "Zoe") == "Dusk"
    assert running.orders("Dusk") == ["build 2 farm"] or "build 2 farm" in running.said


@pytest.mark.parametrize("text", ["Dusk", "in", "I'll take Brine", "Room for one more?"])
def test_a_running_game_passes_over_what_would_do_while_gathering(running, text):
    running.post("Zoe", text)
    assert seat_of(running, "Zoe") is None and running.replies == []


def test_a_latecomer_hears_that_the_game_is_full(forum_club):
    forum_club.start()
    forum_club.post("Zoe", "count me in")
    assert "no open seat" in forum_club.said


def test_a_newcomer_names_a_seat_at_once_or_when_asked(forum_club):
    with_a_book(forum_club, {"Albion": "@Ann"})
    forum_club.post("Zoe", "Sign me up as New Albion, please!")
    forum_club.post("Yan", "count me in")
    assert "Please name your seat" in forum_club.said
    forum_club.post("Yan", "Carthage")
    assert [seat_of(forum_club, who) for who in ("Zoe", "Yan")] == ["New Albion", "Carthage"]


def test_a_sealed_game_takes_no_account_that_the_judge_cannot_reach(forum_club):
    forum_club.start(seats=[("Aster", address("Aster")), *ISLES[1:]], sealed=True)
    assert "Orders are sealed" in forum_club.said and "count me in" not in forum_club.said
    forum_club.post("Zoe", "count me in")
    assert seat_of(forum_club, "Zoe") is None and 'mail "join isles"' in forum_club.said


@pytest.mark.parametrize(("wish", "seat"), [("as the rats", "Rat Empire"), ("Loarl", "Loral")])
def test_a_mail_gets_the_seat_meant(lerth, wish, seat):
    [question] = lerth.send(write("zoe", f"join isles {wish}"))
    assert f"Reply yes to play {seat}" in question.words


def test_a_mail_that_names_no_known_seat_is_answered_by_a_name(lerth):
    [question] = lerth.send(write("zoe", "join isles as Gondor"))
    assert 'mean by "Gondor". Open: Hillva, Mounta' in question.words
    lerth.reply("zoe", "Ander, please")
    assert lerth.loaded().seats["Ander"].address == address("zoe")


# Changing one's mind


@pytest.mark.parametrize("text", ["actually I'd rather have Dusk", "!join Dusk"])
def test_a_newcomer_changes_seats_and_their_description_follows(isles, text):
    isles.post("Zoe", "I'll take Brine\n\nAffinity: magic\nBackstory: Fishers.")
    isles.post("Zoe", text)
    tribes = isles.loaded().state.tribes
    assert seat_of(isles, "Zoe") == "Dusk" and "Dusk instead of Brine" in isles.said
    assert (tribes["Dusk"].backstory, tribes["Brine"].backstory) == ("Fishers.", "")
    assert isles.loaded().seats["Brine"].vacant and not tribes["Brine"].has_chosen
    isles.post("Keeper", "!start")
    isles.host("close round 1")
    isles.run()
    assert isles.verify().faults == []


def test_a_change_to_a_taken_seat_keeps_the_old_one(isles):
    isles.post("Zoe", "I'll take Brine")
    isles.post("Zoe", "switch me to Aster")
    assert seat_of(isles, "Zoe") == "Brine" and "You keep Brine" in isles.said


def test_a_threat_is_no_change_of_seats(isles):
    isles.post("Zoe", "I'll take Brine")
    isles.post("Zoe", "I'll take Aster!")
    assert seat_of(isles, "Zoe") == "Brine" and isles.replies == []


def test_a_newcomer_by_mail_changes_seats(isles):
    isles.send(write("zoe", "join isles as Brine"))
    isles.reply("zoe", "yes")
    isles.reply("zoe", "!join Dusk")
    assert "You play Dusk" in isles.last("zoe").text and isles.loaded().seats["Brine"].vacant


@pytest.mark.parametrize("text", ["/out", "sorry, count me out", "!resign confirm"])
def test_dropping_out_leaves_no_mark(isles, text):
    isles.post("Zoe", "I'll take Brine")
    isles.post("Zoe", text)
    assert isles.loaded().seats["Brine"].vacant and "Brine is open again" in isles.said
    isles.post("Keeper", "!start")
    isles.post("Keeper", "!end for Aster")
    assert record_of(Seat(account="Zoe"), isles.loaded().row) == Record()


def test_whoever_takes_the_last_seat_can_drop_out_until_their_first_orders(isles):
    posts_made(isles, [("Xia", "/in"), ("Yan", "/in"), ("Zoe", "/in")])
    assert isles.show()["status"] == "playing"
    isles.post("Zoe", "Sorry, count me out")
    assert isles.loaded().seats["Dusk"].vacant
    isles.post("Yan", "gather")
    isles.post("Yan", "I'm out")
    assert seat_of(isles, "Yan") == "Cinder"


def test_two_changes_in_one_post_leave_one_seat(isles):
    isles.post("Zoe", "/in")
    isles.post("Zoe", "!join Cinder\n!join Dusk")
    assert [seat.name for seat in isles.loaded().open_seats] == ["Brine", "Dusk"]


def test_once_the_game_has_begun_a_characters_leaving_is_asked_about(running):
    running.post("Zoe", "I'll take over Dusk")
    running.post("Zoe", "I withdraw.")
    assert seat_of(running, "Zoe") == "Dusk" and "give up Dusk?" in running.said
    running.post("Zoe", "yes")
    assert seat_of(running, "Zoe") is None


# Spectators


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("!help", "Hold all four islands"),
        ("What is this game about?", "Hold all four islands"),
        ("How do I join?", "Open to a new player: Dusk"),
        ("@Judge what does a farm cost?", "10 Building"),
        ("Nice map. Judge, what does a farm cost?", "10 Building"),
        ("!status", "Still to post"),
        ("!close round 2", "Only the players and the moderator"),
    ],
)
def test_a_spectator_is_answered(running, text, answer):
    running.post("Zoe", text)
    assert answer in running.said and "To take a seat" in running.said


def test_a_spectator_is_answered_once_a_round_whatever_they_do(running):
    tries = ["!help", "!join Gondor", "!rules", "I'll join as Aster", "How do I join?", "!pause"]
    assert posts_made(running, [("Zoe", text) for text in tries]) == 1
    running.edit(running.board.posts[-1], "!status")
    assert running.replies == []
    running.host("close round 2")
    running.run()
    assert posts_made(running, [("Zoe", "!help")] * 2) == 1


def test_coming_and_going_earns_one_answer_and_one_confirmation(isles):
    cycle = ["/in", "switch me to Dusk", "!join Cinder", "/out", "!join", "!resign confirm"]
    assert posts_made(isles, [("Zoe", text) for text in cycle * 3]) == 2
    assert Seat.select().where(Seat.account == "Zoe").count() == visitors.MOST_MOVES


def test_an_answer_past_the_limit_goes_into_the_next_post(isles):
    assert posts_made(isles, [("Zoe", "!help"), ("Zoe", "I'll take Aster")]) == 1
    isles.board.say("Yan", "/in")
    isles.post("Zoe", "I'll take Brine")
    assert "Brine is taken" in isles.said and len(isles.replies) == 1


def test_many_spectators_are_bounded_and_a_sign_up_is_still_confirmed(isles):
    for number in range(visitors.MOST_ANSWERS + 5):
        isles.board.say(f"Lurker {number}", "How do I join?")
    isles.run()
    assert isles.said.count("Lurker") == visitors.MOST_ANSWERS
    assert posts_made(isles, [("Yan", "!help"), ("Zoe", "/in")]) == 1
    assert "You play Brine" in isles.said


# Accounts that were misspelt


@pytest.mark.parametrize("typed", ["Old_Gregor", "old.gregor", "Old Gregro"])
def test_a_look_alike_is_reported_once_and_gets_no_seat(forum_club, typed):
    forum_club.start(seats=[("Aster", f"@{typed}"), *SEATS[1:]])
    forum_club.post("Old Gregor", "build 2 farms")
    assert "I took nothing from your post" in forum_club.said and forum_club.orders("Aster") == []
    forum_club.post("Old Gregor", "gather")
    reports = [
        mail for mail in forum_club.received if "!replace Aster with @Old Gregor" in mail.words
    ]
    assert [mail.to for mail in reports] == [address("mod")]
    forum_club.post("Keeper", "!replace Aster with @Old Gregor")
    forum_club.post("Old Gregor", "build 2 farms")
    assert forum_club.orders("Aster") == ["build 2 farm"]


def test_a_name_like_that_of_a_player_who_has_posted_is_a_spectators(forum_club):
    forum_club.start(seats=[("Aster", "@Old_Gregor"), *SEATS[1:]])
    forum_club.post("Old_Gregor", "gather")
    forum_club.post("Old Gregor", "build 2 farms")
    assert forum_club.replies == []
