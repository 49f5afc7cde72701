"""Carrying a seat's new name through all that the judge has stored for the open round."""

import json
from collections.abc import Iterable, Iterator

from ...api import Order
from ...api.renaming import renamed
from ...store.models import Post, ReplyKey, Round, Seat, ThreadReply, Turn
from . import readers, rounds
from .contents import Contents
from .game import LoadedGame
from .history import Renaming
from .names import Rename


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
        spellings = _spellings(standing.get(seat.id, []), change)
        seat.standing = renamed(seat.standing, spellings)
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


def _respell(game: LoadedGame, round: Round, change: Rename) -> None:
    """Rewrites a round's posts, and the questions that know their orders by their spelling."""
    turns = list(game.turns_of(round).values())
    orders: list[Order] = []
    for turn in turns:
        held = [turn.held.contents] if turn.held else []
        for contents in [*map(turn.contents_of, turn.posts), *held]:
            orders += _orders_in(contents)
        orders += [line.order for lines in turn.dropped for line in lines if line.order]
        orders += turn.advised or []
    names = _spellings(orders, change)
    for turn in turns:
        for post in turn.posts:
            post.contents = _respelt(post.contents, names, change)
            post.save()
        turn.row.held = turn.row.held and _respelt(turn.row.held, names, change)
        turn.row.told = turn.row.told and _respelt(turn.row.told, names, change)
        turn.row.save()
    for table in (ReplyKey, ThreadReply):
        for row in table.select().where(table.round_id == round.id, table.asks.is_null(False)):
            row.asks = row.asks and _respelt(row.asks, names, change)
            row.save()


def _orders_in(contents: Contents) -> Iterator[Order]:
    for line in contents.lines:
        yield from filter(None, [line.order, line.offer])


def _spellings(orders: Iterable[Order], change: Rename) -> dict[str, str]:
    return {order.text: change.of_order(order).text for order in orders}


def _respelt(record: str, spellings: dict[str, str], change: Rename) -> str:
    """A stored record, with new spellings of orders, and the new name among their values."""
    names = {change.old.lower(): change.new.lower(), change.old: change.new}

    def respell(table: dict[str, object]) -> dict[str, object]:
        if isinstance(values := table.get("args"), dict):
            table["args"] = {slot: renamed(value, names) for slot, value in values.items()}
        return table

    return json.dumps(renamed(json.loads(record, object_hook=respell), spellings))
