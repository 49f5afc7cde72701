"""Commands that only ask."""

from ...errors import Refusal
from ...rendering import describe, describe_round
from ...store.models import Round
from .. import outgoing, posts
from ..orders import orders_of
from ..table import RESOLUTION
from .call import Call, Command


def _viewer(call: Call) -> str | None:
    """A thread is public, so there everyone gets the public view."""
    private = call.caller and not call.caller.moderator and call.medium != "thread"
    return call.seat.name if private else None


def rules(call: Call) -> str:
    return call.table.render("rules", describe(call.table.rules, call.table.state, _viewer(call)))


def status(call: Call) -> str:
    table, seat = call.table, _viewer(call)
    notices = [f"The game is {table.game.status}."] * (
        table.game.status in ("paused", "idle", "gathering")
    )
    notices += [f"{name} has asked to wait." for name, turn in table.turns.items() if turn.waiting]
    if seat and call.seat.standing:
        notices.append(f"Every round: {'; '.join(call.seat.standing)}.")
    if seat and call.seat.delegated:
        notices.append(f"Delegated: {', '.join(call.seat.delegated)}.")
    page = describe(table.rules, table.state, seat) | {"notices": notices}
    return table.render("status", page, call.medium)


def history(call: Call, number: str | None) -> str:
    table, seat = call.table, _viewer(call)
    rounds = Round.select().where(Round.game_id == table.game.id).order_by(Round.id)
    if number:
        played = table.last_closed(int(number))
        if not played or not played.result:
            raise Refusal(f"Round {number} has not been played.")
        following = rounds.where(Round.number == played.number + 1, Round.status != "void").first()
        resolution = RESOLUTION.validate_json(played.result)
        page = describe_round(
            table.rules, table.state_of(played), table.state_of(following), resolution, seat
        )
        page |= {"secret": played.secret, "suggestions": [], "alerts": [], "past": True}
        return table.render("report", page, call.medium)
    lines = []
    for round in reversed(list(rounds.order_by(Round.id.desc()).limit(20))):
        if round.result and round.status == "closed":
            result = RESOLUTION.validate_json(round.result)
            own = "; ".join(one.order.text for one in result.orders.get(seat or "", []))
            battles = [e.text for e in result.events if e.kind == "battle" and e.visible_to(seat)]
            lines.append(
                " ".join([f"Round {round.number}:", f"{own}." if own else "played.", *battles[:3]])
            )
        lines += [f"Round {round.number}: {entry['text']}" for entry in round.log]
    if not lines:
        return table.say("No round has been played yet.")
    return table.say(lines, 'For a round in full, write "!history N".', heading="The latest rounds")


def preview(call: Call) -> str:
    table, seat = call.table, call.seat
    if why := posts.closed_to(table, seat):
        raise Refusal(why)
    orders = orders_of(table, seat.name)
    text = table.render("receipt", posts.Receipt(table, seat).page(orders), call.medium)
    asks = {"questions": orders.asked}
    if call.medium == "thread" and seat.address:
        outgoing.mail(table, seat, f"Round {table.state.round}: your orders", text, asks=asks)
        return table.say("Your preview is in your mail.")
    if orders.questions:
        call.asks = asks
    return text


COMMANDS = (
    Command(
        "rules", "rules", rules, "The orders, and the rules in brief.", "table", after_end=True
    ),
    Command(
        "status",
        "status",
        status,
        "The sheets, who is to post, and by when.",
        "table",
        after_end=True,
    ),
    Command(
        "history [N]",
        r"history(?:\s+(?:round\s+)?(\d{1,6}))?",
        history,
        "The latest rounds in brief, or one in full.",
        "table",
        after_end=True,
    ),
    Command(
        "preview", "preview", preview, "Your orders as they stand, and the sheet they lead to."
    ),
)
