"""Starting a game."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from ... import rulebooks, rulesets, urls
from ...api import State
from ...config import Config, is_under, mail_address
from ...errors import Refusal
from ...fair_dice import deal_dice
from ...messages import ThreadView
from ...rulesets import AnyRules
from ...store import inbox, transaction
from ...store.models import ForumPost, Game, Seat
from ..messages import ToEveryone, send, wording
from ..messages.reports import publish
from ..messages.visitors import Invitation
from ..model import lifecycle, readers
from ..model.context import Context
from ..model.game import LIVE, MODERATOR, LoadedGame, find_game
from ..model.history import Setup
from ..model.settings import Settings
from . import requirements

BOT, OPEN = "bot", "open"

_GAME_NAME = re.compile(r"\w[\w.-]{0,39}")


@dataclass
class Plan:
    name: str
    rules: AnyRules
    players: Sequence[tuple[str, str]]
    """Each seat with an address, an @account, `bot` or `open`. A seat may come twice."""
    start: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    round: int | None = None
    """For a game that is adopted in mid-play."""
    moderator: Sequence[str] = ()
    thread: str | None = None
    settings: Settings = field(default_factory=Settings)
    seed: str | None = None
    unattended: bool = False
    """It is a demo, whose cases go without a ruling."""
    organiser: str | None = None
    """Who asks for it by message, as `Organiser.key` has it."""


def create(context: Context, plan: Plan, thread: ThreadView | None = None) -> LoadedGame:
    """Starts a game. `thread` is its thread as it stands: what is there already gives no orders."""
    if not _GAME_NAME.fullmatch(plan.name):
        raise Refusal("A game's name takes up to 40 letters, digits, dots, dashes and underscores.")
    start = {seat: dict(fields) for seat, fields in plan.start.items()}
    setup = Setup(seats=seat_names(plan), start=start, round=plan.round)
    if plan.organiser and plan.thread:
        setup = setup.but(is_unseen=True)
    state, secret = setup.first_state(plan.rules), secrets.token_bytes(32)
    if plan.rules.keeps_secrets(state):
        secret = context.entropy(32)
        state = setup.first_state(plan.rules, deal_dice(secret))
    readers.require_readable(plan.rules, state)
    _check_has_rounds_left(plan.rules, state)
    board = board_of(context.config, plan.thread) if plan.thread else None
    people = _people(context.config, plan, state)
    with transaction():
        if find_game(plan.name):
            raise Refusal(f"There is a game named '{plan.name}' already; choose another name.")
        require_free(board, plan.thread)
        game = lifecycle.create(
            context,
            plan.name,
            plan.rules,
            setup,
            state,
            people=people,
            settings=plan.settings,
            secret=secret,
            seed=plan.seed,
            board=board,
            thread=plan.thread,
            organiser=plan.organiser,
        )
        if plan.settings.sealed:
            requirements.check_sealed(game, game.seats.values())
        if plan.settings.review:
            requirements.check_review(game, "--review")
        if not plan.unattended:
            requirements.check_game_master(game, game.rules)
        for seat in game.seats.values():
            requirements.check_can_be_told(game, game.rules, seat, state)
        if thread:
            start_after(game, thread)
        if not begin_if_full(game):
            send(ToEveryone(game), Invitation(game))
    return game


def start_after(game: LoadedGame, thread: ThreadView) -> None:
    """Stores the thread as the game finds it. What is there already gives no orders."""
    inbox.store_thread(game.row, thread, None, game.now)
    lifecycle.note_pages(game.row, thread.engine, thread.pages)
    seen = ForumPost.select().where(ForumPost.game_id == game.row.id)
    lifecycle.start_after(game, max((post.sequence for post in seen), default=0))


def begin_if_full(game: LoadedGame) -> bool:
    """Opens the first round of a game that is gathering, unless some seat is still open."""
    if game.open_seats:
        return False
    lifecycle.begin(game)
    takes_more = game.rules.takes_newcomers(game.state)
    publish(game, [wording.how_to_add_a_seat(game)] if takes_more else [])
    return True


def seat_names(plan: Plan) -> list[str]:
    """Each seat once, as it was first spelt."""
    names: dict[str, str] = {}
    for name, _ in plan.players:
        requirements.check_seat_name(name)
        names.setdefault(name.casefold(), name)
    return list(names.values())


def require_free(board: str | None, thread: str | None) -> None:
    """Raises a Refusal if a game is running in this thread, under any of its addresses."""
    if not thread:
        return
    others = Game.select(Game.thread).where(Game.board == board, Game.thread.is_null(False), LIVE)
    if any(topic_of(other.thread or "") == topic_of(thread) for other in others):
        raise Refusal("Another game is running in that thread; give each game its own.")


def topic_of(thread: str) -> str:
    """The topic's number, if its address plainly has one; or else the address."""
    return urls.topic_in(thread) or thread


