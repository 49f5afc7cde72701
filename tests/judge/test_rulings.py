"""The docket, a game master's plain writing, previews and the release."""

import json
import tarfile
import textwrap

import pytest

from pbp.errors import Refusal
from pbp.judge.audit.record import Record, record_of_game
from pbp.judge.audit.verify import verify
from pbp.judge.model.game import game_named
from tests.club import address, write
from tests.compatibility.test_templates_1 import RELEASED
from tests.judge.dockets import FAIR, RULING, realm, to_others
from tests.judge.mastered import REALMS, Realms


def test_the_docket_goes_to_the_game_master_alone(club, install):
    club.new(rules=install(Realms), seats=REALMS, moderator="gm", settle=0)
    sent = club.play(Albion=FAIR, Iberia="plot: Poison the wells.", Latium="raid Atlantis\npass")
    (docket,) = [mail for mail in sent if "2 cases for your ruling" in mail.subject]
    assert docket.to == address("gm")
    assert not [mail for mail in sent if "results" in mail.subject]
    first, second = (
        case.rolled for case in club.loaded().result_of(club.loaded().last_closed()).cases
    )
    assert f"with their ledgers. Cost: -2 Gold Rolled: {first} 2. Iberia, in secret" in docket.words
    assert f"plot Poison the wells. Cost: -2 Gold Rolled: {second}" in docket.words
    assert '- Latium: "raid Atlantis"' in docket.words
    assert club.show()["status"] == "review"


def test_a_round_without_cases_goes_out_at_once(club, install):
    club.new(rules=install(Realms), seats=REALMS, moderator="gm")
    club.play()
    assert (club.show()["status"], club.show()["round"]) == ("playing", 2)


def test_a_ruling_is_previewed_and_then_published_as_one_report(realms):
    (preview,) = realms.reply("gm", RULING)
    assert "Changes to Albion: gold +3, techs + Banking" in preview.words
    assert "To Latium alone: A poisoner was seized" in preview.words
    sent = realms.reply("gm", "!release")
    (albion,) = [mail for mail in sent if mail.to == address("Albion")]
    assert albion.text.split("\n")[3] == "It was the year of the comet."
    assert "The fair is a triumph" in albion.first_screen
    assert "the ruling on Albion's project: +3 Gold" in albion.words
    assert "The fair is a triumph" in realms.last("Latium").words
    assert (realm(realms, "Albion").gold, realm(realms, "Albion").techs) == (12, ["Banking"])
    assert (realms.verify().faults, realms.verify().replayed) == ([], 1)


def test_secret_cases_and_asides_reach_only_their_seats(realms):
    sent = realms.reply("gm", f"{RULING}Iberia: gold -4\n!release")
    iberia, latium = realms.last("Iberia").words, realms.last("Latium").words
    assert "caught at the gate" in iberia and "A poisoner" not in iberia
    assert "A poisoner was seized" in latium
    assert "poisoner" not in to_others(realms, sent, "Latium")
    for secret in ("Poison the", "caught at the gate", "plot", "spies -1"):
        assert secret not in to_others(realms, sent, "Iberia")
    assert "unexplained: -6 Gold" in realms.loaded().round.report
    for question in ("!history 1", "!history", "full report", "What did Iberia order?"):
        (answer,) = realms.reply("Albion", question)
        assert not {"plot", "Poison", "caught", "poisoner"} & set(answer.words.split())


def test_a_public_case_does_not_tell_of_a_change_to_a_secret_number(realms):
    sent = realms.reply("gm", "1. Well done.\nAlbion: gold +1, spies +4\n2. No.\n!release")
    assert "(Albion: gold +1, spies +4)" in realms.last("Albion").words
    assert "(Albion: gold +1)" in realms.last("Latium").words
    assert "+4" not in to_others(realms, sent, "Albion")


def test_later_rulings_replace_earlier_ones_and_loose_changes_add_up(realms):
    realms.reply("gm", "First opening.\nLatium: gold +1\n\n1. Yes.\nAlbion: gold +30")
    realms.reply("gm", "Second opening.\nLatium: gold +1\n\n1. No.\nAlbion: gold -1\n2. Fine.")
    realms.reply("gm", "all: gold +100")
    realms.reply("gm", "!release")
    report = realms.loaded().round.report
    assert "Second opening." in report and "First opening." not in report and "Yes." not in report
    assert [realm(realms, seat).gold for seat in REALMS] == [108, 109, 113]
    assert realms.verify().faults == []


