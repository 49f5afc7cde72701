"""Starting games with no shell."""

from email import message_from_bytes, policy

import pytest

from pbp import config, rulebooks
from pbp.errors import Refusal
from pbp.store.models import Game
from tests.club import write
from tests.forums import boxes
from tests.forums.table import SEATS

NATION = rulebooks.ruleset().starters()["nation"]


def games():
    return [game.name for game in Game.select()]


def ask(table, words="", who="Morgana"):
    request = f"!new Four Islands called isles in {table.forum.thread}\n{words}"
    return table.write(who, request, subject="A game")


@pytest.mark.parametrize("engine", [boxes.PhpBB, boxes.MyBB, boxes.Smf])
def test_a_game_starts_only_after_a_yes_to_what_was_shown(open_table, engine):
    table = open_table(engine)
    table.forum.say("Ann", "build 4 farms")
    shown = ask(table, "A turn every 3 days, balanced. @Ann plays Aster. Three bots.")
    assert "3 days after each report" in shown
    assert "Aster (@Ann), Brine (a bot)" in shown
    assert "House rule" in shown
    assert games() == []
    assert table.public == ""
    assert "you are its moderator" in table.answer("Morgana", "Yes please!")
    table.run()
    assert (table.show()["status"], table.show()["round"]) == ("playing", 1)
    assert table.orders("Aster") == table.questions("Aster") == []
    table.post("Ann", "build 1 farm")
    assert table.orders("Aster", round=1) == ["build 1 farm"]
    assert "has extended" in table.answer("Morgana", "!extend 1d")


def test_a_correction_is_shown_and_needs_its_own_yes(table):
    ask(table)
    first = table.forum.messages_to("Morgana")[-1]
    shown = table.answer("Morgana", "Yes, but make it Fridays at 6pm Berlin time, secret orders")
    assert "every Friday at 18:00" in shown
    assert "answered already" in table.answer("Morgana", "yes", to=first)
    assert games() == []
    table.answer("Morgana", "yes", to=table.forum.messages_to("Morgana")[-2])
    settings = table.loaded().settings
    assert (settings.timezone, settings.sealed) == ("Europe/Berlin", True)


def test_what_is_missing_is_asked_for(table):
    assert "Which rules" in table.write("Morgana", "!new")
    assert "Which thread" in table.answer("Morgana", "Lerth")
    assert "needs more" in table.answer("Morgana", "yes")
    assert "Hork Empire (open)" in table.write("Morgana", table.forum.thread, subject="here")
    table.write("Morgana", "yes", subject="go")
    assert games() == ["lerth"]


def test_words_that_were_not_understood_are_named(table):
    assert 'left it out: - "dragons should be cheaper"' in ask(table, "dragons should be cheaper")


def test_a_no_starts_nothing(table):
    ask(table)
    assert "started nothing" in table.answer("Morgana", "no thanks")
    table.answer("Morgana", "yes", to=table.forum.messages_to("Morgana")[0])
    assert games() == []


@pytest.mark.parametrize("shape", ["[code]{}[/code]", "{}"])
def test_a_rulebook_is_pasted(table, shape):
    words = f"!new in {table.forum.thread}\nSeats: Elves, Dwarves, Orcs (bot). 8 rounds\n"
    shown = table.write("Morgana", words + shape.format(NATION))
    assert "The River Realms, in 8 rounds" in shown
    assert "Elves (open), Dwarves (open), Orcs (a bot)" in shown
    assert "not understand" not in shown
    table.answer("Morgana", "yes")
    assert games() == ["the-river-realms"]


def test_a_mistake_in_a_rulebook_is_named_and_can_be_mended(table):
    broken = NATION.replace("cost = { gold = 9 }", "cost = { glod = 9 }")
    assert "glod" in table.write("Morgana", f"!new {table.forum.thread}\n[code]{broken}[/code]")
    assert "Shall I start" in table.answer("Morgana", f"[code]{NATION}[/code]")


def test_the_next_game_takes_the_same_players_in_the_same_thread(table):
    ask(table, "Seats: Aster (@Ann), Brine (@Bob), two bots")
    table.answer("Morgana", "yes")
    table.post("Ann", "build 4 farms")
    again = f"!new Four Islands in {table.forum.thread}&f=2, same players as last time"
    assert "Another game is running" in table.write("Morgana", again)
    table.write("Morgana", "!end", subject="isles")
    again = "!new Four Islands in the same thread, with the same gang"
    assert "Aster (@Ann), Brine (@Bob), Cinder (a bot)" in table.write("Morgana", again)
    table.answer("Morgana", "yes")
    table.run()
    assert table.orders("Aster", "four-islands") == []
    table.write("Ann", "build 1 farm")
    assert table.orders("Aster", "four-islands") == ["build 1 farm"]


def test_only_an_organiser_starts_a_game(table):
    assert "Shall I start" not in ask(table, who="Eve")
    ask(table)
    table.answer("Eve", "yes", to=table.forum.messages_to("Morgana")[-1])
    assert games() == []


@pytest.mark.parametrize(
    "thread", ["http://127.0.0.1:1/viewtopic.php?t=7", "{url}../x/viewtopic.php?t=7", "http://[x"]
)
def test_only_on_a_configured_board(table, thread):
    words = f"!new Four Islands {thread.format(url=table.forum.url)}"
    assert "The thread must be on" in table.write("Morgana", words)


