"""The orders that offers and acceptances in everyday words stand for, as "I accept" does."""

from ..api import Choice, Number, Order
from ..api.grammar import Value
from . import limits
from .checks import signs
from .checks.context import Post
from .checks.pacts import PactTalk, Stance, pact_talk_in
from .checks.voices import is_courtesy
from .lexicon import Reader
from .result import Explanation, Finding, Note, Problem, Question, Reading, Verdict, excerpt
from .structure.passages import Passage, Sentence

_MOST = 10
"""How many sentences of a post are read in this way."""
_LONGEST_ANSWER = 60
_WOULD = ("would", "i'd", "we'd")


def add_offers(post: Post, reading: Reading) -> None:
    """Gives a verdict on each such sentence, unless its pact was taken as an order already."""
    sentences = [one for one in post.findings.by_sentence if post.pact_talk(one)]
    had_orders = bool(reading.orders)
    for sentence in sentences[:_MOST]:
        _add(post, reading, sentence)
    if reading.orders and not had_orders:  # An answer to an offer is no new list.
        reading.adds = True
    limits.check_orders(len(reading.orders) + len(reading.questions) + len(reading.problems))


def bare_answer(reader: Reader, text: str) -> bool | None:
    """Whether a reply such as "I accept" or "I decline" accepts. None if it says anything else."""
    if len(text) > _LONGEST_ANSWER or not any(map(str.isalpha, text)):
        return None
    first, *others = Passage(text.split("\n")).sentences
    talk = next(iter(pact_talk_in(reader, first)), None)
    if others or not talk or not talk.is_plain or talk.stance is Stance.OFFERS:
        return None
    if talk.rivals or talk.clause.verbs or talk.clause.number or first.whole.has_any(_WOULD):
        return None
    return talk.stance is Stance.ACCEPTS


def _add(post: Post, reading: Reading, sentence: Sentence) -> None:
    said = ((talk, _orders_meant(post.reader, talk)) for talk in post.pact_talk(sentence))
    meant = [(talk, orders) for talk, orders in said if orders]
    found = [order for talk, _ in meant for order in _found_before(post, talk)]
    if not meant or any(order in reading.orders for order in found):
        return
    source = excerpt(sentence.text)
    _forget(post, reading, sentence, found)
    for talk, orders in meant:
        if _is_ambiguous(talk, orders):
            choices = " or ".join(f'"{order}"' for order in orders)
            reading.problems.append(Problem(source, f"Which offer? To accept, write {choices}."))
            continue
        for order in orders:
            _enter(reading, order, source, _finding(post, talk, order))


def _orders_meant(reader: Reader, talk: PactTalk) -> list[Order]:
    """The orders that fit what is said. Declining needs none."""
    if talk.stance is Stance.DECLINES:
        return []
    verbs, number = talk.clause.verbs, talk.clause.number
    standing = [
        order
        for order in reader.grammar.offers
        if not verbs or order.verb == verbs[0]
        if not talk.rivals or any(rival in order.args.values() for rival in talk.rivals)
    ]
    if standing and (talk.rivals or talk.stance is Stance.ACCEPTS):
        return [_with_term(reader, order, number) for order in standing]
    if not verbs or len(set(talk.rivals)) != 1:
        return []
    form = next(form for form in reader.grammar.forms if form.pact and form.verb == verbs[0])
    args: dict[str, Value | None] = {slot.name: slot.guess for slot in form.slots}
    for slot in form.slots:
        if isinstance(slot, Choice) and talk.rivals[0] in slot.names:
            args[slot.name] = talk.rivals[0]
    return [_with_term(reader, form.order(args), number)] if form.fits(args) else []


def _with_term(reader: Reader, order: Order, number: int | None) -> Order:
    """The order with the number that its writer gave, if it has a place for that."""
    form = reader.grammar.form(order)
    slot = next((slot for slot in form.slots if isinstance(slot, Number)), None)
    if not slot or number is None or not slot.low <= number <= (slot.high or number):
        return order
    return form.order(order.args | {slot.name: number})


def _is_ambiguous(talk: PactTalk, orders: list[Order]) -> bool:
    return len(orders) > 1 and not talk.clause.words.has_any(("both", "all", "offers"))


