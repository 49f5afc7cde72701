import pytest

from pbp.channels.forums.feed import read_feed
from pbp.messages import ChannelError
from tests.forums.server import Answer, Server

NOON, EVENING = "Mon, 04 Jan 2027 12:00:00 GMT", "Mon, 04 Jan 2027 18:00:00 GMT"


def rss(*items, top=""):
    entries = "".join(f"<item>{item}</item>" for item in items)
    return f'{top}<rss version="2.0"><channel><title>t</title>{entries}</channel></rss>'.encode()


def item(name, text="pass", date="", link=""):
    return (
        f'<guid isPermaLink="false">{name}</guid><author>ann@example.org (Ann)</author>'
        f"<description><![CDATA[{text}]]></description>"
        + f"<pubDate>{date}</pubDate>" * bool(date)
        + f"<link>{link}</link>" * bool(link)
    )


def test_posts_come_oldest_first_whichever_way_the_feed_runs():
    items = [item(n, date=f"Mon, 04 Jan 2027 1{n}:00:00 GMT") for n in range(3)]
    for feed in (rss(*items), rss(*reversed(items)), rss(item(2), item(1), item(0))):
        posts = read_feed(feed)
        assert [(post.id, post.author, post.sequence) for post in posts] == [
            (n, "Ann", None) for n in "012"
        ]


def test_a_date_without_a_zone_is_no_date():
    dates = "Mon, 04 Jan 2027 12:00:00 +0100", "2027-01-04 13:00:00"
    posts = read_feed(rss(*(item(n, date=date) for n, date in enumerate(dates))))
    assert [post.posted_at for post in posts] == [1799060400, None]


def test_plain_text_keeps_its_lines():
    assert read_feed(rss(item(1, "breed\npass")))[0].body == "breed\npass"


@pytest.mark.parametrize("text", ["build 1...", "<b>build 1…</b>", "build [&#8230;]"])
def test_a_cut_post_is_damaged(text):
    assert "cut" in read_feed(rss(item(1, text)))[0].damage


def test_a_code_box_in_a_quote_damages_nothing():
    text = '<blockquote><div class="codebox"><pre><code>ab</code></pre></div></blockquote>pass'
    assert not read_feed(rss(item(1, text)))[0].damage


def test_a_feed_of_several_topics_needs_one_named():
    feed = rss(*(item(f"msg={n}", link=f"http://b.example/?topic={n}.msg{n}") for n in (1, 2)))
    assert [post.id for post in read_feed(feed, "http://b.example/?action=.xml;topic=2")] == ["2"]
    with pytest.raises(ChannelError, match="mixes topics"):
        read_feed(feed, "http://b.example/?action=.xml")


@pytest.mark.parametrize(
    "data", [b"", b"<html>Log in</html>", rss(item(1), item(2))[:-60], rss("<title>x</title>")]
)
def test_what_is_not_a_whole_feed_is_an_error(data):
    with pytest.raises(ChannelError):
        read_feed(data)


def test_a_feed_cannot_name_a_file(tmp_path):
    file = tmp_path / "feed.xml"
    file.write_bytes(rss(item(1)))
    with pytest.raises(ChannelError):
        read_feed(bytes(file))


@pytest.mark.parametrize("top", ["\r\n\n ", "\ufeff\n", "<br /><b>Warning</b>: in feed.php<br />"])
def test_what_a_board_prints_around_its_feed_is_passed_over(top):
    feed = rss(item(1), top=f'{top}<?xml version="1.0"?>') + b"\nPage made in 0.2 s"
    assert read_feed(feed)[0].body == "pass"


@pytest.mark.parametrize(
    ("written", "body"),
    [
        ("<![CDATA[breed\x0bpass]]>", "breed\npass"),
        ("<![CDATA[pa\x00\x1b\uffffss]]>", "pass"),
        ("breed&#11;pa&#x1B;ss", "breed\npass"),
        ("Tom & Zo&euml; &amp;amp; &#65;nn", "Tom & Zoë & Ann"),
    ],
)
def test_what_xml_forbids_does_not_lose_the_feed(written, body):
    feed = rss(f"<guid>1</guid><description>{written}</description>")
    assert read_feed(feed)[0].body == body


@pytest.mark.parametrize("charset", ["windows-1251", "utf-16"])
def test_a_feed_keeps_its_encoding(charset):
    feed = rss(item(1, "Привет"), top=f'\n<?xml version="1.0" encoding="{charset}"?>')
    assert read_feed(feed.decode().encode(charset))[0].body == "Привет"


@pytest.mark.parametrize("guid", ["same", "http://b.example/viewtopic.php?p=12"])
@pytest.mark.parametrize("dates", [("", ""), (NOON, NOON), (EVENING, NOON)])
def test_entries_with_one_guid_are_all_read(guid, dates):
    newer, older = item(guid, "pass", dates[0]), item(guid, "breed", dates[1])
    posts = read_feed(rss(newer, older, older))
    assert [post.body for post in posts] == ["breed", "pass"]
    assert posts[0].id == read_feed(rss(older))[0].id != posts[1].id


async def test_a_shared_guid_does_not_pass_on_when_its_first_entry_leaves(serve, connect):
    server = serve(Server)
    board, items = connect(server, None), [item("g", "pass", EVENING), item("g", "breed", NOON)]
    server.interfere = lambda _: Answer(rss(*items).decode())
    _, second = (await board.read(server.url, 0)).posts
    items[:] = [item("g", "pass, edited", EVENING)]
    assert [post.id for post in (await board.read(server.url, 0)).posts] == [second.id]


def test_only_a_web_address_is_a_link():
    links = "javascript:alert(1)", "http://b.example/x[b]", "http://b.example/t/7"
    posts = read_feed(rss(*(item(n, link=link) for n, link in enumerate(links))))
    assert [post.link for post in posts] == [links[2], "", ""]
