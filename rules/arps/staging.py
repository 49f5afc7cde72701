"""The GM's orders that set the stage: the scene, its NPCs, their weapons and their places."""

from pbp.api import Illegal, Order

from . import powers
from .creation import Draft
from .data import HIGHEST, LINE, title
from .grammar import EVERYONE
from .referee import Referee
from .state import Character, Weapon

MOST_NPCS = 60
MOST_NAMED = 1000
"""The characters that the GM's orders of one round name, each as often as it is named."""
LONGEST_NAME = 40
LONGEST_TEXT = 3000


def cast(referee: Referee, order: Order, slot: str = "who") -> list[str]:
    """The living characters that a slot names, by id. Naming an NPC brings them on."""
    names: set[str] = set()
    for word in order.words(slot) or [order.word(slot)]:
        names.update(referee.state.living if word == EVERYONE else [referee.character_named(word)])
    found = [name for name in referee.characters if name in names]
    if referee.named + len(found) > MOST_NAMED:
        raise Illegal(f"One round's orders can name {MOST_NAMED:,} characters in all.")
    referee.named += len(found)
    for name in found:
        if referee.characters[name].dead:
            raise Illegal(f"{name} is dead.")
        referee.characters[name].present = True
    return found


def text_of(order: Order) -> str:
    if len(text := order.word("text")) > LONGEST_TEXT:
        raise Illegal(f"That is over {LONGEST_TEXT:,} characters; put the rest in your story.")
    return text


def scene(referee: Referee) -> None:
    """A round's `scene` lines make one scene. In mid-fight, nobody leaves or is moved."""
    state, lines = referee.state, []
    for seat, order in referee.round.given("scene"):
        with referee.round.trying(seat, order):
            lines.append(text_of(order))
    if not lines:
        return
    state.scene, state.scenes = " ".join(lines), state.scenes + 1
    referee.tell_table(f"Scene {state.scenes}: {state.scene}", "scene", but=state.gm)
    if state.fights:
        return
    state.length = LINE
    for name, character in list(referee.characters.items()):
        character.position, character.present = None, name in state.seats
        if character.dead and not character.present:
            _forget(referee, name)


def _forget(referee: Referee, name: str) -> None:
    """Frees a dead NPC's name, so that no old order falls on whoever bears it next."""
    named = referee.state.named
    for character in referee.characters.values():
        character.tactics = [
            order
            for order in character.tactics
            if name not in map(named, filter(None, [order.word("target"), *order.words("others")]))
        ]
    del referee.characters[name]


def npcs(referee: Referee) -> None:
    for seat, order in referee.round.given("npc"):
        with referee.round.trying(seat, order):
            name = _npc_name(referee, order.word("name"))
            npc = referee.characters.get(name, Character(made=True)).clone()
            draft = Draft.of(order.ratings("traits"), npc.powers)
            npc.levels |= draft.levels
            npc.powers = list(dict.fromkeys(npc.powers + draft.powers))
            faults = [f"{title(trait)} needs a level." for trait in draft.unrated]
            faults += [
                f"{title(trait)} must be 1 to {HIGHEST[trait]}."
                for trait, level in draft.levels.items()
                if not 1 <= level <= HIGHEST[trait]
            ]
            faults += powers.faults(referee.options, True, npc.powers, npc.levels["control"])
            if faults:
                raise Illegal(" ".join(faults))
            npc.present, npc.spent = True, min(npc.spent, npc.max_ep)
            referee.characters[name] = npc
            figures = f"{npc.hp} HP, Guard {npc.guard}, {npc.ep} EP"
            referee.round.note(seat, order, f"{name}: {figures}.")


def _npc_name(referee: Referee, typed: str) -> str:
    state = referee.state
    name = state.named(typed) or " ".join(word.capitalize() for word in typed.split())
    if name.casefold() in (seat.casefold() for seat in (*state.seats, EVERYONE)):
        raise Illegal(f"{name} is taken; give the NPC another name.")
    if name in referee.characters:
        if referee.characters[name].dead:
            raise Illegal(f"{name} is dead; the name is free again in the next scene.")
    elif len(name) > LONGEST_NAME:
        raise Illegal(f"A name takes {LONGEST_NAME} characters at most.")
    elif len(state.npcs) >= MOST_NPCS:
        raise Illegal(f"A campaign holds {MOST_NPCS} NPCs; bring back an old one.")
    return name


def weapons(referee: Referee) -> None:
    for seat, order in referee.round.given("weapon"):
        with referee.round.trying(seat, order):
            dice, reach = order.number("dice"), order.number("range")
            for name in cast(referee, order):
                referee.characters[name].weapon = Weapon(dice=dice, range=reach) if dice else None


def places(referee: Referee) -> None:
    for seat, order in referee.round.given("place"):
        with referee.round.trying(seat, order):
            for name in cast(referee, order):
                referee.characters[name].position = order.number("position")
            referee.state.length = max(referee.state.length, order.number("position"))
