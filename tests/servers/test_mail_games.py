"""Games over real IMAP and SMTP."""

import json

import pytest

from tests.club import SEATS, address, pbp, write
from tests.servers.rig import needs_dovecot, until


@needs_dovecot
def test_whole_game_is_played_by_replying_to_the_mails_received(dovecot):
    rig = dovecot.rig
    rig.relays = True
    players = [f"--player={seat}={address(seat)}" for seat in SEATS]
    assert dovecot.pbp("game", "new", "isles", "--rules", "four-islands", *players).returncode == 0
    daemon = dovecot.start()

    def newest(seat, subject):
        return until(lambda: [mail for mail in rig.mailbox(seat) if subject in mail.subject])[-1]

    rush = ["build 10 boats\nattack Brine by boat", "build max boats"]
    rush += ["build 9 boats\nattack Cinder by boat", "pass", "attack Dusk by boat", "pass"]
    alive, opener = list(SEATS), "round 1 is open"
    for number, orders in enumerate(rush, 1):
        assert dovecot.show()["waiting_for"] == alive
        for seat in alive:
            assert dovecot.show()["round"] == number
            rig.deliver(write(seat, orders if seat == "Aster" else "gather", newest(seat, opener)))
            newest(seat, f"Round {number}: your orders")
        opener = f"Round {number} results" if number < len(rush) else "The game is over"
        newest("Aster", opener)
        alive = [seat for seat in alive if dovecot.show()["sheets"][seat]["shamans"]]
    assert "Aster wins" in newest("Dusk", "The game is over").text
    assert "Another 'pbp run'" in dovecot.pbp("run", "--once").stderr
    daemon.terminate()
    assert daemon.wait() == 0
    sent = len(rig.sent)
    assert dovecot.pbp("run", "--once").returncode == 0
    assert len({mail.message["Message-ID"] for mail in rig.sent}) == len(rig.sent) == sent
    assert json.loads(dovecot.pbp("game", "show", "isles", "--json").stdout)["finished"]
    assert dovecot.pbp("verify", "isles").returncode == 0
    log = dovecot.log.read_text()
    assert "round 6 resolved" in log
    assert not any(mail.subject[-16:] in log for mail in rig.sent)


def test_daemon_is_woken_by_idle_long_before_its_next_poll(either):
    either.rig.configure(either.folder, "none", 'poll = "1h"')
    either.new()
    either.start()
    until(lambda: len(either.rig.sent) == 5)
    for seat in SEATS:
        either.rig.deliver(write(seat, "build 2 farms", either.rig.mail_to(seat)[0]))
    until(lambda: "Round 1 results" in either.rig.sent[-1].subject)
    assert either.show()["sheets"]["Dusk"]["tech"] == 60


@needs_dovecot
def test_starttls(dovecot):
    dovecot.rig.configure(dovecot.folder, "starttls")
    dovecot.new()
    assert dovecot.pbp("run", "--once").returncode == 0
    dovecot.rig.deliver(write("Aster", "gather", dovecot.rig.sent[0]))
    assert dovecot.pbp("run", "--once").returncode == 0
    assert "Aster" not in dovecot.show()["waiting_for"]


@needs_dovecot
@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_untrusted_certificate_is_refused(dovecot, security):
    dovecot.rig.configure(dovecot.folder, security, trusted=False)
    dovecot.new()
    result = dovecot.pbp("run", "--once")
    assert (result.returncode, dovecot.rig.sent) == (1, [])
    assert result.stderr.count("certificate is not trusted") == 2


def test_no_login_without_the_starttls_that_was_asked_for(pymap):
    pymap.rig.configure(pymap.folder, "starttls")
    assert "offers no STARTTLS" in pymap.pbp("run", "--once").stderr


@pytest.mark.parametrize("arguments", [["run", "--once"], ["run"]])
def test_wrong_password_gives_one_sentence(either, arguments):
    either.rig.configure(either.folder, "none", password="wrong")
    either.new()
    result = either.pbp(*arguments)
    assert result.returncode == 1
    [sentence] = result.stderr.splitlines()
    assert "refused the login of judge@example.org; check the password in" in sentence


@needs_dovecot
def test_doctor_tries_each_part_and_says_how_to_mend_it(dovecot):
    result = dovecot.pbp("doctor")
    assert (result.returncode, result.stdout.count("ok   ")) == (0, 4)
    dovecot.rig.configure(dovecot.folder, password="wrong", imap_port=dovecot.rig.ports["imap"])
    result = dovecot.pbp("doctor")
    failures = [line for line in result.stdout.splitlines() if line.startswith("FAIL")]
    assert (result.returncode, len(failures)) == (1, 2)
    assert "check that 'security' suits the port" in failures[0]
    assert "check the password in" in failures[1]


def test_systemd_credential_takes_the_place_of_the_password_file(pymap):
    (credentials := pymap.folder / "credentials").mkdir()
    (pymap.folder / "mail-password").rename(credentials / "mail-password")
    result = pbp("run", "--once", cwd=pymap.folder, env={"CREDENTIALS_DIRECTORY": str(credentials)})
    assert (result.returncode, result.stderr) == (0, "")