def board_of(config: Config, thread: str) -> str:
    """The configured board that a thread is on. Its login goes nowhere else."""
    wanted = urlsplit(thread)
    under = {}
    for name, board in config.forums.items():
        home = urlsplit(board.url)
        folder = home.path[: home.path.rfind("/") + 1]
        same_site = (wanted.scheme, wanted.netloc.lower()) == (home.scheme, home.netloc.lower())
        if same_site and is_under(wanted.path, folder):
            under[name] = len(board.url) if thread.startswith(board.url) else len(folder)
    if not under:
        homes = " or ".join(board.url for board in config.forums.values())
        advice = f" Give the thread's whole address, which starts with {homes}" if homes else ""
        raise Refusal(
            f"{thread} is not under the url of any [forums.NAME] in the configuration.{advice}"
        )
    return max(under, key=lambda name: under[name])


def set_contact(config: Config, seat: Seat, contact: str, has_thread: bool) -> None:
    """Gives a new seat an address or an @account, or makes it a bot's or an open one."""
    contact = contact.strip()
    if contact.lower() in (BOT, OPEN) and not seat.moderator:
        seat.bot, seat.vacant = contact.lower() == BOT, contact.lower() == OPEN
    elif contact.startswith("@"):
        if not has_thread:
            raise Refusal(f"{contact} is a forum account, so the game needs --thread.")
        if seat.account or not contact[1:].strip():
            raise Refusal(f"Give {seat.name} one forum account, as @Name.")
        seat.account = contact[1:].strip()
    else:
        try:
            address = mail_address(contact)
        except ValueError as error:
            raise Refusal(f"{error}, nor an @account, 'bot' or 'open'.") from None
        if not config.mail:
            raise Refusal(f"{address} is a mail address, so the configuration needs [mail].")
        if address == config.mail.address:
            raise Refusal(f"{address} is the judge's own address; use another.")
        if seat.address:
            raise Refusal(f"{seat.name} is given two mail addresses; a seat has one.")
        seat.address = address


def _people(config: Config, plan: Plan, state: State) -> list[Seat]:
    """The seats and the moderator, not yet stored."""
    seats = {name: Seat(name=name) for name in state.seats}
    for name, contact in plan.players:
        set_contact(config, seats[rulesets.seat_named(name, seats)], contact, bool(plan.thread))
    for seat in seats.values():
        human = bool(seat.address or seat.account)
        if human and (seat.bot or seat.vacant):
            raise Refusal(f"{seat.name} is given both a player and 'bot' or 'open'; choose one.")
        seat.bot = not human and not seat.vacant
    accounts = [seat.account.casefold() for seat in seats.values() if seat.account]
    if len(set(accounts)) < len(accounts):
        raise Refusal("One forum account cannot play two seats: its posts would count for both.")
    chief = Seat(name=MODERATOR, moderator=True)
    for contact in plan.moderator:
        set_contact(config, chief, contact, bool(plan.thread))
    return [*seats.values(), chief] if plan.moderator else list(seats.values())


def _check_has_rounds_left(rules: AnyRules, state: State) -> None:
    book = rulebooks.of(rules)
    if book and (last := book.last_round()) and state.round > last:
        raise Refusal(f"The rulebook ends with round {last}. To start later, raise its 'rounds'.")
