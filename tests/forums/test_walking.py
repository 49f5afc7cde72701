"""Which pages a reading fetches, and what it makes of a gap between them."""

import pytest

from pbp.channels.forums import unchanged
from pbp.messages import ChannelError
from tests.forums.public.homemade import LAYOUT, Homemade
from tests.forums.server import Answer

pytestmark = pytest.mark.usefixtures("no_waiting")


class Numbered(Homemade):
    """Its pager is one that no layout names, but its addresses show what it is."""

    def page_path(self, number):
        return "read?t=7" + f"&page={number}" * (number > 1)

    def pager(self, number):
        links = (n for n in self.pages_near(number) if n != number)
        return "".join(f'<a href="{self.url}{self.page_path(n)}">{n}</a>' for n in links)


class Sticky(Numbered):
    def posts_on(self, number):
        return self.posts[:1] * (number > 1) + super().posts_on(number)


@pytest.fixture(params=[Homemade, Numbered, Sticky])
def forum(request, serve):
    return filled(serve(request.param))


@pytest.fixture
def guest(connect):
    return lambda forum: connect(forum, None, layout=LAYOUT)


def filled(forum):
    """With five pages, of which the last has two posts."""
    for number in range(17):
        forum.say(("Ann", "Bob")[number % 2], f"chat {number}")
    return forum


def place(post):
    return post.id * 100


def ids(posts):
    return [int(post.id) for post in posts]


def fetched(forum):
    paths = {f"/forum/{forum.page_path(n)}": n for n in range(1, 10)}
    pages = [paths[request.target] for request in forum.requests]
    forum.requests.clear()
    return pages


async def test_every_post_is_found_once(forum, guest):
    view = await guest(forum).read(forum.thread, 0)
    assert (ids(view.posts), view.complete) == (ids(forum.posts), True)


@pytest.mark.parametrize(("report", "pages"), [(13, [5, 4]), (12, [5, 4]), (16, [5]), (17, [5])])
async def test_later_readings_fetch_only_the_pages_from_the_report_on(serve, guest, report, pages):
    forum = filled(serve(Homemade))
    board, since = guest(forum), place(forum.posts[report])
    await board.read(forum.thread, since)
    forum.requests.clear()
    view = await board.read(forum.thread, since)
    assert fetched(forum) == pages
    assert set(ids(forum.posts[report:])) <= set(ids(view.posts))


async def test_a_first_post_atop_every_page_hides_no_page(serve, guest):
    forum = filled(serve(Sticky))
    board = guest(forum)
    for since in (0, 0, 6, 6):
        view = await board.read(forum.thread, place(forum.posts[since]))
        assert set(ids(forum.posts[since:])) <= set(ids(view.posts))


async def test_new_pages_and_vanished_ones_are_followed(forum, guest):
    board, report = guest(forum), forum.posts[16]
    await board.read(forum.thread, place(report))
    news = [forum.say("Ann", f"news {number}") for number in range(9)]
    assert ids((await board.read(forum.thread, place(report))).posts)[-9:] == ids(news)
    del forum.posts[1:14]
    view = await board.read(forum.thread, place(report))
    assert ids(view.posts)[-11:] == ids(forum.posts[-11:])


async def test_a_game_may_be_given_the_address_of_any_page(serve, guest):
    forum = filled(serve(Numbered))
    view = await guest(forum).read(forum.url + forum.page_path(3), 0)
    assert ids(view.posts) == ids(forum.posts)


@pytest.mark.parametrize(
    ("instead", "said"),
    [
        (lambda forum: forum.not_found(), "HTTP 404"),
        (lambda forum: forum.show(4), "gap"),
        (lambda forum: forum.redirect(forum.page_path(1)), "first page instead"),
        (lambda forum: Answer("<html><body>Back soon</body></html>"), "No posts"),
        (lambda forum: Answer(forum.page(3)[:500]), "breaks off"),
        (lambda forum: Answer(forum.page(3).replace('"name"', '"who"')), "author"),
        (lambda forum: Answer("<title>Just a moment...</title>"), "Cloudflare"),
        (lambda forum: Answer("<title>Just a moment...</title>", 403), "Cloudflare"),
    ],
)
async def test_a_bad_page_among_good_ones_fails_the_reading(serve, guest, instead, said):
    forum = filled(serve(Numbered))
    forum.interfere = lambda request: request.query.get("page") == "3" and instead(forum)
    with pytest.raises(ChannelError, match=said):
        await guest(forum).read(forum.thread, 0)


