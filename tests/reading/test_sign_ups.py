"""Reading sign-ups: which seats a post asks for, and how plainly."""

import pytest

from pbp.reading import Intent, Preference, Strength, read_preference, read_sign_up

SEATS = ("Hillva", "Mounta", "Loral", "Ander", "Rat Empire", "Aster", "Lill")
DWARVES, ELVES = ["Hillva", "Mounta"], ["Loral", "Ander"]
WORDS = {seat: [seat] for seat in SEATS} | {"dwarf": DWARVES, "elf": ELVES, "rat": ["Rat Empire"]}
ACTED_ON = (Strength.PLAIN, Strength.BARE)


def read(text):
    return read_sign_up(text, WORDS)


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("in", []),
        ("Sounds fun, I'm in if there's still room", []),
        ("Mind if I join?", []),
        ("I'll take whatever's left", []),
        ("I'm in but I've never played before", []),
        ("/in, though I can't play on weekends", []),
        ("sign me up as Loral pls", ["Loral"]),
        ("ill take lorall", ["Loral"]),
        ("I'm in! Dwarves please.", DWARVES),
        ("I'll take the dwarves of Mounta", ["Mounta"]),
        ("Nation: Loarl\nLeader: Maeve", ["Loral"]),
        ("*slams tankard* The mountains will tremble! I'll take Hillva.", ["Hillva"]),
        ("I'll take Hillva. Last time I played elves and got stomped.", ["Hillva"]),
        ("dwarves, or else the elves", DWARVES + ELVES),
        ("1. Ander 2. Loral", ["Ander", "Loral"]),
        ("Loral if possible, otherwise Mounta", ["Loral", "Mounta"]),
        ("If Loral is free I'll take it, otherwise the rats", ["Loral", "Rat Empire"]),
        ("I'll take Loral. No wait, make that Ander.", ["Ander"]),
        ("Can I switch from Loral to Ander?", ["Ander"]),
        ("I'd rather have Ander than Loral", ["Ander"]),
    ],
)
def test_a_plain_sign_up_names_its_seats_in_sequence(text, seats):
    sign_up = read(text)
    assert sign_up.intent is Intent.JOIN and sign_up.strength in ACTED_ON
    assert list(sign_up.preference.seats) == seats


@pytest.mark.parametrize(
    "text",
    [
        "I'll join if Bob does",
        '"I\'ll take the dwarves," growls Thorin.',
        "Bob: I'll take the dwarves",
        "Maybe I'll take Loral",
        "I'll take the goblins",
        "Any elf nation works for me, sign me up",
        "Locking in Loral.",
        "I have a shelf of painted rats so it has to be the Rat Empire",
        "Hillva, and may the ale never run dry in those halls",
        "Come on people, join!",
        "Dwarves > elves",
        "Room for one more?",
    ],
)
def test_what_may_be_a_sign_up_is_in_doubt(text):
    sign_up = read(text)
    assert sign_up.intent is Intent.JOIN and sign_up.strength not in ACTED_ON


@pytest.mark.parametrize(
    "text",
    [
        "I'm out",
        "not in this time",
        "I'd join if I had time",
        "I'd love to play but I'm too busy",
        "who's taking the dwarves?",
        "Bob should take the elves",
        "Bob said I'll take the dwarves",
        'just post "I\'ll take Loral"',
        "I'll take the dwarves! Just kidding.",
        "Count me in for the next game",
        "Count me in as a spectator",
        "Don't count me in",
        "I can't take Loral",
        "I'm in Berlin this week",
        "I'll take a look at the rules",
        "I'll play after work",
        "Thanks, Loral",
        "Elves?",
        "The elves are overpowered",
        "How do I join?",
    ],
)
def test_talk_is_no_sign_up(text):
    assert read(text).intent is not Intent.JOIN


@pytest.mark.parametrize(
    ("text", "is_plain"),
    [
        ("/out", True),
        ("I'm out", True),
        ("Sorry, I'm out. Work got crazy.", True),
        ("I'm going to have to bow out of this one.", True),
        ("Please take my name off the list", True),
        ("Signing off for tonight. I'm out!", False),
        ("If this doesn't start soon I'm out", False),
        ("I'm out of town till Friday", False),
        ("Don't count me out", False),
        ("Over and out.", False),
    ],
)
def test_only_a_plain_drop_out_gives_a_seat_up(text, is_plain):
    sign_up = read(text)
    assert (sign_up.intent is Intent.LEAVE and sign_up.strength is Strength.PLAIN) == is_plain


@pytest.mark.parametrize(
    ("text", "is_a_yes"),
    [("yes please", True), ("Sure, thanks!", True), ("Yes, the elves are strong", False)],
)
def test_a_yes_has_nothing_else_in_it(text, is_a_yes):
    assert (read(text).intent is Intent.YES) == is_a_yes


@pytest.mark.parametrize(
    ("words", "preference"),
    [
        ("", Preference()),
        ("please, if there is room", Preference()),
        ("any seat", Preference()),
        ("rats", Preference(("Rat Empire",))),
        ("as Loarl or anything", Preference(("Loral",), or_any=True)),
        ("as Gondor, please", Preference(unknown="Gondor")),
        ("not the rats", Preference(ruled_out=("Rat Empire",))),
    ],
)
def test_the_words_after_join(words, preference):
    assert read_preference(words, WORDS) == preference


def test_a_sign_up_below_a_long_story_is_found():
    assert read("The wind blows. " * 5_000 + "I'll take Loral.").preference.seats == ("Loral",)
