"""Smilies such as ":P" and ":wink:". A story keeps them, and orders are read without them."""

import re

SMILEY = re.compile(r"(?<=\s)(?::[a-z_]{2,12}:|[:;=8]-?[()DPp](?!\S)|<3(?!\S))")


def without_smilies(text: str) -> str:
    return SMILEY.sub("", text)
