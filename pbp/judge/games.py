"""Starting a game."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from .. import rulesets
from ..api import State
from ..config import Config, is_under, mail_address
from ..errors import Refusal
from ..messages import ThreadView
from ..rulesets import AnyRules
from ..store import inbox, transaction
from ..store.models import Game, Seat, Sighting
from . import outgoing
from .desk import Desk
from .reports import publish
from .settings import Settings
from .table import MODERATOR, Table, find_game

BOT, OPEN = "bot", "open"
_GAME_NAME = re.compile(r"\w[\w.-]{0,39}")
_SEAT_NAME = re.compile(r"(?=.*[^\W_])[^\x00-\x1f\x7f-\x9f\u2028\u2029]{1,40}")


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


def first_state(rules: AnyRules, setup: Mapping[str, Any]) -> State:
    state: State = rulesets.begin(rules, setup["seats"], setup["start"], setup["round"])
    return state


def create(desk: Desk, plan: Plan, thread: ThreadView | None = None) -> Table:
    """`thread` is the thread as it stands now: what is in it already gives no orders."""
    if not _GAME_NAME.fullmatch(plan.name):
        raise Refusal("A game's name takes up to 40 letters, digits, dots, dashes and underscores.")
    names = list({name.casefold(): name for name, _ in reversed(plan.players)}.values())
    names.sort(key=[name for name, _ in plan.players].index)
    for name in names:
        if not _SEAT_NAME.fullmatch(name) or name.casefold() in ("all", MODERATOR):
            raise Refusal(f"{name!r} cannot be a seat's name; use up to 40 characters on one line.")
    setup: dict[str, Any] = {"seats": names, "start": plan.start, "round": plan.round}
    state = first_state(plan.rules, setup)
    board = board_of(desk.config, plan.thread) if plan.thread else None
    seats = _seats(desk.config, plan, state)
    with transaction():
        if find_game(plan.name):
            raise Refusal(f"There is a game named '{plan.name}' already; choose another name.")
        if plan.thread and Game.select().where(Game.thread == plan.thread, Game.status != "over"):
            raise Refusal("Another game is running in that thread; give each game its own.")
        game = Game.create(
            name=plan.name,
            rules=plan.rules.name,
            options=plan.rules.options.model_dump_json(),
            setup=setup,
            settings=plan.settings.model_dump_json(),
            status="gathering" if any(seat.vacant for seat in seats) else "playing",
            seed=plan.seed or secrets.token_hex(16),
            board=board,
            thread=plan.thread,
            created_at=desk.now,
        )
        for seat in seats:
            seat.game_id = game.id
            seat.save()
        table = Table(desk, game)
        table.open_round(state)
        if plan.settings.review and (
            not table.moderator or not table.moderator.address or table.moderator_plays
        ):
            raise Refusal("--review needs a moderator who has a mail address and does not play.")
        if thread:
            inbox.store_thread(game, thread, None, desk.now)
            seen = Sighting.select().where(Sighting.game_id == game.id)
            game.setup = setup | {"last_post": max((s.sequence for s in seen), default=0)}
            game.save()
        table.round.first_post = game.setup.get("last_post", 0)
        table.round.save()
        if game.status == "playing":
            publish(table)
        else:
            outgoing.announce(table, f"{plan.rules.title}: seats are open", how_to_join(table))
    return table


def how_to_join(table: Table) -> str:
    free = ", ".join(name for name, seat in table.seats.items() if seat.vacant)
    ways = ['post "!join" here'] if table.game.thread and not table.settings.sealed else []
    if mail := table.desk.config.mail:
        ways.append(f'mail "join {table.game.name}" to {mail.address}')
    return f"Open to a new player: {free}. To take a seat, {' or '.join(ways)}."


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
        raise Refusal(f"{thread} is not under the url of any [forums.NAME] in the configuration.")
    return max(under, key=lambda name: under[name])


def set_contact(config: Config, seat: Seat, contact: str, has_thread: bool) -> None:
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


def _seats(config: Config, plan: Plan, state: State) -> list[Seat]:
    seats = {name: Seat(name=name) for name in state.seats}
    for name, contact in plan.players:
        set_contact(config, seats[rulesets.seat_named(name, seats)], contact, bool(plan.thread))
    for seat in seats.values():
        human = bool(seat.address or seat.account)
        if human and (seat.bot or seat.vacant):
            raise Refusal(f"{seat.name} is given both a player and 'bot' or 'open'; choose one.")
        if plan.settings.sealed and human and not seat.address:
            raise Refusal(f"Sealed orders come by mail, so {seat.name} needs an address.")
        seat.bot = not human and not seat.vacant
    accounts = [seat.account.casefold() for seat in seats.values() if seat.account]
    if len(set(accounts)) < len(accounts):
        raise Refusal("One forum account cannot play two seats: its posts would count for both.")
    chief = Seat(name=MODERATOR, moderator=True)
    for contact in plan.moderator:
        set_contact(config, chief, contact, bool(plan.thread))
    return [*seats.values(), *[chief] * bool(plan.moderator)]
