"""Kinds of post, each with what must be taken. The cases are model-written and model-labelled."""

import pytest

from pbp.reading.result import Answer
from tests.reading.aster import asked, read, taken

SHEET = "People: 105 (+1)\nFood: 20\nBuilding: 100\nTech.: 80\nMagic: 100"


@pytest.mark.parametrize(
    ("post", "orders"),
    [
        ("Build 2 Farms (20 Building, 40 Tech)", "build 2 farm"),
        ("build farm 10 building 20 tech", "build 1 farm"),
        ("build a farm, 2 boats & a road", "build 1 farm; build 2 boat; build 1 road"),
        ("Build twenty-five boats", "build 25 boat"),
        ("build 1,200 boats\nbuild 2k statues", "build 1200 boat; build 2000 statue"),
        ("Build four (4) Island Walls", "build 4 island wall"),
        ("Build Greater Arcance University", "build 1 greater arcane university"),
        ("biuld 2 frams\ngahter", "build 2 farm; gather"),
        ("Orders:\n2x Farm\nStatue x3", "build 2 farm; build 3 statue"),
        ("1) build 2 boats 2) gather", "build 2 boat; gather"),
        ("🔨 Build 1 Mega-Farm\n🐇 Breed", "build 1 mega farm; breed"),
        ("Breed: no\nAttack: none\nBuild: 2 farms", "build 2 farm"),
        ("dentist. pass", "pass"),
        ("2 farms\n1 statue", "build 2 farm; build 1 statue"),
        ("No time to plan, so:\ngather", "gather"),
        ("build 2 farms\nhttps://example.org/attack-brine-by-boat", "build 2 farm"),
        (
            "A calm month. My people build three\nstatues and then a farm.",
            "build 3 statue; build 1 farm",
        ),
        ("Build 4 Farms | 40 Building, 80 Tech", "build 4 farm"),
        ("We won't breed this turn. Instead we build two statues.", "build 2 statue"),
        ("Instead of breeding we build two statues.", "build 2 statue"),
        ("My people build a farm and toil on until dark.", "build 1 farm"),
        ("Summon an Idol", "build 1 idol"),
        ("Attack Cinder via the bridge", "attack cinder by bridge"),
        ("Attack Dusk (by boat)", "attack dusk by boat"),
        ("Attack Brine with 40 boats", "attack brine by boat"),
        ("Attack Brine by boat (lands next turn)", "attack brine by boat"),
        ("Accept Brine's alliance", "ally brine"),
        ("build 2 farms so nobody starves next turn", "build 2 farm"),
        ("build 3 farms if I can afford it", "build 3 farm"),
        ("Build 2 farms for Brine", "build 2 farm for brine"),
        (
            f"Build 1 Magic Academy\n\n{SHEET}\nFarms: 4\n2 boats\nBreeding (2 turns left)",
            "build 1 magic academy",
        ),
        ("build 2 farms\nbuild 2 boats\n\nEDIT: scratch the boats", "build 2 farm"),
        ("build 2 farms\n\nEDIT: three farms, not two.", "build 3 farm"),
        ("Build 2 farms\n\nThe sun set.\n\nTL;DR: build 2 farms", "build 2 farm"),
        ("Last turn:\n- Build 2 farms\n\nThis turn:\n- Breed", "breed"),
        ("What Brine did this round, according to my spy:\n- Breed\n\nMe:\n- Gather", "gather"),
        ("Tips for Dusk:\n- Build 5 farms\n\nMy own orders:\n- Breed", "breed"),
        ("Orders:\n- Gather\n\nIf Brine attacks:\n- Build 3 walls", "gather"),
        ("Orders:\n- Gather\nNext turn:\n- Breed\nAfter that:\n- Build 3 walls", "gather"),
        (
            "I am on leave but could not resist. "
            "This turn my people build two\nstatues on the cliff.",
            "build 2 statue",
        ),
    ],
)
def test_taken_without_question(post, orders):
    reading = read(post)
    assert (taken(reading), asked(reading), reading.problems) == (orders.split("; "), [], [])


@pytest.mark.parametrize(
    "post",
    [
        "Build a moat",
        "attack brine",
        "attack brin by boat",
        "Attack Brine by boat if they refuse",
        "Attack Brine by boat\nunless they pay up",
        "Attack Brine by boat! Just kidding.",
        "build farms",
        "Built 2 farms",
        "Here is where I went wrong:\nbuild 2 farms",
        "build 2 farms for my ally",
        "build 2 farms or 3 boats",
        "We attack Brine by boat.",
        "My people build a God's Eye.",
        "We will build a farm.",
        "Nuala has the young men build a farm.",
        "[quote]Pell\nattack brine by boat",
        "attack brine by boat[/quote]",
    ],
)
def test_asked_about_and_not_taken(post):
    reading = read(post)
    assert (taken(reading), len(reading.questions)) == ([], 1)


