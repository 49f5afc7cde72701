"""Questions about a thing that the seat has ordered already, and what a yes to each would do."""

from ...api import Order
from ...reading import Reading
from ..model.contents import Contents, Line, Verdict, is_for_the_same_thing, orders_in
from ..model.orders import Orders, with_prose_in_question
from .second_posts import in_place_of, says_further, says_only

_MOST_COMPARED = 50


def made_plain(reading: Reading, contents: Contents, before: Orders) -> Contents:
    """The post with each such question saying whether it changes that order or adds to it."""
    if not contents.having(Verdict.ASKED) and not contents.is_prose:
        return contents
    after = before.tried(contents)
    kept = orders_in(e.line for e in after.entries if e.post and e.verdict is Verdict.TAKEN)
    standing = [order for order in kept if order in before.taken]
    if not standing or len(contents.lines) > _MOST_COMPARED:
        return contents
    lines = []
    for line, asked in zip(contents.lines, with_prose_in_question(contents), strict=True):
        plain = _beside(reading, asked, standing)
        lines.append(line if plain is asked else plain)
    return contents.but(lines=lines)


def _beside(reading: Reading, line: Line, standing: list[Order]) -> Line:
    """The line as a change of the order for the same thing, or as an addition to that."""
    order = line.order
    if line.verdict is not Verdict.ASKED or not order or line.replaces or line.is_a_proposal:
        return line
    same = [other for other in standing if is_for_the_same_thing(other, order)]
    if not same:
        return line
    clause = next((one.clause for one in reading.explanations if one.order == order), "")
    if order in same:  # No question is put about an order that stands, so it has to be an offer.
        if not (order.args and says_further(clause)):
            return line
        why = "You have the same order already, so I counted it once. A yes adds a second."
        return Line(verdict=Verdict.REFUSED, text=clause, why=why, hint=order.text, offer=order)
    if len(same) == 1 and says_only(clause) and not says_further(clause):
        return in_place_of(line, same[0], is_sure=False)
    others = " and ".join(f'"{other.text}"' for other in same)
    return line.but(why=f"{line.why}; it would be in addition to {others}")
