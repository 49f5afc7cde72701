"""Orders and questions in everyday words, and reports that agree with themselves."""

import pytest

from pbp.reading import read_post
from tests.lerth.world import Game, army
from tests.reading.aster import asked, taken


def loral(**fields):
    """Archers U1-U4, wizards U5 and U6, and knights U7 and U8."""
    return Game(Loral=army("4 archer G-8", "2 wizard G-8", "2 knight H-8", **fields))


@pytest.mark.parametrize(
    ("post", "orders", "questions"),
    [
        ("everyone marches on i7", [], ["move army to i-7"]),
        ("all troops to i7", [], ["move army to i-7"]),
        ("h8 > i8", [], ["move from h-8 to i-8"]),
        ("H8 => I8", [], ["move from h-8 to i-8"]),
        ("Route of all: G-10 > G-11 >\nG-12 > G-13", [], []),
        ("wizards fall back to j7", ["move all wizard to j-7"], []),
        ("wizards scurry off to j7", [], ["move all wizard to j-7"]),
        ("archers and wizards go to j7", ["move all wizard to j-7"], ["move all archer to j-7"]),
        ("my archers!!!", [], []),
        ("our wizard!", [], []),
        ("keep 2 archers in g8", [], ["recruit 2 archer g-8"]),
        ("as many knights as i can", [], ["recruit max knight capital"]),
        ("recruit as many knights as i can afford", ["recruit max knight capital"], []),
        ("recruit as many knights as we need", [], ["recruit max knight capital"]),
        ("move army to i9 except the wizards", ["move army to i-9 except wizard"], []),
        ("move g8 to i9 and leave 2 archers", ["move from g-8 to i-9 except archer 2"], []),
        ("move army to i9, leaving half the archers", [], ["move army to i-9"]),
        ("move army to i9\nleave 2 archers", [], ["move army to i-9"]),
    ],
)
def test_everyday_orders(post, orders, questions):
    reading = read_post(loral().reader("Loral"), post)
    assert (taken(reading), asked(reading)) == (orders, questions)


def test_the_newest_of_an_excepted_kind_stay():
    game = loral(food=99)
    game.play(Loral="move g-8 to g-7 except 2 archers, wizards")
    assert [unit.number for unit in game["Loral"].units if unit.sector == "G-7"] == [1, 2]


def test_excepting_everybody_is_skipped():
    game = loral()
    game.play(Loral="move h-8 to h-7 except knights")
    assert "nobody to go" in str(game.skipped)


def test_max_buys_all_that_can_be_paid_for():
    game = Game(Loral={"gold": 100})
    game.play(Loral="recruit max knight; build max mine g-8")
    assert (len(game["Loral"].units), game["Loral"].owns("mine")) == (3, 1)
    assert not game.skipped


@pytest.mark.parametrize(("sector", "is_warned"), [("G-12", True), ("H-11", False)])
def test_the_odds_at_a_city_warn_of_recruits(sector, is_warned):
    game = Game(Loral=army("5 knight G-11"), Hal=army(f"soldier {sector}"))
    orders = game.read("Loral", f"move army to {sector}")
    told = " ".join(game.rules.forecast_fights(game.state, "Loral", orders))
    assert ("Hal can recruit in" in told) == is_warned


def test_a_report_says_when_workers_were_lacking_and_land_was_contested(club):
    own = {"civilians": 9900, "buildings": ["3 mine G-8", "2 farm G-8"], "units": ["5 knight G-7"]}
    club.new("war", "lerth", ["Loral"], start={"Loral": own, "Hal": army("soldier G-7")}, settle=0)
    club.reply("Loral", "build 1 mine g7")
    report = club.last("Loral").words
    assert "G-7 is contested at the start of the round" in report
    assert "too few civilians to work 1 mine this round. Those born this round start" in report
    assert "more farm would cover" not in report


def test_questions_of_the_first_rounds_are_answered(club):
    club.new("war", "lerth", ["Loral", "Hal"])
    for question, answer in {
        "What does 6/7/4 mean?": "Attack/Defence/HP",
        "what is (12/3/20)?": "Attack/Defence/HP",
        "what does +25 a round mean?": "income less your upkeep",
        "How do I scout?": "no fog of war",
        "What happens when two armies meet?": "fight a battle there",
        "Can I split my army?": "name those who go",
        "Can wizards cast spells?": "no wizard can cast",
        "Which unit is best?": "soldier 3/3/3",
        "What does likely losses mean?": "worst sixth",
        "Can I give gold to my ally?": "no trade",
    }.items():
        text = club.reply("Loral", question)[0].words
        assert answer in text and "cannot answer" not in text, question


def test_a_forecast_warns_of_a_citys_recruits_once():
    game = Game(Loral=army("knight G-11", "5 knight G-10"), Hal=army("4 knight G-12"))
    orders = game.read("Loral", "move army to G-12")
    told = " ".join(game.rules.forecast_fights(game.state, "Loral", orders))
    assert (told.count("you fight Hal"), told.count("Hal can recruit in")) == (2, 1)


def test_the_account_of_a_defeat_names_the_enemys_new_recruits(club):
    start = {"Loral": army("soldier G-11"), "Hal": army("4 knight G-12")}
    club.new("war", "lerth", ["Loral", "Hal"], start=start, settle=0)
    club.play("war", Loral="move army to G-12", Hal="recruit 2 archers")
    club.reply("Loral", "why did I lose?")
    assert "It recruited 2 archers of those" in club.last("Loral").words
    club.reply("Loral", "!help found")
    assert "for a new one" in club.last("Loral").words
