"""What a server's refusal is about: the one classification of SMTP, IMAP and HTTP failures.

A failure belongs to the smallest thing that explains it. docs/mail.md has examples.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto

from ..messages import Concern


class Whole(Enum):
    """A failure that holds up a whole channel. The narrower ones are each a `Concern`."""

    ACCOUNT = auto()
    """The judge's own account, or the server or board itself."""


ACCOUNT = Whole.ACCOUNT


class Stage(Enum):
    """The SMTP command that was refused."""

    MAIL = auto()
    RCPT = auto()
    DATA = auto()


@dataclass(frozen=True)
class Rule:
    """Says what an SMTP reply is about, if any of its patterns is found in it."""

    about: Concern | Whole
    patterns: tuple[str, ...]
    stages: tuple[Stage, ...] = tuple(Stage)


def _status(codes: str) -> str:
    """A pattern for enhanced status codes (RFC 3463) of either class, such as "1.1|1.2"."""
    return rf"(?<![\d.])[45]\.({codes.replace('.', '[.]')})(?!\.?\d)"


_WITH_RECIPIENT = (Stage.RCPT, Stage.DATA)
"""Before these, the server has not been told who the mail is for."""

# The first rule that fits decides. Patterns see the reply as `_plain` writes it.
SMTP_RULES = (
    # The mail is too large.
    Rule(
        Concern.MESSAGE,
        (
            _status("3.4|2.3"),
            r"(message|mail|file|headers) (is )?too (big|large|long)|too much mail data",
            r"message (size|length)|(?<!mailbox )size limit|exceeds (the )?max\w* (\w+ )?size",
            r"messagetoobig|maxsubmissionexceeded",  # Microsoft
        ),
    ),
    # The reply names the sender, or has a code that only a sender can earn.
    Rule(
        ACCOUNT,
        (
            r"^53[0458] ",  # A login is wanted (RFC 4954).
            _status("1.7|1.8|7.8"),  # The sender's address or login.
            _status("4.5"),  # Gmail's daily limit.
            _status(r"1.90|2.25\d|7.57|7.60|7.139|7.50[1-3]|7.7[0-4]\d|7.750"),  # Microsoft
            r"refusequota|submission ?quota|outboundspam|sendasdenied",  # Microsoft
            r"storedrv\.submission.*quota",  # Microsoft: the judge's own mailbox is full.
            r"(sender( address)?|client host|helo command) rejected",  # Postfix
            r"sender verif|max emails per|max defers|outgoing mail .*suspended",  # Exim, cPanel
            r"turn on smtp authentication",  # cPanel
            r"unusual sending activity",  # Zoho
            r"throttling failure|sending (is )?paused|not authorized to perform",  # SES
            r"identities failed.*@sender",  # SES
            r"request failed; mailbox unavailable",  # Yahoo, of the sender's.
            r"(authori[sz]ed|allowed|permitted) to send (from|as)\b",  # Fastmail
            r"^\d+ ([\d.]+ )?@sender",
            r"relay(ing)? (access )?(denied|disallowed|not (permitted|allowed))",
            r"(unable|not (permitted|allowed)) to relay",
            r"not owned by|sender (\w+ )?(denied|blocked|throttled|not allowed)",
            r"(invalid|bad|banned|incorrect) (outbound )?sender|from address (is )?not",
            r"your (account|mailbox|domain) (\w+ ){0,3}(suspended|disabled|blocked|locked)",
            r"authentication (is )?required|not authenticated to|must (first )?authenticate",
        ),
    ),
    # The reply names the recipient, or has a code that only a recipient can earn.
    Rule(
        Concern.DESTINATION,
        (
            _status("1.1|1.2|1.3|1.4|1.6|1.10|2.121|2.122"),
            r"(for|to) (this|that|the) (recipient|destination)|per.recipient|recipient's",
            r"(limit|exceeded|messages|mails) (for|to) (@recipient|recipient\b)",
            r"is receiving mail|you (tried|are trying) to (reach|contact)",  # Gmail
            r"no such (user|mailbox|recipient|address|domain|person)",
            r"(unknown|invalid|bad|disabled) ?(user|recipient|mailbox|destination)",
            r"(user|recipient|mailbox|domain) (is |does )?(unknown|not found|not exist)",
            r"unroute?able address|not our (user|customer)|this user doesn't have",
            r"gr[ae]y.?list|identities failed.*@recipient",
        ),
        _WITH_RECIPIENT,
    ),
    # A limit or a ban that names nobody is the sender's.
    Rule(
        ACCOUNT,
        (
            r"(sending|send|relay|daily|hourly|outgoing|outbound|sender) (\w+ )?(limit|quota)",
            r"rate.?limit|too many (messages|mails|e-?mails)",
            r"(messages|mails|rcpts|recipients) per (\d+ )?(minute|hour|day)|per.(hour|day) limit",
            r"shutting down|service (is )?not available|insufficient system",
        ),
    ),
    # The state of a mailbox. After DATA, Microsoft gives such words for the sender's own.
    Rule(
        Concern.DESTINATION,
        (_status("2.0|2.1|2.2"), r"mailbox (is )?(full|disabled)"),
        (Stage.RCPT,),
    ),
    Rule(Concern.MESSAGE, (_status(r"6.\d+"), r"virus|attachment"), (Stage.DATA,)),
    # At MAIL the server knows only the size (RFC 1870) and the sender.
    Rule(Concern.MESSAGE, (r"^552 (?!.*(quota|mailbox))",), (Stage.MAIL,)),
    Rule(ACCOUNT, (r"^",), (Stage.MAIL,)),
    # The server is closing. After DATA, this one mail may be why.
    Rule(ACCOUNT, (r"^421 ",), (Stage.RCPT,)),
)

