"""Rolls that anyone can replay once the round's secret is revealed."""

import hashlib
import hmac
import json
from collections.abc import Mapping, Sequence
from typing import TypeVar

from .grammar import Order

T = TypeVar("T")
_SPAN = 1 << 256


class Dice:
    """Draw n is HMAC-SHA256(secret, SHA-256(orders) + n); docs/dice.md has the exact bytes."""

    _hidden: "Dice | None" = None

    def __init__(
        self,
        secret: bytes,
        orders: Mapping[str, Sequence[Order]] | None = None,
        hidden: "Dice | None" = None,
    ) -> None:
        lines = {seat: [o.text for o in given] for seat, given in (orders or {}).items() if given}
        canonical = json.dumps(lines, sort_keys=True, separators=(",", ":"))
        self._secret = secret
        self._orders = hashlib.sha256(canonical.encode()).digest()
        self._draws = 0
        self._hidden = hidden
        self.rolls: list[tuple[int, int]] = []
        """Every roll so far, as (sides, result)."""

    @property
    def hidden(self) -> "Dice":
        """The dice whose secret is revealed only when the game ends. In a test, these same dice."""
        return self._hidden or self

    def roll(self, sides: int) -> int:
        """One die, from 1 to `sides`. Tests force rolls by overriding this."""
        if not 1 <= sides <= _SPAN:
            raise ValueError(f"A die cannot have {sides} sides.")
        # Draws past the last whole multiple of `sides` would favour low faces.
        while (value := self._draw()) >= _SPAN - _SPAN % sides:
            pass
        result = value % sides + 1
        self.rolls.append((sides, result))
        return result

    def choice(self, items: Sequence[T]) -> T:
        """One of `items`. A single item costs no roll."""
        return items[0] if len(items) == 1 else items[self.roll(len(items)) - 1]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """`items` in a random sequence."""
        left = list(items)
        return [left.pop(self.choice(range(len(left)))) for _ in items]

    def _draw(self) -> int:
        message = self._orders + self._draws.to_bytes(8, "big")
        self._draws += 1
        return int.from_bytes(hmac.digest(self._secret, message, "sha256"), "big")
