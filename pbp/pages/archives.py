"""The HTML in the files that browsers save: MHTML, Safari's web archive, and a zip of pages."""

import io
import plistlib
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .. import rawmail
from ..textfiles import PAGE_NAME, decode
from .documents import BadPage

LARGEST_FILE = 25_000_000
MOST_PAGES = 20
MOST_HTML = 10_000_000
"""Bytes, in all the pages together."""
MOST_ZIPPED_FILES = 2_000
_MOST_PLIST_ITEMS = 200_000
"""Several times what a web archive of 2,000 files needs."""
_HTML = ("text/html", "application/xhtml+xml")
_ZIP, _ZIP_ENTRY = b"PK\x03\x04", b"PK\x01\x02"
# What a browser saves beside a page includes its frames, and a Mac zips a shadow of each file.
_BESIDE_A_PAGE = re.compile(r"[_.-](?:files|dateien|fichiers|archivos)/|(?:^|/)\._", re.I)
_PICTURES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")


@dataclass(frozen=True)
class SavedFile:
    name: str
    data: bytes
    saved_at: float | None = None
    """When it was saved at the latest, by its saver's clock, if anything says so."""


def pages_in(files: Sequence[SavedFile]) -> list[SavedFile]:
    """The HTML of each page, known by what its file holds and not by its name. Raises BadPage."""
    pages: list[SavedFile] = []
    room = LARGEST_FILE
    for file in files:
        if len(file.data) > LARGEST_FILE:
            raise BadPage(f"{file.name} is larger than {LARGEST_FILE // 10**6} MB.")
        for one in _unzipped(file, room) if file.data.startswith(_ZIP) else [file]:
            if one is not file:
                room -= len(one.data)
            pages.append(_page_in(one))
            if len(pages) > MOST_PAGES:
                raise BadPage(f"There are more than {MOST_PAGES} pages.")
            if sum(len(page.data) for page in pages) > MOST_HTML:
                raise BadPage(f"The pages hold more than {MOST_HTML // 10**6} MB of HTML.")
    return pages


def _page_in(file: SavedFile) -> SavedFile:
    if not file.data.strip():
        raise BadPage(f"{file.name} is empty.")
    if file.data.startswith(_PICTURES):
        raise BadPage(f"{file.name} is a picture or a PDF. Save the page itself, as HTML or MHTML.")
    if file.data.startswith(b"bplist") or b"<plist" in file.data[:500]:
        return _from_web_archive(file)
    headers = rawmail.Headers.of(file.data)
    return _from_mhtml(file, headers) if headers.first("content-type") else file


def _from_mhtml(file: SavedFile, headers: rawmail.Headers) -> SavedFile:
    """The page is the first part of HTML. Any further ones are its frames."""
    page = next((part for part in rawmail.parts(file.data) if part.headers.kind in _HTML), None)
    if not page:
        raise BadPage(f"{file.name} holds no web page.")
    html = _as_utf8(page.content, page.headers.parameter("charset"))
    times = filter(None, [file.saved_at, rawmail.time_in(headers.first("date"))])
    return SavedFile(file.name, html, min(times, default=None))


class _PlistFile(io.BytesIO):
    """Stops plistlib on a file of countless items, or of items that overlap to seem so many."""

    def __init__(self, data: bytes) -> None:
        if not data.startswith(b"bplist") and data.count(b"<") > _MOST_PLIST_ITEMS:
            raise ValueError("too many items")
        super().__init__(data)
        self._reads_left = _MOST_PLIST_ITEMS
        self._bytes_left = len(data) + 100  # Its head is read twice.

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._reads_left -= 1
        self._bytes_left -= len(data)
        if self._reads_left < 0 or self._bytes_left < 0:
            raise ValueError("too many items")
        return data


def _from_web_archive(file: SavedFile) -> SavedFile:
    try:
        main = plistlib.load(_PlistFile(file.data))["WebMainResource"]
        html, charset = main["WebResourceData"], main.get("WebResourceTextEncodingName", "")
    except Exception:  # plistlib lets out whatever its own parsers raise.
        html = charset = None
    if not isinstance(html, bytes) or not isinstance(charset, str):
        raise BadPage(f"{file.name} is damaged, or is not one of Safari's web archives.")
    return replace(file, data=_as_utf8(html, charset))


def _as_utf8(html: bytes, charset: str) -> bytes:
    """An archive may be all that knows a page's encoding, as the server named it in a header."""
    return decode(html, charset).encode() if charset else html


def _unzipped(file: SavedFile, room: int) -> Iterator[SavedFile]:
    """The pages in a zip, up to `room` bytes. Its own times are in no known zone, so of no use."""
    if file.data.count(_ZIP_ENTRY) > MOST_ZIPPED_FILES:
        raise BadPage(f"{file.name} holds more than {MOST_ZIPPED_FILES:,} files.")
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            entries = [entry for entry in archive.infolist() if _is_a_page(entry.filename)]
            if not entries:
                raise BadPage(f"{file.name} holds no web page.")
            for entry in entries:
                # Other methods unpack all that they are fed, however little is asked for.
                if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError
                with archive.open(entry) as opened:
                    data = opened.read(room + 1)
                room -= len(data)
                if room < 0:
                    raise BadPage(f"{file.name} unpacks to more than {LARGEST_FILE // 10**6} MB.")
                yield replace(file, data=data)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OverflowError):
        raise BadPage(f"{file.name} cannot be unpacked. Send the pages as they are.") from None


def _is_a_page(name: str) -> bool:
    return bool(PAGE_NAME.search(name)) and not _BESIDE_A_PAGE.search(name)
