import pytest

from pbp import store
from tests.club import Club
from tests.site.pages import SITE


@pytest.fixture
def club(tmp_path):
    """A club that keeps its games' sites."""
    yield Club(tmp_path, extra=SITE)
    store.disconnect()


@pytest.fixture
def game(club):
    """A game that is started in this club, so that its site is written."""
    club.new(moderator="mod")
    return club
