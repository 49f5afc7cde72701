"""No command, and no list of commands, is more than a little work."""

import pytest

from pbp.judge.commands import COMMANDS

RUNS = (" ", ".", "! ", "a@", " with a", "a", ", a", "\t:")


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_a_pattern_ends_on_any_long_line(command):
    words = [word for word in command.usage.split() if word.isalpha() and word.islower()]
    for run in RUNS:
        for head in (words[0], " ".join(words), f"{words[0]} for a", f"{words[0]} a with"):
            found = command.match(f"{head} {run * (50_000 // len(run))}\0")
            assert not found or found.groups()


def test_runs_of_spaces_and_stops_change_no_command(club):
    club.new(moderator="mod")
    [answer] = club.reply("mod", f"!adjust{' ' * 3000}food")
    assert 'Write it as "!adjust SEAT KEY +N: REASON"' in answer.text
    club.reply("mod", f"!adjust{' ' * 3000}Aster{' ' * 3000}food = 7{' ' * 3000}: fair")
    assert club.loaded().state.tribes["Aster"].food == 7
    club.reply("mod", f"!pause{'.' * 50_000}")
    assert club.show()["status"] == "paused"


def test_a_command_can_be_too_long(club):
    club.new()
    [answer] = club.reply("Aster", f"!press all: {'a' * 100_000}")
    assert "A command can have 100,000 characters." in answer.text


def test_commands_past_the_work_of_one_post_are_refused_by_name(club):
    club.new()
    [answer] = club.reply("Aster", "gather\n" + "!preview\n" * 45 + "!away for 3 days")
    assert "Send this one in another post." in " ".join(answer.text.split())
    assert club.orders("Aster") == ["gather"]
    assert "is away" in club.reply("Aster", "!away for 3 days")[0].text


def test_lists_in_commands_share_one_budget(club):
    club.new()
    [answer] = club.reply("Aster", f"!every round: {'a, b; ' * 1600}\n\n" * 20)
    assert "Send this one in another post." in " ".join(answer.text.split())
