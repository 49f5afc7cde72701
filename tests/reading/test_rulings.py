"""A game master's plain writing, and the changes in it."""

import pytest

from pbp.api import Change, RulesError
from pbp.reading import Keys, NotAChange, Table, read_changes, read_rulings, ruling_in_text

KEYS = Keys({key: key for key in ("gold", "techs", "leader", "buildings", "war_chest")})
SEATS = ("Albion", "St. Ives", "Trinidad and Tobago")
TABLE = Table({seat: seat for seat in SEATS}, SEATS, KEYS, has_cases=True)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("gold +3", ["gold +3"]),
        ("Gold + 1,200.", ["gold +1,200"]),
        ("gold − 3; gold –1 and gold-2", ["gold -3", "gold -1", "gold -2"]),
        ("+3 gold, -1 war chest", ["gold +3", "war_chest -1"]),
        ("gold += 3, gold to 5, gold = -2", ["gold +3", "gold = 5", "gold = -2"]),
        ("tech + Sailing, Iron Working", ["techs + Sailing", "techs + Iron Working"]),
        ("techs + P-10, farm J-12, glod +3", ["techs + P-10", "techs + farm J-12", "glod +3"]),
        ("techs + Bow and Arrow, gold +1", ["techs + Bow and Arrow", "gold +1"]),
        ('leader = "Ada, Queen of Saint-Just"', ["leader = Ada, Queen of Saint-Just"]),
        ("buildings.farm -1, buildings + 2 huts", ["buildings.farm -1", "buildings + 2 huts"]),
    ],
)
def test_changes_as_people_write_them(text, changes):
    assert [str(change) for change in read_changes(text, KEYS)] == changes


@pytest.mark.parametrize("text", ["gold", "gold 5", "gold +3, and a pony", "", "+3"])
def test_what_is_no_change(text):
    with pytest.raises(NotAChange):
        read_changes(text, KEYS)


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        (Change("gold", "-", 4), {"gold": 6}),
        (Change("techs", "-", "the sailing"), {"techs": ["Law"]}),
        (Change("techs", "=", "Law, Fire"), {"techs": ["Law", "Fire"]}),
        (Change("techs", "=", "none"), {"techs": []}),
        (Change("buildings", "+", "2 Farms"), {"buildings": {"farm": 3}}),
        (Change("buildings.hut", "=", 4), {"buildings": {"farm": 1, "hut": 4}}),
        (Change("motto", "=", "Onward"), {"motto": "Onward"}),
    ],
)
def test_what_a_change_hands_to_edit(change, fields):
    present = {"gold": 10, "techs": ["Sailing", "Law"], "buildings": {"farm": 1}}
    assert change.as_fields(present) == fields


@pytest.mark.parametrize("change", [("techs", "+", 3), ("leader", "+", "x"), ("gold", "+", "x")])
def test_a_change_of_the_wrong_kind_is_refused(change):
    with pytest.raises(RulesError):
        Change(*change).as_fields({"gold": 1, "techs": [], "leader": "Ada"})


@pytest.mark.parametrize("number", ["2.", "2)", "(2)", "2:", "2 -", "#2", "Case 2:", "**2.**"])
def test_a_case_by_any_kind_of_number(number):
    (part,) = read_rulings(f"{number} It works.", TABLE)
    assert (part.case, part.text) == (2, "It works.")


@pytest.mark.parametrize(
    "text",
    [
        "3 ships sink in the bay.",
        "1066. A bad year.",
        "Albion: We shall never surrender!",
        "Albion: we came - we saw",
        "Weather: cold - wet",
        "The gold of Albion is the envy of 3 nations.",
        "Albion finds 3 gold in a ditch, or so they say.",
        "To be fair to all those who fell there: it was a rout.",
        "For the king alone: a crown.",
        "Albion: The fair earns you 3 gold, and fame.",
        "Thanks to Albion, the harvest is saved.",
        "Cost: -2 Gold",
    ],
)
def test_narration_stays_narration(text):
    (part,) = read_rulings(text, TABLE)
    assert (part.case, part.text, part.lines) == (None, text, [])


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("1. It works. Albion: gold +3", ["Albion"]),
        ("1. It works.\n- **albion:** gold +3", ["Albion"]),
        ("1. It works.\nSt. Ives: gold +3", ["St. Ives"]),
        ("1. It works.\nTrinidad and Tobago: gold +3", ["Trinidad and Tobago"]),
        ("1. It works.\nAlbion & St. Ives: gold +3", ["Albion", "St. Ives"]),
        ("1. It works.\nEveryone: gold +3", list(SEATS)),
    ],
)
def test_whom_a_change_is_for(text, seats):
    (part,) = read_rulings(text, TABLE)
    (line,) = part.lines
    assert (part.text, line.seats, line.changes) == ("It works.", seats, [Change("gold", "+", 3)])


