"""A round on a real board. It posts in the thread, so it runs only when it is given one.

docs/forums.md lists the variables.
"""

import asyncio
import io
import json
import os
import secrets
import time

import pytest
from PIL import Image as Pillow

from pbp.channels.forums import open_board
from pbp.channels.forums.board import marks_in
from pbp.channels.forums.paged import PagedBoard
from pbp.config import BoardConfig
from pbp.messages import Bulletin, ChannelError, Image, Undeliverable
from tests.club import pbp

THREAD = os.environ.get("PBP_TEST_THREAD", "")
pytestmark = pytest.mark.skipif(not THREAD, reason="PBP_TEST_THREAD names no thread")


def login(folder, who):
    user, _, password = os.environ[f"PBP_TEST_{who}"].partition(":")
    (folder / who).write_text(password)
    engine, url = os.environ["PBP_TEST_ENGINE"], os.environ["PBP_TEST_URL"]
    return BoardConfig(engine=engine, url=url, user=user, password_file=folder / who)


async def reply(config, text):
    board = open_board(config)
    try:
        for _ in range(12):  # Flood control may turn a player away too.
            if isinstance(board, PagedBoard):
                await board.submit(await board.reply_form(await board.topic(THREAD)), text, [])
            else:
                await board.post(THREAD, text, "", [])
            if text.split("\n")[0] in (await board.read(THREAD, None)).posts[-1].body:
                return
            await asyncio.sleep(10)
        pytest.fail(f"{config.user} could not post")
    finally:
        await board.close()


def test_a_round_is_played(tmp_path):
    judge, one, two = (login(tmp_path, who) for who in ("JUDGE", "PLAYER_1", "PLAYER_2"))
    (tmp_path / "pbp.toml").write_text(
        f'[forums.board]\nengine = "{judge.engine}"\nurl = "{judge.url}"\n'
        f'user = {json.dumps(judge.user)}\npassword_file = "JUDGE"\n'
    )

    def run(*arguments):
        done = pbp(*arguments, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    seats = ["--player", f"Aster=@{one.user}", "--player", f"Brine=@{two.user}"]
    seats += ["--player", "Cinder=bot", "--player", "Dusk=bot"]
    run("game", "new", "trial", "--rules", "four-islands", "--thread", THREAD, *seats)
    run("run", "--once")
    story = f"Dawn of day {time.time():.0f}"
    asyncio.run(reply(one, f"{story}.\n[code]\nbuild 2 farms\nbreed\n[/code]"))
    assert f"by {one.user}: build 2 farm; breed" in run("forum", "sync", "trial")
    asyncio.run(reply(two, f"{story}, too.\n[quote]\nbuild 2 farms\n[/quote]\npass"))
    run("run", "--once")
    shown = run("forum", "sync", "trial")
    assert json.loads(run("game", "show", "trial", "--json"))["round"] == 2
    assert f"by {two.user}: pass" in shown
    assert shown.strip().endswith(f"by {judge.user}: the judge's own")
    run("verify", "trial")


async def test_a_long_post_with_pictures_arrives_once(tmp_path):
    board = open_board(login(tmp_path, "JUDGE"))
    png = io.BytesIO()
    Pillow.new("RGB", (120, 40), "teal").save(png, "PNG")
    images = [Image(name=f"map-{n}.png", png=png.getvalue(), caption="") for n in (1, 2)]
    lines = [f'line {n} of é & "a long" <report>' for n in range(board.LONGEST // 30)]
    text = "[code]" + "\n".join(lines) + "[/code]"
    bulletin = Bulletin(title="", bbcode=text, mark=secrets.token_hex(5), images=images)
    try:
        since = (await board.read(THREAD, None)).posts[-1].sequence
        for _ in range(6):  # More often than it needs, to see that nothing is repeated.
            try:
                await board.publish(THREAD, bulletin, True, since)
            except Undeliverable as refusal:
                assert refusal.retry_after, refusal
                await asyncio.sleep(refusal.retry_after)
            except ChannelError:  # A board can fail after it has stored the post.
                await asyncio.sleep(2)
        new = [post for post in (await board.read(THREAD, since)).posts if post.sequence > since]
    finally:
        await board.close()
    assert len(marks_in(new)) == len(new) > 1
    arrived = "\n".join(post.body for post in new).replace("[code]", "").replace("[/code]", "\n")
    assert [line for line in arrived.split("\n") if line.startswith("line")] == lines
