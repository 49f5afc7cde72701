"""The line that a phone or a mail program adds below what its owner wrote."""

import re

_FOOTER = re.compile(
    r"(?:sent (?:from|with|via|using)|get(?= outlook for)) (?P<source>[\w ®™&+',/-]+?(?:\.\w+)?)"
    r"(?:[.,]? (?:please|so please|so) (?:excuse|forgive|pardon) (?:my|the|any) \w+)?\.?",
    re.IGNORECASE,
)
_LINK = re.compile(r" ?[<(]https?://[^\s<>()]*[>)]")
_PRODUCT = re.compile(
    r"phone|ipad|ipod|android|mail|outlook|galaxy|samsung|blackberry|mobile|tablet|device|windows"
    r"|yahoo|proton|tuta|spark|superhuman|tapatalk|\baol\b|\bapp\b",
    re.IGNORECASE,
)
_FILLERS = {"a", "an", "my", "the", "for", "on", "with", "using", "via", "all", "new", "secure"}
_FILLERS |= {"smart", "cell", "wireless", "network", "mini"}
_LONGEST = 200


def is_footer(line: str) -> bool:
    """Does the line name a device or a program and say no more? "Sent with love" does not."""
    if len(line) > _LONGEST:
        return False
    found = _FOOTER.fullmatch(_LINK.sub("", line))
    if not found:
        return False
    source = found["source"]
    first, *further = re.split(r",| - ", source)
    if not (_PRODUCT.search(first) or first.startswith("my ")):
        return False
    if not all(_PRODUCT.search(part) for part in further):
        return False
    return all(
        word in _FILLERS or _PRODUCT.search(word) or not word.islower() for word in source.split()
    )
