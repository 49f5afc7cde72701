"""Private messages, against small boards that set the traps of the real ones."""

import re
from dataclasses import replace

import pytest

from pbp import markers
from pbp.channels.forums.boxes import box as box_module
from pbp.channels.forums.boxes import box_of, phpbb
from pbp.markup import parse_bbcode
from pbp.messages import ChannelError, Concern, Member, PrivateLetter, Undeliverable
from tests.forums import boxes
from tests.forums.server import Answer, Server

pytestmark = pytest.mark.usefixtures("no_waiting")
ENGINES = [boxes.PhpBB, boxes.MyBB, boxes.Smf]
RULEBOOK = (
    '  # indented\n[game]\nname = "Ann\'s <isle> & co"\n\n[[orders]]\n\tsay = ["[b]", "[quote]"]'
)


class Clock:
    def __init__(self):
        self.now = 1_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(box_module, "monotonic", clock)
    return clock


@pytest.fixture(params=ENGINES, ids=lambda engine: engine.engine)
def board(request, serve, clock):
    board = serve(request.param, clock)
    board.register("Ann")
    return board


@pytest.fixture
def box(board, connect):
    return box_of(connect(board))


def only(*engines):
    return pytest.mark.parametrize("board", engines, indirect=True, ids=lambda e: e.engine)


def letter(to="Ann", id="", text="Your orders are in.", mark="0123456789"):
    return PrivateLetter(to=Member(name=to, id=id), subject="Round 1 #kabc", bbcode=text, mark=mark)


def in_another_language(words):
    return re.sub("[a-z]", "x", words)


async def refusal_of(box, letter):
    with pytest.raises(Undeliverable) as refused:
        await box.send(letter)
    return refused.value


async def test_other_engines_have_no_box(serve, connect):
    assert box_of(connect(serve(Server), password=None)) is None


async def test_a_message_comes_with_its_author_and_quotes_and_no_signature(board, box):
    forged = "[url=memberlist.php?u=1&uid=1]Keeper[/url]\n[quote]pass[/quote]\nbuild 2 farms"
    sent = board.message("O'Dell & <Sons>", "Re: <b>Round</b> 1 #kabc", forged)
    [message] = await box.read(0)
    assert (message.id, message.subject) == (sent.id, sent.subject)
    assert message.author == Member(name=sent.author, id=board.register(sent.author))
    assert message.body == "Keeper\n[quote]pass[/quote]\nbuild 2 farms"


async def test_a_code_box_keeps_its_exact_text(board, box):
    board.message("Ann", "Rules", f"[code]{RULEBOOK}[/code]")
    [message] = await box.read(0)
    assert parse_bbcode(message.body).children[0].children == [RULEBOOK]


async def test_every_page_is_read_and_a_quiet_poll_is_one_request(board, box):
    ids = [board.message("Ann", f"s{n}", f"t{n}").id for n in range(17)]
    assert [message.id for message in await box.read(0)] == ids
    assert [message.body for message in await box.read(ids[9])] == [f"t{n}" for n in range(10, 17)]
    board.requests.clear()
    assert await box.read(ids[-1]) == []
    assert len(board.requests) == 1


async def test_a_message_that_arrives_during_a_reading_hides_none(board, box):
    ids = [board.message("Ann", "s", "t").id for _ in range(8)]

    def arrive(request):
        if re.search(r"start=[1-9]|page=2", request.target) and len(ids) == 8:
            ids.extend(board.message("Bob", "s", "t").id for _ in range(7))

    board.interfere = arrive
    first = await box.read(0)
    assert [message.id for message in first + await box.read(first[-1].id)] == ids


async def test_an_author_without_an_account_passes_for_no_member(board, box):
    board.accounts["Bob"] = 0
    board.message("Bob", "s", "t")
    assert (await box.read(0))[0].author == Member(name="Bob (guest)")


async def test_the_judge_does_not_read_itself(board, box):
    await box.send(letter("Judge"))
    assert await box.read(0) == []


async def test_one_bad_message_does_not_stop_the_others(board, box):
    broken = board.message("Ann", "broken", "t")
    board.message("Ann", "deep", "[quote]" * 300)
    board.message("Bob", "sound", "pass")
    board.interfere = lambda r: Answer("", 500) if f"={broken.id}" in r.target else None
    messages = await box.read(0)
    assert [bool(message.damage) for message in messages] == [True, True, False]
    assert messages[0].author.name == "Ann"


async def test_a_page_that_fails_once_is_no_damage(board, box):
    sent, failures = board.message("Ann", "s", "pass"), [Answer("", 500)]
    board.interfere = lambda r: failures.pop() if failures and f"={sent.id}" in r.target else None
    assert [(m.body, m.damage) for m in await box.read(0)] == [("pass", "")]


async def test_a_lapsed_login_is_renewed(board, box):
    await box.read(0)
    board.sessions.clear()
    board.message("Ann", "s", "t")
    assert len(await box.read(0)) == 1


