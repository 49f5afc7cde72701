import pytest

from pbp import store
from tests.club import Club
from tests.judge.conftest import install
from tests.site.pages import SITE

__all__ = ["install"]


@pytest.fixture
def club(tmp_path):
    """A club that keeps its games' sites."""
    yield Club(tmp_path, extra=SITE)
    store.disconnect()
