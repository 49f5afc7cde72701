"""What the author of a mail hears, and how long the round waits for them."""

import pytest

from pbp.channels.maildir import MaildirSender
from pbp.judge.messages import sending
from pbp.messages import Undeliverable
from pbp.store.models import Outbox
from pbp_rules.four_islands import FourIslands
from tests.club import address, write

ATTACK = "We attack Cinder by swimming!"


def test_every_mail_without_an_order_is_answered(game):
    for text in ("What fun!", "Still thinking.", "Hello?", "Anyone there?", "Well then."):
        [answer] = game.reply("Aster", text)
        assert "I found no orders" in answer.text
    assert "Aster" in game.show()["waiting_for"]


def test_the_third_like_mail_without_an_order_is_not_answered_and_renews_no_hold(game):
    game.play(Dusk="gather\nbuild 1 ticket")
    assert [len(game.reply("Dusk", "Build 1 ticket")) for _ in range(2)] == [1, 1]
    game.wind("20m")
    assert game.reply("Dusk", "Build 1 ticket") == []
    game.wind("11m")
    assert game.show()["round"] == 2


@pytest.mark.parametrize("text", ["gather", "!status"])
def test_orders_and_commands_are_answered_however_often_they_repeat(game, text):
    assert [len(game.reply("Aster", text)) for _ in range(4)] == [1] * 4


def test_a_question_is_sent_after_forty_replies_in_a_day(game):
    opening = game.last("Aster")
    for n in range(45):
        game.deliver(write("Aster", f"Thought number {n}.", opening))
    assert len(game.run()) == 45
    assert "Did you mean" in game.reply("Aster", ATTACK)[0].text


def test_forged_mail_cannot_use_up_a_players_replies(game, monkeypatch):
    monkeypatch.setattr(sending, "MOST_REPLIES_A_DAY", 3)
    opening = game.last("Aster")
    answered = [len(game.send(write("Aster", f"build {n} farms"))) for n in range(1, 6)]
    assert answered == [1, 1, 1, 0, 0]
    assert "Did you mean" in game.reply("Aster", ATTACK, to=opening)[0].text


def over_the_limit(game, monkeypatch):
    monkeypatch.setattr(sending, "MOST_REPLIES_A_DAY", 1)
    game.reply("Aster", "gather")
    game.reply("Aster", ATTACK)


def bounced(game, monkeypatch):
    [question] = game.reply("Aster", f"gather\n\n{ATTACK}")
    game.send(b"From: MAILER-DAEMON@example.org\n\nAction: failed\n\n" + question.raw)


def refused_by_the_server(game, monkeypatch):
    async def refuse(self, letter):
        if letter.to == address("Aster"):
            raise Undeliverable("550 No such user", final=True)
        await send(self, letter)

    with monkeypatch.context() as patch:
        send = MaildirSender.send
        patch.setattr(MaildirSender, "send", refuse)
        game.reply("Aster", f"gather\n\n{ATTACK}")
    assert Outbox.select().where(Outbox.status == "failed").count() == 1


@pytest.mark.parametrize("lose", [over_the_limit, bounced, refused_by_the_server])
def test_an_undelivered_question_lapses_only_at_the_deadline(game, monkeypatch, lose):
    lose(game, monkeypatch)
    game.play()
    game.wind("6d")
    told = [mail for mail in game.received if "did not reach Aster" in mail.subject]
    assert [mail.to for mail in told] == [address("mod")]
    assert "attack" not in told[0].text
    assert (game.show()["round"], game.questions("Aster")) == (1, ["attack cinder by swimming"])
    game.wind("1d1h")
    assert game.orders("Aster", round=1) == ["gather"]


def test_a_lost_question_that_is_asked_again_holds_the_round_as_any_other(game, monkeypatch):
    bounced(game, monkeypatch)
    game.play()
    assert "Did you mean" in game.reply("Aster", "!preview")[0].text
    game.wind("31m")
    assert game.show()["round"] == 2


@pytest.mark.parametrize(
    "post",
    [
        "build 90 farms",
        "gather\nbuild 1 boat (next turn)",
        "The drums beat all night.\n\nOrders:\nattack brine by swimming",
        f"gather\n\n{ATTACK}",
    ],
    ids=["known to fail", "left as story", "irreversible", "in question"],
)
def test_the_last_post_holds_the_round_until_ready(game, post):
    game.play(Dusk=post)
    assert game.show()["round"] == 1
    assert 'write "!ready"' in game.last("Dusk").text
    game.reply("Dusk", "!ready")
    assert game.show()["round"] == 2


