"""The files that browsers save, and how mail programs attach them."""

import base64
import io
import plistlib
import struct
import time
import zipfile

import pytest

from pbp.judge.inbound import own_posts
from pbp.messages import ThreadPost
from pbp.pages import BadPage
from pbp.pages.archives import LARGEST_FILE, MOST_ZIPPED_FILES, SavedFile, pages_in
from pbp.reading import open_mail
from tests.club import MONDAY
from tests.forums.saving import as_mhtml, as_web_archive

HTML = f'<html><body><form class="{"long " * 30}">Привет = breed</form></body></html>'.encode()
MHTML = as_mhtml(HTML, MONDAY)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def html_in(data):
    return [page.data for page in pages_in([SavedFile("file", data)])]


@pytest.mark.parametrize(
    "data",
    [
        HTML,
        MHTML,
        as_web_archive(HTML),
        as_web_archive(HTML, form=plistlib.FMT_XML),
        as_web_archive(HTML.decode().encode("cp1251"), "windows-1251"),
        zipped({"t.html": HTML, "t_files/ad.html": "<p>", "__MACOSX/._t.html": "\0", "t.css": ""}),
        zipped({"t.mht": MHTML}),
    ],
    ids=range(7),
)
def test_each_kind_of_file_gives_its_page(data):
    assert html_in(data) == [HTML]


def test_the_earliest_known_time_is_when_it_was_saved():
    files = [SavedFile("a", MHTML, MONDAY + 60), SavedFile("b", MHTML, MONDAY - 60)]
    assert [page.saved_at for page in pages_in(files)] == [MONDAY, MONDAY - 60]


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: zipped({"t.html": bytes(LARGEST_FILE + 1)}), "unpacks to more than"),
        (lambda: zipped({"t.html": HTML}, zipfile.ZIP_BZIP2), "cannot be unpacked"),
        (lambda: zipped({"t.html": HTML})[:-30], "cannot be unpacked"),
        (lambda: zipped(dict.fromkeys(map(str, range(MOST_ZIPPED_FILES + 1)), "")), "more than"),
        (lambda: zipped({"t.png": ""}), "holds no web page"),
        (lambda: b"Content-Type: image/png\n\n", "holds no web page"),
        (lambda: plistlib.dumps({"WebMainResource": [1]}), "damaged"),
        (lambda: as_web_archive(HTML)[:-9], "damaged"),
        (lambda: b"%PDF-1.7", "a picture or a PDF"),
        (lambda: b"<p>" * 4_000_000, "MB of HTML"),
    ],
)
def test_a_file_that_will_not_do_is_refused(make, why):
    with pytest.raises(BadPage, match=why):
        html_in(make())


def mail_with(headers, content):
    head = b'From: a@example.org\nContent-Type: multipart/mixed; boundary="o"\n\n'
    return open_mail(head + b"--o\n\n!pause\n--o\n" + headers + b"\n\n" + content + b"\n--o--\n")


@pytest.mark.parametrize(
    ("kind", "is_encoded"),
    [
        (b"multipart/related", True),
        (b"message/rfc822", True),
        (b"message/rfc822", False),
        (b"text/plain", False),
    ],
)
def test_mhtml_is_found_under_any_type_and_is_not_the_mails_text(kind, is_encoded):
    headers = b"Content-Type: " + kind + b'; name="t.mhtml"'
    if is_encoded:
        headers += b"\nContent-Transfer-Encoding: base64"
    mail = mail_with(headers, base64.encodebytes(MHTML) if is_encoded else MHTML)
    ((_, data),) = mail.pages()
    assert html_in(data) == [HTML] and mail.texts() == ["!pause"]


def test_the_rest_of_a_body_that_exchange_has_split_off_is_no_page():
    assert not mail_with(b'Content-Type: text/html; name="ATT00001.htm"', b"<p>Morgana").pages()


def plist_of_overlapping_lists(count):
    """Each of its lists is the same bytes again, so it holds the square of its size."""
    top = b"\xaf\x11" + struct.pack(f">{count + 1}H", count, *range(2, count + 2))
    inner = b"\xaf\x11" + struct.pack(">H", count) + b"\0\1" * count
    body = b"bplist00" + top + b"\x09" + inner
    places = [8, 8 + len(top), *[9 + len(top)] * count]
    trailer = struct.pack(">6xBBQQQ", 4, 2, len(places), 0, len(body))
    return body + struct.pack(f">{len(places)}L", *places) + trailer


def test_hostile_files_are_dealt_with_quickly():
    started = time.process_time()
    with pytest.raises(BadPage, match="damaged"):
        html_in(plist_of_overlapping_lists(15_000))
    with pytest.raises(BadPage, match="damaged"):
        html_in(b"<plist><array>" + b"<true/>" * 3_000_000 + b"</array></plist>")
    assert html_in(as_web_archive(b"xn--" + b"b" * 500_000 + b".\xff", "idna"))
    assert html_in(as_web_archive(b"\xff", "a\0b"))
    assert time.process_time() - started < 2


def test_all_the_zips_share_the_room_for_unpacking():
    padded = zipped({"t.mht": MHTML + bytes(LARGEST_FILE // 2)})
    with pytest.raises(BadPage, match="unpacks to more than"):
        pages_in([SavedFile("file", padded)] * 2)


def test_a_web_archive_may_have_many_large_pictures():
    pictures = [{"WebResourceData": n.to_bytes(2) * 3_000, "URL": str(n)} for n in range(2_000)]
    archive = {"WebMainResource": {"WebResourceData": HTML}, "WebSubresources": pictures}
    for form in (plistlib.FMT_BINARY, plistlib.FMT_XML):
        assert html_in(plistlib.dumps(archive, fmt=form)) == [HTML]


@pytest.mark.parametrize("name", [b'="=?punycode?q?%s?="', b"*=punycode''%s"])
def test_no_charset_makes_the_names_of_attachments_slow(name):
    part = b"Content-Type: text/plain; name" + name % (b"b" * 9_900)
    mail = mail_with(b"\n\nx\n--o\n".join([part] * 90), b"x")
    started = time.process_time()
    assert mail.texts()[0] == "!pause" and not mail.pages()
    assert time.process_time() - started < 1


@pytest.mark.parametrize(
    "name",
    [
        b'="=?iso-8859-1?q?=CEles?=.html"',
        b"*=utf-8''%C3%8Eles.html",
        b'="=?utf-8?b?w45sZXMuaHRtbA==?="',
    ],
)
def test_a_name_may_be_encoded(name):
    assert mail_with(b"Content-Type: text/html; name" + name, HTML).pages() == [("Îles.html", HTML)]


def test_posts_that_only_name_a_mark_are_searched_quickly():
    body = "pbp 0123456789" + "[b]x[/b]" * 7_000
    posts = [ThreadPost(id=str(n), author="Eve", body=body) for n in range(150)]
    started = time.process_time()
    assert not own_posts.first_with(posts, {"0123456789"})
    assert time.process_time() - started < 3
