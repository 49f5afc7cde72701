"""A host's own layout, from the configuration to what pbp doctor shows."""

import asyncio
import json

import pytest

from pbp import config
from pbp.channels.forums import open_board
from pbp.daemon.database_thread import DatabaseThread
from pbp.daemon.forums import ForumRoute
from pbp.errors import Refusal
from pbp.messages import ChannelError
from pbp.store import health
from tests.club import pbp
from tests.forums import boards
from tests.forums.public.homemade import LAYOUT, Homemade
from tests.forums.server import Answer

pytestmark = pytest.mark.usefixtures("no_waiting")
SEATS = {"Aster": "@Ann", "Brine": "@Bob", "Cinder": "bot", "Dusk": "bot"}


def section(url, engine="auto", more="", **layout):
    keys = "".join(f"{key} = {json.dumps(value)}\n" for key, value in layout.items())
    table = f"[forums.board.layout]\n{keys}" if layout else ""
    return f'[forums.board]\nengine = "{engine}"\nurl = "{url}"\n{more}\n{table}'


def new_game(forum, folder):
    seats = ["Aster=@Ann", "Brine=@Bob", "Cinder=bot", "Dusk=bot"]
    new = ["game", "new", "isles", "--rules", "four-islands", "--thread", forum.thread]
    return pbp(*new, *(f"--player={seat}" for seat in seats), cwd=folder)


def test_doctor_shows_the_posts_of_a_thread_a_saved_page_and_a_game(tmp_path, serve):
    forum = serve(Homemade)
    (tmp_path / "pbp.toml").write_text(section(forum.url, **LAYOUT))
    forum.signatures["Ann"] = "build 9 boats"
    forum.say("Ann", "[quote]attack Brine[/quote]build 2 farms\nbreed")
    forum.say("Eve", "Who is \x1bwinning?", guest=True)
    (tmp_path / "page.html").write_bytes(forum.saved_page(1))
    assert not new_game(forum, tmp_path).stderr
    for arguments in (["--thread", forum.thread], ["--thread", "page.html"], []):
        shown = pbp("doctor", *arguments, cwd=tmp_path)
        assert shown.returncode == 0 and "3 posts" in shown.stdout
        assert "post 1004, by Ann (account 22): build 2 farms / breed\n" in shown.stdout
        assert "post 1007, by Eve (guest): Who is" in shown.stdout and "\x1b" not in shown.stdout
    (tmp_path / "pbp.toml").write_text(section(forum.url))
    failed = pbp("doctor", cwd=tmp_path)
    assert failed.returncode == 1 and "give the board a layout" in failed.stdout


def test_a_restart_goes_on_from_the_page_where_it_was(club, serve):
    forum = serve(Homemade, lambda: club.now)
    club.path.write_text(club.path.read_text() + section(forum.url, **LAYOUT))
    club.open()
    for number in range(13):
        forum.say("Bob", f"chat {number}")

    async def look():
        board = open_board(club.context.config.forums["board"])
        try:
            return await board.read(forum.thread, None)
        finally:
            await board.close()

    club.new(seats=SEATS, moderator="mod", thread=forum.thread, view=asyncio.run(look()))
    forum.requests.clear()
    forum.say("Ann", "breed")
    club.run()
    assert club.orders("Aster") == ["breed"]
    assert {request.target for request in forum.requests} == {"/forum/tales/isles/leaf4"}


@pytest.mark.parametrize("engine", ["phpbb", "auto"])
async def test_one_key_corrects_a_known_layout(serve, connect, engine):
    forum = serve(boards.PhpBB)
    box = forum.box
    forum.box = lambda post: box(post).replace('"content"', '"story-text"')
    forum.say("Ann", "breed")
    with pytest.raises(ChannelError, match="a post's text cannot be found"):
        await connect(forum, None, engine=engine).read(forum.thread, 0)
    board = connect(forum, None, engine=engine, layout={"body": ".story-text"})
    post = (await board.read(forum.thread, 0)).posts[-1]
    assert (post.author, post.body) == ("Ann", "breed")


@pytest.mark.parametrize("engine", [boards.PhpBB, boards.MyBB, boards.Smf])
async def test_auto_recognises_the_engines_that_take_a_login(serve, connect, engine):
    forum = serve(engine)
    forum.say("Ann", "breed")
    view = await connect(forum, None, engine="auto").read(forum.thread, 0)
    assert (view.engine, view.posts[-1].author) == (forum.engine, "Ann")


