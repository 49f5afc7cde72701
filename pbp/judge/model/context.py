"""What every use case is handed."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from ...config import Config


@dataclass(frozen=True)
class Context:
    config: Config
    now: float
    entropy: Callable[[int], bytes] = secrets.token_bytes
    """Makes the rounds' secrets. Only a demo or a test, which must repeat, replaces it."""

    def at(self, now: float) -> Self:
        return replace(self, now=now)