@pytest.mark.parametrize(
    "post",
    [
        "Bread",
        "Option A: 5 farms and breed\nOption B: 10 boats",
        "If Brine attacks, so:\nbuild 2 farms",
        "Pass the salt.",
        "Gather round, children.",
        "Attack Brine by boat? Never.",
        "Ally with Cinder? I would sooner marry a jellyfish.",
        "Building a farm takes time.",
        "Breeding is fun",
        "We built two farms last turn.",
        "Next turn we build two farms and breed.",
        "We do not build farms, breed or gather.",
        "Brine builds two farms. They breed, too.",
        "You should build 2 farms.",
        "I dreamt that we build a statue.",
        "We need to build bridges between our peoples.",
        "Either build 4 farms or build a barracks, I cannot decide.",
        'You would type something like "build 2 farms".',
        "We swore on the bones of every last one of our ancestors that we would "
        "never\nattack Brine by boat",
        "Dear Brine,\nBuild ten statues in our honour.",
        "@Wren try this:\nbuild 5 farms\ngather",
        "Would this be legal?\nbuild 5 farms\ngather",
        "Brine\n- build 5 farms\n- attack Aster by boat",
        "Dusk's turn\nbuild 5 farms",
        "Things I am NOT doing:\nattack brine by boat",
        "Here is what I did last time.\n\nbuild 5 farms",
        "Next turn I am going to do this.\nbuild 5 farms",
        "My advice to you is simple.\nBuild 5 farms.\nBreed.",
        "build 5 farms\nbreed\n\n^ that was last turn, by the way",
        "build 5 farms\nbreed\n\nEDIT: ignore this post, wrong thread",
        "[spoiler=Future plans]attack brine by boat[/spoiler]",
        "Turn 9 (next turn): attack brine by boat",
        '"Build a farm," they said. "It will be fun," they said.',
        'The scroll reads:\n"Build three statues."',
        '"Build ten boats!" shouts the fisherman. The Shaman shakes her head.',
        "We gather our courage.",
        "We raise a toast to the farm.",
        "We make a statue of limitations joke.",
        "I make a boat load of mistakes.",
        "We build a wall of silence.",
        "Every spring we build a boat.",
        "Imagine it. We build a statue. We breed. Bliss.",
        "We build a farm or a road, depending on the weather.",
        "Tomorrow is another day. We build two farms then.",
        "Our neighbours are busy. They build two farms.",
        "Yes, I know.",
        "Should Brine touch our nets, we build thirty boats.",
        "How I lost my first game:\n1. Breed\n2. Attack Dusk by swimming",
        "build 2 farms\n\nThis is not my turn, by the way.",
        "What should Aster do?\nA) Build 10 boats\nB) Breed",
        "Should we\n- build 10 boats\n- breed\n- or pass?",
        "Next week I go big.\nbuild 10 boats",
        "Now playing: Build A Bridge by some band",
        "History:\nTurn 1: build 2 farms\nTurn 2: breed",
    ],
)
def test_never_taken(post):
    assert taken(read(post)) == []


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("build 2 statuettes", "build 2 statue"),
        ("attack Dusq Isle by teleport", "attack dusk by swimming"),
    ],
)
def test_problem_names_the_nearest_order(line, nearest):
    reading = read(f"gather\n{line}\nbreed")
    assert taken(reading) == ["gather", "breed"]
    assert [problem.nearest for problem in reading.problems] + asked(reading) == [nearest]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("build 0 farms", "The count must be at least 1."),
        ("build -3 farms", "The count must be at least 1."),
        ("attack brine by boat with 150%", "The share must be 1 to 100."),
    ],
)
def test_a_number_out_of_range_is_named_and_no_other_is_guessed(line, why):
    reading = read(f"gather\n{line}\nbreed")
    assert (taken(reading), asked(reading)) == (["gather", "breed"], [])
    assert [(problem.why, problem.nearest) for problem in reading.problems] == [(why, None)]


@pytest.mark.parametrize(
    "sheet",
    [
        "People: 1,205 (+2) | Food: 30 | Building: 400 | Tech: 0 | Magic: 7",
        "Stores: 1.205 people (+2), 30 food, 400 building, 0 tech, 7 magic",
        "P: 1205 (+2) F: 30 B: 400 T: 0 M: 7",
        "People 1 205 (+2)\nFood 50 - 20 = 30\nBuilding 300 -> 400\nTech: none\nMagic: 7 (+5/turn)",
        "People\n1205\nShamans\n2\nFood\n30\nBuilding\n400\nTech\n0\nMagic\n7",
        "Island | People | Food | Building | Tech | Magic\nAster | 1205 (+2) | 30 | "
        "400 | 0 | 7\nBrine | 9 (+1) | 9 | 9 | 9 | 9",
        "People: 1205 + 2 shamans\nFood: 100 + 20 (farm) - 90 (eaten) = 30\nBuilding: "
        "400\nTech: 0\nMagic: 7",
    ],
)
def test_sheet(sheet):
    reading = read(f"build 2 food huts\n{sheet}")
    assert reading.sheet == {
        "people": 1205,
        "shamans": 2,
        "food": 30,
        "building": 400,
        "tech": 0,
        "magic": 7,
    }
    assert taken(reading) == ["build 2 shaman food hut"]


@pytest.mark.parametrize(
    ("post", "answer"),
    [
        ("Yes", Answer(True)),
        ("Hi!\nyes please", Answer(True)),
        ("Yes, attack!", Answer(True)),
        ("Nope.", Answer(False)),
        ("yes to 2", Answer(True, (2,))),
        ("Yes to 1 and 3, no to 2.", Answer(True, (1, 3), (2,))),
        ("1 yes\n2 no", Answer(True, (1,), (2,))),
        ("no to 1", Answer(False, (1,))),
        ("Yes to 2, but only if Brine agrees", None),
        ("Yes, but not yet", None),
        ("Yes, I agree with Pell", None),
        ("Yes-yes, the man-things suspect nothing.", None),
        ("No idea what to do", None),
    ],
)
def test_answer(post, answer):
    assert read(post).answer == answer
