"""What real boards sent. The files hold their markup, so they live beside the checkout."""

import json
import re
import unicodedata
from pathlib import Path

import pytest

from pbp.channels.forums import read_saved
from pbp.messages import Bulletin, ChannelError, LoginRefused, Undeliverable
from tests.club import pbp
from tests.forums.server import Answer, Server

CAPTURES = Path(__file__).parents[3] / "shared/cases/forums"
ENGINES = ("phpbb", "mybb", "smf")
pytestmark = [
    pytest.mark.skipif(not CAPTURES.is_dir(), reason="the captures are not here"),
    pytest.mark.usefixtures("no_waiting"),
]


@pytest.fixture(scope="module")
def checked():
    """What `pbp check` prints, by engine and file."""
    files = sorted([*CAPTURES.glob("*/topic-*"), *CAPTURES.glob("*/feed-*")])
    done = pbp("check", *files, "--rules", "four-islands", "--json")
    assert done.returncode == 0, done.stderr
    found = {}
    for post in map(json.loads, done.stdout.splitlines()):
        path = Path(post["source"])
        found.setdefault((path.parent.name, "-".join(path.name.split("-")[:2])), []).append(post)
    assert len(found) == len(files)
    return found


def typed(engine, edited):
    posts = json.loads((CAPTURES / engine / "posts.json").read_text())["posts"]
    if not edited:
        return posts
    kept = [post for post in posts if "deleted" not in post]
    return [post | {"bbcode": post.get("bbcode_after_edit", post["bbcode"])} for post in kept]


def lines(text):
    """The words of each line, without the marks that boards add or change."""
    text = unicodedata.normalize("NFKC", text).replace("©", "(c)")
    return [words for line in text.split("\n") if (words := re.findall(r"\w+", line))]


def own_lines(bbcode):
    bbcode = re.sub(r"(?s)\[quote.*\[/quote\]|\[s\].*?\[/s\]", "", bbcode)
    bbcode = re.sub(r"\[spoiler=(\w+)\]", r"\1\n", bbcode)
    return lines(re.sub(r"\[[^\]]*\]", "", bbcode.replace("[/td]", " ")))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("page", ["topic-1", "topic-2", "topic-3"])
def test_pages_read_as_typed(checked, engine, page):
    read, posts = checked[engine, page], typed(engine, edited=page != "topic-1")
    posts = posts[-len(read) :] if page == "topic-2" else posts[: len(read)]
    assert len(read) >= 5
    assert [(post["author"], lines(post["text"])) for post in read] == [
        (post["author"], own_lines(post["bbcode"])) for post in posts
    ]
    if page != "topic-3":
        assert [post["id"] for post in read] == [str(post["post_id"]) for post in posts]


@pytest.mark.parametrize(
    ("engine", "feed", "damaged"),
    [
        ("phpbb", "feed-1", {"25", "28"}),
        ("phpbb", "feed-2", {"25", "28"}),
        ("phpbb", "feed-3", {"28"}),
        ("smf", "feed-1", {"6"}),
        ("smf", "feed-2", {"6"}),
        ("smf", "feed-3", set()),
    ],
)
def test_feeds_read_as_typed_or_report_damage(checked, engine, feed, damaged):
    posts = {str(post["post_id"]): post for post in typed(engine, edited=feed != "feed-1")}
    read = [post for post in checked[engine, feed] if post["id"] in posts]
    assert [post["id"] for post in read] == [n for n in posts if n in {p["id"] for p in read}]
    assert len(read) >= 8
    for post in read:
        assert post["author"] == posts[post["id"]]["author"]
        if post["id"] in damaged:
            assert "the feed" in post["problems"][0]
            assert (post["orders"], post["questions"], post["sheet"]) == ([], [], None)
        else:
            assert lines(post["text"]) == own_lines(posts[post["id"]]["bbcode"])
            assert "the feed" not in "".join(post["problems"])


def test_no_other_page_passes_for_a_topic():
    pages = [*CAPTURES.glob("*/response-*"), *CAPTURES.glob("*/*-form.html")]
    assert pages
    for page in pages:
        for is_feed in (False, True):
            with pytest.raises(ChannelError):
                read_saved(page.read_bytes(), is_feed)


class Replay(Server):
    """Gives the captured forms, and answers one of them with a captured response."""

    def __init__(self, engine, response):
        super().__init__()
        self.engine, self.response = engine, response

    def answer(self, request):
        if request.method == "GET":
            form = "login" if "login" in request.target else "reply"
            reading = re.search(r"viewtopic|showthread|\?topic", request.target)
            return self.file("topic-1-before-edit" if reading else f"{form}-form")
        if "message" in request.fields or self.response == "wrong-password":
            return self.file(f"response-{self.response}")
        return Answer("", 302, {"Location": "index.php", "Set-Cookie": "mybbuser=1"})

    def file(self, name):
        html = (CAPTURES / self.engine / f"{name}.html").read_text()
        return Answer(html.replace("http://forum.example/", self.url))


@pytest.mark.parametrize(
    ("engine", "response", "words", "final", "waits"),
    [
        *[(engine, "flood", "flood control", False, True) for engine in ENGINES],
        *[(engine, "locked", "locked|closed", False, False) for engine in ENGINES],
        *[(engine, "too-long", "limit", True, False) for engine in ENGINES],
        *[(engine, "expired-token", "invalid|mismatch|timed", False, False) for engine in ENGINES],
        ("phpbb", "held-for-approval", "approval", True, False),
    ],
)
async def test_captured_refusals(serve, connect, engine, response, words, final, waits):
    board = connect(serve(Replay, engine, response))
    with pytest.raises(Undeliverable, match=words) as caught:
        await board.publish(
            "?t=3&tid=3&topic=3", Bulletin(title="", bbcode="x", mark="a" * 10), False
        )
    assert (caught.value.final, bool(caught.value.retry_after)) == (final, waits)


@pytest.mark.parametrize("engine", ENGINES)
async def test_captured_wrong_passwords(serve, connect, engine):
    with pytest.raises(LoginRefused, match=r"incorrect|invalid username"):
        await connect(serve(Replay, engine, "wrong-password")).check()
