"""The likely scores of the battles that a tribe can see coming, in words."""

from collections.abc import Iterator, Sequence

from pbp.api import Order, counted, listing

from .data import BOOSTERS
from .launches import boats_wanted, launch_bar, launches
from .options import Options
from .outlook import Fight, Outlook, attack_order, bridge_attacks, is_foreseeable, look_ahead
from .state import Islands
from .steps import after_spending

_TOO_MUCH = "There are too many Idols and Mechas in play for a forecast."


def fights_ahead(options: Options, view: Islands, seat: str, orders: Sequence[Order]) -> list[str]:
    """The battles of the seat and its ally that are under way, or that `orders` start."""
    if not _has_a_fight_in_sight(view, seat, orders):
        return []
    if not is_foreseeable(view):
        return [_TOO_MUCH]
    outlook = look_ahead(options, view, {seat: orders})
    ally = _ally_after(options, view, seat, orders)
    fights = [f for f in outlook.fights if seat in f.attackers + f.defenders or ally in f.defenders]
    # Defences first: they are the more urgent, and they read the same whatever attack is added.
    fights.sort(key=lambda fight: seat in fight.attackers)
    sentences: list[str] = []
    for fight in fights:
        parts = [_result(fight, seat)]
        births = _births(outlook, fight, seat)
        if not any(births in earlier for earlier in sentences):
            parts.append(births)
        parts.append(_with_help(options, view, seat, orders, fight))
        if not sentences:
            parts.append(_assumption(view, fight))
        sentences.append(" ".join(filter(None, parts)))
    return [*sentences, *_never_fought(outlook, seat)]


def attack_on(
    options: Options, view: Islands, seat: str, orders: Sequence[Order], island: str
) -> list[str]:
    """How an attack on an island would go, by each means that the seat has."""
    target = view.owner(island)
    if target == seat:
        return []
    if not is_foreseeable(view):
        return [_TOO_MUCH]
    if _is_attacking(options, view, seat, orders, target):
        return fights_ahead(options, view, seat, orders)
    orders = [order for order in orders if order.verb != "attack"]
    sentences = []
    if why := launch_bar(options, view, seat, target):
        sentences.append(f"You cannot attack {island} now. {why}")
        options, view = _without_bars(options, view, seat)
    told = []
    for lead, plan in _plans(options, view, seat, orders, island):
        outlook = look_ahead(options, view, {seat: plan})
        for fight in (fight for fight in outlook.fights if seat in fight.attackers):
            parts = [lead, _result(fight, seat), _births(outlook, fight, seat)]
            parts.append(_with_help(options, view, seat, plan, fight))
            told.append(" ".join(filter(None, parts)))
    if not told:
        return sentences or [f"No attack of yours would reach {island} in time to be fought."]
    if why:
        sentences = [f"{sentences[0]} This is how it would go if you could:"]
    return [*sentences, *told, "This assumes that you launch now, and that nobody orders more."]


def bridge_threats(options: Options, view: Islands, seat: str) -> Iterator[str]:
    """A warning of each rival who could take the seat's island in the open round, by Bridge."""
    if not is_foreseeable(view):
        return
    for rival, attack in bridge_attacks(options, view, seat).items():
        for fight in look_ahead(options, view, {rival: attack}).fights:
            if rival in fight.attackers and fight.result == "conquest":
                yield (
                    f"{rival} has a Bridge, and could take {fight.island} this round, "
                    f"by {fight.attack:,} points to your {fight.defence:,}."
                )


def _has_a_fight_in_sight(view: Islands, seat: str, orders: Sequence[Order]) -> bool:
    if any(order.verb == "attack" for order in orders):
        return True
    at_sea = {who: tribe.expedition for who, tribe in view.tribes.items() if tribe.expedition}
    if at_sea and any(order.verb == "ally" for order in orders):
        return True
    targets = {view.owner(going.island) for going in at_sea.values()}
    return seat in at_sea or bool(targets & {seat, view.tribes[seat].ally})


def _is_attacking(
    options: Options, view: Islands, seat: str, orders: Sequence[Order], target: str
) -> bool:
    """Whether an attack of the seat's on `target` is under way once `orders` are given."""
    turn = after_spending(options, view, seat, orders)
    launches(turn)
    going = turn.tribes[seat].expedition
    return going is not None and view.owner(going.island) == target


def _ally_after(options: Options, view: Islands, seat: str, orders: Sequence[Order]) -> str | None:
    return after_spending(options, view, seat, orders).tribes[seat].ally


