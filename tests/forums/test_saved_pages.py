"""Games on a board that cannot be fetched, played through saved pages."""

import os
from email.utils import formatdate

import pytest

from pbp.durations import DAY, HOUR
from pbp.judge.audit.status import status
from pbp.judge.rounds import restoring
from tests.club import address, pbp, write
from tests.forums import boards
from tests.forums.saving import CHALLENGE, SEATS, as_mhtml, as_web_archive, page_of, words_to
from tests.forums.server import Answer


@pytest.mark.parametrize("engine", [boards.PhpBB, boards.MyBB, boards.Smf])
def test_rounds_are_played_through_mailed_pages(open_saving, engine):
    club = open_saving(engine)
    forum = club.forum
    forum.say("Ann", "build 9 farms")
    told = words_to("mod", club.start())
    assert "Cloudflare" in told and "Ctrl+S" in told and "To paste" in told
    edited, deleted = forum.say("Ann", "breed"), forum.say("Bob", "!wait\nbuild 1 farm")
    answer = club.mail_pages()
    assert f"post {edited.id}, by Ann: breed" in answer and "9 farm" not in answer
    assert "It waits for another word from Brine" in answer and not club.failures
    (announcement,) = club.paste()
    assert "which the moderator supplied" in announcement and "Bob: !wait" in announcement
    assert "Ann (Aster): breed" in announcement
    assert "Bob (Brine): build 1 farm" in club.last("Brine").words

    edited.text = "build 2 farms"
    forum.posts.remove(deleted)
    forum.say("Bob", "pass\n!ready")
    club.mail_pages(dict(reversed(club.save().items())))
    assert club.orders("Aster", round=1) == ["build 2 farm"]
    assert club.orders("Brine", round=1) == ["pass"]
    (report,) = club.paste()
    assert "Four Islands, round 1" in report and "Ann (Aster): build 2 farm" in report

    forum.say("Ann", "breed")
    assert "please send a saved page" in words_to("mod", club.wind("8d"))
    assert not club.wind("2d") and club.round == 2
    club.mail_pages()
    (report,) = club.paste()
    assert "Brine did not post" in report and "Bob (Brine): none" in report
    assert "how long before then it was saved" in report
    assert club.orders("Aster", round=2) == ["breed"] and not club.verify().faults


def test_the_host_plays_a_round_from_files(tmp_path, serve):
    forum = serve(boards.PhpBB)
    forum.interfere = lambda request: Answer(CHALLENGE, 403, {"cf-mitigated": "challenge"})
    (tmp_path / "pbp.toml").write_text(f'[forums.board]\nengine = "phpbb"\nurl = "{forum.url}"\n')
    seats = ["Aster=@Ann", "Brine=@Bob", "Cinder=bot", "Dusk=bot"]
    new = ["game", "new", "isles", "--rules", "four-islands", "--thread", forum.thread]
    created = pbp(*new, *(f"--player={seat}" for seat in seats), cwd=tmp_path)
    assert created.returncode == 0 and "--file" in created.stderr
    pbp("run", "--once", cwd=tmp_path)
    opening = forum.say("Keeper", next((tmp_path / "reports/isles").glob("*.bbcode")).read_text())
    posts = [
        forum.say(*one) for one in [("Eve", "Hello")] * 3 + [("Ann", "breed"), ("Bob", "pass")]
    ]
    for n in (0, 1):
        (tmp_path / f"{n}.html").write_text(page_of(forum, n))
    refused = pbp("forum", "sync", "isles", "--file", "1.html", cwd=tmp_path)
    assert refused.returncode == 1 and "before page 2" in refused.stderr
    assert "Cannot read" in pbp("forum", "sync", "isles", "--file", "none", cwd=tmp_path).stderr
    synced = pbp("forum", "sync", "isles", "--file", "1.html", "--file", "0.html", cwd=tmp_path)
    lines = synced.stdout.splitlines()
    assert lines[0] == f"post {opening.id}, by Keeper: the judge's own"
    assert lines[-2:] == [f"post {posts[3].id}, by Ann: breed", f"post {posts[4].id}, by Bob: pass"]
    assert pbp("run", "--once", cwd=tmp_path).returncode == 0
    _, report = sorted((tmp_path / "reports/isles").glob("*.bbcode"))
    assert "which the host supplied" in report.read_text()
    assert pbp("status", cwd=tmp_path).returncode == 0


