"""`!moderator add` and `!moderator remove`."""

import pytest

from pbp.errors import Refusal
from tests.club import address


def test_co_moderators_share_the_docket_and_the_powers(open_realms):
    sent = open_realms.reply("gm", "!moderator add co@example.org")
    assert not any("co@" in mail.text for mail in sent if mail.to != address("gm"))
    open_realms.play(Albion="project: A fair.", Iberia="project: A road.")
    open_realms.reply("co", "1. A triumph.")
    open_realms.reply("gm", "2. A mess.\n!release")
    assert {"triumph.", "mess."} <= set(open_realms.last("Latium").words.split())
    old = open_realms.last("gm")
    open_realms.reply("co", "!moderator remove gm@example.org")
    assert "has removed" in open_realms.last("gm").words
    open_realms.reply("gm", "!pause", to=old)
    assert open_realms.show()["status"] == "playing"
    (answer,) = open_realms.reply("co", "!moderator remove co@example.org")
    assert "Add another first" in answer.words


def test_a_player_cannot_moderate_a_game_under_review(club):
    club.new(moderator="mod", review=True)
    with pytest.raises(Refusal, match="a player cannot be one"):
        club.host(f"moderator add {address('Aster')}")


def test_a_co_moderator_in_the_thread(forum):
    forum.post("Keeper", "!moderator add @Deputy")
    forum.post("Deputy", "!pause")
    assert forum.show()["status"] == "paused"
    forum.post("Deputy", "!moderator remove @deputy")
    forum.post("Deputy", "!resume")
    assert forum.show()["status"] == "paused"


def test_the_host_gives_a_game_its_first_moderator(club):
    club.new()
    club.host("moderator add mod@example.org")
    club.run()
    club.reply("mod", "!pause")
    assert club.show()["status"] == "paused"
