"""Markup on its way to and from a board."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.markup import Node, parse_bbcode, to_bbcode, to_text
from pbp.markup.markdown import to_markdown
from pbp.pages.bodies import read_body
from pbp.writing import split

TEXT = st.text("ab [/]\n", max_size=400)
TREES = st.recursive(
    TEXT,
    lambda inner: st.builds(
        Node, st.sampled_from(["b", "quote", "i"]), children=st.lists(inner, max_size=4)
    ),
    max_leaves=12,
)


@settings(max_examples=60)
@given(st.lists(TREES, min_size=2, max_size=5))
def test_parts_fit_close_their_tags_and_lose_nothing(children):
    tree = Node(children=children)
    parts = [to_bbcode(part) for part in split(tree, lambda part: len(to_bbcode(part)) <= 600)]
    assert all(len(part) <= 600 for part in parts)
    assert all(
        node.closed and node.tag != "/quote" for p in parts for node in parse_bbcode(p).walk()
    )

    def letters(bbcode):
        return re.sub(r"\s|\[/?(b|i|quote)\]", "", bbcode)

    assert letters("".join(parts)) == letters(to_bbcode(tree))


def test_a_cut_falls_before_a_heading_or_between_items():
    def parts(source, most):
        return [
            to_bbcode(p) for p in split(parse_bbcode(source), lambda p: len(to_bbcode(p)) <= most)
        ]

    assert parts("line\n" * 6 + "[h]B[/h]\nmore\nmore", 52)[1] == "[b][u]B[/u][/b]\nmore\nmore"
    assert parts("line\n" * 6 + "[b]B[/b]\n[quote]more more[/quote]", 52)[1].startswith("[b]B")
    assert parts("[list][*]one [b]1[/b][*]two [b]2[/b][/list]", 42) == [
        "[list]\n[*]one [b]1[/b]\n[/list]",
        "[list]\n[*]two [b]2[/b]\n[/list]",
    ]


@pytest.mark.parametrize(
    ("html", "fresh"),
    [
        ("<blockquote>[/quote]<br>breed</blockquote>pass", ">\npass"),
        ("[code]<blockquote>breed</blockquote>", "[code]\n>"),
        ("<s>[/s]breed</s>pass", "pass"),
        ("<pre>[/code][quote]\npass</pre>", "[/code][quote]\npass"),
        ('<button>Show</button><div style="display: none">breed</div>', "breed"),
        ('pass <img class="smilie" alt="Wink"><img alt="Image">', "pass ;)"),
    ],
)
def test_text_cannot_change_what_is_quoted_or_struck(html, fresh):
    assert to_text(parse_bbcode(read_body(html)[0]), reading=True) == fresh


def test_a_post_nested_too_deeply_is_damaged():
    assert "nested" in read_body("<blockquote>" * 300 + "pass")[1]


@pytest.mark.parametrize(
    ("bbcode", "markdown"),
    [
        ("[h]News[/h]a [b]b[/b] c\nd", "### News\n\na <b>b</b> c\nd"),
        ("[list][*]a[list][*]b[/list][*]c[/list]d", "- a\n  \n  - b\n- c\n\nd"),
        ("[quote]a\nb[/quote][color=red]c[/color]", "> a\n> b\n\nc"),
        ("[code]a\n```\nb[/code]", "````text\na\n```\nb\n````"),
        ("[table][tr][td]a|b[/td][td]c[/td][/tr][/table]", "| a\\|b | c |\n| --- | --- |"),
        ("[spoiler=More]a[/spoiler]", '[details="More"]\na\n[/details]'),
        ("<i>*a*</i>\n    # b\n1. c\n - d", "\\<i\\>\\*a\\*\\</i\\>\n\\# b\n1\\. c\n\\- d"),
        ("@all [poll] :x:", "@\u2060all \\[\u2060poll\\] :\u2060x:"),
    ],
)
def test_markdown(bbcode, markdown):
    assert to_markdown(parse_bbcode(bbcode)) == markdown


@pytest.mark.parametrize(
    "source",
    [
        "a\n" * 60_000,
        "[list]" + "[*][b]Aster[/b] builds 2 farms\n" * 3_000,
        ("word " * 600 + "\n" + "[b]a[/b]\n" * 90) * 40,
    ],
    ids=["lines", "a list", "both"],
)
def test_splitting_measures_a_long_report_only_a_few_times_over(source):
    tree, measured = parse_bbcode(source), []

    def fits(part):
        measured.append(len(to_bbcode(part)))
        return measured[-1] <= 2_000

    sizes = [len(to_bbcode(part)) for part in split(tree, fits)]
    assert max(sizes) <= 2_000 and len(sizes) < 1.3 * sum(sizes) / 2_000
    assert sum(measured) < 4 * sum(sizes)
