import json

from pbp.kit.conformance import examine
from tests.arps.world import Campaign
from tests.club import pbp


def test_a_campaign_of_three_scenes_by_mail(club):
    def post(who, text):
        club.reply(who, text)
        return club.last(who)

    def sheet(who):
        return club.show("barrow")["sheets"][who]

    club.new("barrow", "arps", ["GM", "Aster", "Brine"], settle=0)
    receipt = post("Aster", "Strength: 5\nMind: 2\nDexterity: 2\nSpeed: 2")
    assert "must total 10: take off 1" in receipt.text
    post("Aster", "Strength: 4\nMind: 2\nDexterity: 2\nSpeed: 2\nFighting 7, Evasion 5\nStrike")
    post("Brine", "str 2, mind 4, dex 2, speed 2, ranged 5, control 3, body 5, blast, heal, stun")
    assert club.show("barrow")["waiting_for"] == ["GM"]

    post("GM", "Rain drums on the hill.\n\nscene The barrow door, at dusk.")
    assert "The barrow door, at dusk." in club.last("Aster").first_screen
    assert "Rain drums on the hill." in club.last("Aster").text
    post("Aster", "Aster spits on <her> hands.\n\ndo force the door")
    post("Brine", "do keep watch")
    assert "Aster: force the door" in club.last("GM").first_screen
    assert "Aster spits on &lt;her&gt; hands." in club.last("GM").html

    post("GM", "check Aster strength body vs 4\nscene The crypt.\nnpc Ghoul strength 3, fighting 2")
    assert 'Aster ("force the door") succeeds' in club.last("Aster").first_screen
    post("Aster", "retreat if hp below 25%\nattack the ghoul trade 2")
    post("Brine", "blast Ghoul 4 stun")
    post("GM", "fight everyone vs Ghoul")
    report = club.last("Brine")
    assert "Aster and Brine beat Ghoul" in report.first_screen
    assert "Brine blasts Ghoul with 4 dice (stun) for 8 EP" in post("Brine", "full report").text
    assert sheet("Brine")["ep"] < 40

    post("Aster", "train body with Brine")
    post("Brine", "teach Aster")
    post("GM", "scene The inn, and a long winter.\ndays 15")
    assert sheet("Aster")["body"] == 3
    post("Aster", "rest")
    post("Brine", "rest")
    post("GM", "days 30\naward everyone 5\nfinale The barrow is quiet again.")

    assert club.show("barrow")["finished"]
    assert (sheet("Aster")["hp"], sheet("Brine")["ep"]) == (40, 40)
    assert "The barrow is quiet again." in club.last("Brine").first_screen
    assert club.loaded("barrow").state.scenes == 3
    assert not club.verify("barrow").faults


def test_a_season_ends_though_one_player_never_writes(club):
    club.new(
        "pit", "arps", {"Aster": "aster@example.org", "Brine": "brine@example.org", "Cy": "bot"}
    )
    for _ in range(4):
        club.reply("Aster", "pass")
        club.wind("9d")
    game = club.show("pit")
    assert game["finished"] and game["sheets"]["Brine"]["hp"] == 30


def test_the_demo_plays_a_season_that_verifies(tmp_path):
    demo = pbp("demo", "--rules", "arps", "--out", tmp_path)
    assert demo.returncode == 0 and "Top of the table" in demo.stdout
    verified = pbp("--config", tmp_path / "pbp.toml", "verify", "demo")
    assert verified.returncode == 0 and "4 rounds replayed" in verified.stdout


def test_a_scenario_that_sets_some_characteristics_begins_at_round_1(tmp_path):
    scenario = {
        "rules": "arps",
        "seats": ["Ann", "Bob"],
        "start": {"Ann": {"strength": 3, "mind": 2}, "Bob": {"speed": 4}},
        "rounds": [{"Ann": ["wait"], "Bob": ["yield"]}],
        "expect": {"Ann": {"hp": 30, "guard": 6, "ep": 20, "points": 3}, "Bob": {"strength": 2}},
    }
    (tmp_path / "bout.json").write_text(json.dumps(scenario))
    assert pbp("play", tmp_path / "bout.json").returncode == 0


def test_a_campaign_passes_the_conformance_check():
    assert [finding.fault for finding in examine(Campaign) if finding.fault] == []


def test_the_first_screen_fits_with_the_most_seats(club):
    seats = {"Aster": "aster@example.org"} | {f"Bot {n}": "bot" for n in range(1, 32)}
    club.new("pit", "arps", seats, preset="balanced", settle=0)
    club.reply("Aster", "pass")
    club.reply("Aster", "blast 3\nuse flight\ndeflect")
    report = club.last("Aster")
    assert "round 1" in report.first_screen and len(report.first_screen.split("\n")) <= 40
    assert "The whole table" in club.reply("Aster", "full report")[0].text
