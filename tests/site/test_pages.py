"""A game's site follows the game, and shows only what is public."""

import json
from itertools import pairwise

import pytest

from pbp.judge.audit.record import Record
from pbp.judge.audit.verify import verify
from pbp.markup.colours import DARK_PAGE, LIGHT_PAGE, VISIBLE, contrast
from pbp.rendering.charts import TOP, chart, pens
from pbp.store.models import ReplyKey
from tests.club import SEATS, address
from tests.hosting.test_command_line import call
from tests.judge.toys import Relay, Toy, Vault
from tests.site.pages import Mapped, everything, files, now, page


def test_reports_link_to_the_site(game):
    assert "https://games.example.org/isles/" in game.last("Aster").text
    game.play()
    assert '<a href="https://games.example.org/isles/">' in game.last("Aster").html


def test_front_page_has_standings_deadline_awaited_and_rules(game):
    assert now(game) == (
        "Round 1 is open. Orders are due by Monday 11 January, 12:00 UTC. "
        "Waiting for Aster, Brine, Cinder and Dusk."
    )
    assert all(seat in page(game).css_first("table").text() for seat in SEATS)
    assert "Hold all four islands" in page(game).css("details")[-1].text()


def test_front_page_follows_posts_and_commands(game):
    game.reply("Brine", "gather")
    assert now(game).endswith("Waiting for Aster, Cinder and Dusk.")
    for command, shown in [
        ("extend 2d", "due by Wednesday 13 January"),
        ("replace Dusk with bot", "Waiting for Aster and Cinder."),
        ("pause", "The game is paused in round 1"),
        ("resume", "Round 1 is open."),
        ("close round 1", "Round 2 is open."),
        ("end", "The game is over."),
    ]:
        game.host(command)
        game.run()
        assert shown in now(game)


def test_front_page_awaits_a_player_again_who_is_back(game):
    game.reply("Aster", "!away until 6 January")
    assert "Aster" not in now(game)
    game.wind("3d")
    assert "Waiting for Aster," in now(game)


def test_front_page_of_a_game_that_gathers_or_has_moved(club):
    club.new(seats={"Aster": address("Aster"), "Brine": "open", "Cinder": "bot", "Dusk": "bot"})
    assert now(club) == "The game has not begun. Still open: Brine."
    move = ["--move", "--to", "judge@new.example.org"]
    call("--config", club.path, "game", "export", "isles", club.folder / "isles.pbp", *move)
    club.run()
    assert "has moved to another host" in now(club)
    assert "new.example" not in everything(club)


def test_archive_writes_the_same_files(club, install):
    club.new(rules=install(Mapped))
    club.play(Aster="dig")
    club.play(Brine="dig")
    club.host("undo round 2")
    club.run()
    club.host("close round 2")
    club.run()
    call("--config", club.path, "game", "archive", "isles", "--out", club.folder / "site/copy")
    kept = files(club)
    del kept[".pbp-written.json"]
    assert files(club, "copy") == kept
    numbered = [name for n in range(4) for name in (f"report-00{n}.html", f"00{n}-map.png")]
    assert set(kept) == {"index.html", "record.json", *numbered}


def test_an_undone_rounds_results_are_taken_down(club, install):
    club.new(rules=install(Mapped))
    club.play(Aster="spend 5")
    assert "spend 5" in page(club, "report-001.html").text()
    club.host("undo round 1")
    club.run()
    assert "spend 5" not in page(club, "report-001.html").text()
    assert now(club).endswith("Aster, Brine, Cinder and Dusk to confirm or change their orders.")
    assert files(club)["001-map.png"] == files(club)["000-map.png"]
    assert page(club).css_first("img").attributes["src"] == "001-map.png?again"
    assert "was undone" in page(club, "report-000.html").css_first(".now").text()
    assert "Round 1 again" in page(club, "report-000.html").css_first("[rel=next]").text()
    assert "Aster: 70" in page(club).css_first("figure ul").text()


def test_a_restore_takes_down_the_later_rounds_and_no_file_of_the_hosts(club, install):
    club.new(rules=install(Mapped))
    call("--config", club.path, "backup", club.folder / "backup.db")
    club.play(Aster="dig")
    club.play(Aster="dig")
    (club.folder / "site/isles/2027-party.png").write_bytes(b"ours")
    call("--config", club.path, "restore", club.folder / "backup.db")
    club.open()
    club.run()
    numbered = {name for name in files(club) if "0" in name}
    assert numbered == {"report-000.html", "000-map.png", "2027-party.png"}
    assert not page(club, "report-000.html").css("[rel=next]")


