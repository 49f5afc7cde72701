"""The adapter for mail: whose it is, and which round it is for."""

import re

from ...reading import Mail, Reading, open_mail, read_mail
from ...store.models import Game, Inbox, ReplyKey, Seat
from ..messages import Notice, ToAuthor, keys, send
from ..model import seats
from ..model.context import Context
from ..model.game import LIVE, LoadedGame
from ..model.questions import AboutAddress, AboutSeat, load_ask
from ..model.readers import reader_for
from ..posts import Submission, Timing, submit
from . import bounces, newcomers, replies
from .outcome import Outcome, ignored
from .vouching import is_vouched_for

_MOST_GAMES_TRIED = 10
_MOST_GAMES_ASKED = 3


def judge_mail(context: Context, message: Inbox) -> Outcome:
    mail, source = open_mail(bytes(message.data), message.size), f"mail {message.id}"
    if mail.automatic:
        return bounces.judge_automatic(context, mail)
    if not mail.sender or (context.config.mail and mail.sender == context.config.mail.address):
        return ignored("no sender")
    returned = _keys_returned(mail)
    key = next((key for key in returned if key.address == mail.sender), None)
    if key and (outcome := _keyed(context, mail, source, key)):
        return outcome
    return newcomers.request(context, mail) or _keyless(context, mail, source, returned)


def apologise(context: Context, message: Inbox) -> None:
    """Tells a player that their mail raised a fault."""
    mail = open_mail(bytes(message.data))
    if mail.automatic:
        return
    returned = _keys_returned(mail)
    key = next((key for key in returned if key.address == mail.sender), None)
    rows = [] if key else _seats_of(mail, returned)
    if key or rows:
        game = LoadedGame.by_id(context, key.game_id if key else rows[0].game_id)
        seat = game.person(key.seat_id if key else rows[0].id)
        if seat and game.turn(seat).may_apologise():
            apology = Notice(replies.APOLOGY, title="Your mail was not read")
            if key:
                game.turn(seat).doubt()
                apology.receipt_for = seat
            send(ToAuthor(game, seat, mail.message_id, proven=bool(key)), apology)


def _keys_returned(mail: Mail) -> list[ReplyKey]:
    """The keys that a mail brings back: first the one of the mail that it directly answers."""
    recipients = [*mail.values("to"), *mail.values("delivered-to"), *mail.values("cc")]
    references = " ".join(mail.values("references")).split()[::-1]
    return keys.in_text(
        " ".join([*mail.values("in-reply-to"), mail.subject, *recipients, *references])
    )


def _keyed(context: Context, mail: Mail, source: str, key: ReplyKey) -> Outcome | None:
    """Judges a mail from the address that its key was sent to. None if the key no longer works."""
    game, seen = LoadedGame.by_id(context, key.game_id), load_ask(key.asks)
    seat = game.person(key.seat_id)
    if isinstance(seen, AboutSeat | AboutAddress):
        seat, rest = newcomers.answer(game, mail, key, seen)
        if seat and (rest.bears_on_orders or rest.notes_an_order or rest.commands):
            _submit(game, seat, mail, Submission(seat, source, rest, sealed=True))
        return Outcome(f"an invitation was {'accepted' if seat else 'not accepted'}")
    if not seat or seat.address != mail.sender:
        return None
    seats.set_bouncing(seat, False)
    timing = Timing.OPEN if key.round_id == game.round.id else Timing.LATE
    reading = read_mail(reader_for(game, seat), mail)
    sent = Submission(seat, source, reading, sealed=True, timing=timing, seen=seen)
    return _submit(game, seat, mail, sent)


def _keyless(context: Context, mail: Mail, source: str, returned: list[ReplyKey]) -> Outcome:
    """Judges a mail that may be a player's, in the games that it is most likely meant for."""
    rows = _seats_of(mail, returned)
    proven = len(rows) == 1 and rows[0].address == mail.sender and is_vouched_for(context, mail)
    readings = []
    for row in rows[:_MOST_GAMES_TRIED]:
        game = LoadedGame.by_id(context, row.game_id)
        if seat := game.person(row.id):
            readings.append((game, seat, read_mail(reader_for(game, seat), mail)))
    best = max((_fit(reading) for _, _, reading in readings), default=0)
    chosen = [found for found in readings if _fit(found[2]) == best]
    outcome = ignored("a stranger's")
    for game, seat, reading in chosen[: _MOST_GAMES_ASKED if best else 1]:
        sent = Submission(seat, source, reading, sealed=True, proven=proven)
        outcome = _submit(game, seat, mail, sent)
    return outcome


def _fit(reading: Reading) -> int:
    """How well a mail reads as a post in some game: 0 if it holds nothing of that game's."""
    if reading.orders or reading.questions or reading.cancels or reading.traits:
        return 2
    return 1 if reading.problems or reading.notes_an_order or reading.commands else 0


def _seats_of(mail: Mail, returned: list[ReplyKey]) -> list[Seat]:
    """The seats that a mail without a good key may be for. Its subject may name the game."""
    live = Seat.select().join(Game, on=Game.id == Seat.game_id).where(~Seat.retired, LIVE)
    rows = list(live.where(Seat.address == mail.sender).order_by(Seat.moderator).limit(200))
    if not rows and returned:  # Perhaps a player's reply from another of their addresses.
        rows = list(live.where(Seat.id == returned[0].seat_id))
    played = {row.game_id for row in rows if not row.moderator}
    rows = [row for row in rows if not (row.moderator and row.game_id in played)]  # One person.
    if len(rows) < 2:
        return rows
    subject = set(re.findall(r"\w[\w.-]*\w|\w", mail.subject.lower()))
    games = Game.select(Game.id, Game.name).where(Game.id.in_([row.game_id for row in rows]))
    named = {game.id for game in games if game.name.lower() in subject}
    return [row for row in rows if row.game_id in named] or rows


def _submit(game: LoadedGame, seat: Seat, mail: Mail, sent: Submission) -> Outcome:
    result = submit(game, sent)
    origin = "your address" if mail.sender == seat.address else mail.sender
    if reply := replies.in_private(game, seat, result, origin):
        send(ToAuthor(game, seat, mail.message_id, sent.proven), reply)
    if result.ignored:
        return ignored("the same text again, with no order")
    return Outcome(f"{'held' if result.hold else 'taken'} for {seat.name} in {game.name}")
