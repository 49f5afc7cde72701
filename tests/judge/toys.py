"""Small games that do what the bundled ones never do."""

from typing import ClassVar

from pbp.api import (
    Advice,
    Choice,
    Form,
    Grammar,
    Meter,
    Model,
    Number,
    Outcome,
    Rules,
    State,
)


class Options(Model):
    rounds: int = 99


class Pots(State):
    coins: dict[str, int]
    mules: list[str]


class Toy(Rules[Options, Pots]):
    """Everyone digs at once for a die's worth of coins, and may sell a mule or rob a rival."""

    name = title = "toy"
    options_type, state_type = Options, Pots
    areas: ClassVar = {"work": "digging"}

    def setup(self, seats):
        return Pots(seats=seats, due=seats, coins=dict.fromkeys(seats, 7), mules=["M1", "M2"])

    def sheets(self, view):
        return {seat: {"coins": coins} for seat, coins in view.coins.items()}

    def grammar(self, view, seat):
        rivals = [other for other in view.seats if other != seat]
        forms = [
            Form("dig"),
            Form("spend", [Number("amount")]),
            Form("rob", [Choice("rival", rivals)], risky=True, hostile=True),
            Form("feed", [Choice("mule", view.mules)]),
            Form("sell", [Choice("mule", view.mules)]),
        ]
        return Grammar(forms, [Meter("coins", "Coins")])

    def play(self, round):
        state = round.state
        for seat, order in round.given("spend"):
            if order.number("amount") > state.coins[seat]:
                round.skip(seat, order, f"You have only {state.coins[seat]} coins.")
            else:
                self.pay(round, seat, -order.number("amount"), order)
        if round.previewing:
            return
        for seat, order in round.given("dig"):
            self.pay(round, seat, round.dice.roll(6), order)
        sold = [order.word("mule") for _, order in round.given("sell")]
        state.mules = [mule for mule in state.mules if mule not in sold]
        state.due = self.next_due(state)
        if state.round >= self.options.rounds:
            state.due, state.outcome = [], Outcome(winners=[], reason="Time is up.")

    def pay(self, round, seat, amount, order):
        round.state.coins[seat] += amount
        round.book(seat, "coins", amount, order)

    def next_due(self, state):
        return state.seats

    def advise(self, view, seat, brief):
        return [Advice(self.grammar(view, seat).order("dig"), "there may be more")]


class Relay(Toy):
    """The seats take turns."""

    def setup(self, seats):
        return super().setup(seats).model_copy(update={"due": seats[:1]})

    def next_due(self, state):
        return [state.seats[state.round % len(state.seats)]]


class Vault(Toy):
    """Each seat sees only its own coins."""

    def view(self, state, seat):
        own = {name: coins for name, coins in state.coins.items() if name == seat}
        return state.model_copy(update={"coins": own})


class Warmonger(Toy):
    """Its bot robs, even when it is asked to keep the peace."""

    def advise(self, view, seat, brief):
        rival = next(other for other in view.seats if other != seat)
        robbery = Advice(self.grammar(view, seat).order("rob", rival=rival), "they have coins")
        return [*super().advise(view, seat, brief), robbery]


class Knockout(Toy):
    """A seat without coins is out of the game, and must keep quiet."""

    def next_due(self, state):
        return [seat for seat in state.seats if state.coins[seat]]

    def may_press(self, view, seat):
        return view.coins[seat] > 0


class Purses(Pots):
    gems: dict[str, int]


class Upgraded(Toy):
    """The next version of `Toy`, whose state has gems, and whose coins come twice as fast."""

    version = 2
    state_type = Purses

    def setup(self, seats):
        return Purses(**super().setup(seats).model_dump(), gems=dict.fromkeys(seats, 1))

    @classmethod
    def upgrade(cls, state, version):
        return state | {"gems": dict.fromkeys(state["seats"], 0)}

    def pay(self, round, seat, amount, order):
        super().pay(round, seat, 2 * amount if amount > 0 else amount, order)
