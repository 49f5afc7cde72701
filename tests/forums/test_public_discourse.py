"""A game in a public Discourse topic, which the judge reads with no key."""

import pytest

from pbp.config import BoardConfig
from pbp.pages import BadPage, read_saved_thread
from tests.forums.public.discourse import PublicDiscourse
from tests.forums.test_games import start

pytestmark = pytest.mark.usefixtures("no_waiting")
PLAYERS = [("Aster", "@Ann"), ("Brine", "@Robert"), ("Cinder", "bot"), ("Dusk", "bot")]
QUOTE = (
    '<aside class="quote no-group" data-username="Ann" data-post="47" data-topic="7">'
    '<div class="title">Ann:</div><blockquote><p>build 1 farm</p></blockquote></aside>'
)


def paste(club, forum):
    """Pastes the Markdown that the judge has written since the last time."""
    for file in sorted((club.folder / "reports/isles").iterdir()):
        if file.suffix != ".png":
            forum.say("Keeper", forum.cooked(file.read_text()))
        file.unlink()
    club.run()


@pytest.mark.parametrize("engine", ["discourse", "auto"])
def test_a_round_is_played_with_no_key(club, serve, engine):
    forum = serve(PublicDiscourse)
    start(club, forum, PLAYERS, password=None, engine=engine)
    paste(club, forum)
    assert club.loaded().round.announced_at
    assert club.loaded().engine == "discourse"
    assert club.orders("Aster") == []

    forum.say("Ann", "<p>The tide turns.</p>\n<pre><code>build 1 farm\n</code></pre>")
    for number in range(25):
        forum.say("Onlooker", f"<p>chat {number}</p>")
    club.run()
    assert club.orders("Aster") == ["build 1 farm"]

    forum.say("Robert", f"{QUOTE}\n<p>breed</p>")
    club.run()
    assert club.show()["round"] == 2
    assert club.orders("Brine", round=1) == ["breed"]

    assert not club.loaded().round.announced_at
    paste(club, forum)
    assert club.loaded().round.announced_at and not club.failures
    assert {request.method for request in forum.requests} == {"GET"}
    assert not any("api-key" in request.headers for request in forum.requests)


def read_saved(forum, page):
    return read_saved_thread(
        [page.encode()], BoardConfig(engine="auto", url=forum.url), forum.thread
    )


def test_the_saved_page_of_a_short_topic_is_read(serve):
    forum = serve(PublicDiscourse)
    del forum.posts[1:]
    forum.say("Robert", "<p>breed</p>")
    saved = read_saved(forum, forum.browser_page())
    assert saved.engine == "discourse"
    assert [(post.author, post.body) for post in saved.posts] == [
        ("Ann", "chat 0"),
        ("Robert", "breed"),
    ]


def test_a_saved_page_that_lacks_the_later_posts_is_refused(serve):
    forum = serve(PublicDiscourse)
    with pytest.raises(BadPage, match="post 21 is not in it"):
        read_saved(forum, forum.browser_page())
