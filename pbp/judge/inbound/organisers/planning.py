"""From an organiser's words to the plan of a game. No word of theirs ever names a file."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from urllib.parse import urlsplit

from pydantic import ValidationError

from .... import rulebooks, rulesets
from ....config import Organiser
from ....errors import Refusal, explain
from ....reading.new_games import LAST_THREAD, Wanted, read_wanted
from ....rulesets import AnyRules
from ....store.models import Game
from ...model import options
from ...model.context import Context
from ...model.game import LIVE, find_game
from ...model.proposals import Request
from ...model.settings import Settings
from ...seats import starting
from .seating import seats_wanted

MOST_OPTIONS = 10
_LONGEST_NAME = 30
"""Leaves room in a private message's subject."""
_OPTION = (
    re.compile(r"(?:set )?(?P<name>[\w .-]+?)(?: ?[=:] ?| to | of | is | )(?P<value>[\w.,-]+)"),
    re.compile(r"(?:.* )?(?P<value>\d+) (?P<name>[a-z_ ]+?)(?: long| in all| total)?"),
)
_POST = re.compile(r"[?&;](?:p|pid|msg)=\d|[/?]posts/\d")
_ROUNDS = ("rounds", "round_limit")


@dataclass(frozen=True)
class Planned:
    plan: starting.Plan
    unread: list[str]
    """The phrases that were not understood, each with the reason if there is one."""


def plan_of(context: Context, organiser: Organiser, request: Request) -> Planned:
    """Raises a Refusal, which says what the request lacks."""
    _check_may_start(context, organiser)
    wanted = read_wanted(request.texts, _rulesets_by_what_they_are_called())
    rules, unread = _with_options(_rules(wanted, request, organiser), wanted)
    if wanted.thread == LAST_THREAD:
        own_games = Game.select(Game.thread).where(Game.organiser == organiser.key)
        wanted.thread = own_games.order_by(Game.id.desc()).scalar() or ""
    _check_thread(context, organiser, wanted.thread)
    try:
        settings = Settings.model_validate(wanted.settings)
    except ValidationError as error:
        raise Refusal(f"Mend the setting {explain(error)}") from None
    own = [organiser.contact]
    if wanted.own_account and not organiser.board:
        own.append(wanted.own_account)
    plan = starting.Plan(
        _as_a_name(wanted.name) or _free_name(rules),
        rules,
        seats_wanted(context, organiser, wanted, rules, own),
        moderator=own,
        thread=wanted.thread or None,
        settings=settings,
        organiser=organiser.key,
    )
    unread += [f'{who} as a moderator: "!moderator add" does that' for who in wanted.co_moderators]
    return Planned(plan, unread)


def _check_may_start(context: Context, organiser: Organiser) -> None:
    most = context.config.games_per_organiser
    own = [game.name for game in Game.select().where(LIVE, Game.organiser == organiser.key)]
    if len(own) >= most:
        raise Refusal(
            f"An organiser can run {most} at a time, and you run {', '.join(own)}. "
            'End one with "!end", or ask the host to raise games_per_organiser.'
        )


def _check_thread(context: Context, organiser: Organiser, thread: str) -> None:
    config = context.config
    if not thread and organiser.board:
        raise Refusal("Which thread is it in? Start one on the board, and send me its address.")
    if not thread:
        return
    boards = [organiser.board] if organiser.board else list(config.forums)
    if not boards:
        raise Refusal('I am on no board, so games go by mail. Write "!new" again without a thread.')
    if _board_of(context, thread) not in boards:
        homes = " or ".join(config.forums[board].url for board in boards)
        raise Refusal(f"The thread must be on {homes}, and {thread[:200]} is not.")
    # Only a topic's own address shows whether another game is running in it.
    address = urlsplit(thread)
    is_a_post = _POST.search(thread) and starting.topic_of(thread) == thread
    if is_a_post or not re.search(r"\d", address.path + address.query):
        raise Refusal(
            "That is not the address of a thread. Open the thread from its forum's list, and send "
            "me the address that your browser then shows."
        )


def _board_of(context: Context, thread: str) -> str | None:
    try:
        return starting.board_of(context.config, thread)
    except (Refusal, ValueError):
        return None


def _rulesets_by_what_they_are_called() -> dict[str, str]:
    called = {name: name for name in rulebooks.ruleset().starters()}
    for name in rulesets.names():
        called[name] = name
        with suppress(Refusal):  # One that does not load is named when it is asked for.
            called[getattr(rulesets.find(name), "title", name).lower()] = name
    return called | {words.replace("-", " "): name for words, name in called.items()}


def _rules(wanted: Wanted, request: Request, organiser: Organiser) -> AnyRules:
    starters = rulebooks.ruleset().starters()
    if request.files:
        try:
            return rulebooks.from_files(request.files)
        except Refusal as refusal:
            raise Refusal(f"{refusal}\nMend the rulebook, and send me all of it again.") from None
    if wanted.rules in rulesets.names():
        return rulesets.installed(wanted.rules)
    if wanted.rules:
        file = f"{wanted.rules}{rulebooks.SUFFIX}"
        return rulebooks.from_files({file: starters[wanted.rules].encode()})
    how = "paste its rulebook into a code box" if organiser.board else "attach its rulebook"
    raise Refusal(
        f"Which rules is it played by? I have {', '.join(rulesets.names())}, and the starter "
        f"rulebooks {', '.join(starters)}. For a game of your own, {how}."
    )


def _with_options(rules: AnyRules, wanted: Wanted) -> tuple[AnyRules, list[str]]:
    """The rules under the preset and the options that were named; and what was not understood."""
    unread, known = dict.fromkeys(wanted.unread, ""), set(rules.options.model_dump())
    preset = None
    values: dict[str, tuple[str, str]] = {}
    for phrase in dict.fromkeys(reversed(wanted.rest)):  # The last word on each stands.
        if named := [
            word for word in re.findall(r"[\w-]+", phrase.lower()) if word in rules.presets
        ]:
            preset = preset or named[0]
            unread.pop(phrase, None)
        elif (found := _option_in(known, phrase.lower())) and len(values) < MOST_OPTIONS:
            values.setdefault(found[0], (found[1], phrase))
            unread.pop(phrase, None)
    if preset:
        rules = rulesets.configured(rules, preset)
    for name, (value, phrase) in values.items():
        try:
            rules = options.changed(rules, name, value)[1]
        except Refusal as refusal:
            unread[phrase] = f": {refusal}"
    return rules, [f'"{phrase[:200]}"{why}' for phrase, why in unread.items()]


def _option_in(known: set[str], phrase: str) -> tuple[str, str] | None:
    """The option that a phrase such as "peace_rounds 9" or "10 rounds" sets, and its value."""
    for found in filter(None, (pattern.fullmatch(phrase[:200]) for pattern in _OPTION)):
        name = found["name"].strip().replace(" ", "_")
        if name in ("rounds", "turns"):
            name = next((one for one in _ROUNDS if one in known), name)
        if name.partition(".")[0] in known:
            return name, found["value"]
    return None


def _as_a_name(words: str) -> str:
    return "-".join(re.findall(r"\w+", words.lower().replace("'", "")))[:_LONGEST_NAME].strip("-")


def _free_name(rules: AnyRules) -> str:
    name = _as_a_name(rules.title) or "game"
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(one for one in names if not find_game(one))
