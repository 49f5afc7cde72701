"""Games whose players have only accounts, and write to the judge by private message."""

import pytest

from pbp import rulebooks
from pbp.errors import Refusal
from pbp.judge.audit.status import status
from pbp.store import boxes as stored_boxes
from tests.club import pbp
from tests.forums import boxes
from tests.forums.table import SEATS

ENGINES = [boxes.PhpBB, boxes.MyBB, boxes.Smf]
CASTAWAYS = {"Ada": "@Ann", "Bram": "@Bob"}


def story_game(table, **settings):
    path = table.folder / "story.toml"
    path.write_text(rulebooks.ruleset().starters()["story"])
    table.start(rules=str(path), seats=CASTAWAYS, **settings)
    return path


@pytest.mark.parametrize("engine", ENGINES)
def test_a_sealed_round_under_review(open_table, engine):
    table = open_table(engine)
    table.forum.flood = table.forum.message_flood = 15
    table.start(sealed=True, review=True)
    assert "by private message to Judge" in table.public
    assert "build 2 farm" in table.write("Ann", "Zounds, the tide!\nbuild 2 farms")
    assert "build 2 farm" not in table.public
    assert table.public.count("Status of round 1") == 1
    assert "Ann (Aster): posted" in table.public
    table.write("Bob", "pass")
    assert table.show()["status"] == "review"
    assert "Round 1" in table.heard("Morgana")[-1]
    assert "Round 1 results" not in table.public
    table.answer("Morgana", "A storm passes over the isles.\n!release")
    assert table.orders("Aster", round=1) == ["build 2 farm"]
    assert "A storm passes over the isles." in table.public
    assert "Zounds" not in table.public
    assert status(table.context)["problems"] == []


def test_a_yes_answers_the_message_that_it_replies_to(table):
    table.start()
    table.write("Ann", "Tonight we swim out to attack Brine!")
    question = table.forum.messages_to("Ann")[-1]
    table.write("Bob", "!press Aster: peace?")
    assert "peace?" in table.heard("Ann")[-1]
    table.answer("Ann", "yes")
    assert table.orders("Aster") == []
    table.answer("Ann", "yes", to=question)
    assert table.orders("Aster") == ["attack brine by swimming"]
    assert "peace?" not in table.public


def test_a_new_message_that_says_yes_answers_the_last_one(table):
    table.start()
    table.write("Ann", "Tonight we swim out to attack Brine!")
    table.write("Ann", "yes", subject="hi")
    assert table.orders("Aster") == ["attack brine by swimming"]


def test_a_yes_that_was_written_before_the_question_confirms_nothing(table):
    table.start()
    table.forum.message("Ann", "Orders", "Tonight we swim out to attack Brine!")
    table.write("Ann", "yes")
    assert table.orders("Aster") == []
    assert table.questions("Aster") == ["attack brine by swimming"]


def test_a_reply_to_a_receipt_of_the_last_round_counts_for_the_open_one(table):
    table.start()
    table.write("Ann", "build 1 farm")
    table.post("Bob", "pass")
    assert table.show()["round"] == 2
    table.answer("Ann", "build 2 farms")
    assert table.orders("Aster") == ["build 2 farm"]


def test_a_message_from_before_the_report_is_asked_about(table):
    table.start(review=True)
    table.write("Ann", "pass")
    table.write("Bob", "pass")
    table.host("release")
    assert "before the report" in table.write("Ann", "build 2 farms")
    assert table.orders("Aster") == []
    table.answer("Ann", "yes")
    assert table.orders("Aster") == ["build 2 farm"]


def test_another_members_key_gives_them_nothing(table):
    table.start()
    table.write("Ann", "build 1 farm")
    receipt = table.forum.messages_to("Ann")[-1]
    assert "no seat" in table.write("Eve", "build 3 farms", f"Re: {receipt.subject}")
    table.write("Bob", "!wait\nbuild 2 farms", f"Re: {receipt.subject}")
    assert (table.orders("Aster"), table.orders("Brine")) == (["build 1 farm"], ["build 2 farm"])


def test_a_seat_follows_its_account_and_not_its_name(table):
    table.start()
    table.forum.rename("Ann", "Annie")
    assert "no seat" in table.write("Ann", "build 3 farms")
    assert "build 1 farm" in table.write("Annie", "build 1 farm")


