"""Openings, sheets and reports, as players get them."""

import re
from html import unescape
from random import Random
from statistics import median

import pytest

from pbp.api import Brief
from pbp.markup import parse_bbcode, to_bbcode, to_text
from pbp.rendering import Renderer, describe, describe_round
from pbp.rendering.pages import SeatPage
from pbp.resolution import Resolution
from pbp_rules.arps.data import WORDS
from tests.arps.world import Game, arena, campaign

PARTY = ["Aster", "Brine", "Cinder", "Dusk", "Ember"]
GHOUL = "npc Ghoul strength 4, fighting 4"


def words(mail):
    return len(mail.text.split())


def code_in(html):
    return unescape(re.search(r"<pre[^>]*>(.*?)</pre>", html, re.S)[1])


def part(game, name, seat="Ann"):
    page = describe(game.rules, game.state, seat)
    return Renderer().render(game.rules, name, SeatPage(**vars(page), who=seat))


def advice(game, seat="Ann"):
    brief = Brief(game.rules.areas, [], True, Random(0))
    return [one.order.text for one in game.rules.advise(game.state, seat, brief)]


@pytest.mark.parametrize("preset", [None, "balanced"])
@pytest.mark.parametrize("gm", [[], ["GM"]])
def test_an_opening_is_short_with_the_most_seats(club, preset, gm):
    seats = {seat: f"{seat.lower()}@example.org" for seat in [*gm, "Ann"]}
    club.new("pit", "arps", seats | {f"Bot {n}": "bot" for n in range(30)}, preset=preset)
    assert max(map(words, club.received)) <= 450


@pytest.mark.parametrize("powers", [True, False])
@pytest.mark.parametrize("stat", [3, 4, 5, 10])
@pytest.mark.parametrize("skill", [3, 4, 5, 6, 11])
def test_the_openings_character_is_whole_under_any_caps(powers, stat, skill):
    game = Game({}, ["Ann", "Bob"], powers=powers, start_stat_cap=stat, start_skill_cap=skill)
    post = re.search(r"\[code\](.*)\[/code\]", part(game, "first_turn"), re.S)[1]
    game.play(Ann=post)
    assert game["Ann"].made and not game["Ann"].provisional and not game.skipped


def test_the_first_turns_of_a_campaign_can_be_copied(club):
    club.new("barrow", "arps", ["GM", "Ann"], settle=0)
    scene = code_in(club.last("GM").html)
    club.reply("Ann", code_in(club.last("Ann").html))
    assert "Ann: Strength 5" in club.last("GM").text
    club.reply("GM", scene)
    assert "A wet cellar" in club.last("Ann").first_screen
    assert "Ghoul: Strength 3, Fighting 3." in club.last("Ann").text


def test_whoever_takes_over_a_character_is_shown_a_turn():
    settled = campaign().turn("scene A road.", Ann="attack\ntrain body")
    for game in (arena(seasons=2).play(), settled):
        post = re.search(r"\[code\](.*)\[/code\]", part(game, "first_turn"), re.S)[1]
        assert game.read(post).orders and not game.preview(post.strip()).skipped


@pytest.mark.parametrize("provisional", [False, True])
@pytest.mark.parametrize("template", ["sheet", "holdings"])
@pytest.mark.parametrize(
    "character",
    [
        {},
        {"fighting": 3, "powers": ["blast"]},
        {"damage": 20, "spent": 3, "ranged": 4, "powers": list(WORDS["powers"])},
        {"evasion": 2, "powers": ["strike", "attack", "stun", "blast", "deadly"]},
    ],
)
def test_a_sheet_that_is_pasted_back_gives_no_order(character, template, provisional):
    game = campaign(character).turn("award Ann 7\nweapon Ann 2\nplace Ann at 3", Ann="attack")
    game["Ann"].provisional = provisional
    game["Ann"].xp |= {"blast": 12, "ep": 5}
    tree = parse_bbcode(part(game, template))
    on_a_forum = parse_bbcode(to_bbcode(tree, ()))
    for text in (to_text(tree), to_text(tree, reading=True), to_text(on_a_forum, reading=True)):
        reading = game.read(text)
        assert not (reading.orders or reading.questions or reading.problems), text
        assert reading.sheet and reading.sheet.items() <= game["Ann"].sheet().items()


