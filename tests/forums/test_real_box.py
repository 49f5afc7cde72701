"""Private messages on a real board. It sends some, so it runs only when it is given one.

The variables are those of test_real_board.py. It deletes only the messages that it has sent.
"""

import asyncio
import os
import secrets

import pytest

from pbp import markers
from pbp.channels.forums import open_board
from pbp.channels.forums.boxes import box_of
from pbp.markup import parse_bbcode
from pbp.messages import Member, PrivateLetter, Undeliverable
from tests.forums.test_boxes import RULEBOOK
from tests.forums.test_real_board import THREAD, login

pytestmark = pytest.mark.skipif(
    not THREAD or os.environ.get("PBP_TEST_ENGINE") not in ("phpbb", "mybb", "smf"),
    reason="PBP_TEST_THREAD names no thread on a board with private messages",
)


@pytest.fixture
async def boxes(tmp_path):
    """The judge's box and a player's."""
    boards = [open_board(login(tmp_path, who)) for who in ("JUDGE", "PLAYER_1")]
    yield [box_of(board) for board in boards]
    for board in boards:
        await board.close()


async def patiently(send):
    for _ in range(6):
        try:
            return await send()
        except Undeliverable as refusal:
            assert refusal.retry_after, refusal
            await asyncio.sleep(refusal.retry_after)
    pytest.fail("flood control does not end")


async def account_of(box):
    return await box.member_named(box.board.config.user.swapcase())


async def newest_in(box):
    return max((message.id for message in await box.read(0)), default=0)


async def test_a_players_message_is_read_exactly_and_deleted(boxes):
    judge, player = boxes
    to, after = await account_of(judge), await newest_in(judge)
    subject = f'Re: "é" & <b> #k{secrets.token_hex(8)}'
    text = f"[quote]pass[/quote]\nbuild 2 farms {secrets.token_hex(3)}\n[code]{RULEBOOK}[/code]"
    await patiently(lambda: player._send_part(to.id, subject, text))  # As typed, with no markers.
    [message] = await judge.read(after)
    assert (message.author, message.subject) == (await account_of(player), subject)
    nodes = {n.tag: n.children for n in parse_bbcode(message.body).children if hasattr(n, "tag")}
    assert nodes["code"] == [RULEBOOK]
    assert "".join(nodes["quote"]).strip() == "pass"
    assert await judge.read(message.id) == []
    for _ in range(2):
        await judge.delete([message.id])
    assert await judge.read(after) == []


async def test_a_long_letter_arrives_once(boxes):
    judge, player = boxes
    after = await newest_in(player)
    lines = [f'line {n} of é & "a long" <report>' for n in range(judge.board.dialect.longest // 30)]
    letter = PrivateLetter(
        to=Member(name="a former name", id=(await account_of(player)).id),
        subject=f"#k{secrets.token_hex(8)}".rjust(70, "é"),
        bbcode="[code]" + "\n".join(lines) + "[/code]",
        mark=secrets.token_hex(5),
    )
    await patiently(lambda: judge.send(letter))
    parts = await player.read(after)
    await player.delete([part.id for part in parts])
    assert {part.subject for part in parts} == {letter.subject}
    assert len({markers.find(part.body)[0] for part in parts}) == len(parts) > 1
    arrived = "\n".join(part.body for part in parts).replace("[code]", "").replace("[/code]", "\n")
    assert [line for line in arrived.split("\n") if line.startswith("line")] == lines


async def test_an_account_that_does_not_exist_is_final(boxes):
    judge, _ = boxes
    assert await judge.member_named("No_Such O'Member") is None
    nobody = Member(name=judge.board.config.user, id="8000000")
    with pytest.raises(Undeliverable) as refused:
        await judge.send(PrivateLetter(to=nobody, subject="s", bbcode="t", mark="0" * 10))
    assert refused.value.final
