"""`!amend`: a new rulebook for a game under way."""

from email import message_from_bytes, policy

import pytest

from tests.club import address, write
from tests.rulebook.books import CALM_MARCHES

DEARER = CALM_MARCHES.replace("cost = { gold = 4 }", "cost = { gold = 9 }")
WITH_FAITH = CALM_MARCHES.replace("land = 2\n", "land = 2\nfaith = 3\n")
NO_SPIES = CALM_MARCHES.replace("spies = {", "# {")
PLAIN = "[sheet]\ngold = 5\n"


def amend(club, book=None, text="!amend", who="gm", is_a_reply=True, **files):
    raw = write(who, text, club.last(who) if is_a_reply else None)
    mail = message_from_bytes(raw, policy=policy.SMTP)
    for name, content in ({"book_toml": book} if book else files).items():
        mail.add_attachment(content, subtype="plain", filename=name.replace("_", "."))
    return club.send(mail.as_bytes())


def gold_after_an_army(club):
    before = club.show()["sheets"]["Albion"]
    club.play(Albion="recruit 1 army")
    after = club.show()["sheets"]["Albion"]
    return after["gold"] - before["gold"] - after["income"] + after["army"]


def test_everyone_is_told_what_will_change_and_it_does_from_the_next_round(start):
    club = start()
    sent = amend(club, DEARER)
    assert {mail.to for mail in sent} == set(map(address, ["gm", "Albion", "Bryn"]))
    for mail in sent:
        assert "Army costs 9 Gold (was 4)." in mail.words
        assert "from round 2 on" in mail.words and "market" not in mail.words
    assert [gold_after_an_army(club), gold_after_an_army(club)] == [-4, -9]
    assert club.verify().faults == []


def test_a_new_key_starts_for_everyone(start):
    club = start()
    amend(club, book_toml_txt=WITH_FAITH)
    club.play()
    assert "Faith: 3" in club.last("Bryn").words
    club.host("adjust Bryn faith +1: a miracle")
    club.play()
    assert club.show()["sheets"]["Bryn"]["faith"] == 4 and club.verify().faults == []


@pytest.mark.parametrize(
    ("answer", "is_kept"), [("yes", False), ("!amend confirm", False), ("no", True)]
)
def test_what_would_be_lost_needs_a_yes(start, answer, is_kept):
    club = start()
    [question] = amend(club, NO_SPIES)
    assert "Every seat will lose its Spies" in question.words
    club.reply("gm", answer)
    club.play()
    assert ("spies" in club.show()["sheets"]["Albion"]) == is_kept
    club.play()
    assert club.verify().faults == []


def test_showing_a_secret_needs_a_yes(start):
    [question] = amend(start(), CALM_MARCHES.replace(", secret = true }", " }"))
    assert "Everyone will see each seat's Spies" in question.words


def test_the_old_file_takes_an_amendment_back(start):
    club = start()
    amend(club, DEARER)
    amend(club, CALM_MARCHES)
    assert [gold_after_an_army(club), gold_after_an_army(club)] == [-4, -4]


def test_under_review_it_applies_to_the_round_that_the_release_opens(start):
    club = start()
    club.play(Albion="project: A fair.")
    assert [mail.to for mail in amend(club, DEARER)] == [address("gm")]
    club.reply("gm", "1. Fine.\nAlbion: gold +1\n\n!release")
    assert "Army costs 9 Gold" in club.last("Bryn").words
    assert gold_after_an_army(club) == -9 and club.verify().faults == []


def test_under_review_a_covering_note_is_no_opening(start):
    club = start()
    club.play(Albion="project: A fair.")
    club.reply("gm", "A comet.\n\n1. Fine.")
    amend(club, DEARER, text="Some house rules, attached.\n!amend")
    club.reply("gm", "!release")
    report = club.last("Bryn").words
    assert "A comet." in report and "attached" not in report


def test_a_mail_that_is_held_keeps_its_file(start):
    club = start()
    [question] = amend(club, DEARER, is_a_reply=False)
    assert "cannot be sure" in question.words
    club.reply("gm", "yes")
    assert [gold_after_an_army(club), gold_after_an_army(club)] == [-4, -9]