def test_nothing_of_a_round_under_review_is_shown(club, install):
    club.new(rules=install(Relay), moderator="mod", review=True)
    before = page(club).css_first("table").text()
    club.play(Aster="spend 5")
    assert now(club) == "Round 1 has closed. Its results are with the moderator."
    assert page(club).css_first("table").text() == before
    assert "spend 5" not in everything(club) and "report-001.html" not in files(club)
    club.host("release")
    club.run()
    assert "spend 5" in page(club, "report-001.html").text()
    assert b"spend 5" in files(club)["record.json"]
    assert now(club).endswith("Waiting for Brine.")


def test_no_open_order_press_key_or_address_is_shown(club):
    start = {"Brine": {"backstory": "Write to\nbo@home.example"}}
    club.new(start=start, stories=True, moderator="mod")
    key = club.last("Aster").subject.rpartition("#")[2]
    club.play(Aster=f"gather\n\nThe gulls cried {key} at ann@home.example all night.")
    club.reply("Aster", "build 7 statues\n!press Brine: a dark plot")
    shown = everything(club)
    assert "The gulls cried" in shown
    hidden = ["7 statue", "dark plot", "home.example", "@example.org", club.loaded().round.secret]
    assert [text for text in hidden + [k.token for k in ReplyKey.select()] if text in shown] == []
    verdict = verify(Record.model_validate_json(files(club)["record.json"]))
    assert (verdict.faults, verdict.replayed) == ([], 1)


def test_a_private_event_is_not_shown(club, install):
    class Whisper(Toy):
        def play(self, round):
            round.warn("Aster", "There is gold under the mule.", private=True)
            super().play(round)

    club.new(rules=install(Whisper))
    club.play()
    assert "under the mule" in club.last("Aster").text
    assert "under the mule" not in everything(club)


def test_what_a_game_hides_from_the_public_is_not_shown(club, install):
    class Hoard(Vault):
        def edit(self, state, seat, fields):
            return state.model_copy(update={"coins": state.coins | {seat: fields["coins"]}})

    club.new(rules=install(Hoard), start={"Aster": {"coins": 987654321}})
    club.play()
    assert "987654321" not in everything(club).replace(",", "")
    assert verify(Record.model_validate_json(files(club)["record.json"])).faults == []


def test_charts_have_the_games_figures_and_colours(club, install):
    club.new(rules=install(Mapped))
    club.play(Aster="spend 5")
    [figure] = page(club).css("figure")
    assert figure.css_first("figcaption").text() == "Riches"
    assert figure.css("li")[-1].text().strip() == "Aster: 20"
    strokes = {line.text(): line.attributes["stroke"] for line in figure.css("polyline")}
    assert (strokes["Aster"], strokes["Brine"]) == ("#f7e04b", "#1f3a93")
    assert len(set(strokes.values())) == 4 and "onload" not in figure.html
    assert figure.css("path.outline.light") and figure.css("path.outline.dark")


def test_charts_fall_back_to_the_sheets(club, install):
    club.new(rules=install(Toy))
    club.play(Aster="spend 5")
    [figure] = page(club).css("figure")
    assert figure.css_first("figcaption").text() == "Coins"
    assert figure.css("li")[-1].text().strip() == "Aster: 2"
    assert json.loads(files(club)["record.json"])["format"] == "pbp record 1"


@pytest.mark.parametrize("count", [1, 12, 30])
@pytest.mark.parametrize("value", [0, 7, -40, 10**400])
def test_seats_are_told_apart_even_if_their_lines_coincide(count, value):
    seats = [f"Seat {n}" for n in range(count)]
    drawn = chart("Gold", pens(seats, {}), {0: dict.fromkeys(seats, value)})
    assert len({line.pen for line in drawn.lines}) == count
    for line in drawn.lines:
        assert min(contrast(line.pen.colour, page) for page in (LIGHT_PAGE, DARK_PAGE)) >= VISIBLE
    heights = [line.name_y for line in drawn.lines]
    assert all(lower - upper > 12 for upper, lower in pairwise(heights))
    assert heights[0] >= TOP and heights[-1] <= drawn.bottom
