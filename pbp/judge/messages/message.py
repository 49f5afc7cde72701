"""What a message is. It becomes text only once it is known who will read it, and where."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from ...messages import Image, Paste
from ...rendering import GamePage, NoticePage, Page, Renderer, RoundPage, Sight
from ...store.models import Seat
from ..model import deadlines
from ..model.context import Context
from ..model.game import LoadedGame
from ..model.history import commitment
from ..model.questions import AboutCommand, AboutOrders, Ask
from ..model.status import GameStatus

Part = str | Sequence[str]
"""A paragraph or a list, in plain text."""
_renderer = cache(Renderer)


class Medium(StrEnum):
    MAIL = "mail"
    """A mail or a private message."""
    THREAD = "thread"
    TERMINAL = "terminal"


@dataclass(frozen=True)
class Viewer:
    """Who will read a message, and where."""

    context: Context
    game: LoadedGame | None
    medium: Medium
    seat: str | None = None
    """Whose view of the game they get. None is the public's."""
    sees_all: bool = False
    """They are a moderator who does not play, and get the whole state."""

    @classmethod
    def of(cls, game: LoadedGame, medium: Medium, person: Seat | None = None) -> "Viewer":
        """A player gets their seat's view, and a moderator who does not play gets everything."""
        seat = person.name if person and not person.moderator else None
        return cls(game.context, game, medium, seat, game.sees_all(person))

    @property
    def sight(self) -> Sight:
        is_over = bool(self.game and self.game.status is GameStatus.OVER)
        return Sight(self.seat, self.sees_all, is_over)

    def asked_for_orders(self) -> "Viewer":
        """The viewer of a page that asks for orders. Its medium says where those go."""
        if self.medium is Medium.TERMINAL:
            return self
        game = self.game
        in_thread = game and not self.seat and game.row.thread and not game.settings.sealed
        return replace(self, medium=Medium.THREAD if in_thread else Medium.MAIL)

    def render(self, template: str, page: Page) -> str:
        """Runs a template, with what only the judge knows filled in."""
        game = self.game
        if game:
            page = replace(page, game=game.name)
        if game and isinstance(page, GamePage):
            has_dice, waiting = game.rules.rolls_dice(), [seat.name for seat in game.awaited]
            if game.keeps_secrets:
                page = _with_game_secret(game, page)
            page = replace(
                page,
                medium=self.medium.value,
                privately=game.privately,
                deadline=deadlines.in_words(game),
                site=site.url_of(game.name) if (site := self.context.config.site) else "",
                commitment=game.round.commitment if has_dice and not game.state.outcome else "",
                secret=page.secret if has_dice or _has_table_rolls(page) else "",
                waiting=waiting if self.sees_all else game.known_to_post(self.seat, waiting),
                players={name: _player_of(seat) for name, seat in game.seats.items()},
            )
        renderer = _renderer(self.context.config.templates)
        return renderer.render(game.rules if game else None, template, page)


def _with_game_secret(game: LoadedGame, page: GamePage) -> GamePage:
    """The page with the game's own secret once the game is over, and until then with its hash."""
    secret = game.game_secret_in(game.round)
    if game.status is GameStatus.OVER:
        return replace(page, game_secret=secret)
    return replace(page, game_commitment=commitment(secret))


def _has_table_rolls(page: GamePage) -> bool:
    return isinstance(page, RoundPage) and any(e.kind == "table roll" for e in page.events)


def _player_of(seat: Seat) -> str:
    if seat.bot:
        return "bot"
    return "open" if seat.vacant else seat.account or ""


class Message(ABC):
    title: str = ""
    asks: Ask | None = None
    """What a yes in reply agrees to."""
    receipt_for: Seat | None = None
    """The seat whose doubts it tells of. The round is held from when it goes out."""
    private: bool = False
    """It goes in private to a player whom the judge reaches, even in answer to a public post."""
    is_for_the_table: bool = False
    """It stays in the thread, even in a game whose secrets send all other answers in private."""
    is_report: bool = False
    """In a thread it is a post of its own, and not a part of the judge's next reply."""
    opens_round: bool = False
    """The open round's deadline runs from when it goes out."""
    is_for_every_box: bool = False
    """Sent to everyone, it is a private message too, since a player could miss it in the thread."""
    paste: Paste | None = None
    """What to attach to a mail."""

    @property
    def has_secrets(self) -> bool:
        """Whether some player's copy tells them more than the thread's does."""
        return False

    @abstractmethod
    def bbcode(self, viewer: Viewer) -> str:
        """The message as that viewer gets it; nothing, if they can do without it."""

    def images(self, viewer: Viewer) -> list[Image]:
        return []


class Notice(Message):
    """Anything short. Its title is its heading too, except in a thread."""

    def __init__(self, *parts: Part, title: str = "", asks: Ask | None = None) -> None:
        self.parts, self.title, self.asks = [part for part in parts if part], title, asks

    def bbcode(self, viewer: Viewer) -> str:
        heading = "" if viewer.medium is Medium.THREAD else self.title
        return viewer.render("notice", NoticePage(heading=heading, parts=self.parts))

    def __str__(self) -> str:
        return " ".join(part if isinstance(part, str) else "; ".join(part) for part in self.parts)


class Acknowledgement(Notice):
    """An answer to a command that a thread can do without."""

    def bbcode(self, viewer: Viewer) -> str:
        return "" if viewer.medium is Medium.THREAD else super().bbcode(viewer)


class Confirmation(Message):
    """Asks whether a command was meant. Only a private one has a key for a yes."""

    def __init__(
        self, question: str, command: str, files: Mapping[str, bytes] | None = None
    ) -> None:
        self._question, self._command = question, command
        self.asks = AboutCommand(command=command, files=dict(files or {}))

    def bbcode(self, viewer: Viewer) -> str:
        how = "Reply yes" if viewer.medium is Medium.MAIL else f'Write "!{self._command}"'
        return Notice(f"{self._question} {how} if so.").bbcode(viewer)


class Bundle(Message):
    """Several messages as one. A yes can answer only one of them, and orders come first."""

    def __init__(self, *messages: Message, title: str = "") -> None:
        self.messages, self.title = list(messages), title
        asks = [message.asks for message in messages if message.asks]
        about_orders = [ask for ask in asks if isinstance(ask, AboutOrders)]
        self.asks = next(iter(about_orders + asks), None)
        self.receipt_for = next((m.receipt_for for m in messages if m.receipt_for), None)
        for ask in asks:
            if isinstance(ask, AboutCommand) and ask is not self.asks:
                first = "the orders" if about_orders else "my first question"
                text = f'A yes is for {first} above. For this, write "!{ask.command}".'
                self.messages.append(Acknowledgement(text))

    def bbcode(self, viewer: Viewer) -> str:
        return "\n\n".join(filter(None, (message.bbcode(viewer) for message in self.messages)))

    def images(self, viewer: Viewer) -> list[Image]:
        """Those of the first message that has any, so that one mail cannot ask for many."""
        return next(filter(None, (message.images(viewer) for message in self.messages)), [])
