"""Which of a seat's questions a yes or a no is to."""

from ..model.contents import Contents, Verdict
from ..model.orders import Orders
from ..model.questions import AboutOrders
from .submission import Submission


def with_answers(sent: Submission, contents: Contents, before: Orders) -> Contents:
    """The post with the keys of what its yes or no is to, or without an answer if it is to nothing.

    Only a number can name a note. A no by mail can take back a yes.
    """
    if contents.answer is None or contents.confirms:  # A held post has its keys already.
        return contents
    answer, lines = sent.reading.answer, before.questions
    seen = sent.seen if isinstance(sent.seen, AboutOrders) else AboutOrders(orders=[])
    meant, declined = seen.orders, []
    if answer and answer.numbers:
        lines += before.having(Verdict.STORY)
        meant, declined = seen.with_numbers(answer.numbers), seen.with_numbers(answer.but)
    if contents.answer is False and sent.sealed and not contents.shaped_as_orders:
        lines += [entry.line for entry in before.entries if entry.was_confirmed]
    confirms = [line.key for line in lines if line.key in meant]
    if not confirms:
        return contents.but(answer=None)
    return contents.but(confirms=confirms, declines=declined)
