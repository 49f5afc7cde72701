"""What the demo shows its player."""

from pbp.cli.demo_game import own_news
from tests.club import pbp


def test_the_news_that_does_not_fit_the_first_screen_is_shown(club):
    club.new()
    club.play(Aster="ally brine", Brine="ally aster")
    club.play(Aster="lend 1 food\nlend 2 tech\nlend 3 magic\nlend 4 building\nlend 5 people")
    report = club.last("Aster")
    shown = "\n".join(own_news(report.text.split("\n")))
    assert "There is more below." in report.first_screen
    assert "lends Brine 5 People" not in report.first_screen
    assert "lends Brine 5 People" in shown


def test_the_round_waits_for_the_answer_to_a_question_beside_orders(tmp_path):
    typed = "build 2 farms\nDusk, shall we be friends?\n\nyes\n\n"
    shown = pbp("demo", "--play", "Aster", cwd=tmp_path, stdin=typed).stdout
    assert "Four Islands, round 1: Aster" in shown
    assert "- ally dusk" in shown and "Not run" not in shown
