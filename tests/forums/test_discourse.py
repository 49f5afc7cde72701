"""Discourse's limits as it is installed, and keys with narrow scopes."""

import pytest

from pbp import markers
from pbp.messages import LoginRefused, Undeliverable
from tests.club import pbp
from tests.forums.apis import Discourse
from tests.forums.boards import PASSWORD
from tests.forums.test_editing import picture, read_back, status

SCOPES = {"topics: read", "topics: write", "posts: edit", "uploads: create"}


@pytest.fixture
def forum(serve):
    return serve(Discourse)


async def publish_several(board, forum, how_many):
    for n in range(how_many):
        await board.publish(forum.thread, status(f"{n}", mark=f"{n}" * 10), True)


async def test_a_fourth_reply_in_a_row_is_added_to_the_third(forum, connect):
    board = connect(forum)
    for _ in range(2):
        await publish_several(board, forum, 5)
    await board.publish(forum.thread, status("Edited", "48.2", mark="3" * 10), False)
    posts = (await board.read(forum.thread, 0)).posts[45:]
    assert [post.id for post in posts] == ["46", "47", "48", "48.2", "48.3"]
    assert [markers.find(post.body)[0][1][0] for post in posts] == list("01234")
    assert ["Edited" in post.body for post in posts] == [False, False, False, True, False]


async def test_nothing_is_added_above_a_players_post_or_in_a_closed_topic(forum, connect):
    board, forum.trust_level = connect(forum), 0
    await publish_several(board, forum, 3)
    forum.locked = True
    with pytest.raises(Undeliverable, match="geschlossen"):
        await publish_several(board, forum, 4)
    forum.locked = False
    forum.say("Ann", "I build two farms today.")
    with pytest.raises(Undeliverable, match="trust level") as caught:
        await publish_several(board, forum, 4)
    assert not caught.value.final and not any(post.edits for post in forum.posts)


async def test_a_key_with_only_the_needed_scopes_does_everything(forum, connect):
    board, forum.scopes = connect(forum), SCOPES
    await board.check()
    await board.publish(forum.thread, status("Old"), False)
    number = (await read_back(board, forum)).id
    await board.publish(forum.thread, status("New", number, [picture("map", b"")]), False)
    assert "New" in forum.judged[0] and forum.pictures_in(forum.posts[-1])


async def test_a_missing_scope_is_no_wrong_key(forum, connect):
    board, forum.scopes = connect(forum), {"topics: read"}
    with pytest.raises(Undeliverable, match="topics: write"):
        await board.publish(forum.thread, status("Old"), False)
    forum.scopes.add("topics: write")
    await board.publish(forum.thread, status("Old", images=[picture("map", b"")]), False)
    with pytest.raises(Undeliverable, match="posts: edit") as caught:
        await board.publish(forum.thread, status("New", "46"), False)
    assert caught.value.final
    forum.scopes = set()
    with pytest.raises(LoginRefused, match="topics: read"):
        await board.check()


async def test_a_board_that_is_set_up_needs_no_advice(forum, connect):
    forum.trust_level, forum.settings["min_post_length"] = 4, 4
    assert not await connect(forum).advice()


def test_doctor_says_what_to_set_and_posts_nothing(forum, tmp_path):
    (tmp_path / "key").write_text(PASSWORD)
    (tmp_path / "pbp.toml").write_text(
        f'[forums.board]\nengine = "discourse"\nurl = "{forum.url}"\n'
        'user = "Judge"\npassword_file = "key"\n'
    )
    forum.trust_level = 0
    done = pbp("doctor", cwd=tmp_path)
    assert done.returncode == 0 and "ok   [forums.board]: logged in" in done.stdout
    assert "only three times" in done.stdout and "'min post length'" in done.stdout
    forum.scopes = SCOPES - {"posts: edit"}
    assert "lacks the scopes posts: edit." in pbp("doctor", cwd=tmp_path).stdout
    assert not forum.judged and not forum.uploads
