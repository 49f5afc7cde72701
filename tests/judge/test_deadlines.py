from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from pbp.api import Brief
from pbp.judge.model.settings import Settings
from pbp.judge.rounds import outages
from pbp.store import health
from tests.club import SEATS, address, write


def post_three(club):
    for seat in SEATS[:3]:
        club.deliver(write(seat, "gather", club.last(seat)))
    club.run()


def test_reminder_then_grace_then_a_governor(game):
    post_three(game)
    assert game.wind("5d") == []
    [reminder] = game.wind("1d1h")
    assert (reminder.to, "orders are due" in reminder.subject) == (address("Dusk"), True)
    [last_call] = game.wind("1d")
    assert "last call" in last_call.subject
    assert game.show()["round"] == 1
    game.wind("12h")
    assert game.show()["round"] == 2
    assert "Dusk did not post, so a governor stood in." in game.last("Aster").text
    assert "(governor: your People eat more than you grow)" in game.last("Dusk").text


def test_order_in_the_grace_period_counts(game):
    post_three(game)
    game.wind("7d6h")
    game.reply("Dusk", "build 1 statue")
    assert game.show()["sheets"]["Dusk"]["building"] == 140


def test_order_that_lies_unread_at_the_deadline_counts(game):
    post_three(game)
    game.deliver(write("Dusk", "build 1 statue", game.last("Dusk")))
    game.wind("9d")
    assert game.show()["sheets"]["Dusk"]["building"] == 140


def test_missed_turn_passes(club):
    club.new(missed="pass")
    post_three(club)
    club.wind("8d")
    assert "Dusk did not post, so it passed." in club.last("Dusk").first_screen
    assert club.show()["sheets"]["Dusk"]["tech"] == 100


def test_missed_turn_is_waited_for_and_then_the_seat_is_offered(club):
    club.new(missed="wait")
    post_three(club)
    for _ in range(3):
        club.wind("8d")
        assert "Dusk missed the deadline" in club.last("Aster").text
    assert "Open to a new player: Dusk" in club.last("Aster").text
    assert (club.wind("30d"), club.show()["round"]) == ([], 1)
    club.reply("Dusk", "pass")
    assert club.show()["round"] == 2


def test_game_in_which_one_player_stops_answering_still_ends(club):
    club.new(preset="balanced")
    random, offers = Random(1), 0
    for _ in range(80):
        table = club.loaded()
        if table.state.outcome:
            break
        for seat in set(table.state.due) - {"Dusk"}:
            brief = Brief(
                table.rules.areas,
                [],
                False,
                Random(f"{seat} {random.random():.0f} {table.state.round}"),
            )
            orders = [advice.order.text for advice in table.rules.advise(table.state, seat, brief)]
            club.deliver(write(seat, "\n".join(orders), club.last(seat)))
        sent = club.wind("8d")
        offers += any("Dusk has missed 3 turns" in mail.text for mail in sent)
        assert club.loaded().state.tribes["Dusk"].launched_at == []
    assert club.show()["finished"]
    assert offers == 1
    assert club.verify().faults == []


def test_game_pauses_after_three_rounds_without_a_post_and_a_post_revives_it(game):
    for _ in range(6):
        game.wind("8d")
    assert (game.show()["round"], game.show()["status"]) == (4, "idle")
    assert "paused until one does" in game.last("Aster").text
    game.reply("Aster", "gather")
    assert game.show()["status"] == "playing"


def test_wait_holds_the_round_until_ready(game):
    game.play(Aster="gather\n!wait")
    game.wind("3d")
    assert game.show()["round"] == 1
    game.reply("Aster", "ready")
    assert game.show()["round"] == 2


def test_wait_ends_at_the_deadline(game):
    game.play(Aster="gather\n!wait")
    game.wind("7d1m")
    assert game.show()["round"] == 2


def test_away_player_is_not_waited_for_nor_blamed(game):
    [answer] = game.reply("Dusk", "away until 10 January")
    assert "Sunday 10 January" in answer.text
    game.play()
    assert "Dusk is away, so a governor stood in." in game.last("Aster").text
    assert game.loaded().seats["Dusk"].late == 0
    game.now += 6.5 * 86400
    assert "Dusk" in game.show()["waiting_for"]


