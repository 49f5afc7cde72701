import pytest
from hypothesis import HealthCheck, settings

from pbp import store
from pbp.daemon import boards, service
from tests.club import Club
from tests.judge.board import ForumClub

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
def forum_club(tmp_path, monkeypatch):
    club = ForumClub(tmp_path)
    monkeypatch.setattr(boards, "open_board", club.board.opened)
    monkeypatch.setattr(service, "LONGEST_FLOOD_WAIT", 0)
    yield club
    store.disconnect()


@pytest.fixture
def game(club):
    """A club with a game of Four Islands just opened, and a moderator who does not play."""
    club.new(moderator="mod")
    return club
