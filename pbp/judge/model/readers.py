"""Reading text under a seat's grammar. It is the one part of the model that runs the reader."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ... import rulebooks
from ...api import Change, Order, State
from ...errors import Refusal
from ...reading import END_OF_CASES as END_OF_CASES
from ...reading import (
    HOW_TO_WRITE,
    Inquiry,
    Keys,
    Mentioned,
    NotAChange,
    Problem,
    Reader,
    Subject,
    Table,
    mentioned,
    misread_orders,
    read_changes,
    read_orders,
    read_post,
    read_preference,
    read_rulings,
    refers_to,
    short_names,
    stems,
    told_changes,
)
from ...reading import Preference as Preference
from ...reading import without_closing as without_closing
from ...reading import words_below_release as words_below_release
from ...resolution import Resolution, Ruling
from ...rulesets import AnyRules
from ...store.models import Seat
from .docket import Draft, DraftLine, check_length
from .game import LoadedGame
from .names import with_former_names
from .seat_words import seat_words
from .secrecy import OUT_OF_SIGHT, may_change

_LONGEST_NAME = 3
"""In words."""


def reader_for(game: LoadedGame, writer: Seat | None) -> Reader:
    """The reader of a person's posts. Whoever holds no seat is read as the first, from outside."""
    state = game.released_state
    viewer = writer.name if writer and not writer.moderator else None
    seat = viewer or state.seats[0]
    grammar = game.rules.grammar(game.rules.view(state, viewer), seat)
    if former := game.renames.former_names():
        grammar = with_former_names(grammar, tuple(former.items()))
    has_asides = viewer and game.keeps_secrets and game.shows_stories
    names = tuple(game.spellings.items()) if has_asides else ()
    return Reader(grammar, seat, state.seats, state.round, game.settings.prose, names)


def require_readable(rules: AnyRules, state: State) -> None:
    """Raises a Refusal if a rulebook's names, or those of its seats, spoil some order."""
    if not rulebooks.of(rules):
        return
    for seat in dict.fromkeys([state.seats[0], state.seats[-1]]):  # None can name itself.
        reader = Reader(rules.grammar(rules.view(state, seat), seat), seat, state.seats)
        if misread := misread_orders(reader):
            raise Refusal(f"{' '.join(misread)} Choose another name.")


def listed_orders(game: LoadedGame, seat: Seat, text: str) -> tuple[list[Order], list[Problem]]:
    """Reads the orders in a command, where nobody can be asked about them."""
    return read_orders(reader_for(game, seat), [text])


def spelt_for_the_public(game: LoadedGame, seat: Seat, orders: Sequence[Order]) -> set[str]:
    """The texts of those of a seat's orders that read the same to someone who knows no secret."""
    state = game.state
    grammar = game.rules.grammar(game.rules.view(state, None), seat.name)
    reader, texts = Reader(grammar, seat.name, state.seats, state.round), {o.text for o in orders}
    return {text for text in texts if [o.text for o in read_orders(reader, [text])[0]] == [text]}


def inquiry_in(game: LoadedGame, asker: Seat | None, text: str) -> Inquiry:
    """Words that are known to be for the judge, as a question. A bare name asks what it means."""
    found = read_post(reader_for(game, asker), text).inquiries
    if not found or (found[0].subject is Subject.OTHER and len(text.split()) <= _LONGEST_NAME):
        return Inquiry(text, Subject.MEANING)
    return replace(found[0], text=text)


def names_in(
    text: str, names: Mapping[str, Sequence[str]] | Sequence[str], loosely: bool = True
) -> Mentioned:
    return mentioned(text, names, loosely)


def named_among(game: LoadedGame, seat: Seat, text: str, orders: Sequence[Order]) -> list[Order]:
    """The orders that words such as "the huts" point at."""
    reader = reader_for(game, seat)
    return [order for order in orders if refers_to(reader, text, order)]


def stems_in(text: str) -> frozenset[str]:
    return stems(text)


def traits_in(game: LoadedGame, seat: Seat | None, text: str) -> dict[str, str]:
    return read_post(reader_for(game, seat), text).traits


def preference_in(game: LoadedGame, words: str) -> Preference:
    """The seats that the words after "join" ask for."""
    return read_preference(words, seat_words(game))


def standing_orders(game: LoadedGame, seat: Seat) -> tuple[list[Order], list[str]]:
    """The seat's standing orders that can be given in the open round, and those that cannot.

    One that now reads as some other order cannot: the player never gave that one.
    """
    if not seat.standing:
        return [], []
    reader, valid, lapsed = reader_for(game, seat), [], []
    for text in seat.standing:
        orders, _ = read_orders(reader, [text])
        if [order.text for order in orders] == [text]:
            valid += orders
        else:
            lapsed.append(text)
    return valid, lapsed