def test_a_player_of_two_games_is_asked_which_is_meant(table):
    table.start()
    table.start("reef", thread=table.other_thread)
    assert table.write("Ann", "build 2 farms").count("cannot tell whether this is for round 1") == 2
    assert table.orders("Aster") == table.orders("Aster", "reef") == []
    about_isles = [m for m in table.forum.messages_to("Ann") if "[isles]" in m.subject][-1]
    table.answer("Ann", "yes", to=about_isles)
    table.write("Ann", "build 1 farm", subject="Reef orders")
    assert table.orders("Aster") == ["build 2 farm"]
    assert table.orders("Aster", "reef") == ["build 1 farm"]


def test_a_secret_order_stands_beside_those_in_the_thread(table):
    story_game(table)
    table.post("Ann", "action: I light a signal fire")
    table.write("Ann", "scheme: I hide the last biscuit under the boat")
    assert len(table.orders("Ada")) == 2
    table.write("Bob", "scheme: I loosen the rudder\n!wait")
    table.post("Bob", "action: I mend the sail\n\n!ready")
    assert len(table.orders("Bram", round=1)) == 2
    docket = table.heard("Morgana")[-1]
    assert "biscuit" in docket
    rulings = "1. It burns.\n2. Nobody sees the crumbs.\n3. It sways.\n4. It holds."
    table.answer("Morgana", f"{rulings}\nTo Bram: You smell porridge.\n!release")
    assert table.show()["status"] == "playing"
    assert "crumbs" in table.heard("Ann")[-1]
    assert "porridge" in table.heard("Bob")[-1]
    assert not any(word in table.public for word in ("biscuit", "crumbs", "porridge", "rudder"))


def test_the_story_in_a_private_message_stays_out_of_the_report(table):
    table.start(stories=True)
    story = "The heron king " + "broods over the marsh and speaks to nobody at all. " * 3
    assert "I publish no story" in table.write("Ann", f"{story}\n\nbuild 1 farm")
    table.post("Bob", "pass")
    table.wind("1h")
    assert table.show()["round"] == 2
    assert "heron" not in table.public


def test_a_rulebook_is_amended_from_a_code_box(table):
    text = story_game(table).read_text().replace("[actions.rest]", "[actions.nap]")
    answer = table.write("Morgana", f"!amend\n[code]{text}[/code]")
    assert "has amended the rulebook" in answer
    assert "nap" in answer


def test_a_reminder_is_a_private_message(table):
    table.start(deadline="3d")
    table.wind("50h")
    assert "your orders are due" in table.heard("Ann")[-1]


@pytest.mark.parametrize("engine", [boxes.MyBB, boxes.Smf])
def test_a_full_box_is_reported_and_holds_up_nobody(open_table, engine):
    table = open_table(engine)
    table.start()
    table.forum.full.add("Ann")
    assert table.write("Ann", "build 1 farm") == ""
    table.wind("3m")
    [alert] = [one for one in table.heard("Morgana") if "did not reach Ann" in one]
    assert "full" in alert
    assert "could not send you a private message" in table.public
    assert "build 2 farm" in table.write("Bob", "build 2 farms")
    assert table.show()["round"] == 2
    table.forum.full.clear()
    table.wind("2h")
    assert "build 1 farm" in table.heard("Ann")[-1]


def test_a_member_who_takes_no_messages_is_not_the_hosts_problem(table):
    table.start()
    table.forum.takes_none.add("Ann")
    table.write("Ann", "build 1 farm")
    assert "did not reach Ann" in table.heard("Morgana")[-1]
    assert status(table.context)["problems"] == []


def test_no_round_closes_while_the_box_cannot_be_read(table):
    table.start(deadline="1d")
    table.forum.message("Ann", "Orders", "build 2 farms")
    table.forum.messages_on = False
    table.wind("3d")
    assert table.show()["round"] == 1
    assert status(table.context)["problems"]
    table.forum.messages_on = True
    table.run()
    assert table.orders("Aster") == ["build 2 farm"]


