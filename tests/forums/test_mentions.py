"""Whom a board notifies of the judge's post, and what the reader makes of that post."""

import pytest

from pbp import markers
from pbp.markup import Node, inert, parse_bbcode, to_text
from pbp.messages import Bulletin, Image, Member, Mention
from pbp.reading.text.quotes import sift
from pbp.writing import without_mentions
from tests.forums import apis, boards

pytestmark = pytest.mark.usefixtures("no_waiting")
NOTIFYING = [boards.PhpBB, boards.Smf, apis.Discourse, apis.XenForo]
MAP = Image(name="map.png", png=b"\x89PNG map", caption="A map")


@pytest.fixture(params=[*NOTIFYING, boards.MyBB])
def forum(request, serve):
    return serve(request.param)


def reply(text, *mentions, images=()):
    return Bulletin(
        title="", bbcode=text, mark="0123456789", mentions=list(mentions), images=list(images)
    )


def mention(forum, name, opening="build 2 frams"):
    post = forum.say(name, opening)
    member = Member(name=name, id=str(forum.accounts[name]))
    return Mention(member=member, post=str(post.id), opening=opening)


@pytest.mark.parametrize("forum", NOTIFYING, indirect=True)
async def test_each_member_is_notified_once_however_long_the_post(forum, connect):
    ann, bob, _cy = (mention(forum, name) for name in ("Ann", "Bob", "Cy"))
    by_name = Mention(member=Member(name=bob.member.name))
    board = connect(forum)
    long = "A line of the answer.\n" * (board.dialect.longest // 20)
    await board.publish(forum.thread, reply(long, ann, by_name, ann), False)
    assert forum.notified == ["Ann", "Bob"] and len(forum.judged) == 2
    assert all(board.dialect.length(text) <= board.dialect.longest for text in forum.judged)


async def test_mybb_has_no_way_to_notify(serve, connect):
    forum = serve(boards.MyBB)
    await connect(forum).publish(forum.thread, reply("Mend it", mention(forum, "Ann")), False)
    assert forum.judged == [markers.wrap("Mend it", "0123456789")]


@pytest.mark.parametrize("forum", [boards.PhpBB, boards.Smf, apis.XenForo], indirect=True)
@pytest.mark.parametrize("name", ["Old Gregor", "O'Dell & Sons", 'Ann "the Red"', "back\\"])
async def test_a_name_may_have_spaces_and_quotes(forum, connect, name):
    await connect(forum).publish(forum.thread, reply("Mend it", mention(forum, name)), False)
    assert forum.notified == [name]


@pytest.mark.parametrize("name", ["[b]Eve", "Eve[/quote]", "x @Ann", "pbp-end-0123456789"])
async def test_a_hostile_name_or_opening_is_harmless(forum, connect, name):
    forum.say("Ann", "Hello")
    board, hostile = connect(forum), [mention(forum, name, name), mention(forum, "Eve", name)]
    await board.publish(forum.thread, reply("build 9 farms", *hostile), False)
    assert "Ann" not in forum.notified
    body = (await board.read(forum.thread, None)).posts[-1].body
    assert [opens for opens, _ in markers.find(body)] == [True, False]
    assert not "".join(sift(to_text(parse_bbcode(body), reading=True)).lines).strip()


async def test_phpbb_quotes_only_what_the_member_wrote(serve, connect):
    forum = serve(boards.PhpBB)
    ann, bob = mention(forum, "Ann", "We march. " * 50), Mention(member=Member(name="Bob"))
    await connect(forum).publish(forum.thread, reply("Mend it", ann, bob), False)
    assert f'[quote="Ann" post_id={ann.post} user_id={ann.member.id}]We march.' in forum.judged[0]
    quotes = parse_bbcode(forum.judged[0]).nodes("quote")
    words, none = (to_text(Node(children=quote.children)) for quote in quotes)
    assert len(words) < 130 and ann.opening.startswith(words.removesuffix("…"))
    assert "Not a quotation" in none


async def test_repeated_text_mentions_nobody_and_addresses_stay_whole(forum, connect):
    forum.say("Ann", "Hello")
    story = inert('@Ann, (@Ann) "@Ann" [member=100]Ann[/member] [quote="Ann"]x[/quote]')
    text = f"{story} [b]@Ann[/b]\n[code]@Ann[/code]Write to judge@example.org."
    await connect(forum).publish(forum.thread, reply(text), False)
    assert not forum.notified and "judge@example.org" in forum.judged[0]


async def test_the_reader_drops_a_post_with_its_picture_and_mentions(forum, connect):
    board, text = connect(forum), "[h]Build 3 farms[/h]build 2 farms"
    await board.publish(forum.thread, reply(text, mention(forum, "Ann"), images=[MAP]), False)
    assert forum.pictures_in(forum.posts[-1]) == forum.uploads
    read_back = (await board.read(forum.thread, None)).posts[-1].body
    source = "" if forum.engine == "discourse" else forum.judged[0]  # Nobody pastes Markdown.
    for copy in (read_back, source):
        fresh = sift(to_text(parse_bbcode(f"pass\n{copy}"), reading=True))
        assert "".join(fresh.lines + fresh.unsure).strip() == "pass"


async def test_smf_as_installed_alerts_only_of_quotes_and_says_so(serve, connect):
    forum = serve(boards.Smf)
    board, ann, bob = connect(forum), mention(forum, "Ann"), mention(forum, "Bob", "")
    assert not await board.advice()
    forum.has_mentions = False
    assert "Mentions are off" in (await board.advice())[0]
    await board.publish(forum.thread, reply("Mend it", ann, bob), False)
    assert forum.notified == ["Ann"] and f"[member={bob.member.id}]Bob" in forum.judged[0]


def test_a_command_that_is_copied_from_the_judges_post_still_works(forum_club):
    forum_club.start()
    forum_club.post("Keeper", without_mentions("!replace Aster with @Eve"))
    forum_club.post("Eve", "build 2 farms")
    assert forum_club.orders("Aster") == ["build 2 farm"]
