"""Each option, told as a rule, and which of them can change under way."""

from pbp.api import RulesError, counted

from .data import title
from .options import Options
from .state import World

EP_UNITS = {
    "strike attack": "a die",
    "strike damage": "a die",
    "strike stun": "a die",
    "strike knockback": "a level",
    "blast": "a die",
    "blast deadly": "more for each die",
    "blast stun": "more for each die",
    "blast accurate": "for each +1 to hit",
    "blast area": "a level",
    "blast knockback": "a level",
    "boost strength": "a turn for each point",
    "boost speed": "a turn for each point",
    "deflection": "for each die taken off",
    "extra actions": "an action",
    "flight": "a turn",
    "healing": "for each HP",
    "telekinesis": "for each point of Strength or Speed",
    "teleport": "a person",
}


def ep_price(options: Options, power: str) -> str:
    """A sentence on what using a power costs."""
    text = f"{title(power)} costs {options.ep(power)} EP {EP_UNITS[power]}"
    if power == "teleport":
        text += f", and {options.ep('teleport distance')} for each 10 m begun"
    return f"{text}."


def xp_price(options: Options, kind: str) -> str:
    """A sentence on what a kind of advance costs."""
    price = options.prices["xp"][kind]
    if kind == "ep":
        return f"Another 10 EP cost {price} XP."
    if kind == "power":
        return f"A new power costs {price} XP."
    return f"Raising a {kind} costs {price} XP times its present level."


def house_rule(options: Options, option: str) -> str:
    name = option.rpartition(".")[2]
    if option.startswith("prices.ep."):
        return ep_price(options, name.removesuffix("_distance").replace("_", " "))
    if option.startswith("prices.xp."):
        return xp_price(options, name)
    days = counted(options.training_days, "day") if options.training_days else "no days"
    exchanges = counted(options.exchange_limit, "exchange")
    told = {
        "start_stat_cap": f"No characteristic starts above {options.start_stat_cap}.",
        "start_skill_cap": f"No skill starts above {options.start_skill_cap}.",
        "powers": "There are no powers, so Control takes no points.",
        "boost_strength_ep": ep_price(options, "boost strength"),
        "lethal": "Arena bouts can kill, and the dead forfeit the rest of theirs.",
        "training_days": f"In the arena, you get {days} of training after each bout.",
        "exchange_limit": f"After {exchanges}, a fight is decided on the share of HP lost.",
        "exchanges_per_post": (
            f"A fight pauses after {counted(options.exchanges_per_post, 'exchange')}, "
            "so that you can change your tactics."
        ),
        "seasons": f"In the arena, everyone meets everyone {counted(options.seasons, 'time')}.",
    }
    if option == "lethal" and not options.lethal:
        return "Arena damage stops at 0 HP, so no bout kills."
    if option == "exchanges_per_post" and not options.exchanges_per_post:
        return "A round has a whole bout in the arena, and five exchanges with a GM."
    return told.get(option, "")


def check_change(state: World, old: Options, new: Options) -> None:
    """Raises a RulesError if the game cannot go on under `new` from the round after this."""
    if new.powers != old.powers:
        raise RulesError("characters were made for it, so 'powers' cannot change under way.")
    if state.gm or new.seasons == old.seasons:
        return
    # The open round is still played under the old options.
    next_day = state.matchday if state.setting_up else state.matchday + 1
    if next_day >= state.matchdays(old.seasons):
        raise RulesError("the open round is the last, and a new option would start after it.")
    if new.seasons < (begun := state.season_of(next_day)):
        raise RulesError(f"the next round is in season {begun}, so 'seasons' cannot be fewer.")
