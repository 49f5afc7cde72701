"""What a game's secrets keep a moderator who plays from doing, and the judge from publishing."""

import re
from collections.abc import Sequence

from ...store.models import Seat
from .contents import Line, Verdict, orders_in
from .game import LoadedGame

OUT_OF_SIGHT = "A moderator who plays can change only numbers that they see. Ask the host."
_SENTENCE = re.compile(r"[^.!?\n]+")
_STORY_SEARCHED = 10_000
"""In characters, which is more than a report shows."""


def is_in_the_dark(game: LoadedGame, person: Seat) -> bool:
    """Whether someone plays a seat that does not see the whole state."""
    views = (game.rules.view(game.state, seat.name) for seat in game.seats_of(person))
    return any(view != game.state for view in views)


def may_change(
    game: LoadedGame, moderator: Seat, seats: Sequence[str], keys: Sequence[str]
) -> bool:
    """Whether a moderator may change some fields. A refusal could tell of a hidden one."""
    if not is_in_the_dark(game, moderator):
        return True
    rules, own = game.rules, game.seats_of(moderator)[0]
    sheets = rules.sheets(rules.view(game.state, own.name))
    if sheets == rules.sheets(game.state) and not game.keeps_secrets:
        return True
    return all(key in sheets.get(seat, {}) for seat in seats for key in keys)


def answers_in_private(game: LoadedGame) -> bool:
    """Whether an answer to a post in the thread could show what only its seat may know."""
    if not game.keeps_secrets:
        return False
    public = game.rules.view(game.state, None)
    return any(game.rules.view(game.state, seat) != public for seat in game.state.seats)


def telltales(game: LoadedGame, seat: Seat) -> list[str]:
    """The words of a seat's stories that gave a secret order, or may have. They are not published.

    An order that has been taken back counts too. One that was left as story counts after a yes.
    Beside a secret order that is risky, so does each sentence of its post with a number.
    """
    turn = game.turn(seat)
    if not game.keeps_secrets or not game.shows_stories or not turn.orders.stories:
        return []
    grammar = game.rules.grammar(game.rules.view(game.state, seat.name), seat.name)
    verbs = tuple(form.verb for form in grammar.forms if form.secret)

    def is_secret(line: Line) -> bool:
        return grammar.is_secret(line.order) if line.order else line.text.lower().startswith(verbs)

    lines = [entry.line for entry in turn.orders.entries if entry.was_confirmed]
    for contents in map(turn.contents_of, turn.posts):
        lines += contents.having(Verdict.TAKEN, Verdict.ASKED, Verdict.REFUSED)
    texts = dict.fromkeys(line.text for line in lines if line.text and is_secret(line))
    risky = {form.verb for form in grammar.forms if form.secret and form.risky}
    for contents in map(turn.contents_of, turn.posts):
        if any(order.verb in risky for order in orders_in(contents.lines)):
            sentences = _SENTENCE.findall(contents.story)
            texts |= dict.fromkeys(text for text in sentences if re.search(r"\d", text))
    story = _story(game, seat)
    found = (_pattern(text).search(story) for text in texts)
    return list(dict.fromkeys(sentence[0] for sentence in found if sentence))


def public_story(game: LoadedGame, seat: Seat) -> str:
    """What a report may show of the seat's stories."""
    story = _story(game, seat)
    for words in telltales(game, seat):
        story = story.replace(words, "")
    turn = game.turn(seat)
    cancelling = {one.text for post in turn.posts for one in turn.contents_of(post).cancels}
    story = "\n".join(line for line in story.split("\n") if not line or line not in cancelling)
    return re.sub(r"\n\s*\n\s*", "\n\n", story).strip()


def _story(game: LoadedGame, seat: Seat) -> str:
    return "\n\n".join(game.turn(seat).orders.stories)[:_STORY_SEARCHED]


def _pattern(words: str) -> re.Pattern[str]:
    """Finds some words, which may have been cut short, with the rest of their sentence."""
    spaced = r"\s+".join(map(re.escape, words[:200].rstrip("….!? ").split()))
    return re.compile(rf"(?<![^.!?\n])[^.!?\n]*?{spaced}[^.!?\n]*[.!?]*", re.IGNORECASE)
