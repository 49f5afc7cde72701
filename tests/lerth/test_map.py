from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageColor

from pbp import rulesets
from pbp.errors import Refusal
from pbp_rules.lerth.picture import CELL, COLOURS, MARGIN
from tests.lerth.world import HORK, RATS, Game, army

OPTIONS = rulesets.configure("lerth").options
ATLAS = OPTIONS.atlas
TINY = """A B C D E
1 Hi:m* Mo:m* Ra:p* No:f* ~
2 Lo:f* An:f* Li:p* Ha:p* --:pf   # a remark
3 Jo:p* Ro:p* La:p* Ho:p* ~
"""


def home(seat):
    return {name for name, sector in ATLAS.land.items() if sector.home == seat}


def test_each_nation_has_about_16_sectors_in_one_piece_and_of_its_races_terrain():
    for seat, capital in ATLAS.capitals.items():
        assert 14 <= len(home(seat)) <= 18
        assert ATLAS.spread(capital, home(seat).__contains__).keys() == home(seat)
        race = OPTIONS.nations[seat].race
        if liked := {"dwarf": "mountain", "elf": "forest", "human": "plain"}.get(race):
            assert sum(liked in ATLAS.land[name].terrain for name in home(seat)) >= 14


def test_the_map_holds_what_the_rulebook_says_of_it():
    assert ATLAS.capitals[HORK] == "O-6"
    masses = {frozenset(ATLAS.distances(name)) for name in ATLAS.land}
    nations = sorted(len({ATLAS.land[name].home for name in mass} - {None}) for mass in masses)
    assert nations == [0, 1, 1, 3, 7]
    assert any(near in home("Hillva") for name in home("Hal") for near in ATLAS.neighbours[name])
    assert any(near in home("Loral") for name in home("Hal") for near in ATLAS.neighbours[name])
    assert min(ATLAS.capitals, key=lambda s: ATLAS.land[ATLAS.capitals[s]].row) == "Noirth Elves"


def test_capitals_are_four_steps_apart_and_one_sea_reaches_every_land():
    assert min(ATLAS.apart(*pair) for pair in combinations(ATLAS.capitals.values(), 2)) >= 4
    assert ATLAS.shore(ATLAS.capitals[HORK]) and ATLAS.shore(ATLAS.capitals[RATS])
    assert ATLAS.distances("A-1").keys() == ATLAS.sea.keys()


def test_a_hosts_map_is_played_and_drawn():
    game = Game(options={"map": TINY}).play(Hork="move capital C-3")
    assert game.state.capitals_of(HORK) == ["C-3", "D-3"]
    assert Image.open(BytesIO(game.rules.pictures(game.state)[0].png)).height < 400


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (TINY, "", "line 1: a map needs"),
        ("A B C", "A C B", "line 1: name the columns"),
        ("3 Jo", "4 Jo", "line 4: this row must start with its number, 3"),
        ("No:f* ~", "No:f*", "line 2: row 1 has 4 sectors for 5 columns"),
        ("--:pf", "Xy:p", "line 3: E-2 belongs to 'Xy'"),
        ("--:pf", "--:pfm", "line 3: E-2 has the terrain 'pfm'"),
        ("--:pf", "--:q", "line 3: E-2 has the terrain 'q'"),
        ("--:pf", "swamp", "line 3: E-2 is 'swamp'"),
        ("--:pf", "--:p*", "line 3: E-2 is a capital, so it needs a nation"),
        ("--:pf", "Ha:p*", "line 3: Hal has two capitals, D-2 and E-2"),
        ("Ha:p*", "Ha:p", "line 4: the map ends with no capital for Hal"),
        (
            "Ho:p* ~\n",
            "Ho:p* ~\n" + "".join(f"{n} ~ ~ ~ ~ ~\n" for n in range(4, 22)),
            "line 22: a map has 20 rows",
        ),
    ],
)
def test_a_faulty_map_is_refused_with_its_line_and_cause(old, new, fault):
    with pytest.raises(Refusal) as refusal:
        rulesets.configure("lerth", None, {"map": TINY.replace(old, new)})
    assert fault in str(refusal.value)


def test_the_picture_follows_the_legend_and_stays_small_when_crowded():
    crowd = [f"knight {name}" for name in list(ATLAS.land)[::2]]
    game = Game(Hal=army(*crowd, sectors=["A-5"]), Jorg=army(*crowd[1::3]))
    (picture,) = game.rules.pictures(game.state)
    image = Image.open(BytesIO(picture.png)).convert("RGB")

    def colour(name, x, y):
        sector = ATLAS.sectors[name]
        return image.getpixel((MARGIN + sector.column * CELL + x, MARGIN + sector.row * CELL + y))

    assert len(picture.png) < 128_000
    assert colour("A-5", 56, 8) == ImageColor.getrgb(COLOURS["Hal"])
    assert colour("G-12", 51, 13) == (0, 0, 0)
    assert colour(next(iter(ATLAS.land)), 27, 59) == (0, 0, 0)
