"""What the judge says when it is asked, and how it tells the options."""

import re

import pytest

from pbp import rulesets
from pbp_rules.arps.data import BASES, PRICES, TRAITS, WORDS
from pbp_rules.arps.options import Options
from tests.arps.world import Game, arena, campaign

CHARACTER = "strength 4, mind 2, dex 2, speed 2\nfighting 5, evasion 5, control 3\nstrike, damage"
CHANGED = {
    "start_stat_cap": 5,
    "start_skill_cap": 7,
    "powers": False,
    "boost_strength_ep": 3,
    "lethal": True,
    "training_days": 0,
    "exchange_limit": 9,
    "exchanges_per_post": 2,
    "seasons": 2,
    "prices": {kind: dict.fromkeys(names, 77) for kind, names in PRICES.items()},
}


def topics(game, seat="Ann"):
    return game.rules.help_topics(game.rules.view(game.state, seat), seat)


def text_on(game, word, seat="Ann"):
    return next(t.text for t in topics(game, seat) if word in (t.name, *t.aliases))


def test_a_newcomers_questions_are_answered_by_mail(club):
    club.new("pit", "arps", {"Ann": "ann@example.org", "Bob": "bot"}, preset="balanced", settle=0)
    club.reply("Ann", CHARACTER)
    for question, answer in {
        "How do I win?": "A win is worth 3 points",
        "what can I afford?": "11 at most in a turn, and 1 free power slot",
        "can I change my character?": "Yours is made|Send it all in one post",
        "how much does boost strength cost?": "costs 2 EP a turn",
        "what does deadly do?": "ignores Guard",
        "what does the fighting skill do?": "Yours is 5, and the next comes at 50 XP",
        "how does fighting work?": "In melee both roll",
        "who am I fighting next?": "Your next opponent is Bob",
        "can I die?": "Nobody dies",
        "what's a good build?": "high in Strength and Fighting",
        "would I beat Bob?": "Against Bob, you win",
    }.items():
        (mail,) = club.reply("Ann", question)
        assert re.search(answer, mail.text), question
    assert club.orders("Ann", "pit") == []


@pytest.mark.parametrize("make", [arena, campaign])
@pytest.mark.parametrize("powers", [True, False])
def test_every_trait_and_power_has_a_topic(make, powers):
    known = {word for t in topics(make(powers=powers)) for word in (t.name, *t.aliases)}
    assert {*TRAITS, *WORDS["powers"], *BASES, "goal", "battle", "afford"} <= known


def test_topics_follow_the_house_rules_and_the_seat():
    game = arena({"fighting": 4}, prices={"ep": {"blast": 3}, "xp": {"skill": 7}}, lethal=True)
    assert "Blast costs 3 EP a die" in text_on(game, "blast")
    assert "Fighting 5 at 28 XP" in text_on(game, "afford")
    assert "for you is -2 HP" in text_on(game, "death")


def test_points_that_were_left_unspent_can_be_afforded():
    game = Game({}, ["Ann", "Bob"]).play(Ann="strength 4, mind 2, dex 2, speed 2, fighting 8")
    assert "3 skill points to spend" in text_on(game, "afford")


def test_an_npc_is_a_topic_unless_a_rule_has_its_name():
    game = campaign().play(GM="npc Ghoul strength 5\nnpc Guard")
    assert "50 HP" in text_on(game, "Ghoul")
    assert [t.name for t in topics(game)].count("Guard") == 0


def test_every_option_is_told_as_a_rule():
    assert set(CHANGED) == set(Options.model_fields)
    rules = rulesets.configure("arps", None, CHANGED)
    for option in rulesets.changed_options(rules):
        told = rules.tell_house_rule(option)
        assert told.endswith(".") and "_" not in told
        assert "77" in told or not option.startswith("prices")


def test_the_charts_are_of_points_in_the_arena_and_of_hp_with_a_gm():
    game = arena().play(Bob="yield")
    assert game.rules.chart_figures(game.state)["Points"] == {"Ann": 3, "Bob": 0}
    game = campaign({"damage": 5})
    assert game.rules.chart_figures(game.state)["HP"] == {"Ann": 15, "Bob": 20}


@pytest.mark.parametrize(
    ("ann", "bob", "tactics", "decider"),
    [
        ({"strength": 4}, {"strength": 4, "fighting": 9}, "attack", "Ann never hit"),
        ({"strength": 1, "fighting": 3}, {"strength": 5, "fighting": 2}, "attack", "did no damage"),
        ({}, {}, "hold", "Ann made no attack"),
        ({"strength": 6, "damage": 59}, {"strength": 6}, "attack", "Bob had more HP|never hit"),
    ],
)
def test_a_fight_says_what_decided_it(ann, bob, tactics, decider):
    game = arena(ann, bob).play(Ann=tactics)
    (battle,) = [event for event in game.round.events if event.kind == "battle"]
    assert game["Bob"].wins and re.search(decider, battle.data["decider"])
    assert sum(row["hits"] for row in battle.data["fighters"]) == game.blows.count(": a hit.")


def test_why_did_i_lose_names_the_tactic_that_never_applied(club):
    start = {"Ann": {"strength": 3}, "Bob": {"strength": 3, "fighting": 9}}
    club.new("pit", "arps", ["Ann", "Bob"], start=start, options={"seasons": 2}, settle=0)
    club.play("pit", Ann="attack\nyield if exchange above 29")
    (mail,) = club.reply("Ann", "why did I lose?")
    assert mail.text.count("Bob beats Ann") == 1 and "Ann never hit" in mail.text
    assert 'Ann never came to "yield if exchange above 29"' in mail.text