def test_an_irreversible_order_with_nothing_but_a_sheet_holds_nothing(game):
    game.play(Dusk="attack brine by swimming\n\nPeople: 100\nFood: 100\nTech: 100")
    assert game.show()["round"] == 2


def test_adding_an_order_does_not_end_the_wait_for_a_refused_line(game):
    game.play(Dusk="gather\nbuild 2 castles")
    assert "The round will wait" in game.reply("Dusk", "also breed")[0].text
    assert game.show()["round"] == 1


def test_a_receipt_leads_with_what_needs_a_look(game):
    [receipt] = game.reply("Aster", f"gather\nbuild 2 castles\n\n{ATTACK}")
    parts = ("Did you mean to order", "Not understood", "- gather")
    assert sorted(parts, key=receipt.text.index) == list(parts)


def test_each_new_mail_is_answered_and_the_yes_is_for_the_latest(game):
    [first] = game.send(write("Aster", "build 2 farms"))
    [second] = game.send(write("Aster", "gather"))
    assert "\n- gather\n" in second.text and "Dropped: build 2 farm." in second.text
    [again] = game.reply("Aster", "yes", to=first)
    assert game.orders("Aster") == []
    game.reply("Aster", "yes", to=again)
    assert game.orders("Aster") == ["gather"]
    assert "no open question" in game.reply("Aster", "yes", to=second)[0].text


def test_a_new_mail_that_adds_is_held_with_the_one_before(game):
    game.send(write("Aster", "build 2 farms"))
    game.send(write("Aster", "also gather"))
    game.reply("Aster", "yes")
    assert game.orders("Aster") == ["build 2 farm", "gather"]


@pytest.mark.parametrize(
    ("text", "said"), [("build 3 statuettes", "statuettes"), ("Hello!", "I found no orders")]
)
def test_a_new_mail_that_gives_no_order_is_answered(game, text, said):
    [answer] = game.send(write("Aster", text))
    assert said in answer.text and "Reply yes" not in answer.text


def test_a_reply_that_adds_to_a_held_mail_asks_about_it_again(game):
    game.send(write("Aster", "build 2 farms\nbreed"))
    game.reply("Aster", "also gather")
    assert (game.orders("Aster"), game.questions("Aster")) == (
        ["gather"],
        ["build 2 farm", "breed"],
    )
    game.reply("Aster", "yes")
    assert game.orders("Aster") == ["gather", "build 2 farm", "breed"]


def test_a_new_mail_that_clears_empties_the_one_before(game):
    game.send(write("Aster", "build 2 farms"))
    game.send(write("Aster", "!clear"))
    game.reply("Aster", "yes")
    assert game.orders("Aster") == []


def test_the_report_names_a_new_mail_that_was_never_confirmed(game):
    game.reply("Aster", "gather")
    [question] = game.send(write("Aster", "build 2 farms"))
    assert "does not wait" in question.text
    game.play()
    assert "the mail that I held" in game.last("Aster").text


def test_a_no_to_the_same_question_takes_back_a_yes(game):
    [question] = game.reply("Aster", f"gather\n\n{ATTACK}")
    game.reply("Aster", "yes")
    [receipt] = game.reply("Aster", "no", to=question)
    assert "Dropped: attack cinder" in receipt.text
    assert (game.orders("Aster"), game.questions("Aster")) == (["gather"], [])


def test_new_standing_orders_name_those_that_they_end(game):
    game.reply("Aster", "!every round: gather, breed")
    assert "No longer every round: breed." in game.reply("Aster", "!every round: gather")[0].text


def test_a_no_drops_the_held_mail(game):
    [question] = game.send(write("Aster", "gather"))
    assert "nothing has changed" in game.reply("Aster", "no")[0].text
    game.reply("Aster", "yes", to=question)
    assert game.orders("Aster") == []


def test_a_new_mail_is_asked_about_in_the_game_whose_orders_it_has(club):
    club.new("duel", "arps", ["Aster", "Brine"])
    club.new()
    [question] = club.send(write("Aster", "build 2 farms"))
    assert question.subject.startswith("[isles]")


def test_orders_that_come_at_the_wrong_time_are_named(club):
    club.new(moderator="mod", review=True)
    club.play()
    [answer] = club.reply("Aster", "build 2 farms\nbuild 1 zeppelin")
    assert all(part in answer.text for part in ("yet to release", "build 2 farm", "zeppelin"))


def test_every_mail_that_raises_gets_an_apology(game, monkeypatch):
    monkeypatch.setattr(FourIslands, "preview", None)
    for text in ("gather", "breed"):
        game.reply("Aster", text, to=game.received[0])
    assert sum("I am sorry" in mail.text for mail in game.received) == 2
