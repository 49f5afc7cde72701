"""Views and events, through sandboxed Jinja, to BBCode."""

from .context import describe, describe_preview, describe_round
from .environment import Renderer
from .folding import Folding
from .pages import GamePage, NoticePage, Page, RoundPage
from .sight import Sight

__all__ = [
    "Folding",
    "GamePage",
    "NoticePage",
    "Page",
    "Renderer",
    "RoundPage",
    "Sight",
    "describe",
    "describe_preview",
    "describe_round",
]