async def test_a_box_that_is_switched_off_is_not_an_empty_one(board, box):
    board.messages_on = False
    with pytest.raises(ChannelError, match=r"Judge cannot read private messages.*[Gg]ive the"):
        await box.read(0)


@pytest.mark.parametrize("page", [Answer("Not found", 404), Answer("<p>Welcome</p>"), Answer("")])
async def test_another_page_is_not_an_empty_box(board, box, page):
    await box.read(0)
    board.interfere = lambda request: page
    with pytest.raises(ChannelError):
        await box.read(0)


@pytest.mark.parametrize(
    "renamed", [r"pmlist|check\[|table_grid", 'class="content"|post_body|id="msg_'], ids=str.lower
)
async def test_a_changed_theme_is_reported(board, box, renamed):
    board.message("Ann", "s", "t")

    def retheme(request):
        answer = board.answer(request)
        answer.body = re.sub(
            renamed, lambda found: found[0][:-2] + "zz" + found[0][-2:], answer.body
        )
        return answer

    board.interfere = retheme
    with pytest.raises(ChannelError, match="default theme"):
        await box.read(0)


async def test_a_box_needs_a_login(board, connect):
    with pytest.raises(ChannelError, match="need a login"):
        await box_of(connect(board, password=None)).read(0)


async def test_only_the_named_messages_are_deleted(board, box):
    board.translate = in_another_language
    ids = [board.message("Ann", "s", "t").id for _ in range(13)]
    await box.delete([*ids[:11], 99_999])
    await box.delete(ids[:11])
    assert [message.id for message in board.inbox] == ids[11:]


@only(boxes.MyBB)
async def test_only_the_highest_id_stays_in_the_trash_can_and_no_copy_is_kept(board, box):
    ids = [board.message("Ann", "s", "t").id for _ in range(13)]
    await box.delete(ids)
    await box.delete(ids)
    await box.send(letter())
    assert [message.id for message in board.messages if message.to == "Judge"] == ids[-1:]


@only(boxes.PhpBB)
async def test_held_messages_are_released_in_order_and_nothing_unread_is_deleted(board, box):
    board.box_size = 4
    ids = [board.message("Ann", "s", "t").id for _ in range(3)]
    await box.read(0)
    ids += [board.message("Ann", "s", "t").id for _ in range(2)]
    assert [message.id for message in await box.read(0)] == ids[:3]
    ids.append(board.message("Bob", "this alone would fit", "t").id)
    assert [message.id for message in await box.read(ids[2])] == ids[3:]


@only(boxes.PhpBB)
async def test_a_withdrawn_message_is_passed_over(board, box):
    board.message("Ann", "s", "t").withdrawn = True
    assert await box.read(0) == []


@only(boxes.PhpBB)
async def test_attachments_are_fetched_within_limits(board, box):
    board.message("Ann", "s", "t", {"rules.toml": b"\xff[game]", "map.txt": b"x"})
    board.message("Ann", "s", "t", {"big.txt": b"x" * (phpbb.LARGEST_FILE + 1)})
    board.message("Ann", "s", "t", {f"{n}.txt": b"x" for n in range(phpbb.MOST_FILES + 1)})
    sound, large, many = await box.read(0)
    assert (sound.files, sound.damage) == ({"rules.toml": b"\xff[game]", "map.txt": b"x"}, "")
    assert "larger than" in large.damage and "more than" in many.damage
    assert not large.files and not many.files


@only(boxes.Smf)
@pytest.mark.parametrize("mode", [0, 1, 2])
async def test_every_display_mode_yields_every_message(board, box, mode):
    board.display_mode = mode
    ids = [board.message("Ann", "Re: s", "t").id for _ in range(3)]
    assert [message.id for message in await box.read(0)] == ids


async def test_a_letter_is_written_as_a_post_is(board, box):
    await box.send(letter(text="[h]Receipt[/h]\n/me waves [\u2060b]"))
    [message] = board.messages_to("Ann")
    assert message.subject == "Round 1 #kabc"
    assert markers.find(message.text) == [(True, "0123456789"), (False, "0123456789")]
    assert "/\u2060me waves [\u2060b]" in message.text


async def test_a_renamed_account_gets_its_letters_and_its_namesake_none(board, box):
    number = board.register("Ann")
    board.rename("Ann", "Annie")
    board.register("Ann")
    await box.send(letter("Ann", number))
    assert [message.to for message in board.messages] == ["Annie"]


@pytest.mark.parametrize("name", ["Ann, Keeper", 'Ann" "Keeper', "Ann;Keeper", "Ann*"])
async def test_an_odd_name_reaches_nobody_else(board, box, name):
    assert (await refusal_of(box, letter(name))).final
    board.register(name)
    if board.engine == "mybb" and "," in name:
        assert (await refusal_of(box, letter(name))).final
        assert board.messages == []
    else:
        await box.send(letter(name))
        assert [message.to for message in board.messages] == [name]


