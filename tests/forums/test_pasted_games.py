"""Games without a login, whose moderator plays too and pastes each report in parts."""

import json

import pytest

from pbp.judge.inbound import readings
from pbp.messages import ThreadView
from tests.club import address, pbp
from tests.forums import apis, boards
from tests.forums.public.homemade import LAYOUT, Homemade
from tests.forums.server import Answer
from tests.forums.test_layouts import SEATS as BY_ACCOUNT
from tests.forums.test_layouts import section

pytestmark = pytest.mark.usefixtures("no_waiting")
SEATS = [("Aster", "@Ann"), ("Brine", "@Keeper"), ("Cinder", "bot"), ("Dusk", "bot")]
NATIONS = [("Hal", "@Ann"), ("Jorg", "bot"), ("Lara", "bot"), ("Rorg", "bot")]


class PublicDiscourse(apis.Discourse):
    def answer(self, request):
        return Answer(json.dumps(self.result(request)))


def start(club, forum, rules="four-islands", seats=SEATS, **settings):
    board = f'[forums.board]\nengine = "{forum.engine}"\nurl = "{forum.url}"\n'
    club.path.write_text(f"{club.path.read_text()}{board}longest_post = 2000\n")
    club.open()
    club.new(
        rules=rules,
        seats=seats,
        moderator=[address("mod"), "@Keeper"],
        thread=forum.thread,
        view=ThreadView([], True),
        **settings,
    )


def parts(club):
    return [part.get_content() for part in club.last("mod").message.iter_attachments()]


def paste(club, forum, posts):
    for post in posts:
        forum.say("Keeper", post)
        club.run()


def outcomes(club):
    return [outcome for _, outcome in readings.account_of(club.loaded().row, 0)]


@pytest.mark.parametrize("engine", [boards.PhpBB, boards.MyBB, boards.Smf, PublicDiscourse])
def test_the_round_starts_at_the_first_part_and_no_part_gives_orders(club, serve, engine):
    forum = serve(engine)
    start(club, forum)
    paste(club, forum, parts(club))
    forum.say("Ann", "breed")
    forum.say("Keeper", "build 2 farms")
    club.run()
    mail, (first, *rest) = club.last("mod"), parts(club)
    assert f"attached in {len(rest) + 1} parts" in mail.words and forum.thread in mail.words
    written = sorted((club.folder / "reports/isles").glob("*-round-1-results-part-*"))
    assert [file.read_text().strip() for file in written] == [first, *rest]
    assert rest and not club.loaded().round.announced_at
    paste(club, forum, [first])
    assert club.loaded().round.announced_at
    forum.say("Ann", "build 1 farm")
    paste(club, forum, rest)
    assert (club.orders("Aster"), club.orders("Brine")) == (["build 1 farm"], [])
    assert outcomes(club)[-len(rest) :] == ["the judge's own"] * len(rest)
    assert club.last("mod") is mail


def test_parts_that_the_board_joins_to_the_moderators_orders_need_no_reply(club, serve):
    forum = serve(boards.PhpBB)
    start(club, forum)
    paste(club, forum, parts(club))
    forum.say("Ann", "breed")
    orders = forum.say("Keeper", "build 2 farms")
    club.run()
    mail = club.last("mod")
    for part in parts(club):
        orders.text += f"\n\n- - - Updated - - -\n\n{part}"
        club.run()
    forum.say("Ann", "build 1 farm")
    club.run()
    assert (club.orders("Aster"), club.orders("Brine")) == (["build 1 farm"], [])
    assert club.last("mod") is mail, club.last("mod").text


