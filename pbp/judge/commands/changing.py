"""The commands that change a game under way: its settings, options, seats and moderators."""

import re
from functools import partial

from ...errors import Refusal
from ...store.models import Seat
from ..messages import (
    Acknowledgement,
    Bundle,
    Message,
    Notice,
    ToMailbox,
    dockets,
    send,
)
from ..messages.reports import Report
from ..model import options, rounds, seats
from ..model.game import MODERATOR, LoadedGame, is_same_person
from ..model.settings import Settings
from ..model.status import GameStatus
from ..seats import joining, renaming, requirements, resetting, starting
from . import amending
from .announcing import announce, log, require, require_no_stake
from .call import CONTACT, STEPS_A_PAGE, Call, Command, Who

MOST_MODERATORS = 5
_OUTSIDE_REVIEW = (GameStatus.GATHERING, GameStatus.PLAYING, GameStatus.PAUSED, GameStatus.IDLE)
_NAME_AND_VALUE = (
    re.compile(r"([^=]{1,200}?)\s*=\s*(\S.*)", re.DOTALL),
    re.compile(r"(.{1,200}?)\s+to\s+(\S.*)", re.DOTALL),
    re.compile(r"((?:[^\W\d][\w.-]*\s+){1,5}?)(\d[\d,]*|\S+)"),
    re.compile(r"(\S{1,200})\s+(\S.*)", re.DOTALL),
)


def set_(call: Call, text: str) -> Message:
    """Changes one of the judge's settings at once, or one of the rules' options."""
    game = call.game
    call.charge(4 * STEPS_A_PAGE)
    names = "|".join([*Settings.model_fields, resetting.THREAD])
    setting = re.fullmatch(rf"(?is)(?:the\s+)?({names})(?:\s*[=:]\s*|\s+to\s+|\s+)(\S.*)", text)
    if setting:
        name = setting[1].lower()
        if name == resetting.THREAD:
            require(call, *_OUTSIDE_REVIEW)
        deed = resetting.change(game, name, " ".join(setting[2].split()))
        answer = announce(
            call, f"A new setting: {name}", deed, to_every_box=name == resetting.THREAD
        )
        if name == resetting.THREAD:
            resetting.open_in_thread(game)
        return answer
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _NAME_AND_VALUE)), None)
    if not found:
        raise Refusal('Write it as "!set NAME VALUE", as in "!set deadline 3d".')
    written = " ".join(found[2].split())
    name, rules = options.with_option(game, found[1].strip(" :"), written)
    amending.check_a_setting(game, rules)
    when = f"from round {game.round.number + 1} on"
    if changes := amending.changes_in_words(options.coming_rules(game), rules):
        deed = f"has amended the rulebook, {when}. {' '.join(changes)}"
    else:
        deed = f"has set {name} to {written[:200]}, {when}. {rules.tell_house_rule(name)}"
    rounds.set_next_options(game, rules, list(dict.fromkeys([*options.set_by_hand(game), name])))
    return announce(call, "A new house rule", deed.strip())


def seat(call: Call, name: str, contact: str) -> Message:
    game = call.game
    require(call, *_OUTSIDE_REVIEW)
    call.charge(4 * STEPS_A_PAGE)
    new = Seat(name=" ".join(name.split()))
    starting.set_contact(game.context.config, new, contact, bool(game.row.thread))
    if not new.bot:
        require_no_stake(call, "seat a player")
    if game.seats_of(new):
        raise Refusal("That player has a seat already.")
    renaming.add_seat(game, new)
    text = log(call, f"has added the seat {new.name}.")
    if new.vacant:
        joining.vacate(game, new.name, text)
    else:
        joining.seat_player(game, new, {}, text)
    return Acknowledgement(text)


def rename(call: Call, text: str) -> Message:
    game = call.game
    require(call, *_OUTSIDE_REVIEW)
    call.charge(4 * STEPS_A_PAGE)
    known = "|".join(map(re.escape, sorted(game.spellings, key=len, reverse=True)))
    found = re.fullmatch(rf"(?is)({known})\s+(?:to|as)\s+(.+)", text)
    if not (found := found or re.fullmatch(r"(?is)(.+?)\s+to\s+(.+)", text)):
        raise Refusal('Write it as "!rename SEAT to NAME".')
    old, new = game.seat_named(found[1]).name, " ".join(found[2].split()).strip('"“”')
    renaming.rename(game, old, new)
    deed = f"has renamed {old} to {new}. The old name still works in orders."
    return announce(call, f"{old} is now {new}", deed)


