"""The three ways in which a folder of stored databases gets into a club."""

import gzip

from tests.hosting.test_command_line import call


class Stored:
    """A folder with backup.db.gz, and an export of each of `games`."""

    def __init__(self, folder, games):
        self._folder, self._games = folder, games

    def upgrade(self, club):
        for file in club.folder.glob("pbp.db*"):
            file.unlink()
        self._unpacked("backup", club).rename(club.folder / "pbp.db")

    def restore(self, club):
        call("--config", club.path, "restore", self._unpacked("backup", club))

    def import_games(self, club):
        for name in self._games:
            call("--config", club.path, "game", "import", self._unpacked(name, club))

    def _unpacked(self, name, club):
        file = club.folder / f"old-{name}.db"
        file.write_bytes(gzip.decompress((self._folder / f"{name}.db.gz").read_bytes()))
        return file
