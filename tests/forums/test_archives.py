"""The files that browsers save, and how mail programs attach them."""

import base64
import io
import plistlib
import zipfile

import pytest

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
