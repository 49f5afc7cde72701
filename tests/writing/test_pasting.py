"""Posts for pasting, in each engine's markup."""

import re
from email import message_from_bytes, policy

import pytest
from markdown_it import MarkdownIt
from pydantic import ValidationError

from pbp import markers
from pbp.channels import files
from pbp.channels.compose import compose
from pbp.config import BoardConfig
from pbp.markup import inert, parse_bbcode, parse_html, to_bbcode
from pbp.messages import Bulletin, Letter, Markup, Paste
from pbp.reading.text import fresh
from pbp.writing import dialect_of, paste_ready

MARK = "0123456789"
LIMITS = {
    "phpbb": 60_000,
    "mybb": 65_535,
    "smf": 20_000,
    "discourse": 32_000,
    "xenforo": 10_000,
    "vbulletin": 10_000,
    "invision": 60_000,
    "feed": 10_000,
    "auto": 10_000,
}
TABLE = "[table][tr][td]Seat[/td][td]Food[/td][/tr][tr][td]Aster[/td][td]12[/td][/tr][/table]"
LONG = "[h]Round 3 results[/h]\n" + "".join(
    f"[h]Seat {n}[/h]\n[spoiler=Books][list][*]build {n} farms[*]竜 & <é>[/list]{TABLE}[/spoiler]\n"
    f"[code]breed\npass[/code][quote]entry{n}.\n!close\n" + "ally brine\n" * 50 + "[/quote]\n"
    for n in range(120)
)


def dialect(engine, **keys):
    return dialect_of(BoardConfig(engine=engine, url="http://board.invalid/", **keys))


def pasted(engine, bbcode, **keys):
    (post,) = paste_ready(bbcode, MARK, dialect(engine, **keys)).parts
    return post


def read_back(engine, post):
    """The BBCode that the judge gets for a post. Only Markdown changes on the way."""
    if engine != "discourse":
        return post
    return to_bbcode(
        parse_html(MarkdownIt("js-default", {"breaks": True, "html": True}).render(post))
    )


@pytest.mark.parametrize("engine", LIMITS)
def test_parts_fit_say_which_they_are_and_lose_nothing(engine):
    parts = paste_ready(LONG, MARK, dialect(engine)).parts
    sizes = [dialect(engine).length(part.replace("\n", "\r\n")) for part in parts]
    assert len(parts) > 1 and LIMITS[engine] / 2 < max(sizes) <= LIMITS[engine]
    marks = []
    for number, part in enumerate(parts, 1):
        title = part.partition("\n")[0].replace("\u2060", "").replace("\\", "")
        assert f"Round 3 results (part {number} of {len(parts)})" in title
        opening, closing = markers.find(part)
        assert (opening[0], closing) == (True, (False, opening[1]))
        marks.append(opening[1])
    assert marks[0] == MARK and len(set(marks)) == len(parts)
    assert re.findall(r"entry(\d+)", "".join(parts)) == [str(n) for n in range(120)]
    assert "".join(parts).count("ally brine") == 120 * 50


@pytest.mark.parametrize("engine", LIMITS)
@pytest.mark.parametrize("source", [LONG[:8000], "breed\n" * 900, "[quote]" + "breed " * 900])
def test_no_word_of_any_part_is_its_posters_own(engine, source):
    parts = paste_ready(source, MARK, dialect(engine, longest_post=2000)).parts
    posts = [read_back(engine, part) for part in parts]
    assert len(posts) > 2
    for post in [*posts, "\n".join(posts)]:
        text = fresh.of_post(post)
        assert not "".join(text.lines + text.unsure).strip()


def test_room_is_left_for_pictures_and_for_the_tags_of_links():
    small, text = dialect("xenforo", longest_post=2000), "word " * 330
    assert len(paste_ready(text, MARK, small).parts) == 1
    assert len(paste_ready(text, MARK, small, pictures=1).parts) == 2
    assert len(paste_ready("http://a.example/ " * 90, MARK, small).parts) > 2


