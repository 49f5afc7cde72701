"""phpBB, MyBB and SMF, each against a small board with its traps."""

import re
import time

import pytest

from pbp import markers
from pbp.channels.forums import phpbb, web
from pbp.markup import inert, parse_bbcode, to_text
from pbp.messages import Bulletin, ChannelError, Image, LoginRefused, Undeliverable
from tests.forums import boards
from tests.forums.server import Answer, Server

pytestmark = pytest.mark.usefixtures("no_waiting")
MAP = Image(name="map.png", png=b"\x89PNG map", caption="A map")
FORM_AGE = phpbb.PhpBB.FORM_AGE


@pytest.fixture(params=[boards.PhpBB, boards.MyBB, boards.Smf])
def forum(request, serve):
    return serve(request.param)


@pytest.fixture
def php(serve):
    return serve(boards.PhpBB)


def bulletin(text="Results", images=()):
    return Bulletin(title="Results", bbcode=text, mark="0123456789", images=list(images))


def chat(forum, how_many):
    return [forum.say(("Ann", "Bob")[n % 2], f"chat {n}") for n in range(how_many)]


def is_reply(request):
    return "message" in request.fields


def fresh(post):
    return to_text(parse_bbcode(post.body), reading=True)


async def test_a_reading_goes_back_as_far_as_asked(forum, connect):
    posts, board = chat(forum, 27), connect(forum, None)
    whole = await board.read(forum.thread, 0)
    assert [post.id for post in whole.posts] == [str(post.id) for post in forum.posts]
    assert whole.complete
    recent = await board.read(forum.thread, posts[16].id * 100)
    assert recent.posts == whole.posts[15:]
    assert (await board.read(forum.thread, None)).posts == whole.posts[25:]


async def test_a_deletion_during_a_reading_hides_no_other_post(forum, connect):
    posts = chat(forum, 17)
    forum.interfere = lambda _: len(forum.requests) == 3 and forum.posts.remove(posts[0])
    view = await connect(forum).read(forum.thread, 0)
    assert [post.id for post in view.posts] == [str(post.id) for post in forum.posts]


async def test_a_post_is_read_as_it_was_typed(forum, connect):
    forum.say("O'Dell & Sons", "[quote]theirs[/quote]1 < 2\n[code]a  b\nc[/code][s]not[/s]")
    board = connect(forum)
    post = (await board.read(forum.thread, None)).posts[-1]
    assert (post.author, post.author_id) == ("O'Dell & Sons", str(forum.accounts["O'Dell & Sons"]))
    assert fresh(post) == ">\n1 < 2\na  b\nc"
    assert (await board.read(forum.thread, None)).posts[-1] == post


async def test_a_guest_does_not_pass_for_an_account(forum, connect):
    forum.accounts["Ann"] = None
    forum.say("Ann", "pass")
    assert (await connect(forum).read(forum.thread, None)).posts[-1].author == "Ann (guest)"


async def test_a_link_in_a_post_is_no_page(forum, connect):
    forum.say("Ann", f"[url={forum.page_path(900)}]see[/url]")
    assert len((await connect(forum).read(forum.thread, 0)).posts) == 2


async def test_merged_posts_are_told_apart(serve, connect):
    forum = serve(boards.MyBB)
    number = forum.say("Ann", "breed\n[quote]a\n[hr]\nb[/quote]").id
    forum.say("Ann", "pass")
    posts = (await connect(forum).read(forum.thread, 0)).posts[1:]
    assert [(post.id, post.sequence, fresh(post)) for post in posts] == [
        (f"{number}", number * 100, "breed\n>"),
        (f"{number}.2", number * 100 + 1, "pass"),
    ]


async def test_a_private_board_is_read_through_the_login(forum, connect):
    forum.private, board = True, connect(forum)
    with pytest.raises(ChannelError, match="needs a login"):
        await connect(forum, None).read(forum.thread, 0)
    assert (await board.read(forum.thread, 0)).posts
    forum.sessions.clear()
    assert (await board.read(forum.thread, 0)).posts


