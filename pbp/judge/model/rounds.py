"""A round's life: opened, edited, closed and perhaps undone. Only this module writes its status."""

import secrets
from collections.abc import Sequence

from ...api import State
from ...errors import Refusal
from ...fair_dice import deal_dice
from ...resolution import Resolution, TableRoll
from ...rulesets import AnyRules
from ...store import inbox
from ...store.models import ForumPost, Game, Post, Round, ThreadReply
from .context import Context
from .game import LoadedGame
from .history import (
    RESOLUTION,
    Description,
    Edit,
    Edits,
    Log,
    LogEntry,
    Renaming,
    RoundOptions,
    Seating,
    TableRolls,
    Upgrade,
    commitment,
    edited,
    edits_of,
    log_of,
    rules_of,
    stored_state,
    table_rolls_of,
)
from .status import GameStatus, RoundStatus


def open_next(
    game: LoadedGame, state: State, options: str | None = None, game_secret: str | None = None
) -> None:
    """Opens a round that starts from `state`, with a new secret.

    `options` and `game_secret` are given if they are not those that the game began with.
    """
    secret = game.context.entropy(32).hex()
    game.state, game.turns, game.rules = state, {}, rules_of(game.row, options)
    game.round = Round.create(
        game_id=game.row.id,
        number=state.round,
        status=RoundStatus.OPEN,
        secret=secret,
        commitment=commitment(secret),
        rules_version=game.rules.version,
        state=state.model_dump_json(),
        options=options,
        game_secret=game_secret,
        mark=secrets.token_hex(5),
        opened_at=game.now,
        deadline=game.settings.next_deadline(game.now),
        deadline_set_at=game.now,
    )
    game.row.round_id, game.row.wake_at = game.round.id, game.now
    game.row.save()


def edit(game: LoadedGame, change: Edit) -> None:
    """Changes the open round's state, and notes the change so that `verify` can repeat it."""
    round, entries = game.round, edits_of(game.round)
    game.state = edited(game.rules, game.state, change)
    if round.rules_version != game.rules.version and not isinstance(change, Upgrade):
        entries.append(Upgrade())
    round.state, round.rules_version = game.state.model_dump_json(), game.rules.version
    round.number = game.state.round  # An edit may make the last choice of a set-up round.
    round.edits = Edits(entries=[*entries, change]).dump()
    round.save()
    game.wake()


def take_back_descriptions(game: LoadedGame, seat: str) -> dict[str, str]:
    """Removes what players have written of a seat before the first round closed, and returns it."""
    entries = edits_of(game.round)
    own = [one for one in entries if isinstance(one, Description) and one.seat == seat]
    if not own or game.last_closed() or any(isinstance(one, Upgrade) for one in entries):
        return {}
    kept = [one for one in entries if one not in own]
    dice = deal_dice(bytes.fromhex(game.row.secret)) if game.keeps_secrets else None
    try:
        state = game.setup.first_state(game.rules, dice)
        for change in kept:
            state = edited(game.rules, state, change)
    except Refusal:  # A later edit builds on them.
        return {}
    if state.round != game.state.round:  # They ended a set-up round.
        return {}
    game.state, game.round.state = state, state.model_dump_json()
    game.round.edits = Edits(entries=kept).dump()
    game.round.save()
    return {key: value for one in own for key, value in one.fields.items()}


def log(game: LoadedGame, text: str, outage: bool = False) -> None:
    """Adds to the open round's log."""
    _log(game.round, LogEntry(at=game.now, text=text, outage=outage))
    game.round.save()


def close(game: LoadedGame, resolution: Resolution, after: State) -> None:
    """Records how the open round was played, and opens the next."""
    if game.round.rules_version != game.rules.version:
        edit(game, Upgrade())
    resolution.table_rolls = table_rolls_of(game.round)
    game.round.closed_at, game.round.result = game.now, RESOLUTION.dump_json(resolution).decode()
    _move(game.round, RoundStatus.OPEN, RoundStatus.CLOSED)
    open_next(game, after, game.round.next_options or game.round.options, game.round.game_secret)


def rule(game: LoadedGame, closed: Round, resolution: Resolution, after: State) -> None:
    """Records the rulings on a round under review, and the state that they leave."""
    for change in edits_of(game.round):
        after = edited(game.rules, after, change)
    closed.result = RESOLUTION.dump_json(resolution).decode()
    closed.save()
    game.state = after
    game.round.state, game.round.number = after.model_dump_json(), after.round
    game.round.save()


def set_next_options(game: LoadedGame, rules: AnyRules, by_hand: Sequence[str]) -> None:
    """Has the rounds after the open one played under these rules' options."""
    game.round.next_options = RoundOptions.of(rules, by_hand).dump()
    game.round.save()


def set_options(game: LoadedGame, rules: AnyRules, by_hand: Sequence[str]) -> None:
    """Has the open round played under these rules' options. Its players have yet to hear of it."""
    assert game.status is GameStatus.REVIEW, "orders may have been given under the old options"
    game.round.options, game.round.next_options = RoundOptions.of(rules, by_hand).dump(), None
    game.round.save()
    game.rules = game.rules_of(game.round)


