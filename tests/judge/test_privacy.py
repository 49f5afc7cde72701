"""Nothing that others can read has a reply key, an address or a sealed order."""

import pytest

from pbp.judge.audit.archive import site
from pbp.judge.audit.record import record_of_game
from pbp.judge.audit.verify import verify
from pbp.store.models import ReplyKey
from tests.club import address

SECRETS = "{key} or {KEY} at ann.b+x@home.example"


def archive(club):
    """Its pages and its record."""
    return "\n".join(page.decode() for name, page in site(club.loaded()) if ".png" not in name)


def assert_hidden(club, writer):
    others = [mail.text for mail in club.received if mail.to != address(writer)]
    text = "\n".join([archive(club), *others]).lower()
    assert not any(key.token in text for key in ReplyKey.select())
    assert "home.example" not in text and "hidden)" in text
    assert club.verify().faults == []


def secrets_of(club, who):
    key = club.last(who).subject.rpartition("#")[2]
    return SECRETS.format(key=f"#{key}", KEY=f"=23{key.upper()}")


@pytest.mark.parametrize(
    ("who", "text"),
    [
        ("Aster", "gather\n\nThe gulls cried.\n\nSubject: Re: Round 1 {}\nIt was a long night."),
        ("Aster", "gather\nBackstory: We came from {}"),
        ("Aster", "!press all: Write to {}"),
        ("mod", "!adjust Aster food +5: see {}"),
        ("mod", "!end: see {}"),
    ],
)
def test_keys_and_addresses_are_hidden(club, who, text):
    club.new(moderator="mod", stories=True)
    club.reply(who, text.format(secrets_of(club, who)))
    club.play()
    assert_hidden(club, who)


@pytest.mark.parametrize("text", ["do shout {} loudly", "pass\n!every round: do shout {} loudly"])
def test_a_free_text_order_runs_without_them(club, text):
    club.new(rules="arps", seats=["GM", "Ann"])
    while club.show()["round"] == 0 or club.show()["waiting_for"] != ["Ann"]:
        club.host(f"close round {club.show()['round']}")
        club.run()
    number = club.show()["round"]
    club.reply("Ann", text.format(secrets_of(club, "Ann")))
    club.wind("1h")
    assert club.orders("Ann", round=number)[-1].endswith("at (address hidden) loudly")
    assert_hidden(club, "Ann")


def test_a_word_that_looks_like_a_key_stays(game):
    game.reply("Aster", "!press Brine: Such knowledgeability, 3@4 odds!")
    assert "Such knowledgeability, 3@4 odds!" in game.last("Brine").text


def test_a_command_with_an_address_is_not_run_again_by_an_edit(forum):
    post = forum.post("Ann", "!press Dusk: write to ann@home.example\n\nHello.")
    assert forum.edit(post, post.body + " Again.") == []


def test_a_round_undone_under_review_stays_sealed_until_it_is_released(club):
    def record():
        assert verify(record_of_game(club.loaded().row)).faults == []
        return archive(club)

    club.new(moderator="mod", review=True)
    for _ in range(2):
        club.reply("Aster", "build 3 statues")
        club.host("close round 1")
        club.run()
        assert "3 statue" not in record()
        club.host("undo round 1")
        club.run()
        assert "3 statue" not in record() and '\\"statue\\":3' not in record()
    club.host("close round 1")
    club.run()
    club.host("release")
    assert "3 statue" in record()
    assert verify(record_of_game(club.loaded().row)).replayed == 3


def test_a_round_undone_after_its_release_stays_on_record(game):
    game.play(Aster="build 3 statues")
    game.host("undo round 1")
    assert verify(record_of_game(game.loaded().row)).replayed == 1
