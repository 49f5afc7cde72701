"""The addresses that a player may write from, and the marks that their mail may have."""

import pytest

from pbp.judge.model import seats
from tests.club import address, write

OTHER = "ann@work.example"


def from_(sender, raw):
    return f"From: {sender}\r\n".encode() + raw.partition(b"\r\n")[2]


def with_ann(club, ann, **keywords):
    players = {"Aster": ann, "Brine": address("Brine"), "Cinder": "bot", "Dusk": "bot"}
    return club.new(seats=players, **keywords)[0]


@pytest.mark.parametrize(
    ("seated", "sender"),
    [
        ("ann+isles@example.org", "ann@example.org"),
        ("ann@example.org", "Ann+Phone@example.org"),
        ("a.nn@googlemail.com", "ann@gmail.com"),
        ("ann@bücher.example", "ann@xn--bcher-kva.example"),
        ("ann@xn--strae-oqa.de", "ann@straße.de"),
    ],
)
def test_another_spelling_of_the_seats_address_can_play(club, seated, sender):
    opening = with_ann(club, seated)
    club.send(from_(sender, write("x", "gather", opening)))
    assert club.orders("Aster") == ["gather"]
    [question] = club.send(from_(sender, write("x", "breed")))
    assert (question.to, club.orders("Aster")) == (opening.to, ["gather"])
    club.send(from_(sender, write("x", "yes", question)))
    assert club.orders("Aster") == ["breed"]


@pytest.mark.parametrize(
    ("seated", "sender"),
    [("a.nn@example.org", "ann@example.org"), ("ann@straße.de", "ann@strasse.de")],
)
def test_an_address_that_is_only_alike_is_another(club, seated, sender):
    club.send(from_(sender, write("x", "gather", with_ann(club, seated))))
    assert club.orders("Aster") == []


def test_an_invitation_can_be_accepted_from_the_plain_address(club):
    with_ann(club, "open")
    [invitation] = club.send(write("zoe+isles@example.org", "join isles"))
    club.reply("zoe", "yes", to=invitation)
    assert club.loaded().seats["Aster"].address == "zoe+isles@example.org"


@pytest.mark.parametrize("answerer", [OTHER, "Aster"])
def test_a_yes_from_either_address_makes_the_new_one_known(game, answerer):
    [question] = game.reply(OTHER, "gather", to=game.last("Aster"))
    assert question.to == address("Aster") and OTHER in question.text
    [told] = game.reply(answerer, "yes", to=question)
    assert told.to == address("Aster") and f"Replies from {OTHER} now count" in told.text
    assert game.orders("Aster") == ["gather"]
    game.reply(OTHER, "breed", to=told)
    assert game.orders("Aster") == ["breed"]
    assert [mail.to for mail in game.send(write(OTHER, "pass"))] == [address("Aster")]


def test_an_address_is_asked_about_even_if_its_mail_has_no_order(game):
    [question] = game.reply(OTHER, "Hello!", to=game.last("Aster"))
    [told] = game.reply(OTHER, "yes", to=question)
    assert "now count" in told.text and "no open question" not in told.text


@pytest.mark.parametrize("keyed", [True, False])
def test_a_question_that_an_unknown_address_answered_is_put_again(game, keyed):
    game.send(write("Aster", "We attack Cinder by swimming!", keyed and game.last("Aster")))
    for _ in range(3):
        game.reply(OTHER, "yes", to=game.last("Aster"))
    assert game.orders("Aster") == ["attack cinder by swimming"]


def test_only_the_questions_own_key_makes_an_address_known_and_only_once(game):
    opening = game.last("Aster")
    [question] = game.reply(OTHER, "gather", to=opening)
    game.reply(OTHER, "yes", to=opening)
    game.reply("eve@example.net", "yes", to=question)
    game.reply("Aster", "no", to=question)
    game.reply(OTHER, "yes", to=question)
    game.reply("Aster", "yes", to=question)
    assert seats.other_mailboxes(game.loaded().seats["Aster"]) == game.orders("Aster") == []


@pytest.mark.parametrize("answerer", [OTHER, "Aster"])
def test_a_yes_in_a_later_round_has_the_address_asked_about_again(game, answerer):
    [question] = game.reply(OTHER, "Hello!", to=game.last("Aster"))
    game.play(Aster="gather")
    [again] = game.reply(answerer, "yes", to=question)
    assert seats.other_mailboxes(game.loaded().seats["Aster"]) == []
    game.reply(answerer, "yes", to=again)
    assert seats.other_mailboxes(game.loaded().seats["Aster"]) == [OTHER]


@pytest.mark.parametrize("moderator", ["mod", "Aster"])
def test_no_further_address_is_ever_known_for_a_moderator(club, moderator):
    club.new(moderator=moderator)
    [question] = club.reply(OTHER, "!pause", to=club.last(moderator))
    assert "!address NEW" in question.text
    club.reply(OTHER, "yes", to=question)
    assert club.show()["status"] == "playing"
    club.reply(moderator, "yes", to=question)
    club.reply(OTHER, "!resume", to=club.last(moderator))
    assert club.show()["status"] == "paused"


def test_a_seat_keeps_its_latest_three_addresses_until_it_moves(game):
    for n in range(4):
        game.reply(f"ann{n}@work.example", "gather", to=game.last("Aster"))
        [told] = game.reply("Aster", "yes")
    assert "forgotten ann0@work.example" in told.text
    assert len(seats.other_mailboxes(game.loaded().seats["Aster"])) == 3
    invitation, _ = game.reply("Aster", f"!address {address('Aster')}")
    game.reply("Aster", "yes", to=invitation)
    assert seats.other_mailboxes(game.loaded().seats["Aster"]) == []


@pytest.mark.parametrize(
    "header",
    [{"List_Id": "<family.example.org>"}, {"List_Unsubscribe": "<x:y>"}, {"Precedence": "bulk"}],
)
def test_marks_of_a_list_count_only_against_mail_without_a_key(game, header):
    assert game.send(write("Aster", "breed", **header)) == []
    assert game.reply(OTHER, "breed", to=game.last("Aster"), **header) == []
    assert game.reply("Aster", "breed", Auto_Submitted="auto-replied", **header) == []
    game.reply("Aster", "gather", **header)
    assert game.orders("Aster") == ["gather"]


@pytest.mark.parametrize("ann", ["postmaster@example.org", "noreply@example.org"])
def test_a_player_may_have_a_programs_address(club, ann):
    opening = with_ann(club, ann, moderator="mod")
    club.reply(ann, "gather")
    assert club.orders("Aster") == ["gather"]
    [notice] = club.reply(ann, f"Final-Recipient: rfc822; {ann}\nAction: failed", to=opening)
    assert "Aster is bouncing" in notice.subject


@pytest.mark.parametrize(
    ("sender", "counts"),
    [
        ("Ann @ home <aster@example.org>", True),
        ("ann@home <aster@example.org>", True),
        ("Smith, Ann (the <best>) <aster@example.org>", True),
        ("aster@example.org (Ann, @home)", True),
        ("aster@example.org <eve@example.net>", False),
        ('"<aster@example.org>" <eve@example.net>', False),
        ("eve@example.net, Ann <aster@example.org>", False),
    ],
)
def test_the_address_in_from_is_told_from_the_name(game, sender, counts):
    game.send(from_(sender, write("x", "gather", game.last("Aster"))))
    assert game.orders("Aster") == ["gather"] * counts
