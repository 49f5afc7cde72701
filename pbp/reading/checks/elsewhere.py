"""Dismissals by where in the post an order stands. Each check returns why it is story, or None."""

from ..match.candidates import Candidate
from ..result import excerpt
from ..structure.passages import Heading, Sentence, Words
from ..text.words import Tense
from . import headings, placement, signs
from .context import Post
from .voices import Voice

OWNED = "It speaks of what you have."
_OWNING = ("for", "of", "on", "by", "from", "dear", "what", "if")
_LONGEST_LABEL = 7
_LONGEST_ITEM = 100


def under_anothers_heading(post: Post, candidate: Candidate) -> str | None:
    """Its heading clearly names another round or another seat."""
    nearest = candidate.passage.heading
    # "After that:" goes on from "Next round:", and "Orders:" does not.
    goes_on = nearest and nearest.certain and nearest.has_colon and not post.heads_orders(nearest)
    for heading in candidate.passage.headings:
        if not (heading.certain or goes_on) or _is_the_writers(post, heading):
            break
        is_a_title = heading.has_colon or not heading.words.has_any(("i", "we"))
        if is_a_title and _names_another(post, heading.words):
            return _under(heading.words)
    return None


def _is_the_writers(post: Post, heading: Heading) -> bool:
    return post.heads_orders(heading) and heading.words.first in ("my", "this")


def _under(heading: Words) -> str:
    return f'It is under "{excerpt(heading.text, 60)}".'


def _names_another(post: Post, heading: Words) -> bool:
    """Whether it names another round or seat, and is no remark such as "Sorry I missed one"."""
    heading, sentence = headings.deciding_part(heading), heading.sentence
    if signs.APOLOGY.search(heading.said):
        return False
    if signs.LATER.match(heading.said):
        return signs.has(heading, signs.LATER)
    if heading.has_any(("i", "we", "im")) and not heading.marks.isdisjoint({",", "."}):
        return False
    if signs.has(heading, *signs.ELSEWHEN) and not signs.says_now(heading):
        return not heading.has_any(("as", "same", "after"))
    rivals = [at for at in heading.places if post.reader.rival_at(sentence.tokens, at)]
    if not rivals or (len(heading.plain) > 4 and sentence.words[-1] != ":"):
        return False
    before = sentence.word(rivals[0] - 1)
    return rivals[0] == heading.places[0] or before in _OWNING or not before.isalpha()


def for_another_round(post: Post, candidate: Candidate) -> str | None:
    """The post has a list for the open round, and this is another's."""
    if post.reader.round in post.rounds and placement.numbered_round(post, candidate):
        return f"It is headed as round {post.round_of(candidate)}."
    return None


def left_unticked(post: Post, candidate: Candidate) -> str | None:
    return "You did not tick it." if placement.unticked(post, candidate) else None


def under_talk(post: Post, candidate: Candidate) -> str | None:
    """Its heading or label is one of plans, advice, prices or holdings."""
    first = post.findings.in_sentence(candidate.sentence)[0]
    opening = first.earlier + first.label if ":" in first.label.marks else first.label
    above = (heading.words for heading in candidate.passage.headings[:1] if heading.has_colon)
    for words in (opening, candidate.label, *above):
        if words and _heads_talk(post, candidate, words):
            return _under(words)
    return None


def _heads_talk(post: Post, candidate: Candidate, heading: Words) -> bool:
    said = headings.deciding_part(heading).plain
    if len(said) > 4 and not heading.sentence.is_heading:  # A whole clause heads less.
        said = said[:2]
    # One plan is what its writer means to do. "Plans" are for later.
    text = " ".join(word for word in said if word != "plan")
    if signs.APOLOGY.search(text):
        return False
    if candidate.match.takes_conditions and signs.has(text, signs.CONDITION):
        return False
    if not candidate.governor.match.verb and signs.has(text, signs.HOLDING):
        return True
    is_anothers = len(heading.plain) <= _LONGEST_LABEL and _names_another(post, heading)
    return is_anothers or signs.has(text, *signs.TALK)


def part_of_the_sheet(post: Post, candidate: Candidate) -> str | None:
    """Below a sheet, what is no command may only list what the writer has or is busy with."""
    governor, passage = candidate.governor, candidate.passage
    is_told = governor.lead or governor.match.tense is Tense.BASE
    if not passage.after_sheet or is_told or candidate.match.form.bare:
        return None
    if post.is_under_orders(passage) or headings.says_orders(governor.label):
        return None
    has_orders_above = not post.findings.candidates[0].passage.after_sheet
    return OWNED if candidate.is_a_field or has_orders_above else None


def a_standing_route(post: Post, candidate: Candidate) -> str | None:
    """A line such as "Route of the carts: A > B", or its next row, is copied from a report."""
    passage = candidate.passage
    if _is_a_route_field(candidate):
        return OWNED
    if not passage.above or passage.follows_gap or not _is_a_bare_route(candidate):
        return None
    above = post.findings.in_sentence(passage.above.sentences[-1])
    return OWNED if any(map(_is_a_route_field, above)) else None


def _is_a_bare_route(candidate: Candidate) -> bool:
    match = candidate.match
    return not match.verb and match.form.risky and ">" in candidate.sentence.words


def _is_a_route_field(candidate: Candidate) -> bool:
    label = candidate.label
    return _is_a_bare_route(candidate) and "of" in label.plain and not headings.says_orders(label)


def in_the_story(post: Post, candidate: Candidate) -> str | None:
    """Someone who lists their orders tells the rest as a story, unless they speak in person."""
    match, passage, governor = candidate.match, candidate.passage, candidate.governor
    if not post.has_list or post.is_listed(candidate) or match.form.bare:
        return None
    if candidate.is_spoken:
        return "It is said in your story."
    is_short = len(passage.text) < _LONGEST_ITEM
    if is_short and (post.is_in_a_list(passage) or post.is_orders(passage)):
        return None
    if candidate.previous and post.is_orders(passage):
        return None
    is_a_command = post.voice(candidate) is Voice.NOBODY and match.tense is Tense.BASE
    if is_a_command and _follows_an_address(candidate.sentence):
        return "It is said to another player."
    is_own = post.voice(candidate).is_the_writers and match.found
    is_counted = governor.is_counted_exactly and governor.match.verb
    is_added = signs.ADDING.search((governor.earlier + governor.label + governor.lead).said)
    if is_own or is_counted or is_added or post.says_now(candidate):
        return None
    return "It is in your story, not in your list."


def _follows_an_address(sentence: Sentence) -> bool:
    """Whether the sentence before it, in the same paragraph, speaks to another player."""
    before = sentence.before if sentence.index else None
    return before is not None and signs.has(before.whole, signs.OTHERS)


def in_a_disclaimed_post(post: Post, candidate: Candidate) -> str | None:
    if post.is_orders(candidate.passage) or post.says_now(candidate):
        return None
    return "You say that this is not your turn." if placement.disclaimed(post, candidate) else None


def prose_is_off(post: Post, candidate: Candidate) -> str | None:
    if not post.reader.prose and post.is_prose(candidate):
        return "In this game an order must stand on a line of its own."
    return None
