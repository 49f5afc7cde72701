"""The mails of tests/cases/replies.jsonl, each sent to the judge in a state that it makes sense in.

A mail is known by its line in that file. `then` is the one further reply that it may need.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.club import SEATS

LINES = (Path(__file__).parents[1] / "cases/replies.jsonl").read_text().splitlines()
MAILS = dict(enumerate(map(json.loads, LINES), 1))
NEXT_ROUND = "(the round closes)"
ARMY = ["2 wizard G-8", "2 transport F-8", "7 knight G-8", "7 archer G-8", "1 soldier G-11"]
STARTS = {
    "four-islands": (SEATS, {}),
    "lerth": (["Loral", "Hal"], {"Loral": {"gold": 900, "units": ARMY}}),
    "arps": (["Kara", "Vex", "Bran", "Grim"], {}),
}
FIGHTERS = {seat: {"control": 4, "powers": ["blast", "healing"]} for seat in STARTS["arps"][0]}


@dataclass
class Case:
    orders: str
    """Those that stand in the end, parted by semicolons."""
    after: tuple[int | str, ...] = ()
    """The seat's earlier mails: lines of the file, or texts."""
    then: str = ""
    hears: str = ""
    """Words that the answer to the mail must have."""


RESEARCHERS = "build 2 large magic researcher"
FIRST_TURN = f"build 3 farm; build 3 statue; {RESEARCHERS}; gather"
FOOD_HOUSES = "build 2 shaman food house; gather"
IDOLS = "build 2 house of the idols; build 1 statue"
GIFTS = "build 1 magic academy; build 2 statue"
WAR = "build 1 magic academy; build 1 big bad barracks; build 1 shaman food house"
ACADEMIES = "build 2 magic academy; build 1 statue"
HUT = "build 1 gigantic food hut; build 2 big bad barracks"
SHAFTS = "research mining; build 2 mine h-8; build 1 mine h-7"
MARCH = "move 2 wizard from g-8 to g-12; move 5 archer from g-8 to g-12"
KNIGHTS = "recruit 4 knight g-11; land all archer c-8; build 2 farm g-9"
SKILLS = "create fighting 5, evasion 4, body 3, awareness 2; create strike"
READY = "no longer waits"
CASES = {
    1: Case(FIRST_TURN, then="yes to 1-4\nAffinity: magic", hears='write "Affinity: magic"'),
    2: Case(f"build 3 statue; {RESEARCHERS}; gather", after=(1,)),
    3: Case(f"gather; build 3 farm; {RESEARCHERS}", after=("gather",), hears="affinity magic"),
    4: Case(f"build 1 statue; {RESEARCHERS}; gather", after=("build 5 farms",), then="yes"),
    5: Case("build 2 farm", after=("We build two farms.",), hears=READY),
    6: Case("build 2 statue; build 1 large magic researcher; gather", then="yes"),
    7: Case(FOOD_HOUSES, then="yes"),
    8: Case("build 2 farm; build 1 boat", after=("Built 2 farms\nBuilt 1 boat",)),
    9: Case(f"build 1 shaman food house; {RESEARCHERS}; gather"),
    10: Case("build 1 shaman food house; build 2 statue", then="yes", hears="Every round"),
    11: Case("build 2 farm", after=("We build two farms.",), hears=READY),
    12: Case(IDOLS, then="yes"),
    13: Case(IDOLS, after=(12,)),
    14: Case(IDOLS, after=(12,)),
    15: Case(f"{GIFTS}; ally cinder", then="yes to 1, 2 and 3"),
    16: Case("build 2 statue; build 1 large magic researcher; gather", after=(6,)),
    17: Case(f"{WAR}; breed", then="yes"),
    18: Case(f"breed; {WAR}", after=("breed",)),
    19: Case("build 2 magic academy; build 1 big bad barracks", then="yes"),
    20: Case("build max magic academy", then="yes"),
    21: Case("build max magic academy", after=(20, "yes", NEXT_ROUND)),
    22: Case(ACADEMIES, then="yes, 2 magic academies", hears="Which one"),
    23: Case(ACADEMIES, then="yes, 2 magic academies", hears="Which building"),
    24: Case(ACADEMIES, after=(23,)),
    25: Case(HUT),
    26: Case(f"{HUT}; attack cinder by boat", after=(27,)),
    27: Case(f"{HUT}; attack cinder by boat", then="yes"),
    28: Case(
        "build 3 big bad barracks",
        after=(27, "yes", NEXT_ROUND),
        hears="earlier rounds cannot be changed",
    ),
    29: Case("build 5 mine anywhere"),
    31: Case("build 5 mine anywhere", then="yes", hears="the sector"),
    32: Case("build 2 mine capital; build 2 mine g-7; build 1 mine h-7", after=(31,)),
    33: Case("build 5 mine anywhere", after=(31,)),
    34: Case(SHAFTS, then="yes"),
    35: Case(SHAFTS, after=("Studied mining",)),
    36: Case(SHAFTS, after=("research mining\nbuild 2 mines in H8",)),
    37: Case(SHAFTS, after=(34,)),
    38: Case("build 2 farm g-6; build 2 farm h-6; build 1 yard f-7"),
    39: Case("research farming; recruit 6 archer capital; recruit 1 wizard capital", then="yes"),
    40: Case(
        "move all wizard to g-12; move 4 archer to g-12; recruit 2 transport f-8; "
        "recruit 1 wizard capital; recruit 3 archer capital; research bows",
        then="yes to 1 and 3, no to 2",
    ),
    41: Case("board 2 archer fleet; move all wizard to g-12; move 5 archer to g-12", then="yes"),
    42: Case(f"{MARCH}; board 2 archer fleet"),
    43: Case(
        f"{MARCH}; board u12 u13 f-8; research armor; build 2 farm g-5; recruit 2 knight capital"
    ),
    44: Case(
        "move fleet to d-8; land all archer c-8; research books; recruit 3 knight capital",
        then="yes",
    ),
    45: Case(
        "move all transport to d-8; heal all; move 3 knight to i-5; recruit 4 archer capital",
        then="yes",
    ),
    46: Case("halt g-11; move from f-8 to d-8; move 4 knight from g-8 to i-6; found g-11"),
    47: Case("recruit 6 knight g-11; land all archer c-8"),
    48: Case(KNIGHTS, after=(47,)),
    49: Case(KNIGHTS, after=(47, "Built 2 farms in G9")),
    50: Case(
        "land all archer c-9; research swords; move from g-8 to i-9 except archer 2", then="yes"
    ),
    51: Case(
        f"{SKILLS}; create strength 4; create dexterity 3, speed 2; create mind 1", then="yes"
    ),
    52: Case(
        f"create strength 4, dexterity 3, speed 2, mind 1; {SKILLS}; "
        "attack grim; yield if hp below 10; train evasion class",
        after=(51,),
        then="yes",
    ),
    53: Case(
        "blast grim max deadly; use healing if hp below 50%; retreat if distance at most 3; "
        "train control class",
        then="yes",
    ),
    54: Case(
        "use healing if hp below 50%; retreat if distance below 3; blast max deadly; "
        "train control class"
    ),
    55: Case("use healing if hp below 50%; blast 13"),
    56: Case("use healing if hp below 50%; blast 13", after=(55, NEXT_ROUND)),
    57: Case("retreat if distance at most 3; blast max", then="yes"),
    58: Case("", hears="You asked"),
    59: Case("build 2 statue", then="yes"),
    60: Case("", hears="A question gives no order"),
    61: Case("", hears="!resign"),
    62: Case("", hears="!resign"),
    63: Case("", hears="the round waits for your orders"),
    64: Case("build 3 farm"),
    65: Case("", then="no"),
    66: Case("", then="no"),
    67: Case("build 3 farm", then="yes but make it 3"),
    68: Case("build 2 statue", then="just the statues"),
    69: Case("build 1 farm", then="yes"),
    70: Case("build 2 statue"),
}
SUGGESTED = 30


