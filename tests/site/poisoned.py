"""The command line, in which the site of a game named "kill" or "spin" does just that."""

from pbp.cli import main
from pbp.daemon import time_limit
from pbp.judge.audit import archive
from tests.poisoned import plant


def in_site(game, *_):
    return game.name if game.name in ("kill", "spin") else None


if __name__ == "__main__":
    plant(archive, "front_page", in_site)
    time_limit.TIME_LIMIT = 4
    main()
