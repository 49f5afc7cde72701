"""Trying something less and less often while it keeps failing."""

import time

from ..durations import HOUR, MINUTE

_FREE_TRIES = 2
"""The first failures may be chance, and cost no wait."""


class Backoff:
    """Counts on the monotonic clock, and so starts afresh with the process."""

    def __init__(self) -> None:
        self._failures, self._not_before = 0, 0.0

    def left(self) -> float:
        """Seconds until the next try, or 0 if it is due."""
        return max(self._not_before - time.monotonic(), 0)

    def failed(self) -> None:
        self._failures += 1
        if self._failures > _FREE_TRIES:
            doublings = min(self._failures - _FREE_TRIES - 1, 10)
            self._not_before = time.monotonic() + min(MINUTE * 2**doublings, HOUR)

    def worked(self) -> None:
        self._failures, self._not_before = 0, 0.0
