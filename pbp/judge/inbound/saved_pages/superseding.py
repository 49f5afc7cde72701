"""The judge's own first reading after saved pages, which puts right whatever they had wrong.

Edits and deletions mend the posts. What is mended here is where the game and its rounds begin.
"""

from ....messages import ThreadView
from ....store.models import ForumPost, Round
from ...model import lifecycle, rounds, saved_pages
from ...model.game import LoadedGame
from .. import own_posts


def supersede(game: LoadedGame, view: ThreadView, since: int) -> None:
    """`since` is where the reading began, and where the judge's last one had left off."""
    saved_pages.supersede(game)
    if not view.complete:
        return
    marks, own = own_posts.marks_of(game), ForumPost.game_id == game.row.id
    ours = [post for post in view.posts if marks.intersection(own_posts.marks_in(post))]
    places = [post.sequence for post in ours if post.sequence]
    if places and places[0] <= (game.setup.last_post or 0):
        lifecycle.start_earlier(game, places[0] - 1)
    placed = Round.select().where(Round.game_id == game.row.id, Round.first_post > since)
    for round in list(placed):
        if round.first_post not in places:
            report = own_posts.first_with(ours, {round.mark})
            rounds.move_in_thread(game, round, report.sequence if report else None)
    # The board may yet give the number of a post that was made up to a real one.
    shown = {post.id for post in view.posts}
    for known in list(ForumPost.select().where(own, ForumPost.sequence >= since)):
        if known.post not in shown:
            known.round_id, known.commands, known.ran = None, [], []
            known.save()