def test_the_dockets_rolls_stand(realms):
    game = realms.loaded()
    before = game.result_of(game.last_closed())
    realms.reply("gm", f"{RULING}!release")
    game = realms.loaded()
    after = game.result_of(game.last_closed())
    assert (after.rolls, after.hidden_rolls) == (before.rolls, before.hidden_rolls)
    assert after.cases == before.cases


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Albon: gold +3", "did you mean 'Albion'?"),
        ("Albion: glod +3", "there is no 'glod'"),
        ("Albion: gold -300", "greater than or equal to 0"),
        ("Albion: gold +3 for the fair", "takes a whole number"),
        ("Albion: lose 3 gold", "I cannot read"),
        ("Albion gold +3", "Put the seat and a colon"),
        ("gold +3", "Put the seat and a colon"),
        ("Albion: techs - Sailing", "which has nothing"),
        ("To Latuim: Beware.", "did you mean 'Latium'?"),
    ],
)
def test_a_bad_line_is_refused_and_its_ruling_waits(realms, line, why):
    text = f"1. The fair is a triumph.\nIberia: gold +50\n{line}\n\n2. No.\n!release"
    (answer,) = realms.reply("gm", text)
    assert f'"{line}": ' in answer.words and why in answer.words
    assert "Shall I release it as it is?" in answer.words
    assert (realms.show()["status"], realm(realms, "Iberia").gold) == ("review", 9)
    sent = realms.reply("gm", "yes")
    assert (realms.show()["status"], realm(realms, "Iberia").gold) == ("playing", 9)
    assert "Not ruled." in realms.last("Albion").words
    assert "triumph" not in to_others(realms, sent) and "Beware" not in to_others(realms, sent)
    assert "The fair is a triumph." in realms.last("gm").words


@pytest.mark.parametrize(
    "again", ["Albion: gold +3", "1. A triumph.\nIberia: gold +50\nAlbion: gold +3"]
)
@pytest.mark.parametrize("bad", ["Albon: gold +3", "Albion: gold -300", "gold +3"])
def test_a_waiting_ruling_is_mended_by_its_line_or_whole(realms, bad, again):
    realms.reply("gm", f"1. A triumph.\nIberia: gold +50\n{bad}\n2. No.")
    realms.reply("gm", f"{again}\n!release")
    assert realms.show()["status"] == "playing"
    assert (realm(realms, "Albion").gold, realm(realms, "Iberia").gold) == (12, 59)
    assert "A triumph." in realms.last("Albion").words


@pytest.mark.parametrize("again", ["Albion: gold +3", "Iberia: gold +50\nAlbion: gold +3"])
def test_mending_loose_changes_doubles_none(realms, again):
    realms.reply("gm", "Iberia: gold +50\nAlbon: gold +3")
    assert realm(realms, "Iberia").gold == 9
    realms.reply("gm", again)
    assert (realm(realms, "Albion").gold, realm(realms, "Iberia").gold) == (12, 59)


def test_a_change_to_another_seat_is_no_new_try(realms):
    realms.reply("gm", "1. A fine.\nAlbion: gold -300")
    (answer,) = realms.reply("gm", "Latium: gold -3")
    assert "case 1 waits" in answer.words
    assert realm(realms, "Latium").gold == 8


def test_a_ruling_on_no_case_waits_until_it_has_the_right_number(realms):
    (answer,) = realms.reply("gm", "7. The fair is a triumph.\n2. No.\n!release")
    assert "The docket has no case 7." in answer.words
    realms.reply("gm", "1. The fair is a triumph.\n!release")
    assert realms.show()["status"] == "playing"


def test_release_asks_about_an_unanswered_case(realms):
    (question,) = realms.reply("gm", "1. Fine.\n!release")
    assert "Case 2 has no ruling." in question.words
    realms.reply("gm", "no")
    assert realms.show()["status"] == "review"
    realms.reply("gm", "release")
    (again,) = realms.reply("gm", "Yeah, but the other one bothers me")
    assert "Reply yes or no" in again.words
    realms.reply("gm", "Yes, send it as it is.")
    assert "Not ruled." in realms.last("Iberia").words
    report = realms.loaded().round.report
    assert "send it" not in report and "bothers" not in report


def test_rulings_can_be_cleared_and_the_docket_seen_again(realms):
    realms.reply("gm", RULING)
    (again,) = realms.reply("gm", "!docket")
    assert "Poison the wells" in again.words and "These rulings stand" in again.words
    realms.reply("gm", "!docket clear")
    assert realm(realms, "Albion").gold == 9
    assert "Poison the wells" in realms.host("docket")


