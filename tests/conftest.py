import pytest
from hypothesis import HealthCheck, settings

from pbp import rulesets, store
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
    club.stand_in_for_boards(monkeypatch)
    yield club
    store.disconnect()


@pytest.fixture(scope="session")
def first_game(tmp_path_factory):
    """The club that each `game` is a copy of."""
    club = Club(tmp_path_factory.mktemp("first-game"))
    club.new(moderator="mod")
    store.disconnect()
    return club


@pytest.fixture
def game(club, first_game):
    """A club with a game of Four Islands just opened, and a moderator who does not play."""
    club.take_over(first_game)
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
