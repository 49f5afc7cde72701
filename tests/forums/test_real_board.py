"""A round on a real board. It posts in the thread, so it runs only when it is given one.

docs/forums.md lists the variables.
"""

import asyncio
import io
import json
import os
import re
import secrets
import time

import pytest
from PIL import Image as Pillow
from selectolax.lexbor import LexborHTMLParser

from pbp import markers
from pbp.channels.forums import open_board
from pbp.channels.forums.board import marks_in
from pbp.channels.forums.paged import PagedBoard
from pbp.config import BoardConfig
from pbp.messages import Bulletin, ChannelError, Image, Member, Mention, PostGone, Undeliverable
from tests.club import pbp

THREAD = os.environ.get("PBP_TEST_THREAD", "")
ENGINE = os.environ.get("PBP_TEST_ENGINE", "")
ALERTS = {"phpbb": "ucp.php?i=ucp_notifications", "smf": "index.php?action=profile;area=showalerts"}
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
pytestmark = pytest.mark.skipif(not THREAD, reason="PBP_TEST_THREAD names no thread")


def login(folder, who):
    user, _, password = os.environ[f"PBP_TEST_{who}"].partition(":")
    (folder / who).write_text(password)
    url = os.environ["PBP_TEST_URL"]
    return BoardConfig(engine=ENGINE, url=url, user=user, password_file=folder / who)


async def reply(config, text):
    board = open_board(config)
    try:
        for _ in range(12):  # Flood control may turn a player away too.
            if isinstance(board, PagedBoard):
                editor = await board.reply_form(await board.topic(THREAD))
                editor.text = text
                await board.submit(editor, board.REPLY_BUTTON)
            else:
                await board.post(THREAD, text, "", [])
            if text.split("\n")[0] in (await board.read(THREAD, None)).posts[-1].body:
                return
            await asyncio.sleep(10)
        pytest.fail(f"{config.user} could not post")
    finally:
        await board.close()


def picture(name, colour):
    png = io.BytesIO()
    Pillow.new("RGB", (640, 200), colour).save(png, "PNG")
    return Image(name=f"{name}.png", png=png.getvalue(), caption="")


async def publish(board, bulletin):
    """Waits out flood control, and returns the post as it is read back."""
    since = (await board.read(THREAD, None)).posts[0].sequence
    for attempt in range(6):
        try:
            await board.publish(THREAD, bulletin, attempt > 0, since)
            break
        except Undeliverable as refusal:
            assert refusal.retry_after, refusal
            await asyncio.sleep(refusal.retry_after)
    posts = (await board.read(THREAD, since - 1)).posts
    (post,) = [post for post in posts if (True, bulletin.mark) in markers.find(post.body)]
    return post


async def pictures_shown(board, post, mark):
    """The colour and size of each picture between a message's markers, as a member sees them."""
    html = (await board.as_member(post.link)).data.decode()
    message = html[html.rindex(f"pbp-ref-{mark}") : html.rindex(f"pbp-end-{mark}")]
    shown = []
    for tag in LexborHTMLParser(message).css("img"):
        image = Pillow.open(io.BytesIO((await board.web.get(tag.attributes["src"])).data))
        shown.append((image.convert("RGB").getpixel((0, 0)), image.size))
    return shown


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
    images = [picture(f"map-{n}", "teal") for n in (1, 2)]
    lines = [f'line {n} of é & "a long" <report>' for n in range(board.dialect.longest // 30)]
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


async def test_a_post_is_edited_with_its_pictures(tmp_path):
    """On MyBB the two posts are merged, so the edit must leave the report as it is."""
    board = open_board(login(tmp_path, "JUDGE"))
    report = Bulletin(
        title="",
        bbcode='[h]Report[/h]Fire & "ice" <é>\n[code]a  b[/code]',
        mark=secrets.token_hex(5),
        images=[picture("map", RED)],
    )
    flag = picture("flag", BLUE)
    status = Bulletin(title="", bbcode="[h]Old title[/h]Nobody", mark=secrets.token_hex(5))
    status.images = [picture("map", RED), flag]
    try:
        reported, first = await publish(board, report), await publish(board, status)
        status.revises, status.bbcode = first.id, "[h]New title[/h]Ann has posted."
        status.images = [picture("map", GREEN), flag]
        for _ in range(2):
            edited = await publish(board, status)
            assert edited.id == first.id and "Ann has posted." in edited.body
            assert "Old title" not in edited.body and "Nobody" not in edited.body
        posts = (await board.read(THREAD, reported.sequence)).posts
        assert [post.body for post in posts if post.id == reported.id] == [reported.body]
        if isinstance(board, PagedBoard):
            size = 640, 200
            assert await pictures_shown(board, reported, report.mark) == [(RED, size)]
            assert await pictures_shown(board, edited, status.mark) == [(GREEN, size), (BLUE, size)]
            number, topic = edited.id.partition(".")[0], await board.topic(THREAD)
            form = await board.as_member(board.EDIT_URL.format(topic=topic, post=number))
            assert sum(status.mark in name for name in board.files_in(form)) == 2
        status.mark = secrets.token_hex(5)
        with pytest.raises(PostGone):
            await board.publish(THREAD, status, False)
    finally:
        await board.close()


@pytest.mark.skipif(ENGINE not in ALERTS, reason="its alerts cannot be read")
async def test_only_the_member_who_is_mentioned_is_alerted(tmp_path):
    judge, one, two = (open_board(login(tmp_path, w)) for w in ("JUDGE", "PLAYER_1", "PLAYER_2"))

    async def is_alerted(player, post):
        if ENGINE == "smf":  # It sends its alerts when a browser's script asks it to.
            await player.web.get(f"cron.php?ts={time.time() // 15 * 15:.0f}")
        page = (await player.as_member(ALERTS[ENGINE])).data.decode()
        return bool(re.search(rf"\b(p=|msg=?){post.id}\b", page))

    try:
        words = f"build {time.time():.0f} frams"
        await reply(one.config, words)
        asked = (await judge.read(THREAD, None)).posts[-1]
        member = Member(name=asked.author, id=asked.author_id)
        answer = Bulletin(
            title="",
            bbcode=f"Did you mean farms? @{two.config.user} is only named.",
            mark=secrets.token_hex(5),
            mentions=[Mention(member=member, post=asked.id, opening=words)],
        )
        post = await publish(judge, answer)
        assert await is_alerted(one, post) and not await is_alerted(two, post)
    finally:
        for board in (judge, one, two):
            await board.close()
