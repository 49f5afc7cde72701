"""Games in a thread, over HTTP. Every `club.run()` is a restart, with a new session."""

import asyncio

import pytest

from pbp import rulesets
from pbp.channels.forums import open_board
from pbp.daemon.database_thread import DatabaseThread
from pbp.daemon.forums import ForumRoute
from pbp.daemon.service import work
from pbp.judge.inbound import readings
from pbp.judge.model.settings import Settings
from pbp.judge.seats import starting
from pbp.messages import ThreadView
from tests.club import address
from tests.forums import boards
from tests.forums.server import Answer

pytestmark = pytest.mark.usefixtures("no_waiting")
PLAYERS = [("Aster", "@Ann"), ("Brine", "@O'Dell & Sons"), ("Cinder", "bot"), ("Dusk", "bot")]
ANN, DELL = "Ann", "O'Dell & Sons"


@pytest.fixture
def forum(club, serve):
    return serve(boards.PhpBB, lambda: club.now)


def start(
    club, forum, players=PLAYERS, password=boards.PASSWORD, engine=None, name="isles", **rest
):
    """As `pbp game new`, followed by a run."""
    login = 'user = "Judge"\npassword_file = "password"\nprivate_messages = false\n' * bool(
        password
    )
    (club.folder / "password").write_text(password or "")
    board = f'[forums.board]\nengine = "{engine or forum.engine}"\nurl = "{forum.url}"\n{login}'
    club.path.write_text(club.path.read_text().partition("[forums.board]")[0] + board)
    club.open()
    url = forum.url + "app.php/feed/topic/7" if engine == "feed" else forum.thread

    async def look():
        guest = open_board(club.context.config.forums["board"])
        try:
            return await guest.read(url, None)
        finally:
            await guest.close()

    rules = rulesets.configure("four-islands", None, rest.pop("options", {}))
    plan = starting.Plan(
        name,
        rules,
        players,
        {},
        moderator=[address("mod"), "@Keeper"],
        thread=url,
        settings=Settings(**rest),
        seed="seed",
    )
    starting.create(club.context, plan, None if forum.private else asyncio.run(look()))
    return club.run()


def reports(club, forum):
    """How often the report that opens the present round is in the thread."""
    return sum(f"pbp-ref-{club.loaded().round.mark}" in text for text in forum.judged)


def said(forum):
    """The judge's messages, but for the status post."""
    return [text for text in forum.judged if not text.startswith("[b][u]Status")]


def mail_to(who, mails):
    return "\n".join(mail.text for mail in mails if mail.to == address(who))


@pytest.mark.parametrize("engine", [boards.PhpBB, boards.MyBB, boards.Smf])
def test_a_whole_game(club, serve, engine):
    forum = serve(engine, lambda: club.now)
    forum.flood = 5
    forum.say(ANN, "build 4 farms")
    start(club, forum, options={"round_limit": 4})
    club.wind("1m")  # The opening has waited out the flood control after the status post.
    assert club.orders("Aster") == []
    forum.before_reply = lambda: forum.say("Lurker", "Aster here.\nbuild 3 farms")
    for number in range(1, 5):
        assert club.show()["round"] == number
        club.now += 60 * (number != 2)  # The second report runs into flood control.
        forum.hangs_up = lambda request, lost=number == 3: lost and "message" in request.fields
        forum.say(ANN, "The tide turns.\n[code]\nbuild 1 farm\n[/code]")
        forum.say(DELL, "[quote]build 1 farm[/quote]\npass")
        club.run()
        if number in (2, 3):
            assert bool(club.failures) == (number == 3)
            assert reports(club, forum) == (number == 3)
            club.wind("1m")
            club.now += 60
    club.wind("1m")
    assert club.show()["finished"] and not club.failures
    assert len(said(forum)) == 5 and "the game is over" in forum.judged[0]
    assert (club.verify().faults, club.verify().replayed) == ([], 4)


def test_edits_and_deletions_count_until_the_close(club, forum):
    start(club, forum)
    first = forum.say(ANN, "build 1 farm")
    club.run()
    for n in range(20):
        forum.say("Lurker", f"Post {n} pushes it out of the feed.")
    first.text = "build 2 farms"
    second = forum.say(ANN, "also breed")
    club.run()
    assert club.orders("Aster") == ["build 2 farm", "breed"]
    assert len(said(forum)) == 1
    forum.posts.remove(second)
    club.run()
    assert club.orders("Aster") == ["build 2 farm"]
    assert "deleted" in forum.judged[-1]
    last = forum.say(DELL, "pass")
    club.run()
    last.text = "breed"
    club.run()
    assert (club.show()["round"], club.orders("Brine")) == (2, [])
    assert "round that has closed" in forum.judged[-1]


