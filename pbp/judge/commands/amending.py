"""The command that gives a game under way a new rulebook."""

from collections.abc import Mapping

from ... import rulebooks, rulesets
from ...errors import Refusal
from ...rulesets import AnyRules
from ..messages import Acknowledgement, Bundle, Message, Notice, ToEveryone, send
from ..messages.message import Confirmation, Part
from ..model import options, readers, rounds
from ..model.game import LoadedGame
from ..model.status import GameStatus
from ..seats import requirements
from .announcing import log
from .call import COMMAND_STEPS, Call, Command, Who

_MOST_TOLD = 40


def amend(call: Call, confirmed: str | None) -> Message:
    """Says what the attached rulebook changes, and has it apply from the next round.

    If that would take something away for good, give a secret away or undo a `!set`, it asks first.
    """
    game, coming = call.game, options.coming_rules(call.game)
    old = rulebooks.of(coming)
    if not old:
        raise Refusal(f'{game.rules.title} has no rulebook file. "!set" changes its options.')
    if not call.files:
        raise Refusal(_how_to_attach(call))
    call.charge(COMMAND_STEPS // 2)
    rules = _read(game, call, old)
    new = rulebooks.of(rules)
    assert new, "a game never changes its ruleset"
    if rules.options == coming.options:
        raise Refusal("That is the rulebook that the game has already, so nothing has changed.")
    changes = changes_in_words(coming, rules)
    number = game.released_state.round + 1
    losses = _losses(game, new)
    undone = options.settings_undone(game, rules)
    if (losses or undone) and not confirmed:
        preview = Notice(
            f"Nothing has changed yet. From round {number}, the new rulebook would change this:",
            changes,
            *(["This could not be taken back:", losses] if losses else []),
            *_about_settings(undone),
            *rules.remarks(),
        )
        command = "amend confirm FILE" if call.by_host else "amend confirm"
        return Bundle(preview, Confirmation("Shall I amend it?", command, call.files))
    by_hand = [option for option in options.set_by_hand(game) if option not in undone]
    return Bundle(_apply(call, rules, by_hand, number, changes), Acknowledgement(*rules.remarks()))


def changes_in_words(old: AnyRules, new: AnyRules) -> list[str]:
    """What the players are told of a change to a rulebook. Nothing, for other rules."""
    old_book, new_book = rulebooks.of(old), rulebooks.of(new)
    if not old_book or not new_book:
        return []
    return _first(new_book.differences_from(old_book) or ["Only its wording changes, and no sum."])


def _about_settings(undone: Mapping[str, str]) -> list[Part]:
    if not undone:
        return []
    return [
        "Your file does not have what was set by command, so it would undo this:",
        _first([f"!set {option} {value[:200]}" for option, value in undone.items()]),
        'To keep that, write it into the file and send "!amend" again.',
    ]


def check_a_setting(game: LoadedGame, rules: AnyRules) -> None:
    """Raises a Refusal unless `!set` may change a rulebook so. Other rules are let be."""
    new, coming = rulebooks.of(rules), rulebooks.of(options.coming_rules(game))
    if not new or not coming:
        return
    _check(game, rules)
    agreed = _losses(game, coming)
    if losses := [one for one in _losses(game, new) if one not in agreed]:
        raise Refusal(f'{" ".join(losses)} For that, send me "!amend" with the new rulebook.')


def _losses(game: LoadedGame, new: rulebooks.Rulebook) -> list[str]:
    """What new rules would do for good. Under review, the sheets still follow the closed round."""
    closed = game.last_closed() if game.status is GameStatus.REVIEW else None
    present = rulebooks.of(game.rules_of(closed) if closed else game.rules)
    assert present, "a game never changes its ruleset"
    return _first(new.losses_from(present, game.state))


def _how_to_attach(call: Call) -> str:
    if call.by_host:
        return "Name the new rulebook, as in: amend marches.toml"
    if call.game.has_messages:
        return (
            'Send me "!amend" in a private message, with the whole new rulebook below it in a code '
            "box. A message cannot name a file on the host."
        )
    return (
        'Mail me "!amend" with the new rulebook attached, as a file whose name ends in .toml. '
        "A message cannot name a file on the host."
    )


def _read(game: LoadedGame, call: Call, old: rulebooks.Rulebook) -> AnyRules:
    """The attached rules. Raises a Refusal unless the game can go on under them."""
    try:
        rules = rulebooks.from_files(call.files, old)
        _check(game, rules)
        options.try_out(game, rules)
    except Refusal as refusal:
        raise Refusal(f"The rulebook is as it was.\n{refusal}") from None
    return rules


def _check(game: LoadedGame, rules: AnyRules) -> None:
    """Raises a Refusal unless a new rulebook suits the game's seats and its moderators."""
    with rulesets.refusing():
        rules.check_new_options(game.released_state, game.rules.options)
    readers.require_readable(rules, game.state)
    requirements.check_game_master(game, rules)
    for seat in game.seats.values():
        requirements.check_can_be_told(game, rules, seat, game.state)


def _apply(
    call: Call, rules: AnyRules, by_hand: list[str], number: int, changes: list[str]
) -> Message:
    """Stores the rules for the round of that number, and tells the table."""
    game, deed = call.game, f"has amended the rulebook, from round {number} on."
    if game.status is GameStatus.REVIEW:  # The players hear of it with the results.
        rounds.set_options(game, rules, by_hand)
        return Acknowledgement(log(call, " ".join([deed, *changes])))
    rounds.set_next_options(game, rules, by_hand)
    lead = f"{log(call, deed)} Round {game.round.number} is played under the old rules."
    answered = None if call.by_host else call.caller
    send(ToEveryone(game, but=answered), Notice(lead, changes, title="The rules are amended"))
    return Acknowledgement(lead, changes, "The players have been told.")


def _first(lines: list[str]) -> list[str]:
    more = [f"There are {len(lines) - _MOST_TOLD:,} more."] if lines[_MOST_TOLD:] else []
    return lines[:_MOST_TOLD] + more


AMEND = Command(
    "amend",
    r"amend(?:\s+(confirm)\b)?(?:[\s:,].{0,300}?)?",
    amend,
    "Replace the game's rulebook with the attached file, from the next round.",
    Who.MODERATOR,
    bare=False,
)
