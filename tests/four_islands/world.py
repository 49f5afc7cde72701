"""A tiny world: four tribes, orders as typed, a round at a time."""

from pbp import rulesets
from pbp.api import Dice
from pbp.reading import Reader, read_orders
from tests.club import SEATS

QUIET = ["famine", "can you hear me"]


class World:
    """Tribes start with `food` enough for any test, and have had the two earliest boosters."""

    def __init__(self, preset=None, options=None, **start):
        self.rules = rulesets.configure("four-islands", preset, options or {})
        fields = {seat: {"food": 10_000, "boosters": QUIET} | start.get(seat, {}) for seat in SEATS}
        # Islands last, or a tribe that has lost its own would be given a sheet again.
        fields = dict(sorted(fields.items(), key=lambda pair: "islands" in pair[1]))
        self.state = rulesets.begin(self.rules, SEATS, fields)

    def __getattr__(self, seat):
        return self.state.tribes[seat]

    def orders(self, seat, text):
        reader = Reader(self.rules.grammar(self.state, seat), seat, SEATS)
        orders, problems = read_orders(reader, text.split("; ") if text else [])
        assert problems == []
        return orders

    def forecast(self, seat, text="", against=None):
        return self.rules.forecast_fights(self.state, seat, self.orders(seat, text), against)

    def alerts(self, seat):
        return " ".join(self.rules.alerts(self.state, seat))

    def play(self, **typed):
        orders = {seat: self.orders(seat, text) for seat, text in typed.items()}
        self.round = self.rules.resolve(self.state, orders, Dice(b""))
        self.state = self.round.state
        return self

    def wait(self, rounds):
        for _ in range(rounds):
            self.play()
        return self

    def set(self, seat, **fields):
        self.state = self.rules.edit(self.state, seat, fields)
        return self

    def events(self, kind):
        return [event for event in self.round.events if event.kind == kind]

    @property
    def skipped(self):
        return " ".join(event.text for event in self.events("skipped"))

    @property
    def results(self):
        return [event.data["result"] for event in self.events("battle")]

    def points(self, side=0, battle=0):
        """The attack's points, or with side=1 the defence's, by reason."""
        lines = self.events("battle")[battle].data["sides"][side]["points"]
        return {reason.partition(":")[0]: points for reason, points in lines}

    def booked(self, seat, reason):
        """What the last round's ledger has under reasons that start like this."""
        sums = {}
        for entry in self.round.ledger:
            if entry.seat == seat and entry.reason.startswith(reason):
                sums[entry.key] = sums.get(entry.key, 0) + entry.amount
        return sums


def bridge(**fields):
    """A tribe that can attack at once, with Building that the bridge's yield does not tip."""
    return {"buildings": {"bridge": 1}, "building": 0} | fields


HOME = {"building": 300}
"""A defender whose Building equals that of `bridge()` after one round."""