def add_table_roll(game: LoadedGame, roll: TableRoll) -> None:
    game.round.table_rolls = TableRolls(entries=[*table_rolls_of(game.round), roll]).dump()
    game.round.save()


def undo(game: LoadedGame, undone: Round, why: str) -> None:
    """Opens the last closed round again, as a new round with the same posts.

    A seat's new holder gets none of the last one's. New seats and names stay.
    """
    lasting = [one for one in edits_of(game.round) if isinstance(one, Seating | Renaming)]
    game_secret = game.round.game_secret
    if game.status is GameStatus.OVER and game.keeps_secrets:  # The last report has revealed it.
        game_secret = game.context.entropy(32).hex()
    newcomers = [name for name, turn in game.turns.items() if turn.row.handed_over]
    _move(game.round, RoundStatus.OPEN, RoundStatus.VOID)
    _log(undone, LogEntry(at=game.now, text=why))
    _move(undone, RoundStatus.CLOSED, RoundStatus.UNDONE)
    state = stored_state(game.rules, undone.state, undone.rules_version)
    open_next(game, state, undone.options, game_secret)
    game.round.edits, game.round.first_post = undone.edits, undone.first_post
    game.round.next_options = undone.next_options
    game.round.save()
    if undone.rules_version != game.rules.version:
        edit(game, Upgrade())
    for change in lasting:
        edit(game, change)
    if lasting:
        game.renames = game.renames.back_to(game.round.number)
        game.row.renames = game.renames.dump()
        game.row.save()
    posts = Post.select().where(Post.round_id == undone.id, Post.seat.not_in(newcomers))
    for post in list(posts.order_by(Post.id)):
        Post.create(**{**post.__data__, "id": None, "round_id": game.round.id})
    ForumPost.update(round_id=game.round.id).where(
        ForumPost.game_id == game.row.id, ForumPost.round_id == undone.id
    ).execute()
    inbox.queue_again(game.row, game.round.id, since=undone.closed_at or game.now)
    for seat in game.players_due:
        game.turn(seat).reopen()


def renew_secret(context: Context, row: Game) -> None:
    """Gives a game's open round new secrets, since the players may have been shown the old ones."""
    round = Round.get_by_id(row.round_id)
    round.secret = context.entropy(32).hex()
    round.commitment, round.game_secret = commitment(round.secret), secrets.token_hex(32)
    for roll in table_rolls_of(round):  # They came from the old secret, so none can be checked.
        _log(round, LogEntry(at=context.now, text=f"Before the restore, {roll}"))
    round.table_rolls = ""
    round.save()


def was_undone(game: LoadedGame, number: int) -> bool:
    same = (Round.game_id == game.row.id) & (Round.number == number)
    return Round.select().where(same, Round.status == RoundStatus.UNDONE).exists()


def keep_report(game: LoadedGame, bbcode: str, withheld: bool) -> None:
    """Stores the public post that opens the round."""
    game.round.report, game.round.withheld = bbcode, withheld
    game.round.save()


def withheld(game: LoadedGame) -> list[Round]:
    """The rounds whose opening reports have not been sent, oldest first."""
    unsent = Round.select().where(Round.game_id == game.row.id, Round.withheld)
    return list(unsent.order_by(Round.id))


def stop_withholding(round: Round) -> None:
    round.withheld = False
    round.save()


def place_in_thread(game: LoadedGame, sequence: int) -> None:
    """Notes where in the thread the open round begins."""
    game.round.first_post = sequence
    game.round.save()
    game.wake()


def move_in_thread(game: LoadedGame, round: Round, sequence: int | None) -> None:
    """Corrects where any round begins. None if its report is not in the thread after all."""
    row = game.round if round.id == game.round.id else round
    row.first_post = sequence
    row.save()


def leave_thread(game: LoadedGame) -> None:
    """Forgets every place in the game's thread. The open round gets a new opening post."""
    Round.update(first_post=None).where(Round.game_id == game.row.id).execute()
    ThreadReply.delete().where(
        ThreadReply.game_id == game.row.id, ThreadReply.mark.is_null(False)
    ).execute()
    # Or a post of the new thread that has the same number would pass for an edit.
    Post.update(source=Post.source.concat(" in the last thread")).where(
        Post.round_id == game.round.id, ~Post.sealed
    ).execute()
    game.round.first_post, game.round.mark = None, secrets.token_hex(5)
    game.round.save()
    game.turns = game.turns_of(game.round)


def _log(round: Round, entry: LogEntry) -> None:
    round.log = Log(entries=[*log_of(round), entry]).dump()


def _move(round: Round, origin: RoundStatus, target: RoundStatus) -> None:
    assert round.status == origin, f"a round that is {round.status} cannot become {target}"
    round.status = target
    round.save()
