"""What a post's later words do to its earlier orders: cancel, correct or merely retell them."""

from ..result import Verdict
from ..structure.passages import Words
from . import cancelling, corrections, retellings
from .corrections import doubt_what_it_edits
from .standing import Judged, Standing

__all__ = ["Judged", "Standing", "add", "apply", "doubt_what_it_edits"]


def add(standing: Standing, judged: Judged) -> None:
    """Applies the post's next candidate to those before it."""
    if cancelling.cancel(standing, judged):
        return
    if judged.verdict <= Verdict.ASK:
        if not corrections.correct(standing, judged):
            retellings.retell(standing, judged)
            retellings.doubt_an_echo(standing, judged)
            retellings.compare_counts(standing, judged)
    elif judged.is_only_beside_a_list:
        retellings.retell(standing, judged)
    standing.keep(judged)


def apply(standing: Standing, words: Words) -> bool:
    """Applies words such as "scratch that" and "no wait, four". False if they are neither."""
    return cancelling.cancel_in_general(standing, words) or corrections.recount(standing, words)
