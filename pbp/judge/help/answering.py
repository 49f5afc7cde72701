"""From a question to the kind of answer that it needs."""

from collections.abc import Callable

from ...reading.result import Inquiry, Subject
from ..messages import Bundle, Message, Notice
from ..model.questions import AboutCommand
from . import forecasts, prices, reasons, standing, topics
from .asker import Asker

_ANSWERS: dict[Subject, Callable[[Asker, Inquiry], Message | None]] = {
    Subject.LEAVING: topics.how_to_leave,
    Subject.FULL_REPORT: standing.full_report,
    Subject.OWN_ORDERS: standing.own_orders,
    Subject.AFFORD: prices.what_is_affordable,
    Subject.FORECAST: forecasts.forecast,
    Subject.WHY: reasons.why,
    Subject.ADVICE: standing.advice,
    Subject.CHOICES: standing.choices,
    Subject.START: standing.start,
    Subject.RULES: standing.rules,
    Subject.STATUS: standing.status,
}
"""Each returns None if it has nothing to say. The topics that the question names are next."""
_ABOUT_WHAT_IT_NAMES = (Subject.MEANING, Subject.WHY)


def is_understood(asker: Asker, inquiry: Inquiry) -> bool:
    """Whether a question is plainly about the game, and so no line of a story."""
    if inquiry.subject is Subject.WHY and reasons.is_about_the_books(asker, inquiry):
        return True
    if inquiry.subject in _ABOUT_WHAT_IT_NAMES:
        return names_a_topic(asker, inquiry)
    return inquiry.subject is not Subject.OTHER


def names_a_topic(asker: Asker, inquiry: Inquiry) -> bool:
    return bool(topics.named_in(asker, inquiry))


def answer(asker: Asker, inquiry: Inquiry) -> Message:
    """The answer, below the question. Where there is none, the moderator is offered."""
    special = _ANSWERS.get(inquiry.subject)
    message = special(asker, inquiry) if special else None
    return Bundle(
        Notice(f'You asked: "{inquiry.text}"'),
        message or _from_topics(asker, inquiry),
        title="Your question",
    )


def _from_topics(asker: Asker, inquiry: Inquiry) -> Message:
    named = topics.named_in(asker, inquiry)
    texts = [prices.with_means(asker, topic) for topic in named]
    if not named:
        return _offer(asker, inquiry, "I cannot answer that.", topics.what_can_be_asked(asker))
    if not topics.asks_more(asker, inquiry):
        return Notice(*texts)
    return _offer(asker, inquiry, *texts, "If that does not answer it, I have no better answer.")


def _offer(asker: Asker, inquiry: Inquiry, *parts: str) -> Message:
    """Some paragraphs, and the way to put the question to the moderator, if there is one."""
    game, moderator = asker.game, asker.game.moderator
    if not moderator or not asker.seat or game.moderates(asker.seat):
        return Notice(*parts, "" if moderator else "This game has no moderator to pass it on to.")
    if not asker.in_private:
        return Notice(*parts, 'To put it to the moderator, write "!ask" and your question.')
    if not moderator.address:
        return Notice(*parts, "The moderator can be asked in the game's thread.")
    offer = "Shall I pass your question on to the moderator? Reply yes if so."
    return Notice(*parts, offer, asks=AboutCommand(command=f"ask {inquiry.text}"))
