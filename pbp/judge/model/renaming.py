"""Carrying a seat's new name through all that the judge has stored for the open round."""

import json
from collections.abc import Iterable
from typing import Any

from ...api import Grammar, Order
from ...api.renaming import renamed
from ...store.models import Post, ReplyKey, Round, Seat, ThreadReply, Turn
from . import readers, rounds
from .game import LoadedGame
from .history import Renaming
from .names import Rename
from .turns import LoadedTurn


def rename(game: LoadedGame, old: str, new: str) -> None:
    """Renames a seat. Orders that name it, whether they stand or are asked about, follow."""
    change = Rename(old=old, new=new, round=game.round.number)
    standing = {seat.id: readers.standing_orders(game, seat)[0] for seat in game.seats.values()}
    rounds.edit(game, Renaming(seat=old, name=new))
    game.renames = game.renames.but(entries=[*game.renames.entries, change])
    game.row.renames = game.renames.dump()
    game.row.save()
    _rename_rows(game, old, new)
    for seat in game.people:
        if seat.name == old and not seat.moderator:
            seat.name = new
        if orders := standing.get(seat.id):
            grammar = _grammar(game, game.round, seat.name)
            seat.standing = renamed(seat.standing, _spellings(orders, change, grammar))
        seat.save()
    # An undo would bring back the posts of the round before.
    for round in filter(None, [game.round, game.last_closed()]):
        _respell(game, round, change)
    game.turns = game.turns_of(game.round)


def _rename_rows(game: LoadedGame, old: str, new: str) -> None:
    own_rounds = Round.select(Round.id).where(Round.game_id == game.row.id)
    Seat.update(name=new).where(Seat.game_id == game.row.id, Seat.name == old).execute()
    Turn.update(seat=new).where(Turn.round_id.in_(own_rounds), Turn.seat == old).execute()
    Post.update(seat=new).where(Post.round_id.in_(own_rounds), Post.seat == old).execute()
    ThreadReply.update(seat=new).where(
        ThreadReply.game_id == game.row.id, ThreadReply.seat == old
    ).execute()


def _grammar(game: LoadedGame, round: Round, seat: str) -> Grammar:
    rules = game.rules_of(round)
    return rules.grammar(rules.view(game.state_of(round), seat), seat)


def _respell(game: LoadedGame, round: Round, change: Rename) -> None:
    """Rewrites a round's posts, and the questions that know their orders by their spelling."""
    spellings: dict[str, str] = {}
    for seat, turn in game.turns_of(round).items():
        if seat not in game.state_of(round).seats:
            continue
        grammar = _grammar(game, round, seat)
        own = _spellings(_orders_in(turn), change, grammar)
        for post in turn.posts:
            post.contents = _respelt(post.contents, own, change, grammar)
            post.save()
        turn.row.held = turn.row.held and _respelt(turn.row.held, own, change, grammar)
        turn.row.told = turn.row.told and _respelt(turn.row.told, own, change, grammar)
        turn.row.save()
        spellings |= own
    for table in (ReplyKey, ThreadReply):
        for row in table.select().where(table.round_id == round.id, table.asks.is_null(False)):
            row.asks = json.dumps(renamed(json.loads(row.asks or "null"), spellings))
            row.save()


def _orders_in(turn: LoadedTurn) -> list[Order]:
    """Every order that is stored for a turn, whatever has become of it."""
    posts = [*map(turn.contents_of, turn.posts), *([turn.held.contents] if turn.held else [])]
    lines = [line for post in posts for line in post.lines]
    lines += [line for dropped in turn.dropped for line in dropped]
    orders = [order for line in lines for order in (line.order, line.offer) if order]
    return orders + (turn.advised or [])


def _spellings(orders: Iterable[Order], change: Rename, grammar: Grammar) -> dict[str, str]:
    return {order.text: change.of_order(order, grammar).text for order in orders}


def _respelt(record: str, spellings: dict[str, str], change: Rename, grammar: Grammar) -> str:
    """A stored record, with the new name in its orders and its cancellations."""

    def respell(table: dict[str, Any]) -> dict[str, Any]:
        if "verb" in table and isinstance(table.get("args"), dict):
            table["args"] = change.of_values(table["verb"], table["args"], grammar)
        return table

    return json.dumps(renamed(json.loads(record, object_hook=respell), spellings))