def _finding(post: Post, talk: PactTalk, order: Order) -> Finding | None:
    """Why the order is not simply taken. Only a plain acceptance among plain orders is."""
    clause, sentence = talk.clause, talk.clause.words.sentence
    if signs.has(sentence.whole, signs.CONDITION):
        return Finding("pact_in_words", Verdict.NOTE, "It depends on something.")
    if signs.has(sentence.whole, *signs.ELSEWHEN) and not signs.says_now(clause.words):
        return Finding("pact_in_words", Verdict.NOTE, "It speaks of another time.")
    if sentence.quoted[clause.words.places[-1]] or not post.reader.prose:
        return Finding("pact_in_words", Verdict.NOTE, "It is in your story.")
    if order not in post.reader.grammar.offers:
        return Finding("pact_in_words", Verdict.ASK, "an offer counts only as an order")
    if (
        _is_outright(talk)
        and len(_orders_meant(post.reader, talk)) == 1
        and _stands_alone(post, sentence)
    ):
        return None
    return Finding("pact_in_words", Verdict.ASK, "it would accept an offer that was made to you")


def _is_outright(talk: PactTalk) -> bool:
    """Whether it accepts, says what or whose, and says no more."""
    clause = talk.clause
    if talk.stance is not Stance.ACCEPTS or not talk.is_plain or clause.words.has_any(_WOULD):
        return False
    is_a_command = clause.shape.startswith(("accept ", "agree ", "take "))
    if is_a_command and talk.rivals and not clause.rivals:  # "Gull, accept the truce."
        return False
    return bool(talk.rivals or clause.verbs) or clause.words.has_any(("offer",))


def _stands_alone(post: Post, sentence: Sentence) -> bool:
    """Whether the post has nothing else but lines of orders, their headings and courtesies."""
    for other in post.findings.by_sentence:
        if other is sentence or is_courtesy(post.reader, other.whole):
            continue
        heads_orders = other.is_heading and post.heads_orders(sentence.passage.heading)
        candidates = post.findings.in_sentence(other)
        if not heads_orders and not (candidates and post.fills_line(candidates[0])):
            return False
    return sentence.passage.box is None and not sentence.passage.in_signature


def _found_before(post: Post, talk: PactTalk) -> list[Order]:
    """The pacts that were found in its clause as any order is."""
    words = talk.clause.words
    matches = (candidate.match for candidate in post.findings.in_sentence(words.sentence))
    pacts = (match for match in matches if match.form.pact and not match.is_amiss)
    return [match.order() for match in pacts if match.start in words.places]


def _forget(post: Post, reading: Reading, sentence: Sentence, pacts: list[Order]) -> None:
    """Takes back what was said of these pacts, and of the sentence's words as no order at all."""
    text = " ".join(sentence.text.split())

    def is_of_it(words: str, order: Order | None = None) -> bool:
        return bool(words) and words.strip("…") in text and (order is None or order in pacts)

    reading.questions = [one for one in reading.questions if not is_of_it(one.source, one.order)]
    reading.noted = [one for one in reading.noted if not is_of_it(one.text, one.order)]
    reading.inquiries = [one for one in reading.inquiries if not is_of_it(one.text)]
    reading.unread = [one for one in reading.unread if not is_of_it(one)]
    reading.explanations = [
        one for one in reading.explanations if not is_of_it(one.text, one.order)
    ]
    if all(candidate.match.form.pact for candidate in post.findings.in_sentence(sentence)):
        reading.problems = [one for one in reading.problems if not is_of_it(one.line)]


def _enter(reading: Reading, order: Order, source: str, finding: Finding | None) -> None:
    if order in reading.taken_or_asked:
        return
    verdict = finding.verdict if finding else Verdict.TAKE
    reading.explanations.append(Explanation(source, order, verdict, [finding] if finding else []))
    if not finding:
        reading.orders.append(order)
        reading.heard[order.text] = source
    elif verdict is Verdict.ASK:
        reading.questions.append(Question(order, source, finding.why))
    else:
        reading.noted.append(Note(source, order, finding.why))