@pytest.mark.parametrize("lacks", ["messages_on", "judge_may_send"])
def test_a_board_without_private_messages_is_played_in_the_thread(open_table, lacks):
    class Without(boxes.PhpBB):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            setattr(self, lacks, False)

    table = open_table(Without)
    with pytest.raises(Refusal, match="cannot use private messages on this board"):
        table.start(sealed=True)
    table.start()
    table.post("Ann", "build 1 farm")
    table.wind("8d")
    assert table.show()["round"] == 2
    [problem] = status(table.context)["problems"]
    assert "The organisers on the board 'board' cannot write" in problem
    table.configure("")
    assert status(table.context)["problems"] == []


def test_what_lay_in_the_box_before_its_first_reading_is_asked_about_and_kept(table):
    table.configure("", "private_messages = false")
    stored_boxes.note_off("board", "")
    table.start()
    old = table.forum.message("Ann", "Orders", "build 4 farms")
    table.configure("")
    table.run()
    assert "may be an old one" in table.heard("Ann")[-1]
    assert table.orders("Aster") == []
    for number in range(stored_boxes.MOST_KEPT + 5):
        table.forum.message("Eve", "Hello", f"Spam {number}")
    table.run()
    assert len(table.forum.inbox) == stored_boxes.MOST_KEPT + 1
    assert old in table.forum.inbox
    assert len(table.heard("Eve")) == 3


def test_an_account_is_found_as_its_board_spells_it(table):
    table.forum.register("Old Gregor")
    table.start(seats=SEATS | {"Brine": "@Old_Gregor"})
    table.post("Old Gregor", "build 1 farm")
    assert table.orders("Brine") == ["build 1 farm"]


def test_the_moderator_is_told_once_of_an_account_that_does_not_exist(table):
    table.start()
    table.write("Morgana", "!replace Brine with @Nobody")
    table.run()
    table.run()
    assert sum("no member named Nobody" in one for one in table.heard("Morgana")) == 1


def test_a_member_joins_a_sealed_game_by_private_message(table):
    table.start(seats=SEATS | {"Brine": "open"}, sealed=True)
    assert "taken" in table.write("Cy", "Hi! Can I join isles as Aster?")
    table.write("Cy", "Hi! Can I join isles as Brine?")
    assert table.loaded().seats["Brine"].account == "Cy"


def test_doctor_says_whether_the_judge_may_send(table):
    assert "private messages can be read and sent" in pbp("--config", table.path, "doctor").stdout
    table.forum.judge_may_send = False
    done = pbp("--config", table.path, "doctor")
    assert (done.returncode, "cannot send private messages" in done.stdout) == (1, True)


@pytest.mark.parametrize("command", ["end", "replace Aster with bot"])
def test_a_reply_about_one_game_never_runs_unasked_in_another(table, command):
    table.start()
    table.start("reef", thread=table.other_thread)
    table.write("Ann", "build 1 farm", subject="isles")
    receipt = table.forum.messages_to("Ann")[-1]
    table.host(command)
    assert "for round 1 of reef" in table.answer("Ann", "build 3 farms", to=receipt)
    table.write("Ann", "build 2 farms", subject="isles orders")
    assert table.orders("Aster", "reef") == []


def test_a_second_end_is_for_the_same_game(table):
    table.start()
    table.start("reef", thread=table.other_thread)
    table.write("Morgana", "!status", subject="isles")
    about_isles = table.forum.messages_to("Morgana")[-1]
    table.answer("Morgana", "!end", to=about_isles)
    assert "The game is over" in table.answer("Morgana", "!end", to=about_isles)
    assert table.show("reef")["status"] == "playing"


def test_a_reply_to_a_message_that_a_restore_has_lost_confirms_nothing(table):
    table.start()
    table.write("Ann", "Tonight we swim out to attack Brine!")
    table.write("Ann", "yes", subject="Re: [isles] Round 1: a question #kaaaaaaaaaaaaaaa")
    table.write("Ann", "build 1 farm", subject="Re: [isles] Round 2 #kaaaaaaaaaaaaaaa")
    assert table.orders("Aster") == []


