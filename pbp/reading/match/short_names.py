"""A name with a word left off, as in "2 tall stone" for "tall stone tower"."""

from collections.abc import Sequence

from ...api import Choice
from ...budget import spend
from .. import english
from ..lexicon import Reader
from ..names import Name, Names
from ..text.numbers import may_be_a_count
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


def seat_by_last_word(
    reader: Reader, slot: Choice, tokens: Sequence[Token], at: int
) -> Name | None:
    """The seat "Red Hawks" for "hawks", unless another seat or the game has that word too."""
    word, lexicon = tokens[at].text, reader.lexicon
    seat = reader.seats_by_last_word.get(word)
    if not seat or seat not in slot.names or may_be_a_count(tokens[at]):
        return None
    is_the_games = singular(word) in lexicon.labels or word in lexicon.labels
    if is_the_games or word in lexicon.verbs or singular(word) in lexicon.asides:
        return None
    thing = lexicon.thing_at(tokens, at)
    return Name(seat, at + 1) if not thing or thing.value == seat else None
