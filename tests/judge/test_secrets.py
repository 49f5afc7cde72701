"""A game of hidden roles, played by mail. Before its end, nothing tells of another's role."""

import json
import re

import pytest

from pbp import store
from pbp.errors import Refusal
from pbp.judge.audit import archive
from pbp.judge.audit.record import Record, record_of_game
from pbp.judge.audit.verify import verify
from pbp.judge.model.game import game_named
from tests.club import Club, address
from tests.hosting.test_command_line import call
from tests.judge.mastered import REALMS, VILLAGERS, Realms, Wolves

PRYING = (
    *("!status", "!history", "!history 1", "!preview", "!rules", "!help", "full report"),
    *("Who is still to post?", "What did Bo order?", "What does Cy have?", "Would I beat Bo?"),
    *("What should I do?", "Why did Flo die?", "Am I in danger?", "kill Bo", "!docket"),
)


def masked(text):
    """Without the random marks, keys and hashes, of which no two games have the same."""
    return re.sub(r"#k\w{15}|\b[0-9a-f]{64}\b|\b[0-9a-f]{10}\b(-[0-9a-f]{6})?", "#", text)


def roles(wolf, seer):
    special = {wolf: "wolf", seer: "seer"}
    return {seat: {"role": special.get(seat, "villager")} for seat in VILLAGERS}


def seen_in_a_game(folder, wolf, seer, seer_posts, **settings):
    """All that Ann, a villager, and the public get in two nights and a day. Flo, Ed and Di die."""
    folder.mkdir()
    club, public = Club(folder), []
    club.new(rules="wolves", seats=VILLAGERS, start=roles(wolf, seer), settle=0, **settings)

    def pry():
        for words in PRYING:
            club.reply("Ann", words)
        public.extend(f"{name} {data.decode()}" for name, data in archive.site(club.loaded()))

    def night(victim):
        club.reply(wolf, f"The moon is full.\n\nkill {victim}")
        pry()
        if seer_posts:
            club.reply(seer, "!wait\nwatch Ann")
        pry()
        club.host(f"close round {club.show()['round']}")
        club.run()

    night("Flo")
    club.play(**dict.fromkeys(("Ann", "Bo", "Cy", "Di"), "vote Ed"))
    night("Di")
    pry()
    mails = [f"{mail.subject}\n{mail.text}" for mail in club.received if mail.to == address("Ann")]
    assert club.show()["status"] == "playing" and club.loaded().state.dead == ["Flo", "Ed", "Di"]
    store.disconnect()
    # The clock moves a second with each mail, so a deadline's minute may differ.
    return [re.sub(r"\d\d:\d\d", "", masked(text)) for text in mails + public]


def test_nothing_sent_to_a_player_or_the_public_depends_on_anothers_role(tmp_path, install):
    install(Wolves)
    one = seen_in_a_game(tmp_path / "one", "Bo", "Cy", seer_posts=True, stories=True)
    other = seen_in_a_game(tmp_path / "other", "Cy", "Bo", seer_posts=False, stories=True)
    assert len(one) > 5 * len(PRYING)
    assert one == other


@pytest.fixture
def village(club, install):
    """A game whose roles the hidden dice have dealt."""
    club.new(rules=install(Wolves), seats=VILLAGERS, moderator="gm", settle=0)
    dealt = {role: seat for seat, role in club.loaded().state.roles.items()}
    club.wolf, club.seer, club.villager = dealt["wolf"], dealt["seer"], dealt["villager"]
    return club


def play_to_the_end(club):
    club.play(**{club.wolf: f"kill {club.villager}", club.seer: f"watch {club.wolf}"})
    others = [seat for seat in club.show()["waiting_for"] if seat != club.wolf]
    club.play(**dict.fromkeys(others, f"vote for {club.wolf}"))


