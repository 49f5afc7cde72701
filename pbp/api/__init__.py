"""What the author of a game uses. Nothing here reads a clock, a socket or the host's files."""

from .changes import Change
from .dice import Dice
from .errors import RulesError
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
from .round import Case, Entry, Event, Illegal, Round
from .rules import Advice, Brief, Picture, Rules, Speech, Topic
from .state import Model, Outcome, State
from .tables import load_table
from .words import counted, listing, possessive

__all__ = [
    "Advice",
    "Brief",
    "Case",
    "Change",
    "Choice",
    "Comparison",
    "Condition",
    "Count",
    "Dice",
    "Entry",
    "Event",
    "Form",
    "Grammar",
    "Illegal",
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
    "Speech",
    "State",
    "Text",
    "Topic",
    "Trait",
    "counted",
    "listing",
    "load_table",
    "possessive",
]