@pytest.mark.parametrize("with_the_book", [True, False])
def test_a_price_list_comes_as_an_attachment(start, with_the_book):
    club = start(PLAIN)
    files = {"prices_csv": "name;cost gold\nhut;2"}
    if with_the_book:
        files["book_toml"] = 'things = "prices.csv"\n' + PLAIN
    amend(club, **files)
    club.play()
    club.play(Albion="build 2 huts")
    assert club.show()["sheets"]["Albion"] == {"gold": 1, "hut": 2}


def test_secrets_and_judged_actions_can_come_and_go(start):
    club = start(PLAIN)
    amend(club, PLAIN + "[actions.plot]\ntext = true\njudged = true\nsecret = true")
    club.play()
    club.play(Albion="plot: Poison.")
    club.reply("gm", "1. No.\n\n!release")
    amend(club, PLAIN)
    club.play()
    club.play()
    assert "Poison" not in club.reply("Bryn", "!history 2")[0].words
    club.host("end")
    assert club.verify().faults == [] and club.verify().replayed == 4


@pytest.mark.parametrize(
    ("book", "why"),
    [
        (CALM_MARCHES.replace("market < land", "markte < land"), "line 18 (things.market.needs)"),
        (CALM_MARCHES.replace("rounds = 12", "rounds = 1"), "must be at least"),
        (CALM_MARCHES + "[things.markets]", "Choose another name"),
        (CALM_MARCHES, "nothing has changed"),
        (CALM_MARCHES + "#" * 300_000, "256 KB"),
    ],
    ids=range(5),
)
def test_a_bad_rulebook_changes_nothing(start, book, why):
    club = start()
    [refusal] = amend(club, book)
    assert why in refusal.words and club.loaded().round.next_options is None


def test_a_message_names_no_file_on_the_host(start):
    club = start(PLAIN)
    path = club.folder / "prices.csv"
    path.write_text("name,cost gold\nhut,2")
    (club.folder / "new.toml").write_text(DEARER)
    assert "cannot name a file" in club.reply("gm", f"!amend @{club.folder}/new.toml")[0].words
    assert "Attach" in amend(club, f'things = "{path}"\n{PLAIN}')[0].words
    club.reply("gm", f"!set things {path}")
    assert club.loaded().round.next_options is None


def test_only_a_moderator_amends_and_only_a_rulebook(start, game):
    assert "has no rulebook file" in amend(game, DEARER, who="mod")[0].words
    assert "Only the moderator" in amend(game, DEARER, who="Aster")[0].words


def test_one_value_can_be_set_without_a_file(start):
    club = start()
    assert "Did you mean 'gold'" in club.reply("gm", "!set things.army.cost.glod 9")[0].words
    club.reply("gm", "!set things.army.cost.gold 9")
    assert [gold_after_an_army(club), gold_after_an_army(club)] == [-4, -9]


def test_a_file_without_the_command_is_pointed_out(start):
    club = start()
    [reply] = amend(club, DEARER, text="Here is the new rules file.")
    assert "I have not used your attachment" in reply.words
    assert club.loaded().round.next_options is None


@pytest.mark.parametrize(
    ("setting", "why"),
    [
        ("sheet.spies.secret false", "Everyone will see each seat's Spies."),
        ("things.amry.cost.gold 1", "did you mean 'army'?"),
    ],
)
def test_a_setting_cannot_do_what_an_amendment_would_ask_about(start, setting, why):
    [answer] = start().reply("gm", f"!set {setting}")
    assert why in answer.words


def test_two_amendments_under_review_show_no_secret_unasked(start):
    club = start()
    club.play(Albion="project: A fair.")
    amend(club, NO_SPIES)
    club.reply("gm", "yes")
    [question] = amend(club, CALM_MARCHES.replace("spies = {", "spies = 0 # {"))
    assert "Everyone will see each seat's Spies" in question.words


def test_a_number_past_a_new_limit_can_be_moved_towards_it(start):
    club = start(PLAIN)
    amend(club, "[sheet]\ngold = { start = 1, max = 2 }")
    club.play()
    club.reply("gm", "!adjust Albion gold -1: a tax")
    assert club.show()["sheets"]["Albion"]["gold"] == 4


@pytest.mark.parametrize("name", ["Castle", "Moderator", "We", "2"])
def test_a_new_seat_takes_no_name_that_means_something_else(start, name):
    club = start(PLAIN)
    amend(club, f"{PLAIN}[things.castle]\ncost.gold = 1")
    club.reply("gm", f"!seat {name} for {address('new')}")
    assert list(club.show()["sheets"]) == ["Albion", "Bryn"]
