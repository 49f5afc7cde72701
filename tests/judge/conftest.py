import pytest

from pbp import store
from tests.judge.board import ForumClub
from tests.judge.dockets import FAIR
from tests.judge.mastered import REALMS, Realms


@pytest.fixture(scope="session")
def first_forum(tmp_path_factory):
    """The club that each `forum` is a copy of."""
    club = ForumClub(tmp_path_factory.mktemp("first-forum"))
    with pytest.MonkeyPatch.context() as patch:
        club.stand_in_for_boards(patch)
        club.start()
    store.disconnect()
    return club


@pytest.fixture
def forum(forum_club, first_forum):
    """A club with a game of Four Islands just opened in a thread."""
    forum_club.take_over(first_forum)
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
