"""What the judge's mail explains to someone who has not read the manual."""

from pbp.judge.messages.wording import with_full_stop

ANSWER = "Tell Aster it is about evens."


def test_a_moderators_words_go_to_a_player_only_after_a_plain_yes(game):
    [offer] = game.reply("mod", ANSWER)
    assert "Shall I send these to Aster alone" in offer.words and "your turn" not in offer.words
    [again] = game.reply("mod", "ok")
    assert "Reply yes or no" in again.words
    assert [mail.to for mail in game.reply("mod", "yes") if ANSWER in mail.words] == [
        "aster@example.org",
        "mod@example.org",
    ]


def test_a_moderators_reply_is_offered_to_whoever_asked_unless_it_names_another(game):
    game.reply("Brine", "!ask May I?")
    question = game.last("mod")
    assert "to Brine alone" in game.reply("mod", "Yes, you may.")[0].words
    assert "nothing has changed" in game.reply("mod", "no")[0].words
    [answer] = game.reply("mod", ANSWER, to=question)
    assert "passed no words on" in answer.words and '"!press SEAT: TEXT"' in answer.words
    assert "Shall I" not in answer.words and "your turn" not in answer.words


def test_only_the_opening_mail_explains_itself_and_the_moderators_role(game):
    opening, moderators = game.last("Aster").words, game.last("mod").words
    assert "You are the moderator" in moderators and "You are the moderator" not in opening
    explanations = ('the "pbp-" lines', "The attachment is")
    assert all(text in opening for text in explanations)
    assert '"pbp-"' not in game.loaded().round.report
    game.host("close round 1")
    reports = " ".join(mail.words for mail in game.run())
    assert "Round 2 is open" in reports
    assert not any(text in reports for text in (*explanations, "You are the moderator"))


def test_while_others_are_awaited_the_wait_is_the_least_that_is_left(game):
    [receipt] = game.reply("Aster", "gather\nTonight we attack Brine by swimming.")
    assert "until the round closes, and it will wait at least 30 minutes" in receipt.words
    game.wind("20m")
    assert "at least 10 minutes" in game.reply("Aster", "!preview")[0].words


def test_a_sheet_without_orders_has_the_reason_for_its_change(game):
    assert "earns the booster Famine" in game.reply("Aster", "!preview")[0].words


def test_a_dropped_order_ends_in_one_full_stop(open_realms):
    open_realms.reply("Albion", "project: The stairs creak.")
    lines = open_realms.reply("Albion", "!clear")[0].text.split("\n")
    assert next(line for line in lines if line.startswith("Dropped:")).endswith("stairs creak.")
    assert [with_full_stop(text) for text in ("a", "a.", "a!")] == ["a.", "a.", "a!"]
