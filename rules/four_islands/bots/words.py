"""The words for a move: a bot's line in character, and a governor's reason."""

from random import Random

from pbp.api import counted, load_table

from .moves import Word

WORDS = load_table("pbp_data", "four-islands/speeches.toml")


def line_for(word: Word, affinity: str, random: Random) -> str:
    return _filled(random.choice(WORDS[word.move][affinity]), word)


def reason_for(word: Word) -> str:
    return _filled(WORDS[word.move]["reason"], word)


def _filled(line: str, word: Word) -> str:
    return line.format(you=word.to, about=word.about, term=counted(word.term, "round"))