def start(club, number):
    """Starts the mail's game, and returns its seat."""
    rules, seat = MAILS[number]["rules"], MAILS[number]["seat"]
    seats, fields = STARTS[rules]
    is_mid_game = rules == "arps" and seat != "Kara"
    club.new("game", rules, seats, start=FIGHTERS if is_mid_game else fields)
    return seat


def test_every_mail_has_a_case():
    assert {*CASES, SUGGESTED} == set(MAILS)


@pytest.mark.parametrize("number", CASES)
def test_a_mail_does_what_was_meant(club, number):
    case, seat = CASES[number], start(club, number)
    for earlier in case.after:
        if earlier == NEXT_ROUND:
            club.host("close round 1", "game")
            club.run()
        else:
            club.reply(seat, MAILS[earlier]["text"] if isinstance(earlier, int) else earlier)
    [answer] = club.reply(seat, MAILS[number]["text"])
    meant = sorted(filter(None, case.orders.split("; ")))
    assert case.hears in " ".join(answer.text.split())
    assert set(club.orders(seat, "game")) <= set(meant)
    if case.then:
        assert club.questions(seat, "game")
        club.reply(seat, case.then)
    assert sorted(club.orders(seat, "game")) == meant
    assert club.questions(seat, "game") == []


def test_the_suggested_orders_are_given(club):
    seat = start(club, SUGGESTED)
    opening = club.last(seat).text
    club.reply(seat, MAILS[SUGGESTED]["text"])
    orders = club.orders(seat, "game")
    assert orders and all(order in opening for order in orders)


def test_a_tactic_with_a_condition_keeps_its_place_after_a_yes(club):
    seat = start(club, 57)
    club.reply(seat, MAILS[57]["text"])
    club.reply(seat, "yes")
    assert club.orders(seat, "game") == ["retreat if distance at most 3", "blast max"]
