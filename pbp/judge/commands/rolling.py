"""Dice that anyone in a game can ask for."""

from ...errors import Refusal
from ...fair_dice import table_dice
from ...resolution import TableRoll
from ..messages import Message, Notice
from ..model import rounds
from ..model.history import table_rolls_of
from .call import STEPS_A_PAGE, Call, Command, Who

MOST_DICE, MOST_SIDES = 100, 1_000_000
MOST_ROLLS = 20
"""For each player in a round. A moderator has five times as many."""
_LONGEST_PURPOSE = 200


def roll(
    call: Call, count: str, sides: str, sign: str | None, bonus: str | None, purpose: str | None
) -> Message:
    game, caller = call.game, call.caller
    dice, faces = int(count or 1), 100 if sides == "%" else int(sides)
    if not (1 <= dice <= MOST_DICE and 2 <= faces <= MOST_SIDES):
        raise Refusal(f"Roll 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES:,} sides.")
    by = caller.name if caller and not caller.moderator else call.authority.capitalize()
    earlier, most = table_rolls_of(game.round), MOST_ROLLS * (5 if call.is_moderator else 1)
    if sum(one.by == by for one in earlier) >= most:
        raise Refusal(f"You can roll {most} times a round.")
    call.charge(STEPS_A_PAGE // 5)
    stream = table_dice(bytes.fromhex(game.round.secret), len(earlier) + 1)
    rolled = TableRoll(
        by,
        faces,
        [stream.roll(faces) for _ in range(dice)],
        int(bonus or 0) * (1 if sign == "+" else -1),
        " ".join((purpose or "").split())[:_LONGEST_PURPOSE],
    )
    rounds.add_table_roll(game, rolled)
    where = (
        f"It is roll {len(earlier) + 1} of round {game.round.number}, whose report will list it."
    )
    # A game without dice has promised no secret in its reports.
    promise = f"That round's secret has the SHA-256 {game.round.commitment}"
    answer = Notice(f"{rolled} {where}", "" if game.rules.rolls_dice() else promise, title="A roll")
    answer.is_for_the_table = True
    return answer


COMMANDS = (
    Command(
        "roll 2d6+1 [for REASON]",
        r"roll\s++(?:a\s++)?(\d{0,9})\s?d(\d{1,9}+|%)(?:\s*+([+−–-])\s*+(\d{1,9}+))?+"
        r"(?:(?:\s*+[:,]\s*+|\s++)(?![+−–*/-]|\d*d\d)(\S.*?))??",
        roll,
        "Roll dice that everyone can check. The report lists them.",
        Who.TABLE,
        adds_up=True,
        in_review=True,
        bare=False,
    ),
)