def test_a_yes_counts_once_the_part_with_the_question_is_pasted(club, serve):
    forum = serve(boards.PhpBB)
    start(club, forum)
    paste(club, forum, parts(club))
    forum.say(
        "Ann", "Tonight we ally with Brine.\n" + "".join(f"build {n} frobs\n" for n in range(40))
    )
    club.run()
    first, *rest = parts(club)
    paste(club, forum, [first])
    forum.say("Ann", "yes")
    club.run()
    assert rest and club.orders("Aster") == []
    paste(club, forum, rest)
    forum.say("Ann", "yes")
    club.run()
    assert club.orders("Aster") == ["ally brine"]


def test_the_moderator_is_told_of_pictures_flood_control_and_the_editor(club, serve):
    start(club, serve(boards.Smf), "lerth", NATIONS)
    told = club.last("mod").words
    assert "from this mail, to attach to the first post" in told
    assert "between posts" in told and "switch it to BBCode" in told


@pytest.mark.parametrize(
    ("engine", "name", "folded"),
    [
        ("xenforo", "forum-post.bbcode.txt", "[spoiler=The rules]"),
        ("discourse", "forum-post.md.txt", '[details="The rules"]'),
        ("vbulletin", "forum-post.bbcode.txt", "[b]The rules[/b]\n[code]"),
        ("invision", "forum-post.txt", "\nThe rules:\n"),
    ],
)
def test_a_post_is_written_and_folded_for_the_engine_that_was_recognised(
    club, serve, engine, name, folded
):
    forum = serve(boards.PhpBB)
    board = f'[forums.board]\nengine = "auto"\nurl = "{forum.url}"\nlongest_post = 30000\n'
    club.path.write_text(club.path.read_text() + board)
    club.open()
    view = ThreadView([], True, engine=engine)
    club.new(seats=SEATS, moderator="mod", thread=forum.thread, view=view)
    (attached,) = club.received[0].message.iter_attachments()
    assert attached.get_filename() == name and folded in attached.get_content()


def test_the_command_prints_one_piece_of_bbcode_or_a_part(club, serve):
    forum = serve(PublicDiscourse)
    start(club, forum, stories=True)
    paste(club, forum, parts(club))
    forum.say("Ann", "The tide came in. " * 150 + "<br><br>breed")
    club.run()
    club.host("close round 1")
    club.run()
    report = ["--config", club.path, "game", "report", "isles"]
    whole, second, lacking = pbp(*report), pbp(*report, "--part", 2), pbp(*report, "--part", 99)
    assert whole.stdout.startswith("[b][u]") and whole.stdout.count("pbp-ref") == 1
    assert "use --part 1 to --part" in whole.stderr
    assert second.stdout.startswith("<b>") and "part 2 of" in second.stdout
    assert lacking.returncode and "no part 99" in lacking.stderr and not lacking.stdout


def test_orders_that_the_board_joins_to_a_report_are_asked_about(club, serve):
    forum = serve(boards.PhpBB)
    start(club, forum)
    joined = forum.say("Keeper", "\n\n".join(parts(club)))
    club.run()
    joined.text += "\n\nbuild 2 farms"
    club.run()
    assert club.orders("Brine") == [] and club.questions("Brine")
    assert "build 2 farm" in club.last("mod").words


def test_a_moderator_who_pastes_the_mail_itself_is_told_once(club, serve):
    forum = serve(Homemade, lambda: club.now)
    club.path.write_text(club.path.read_text() + section(forum.url, **LAYOUT))
    club.open()
    club.new(seats=BY_ACCOUNT, moderator="mod", thread=forum.thread)
    for name in ("Ann", "Bob"):
        club.now += 60
        forum.say(name, "breed")
        club.run()
    pasted = forum.say("Keeper", club.last("mod").text)
    assert not club.run()
    forum.say("Ann", "build 1 farm")
    assert any("cannot find my report that opens round 2" in mail.words for mail in club.run())
    assert not any("cannot find my report" in mail.words for mail in club.wind("1h"))
    forum.edit(pasted, max(club.folder.glob("reports/isles/*round*.bbcode")).read_text())
    club.run()
    assert club.loaded().round.announced_at
