"""Automatic mail. It is never answered, but a bounce shows that a player cannot be reached."""

import re

from ... import rawmail
from ...addresses import same_mailbox
from ...reading import Mail
from ...reading.text import automatic
from ..messages import keys, unreachable
from ..model.game import LoadedGame
from ..model.questions import AboutHeldPost, AboutOrders, load_ask
from .incoming import Incoming
from .outcome import REPEAT, Outcome, ignored

_BYTES_READ = 200_000
_LONGEST_NOTICE = 2_000
_ACTION = re.compile(r"^action: *(failed|expired|delayed|delivered|relayed|expanded)", re.I | re.M)
_RECIPIENT = re.compile(r"^final-recipient:", re.I | re.M)
_RETURNED_COPY = re.compile(r"^\W{0,4}(received|return-path|message-id):|pbp-ref-", re.I | re.M)
_OTHER_REPORTS = ("feedback-report", "disposition-notification")
_NOT_YET_IN_SUBJECT = re.compile(r"\b(delay(ed)?|warning|success(ful(ly)?)?|relay(ed)?)\b", re.I)
_NOT_YET = re.compile(
    r"""\b(will\s(be\sretried|retry|try\sagain|(keep|continue)\s(on\s|to\s)?(re)?(try|attempt))
    |(is|been|was)\sdelayed|not\syet\sbeen\sdelivered|not\s(been\s)?delivered\syet
    |(only|just)\sa\swarning|warning\s(message\s)?only|still\s(being\sretried|trying)
    |(not\sneed|no\sneed)\sto\sre-?send|successfully\s(delivered|relayed))""",
    re.IGNORECASE | re.VERBOSE,
)
_FAILURE = re.compile(
    r"""\b(undeliver|returned\s(mail|to\ssender)|delivery\s(has\s)?(fail|error)|failed\sdelivery
    |(not|n't|unable\sto|failed\sto)\s(be\s)?deliver|(unknown|invalid|no\ssuch)\s(user|recipient)
    |user\sunknown|mailbox\s(is\s)?(full|unavailable)|over\squota|5\d\d[\s-]5\.\d\.\d)""",
    re.IGNORECASE | re.VERBOSE,
)


def judge_automatic(incoming: Incoming) -> Outcome:
    """Reports a bounce, which is known by the key that it brings back."""
    mail = incoming.mail
    headers = b" ".join(value for _, value in mail.headers.fields).decode("latin-1")
    returned = incoming.keys or keys.in_text(f"{headers} {_text_of(mail)}")
    if not returned or not is_a_bounce(mail, returned[0].address):
        return ignored("automatic")
    game = LoadedGame.by_id(incoming.context, returned[0].game_id)
    if incoming.is_a_repeat or incoming.is_from_a_past_round_elsewhere(game, returned[0]):
        return REPEAT
    incoming.record(game)
    unreachable.report_bounce(game, returned[0].address, "their mail server returned it")
    for key in returned:
        seat = game.person(key.seat_id)
        ask = load_ask(key.asks)
        is_question = isinstance(ask, AboutHeldPost) or (
            isinstance(ask, AboutOrders) and ask.orders
        )
        if seat and is_question and key.round_id == game.round.id:
            game.turn(seat).lose_receipt()
            game.wake()
    return Outcome("a bounce", keep=False)


def is_a_bounce(mail: Mail, recipient: str) -> bool:
    """Whether an automatic mail says that one to `recipient` will never arrive.

    A mail system writes for little else, so its word counts in any language, unless it says that it
    is still trying.
    """
    headers, text = mail.headers, _text_of(mail)
    if actions := {action.lower() for action in _ACTION.findall(text)}:
        return bool(actions & {"failed", "expired"})
    if headers.first("x-failed-recipients"):
        return True
    if headers.parameter("report-type").lower() in _OTHER_REPORTS:
        return False
    # What follows is the judge's own subject and text, which may say anything.
    subject = re.split(r"\[[\w.-]+\] .*#k", mail.subject)[0]
    notice = " ".join(_RETURNED_COPY.split(text, maxsplit=1)[0][:_LONGEST_NOTICE].split())
    if _NOT_YET_IN_SUBJECT.search(subject) or _NOT_YET.search(notice):
        return False
    if automatic.is_about_delivery(headers, subject):
        return True
    if automatic.is_automatic_reply(headers, subject) or same_mailbox(mail.sender, recipient):
        return False
    is_from_a_system = automatic.is_from_postmaster(headers) or not mail.sender
    return is_from_a_system or bool(_FAILURE.search(f"{subject} {notice}"))


def has_a_delivery_report(mail: Mail) -> bool:
    """Whether its body has the fields of RFC 3464, which no player writes."""
    text = _text_of(mail)
    return bool(_ACTION.search(text) and _RECIPIENT.search(text))


def _text_of(mail: Mail) -> str:
    """The start of a mail's body with all that is attached, well enough to find ASCII words in."""
    contents = (part.content for part in rawmail.parts(mail.raw[:_BYTES_READ]))
    return rawmail.plain_lines(b"\n".join(contents)).decode("latin-1")