def test_a_file_counts_as_of_when_it_was_written(saving):
    saving.start()
    saving.wind("8d")
    page = saving.folder / "page.html"
    page.write_bytes(saving.save()["page 1.html"])
    os.utime(page, (saving.now - 3 * DAY,) * 2)
    saving.sync(page)
    assert "reload it and save it anew" in words_to("mod", saving.run()) and saving.round == 1


def test_an_organiser_starts_a_game_there_by_mail(saving):
    saving.forum.say("Ann", "build 9 farms")
    request = f"!new Four Islands in {saving.forum.thread}, named isles"
    saving.send(write("mod", request, subject="A game"))
    assert "To paste" in words_to("mod", saving.reply("mod", "yes"))
    assert "Ctrl+S" in words_to("mod", saving.wind("5m"))
    assert "invitation" in saving.mail_pages()
    saving.paste()
    saving.forum.say("Ann", "I'll take Aster")
    saving.forum.say("Bob", "!join Brine")
    assert "signed up for Aster" in saving.mail_pages(text="!start")
    seats = saving.loaded().seats.values()
    assert [(seat.account, seat.account_id) for seat in seats if not seat.bot] == [
        ("Ann", None),
        ("Bob", None),
    ]
    assert "Ann: signed up for Aster" in " ".join(saving.paste())
    saving.forum.say("Ann", "breed")
    saving.forum.say("Bob", "pass")
    saving.mail_pages()
    assert saving.orders("Aster", round=1) == ["breed"] and saving.round == 2


def test_an_organisers_game_loses_no_post_if_the_board_answers_only_later(saving):
    saving.send(write("mod", f"!new Four Islands in {saving.forum.thread}, named isles"))
    saving.reply("mod", "yes")
    saving.wind("5m")
    saving.paste()
    saving.forum.say("Ann", "I'll take Aster")
    saving.challenge(False)
    saving.wind("1d")
    assert saving.loaded().seats["Aster"].account == "Ann"


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Isles.mhtml", "application/octet-stream"),
        ("Isles v1.2", "application/octet-stream"),
        ("Isles.webarchive", "application/x-webarchive"),
    ],
)
def test_a_phone_saves_an_archive(saving, name, kind):
    saving.start()
    saving.forum.say("Ann", "breed")
    html = saving.save()["page 1.html"]
    data = as_web_archive(html) if "webarchive" in name else as_mhtml(html, saving.now)
    saving.mail_pages({name: data}, kind=kind)
    assert saving.orders("Aster") == ["breed"]


def test_a_report_that_is_pasted_in_parts_opens_its_round(saving):
    saving.path.write_text(saving.path.read_text() + "longest_post = 2000\n")
    saving.open()
    saving.start()
    assert len(saving.pasted) > 1
    for number in (1, 2):
        saving.forum.say("Ann", "gather")
        saving.forum.say("Bob", "pass")
        saving.mail_pages()
        assert saving.orders("Aster", round=number) == ["gather"] and len(saving.paste()) > 1


def test_a_reply_to_an_earlier_rounds_mail_counts(saving):
    saving.start()
    first = saving.last("mod")
    saving.host("close round 1")
    saving.run()
    saving.paste()
    saving.forum.say("Ann", "breed")
    assert "by Ann: breed" in saving.mail_pages(answering=first)


@pytest.mark.parametrize("words", ["", "here you go", "ok", "Thanks!", "Attached.\n\n-- \nMorgana"])
def test_a_page_with_no_news_gets_one_answer_and_nothing_to_paste(saving, words):
    saving.start()
    answer = saving.mail_pages(text=words)
    assert "I have read your page" in answer and "from Aster, Brine" in answer
    assert " | " not in answer and "no orders in your" not in answer and not saving.paste()


def test_a_command_beside_a_page_runs_after_its_posts(saving):
    saving.start()
    saving.forum.say("Ann", "breed")
    saving.mail_pages(text="Here it is.\n!order for Aster: build 1 farm\n!close round 1")
    assert saving.orders("Aster", round=1) == ["build 1 farm"] and saving.round == 2


