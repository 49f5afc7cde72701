"""Requests that change orders which stand: "make that 4", "swap the huts for wells"."""

from dataclasses import replace

from ...api import Order
from ...reading import Request, Wish
from ...reading.amendments import amendments
from ...reading.name_lists import with_names_changed, with_rating
from ...reading.references import allows, counted, form_of, number_slot, with_values
from ..model.contents import Verdict
from ..model.orders import Entry
from .drafts import MOST_PROPOSED, NO_SUCH_ORDER, RISKY, Draft, order_of

WHAT_TO_CHANGE = (
    'I cannot tell what you want changed. Write it as in "make that 3", or "cancel" and the order, '
    "or send your whole list again."
)
_MOST_OFFERED = 5
_WHICH = "I cannot tell which order you meant"


def drop(draft: Draft, request: Request) -> bool:
    """Takes back the orders that are named. False if there are none."""
    if request.target and (added := draft.added_by_a_shorthand(request.target)):
        draft.lines = [line for line in draft.lines if line not in added]
        return True
    named = draft.named_by(request)
    for entry in named:
        _withdraw(draft, request, entry)
    return bool(named)


def change(draft: Draft, request: Request) -> bool:
    """Gives an order another number or name. False if there is no order that it could mean."""
    fitting = [entry for entry in _meant(draft, request) if _fits(draft, request, entry)]
    if request.wish is Wish.FEWER:
        whole = [entry for entry in fitting if _number_in(draft, entry) == request.number]
        if whole and (len(fitting) == 1 or request.target):
            _withdraw(draft, request, whole[-1])  # None would be left.
            return True
    changes = [(entry, new) for entry in fitting if (new := _changed(draft, request, entry))]
    if len(fitting) == 1 and not changes:
        draft.refuse(request, f'"{fitting[0].line.key}" cannot be changed to that number.')
    elif len(fitting) == 1:
        entry, new = changes[0]
        draft.replace(entry, draft.line(request, new, _doubt(draft, request, entry, new)))
    elif changes:
        _ask_which(draft, request, changes)
    return bool(changes) or len(fitting) == 1


def change_a_name(draft: Draft, request: Request) -> bool:
    """Swaps, drops or rates one name among those that an order lists. False if it cannot."""
    named = ((entry, _with_a_name_changed(draft, request, entry)) for entry in draft.entries)
    changes = [(entry, new) for entry, new in named if new]
    if len(changes) == 1:
        entry, new = changes[0]
        draft.replace(entry, draft.line(request, new, _doubt(draft, request, entry, new)))
    elif changes:
        _ask_which(draft, request, changes)
    elif request.wish is Wish.SET and request.orders:  # No order rates that name yet.
        draft.give(request, request.orders[0])
        return True
    return bool(changes)


def _with_a_name_changed(draft: Draft, request: Request, entry: Entry) -> Order | None:
    if request.target and request.wish is Wish.SET:
        return with_rating(draft.reader, order_of(entry), request.target, request.number)
    if request.target and request.wish in (Wish.SWAP, Wish.DROP):
        return with_names_changed(draft.reader, order_of(entry), request.target, request.new)
    return None


def do_nothing(draft: Draft, request: Request) -> None:
    """Passes, or asks whether the orders that stand are to go."""
    given = [entry for entry in draft.standing if entry.line.key != "pass"]
    for entry in given[:MOST_PROPOSED]:
        draft.offer_to_withdraw(request, entry)
    if not given:
        for order in request.orders:
            draft.give(request, order)


def swap_some(draft: Draft, request: Request) -> bool:
    """Follows "swap one of the huts for a well". False unless an order has more than so many."""
    some = counted(request.target) if request.wish is Wish.SWAP else None
    if not some:
        return False
    count, things = some
    fewer = replace(request, wish=Wish.FEWER, number=count, target=things)
    named = draft.named_by(fewer)
    numbers = [_number_in(draft, entry) for entry in named]
    if count in numbers or not any(numbers):
        return False
    wanted = request.new if counted(request.new) else f"{count} {request.new}"
    rest = _changed(draft, fewer, named[0]) if len(named) == 1 and numbers[0] else None
    same = with_values(draft.reader, order_of(named[0]), wanted)
    new = [same] if same else list(request.orders)
    if not (rest and new):
        draft.refuse(request, "I cannot tell what the orders should become. Please write them out.")
        return True
    doubt = RISKY if any(map(draft.is_risky, [rest, *new])) else ""
    draft.replace(named[0], draft.line(request, rest, doubt))
    for order in new:
        draft.give(request, order, doubt)
    return True


def swap_for_orders(draft: Draft, request: Request) -> bool:
    """Puts orders of another kind in the place of those named. False if either is lacking."""
    if not (request.orders and request.target and request.sure and drop(draft, request)):
        return False
    for order in request.orders:
        draft.give(request, order, RISKY if draft.is_risky(order) else "")
    return True


