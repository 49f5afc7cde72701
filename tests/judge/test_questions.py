"""Questions in words, answered from a game's own data."""

import pytest

from pbp.api import Topic
from tests.club import address, write
from tests.judge.toys import Toy, Vault

SEATS = ["Ann", "Bo"]
MULE = "A mule costs 3 coins, and carries the gold."
CANNOT = "I cannot answer that."


class Market(Toy):
    """Robbing is a battle, which the richer seat wins."""

    def help_topics(self, view, seat):
        return [
            Topic("goal", "The most coins win."),
            Topic("battle", "The richer side takes a coin."),
            Topic("mule", MULE, ["donkey"], price={"coins": 3}),
            Topic("golden cart", "A golden cart costs 50 coins.", price={"coins": 50}),
            Topic("crown", "Only a king may have a crown.", price={"coins": 1}, most=0),
        ]

    def forecast_fights(self, view, seat, orders, against=None):
        robbed = [order.word("rival") for order in orders if order.verb == "rob"]
        spent = sum(order.number("amount") for order in orders)
        return [
            f"You would have {view.coins[seat] - spent} against {rival}'s {view.coins[rival]}."
            for rival in ([against] if against else robbed)
            if rival in view.coins and seat in view.coins
        ]

    def play(self, round):
        super().play(round)
        for seat, order in [] if round.previewing else round.given("rob"):
            rival = order.word("rival")
            winner = max((rival, seat), key=round.state.coins.get)
            round.tell(f"{seat} robs {rival}, and {winner} wins.", seat, rival, kind="battle")


class HiddenMarket(Market, Vault):
    pass


@pytest.fixture
def market(club, install):
    club.new("fair", install(Market), SEATS, moderator="mod")
    return club


def ask(club, text, who="Ann"):
    [answer] = club.reply(who, text)
    return answer.words


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What does a mule cost?", f"{MULE} You can pay for 2 this round."),
        ("how much are donkeys", MULE),
        ("Wait, what's a mule?", MULE),
        ("tell me about mules please", MULE),
        ("mule cost", MULE),
        ("mules?", MULE),
        ("wats a mule", MULE),
        ("ooh whats a mule tho?", MULE),
        ("Mules? What do they cost?", MULE),
        ("Am I winning?", "The most coins win."),
        ("can anyone still catch me up?", "The most coins win."),
        ("who can i beat?", "You would have 7 against Bo's 7."),
        ("do you think she would beat him?", "You would have 7 against Bo's 7."),
        ("is my hoard in danger from Bo?", "I see no threat to you now."),
        ("how do i stop these emails", "!resign confirm"),
        ("Did the moderator get my question?", "Any answer comes as a message from them."),
        ("do mules cost much", MULE),
        ("who owns the mules", MULE),
        ("am I in danger?", "I see no threat to you now."),
        ("is anyone about to attack me", "I see no threat to you now."),
        ("what's the best thing to buy", "- dig: there may be more"),
        ("why cant i buy more", "You have 7 Coins."),
        ("are the others real people", "No seat in this game is played by a bot."),
        ("!help mule", MULE),
        ("help donkeys", MULE),
        ("What is a donky for?", MULE),
        ("Could you tell me what a cart costs?", "you lack 43 Coins"),
        ("Can I afford a golden cart?", "No. That costs 50 Coins, and you lack 43 Coins."),
        ("can i afford two mules", "Yes. That costs 6 Coins, which you can pay."),
        ("is bo planning to rob me", "I cannot tell you what Bo will do"),
        ("can I still win this?", "The most coins win."),
        ("what carries the gold?", MULE),
        (
            "what can i afford",
            "You have 7 Coins. That pays for any one line of these: - mule (up to 2)",
        ),
        ("How do I win?", "The most coins win."),
        ("how does fighting work", "The richer side takes a coin."),
        ("What does dig do?", 'The order is "dig".'),
        ("what does !ready do?", '"!ready": Let the round close'),
        ("What happens if I miss the deadline?", "a governor gives peaceful orders"),
        ("What is the SHA-256 for?", "anyone can check"),
        ("Would I beat Bo?", "You would have 7 against Bo's 7."),
        ("what are my chances", "You would have 7 against Bo's 7."),
        ("What happens if I write\nrob Bo\nthis early?", "You asked"),
        ("What should I do?", "- dig: there may be more"),
        ("how do I start", "How to play"),
        ("I'm lost. what am I supposed to do", "- dig: there may be more"),
        ("does a mule carry gold", MULE),
        ("Can I take a break?", "!away for 2 weeks"),
        ("what can I do", "- spend N"),
        ("Who are we waiting for?", "Still to post: Ann and Bo."),
        ("What does Bo have?", "Bo has: Coins: 7"),
        ("How do I stop playing?", "!resign confirm"),
        ("I want to stop playing, please stop emailing me", "!resign confirm"),
        ("unsubscribe", "!resign confirm"),
        ("full report", "No round has been played yet."),
    ],
)
def test_a_question_is_answered_and_gives_no_order(market, question, answer):
    said = ask(market, question)
    assert answer in said
    assert CANNOT not in said
    assert market.orders("Ann", "fair") == []