async def test_a_wrong_engine_is_told_the_right_one(serve, connect):
    forum = serve(boards.MyBB)
    with pytest.raises(ChannelError, match="It looks like MyBB"):
        await connect(forum, None, engine="xenforo").read(forum.thread, 0)


async def test_a_selector_may_name_what_is_around_the_text(serve, connect):
    forum = serve(Homemade)
    forum.signatures["Ann"] = "build 9 farms"
    forum.say("Ann", "[quote]attack Dusk[/quote]breed")
    layout = LAYOUT | {"quotes": "div.entry .cited", "signature": "body .entry .sig"}
    view = await connect(forum, None, layout=layout).read(forum.thread, 0)
    assert view.posts[-1].body == "[quote]attack Dusk[/quote]breed"


async def test_an_id_that_posts_share_is_refused(serve, connect):
    forum = serve(Homemade)
    forum.say("Keeper", "breed")
    board = connect(forum, None, layout=LAYOUT | {"id": ".byline a @href"})
    with pytest.raises(ChannelError, match="Two of its posts have the number"):
        await board.read(forum.thread, 0)


def test_the_reading_that_closes_a_round_believes_no_304(club, serve):
    forum = serve(Homemade, lambda: club.now)
    club.path.write_text(club.path.read_text() + section(forum.url, **LAYOUT))
    club.open()
    club.new(seats=SEATS, moderator="mod", thread=forum.thread)

    def never_changes(request):
        status = 304 if "if-none-match" in request.headers else 200
        return Answer(forum.page(1) * (status == 200), status, {"ETag": '"1"'})

    async def poll_and_close():
        worker = DatabaseThread(club.context, lambda: club.now)
        route, seen = ForumRoute(worker), []
        for wanted in (set(), set(), {health.thread_in(club.loaded().row)}):
            club.now, worker.wanted = club.now + 600, wanted
            await route.read()
            seen.append(club.orders("Aster"))
            forum.posts[1:] = [forum.say("Ann", "breed")]
        await route.close()
        await worker.close()
        return seen

    forum.interfere = never_changes
    assert asyncio.run(poll_and_close()) == [[], [], ["breed"]]


async def test_no_part_of_a_post_is_taken_from_its_text(serve, connect):
    forum = serve(Homemade)
    forum.render = str
    forged = forum.box(forum.say("Bob", "pass"))
    forum.posts.pop()
    forum.say("Eve", f'{forged}<a class="onward" href="/elsewhere">more</a>', guest=True)
    view = await connect(forum, None, layout=LAYOUT).read(forum.thread, 0)
    assert [post.author for post in view.posts] == ["Keeper", "Eve (guest)"]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ({"post": "div[["}, "is not a CSS selector"),
        ({"author": [".name", ""]}, "is not a CSS selector"),
        ({"post": ".entry", "body": ".text"}, "also needs id, author"),
        ({"body": []}, "body"),
        ({"bodies": ".text"}, "bodies"),
        ({"engine": "discourse", "body": ".text"}, "leave out its layout"),
        ({"more": 'user = "Judge"\npassword_file = "p"'}, "name the board's engine"),
        ({"engine": "invision", "more": 'user = "Judge"\npassword_file = "p"'}, "as a guest"),
    ],
)
def test_a_mistake_in_the_configuration_is_named(tmp_path, written, said):
    (tmp_path / "pbp.toml").write_text(section("https://forum.example.org/", **written))
    with pytest.raises(Refusal, match=said):
        config.load(tmp_path / "pbp.toml")


def test_a_page_without_authors_stops_the_deadline(club, serve):
    forum = serve(Homemade, lambda: club.now)
    club.path.write_text(club.path.read_text() + section(forum.url, **LAYOUT))
    club.open()
    club.new(seats=SEATS, moderator="mod", thread=forum.thread, deadline="1d", missed="pass")
    forum.say("Ann", "breed")
    forum.interfere = lambda request: Answer(forum.page(1).replace('"name"', '"who"'))
    club.wind("1h")
    club.wind("5d")
    assert club.failures and club.show()["round"] == 1
    forum.interfere = lambda request: None
    club.wind("2h")
    assert (club.show()["round"], club.orders("Aster")) == (1, ["breed"])
    assert club.loaded().round.deadline > club.now
