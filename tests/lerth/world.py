"""A game of Lerth for a test: orders as typed, dice as wished."""

from itertools import chain
from random import Random

from pbp import rulesets
from pbp.api import Brief, Dice
from pbp.reading import Reader, read_orders

HORK, RATS = "Hork Empire", "Rat Empire"
NAMES = {"Hork": HORK, "Rats": RATS, "Lill": "Lill Empire", "Noirth": "Noirth Elves"}


class Loaded(Dice):
    """d10s and d100s are as listed, and then the highest face, so that nothing happens.

    A random choice takes the first on offer, and precedence is the roster unless it is given.
    """

    def __init__(self, d10=(), d100=(), first=()):
        super().__init__(b"")
        self.faces, self.first = {10: iter(d10), 100: iter(d100)}, first

    def roll(self, sides):
        self.rolls.append((sides, next(self.faces[sides], sides)))
        return self.rolls[-1][1]

    def choice(self, items):
        return items[0]

    def shuffled(self, items):
        return list(dict.fromkeys(chain(self.first, items)))


class Game:
    def __init__(self, preset=None, options=None, round=None, **start):
        self.rules = rulesets.configure("lerth", preset, options or {})
        start = {NAMES.get(seat, seat): fields for seat, fields in start.items()}
        self.state = rulesets.begin(self.rules, ["Hal"], start, round)

    def reader(self, seat):
        grammar = self.rules.grammar(self.state, seat)
        return Reader(grammar, seat, self.state.seats, self.state.round)

    def read(self, seat, text):
        orders, problems = read_orders(self.reader(seat), text.split("; "))
        assert not problems
        return orders

    def play(self, dice=None, **written):
        """Orders are separated by "; ". Every round also checks the ledger."""
        seats = {NAMES.get(seat, seat): text for seat, text in written.items()}
        orders = {seat: self.read(seat, text) for seat, text in seats.items()}
        sheets = self.rules.sheets(self.state)
        self.last = self.rules.resolve(self.state, orders, dice or Loaded())
        self.state = self.last.state
        for entry in self.last.ledger:
            sheets[entry.seat][entry.key] += entry.amount
        assert sheets == self.rules.sheets(self.state)
        return self

    def advice(self, seat, areas=None, given="pass", peaceful=False):
        """The orders of the nation's bot, or of its governors for some areas."""
        seat = NAMES.get(seat, seat)
        brief = Brief(areas or self.rules.areas, self.read(seat, given), peaceful, Random(0))
        return [one.order for one in self.rules.advise(self.state, seat, brief)]

    def let_bot_play(self, seat, rounds=1, **written):
        """Plays rounds with real dice. The nation's bot must give no order that is skipped."""
        for _ in range(rounds):
            text = "; ".join(order.text for order in self.advice(seat)) or "pass"
            self.play(Dice(bytes([self.state.round])), **written, **{seat: text})
            assert not self.skipped
        return self

    def wait(self, rounds):
        for _ in range(rounds):
            self.play()
        return self

    def __getitem__(self, seat):
        return self.state.nations[NAMES.get(seat, seat)]

    def sheet(self, seat, *keys):
        sheet = self.rules.sheets(self.state)[NAMES.get(seat, seat)]
        return sheet[keys[0]] if len(keys) == 1 else tuple(sheet[key] for key in keys)

    def places(self, seat):
        return [unit.sector for unit in self[seat].units]

    def hp(self, seat):
        return [unit.hp for unit in self[seat].units]

    def events(self, kind):
        return [event for event in self.last.events if event.kind == kind]

    @property
    def skipped(self):
        return " ".join(event.text for event in self.events("skipped"))


def army(*units, **fields):
    """Starting fields for a nation with these units and the stocks to keep them."""
    return {"units": list(units), "food": 100, "lumber": 100} | fields