def test_doubts_are_gathered_in_one_reply(club, forum):
    start(club, forum)
    forum.say(ANN, "Orders:\nbuild 2 frams [/b][/list]\nbuild 1 zeppelin")
    forum.say(DELL, "We shall attack Aster at dawn!")
    club.run()
    club.run()
    assert len(said(forum)) == 2
    assert "zeppelin" in said(forum)[1] and "attack aster" in said(forum)[1]
    assert said(forum)[1].count("[/list]") == said(forum)[1].count("[list]")
    forum.say(DELL, "yes")
    club.run()
    assert club.orders("Brine")[0].startswith("attack aster")


@pytest.mark.parametrize("engine", [boards.PhpBB, boards.MyBB, boards.Smf])
def test_a_yes_below_the_question_confirms_it(club, serve, engine):
    forum = serve(engine, lambda: club.now)
    start(club, forum)
    forum.say(ANN, "Tonight we ally with Brine.")
    club.wind("1m")
    forum.say(ANN, "yes")
    club.wind("1m")
    assert club.orders("Aster") == ["ally brine"]


@pytest.mark.parametrize("engine", ["phpbb", "feed"])
def test_without_a_login_a_yes_counts_once_the_question_is_pasted(club, forum, engine):
    def paste_the_latest():
        forum.say("Keeper", max((club.folder / "reports/isles").glob("*.bbcode")).read_text())

    start(club, forum, password=None, engine=engine)
    paste_the_latest()
    for text in ("Tonight we ally with Brine.", "yes"):
        forum.say(ANN, text)
        club.run()
    assert club.orders("Aster") == []
    paste_the_latest()
    forum.say(ANN, "yes")
    club.run()
    assert club.orders("Aster") == ["ally brine"]


def test_the_account_is_the_author(club, forum):
    start(club, forum)
    post = forum.say(ANN, "breed")
    club.run()
    post.author, forum.accounts["Anna"] = "Anna", forum.accounts.pop(ANN)
    forum.say(ANN, "build 3 farms")
    forum.say("Anna", "also build 1 farm")
    club.run()
    assert club.orders("Aster") == ["breed", "build 1 farm"]


def test_what_was_there_before_the_game_is_no_order_whatever_its_date(club, forum):
    forum.say(ANN, "breed").at += 600
    start(club, forum)
    assert club.orders("Aster") == []


def test_text_merged_into_an_older_post_is_a_new_post(club, serve):
    forum = serve(boards.MyBB, lambda: club.now)
    start(club, forum)
    forum.say(ANN, "breed")
    club.run()
    forum.say(ANN, "build 1 farm")
    club.run()
    assert club.orders("Aster") == ["build 1 farm"]
    assert "Dropped" in forum.judged[-1]


def test_undated_posts_in_a_private_thread_are_asked_about(club, serve):
    forum = serve(boards.Smf, lambda: club.now)
    forum.private = True
    forum.say(ANN, "breed\n!away until 2027-02-01")
    start(club, forum)
    assert club.orders("Aster") == [] and not club.loaded().seats["Aster"].away_until
    forum.say(ANN, "yes")
    club.run()
    assert club.orders("Aster") == ["breed"]


@pytest.mark.parametrize("engine", ["phpbb", "feed"])
def test_without_a_login_the_moderator_pastes(club, forum, engine):
    def paste(after=""):
        report = sorted((club.folder / "reports/isles").glob("*-round-*.bbcode"))[-1]
        forum.say("Keeper", report.read_text() + after)

    assert "paste" in mail_to("mod", start(club, forum, password=None, engine=engine))
    paste()
    forum.say(ANN, "breed")
    forum.say(DELL, "pass")
    club.run()
    assert "To paste: Round 1 results" in club.last("mod").subject
    forum.say(ANN, "build 1 farm")
    paste()
    forum.say(DELL, "breed")
    club.run()
    assert (club.orders("Aster"), club.orders("Brine")) == ([], ["breed"])
    assert "before round 2 was opened" in club.last("mod").text
    assert all(request.method == "GET" for request in forum.requests)


def test_orders_beside_a_pasted_report_are_not_lost(club, forum):
    start(club, forum)
    forum.say(DELL, said(forum)[0])
    forum.say(ANN, "breed\n\n" + said(forum)[0])
    club.run()
    assert (club.orders("Aster"), club.orders("Brine")) == (["breed"], [])
    assert len(said(forum)) == 1


