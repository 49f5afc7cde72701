"""Replacing one of the judge's posts, on every engine that can be posted to."""

import pytest

from pbp import markers
from pbp.messages import Bulletin, Image, PostGone, Undeliverable
from tests.forums import apis, boards
from tests.forums.server import Answer

pytestmark = pytest.mark.usefixtures("no_waiting")
MARK, OTHER_MARK = "0123456789", "abcdef0123"


@pytest.fixture(params=[boards.PhpBB, boards.MyBB, boards.Smf, apis.Discourse, apis.XenForo])
def forum(request, serve):
    return serve(request.param)


def picture(name, data):
    return Image(name=f"{name}.png", png=b"\x89PNG" + data, caption="")


def status(text, revises="", images=(), mark=MARK):
    return Bulletin(title="", bbcode=text, mark=mark, revises=revises, images=list(images))


async def read_back(board, forum, mark=MARK):
    posts = (await board.read(forum.thread, 0)).posts
    (post,) = [post for post in posts if (True, mark) in markers.find(post.body)]
    return post


@pytest.fixture
async def posted(forum, connect):
    """A board's client, and the id of the post that it has made."""
    board = connect(forum)
    await board.publish(forum.thread, status("[h]Old title[/h]Nobody & nothing"), False)
    return board, (await read_back(board, forum)).id


async def refusal_of(board, forum, bulletin):
    with pytest.raises(Undeliverable) as caught:
        await board.publish(forum.thread, bulletin, False)
    return caught.value


async def test_an_edit_replaces_title_and_text_and_is_made_once(forum, posted):
    board, number = posted
    own = forum.posts[-1]
    forum.say("Ann", "pass")
    for retry in (False, True):
        await board.publish(forum.thread, status("[h]New title[/h]Ann & <Bob>", number), retry)
    post = await read_back(board, forum)
    assert (post.id, len(forum.judged), own.edits) == (number, 1, 1)
    assert "New title" in post.body and "Ann &" in post.body
    assert "Old title" not in post.body and "Nobody" not in post.body


async def test_each_post_has_a_link(forum, posted):
    board, number = posted
    paths = {
        "phpbb": f"viewtopic.php?p={number}#p{number}",
        "mybb": f"showthread.php?pid={number}#pid{number}",
        "smf": f"index.php?msg={number}",
        "discourse": f"p/{number}",
        "xenforo": f"index.php?posts/{number}/",
    }
    assert (await read_back(board, forum)).link == forum.url + paths[forum.engine]


async def test_only_a_picture_that_changed_is_replaced(forum, posted):
    board, number = posted
    post, flag = forum.posts[-1], picture("flag", b"red")
    for n, data in enumerate([b"1", b"1", b"2"]):
        images = [picture("map", data), flag]
        await board.publish(forum.thread, status(f"News {n}", number, images), False)
    _old_map, flag_name, map_name = forum.uploads
    assert forum.pictures_in(post) == [map_name, flag_name]
    assert post.files.keys() <= {map_name, flag_name}
    await board.publish(forum.thread, status("No pictures", number), False)
    assert not post.files and not forum.pictures_in(post)


async def test_a_refused_picture_does_not_hold_up_an_edit(forum, posted):
    board, number = posted
    forum.refuses_files = True
    await board.publish(forum.thread, status("News", number, [picture("map", b"")]), False)
    assert "News" in forum.judged[0] and not forum.pictures_in(forum.posts[-1])


