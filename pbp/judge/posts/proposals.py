"""Questions whose yes gives no order, but cancels one or runs a command."""

from ...api import Order
from ..model.contents import Cancellation, Contents, Line, Verdict
from ..model.orders import Orders


def to_cancel(key: str, source: str, why: str) -> Line:
    return _asking(f"cancel {key}", source, why).but(withdraws=key)


def to_run(command: str, source: str, why: str) -> Line:
    return _asking(f"!{command}", source, why).but(command=command)


def _asking(shown: str, source: str, why: str) -> Line:
    """A question is known and shown by its order, so it gets one that no game has."""
    return Line(verdict=Verdict.ASKED, text=source, order=Order("", {}, shown), why=why)


def settled(contents: Contents, before: Orders) -> Contents:
    """The post with what its yes agrees to. It closes the proposals that are no longer needed."""
    earlier = [line for line in before.questions if line.is_a_proposal]
    if not earlier and not any(line.is_a_proposal for line in contents.lines):
        return contents
    agreed = [line for line in earlier if contents.answer and line.key in contents.confirms]
    cancels = [Cancellation(text=a.key, key=a.withdraws, quiet=True) for a in agreed if a.withdraws]
    contents = contents.but(
        cancels=[*contents.cancels, *cancels],
        commands=[*contents.commands, *(line.command for line in agreed if line.command)],
    )
    after = before.tried(contents)
    live = {line.key for line in after.having(Verdict.TAKEN, Verdict.ASKED)}

    def is_moot(line: Line) -> bool:
        if line.withdraws:
            return line.withdraws not in live
        return line.command in contents.commands

    closed = [line.key for line in earlier if line in agreed or is_moot(line)]
    lines = [line for line in contents.lines if not is_moot(line)]
    return contents.but(lines=lines, retries=[*contents.retries, *closed])
