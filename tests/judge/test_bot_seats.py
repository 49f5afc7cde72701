"""A bot's seat in a real game: its traits, and what it says."""

from tests.club import SEATS, address

AGAINST_BOTS = {"Aster": address("Aster")} | dict.fromkeys(SEATS[1:], "bot")


def affinities(club):
    return [tribe.affinity for tribe in club.loaded().state.tribes.values()]


def test_bots_choose_their_traits_as_the_first_round_closes(club):
    club.new(seats=AGAINST_BOTS, preset="tournament", start={"Dusk": {"affinity": "tech"}})
    club.play(Aster="Affinity: tech\npass")
    assert affinities(club) == ["tech", "magic", "magic", "tech"]
    assert "Brine (bot). Affinity: Magic" in club.last("Aster").words
    assert club.verify().faults == []


def test_an_undone_first_round_keeps_them_and_verifies(club):
    club.new(seats=AGAINST_BOTS, preset="tournament", moderator="mod")
    club.play()
    chosen = affinities(club)
    club.reply("mod", "!undo")
    club.play()
    assert affinities(club) == chosen and "magic" in chosen
    assert club.verify().faults == []


def test_a_bots_answer_is_on_the_first_screen_and_others_talk_is_not(club):
    club.new(seats=AGAINST_BOTS, preset="tournament")
    club.play(Aster="ally dusk")
    club.play()
    first_screen = club.last("Aster").first_screen
    assert 'Dusk to Aster: "' in first_screen and "Brine to Cinder" not in first_screen
    [full] = club.reply("Aster", "full report")
    assert 'Brine to Cinder: "' in full.text
    assert club.verify().faults == []


def test_what_a_bot_said_follows_a_new_name(club):
    club.new(seats=AGAINST_BOTS, preset="tournament", moderator="mod")
    club.play(Aster="ally dusk")
    club.play()
    club.reply("mod", "!rename Dusk to Dawn")
    [history] = club.reply("Aster", "!history 2")
    assert 'Dawn to Aster: "' in history.text


def test_a_message_to_a_bot_is_refused_with_what_to_do_instead(club):
    club.new(seats=AGAINST_BOTS)
    [answer] = club.reply("Aster", "!press Dusk: shall we be friends?")
    assert "A bot plays Dusk, and reads no messages. It answers offers" in answer.words