@pytest.mark.parametrize("clue", ["the archive's date", "the mail's date", "the same file"])
def test_a_page_from_before_the_deadline_does_not_close_the_round(saving, clue):
    saving.start()
    saving.forum.say("Ann", "breed")
    saving.wind("1d")
    early, saved_at = saving.save(), saving.now
    if clue == "the same file":
        saving.mail_pages(early)
    saving.forum.say("Bob", "build 1 farm")
    saving.wind("7d")
    if clue == "the archive's date":
        early = {"page.mht": as_mhtml(early["page 1.html"], saved_at)}
    headers = {"Date": formatdate(saved_at)} if clue == "the mail's date" else {}
    answer = saving.mail_pages(early, **headers)
    assert "reload it and save it anew" in answer and "first post anything" in answer
    assert saving.round == 1
    saving.mail_pages()
    assert saving.orders("Brine", round=1) == ["build 1 farm"] and saving.round == 2


def test_a_post_that_an_undated_page_missed_is_asked_about_in_the_next(saving):
    saving.start()
    saving.forum.say("Ann", "breed")
    early = saving.save()
    saving.forum.say("Bob", "build 1 farm")
    saving.wind("8d")
    saving.mail_pages(early)
    assert "can undo the round" in saving.paste()[0]
    assert "asked about build 1 farm" in saving.mail_pages()


def test_after_an_undo_a_missed_post_counts_and_the_next_rounds_posts_do_not(saving):
    saving.start()
    saving.forum.say("Ann", "breed")
    early = saving.save()
    saving.forum.say("Bob", "build 1 farm")
    saving.wind("8d")
    saving.mail_pages(early)
    saving.paste()
    saving.forum.say("Ann", "build 3 farms")
    saving.reply("mod", "!undo round 1")
    saving.paste()
    saving.mail_pages()
    assert (saving.orders("Aster"), saving.orders("Brine")) == (["breed"], ["build 1 farm"])
    assert saving.questions("Aster")


def test_the_last_order_by_mail_closes_no_round_on_an_old_page(saving):
    saving.start()
    post = saving.forum.say("Ann", "breed")
    saving.mail_pages()
    saving.wind("2d")
    post.text = "pass"
    assert "please send a saved page" in words_to("mod", saving.reply("Brine", "breed"))
    saving.paste()
    saving.mail_pages()
    assert saving.orders("Aster", round=1) == ["pass"]


@pytest.mark.parametrize(("pasted_after", "closes"), [("3h", True), ("6d", False)])
def test_the_stated_deadline_stands_unless_the_report_was_pasted_late(saving, pasted_after, closes):
    saving.start()
    saving.mail_pages(text="!close round 1")
    saving.wind(pasted_after)
    saving.paste()
    saving.now = saving.loaded().round.deadline + 13 * HOUR
    saving.mail_pages()
    assert (saving.round == 3) == closes
    assert ("may have come late" in saving.paste()[0]) != closes


def test_an_undated_report_that_nobody_has_answered_may_just_have_been_pasted(open_saving):
    club = open_saving(boards.MyBB)
    club.new(seats=SEATS, moderator="mod", thread=club.forum.thread)
    club.wind("8d")
    club.paste()
    club.mail_pages()
    assert club.round == 1 and club.loaded().round.deadline > club.now + 6 * DAY


@pytest.mark.parametrize("sealed", [False, True])
def test_no_sealed_order_shows_in_the_announcement(saving, sealed):
    saving.start([*SEATS, ("Aster", address("Aster"))], sealed=sealed)
    saving.reply("Brine", "build 7 farms\n!wait")
    saving.forum.say("Ann", "breed\n!away for 3 days")
    saving.forum.say("Bob", "do that every round")
    saving.mail_pages()
    public = " ".join(saving.paste()) + words_to("Aster", saving.received)
    assert "Ann: !away for 3 days" in public and "7 farm" not in public


def test_a_restored_game_asks_for_a_page_and_says_why_one_will_not_do(saving):
    saving.start()
    saving.mail_pages()
    saving.wind("1d")
    restoring.begin(saving.context)
    assert "please send a saved page" in words_to("mod", saving.run())
    assert "Cloudflare" in saving.mail_pages({"page.html": CHALLENGE.encode()})
    saving.mail_pages()
    assert not saving.loaded().row.restored_at


