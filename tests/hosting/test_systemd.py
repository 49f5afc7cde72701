import os
import shutil
import subprocess
import sys

import pytest

from tests.hosting.test_command_line import call

pytestmark = pytest.mark.skipif(
    not shutil.which("systemd-analyze") and not os.environ.get("CI"),
    reason="systemd is not installed",
)


@pytest.fixture
def units(tmp_path):
    home = tmp_path / "a folder"
    call("--config", home / "pbp.toml", "init")
    call("--config", home / "pbp.toml", "systemd", "--out", tmp_path / "units")
    return tmp_path / "units"


def test_units_have_this_installations_paths_and_pass_verify(units):
    text = (units / "pbp.service").read_text()
    assert (
        f'ExecStart={sys.executable} -m pbp --config "{units.parent}/a folder/pbp.toml" run\n'
        in text
    )
    assert f"LoadCredential=mail-password:{units.parent}/a folder/mail-password\n" in text
    assert " run --once\n" in (units / "pbp-once.service").read_text()
    result = subprocess.run(
        ["systemd-analyze", "verify", *units.iterdir()], capture_output=True, text=True
    )
    assert (result.returncode, [line for line in result.stderr.splitlines() if "pbp" in line]) == (
        0,
        [],
    )


@pytest.mark.parametrize("unit", ["pbp.service", "pbp-once.service"])
def test_exposure_is_at_most_one_and_a_half(units, unit):
    command = ["systemd-analyze", "security", "--offline=true", "--threshold=15", units / unit]
    result = subprocess.run(command, capture_output=True, text=True)
    print(result.stdout.splitlines()[-1])
    assert result.returncode == 0
