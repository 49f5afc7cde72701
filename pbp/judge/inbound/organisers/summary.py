"""What an organiser is told of their game, before it starts and once it has."""

from .... import rulebooks, rulesets
from ....api import counted
from ....durations import in_words, seconds
from ....store.models import Seat
from ...messages import Notice, ToMailbox, send
from ...messages.message import Part
from ...model.game import LoadedGame
from ...model.settings import WEEKDAYS, Settings
from ...model.status import GameStatus
from .planning import Planned

_AT_A_MISS = {
    "governor": "a governor plays a cautious turn for them",
    "pass": "their seat does nothing that round",
    "wait": "the game waits for them",
}


def facts(game: LoadedGame) -> list[str]:
    """All that was chosen for a game, or left as it usually is."""
    settings, book = game.settings, rulebooks.of(game.rules)
    length = f", in {counted(rounds, 'round')}" if book and (rounds := book.last_round()) else ""
    lines = [
        f"Name: {game.name}",
        f"Rules: {game.rules.title}{length}",
        *(f"House rule: {rule}" for rule in rulesets.house_rules(game.rules)),
        f"Thread: {game.row.thread or 'none, so it is played by mail'}",
        f"Seats: {', '.join(map(_with_its_player, game.seats.values()))}",
        f"Deadline: {_deadline(settings)}",
        f"Orders: {_how_orders_come(game)}",
        f"If a player misses a deadline: {_AT_A_MISS[settings.missed]}",
        f"Results: {_how_results_go(game)}",
    ]
    if settings.settle != Settings().settle:
        lines.append(f"A doubtful post holds the round for: {in_words(settings.settle)}")
    if settings.stories:
        lines.append("Players' stories go into the reports.")
    if not settings.prose:
        lines.append("Orders are not taken from stories.")
    return lines


def remarks(planned: Planned) -> list[Part]:
    """What the rules have to say of themselves, and the words that were not understood."""
    parts: list[Part] = list(planned.plan.rules.remarks())
    if planned.unread:
        parts += ["I did not understand this, and have left it out:", planned.unread]
    return parts


def welcome(game: LoadedGame) -> None:
    """Tells a new game's moderator what comes next. A reply to it reaches the game."""
    if game.status is GameStatus.GATHERING:
        state = (
            f"Its open seats are {', '.join(seat.name for seat in game.open_seats)}, and the first "
            'round opens when they are taken. To begin sooner, with bots in them, reply "!start".'
        )
    else:
        state = f"Round {game.state.round} is open."
    notice = Notice(
        f"{game.name} has started, and you are its moderator. {state}",
        f"I will post in {game.row.thread}" if game.row.thread else "",
        'Reply "!help" for your commands, such as "!extend 2d" and "!set deadline 3d".',
        title="Your game has started",
    )
    send(ToMailbox(game, game.moderator), notice)


def _with_its_player(seat: Seat) -> str:
    if seat.bot or seat.vacant:
        return f"{seat.name} ({'a bot' if seat.bot else 'open'})"
    contacts = [seat.account and f"@{seat.account}", seat.address]
    return f"{seat.name} ({' and '.join(filter(None, contacts))})"


def _deadline(settings: Settings) -> str:
    if settings.deadline == "none":
        return "none, so a round closes when everyone has posted"
    day, _, clock = settings.deadline.partition(" ")
    if clock:
        pace = f"every {next(one for one in WEEKDAYS if one.startswith(day)).title()} at {clock}"
    else:
        pace = f"{in_words(seconds(settings.deadline))} after each report"
    grace = f"a grace of {in_words(settings.grace_period)}" if settings.grace_period else "no grace"
    return f"{pace}, with {grace}; times are in {settings.timezone}"


def _how_orders_come(game: LoadedGame) -> str:
    if not game.row.thread:
        return "by mail"
    if game.settings.sealed:
        return f"secret until the round closes, and sent only {game.privately}"
    if game.has_messages or game.context.config.mail:
        return f"posted in the thread, or sent in secret {game.privately}"
    return "posted in the thread"


def _how_results_go(game: LoadedGame) -> str:
    if game.settings.review:
        return "you see them first, and release them"
    if game.rules.needs_game_master():
        return "you see them first whenever a round has an action for you to rule on"
    return "they go out as soon as a round closes"
