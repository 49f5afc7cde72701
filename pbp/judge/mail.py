"""Judging one mail: whose it is, which round it is for, and what it gets in reply."""

import re
from dataclasses import replace
from typing import Any

from ..reading import Mail, Reading, open_mail, read_mail
from ..store.models import Game, Inbox, ReplyKey, Seat
from . import bounces, commands, joining, keys, outgoing, posts
from .commands import Call
from .desk import Desk
from .orders import READING, orders_of
from .table import Table


def judge_mail(desk: Desk, message: Inbox) -> str:
    """Returns what became of it, for the log."""
    mail = open_mail(bytes(message.data), message.size)
    if mail.automatic:
        return bounces.judge_automatic(desk, mail)
    if not mail.sender or (desk.config.mail and mail.sender == desk.config.mail.address):
        return "ignored: no sender"
    returned = keys.returned(mail)
    if key := next((key for key in returned if key.address == mail.sender), None):
        table = Table(desk, Game.one(id=key.game_id))
        seat = next((seat for seat in table.people if seat.id == key.seat_id), None)
        if key.asks and "invitation" in key.asks:
            seat, reading = joining.confirm(table, seat, key, mail)
            if seat and reading.bears_on_orders:
                _Exchange(table, seat, mail, f"mail {message.id}").take(reading, None)
            return f"an invitation was {'accepted' if seat else 'not accepted'}"
        if seat and seat.address == mail.sender:
            return _Exchange(table, seat, mail, f"mail {message.id}").keyed(key)
    if outcome := joining.request(desk, mail):
        return outcome
    return _keyless(desk, mail, f"mail {message.id}", returned)


def _keyless(desk: Desk, mail: Mail, source: str, returned: list[ReplyKey]) -> str:
    live = (
        Seat.select()
        .join(Game, on=Game.id == Seat.game_id)
        .where(~Seat.retired, Game.status != "over")
    )
    rows = list(live.where(Seat.address == mail.sender).order_by(Seat.moderator).limit(200))
    known = bool(rows)
    if not known and returned:  # Perhaps a player's reply from another of their addresses.
        rows = list(live.where(Seat.id == returned[0].seat_id))
    # A moderator who plays is one person.
    rows = [r for r in rows if not r.moderator or sum(o.game_id == r.game_id for o in rows) == 1]
    games = {game.id: game for game in Game.select().where(Game.id.in_([r.game_id for r in rows]))}
    subject = set(re.findall(r"\w[\w.-]*\w|\w", mail.subject.lower()))
    rows = [row for row in rows if games[row.game_id].name.lower() in subject] or rows
    outcome = "ignored: a stranger's"
    for row in rows[:3]:
        table = Table(desk, games[row.game_id])
        exchange = _Exchange(table, next(s for s in table.people if s.id == row.id), mail, source)
        if known and len(rows) == 1 and _is_vouched_for(desk, mail):
            return exchange.take(exchange.read(), None)
        outcome = exchange.unproven()
    return outcome


def _is_vouched_for(desk: Desk, mail: Mail) -> bool:
    """RFC 8601. Only the topmost header is the host's own server's; senders can forge the rest."""
    trusted = desk.config.mail.authserv_id if desk.config.mail else None
    header = "".join(mail.values("authentication-results")[:1]).lower()
    header = re.sub(r'"[^"]*"|\([^()]*\)', " ", header)
    server, *results = (part.split() for part in header.split(";"))
    if not trusted or server[:1] != [trusted.lower()]:
        return False
    domain = mail.sender.rpartition("@")[2]
    proofs = {"dmarc=pass": ("header.from",), "dkim=pass": ("header.d", "header.i")}
    for verdict, *properties in filter(None, results):
        for name, _, value in (item.partition("=") for item in properties):
            if name in proofs.get(verdict, ()) and value.rpartition("@")[2] == domain:
                return True
    return False


