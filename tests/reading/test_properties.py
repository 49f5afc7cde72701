from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.kit.random_play import random_orders
from pbp.markup import inert, parse_bbcode, to_bbcode, to_html, to_text
from pbp.reading import read_orders
from pbp.reading.match.finding import Finder
from pbp.reading.structure.passages import Passage
from tests.reading.aster import ASTER, asked, read, read_raw, taken

MAILS = [
    path.read_bytes() for path in sorted((Path(__file__).parents[1] / "cases/mail").glob("*.eml"))
]
PIECES = [
    *[
        "build",
        "2",
        "x3",
        "farms",
        "boat",
        "attack",
        "Brine",
        "by",
        "for",
        "max",
        "a",
        "and",
        "we",
        "not",
    ],
    *[
        "cancel",
        "instead",
        "of",
        "yes",
        "also",
        "People:",
        "Food",
        "Tech.",
        "100",
        "(+1)",
        "1,205",
        "Orders:",
    ],
    *[
        "\n",
        "\n",
        "\n\n",
        "(",
        ")",
        ",",
        ".",
        "?",
        '"',
        "-",
        ":",
        "|",
        "->",
        "=",
        "!",
        ">",
        "--",
        "٣",
        "²",
        "İ",
    ],
    *[
        "[quote]",
        "[/quote]",
        "[s]",
        "[/s]",
        "[list]",
        "[*]",
        "[code]",
        "[table]",
        "[tr]",
        "[td]",
        "[b]",
        "[/b]",
    ],
    *[
        "Affinity:",
        "Backstory:",
        "EDIT:",
        "every round:",
        "use",
        "treaty",
        "lend",
        "is",
        "built",
        "hundred",
        "k",
    ],
]
posts = st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join)


@settings(max_examples=600)
@given(posts | st.text())
def test_any_text_gives_a_reading(text):
    reading = read(text)
    assert all(ASTER.grammar.form(order) for order in reading.orders)


@given(
    st.binary(),
    st.sampled_from(
        [
            b"",
            b"Content-Type: text/html\n\n",
            b"From: ",
            b"Content-Type: multipart/x; boundary=a\n\n--a\n",
        ]
    ),
)
def test_any_bytes_give_a_reading(data, head):
    assert isinstance(read_raw(head + data).text, str)


@settings(max_examples=300)
@given(st.sampled_from(MAILS), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=12))
def test_any_damaged_mail_gives_a_reading(raw, place, cut, patch):
    at = int(place * len(raw))
    assert isinstance(read_raw(raw[:at] + patch + raw[at + cut :]).text, str)


@pytest.mark.parametrize("seed", range(5))
def test_canonical_order_reads_back_as_itself(seed):
    random = Random(seed)
    for order in (order for _ in range(60) for order in random_orders(ASTER.grammar, random)):
        assert read(order.text).orders == [order]
        assert read_orders(ASTER, [order.text]) == ([order], [])
        assert read(f"- {order.text}.").orders == [order]


@given(posts)
def test_quoting_any_post_yields_no_orders(post):
    post = f"build 2 farms\n{post}\nattack brine by boat"
    prefixed = "\n".join(f"> {line}" for line in post.split("\n"))
    headed = (
        f"From: Pell <pell@example.org>\nSent: 4 May 2026 10:12\nTo: Ann\nSubject: Re\n\n{post}"
    )
    for reading in (read(prefixed), read(headed), read_raw(b"\n" + prefixed.encode())):
        assert taken(reading) == asked(reading) == []
    balanced = post.replace("[/quote]", "").replace("[code]", "")
    assert taken(read(f"[quote=Pell]{balanced}[/quote]")) == []


@given(posts | st.text())
def test_inert_text_stays_text(text):
    tree = parse_bbcode(f"[b]{inert(text)}[/b]")
    again = parse_bbcode(to_bbcode(tree))
    assert [node.tag for node in again.walk()] == ["", "b"]
    assert to_text(again) == text.replace("[\u2060", "[").strip("\n")
    assert to_html(again).replace("<br>", "").count("<") == 4


@pytest.mark.parametrize("opening", ["", "("])
def test_the_last_order_of_a_long_sentence_can_be_looked_at_first(opening):
    passage = Passage([opening + "build 1 farm, " * 500])
    first, *_, last = Finder(ASTER).find([passage]).candidates
    assert (last.governor, last.in_brackets) == (first, bool(opening))


def nested(depth):
    head = b"".join(
        b'Content-Type: multipart/mixed; boundary="b%d"\n\n--b%d\n' % (n, n) for n in range(depth)
    )
    return head + b"\ngather\n"


@pytest.mark.parametrize(
    ("within", "beyond", "limit"),
    [
        (lambda: "build 1 farm\n" * 500, lambda: "build 1 farm\n" * 501, "500 orders"),
        (lambda: "build 1 farm, " * 500, lambda: "build 1 farm, " * 5000, "500 orders"),
        (lambda: f"build {'9' * 1000} boats", lambda: f"build {'9' * 1001} boats", "1,000 digits"),
        (
            lambda: "gather\n" + "." * 999_000,
            lambda: "gather\n" + "." * 1_001_000,
            "1,000,000 characters",
        ),
        (lambda: "[b]" * 200 + "gather", lambda: "[b]" * 201 + "gather", "200 levels"),
        (lambda: nested(200), lambda: nested(2000), "200 levels"),
        (
            lambda: b"Content-Type: text/html\n\ngather" + b"<div><blockquote>" * 200,
            lambda: b"Content-Type: text/html\n\ngather" + b"<blockquote>" * 100_000,
            "200 levels",
        ),
        (
            lambda: b"\ngather\n> " + b"x" * 24_000_000,
            lambda: b"\ngather\n> " + b"x" * 25_000_000,
            "25 MB",
        ),
    ],
)
def test_limits(within, beyond, limit):
    fits, too_much = (
        read(text) if isinstance(text, str) else read_raw(text) for text in (within(), beyond())
    )
    assert (bool(fits.orders), fits.problems) == (True, [])
    assert too_much.orders == []
    assert limit in str(too_much.problems[0])