@pytest.mark.parametrize("width", [72, 1000])
def test_words_under_a_quoted_case_are_the_ruling_on_it(realms, width):
    docket, lines = realms.last("gm"), []
    for line in docket.text.split("\n"):
        lines += [f"> {part}" for part in textwrap.wrap(line, width) or [""]]
        if line.startswith("Rolled:"):
            is_first = "A triumph." not in "".join(lines)
            lines += ["", "A triumph.\nAlbion: gold +3" if is_first else "Caught.", ""]
    text = "On Monday, Judge <judge@example.org> wrote:\n" + "\n".join(lines) + "\n\nA comet.\n"
    realms.send(write("gm", text, subject=f"Re: {docket.subject}"))
    game = realms.loaded()
    rulings = game.result_of(game.last_closed()).rulings
    assert {one.case: one.text for one in rulings} == {
        1: "A triumph.",
        2: "Caught.",
        None: "A comet.",
    }
    assert realm(realms, "Albion").gold == 12


@pytest.mark.parametrize("words", ["Looks good, thanks!", "ok", "Hi judge,\n\nrelease it please"])
def test_words_for_the_judge_do_not_open_the_report(realms, words):
    realms.reply("gm", words)
    game = realms.loaded()
    assert game.result_of(game.last_closed()).rulings == []


def test_a_question_from_the_game_master_is_answered_and_is_no_narration(realms):
    (answer,) = realms.reply("gm", "Judge, what are the standings?")
    assert "You asked" in answer.words
    assert not realms.loaded().last_closed().docket


def test_narration_is_never_read_as_orders_or_questions(realms):
    realms.reply("gm", "No rain fell. Who will win? Everyone is ready.\nraid Iberia\n\n1. a\n2. b")
    realms.reply("gm", "!release")
    assert (
        "No rain fell. Who will win? Everyone is ready.\nraid Iberia" in realms.last("Albion").text
    )


def test_a_game_masters_words_stay_text(realms):
    realms.reply("gm", "[b]Bold[/b] <i>x</i> {{ 7 * 7 }} ann@example.org\n1. a\n2. b\n!release")
    mail = realms.last("Albion")
    assert "<b>Bold" not in mail.html and "<i>x" not in mail.html
    assert "{{ 7 * 7 }} (address hidden)" in mail.words


def test_a_player_cannot_rule(realms):
    sent = realms.reply("Albion", "1. A triumph.\nAlbion: gold +300\n!release\n!docket")
    assert [mail.to for mail in sent] == [address("Albion")]
    assert "Only the moderator can do that." in sent[0].words and "Poison" not in sent[0].words
    assert (realms.show()["status"], realm(realms, "Albion").gold) == ("review", 9)


def test_a_forged_ruling_waits_for_the_game_masters_yes(realms):
    (question,) = realms.send(write("eve", "Albion: gold +300", realms.last("gm")))
    assert question.to == address("gm") and "Albion: gold +300" in question.words
    assert realm(realms, "Albion").gold == 9
    realms.reply("gm", "yes")
    assert realm(realms, "Albion").gold == 309


def test_a_reply_to_an_old_docket_is_not_applied_to_the_new_one(realms):
    old = realms.last("gm")
    realms.reply("gm", f"{RULING}!release")
    realms.play(Latium="project: A road.")
    (question,) = realms.reply("gm", "1. A disaster.\nAlbion: gold -5", to=old)
    assert "may be for other cases" in question.words
    realms.reply("gm", "yes")
    assert not realms.loaded().last_closed().docket


def test_a_ruling_that_is_overtaken_does_not_undo_the_later_one(realms):
    docket = realms.last("gm")
    realms.reply("gm", "1. Second.", to=docket, Date="Mon, 4 Jan 2027 12:30:00 +0000")
    (question,) = realms.reply("gm", "1. First.", to=docket, Date="Mon, 4 Jan 2027 12:10:00 +0000")
    assert "dated later" in question.words
    assert "Second." in realms.loaded().last_closed().docket


def test_a_docket_never_stops_a_game(realms):
    realms.reply("gm", "1. A triumph.\nAlbion: gold +3\n2. Caught.\nIberia: spies -9")
    (reminder,) = realms.wind("1d")
    assert reminder.to == address("gm") and "case 2 waits" in reminder.words
    assert realms.wind("5d") == []
    realms.wind("1d")
    assert (realms.show()["status"], realm(realms, "Albion").gold) == ("playing", 12)
    assert "Not ruled." in realms.last("Iberia").words
    told = [mail for mail in realms.received if "has gone out" in mail.subject]
    assert "2. Caught. Iberia: spies -9" in told[0].words
    (late,) = realms.reply("gm", "2. Caught.", to=told[0])
    assert "No round awaits your ruling" in late.words
    assert realms.verify().faults == []


