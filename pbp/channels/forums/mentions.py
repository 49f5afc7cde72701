"""The BBCode by which boards notify a member: a mention such as "@name", or a quote."""

import re

from ... import markers
from ...markup import inert
from ...messages import Member, Mention

_LONGEST_QUOTE = 120
_TAG_OR_AT = re.compile(r"(?P<tag>\[(?!\u2060)[^\[\]]*\])|(?<![^\W_])@(?=\S)")
"""Text that is inert has a joiner after each bracket. The @ in an address mentions nobody."""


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


def without_mentions(bbcode: str) -> str:
    """Puts invisible joiners around each @, which the judge's reader ignores if they are copied.

    The one before it stops the board from looking the name up. The one after it stops SMF from
    making a link of it when the same member is mentioned elsewhere in the post.
    """
    return _TAG_OR_AT.sub(lambda found: found["tag"] or "\u2060@\u2060", bbcode)
