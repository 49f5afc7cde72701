"""The one table of commands. They return messages, and do not know where those will be read."""

from collections.abc import Sequence

from ...api import Topic
from ...errors import Refusal, unknown
from .. import help
from ..messages import Message, Notice, wording
from ..messages.visitors import Introduction
from ..model.game import Barred
from ..model.readers import inquiry_in
from ..model.status import GameStatus
from . import amending, asking, changing, moderating, playing, press, rolling, ruling, seating
from .call import LONGEST_COMMAND, Account, Answer, Call, Command, Who, squeezed

__all__ = [
    "COMMANDS",
    "Account",
    "Answer",
    "Call",
    "Who",
    "amends",
    "asks_about_a_seat",
    "bare",
    "clears",
    "clears_the_docket",
    "confirms_an_amendment",
    "is_for_players",
    "matching",
    "releases",
    "run",
]
_STEPS_A_QUESTION = 150_000
"""As much as a forecast may take."""
_FOR_SPECTATORS = ("join", "help", "rules", "status")
"""The commands that need no seat. They are answered from the public view."""


def _help(call: Call) -> Message:
    if _is_a_spectator(call):
        return Introduction(call.game)
    usable = [command for command in COMMANDS if not _bar(call, command)]
    return Notice(
        "A command stands on a line of its own and starts with an exclamation mark:",
        [f"!{command.usage}: {command.help}" for command in usable],
        'You can also ask in your own words: "What can I afford?", "How do I win?".',
        title="Commands",
    )


def _help_on(call: Call, text: str) -> Message:
    call.charge(_STEPS_A_QUESTION)
    if call.caller and not call.caller.moderator:
        call.charge_preview(call.caller)
    usable = [command for command in COMMANDS if not _bar(call, command)]
    topics = [Topic(one.name, f'"!{one.usage}": {one.help}') for one in reversed(usable)]
    asker = help.Asker(call.game, call.caller, call.sealed, topics)
    return help.answer(asker, inquiry_in(call.game, call.caller, " ".join(text.split())))


COMMANDS: tuple[Command, ...] = (
    Command(
        "help", "help|commands", _help, "This list.", Who.TABLE, after_end=True, in_review=True
    ),
    Command(
        "help TOPIC",
        r"help[\s:]+(\S.{0,299}?)",
        _help_on,
        "What a thing, a rule or a word means. You can also just ask.",
        Who.TABLE,
        after_end=True,
        bare=False,
    ),
    *asking.COMMANDS,
    *playing.COMMANDS,
    *press.COMMANDS,
    *rolling.COMMANDS,
    *seating.COMMANDS,
    *moderating.COMMANDS,
    *ruling.COMMANDS,
    *changing.COMMANDS,
    amending.AMEND,
)


def bare(text: str) -> str | None:
    """The command that a whole post is, with the "!" left off."""
    line = text.strip()
    whole = "\n" not in line and len(line) < 1000
    return line if whole and any(c.bare and c.match(line) for c in COMMANDS) else None


def clears(line: str) -> bool:
    return bool(playing.CLEAR.match(line))


def matching(line: str) -> Command | None:
    """The command that a line gives, if it gives one."""
    return next((command for command in COMMANDS if command.match(line)), None)


def is_for_players(line: str) -> bool:
    """Whether a command needs a seat."""
    command = matching(line)
    return command is not None and command.who is Who.PLAYER


def asks_about_a_seat(line: str) -> bool:
    """Whether a command only asks, and is answered from a seat's view if its author has one."""
    command = matching(line)
    return command is not None and (command.name == "help" or command in asking.COMMANDS)


def releases(line: str) -> bool:
    return bool(ruling.RELEASE.match(line))


def amends(line: str) -> bool:
    return bool(amending.AMEND.match(line))


def confirms_an_amendment(line: str) -> bool:
    found = amending.AMEND.match(line)
    return bool(found and found[1])


def clears_the_docket(line: str) -> bool:
    found = ruling.DOCKET.match(line)
    return bool(found and found[1])


def run(call: Call, lines: Sequence[str]) -> list[Answer]:
    """Runs a post's commands in sequence. Of a spectator's it runs a "!join", or the first."""
    if _is_a_spectator(call):
        lines = [line for line in lines if _name_in(line) == "join"][:1] or lines[:1]
    answers = []
    for line in lines:
        try:
            answers.append(Answer(line, _execute(call, matching(line), line)))
        except Refusal as refusal:
            answers.append(Answer(line, refusal=refusal))
            if _name_in(line) == ruling.ADJUST.name:
                call.refused.append(line)
    return answers


def _is_a_spectator(call: Call) -> bool:
    return not call.caller and not call.by_host


def _execute(call: Call, command: Command | None, line: str) -> Message | None:
    if command and (found := command.match(line)):
        if why := _bar(call, command):
            raise Refusal(why)
        if call.budget.is_spent:
            raise Refusal(
                "The commands above it took all the work that one post may cause. "
                "Send this one in another post."
            )
        if command.adds_up and any(map(command.match, call.edited_out)):
            raise Refusal(
                "That command has run already, as it stood before your edit. "
                "To change anything more, make a new post."
            )
        return command.run(call, *(group and group.strip() for group in found.groups()))
    if len(squeezed(line)) > LONGEST_COMMAND:
        raise Refusal(f"A command can have {LONGEST_COMMAND:,} characters.")
    name = _name_in(line)
    if usages := [f'"!{command.usage}"' for command in COMMANDS if command.name == name]:
        example = f" Round {call.game.round.number} is open." if name == "close" else ""
        raise Refusal(f"Write it as {' or '.join(usages)}.{example}")
    raise unknown("command", name[:40], dict.fromkeys(command.name for command in COMMANDS))


def _name_in(line: str) -> str:
    return "".join(line.lower().split(maxsplit=1)[:1]).strip(":.,")


def _bar(call: Call, command: Command) -> str:
    """Why the caller cannot give the command now, or "" if they can."""
    game, caller = call.game, call.caller
    if _is_a_spectator(call) and command.name not in _FOR_SPECTATORS:
        return "Only the players and the moderator can give me that command."
    if caller and caller.retired and command.who in (Who.PLAYER, Who.ANYONE):
        return "A command above it gave up your seat. Send this one in another post."
    if command.who is Who.MODERATOR and not call.is_moderator:
        return "Only the moderator can do that."
    if command.who is Who.PLAYER and (not caller or caller.moderator):
        return "Only a player can do that" + ("; add --as SEAT." if call.is_host else ".")
    if game.status is GameStatus.OVER and not command.after_end:
        return wording.BARRED[Barred.OVER]
    if game.status is GameStatus.REVIEW and not command.in_review:
        if not call.is_moderator:
            return wording.BARRED[Barred.REVIEW]
        if not call.sealed and command.who is not Who.MODERATOR:
            how = game.privately
            return f"The answer would show the results that you have yet to release. Ask {how}."
    return ""