@pytest.mark.parametrize(
    "opening",
    [
        *("To Albion:", "to albion:", "To Albion only:", "Privately to Albion:", "PM Albion:"),
        *("For Albion only:", "Albion (secret):", "To Albion -", "To Albion:\n\n", "To @Albion:"),
    ],
)
def test_an_aside_lasts_to_the_end_of_its_paragraph(opening):
    (part,) = read_rulings(f"Dawn. {opening} Beware.\nHe lies.\n\nDusk.", TABLE)
    (line,) = part.lines
    assert (part.text, line.seats, line.aside) == (
        "Dawn.\n\nDusk.",
        ["Albion"],
        "Beware.\nHe lies.",
    )


def test_an_aside_that_is_only_changes_is_asked_about():
    (part,) = read_rulings("To Albion: gold +3", TABLE)
    assert "leave out" in part.lines[0].fault


def test_lines_that_a_mail_program_broke_are_joined():
    text = (
        "1. The fair is a triumph, and bankers from all over the land settle in\nthe capital.\n"
        "Albion: gold +3, leader = Queen Ada the Magnificent, techs + Double\nEntry,\ngold +1"
    )
    (part,) = read_rulings(text, TABLE)
    assert "\n" not in part.text
    assert [one.value for one in part.lines[0].changes][2:] == ["Double Entry", 1]


def test_commands_greetings_and_names_are_no_part_of_a_ruling():
    text = "Hello judge,\n\nA comet.\n!press all: one\ntwo\n\n1. Yes.\n\nThanks,\nMorgana"
    assert ruling_in_text(text, ["press all: one two"]).split() == ["A", "comet.", "1.", "Yes."]
    assert ruling_in_text("A comet.\n!release\n\nMorgana", ["release"]) == "A comet."
    assert ruling_in_text("!release\n\nM. Smith\nAcme Ltd\nTel: +44 20", ["release"]) == ""
    assert ruling_in_text("!release\n\n1. A comet.", ["release"]) == "1. A comet."
    assert ruling_in_text("Thanks.\n\nHe dies soon.", []).endswith("He dies soon.")


@pytest.mark.parametrize(
    "text",
    [
        "2. You find three things:\n1. a key\n2. a map\n\n3. The road is built.",
        "2. You find:\n1. a key",
        "1. Good.\n\n1. Caught.",
    ],
)
def test_numbers_that_may_be_a_list_hold_every_case_back(text):
    parts = read_rulings(text, TABLE)
    assert parts and all("use dashes" in part.lines[-1].fault for part in parts)


@pytest.mark.parametrize(
    "text", ["1. Good. 2. Caught.", "1.Good.\nOn 2: Caught.", "2. Caught.\n1. Good."]
)
def test_cases_on_one_line_or_out_of_sequence(text):
    found = {part.case: (part.text, part.lines) for part in read_rulings(text, TABLE)}
    assert found == {1: ("Good.", []), 2: ("Caught.", [])}


@pytest.mark.parametrize(
    "text",
    [
        "To Albion: A man was seized.\nAlbion: gold -2\nIberia sent him.",
        "To Albion, Iberia sent him.",
        "To: Albion\nIberia sent him.",
        "To Albion\nIberia sent him.",
        "@Albion: Iberia sent him.",
        "To King Marcus the Bold of Albion: Iberia sent him.",
        "The harvest is good this year, and the barns are all full. To\nAlbion: Iberia sent him.",
    ],
)
def test_words_that_may_be_for_one_seat_are_never_narration(text):
    (part,) = read_rulings(text, TABLE)
    assert "Iberia" not in part.text
    assert any("Iberia sent him." in line.text for line in part.lines)


@pytest.mark.parametrize(
    "text",
    [
        "Albion: gold +3, techs + Banking. The bankers are pleased, and stay.",
        "Albion: gold +3, leader = Queen Ada the Great, techs + Banking\n"
        "The bankers are pleased, and stay.",
    ],
)
def test_narration_after_changes_is_no_part_of_them(text):
    (part,) = read_rulings(text, TABLE)
    assert part.text == "The bankers are pleased, and stay."
    assert part.lines[0].changes[-1] == Change("techs", "+", "Banking")


def test_a_long_line_of_changes_in_sentences():
    (part,) = read_rulings("Albion: gold +1. " * 2000, TABLE)
    assert len(part.lines) == 2000
