"""Whether the host's own mail server has checked who sent a mail (RFC 8601)."""

import re

from ...reading import Mail
from ..model.context import Context

_PROOFS = {"dmarc=pass": ("header.from",), "dkim=pass": ("header.d", "header.i")}


def is_vouched_for(context: Context, mail: Mail) -> bool:
    """Reads the topmost header alone. It is the host's own server's; senders can forge the rest."""
    trusted = context.config.mail.authserv_id if context.config.mail else None
    header = "".join(mail.values("authentication-results")[:1]).lower()
    header = re.sub(r'"[^"]*"|\([^()]*\)', " ", header)
    server, *results = (part.split() for part in header.split(";"))
    if not trusted or server[:1] != [trusted.lower()]:
        return False
    domain = mail.sender.rpartition("@")[2]
    for verdict, *properties in filter(None, results):
        for name, _, value in (item.partition("=") for item in properties):
            if name in _PROOFS.get(verdict, ()) and value.rpartition("@")[2] == domain:
                return True
    return False