def test_only_up_to_the_stated_number(table):
    table.configure('organisers = ["@morgana"]\ngames_per_organiser = 1')
    ask(table)
    first = table.forum.messages_to("Morgana")[-1]
    table.write("Morgana", f"!new Lerth {table.other_thread}")
    table.answer("Morgana", "yes")
    assert "can run 1 at a time" in table.answer("Morgana", "yes", to=first)
    assert games() == ["lerth"]


@pytest.mark.parametrize(
    "words",
    [
        "{path}",
        "rules: {path}",
        "Lerth, map = @{path}",
        '[code]price_list = "{csv}"\n{book}[/code]',
    ],
)
def test_no_request_reads_a_file_on_the_host(table, words):
    path, csv = table.folder / "own.toml", table.folder / "prices.csv"
    path.write_text(NATION.replace("The River Realms", "Hidden Treasure"))
    csv.write_text("name,gold\nhidden treasure,3\n")
    request = words.format(path=path, csv=csv, book=NATION)
    answer = table.write("Morgana", f"!new {table.forum.thread}\n{request}")
    answer += table.answer("Morgana", "yes")
    assert "hidden treasure" not in (answer + table.public).lower()


@pytest.fixture
def office(club):
    club.path.write_text('organisers = ["gm@example.org"]\n' + club.path.read_text())
    club.open()
    return club


def test_by_mail_with_an_attached_rulebook(office):
    mail = message_from_bytes(
        write("gm", "!new\nPlayers: ann@example.org, a bot"), policy=policy.SMTP
    )
    mail.add_attachment(NATION.encode(), "application", "octet-stream", filename="realms.toml")
    [shown] = office.send(mail.as_bytes())
    assert "Albion (ann@example.org)" in shown.words
    assert office.send(mail.as_bytes()) == []
    sent = office.reply("gm", "yes\n\nMorgana")
    assert {one.to for one in sent} == {"gm@example.org", "ann@example.org"}
    assert games() == ["the-river-realms"]


def test_an_organiser_who_plays_gives_orders_in_reply_to_any_mail(office):
    [shown] = office.send(write("gm", "!new Four Islands called isles\nI play too, three bots"))
    *_, started = office.reply("gm", "yes")
    assert "Your game has started" in started.subject
    office.reply("gm", "build 2 farms")
    assert office.orders("Aster", round=1) == ["build 2 farm"]

    for old, farms in ((started, 1), (shown, 3)):
        number = office.show()["round"]
        [question] = office.reply("gm", f"build {farms} farms\n!ready", to=old)
        assert f"build {farms} farm" in question.words and not office.orders("Aster")
        office.reply("gm", "yes")
        assert office.orders("Aster", round=number) == [f"build {farms} farm"]


def test_a_mail_in_an_organisers_name_starts_nothing_without_the_key(office):
    [shown] = office.send(write("gm+forged@example.org", "!new Four Islands"))
    assert shown.to == "gm@example.org"
    office.send(write("gm", "yes", subject="Re: Shall I start this game?"))
    office.reply("eve", "yes", to=shown)
    assert games() == []
    answers = [office.send(write("gm", f"!new Lerth called n{n}")) for n in range(12)]
    assert sum(map(len, answers)) == 9


@pytest.mark.parametrize(
    ("organisers", "boards", "says"),
    [
        ('["Morgana"]', ["phpbb"], "not a mail address"),
        ('["@Morgana"]', ["discourse"], "give their mail address"),
        ('["@Morgana"]', ["phpbb", "smf"], '"@Morgana on phpbb"'),
        ('["gm@example.org"]', ["phpbb"], r"needs \[mail\]"),
    ],
)
def test_an_organiser_who_could_not_write_is_an_error(tmp_path, organisers, boards, says):
    login = 'url = "http://board.invalid/"\nuser = "Judge"\npassword_file = "password"'
    sections = [f'[forums.{engine}]\nengine = "{engine}"\n{login}' for engine in boards]
    (tmp_path / "pbp.toml").write_text("\n".join([f"organisers = {organisers}", *sections]))
    with pytest.raises(Refusal, match=says):
        config.load(tmp_path / "pbp.toml")


def test_an_unanswered_request_swallows_no_orders(table):
    table.start("reef", seats=SEATS | {"Aster": "@Morgana"}, thread=table.other_thread)
    ask(table)
    table.write("Morgana", "build 2 farms")
    assert table.orders("Aster", "reef") == ["build 2 farm"]


@pytest.mark.parametrize("page", ["viewtopic.php?p=118#p118", "index.php"])
def test_a_thread_is_named_by_its_own_address(table, page):
    answer = table.write("Morgana", f"!new Lerth {table.forum.url}{page}")
    assert "not the address of a thread" in answer


def test_a_game_that_is_over_cannot_reopen_in_its_successors_thread(table):
    table.start("reef")
    table.host("close round 1", "reef")
    table.run()
    table.host("end", "reef")
    table.start()
    with pytest.raises(Refusal, match="Another game is running"):
        table.host("undo round 1", "reef")


def test_an_organiser_in_no_game_may_leave_the_command_out(table):
    assert "Shall I start" in table.write("Morgana", f"Can we play Lerth in {table.forum.thread}?")


def test_the_same_players_can_be_joined_by_a_bot(table):
    table.write("Morgana", f"!new nation {table.forum.thread}, players: @Ann, @Bob, @Cy")
    table.answer("Morgana", "yes")
    table.answer("Morgana", "!end")
    shown = table.write("Morgana", "!new Four Islands, same thread, same three people and one bot")
    assert "Cinder (@Cy), Dusk (a bot)" in shown
