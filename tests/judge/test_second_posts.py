"""What a second post in the same round does, by mail and in a thread alike."""

import pytest

FIRST = "build 2 farms\nbreed"
FARMS, BREED, STATUE = "build 2 farm", "breed", "build 1 statue"


class ByMail:
    seat = "Dusk"

    def __init__(self, club):
        self.club = club

    def write(self, text):
        """Returns what the judge answers."""
        return "\n".join(mail.text for mail in self.club.reply(self.seat, text))

    @property
    def orders(self):
        return self.club.orders(self.seat)


class InThread(ByMail):
    seat = "Aster"

    def write(self, text):
        self.club.post("Ann", text)
        return self.club.said


@pytest.fixture(params=[ByMail, InThread])
def player(request, forum):
    return request.param(forum)


@pytest.mark.parametrize(
    "second",
    [
        "also build 1 statue",
        "Sorry for the double post, forgot:\nbuild 1 statue",
        "build 1 statue\n\nApologies for double posting!",
        "Oops, I forgot the statue.\n\n- build 1 statue",
        "P.S.\nbuild 1 statue",
        "One more thing\nbuild 1 statue",
        "Forgot one:\nbuild 2 farms\nbreed\nbuild 1 statue",
    ],
)
def test_an_afterthought_adds(player, second):
    player.write(FIRST)
    assert "Dropped" not in player.write(second)
    assert player.orders == [FARMS, BREED, STATUE]


@pytest.mark.parametrize(
    "second",
    [
        "build 1 statue",
        "Yes!\nOrders:\nbuild 1 statue",
        "The elders forgot their quarrel.\n\nbuild 1 statue",
        "Sorry for the double post, ignore the above.\nbuild 1 statue",
    ],
)
def test_a_bare_list_replaces_names_what_it_drops_and_offers_to_keep_both(player, second):
    player.write(FIRST)
    answer = player.write(second)
    assert "Dropped: build 2 farm; breed." in answer and '"keep both"' in answer
    assert player.orders == [STATUE]
    player.write("Keep both, please.")
    assert player.orders == [FARMS, BREED, STATUE]


def test_a_bare_yes_does_not_bring_back_what_was_replaced(player):
    player.write(FIRST)
    player.write("build 1 statue")
    player.write("yes")
    assert player.orders == [STATUE]


def test_keep_both_with_nothing_replaced_says_so(player):
    player.write(FIRST)
    player.write("cancel the farms")
    assert "none to keep" in player.write("keep both")
    assert player.orders == [BREED]


@pytest.mark.parametrize(
    ("second", "orders"),
    [
        ("No, sorry.\nOrders:\nbuild 3 farms", ["build 3 farm", BREED]),
        ("no, build 3 farms", ["build 3 farm", BREED]),
        ("build 3 farms instead", ["build 3 farm", BREED]),
        ("build a statue instead of the farms", [STATUE, BREED]),
        ("No. \nbuild 1 statue", [BREED, STATUE]),
        ("gather instead", ["gather"]),
    ],
)
def test_a_correction_changes_what_it_names(player, second, orders):
    player.write(FIRST)
    assert "Dropped: build 2 farm" in player.write(second)
    assert player.orders == orders


@pytest.mark.parametrize(
    ("doubtful", "second", "added"),
    [
        ("build 3 statuettes", "build 3 statues", ["build 3 statue"]),
        ("build 1 zeppelin", "build 1 boat", ["build 1 boat"]),
        (
            "build 1 zeppelin\nbuild 2 castles",
            "build 1 boat\nbuild a statue",
            ["build 1 boat", STATUE],
        ),
        ("\nTonight we ally with Brine.", "ally brine", ["ally brine"]),
        ("build 1 boat (next turn)", "build 1 boat", ["build 1 boat"]),
        ("build 90 statues", "build 1 statue", [STATUE]),
    ],
)
def test_new_tries_at_doubtful_lines_add(player, doubtful, second, added):
    player.write(f"{FIRST}\n{doubtful}")
    player.write(second)
    assert player.orders == [FARMS, BREED, *added]
    assert player.club.loaded().turns[player.seat].row.doubt_at is None


@pytest.mark.parametrize(
    ("second", "orders"),
    [
        ("gather", ["gather"]),
        ("build 3 farms", ["build 3 farm"]),
        ("build 2 farms\nbuild 1 boat", [FARMS, "build 1 boat"]),
        ("build 1 boat\nbuild 1 statue", ["build 1 boat", STATUE]),
    ],
)
def test_a_list_with_more_than_new_tries_replaces(player, second, orders):
    player.write(f"{FIRST}\nbuild 1 zeppelin")
    assert "Dropped" in player.write(second)
    assert player.orders == orders


@pytest.mark.parametrize(
    "opening", ["Ignore my last mail. New orders:", "Scrap all that.", "Here is my whole list:"]
)
def test_a_list_that_calls_itself_new_is_no_new_try(player, opening):
    player.write(f"{FIRST}\nbuild 1 zeppelin")
    assert "Dropped: build 2 farm; breed." in player.write(f"{opening}\nbuild 3 boats")
    assert player.orders == ["build 3 boat"]


def test_a_new_list_names_the_question_that_it_drops(player):
    player.write("Tonight we ally with Brine.")
    answer = player.write("build 2 farms")
    assert 'My question about "ally brine" has lapsed' in answer and "Dropped" not in answer
    assert "answers no open question" in player.write("yes")
    assert player.orders == [FARMS]


@pytest.mark.parametrize(
    ("posts", "pair"),
    [
        (["also build 2 farms"], '"build 2 farm" and "build 2 farm"'),
        (["build 1 farm (soon we will need it)", "yes"], '"build 2 farm" and "build 1 farm"'),
    ],
)
def test_an_order_that_may_be_doubled_is_pointed_out_and_holds_the_round(player, posts, pair):
    player.write(FIRST)
    answer = [player.write(post) for post in posts][-1]
    assert f"both {pair}" in answer and "!ready" in answer


def test_an_answer_with_a_list_keeps_the_other_orders_and_doubles_none(player):
    player.write(f"{FIRST}\n\nTonight we ally with Brine.")
    player.write("Yes\nbuild 2 farms\ngather")
    assert player.orders == [BREED, "ally brine", FARMS, "gather"]


def test_a_post_headed_with_a_closed_round_is_asked_about(player):
    player.club.host("close round 1")
    player.club.run()
    assert "headed as round 1" in player.write("[b]Turn 1[/b]\n\nOrders:\nbuild 2 farms")
    assert (player.orders, player.club.questions(player.seat)) == ([], [FARMS])
    player.write("yes")
    assert player.orders == [FARMS]


def test_an_order_whose_remark_names_another_time_is_asked_about(player):
    assert "Did you mean" in player.write("Orders:\nbuild 2 farms (soon we will need them)")
    player.write("yes")
    assert player.orders == [FARMS]
