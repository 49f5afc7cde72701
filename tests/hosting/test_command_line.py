"""The commands that outside scripts rely on, and their errors."""

import json
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from pbp import config
from pbp.cli import app, doctor
from pbp.errors import Refusal
from tests.club import SEATS, address, pbp, write

CASES = Path(__file__).parents[1] / "cases"
PLAYERS = [f"--player={seat}={address(seat)}" for seat in SEATS]
CHECK = ["--rules", "four-islands", "--seats", ",".join(SEATS), "--seat", "Aster", "--json"]


def call(*arguments):
    """In this process, which is quicker. A Refusal is raised instead of printed."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def new(club, *more, players=PLAYERS):
    club.now = time.time()
    return call(
        "--config", club.path, "game", "new", "isles", "--rules", "four-islands", *players, *more
    )


def test_game_new_show_list_and_report(club):
    made = new(
        club, "--set", "Aster.affinity=magic", "--set", "dusk.food=900", "--set", "gather_yield=7"
    )
    assert "rush of boats" in made.stdout
    assert "deadline of 7 days" in made.stdout and "until the judge runs" in made.stdout
    assert (
        "title" not in json.loads(call("--config", club.path, "game", "list", "--json").stdout)[0]
    )
    club.run()
    assert "Gathering finds 7 Food." in club.last("Aster").text
    club.play(Dusk="gather")
    shown = json.loads(call("--config", club.path, "game", "show", "isles", "--json").stdout)
    assert (shown["round"], shown["finished"], shown["waiting_for"]) == (2, False, list(SEATS))
    assert shown["sheets"]["Dusk"]["food"] == 807
    assert "isles: Four Islands, round 2" in call("--config", club.path, "game", "list").stdout
    report = ["--config", club.path, "game", "report", "isles"]
    assert call(*report).stdout == call(*report, "--round", 1).stdout
    assert "People: 100 (+1)" in " ".join(call(*report).stdout.split())
    assert "How to play" in call(*report, "--round", 0).stdout


def test_game_is_adopted_from_a_file_at_its_round(club):
    (club.folder / "old.toml").write_text(
        'preset = "balanced"\nround = 12\n'
        '[options.buildings."Fish Trap"]\ncost = { building = 5 }\nyields = { food = 8 }\n'
        '[start.Aster]\npeople = 400\nfood = 900\nislands = ["Aster", "Dusk"]\n'
        'boosters = ["Famine"]\nbuildings = { Farms = 12, "fish trap" = 1 }\n'
    )
    assert "rush of boats" not in new(club, "--scenario", club.folder / "old.toml").stdout
    club.run()
    assert "Fish Trap" in club.last("Aster").text
    assert "Fish Trap: 5 Building. Yields +8 Food." in club.reply("Aster", "!rules")[0].text
    assert (club.show()["round"], club.show()["waiting_for"]) == (12, ["Aster", "Brine", "Cinder"])
    club.play()
    assert club.show()["sheets"]["Aster"]["food"] == 748
    assert club.verify().faults == []


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--preset", "balancd"], "did you mean 'balanced'"),
        (["--set", "boat_incom=3"], "'boat_incom' is not a known key"),
        (["--set", "build_limit=-1"], "greater than or equal to 0"),
        (["--set", "Astor.food=1"], "did you mean 'Aster'"),
        (["--set", "Aster.affinity=steam"], "choose from tech, magic"),
        (["--set", "buildings.hut.yields.food=1"], "give 'hut' a cost"),
        (["--deadline", "soon"], "give a duration"),
        (["--settle", "30"], "is not a duration"),
        (["--timezone", "Mars/Olympus"], "is not a time zone"),
        (["--missed", "sulk"], "'wait', 'pass' or 'governor'"),
        (["--player", "Eve=eve@example.org"], "needs four seats, not 5"),
        (["--player", "Aster=other@example.org"], "two mail addresses"),
        (["--player", "Aster"], "SEAT=ADDRESS"),
        (["--moderator", "@Mod"], "needs --thread"),
        (["--moderator", "a@example.org\nBcc: b@example.org"], "is not a mail address"),
        (["--thread", "https://forum.example.org/t/1"], "is not under the url"),
    ],
)
def test_bad_new_game_is_refused_and_leaves_nothing(club, more, cause):
    with pytest.raises(Refusal, match=cause):
        new(club, *more)
    assert club.run() == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("databse = 'x'", "'databse' is not a known key"),
        ("database = 'x'", "needs a [mail] section"),
        ("[mail\n", "is not valid TOML"),
        ("[mail]\naddress = “j@example.org”", "straight quotes"),
        ("[mail]\naddress = 'j@example.org'", "give both imap and smtp"),
    ],
)
def test_bad_configuration_gives_one_sentence_and_no_traceback(tmp_path, text, cause):
    (tmp_path / "pbp.toml").write_text(text)
    result = pbp("game", "list", "--json", cwd=tmp_path)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert cause in result.stderr


@pytest.mark.parametrize("section", ["mail", "forums.board"])
def test_a_password_in_the_configuration_is_sent_to_a_file_and_not_shown(tmp_path, section):
    (tmp_path / "pbp.toml").write_text(f"[{section}]\nPassword = 'hunter2'")
    with pytest.raises(Refusal, match="'password_file'") as refusal:
        config.load(tmp_path / "pbp.toml")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"), [("", "is empty"), ("\n", "is empty"), ("a\nb", "file must")]
)
def test_a_password_file_is_called_empty_only_if_it_is(tmp_path, text, cause):
    (tmp_path / "file").write_text(text)
    with pytest.raises(Refusal, match=cause):
        config.secret(tmp_path / "file")


def test_the_doctor_notes_just_what_is_missing_or_unused():
    def notes(**table):
        return " ".join(doctor.notes_on(config.Config.model_validate(table)))

    mail = {"address": "j@example.org", "maildir": {"inbox": "in", "outbox": "out"}}
    feed = {"engine": "feed", "url": "https://forum.example.org/"}
    assert notes(mail=mail).startswith("Without host_address, ")
    assert notes(forums={"f": feed}).startswith("Without [mail] and host_address, ")
    whole = {"mail": mail, "host_address": "h@example.org"}
    assert notes(**whole, forums={"f": feed}) == ""
    assert "are not used" in notes(**whole, forums={"f": feed | {"user": "Judge"}})


@pytest.mark.parametrize(
    ("address", "host"),
    [
        ("j@example.org", "imap.example.org"),
        ("j@gmail.com", "imap.gmail.com"),
        ("j@fastmail.com", "imap.fastmail.com"),
        ("j@outlook.com", "outlook.office365.com"),
    ],
)
def test_init_writes_a_configuration_that_loads(tmp_path, address, host):
    call("--config", tmp_path / "pbp.toml", "init", "--address", address)
    assert config.load(tmp_path / "pbp.toml").mail.imap.host == host
    with pytest.raises(Refusal, match="exists already"):
        call("--config", tmp_path / "pbp.toml", "init")


def test_init_asks_microsoft_for_its_scopes_of_mail(tmp_path):
    call("--config", tmp_path / "pbp.toml", "init", "--address", "j@outlook.com")
    assert config.load(tmp_path / "pbp.toml").mail.oauth.scope.split() == [
        "offline_access",
        "https://outlook.office.com/IMAP.AccessAsUser.All",
        "https://outlook.office.com/SMTP.Send",
    ]


SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-be"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "capitals": lambda text: text.upper().encode(),
}


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_files_read_the_same_however_they_were_saved(tmp_path, save):
    (tmp_path / "post.txt").write_bytes(
        save("Build 2 farms\nbreed\n\nPeople: 1 205 (+1)\nFood: 2\nTech: 3\n")
    )
    found = json.loads(call("check", tmp_path / "post.txt", *CHECK).stdout)
    assert found["orders"] == ["build 2 farm", "breed"]
    assert found["sheet"] == {"people": 1205, "shamans": 1, "food": 2, "tech": 3}
    (tmp_path / "s.json").write_bytes(
        save((CASES / "four-islands/ordain-then-idol.json").read_text())
    )
    assert call("play", tmp_path / "s.json").exit_code == 0
    text = '[mail]\naddress = "j@example.org"\nmaildir = { inbox = "in", outbox = "out" }\n'
    (tmp_path / "pbp.toml").write_bytes(save(text))
    assert config.load(tmp_path / "pbp.toml").mail.address == "j@example.org"


def test_check_prints_a_line_of_json_for_each_mail():
    source = CASES / "mail/gmail-web-en-top-post.eml"
    [line] = call("check", source, *CHECK).stdout.splitlines()
    found = json.loads(line)
    assert list(found) == [
        "source",
        "id",
        "author",
        "automatic",
        "text",
        "orders",
        "questions",
        "problems",
        "sheet",
        "noted",
    ]
    assert (found["source"], found["orders"][0]) == (str(source), "build 2 farm")


def test_play_reports_illegal_orders_and_exits_1_if_the_end_differs(tmp_path):
    text = (
        'rules = "four-islands"\nseats = ["A", "B", "C", '
        '"D"]\nexpect.A.food = 1\n[[rounds]]\nA = ["ordain", "fly"]\n'
    )
    (tmp_path / "s.toml").write_text(text)
    result = call("play", tmp_path / "s.toml", "--json")
    assert (result.exit_code, len(json.loads(result.stdout)["skipped"])) == (1, 2)
    assert "A's food is 150, not 1" in result.stderr


def test_demo_plays_to_victory_and_leaves_an_ordinary_installation(tmp_path):
    result = pbp("demo", cwd=tmp_path)
    assert "Won by" in result.stdout
    assert "Shamans" in result.stdout and "Score" in result.stdout
    assert (tmp_path / "demo/reports/round-01.bbcode").exists()
    assert (
        pbp("verify", "demo", env={"PBP_CONFIG": str(tmp_path / "demo/pbp.toml")}).returncode == 0
    )


def test_demo_can_be_played_and_never_replaces_other_files(tmp_path):
    typed = "We attack Brine by swimming!\n\nno\n\nbuild 3 farms\n\n"
    result = pbp("demo", "--play", "aster", cwd=tmp_path, stdin=typed)
    assert "Did you mean to order this?" in result.stdout
    assert "Four Islands, round 1: Aster" in result.stdout
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/pbp.db").write_text("precious")
    assert "choose another --out" in pbp("demo", "--out", "mine", cwd=tmp_path).stderr
    assert (tmp_path / "mine/pbp.db").read_text() == "precious"


def test_run_once_says_what_it_did_only_on_a_terminal(club, monkeypatch):
    new(club)
    run = ("--config", club.path, "run", "--once")
    monkeypatch.setattr("pbp.daemon.logs.start", lambda quiet: None)
    assert call(*run).stdout == ""
    terminal = SimpleNamespace(stdout=SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("pbp.cli.hosting.sys", terminal)
    assert call(*run).stdout == "Nothing new had arrived; sent nothing.\n"
    club.deliver(write("Aster", "gather"))
    assert call(*run).stdout == "Read 1 new message; sent 1 message.\n"


def test_what_the_host_is_shown_fits_the_game(club):
    new(club, players=[*PLAYERS[:2], "--player=Cinder=bot", "--player=Dusk=bot"])
    club.run()
    club.reply("Aster", "gather")
    club.host("extend 1d")
    club.host("close round 1")
    club.run()

    def said(*arguments):
        return call("--config", club.path, *arguments).stdout

    orders = said("game", "orders", "isles", "--round", 1)
    assert "Brine: not posted, so a governor played" in orders and "Dusk: played by a bot" in orders
    assert "Round 2 is open. Orders are due by" in said("game", "show", "isles")
    assert said("verify", "isles").startswith("The host has extended round 1 by")
    assert "with 1 game in play" in said("doctor")