async def test_a_changed_theme_is_an_error(forum, connect):
    chat(forum, 2)
    box = forum.box
    for old, new in [
        ('class="post', 'class="entry'),
        ("<a ", "<i "),
        ('(content|post_body|inner)"', 'x"'),
    ]:
        forum.box = lambda post, old=old, new=new: re.sub(old, new, box(post))
        with pytest.raises(ChannelError, match="theme"):
            await connect(forum, None).read(forum.thread, 0)


async def test_the_feed_spares_the_pages_but_not_from_an_edit_it_cannot_show(php, connect):
    post, board = php.say("Ann", "breed"), connect(php, None)

    async def poll():
        php.requests.clear()
        view = await board.read(php.url + "app.php/feed/topic/7", post.id * 100)
        return fresh(view.posts[-1]), [request.path for request in php.requests]

    await poll(), await poll()
    assert await poll() == ("breed", ["app.php/feed/topic/7"])
    for text in ("breedpass", "breed\npass"):
        post.text = f"[code]{text}[/code]"
        assert (await poll())[0] == text


async def test_a_post_has_its_markers_and_picture_and_only_tags_that_render(forum, connect):
    forum.before_reply = lambda: forum.say("Ann", "I got in first")
    text = f"[h]News[/h][spoiler=More]it[/spoiler][size=large]{inert('[/quote][b]')}[/size]"
    too_large = MAP.model_copy(update={"name": "huge.png", "png": bytes(600_000)})
    await connect(forum).publish(forum.thread, bulletin(text, [MAP, too_large]), False)
    expected = "[b][u]News[/u][/b][b]More[/b]\nit" + inert("[/quote][b]")
    title, opening, _picture, *rest = forum.judged[0].split("\n")
    assert "\n".join([title, opening, *rest]) == markers.wrap(expected, "0123456789")
    (name,) = forum.pictures_in(forum.posts[-1])
    assert name.startswith("map-") and list(forum.posts[-1].files) == [name]


async def test_smf_gets_its_own_lists_and_no_action(serve, connect):
    forum = serve(boards.Smf)
    text = "[list][*]a[list][*]b[/list][*]c[/list]\n/me wins"
    await connect(forum).publish(forum.thread, bulletin(text), False)
    assert "[list][li]a[list][li]b[/li][/list][/li][li]c[/li][/list]\n/\u2060me" in forum.judged[0]


async def test_a_board_may_declare_its_own_tags(php, connect):
    await connect(php, tags=["spoiler"]).publish(
        php.thread, bulletin("[spoiler]x[/spoiler]"), False
    )
    assert "[spoiler]x[/spoiler]" in php.judged[0]


async def test_phpbb_is_not_sent_a_form_in_the_second_of_its_issue(php, connect, monkeypatch):
    php.form_age = 1
    with pytest.raises(ChannelError, match="form was invalid") as caught:
        await connect(php).check()
    assert not isinstance(caught.value, LoginRefused)
    monkeypatch.setattr(phpbb.PhpBB, "FORM_AGE", FORM_AGE)
    await connect(php).check()
    assert php.sessions


async def test_a_refused_picture_does_not_hold_up_the_text(forum, connect):
    forum.refuses_files = True
    await connect(forum).publish(forum.thread, bulletin(images=[MAP]), False)
    assert len(forum.judged) == 1


async def test_a_post_is_split_to_the_limit_that_the_host_gives(forum, connect):
    forum.longest = 3000
    board = connect(forum, longest_post=3000)
    await board.publish(forum.thread, bulletin("A line of the report.\n" * 200), False)
    assert len(forum.judged) == 2 and "".join(forum.judged).count("A line") == 200


