"""The BBCode by which boards notify a member: a mention such as "@name", or a quote."""

import re

from ... import markers
from ...markup import inert
from ...messages import Member, Mention
from ...writing import without_mentions

_LONGEST_QUOTE = 120


def at_name(member: Member) -> str:
    """A mention. A name that would read as a tag, or as another's name, is only shown."""
    name = " ".join(member.name.split())
    if re.search(r"[\[@]", name):
        return without_mentions(inert(f"@{name}"))
    return f"@{name}"


def first_words(mention: Mention) -> str:
    """What a quote may show of the member's post, as inert text. It is "" if nothing."""
    words = " ".join(mention.opening.split())
    if len(words) > _LONGEST_QUOTE:
        words = words[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + " …"
    return "" if markers.find(words) else inert(words)
