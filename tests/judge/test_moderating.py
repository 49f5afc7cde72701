import pytest

from pbp.errors import Refusal
from pbp.judge.audit.record import record_of_game
from pbp.judge.model.game import game_named
from tests.club import SEATS, address

COMMANDS = [
    "extend 2d",
    "pause",
    "resume",
    "close round 2",
    "undo round 1",
    "release",
    "start",
    "replace Brine with eve@example.net",
    "order for Brine: attack dusk by swimming",
    "adjust Aster food +900: because",
    "end",
]


def test_player_cannot_run_a_moderators_command(game):
    game.play()
    before = game.show(), record_of_game(game_named("isles"))
    [answer] = game.reply("Aster", "\n\n".join(f"!{command}" for command in COMMANDS))
    assert answer.text.count("Only the moderator can do that.") == len(COMMANDS)
    assert (game.show(), record_of_game(game_named("isles"))) == before


@pytest.mark.parametrize(
    "post", ["Brine: attack dusk by swimming", "Brine's orders:\ngather", "order for Brine: gather"]
)
def test_player_cannot_give_another_seats_orders(game, post):
    game.reply("Aster", post)
    assert game.orders("Brine") == game.orders("Aster") == []


def test_late_close_does_not_close_the_next_round(game):
    game.play()
    game.play()
    of_round_3 = game.last("mod")
    game.play()
    [answer] = game.reply("mod", "close round 3", to=of_round_3)
    assert "Round 3 is not open" in answer.text
    assert game.show()["round"] == 4
    game.reply("mod", "close round 4")
    assert game.show()["round"] == 5


def test_extend_is_announced_and_moves_the_deadline(game):
    sent = game.reply("mod", "extend 2 days")
    assert sum("Wednesday 13 January" in mail.text for mail in sent) == 5
    game.wind("9d")
    assert game.show()["round"] == 1
    assert "extended round 1" in game.verify().notes[0]


def test_pause_stops_the_clock_and_keeps_orders(game):
    game.wind("2d")
    game.reply("mod", "pause")
    assert game.wind("30d") == []
    game.reply("Aster", "gather")
    game.reply("mod", "resume")
    assert game.orders("Aster") == ["gather"]
    assert game.show()["deadline"].startswith("2027-02-10")


def test_undo_keeps_the_round_and_its_orders_and_gives_a_new_secret_and_keys(game):
    secret, old = game.loaded().round.secret, game.last("Brine")
    game.play(Aster="build 5 farms")
    game.reply("mod", "undo round 1")
    assert (game.show()["round"], game.show()["sheets"]["Aster"]["tech"]) == (1, 100)
    assert game.orders("Aster") == ["build 5 farm"]
    assert game.loaded().round.secret != secret
    reopened = game.last("Brine")
    assert "are these your orders?" in game.reply("Brine", "breed", to=old)[0].subject
    game.reply("Brine", "gather", to=reopened)
    for seat in ("Aster", "Cinder", "Dusk"):
        assert game.show()["round"] == 1
        game.reply(seat, "ready")
    assert game.show()["sheets"]["Brine"]["food"] == 155
    assert game.loaded().seats["Aster"].on_time == 1
    verdict = game.verify()
    assert (verdict.faults, verdict.notes) == ([], ["Round 1: Undone by the moderator."])


def test_only_the_latest_round_can_be_undone(game):
    game.play()
    game.play()
    with pytest.raises(Refusal, match="that is round 2"):
        game.host("undo round 1")


def test_undo_reopens_a_finished_game(club):
    club.new(options={"round_limit": 1})
    club.play()
    club.host("undo round 1")
    assert not club.show()["finished"]
    assert [seat.result for seat in club.loaded().seats.values()] == [None] * 4


def test_moderator_who_plays_sees_nothing_sealed_and_needs_the_host_to_undo(club):
    club.new(moderator="Aster")
    assert len(club.received) == 4
    club.reply("Brine", "build 3 statues")
    [answer] = [
        m for m in club.reply("Aster", "!order for Brine: gather") if m.to == address("Aster")
    ]
    assert "3 statue" not in answer.text
    assert "Dropped: build 3 statue" in club.received[-4].text + club.received[-5].text
    club.reply("Aster", "close round 1")
    assert "Ask the host" in club.reply("Aster", "undo round 1")[0].text
    club.host("undo round 1")
    assert club.show()["round"] == 1


