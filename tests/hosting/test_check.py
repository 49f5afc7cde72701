"""pbp check: notes, explanations, and reading as in a later round."""

import json

import pytest

from pbp.errors import Refusal
from tests.hosting.test_command_line import call

PLAN = "gather\n\nNext turn we build a boat."
DISBANDED = """
rules = "lerth"
seats = ["Hal"]
start.Hal.units = ["3 archer"]
[[rounds]]
Hal = ["disband u1"]
"""


@pytest.fixture
def check(tmp_path):
    def check(post, *flags):
        (tmp_path / "post.txt").write_text(post)
        return call("check", tmp_path / "post.txt", *flags)

    return check


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "scenario.toml").write_text(DISBANDED)
    return tmp_path / "scenario.toml"


def test_what_is_left_as_story_is_listed_with_its_order(check):
    found = json.loads(check(PLAN, "--rules", "four-islands", "--json").stdout)
    assert found["orders"] == ["gather"]
    assert found["noted"] == [
        {
            "text": "Next turn we build a boat.",
            "order": "build 1 boat",
            "why": "It speaks of a later round.",
        }
    ]


def test_a_mention_that_is_no_order_has_none(check):
    found = json.loads(check("The farms look well.", "--rules", "four-islands", "--json").stdout)
    assert [(note["text"], note["order"]) for note in found["noted"]] == [
        ("The farms look well.", None)
    ]


def test_explain_names_each_candidate_and_its_checks(check):
    printed = check(PLAN, "--rules", "four-islands", "--explain").stdout
    assert 'take gather, from "gather"\n    no check found a doubt' in printed
    assert 'note build 1 boat, from "Next turn we build a boat."' in printed
    assert "elsewhen says note: It speaks of a later round." in printed


def test_explain_in_json(check):
    found = json.loads(check(PLAN, "--rules", "four-islands", "--explain", "--json").stdout)
    gather, boat = found["explanations"]
    assert gather == {"text": "gather", "order": "gather", "verdict": "take", "checks": []}
    assert (boat["order"], boat["verdict"]) == ("build 1 boat", "note")


def test_a_scenario_supplies_the_rules_the_seats_and_the_state(check, scenario):
    printed = check("move U1 U2 U3 to H-11", "--scenario", scenario).stdout
    assert "ask: move u2 u3 to h-11 (U1 is gone)" in printed


def test_a_scenario_reaches_the_round_after_its_last(check, scenario):
    printed = check("Round 1 orders:\nresearch mining", "--scenario", scenario).stdout
    assert "round 2 is open now" in printed


def test_a_scenario_of_other_rules_is_refused(check, scenario):
    with pytest.raises(Refusal, match="for lerth, not for arps"):
        check("pass", "--scenario", scenario, "--rules", "arps")


def test_the_rules_must_come_from_somewhere(check):
    assert check("pass").exit_code == 2
