"""The judge's message in a post's source: where it stands, and what goes below its title."""

import hashlib
import re
from collections.abc import Iterable, Sequence

from ... import markers
from ...messages import Image

_RULES = ("[hr]", "---")
"""What stands between merged posts."""


def frame_in(source: str, mark: str) -> slice | None:
    """Where the message with this mark stands, from its title to its closing marker."""
    lines = list(re.finditer(r"[^\n]*\S[^\n]*", source))
    found = [markers.find(line[0]) for line in lines]
    first = next((n for n, line in enumerate(found) if (True, mark) in line), None)
    if first is None:
        return None
    last = next((n for n in range(first, len(lines)) if (False, mark) in found[n]), None)
    if last is None:
        return None
    # Somebody may have removed the title, and then the line above is another message's.
    if first and not found[first - 1] and lines[first - 1][0].strip() not in _RULES:
        first -= 1
    return slice(lines[first].start(), lines[last].end())


def below_title(text: str, mark: str, additions: Iterable[str]) -> str:
    """Puts lines first in the message with this mark, inside its markers."""
    lines = text.split("\n")
    opening = next(n for n, line in enumerate(lines) if (True, mark) in markers.find(line))
    lines[opening + 1 : opening + 1] = filter(None, additions)
    return "\n".join(lines)


def at_end(text: str, mark: str, additions: Iterable[str]) -> str:
    """Puts lines last in the message with this mark, inside its markers."""
    lines = text.split("\n")
    closing = next(n for n, line in enumerate(lines) if (False, mark) in markers.find(line))
    lines[closing:closing] = filter(None, additions)
    return "\n".join(lines)


def with_pictures(text: str, mark: str, tags: Sequence[tuple[Image, str]]) -> str:
    """Puts each picture's markup first or last in the message with this mark."""
    text = below_title(text, mark, [tag for image, tag in tags if image.leads])
    return at_end(text, mark, [tag for image, tag in tags if not image.leads])


def named_for(image: Image, mark: str) -> Image:
    """The picture, under a name that tells whose it is and whether it has changed."""
    stem = re.sub(r"[^A-Za-z0-9]+", "-", image.name.removesuffix(".png"))[:30]
    digest = hashlib.sha256(image.png).hexdigest()[:8]
    return image.model_copy(update={"name": f"{stem}-{digest}-{mark}.png"})


def outdated(names: Iterable[str], mark: str, images: Iterable[Image]) -> list[str]:
    """Of a post's files, the pictures that the message with this mark no longer has."""
    wanted = {image.name for image in images}
    return [name for name in names if name.endswith(f"-{mark}.png") and name not in wanted]
