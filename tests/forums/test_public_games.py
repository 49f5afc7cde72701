"""Games on boards that the judge reads as a guest, and whose moderator pastes the reports."""

from types import SimpleNamespace

import pytest

from pbp.judge.inbound import readings
from tests.forums import saving
from tests.forums.public import invision, ipboard, themes, vbulletin, vbulletin5, xenforo
from tests.forums.test_games import ANN, DELL, start

BOARDS = [
    xenforo.XenForo1,
    xenforo.XenForo2,
    xenforo.XenForo2Question,
    vbulletin.VBulletin3,
    vbulletin.VBulletin4,
    vbulletin5.VBulletin5,
    ipboard.IpBoard33,
    ipboard.IpBoard34,
    invision.Invision4,
    invision.Invision4WithoutProfiles,
    invision.Invision5,
    invision.Invision5WithFirstPost,
    themes.Subsilver2,
    themes.Smf11,
    themes.Smf20,
]
pytestmark = [pytest.mark.usefixtures("no_waiting"), pytest.mark.parametrize("kind", BOARDS)]


@pytest.fixture
def forum(club, serve, kind):
    return with_signatures(serve(kind, lambda: club.now))


def with_signatures(forum):
    for name in (ANN, DELL, "Bob", "Keeper"):
        forum.signatures[name] = "build 3 farms"
    return forum


def chat(forum, count):
    """Spectators' posts, which fill the pages."""
    return [forum.say(("Eve", "Cy")[n % 2], f"Remark number {n}.") for n in range(count)]


def paste(club, forum):
    """Pastes all that the judge has written since the last time. Returns those posts."""
    posts = []
    for file in sorted((club.folder / "reports/isles").iterdir()):
        if file.suffix != ".png":
            posts.append(forum.say("Keeper", file.read_text()))
        file.unlink()
    return posts


def outcomes(club):
    """What became of each post, by its id."""
    return {int(post.id): outcome for post, outcome in readings.account_of(club.loaded().row, 0)}


def begin(club, forum, engine=None, thread=None):
    """Starts a game, and pastes its opening."""
    board = SimpleNamespace(
        engine=forum.engine, url=forum.url, thread=thread or forum.thread, private=False
    )
    start(club, board, password=None, engine=engine)
    paste(club, forum)
    club.run()
    assert not club.failures and club.loaded().round.announced_at


@pytest.mark.parametrize("engine", [None, "auto"], ids=["named", "auto"])
def test_a_round_is_played_over_several_pages(club, forum, engine):
    forum.say(ANN, "build 4 farms")
    begin(club, forum, engine)
    assert club.loaded().engine == forum.engine
    assert club.orders("Aster") == []

    (advice,) = chat(forum, 1)
    forum.edit(advice, "attack Dusk")
    anns = forum.say(ANN, f"{forum.quote(advice)}The tide turns.\n[code]build 1 farm\nbreed[/code]")
    chat(forum, 4 * forum.per_page)
    club.run()
    assert club.orders("Aster") == ["build 1 farm", "breed"]

    club.now += 600
    forum.edit(anns, f"{forum.quote(advice)}[list]\n[*]build 2 farms\n[*]breed\n[/list]")
    forum.say(DELL, "build 1 farm", guest=True)
    club.run()
    assert (club.orders("Aster"), club.orders("Brine")) == (["build 2 farm", "breed"], [])

    forum.say(DELL, f"{forum.quote(anns)}Well played, {forum.mention(ANN)}.\n\n[b]breed[/b]")
    club.run()
    assert club.show()["round"] == 2
    assert club.orders("Aster", round=1) == ["build 2 farm", "breed"]
    assert club.orders("Brine", round=1) == ["breed"]

    report = paste(club, forum)
    forum.say(ANN, f"{forum.quote(report[-1])}build 1 farm")
    club.run()
    assert (club.orders("Aster"), club.orders("Brine")) == (["build 1 farm"], [])
    assert {outcomes(club)[post.id] for post in report} == {"the judge's own"}
    assert not club.failures and paste(club, forum) == []
    assert {request.method for request in forum.requests} == {"GET"}


def test_a_spoiler_gives_orders_and_struck_text_does_not(club, forum):
    begin(club, forum)
    orders = "build 1 farm\n" + "[s]breed[/s]" * ("s" in forum.tags)
    forum.say(ANN, f"[spoiler]{orders}[/spoiler]" if "spoiler" in forum.tags else orders)
    club.run()
    assert club.orders("Aster") == ["build 1 farm"]
    assert paste(club, forum) == []


def test_deletions_count_though_the_later_pages_are_gone(club, forum):
    remarks = chat(forum, 3 * forum.per_page)
    begin(club, forum)
    forum.say(ANN, "build 1 farm")
    remarks += chat(forum, forum.per_page)
    second = forum.say(ANN, "also breed")
    club.run()
    assert club.orders("Aster") == ["build 1 farm", "breed"]
    for post in [*remarks, second]:
        forum.delete(post)
    club.run()
    assert not club.failures
    assert club.orders("Aster") == ["build 1 farm"]


def test_the_thread_may_be_given_by_a_later_page(club, forum):
    chat(forum, 3 * forum.per_page)
    begin(club, forum, thread=forum.url + forum.page_path(2))
    forum.say(ANN, "breed")
    chat(forum, forum.per_page)
    club.run()
    assert not club.failures
    assert club.orders("Aster") == ["breed"]


def test_a_round_is_played_by_saved_pages(open_saving, kind):
    club = open_saving(kind)
    forum = with_signatures(club.forum)
    club.new(seats=saving.SEATS, moderator="mod", thread=forum.thread)
    paste(club, forum)
    anns = forum.say(ANN, "build 2 farms")
    chat(forum, 2 * forum.per_page)
    forum.say("Bob", f"{forum.quote(anns)}breed")
    pages = {f"page {n}.html": page for n, page in enumerate(reversed(forum.saved_pages()))}
    club.mail_pages(pages)
    assert club.round == 2
    assert club.orders("Aster", round=1) == ["build 2 farm"]
    assert club.orders("Brine", round=1) == ["breed"]
