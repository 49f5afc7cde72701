"""Chapter XIII's prices and yields, copied from the manual and not from the data."""

import pytest

from tests.four_islands.world import World

LETTERS = {"p": "people", "f": "food", "b": "building", "t": "tech", "m": "magic", "s": "shamans"}
# name: (cost, the meter it empties, what it yields in its first round)
MANUAL = {
    "farm": ("10b 20t", "", "20f 10b"),
    "big farm": ("200b 150t", "", "50f 50b"),
    "super farm": ("5000b 3500t", "", "5000f 2500b"),
    "mega farm": ("10000b 7000t", "", "15000f 4000b"),
    "shaman food hut": ("10b 20m 5f", "tech", "10f 10m 10b"),
    "shaman food house": ("200b 150m", "", "50f 50b 25m"),
    "gigantic food hut": ("5000b 7000m", "", "5000f 2500b 1500m"),
    "holy house of food": ("10000b 7000m", "", "15000f 4000b 3000m"),
    "small tech researcher": ("10t 10p 10f", "magic", "20t"),
    "large tech researcher": ("20t 20p 20f", "magic", "50t"),
    "small magic researcher": ("20m 5f", "tech", "25m"),
    "large magic researcher": ("40m 10f", "tech", "50m"),
    "big bad barracks": ("50b 20t 30f", "", "50p 10b"),
    "island wall": ("50b 50t 80f", "magic", "100b"),
    "gods eye": ("50b 50m 80f", "tech", "50b 50m"),
    "house of the cog": ("100b 200t 150f", "magic", "100b 100t"),
    "academy of the piston": ("2000b 500t 200f", "", "200b 400t"),
    "university of advanced gears": ("5000b 1500t 1000f", "", "800b 1000t"),
    "house of the idols": ("150b 300m 100f", "tech", "150b 200m"),
    "arcane academy": ("2500b 600m 200f", "", "300b 500m"),
    "greater arcane university": ("6000b 3000m 1000f", "", "100b 6000m"),
    "idol": ("100p 200f 500m 1s", "tech", ""),
    "mecha": ("100p 200f 500t 1s", "", ""),
    "worship house": ("500b 200f", "", ""),
    "boat": ("10b", "", "100b"),
    "weaponhouse": ("8000t", "", "200b 400t"),
    "magic academy": ("6000m", "", "100b 500m"),
    "road": ("10p 5f 50b", "", "5p 5f 5b 5t 5m"),
    "bridge": ("500p 700f 1000b", "", "300b"),
    "powerhouse": ("2000p 3000b 10f", "", ""),
    "blacksmith": ("500p 500f 500b", "", "500b 300t"),
    "statue": ("10f 10b", "", "50b"),
}


def amounts(text, sign=1):
    return {LETTERS[word[-1]]: sign * int(word[:-1]) for word in text.split()}


def test_there_are_32():
    assert list(World().rules.options.buildings) == list(MANUAL)
    assert len(MANUAL) == 32


@pytest.mark.parametrize("name", MANUAL)
def test_building(name):
    cost, wipes, yields = MANUAL[name]
    rich = {"people": 3000, "shamans": 2, "building": 15_000, "tech": 15_000, "magic": 15_000}
    world = World(Aster=rich | {"affinity": "magic" if name == "idol" else "tech"})
    world.play(Aster=f"build 1 {name}")
    assert world.Aster.owns(name) == 1
    assert world.booked("Aster", "build") == amounts(cost, -1) | ({wipes: -15_000} if wipes else {})
    title = world.rules.options.buildings[name].title
    assert world.booked("Aster", f"{title} ×") | world.booked("Aster", "newcomers") == amounts(
        yields
    )
