"""The GM's orders that set the stage: the scene, its NPCs, their weapons and their places."""

import re

from pbp.api import Illegal, Order

from . import powers
from .alerts import outline
from .creation import Draft
from .data import HIGHEST, LINE, TRAITS, title
from .directions import EVERYONE, FAILERS, GROUPS, HIDDEN, HIDDEN_NPC, SUCCEEDERS
from .referee import Referee
from .state import Character, Weapon

MOST_NPCS = 60
MOST_NAMED = 1000
"""The characters that the GM's orders of one round name, each as often as it is named."""
LONGEST_NAME = 40
LONGEST_TEXT = 3000
_LIKE_AN_ORDER = re.compile(
    rf"\bnpc\b|\b\d{{1,9}}(?:d6)? (?:damage|hp|coins|gold)\b|\b(?:{'|'.join(TRAITS)}) \d{{1,9}}",
    re.IGNORECASE,
)


def cast(
    referee: Referee, order: Order, slot: str = "who", unmade: bool = False, dead: bool = False
) -> list[str]:
    """The living characters that a slot names, by id. Naming an NPC brings them on.

    With `unmade`, it may name a late player who has no character yet, and with `dead` a corpse.
    """
    names: set[str] = set()
    for word in order.words(slot) or [order.word(slot)]:
        names.update(_meant_by(referee, order, word))
    found = [name for name in referee.characters if name in names]
    if referee.named + len(found) > MOST_NAMED:
        raise Illegal(f"One round's orders can name {MOST_NAMED:,} characters in all.")
    referee.named += len(found)
    for name in found:
        if not dead and referee.characters[name].dead:
            raise Illegal(f"{name} is dead.")
        if not unmade and not _has_joined(referee, name):
            raise Illegal(f"{name} has no character yet.")
        referee.characters[name].present = True
    return found


def _meant_by(referee: Referee, order: Order, word: str) -> list[str]:
    if word == EVERYONE:
        return [seat for seat in referee.state.living if _has_joined(referee, seat)]
    if word in (FAILERS, SUCCEEDERS):
        results = _check_above(referee, order).items()
        meant = [name for name, succeeded in results if succeeded == (word == SUCCEEDERS)]
        return [name for name in meant if not referee.characters[name].dead]
    return [referee.character_named(word)]


def _has_joined(referee: Referee, name: str) -> bool:
    """Whether the character is made, or will be by the time that the GM's orders run."""
    return referee.characters[name].made or name in referee.state.due


def _check_above(referee: Referee, order: Order) -> dict[str, bool]:
    """The results of the nearest check above an order, or else of the first below it."""
    gm = referee.state.gm or ""
    lines = [n for n, given in enumerate(referee.round.orders[gm]) if given.verb == "check"]
    if not lines:
        raise Illegal('This needs a "check" above it, in the same round.')
    own = referee.line_of(gm, order)
    line = max((line for line in lines if line < own), default=lines[0])
    if line not in referee.checked:
        raise Illegal("The check that this depends on cannot be made.")
    return referee.checked[line]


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
            _warn_of_orders_in(referee, seat, order)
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


def narration(referee: Referee) -> None:
    for seat, order in referee.round.given("narrate"):
        with referee.round.trying(seat, order):
            referee.tell_table(text_of(order), "story", but=seat)
            _warn_of_orders_in(referee, seat, order)


def _warn_of_orders_in(referee: Referee, seat: str, order: Order) -> None:
    """Free text runs on over lines, and so may have swallowed what was meant as an order."""
    if referee.round.previewing and (found := _LIKE_AN_ORDER.search(order.word("text"))):
        text = (
            f'"{found[0]}" is part of your text, which everyone will read, and does nothing. '
            'If it was meant as an order, put it on a line above the text. "!rules" lists them.'
        )
        referee.round.warn(seat, text, private=True)


def _forget(referee: Referee, name: str) -> None:
    """Frees a dead NPC's name, so that no old order falls on whoever bears it next."""
    named = referee.state.named

    def is_named_in(order: Order) -> bool:
        return name in map(named, filter(None, [order.word("target"), *order.words("others")]))

    for character in referee.characters.values():
        for habits in character.all_habits:
            habits.tactics = [order for order in habits.tactics if not is_named_in(order)]
    del referee.characters[name]


def npcs(referee: Referee) -> None:
    """Makes and changes NPCs, and then hides and reveals them. A hidden one stays so."""
    made = []
    for seat, order in referee.round.given("npc", HIDDEN_NPC):
        with referee.round.trying(seat, order):
            name = _npc_name(referee, order.word("name"), order.verb == HIDDEN_NPC)
            npc = referee.characters.get(name, Character(made=True)).clone()
            ratings = order.ratings("traits")
            draft = Draft.of([one for one in ratings if one[0] != HIDDEN], npc.powers)
            npc.secret = npc.secret or order.verb == HIDDEN_NPC or (HIDDEN, None) in ratings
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
            made.append((seat, order, name))
    _hide_and_reveal(referee)
    for seat, order, name in made:
        npc = referee.characters[name]
        who = "Only you see its figures."
        if not npc.secret:
            who = 'The report will show its figures to everyone; "hidden npc" would not.'
        figures = f"{npc.hp} HP, Guard {npc.guard}, {npc.ep} EP"
        referee.round.note(seat, order, f"{name}: {figures}. {who}")


def _hide_and_reveal(referee: Referee) -> None:
    for seat, order in referee.round.given("hide", "reveal"):
        with referee.round.trying(seat, order):
            name = referee.character_named(order.word("name"))
            npc = referee.characters[name]
            if order.verb == "reveal" and not npc.secret:
                raise Illegal(f"The figures of {name} are not hidden.")
            npc.secret = order.verb == "hide"
            if not npc.secret:
                referee.tell_table(f"{name} is revealed: {outline(npc)}.")


def _npc_name(referee: Referee, typed: str, is_hidden: bool) -> str:
    state = referee.state
    name = state.named(typed) or " ".join(word.capitalize() for word in typed.split())
    if name.casefold() in (seat.casefold() for seat in (*state.seats, *GROUPS)):
        raise Illegal(f"{name} is taken; give the NPC another name.")
    if name in referee.characters:
        if referee.characters[name].dead:
            raise Illegal(f"{name} is dead; the name is free again in the next scene.")
    elif is_hidden and len(name.split()) > 2 and any(word.isdecimal() for word in name.split()):
        raise Illegal(f'"{name}" looks like a name with a misspelt trait. Check its spelling.')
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
