import pytest
from hypothesis import HealthCheck, settings

from pbp import rulesets, store
from pbp.daemon import boards, service
from pbp.judge.model.history import stored_rules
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


@pytest.fixture
def install(monkeypatch):
    """Makes a toy game the only ruleset, as installing or upgrading it would."""

    def install(rules):
        monkeypatch.setattr(rulesets, "find", {rules.name: rules}.get)
        stored_rules.cache_clear()
        return rules.name

    yield install
    stored_rules.cache_clear()
