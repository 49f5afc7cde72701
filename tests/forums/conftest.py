import pytest

from pbp import store
from pbp.channels.forums import open_board, phpbb, session, walking
from pbp.channels.forums.boxes import box
from pbp.config import BoardConfig
from pbp.daemon import service
from tests.forums import boards, boxes
from tests.forums.saving import SavingClub
from tests.forums.table import Table


@pytest.fixture
def no_waiting(monkeypatch):
    """The pauses stay in the code's path, but shrink; flood control is met by winding the clock."""
    monkeypatch.setattr(phpbb.PhpBB, "FORM_AGE", boards.PhpBB.form_age * 2)
    monkeypatch.setattr(walking, "PAGE_PAUSE", 0)
    monkeypatch.setattr(session, "LOGIN_PAUSE", 0)
    monkeypatch.setattr(service, "LONGEST_FLOOD_WAIT", 0)


@pytest.fixture
def serve():
    """Starts a server, and stops it after the test."""
    started = []

    def start(kind, *arguments):
        started.append(kind(*arguments))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
async def connect(tmp_path):
    """Opens a client of a server, with the judge's login unless `password` is None."""
    opened = []

    def client(server, password=boards.PASSWORD, **more):
        login = {}
        if password:
            (tmp_path / "password").write_text(password)
            login = {"user": "Judge", "password_file": tmp_path / "password"}
        settings = {"engine": getattr(server, "engine", "feed"), "url": server.url}
        opened.append(open_board(BoardConfig(**settings | login | more)))
        return opened[-1]

    yield client
    for board in opened:
        await board.close()


@pytest.fixture
def open_table(tmp_path, serve, no_waiting, monkeypatch):
    """Opens an installation on a board of some engine."""

    def opened(engine=boxes.PhpBB):
        table = Table(tmp_path, serve, engine)
        monkeypatch.setattr(box, "monotonic", lambda: table.now)
        return table

    yield opened
    store.disconnect()


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture
def open_saving(tmp_path, serve, no_waiting):
    """Opens an installation whose board, of some engine, answers it only with a challenge."""
    yield lambda engine=boards.PhpBB: SavingClub(tmp_path, serve, engine)
    store.disconnect()


@pytest.fixture
def saving(open_saving):
    return open_saving()
