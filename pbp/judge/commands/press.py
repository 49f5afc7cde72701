"""Messages between seats. Addresses stay with the judge."""

import re

from ...errors import Refusal
from ...store.models import Seat
from ..messages import Acknowledgement, Message, Notice, ToPlayers, send
from ..model.game import LoadedGame
from ..model.status import GameStatus
from ..model.turns import MOST_PRESS
from .call import Call, Command, Who

_EVERYONE = ("all", "everyone")
_STEPS_A_MAIL = 3_000


def press(call: Call, text: str) -> Message:
    game, sender = call.game, call.caller
    whom, said = _split(game, text)
    if sender and not sender.moderator and not _rules_allow(game, sender):
        raise Refusal(f"The rules of {game.rules.title} let {sender.name} send no messages now.")
    name = sender.name if sender and not sender.moderator else call.authority
    if whom.lower() in _EVERYONE:
        seats, how = [seat for seat in game.seats.values() if seat is not sender], "to all"
    else:
        seats, how = [game.seat_named(whom)], "to you alone"
        if seats[0].bot:
            raise Refusal(
                f"A bot plays {seats[0].name}, and reads no messages. It answers offers that are "
                'made as orders, if the game has any; "!rules" lists the orders.'
            )
        if call.sealed and not game.reaches(seats[0]):
            raise Refusal(
                f"{seats[0].name} has no mail address, so I cannot pass that on in private."
            )
    if not call.sealed:  # Those who read the thread have it already.
        seats, how = [seat for seat in seats if seat.address], "in the thread"
    if sender and not game.turn(sender).may_press():
        raise Refusal(f"You can send {MOST_PRESS} messages a round.")
    answer = f'To answer, write "!press {name}: ...".' if sender and not sender.moderator else ""
    notice = Notice(f"From {name}, {how}: {said}", answer, title=f"A message from {name}")
    call.charge(len(seats) * (_STEPS_A_MAIL + len(said)))
    send(ToPlayers(game, seats), notice)
    return Acknowledgement(f"Sent to {whom}: {said}")


def ask(call: Call, text: str) -> Message:
    """Passes a question on to the moderator, who answers it with "!press"."""
    game, name, moderator = call.game, call.seat.name, call.game.moderator
    if not moderator:
        raise Refusal("This game has no moderator.")
    if call.sealed and not game.reaches(moderator):
        raise Refusal("The moderator has no mail address. Please ask in the game's thread.")
    if not game.turn(call.seat).may_press():
        raise Refusal(f"You can send {MOST_PRESS} messages a round.")
    how = f'To answer, write "!press {name}: ...".' if call.sealed else "It is in the thread."
    notice = Notice(f"{name} asks the moderator: {text}", how, title=f"A question from {name}")
    call.charge(_STEPS_A_MAIL + len(text))
    told = [one for one in game.moderators if game.reaches(one) or not call.sealed]
    send(ToPlayers(game, told), notice)
    return Acknowledgement(f"I have passed it on to the moderator: {text}")


def _split(game: LoadedGame, text: str) -> tuple[str, str]:
    """Whom the text is for, and what it says."""
    names = sorted([*game.spellings, *_EVERYONE], key=len, reverse=True)
    found = re.fullmatch(
        rf"(?is)(?:to\s+)?({'|'.join(map(re.escape, names))})(?!\w)\s*[:,-]?\s*(\S.*)", text
    )
    if not found:
        raise Refusal(
            'Write "!press SEAT: your message", where SEAT is all or one of '
            f"{', '.join(game.seats)}."
        )
    return found[1], found[2]


def _rules_allow(game: LoadedGame, sender: Seat) -> bool:
    if game.status is GameStatus.OVER:
        return True
    return game.rules.may_press(game.rules.view(game.released_state, sender.name), sender.name)


COMMANDS = (
    Command(
        "press SEAT: TEXT",
        r"press\s+(.+)",
        press,
        "Send a message to one seat, or to all.",
        Who.TABLE,
        after_end=True,
        in_review=True,
        bare=False,
    ),
    Command(
        "ask QUESTION",
        r"ask(?:\s+(?:the\s+)?(?:moderator|mod|gm))?[\s:]++(.+)",
        ask,
        "Put a question to the moderator.",
        after_end=True,
        in_review=True,
        bare=False,
    ),
)
