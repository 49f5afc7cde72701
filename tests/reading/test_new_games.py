"""An organiser's request for a game, in everyday words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbp.reading import take_rulebook
from pbp.reading.new_games import read_wanted, yes_or_no

RULESETS = {"four islands": "four-islands", "lerth": "lerth", "story": "story", "nation": "nation"}


def read(*texts):
    return read_wanted(texts, RULESETS)


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("a turn every 3 days", {"deadline": "3d"}),
        ("turns every other day", {"deadline": "2d"}),
        ("48hr rounds w half a day of grace", {"deadline": "48h", "grace": "0.5d"}),
        ("every 2 days, actually no make that 3", {"deadline": "3d"}),
        ("no fixed deadline", {"deadline": "none"}),
        ("Fridays at 6pm Berlin time", {"deadline": "fri 18:00", "timezone": "Europe/Berlin"}),
        ("Tuesday nights at 9 Central", {"deadline": "tue 21:00", "timezone": "America/Chicago"}),
        ("sunday 22h, UTC+2", {"deadline": "sun 22:00", "timezone": "Etc/GMT-2"}),
        ("Perth time", {"timezone": "Australia/Perth"}),
        ("dealine 24h secert orders", {"deadline": "24h", "sealed": True}),
        ("Secret orders? No.", {"sealed": False}),
        ("no secret orders everyone just posts in the thread", {"sealed": False}),
        ("secret orders may go by PM", {"sealed": False}),
        ("players shouldn't see each other's orders", {"sealed": True}),
        ("I'd like to check the results first", {"review": True}),
        ("I don't need to see anything first", {"review": False}),
        ("leave the stories out", {"stories": False}),
        ("put their roleplay in the reports", {"stories": True}),
        ("If someone is late, skip them", {"missed": "pass"}),
        ("never skip anyone, just wait", {"missed": "wait"}),
        ("the computer can play for anyone who forgets", {"missed": "governor"}),
    ],
)
def test_settings(words, settings):
    assert read(f"!new Lerth, {words}").settings == settings


@pytest.mark.parametrize(
    ("words", "seats"),
    [
        ("Seats: Elves, the Dwarves (@Ann), Orcs (bot)", "Elves= Dwarves=@Ann Orcs=bot"),
        ("Factions:\n- Sun: @Old Gregor\n- Moon\n\nweekly", "Sun=@Old Gregor Moon="),
        ("France - @Jules\nSpain - open", "France=@Jules Spain=open"),
        ("me, @dax and ann@example.org", "=me =@dax =ann@example.org"),
        ("I'll be Karth, and @Renzo plays the Free Cities", "Karth=me Free Cities=@Renzo"),
        ("Teams: Argos and Persia. Persia is a bot.", "Argos= Persia=bot"),
        ("Two crews: the Gulls and the Black Lanterns", "Gulls= Black Lanterns="),
        ("There are two crews, the Gulls and the Eels", "Gulls= Eels="),
        ("The crews should be called Gulls and Eels", "Gulls= Eels="),
        ("I'm not playing. I am @Morgana", ""),
    ],
)
def test_seats(words, seats):
    assert " ".join(f"{seat.name}={seat.player}" for seat in read(words).seats) == seats


@pytest.mark.parametrize(
    ("words", "name", "rules"),
    [
        ("4 islands called Tea and Treachery in the thread", "Tea and Treachery", "four-islands"),
        ('lerht "A Story of War"', "A Story of War", "lerth"),
        ("nation, name: salt. Put the story in the reports", "salt", "nation"),
    ],
)
def test_a_name_is_never_read_as_anything_else(words, name, rules):
    wanted = read(words)
    assert (wanted.name, wanted.rules) == (name, rules)


def test_a_correction_changes_only_what_it_names():
    first = "!new Lerth https://a.example/t=1. Seats: Hal (@Ann), Loral, Hork. Weekly, sealed"
    wanted = read(first, "yes but 2 days, and @Ann plays Loral")
    assert wanted.thread == "https://a.example/t=1"
    assert wanted.settings == {"deadline": "2d", "sealed": True}
    assert [seat.player for seat in wanted.seats] == ["", "@Ann", ""]


def test_what_is_not_understood_is_kept_and_small_talk_is_not():
    wanted = read("Hi there! Lerth please. Dragons should be cheaper. Many thanks, Helen")
    assert wanted.unread == ["Dragons should be cheaper"]


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("Yes please!", True),
        ("looks good, go ahead\n\nMorgana", True),
        ("no thanks", False),
        ("yes but weekly", None),
        ("yes\nsecret orders", None),
        ("no, Lerth", None),
        ("ok?", None),
    ],
)
def test_only_a_bare_answer_is_one(words, answer):
    assert yes_or_no(words) is answer


PIECES = ("Seats:", "@Ann", "plays", ",", "and", "2", "bots", "\n", "-", "me", "(", "Sun", "9", "h")


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map(" ".join))
def test_any_words_can_be_read(words):
    assert all(seat.name or seat.player for seat in read(words, words).seats)


BOOK = 'title = "Orchards"\n[sheet]\napples = 10\n'


@pytest.mark.parametrize("shape", ["!amend\n[code]{}[/code]", "!amend\n{}"])
def test_a_pasted_rulebook_is_taken_out_of_its_message(shape):
    rest, book = take_rulebook(shape.format(BOOK))
    assert (rest.strip(), book) == ("!amend", BOOK)


def test_a_quoted_rulebook_is_not_the_authors():
    body = f"[quote][code]{BOOK}[/code][/quote]\nyes"
    assert take_rulebook(body) == (body, "")
