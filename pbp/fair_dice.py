"""From a game's secrets to its streams of dice and its seals. docs/dice.md has the exact bytes."""

import hashlib
import hmac
import json
from collections.abc import Sequence
from dataclasses import dataclass

from .api import Dice, Order
from .resolution import Resolution


def deal_dice(game_secret: bytes) -> Dice:
    """The dice that deal a game's opening state."""
    return Dice(hmac.digest(game_secret, b"deal", "sha256"))


def table_dice(round_secret: bytes, number: int) -> Dice:
    """The dice of one `!roll`. Each round numbers its own from 1."""
    return Dice(hmac.digest(round_secret, f"roll {number}".encode(), "sha256"))


@dataclass(frozen=True)
class Secrets:
    """What one round's chance comes from."""

    round: bytes
    """Revealed when the round closes."""
    game: bytes | None
    """Revealed when the game ends. Without it, there are only the public dice."""

    def seal(self, seat: str, secret_orders: Sequence[Order]) -> str:
        """A hash of a seat's secret orders, which does not show whether there are any."""
        salt = self._derived(f"salt {seat}")
        lines = json.dumps([order.text for order in secret_orders], separators=(",", ":"))
        return hashlib.sha256(salt + lines.encode()).hexdigest()

    def dice(self, resolution: Resolution) -> Dice:
        """The dice of a round with these orders and seals, before any is rolled."""
        lines = {
            seat: [one.order for one in played if not one.secret]
            for seat, played in resolution.orders.items()
        }
        for seat, seal in resolution.seals.items():
            lines[seat] = [*lines.get(seat, []), Order("sealed", {}, f"sealed {seal}")]
        hidden = Dice(self._derived("dice"), lines) if self.game else None
        return Dice(self.round, lines, hidden)

    def _derived(self, purpose: str) -> bytes:
        assert self.game, "only the game's secret gives hidden dice and salts"
        return hmac.digest(self.game, self.round + purpose.encode(), "sha256")
