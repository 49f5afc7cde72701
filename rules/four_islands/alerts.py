"""What a tribe should know before it gives its orders."""

from collections.abc import Iterator

from .data import ITEMS, amounts
from .economy import hunger, net_income
from .options import Options
from .state import Islands


def alerts(options: Options, state: Islands, seat: str) -> Iterator[str]:
    tribe = state.tribes[seat]
    if not tribe.islands:
        return
    if state.round == 1 and not tribe.has_chosen:
        yield (
            'Choose for the whole game: write "Affinity: magic" or "Affinity: tech" (the default).'
        )
    for rival, other in state.tribes.items():
        if (going := other.expedition) and going.island in tribe.islands:
            yield f"{rival} lands on {going.island} in round {going.lands}, by {going.by}."
        if other.offer and other.offer.to == seat and not tribe.ally:
            yield f'{rival} offers an alliance. To accept: "ally {other.islands[0].lower()}".'
        if offer := other.treaty_offers.get(seat):
            accept = f"treaty {other.islands[0].lower()} {offer.term}"
            yield f'{rival} offers a treaty. To accept: "{accept}".'
    food = tribe.food + net_income(options, state, seat)["food"]
    if food < tribe.people:
        short, deaths = tribe.people - max(food, 0), hunger(options, tribe.people)
        yield f"You are {short:,} Food short this round: {deaths:,} would starve."
    if tribe.breeding:
        births = tribe.breeding.births(tribe.people)
        yield f"Up to {births:,} births come in round {tribe.breeding.due}."
    if going := tribe.expedition:
        yield f"Your expedition lands on {going.island} in round {going.lands}."
    if tribe.debt:
        yield f"You owe {tribe.ally} {amounts(tribe.debt)}."
    if tribe.items:
        yield f"Items to use: {', '.join(ITEMS[name].title for name in tribe.items)}."
    if 0 <= options.peace_rounds - state.round + 1 <= 1 and options.peace_rounds:
        yield f"Attacks may be launched from round {options.peace_rounds + 1}."
