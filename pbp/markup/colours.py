"""Colours, as "#rrggbb", and how well they show on a light or a dark page."""

import re

LIGHT_PAGE, DARK_PAGE = "#ffffff", "#121212"
READABLE = 4.5
"""The contrast that WCAG asks of text."""
VISIBLE = 3.0
"""The contrast that it asks of a line."""
_HEX = re.compile(r"#[0-9a-fA-F]{6}")


def is_colour(text: str) -> bool:
    return bool(_HEX.fullmatch(text))


def contrast(one: str, other: str) -> float:
    """WCAG's ratio, from 1 for the same colour to 21 for black on white."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def for_dark_page(colour: str) -> str:
    """The colour, mixed with as much white as makes it easy to read on a dark page."""
    while contrast(colour, DARK_PAGE) < 1.4 * READABLE:  # Mail programs' darks are often paler.
        colour = "#" + "".join(f"{part + (255 - part) // 8:02x}" for part in _parts(colour))
    return colour


def _parts(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _luminance(colour: str) -> float:
    shares = [part / 255 for part in _parts(colour)]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