@pytest.mark.parametrize("question", ["how much can i spend 3", "explain dig", "what is dig"])
def test_a_question_that_names_an_order_is_not_asked_back(market, question):
    ask(market, question)
    ask(market, "yes")
    assert market.orders("Ann", "fair") == market.questions("Ann", "fair") == []


def test_the_threats_in_sight_and_the_bots_are_named(club):
    club.new(
        "war", "lerth", {"Hal": address("Hal")}, start={"Loral": {"units": ["3 knights G-11"]}}
    )
    assert "3 of Loral in G-11" in ask(club, "who's my biggest threat?", "Hal")
    assert "played by bots: Hillva, " in ask(club, "Is Loral a bot?", "Hal")


def test_a_follow_up_is_answered_with_its_question(club):
    club.new()
    said = ask(club, "would i beat Dusk? and Cinder?", "Aster")
    assert said.count("You asked") == 1
    assert "attack on Dusk" in said and "attack on Cinder" in said and "on Brine" not in said


def test_a_change_in_a_rivals_books_is_explained_if_it_can_be_seen(club, install):
    for name, rules in [("open", Market), ("hidden", HiddenMarket)]:
        club.new(name, install(rules), SEATS)
        club.play(name, Bo="spend 3")
        said = ask(club, "why did Bo's coins drop?")
        assert ("Bo's Coins changed like this: - -3" in said) is (name == "open")


@pytest.mark.parametrize(
    ("words", "wrong"),
    [
        ("how do i stop getting robbed?", "!resign"),
        ("How many rounds are left?", "undo"),
        ("do it, smite them", "You asked"),
        ("When she is rich she digs as much as she can", "You asked"),
    ],
)
def test_words_that_only_look_like_a_known_question(market, words, wrong):
    assert wrong not in ask(market, words)


def test_what_cannot_be_had_is_not_offered(market):
    assert "crown" not in ask(market, "What can I afford?")
    assert "can pay" not in ask(market, "What does a crown cost?")


def test_a_question_beside_orders_counts_them(market):
    said = ask(market, "spend 4\nWhat can I still afford?")
    assert "After your orders you have 3 Coins left." in said
    assert "- spend 4 (-4 Coins)" in said
    assert "You would have 3 against" in ask(market, "would I beat Bo?")


def test_an_open_question_can_still_be_answered_after_asking_one(market):
    ask(market, "Tonight we rob Bo!")
    assert "Did you mean" in ask(market, "What does a mule cost?")
    ask(market, "yes")
    assert market.orders("Ann", "fair") == ["rob bo"]


def test_a_receipt_with_an_attack_has_a_forecast(market):
    assert "Forecast: - If you say yes: You would have 7" in ask(market, "Tonight we rob Bo!")
    assert "Forecast: - You would have 7 against Bo's 7." in ask(market, "yes")


def test_a_forecast_knows_nothing_of_sealed_orders(market):
    before = ask(market, "Would I beat Bo?").partition("You asked")[2].partition("pbp-end")[0]
    ask(market, "spend 5", who="Bo")
    assert before in ask(market, "Would I beat Bo?")


def test_why_is_answered_from_the_last_rounds(market):
    market.play("fair", Ann="spend 2\nspend 9\nrob Bo\n!ready")
    assert "Ann robs Bo, and Bo wins. The richer side takes a coin." in ask(
        market, "Why did I lose?"
    )
    assert "- -2: spend 2" in ask(market, "why did my coins go down")
    assert "spend 9: You have only 5 coins." in ask(market, "Why didn't my second order work?")
    market.play("fair")
    assert "In round 1: Ann robs Bo" in ask(market, "how come we lost")


def test_everyones_books_are_sent_on_request(market):
    market.play("fair", Ann="spend 1", Bo="spend 2")
    report = market.last("Ann").text
    assert ("spend 1" in report, "spend 2" in report) == (True, False)
    assert "spend 2: -2 Coins" in ask(market, "Full report please")


def test_an_unknown_question_is_offered_to_the_moderator(market):
    assert CANNOT in ask(market, "Is the moon full tonight?")
    passed, _ = market.reply("Ann", "yes")
    assert passed.to == address("mod")
    assert "Ann asks the moderator: Is the moon full tonight?" in passed.text
    assert "It is." in market.reply("mod", "!press Ann: It is.")[0].text