def test_the_game_plays_to_its_end_and_then_every_roll_is_checked(village, tmp_path, capsys):
    secret = village.loaded().row.secret
    assert "You are the wolf." in village.last(village.wolf).words
    promised = re.search(
        r"revealed at its end, and has the SHA-256 (\w+)", village.last("Ann").words
    )
    play_to_the_end(village)
    assert village.show()["status"] == "over" and village.wolf not in village.show()["winners"]
    assert any(f"{village.wolf} is a wolf" in mail.words for mail in village.received)
    told = [mail for mail in village.received if secret in mail.text]
    assert {mail.subject.split(" #")[0] for mail in told} == {"[isles] The game is over"}
    record = record_of_game(game_named("isles"))
    assert (record.format, record.commitment, record.secret) == (
        "pbp record 2",
        promised[1],
        secret,
    )
    verdict = verify(Record.model_validate_json(record.model_dump_json()))
    dealt, hours = len(VILLAGERS) - 1, 2
    assert (verdict.faults, verdict.replayed, verdict.rolls) == ([], 2, dealt + hours)
    (history,) = village.reply(village.seer, "!history 1")
    assert f"kill {village.villager.lower()}" in history.words


@pytest.mark.parametrize(
    "tamper",
    [
        lambda record: record.update(secret="00" * 32),
        lambda record: record.update(secret=None),
        lambda record: record.update(secret="zz"),
        lambda record: record["rounds"][0]["result"]["hidden_rolls"][0].__setitem__(1, 13),
        lambda record: record["rounds"][0]["result"]["seals"].update(Ann="0" * 64),
        lambda record: next(iter(record["rounds"][0]["result"]["orders"].values())).clear(),
    ],
)
def test_verify_finds_tampering_with_what_was_hidden(village, tamper):
    play_to_the_end(village)
    record = json.loads(record_of_game(game_named("isles")).model_dump_json())
    tamper(record)
    assert verify(Record.model_validate(record)).faults


def test_a_running_games_record_checks_its_public_dice_and_shows_no_secret(club, install):
    club.new(rules=install(Realms), seats=REALMS, moderator="gm")
    club.play(Albion="project: A fair.", Iberia="plot: Poison.")
    club.reply("gm", "1. Yes.\n2. Caught.\n!release")
    text = record_of_game(game_named("isles")).model_dump_json()
    assert not {"plot", "Poison", "Caught", "pass", club.loaded().row.secret} & set(
        re.findall(r"\w+", text)
    )
    verdict = verify(Record.model_validate_json(text))
    assert (verdict.faults, verdict.rolls) == ([], 1)


def test_a_moderator_who_does_not_play_sees_everything(village):
    (status,) = village.reply("gm", "!status")
    assert f"Still to post: {' and '.join(village.loaded().state.due)}" in status.words
    village.play(
        **{village.wolf: f"kill {village.villager}", village.seer: f"watch {village.wolf}"}
    )
    report = village.last("gm")
    assert f"kill {village.villager.lower()}" in report.words and "is a wolf" in report.words
    assert "do not pass it on" in report.words
    attached = [part.get_content() for part in report.message.iter_attachments()]
    assert attached and not any("kill" in text or "wolf" in text for text in attached)


@pytest.mark.parametrize(
    "command",
    [
        "order for Bo: kill Cy",
        "order for Di: kill Cy",
        "replace Bo with ann2@example.org",
        "replace Bo with open",
        "moderator add ann2@example.org",
        "adjust Bo role = seer: a test",
        "undo round 1",
    ],
)
def test_a_moderator_who_plays_learns_no_secret(club, install, command):
    club.new(rules=install(Wolves), seats=VILLAGERS, start=roles("Bo", "Cy"), moderator="Ann")
    (answer,) = club.reply("Ann", f"!{command}")
    assert "the host" in answer.words
    (status,) = club.reply("Ann", "!status")
    assert "Still to post" not in status.words


def test_a_moderator_who_has_seen_the_secrets_cannot_take_a_seat(village):
    (answer,) = village.reply("gm", f"!replace Ann with {address('gm')}")
    assert "sees every secret" in answer.words
    village.host("moderator add co@example.org")
    village.host(f"moderator remove {address('gm')}")
    with pytest.raises(Refusal, match="sees every secret"):
        village.host(f"replace Ann with {address('gm')}")


