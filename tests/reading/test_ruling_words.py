"""What a ruling's sentences tell, what they call the seats, and where they end."""

import pytest

from pbp.reading import Keys, Table, read_rulings, short_names, told_changes, without_closing

KEYS = Keys({key: key for key in ("coin", "heat", "boat", "war_chest")})
SEATS = {seat: seat for seat in ("Gulls", "Black Lanterns", "Black Sails", "Men of the Coin")}
ACCOUNTS = [("Ann", "Gulls"), ("Sails", "Gulls"), ("Cy", "Black Sails"), ("Cy", "Black Lanterns")]
TABLE = Table(SEATS, ["Gulls", "Black Sails"], KEYS, True, short_names(SEATS, ACCOUNTS, KEYS))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Gulls gain 4 coin.", ["Gulls coin +4"]),
        (
            "Lanterns lose 1 boat and get 1 heat.",
            ["Black Lanterns boat -1", "Black Lanterns heat +1"],
        ),
        ("The Gulls have lost two boats and 3 war chest.", ["Gulls boat -2", "Gulls war_chest -3"]),
        ("Gulls pay the Lanterns 2 coins.", ["Gulls coin -2", "Black Lanterns coin +2"]),
        ("Gulls and Men each get 1 heat", ["Gulls heat +1", "Men of the Coin heat +1"]),
        ("Everyone loses a boat.", ["Gulls boat -1", "Black Sails boat -1"]),
        ("It fails. You lose 2 coin.", ["Black Sails coin -2"]),
        ("It fails.\nLose 2 coin.", ["Black Sails coin -2"]),
        ("Ann is caught. She is fined 2 coin.", ["Gulls coin -2"]),
        ("The storm costs Gulls 1,000 coin.", ["Gulls coin -1,000"]),
        ("Gulls rob the Lanterns and gain 1 coin.", ["Gulls coin +1"]),
        ("Gulls rob the Lanterns, gaining 1 coin.", ["Gulls coin +1"]),
        ("The vicar blames the Lanterns, and Gulls gain 1 coin.", ["Gulls coin +1"]),
        ("The vicar gets 2 coin.", []),
        ("Gulls do not lose 2 coin, though Men would gain 1 heat.", []),
        ("Gulls lose 2 teeth and get a boat hook. A boat costs 5 coin.", []),
    ],
)
def test_changes_that_are_only_told(text, told):
    assert [f"{seat} {one}" for seat, one in told_changes(TABLE, text, ["Black Sails"])] == told


@pytest.mark.parametrize("name", ["Lanterns", "the lanterns", "Ann"])
def test_a_name_that_can_mean_one_seat(name):
    [part] = read_rulings(f"{name}: coin +1\n\nTo {name}: Hush.", TABLE)
    seat = "Gulls" if "Ann" in name else "Black Lanterns"
    assert [(line.seats, line.fault) for line in part.lines] == [([seat], "")] * 2


@pytest.mark.parametrize("name", ["Black", "Sails", "Cy", "Coin", "the"])
def test_words_for_a_name_that_is_in_doubt_wait(name):
    [part] = read_rulings(f"To {name}: Hush.", TABLE)
    assert not part.text and part.lines[0].fault and not part.lines[0].seats


@pytest.mark.parametrize(
    "closing",
    [
        "\n\nThat's all, send it out please",
        " That’s it. Please publish the results, thanks!",
        "\nOK, you can send it out now",
        "\n\nThat's all.\nMorgana",
        "\n\nRelease it",
    ],
)
def test_a_closing_remark_is_cut_off(closing):
    assert without_closing(f"1. It fails.{closing}") == ("1. It fails.", " ".join(closing.split()))


@pytest.mark.parametrize(
    "text",
    [
        "1. You find a button. That's all.",
        "1. The prisoners are innocent. Release them.",
        "1. Send it out please",
        "To Gulls:\n\nThat's all.",
        "1. It fails.\n\nThat's all the vicar knows.",
    ],
)
def test_story_is_no_closing_remark(text):
    assert without_closing(text) == (text, "")
