"""Help on each building, booster and item."""

from collections.abc import Iterator

from pbp.api import Topic, counted

from .data import BOAT_LOAD, BOOSTERS, GIANTS, ITEMS, Award, amounts
from .economy import MECHA_LIFE
from .options import Options
from .spending import limits, price
from .state import Tribe

_A_GIANT = "It takes a spare Shaman, and you may build one for each island that you hold."
_ABILITIES = {
    "idol": f"Only Magic tribes build it. {_A_GIANT}",
    "mecha": f"Only Tech tribes build it. {_A_GIANT} "
    f"It wears out after {MECHA_LIFE} rounds, and frees the Shaman.",
    "worship house": 'It lets you order "ordain", which trades half of each resource for a Shaman.',
    "boat": f'Each lands {BOAT_LOAD} People when you "attack ISLAND by boat", which is fought in '
    "the next round. Boats are not used up.",
    "bridge": 'It lets all your People "attack ISLAND by bridge", which is fought in the same '
    "round. One Bridge reaches any island, any number of times.",
    "island wall": "It helps in a battle only by the Building that it yields.",
    "statue": "Statues built after a conquest count towards the boosters Kingdom and Empire.",
    "powerhouse": "It doubles your Building income, and a second adds nothing.",
}


def building_in_words(options: Options, name: str) -> str:
    """What a building costs and yields under these options, and what it eats or empties."""
    building = options.buildings[name]
    sentence = f"One {building.title} costs {options.price_in_words(building)}"
    if yields := amounts(options.yields[name]):
        often = "every second round" if name in GIANTS.values() else "a round"
        sentence += f", and yields {yields} {often}"
    parts = [f"{sentence}."]
    if upkeep := amounts(building.upkeep):
        parts.append(f"Its upkeep is {upkeep} a round.")
    if building.wipes and options.wipes:
        when = "every round" if name == "mecha" else "when you build it"
        parts.append(f"It empties your {building.wipes.title()} {when}.")
    return " ".join(parts)


def buildings(options: Options, tribe: Tribe | None) -> Iterator[Topic]:
    """Without a tribe, the prices are those of the starting sheet."""
    buyer = tribe or Tribe(islands=[], **options.sheet.model_dump())
    for name, building in options.buildings.items():
        cost = price(options, name, buyer.affinity, buyer.people, buyer.food)
        parts = [building_in_words(options, name), _ABILITIES.get(name, "")]
        most = None
        if tribe:
            if building.formula or "affinity" in building.cost:
                parts.append(f"For you that is {amounts(cost)} now.")
            if tribe.owns(name):
                parts.append(f"You have {tribe.owns(name):,}.")
            most, why = _most(options, tribe, name, cost)
            if options.build_limit and name != "boat" and most:
                limit = counted(options.build_limit, "building")
                parts.append(f"Any that you have ordered count towards the {limit} a round.")
            if most == 0:
                parts.append(f"You cannot build one now. {why}")
        text = " ".join(filter(None, parts))
        yield Topic(building.title, text, [name, *building.aliases], price=cost, most=most)


def _most(
    options: Options, tribe: Tribe, name: str, cost: dict[str, int]
) -> tuple[int | None, str]:
    """The tightest limit other than the price, and its reason."""
    caps = limits(options, tribe, name, bought=0)
    if (people := cost.get("people")) and tribe.people % people == 0:
        caps.append((max(0, tribe.people // people - 1), "One Person must remain."))
    return min(caps, key=lambda cap: cap[0]) if caps else (None, "")


def boosters(tribe: Tribe | None) -> Iterator[Topic]:
    for name, booster in BOOSTERS.items():
        parts = [f"{booster.title} is a booster, earned once.", _terms(booster)]
        if tribe and name in tribe.held:
            parts.append("You hold it now.")
        elif tribe and name in tribe.boosters:
            parts.append("You have earned it already.")
        yield _topic(booster, "booster", parts)


def items(tribe: Tribe | None) -> Iterator[Topic]:
    for name, item in ITEMS.items():
        how = "acts by itself" if item.automatic else f'you play once, with "use {item.title}"'
        parts = [f"{item.title} is an item that {how}.", _terms(item)]
        if tribe and name in tribe.items:
            parts.append("You have unlocked it.")
        elif tribe and name in tribe.used:
            parts.append("You have used it already.")
        yield _topic(item, "item", parts)


def _terms(award: Award) -> str:
    return f"How you get it: {award.condition} What it does: {award.effect}"


def _topic(award: Award, kind: str, parts: list[str]) -> Topic:
    # The last word of a name stands for all of it, and "me" or "lose" must not.
    return Topic(f"{award.title} {kind}", " ".join(parts), [award.title, *award.aliases])
