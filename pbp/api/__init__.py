"""What the author of a game uses. Nothing here reads a file, a clock or a socket."""

from .dice import Dice
from .grammar import (
    Choice,
    Comparison,
    Condition,
    Count,
    Form,
    Grammar,
    Meter,
    Number,
    Order,
    Slot,
    Text,
    Trait,
)
from .round import Entry, Event, Round
from .rules import Advice, Brief, Picture, Rules, RulesError, Topic
from .state import Model, Outcome, State

__all__ = [
    "Advice",
    "Brief",
    "Choice",
    "Comparison",
    "Condition",
    "Count",
    "Dice",
    "Entry",
    "Event",
    "Form",
    "Grammar",
    "Meter",
    "Model",
    "Number",
    "Order",
    "Outcome",
    "Picture",
    "Round",
    "Rules",
    "RulesError",
    "Slot",
    "State",
    "Text",
    "Topic",
    "Trait",
]
