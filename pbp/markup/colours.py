"""Colours, as "#rrggbb", and how well they show on a light or a dark page."""

import re
from colorsys import hls_to_rgb, rgb_to_hls

LIGHT_PAGE, DARK_PAGE = "#ffffff", "#121212"
VISIBLE = 3.0
"""The contrast that WCAG asks of a line."""
_EASY = 6.5
"""It asks 4.5 of text, but a mail program's dark is often paler than ours."""
_HEX = re.compile(r"#[0-9a-fA-F]{6}")


def is_colour(text: str) -> bool:
    return bool(_HEX.fullmatch(text))


def contrast(one: str, other: str) -> float:
    """WCAG's ratio, from 1 for the same colour to 21 for black on white."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def for_dark_page(colour: str) -> str:
    """The colour, made as much lighter as it must be to be read easily on a dark page."""
    hue, lightness, saturation = rgb_to_hls(*_shares(colour))
    while contrast(colour, DARK_PAGE) < _EASY:
        lightness = min(1, lightness + 0.02)
        parts = hls_to_rgb(hue, lightness, min(1, 1.4 * saturation))
        colour = "#" + bytes(round(255 * part) for part in parts).hex()
    return colour


def _shares(colour: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(colour[1:])]


def _luminance(colour: str) -> float:
    shares = _shares(colour)
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
