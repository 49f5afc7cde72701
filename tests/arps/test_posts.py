"""What the reader makes of posts, as people write them."""

import pytest

from tests.arps.world import Game, arena, campaign

LEVELS = {"strength": 4, "mind": 2, "dexterity": 3, "speed": 1}


def new():
    return Game({}, ["Ann", "Bob"])


def texts(reading):
    assert not reading.problems and not reading.questions
    return [order.text for order in reading.orders]


@pytest.mark.parametrize(
    "post",
    [
        "Strength: 4\nMind: 2\nDexterity: 3\nSpeed: 1",
        "Here's mine:\n\n- Strenght - 4\n- Mind = 2\n- Dex. 3\n- Speed (1)\n\nThanks!",
        "[b]Strength[/b]    4\n[b]Mind[/b]    2\nDexterity | 3\nSpeed | 1",
        "Str 4, mind 2, dex 3, spd 1",
        "4 strength, 2 mind, 3 dex and 1 speed.",
        "create strength 4 mind 2 dexterity 3 speed 1",
        "Grog the Mighty - Str 4 / Mind 2 / Dex 3 / Speed 1",
    ],
)
def test_a_character_is_read_however_it_is_laid_out(post):
    game = new()
    levels = game.play(Ann="\n".join(texts(game.read(post))))["Ann"].levels
    assert LEVELS.items() <= levels.items()


def test_a_whole_index_card_with_both_minds():
    game = new()
    reading = game.read(
        "Name: Grog\n\nStrength: 4\nMind: 2\nDexterity: 3\nSpeed: 1\n\n"
        "Skills:\nFighting: 5d6\nMind: 2\nControl 3\n\n"
        "Powers:\n- Blast (Deadly)\n- Boost Strength\n\nHP: 40\nGuard: 8\nEP: 20"
    )
    ann = game.play(Ann="\n".join(texts(reading)))["Ann"]
    assert (ann.levels["fighting"], ann.levels["education"]) == (5, 2)
    assert ann.powers == ["blast", "blast deadly", "boost strength"]
    assert reading.sheet == {"hp": 40, "guard": 8, "ep": 20}


@pytest.mark.parametrize(
    ("post", "why"),
    [
        ("Strength 4, Mind 2, Agility 3, Speed 1", 'I do not know "agility 3"'),
        ("Powers: Blast, Invisibility", 'I do not know "invisibility"'),
        ("My old hero had strength 4, mind 2 and speed 1.", "part of your story"),
        ("if he looks tired, attack", 'I cannot test "he looks tired"'),
    ],
)
def test_what_is_in_doubt_is_asked_about(post, why):
    reading = new().read(post)
    assert not reading.orders and why in reading.questions[0].why


def test_talk_makes_no_character():
    reading = new().read("Speed is everything. Control yourself!\nStrength in numbers, friends.")
    assert texts(reading) == []


def test_the_set_up_rounds_grammar_also_reads_tactics_and_training():
    post = "tactic blast Bob 6 deadly\nboost strength 3\nattack\ntrain fighting class"
    assert texts(new().read(post)) == [
        "blast bob 6 deadly",
        "use boost strength 3",
        "attack",
        "train fighting class",
    ]


@pytest.mark.parametrize(
    ("post", "orders"),
    [
        ("tactic if hp below 10 retreat", ["retreat if hp below 10"]),
        ("attack\nIf my HP is below half, retreat.", ["attack", "retreat if hp below 50%"]),
        ("if enemy hp < 10: blast 6 dice", ["blast 6 if enemy hp below 10"]),
        ("flee when I'm under 5 hp, otherwise attack", ["retreat if hp below 5", "attack"]),
        ("attack, if ep 3 or less, wait", ["attack", "wait if ep at most 3"]),
        ("attack him with damage 2 and stun 1", ["attack damage 2, stun 1"]),
        ("attack trade 1 and attack +1", ["attack trade 1, attack dice 1"]),
        ("attack trade 2, attack", ["attack trade 2", "attack"]),
        ("blast Bob 6, deadly, accurate +1", ["blast bob 6 deadly, accurate 1"]),
        ("train strength and dex in class", ["train strength dexterity class"]),
        ("heal myself if my hp is below half", ["use healing if hp below 50%"]),
        ("back off if he's closer than 3 metres", ["retreat if distance below 3"]),
        ("HP below 30%: retreat", ["retreat if hp below 30%"]),
        ("if (ep >= 5) attack with damage 1", ["attack damage 1 if ep at least 5"]),
        ("I attack Bob!", ["attack bob"]),
    ],
)
def test_tactics(post, orders):
    assert texts(arena().read(post)) == orders


