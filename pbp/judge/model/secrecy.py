"""What a game's secrets keep a moderator who plays from doing, and the judge from publishing."""

import re
from collections.abc import Sequence

from ... import rulebooks
from ...api import Grammar
from ...smilies import without_smilies
from ...store.models import Seat
from .contents import Line, Verdict, orders_in
from .game import LoadedGame
from .history import Description, Seating, edits_of

OUT_OF_SIGHT = "A moderator who plays can change only numbers that they see. Ask the host."
_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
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


def seats_have_secrets(game: LoadedGame) -> bool:
    """Whether someone who has held a seat may know what its next player alone should.

    Until a rulebook's game is played or changed, its secret numbers are all in the rulebook.
    """
    if not answers_in_private(game):
        return False
    is_untouched = all(isinstance(edit, Description | Seating) for edit in edits_of(game.round))
    is_as_written = is_untouched and not game.setup.start and not game.last_closed()
    return not (rulebooks.of(game.rules) and is_as_written)


def telltales(game: LoadedGame, seat: Seat) -> list[str]:
    """The sentences of a seat's stories that gave a secret order, or may have. None is published.

    An order that has been taken back counts too. One that was left as story counts after a yes.
    Beside a secret order that is risky, so does each sentence of its post with a number.
    """
    turn = game.turn(seat)
    if not game.keeps_secrets or not game.shows_stories or not turn.orders.stories:
        return []
    grammar = game.rules.grammar(game.rules.view(game.state, seat.name), seat.name)
    risky = {form.verb for form in grammar.forms if form.secret and form.risky}
    lines = [entry.line for entry in turn.orders.entries if entry.was_confirmed]
    beside_risky: set[str] = set()
    for contents in map(turn.contents_of, turn.posts):
        lines += contents.having(Verdict.TAKEN, Verdict.ASKED, Verdict.REFUSED)
        if any(order.verb in risky for order in orders_in(contents.lines)):
            beside_risky.update(_SENTENCE.findall(contents.story))
    story = _story(game, seat)
    secret = (line.text for line in lines if _is_secret(grammar, line))
    said = {_plain(part) for text in secret for part in _SENTENCE.findall(text)}
    whole = _plain(story)
    said = {words for words in said if words.strip() and words in whole}
    found = []
    for sentence in dict.fromkeys(_SENTENCE.findall(story)):
        plain = _plain(sentence)
        has_a_figure = sentence in beside_risky and re.search(r"\d", sentence)
        # Where a mail program has broken the sentence, each of its lines is a part of the words.
        is_a_part = plain.count(" ") > 2 and any(plain in words for words in said)
        if has_a_figure or is_a_part or any(words in plain for words in said):
            found.append(sentence)
    return found


def public_story(game: LoadedGame, seat: Seat) -> str:
    """What a report may show of the seat's stories."""
    turn, secret = game.turn(seat), set(telltales(game, seat))
    story = _SENTENCE.sub(lambda found: "" if found[0] in secret else found[0], _story(game, seat))
    cancelling = {one.text for post in turn.posts for one in turn.contents_of(post).cancels}
    lines = story.split("\n")
    story = "\n".join(
        one for one in lines if not one or without_smilies(one).rstrip() not in cancelling
    )
    return re.sub(r"\n{3,}", "\n\n", story).strip()


def _is_secret(grammar: Grammar, line: Line) -> bool:
    """Whether a line gives a secret order, or was refused and starts like one."""
    if line.order:
        return grammar.is_secret(line.order)
    return any(form.secret and line.text.lower().startswith(form.verb) for form in grammar.forms)


def _story(game: LoadedGame, seat: Seat) -> str:
    return "\n\n".join(game.turn(seat).orders.stories)[:_STORY_SEARCHED]


def _plain(text: str) -> str:
    """The words in lower case, each between spaces, less a last one that was cut short."""
    words = re.findall(r"\w+", re.sub(r"\b\w{0,40}…", "", without_smilies(text).casefold()))
    return f" {' '.join(words)} "
