"""Sign-ups in ordinary words in a thread: taking a seat, changing it, and dropping out."""

import re
from dataclasses import dataclass, replace

from ...reading import (
    Intent,
    Preference,
    Reading,
    SignUp,
    Strength,
    read_post,
    read_sign_up,
    read_thread_post,
)
from ...store.models import Seat
from ..messages import Notice, ToMailbox, send
from ..messages import visitors as thread
from ..model import privacy, visitors
from ..model.readers import reader_for
from ..model.seat_words import seat_words
from ..model.status import GameStatus
from ..model.visitors import Asked
from ..posts import Result, Timing
from ..seats import choosing, signing_up
from ..seats.choosing import NoSeat, WhichSeat
from .visits import Visit

_COMMAND = re.compile(r"(?:join|resign)\b", re.IGNORECASE)
_SHORT_POST = 60
"""In words. Once the game has begun, a sign-up in a longer post is asked about."""
_MOST_SENTENCES = 5
_LONGEST_NEW_NAME = 4
"""In words."""


@dataclass(frozen=True)
class Heard:
    """What came of a post that was about its author's seat."""

    note: str
    """For the host."""
    sentences: tuple[str, ...]
    """Those of the post that were about it."""
    took_traits: bool
    """Its description of a seat has been applied, or kept for the answer to a question."""


def read(visit: Visit) -> SignUp | None:
    """What a post says about its author's seat. None if their words could change no seat."""
    game, held = visit.game, visit.held
    if visit.timing is Timing.CLOSED or visit.post.damage:
        return None
    if held and (game.moderates(held) or not signing_up.is_a_newcomer(game, held)):
        return None
    if any(_COMMAND.match(line) for line in visit.reading.commands):
        return None
    return read_sign_up(visit.reading.text, seat_words(game))


def hear(visit: Visit, sign_up: SignUp | None) -> Heard | None:
    """Acts on what a post says about its author's seat. None if it says nothing that counts."""
    game, person = visit.game, visit.person
    if not sign_up:
        return None
    before = visitors.of(game, person)
    if visit.sequence < before.last_post:
        return None
    # A question is answered by the next post, if that came after it.
    asked = before.asked if before.asked and before.asked.at < visit.read_at else None
    if asked:
        visitors.note(game, person, asked=None)
    try:
        note = _answer(visit, sign_up, asked) if asked else ""
        note = note or (_reconsider if visit.held else _join)(visit, sign_up)
    except NoSeat as refusal:
        _refuse(visit, refusal)
        note = "a sign-up that gave no seat"
    if not note:
        return None
    if visitors.of(game, person) != before:
        visitors.note(game, person, last_post=visit.sequence)
    after = visitors.of(game, person)
    return Heard(note, sign_up.sentences, after.moves > before.moves or bool(after.asked))


def rest_of(visit: Visit, heard: Heard, seat: Seat) -> Reading:
    """The post as a player's, less its sign-up, in which "I'll take Brine" is no attack."""
    reader, text = reader_for(visit.game, seat), visit.reading.text
    for sentence in heard.sentences[:_MOST_SENTENCES]:
        alone = read_post(reader, sentence)
        orders = [*alone.taken_or_asked, *(note.order for note in alone.noted if note.order)]
        if all(reader.grammar.form(order).hostile for order in orders):
            text = text.replace(sentence, "", 1)
    reading = read_thread_post(reader, visit.post.model_copy(update={"body": text}))
    return replace(reading, traits={}) if heard.took_traits else reading


def answer_refusals(visit: Visit, result: Result) -> Result:
    """Answers each "!join" that gave no seat. Returns the result less those."""
    others = []
    for answer in result.answers:
        if isinstance(answer.refusal, NoSeat):
            _refuse(visit, answer.refusal)
        else:
            others.append(answer)
    return replace(result, answers=others)


def _refuse(visit: Visit, refusal: NoSeat) -> None:
    """Says why a sign-up gave no seat, and asks for another if one would do."""
    if not isinstance(refusal, WhichSeat):
        thread.tell(visit.game, visit.person, str(refusal))
        return
    if visit.held:
        question = f"You keep {visit.held.name}, unless you name another."
    elif refusal.offer:
        question = 'Would you like it? Answer "yes please" if so.'
    else:
        question = "Which would you like?" if visit.game.open_seats else ""
    _ask(visit, f"{refusal} {question}".strip(), seat="" if visit.held else refusal.offer)


def _answer(visit: Visit, sign_up: SignUp, asked: Asked) -> str:
    """Takes the post as the answer to a question, if it is one."""
    held = visit.held
    if asked.is_about_leaving:
        if held and sign_up.intent is Intent.YES:
            return _leave(visit, held)
    elif sign_up.intent is Intent.YES and asked.seat:
        return _take(visit, sign_up, _offered(visit, asked), asked)
    elif sign_up.intent is Intent.JOIN and sign_up.strength in (Strength.BARE, Strength.PLAIN):
        is_general = sign_up.preference == Preference() and asked.seat
        wish = _offered(visit, asked) if is_general else sign_up.preference
        return _take(visit, sign_up, wish, asked)
    elif sign_up.intent is Intent.NONE and not asked.seat and (name := _new_name(visit)):
        return _take(visit, sign_up, Preference(unknown=name), asked)
    return "no to a question about a seat" if sign_up.intent is Intent.NO else ""


def _offered(visit: Visit, asked: Asked) -> Preference:
    is_known = asked.seat in visit.game.seats
    return Preference((asked.seat,)) if is_known else Preference(unknown=asked.seat)


