import pytest

from pbp import rulesets, store
from pbp.daemon import forums, service
from pbp.judge.model.history import stored_rules
from tests.judge.board import ForumClub


@pytest.fixture
def forum_club(tmp_path, monkeypatch):
    club = ForumClub(tmp_path)
    monkeypatch.setattr(forums, "open_board", club.board.opened)
    monkeypatch.setattr(service, "LONGEST_FLOOD_WAIT", 0)
    yield club
    store.disconnect()


@pytest.fixture
def forum(forum_club):
    """A club with a game of Four Islands just opened in a thread."""
    forum_club.start()
    return forum_club


@pytest.fixture
def install(monkeypatch):
    """Makes a toy game the only ruleset, as installing or upgrading it would."""

    def install(rules):
        monkeypatch.setattr(rulesets, "find", {rules.name: rules}.get)
        stored_rules.cache_clear()
        return rules.name

    yield install
    stored_rules.cache_clear()