def test_a_feed_warns_of_posts_out_of_sight_and_guesses_at_no_code_box(club, forum):
    start(club, forum, password=None, engine="feed")
    forum.say(DELL, "breed")
    club.run()
    for n in range(16):
        forum.say("Lurker", f"chat {n}")
    forum.say(ANN, "[code]build 1 farm\nbreed[/code]")
    told = mail_to("mod", club.run())
    assert "may have missed" in told and "line breaks" in told
    assert (club.orders("Aster"), club.orders("Brine")) == ([], ["breed"])


def test_a_seat_may_use_both_mail_and_thread(club, forum):
    start(club, forum, [*PLAYERS, ("Aster", address("Aster"))])
    club.reply("Aster", "build 2 farms")
    forum.say(ANN, "also breed\nbuild 1 zeppelin")
    assert "zeppelin" in mail_to("Aster", club.run())
    assert club.orders("Aster") == ["build 2 farm", "breed"]
    assert len(said(forum)) == 1


def test_a_sealed_game_takes_orders_by_mail_and_publishes_in_the_thread(club, forum):
    by_mail = [(seat, address(seat)) for seat, _ in PLAYERS[:2]]
    start(club, forum, PLAYERS + by_mail, sealed=True)
    forum.say(ANN, "breed")
    club.run()
    assert club.orders("Aster") == [] and "sealed" in forum.judged[-1]
    club.play(Aster="build 2 farms")
    assert (club.show()["round"], reports(club, forum)) == (2, 1)


def test_an_unreachable_board_delays_the_deadline(club, forum):
    start(club, forum, deadline="1d", missed="pass")
    forum.interfere = lambda _: Answer("down", 502)
    club.wind("1h")
    club.wind("3d")
    assert club.failures and club.show()["round"] == 1
    forum.interfere = lambda _: None
    club.wind("1h")
    assert club.show()["round"] == 1 and club.loaded().round.deadline > club.now
    assert "cut off" in forum.judged[-1]


def test_retry_after_binds_every_game_on_the_board(club, forum):
    start(club, forum)
    forum.thread += "0"
    start(club, forum, name="second")
    forum.interfere = lambda _: Answer("", 429, {"Retry-After": "600"})
    forum.requests.clear()
    club.run()
    club.wind("5m")
    assert len(forum.requests) == 1
    forum.interfere = lambda _: None
    club.wind("6m")
    assert not club.failures


def test_a_daemon_keeps_to_the_interval_and_backs_off(club, forum):
    start(club, forum)

    async def polls(seconds):
        worker = DatabaseThread(club.context, lambda: club.now)
        route = ForumRoute(worker)
        forum.requests.clear()
        for _ in range(seconds // 30):
            club.now += 30
            await work(worker, [route])
        await route.close()
        await worker.close()
        return len(forum.requests)

    assert asyncio.run(polls(240)) == 0
    assert asyncio.run(polls(60)) == 1
    forum.interfere = lambda _: Answer("down", 502)
    assert asyncio.run(polls(1800)) < 15


def test_a_locked_thread_is_told_to_the_moderator_and_stops_the_clock(club, forum):
    forum.locked = True
    assert "locked" in mail_to("mod", start(club, forum, deadline="1d", missed="pass"))
    assert not mail_to("mod", club.wind("3d"))
    forum.locked = False
    club.wind("2h")
    assert (reports(club, forum), club.show()["round"]) == (1, 1)
    assert club.loaded().round.deadline > club.now


def test_a_post_held_for_approval_is_told_and_not_repeated(club, forum):
    forum.moderated = True
    assert "approval" in mail_to("mod", start(club, forum))
    club.wind("3h")
    assert len(said(forum)) == 1


def test_a_wrong_password_is_not_tried_again_until_it_changes(club, forum):
    assert "did not let Judge in" in mail_to("host", start(club, forum, password="wrong"))
    forum.say(ANN, "breed")
    club.wind("1h")
    club.wind("1h")
    assert (forum.wrong_passwords, club.orders("Aster")) == (1, ["breed"])
    (club.folder / "password").write_text(boards.PASSWORD)
    club.run()
    assert reports(club, forum) == 1


def test_a_slow_reading_does_not_undo_a_later_one(club, forum):
    start(club, forum)
    began = club.now
    forum.say(ANN, "breed")
    club.run()
    readings.store(club.context, club.loaded().row, ThreadView([], True), 0, began)
    assert [outcome for _, outcome in readings.account_of(club.loaded().row, 0)][-1] == "breed"
