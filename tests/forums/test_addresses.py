"""Threads whose addresses are rewritten for search engines, or lead to another thread."""

import re

import pytest

from pbp.messages import ChannelError
from tests.forums import boards
from tests.forums.server import Answer, Request
from tests.forums.test_engines import bulletin, chat

pytestmark = pytest.mark.usefixtures("no_waiting")
ENGINES = [boards.PhpBB, boards.MyBB, boards.Smf]


def rewrite(forum, first, later, redirects):
    """Gives the pages new addresses, in which {start} is an offset and {page} a number."""
    paths = [first] + [later.format(start=n * forum.per_page, page=n + 1) for n in range(1, 9)]
    plain = [forum.page_path(n).replace("thread-7-page-", "x?page=") for n in range(9)]
    forum.page_path, forum.thread = paths.__getitem__, forum.url + first
    if forum.engine == "smf":
        forum.page_path = lambda n: forum.url + paths[n]

    def answer(request):
        asked = request.target.removeprefix("/forum/")
        if asked in paths:
            target = plain[paths.index(asked)].removesuffix(".html")
            return forum.topic_page(Request("GET", target, {}), False)
        if redirects and forum.route(request) == "topic":
            return Answer("", 301, {"Location": forum.url + paths[forum.page_asked(request)]})
        return None

    forum.interfere = answer


async def ids_read(board, forum):
    view = await board.read(forum.thread, 0)
    assert view.complete
    return [int(post.id) for post in view.posts]


@pytest.mark.parametrize("redirects", [False, True])
@pytest.mark.parametrize(
    ("engine", "first", "later"),
    [
        (boards.PhpBB, "isles-t7.html", "isles-t7-{start}.html"),
        (boards.PhpBB, "game-t3-t7.html", "game-t3-t7-s{start}.html"),
        (boards.PhpBB, "isles.html", "isles.html?page={page}"),
        (boards.PhpBB, "topic7.html", "topic7-{start}.html"),
        (boards.MyBB, "Thread-Four-Islands", "Thread-Four-Islands?page={page}"),
        (boards.MyBB, "Thread-2-Islands--7", "Thread-2-Islands--7?page={page}"),
        (boards.Smf, "index.php/topic,7.0.html", "index.php/topic,7.{start}.html"),
        (boards.Smf, "games/isles/", "games/isles/{start}/"),
    ],
)
async def test_every_page_is_read_whatever_its_address(
    serve, connect, engine, first, later, redirects
):
    forum = serve(engine)
    chat(forum, 27)
    rewrite(forum, first, later, redirects)
    board = connect(forum)
    assert await ids_read(board, forum) == [post.id for post in forum.posts]
    assert await board.topic(forum.thread) == "7"
    await board.publish(forum.thread, bulletin(), False)
    assert len(forum.judged) == 1


@pytest.mark.parametrize("engine", ENGINES)
async def test_a_merged_thread_is_followed(serve, connect, engine):
    forum = serve(engine)
    chat(forum, 27)
    merged = Answer("", 301, {"Location": forum.thread})
    forum.thread = forum.thread.replace("=7", "=3")
    forum.interfere = lambda request: re.search(r"\b(t|tid|topic)=3\b", request.target) and merged
    board = connect(forum)
    assert await ids_read(board, forum) == [post.id for post in forum.posts]
    await board.publish(forum.thread, bulletin(), False)
    assert len(forum.judged) == 1


@pytest.mark.parametrize("engine", ENGINES)
async def test_a_redirect_that_loses_the_page_is_an_error(serve, connect, engine):
    forum = serve(engine)
    chat(forum, 27)
    to_start = Answer("", 301, {"Location": forum.thread})
    forum.interfere = lambda request: forum.page_asked(request) and to_start
    with pytest.raises(ChannelError, match="first page instead"):
        await connect(forum, None).read(forum.thread, 0)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("rewritten", [False, True])
async def test_a_pager_without_numbers_is_followed_or_reported(serve, connect, engine, rewritten):
    forum = serve(engine)
    chat(forum, 27)
    forum.page_link = forum.page_link.replace(">{}<", ">More<")
    if rewritten:
        rewrite(forum, "isles", "isles/{page}", redirects=False)
        with pytest.raises(ChannelError, match="theme"):
            await connect(forum).read(forum.thread, 0)
    else:
        assert await ids_read(connect(forum), forum) == [post.id for post in forum.posts]


@pytest.mark.parametrize("engine", ENGINES)
async def test_an_address_that_is_no_thread_is_an_error(serve, connect, engine):
    forum = serve(engine)
    with pytest.raises(ChannelError, match="not the address of a topic"):
        await connect(forum, None).read(forum.url + "faq.php", 0)