def add_moderator(call: Call, contact: str) -> Message:
    game = call.game
    if call.is_kept_in_the_dark:
        raise Refusal("A new moderator would see what you cannot, so only the host can add one.")
    new = _as_a_moderator(game, contact)
    if game.moderates(new):
        raise Refusal("That is a moderator already.")
    if len(game.moderators) >= MOST_MODERATORS:
        raise Refusal(f"A game can have {MOST_MODERATORS} moderators.")
    if game.seats_of(new) and (game.settings.review or requirements.rules_in_secret(game)):
        raise Refusal(
            "In this game moderators see what players must not, so a player cannot be one."
        )
    if game.status is GameStatus.REVIEW and game.seats_of(new):
        require(call, *_OUTSIDE_REVIEW)
    answer = announce(call, "A new moderator", f"has made {_public_name(game, new)} a moderator.")
    seats.add(game, new)
    welcome = 'You are now a moderator of this game. Reply "!help" for what you can do.'
    if game.status is GameStatus.REVIEW:
        send(ToMailbox(game, new), dockets.for_review(game, [welcome]))
    else:
        send(ToMailbox(game, new), Report(game, [welcome], afresh=True))
    return Bundle(
        answer, Acknowledgement(f"I have written to {new.address}." if new.address else "")
    )


def remove_moderator(call: Call, contact: str) -> Message:
    game = call.game
    named = _as_a_moderator(game, contact)
    old = next((one for one in game.moderators if is_same_person(one, named)), None)
    if not old:
        raise Refusal("That is no moderator of this game.")
    others = [one for one in game.moderators if one is not old]
    needs_privacy = game.settings.review or any(
        rules.needs_game_master() for rules in (game.rules, options.coming_rules(game))
    )
    if not others or (needs_privacy and not any(map(game.reaches, others))):
        raise Refusal("The game would be left without a moderator to run it. Add another first.")
    title = "A moderator has left"
    answer = announce(call, title, f"has removed {_public_name(game, old)} as a moderator.")
    if game.status is GameStatus.REVIEW:  # The results, which tell the others, will not reach them.
        send(ToMailbox(game, old), Notice(str(answer), title=title))
    seats.retire(game, old)
    return answer


def _as_a_moderator(game: LoadedGame, contact: str) -> Seat:
    taken = {one.name for one in game.moderators}
    names = [
        MODERATOR,
        *(f"{requirements.CO_MODERATOR} {n}" for n in range(1, MOST_MODERATORS + 1)),
    ]
    person = Seat(name=next(name for name in names if name not in taken), moderator=True)
    starting.set_contact(game.context.config, person, contact.strip("<>"), bool(game.row.thread))
    return person


def _public_name(game: LoadedGame, person: Seat) -> str:
    """What the table is told of someone. It is never told an address."""
    if played := game.seats_of(person):
        return f"the player of {played[0].name}"
    return person.account or "someone who holds no seat"


_command = partial(Command, who=Who.MODERATOR, bare=False)
COMMANDS = (
    _command(
        "set NAME VALUE",
        r"set\s++(\S.{0,4999}?)",
        set_,
        "Change a setting now, or an option of the rules from the next round.",
    ),
    _command(
        "seat NAME for WHO",
        rf"seat\s++(.{{1,200}}?)\s++for\s++({CONTACT}|bot|open)",
        seat,
        "Add a seat, where the rules allow it.",
    ),
    _command("rename SEAT to NAME", r"rename\s++(\S.{0,299}?)", rename, "Give a seat a new name."),
    _command(
        "moderator add WHO",
        rf"moderator\s++add\s++({CONTACT})",
        add_moderator,
        "Share your powers with an address or an @account.",
    ),
    _command(
        "moderator remove WHO",
        rf"moderator\s++remove\s++({CONTACT})",
        remove_moderator,
        "Take them away again.",
    ),
)
