"""The command line, with faults planted in it and its waits cut short. Run it as a script.

A mail that says "poison: kill", "hang" or "raise" does just that to whoever reads it. So does a
round in which someone builds 13 statues, and a mail of the judge's that quotes "venom".
"""

import os
import re
import signal

from pbp.channels import maildir
from pbp.cli import main
from pbp.daemon import service, time_limit
from pbp.reading import Mail
from pbp.store import health, outbox
from pbp_rules.four_islands import FourIslands


def strike(how):
    if how == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    if how == "hang":  # No other thread gets a turn while a pattern is being matched.
        re.fullmatch(r"(a+)+b", "a" * 99)
    if how == "spin":
        while True:
            pass
    raise MemoryError


def plant(owner, name, poison_in):
    healthy = getattr(owner, name)

    def poisoned(*arguments):
        if how := poison_in(*arguments):
            strike(how)
        return healthy(*arguments)

    setattr(owner, name, poisoned)


def in_mail(mail):
    found = re.search(rb"^poison: (\w+)", mail.raw, re.MULTILINE)
    return found and found[1].decode()


def in_round(_rules, _state, orders, _dice):
    texts = [order.text for own in orders.values() for order in own]
    return "kill" if len(orders) > 1 and "build 13 statue" in texts else None


def in_letter(letter, _sender):
    return "kill" if "to you alone: venom" in letter.bbcode else None


if __name__ == "__main__":
    plant(Mail, "texts", in_mail)
    plant(FourIslands, "resolve", in_round)
    plant(maildir, "compose", in_letter)
    time_limit.TIME_LIMIT = 4
    service.SWEEP = outbox.FIRST_RETRY = health.MINUTE = 0.2
    main()
