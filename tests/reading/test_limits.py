"""Input that is slow or large by its shape is read rightly, or refused by name."""

import pytest

from bench.worst_inputs import HTML, MIXED, PAST_LIMITS, PLAIN, STEPS, STORY
from pbp import rulesets
from pbp.budget import Budget, counting
from pbp.markup import checked_html
from pbp.pages.bodies import read_body
from pbp.reading import post, read_orders
from pbp.textfiles import decode
from tests.reading.aster import ASTER, read, read_raw, taken


def refusal(reading):
    assert not (reading.orders or reading.questions or reading.commands)
    [problem] = reading.problems
    return problem.why


@pytest.mark.parametrize("worst", PAST_LIMITS, ids=lambda worst: worst.name)
def test_mail_past_a_limit_is_refused(worst):
    assert worst.refusal in refusal(read_raw(worst.raw()))


@pytest.mark.parametrize(
    "unit",
    [
        "ab\n",
        "a | b\n",
        "edit: no wait 4\n",
        "People: 240" + " 240" * 1900 + " attack\n",
        "On 4 May 2026 at 10:12, a@example.org wrote:\n| a\n| a\n",
        "[b][i]",
        "a, ",
    ],
    ids=lambda unit: unit[:20],
)
def test_a_post_past_the_budget_gives_no_order(unit):
    with counting(Budget(100_000)):
        why = refusal(read("gather\n\n" + unit * (200_000 // len(unit))))
    assert STEPS in why


@pytest.mark.parametrize("clause", ["not farms, ", "make that 4 farms, ", "never mind, "])
def test_the_search_for_requests_reads_a_post_only_so_many_times(monkeypatch, clause):
    readings, read_alone = [], post._read_alone
    monkeypatch.setattr(post, "_read_alone", lambda *its: readings.append(its) or read_alone(*its))
    read((clause * (297 // len(clause)) + "\n") * 13)
    assert len(readings) < 100


def test_a_long_story_is_read():
    assert taken(read(f"{STORY * 400}Orders:\nbuild 2 farms")) == ["build 2 farm"]


@pytest.mark.parametrize("rules", ["four-islands", "lerth", "arps"])
def test_a_story_of_the_length_that_the_manual_promises_is_read(club, rules):
    seats = list(rulesets.configure(rules).sample_seats)
    club.new(rules=rules, seats=seats)
    club.reply(seats[0], f"{STORY * (100_000 // len(STORY))}Orders:\npass")
    assert club.orders(seats[0]) == ["pass"]


def test_a_post_costs_the_same_every_time():
    budgets = Budget(), Budget()
    for budget in budgets:
        with counting(budget):
            read(f"{STORY}biuld 2 famrs\nFood: 20\nPeople: 100\nMagic: 5")
    assert budgets[0].spent == budgets[1].spent > 0


def test_text_that_may_be_quoted_is_not_skipped_for_want_of_steps():
    with counting(Budget(100_000)):
        assert STEPS in refusal(read("gather\n--\n" + "ab\n" * 2000 + "breed"))


def test_the_end_of_a_long_doubtful_text_is_noted():
    reading = read(f"gather\n--\n{STORY * 80}breed")
    assert taken(reading) == ["gather"]
    assert any("20,000 characters" in note.why for note in reading.noted)


def test_orders_in_a_command_have_a_budget():
    with counting(Budget(10_000)):
        orders, [problem] = read_orders(ASTER, ["gather; " * 400])
    assert not orders and STEPS in problem.why


@pytest.mark.parametrize(
    "header",
    [
        'Content-Type: text/plain; charset="utf\0-8"',
        "Content-Type: text/plain; charset*=a%00b''utf-8",
        "Content-Type: text/plain; charset*=\0''utf-8",
        "Content-Type: text/plain; charset*=undefined''utf-8",
        "Content-Type: text/plain; charset*=idna''%ff",
        "Content-Type: text/plain; charset*=a; charset*0=b",
        "Content-Type: text/plain; charset=zlib",
        "Content-Type: text/plain; charset=\xe9",
        "Content-Type: text/plain; format*=idna''%ff",
        "Content-Disposition: inline; filename*=a\0''orders.txt",
    ],
)
def test_junk_in_a_charset_is_passed_over(header):
    assert taken(read_raw(f"{header}\n\ngather".encode())) == ["gather"]
    assert taken(read_raw(f"{MIXED}--b\n{header}\n\ngather\n--b--".encode())) == ["gather"]


@pytest.mark.parametrize("name", ["Content-Type", "content-disposition"])
def test_a_long_header_of_any_part_is_refused(name):
    raw = f'{MIXED}--b\n{name}: text/plain; a="{";" * 20_000}\n\ngather'.encode()
    assert "MIME header of more than 10,000" in refusal(read_raw(raw))


def test_parts_are_counted_whatever_they_start_with():
    def mail(parts):
        return (MIXED + "--b\nX: y\n\n\n" * (parts - 1) + "--b\n\ngather\n--b--").encode()

    assert taken(read_raw(mail(1000))) == ["gather"]
    assert "1,000 parts" in refusal(read_raw(mail(1001)))


def test_attached_mails_count_as_levels():
    assert "200 levels" in refusal(read_raw(b"Content-Type: message/rfc822\n\n" * 300))


def test_text_that_only_looks_like_mime_is_not_counted():
    assert taken(read_raw((PLAIN + "gather\n" + "> boundary=a\n" * 300).encode())) == ["gather"]


@pytest.mark.parametrize("closer", ["</x>", "<!-- </div> -->", "<img alt='</div>'>"])
def test_a_tag_that_closes_nothing_hides_no_depth(closer):
    assert "200 levels" in refusal(read_raw((HTML + f"<div>{closer}" * 5000).encode()))


@pytest.mark.parametrize(
    "html",
    [
        "<style><!-- p > a { } </style>gather",
        "<!DOCTYPE html><!--[if mso]><p>breed</p><![endif]--><p title='a < b > c'>gather",
        "<script>if (a <b) { '<!--' }</SCRIPT >gather<!-- breed",
        "<svg><title/></svg><p>gather",
        "<?xml version='1.0'?><!--><p a=b=\"c>gather",
    ],
)
def test_comments_and_scripts_end_where_a_browser_ends_them(html):
    assert read_raw((HTML + html).encode()).text == "gather"


def test_options_never_reach_the_html_parser():
    html = f"<svg>{'<OPTION selected>' * 3000}</svg>gather"
    assert "option" not in checked_html(html).lower()
    assert taken(read_raw((HTML + html).encode())) == ["gather"]
    assert read_body(html) == ("gather", "")


def test_a_long_number_with_dots_is_refused():
    assert "1,000 digits" in refusal(read(f"build {'111.' * 2000}111 boats"))


def test_sloppy_html_is_read():
    lines = "<div><font face=Arial>&gt; Yesterday</div><p>&gt; it rained" * 400
    assert taken(read_raw(f"{HTML}<p>gather</p>{lines}".encode())) == ["gather"]


@pytest.mark.parametrize(
    "html",
    ["<p>a</p>" * 200_000, "<div class=codeblock>" * 500 + "a<br>" * 30_000, "<div>" * 100_000],
    ids=["paragraphs", "code boxes", "depth"],
)
def test_a_forum_post_past_a_limit_is_damaged(html):
    body, damage = read_body(html)
    assert not body and (STEPS in damage or "nested" in damage)


def test_line_ends_are_plain_after_any_run_of_returns():
    assert decode(b"a\r\r\nb\r\nc\r\rd") == "a\nb\nc\n\nd"
    assert decode(b"\r\r\n" + b"\r" * 100_000) == "\n" * 100_001
