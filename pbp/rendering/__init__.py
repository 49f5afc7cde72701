"""Views and events, through sandboxed Jinja, to BBCode."""

from .context import Page, Played, Resolution, describe, describe_preview, describe_round
from .environment import Renderer

__all__ = [
    "Page",
    "Played",
    "Renderer",
    "Resolution",
    "describe",
    "describe_preview",
    "describe_round",
]
