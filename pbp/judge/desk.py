"""What every use case is handed."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from ..config import Config
from ..rendering import Renderer

_renderer = cache(Renderer)


@dataclass(frozen=True)
class Desk:
    config: Config
    now: float
    renderer: Renderer
    entropy: Callable[[int], bytes] = secrets.token_bytes
    """Makes the rounds' secrets. Only a demo or a test, which must repeat, replaces it."""

    @classmethod
    def of(cls, config: Config, now: float) -> Self:
        return cls(config, now, _renderer(config.templates))

    def at(self, now: float) -> Self:
        return replace(self, now=now)
