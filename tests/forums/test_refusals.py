"""Whether a failure to publish holds up one thread, or the whole board."""

import pytest

from pbp.messages import ChannelError, Concern, LoginRefused, Undeliverable
from pbp.store.models import Game
from tests.forums import boards
from tests.forums.apis import Discourse, XenForo
from tests.forums.server import Answer
from tests.forums.test_engines import bulletin
from tests.forums.test_games import reports, start

pytestmark = pytest.mark.usefixtures("no_waiting")
CHALLENGE = '<meta http-equiv="refresh" content="360"><title>Just a moment...</title>'


@pytest.fixture(params=[boards.PhpBB, boards.MyBB, boards.Smf, Discourse, XenForo])
def forum(request, serve):
    return serve(request.param)


def is_for_thread(request):
    named = {request.query.get(key) for key in ("t", "tid", "topic")}
    named |= {request.fields.get(key) for key in ("topic_id", "thread_id")}
    return bool(named & {"7", "7.0"}) or request.path.startswith(("t/7", "api/threads/7"))


@pytest.mark.parametrize("status", [403, 404, 410, 500])
@pytest.mark.parametrize("retry", [False, True])
async def test_failure_of_one_thread_holds_up_only_its_posts(forum, connect, status, retry):
    forum.interfere = lambda request: is_for_thread(request) and Answer("Gone", status)
    with pytest.raises(Undeliverable, match=str(status)) as caught:
        await connect(forum).publish(forum.thread, bulletin(), retry)
    assert (caught.value.concern, caught.value.final) == (Concern.DESTINATION, False)


@pytest.mark.parametrize("retry", [False, True])
async def test_500_for_every_page_is_the_boards(forum, connect, retry):
    forum.interfere = lambda _: Answer("Oops", 500)
    with pytest.raises(ChannelError, match="500"):
        await connect(forum).publish(forum.thread, bulletin(), retry)


@pytest.mark.parametrize(
    ("status", "wait"), [(429, 0), (502, 0), (503, 0), (504, 0), (522, 0), (403, 90), (500, 90)]
)
async def test_overload_is_the_boards_whichever_page_shows_it(forum, connect, status, wait):
    answer = Answer("", status, {"Retry-After": str(wait)})
    forum.interfere = lambda request: is_for_thread(request) and answer
    with pytest.raises(ChannelError, match=str(status)) as caught:
        await connect(forum).publish(forum.thread, bulletin(), True)
    assert caught.value.retry_after >= wait


@pytest.mark.parametrize(
    "meets",
    [
        lambda request: True,
        lambda request: request.method == "POST",
        lambda request: bool({"message", "raw"} & request.fields.keys()),
    ],
)
async def test_cloudflare_challenge_is_named_and_tried_again(forum, connect, meets):
    challenge = Answer(CHALLENGE, 403, {"cf-mitigated": "challenge"})
    forum.interfere = lambda request: meets(request) and challenge
    board = connect(forum)
    with pytest.raises(ChannelError, match="Cloudflare") as caught:
        await board.publish(forum.thread, bulletin(), False)
    assert not isinstance(caught.value, LoginRefused)
    forum.interfere = lambda _: None
    await board.publish(forum.thread, bulletin(), False)


async def test_firewalls_page_is_neither_a_wrong_password_nor_the_approval_queue(serve, connect):
    forum = serve(boards.PhpBB)
    board, blocked = connect(forum), Answer(CHALLENGE, 403)
    forum.interfere = lambda request: request.method == "POST" and blocked
    with pytest.raises(ChannelError, match="403") as caught:
        await board.check()
    assert not isinstance(caught.value, LoginRefused)
    forum.interfere = lambda request: "message" in request.fields and blocked
    with pytest.raises(Undeliverable) as caught:
        await board.publish(forum.thread, bulletin(), False)
    assert not caught.value.final


async def test_wrong_password_under_systemd_says_to_restart(forum, connect, tmp_path, monkeypatch):
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    with pytest.raises(LoginRefused, match="restart the service"):
        await connect(forum, "wrong").check()


def test_a_deleted_thread_holds_up_no_other_game(club, serve):
    forum = serve(boards.PhpBB, lambda: club.now)
    forum.locked = True
    start(club, forum, name="gone")
    forum.locked = False
    gone = Game.get(name="gone")
    gone.thread = forum.url + "viewtopic.php?t=8"
    gone.save()
    forum.interfere = lambda request: request.query.get("t") == "8" and Answer("No topic", 404)
    club.wind("5m")
    start(club, forum)
    status, _report = forum.judged
    assert reports(club, forum) == 1 and "Status of round 1" in status