def test_a_game_moves_to_another_thread_there(saving):
    saving.start()
    saving.forum.say("Ann", "breed")
    saving.mail_pages()
    saving.paste()
    saving.forum.posts.clear()
    saving.forum.say("Bob", "build 9 farms")
    saving.reply("mod", f"!set thread {saving.forum.thread.replace('=7', '=8')}")
    saving.paste()
    saving.forum.say("Bob", "pass")
    saving.mail_pages({name: page.replace(b"t=7", b"t=8") for name, page in saving.save().items()})
    assert [saving.orders(seat, round=1) for seat in ("Aster", "Brine")] == [["breed"], ["pass"]]
    assert saving.round == 2


def test_the_board_and_the_host_are_left_in_peace(saving):
    saving.start()
    saving.mail_pages()
    asked = len(saving.forum.requests)
    for _ in range(12):
        assert not saving.wind("15m") and not saving.failures
    assert 2 <= len(saving.forum.requests) - asked <= 3
    assert status(saving.context)["ok"]


def test_a_board_that_shuts_the_judge_out_in_mid_game(saving):
    saving.challenge(False)
    saving.start()
    saving.forum.say("Ann", "breed")
    saving.run()
    saving.challenge()
    assert not saving.wind("5m")
    sent = saving.wind("1h")
    assert "--file PAGE" in words_to("host", sent) and "Ctrl+S" in words_to("mod", sent)
    saving.forum.say("Bob", "pass")
    saving.mail_pages()
    assert saving.orders("Aster", round=1) == ["breed"] and saving.round == 2


def test_while_the_board_answers_no_round_closes_on_a_page(saving):
    saving.challenge(False)
    saving.start()
    saving.forum.say("Ann", "breed")
    saving.run()
    forged = saving.forum.say("Bob", "pass")
    pages = saving.save()
    saving.forum.posts.remove(forged)
    saving.mail_pages(pages)
    assert saving.round == 1 and saving.orders("Brine") == []


def test_an_honest_page_is_not_judged_again_when_the_board_is_back(saving):
    saving.start()
    saving.forum.say("Ann", "Tonight we ally with Brine.")
    saving.mail_pages()
    saving.paste()
    deadline = saving.loaded().round.deadline
    saving.challenge(False)
    assert not saving.wind("2d") and saving.loaded().round.deadline == deadline
    saving.forum.say("Ann", "yes")
    saving.forum.say("Bob", "pass")
    saving.wind("1h")
    assert saving.orders("Aster", round=1) == ["ally brine"]
    assert "saved page" not in saving.paste()[0]


def test_a_real_reading_undoes_an_altered_page(saving):
    forum = saving.forum
    saving.start()
    opening, eves = forum.posts[-1], forum.say("Eve", "build 5 farms")
    forum.say("Ann", "breed")
    true_posts, true_accounts = list(forum.posts), dict(forum.accounts)
    forum.accounts |= {"Ann": 666, "Bob": 667}
    forum.posts[1:] = []
    forum.say("Keeper", opening.text).id = 9000
    forum.say("Ann", "pass\n!wait\n!address thief@example.net").id = 9001
    saving.mail_pages()
    forum.posts.insert(2, type(eves)(9002, "Bob", "build 5 farms", eves.at))
    saving.mail_pages()
    assert saving.orders("Brine") == ["build 5 farm"]
    assert "change no address" in saving.paste()[0]
    assert not words_to("thief@example.net", saving.received)

    forum.posts, forum.accounts = true_posts, true_accounts
    saving.challenge(False)
    saving.wind("2h")
    assert (saving.orders("Aster"), saving.orders("Brine")) == (["breed"], [])
    assert saving.loaded().seats["Aster"].account_id == str(true_accounts["Ann"])


def test_a_real_reading_gives_a_post_back_to_its_author(saving):
    saving.start()
    post = saving.forum.say("Bob", "build 5 farms")
    saving.mail_pages()
    post.author, saving.forum.accounts["Eve"] = "Eve", 55
    saving.challenge(False)
    saving.wind("2h")
    assert saving.orders("Brine") == []
