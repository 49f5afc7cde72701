"""From a question to the kind of answer that it needs."""

from collections.abc import Callable, Sequence

from ...reading.result import Inquiry, Subject
from ...store.models import Seat
from ..messages import Bundle, Message, Notice
from ..model.game import LoadedGame
from ..model.questions import AboutCommand
from . import forecasts, prices, reasons, standing, topics
from .asker import Asker
from .searching import search

_ANSWERS: dict[Subject, Callable[[Asker, Inquiry], Message | None]] = {
    Subject.LEAVING: topics.how_to_leave,
    Subject.FULL_REPORT: standing.full_report,
    Subject.OWN_ORDERS: standing.own_orders,
    Subject.AFFORD: prices.what_is_affordable,
    Subject.DANGER: forecasts.danger,
    Subject.FORECAST: forecasts.forecast,
    Subject.WHY: reasons.why,
    Subject.ADVICE: standing.advice,
    Subject.CHOICES: standing.choices,
    Subject.START: standing.start,
    Subject.RULES: standing.rules,
    Subject.STATUS: standing.status,
}
"""Each returns None if it has nothing to say. The topics are searched next."""
_ABOUT_WHAT_IT_NAMES = (Subject.MEANING, Subject.WHY)
_ANSWERED, _NEAR = 0.8, 0.7
"""How much of a question topics must cover to be its answer; or, unnamed, to be shown at all."""


class Told(Bundle):
    """An answer, below the question that it is to."""

    def __init__(self, question: str, answer: Message, is_answered: bool = True) -> None:
        super().__init__(Notice(f'You asked: "{question}"'), answer, title="Your question")
        self.question, self.is_answered = question, is_answered


def is_understood(asker: Asker, inquiry: Inquiry) -> bool:
    """Whether a question is plainly about the game, and so no line of a story."""
    if inquiry.subject is Subject.WHY and reasons.is_about_the_books(asker, inquiry):
        return True
    if inquiry.subject in _ABOUT_WHAT_IT_NAMES:
        return names_a_topic(asker, inquiry)
    return inquiry.subject is not Subject.OTHER


def names_a_topic(asker: Asker, inquiry: Inquiry) -> bool:
    return bool(topics.named_in(asker, inquiry) or standing.rival_in(asker, inquiry))


def answer(asker: Asker, inquiry: Inquiry) -> Told:
    """The answer that the question's subject has; else the topics that it names, or comes near."""
    special = _ANSWERS.get(inquiry.subject)
    message = special(asker, inquiry) if special else None
    if message := message or standing.plans_of_a_rival(asker, inquiry):
        return Told(inquiry.text, message)
    named = topics.named_in(asker, inquiry)
    if named and not topics.asks_more(asker, inquiry):
        return Told(inquiry.text, Notice(*(prices.with_means(asker, topic) for topic in named)))
    found = search(inquiry.text, named, topics.searched(asker))
    texts = [prices.with_means(asker, topic) for topic in found.topics]
    if named and found.coverage >= _ANSWERED and inquiry.subject is not Subject.WHY:
        return Told(inquiry.text, Notice(*texts))
    if named or found.coverage >= _NEAR:
        nearest = Notice("I may have no exact answer. This is the nearest that I know:", *texts)
        return Told(inquiry.text, nearest, is_answered=False)
    cannot = Notice(f"I cannot answer that. {topics.what_can_be_asked(asker)}")
    return Told(inquiry.text, cannot, is_answered=False)


def offer_of_the_moderator(
    game: LoadedGame, seat: Seat, messages: Sequence[Message | None], *, may_ask: bool
) -> list[Message]:
    """One offer to pass on whatever these messages could not answer.

    `may_ask`: it goes by mail, in which nothing else awaits a yes.
    """
    left = [one.question for one in messages if isinstance(one, Told) and not one.is_answered]
    moderator = game.moderator
    if not left or seat.moderator or game.moderates(seat):
        return []
    if not moderator:
        return [Notice("This game has no moderator to ask.")]
    if not game.reaches(moderator):
        return [Notice("The moderator can be asked in the game's thread.")]
    if not may_ask:
        return [Notice('To put a question to the moderator, write "!ask" and the question.')]
    which = "that question" if len(left) == 1 else "those questions"
    offer = f"If you want more, I can pass {which} on to the moderator. Reply yes if so."
    return [Notice(offer, asks=AboutCommand(command=f"ask {' '.join(left)}"))]
