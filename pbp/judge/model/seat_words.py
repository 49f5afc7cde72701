"""The words by which a newcomer may name a seat. They all come from the public view."""

from collections.abc import Mapping

from ...api import Choice, State
from .game import LoadedGame

_SHORTEST_PART = 4


def seat_words(game: LoadedGame) -> dict[str, list[str]]:
    """Each name, alias and people, with the seats that it can mean. Names come first."""
    view = game.rules.view(game.state, None)
    aliases, peoples = _aliases(game, view), game.rules.peoples(view)
    others: dict[str, dict[str, None]] = {}
    for seat in view.seats:
        parts = [part for part in seat.split() if len(part) >= _SHORTEST_PART]
        for word in (*peoples.get(seat, ()), *(aliases.get(seat.casefold()) or parts)):
            others.setdefault(word.lower(), {})[seat] = None
    names = {name: [seat] for name, seat in game.spellings.items()}
    taken = {name.lower() for name in names}
    return names | {word: list(seats) for word, seats in others.items() if word not in taken}


def _aliases(game: LoadedGame, view: State) -> dict[str, list[str]]:
    """What orders may call each seat. It takes two grammars, since one may leave its own out."""
    found: dict[str, list[str]] = {}
    for writer in view.seats[:2]:
        for form in game.rules.grammar(view, writer).forms:
            for slot in form.slots:
                if isinstance(slot, Choice) and isinstance(slot.names, Mapping):
                    names = {name.casefold(): list(more) for name, more in slot.names.items()}
                    if all(seat.casefold() in names for seat in view.seats if seat != writer):
                        found |= names
    return found
