"""What a command is about, as far as it matters to a post that comes out of its time."""

import re

from ..commands import clears_the_docket, matching

DESCRIPTION, RULING = "description", "ruling"
_ONLY_ASK = ("help", "rules", "status", "history", "preview")
_OPPOSITES = {"ready": "wait", "back": "away", "undelegate": "delegate", "resume": "pause"}
_ADD_UP = ("press", "extend", "roll", "seat")
_ADJUSTING, _SETTING = "adjust", "adjust to"


def name_of(line: str) -> str | None:
    """The name of the command that a line gives; None if it gives none."""
    command = matching(line)
    return command.name if command else None


def changes_something(line: str, open_round: int) -> bool:
    """Whether a command may change the game or a seat, or speak in the seat's name."""
    name = name_of(line)
    if name == "resign":  # Alone, it only has the player asked.
        return "confirm" in line.lower()
    if name == "docket":
        return clears_the_docket(line)
    if name == "close":  # It is refused for any round but the open one.
        return open_round in map(int, re.findall(r"\d+", line))
    return name is not None and name not in _ONLY_ASK


def topic_of(line: str) -> str | None:
    """What a command has the last word on. None if its place in the sequence does not matter."""
    name = name_of(line)
    if name is None or name in _ONLY_ASK or name in _ADD_UP:
        return None
    if name == "docket":
        return RULING if clears_the_docket(line) else None
    if name == "set":
        return " ".join(re.findall(r"[\w.]+", line.lower())[:2])
    if name == "adjust":
        return _SETTING if re.search(r"(?i)=|\bto\b", line.partition(":")[0]) else _ADJUSTING
    return _OPPOSITES.get(name, name)


def undone_by(topic: str) -> tuple[str, ...]:
    """The topics on which a command with this one could undo what was said before it."""
    if topic == _ADJUSTING:
        return (_SETTING,)
    return (_SETTING, _ADJUSTING) if topic == _SETTING else (topic,)
