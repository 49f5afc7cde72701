"""A tiny game of ARPS: characters set by hand, orders as typed, and dice that can be forced."""

from pbp import playing, rulesets
from pbp.api import Dice
from pbp.reading import Keys, Reader, read_changes, read_orders, read_post
from pbp_rules.arps import Arps


class Campaign(Arps):
    """For the conformance check, which plays a game's sample seats."""

    sample_seats = ("GM", "Aster", "Brine")


class Loaded(Dice):
    """Gives the faces that it is handed, and then seeded ones."""

    def __init__(self, faces):
        super().__init__(b"tests")
        self.faces = list(faces)

    def roll(self, sides):
        if not self.faces:
            return super().roll(sides)
        self.rolls.append((sides, self.faces.pop(0)))
        return self.rolls[-1][1]


class Game:
    def __init__(self, start, seats=None, preset=None, **options):
        self.rules = rulesets.configure("arps", preset, options)
        self.state = rulesets.begin(self.rules, seats or list(start), start)

    def __getitem__(self, name):
        return self.state.characters[name]

    def reader(self, seat):
        grammar = self.rules.grammar(self.rules.view(self.state, seat), seat)
        return Reader(grammar, seat, self.state.seats, self.state.round)

    def read(self, text, seat="Ann"):
        return read_post(self.reader(seat), text)

    def orders(self, seat, text):
        orders, problems = read_orders(self.reader(seat), text.split("\n"))
        assert not problems
        return orders

    def play(self, dice=(), **posts):
        assert all(s in self.state.due or self.rules.may_post(self.state, s) for s in posts)
        orders = {seat: self.orders(seat, text) for seat, text in posts.items()}
        self.round = self.rules.resolve(self.state, orders, Loaded(dice))
        self.state = self.round.state
        return self

    def preview(self, text, seat="Ann"):
        view = self.rules.view(self.state, seat)
        self.round = self.rules.preview(view, seat, self.orders(seat, text))
        return self

    def turn(self, gm="pass", dice=(), **players):
        """In a campaign: the players' round, and then the GM's."""
        if self.state.due == ["GM"]:
            self.play()
        self.play(**players)
        assert not self.skipped
        return self.play(dice, GM=gm)

    def adjust(self, seat, text):
        keys = Keys({key: key for key in self.rules.editable_fields(self.state, seat)})
        for change in read_changes(text, keys):
            self.state = playing.changed(self.rules, self.state, seat, change)
        return self

    def seat(self, name):
        self.state = self.rules.add_seat(self.state, name)
        return self

    def said(self, kind):
        return [event.text for event in self.round.events if event.kind == kind]

    @property
    def skipped(self):
        return " ".join(self.said("skipped"))

    @property
    def news(self):
        return " ".join(self.said("news"))

    @property
    def blows(self):
        battles = [event for event in self.round.events if event.kind == "battle"]
        return " ".join(
            line for e in battles for part in e.data["account"] for line in part["lines"]
        )

    def xp(self, name):
        return {trait: quarters / 4 for trait, quarters in self[name].xp.items()}


def fields(character):
    """Average, but for what is given, with Control enough for the powers."""
    character = {"strength": 2, **character}
    return {"control": max(1, len(character.get("powers", ())))} | character


def arena(ann=(), bob=(), **options):
    return Game({"Ann": fields(dict(ann)), "Bob": fields(dict(bob))}, **options)


def campaign(ann=(), bob=(), **options):
    start = {"Ann": fields(dict(ann)), "Bob": fields(dict(bob))}
    return Game(start, ["GM", "Ann", "Bob"], **options)


def exchange(ann, tactics, dice, bob=(), answer="wait", gap=1, **options):
    """One exchange between Ann, who goes first, and Bob. The fight is left running."""
    game = campaign(ann, bob, exchanges_per_post=1, **options)
    stage = f"place Ann at 5\nplace Bob at {5 + gap}\nfight Ann vs Bob"
    return game.turn(stage, [6, 1, *dice], Ann=tactics, Bob=answer)
