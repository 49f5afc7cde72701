"""Changed options, told as rules."""

from pbp.api import counted, listing

from .data import METERS, amounts
from .options import Options, plain_name
from .topics_of_things import building_in_words


def house_rule(options: Options, option: str) -> str:
    """All the changes to one building, or to the starting sheet, get the same sentence."""
    name, _, below = option.partition(".")
    if name == "buildings" and below:
        return _building(options, plain_name(below.partition(".")[0]))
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
    """The rule of each option that is no table. A game under way may go back to the manual's."""
    rules = {
        "boat_income": "Boats yield no Building.",
        "build_limit": "You may buy any number of buildings in a round.",
        "peace_rounds": "Attacks may be launched in any round.",
        "price_floor": "No building has a least price.",
        "gather_yield": f"Gathering finds {_amount(options.gather_yield)} Food.",
        "hunger_gap": f"Hunger kills {options.hunger_gap:,} a round in a tribe of 500 to 1,500.",
        "housing": "Newcomers need no Building to house them.",
        "wipes": "No building empties your Tech or Magic.",
        "round_limit": "The game has no last round.",
        "victory": "No amount of a resource wins the game.",
    }
    if income := options.yields.get("boat", {}).get("building"):
        rules["boat_income"] = f"Each Boat yields {income:,} Building a round."
    if options.build_limit:
        limit = counted(options.build_limit, "building")
        rules["build_limit"] = f"You may buy {limit} a round, and any number of Boats."
    if options.peace_rounds:
        rules["peace_rounds"] = f"Nobody may attack before round {options.peace_rounds + 1}."
    if options.price_floor:
        priced = [b.title for b in options.buildings.values() if b.formula]
        what = " or ".join(priced) or "building without a fixed price"
        rules["price_floor"] = f"Each {what} costs at least {options.price_floor:,} Tech or Magic."
    if options.housing:
        rules["housing"] = "Each newcomer needs 1 Building to house them."
    if options.wipes:
        rules["wipes"] = "Some buildings empty your Tech or Magic."
    if options.round_limit:
        rules["round_limit"] = (
            f"The game ends after round {options.round_limit} at the latest. "
            "The most islands then win, and then the most People."
        )
    if options.target:
        resource, goal = options.target
        rules["victory"] = f"A tribe also wins by ending a round with {goal:,} {resource.title()}."
    return rules


def _amount(number: int) -> str:
    return f"{number:,}" if number else "no"
