"""What a host may change before play."""

from collections.abc import Mapping

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from pbp.api import Model

from .data import CHARACTERISTICS, PRICES


class Options(Model):
    start_stat_cap: int = Field(10, ge=3, le=10, description="Highest starting characteristic.")
    start_skill_cap: int = Field(11, ge=3, le=11, description="Highest starting skill.")
    powers: bool = Field(True, description="Powers, and with them the Control skill, exist.")
    boost_strength_ep: PositiveInt = Field(1, description="EP for a point of Boost Strength.")
    lethal: bool = Field(False, description="Arena damage goes past HP, and can kill.")
    training_days: int = Field(12, ge=0, le=365, description="Days between two arena bouts.")
    exchange_limit: int = Field(30, ge=1, le=200, description="Exchanges before a decision.")
    exchanges_per_post: NonNegativeInt = Field(
        0, description="Exchanges in a round; 0 is a whole bout in the arena, and 5 with a GM."
    )
    seasons: PositiveInt = Field(1, description="Times that each pair meets in the arena.")
    prices: dict[str, dict[str, PositiveInt]] = Field(
        default_factory=lambda: PRICES,
        validate_default=True,
        description="EP for powers and XP for advances.",
    )

    @field_validator("prices")
    @classmethod
    def _prices(cls, prices: dict[str, dict[str, int]]) -> dict[str, dict[str, int]]:
        given, known = (
            {f"{kind}.{name}" for kind, names in some.items() for name in names}
            for some in (prices, PRICES)
        )
        if wrong := sorted(given ^ known):
            raise ValueError(f"check '{wrong[0]}'; the prices are {', '.join(sorted(known))}")
        return prices

    def ep(self, power: str) -> int:
        if power == "boost strength":
            return self.boost_strength_ep
        return self.prices["ep"][power.replace(" ", "_")]

    def xp(self, levels: Mapping[str, int], trait: str) -> int:
        """What the next advance takes: of a characteristic, a skill, `ep` or a power."""
        prices = self.prices["xp"]
        if trait not in levels:
            return prices["ep" if trait == "ep" else "power"]
        return prices["characteristic" if trait in CHARACTERISTICS else "skill"] * levels[trait]
