"""A name whose last word was left off, as in "2 tall stone" for "tall stone tower"."""

from collections.abc import Sequence

from ...budget import spend
from .. import english
from ..names import Name, Names
from ..text.words import Token, singular

_LONGEST = 4


def cut_short(names: Names, tokens: Sequence[Token], at: int) -> Name | None:
    """The only name that begins with the words between a number and the end of its clause."""
    if not at or tokens[at - 1].kind != "number":
        return None
    end = at
    while end < min(at + _LONGEST, len(tokens)) and tokens[end].text not in english.CLAUSE_ENDS:
        end += 1
    said = "".join(singular(token.text) for token in tokens[at:end])
    if end - at < 2 or said not in names.starts:
        return None
    spend(len(names.keys) // 10)
    meant = {name for key, name in names.keys.items() if key.startswith(said)}
    return Name(meant.pop(), end, typo=True, unsure=True) if len(meant) == 1 else None