class _Exchange:
    """One mail from one seat, and the reply to it."""

    def __init__(self, table: Table, seat: Seat, mail: Mail, source: str) -> None:
        self.table, self.seat, self.mail, self.source = table, seat, mail, source

    def read(self) -> Reading:
        reading = read_mail(self.table.reader_for(self.seat), self.mail)
        # A game's own order wins over a command of the same spelling, which still has its "!".
        is_order = [order.text for order in reading.orders] == [reading.text.lower()]
        if not is_order and (command := commands.bare(reading.text)):
            return Reading(text=reading.text, commands=[command])
        return reading

    def keyed(self, key: ReplyKey) -> str:
        table, reading, asks = self.table, self.read(), key.asks or {}
        if self.seat.bouncing:
            self.seat.bouncing = False
            self.seat.save()
        current = key.round_id == table.round.id
        if reading.answer is not None and ("command" in asks or (current and "held" in asks)):
            key.asks = None
            key.save()
            if not reading.answer and not replace(reading, answer=None).bears_on_orders:
                self._reply("Nothing has changed", table.say("Understood: nothing has changed."))
                return "declined"
            if reading.answer and "command" in asks:
                reading = replace(reading, commands=[asks["command"], *reading.commands])
            elif reading.answer:
                return self._release(READING.validate_python(asks["held"]), reading)
            reading = replace(reading, answer=None)
        timely = reading.bears_on_orders or any(map(commands.is_timely, reading.commands))
        counts = not posts.closed_to(table, self.seat) or (
            table.moderates(self.seat) and reading.commands
        )
        if not current and timely and counts:
            why = f"You replied to a mail from before round {table.state.round} opened."
            return self._hold(replace(reading, answer=None), why, capped=True)
        return self.take(reading, asks.get("questions"))

    def unproven(self) -> str:
        reading = self.read()
        if not (
            reading.orders
            or reading.questions
            or reading.cancels
            or reading.commands
            or reading.traits
        ):
            return "ignored: no key and no orders"
        if not self.table.first_time(self.seat, "keyless"):
            return "held: no key"
        origin = "your address" if self.mail.sender == self.seat.address else self.mail.sender
        why = f"A mail came from {origin}, and I cannot be sure that it is yours."
        return self._hold(replace(reading, answer=None), why, capped=False)

    def take(self, reading: Reading, asked: list[str] | None) -> str:
        table, seat = self.table, self.seat
        call = Call(table, seat, "mail", self.source)
        answers = commands.run(call, reading.commands, first=True)
        notices = posts.describe_seat(table, seat, reading.traits)
        receipt = None
        if closed := posts.closed_to(table, seat):
            notices += [closed] * reading.bears_on_orders
        else:
            receipt = posts.take(table, seat, reading, self.source, True, asked)
            receipt.notices[:0] = notices
            posts.recount(table, seat, doubt_counts=receipt.reading.bears_on_orders)
        answers += commands.run(call, reading.commands, first=False)
        said = reading.bears_on_orders or reading.traits or reading.sheet
        if not said and not answers and reading.commands:
            return f"taken for {seat.name} in {table.game.name}"
        if not said and not answers:
            if not table.first_time(seat, "no orders"):
                return "no orders"
            notices = receipt.notices if receipt else notices
            notices += ["I found no orders in your mail, so your turn is as it was."]
            notices += [closed or 'To write to another player, use "!press SEAT: ...".']
        title, asks = "Your command", call.asks
        if receipt and (said or not answers):
            orders = orders_of(table, seat.name)
            if orders.questions:
                if asks and (command := asks.get("command")):
                    answers.append(
                        table.say(f'A yes is for the orders above. For this, write "!{command}".')
                    )
                asks = {"questions": orders.asked}
            answers.insert(0, table.render("receipt", receipt.page(orders)))
            title = (
                f"Round {table.state.round}: {'a question' if orders.questions else 'your orders'}"
            )
        elif notices:
            answers.insert(0, table.say(*notices))
            title = "Your mail"
        sent = self._reply(title, "\n\n".join(answers), asks) if answers else None
        if receipt and receipt.reading.bears_on_orders and (turn := table.turn(seat.name)).doubt_at:
            turn.receipt_id = sent
            turn.save()
        return f"taken for {seat.name} in {table.game.name}"

    def _release(self, held: Reading, answer: Reading) -> str:
        """A `yes` brings a held mail into play, along with anything more that came with the yes."""
        return self.take(
            replace(
                held,
                orders=held.orders + answer.orders,
                heard=held.heard | answer.heard,
                questions=held.questions + answer.questions,
                problems=held.problems + answer.problems,
                commands=held.commands + answer.commands,
            ),
            None,
        )

    def _hold(self, reading: Reading, why: str, capped: bool) -> str:
        table = self.table
        found = [order.text for order in reading.orders]
        found += [f"{question.order} (to be confirmed)" for question in reading.questions]
        found += [cancel.source for cancel in reading.cancels]
        found += [f"!{command}" for command in reading.commands]
        found += [f"{key}: {value[:200]}" for key, value in reading.traits.items()]
        found += [str(problem) for problem in reading.problems]
        if not found:
            self._reply(
                "Too late", table.say(why, "That question has lapsed, and nothing has changed.")
            )
            return "too late"
        title = f"Round {table.state.round}: are these your orders?"
        ask = f"Reply yes to give them for round {table.state.round}, or reply with other orders."
        body = table.say(f"{why} Nothing has changed yet. It said:", found, ask, heading=title)
        asks = {"held": READING.dump_python(replace(reading, text=""), mode="json")}
        if capped:
            # It is proven to be the player's own, so the round waits a little for the answer.
            table.first_time(self.seat, posts.HELD)
            turn = table.turn(self.seat.name)
            turn.doubt_at, turn.receipt_id = table.now, self._reply(title, body, asks)
            turn.save()
        else:
            outgoing.mail(table, self.seat, title, body, asks=asks, answering=self.mail)
        return f"held for {self.seat.name} in {table.game.name}"

    def _reply(self, title: str, bbcode: str, asks: dict[str, Any] | None = None) -> int | None:
        return outgoing.reply(self.table, self.seat, self.mail, title, bbcode, asks)
