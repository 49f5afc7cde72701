"""Refusals are known by how a board behaves, so the words here only stand for a language's."""

import time

import pytest

from pbp.messages import Undeliverable
from tests.forums import apis, boards
from tests.forums.test_engines import MAP, bulletin

pytestmark = pytest.mark.usefixtures("no_waiting")
ENGINES = [boards.PhpBB, boards.MyBB, boards.Smf]
REPORT = bulletin("A line of the report.\n" * 400, [MAP])


async def refusal_by(forum, board):
    with pytest.raises(Undeliverable) as caught:
        await board.publish(forum.thread, REPORT, False)
    return caught.value


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("words", "wait"),
    [
        ("Du kannst einen Beitrag nicht so schnell nach deinem letzten schreiben.", None),
        ("Bitte warte noch 600 Sekunden.", 601),
        ("Veuillez patienter 12 secondes.", 13),
        ("发帖太快，请稍后再试。", None),
    ],
)
async def test_flood_control_is_known(serve, connect, engine, words, wait):
    forum = serve(engine)
    forum.says_flood, forum.flood, forum.judge_posted_at = words, 900, time.time()
    board = connect(forum)
    refused = await refusal_by(forum, board)
    assert (refused.final, refused.retry_after) == (False, wait or board.FLOOD_WAIT)


@pytest.mark.parametrize("engine", [boards.PhpBB, boards.MyBB])
async def test_a_pause_that_never_ends_is_reported_and_leaves_no_uploads(serve, connect, engine):
    forum = serve(engine)
    forum.says_flood, forum.flood, forum.judge_posted_at = "Das ist Spam.", 900, time.time()
    board = connect(forum)
    for _ in range(5):
        assert (await refusal_by(forum, board)).retry_after and not forum.unposted
    refused = await refusal_by(forum, board)
    assert "Spam" in str(refused) and not refused.retry_after and not refused.final


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("words", "is_too_long"),
    [
        ("Dein Beitrag enthält 8900 Zeichen. Erlaubt sind höchstens 5000.", True),
        ("Le message dépasse la limite (5\u202f000 caractères permis).", True),
        ("Максимум: 5.000 символов.", True),
        ("帖子内容超过字数限制（5000字）。", True),
        ("Höchstens 10 Bilder sind erlaubt.", False),
        ("Du bist bis zum 4. Januar 2027 gesperrt.", False),
    ],
)
async def test_a_limit_on_length_is_known(serve, connect, engine, words, is_too_long):
    forum = serve(engine)
    forum.says_too_long, forum.longest = words, 5000
    refused = await refusal_by(forum, connect(forum))
    assert (refused.final, refused.retry_after) == (is_too_long, 0)
    assert ("Raise the board's limit" in str(refused)) == is_too_long


@pytest.mark.parametrize("engine", [apis.Discourse, apis.XenForo])
async def test_an_apis_limit_on_length_is_known(serve, connect, engine):
    forum = serve(engine)
    forum.longest = 5000
    assert "Raise the board's limit" in str(await refusal_by(forum, connect(forum)))


async def test_a_players_words_below_the_form_are_not_the_boards(serve, connect):
    forum = serve(boards.MyBB)
    forum.say("Ann", "This siege is taking too long: 1000 days!")
    forum.says_too_long, forum.longest = "Zu viele Bilder.", 5000
    refused = await refusal_by(forum, connect(forum))
    assert (str(refused), refused.final) == ('The board said: "Zu viele Bilder".', False)
