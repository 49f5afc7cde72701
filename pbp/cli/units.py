"""The systemd units, with this installation's own paths filled in."""

import os
import re
import shutil
import sys
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from ..config import Config
from ..store import public_folder

UNITS = ("pbp.service", "pbp-once.service", "pbp-once.timer")
_HOMES = ("/home/", "/root/", "/run/user/")


def units(config: Config, path: Path, user: str) -> dict[str, str]:
    path, mail = path.absolute(), config.mail
    # Credentials go by their file names, so two of one name must be read where they lie.
    passwords = config.password_files
    unique = [f for f in sorted(passwords) if sum(f.name == other.name for other in passwords) == 1]
    written = {config.database.parent}
    written |= {mail.oauth.token_file.parent} if mail and mail.oauth else set()
    written |= {mail.maildir.inbox, mail.maildir.outbox} if mail and mail.maildir else set()
    written |= {config.reports} if config.forums else set()
    folders = sorted(f for f in written if not any(f != o and f.is_relative_to(o) for o in written))
    writable = [_quoted(folder) for folder in folders]
    sites = [config.site.folder] if config.site else []
    for site in sites:
        _make_site_folder(site, user)
        if not any(site.is_relative_to(folder) for folder in folders):
            writable.append(_quoted(site, "-"))  # With that, the judge starts even if it is gone.
    python = Path(sys.executable)
    needed = [python, python.resolve(), Path(__file__), path, *folders, *sites]
    command = f"{_quoted(python)} -m pbp --config {_quoted(path)} run".replace("$", "$$")
    lines = {
        "LoadCredential": [f"{file.name}:{file}".replace("%", "%%") for file in unique],
        "User": [user],
        "ReadWritePaths": [" ".join(writable)],
        "ProtectHome": ["read-only" if any(str(p).startswith(_HOMES) for p in needed) else "yes"],
    }
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)

    def fill(found: re.Match[str]) -> str:
        key, usual = found[1], found[2]
        values = (
            [command + usual.partition(" run")[2]]
            if key == "ExecStart"
            else lines.get(key, [usual])
        )
        return "".join(f"{key}={value}\n" for value in values)

    texts = {name: (files("pbp_systemd") / name).read_text("utf-8") for name in UNITS}
    return {
        name: re.sub(r"^(\w+)=(.*)\n", fill, text, flags=re.MULTILINE)
        for name, text in texts.items()
    }


def _make_site_folder(folder: Path, user: str) -> None:
    """Makes the folder, which the service could not. Root gives it to the service's user."""
    if folder.exists():
        return
    public_folder.make(folder)
    if os.geteuid() == 0:
        with suppress(LookupError):  # The units may be for a user who is yet to be made.
            shutil.chown(folder, user)


def _quoted(path: Path, prefix: str = "") -> str:
    text = prefix + str(path).replace("%", "%%")
    return (
        text if re.fullmatch(r"[\w/.%+-]+", text) else '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'
    )
