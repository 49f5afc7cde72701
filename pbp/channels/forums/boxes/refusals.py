"""Why a board turns one private message away."""

import re

from ....messages import Undeliverable


class Flooded(Undeliverable):
    """The judge's last message was sent too short a time ago."""

    def __init__(self, seconds: float) -> None:
        super().__init__("The board's flood control asks for a pause.", False, seconds)


def flooded(said: str, usual_wait: float) -> Flooded:
    """The pause that a board's flood control asks for. In any language it has one number."""
    seconds = re.search(r"\d{1,5}", said)
    return Flooded(int(seconds[0]) + 1 if seconds else usual_wait)


def box_is_full() -> Undeliverable:
    return Undeliverable("Their message box is full.", final=False)


def no_such_account() -> Undeliverable:
    return Undeliverable("The board has no such account.", final=True)


def takes_no_messages(said: str) -> Undeliverable:
    return Undeliverable(f"They take no private messages from the judge. {_quoted(said)}", True)


def other_refusal(said: str) -> Undeliverable:
    """Words that are not understood are passed on, and the message is tried again."""
    return Undeliverable(_quoted(said), final=False)


def _quoted(said: str) -> str:
    return f'The board said: "{said.rstrip(".")}".' if said else "The board gave no reason."
