"""The real commands, against a small board."""

import subprocess
import sys
import time

from tests.club import pbp
from tests.forums import boards


def test_sync_shows_each_post_with_or_without_a_daemon(tmp_path, serve):
    forum = serve(boards.Smf)
    (tmp_path / "pbp.toml").write_text(f'[forums.board]\nengine = "smf"\nurl = "{forum.url}"\n')
    seats = ["Aster=@Ann", "Brine=@Bob", "Cinder=bot", "Dusk=bot"]
    new = ["game", "new", "isles", "--rules", "four-islands", "--thread", forum.thread]
    assert not pbp(*new, *(f"--player={seat}" for seat in seats), cwd=tmp_path).stderr
    edited, deleted = forum.say("Ann", "pass"), forum.say("Lur\x1bker", "breed")
    assert pbp("forum", "sync", "isles", cwd=tmp_path).stdout.splitlines() == [
        "post 101, by Keeper: older than the game",
        f"post {edited.id}, by Ann: pass",
        f"post {deleted.id}, by Lur ker: a spectator's",
    ]
    command = [sys.executable, "-m", "pbp", "run"]
    with subprocess.Popen(command, cwd=tmp_path) as daemon:
        try:
            give_up = time.monotonic() + 30
            while not (tmp_path / "reports").exists():  # The daemon writes the opening post.
                assert daemon.poll() is None and time.monotonic() < give_up
                time.sleep(0.02)
            edited.text = "build 2 farms"
            forum.posts.remove(deleted)
            assert pbp("forum", "sync", "isles", cwd=tmp_path).stdout.splitlines()[1:] == [
                f"post {edited.id}, by Ann: (edited) build 2 farm",
                f"post {deleted.id}, by Lur ker: deleted",
            ]
        finally:
            daemon.terminate()
    assert daemon.returncode == 0
    forum.private = True
    failed = pbp("forum", "sync", "isles", cwd=tmp_path)
    assert failed.returncode == 1 and "needs a login" in failed.stderr
