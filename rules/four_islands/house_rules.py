"""Changed options, told as rules."""

from pbp.api import counted, listing

from .data import METERS, amounts
from .options import Options
from .topics_of_things import building_in_words


def house_rule(options: Options, option: str) -> str:
    """All the changes to one building, or to the starting sheet, get the same sentence."""
    name, _, below = option.partition(".")
    if name == "buildings":
        return _building(options, below.partition(".")[0])
    if name == "sheet":
        sheet = {key: getattr(options.sheet, key) for key in METERS}
        start = [amounts({key: amount}) or f"no {key.title()}" for key, amount in sheet.items()]
        return f"Every tribe starts with {listing(start)}."
    return _plain_rules(options).get(name, "")


def _building(options: Options, name: str) -> str:
    if name not in options.buildings:
        return f"No {name.title()} can be built."
    return building_in_words(options, name)


def _plain_rules(options: Options) -> dict[str, str]:
    priced = [b.title for b in options.buildings.values() if b.formula]
    rules = {
        "boat_income": f"Boats yield {_amount(options.boat_income)} Building.",
        "build_limit": f"You may buy {counted(options.build_limit, 'building')} a round, "
        "and any number of Boats.",
        "peace_rounds": f"Nobody may attack before round {options.peace_rounds + 1}.",
        "price_floor": f"Each {' or '.join(priced) or 'building without a fixed price'} costs at "
        f"least {options.price_floor:,} Tech or Magic.",
        "gather_yield": f"Gathering finds {_amount(options.gather_yield)} Food.",
        "hunger_gap": f"Hunger kills {options.hunger_gap:,} a round in a tribe of 500 to 1,500.",
        "housing": "Newcomers need no Building to house them.",
        "wipes": "No building empties your Tech or Magic.",
        "round_limit": f"The game ends after round {options.round_limit} at the latest. "
        "The most islands then win, and then the most People.",
    }
    if options.boat_income:
        rules["boat_income"] = f"Each Boat yields {options.boat_income:,} Building a round."
    if options.target:
        resource, goal = options.target
        rules["victory"] = f"A tribe also wins by ending a round with {goal:,} {resource.title()}."
    return rules


def _amount(number: int) -> str:
    return f"{number:,}" if number else "no"