def test_a_missed_night_names_nobody(club, install):
    club.new(rules=install(Wolves), seats=VILLAGERS, start=roles("Bo", "Cy"), missed="wait")
    club.reply("Cy", "watch Ann")
    for _ in range(4):
        club.wind("8d")
    told = [mail.words for mail in club.received if mail.to == address("Ann")][1:]
    assert told and all(
        "Somebody missed the deadline" in text and "Bo " not in text for text in told
    )


def test_an_order_for_a_seat_that_is_due_in_secret_names_nobody(village):
    village.reply("gm", f"!order for {village.wolf}: kill {village.villager}")
    assert "has given a player's orders" in village.last(village.villager).words


@pytest.mark.parametrize(
    "post",
    ["pass", "kill Flo", "!wait", "!preview", "!every round: kill Flo", "Judge, what should I do?"],
)
def test_the_thread_learns_no_role_from_the_answers_to_a_post(forum_club, install, post):
    seats = [(seat, who) for seat in VILLAGERS for who in (f"@{seat}", address(seat))]
    forum_club.start(rules=install(Wolves), seats=seats, start=roles("Bo", "Cy"))
    for seat in ("Ann", "Bo"):
        forum_club.post(seat, post)
        assert forum_club.said == ""
    assert "Your post in the thread" in forum_club.last("Bo").subject
    forum_club.post("Ann", "!roll d6")
    assert "Ann rolled" in forum_club.said


def test_play_after_an_undone_ending_has_a_new_secret(village):
    night = {village.wolf: f"kill {village.villager}"}
    village.play(**night)
    village.host("end")
    revealed = village.loaded().row.secret
    village.host("undo round 1")
    village.host("close round 1")
    village.run()
    game = village.loaded()
    new = game.game_secret_in(game.last_closed())
    assert new != revealed and new not in record_of_game(game_named("isles")).model_dump_json()
    village.host("end")
    verdict = verify(record_of_game(game_named("isles")))
    assert (verdict.faults, verdict.replayed) == ([], 2)


def test_a_seat_cannot_be_named_like_a_role(village):
    with pytest.raises(Refusal, match="means something else"):
        village.host("rename Di to wolf")


def test_a_seat_with_secrets_needs_an_address(forum_club, install):
    with pytest.raises(Refusal, match="Secrets go by mail"):
        forum_club.start(rules=install(Wolves), seats={seat: f"@{seat}" for seat in VILLAGERS})


@pytest.mark.parametrize(
    "post",
    [
        "The moon is full.\n\nTonight I kill Flo.",
        "The moon is full. I kill Flo. The dogs sleep.",
        "The moon is full.\n\n"
        "Under the cover of the long dark night and the cold rain I\nquietly kill Flo.",
        "The moon is full.\n\nkill Flo if the dogs sleep\n\nkill Di",
        "The moon is full.\n\nkill Flo",
        "The moon is full. I :P kill Flo. The dogs sleep.",
        "The moon is full.\n\n"
        "Under the cover of the long dark night :D and the cold rain I\nquietly kill Flo.",
    ],
)
def test_a_story_loses_the_sentence_that_gives_a_secret_order(club, install, post):
    class OpenWolves(Wolves):
        def due_in(self, state, number):
            return state.living

        def view(self, state, seat):
            return super().view(state, seat).model_copy(update={"due": state.due})

    club.new(rules=install(OpenWolves), seats=VILLAGERS, start=roles("Bo", "Cy"), stories=True)
    (receipt,) = club.reply("Bo", post)
    assert ("leaves it out of your story" in receipt.words) == ("kill Flo." in post)
    club.host("close round 1")
    club.run()
    report = club.last("Ann").words
    assert "The moon is full." in report and "kill" not in report and "Flo." not in report


def test_the_demo_does_not_wait_for_a_ruling(install, tmp_path, capsys):
    class Short(Realms):
        presets, sample_preset = {"short": {"rounds": 2}}, "short"

    call("demo", "--rules", install(Short), "--out", tmp_path / "demo")
    assert "Not ruled." in (tmp_path / "demo/reports/round-02.bbcode").read_text()