def play_by_advice(club, gm_posts=()):
    """Every seat posts what a bot would, and the GM `gm_posts`. Returns the reports."""
    posts, reports = iter(gm_posts), []
    while not club.show("pit")["finished"]:
        game = club.loaded("pit")
        orders = {}
        for seat in game.state.due:
            brief = Brief(game.rules.areas, [], False, Random(seat))
            advised = game.rules.advise(game.rules.view(game.state, seat), seat, brief)
            lines = "\n".join(one.order.text for one in advised) or "pass"
            orders[seat] = next(posts) if seat == "GM" else lines
        reports += [mail for mail in club.play("pit", **orders) if "full report" in mail.text]
    return reports


def test_the_arenas_reports_are_short_and_the_full_one_has_the_rolls(club):
    club.new("pit", "arps", PARTY[:4], preset="balanced", settle=0)
    reports = play_by_advice(club)
    assert len(reports) == 16 and median(map(words, reports)) <= 380
    assert not any(")=" in report.text for report in reports)
    assert all(report.text.count("HP lost  ") <= 1 for report in reports)
    (full,) = club.reply("Aster", "full report")
    assert full.text.count("Initiative") == 2 and ")=" in full.text


def test_a_campaigns_reports_are_short(club):
    club.new("pit", "arps", ["GM", *PARTY], preset="balanced", settle=0)
    scene = f"scene A cellar.\n{GHOUL}\nnpc Troll strength 6, fighting 6"
    posts = [f"{scene}\ncheck everyone mind awareness vs 7", "fight everyone vs Ghoul, Troll"]
    reports = play_by_advice(club, [*posts, "pass", "days 5", "finale"])
    assert not any(len(re.findall(r"^Aster +\d+/", r.text, re.M)) > 1 for r in reports)
    assert len(reports) == 60 and median(map(words, reports)) <= 380


def test_every_seat_of_a_campaign_sees_what_the_table_shares(club):
    start = {"Ann": {"powers": ["healing"], "damage": 4}, "Bob": {"strength": 3}}
    club.new("pit", "arps", ["GM", "Ann", "Bob"], start=start, settle=0)
    club.play("pit", GM=f"scene A cellar.\n{GHOUL}")
    assert club.last("Bob").text.count("A cellar.") == 1
    club.play("pit", Ann="do pick the lock\nuse healing\nattack Ghoul\ntrain body with Bob")
    for seat in ("GM", "Bob"):
        assert "Ann: pick the lock" in club.last(seat).first_screen
        assert "Ann: use healing; attack ghoul; train body with bob" in club.last(seat).text
    club.play("pit", GM="check Ann dexterity technology vs 2\ndays 2")
    for seat in ("GM", "Ann", "Bob"):
        for news in ('Ann ("pick the lock") succeeds', "Ann heals Ann by 4 HP", "2 days pass"):
            assert club.last(seat).text.count(news) == 1
    assert "Ann earns" in club.last("GM").text


def test_a_round_that_was_stored_without_tallies_is_still_told():
    game = arena()
    before = game.state
    events = game.play().round.events
    for event in events:
        for key in ("fighters", "exchanges", "decider"):
            event.data.pop(key, None)
    stored = Resolution(number=1, orders={}, events=events, ledger=[], rolls=[])
    page = describe_round(game.rules, before, game.state, stored, "Ann")
    assert "Afterwards: Ann" in Renderer().render(game.rules, "report", page)
    page.events[:] = [event for event in events if event.kind == "battle"]
    assert "Afterwards: Ann" in Renderer().render(game.rules, "explanation", page)


def test_the_badly_hurt_are_warned_and_advised_to_fall_back_behind_an_ally():
    game = campaign({"strength": 9, "damage": 60}, {"strength": 9}, exchanges_per_post=1)
    game.turn("npc Rat strength 1\nplace Rat at 20\nfight everyone vs Rat", Ann="attack")
    assert advice(game)[:2] == ["retreat if hp at most 25%", "attack"]
    assert "A blow of 39 past your Guard" in " ".join(game.rules.alerts(game.state, "Ann"))
    assert "retreat" not in " ".join(advice(game, "Bob"))


def test_deflection_is_suggested_when_the_next_opponent_has_blast():
    game = arena({"powers": ["deflection"]}, {"powers": ["blast"]}, seasons=2).play(Ann="attack")
    assert advice(game)[:2] == ["attack", "deflect up to max"]


def test_no_day_of_rest_is_suggested_in_front_of_an_npc_with_tactics():
    game = campaign({"damage": 3})
    assert advice(game, "GM") == ["days 1"]
    assert advice(game.play(GM=f"{GHOUL}\nattack as Ghoul").play(), "GM") == []
