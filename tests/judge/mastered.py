"""Small games with a game master, or with secrets."""

from pydantic import Field, NonNegativeInt, PositiveInt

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

REALMS = ("Albion", "Iberia", "Latium")


class RealmOptions(Model):
    rounds: PositiveInt = 99
    tax: NonNegativeInt = 1
    plots: bool = True


class Realm(Model):
    gold: NonNegativeInt = 10
    spies: NonNegativeInt | None = 1
    techs: list[str] = Field(default_factory=list)
    government: str = ""


class Map(State):
    realms: dict[str, Realm]


class Realms(Rules[RealmOptions, Map]):
    """Projects and plots cost gold, and the game master judges them. Spies are a secret."""

    name = title = "realms"
    options_type, state_type = RealmOptions, Map
    sample_seats = REALMS

    def setup(self, seats):
        return Map(seats=seats, due=seats, realms={seat: Realm() for seat in seats})

    def needs_game_master(self):
        return True

    def keeps_secrets(self, view):
        return self.options.plots

    def view(self, state, seat):
        view = state.clone()
        for name, realm in view.realms.items():
            if name != seat and self.options.plots:
                realm.spies = None
        return view

    def sheets(self, view):
        return {
            seat: realm.model_dump(include={"gold", "spies"}, exclude_none=True)
            for seat, realm in view.realms.items()
        }

    def grammar(self, view, seat):
        forms = [
            Form("raid", [Choice("rival", [other for other in view.seats if other != seat])]),
            Form("project", [Text("text")]),
        ]
        if self.options.plots:
            forms.append(Form("plot", [Text("text")], secret=True))
        return Grammar(forms, [Meter("gold", "Gold", ["coins"]), Meter("spies", "Spies")])

    def play(self, round):
        realms = round.state.realms
        for seat, order in round.given("project", "plot"):
            with round.trying(seat, order):
                if realms[seat].gold < 2:
                    raise Illegal("That takes 2 gold.")
                round.change(seat, realms[seat], "gold", -2, order)
                dice = round.dice.hidden if round.is_secret(order) else round.dice
                round.refer(seat, order, "" if round.previewing else f"{dice.roll(20)} on a d20")
        if round.previewing:
            return
        for seat, order in round.given("raid"):
            round.tell(f"{seat} raids {order.word('rival')}.", seat, order.word("rival"))
        for seat in round.state.seats:
            round.change(seat, realms[seat], "gold", round.options.tax, "taxes")
        if round.state.round >= round.options.rounds:
            self.crown(round.state)

    def crown(self, state):
        most = max(realm.gold for realm in state.realms.values())
        winners = [seat for seat, realm in state.realms.items() if realm.gold == most]
        state.due, state.outcome = [], Outcome(winners=winners, reason="The richest wins.")

    def after_rulings(self, state):
        if state.outcome:
            state = state.clone()
            self.crown(state)
        return state

    def editable_fields(self, view, seat):
        return view.realms[seat].model_dump(exclude_none=True)

    def edit(self, state, seat, fields):
        state = state.clone()
        state.realms[seat] = Realm.model_validate(state.realms[seat].model_dump() | dict(fields))
        return state

    def add_seat(self, state, seat):
        realms = state.realms | {seat: Realm()}
        return Map(seats=list(realms), due=list(realms), round=state.round, realms=realms).clone()

    def advise(self, view, seat, brief):
        return [Advice(self.grammar(view, seat).order("project", text="A fair."), "it pays")]


VILLAGERS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


class Village(State):
    roles: dict[str, str]
    dead: list[str] = Field(default_factory=list)

    @property
    def living(self):
        return [seat for seat in self.seats if seat not in self.dead]

    @property
    def is_night(self):
        return self.round % 2 == 1


class Wolves(Rules[Model, Village]):
    """By night the wolf kills and the seer looks, and only they are due. By day all vote."""

    name = title = "wolves"
    options_type, state_type = Model, Village
    sample_seats = VILLAGERS

    def setup(self, seats):
        return Village(seats=seats, due=seats, roles=dict.fromkeys(seats, "villager"))

    def keeps_secrets(self, view):
        return True

    def deal_opening(self, state, dice):
        wolf, seer = dice.shuffled(state.seats)[:2]
        state.roles |= {wolf: "wolf", seer: "seer"}
        state.due = self.due_in(state, state.round)

    def edit(self, state, seat, fields):
        state = state.clone()
        state.roles[seat] = fields["role"]
        state.due = self.due_in(state, state.round)
        return state

    def due_in(self, state, number):
        return [seat for seat in state.living if number % 2 == 0 or state.roles[seat] != "villager"]

    def view(self, state, seat):
        if state.outcome:
            return state
        due = [one for one in state.due if one == seat or not state.is_night]
        roles = {one: role for one, role in state.roles.items() if one == seat}
        return state.model_copy(update={"due": due, "roles": roles})

    def sheets(self, view):
        return {seat: {"alive": int(seat in view.living)} for seat in view.seats}

    def alerts(self, view, seat):
        return [f"You are the {view.roles[seat]}."] if seat in view.roles else []

    def grammar(self, view, seat):
        whom = [Choice("whom", [one for one in view.living if one != seat])]
        if not view.is_night:
            return Grammar([Form("vote", whom, fillers=["for"])])
        verb = {"wolf": "kill", "seer": "watch"}.get(view.roles.get(seat))
        return Grammar([Form(verb, whom, secret=True)] if verb else [])

    def play(self, round):
        state = round.state
        if round.previewing:
            return
        for seat, order in round.given("watch"):
            whom = order.word("whom")
            round.tell(f"You see that {whom} is a {state.roles[whom]}.", seat, private=True)
        named = [order.word("whom") for _, order in round.given("kill", "vote")]
        if named:
            most = max(map(named.count, named))
            dice = round.dice.hidden if state.is_night else round.dice
            victim = dice.choice(sorted({one for one in named if named.count(one) == most}))
            hour = round.dice.hidden.roll(12)
            state.dead.append(victim)
            round.book(victim, "alive", -1, "death")
            round.tell(f"{victim} is dead.", *state.seats)
            round.tell(f"It was {hour} o'clock.", victim, private=True)
        state.due = self.due_in(state, state.round + 1)
        wolves = [seat for seat in state.living if state.roles[seat] == "wolf"]
        if not wolves or len(state.living) <= 2:
            village = [seat for seat in state.seats if state.roles[seat] != "wolf"]
            state.due, state.outcome = [], Outcome(winners=wolves or village, reason="It is over.")
