"""Taking a seat, leaving one, and changing an address. Every new address is confirmed first."""

import re
from dataclasses import replace
from typing import Any

from ..durations import DAY
from ..errors import Refusal
from ..reading import Mail, Reading, read_mail, read_post
from ..store.models import Post, ReplyKey, Seat
from . import outgoing, posts
from .desk import Desk
from .records import record_of
from .reports import Report, publish
from .table import Table, find_game

_REQUEST = re.compile(r"\s*!?\s?join\s+(?:game\s+)?(\w[\w.-]*\w|\w)[ ,.]*(.*)", re.IGNORECASE)


def request(desk: Desk, mail: Mail) -> str | None:
    """Handles "join GAME", in a mail's subject or first line. None if it is no such mail."""
    text = mail.opening_text() if mail.size < 1_000_000 else ""
    found = _REQUEST.match(text) or _REQUEST.match(mail.subject)
    game = find_game(found[1]) if found else None
    if not found or not game:
        return None
    table = Table(desk, game)
    recent = (ReplyKey.address == mail.sender) & (ReplyKey.created_at > desk.now - DAY)
    if ReplyKey.select().where(recent, ReplyKey.seat_id.is_null()).count() >= 3:
        return "ignored: too many requests to join"
    try:
        seat, traits = choose(table, f"{found[2]}\n{text}", found[2])
        if any(other.address == mail.sender for other in table.seats.values()):
            raise Refusal("You have a seat in this game already.")
        check_may_play(table, Seat(address=mail.sender))
    except Refusal as refusal:
        outgoing.mail(
            table, None, "You cannot join", table.say(str(refusal)), to=mail.sender, answering=mail
        )
        return "refused a request to join"
    ask = f"Reply yes to play {seat.name} in {game.name}, a game of {table.rules.title}."
    body = table.say(ask, "If you did not ask to join, ignore this mail.")
    asks = {
        "invitation": {
            "seat": seat.name,
            "named": seat.name.lower() in found[2].lower(),
            "traits": traits,
        }
    }
    outgoing.mail(table, None, "Confirm your seat", body, to=mail.sender, asks=asks, answering=mail)
    return "asked to confirm a seat"


def check_may_play(table: Table, new: Seat) -> None:
    if table.settings.review and table.moderates(new):
        raise Refusal("In this game the moderator sees the results first, and so cannot play.")


def choose(table: Table, text: str, wish: str) -> tuple[Seat, dict[str, str]]:
    """The free seat that `wish` names, else the first; and the choices that `text` makes for it."""
    free = [seat for seat in table.seats.values() if seat.vacant]
    if not free or table.game.status == "over":
        raise Refusal(f"{table.game.name} has no open seat.")
    named = [
        s
        for s in table.seats.values()
        if re.search(rf"(?<!\w){re.escape(s.name)}(?!\w)", wish, re.I)
    ]
    if named and not named[0].vacant:
        raise Refusal(f"{named[0].name} is taken. Open: {', '.join(s.name for s in free)}.")
    seat = (named or free)[0]
    rest = re.sub(rf"(?i)(?:as\s+)?{re.escape(seat.name)}|\bwith\b", "", wish).replace(",", "\n")
    return seat, read_post(table.reader(seat.name), f"{rest}\n\n{text}").traits


def confirm(
    table: Table, holder: Seat | None, key: ReplyKey, mail: Mail
) -> tuple[Seat | None, Reading]:
    """The answer to an invitation: to a free seat, or from `holder` to use a new address.

    Returns the seat that the sender now has, if any, and what else their mail says.
    """
    invitation: dict[str, Any] = key.asks["invitation"]
    seat = holder or table.seats.get(invitation.get("seat", ""))
    if seat and not holder and not seat.vacant and not invitation.get("named"):
        seat = next((other for other in table.seats.values() if other.vacant), seat)
    reading = read_mail(table.reader_for(seat), mail)
    key.asks = None
    key.save()

    def answer(title: str, text: str, asks: dict[str, Any] | None = None) -> None:
        outgoing.mail(
            table, holder, title, table.say(text), to=mail.sender, asks=asks, answering=mail
        )

    if not reading.answer:
        if reading.answer is None and not invitation.get("repeated"):
            again = {"invitation": invitation | {"repeated": True}}
            answer("Please answer yes", 'Nothing has changed yet. To go ahead, reply "yes".', again)
        return None, reading
    reading = replace(reading, answer=None)
    if holder and invitation.get("from") == holder.address:
        _move(table, holder, mail.sender)
        return holder, reading
    seated = any(other.address == mail.sender for other in table.seats.values())
    if holder or not seat or not seat.vacant or seated or table.game.status == "over":
        answer("The seat is taken", f'To ask for another, mail "join {table.game.name}".')
        return None, reading
    new = Seat(name=seat.name, address=mail.sender)
    seat_player(table, new, invitation["traits"] | reading.traits)
    return new, replace(reading, traits={})


def _move(table: Table, holder: Seat, address: str) -> None:
    outgoing.tell(table, [holder], "Your address has changed", f"Mail now goes to {address}.")
    for seat in [
        s for s in table.people if s is holder or (s.moderator and table.moderates(holder))
    ]:
        seat.address, seat.bouncing = address, False
        seat.save()
    Report(table, ["This is your address from now on."], afresh=True).mail_to(holder)


def hand_over(table: Table, new: Seat) -> None:
    """The old holder's keys stop working, and their record stays theirs. Their orders go with
    them, or the newcomer could read what was sealed."""
    old = table.seats[new.name]
    old.retired, old.vacant = True, False
    old.save()
    new.game_id = table.game.id
    new.save()
    table.people[table.people.index(old)] = new
    Post.update(deleted=True).where(
        Post.round_id == table.round.id, Post.seat == new.name
    ).execute()
    table.turn(new.name).waiting = False
    posts.recount(table, new)


def seat_player(table: Table, new: Seat, traits: dict[str, str]) -> None:
    hand_over(table, new)
    notices = posts.describe_seat(table, new, traits)
    who = (
        f"{new.account} takes"
        if new.account
        else "A bot takes"
        if new.bot
        else "A new player takes"
    )
    outgoing.announce(
        table, f"{new.name} has a new player", f"{who} the seat of {new.name}.", but=new
    )
    if table.moderator and not new.bot:
        text = f"{new.account or new.address} now plays {new.name}."
        record = f"Their record: {record_of(new, table.game).punctuality}."
        if table.moderator.address:
            outgoing.tell(table, [table.moderator], f"{new.name}'s new player", text, record)
        elif new.account:
            outgoing.tell(table, [table.moderator], "", text, record)
    if table.game.status == "gathering":
        if not start_if_full(table) and new.address:
            text = f"You play {new.name}. The game begins when every seat is taken."
            outgoing.tell(table, [new], "You have a seat", text, *notices)
    elif not new.bot and table.game.status != "review":
        fresh = table.settings.next_deadline(table.now)
        if (
            fresh
            and table.round.deadline
            and table.round.deadline < table.now + table.settings.period / 2
        ):
            table.round.deadline, table.round.reminders = fresh, 0
            table.round.save()
        Report(table, notices, afresh=True).mail_to(new)


def start_if_full(table: Table) -> bool:
    if any(seat.vacant for seat in table.seats.values()):
        return False
    table.game.status = "playing"
    publish(table)
    return True
