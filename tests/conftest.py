import pytest
from hypothesis import HealthCheck, settings

from pbp import store
from tests.club import Club

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def club(tmp_path):
    yield Club(tmp_path)
    store.disconnect()


@pytest.fixture
def game(club):
    """A club with a game of Four Islands just opened, and a moderator who does not play."""
    club.new(moderator="mod")
    return club
