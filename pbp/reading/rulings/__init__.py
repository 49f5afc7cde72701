"""A game master's plain writing: `words.py` finds it in a mail, and `sorting.py` reads it."""
