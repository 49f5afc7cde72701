import pytest

from tests.judge.dockets import FAIR
from tests.judge.mastered import REALMS, Realms


@pytest.fixture
def forum(forum_club):
    """A club with a game of Four Islands just opened in a thread."""
    forum_club.start()
    return forum_club


@pytest.fixture
def realms(club, install):
    """Round 1 has closed with two cases: Albion's fair, and Iberia's secret plot."""
    club.new(rules=install(Realms), seats=REALMS, moderator="gm", settle=0)
    club.play(Albion=FAIR, Iberia="plot: Poison the wells of Latium.")
    return club


@pytest.fixture
def open_realms(club, install):
    """Round 1 is open, in a game without secrets."""
    club.new(rules=install(Realms), seats=REALMS, moderator="gm", options={"plots": False})
    return club
