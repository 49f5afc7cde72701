"""Openings, sheets, reports and each seat's map."""

from io import BytesIO
from random import Random
from statistics import median

import pytest
from PIL import Image

from pbp.api import Brief, Dice
from pbp.markup import parse_bbcode, to_bbcode, to_text
from pbp.reading import read_post
from pbp.rendering import Renderer, describe, describe_round
from pbp.rendering.pages import SeatPage
from pbp.resolution import Resolution
from pbp_rules.lerth.data import NATIONS, TOPICS
from pbp_rules.lerth.picture import CELL, MARGIN
from pbp_rules.lerth.windows import WIDEST, windows
from tests.lerth.world import RATS, Game, Loaded, army

RENDERER = Renderer()


def text_of(game, template, page):
    return to_text(parse_bbcode(RENDERER.render(game.rules, template, page)))


def round_page(game, before, seat):
    played = Resolution(before.round, {}, game.last.events, game.last.ledger, [])
    return describe_round(game.rules, before, game.state, played, seat)


def widths(mail):
    """Of the mail's pictures, in columns of the map."""
    parts = (part for part in mail.message.walk() if part.get_content_type() == "image/png")
    return [(Image.open(BytesIO(part.get_content())).width - 2 * MARGIN) // CELL for part in parts]


@pytest.mark.parametrize("preset", [None, "balanced"])
@pytest.mark.parametrize("seat", ["Hal", "Hork Empire", None])
def test_an_opening_has_a_first_turn_that_works(preset, seat):
    game = Game(preset)
    opening = RENDERER.render(game.rules, "opening", describe(game.rules, game.state, seat))
    turn = opening.split("[code]")[1].split("[/code]")[0].strip().replace("\n", "; ")
    assert len(to_text(parse_bbcode(opening)).split()) <= 420
    assert not game.play(**{seat or RATS: turn}).skipped
    assert game[seat or RATS].owns("mine")


def test_the_opening_of_a_player_who_joins_a_war_is_short():
    stacks = [f"100 knight {sector}" for sector in ("F-11", "F-13", "I-13", "H-14")]
    game = Game("balanced", round=20, Hal=army(*stacks), Hillva=army("200 knight H-12"))
    opening = text_of(game, "opening", describe(game.rules, game.state, "Hal"))
    assert len(opening.split()) <= 450 and "attack your city G-12" in opening


def test_the_median_report_of_a_whole_game_is_short(club):
    players = ["Hal", "Loral"]
    openings = club.new("war", "lerth", players, preset="balanced", settle=0)
    while not (game := club.loaded("war")).state.outcome:
        brief, orders = Brief(game.rules.areas, [], False, Random(game.state.round)), {}
        for seat in players:
            advice = game.rules.advise(game.state, seat, brief)
            orders[seat] = "\n".join(one.order.text for one in advice) or "pass"
        club.play("war", **orders)
    lengths = [len(mail.text.split()) for mail in club.received if "results" in mail.subject]
    assert len(lengths) >= 50 and median(lengths) <= 600
    assert all(len(mail.text.split()) <= 420 for mail in openings)


def test_holdings_that_are_pasted_back_give_no_order_and_no_question():
    units = "3 soldier O-14", "19 knight P-14", "wizard P-14", "2 transport N-14", "galleon N-14"
    buildings = ["2 mine", "farm P-14", "2 yard P-13", *(f"2 farm Q-{n}" for n in range(13, 17))]
    west = ["A-13", "A-15", "B-16", "B-12"]  # The reader may take a column A for "a".
    buildings = [*(f"2 farm {sector}" for sector in west), *buildings]
    start = army(*units, gold=900, civilians=90_000, buildings=buildings, research=list(TOPICS))
    start["sectors"] = west
    game = Game("balanced", Rats=start | {"allies": ["Hal"], "plague": 1, "cities": ["P-15"]})
    game.play(
        Rats="build 4 farm anywhere; heal all; treat; board U1 fleet; move fleet to N-11; "
        "land all soldier M-11; move 2 knight from P-14 to P-17"
    )
    for unit in game[RATS].units[3:]:
        unit.hp = 1
    page = describe(game.rules, game.state, RATS)
    page = SeatPage(**vars(page) | {"changes": {RATS: {"gold": 30, "idle": -2000}}}, who=RATS)
    for template in ("sheet", "holdings"):
        bbcode = RENDERER.render(game.rules, template, page)
        tree = parse_bbcode(bbcode)
        for pasted in (bbcode, to_text(tree), to_bbcode(tree, ())):
            for above in ("", "Orders:\npass\n\n"):
                reading = read_post(game.reader(RATS), above + pasted)
                assert [order.text for order in reading.orders] == (["pass"] if above else [])
                assert not reading.questions and not reading.problems
                assert reading.sheet.items() <= page.sheets[RATS].items()
    assert max(map(len, to_text(tree).split("\n"))) <= 46


def test_a_report_has_the_readers_battles_and_the_fall_of_any_capital():
    game = Game(
        Hal=army("6 knight J-12"),
        Hillva=army("soldier J-12"),
        Jorg=army("9 knight B-9"),
        Ander=army("soldier B-9"),
    )
    before = game.state
    game.play(Dice(b"1"))
    own, public = (text_of(game, "report", round_page(game, before, who)) for who in ("Hal", None))
    assert "Hillva lost 1 of 1 soldier" in own and own.count("Gold:") == 1
    assert "Ander lost" not in own and "Pass 1" not in own
    assert "Jorg takes the capital B-9" in own and "Ander has lost its last city" in own
    assert public.index("Ander lost 1 of 1 soldier") < public.index("Pass 1")


def test_a_battle_that_the_release_stored_is_still_told():
    game = Game(Hal=army("soldier J-12"), Hillva=army("9 knight J-12"))
    before = game.state
    (battle,) = game.play(Dice(b"1")).events("battle")
    del battle.data["result"], battle.data["cause"]
    for side in battle.data["sides"]:
        del side["taken"], side["expected"]
    for template in ("details", "explanation"):
        assert "Hillva wins" in text_of(game, template, round_page(game, before, "Hal"))


@pytest.mark.parametrize(
    ("own", "theirs", "dice", "cause"),
    [
        ("soldier J-12", "9 soldier J-12", Dice(b"1"), "Numbers decided it"),
        ("4 soldier J-12", "3 wizard J-12", Dice(b"1"), "Attack and Defence decided it"),
        ("knight J-12", "soldier J-12", Loaded(d10=[1, 10, 10, 10] * 2), "The dice decided it"),
    ],
)
def test_a_defeat_is_explained_by_what_decided_it(own, theirs, dice, cause):
    game = Game(options={"battle_passes": 50}, Hal=army(own), Hillva=army(theirs))
    before = game.state
    text = text_of(game.play(dice), "explanation", round_page(game, before, "Hal"))
    assert "Hillva wins" in text and cause in text


def test_a_player_gets_their_own_map_and_can_ask_for_the_whole(club):
    (opening,) = club.new("war", "lerth", ["Hal"], settle=0)
    club.play("war")
    assert widths(opening) == [8, 17] and widths(club.last("Hal")) == [8]
    for asking in ("full report", "!history 1\n!history 1"):
        assert widths(club.reply("Hal", asking)[0]) == [17]


@pytest.mark.parametrize("seed", range(12))
def test_the_windows_hold_a_nations_land_and_its_neighbours_and_fit_a_phone(seed):
    atlas, seat = Game().rules.options.atlas, NATIONS[seed]
    sites = [name for name, sector in atlas.land.items() if not sector.capital]
    game = Game(**{seat: {"sectors": Random(seed).sample(sites, seed)}})
    found = windows(atlas, game.state, seat)
    assert len(found) <= 3 and all(len(window.columns) <= WIDEST for window in found)
    for sector in game.state.sectors_of(seat):
        around = [atlas.sectors[name] for name in (sector, *atlas.neighbours[sector])]
        assert any(all(map(window.shows, around)) for window in found)


def test_own_forces_and_routes_stand_out():
    game = Game(Hal=army("knight G-11"), Loral=army("archer G-9")).play(Hal="move army to G-14")
    atlas = game.rules.options.atlas
    (window,) = windows(atlas, game.state, "Hal")
    (picture,) = game.rules.pictures_for_seat(game.state, "Hal")
    image = Image.open(BytesIO(picture.png)).convert("RGB")

    def colour(name, x, y):
        column = atlas.sectors[name].column - window.columns[0]
        row = atlas.sectors[name].row - window.rows[0]
        return image.getpixel((MARGIN + column * CELL + x, MARGIN + row * CELL + y))

    assert colour("G-12", 29, 57) == colour("G-13", 43, 43) == (255, 255, 255)
    assert colour("G-9", 29, 57) == (0, 0, 0)


def test_the_charts_show_the_score_in_the_maps_colours():
    game = Game(Hal={"sectors": ["K-11"]})
    figures = game.rules.chart_figures(game.state)
    score = [figures[title]["Hal"] for title in ("Capitals", "Sectors", "Civilians")]
    assert score == [2, 17, 30_000]
    assert set(game.rules.seat_colours(game.state)) == set(game.state.seats)
