"""What real topic pages do that a plain layout would misread."""

import json
from html import escape

import pytest

from pbp.config import BoardConfig
from pbp.layouts import layouts_for
from pbp.pages import BadPage, posts_of_saved_page, read_saved_thread
from pbp.pages.documents import decoded
from pbp.reading import read_thread_post
from tests.reading.aster import ASTER, taken

BOARD = BoardConfig(engine="auto", url="https://forum.example.org/")


def page(*parts, head=""):
    return f"<html><head>{head}</head><body>{''.join(parts)}</body></html>".encode()


def posts(*parts):
    return posts_of_saved_page(page(*parts), layouts_for("auto"))


def saved(*pages, thread="threads/isles.7/"):
    return read_saved_thread(pages, BOARD, BOARD.url + thread)


def orders(post):
    return taken(read_thread_post(ASTER, post))


def xenforo(number, name, text, account=' data-user-id="3"'):
    return (
        f'<article class="message" data-content="post-{number}" data-author="{name}">'
        f'<h4 class="message-name"><span class="username"{account}>{name}</span></h4>'
        f'<article class="message-body">{text}</article></article>'
    )


def vbulletin(number, name, text, comments=""):
    return (
        f'<li class="b-post" data-node-id="{number}"><div class="author"><strong>'
        f'<a href="/member/3-x">{name}</a></strong></div>'
        f'<div class="js-post__content-text">{text}</div><ul>{comments}</ul></li>'
    )


def vbulletin_3(number, name, text):
    author = f'<a class="bigusername" href="member.php?u=3">{name}</a>' if name else ""
    return f'<div>{author}<div id="post_message_{number}">{text}</div></div>'


def discourse(shown, stream, topic=7):
    written = {"username": "Ann", "user_id": 3, "created_at": "2027-01-04T10:00:00Z"}
    some = [written | {"id": number, "cooked": f"<p>post {number}</p>"} for number in shown]
    held = json.dumps({"id": topic, "post_stream": {"posts": some, "stream": stream}})
    preloaded = escape(json.dumps({"site": "{}", f"topic_{topic}": held}))
    return page(f'<div id="data-preloaded" data-preloaded="{preloaded}"></div>')


def test_an_empty_element_of_xhtml_swallows_no_post():
    found = posts(xenforo(1, "Ann", '<iframe src="/film"/>pass'), xenforo(2, "Bob", "breed"))
    assert [post.body for post in found] == ["pass", "breed"]


@pytest.mark.parametrize("charset", ["windows-1251", "utf-8", "utf-16"])
def test_a_page_is_decoded_as_it_was_saved_whatever_it_says(charset):
    text = page(xenforo(1, "Анна", "pass"), head='<meta charset="windows-1251">').decode()
    (post,) = posts_of_saved_page(text.encode(charset), layouts_for("auto"))
    assert post.author == "Анна"


def test_one_stray_byte_spoils_no_other_letter():
    assert decoded("Zoë ".encode() + b"\xc3", "utf-8").startswith("Zoë ")


@pytest.mark.parametrize("charset", ["punycode", "idna", "unicode_escape", "rot13", "nonsense"])
def test_a_codec_that_is_no_charset_is_not_used(charset):
    assert decoded("Zoë-\\x41".encode(), charset) == "Zoë-\\x41"


def test_members_are_known_by_name_only_where_the_board_shows_no_account_at_all():
    hidden = xenforo(1, "Ann", "pass", account=""), xenforo(2, "Bob", "pass", account="")
    assert [post.author for post in posts(*hidden)] == ["Ann", "Bob"]
    mixed = posts(*hidden, xenforo(3, "Cy", "pass"))
    assert [post.author for post in mixed] == ["Ann (guest)", "Bob (guest)", "Cy"]


def test_an_advertisement_in_the_shape_of_a_post_is_passed_over():
    advertisement = '<article class="message message--post"><p class="message-body">Buy</article>'
    assert [post.id for post in posts(xenforo(1, "Ann", "pass"), advertisement)] == ["1"]


def test_a_spoilers_title_says_what_its_lines_are():
    spoiler = (
        '<div class="bbCodeSpoiler"><button><span>Spoiler: <span '
        'class="bbCodeSpoiler-button-title">{}</span></span></button><div>build 1 farm</div></div>'
    )
    found = posts(
        *(
            xenforo(n, "Ann", spoiler.format(title))
            for n, title in enumerate(["My orders", "Plans for next turn"], 1)
        )
    )
    assert [orders(post) for post in found] == [["build 1 farm"], []]


def test_invisions_paragraphs_are_lines():
    lines = "<p>\n\tone\n</p>\n<p>\n\ttwo\n</p>\n<p>\n\t&nbsp;\n</p>\n<p>three</p>"
    (post,) = posts(
        '<article id="elComment_5"><h3 class="cAuthorPane_author"><a href="/profile/3-ann/">Ann</a>'
        f'</h3><div data-role="commentContent">{lines}</div></article>'
    )
    assert [line.strip() for line in post.body.split("\n")] == ["one", "two", "", "three"]


def test_a_comment_gives_no_order_and_its_author_is_told():
    comment = (
        '<li class="b-post b-comment" data-node-id="9">'
        '<a class="b-comment__author" href="/member/4-bob">Bob</a><div>build 1 farm</div></li>'
    )
    first, second = saved(page(vbulletin(5, "Ann", "breed", comment))).posts
    assert (first.author, orders(first)) == ("Ann", ["breed"])
    assert (second.author, second.author_id, orders(second)) == ("Bob", "4", [])
    assert "write a post of your own" in str(read_thread_post(ASTER, second).problems[0])


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ([xenforo(number, "Ann", "pass") for number in (3, 2, 1)], "newest post first"),
        (
            ['<a class="tabs-tab is-active" href="?order=vote_score"></a>', xenforo(1, "Ann", "")],
            "by votes",
        ),
        ([xenforo(1, "Ann", "pass"), xenforo(2, "", "pass")], "author cannot be found"),
        ([vbulletin_3(1, "Ann", "pass"), vbulletin_3(2, "", "pass")], "a post lacks"),
    ],
)
def test_a_page_that_would_be_misread_is_refused(parts, said):
    with pytest.raises(BadPage, match=said):
        posts(*parts)


def test_discourses_saved_pages_join_by_the_posts_that_they_came_with():
    stream = [10, 11, 12, 13, 14]
    found = saved(discourse([13, 14], stream), discourse([12, 13], stream), thread="t/isles/7")
    assert [post.id for post in found.posts] == ["12", "13", "14"]
    assert found.reaches(1200) and not found.reaches(1100)
    for pages, said in [
        ([discourse([10, 11], stream)], "post 3 is not in it"),
        ([discourse([10, 11], stream), discourse([13, 14], stream)], "post 3 is not in it"),
        ([discourse(stream, stream, topic=8)], "another thread"),
        ([page(head='<meta name="generator" content="Discourse 3">')], "reload the page"),
    ]:
        with pytest.raises(BadPage, match=said):
            saved(*pages, thread="t/isles/7")