async def test_a_long_post_goes_in_parts_through_flood_control(forum, connect):
    lines = [f"竜 line {n} " + "x" * 90 for n in range(forum.longest // 70)]
    long = bulletin("[code]" + "\n".join(lines) + "[/code]", [MAP])
    forum.flood = 5
    with pytest.raises(Undeliverable) as caught:
        await connect(forum).publish(forum.thread, long, False)
    assert caught.value.retry_after > 5 and not caught.value.final
    chat(forum, 12)
    forum.now = lambda: time.time() + 6
    for _ in range(2):
        await connect(forum).publish(forum.thread, long, True)
    codes = [parse_bbcode(text).nodes("code")[0] for text in forum.judged]
    assert "\n".join(map(to_text, codes)).split("\n") == lines
    assert len({markers.find(text)[0] for text in forum.judged}) == 2
    assert [name for post in forum.posts for name in post.files] == forum.uploads


@pytest.mark.parametrize(
    ("trap", "words", "final"),
    [("locked", "locked", False), ("moderated", "approval", True), ("longest", "limit", True)],
)
async def test_a_refusal_is_recognised(forum, connect, trap, words, final):
    setattr(forum, trap, True)
    with pytest.raises(Undeliverable, match=words) as caught:
        await connect(forum).publish(forum.thread, bulletin(), False)
    assert (caught.value.final, caught.value.retry_after) == (final, 0)
    assert len(forum.judged) == (trap == "moderated")


@pytest.mark.parametrize("lapsed", ["tokens", "sessions"])
async def test_a_stale_form_or_session_is_renewed(forum, connect, lapsed):
    once = [getattr(forum, lapsed).clear]
    forum.interfere = lambda request: is_reply(request) and once and once.pop()()
    await connect(forum).publish(forum.thread, bulletin(), False)
    assert len(forum.judged) == 1 and not once


async def test_a_wrong_password_is_sent_once(forum, connect):
    board = connect(forum, "wrong")
    for _ in range(3):
        with pytest.raises(LoginRefused, match="incorrect"):
            await board.publish(forum.thread, bulletin(), False)
    assert forum.wrong_passwords == 1


async def test_a_login_that_comes_too_soon_is_no_wrong_password(serve, connect):
    forum = serve(boards.Smf)
    too_soon = [Answer('<div id="login_WaitTime_broken">Bitte warten.</div>', 403)] * 3
    forum.interfere = lambda request: request.method == "POST" and too_soon and too_soon.pop()
    board = connect(forum)
    with pytest.raises(ChannelError) as caught:
        await board.check()
    assert not isinstance(caught.value, LoginRefused)
    await board.check()
    assert forum.sessions


async def test_a_post_whose_answer_was_lost_is_not_repeated(forum, connect):
    forum.hangs_up = is_reply
    with pytest.raises(ChannelError):
        await connect(forum).publish(forum.thread, bulletin(), False)
    await connect(forum).publish(forum.thread, bulletin(), True)
    assert len(forum.judged) == 1


@pytest.mark.parametrize("how", ["action", "redirect", "folder"])
async def test_the_login_goes_only_to_the_board(php, serve, connect, how):
    other = serve(Server)
    if how == "redirect":
        moved = Answer("", 307, {"Location": other.url})
        php.interfere = lambda request: request.method == "POST" and moved
    else:
        php.login_path = other.url if how == "action" else "../blog/"
    with pytest.raises(ChannelError, match="it leads to"):
        await connect(php).check()
    assert not other.requests
    assert all(request.target.startswith("/forum/") for request in php.requests)


def drip():
    while True:
        time.sleep(0.01)
        yield b" "


@pytest.mark.parametrize(
    ("answer", "words", "wait"),
    [
        (lambda: Answer("", 429, {"Retry-After": "120"}), "429", 120),
        (lambda: Answer("", 503, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), "503", 86400),
        (lambda: Answer("", 500, {"Retry-After": "soon"}), "500", 0),
        (lambda: Answer("", 302, {"Location": "again"}), "without end", 0),
        (lambda: Answer("gone", 404), "404", 0),
        (lambda: Answer(iter(lambda: bytes(10**6), None)), "larger than", 0),
    ],
)
async def test_a_bad_answer_is_an_error(php, connect, answer, words, wait):
    php.interfere = lambda _: answer()
    with pytest.raises(ChannelError, match=words) as caught:
        await connect(php, None).read(php.thread, 0)
    assert caught.value.retry_after == wait


async def test_an_answer_that_never_ends_is_given_up(php, connect, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT", 0.1)
    php.interfere = lambda _: Answer(drip())
    with pytest.raises(ChannelError, match="in time"):
        await connect(php).read(php.thread, 0)
