"""Orders in loose words: parts of one are refused aloud, and chat beside one raises no doubt."""

import pytest

from bench.reading import game
from pbp.reading import read_post
from tests.arps.world import arena
from tests.lerth.world import Game, army
from tests.reading.aster import ASTER, asked, noted, read, taken

LERTH = Game(Mounta=army("2 wizard", "1 soldier", "3 knight K-9")).reader("Mounta")
CREATION = game("arps", (), "Aster").reader
ARENA = arena({"powers": ["boost strength", "blast"]}).reader("Ann")


@pytest.mark.parametrize(
    ("reader", "post", "refused"),
    [
        (LERTH, "right. get me 2 wizards and 2 soldiers and send them at hillva", "send them"),
        (LERTH, "We hire 3 archers and march them to k11.", "march them"),
        (LERTH, "recruit a knight then attack", "attack"),
        (LERTH, "and the ones sat at home should go to k9.", "go to k9"),
        (LERTH, "the knights stay put", "stay put"),
        (LERTH, "the wizards and the soldier stay where they are this turn!!", "wizards"),
        (ASTER, "We build 2 farms and invade them.", "invade them"),
        (ASTER, "HAHA kneel. use my new item", "use my new item"),
    ],
)
def test_part_of_an_order_is_refused_with_what_it_lacks(reader, post, refused):
    (problem,) = read_post(reader, post).problems
    assert refused in str(problem) and "hich" in problem.why


@pytest.mark.parametrize(
    "talk",
    [
        "If we recruit 2 wizards and send them at hillva, we lose.",
        "Next turn we recruit 2 wizards and send them at hillva.",
        "Hal will recruit 2 wizards and send them at hillva.",
        "As ever, a plain opening from me: I build five mines and recruit nothing.",
        "We were born to dig, all of us, every one. Four mines go into K-7.",
        "Do not send them at hillva.",
    ],
)
def test_talk_is_not_refused(talk):
    assert read_post(LERTH, talk).problems == []


@pytest.mark.parametrize(
    "post", ["recruit 2 wizards and march off somewhere", "Why not? get me 2 wizards and ride off"]
)
def test_a_receipt_names_a_deed_that_follows_an_order(club, post):
    club.new("war", "lerth", ["Mounta"])
    club.reply("Mounta", post)
    assert f'- "{post.partition(" and ")[2]}"' in club.last("Mounta").words


@pytest.mark.parametrize(
    ("post", "order"),
    [
        ("Her fighting should be 7, with control 3 and evasion 3.", "fighting 7"),
        ("Mind 2, speed 2, and strength ought to be about 4.", "strength 4"),
    ],
)
def test_a_level_that_is_told_in_a_clause_is_asked_about(post, order):
    assert any(order in text for text in asked(read_post(CREATION, post)))


def test_a_level_that_is_denied_is_not_offered():
    assert "7" not in "".join(asked(read_post(CREATION, "Fighting is not 7, control 3, body 3")))


def test_a_noun_that_is_said_to_a_rival_is_not_offered():
    assert noted(read_post(ARENA, 'Tell Bob: "Your fire does not frighten me."')) == []


@pytest.mark.parametrize(
    ("reader", "post", "orders"),
    [
        (ASTER, "nah dont bother them\nbuild 2 farms", ["build 2 farm"]),
        (ASTER, "do not worry\ngather", ["gather"]),
        (ASTER, "They eat so much. 3 more farms pls and gather.", ["build 3 farm", "gather"]),
        (ASTER, "and breed too\nhow do i quit? not quitting just asking", ["breed"]),
        (ASTER, "launch the fleet at brine", ["attack brine by boat"]),
        (
            ASTER,
            "what a lovely morning it is on the finest island in all the sea\nbreed\ngather",
            ["breed", "gather"],
        ),
        (ARENA, "Very well, here is the whole plan afresh.\nAttack Bob.", ["attack bob"]),
        (LERTH, "only 5%?? also research bows", ["research bows"]),
        (LERTH, "no need. found a city at l9.", ["found l-9"]),
        (LERTH, "bring all the knights home", ["move all knight to capital"]),
    ],
)
def test_a_plain_order_beside_chat_is_taken(reader, post, orders):
    assert taken(read_post(reader, post)) == orders


@pytest.mark.parametrize(
    "post",
    [
        "dont bother with these\nbuild 2 farms",
        "Here is the plan for next round.\nbuild 2 farms",
        "my cousin keeps on saying that the only good way to open is simply\nbreed",
        "build 2 farms\nis that allowed? just asking",
    ],
)
def test_chat_that_bears_on_the_order_still_raises_a_doubt(post):
    assert taken(read(post)) == []


def test_lessons_at_a_place_are_asked_about():
    reading = read_post(ARENA, "I'll take speed classes at the academy.")
    assert asked(reading) == ["train speed class"]


def test_a_question_says_where_it_found_a_name():
    (question,) = read("we swim to dusk and attack!").questions
    assert question.why == 'I took "Dusk" to be the island'


@pytest.mark.parametrize(
    ("post", "is_taken"),
    [
        ("a god this pretty is obviously magic so i pick magic", True),
        ("We choose magic.", True),
        ("If they pick tech, I pick magic.", False),
        ('He said "I pick magic."', False),
        ("I pick magic. No, I pick tech.", False),
    ],
)
def test_an_affinity_is_taken_only_if_it_is_chosen_outright(post, is_taken):
    assert (read(post).traits == {"affinity": "magic"}) == is_taken


def test_a_misspelt_name_is_read_after_a_count_and_more():
    assert taken(read("Ok so we'll get 2 more baots and breed.")) == ["build 2 boat", "breed"]


@pytest.mark.parametrize("clause", ["get two more zeppelins", "get some baots"])
def test_a_clause_that_wants_an_unknown_thing_beside_an_order_is_noted(clause):
    reading = read(f"We build 2 farms and {clause}.")
    assert taken(reading) == ["build 2 farm"]
    assert [note.text for note in reading.noted] == [clause]


@pytest.mark.parametrize("clause", ["get some rest", "sleep for 2 days", "sing a song"])
def test_other_story_beside_an_order_is_not_noted(clause):
    assert not read(f"We build 2 farms and {clause}.").noted


@pytest.mark.parametrize(
    ("post", "is_asked"),
    [
        ("I did mean the attack on Brine by swimming", True),
        ("I did attack Brine by swimming", False),
        ("I did mean to attack Brine by swimming last round", False),
    ],
)
def test_i_did_mean_is_not_of_the_past(post, is_asked):
    reading = read(post)
    assert not taken(reading)
    assert (asked if is_asked else noted)(reading) == ["attack brine by swimming"]


@pytest.mark.parametrize("reason", ["too pricey.", "too pricey,"])
def test_a_quotation_has_no_gap_where_a_reason_stood(reason):
    post = f"Scrap the statue, {reason} I'll have 2 boats"
    explained = read(post).explanations
    assert explained and all(one.text.rstrip(".") in post for one in explained)


def test_a_yes_to_an_order_named_by_its_verb_is_no_yes_to_all():
    assert read("yes to the attack").answer.items == ("the attack",)
    assert not read("yes, attack").answer.picks


def test_a_new_number_may_have_its_unit():
    reading = read_post(LERTH, "oops. make the wizards 1 wizard then")
    assert [(one.number, one.sure) for one in reading.requests] == [(1, True)]
    assert not reading.noted