IMAP_BUSY = (
    r"\[(UNAVAILABLE|INUSE|LIMIT|OVERQUOTA|THROTTLED)\]",  # The first four are RFC 5530's.
    r"too many|try again|throttl|bandwidth",
    r"authenticated but not connected",  # Microsoft took the login, and has no mailbox for it.
)
"""Words that are about the server or the account, and about neither the password nor a mail."""

HTTP_RULES: tuple[tuple[range | tuple[int, ...], Concern | Whole], ...] = (
    ((408, 429, 502, 503, 504), ACCOUNT),
    (range(520, 531), ACCOUNT),  # Cloudflare cannot reach the board.
    (range(500, 600), Concern.UNCLEAR),  # The thread's, if the board shows another page.
    (range(400, 500), Concern.DESTINATION),
)


def smtp_concern(
    stage: Stage, code: int, words: str, sender: str, recipient: str
) -> Concern | Whole:
    """What an SMTP server's refusal is about."""
    reply = f"{code} {_plain(words, sender, recipient)}"
    for rule in SMTP_RULES:
        if stage in rule.stages and any(re.search(pattern, reply) for pattern in rule.patterns):
            return rule.about
    return Concern.UNCLEAR


def imap_concern(words: str) -> Concern | Whole:
    """What an IMAP server's refusal of a mail is about. Its answer for others tells more."""
    if any(re.search(pattern, words, re.IGNORECASE) for pattern in IMAP_BUSY):
        return ACCOUNT
    return Concern.UNCLEAR


def imap_blames_login(words: str) -> bool:
    """Whether a refused login means that the password or the token is wrong."""
    return imap_concern(words) is not ACCOUNT and "[SERVERBUG]" not in words.upper()


def http_concern(status: int, asks_to_wait: bool, is_challenge: bool) -> Concern | Whole | None:
    """What a board's answer is about, or None if it is no failure."""
    if is_challenge or (asks_to_wait and status >= 400):
        return ACCOUNT
    return next((about for statuses, about in HTTP_RULES if status in statuses), None)


def _plain(words: str, sender: str, recipient: str) -> str:
    """A reply on one line in lower case, in which no address or link can pass for a reason."""
    roles = {sender.lower(): "@sender", recipient.lower(): "@recipient"}
    # A reply of several lines repeats its status code at the start of each.
    text = re.sub(r"\n[45]\.\d+\.\d+ ", " ", words[:2000].lower())
    plain = []
    for word in text.split():
        if "@" in word:
            plain.append(roles.get(word.strip("<>()[]:;,.'\""), "@other"))
        elif "://" not in word:
            plain.append(word)
    # Postfix puts this before any reason that it finds at RCPT, the sender's quota included.
    return " ".join(plain).replace("recipient address rejected", "")
