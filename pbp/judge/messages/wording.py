"""Sentences that several messages share."""

from collections.abc import Mapping, Sequence

from ...reading.result import Problem, excerpt
from ...store.models import Seat
from ..model.contents import Contents, Line, Verdict
from ..model.game import Barred, LoadedGame
from ..model.readers import standing_orders
from ..model.secrecy import answers_in_private
from ..model.status import GameStatus

NO_ROUND_TO_RULE_ON = (
    'No round awaits your ruling, so I have passed no words on. "!press SEAT: TEXT" writes to one '
    'player, and "!press all: TEXT" to all. "!adjust" changes a sheet, and after "!set review on" '
    "you can narrate every round."
)
BARRED = {
    Barred.OVER: "The game is over.",
    Barred.GATHERING: "The game has not begun: seats are still open.",
    Barred.REVIEW: "The round is closed, and the moderator has yet to release its results.",
    Barred.NO_SEAT: (
        NO_ROUND_TO_RULE_ON
        + ' You hold no seat, but "!order for SEAT: ..." acts for a player. '
        + '"!set" changes a rule or the thread, and "!help" lists all your commands.'
    ),
    Barred.NOT_DUE: "{seat} has no orders to give in round {round}.",
    Barred.NOT_SEALED: (
        "In this game orders are sealed: please send them {privately}. Anyone can read your post, "
        "so you may want to edit them out."
    ),
    Barred.ROUND_CLOSED: "You edited a post of a round that has closed. Please make a new post.",
}
_RECOUNT = "in place of any earlier order for the same"


def takes_accounts(game: LoadedGame) -> bool:
    """Whether someone can play with nothing but an account on the game's board."""
    needs_privacy = game.settings.sealed or game.hides_who_is_due or answers_in_private(game)
    return bool(game.row.thread) and (game.has_messages or not needs_privacy)


def how_to_join(game: LoadedGame) -> str:
    free = [seat.name for seat in game.open_seats]
    words = f"I'll take {free[0]}" if free else "count me in"
    ways = _ways_to_join(game, f'post "{words}" in the thread', "")
    return f"Open to a new player: {', '.join(free)}. To take a seat, {ways}."


def how_to_add_a_seat(game: LoadedGame) -> str:
    ways = _ways_to_join(game, 'post "I\'ll join as NAME" in the thread', " as NAME")
    return f"To join with a seat of your own naming, {ways}."


def how_to_get_in(game: LoadedGame) -> str:
    """Whichever of those two apply, or that neither does."""
    if game.status is GameStatus.OVER:
        return BARRED[Barred.OVER]
    ways = [how_to_join(game)] if game.open_seats else []
    if game.rules.takes_newcomers(game.state):
        ways.append(how_to_add_a_seat(game))
    return " ".join(ways) or "No seat is open. If one comes free, I will say so in the thread."


def _ways_to_join(game: LoadedGame, in_the_thread: str, naming: str) -> str:
    ways = [in_the_thread] if takes_accounts(game) else []
    if mail := game.context.config.mail:
        ways.append(f'mail "join {game.name}{naming}" to {mail.address}')
    return " or ".join(ways) or "ask the moderator"


def seat_on_offer(game: LoadedGame, seat: Seat) -> str:
    return f"{seat.name} has missed {seat.missed} turns. {how_to_join(game)}"


def why_barred(game: LoadedGame, seat: Seat, barred: Barred) -> str:
    if barred is Barred.NO_SEAT and (played := [one.name for one in game.seats_of(seat)]):
        return (
            f"You wrote as the moderator. To give orders for {' or '.join(played)}, "
            "reply to a report or a receipt that I sent for that seat."
        )
    return BARRED[barred].format(seat=seat.name, round=game.state.round, privately=game.privately)


def with_full_stop(text: str) -> str:
    """Ends a sentence whose last words are a player's, and may have ended it already."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def with_new_dice(game: LoadedGame) -> str:
    """The end of a sentence on a round that begins anew."""
    return ", with new dice" if game.rules.rolls_dice() else ""


def not_orders(problems: Sequence[Problem]) -> str:
    """Why the orders in a command were not taken."""
    return " ".join(map(str, problems[:10])) or "I found no orders."


def lapsed_standing(game: LoadedGame, seat: Seat) -> list[str]:
    """A sentence for each standing order that cannot be given in the open round."""
    _, lapsed = standing_orders(game, seat)
    return [
        f'Your standing order "{text}" cannot be given in round {game.state.round}, and will not '
        'run. To set others, write "!every round: ..." or "!every round: none".'
        for text in lapsed
    ]


def as_problem(line: Line) -> Problem:
    """A line that was refused or left as story, as templates are given it."""
    return Problem(line.text, line.why, line.order.text if line.order else line.hint)


def named(lines: Sequence[Line]) -> list[str]:
    """Each line as its author would know it again."""
    names = []
    for line in lines:
        if line.is_a_mention:
            continue
        if not line.order or line.verdict is Verdict.STORY:
            names.append(str(as_problem(line)))
        elif line.verdict is Verdict.ASKED:
            names.append(f"{line.order} (to be confirmed)")
        elif line.replaces:
            names.append(f"{line.order} (in place of {line.replaces})")
        else:
            names.append(line.order.text)
    return names


def requests_in(contents: Contents) -> list[str]:
    """All that a post would do if it counted."""
    found = [f"{'yes' if contents.answer else 'no'} to: {key}" for key in contents.confirms]
    found += [f"no to: {key}" for key in contents.declines]
    found += named(contents.having(Verdict.TAKEN, Verdict.ASKED))
    taken = contents.having(Verdict.TAKEN)
    for cancel in contents.cancels:
        if cancel.quiet and not cancel.key and any(map(cancel.covers, taken)):
            # As in "make that 3 huts", which is one change and not two.
            recounted = {line.key for line in taken if cancel.covers(line)}
            found = [f"{one} ({_RECOUNT})" if one in recounted else one for one in found]
        elif cancel.text:
            found.append(cancel.text)
    if contents.keeps_both:
        found.append("keep both")
    found += [f'the ruling "{excerpt(text, 300)}"' for text in contents.rulings]
    found += [f"!{command}" for command in contents.commands]
    return found + [f"{key}: {value[:200]}" for key, value in contents.traits.items()]


def noted(traits: Mapping[str, str]) -> str:
    """Confirms a player's description of their seat."""
    shown = (f"{key} {value}" if len(value) < 30 else key for key, value in traits.items())
    return f"Noted: {', '.join(shown)}."
