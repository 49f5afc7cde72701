"""A small hidden-role game that keeps its secrets. The tests plant leaks in subclasses of it."""

from pbp.api import (
    Advice,
    Choice,
    Form,
    Grammar,
    Illegal,
    Meter,
    Model,
    Outcome,
    Rules,
    State,
    Text,
)


class Options(Model):
    rounds: int = 8


class Green(State):
    roles: dict[str, str]
    sheep: dict[str, int]
    omen: int | None = None
    """Rolled each round, and told in the next."""
    luck: int | None = 10
    """Hidden, and moved by public dice from a start that was dealt."""


class Village(Rules[Options, Green]):
    """Even rounds are nights, in which only the wolf and the seer are due."""

    name = "village"
    title = "Village"
    options_type = Options
    state_type = Green
    sample_seats = ("Ann", "Bo", "Cy", "Di")

    def setup(self, seats):
        roles, sheep = dict.fromkeys(seats, "villager"), dict.fromkeys(seats, 9)
        return Green(seats=seats, due=seats, roles=roles, sheep=sheep)

    def keeps_secrets(self, view):
        return True

    def needs_game_master(self):
        return True

    def deal_opening(self, state, dice):
        wolf, seer, *_ = dice.shuffled(state.seats)
        state.roles |= {wolf: "wolf", seer: "seer"}
        state.omen, state.luck = dice.roll(20), dice.roll(20)

    def view(self, state, seat):
        shown = {"omen": None, "luck": None}
        shown["roles"] = {who: role for who, role in state.roles.items() if who == seat}
        if state.round % 2 == 0:
            shown["due"] = [who for who in state.due if who == seat]
        return state.model_copy(update=shown)

    def may_post(self, view, seat):
        return True

    def sheets(self, view):
        return {seat: {"sheep": sheep} for seat, sheep in view.sheep.items()}

    def grammar(self, view, seat):
        other = Choice("who", [who for who in view.seats if who != seat])
        forms = [Form("graze"), Form("petition", [Text("what")])]
        if view.round % 2 == 0 and view.roles.get(seat) == "wolf":
            forms.append(Form("maul", [other], secret=True))
        if view.round % 2 == 0 and view.roles.get(seat) == "seer":
            forms.append(Form("watch", [other], secret=True))
        return Grammar(forms, [Meter("sheep", "Sheep")])

    def advise(self, view, seat, brief):
        form = self.grammar(view, seat).forms[-2]
        if not form.secret:
            return [Advice(self.grammar(view, seat).order("graze"), "the grass is green")]
        return [Advice(form.order({"who": brief.random.choice(form.slots[0].names)}), "why not")]

    def play(self, round):
        state = round.state
        for seat, order in round.given("petition"):
            round.refer(seat, order)
        if round.previewing:
            return
        for seat, order in round.given("graze"):
            self.gain(round, seat, 1, order)
        for seat, order in round.given("maul"):
            with round.trying(seat, order):
                self.maul(round, seat, order)
        for seat, order in round.given("watch"):
            self.watch(round, seat, order)
        round.tell(f"The omen was {state.omen}.")
        self.read_the_sky(round)
        state.luck += round.dice.roll(6)
        awake = [seat for seat in state.seats if state.roles[seat] != "villager"]
        state.due = awake if state.round % 2 else state.seats
        if state.round >= round.options.rounds:
            state.outcome, state.due = Outcome(winners=awake, reason="Spring has come."), []

    def maul(self, round, seat, order):
        victim = order.word("who")
        if not round.state.sheep[victim]:
            raise Illegal(f"{victim} has no sheep.")
        self.gain(round, victim, -1, order)
        round.tell(f"Wolves maul {victim}'s flock.", *round.state.seats)
        if round.dice.hidden.roll(3) == 1:
            round.tell(f'{seat} is caught in the act of "{order}".', seat)

    def watch(self, round, seat, order):
        who = order.word("who")
        round.tell(f"{seat} sees that {who} is a {round.state.roles[who]}.", seat, private=True)

    def read_the_sky(self, round):
        round.state.omen = round.dice.hidden.roll(20)

    def gain(self, round, seat, amount, reason):
        round.state.sheep[seat] += amount
        round.book(seat, "sheep", amount, reason)
