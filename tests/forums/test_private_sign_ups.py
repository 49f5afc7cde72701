"""Signing up in the thread, on a board whose private messages the judge uses."""

OPEN = {"Aster": "@Ann", "Brine": "open", "Cinder": "open", "Dusk": "bot"}


def test_a_sealed_game_takes_a_sign_up_in_the_thread(table):
    table.start(seats=OPEN, sealed=True)
    assert "by private message to Judge" in table.public and "count me in" in table.public
    table.post("Cy", "I'll take Cinder")
    assert table.loaded().seats["Cinder"].account == "Cy"
    assert table.heard("Cy") == [] and not any("Cy" in one for one in table.heard("Morgana"))
    table.post("Morgana", "!start")
    table.write("Cy", "build 2 farms")
    assert table.orders("Cinder") == ["build 2 farm"]


def test_a_move_that_may_cause_no_post_is_confirmed_in_private(table):
    table.start(seats=OPEN)
    for text in ("!help", "count me in", "switch me to Cinder"):
        table.post("Cy", text)
    assert "You play Cinder" in table.heard("Cy")[-1] and "You play Cinder" not in table.public
    table.post("Cy", "sorry, count me out")
    assert "You are out" in table.heard("Cy")[-1]


def test_the_words_of_a_private_sign_up_stay_out_of_the_thread(table):
    table.start(seats=OPEN)
    table.write("Cy", "join isles as Aster or Brine\n\nAffinity: magic")
    assert "You play Brine" in table.public
    assert "is taken. You" not in table.public and "Noted" not in table.public
