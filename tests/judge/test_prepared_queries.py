"""Rows are saved and fetched through prepared queries just as through peewee's own."""

import pytest

from pbp.store.models import Channel, Inbox
from pbp.store.prepared import Prepared

pytestmark = pytest.mark.usefixtures("club")


def test_values_fill_their_own_blanks_and_stay_text():
    for name, failures in (("it's", 1), ("? OR 1", 2), ("third", 3)):
        Channel.create(name=name, failures=failures)
    query = Prepared(
        Channel,
        lambda name, least: Channel.select().where(
            Channel.failures >= least, Channel.failures < 3, Channel.name != name
        ),
    )
    assert [row.name for row in query.rows("it's", 1)] == ["? OR 1"]
    assert [row.name for row in query.rows("? OR 1", 1)] == ["it's"]
    assert query.first("? OR 1", 2) is None


def test_a_saved_row_comes_back_as_peewee_reads_it():
    mail = Inbox.create(channel="mail in", source="1", digest="", data=b"x" * 999, received_at=1)
    channel = Channel.create(name="mail in", cursor={"uid": 7}, reported=True)
    for row in (mail, channel):
        table = type(row)
        usual = table.select().where(table.id == row.id).get()
        assert table.get_by_id(row.id).__data__ == usual.__data__
    assert Inbox.get_by_id(mail.id).data == b"x" * 999
    assert Channel.get_by_id(channel.id).cursor == {"uid": 7}
    assert Channel.get_by_id(channel.id).reported is True


def test_saving_writes_only_what_was_set_on_that_copy():
    first, other = Channel.create(name="first"), Channel.create(name="other")
    copy = Channel.get_by_id(first.id)
    first.failures, copy.error = 2, "refused"
    assert (first.save(), copy.save(), copy.save()) == (1, 1, 0)
    stored = Channel.get_by_id(first.id)
    assert (stored.failures, stored.error) == (2, "refused")
    assert Channel.get_by_id(other.id).failures == 0


def test_a_missing_row_raises():
    with pytest.raises(Channel.DoesNotExist):
        Channel.get_by_id(7)