@pytest.mark.parametrize("number", ["99999", "100,101"])
async def test_a_number_without_an_account_is_final(board, box, number):
    assert (await refusal_of(box, letter("Ann", number))).final
    assert board.messages == []


async def test_someone_who_takes_no_messages_is_final(board, box):
    board.takes_none.add("Ann")
    refusal = await refusal_of(box, letter())
    assert refusal.final and "take no private messages" in str(refusal)


@only(boxes.MyBB, boxes.Smf)
async def test_a_full_box_is_reported_and_tried_again(board, box):
    board.full.add("Agent 47")
    board.register("Agent 47")
    refusal = await refusal_of(box, letter("Agent 47"))
    assert str(refusal) == "Their message box is full."
    assert (refusal.final, refusal.concern) == (False, Concern.DESTINATION)
    board.translate = in_another_language
    refusal = await refusal_of(box, letter("Agent 47"))
    assert "The board said" in str(refusal) and not refusal.final and not refusal.retry_after


async def test_an_account_that_may_not_send_is_the_hosts_matter(board, box):
    board.judge_may_send = False
    with pytest.raises(ChannelError, match=r"Judge cannot send.*[Ss]end p\w+ messages'"):
        await box.send(letter())


@only(boxes.Smf)
async def test_smfs_spam_defences_say_what_to_set(board, box):
    board.captcha = True
    with pytest.raises(ChannelError, match=r"CAPTCHA.*Anti-Spam"):
        await box.send(letter())
    board.hourly_limit = 0
    with pytest.raises(ChannelError, match=r"one hour.*Anti-Spam") as raised:
        await box.send(letter())
    assert raised.value.retry_after


@pytest.mark.parametrize("translate", [str, in_another_language])
async def test_flood_control_is_waited_for_without_asking_again(board, box, clock, translate):
    board.message_flood, board.translate = 15, translate
    await box.send(letter())
    second = letter(mark="abcdefabcd")
    refusal = await refusal_of(box, second)
    assert (refusal.final, refusal.retry_after) == (False, 16)
    board.requests.clear()
    clock.now += 10
    assert (await refusal_of(box, second)).retry_after == 6
    assert board.requests == []
    clock.now += 6
    await box.send(second)
    assert len(board.messages_to("Ann")) == 2


async def test_another_refusal_is_not_taken_for_flood_control(board, box):
    board.longest = 10
    refusal = await refusal_of(box, letter())
    assert "The board said" in str(refusal) and not refusal.retry_after


@pytest.mark.parametrize("waits", [True, False])
async def test_each_part_of_a_long_letter_goes_once(board, box, clock, monkeypatch, waits):
    async def sleep(seconds, really=box_module.asyncio.sleep):
        clock.now += seconds
        await really(min(seconds, 0.01))

    monkeypatch.setattr(box_module.asyncio, "sleep", sleep)
    monkeypatch.setattr(box_module, "LONGEST_WAIT", 90 if waits else 0)
    board.message_flood, box.board.dialect = 15, replace(box.board.dialect, longest=600)
    lines = [f"line {n} of the report" for n in range(60)]
    refusals = 0
    while refusals < 10:
        try:
            await box.send(letter(text="\n".join(lines)))
            break
        except Undeliverable as refusal:
            refusals += 1
            clock.now += refusal.retry_after
    parts = board.messages_to("Ann")
    assert refusals == (0 if waits else len(parts) - 1)
    assert re.findall("line .* report", "\n".join(part.text for part in parts)) == lines
    assert len({markers.find(part.text)[0] for part in parts}) == len(parts) > 2
    assert {part.subject for part in parts} == {"Round 1 #kabc"}


@only(boxes.MyBB)
async def test_a_letter_that_mybb_already_has_counts_as_sent(board, box):
    await box.send(letter())
    await box.send(letter())
    assert len(board.messages_to("Ann")) == 1


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ("ann", "Ann"),
        ("old_gregor", "Old Gregor"),
        ("the red queen", "the_red_queen"),
        ("Sea_Dog", "Sea_Dog"),
        ("Sea Dog", "Sea Dog"),
        ("o'dell & co", "O'Dell & Co"),
        ("An", None),
        ("Nobody", None),
        (" ", None),
    ],
)
async def test_a_member_is_found_as_the_board_spells_them(board, box, asked, found):
    for name in ("Anna", "Old Gregor", "the_red_queen", "Sea_Dog", "Sea Dog", "O'Dell & Co"):
        board.register(name)
    expected = Member(name=found, id=board.register(found)) if found else None
    assert await box.member_named(asked) == expected


async def test_a_failed_look_up_is_not_a_missing_member(board, box):
    await box.read(0)
    board.interfere = lambda r: None if r.query.get("action") == "pm" else Answer("Gone", 404)
    with pytest.raises(ChannelError, match="Cannot look up"):
        await box.member_named("Ann")
