"""A count of the work that reading one post takes, so that no post holds up the others.

Whatever loops over a post's text calls `spend`. A step is under a microsecond,
and `python -m bench.fuzz` finds work that is charged too little. Steps are counted and not timed,
so the same post is read or refused alike on every machine.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

STEPS = 2_000_000


class OverLimit(ValueError):
    """Its message completes "This was not read: ..."."""


class OverBudget(OverLimit):
    def __init__(self, steps: int) -> None:
        super().__init__(f"it is too long or too intricate to read in {steps:,} steps")


class Budget:
    def __init__(self, steps: int = STEPS) -> None:
        self.steps, self.spent = steps, 0

    @property
    def is_spent(self) -> bool:
        return self.spent > self.steps


_open: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextmanager
def counting(budget: Budget | None = None) -> Iterator[None]:
    """Charges the block's work to `budget`, or to the one that is open, or else to a new one."""
    token = _open.set(budget or _open.get() or Budget())
    try:
        yield
    finally:
        _open.reset(token)


def spend(steps: int) -> None:
    """Raises OverBudget. Outside `counting`, as when the judge writes, nothing is counted."""
    if budget := _open.get():
        budget.spent += steps
        if budget.spent > budget.steps:
            raise OverBudget(budget.steps)
