"""What the tests of changes to a game under way share."""

from pbp.judge.audit.record import Record, record_of_game
from pbp.judge.audit.verify import verify
from pbp.judge.model.game import game_named


def public_verdict():
    return verify(Record.model_validate_json(record_of_game(game_named("isles")).model_dump_json()))


def gold(club):
    return {seat: sheet["gold"] for seat, sheet in club.show()["sheets"].items()}
