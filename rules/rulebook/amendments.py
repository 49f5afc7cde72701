"""What a new rulebook would change in a game under way."""

import re
from collections.abc import Iterator

from pbp.api import RulesError, listing

from . import guide
from .book import Book
from .guide import ABOUT, Entry, Section
from .names import spoken
from .state import Game, values_of

_NUMBER = re.compile(r"((?<!\w)[-+]?\d++(?:,\d{3})*+(?!\w))")


def check(old: Book, new: Book, game: Game) -> None:
    """Raises a RulesError unless the game can go on under the new book from its next round."""
    if game.outcome or (old.rounds and game.round >= old.rounds):
        raise RulesError("The game ends before the change would take effect.")
    if new.rounds and new.rounds <= game.round:
        raise RulesError(
            f"The change takes effect in round {game.round + 1}, so 'rounds' must be at least that."
        )


def differences(old: Book, new: Book) -> list[str]:
    """For the players, each rule that is new or gone, and each part of one that has changed."""
    before, after = ({(e.section, e.name): e for e in guide.entries(book)} for book in (old, new))
    found = []
    if new.title != old.title:
        found.append(f"The game is now called {new.title}.")
    if new.about != old.about:
        found.append(f"The introduction is now: {new.about or 'left out.'}")
    for name, entry in after.items():
        was = before.get(name)
        if not was:
            found.append(f'New, "{entry.heading}": {entry.whole}')
        else:
            found += _changes(was, entry)
    found += [f'Gone: "{entry.heading}".' for name, entry in before.items() if name not in after]
    return found


def _changes(was: Entry, entry: Entry) -> Iterator[str]:
    """What differs in one rule, as in "Raid costs 2 Gold (was 1)."."""
    subject = entry.heading
    if entry.section in (Section.THINGS, Section.ACTIONS):
        subject = spoken(entry.name).capitalize()
    if was.heading != entry.heading:
        yield f'"{was.heading}" is now written "{entry.heading}".'
    before, after = was.sentences | was.outcomes, entry.sentences | entry.outcomes
    for part in after | before:
        old, new = before.get(part, ""), after.get(part, "")
        if old == new:
            continue
        if not new:
            yield f'{subject}: This is gone: "{old}"'
        elif part == ABOUT:
            yield f"{subject}: {new}"
        elif new.startswith("It "):
            yield f"{subject} {_compared(old, new).removeprefix('It ')}"
        else:
            yield f"{subject}: {_compared(old, new)}"


def _compared(old: str, new: str) -> str:
    """A new sentence, with the old numbers if only those differ, and else with the old sentence."""
    if not old:
        return new
    before, after = _NUMBER.split(old), _NUMBER.split(new)  # Every second piece is a number.
    if before[::2] != after[::2]:
        return f"{new} Before: {old}"
    if len(after) == 3 and new.endswith("."):
        return f"{new[:-1]} (was {before[1]})."
    pairs = zip(before, after, strict=True)
    return "".join(now if now == was else f"{now} (was {was})" for was, now in pairs)


def losses(old: Book, new: Book, game: Game) -> list[str]:
    """What cannot be had back once the new book is in force, for the game master."""
    found = []
    for key in old.keys.values():
        kept = new.keys.get(key.name)
        if key.secret and kept and not kept.secret:
            found.append(f"Everyone will see each seat's {key.label}.")
        if key.formula or (kept and not kept.formula and kept.kind is key.kind):
            continue
        holders = [seat for seat in game.seats if values_of(old, game, seat).get(key.name)]
        if key.secret:  # Whoever amends may play, so they are not told who has any.
            found.append(f"Every seat will lose its {key.label}.")
        elif holders:
            found.append(f"{listing(holders)} will lose their {key.label}.")
    return found