def _without_bars(options: Options, view: Islands, seat: str) -> tuple[Options, Islands]:
    """The game with no peace, pact or other expedition to keep the seat at home."""
    view = view.clone()
    tribe = view.tribes[seat]
    tribe.expedition, tribe.treaties, tribe.ceasefires = None, {}, {}
    return options.model_copy(update={"peace_rounds": 0}), view


def _plans(
    options: Options, view: Islands, seat: str, orders: Sequence[Order], island: str
) -> Iterator[tuple[str, list[Order]]]:
    """Each way to attack, as what it takes in words and the round's whole orders."""
    tribe = after_spending(options, view, seat, orders).tribes[seat]
    owned = [by for by in ("bridge", "boat") if tribe.owns(by)]
    for by in owned:
        yield "", [*orders, attack_order(island, by)]
    if not owned and (boats := boats_wanted(options, tribe)):
        build = Order("build", {"count": boats, "building": "boat"}, f"build {boats} boat")
        lead = f"Suppose that you build {counted(boats, 'Boat')}."
        yield lead, [*orders, build, attack_order(island, "boat")]
    yield "", [*orders, attack_order(island, "swimming")]


def _result(fight: Fight, seat: str) -> str:
    """Who would win, by what score, and on what."""
    attackers, defenders = _side(fight.attackers, seat), _side(fight.defenders, seat)
    whose = "Your" if seat in fight.attackers else f"{attackers}'s"
    verdict = {
        "conquest": "would take the island",
        "repelled": "would fail",
        "draw": "would be a draw",
        "void": "would be void, as an attacker is beaten at home",
    }[fight.result]
    if fight.result == "draw" and fight.attack != fight.defence:
        verdict = "would lose the island to a rival's stronger attack"
    means = listing(list(dict.fromkeys(fight.means.split(", "))))
    sentence = (
        f"{whose} attack on {fight.island} {means}, in round {fight.round}, {verdict}: "
        f"{fight.attack:,} points for {attackers}, {fight.defence:,} for {defenders}."
    )
    if fight.result == "conquest":
        return f"{sentence} The attack leads on {_advantages(fight.attack_leads)}."
    if fight.result == "repelled":
        return f"{sentence} The defence leads on {_advantages(fight.defence_leads)}."
    return sentence


def _advantages(leads: Sequence[str]) -> str:
    boosters = {booster.title for booster in BOOSTERS.values()}
    return listing([f"its booster {lead}" if lead in boosters else lead for lead in leads])


def _side(seats: Sequence[str], reader: str) -> str:
    return listing(["you" if seat == reader else seat for seat in seats])


def _births(outlook: Outlook, fight: Fight, seat: str) -> str:
    born = [
        f"{event.data['births']:,} births for {_side(event.seats, seat)}"
        for event in outlook.told("births", until=fight.round)
        if event.seats[0] in fight.attackers + fight.defenders and event.data["births"]
    ]
    return f"That counts {listing(born)}." if born else ""


def _with_help(
    options: Options, view: Islands, seat: str, orders: Sequence[Order], fight: Fight
) -> str:
    """The score if the defender's ally orders `defend` in the battle's round."""
    owner = fight.defenders[0]
    helper = after_spending(options, view, seat, orders).tribes[owner].ally
    if not helper or helper in fight.attackers + fight.defenders:
        return ""
    for helped in look_ahead(options, view, {seat: orders}, helper=helper).fights:
        if helped.attackers == fight.attackers and helper in helped.defenders:
            who = 'you order "defend" in that round' if helper == seat else f"{helper} helps defend"
            return f"If {who}, the attack scores {helped.attack:,} to {helped.defence:,}."
    return ""


def _assumption(view: Islands, fight: Fight) -> str:
    meals = "this round's income and meal" if fight.round == view.round else "income and meals"
    return f"This allows for {meals}, but for no further orders."


def _never_fought(outlook: Outlook, seat: str) -> Iterator[str]:
    """The seat's expeditions, and those against it, that would not come to a battle."""
    state = outlook.state
    for event in outlook.told("recalled", until=state.round):
        if seat in event.seats:
            whose = "Your" if event.seats[0] == seat else f"{event.seats[0]}'s"
            island, why = event.data["recalled"], event.data["why"]
            yield f"{whose} attack on {island} would be called off, because {why}."
    for who, tribe in state.tribes.items():
        if (going := tribe.expedition) and seat in (who, state.owner(going.island)):
            yield (
                f"The game would end in round {state.round - 1}, "
                f"before {who} lands on {going.island} in round {going.lands}."
            )