async def test_what_does_not_fit_is_cut_between_lines(forum, posted):
    board, number = posted
    long = "".join(f"line {n} of the standings\n" for n in range(board.dialect.longest // 20))
    await board.publish(forum.thread, status(long, number), False)
    (text,) = forum.judged
    assert board.dialect.longest * 0.9 < board.dialect.length(text) <= board.dialect.longest
    *_, last, notice, closing = filter(None, text.split("\n"))
    assert last.endswith("standings") and "does not fit" in notice and MARK in closing


async def test_a_post_without_the_mark_is_left_alone(forum, posted):
    board, number = posted
    assert (await refusal_of(board, forum, status("News", number, mark=OTHER_MARK))).final
    assert not forum.posts[-1].edits


@pytest.mark.parametrize("ban", ["forbidden", "deleted"])
async def test_a_forbidden_edit_is_final_in_any_language(forum, posted, ban):
    board, number = posted
    if ban == "deleted":
        forum.posts.pop()
    forum.forbids_edits = ban == "forbidden"
    refused = await refusal_of(board, forum, status("News", number))
    assert refused.final and "cannot edit" in str(refused)
    assert isinstance(refused, PostGone) == (ban == "deleted")


async def test_a_locked_thread_is_not_final(forum, posted):
    board, number = posted
    forum.locked = True
    assert not (await refusal_of(board, forum, status("News", number))).final
    forum.locked = False
    await board.publish(forum.thread, status("News", number), True)
    assert "News" in forum.judged[0]


async def test_a_firewalls_page_is_not_final(forum, posted):
    board, number = posted
    forum.interfere = lambda request: request.method != "GET" and Answer("Blocked", 403)
    assert not (await refusal_of(board, forum, status("News", number))).final


@pytest.mark.parametrize("forum", [boards.PhpBB, boards.MyBB, boards.Smf], indirect=True)
@pytest.mark.parametrize("lapsed", ["tokens", "sessions"])
async def test_a_stale_form_or_session_is_renewed(forum, posted, lapsed):
    board, number = posted
    once = [getattr(forum, lapsed).clear]
    forum.interfere = lambda request: "message" in request.fields and once and once.pop()()
    await board.publish(forum.thread, status("News", number), False)
    assert "News" in forum.judged[0] and not once


@pytest.mark.parametrize(
    "forum", [boards.PhpBB, boards.MyBB, boards.Smf, apis.XenForo], indirect=True
)
async def test_an_edit_that_is_held_for_approval_is_reported(forum, posted):
    board, number = posted
    forum.moderated = True
    assert "approval" in str(await refusal_of(board, forum, status("News", number)))


async def test_merged_posts_keep_their_text_and_pictures(serve, connect):
    forum = serve(boards.MyBB)
    board = connect(forum)
    for bulletin in (
        status("[h]Report[/h]Fire & <ice>", images=[picture("map", b"1")], mark=OTHER_MARK),
        status("[h]Status[/h]Nobody", images=[picture("map", b"1")]),
        status("A reply", mark="f" * 10),
    ):
        await board.publish(forum.thread, bulletin, False)
    report, _, reply = forum.judged
    number = (await read_back(board, forum)).id
    assert number == f"{forum.posts[-1].id}.2"
    long = "[h]Now[/h]" + "Ann has posted.\n" * 5000
    await board.publish(forum.thread, status(long, number, [picture("map", b"2")]), False)
    assert forum.judged[::2] == [report, reply] and forum.judged[1].startswith("[b][u]Now")
    assert list(forum.posts[-1].files) == forum.pictures_in(forum.posts[-1]) == forum.uploads[::2]


@pytest.mark.parametrize("forum", [boards.MyBB, boards.Smf], indirect=True)
async def test_a_stale_form_in_another_language_is_not_final(forum, posted):
    board, number = posted
    once = [forum.notice("Der Autorisierungscode stimmt nicht überein.")]
    forum.interfere = lambda request: "message" in request.fields and once and once.pop()
    await board.publish(forum.thread, status("News", number), False)
    assert "News" in forum.judged[0]


async def test_a_picture_that_does_not_lead_stands_below_the_text(forum, posted):
    board, number = posted
    last = picture("map", b"1").model_copy(update={"leads": False})
    await board.publish(forum.thread, status("Who has posted", number, [last]), False)
    assert len(forum.pictures_in(forum.posts[-1])) == 1
    below = forum.judged[0].partition("Who has posted")[2].partition("pbp-end")[0]
    assert "attach" in below.lower() or "![map" in below
