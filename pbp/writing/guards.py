"""Keeping text as it is on a board that would make something else of it.

Each function takes BBCode whose text is inert. Most put in a joiner, which nobody sees and which
the judge's reader ignores if it is copied.
"""

import re

_TAG = r"\[(?!\u2060)[^\[\]]*\]"
"""Text that is inert has a joiner after each bracket."""
ADDRESS = r"\b(?:https?://|www\.)[^\s\[\]]+"
_LEFT_ALONE = rf"(?P<kept>\[code\].*?\[/code\]|{_TAG}|{ADDRESS})"
_ACTION = re.compile(r"(?<![\w/])/(?=(?:me|slap) )", re.I)
_MENTION = re.compile(rf"(?P<kept>{_TAG})|(?<![^\W_])@(?=\S)")
"""The @ in a mail address mentions nobody."""
_SMILEY = re.compile(rf"{_LEFT_ALONE}|[:;](?=[^\s\d\[\u2060])|8(?=-?\))|\?(?=\?\?)", re.S)
_EMPHASIS = re.compile(rf"{_LEFT_ALONE}|[*~`]+|(?<![^\W_])_+", re.S)
_LINK_OR_QUOTE = re.compile(rf"{_LEFT_ALONE}|\](?=\()|^(?=[ \t]*>)", re.S | re.M)


def without_actions(bbcode: str) -> str:
    """Spoils "/me" and "/slap", which MyBB and SMF turn into an action of the poster's."""
    return _ACTION.sub("/\u2060", bbcode)


def without_mentions(bbcode: str) -> str:
    """Puts joiners around each @, so that no name makes the board notify anybody.

    The one before it stops the board from looking the name up. The one after it stops SMF from
    making a link of it when the same member is mentioned elsewhere in the post.
    """
    return _MENTION.sub(lambda found: found["kept"] or "\u2060@\u2060", bbcode)


def without_smilies(bbcode: str) -> str:
    """Spoils what boards show as a picture, such as the end of "(8)"."""
    return _SMILEY.sub(lambda found: found["kept"] or f"{found[0]}\u2060", bbcode)


def without_markdown(bbcode: str) -> str:
    """Spoils the Markdown that XenForo turns into BBCode, from version 2.1 on.

    It finds emphasis even beside a joiner, but not in its own [plain] tag.
    """
    bbcode = _LINK_OR_QUOTE.sub(lambda found: found["kept"] or f"{found[0]}\u2060", bbcode)
    return _EMPHASIS.sub(lambda found: found["kept"] or f"[plain]{found[0]}[/plain]", bbcode)
