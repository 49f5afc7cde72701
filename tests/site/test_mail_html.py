"""The HTML of mails suits a phone, in light and in dark."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from pbp.markup import parse_bbcode, stylesheet, to_html
from pbp.markup.colours import contrast


def test_a_mail_declares_both_schemes_and_has_small_markers(game):
    mail = LexborHTMLParser(game.last("Aster").html)
    assert mail.css_first("meta[name=color-scheme]").attributes["content"] == "light dark"
    assert re.search(r"prefers-color-scheme:dark\)\{a\{color:", mail.css_first("style").text())
    small = [span.text()[:7] for span in mail.css("span[style*='font-size:10px']")]
    assert small == ["pbp-ref", "pbp-end"]


@pytest.mark.parametrize("colour", ["#c0392b", "#000000", "#0000FF", "#ffffff"])
def test_coloured_text_can_be_read_in_the_dark(colour):
    tree = parse_bbcode(f"[color={colour}]Mind the boats[/color]")
    span = LexborHTMLParser(to_html(tree)).css_first("span").attributes
    [dark] = re.findall(rf"\.{span['class']}{{color:(#\w+)!important}}", stylesheet(tree))
    assert span["style"] == f"color:{colour}" and contrast(dark, "#2b2b2b") >= 4.5


def test_a_sheet_keeps_its_numbers_whole_and_near_their_labels():
    rows = [("Food:", "[b]1,200[/b]", "▲40"), ("Tech:", "[b]0[/b]", ""), ("x" * 40, "7", "▼2")]
    cells = "".join("[tr]" + "".join(f"[td]{c}[/td]" for c in row) + "[/tr]" for row in rows)
    table = LexborHTMLParser(to_html(parse_bbcode(f"[table]{cells}[/table]"))).css_first("table")
    styles = {cell.text(): cell.attributes["style"] for cell in table.css("td")}
    assert "width:100%" not in table.attributes["style"]
    assert all("text-align:right;white-space:nowrap" in styles[n] for n in ("1,200", "▲40", "7"))
    assert "right" not in styles["Food:"] and "white-space:nowrap" in styles["Food:"]
    assert "wrap" not in styles["x" * 40]