def _new_name(visit: Visit) -> str:
    """The name for a new seat that a post consists of."""
    game, text = visit.game, visit.reading.text
    if visit.held or not game.rules.takes_newcomers(game.state) or "?" in text or "\n" in text:
        return ""
    words = choosing.name_in(text).split()
    is_a_name = words and words[0][0].isupper() and words[-1][0].isupper()
    return " ".join(words) if is_a_name and len(words) <= _LONGEST_NEW_NAME else ""


def _join(visit: Visit, sign_up: SignUp) -> str:
    """A spectator's post."""
    game, wish = visit.game, sign_up.preference
    is_gathering = game.status is GameStatus.GATHERING
    if sign_up.intent is not Intent.JOIN:
        is_described = is_gathering and visit.reading.traits and sign_up.intent is Intent.NONE
        return _ask_to_join(visit, Preference()) if is_described else ""
    takes_newcomers = game.rules.takes_newcomers(game.state)
    is_plain = sign_up.strength is Strength.PLAIN or (
        is_gathering and sign_up.strength is Strength.BARE and len(wish.seats) > 0
    )
    if takes_newcomers and sign_up.is_naming:
        wish = choosing.wish_in(game, sign_up.sentences[0])
        is_plain = not wish.unknown[:1].islower()
    names_an_open_seat = any(game.seats[name].vacant for name in wish.seats)
    if not is_gathering:
        is_meant = sign_up.is_unmistakable or names_an_open_seat
        if not is_meant or sign_up.strength < Strength.DOUBTFUL:
            return ""
        if not (is_plain or game.open_seats or takes_newcomers):
            return ""
        is_plain = is_plain and len(visit.reading.text.split()) <= _SHORT_POST
    if is_plain and not visit.may_be_old:
        return _take(visit, sign_up, wish)
    if sign_up.strength is Strength.HINT and wish.seats and not names_an_open_seat:
        return ""
    return _ask_to_join(visit, wish)


def _ask_to_join(visit: Visit, wish: Preference) -> str:
    seat = choosing.choose(visit.game, wish)
    other = ", or name another seat" if len(visit.game.open_seats) > 1 else ""
    _ask(visit, f'Would you like to play {seat.name}? Answer "yes please" if so{other}.', seat.name)
    return "asked whether it is a sign-up"


def _reconsider(visit: Visit, sign_up: SignUp) -> str:
    """The post of a newcomer who has a seat."""
    game, held = visit.game, visit.held
    assert held, "only whoever has a seat can reconsider it"
    is_gathering = game.status is GameStatus.GATHERING
    if not is_gathering and visit.reading.orders:
        return ""
    is_short = len(visit.reading.text.split()) <= _SHORT_POST
    is_plain = sign_up.strength is Strength.PLAIN and (is_gathering or is_short)
    if sign_up.intent is Intent.LEAVE:
        if is_plain and (is_gathering or sign_up.is_unmistakable) and not visit.may_be_old:
            return _leave(visit, held)
        if not (is_gathering or is_plain or sign_up.is_unmistakable):
            return ""
        question = f'Do you want to give up {held.name}? Answer "yes please" if so.'
        thread.tell(game, held, question, Asked(at=game.now, is_about_leaving=True))
        return "asked whether it gives up a seat"
    return _change(visit, sign_up, held, is_plain) if sign_up.intent is Intent.JOIN else ""


def _change(visit: Visit, sign_up: SignUp, held: Seat, is_plain: bool) -> str:
    """A newcomer's post that may ask for another seat."""
    game, wish = visit.game, sign_up.preference
    if held.name in wish.seats[:1] or wish == Preference():
        return "a sign-up for the seat that they have" if is_plain else ""
    # Without a word such as "instead", "I'll take Brine" may be a threat.
    is_an_edit = visit.sequence == visitors.of(game, held).last_post
    is_meant = sign_up.speaks_of_changing or sign_up.is_unmistakable or is_an_edit
    if is_plain and is_meant and not visit.may_be_old:
        return _take(visit, sign_up, wish)
    is_open = any(game.seats[name].vacant for name in wish.seats)
    is_likely = is_meant and (is_open or sign_up.strength > Strength.HINT)
    if game.status is not GameStatus.GATHERING or not (is_likely or (is_plain and is_open)):
        return ""
    if (seat := choosing.choose(game, wish, held)) is held:
        return ""
    question = f'Would you like {seat.name} instead of {held.name}? Answer "yes please" if so.'
    _ask(visit, question, seat.name)
    return "asked whether it changes seats"


def _take(visit: Visit, sign_up: SignUp, wish: Preference, asked: Asked | None = None) -> str:
    game, held = visit.game, visit.held
    seat = choosing.choose(game, wish, held)
    if seat is held:
        return "a sign-up for the seat that they have"
    new = signing_up.holder(privacy.made_public(seat.name), visit.person)
    signing_up.check(game, new, held)
    said = " ".join(sign_up.sentences)
    traits = choosing.traits_for(game, seat, *map(privacy.made_public, (said, visit.reading.text)))
    traits = (asked.traits if asked else {}) | traits
    signing_up.take(game, new, traits, held=held, wanted=wish.seats, in_public=True)
    return f"signed up for {new.name}"


def _leave(visit: Visit, held: Seat) -> str:
    if not signing_up.drop_out(visit.game, held):
        text = f"You are out, and {held.name} is open again."
        send(ToMailbox(visit.game, held), Notice(text, title="You have left the game"))
    return f"dropped out of {held.name}"


def _ask(visit: Visit, question: str, seat: str) -> None:
    """Puts a question. Each suggests "yes please", since MyBB refuses a post as short as "yes"."""
    traits = {key: privacy.made_public(value) for key, value in visit.reading.traits.items()}
    asked = Asked(at=visit.game.now, seat=seat, traits=traits)
    thread.tell(visit.game, visit.person, privacy.made_public(question), asked)
