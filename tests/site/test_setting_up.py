"""The configuration of [site], and what doctor and the units make of it."""

import os
import pwd

import pytest

from pbp import config
from pbp.errors import Refusal
from tests.hosting.test_command_line import call
from tests.site.pages import SITE


def configure(club, lines):
    club.path.write_text(club.path.read_text().replace(SITE, f"[site]\n{lines}\n"))
    return config.load(club.path)


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        ('url = "https://games.example.org/"', "'site.folder' is missing"),
        ('folder = "site"\nlink = "x"', "'site.link' is not a known key"),
        ('folder = "."', "holds .*pbp.db, which must stay private"),
        ('folder = ""', "must stay private"),
        ('folder = "site/../.."', "must stay private"),
        ('folder = "in"', "must stay private"),
        ('folder = "reports"', "must stay private"),
        ('folder = "out/new"', "lies in the Maildir"),
        ("folder = 3", "'site.folder'"),
    ],
)
def test_a_bad_section_is_refused(club, lines, error):
    with pytest.raises(Refusal, match=error):
        configure(club, lines)


@pytest.mark.parametrize(
    "url",
    [
        *("", "games.example.org", "ftp://example.org/", "https://", "https://example.org:x/"),
        *("https://ann:pw@example.org/", "https://example.org/?a=1", "https://example.org/a b"),
        *("https://example.org/[b]", "https://[broken/"),
    ],
)
def test_a_bad_url_is_refused(club, url):
    with pytest.raises(Refusal, match=r"'site\.url'"):
        configure(club, f'folder = "site"\nurl = "{url}"')


@pytest.mark.parametrize(
    ("line", "link"),
    [
        ('url = "HTTPS://example.org/games"', "https://example.org/games/%C3%AEles/"),
        ('url = "http://example.org:8080/"', "http://example.org:8080/%C3%AEles/"),
        ("", ""),
    ],
)
def test_a_games_address(club, line, link):
    assert configure(club, f'folder = "site"\n{line}').site.url_of("îles") == link


def test_doctor_names_the_folder_that_keeps_a_web_server_out(club):
    club.folder.chmod(0o700)
    doctor = call("--config", club.path, "doctor")
    assert doctor.exit_code == 0 and "ok   site:" in doctor.stdout
    closed = next(p for p in reversed((club.folder / "x").parents) if not p.stat().st_mode & 1)
    assert f"chmod o+x {closed}'" in doctor.stdout


def test_the_units_can_write_the_site_and_start_without_it(club, tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "pbp"
    configure(club, f'folder = "{folder}"')
    call("--config", club.path, "systemd", "--out", club.folder / "units", "--user", "nobody")
    for unit in ("pbp.service", "pbp-once.service"):
        text = (club.folder / "units" / unit).read_text()
        assert f"ReadWritePaths={club.folder} -{folder}\n" in text
    owner = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else os.geteuid()
    assert (folder.stat().st_mode & 0o777, folder.stat().st_uid) == (0o755, owner)
