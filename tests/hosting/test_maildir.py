"""The Maildir mailbox: files that cannot be read, its Junk folder, and looking without taking."""

import os
from email.header import Header

import pytest

from pbp.channels import junk
from pbp.channels.maildir import MaildirMailbox, open_maildir
from tests.club import write

KEY = "kabcdefghij23456"


async def fetch(folder, cursor=None):
    """As after a restart. Returns the arrivals and the cursor."""
    found = []
    async for arrivals, moved in MaildirMailbox(folder).fetch(cursor):
        found, cursor = found + arrivals, moved
    return found, cursor


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo, lambda path: path.symlink_to("nowhere")])
async def test_file_that_cannot_be_read_is_told_once_and_stops_no_other(tmp_path, make):
    inbox = open_maildir(tmp_path)
    make(bad := tmp_path / "new/bad")
    inbox.add(write("Aster", "gather"))
    found, cursor = await fetch(tmp_path)
    assert [(a.source == "bad", bool(a.failure)) for a in found] == [(True, True), (False, False)]
    assert (await fetch(tmp_path, cursor))[0] == []
    bad.rename(tmp_path / "tmp/bad")
    bad.write_bytes(b"mended")
    assert [(a.source, a.raw) for a in (await fetch(tmp_path, cursor))[0]] == [("bad", b"mended")]


async def test_file_that_cannot_be_moved_is_read_once(tmp_path):
    open_maildir(tmp_path)
    for name in ("a" * 255, os.fsdecode(b"\xff")):
        (tmp_path / "new" / name).write_bytes(write("Aster", "gather"))
    found, cursor = await fetch(tmp_path)
    assert len({arrival.source.encode() for arrival in found}) == 2
    assert (await fetch(tmp_path, cursor))[0] == []


async def test_junk_is_read_once_for_keys_and_left_as_it_is(tmp_path):
    folder = open_maildir(tmp_path / ".Junk")
    name = folder.add(write("Aster", "gather", subject=f"Re: {KEY}"))
    folder.add(write("seller", f"Buy now! {KEY}"))
    [arrival], cursor = await fetch(tmp_path)
    assert (arrival.junk, len(list(tmp_path.glob(".Junk/new/*")))) == (True, 2)
    (tmp_path / ".Junk/new" / name).rename(tmp_path / f".Junk/cur/{name}:2,S")
    assert (await fetch(tmp_path, cursor))[0] == []


async def test_peeking_takes_nothing_and_sees_what_the_daemon_took(tmp_path):
    inbox, mailbox = open_maildir(tmp_path), MaildirMailbox(tmp_path)
    inbox.add(b"old")
    await mailbox.skip_to_end()
    inbox.add(b"taken")
    await fetch(tmp_path)
    inbox.add(b"waiting")
    assert {arrival.raw for arrival in await mailbox.peek()} == {b"taken", b"waiting"}
    assert [arrival.raw for arrival in (await fetch(tmp_path))[0]] == [b"waiting"]


def test_junk_knows_the_judges_keys_even_in_an_encoded_subject():
    for padding in range(60):
        subject = Header(f"{'é' * padding} {KEY}", "utf-8").encode()
        assert junk.may_hold_key(f"Subject: {subject}".encode())
