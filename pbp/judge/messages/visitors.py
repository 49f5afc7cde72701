"""What spectators and newcomers hear in the thread. Each can cause only so many posts."""

from dataclasses import replace

from ...durations import in_words, seconds
from ...rendering import describe
from ...rendering.pages import InvitationPage
from ...store.models import Seat
from ..model import visitors
from ..model.game import LoadedGame
from ..model.secrecy import seats_have_secrets
from ..model.visitors import Asked
from . import wording
from .audiences import ToThread
from .message import Message, Notice, Viewer
from .sending import send


class Invitation(Message):
    """The game and its open seats, as the public sees them, with how to sign up."""

    is_report = True

    def __init__(self, game: LoadedGame) -> None:
        self._game, self.title = game, f"{game.rules.title}: seats are open"

    def bbcode(self, viewer: Viewer) -> str:
        game = self._game
        page = InvitationPage(
            **vars(describe(game.rules, game.state, None)),
            open_seats=[seat.name for seat in game.open_seats],
            pace=_pace(game),
            sending=_sending(game),
            signing_up=_signing_up(game),
        )
        notices = [f"You play {viewer.seat}."] if viewer.seat else []
        return viewer.render("invitation", replace(page, notices=notices))


class Introduction(Message):
    """What a spectator is told of the game."""

    def __init__(self, game: LoadedGame) -> None:
        self._game = game

    def bbcode(self, viewer: Viewer) -> str:
        game = self._game
        role = Notice(
            f"I am the program that judges this game of {game.rules.title}. Only its players and "
            "its moderator can give me orders and commands."
        )
        page = describe(game.rules, game.released_state, None)
        return f"{role.bbcode(viewer)}\n\n{viewer.render('about', page)}"


def answer(game: LoadedGame, person: Seat, message: Message) -> bool:
    """Answers a spectator. False if they have had their answer of this round."""
    if not visitors.take_answer(game, person):
        return False
    _post(game, person, message)
    return True


def tell(game: LoadedGame, person: Seat, text: str, asked: Asked | None = None) -> bool:
    """Answers a sign-up. Past the limits it waits for the next post, and this is False."""
    if not visitors.take_answer(game, person):
        visitors.keep_waiting(game, person, text)
        return False
    _post(game, person, Notice(text))
    visitors.note(game, person, asked=asked)
    return True


def confirm(game: LoadedGame, person: Seat, text: str, still_open: str) -> bool:
    """The same for the news that someone has taken a seat, whose first is not their one answer."""
    if not (visitors.take_confirmation(game, person) or visitors.take_answer(game, person)):
        visitors.keep_waiting(game, person, text)
        return False
    _post(game, person, Notice(f"{text} {still_open}".strip()))
    return True


def _post(game: LoadedGame, person: Seat, message: Message) -> None:
    visitors.note(game, person, waiting="")
    send(ToThread(game, [person.account] if person.account else []), message)


def _pace(game: LoadedGame) -> str:
    deadline, zone = game.settings.deadline, game.settings.timezone
    if deadline == "none":
        return "Rounds have no deadline. Each closes when everyone has given orders."
    try:
        length = f"You have up to {in_words(seconds(deadline))} a round for your orders"
    except ValueError:
        moment = game.settings.local(game.settings.next_deadline(game.now) or game.now)
        length = f"Orders are due every {moment:%A at %H:%M} ({zone})"
    return f"{length}, and the judge goes on sooner if everyone has given theirs."


def _sending(game: LoadedGame) -> str:
    privately = game.privately
    if not game.row.thread:
        return "You send your orders by mail, and nobody sees them until the round closes."
    if game.settings.sealed or game.hides_who_is_due:
        return f"Orders are sealed: you send them {privately}, and the results go to the thread."
    if game.keeps_secrets:
        return f"You post your orders in the thread, and send whatever is secret {privately}."
    return "Orders are public: you post them in the thread, in plain words."


def _signing_up(game: LoadedGame) -> list[str]:
    lines, first = [], game.open_seats[0].name
    if wording.takes_accounts(game):
        may = "drop out" if seats_have_secrets(game) else "change seats, or drop out,"
        lines.append(
            f'Say so in the thread, in your own words, such as "I\'ll take {first}", or "count me '
            f'in" for any seat. Until the game begins you can {may} in the same way.'
        )
    if mail := game.context.config.mail:
        lines.append(f'To play by mail, send "join {game.name} as {first}" to {mail.address}.')
    if game.rules.takes_newcomers(game.state):
        lines.append(wording.how_to_add_a_seat(game))
    begins = "The game begins when every seat is taken."
    if game.moderators:
        begins += ' The moderator can begin sooner with "!start", and bots then play the rest.'
    if game.row.thread:
        begins += ' To ask me something, start with "Judge,".'
    return [*lines, begins]