def seats_by_any_name(game: LoadedGame) -> dict[str, str]:
    """Each seat by all that a game master may call it, in lower case."""
    return _table(game, has_cases=False).by_any_name


def changes_in(game: LoadedGame, seat: str, text: str) -> list[Change]:
    """The changes in an `!adjust`. Raises a Refusal if some part is none."""
    keys = _keys(game, [seat])
    try:
        return read_changes(text, keys, signs_optional=True)
    except NotAChange:
        known = ", ".join(dict.fromkeys(keys.spellings.values()))
        raise Refusal(f"{HOW_TO_WRITE}, with a key from: {known}.") from None


def drafts_in(
    game: LoadedGame, author: Seat, text: str, has_cases: bool
) -> tuple[list[Draft], str]:
    """The rulings in a game master's text, and any remark to the judge ahead of them.

    Raises a Refusal if the text is too long.
    """
    check_length(len(text))
    table = _table(game, has_cases)
    drafts, remark = [], ""
    for part in read_rulings(text, table):
        remark = remark or part.remark
        lines = [
            DraftLine(text=x.text, seats=x.seats, changes=x.changes, aside=x.aside, fault=x.fault)
            for x in part.lines
        ]
        if part.text or lines:
            lines = [_allowed(game, author, line) for line in lines]
            drafts.append(Draft(case=part.case, text=part.text, lines=lines))
    return drafts, remark


def changes_only_told(game: LoadedGame, result: Resolution) -> list[str]:
    """The lines that would make what the rulings tell of, and the round has not done."""
    table = _table(game, has_cases=True)
    lines = []
    for ruling in result.rulings:
        own = [result.cases[ruling.case - 1].seat] if ruling.case else []
        told = list(told_changes(table, ruling.text, own))
        for aside in ruling.asides:
            told += told_changes(table, aside.text, [aside.seat])
        for seat, change in dict.fromkeys(told):
            if _is_made(result, ruling, seat, change) or _is_booked(result, ruling, seat, change):
                continue
            lines.append(f"{seat}: {change}")
    return list(dict.fromkeys(lines))


def _is_made(result: Resolution, ruling: Ruling, seat: str, told: Change) -> bool:
    """Whether some ruling moves that number the same way, or sets it.

    One on another case counts only if it makes the very change that is told.
    """
    for other in result.rulings:
        is_apart = ruling.case and other.case and ruling.case != other.case
        for change in (one.change for one in other.changes if one.seat == seat):
            is_alike = change.key == told.key and change.sign in (told.sign, "=")
            if change == told or (is_alike and not is_apart):
                return True
    return False


def _is_booked(result: Resolution, ruling: Ruling, seat: str, told: Change) -> bool:
    """Whether the round has made the change already. What another order cost does not count."""
    own = result.cases[ruling.case - 1] if ruling.case else None
    lines = (None, own.line) if own and own.seat == seat else (None,)
    change = (seat, told.key, int(f"{told.sign}{told.value}"))
    return any((e.seat, e.key, e.amount) == change and e.line in lines for e in result.ledger)


def _allowed(game: LoadedGame, author: Seat, line: DraftLine) -> DraftLine:
    """The line, at fault if it cannot be told in private, or its author cannot see its field."""
    for name in line.seats:
        if line.aside and game.seats[name].account and not game.reaches(game.seats[name]):
            return line.but(fault=f"{name} has no mail address, so I cannot say that in private.")
    if not may_change(game, author, line.seats, [change.key for change in line.changes]):
        return line.but(changes=[], fault=OUT_OF_SIGHT)
    return line


def _table(game: LoadedGame, has_cases: bool) -> Table:
    everyone = game.seats_in_play
    keys = _keys(game, everyone)
    accounts = [(seat.account, name) for name, seat in game.seats.items() if seat.account]
    short = short_names(game.spellings, accounts, keys)
    return Table(game.spellings, everyone, keys, has_cases, short)


def _keys(game: LoadedGame, seats: Sequence[str]) -> Keys:
    """The seats' fields, which go by their keys and by what the sheet calls them."""
    rules, state = game.rules, game.state
    keys = {key: key for seat in seats for key in rules.editable_fields(state, seat)}
    meters = rules.grammar(rules.view(state, seats[0]), seats[0]).meters
    labels = {name.lower(): m.key for m in meters for name in (m.label, *m.aliases)}
    return Keys({name: key for name, key in labels.items() if key in keys} | keys)
