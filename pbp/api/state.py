"""The data that a game stores."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Base of options, states and their parts: plain data, with no unknown keys."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    def clone(self) -> Self:
        """A deep copy, validated on the way."""
        return self.model_validate(self.model_dump())


class Outcome(Model):
    """How a game ended. Several winners share the victory."""

    winners: list[str]
    reason: str


class State(Model):
    """A game between two rounds. Each game adds its own fields."""

    seats: list[str]
    """Every seat, in the fixed sequence in which the rules treat them."""
    due: list[str]
    """The seats that must post in the open round."""
    round: int = 1
    """The open round. A game that begins with a set-up round starts at 0."""
    outcome: Outcome | None = None
