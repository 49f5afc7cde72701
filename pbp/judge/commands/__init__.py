"""The one table of commands, for mail, forums and the command line."""

from collections.abc import Sequence

from ...errors import Refusal, unknown
from . import asking, moderating, playing, seating
from .call import Call, Command

__all__ = ["COMMANDS", "Call", "bare", "execute", "is_timely", "run"]


def _help(call: Call) -> str:
    usable = [command for command in COMMANDS if not _bar(call, command)]
    return call.table.say(
        "A command stands on a line of its own and starts with an exclamation mark:",
        [f"!{command.usage}: {command.help}" for command in usable],
        heading="Commands",
    )


COMMANDS: tuple[Command, ...] = (
    Command("help", r"help|commands", _help, "This list.", "table", after_end=True, in_review=True),
    *asking.COMMANDS,
    *playing.COMMANDS,
    *seating.COMMANDS,
    *moderating.COMMANDS,
)


def bare(text: str) -> str | None:
    """The command that a whole mail is, with the "!" left off."""
    line = text.strip()
    whole = "\n" not in line and len(line) < 1000
    return line if whole and any(c.bare and c.match(line) for c in COMMANDS) else None


def is_timely(line: str) -> bool:
    return any(command.timely and command.match(line) for command in COMMANDS)


def execute(call: Call, line: str) -> str:
    """Returns the answer as BBCode, or raises a Refusal."""
    for command in COMMANDS:
        if found := command.match(line):
            if why := _bar(call, command):
                raise Refusal(why)
            return command.run(call, *(group and group.strip() for group in found.groups()))
    name = "".join(line.lower().split()[:1]).strip(":.,")
    if usages := [f'"!{command.usage}"' for command in COMMANDS if command.name == name]:
        raise Refusal(f"Write it as {' or '.join(usages)}.")
    raise unknown("command", name[:40], dict.fromkeys(command.name for command in COMMANDS))


def run(call: Call, lines: Sequence[str], first: bool) -> list[str]:
    """The answers to those of a post's commands that run before its orders, or after them."""
    answers = []
    for line in lines:
        command = next((command for command in COMMANDS if command.match(line)), None)
        if first != bool(command and command.first):
            continue
        if not call.caller and not (command and command.who == "anyone"):
            continue  # Spectators cannot make the judge talk.
        try:
            answers.append(execute(call, line))
        except Refusal as refusal:
            answers.append(call.table.say(f"!{line[:80]}: {refusal}"))
    return [answer for answer in answers if answer]


def _bar(call: Call, command: Command) -> str:
    if command.who == "moderator" and not call.is_moderator:
        return "Only the moderator can do that."
    if command.who == "player" and (not call.caller or call.caller.moderator):
        return "Only a player can do that" + ("; add --as SEAT." if call.is_host else ".")
    if call.table.game.status == "over" and not command.after_end:
        return "The game is over."
    if call.table.game.status == "review" and not call.is_moderator and not command.in_review:
        return "The round is closed, and the moderator has yet to release its results."
    return ""