def test_a_question_that_only_names_a_topic_is_not_passed_off_as_answered(market):
    said = ask(market, "Can my mule marry the miller's daughter?")
    assert f"I may have no exact answer. This is the nearest that I know: {MULE}" in said
    assert "I can pass that question on" in said


def test_the_moderator_is_offered_once_and_never_beside_another_question(market):
    said = ask(market, "Is the moon full?\nWill it rain on Monday?")
    assert (said.count(CANNOT), said.count("Reply yes")) == (2, 1)
    said = ask(market, "Tonight we rob Bo!\n\nIs my moon full?")
    assert ("Reply yes" in said, "!ask" in said) == (False, True)


def test_questions_without_marks_are_answered_line_by_line(market):
    first = "what kinds of animals are there in this game and what does a golden cart cost"
    said = ask(market, f"{first}\nwhat can i afford this turn\nalso whats a mule for?")
    assert said.count("You asked") == 3


def test_another_seats_last_orders_are_told(market):
    market.play("fair", Bo="spend 2")
    assert "In round 1, Bo ordered: - spend 2" in ask(market, "what did bo do last round?")


def test_without_a_moderator_none_is_offered(club, install):
    club.new("fair", install(Toy), SEATS)
    assert "no moderator" in ask(club, "Is the moon full tonight?")
    assert "no moderator" in ask(club, "!ask Is the moon full tonight?")


def test_a_yes_after_asking_how_to_leave_resigns_nobody(market):
    ask(market, "How do I quit?")
    ask(market, "yes")
    assert not market.loaded("fair").seats["Ann"].vacant


@pytest.mark.parametrize(
    "story",
    [
        '"What does a mule cost?" asked the miller.',
        "Who could stand against such a people?",
        "What we found there, nobody will say.",
        "How the wind howled.",
    ],
)
def test_a_question_in_a_story_is_story(market, story):
    assert "You asked" not in ask(market, f"{story}\n\ndig")
    assert market.orders("Ann", "fair") == ["dig"]


def test_an_answered_question_is_not_published_as_story(club, install):
    club.new("fair", install(Market), SEATS, stories=True)
    club.play("fair", Ann="The sun rose. Would I beat Bo?\n\ndig")
    report = club.last("Bo").text
    assert ("The sun rose." in report, "beat" in report) == (True, False)


def test_a_question_is_answered_at_the_seats_address_whoever_sent_it(market):
    [answer] = market.send(write("Ann", "What does a mule cost?", subject="fair"))
    assert (answer.to, MULE in answer.text) == (address("Ann"), True)


def test_only_so_many_questions_are_answered(market):
    assert ask(market, "".join(f"What is mule {n}?\n" for n in range(9))).count("You asked") == 5


def test_no_answer_shows_results_that_await_release(club, install):
    club.new("fair", install(Market), SEATS, moderator="mod", review=True)
    club.play("fair", Ann="rob Bo\n!ready")
    said = ask(club, "Why did I lose?")
    assert ("yet to release" in said, "wins" in said) == (True, False)


@pytest.fixture
def fair(forum_club, install):
    seats = [("Ann", "@Ann"), ("Ann", address("Ann")), ("Bo", "@Bo")]
    forum_club.start("fair", install(HiddenMarket), seats)
    return forum_club


def test_a_thread_is_answered_once_and_only_when_it_asks(fair):
    post = fair.post("Bo", "dig\n\nJudge, what does a mule cost?")
    assert MULE in fair.said
    fair.edit(post, "dig\n\nJudge, what does a mule cost? Thanks.")
    assert fair.replies == []
    fair.post("Bo", "Ann, will you come to the feast?")
    assert fair.replies == []
    fair.post("Stranger", "Judge, what does a mule cost?")
    assert MULE in fair.said
    fair.post("Stranger", "Judge, what does a mule cost, again?")
    assert fair.replies == []


@pytest.mark.parametrize(
    "question",
    [
        "what can I afford?",
        "would I beat Bo?",
        "what does Ann have?",
        "why did my coins go down?",
        "what should I do?",
        "what are my orders?",
        "can I afford a mule?",
    ],
)
def test_an_answer_in_a_thread_shows_no_private_view_and_no_sealed_order(fair, question):
    fair.post("Bo", "pass")
    fair.reply("Ann", "spend 2")
    fair.reply("Ann", "spend 1")
    fair.post("Ann", f"Judge, {question}")
    assert fair.replies
    for secret in ("spend 1", "5 Coins", "4 Coins", "Coins: 5", "Coins:  5", "have 5", "pay for"):
        assert secret not in fair.said


def test_a_distance_is_given_as_the_answer(club):
    club.new(rules="lerth", seats=("Hal", "Loral"))
    said = ask(club, "How far is Hillva?", "Hal")
    assert "5 moves by land" in said and "no exact answer" not in said
