"""The economy's governor: it gives the orders with which the best plan begins."""

from collections.abc import Iterator, Mapping

from pbp.api import Advice, Brief, Grammar

from ..data import amounts
from ..economy import BREEDING_ROUNDS, FIRST_BIRTHS
from ..options import Options
from ..state import Breeding, Tribe
from ..turn import Turn
from .books import Books
from .market import Market, Purchase, at_the_horizon
from .planning import Aims, bold_course, careful_course


def govern(
    turn: Turn, grammar: Grammar, seat: str, brief: Brief, aims: Aims | None
) -> Iterator[Advice]:
    """`turn` has been played up to the end of the tribe's spending so far.

    Only a bot has `aims`, and lets its People go hungry for them.
    """
    options, tribe = turn.options, turn.tribes[seat]
    ordered = {order.verb for order in brief.given}
    books = Books.of(options, turn.state, seat)
    if "breed" in ordered and not books.breeding:
        books.breeding = Breeding(due=turn.number + BREEDING_ROUNDS, parents=tribe.people, early=0)
        if not tribe.has_bred:  # The player's first births have first call on their housing.
            books.stock["building"] -= min(tribe.building, FIRST_BIRTHS)
    if aims:
        market = Market(options, tribe.affinity, kept=tribe.people if aims.needs_everyone else 1)
        course = bold_course(books, market, turn.bought[seat], aims, brief.random)
    else:
        spared = spared_meters(options, tribe, turn.number)
        market = Market(options, tribe.affinity, spared, _kept(options, tribe))
        course = careful_course(books, market, turn.bought[seat])
    for purchase in _in_lines(options, course.purchases):
        order = grammar.order("build", count=purchase.number, building=purchase.name)
        yield Advice(order, _reason(options, purchase.name, books))
        books.buy(*purchase)
    if "gather" not in ordered and options.gather_yield:
        yield Advice(grammar.order("gather"), "it costs nothing")
    if course.breeds:
        reason = "an army needs People" if aims else "there is Food and room for twice as many"
        yield Advice(grammar.order("breed"), reason)


def spared_meters(options: Options, tribe: Tribe, round: int) -> list[str]:
    """The meters that a governor must not empty: what a player has saved is not its to waste."""
    if round == 1:  # The affinity can still change.
        return ["tech", "magic"]
    saved = [key for key in ("tech", "magic") if tribe.meter(key) > getattr(options.sheet, key)]
    return [tribe.affinity, *saved]


def _kept(options: Options, tribe: Tribe) -> int:
    """The People whom a governor will not spend on buildings: most of them, and the last few."""
    return max(tribe.people * 4 // 5, options.sheet.people * 3 // 5, 1)


def with_its_wipe(options: Options, name: str, stock: Mapping[str, int], reason: str) -> str:
    """The reason for a purchase, and the meter that it would empty."""
    wipes = options.buildings[name].wipes
    if wipes and options.wipes and stock[wipes]:
        return f"{reason}, but it empties {wipes.title()}"
    return reason


def _in_lines(options: Options, purchases: list[Purchase]) -> list[Purchase]:
    """The purchases with neighbours of one kind joined, if they have the same price."""
    lines: list[Purchase] = []
    for purchase in purchases:
        is_repeated = bool(lines) and lines[-1].name == purchase.name
        if is_repeated and lines[-1].cost == purchase.cost:
            lines[-1] = purchase._replace(number=lines[-1].number + purchase.number)
        else:
            lines.append(purchase)
    return lines


def _reason(options: Options, name: str, books: Books) -> str:
    if options.yields[name].get("food") and at_the_horizon(books)["food"] < 0:
        return with_its_wipe(options, name, books.stock, "your People eat more than you grow")
    gain = f"each gives {amounts(options.yields[name], '+')} a round"
    return with_its_wipe(options, name, books.stock, gain)