@pytest.mark.parametrize("line", ["pray if hp below 5", "if hp below 10 dance"])
def test_a_tactic_with_an_unknown_action_is_reported_and_spoils_no_other(line):
    reading = arena().read(f"{line}\nattack")
    assert [order.text for order in reading.orders] == ["attack"]
    assert reading.problems[0].line == line


def test_once_a_character_is_made_its_levels_are_a_sheet():
    reading = arena().read("attack\n\nStrength: 4\nMind: 2\nDexterity: 3\nSpeed: 1")
    assert (texts(reading), reading.sheet) == (["attack"], LEVELS)


def test_the_gms_story_gives_no_orders():
    post = "Fight for your lives!\n\nPlace your bets, says the innkeeper.\nThe goblins retreat."
    assert campaign().read(post, "GM").orders == []


def test_an_npcs_dialogue_is_not_taken_as_a_tactic():
    assert campaign().play(GM="npc Bandit").play().read("Bandit: Surrender!", "GM").orders == []


def test_a_question_is_no_deed():
    assert campaign().play().read("Do you think it is safe?").orders == []


@pytest.mark.parametrize("name", ["Ann", "Aelwyn"])
def test_dice_in_brackets_go_with_the_foe_of_the_story(name):
    game = Game({seat: {"strength": 2} for seat in ("Ann", "Bob", "Grak")})
    reading = game.read(f"{name} hurls fire at Grak. (Blast, 4 dice)")
    offered = [*reading.orders, *(question.order for question in reading.questions)]
    assert [order.text for order in offered] == ["blast grak 4"]


def test_a_condition_in_plain_words():
    assert texts(arena().read("heal myself if my hp is below half")) == [
        "use healing if hp below 50%"
    ]


def test_a_condition_in_a_story_is_offered_with_its_order():
    [question] = arena().read("If her HP falls below half she heals herself.").questions
    assert question.order.text == "use healing if hp below 50%"


@pytest.mark.parametrize("post", ["Wait, what does Guard do?", "Wait for me, I'll post tonight"])
def test_an_everyday_wait_is_no_order(post):
    reading = arena().read(post)
    assert (reading.orders, reading.questions) == ([], [])


@pytest.mark.parametrize("post", ["wait", "Hold.", "Otherwise wait", "please wait", "also wait"])
def test_a_wait_by_itself_is_one(post):
    assert texts(arena().read(post)) == ["wait"]


def test_a_power_that_looks_like_a_deed_is_a_power():
    assert texts(new().read("Powers\n- Strike\n- Deflection")) == [
        "create strike",
        "create deflection",
    ]


def test_an_order_that_is_spread_over_fields_is_offered_whole():
    reading = new().read("Target: Bob\nAction: Blast\nDice: 8", "Ann")
    assert reading.orders == []
    assert [question.order.text for question in reading.questions] == ["blast bob 8"]


def test_an_alias_does_not_eat_into_the_next_name():
    [order] = arena().read("train speed boost strength solo").orders
    assert order.words("traits") == ["speed", "boost strength"]


def test_an_npcs_name_may_end_in_a_number():
    [order] = campaign().read("npc Goblin 2 strength 1", "GM").orders
    assert order.args == {"name": "goblin 2", "traits": ["strength 1"]}