@pytest.mark.parametrize("line", ["!away for two weeks", "away until in 14 days."])
def test_absence_may_be_given_as_a_length(game, line):
    [answer] = game.reply("Dusk", line)
    assert "until the end of Monday 18 January" in answer.text


def test_absence_in_rounds_is_refused_with_the_way_to_write_it(game):
    [answer] = game.reply("Dusk", "!away for 3 rounds")
    assert '"!away until DATE" or "!away for N days"' in answer.text


def test_ambiguous_date_is_refused(game):
    [answer] = game.reply("Dusk", "!away until 3/4")
    assert "cannot be sure which day" in answer.text


def test_two_day_outage_costs_nobody_a_turn(game):
    post_three(game)
    game.wind("6d")
    (game.folder / "in").rename(game.folder / "aside")
    (game.folder / "in").touch()
    for _ in range(5):
        game.wind("12h")
        assert game.failures
    assert game.show()["round"] == 1
    assert sum("is failing" in mail.subject for mail in game.received) == 1
    (game.folder / "in").unlink()
    (game.folder / "aside").rename(game.folder / "in")
    game.run()
    assert "cut off for 2 days" in game.last("Aster").text
    game.wind("11h")
    game.reply("Dusk", "gather")
    assert (game.show()["round"], game.loaded().seats["Dusk"].late) == (2, 0)


def test_daemon_that_was_down_moves_the_deadline(game):
    outages.resume_after_downtime(game.context)
    game.wind("6d")
    health.move_cursor(health.DAEMON, True)
    game.now += 2 * 86400
    outages.resume_after_downtime(game.context)
    game.run()
    assert game.show()["round"] == 1
    assert game.show()["deadline"].startswith("2027-01-13T12:00")


def test_deadline_runs_from_when_the_report_went_out(club):
    (club.folder / "out").touch()
    club.new()
    club.wind("10d")
    (club.folder / "out").unlink()
    club.run()
    assert club.show()["round"] == 1
    assert club.show()["deadline"].startswith("2027-01-21")
    assert "went out late" in club.last("Aster").text


@pytest.mark.parametrize(
    ("zone", "deadline", "start", "expected", "hours"),
    [
        ("Europe/Berlin", "monday 00:00", "2027-03-22T00:00+01:00", "2027-03-29T00:00+02:00", 167),
        ("Europe/Berlin", "monday 00:00", "2027-10-25T00:00+02:00", "2027-11-01T00:00+01:00", 169),
        ("America/New_York", "fri 18:00", "2027-03-12T18:00-05:00", "2027-03-19T18:00-04:00", 167),
        ("Europe/Berlin", "sunday 02:30", "2027-03-21T02:30+01:00", "2027-03-28T03:30+02:00", 168),
        ("Europe/Berlin", "sunday 02:30", "2027-10-31T02:30+02:00", "2027-11-07T02:30+01:00", 169),
        ("Europe/Berlin", "friday 18:00", "2027-01-08T09:00+01:00", "2027-01-15T18:00+01:00", 177),
    ],
)
def test_weekly_deadline_across_clock_changes(zone, deadline, start, expected, hours):
    began = datetime.fromisoformat(start).timestamp()
    moment = Settings(deadline=deadline, timezone=zone).next_deadline(began)
    assert datetime.fromtimestamp(moment, ZoneInfo(zone)).isoformat(timespec="minutes") == expected
    assert moment - began == hours * 3600


@pytest.mark.parametrize(
    ("day", "due"), [("2027-03-24", "2027-03-28T22:00"), ("2027-10-27", "2027-10-31T23:00")]
)
def test_round_closes_at_local_midnight_after_either_clock_change(club, day, due):
    club.now = datetime.fromisoformat(f"{day}T12:00Z").timestamp()
    club.new(deadline="monday 00:00", timezone="Europe/Berlin", grace=0)
    club.now = datetime.fromisoformat(f"{due}Z").timestamp() - 60
    club.run()
    assert club.show()["round"] == 1
    club.wind("1m")
    assert club.show()["round"] == 2
