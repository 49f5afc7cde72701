"""Quotes, spoilers and struck text, as each engine writes them in HTML."""

import pytest

from pbp.channels.forums.feed import read_feed
from pbp.pages.bodies import read_body
from tests.forums.test_feeds import item, rss
from tests.reading.aster import asked, read, taken

QUOTES = {
    "subsilver2": '<div class="quotetitle">Bram wrote:</div><div class="quotecontent">{}</div>',
    "subsilver2, German": '<div class="quotetitle">Zitat:</div> <div class="quotecontent">{}</div>',
    "a user named Spoiler": '<div class="quotetitle">Spoiler wrote:</div>'
    '<div class="quotecontent">{}</div>',
    "phpBB 2": '<table><tr><td class="quote">{}</td></tr></table>',
    "vBulletin 3": '<div style="margin:20px"><div class="smallfont">Zitat:</div>\n<table><tr>'
    '<td class="alt2"><div>Zitat von <strong>Bram</strong></div><div>{}</div></td></tr></table>'
    "</div>",
    "vBulletin 3, themed": '<div><div><label>Quote:</label></div><div class="panel">{}</div></div>',
    "a theme's own class": '<div class="reply post-quote">{}</div>',
    "vBulletin 4": '<div class="bbcode_container"><div class="bbcode_description">Quote:</div>'
    '<div class="bbcode_quote printable"><hr>{}<hr></div></div>',
    "XenForo 1": '<div class="bbCodeBlock bbCodeQuote"><aside><div class="attribution type">'
    'Bram said:</div><blockquote class="quoteContainer">{}</blockquote></aside></div>',
    "XenForo 2": '<div class="bbCodeBlock bbCodeBlock--quote"><div class="bbCodeBlock-title">'
    'Bram said:</div><div class="bbCodeBlock-content">{}</div></div>',
    "Invision 2": '<div class="quotetop">QUOTE (Bram)</div><div class="quotemain">{}</div>',
    "Invision 3": '<p class="citation">Bram, on 12 January 2027 - 06:40 PM, said:</p>'
    '<div class="blockquote"><div class="quote">{}</div></div>',
    "Invision 4": '<blockquote class="ipsQuote"><div class="ipsQuote_citation">Bram said:</div>'
    '<div class="ipsQuote_contents">{}</div></blockquote>',
    "SMF 1": '<div class="quoteheader">Quote from: Bram</div><div class="quote">{}</div>',
    "SMF 2.0": '<div class="quoteheader"><div class="topslice_quote">Quote from: Bram</div></div>'
    '<blockquote class="bbc_standard_quote">{}</blockquote><div class="quotefooter"></div>',
    "MyBB": '<blockquote class="mycode_quote"><cite>Bram Wrote:</cite>{}</blockquote>',
    "MyBB themes": '<div class="quote_header">Bram Wrote:</div><div class="quote_body">{}</div>',
}
OWN = [
    '<div class="quotetitle">Geheim <input type="button"></div><div class="quotecontent">{}</div>',
    '<div class="quotetitle">Geheim</div><div class="quotecontent"><div style="display: none">{}'
    "</div></div>",
    '<div class="quotetop">SPOILER</div><div class="quotemain">{}</div>',
    '<div class="smallfont">Spoiler:</div><table><tr><td class="alt2">{}</td></tr></table>',
    '<div class="smallfont">Code:</div><pre class="alt2">{}</pre>',
    '<div class="bbcode_container"><div class="bbcode_description">Code:</div>'
    '<pre class="bbcode_code">{}</pre></div>',
]


def reading_of(html):
    return read(read_body(html)[0])


@pytest.mark.parametrize("engine", QUOTES)
def test_quote_leaves_neither_orders_nor_its_title(engine):
    quote = QUOTES[engine]
    inner = quote.format("breed") + OWN[0].format("pass") + "build 6 boats"
    reading = reading_of(f"build 2 farms<br>{quote.format(inner)}gather")
    assert (taken(reading), asked(reading)) == (["build 2 farm", "gather"], [])
    assert reading.text.split() == ["build", "2", "farms", "gather"]


@pytest.mark.parametrize("box", OWN)
def test_spoiler_or_code_box_is_the_authors_own(box):
    assert taken(reading_of(box.format("build 2 farms"))) == ["build 2 farm"]


@pytest.mark.parametrize("name", ["bbcode-s", "bbc_strike", "mycode_s"])
def test_text_struck_by_a_class_gives_no_order(name):
    reading = reading_of(f'<p><span class="{name}">build 6 boats</span><br>gather</p>')
    assert (taken(reading), asked(reading)) == (["gather"], [])


def test_a_box_that_opens_as_vbulletins_quote_is_one():
    box = "<div><div>Originally Posted by <strong>Bram</strong></div>build 6 boats</div>"
    reading = reading_of(f"{box}gather")
    assert (taken(reading), asked(reading)) == (["gather"], [])


def test_vbulletins_quote_in_plain_text_is_a_quote():
    text = "---Quote (Originally by Bram)---\nbuild 6 boats\n---End Quote---\ngather"
    reading = read(read_feed(rss(item(1, text)))[0].body)
    assert (taken(reading), asked(reading)) == (["gather"], [])
