"""`!roll`."""

import json
import re

import pytest

from pbp.errors import Refusal
from pbp.judge.audit.record import Record, record_of_game
from pbp.judge.audit.verify import verify
from pbp.judge.model.game import game_named


def test_a_roll_is_answered_listed_in_the_report_and_checked(game):
    (answer,) = game.reply("Aster", "!roll 2d6+1 for the storm")
    roll = re.search(
        r"Aster rolled 2d6\+1 for the storm: (\d) \+ (\d) \+ 1 = (\d+)\.", answer.words
    )
    assert int(roll[1]) + int(roll[2]) + 1 == int(roll[3])
    assert game.loaded().round.commitment in answer.words
    game.reply("mod", "!roll d20\n!roll d20")
    secret = game.loaded().round.secret
    game.play()
    report = game.last("Brine").words
    assert roll[0] in report and report.count("The moderator rolled 1d20: ") == 2
    assert secret in report
    record = json.loads(record_of_game(game_named("isles")).model_dump_json())
    verdict = verify(Record.model_validate(record))
    assert (verdict.faults, verdict.rolls) == ([], 4)
    record["rounds"][0]["result"]["table_rolls"][0]["faces"][0] = int(roll[1]) % 6 + 1
    assert verify(Record.model_validate(record)).faults


def test_editing_or_deleting_a_post_changes_no_roll(forum):
    post = forum.post("Ann", "!roll 1d100 for luck")
    first = forum.loaded().round.table_rolls
    forum.edit(post, "Come on!\n!roll 1d100 for luck")
    forum.edit(post, "!roll 1d100+50 for luck")
    forum.edit(post, "nothing")
    forum.edit(post, "!roll 1d100 for luck")
    forum.delete(post)
    assert forum.loaded().round.table_rolls == first


@pytest.mark.parametrize("dice", ["0d6", "101d6", "2d1", "d9999999", "2d6+1d4", "2d6*2", "dice"])
def test_a_bad_roll_is_refused(game, dice):
    with pytest.raises(Refusal):
        game.host(f"roll {dice}")
    assert not game.loaded().round.table_rolls


def test_a_seat_has_twenty_rolls_a_round(game):
    for _ in range(20):
        game.host("roll d6", seat="Aster")
    with pytest.raises(Refusal, match="20 times"):
        game.host("roll d6", seat="Aster")
    assert "Brine rolled" in game.host("roll d6", seat="Brine")
