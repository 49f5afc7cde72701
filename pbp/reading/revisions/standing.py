"""The orders that stand so far, as a post is read down."""

from dataclasses import dataclass, field

from ...api import Slot
from ...api.grammar import Value
from ...budget import spend
from ..checks.context import Post
from ..match.candidates import Candidate
from ..match.matches import Match
from ..result import Cancel, Finding, Verdict

REACH = 50
"""How many orders back a correction or a retelling can reach."""


@dataclass(eq=False)
class Judged:
    """A candidate, and what the checks found."""

    candidate: Candidate
    findings: list[Finding]
    superseded: bool = False
    """Other words of the post have taken its place, so there is nothing left to offer."""
    is_an_echo: bool = False
    """It is a sentence that tells of an order which the post also lists."""
    corrects: "Judged | None" = None
    """The order above it whose place in the sequence it takes."""

    @property
    def verdict(self) -> Verdict:
        if not self.findings:
            return Verdict.TAKE
        return max(finding.verdict for finding in self.findings)

    @property
    def why(self) -> str:
        """The first reason for its verdict."""
        return next((one.why for one in self.findings if one.verdict is self.verdict), "")

    @property
    def match(self) -> Match:
        return self.candidate.match

    @property
    def is_only_beside_a_list(self) -> bool:
        """Whether it would have been asked about, had its post listed no orders."""
        notes = [finding.check for finding in self.findings if finding.verdict > Verdict.ASK]
        return notes == ["in_the_story"]

    def give(self, slot: Slot, value: Value, doubt: str = "") -> None:
        self.candidate.match = self.match.given(slot, value, doubt)

    def ask(self, check: str, why: str) -> None:
        if not any(finding.check == check for finding in self.findings):
            self.findings.append(Finding(check, Verdict.ASK, why))

    def settle(self, *checks: str) -> None:
        """Drops the doubts that later words have answered."""
        self.findings = [finding for finding in self.findings if finding.check not in checks]

    def supersede(self, check: str, why: str) -> None:
        self.findings.append(Finding(check, Verdict.NOTE, why))
        self.superseded = True


@dataclass
class Standing:
    post: Post
    live: list[Judged] = field(default_factory=list)
    """Those that are taken or asked about."""
    told: list[Judged] = field(default_factory=list)
    """Those in its story, which may say more of a listed order: whom it is aimed at, say."""
    cancels: list[Cancel] = field(default_factory=list)
    """What it takes back of earlier posts."""
    recounts: bool = False
    """It changes the number in an order of an earlier post, and leaves the rest."""

    def keep(self, judged: Judged) -> None:
        if judged.is_only_beside_a_list:
            self.told = [*self.told, judged][-REACH:]
        spend(len(self.live) // 2)
        self.live = [one for one in (*self.live, judged) if one.verdict <= Verdict.ASK]

    def withdraw(self, judged: Judged, check: str) -> None:
        judged.supersede(check, "You took it back.")
        self.live.remove(judged)

    def set_aside(self, judged: Judged, check: str) -> None:
        """Withdraws an order on less than plain words, so its author is shown it."""
        judged.findings.append(Finding(check, Verdict.NOTE, "You seem to have taken it back."))
        self.live.remove(judged)

    def doubt_all(self, check: str, why: str) -> None:
        spend(len(self.live))
        for one in self.live:
            one.ask(check, why)