async def test_a_page_that_nothing_links_to_is_a_gap(serve, guest):
    forum = filled(serve(Numbered))
    forum.pages_near = lambda number: [1, 5]
    with pytest.raises(ChannelError, match="no link leads to page 4"):
        await guest(forum).read(forum.thread, 0)


@pytest.mark.parametrize(
    "link",
    [
        '<a href="read?t=8&page=2">2</a>',
        '<a class="onward" href="read?t=8">Next topic</a>',
        '<a href="printthread.php?t=7&pp=20&page=1">Print</a>',
        '<a href="ratethread.php?t=7&rating=2">2</a>',
    ],
)
async def test_a_link_to_another_thread_or_view_is_no_page(serve, guest, link):
    forum = serve(Numbered)
    forum.pager = lambda number: link
    await guest(forum).read(forum.thread, 0)
    assert fetched(forum) == [1]


@pytest.mark.parametrize("label", ["{}", "Next »"])
async def test_a_rewritten_pager_that_no_layout_names_is_followed(serve, guest, label):
    forum = filled(serve(Homemade))
    forum.page_path = lambda number: "tales/isles/" + f"index{number}.html" * (number > 1)
    link = f'<a href="{forum.url}{{}}">{label}</a>'
    forum.pager = lambda n: link.format(forum.page_path(n + 1), n + 1) * (n < forum.last_page)
    view = await guest(forum).read(forum.url + forum.page_path(1), 0)
    assert ids(view.posts) == ids(forum.posts)


async def test_a_page_that_speaks_of_others_without_links_is_refused(serve, guest):
    forum = serve(Homemade)
    forum.say("Ann", "Page 1 of 2 of my diary")
    await guest(forum).read(forum.thread, 0)
    forum.pager = lambda number: "Page 1 of 3"
    with pytest.raises(ChannelError, match="Page 1 of 3"):
        await guest(forum).read(forum.thread, 0)


async def test_two_pinned_posts_hide_no_page(serve, guest):
    forum = filled(serve(Numbered))
    posts_on = forum.posts_on
    forum.posts_on = lambda number: forum.posts[:2] * (number > 1) + posts_on(number)
    view = await guest(forum).read(forum.thread, place(forum.posts[9]))
    assert set(ids(forum.posts[9:])) <= set(ids(view.posts))


async def test_a_last_page_of_guests_is_no_error(serve, guest):
    forum = filled(serve(Numbered))
    for _ in range(4):
        forum.say("Eve", "Hello", guest=True)
    assert (await guest(forum).read(forum.thread, None)).posts[-1].author == "Eve (guest)"


async def test_the_judge_says_what_it_is(serve, guest):
    forum = serve(Homemade)
    await guest(forum).read(forum.thread, 0)
    agent = forum.requests[0].headers["user-agent"]
    assert agent.startswith("pbp-judge/") and "Mozilla" not in agent


@pytest.mark.parametrize(
    ("header", "value", "condition"),
    [
        ("ETag", '"v1"', "if-none-match"),
        ("Last-Modified", "Mon, 01 Jan 2024 10:00:00 GMT", "if-modified-since"),
    ],
)
async def test_an_unchanged_page_is_not_sent_again(
    serve, guest, monkeypatch, header, value, condition
):
    forum = serve(Homemade)
    board, statuses = guest(forum), []

    def answer(request):
        is_unchanged = request.headers.get(condition) == value
        statuses.append(304 if is_unchanged else 200)
        return Answer("" if is_unchanged else forum.page(1), statuses[-1], {header: value})

    forum.interfere = answer
    first = await board.read(forum.thread, 0)
    assert await board.read(forum.thread, 0) == first
    forum.say("Ann", "This board forgets to change its header.")
    monkeypatch.setattr(unchanged, "LONGEST_TRUST", 0)
    assert len((await board.read(forum.thread, 0)).posts) == 2
    assert statuses == [200, 304, 200]


def test_a_date_in_the_second_of_its_answer_is_not_relied_on():
    kept, now = unchanged.KeptPages(), "Mon, 01 Jan 2024 10:00:00 GMT"
    kept.keep("page", {"Last-Modified": now, "Date": now}, b"", None)
    assert kept.get("page") is None


async def test_a_pause_that_the_board_asks_for_ends_the_reading_at_once(serve, guest):
    forum = filled(serve(Numbered))
    board = guest(forum)
    await board.read(forum.thread, 0)
    forum.requests.clear()
    forum.interfere = lambda request: Answer("", 429, {"Retry-After": "900"})
    with pytest.raises(ChannelError) as failure:
        await board.read(forum.thread, 0)
    assert (failure.value.retry_after, len(forum.requests)) == (900, 1)
