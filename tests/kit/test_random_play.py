from random import Random

from pbp.api import Choice, Form, Grammar, Number, Text
from pbp.api.grammar import Condition
from pbp.kit.random_play import HUGE, one_of_each, random_orders

GRAMMAR = Grammar(
    [
        Form("sell", [Number("amount", low=3, high=7, words={"all": []})]),
        Form("hoard", [Number("amount"), Choice("place", ["attic"], optional=True)]),
        Form("pack", [Choice("kit", ["rope", "lamp"], many=True, rated=["rope"])]),
        Form("hide", [Condition("when", ["noise"])]),
        Form("greet", [Choice("guest", [], open=True)]),
        Form("shout", [Text("words")]),
        Form("ransom", [Choice("captive", [])]),
    ]
)
RANDOM = Random(0)
POSTS = [random_orders(GRAMMAR, RANDOM) for _ in range(1000)]


def drawn(verb):
    return [order for post in POSTS for order in post if order.verb == verb]


def test_every_form_is_drawn_unless_it_has_no_name_to_choose():
    usable = {"sell", "hoard", "pack", "hide", "greet", "shout"}
    assert {order.verb for post in POSTS for order in post} == usable | {"pass"}
    assert sorted(order.verb for order in one_of_each(GRAMMAR, Random(0))) == sorted(usable)


def test_numbers_cover_their_range_and_stay_in_it():
    assert {order.args["amount"] for order in drawn("sell")} == {3, 4, 5, 6, 7, "all"}
    assert {1, HUGE} <= {order.number("amount") for order in drawn("hoard")}


def test_an_optional_slot_is_sometimes_empty():
    assert {order.word("place") for order in drawn("hoard")} == {"", "attic"}


def test_ratings_and_conditions_can_be_read_by_the_game():
    ratings = {(name, n is None) for order in drawn("pack") for name, n in order.ratings("kit")}
    assert ratings == {("rope", True), ("rope", False), ("lamp", True)}
    assert {part.name for order in drawn("hide") for part in order.comparisons("when")} == {"noise"}


def test_pass_stands_alone():
    assert all(len(post) == 1 for post in POSTS if any(order.verb == "pass" for order in post))
    assert [order.text for order in random_orders(Grammar([]), Random(0))] == ["pass"]
