"""Discourse and XenForo, against small servers that answer as their documentation says."""

import pytest

from pbp import markers
from pbp.markup import parse_bbcode, to_text
from pbp.messages import Bulletin, ChannelError, Image, LoginRefused, Undeliverable
from tests.forums.apis import Discourse, XenForo
from tests.forums.server import Answer

MAP = Image(name="map.png", png=b"\x89PNG map", caption="A map")


@pytest.fixture(params=[Discourse, XenForo])
def api(request, serve):
    return serve(request.param)


def bulletin(text="Results", images=()):
    return Bulletin(title="Results", bbcode=text, mark="0123456789", images=list(images))


async def test_a_reading_goes_back_as_far_as_asked(api, connect):
    board = connect(api)
    await board.check()
    whole = (await board.read(api.thread, 0)).posts
    assert [(post.id, post.body) for post in whole] == [
        (f"{n + 1}", f"chat {n}") for n in range(45)
    ]
    assert (whole[0].author, whole[0].author_id, whole[0].posted_at) == ("Ann", "3", 1799064000)
    recent = await board.read(api.thread, 2150)
    assert recent.complete and recent.posts == whole[20:]
    assert (await board.read(api.thread, None)).posts[-5:] == whole[-5:]


async def test_discourse_gives_only_what_members_wrote_and_everyone_sees(serve, connect):
    api = serve(Discourse)
    for unseen in ({"post_type": 3}, {"post_type": 4}, {"user_deleted": True}, {"hidden": True}):
        api.say("Bob", "breed", **unseen)
    quote = '<aside class="quote no-group"><div class="title">Ann:</div><blockquote>x</blockquote>'
    api.say("Bob", quote + "</aside><pre><code>a\nb</code></pre><p><s>c</s></p>")
    api.say("Bob", "breed", wiki=True)
    plain, wiki = (await connect(api).read(api.thread, 4600)).posts
    assert to_text(parse_bbcode(plain.body), reading=True) == ">\na\nb"
    assert wiki.damage and not plain.damage


async def test_xenforo_leaves_out_deleted_posts_and_marks_guests(serve, connect):
    api = serve(XenForo)
    api.say("Bob", "breed", message_state="deleted")
    api.say("Bob", '[ATTACH type="full"]12[/ATTACH]pass', user_id=0)
    posts = (await connect(api).read(api.thread, None)).posts[-2:]
    assert [(post.author, post.body) for post in posts] == [
        ("Ann", "chat 44"),
        ("Bob (guest)", "pass"),
    ]


async def test_a_long_post_goes_in_parts_with_its_picture_and_only_once(api, connect):
    board = connect(api)
    long = bulletin("A line of the report.\n" * (board.dialect.longest // 15), [MAP])
    for retry in (False, True):
        await board.publish(api.thread, long, retry)
    first, second = (await board.read(api.thread, 0)).posts[45:]
    assert markers.find(first.body) == [(True, "0123456789"), (False, "0123456789")]
    assert markers.find(second.body)[0][1] != "0123456789"
    assert len(api.uploads) == 1
    assert [api.pictures_in(post) for post in api.posts[45:]] == [api.uploads, []]


async def test_refusals(api, connect):
    async def refused():
        with pytest.raises(Undeliverable) as caught:
            await connect(api).publish(api.thread, bulletin(images=[MAP]), False)
        return caught.value

    api.moderated = True
    assert (await refused()).final
    api.refusal = "You must wait at least 12 seconds."
    assert (await refused()).retry_after == 13
    api.refusal = "This thread is closed."
    assert "closed" in str(closed := await refused()) and not closed.final


async def test_a_wrong_key_is_a_refused_login(api, connect):
    with pytest.raises(LoginRefused):
        await connect(api, "wrong").read(api.thread, 0)


@pytest.mark.parametrize("body", ["<html>Hello</html>", "{}", "[]"])
async def test_another_program_at_the_address_is_an_error(api, connect, body):
    api.interfere = lambda _: Answer(body)
    with pytest.raises(ChannelError, match="does not answer as"):
        await connect(api).read(api.thread, 0)
