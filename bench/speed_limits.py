"""What the worst mail costs the other games, through `pbp run --once` on a Maildir."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pbp import rulesets, store
from pbp.reading import open_mail
from tests.club import Club, Received, address, write

from .rows import Row
from .worst_inputs import PAST_LIMITS, WITHIN_LIMITS, Input

_RUN = """
import sys
from pathlib import Path
from pbp.cli import main
try:
    main()
finally:
    print(Path("/proc/self/status").read_text())
"""
"""The command, and then its own peak memory. `getrusage` would count its parent's as well."""


class Cost(NamedTuple):
    answered: float
    """Seconds from the start of the process until the mail's sender was answered."""
    bystander: float
    """The same for the mail behind it, in another game."""
    mebibytes: float
    answer: str


def queue(club: Club, worst: Input) -> str:
    """Starts two games, and delivers the input to one and a plain order to the other.

    Returns the address that the input is from.
    """
    seats = list(rulesets.configure(worst.rules).sample_seats)
    seat = "Hal" if "Hal" in seats else seats[0]
    club.new("worst", worst.rules, seats, start={seat: worst.start}, moderator="mod")
    club.new("other", seats=["Ann", "Bob", "Cy", "Di"])
    sender = address("mod" if worst.by_moderator else seat)
    key = open_mail(club.last(sender).raw).message_id
    club.deliver(worst.raw(f"From: {sender}\nSubject: Re\nIn-Reply-To: {key}\n"))
    club.deliver(write("Ann", "gather", club.last("Ann")))
    return sender


def cost_of(worst: Input) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        club = Club(folder)
        club.now = time.time()
        sender = queue(club, worst)
        store.disconnect()
        os.sync()
        command, start = [sys.executable, "-c", _RUN, "run", "--once"], time.time()
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
        files = sorted((folder / "out/new").iterdir(), key=lambda file: file.stat().st_mtime)
        sent = [(file.stat().st_mtime - start, Received(file.read_bytes())) for file in files]
    answered, answer = next((after, mail) for after, mail in sent if mail.to == sender)
    bystander = next(after for after, mail in sent if mail.to == address("Ann"))
    peak = int(re.search(r"VmHWM:\s*(\d+)", done.stdout)[1]) / 1024
    return Cost(answered, bystander, peak, " ".join(answer.text.split()))


def median_cost(worst: Input) -> Cost:
    """The middle one of three runs, since a single run's time can be off by a second."""
    return sorted(cost_of(worst) for _ in range(3))[1]


def limits() -> Iterator[Row]:
    """Times are beyond those of a plain order, which are mostly the start of the process."""
    plain = median_cost(Input("A plain order", lambda: "\npass"))
    beside = f"a plain order: {plain.bystander:.1f} s, {plain.mebibytes:.0f} MiB"
    for worst in WITHIN_LIMITS:
        cost = median_cost(worst)
        assert "Please send less" not in cost.answer, worst.name
        yield Row(
            f"{worst.name}: another game's receipt",
            f"{cost.bystander:.1f} s, {cost.mebibytes:.0f} MiB",
            beside,
            f"{cost.bystander - plain.bystander:.1f} s later",
        )
    for worst in PAST_LIMITS:
        cost = median_cost(worst)
        assert worst.refusal in cost.answer, worst.name
        yield Row(
            f"{worst.name}: refused",
            f"{cost.answered:.1f} s, {cost.mebibytes:.0f} MiB",
            beside,
            f"{cost.answered - plain.answered:.1f} s later",
        )
