"""Whatever players write stays text: in mail, in posts, and in the archive in a real browser."""

import os
import shutil
import subprocess

import pytest
from selectolax.lexbor import LexborHTMLParser

from pbp.errors import Refusal
from pbp.markup import parse_bbcode
from tests.hosting.test_command_line import call

SEAT = "[/b][u]<i>{{7*7}}&amp;"
ATTACK = (
    "</div><script>document.title='owned'</script><img src=x onerror=alert(1)> {{ 7*7 }} "
    "[blink][/code] pbp ref"
)
CHROMIUM = shutil.which("chromium")


@pytest.fixture
def hostile(club):
    seats = {SEAT: "a@example.org", "Brine": "b@example.org", "Cinder": "bot", "Dusk": "bot"}
    start = {
        "Brine": {"backstory": f"[url=https://evil.example]x[/url]\r\nBcc: e@example.net {ATTACK}"}
    }
    club.new(seats=seats, start=start, stories=True)
    club.reply("a@example.org", f"{ATTACK}\n\ngather\n\n!press Brine: [img]x[/img] {ATTACK}")
    club.reply("b@example.org", f"gather\nbuild 3 {ATTACK[:20]}\n!ready", X_Note="x")
    assert club.show()["round"] == 2
    return club


def test_mail_and_posts(hostile):
    for mail in hostile.received:
        page = LexborHTMLParser(mail.html)
        assert not page.css("script, img, a, blink")
        assert (mail.message["Bcc"], mail.message.defects) == (None, [])
    assert SEAT in LexborHTMLParser(hostile.received[0].html).text()
    assert SEAT in hostile.received[0].text
    assert "<script>document.title='owned'</script>" in hostile.last("b@example.org").text
    assert "{{ 7*7 }}" in hostile.last("b@example.org").text
    for number in (0, 1):
        post = call("--config", hostile.path, "game", "report", "isles", "--round", number).stdout
        nodes = list(parse_bbcode(post).walk())
        assert all(node.closed and node.tag not in ("url", "img") for node in nodes)
        assert SEAT not in post


def test_line_breaks_reach_no_header(club):
    with pytest.raises(Refusal, match="on one line"):
        club.new(
            seats={"A\r\nBcc: e@example.net": "a@example.org", "B": "bot", "C": "bot", "D": "bot"}
        )
    club.new()
    subject = club.last("Aster").subject.encode()
    raw = (
        b"From: aster@example.org\nMessage-ID: <a\n Bcc: e@example.net>\nSubject: "
        + subject
        + b"\n\ngather"
    )
    [receipt] = club.send(raw)
    assert b"e@example.net" not in receipt.raw


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")
def test_archive_in_chromium(hostile):
    site = hostile.folder / "site"
    call("--config", hostile.path, "game", "archive", "isles", "--out", site)
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    flags += [f"--user-data-dir={hostile.folder}/profile", *["--no-sandbox"] * (os.geteuid() == 0)]
    pages = {}
    for name in ("index.html", "report-001.html"):
        shown = subprocess.run(
            [CHROMIUM, *flags, "--dump-dom", (site / name).as_uri()], capture_output=True, text=True
        )
        pages[name] = page = LexborHTMLParser(shown.stdout)
        assert page.css_first("title").text() == "isles: Four Islands"
        assert not page.css("script, img, i")
        assert SEAT in page.text()
        assert all((site / link.attributes["href"]).exists() for link in page.css("a"))
    assert [len(chart.css("polyline")) for chart in pages["index.html"].css("figure")] == [4] * 4
    assert "<script>document.title='owned'</script>" in pages["report-001.html"].text()
    assert not any("example.org" in file.read_text() for file in site.iterdir())
    assert "All agree" in call("verify", site / "record.json").stdout