def test_talk_of_joining_another_game_loses_no_order(table):
    table.start()
    table.start("reef", seats=SEATS | {"Brine": "open"}, thread=table.other_thread)
    table.write("Bob", "build 3 farms\n!press Aster: shall we join reef?")
    assert table.orders("Brine") == ["build 3 farm"]
    table.write("Cy", "I will not join reef, too busy")
    assert table.loaded("reef").seats["Brine"].vacant


def test_a_message_of_the_round_after_an_undone_first_round_is_asked_about(table):
    table.start()
    table.write("Ann", "build 1 farm")
    table.write("Bob", "pass")
    table.forum.message("Morgana", "isles", "!undo round 1")
    table.write("Ann", "build 3 farms")
    assert table.orders("Aster") == ["build 1 farm"]


def test_a_message_that_lay_unread_while_a_report_went_out_is_asked_about(table):
    table.start(review=True)
    table.write("Ann", "pass")
    table.write("Bob", "pass")
    table.forum.message("Ann", "Orders", "build 2 farms")
    table.forum.messages_on = False
    table.host("release")
    table.run()
    table.forum.messages_on = True
    table.run()
    assert "before the report" in table.heard("Ann")[-1]


def test_a_moderator_who_plays_gives_orders_in_reply_to_any_message(table):
    table.start(seats=SEATS | {"Aster": "@Morgana"})
    table.write("Bob", "!ask may I swim?")
    table.answer("Morgana", "build 2 farms")
    assert table.orders("Aster") == ["build 2 farm"]


def test_switching_messages_off_ends_the_wait_and_gives_nothing_away(table):
    table.start(deadline="1d")
    table.forum.judge_may_send = False
    table.write("Ann", "build 3 farms")
    table.configure("", "private_messages = false")
    table.post("Ann", "!preview")
    assert "3 farm" not in table.public
    table.wind("3d")
    table.wind("3d")
    assert table.orders("Aster", round=1) == ["build 3 farm"]


def test_a_sealed_round_waits_for_players_who_have_lost_their_way_in(table):
    table.start(deadline="1d", sealed=True)
    table.configure("", "private_messages = false")
    table.wind("3d")
    table.wind("3d")
    assert table.show()["round"] == 1
    assert table.public.count("so round 1 waits") == 1


def test_a_player_who_takes_no_messages_is_reminded_in_the_thread(table):
    table.start(deadline="3d")
    table.forum.takes_none.add("Ann")
    table.wind("50h")
    table.wind("23h")
    assert "For Ann: The deadline has passed" in table.public


def test_players_are_told_when_a_game_begins_moves_and_ends(table):
    table.start()
    assert (
        f"You play Aster. The report is in the thread: {table.forum.thread}"
        in table.heard("Ann")[0]
    )
    table.write("Morgana", f"!set thread {table.other_thread}")
    assert table.other_thread in table.heard("Ann")[-1]
    assert table.public.count("Posts here no longer count") == 2
    assert "The game is over" in table.write("Morgana", "!end")
    assert "The game is over" in table.heard("Bob")[-1]


def test_seats_can_be_changed_until_a_rulebooks_secrets_differ(table):
    path = table.folder / "cove.toml"
    path.write_text(
        'title = "Cove"\n[sheet]\nheat = { start = 0, secret = true }\n[actions.wait]\n'
    )
    table.start(rules=str(path), seats=dict.fromkeys(["Gulls", "Eels", "Widows"], "open"))
    table.post("Bob", "I'll take the Eels")
    table.post("Bob", "can I be the Gulls instead")
    assert table.loaded().seats["Gulls"].account == "Bob"
    table.write("Morgana", "!adjust Widows heat +2: a head start")
    table.post("Bob", "switch me to the Widows")
    assert table.loaded().seats["Widows"].vacant
    table.write("Morgana", "!replace Eels with @Bob")
    assert [seat.account for seat in table.loaded().seats.values()] == [None, "Bob", None]


def test_a_sealed_game_never_repeats_orders_that_were_posted_by_mistake(table):
    table.start(sealed=True)
    table.post("Ann", "build 3 farms")
    assert "3 farm" not in table.public
    assert "orders are sealed" in table.heard("Ann")[-1]
    table.write("Ann", "pass")
    table.write("Bob", "pass")
    assert "orders for round 2 are due" in table.heard("Ann")[-1]
