"""Sending a message: from its audience to the mails and posts that reach them."""

import logging

from ...store.models import Seat
from ..model import seats
from ..model.game import LoadedGame
from . import letters, private_letters, thread
from .audiences import (
    Audience,
    ToAddress,
    ToAuthor,
    ToEveryone,
    ToHost,
    ToMailbox,
    ToMember,
    ToModerator,
    ToPlayers,
    ToThread,
)
from .message import Bundle, Message, Notice

MOST_REPLIES_A_DAY = 200
log = logging.getLogger("pbp")


def send(audience: Audience, message: Message) -> None:
    """Queues a message, in the caller's transaction."""
    match audience:
        case ToMailbox(game, seat, None) if seat and not seat.address and game.reaches(seat):
            private_letters.write(game, seat, message)
        case ToMailbox():
            letters.write(audience, message)
        case ToMember():
            private_letters.write_to_member(audience, message)
        case ToAddress():
            letters.write_to_address(audience, message)
        case ToAuthor():
            _reply(audience, message)
        case ToThread():
            thread.write(audience, message)
        case ToPlayers():
            _send_to_players(audience, message)
        case ToEveryone():
            _send_to_everyone(audience, message)
        case ToModerator(game):
            _send_to_moderators(game, message)
        case ToHost(context, name):
            title = f"[{name}] {message.title}" if name else message.title
            log.warning("%s: %s", title, message)
            letters.write_to_host(context, title, message)


def _send_to_players(to: ToPlayers, message: Message) -> None:
    for seat in to.seats:
        send(ToMailbox(to.game, seat), message)
    accounts = [seat.account for seat in to.seats if seat.account and not to.game.reaches(seat)]
    if accounts:
        send(ToThread(to.game, accounts), message)


def _send_to_everyone(to: ToEveryone, message: Message) -> None:
    game, but = to.game, to.but
    for seat in _everyone(game, message):
        if but and (but.address or but.account) == (seat.address or seat.account):
            continue
        if seat.address or message.has_secrets or message.is_for_every_box:
            send(ToMailbox(game, seat), message)
    send(ToThread(game), message)


def _send_to_moderators(game: LoadedGame, message: Message) -> None:
    if not any(_can_be_written_to(game, moderator) for moderator in game.moderators):
        send(ToHost(game.context, game.name), message)
        return
    for moderator in game.moderators:
        send(ToMailbox(game, moderator), message)


def _reply(to: ToAuthor, message: Message) -> None:
    if to.game.row.restored_at:  # It has probably been answered, and one mail will sum it all up.
        return
    count = seats.count_reply(to.seat, to.game.now, to.proven)
    if count > MOST_REPLIES_A_DAY:
        if message.receipt_for:
            to.game.turn(message.receipt_for).lose_receipt()
        return
    if count == MOST_REPLIES_A_DAY and to.proven:
        last = Notice("That is my last reply for a day. Your orders still count.")
        message = Bundle(message, last, title=message.title)
    if to.answering is None:
        private_letters.write(to.game, to.seat, message)
    else:
        send(ToMailbox(to.game, to.seat, answering=to.answering), message)


def _can_be_written_to(game: LoadedGame, person: Seat) -> bool:
    return bool(game.context.config.mail) if person.address else game.reaches(person)


def _everyone(game: LoadedGame, message: Message) -> list[Seat]:
    """Whom to write to. In a game with a thread, the moderator has the reports there."""
    if message.is_report and game.row.thread:
        return list(game.seats.values())
    return game.each_person_once
