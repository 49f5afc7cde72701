"""A folder that a web server reads while it is being written."""

import fcntl
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import Refusal

FILE_MODE, FOLDER_MODE = 0o644, 0o755
"""Set whatever the umask is, since the web server runs as another user."""
KEPT_FREE = 20_000_000
"""Bytes that the sites leave to the database, if they share a disk with it."""
_PARTIAL = ".pbp-partial"


class PublicFolder:
    """An open folder. Files are named within it, and no link is followed out of it."""

    def __init__(self, descriptor: int) -> None:
        self._folder = descriptor

    def names(self) -> set[str]:
        with os.scandir(self._folder) as entries:
            return {entry.name for entry in entries}

    def read(self, name: str) -> bytes:
        """A file's content; or nothing, if it cannot be read."""
        with suppress(OSError), open(name, "rb", opener=self._open) as file:
            return file.read()
        return b""

    def write(self, name: str, content: bytes) -> None:
        """Replaces a file in one step, unless it has that content. No reader sees a part of it."""
        _check_name(name)
        if content and self.read(name) == content:
            return
        self.delete(_PARTIAL)
        try:
            with open(_PARTIAL, "xb", opener=self._open) as file:
                file.write(content)
                file.flush()
                os.fchmod(file.fileno(), FILE_MODE)
                os.fsync(file.fileno())
            os.replace(_PARTIAL, name, src_dir_fd=self._folder, dst_dir_fd=self._folder)
        finally:
            self.delete(_PARTIAL)

    def delete(self, name: str) -> None:
        _check_name(name)
        with suppress(FileNotFoundError):
            os.unlink(name, dir_fd=self._folder)

    def _open(self, name: str, flags: int) -> int:
        return os.open(name, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o600, dir_fd=self._folder)


@contextmanager
def opened(parent: Path, name: str) -> Iterator[PublicFolder]:
    """Opens one of a parent's folders, and makes it if need be. Refuses a link to another."""
    _check_name(name)
    if (parent / name).is_symlink():
        raise Refusal(f"{parent / name} is a link, which pbp does not follow; remove it.")
    make(parent / name)
    descriptor = os.open(parent / name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        _lock(descriptor, parent / name)
        yield PublicFolder(descriptor)
    finally:
        os.close(descriptor)


def _lock(descriptor: int, folder: Path) -> None:
    """One writer at a time, since `pbp game archive` may be given a folder of the daemon's."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise Refusal(f"Another pbp is writing in {folder}; try again in a moment.") from None
    except OSError:  # A network disk may have no locks for folders.
        return


def make(folder: Path) -> None:
    """Makes a folder and its parents, open to all. One that exists keeps its mode."""
    for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
        missing.mkdir(exist_ok=True)
        missing.chmod(FOLDER_MODE)


def why_unwritable(folder: Path, database: Path) -> str:
    """Why no site can be written under a folder, and what to do; or nothing. It writes nothing."""
    try:
        return _obstacle(folder, database)
    except OSError as error:
        return f"Cannot reach {folder}: {error.strerror}."


def _obstacle(folder: Path, database: Path) -> str:
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir():
        return f"{nearest} is not a folder; move it away, or name another in [site]."
    if os.statvfs(nearest).f_flag & os.ST_RDONLY:
        return (
            f"{nearest} is read-only to pbp. "
            "Under systemd, write the units again with 'pbp systemd', and restart the service."
        )
    if not os.access(nearest, os.W_OK | os.X_OK):
        return f"pbp may not write in {nearest}; give {folder} to the user that pbp runs as."
    shares_a_disk = nearest.stat().st_dev == database.parent.stat().st_dev
    if shutil.disk_usage(nearest).free <= (KEPT_FREE if shares_a_disk else 0):
        return f"The disk of {folder} is full, or nearly; make room on it."
    return ""


def why_unreadable(folder: Path) -> str:
    """Why a web server may not get to a folder, and what to do; or nothing."""
    real = Path(os.path.realpath(folder))
    with suppress(OSError):  # The rest of the way is yet to be made, or `why_unwritable` tells.
        for path in reversed((real, *real.parents)):
            if path.is_dir() and not path.stat().st_mode & stat.S_IXOTH:
                return (
                    f"Other users may not enter {path}, so a web server may be unable to read the "
                    f"sites. Run 'chmod o+x {path}', or put them in a folder such as /var/www/pbp."
                )
    return ""


def _check_name(name: str) -> None:
    if name in ("", ".", "..") or "/" in name:
        raise Refusal(f"{name!r} cannot be the name of a site's file or folder.")
