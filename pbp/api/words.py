"""Lists and plurals in English."""

from collections.abc import Iterable


def listing(items: Iterable[object], empty: str = "") -> str:
    """The items as in "Tech, Magic and People"; `empty` if there are none."""
    *most, last = [str(item) for item in items] or [empty]
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun, as in "1 city" and "1,200 cities". `many` is an irregular plural."""
    return f"{number:,} {one if number == 1 else many or _plural(one)}"


def possessive(name: str) -> str:
    """As in "Albion's" and "Black Lanterns'"."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def _plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1].lower() not in ("a", "e", "i", "o", "u", ""):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "z", "ch", "sh")) else f"{noun}s"
