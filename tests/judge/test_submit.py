"""What `submit` returns, and what the host is shown of it."""

import json

import pytest

from pbp.errors import Refusal
from pbp.judge.model.contents import Verdict
from pbp.judge.model.readers import reader_for
from pbp.judge.posts import Submission, Timing, submit
from pbp.reading import read_post
from tests.club import address, write
from tests.hosting.test_command_line import call

POST = "gather\nbuild 1 zeppelin\nbuild 1 boat (next turn)\n\nTonight we ally with Brine."


def verdicts(club, text, source="one", **keywords):
    game = club.loaded()
    seat = game.seats["Aster"]
    reading = read_post(reader_for(game, seat), text)
    result = submit(game, Submission(seat, source, reading, sealed=False, **keywords))
    return {line.key: line.verdict for line in result.lines}


def test_every_line_that_looks_like_an_order_has_a_verdict(game):
    assert verdicts(game, POST) == {
        "gather": Verdict.TAKEN,
        "ally brine": Verdict.ASKED,
        "build 1 zeppelin": Verdict.REFUSED,
        "build 1 boat": Verdict.STORY,
    }


def test_a_verdict_takes_the_seats_other_posts_into_account(game):
    verdicts(game, "gather")
    assert verdicts(game, "We build a statue.", "two") == {"build 1 statue": Verdict.ASKED}
    verdicts(game, "breed", "three")
    assert verdicts(game, "build 1 farm", "one") == {"build 1 farm": Verdict.REPLACED}


@pytest.mark.parametrize(
    ("keywords", "verdict"),
    [
        ({"proven": False}, Verdict.ASKED),
        ({"timing": Timing.LATE}, Verdict.ASKED),
        ({"timing": Timing.EARLY}, Verdict.ASKED),
        ({"timing": Timing.CLOSED}, Verdict.REFUSED),
    ],
)
def test_nothing_is_taken_from_a_post_whose_author_or_round_is_in_doubt(game, keywords, verdict):
    assert verdicts(game, "gather", **keywords) == {"gather": verdict}
    assert game.orders("Aster") == []


def orders(club, *flags):
    return json.loads(
        call("--config", club.path, "game", "orders", "isles", "--json", *flags).stdout
    )


def test_game_orders_shows_what_stands_and_then_what_ran(club):
    club.new(
        seats={"Aster": address("Aster"), "Brine": address("Brine"), "Cinder": "bot", "Dusk": "bot"}
    )
    club.reply("Aster", POST)
    aster = {"posted": True, "orders": ["gather"], "questions": ["ally brine"]}
    nothing = {"posted": False, "orders": [], "questions": []}
    assert orders(club) == {"Aster": aster, "Brine": nothing, "Cinder": nothing, "Dusk": nothing}
    printed = call("--config", club.path, "game", "orders", "isles").stdout
    assert printed.startswith(
        "Aster: posted\n  gather\n  asked about: ally brine\nBrine: not posted"
    )
    club.wind("8d")
    ran = orders(club, "--round", 1)
    assert ran["Aster"] == aster
    assert not ran["Brine"]["posted"] and ran["Brine"]["orders"] and ran["Dusk"]["orders"]
    assert orders(club)["Aster"] == orders(club, "--round", 2)["Aster"] == nothing
    with pytest.raises(Refusal, match="has not played a round 3; it is in round 2"):
        orders(club, "--round", 3)


def test_game_orders_lists_a_late_mail_as_a_question_and_no_forged_one(game):
    old = game.last("Aster")
    game.play()
    game.reply("Aster", "gather", to=old)
    game.send(write("Brine", "breed"))
    assert [orders(game)[seat]["questions"] for seat in ("Aster", "Brine")] == [["gather"], []]


def test_a_forged_mail_is_no_question_of_a_seat_whose_late_mail_was_replaced(game):
    opening = game.last("Aster")
    game.play()
    game.reply("Aster", "breed", to=opening)
    game.reply("Aster", "gather")
    game.send(write("Aster", "also build 2 farms"))
    assert game.questions("Aster") == []


def test_the_command_line_clears_and_refuses_as_a_post_does(game):
    game.reply("Aster", "gather")
    do = ["--config", game.path, "game", "do", "isles"]
    assert "cleared" in call(*do, "clear", "--as", "Aster").stdout
    assert game.orders("Aster") == []
    with pytest.raises(Refusal, match="add --as SEAT"):
        call(*do, "clear")
    with pytest.raises(Refusal, match="did you mean 'status'"):
        call(*do, "staus")