def amend(draft: Draft, request: Request, is_taken: bool) -> bool:
    """Gives or offers an order with the values of a loosely worded correction. False if none fits.

    `is_taken` says that the words are an order by themselves, which only a firm correction undoes.
    """
    entries = [entry for entry in draft.entries if draft.is_a_list or entry.line not in draft.lines]
    found = amendments(draft.reader, request.new, [order_of(entry) for entry in entries])
    if request.also_read_as:  # Words that may be an order by themselves must name the old one.
        found = [one for one in found if one.anchors and (one.is_firm or not is_taken)]
    latest = max((entries[one.place].post for one in found), default=0)
    changes = [(entries[one.place], one.new) for one in found if entries[one.place].post == latest]
    if len(changes) == 1:
        entry, new = changes[0]
        is_certain = request.sure and len(found) == 1 and found[0].is_firm
        is_safe = entry.verdict is Verdict.TAKEN and not draft.is_risky(new)
        doubt = "" if is_certain and is_safe else "I took it for a correction"
        draft.replace(entry, draft.line(request, new, doubt))
    elif changes:
        _ask_which(draft, request, changes)
    return bool(changes)


def why_not(draft: Draft, request: Request) -> str:
    """What to say of a correction that found no order to change."""
    if request.place is not None or not request.target:
        if draft.entries:
            return f"{_WHICH}. Please write it out as it should be."
        return "You have no order this round for it to change."
    if draft.named_by(request):
        return "I cannot tell what the order should become. Please write it out."
    return NO_SUCH_ORDER


def _meant(draft: Draft, request: Request) -> list[Entry]:
    """The orders that are named. "That" is among those of the last post that gave any."""
    if request.target or request.place is not None:
        return draft.named_by(request)
    latest = max((entry.post for entry in draft.entries), default=0)
    recent = [entry for entry in draft.entries if entry.post == latest]
    asked = [entry for entry in draft.entries if entry.verdict is Verdict.ASKED]
    if draft.says_yes and any(_fits(draft, request, entry) for entry in asked):
        return asked
    return recent if any(_fits(draft, request, entry) for entry in recent) else draft.entries


def _fits(draft: Draft, request: Request, entry: Entry) -> bool:
    if request.wish is Wish.SWAP:
        return with_values(draft.reader, order_of(entry), request.new) is not None
    if request.wish is Wish.SET:
        return number_slot(draft.reader, order_of(entry)) is not None
    return _number_in(draft, entry) is not None


def _number_in(draft: Draft, entry: Entry) -> int | None:
    """An order's number; None if it has none, or a word such as "max"."""
    slot = number_slot(draft.reader, order_of(entry))
    value = order_of(entry).args[slot.name] if slot else None
    return value if isinstance(value, int) else None


def _changed(draft: Draft, request: Request, entry: Entry) -> Order | None:
    """The order as the request would have it; None if its number would be out of bounds."""
    order, was = order_of(entry), _number_in(draft, entry) or 0
    if request.wish is Wish.SWAP:
        return with_values(draft.reader, order, request.new)
    number = {
        Wish.SET: request.number,
        Wish.MORE: was + request.number,
        Wish.FEWER: was - request.number,
        Wish.DOUBLE: was * 2,
        Wish.HALVE: was // 2,
    }[request.wish]
    form, slot = form_of(draft.reader, order), number_slot(draft.reader, order)
    if not form or not slot or not allows(slot, number):
        return None
    return form.order(order.args | {slot.name: number})


def _doubt(draft: Draft, request: Request, entry: Entry, new: Order) -> str:
    """Why a change to the one order that fits still needs a yes, if it does."""
    is_agreed = entry.verdict is Verdict.TAKEN or (draft.says_yes and not draft.is_a_list)
    if draft.is_risky(new) and (request.wish is Wish.SWAP or not is_agreed):
        return RISKY
    if request.wish is Wish.HALVE and (_number_in(draft, entry) or 0) % 2:
        return "I rounded down"
    is_named = request.target or request.place is not None
    if not is_named and not is_agreed and draft.is_a_list:
        return _WHICH
    if not is_named and any(other.post > entry.post for other in draft.entries):
        return "" if draft.says_yes else _WHICH
    return ""


def _withdraw(draft: Draft, request: Request, entry: Entry) -> None:
    """Takes an order back, unless the words may be story."""
    if request.sure:
        draft.withdraw(entry)
    else:
        draft.offer_to_withdraw(request, entry)


def _ask_which(draft: Draft, request: Request, changes: list[tuple[Entry, Order]]) -> None:
    """Asks about the last order that fits, and numbers the others, so that a bare yes is to one."""
    *others, (last, new) = changes
    for entry, order, verdict in [
        (last, new, Verdict.ASKED),
        *((entry, order, Verdict.STORY) for entry, order in others[-_MOST_OFFERED:]),
    ]:
        why = f'It would replace "{entry.line.key}".'
        if verdict is Verdict.ASKED:
            why = f'{_WHICH}; it would replace "{entry.line.key}"'
        line = draft.line(request, order, why)
        draft.lines.append(line.but(verdict=verdict, replaces=entry.line.key))