@pytest.mark.parametrize(
    ("engine", "keys", "table"),
    [
        ("phpbb", {}, "[code]Seat   Food\nAster  12[/code]"),
        ("smf", {}, "[td]Aster\u00a0\u00a0[/td]"),
        ("xenforo", {}, "[code]Seat   Food"),
        ("xenforo", {"tags": ["table"]}, TABLE),
        ("vbulletin", {}, "[code]Seat   Food"),
        ("discourse", {}, "| Seat | Food |\n| --- | --- |\n| Aster | 12 |"),
        ("invision", {}, "\nSeat | Food\nAster | 12\n"),
    ],
)
def test_a_table_is_written_as_the_engine_can_show_it(engine, keys, table):
    assert table in pasted(engine, TABLE, **keys)


def test_invision_gets_no_tag_even_from_a_players_text():
    post = pasted("invision", LONG[:400] + inert("[b]loud[/b]"), tags=["spoiler"])
    assert not list(parse_bbcode(post).walk())[1:] and "loud" in post


@pytest.mark.parametrize("engine", LIMITS)
def test_a_name_notifies_nobody_and_no_text_becomes_a_smiley(engine):
    post = pasted(engine, "@Ann, [b]@Bob[/b] and (@Cy) :P write to ann@example.org")
    assert re.findall(r"[@:]\w+", post) == ["@example"]


def test_addresses_and_code_boxes_stay_whole():
    kept = "http://a.example/?topic=1;all_of~it [code](8) :P *a*[/code]"
    assert f"{kept} (8\u2060)" in pasted("xenforo", f"{kept} (8)")


def test_xenforo_makes_no_markdown_of_a_story():
    post = pasted("xenforo", inert("*a* _b_ Old_Gregor\n> c ![d](http://e.example/)"))
    assert "[plain]*[/plain]a[plain]*[/plain] [plain]_[/plain]b_ Old_Gregor\n\u2060> c" in post
    assert "](" not in post


def test_a_limit_that_leaves_no_room_is_refused():
    with pytest.raises(ValidationError, match="longest_post"):
        dialect("smf", longest_post=100)


def attachments(letter):
    mail = message_from_bytes(compose(letter, "judge@example.org"), policy=policy.default)
    return {part.get_filename(): part.get_content() for part in mail.iter_attachments()}


LETTER = {"to": "a@b.c", "subject": "s", "bbcode": "b", "message_id": "<1@b.c>", "written_at": 0}


@pytest.mark.parametrize(
    ("markup", "count", "attached", "written"),
    [
        (Markup.BBCODE, 1, "forum-post.bbcode.txt", "00007-news.bbcode"),
        (Markup.MARKDOWN, 1, "forum-post.md.txt", "00007-news.md"),
        (Markup.TEXT, 2, "forum-post-part-1-of-2.txt", "00007-news-part-1-of-2.txt"),
        (
            Markup.BBCODE,
            12,
            "forum-post-part-01-of-12.bbcode.txt",
            "00007-news-part-01-of-12.bbcode",
        ),
    ],
)
def test_each_part_is_an_attachment_and_a_file(markup, count, attached, written, tmp_path):
    paste = Paste(parts=[f"é {n}" for n in range(count)], markup=markup)
    found = attachments(Letter.model_validate_json(Letter(**LETTER, paste=paste).model_dump_json()))
    assert list(found.values()) == paste.parts and next(iter(found)) == attached
    files.write(tmp_path, 7, Bulletin(title="News", bbcode="", mark=MARK, paste=paste))
    paths = sorted(tmp_path.iterdir())
    assert [path.read_text().strip() for path in paths] == paste.parts and paths[0].name == written


def test_what_an_earlier_version_queued_is_still_sent(tmp_path):
    assert attachments(Letter(**LETTER, paste="old")) == {"forum-post.bbcode.txt": "old"}
    assert Letter(**LETTER, paste="").paste is None
    files.write(tmp_path, 7, Bulletin(title="News", bbcode="old", mark=MARK))
    assert (tmp_path / "00007-news.bbcode").read_text() == "old\n"
