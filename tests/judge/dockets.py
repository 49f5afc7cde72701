"""What the tests of rulings share."""

from tests.club import address

FAIR = (
    "project: Hold a great fair, to which merchants come from all over the land with their wares, "
    "and bankers with their ledgers."
)
RULING = """It was the year of the comet.

1. The fair is a triumph, and bankers settle in the capital.
Albion: gold +3, techs + Banking

2. Your agent is caught at the gate.
Iberia: spies -1
To Latium: A poisoner was seized at your wells.
"""


def realm(club, seat):
    return club.loaded().state.realms[seat]


def to_others(club, sent, *but):
    texts = [mail.words for mail in sent if mail.to not in map(address, ("gm", *but))]
    return " ".join([*texts, club.loaded().round.report])
