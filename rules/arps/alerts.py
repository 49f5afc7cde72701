"""What each seat has to decide in the open round."""

from collections.abc import Iterator

from pbp.api import counted, listing

from .data import POINTS, title
from .options import Options
from .state import Character, World


def alerts(options: Options, view: World, seat: str) -> Iterator[str]:
    if seat == view.gm:
        yield from _for_gm(view)
        return
    own = view.characters[seat]
    if not own.made:
        yield from _creation(options)
        return
    if own.provisional:
        yield "This round only, you may still send a whole new character to replace this one."
    fight = view.fight_of(seat)
    if own.out:
        yield "You are out until rest or healing brings you above 0 HP."
    elif fight and fight.fighters[seat].yielded:
        yield "You have yielded, and take no more part in this fight."
    elif fight:
        foes = fight.side(1 - fight.fighters[seat].side)
        foes = [n for n in foes if not view.characters[n].out and not fight.fighters[n].yielded]
        yield f"You are fighting {listing(foes, 'nobody')}. New tactics replace your old ones."
        if (view.gm or options.lethal) and 2 * own.hp <= own.max_hp:
            yield (
                f"A blow of {own.dead_at - own.damage} past your Guard would kill you. To give up "
                'in time, put "yield if hp below 25%" first.'
            )
    elif view.gm:
        yield 'Say what you do on a line that starts with "do", or write "pass".'
    elif foe := view.opponents.get(seat):
        other = view.characters[foe]
        yield f"{foe} is dead, so you win unfought." if other.dead else _scouting(foe, other)
    else:
        yield "You have a bye, and only train."
    if view.gm and not fight and own.plan and (own.damage or own.spent):
        yield 'Days of training do not heal: write "rest" if you want them to.'


def _creation(options: Options) -> Iterator[str]:
    stats = f", {options.start_stat_cap} at most" * (options.start_stat_cap < POINTS - 3)
    skills = f", to {options.start_skill_cap} at most" * (options.start_skill_cap <= POINTS)
    yield (
        f"Make your character. Share {POINTS} points among Strength, Mind, Dexterity and Speed "
        f"(1 each at least{stats})."
    )
    yield (
        f"Raise skills from 1 with {POINTS} more points{skills}: Awareness, Body, "
        f"{'Control, ' * options.powers}Fighting, Evasion, Education, Ranged, Social, Technology."
    )
    if options.powers:
        yield "Choose one power for each level of Control."


def _scouting(name: str, foe: Character) -> str:
    if not foe.made:
        return f"You meet {name}, who has no character yet."
    return f"You meet {name}: {outline(foe)}."


def outline(character: Character) -> str:
    """What a character brings to a fight."""
    traits = ["dexterity", "speed", "fighting", "evasion"]
    if character.levels["ranged"] > 1:
        traits.append("ranged")
    levels = ", ".join(f"{title(trait)} {character.levels[trait]}" for trait in traits)
    powers = f"; {', '.join(map(title, character.powers))}" if character.powers else ""
    return f"{character.hp} HP, Guard {character.guard}, {levels}{powers}"


def _for_gm(view: World) -> Iterator[str]:
    if not view.living:
        yield 'Every player\'s character is dead. End the campaign with "finale".'
    if view.unmade:
        yield f'{listing(view.unmade)} must still make a character; "everyone" leaves them out.'
    if not view.scenes:
        yield 'Set the first scene with "scene" and your text; "npc" brings on a character.'
    if acting := [seat for seat in view.players if view.characters[seat].deeds]:
        example = f"check {acting[0]} mind awareness vs 8"
        yield f'Answer {listing(acting)}, in your story or with a roll such as "{example}".'
    for fight in view.fights:
        fought = counted(fight.exchange, "exchange")
        when = f"After {fought} the fight goes on" if fight.exchange else "The fight begins"
        yield f'{when}, even if you pass; "truce" ends it.'
    if using := [name for name, character in view.characters.items() if character.feats]:
        yield f"The powers that {listing(using)} ordered take effect when your round closes."