def test_review_keeps_waiting(club, install):
    club.new(rules=install(Realms), seats=REALMS, moderator="gm", review=True)
    club.play(Albion=FAIR)
    club.wind("30d")
    assert club.show()["status"] == "review"


def test_a_ruling_on_the_last_round_decides_the_winner(club, install):
    club.new(rules=install(Realms), seats=REALMS, moderator="gm", options={"rounds": 1})
    club.play(Albion=FAIR, Iberia="plot: Poison the wells.")
    assert "was " + club.loaded().row.secret not in club.last("gm").words
    club.reply("gm", f"{RULING}!release")
    assert (club.show()["status"], club.show()["winners"]) == ("over", ["Albion"])
    public = record_of_game(game_named("isles")).model_dump_json()
    assert "Poison the wells" in public and "poisoner" not in public and "caught" not in public
    assert verify(Record.model_validate_json(public)).faults == []


def test_verify_finds_a_ruling_that_was_tampered_with(realms):
    realms.reply("gm", f"{RULING}!release")
    record = json.loads(record_of_game(game_named("isles"), public=False).model_dump_json())
    record["rounds"][0]["result"]["rulings"][1]["changes"][0]["change"]["value"] = 30
    assert verify(Record.model_validate(record)).faults


def test_an_undo_voids_the_rulings_and_says_so(realms):
    realms.reply("gm", RULING)
    realms.reply("gm", "!undo round 1")
    assert "The rulings on round 1 are void." in realms.last("Albion").words
    assert (realm(realms, "Albion").gold, realms.verify().faults) == (10, [])


def test_game_new_needs_a_game_master_who_can_keep_the_secrets(club, install):
    name = install(Realms)
    with pytest.raises(Refusal, match="needs a moderator"):
        club.new(rules=name, seats=REALMS)
    with pytest.raises(Refusal, match="its moderator cannot play"):
        club.new(rules=name, seats=REALMS, moderator="Albion")
    club.new(rules=name, seats=REALMS, moderator="Albion", options={"plots": False})
    club.play(Iberia="project: A road.")
    club.reply("Albion", "1. It is built.\nIberia: gold +1\n!release")
    assert realm(club, "Iberia").gold == 10


def test_a_round_of_bots_waits_for_its_rulings(club, install):
    club.new(rules=install(Realms), seats={"Albion": "bot", "Iberia": "bot"}, moderator="gm")
    assert "2 cases" in club.last("gm").subject


def test_narration_and_changes_under_review_in_a_game_without_cases(club):
    club.new(moderator="gm", review=True)
    club.play()
    food = club.show()["sheets"]["Aster"]["food"]
    club.reply("gm", "Two omens:\n1. A comet.\n2. A calf.\n\nAster: Food +200\n!release")
    report = club.last("Aster")
    assert "Two omens: 1. A comet. 2. A calf." in report.words
    assert "the game master's ruling: +200 Food" in report.words
    assert club.show()["sheets"]["Aster"]["food"] == food + 200
    assert club.verify().faults == []


def test_words_for_a_player_who_has_no_address_are_not_lost_in_silence(forum_club):
    forum_club.start(review=True)
    forum_club.host("close round 1")
    forum_club.run()
    (answer,) = forum_club.reply("mod", "To Aster: Beware.\n!release")
    assert "Aster has no mail address" in answer.words
    assert forum_club.show()["status"] == "review"


def test_a_ruling_in_the_thread_is_turned_away_in_private(forum_club):
    forum_club.start(review=True)
    forum_club.host("close round 1")
    forum_club.run()
    forum_club.post("Keeper", "Aster: food +200\n!release")
    assert forum_club.show()["status"] == "review"
    assert "not taken as a ruling" in forum_club.last("mod").subject
    forum_club.post("Keeper", "!docket")
    assert "The docket is private" in forum_club.said


def test_a_hosts_copy_of_the_released_report_shows_rulings_and_no_secret(club, tmp_path, install):
    with tarfile.open(RELEASED) as archive:
        archive.extractall(tmp_path / "old", filter="data")
    club.path.write_text(f'templates = "old"\n{club.path.read_text()}')
    club.open()
    club.new(rules=install(Realms), seats=REALMS, moderator="gm")
    club.play(Albion=FAIR, Iberia="plot: Poison the wells.")
    club.reply("gm", f"{RULING}!release")
    latium = club.last("Latium").words
    for shown in ("year of the comet", "The fair is a triumph", "A poisoner was seized"):
        assert shown in latium
    assert "Poison the" not in latium and "caught" not in latium