def test_adjust_is_announced_logged_and_replayed(game):
    game.reply("mod", "!adjust Aster food +1,000, tech = 5: a gift from the gods")
    assert "food from 100 to 1,100, tech from 100 to 5: a gift" in game.last("Brine").text
    game.play()
    assert game.show()["sheets"]["Aster"]["food"] == 1000
    assert game.verify().faults == []


def test_adjust_below_zero_is_refused(game):
    [answer] = game.reply("mod", "!adjust Aster food -500: famine")
    assert "Cannot set that for Aster" in answer.text


def test_replace_moves_the_seat_and_not_its_sealed_orders(game):
    [old] = game.reply("Dusk", "build 3 statues")
    game.reply("mod", "replace Dusk with zoe@example.net")
    assert "3 statue" not in game.reply("zoe@example.net", "preview")[0].text
    game.reply("Dusk", "gather", to=old)
    assert game.orders("Dusk") == []


def test_end(game):
    game.reply("mod", "!end for Aster: the others concede")
    assert (game.show()["finished"], game.show()["winners"]) == (True, ["Aster"])
    assert "Aster wins" in game.last("Dusk").text
    assert "The game is over." in game.reply("Dusk", "gather")[0].text
    assert game.verify().faults == []


def test_review_shows_the_moderator_first(club):
    club.new(moderator="mod", review=True)
    sent = club.play(Aster="build 5 farms")
    assert [mail.to for mail in sent if "results" in mail.subject] == [address("mod")]
    assert "yet to release" in club.reply("Brine", "status")[0].text
    assert record_of_game(game_named("isles")).rounds[-1].result is None
    assert club.wind("23h") == []
    [reminder] = club.wind("1h")
    assert reminder.to == address("mod") and "Round 1 awaits release" in reminder.subject
    [alert] = club.wind("6d")
    assert alert.to == address("host") and "pbp game do isles release" in alert.text
    assert club.wind("23d") == []
    sent = club.reply("mod", "release")
    assert {mail.to for mail in sent if "Round 1 results" in mail.subject} >= set(
        map(address, SEATS)
    )
    assert club.show()["deadline"].startswith("2027-02-10")


def test_players_can_talk_and_take_leave_during_a_review(club):
    club.new(moderator="mod", review=True)
    club.play()
    sent = club.reply("Brine", "!press Aster: well played\n!away until friday")
    assert "well played" in sent[0].text and sent[0].to == address("Aster")
    assert "Brine is away until" in sent[1].text
    assert club.show()["status"] == "review"


def test_review_needs_a_moderator_who_does_not_play(club):
    with pytest.raises(Refusal, match="does not play"):
        club.new(moderator="Aster", review=True)


def test_moderators_late_orders_are_held(game):
    old = game.last("mod")
    game.play()
    game.reply("mod", "!order for Aster: attack brine by swimming", to=old)
    assert game.orders("Aster") == []


def test_second_release_does_not_publish_the_next_round(club):
    club.new(moderator="mod", review=True)
    club.play()
    first = club.last("mod")
    club.reply("mod", "release")
    club.play()
    club.reply("mod", "release", to=first)
    assert club.show()["status"] == "review"


def test_undo_goes_back_one_round_only_and_says_what_it_voids(game):
    game.play()
    game.play()
    game.host("adjust Aster food +500: the storm")
    game.host("undo round 2")
    game.run()
    assert "The changes made since to Aster are void." in game.last("Brine").text
    with pytest.raises(Refusal, match="that was round 2"):
        game.host("undo round 1")


def test_a_bare_end_ends_nothing(club):
    club.new(moderator="Aster")
    club.reply("Aster", "End.")
    assert not club.show()["finished"]


def test_a_moderator_without_a_seat_is_not_asked_for_orders(club):
    club.new(moderator="gm")
    opening = club.last("gm").words
    assert "Players send their orders by mail" in opening and "your orders" not in opening
