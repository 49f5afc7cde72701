"""The check on secrets passes games that keep theirs, and finds one planted leak of each kind."""

import re
from hashlib import sha256

import pytest

from pbp import playing, rulesets
from pbp.api import Dice, Picture, Topic
from pbp.fair_dice import Secrets
from pbp.kit import scenario, secrecy
from pbp.kit.faults import Concern, Fault
from pbp.kit.posting import posted
from pbp.kit.trials import play_trials
from tests.kit.games import faults
from tests.kit.village import Village


def test_a_hidden_role_game_conforms():
    assert faults(Village) == {}


class FirstTurnByLot(Village):
    """Who is due follows the hidden dice, and tells nothing that is hidden."""

    def deal_opening(self, state, dice):
        super().deal_opening(state, dice)
        state.due = [dice.choice(state.seats)]


class AllSeemDue(FirstTurnByLot):
    """The view names every seat, and each is told for itself whether it is due."""

    def view(self, state, seat):
        return super().view(state, seat).model_copy(update={"due": state.seats})


class Prowling(Village):
    """Everyone is told that the seer acted, but not on whom."""

    def watch(self, round, seat, order):
        round.tell(f"{seat} watches someone.", seat)


class Whispering(Village):
    """The one who is watched is always told by whom."""

    def watch(self, round, seat, order):
        round.warn(order.word("who"), f'{seat} gave "{order}".', private=True)


class Hinting(Village):
    def read_the_sky(self, round):
        super().read_the_sky(round)
        round.tell(f"The next omen is {'good' if round.state.omen > 10 else 'bad'}.")


class RollCall(Village):
    """Names every seat in every round, whatever they have ordered."""

    def read_the_sky(self, round):
        super().read_the_sky(round)
        round.tell("Ann, Bo, Cy and Di maul and watch as they please.")


@pytest.mark.parametrize(
    "game", [FirstTurnByLot, AllSeemDue, Prowling, Whispering, Hinting, RollCall]
)
def test_what_the_rules_tell_on_purpose_is_no_leak(game):
    secrecy.secrets(play_trials(game))


class OmenByPublicDice(Village):
    def read_the_sky(self, round):
        round.state.omen = round.dice.roll(20)


class OmenTold(Village):
    def read_the_sky(self, round):
        super().read_the_sky(round)
        round.tell(f"The next omen is {round.state.omen}.", round.state.seats[0])


class OrderInTheLedger(Village):
    def maul(self, round, seat, order):
        self.gain(round, order.word("who"), -1, order.text)


class SeatInTheLedger(Village):
    def maul(self, round, seat, order):
        self.gain(round, order.word("who"), -1, f"mauled by {seat}")


class OrderInAWarning(Village):
    def maul(self, round, seat, order):
        if round.dice.hidden.roll(2) == 1:
            round.warn(seat, f"{order} went badly.")


class OrderInAnothersSkip(Village):
    def maul(self, round, seat, order):
        for victim, grazing in round.given("graze"):
            round.skip(victim, grazing, f'{seat}\'s "{order}" scared the flock.')


class PublicVision(Village):
    def watch(self, round, seat, order):
        who = order.word("who")
        round.tell(f"{who} is a {round.state.roles[who]}.", seat)


class OrderInAnEventsData(Village):
    def watch(self, round, seat, order):
        round.tell("An owl hoots.", by=seat, at=order.word("who"))


class PublicRollForASecretOrder(Village):
    def watch(self, round, seat, order):
        round.tell(f"You see {round.dice.roll(6)} shadows.", seat, private=True)


class DueShown(Village):
    def view(self, state, seat):
        return super().view(state, seat).model_copy(update={"due": state.due})


class DueShownToSeats(Village):
    def view(self, state, seat):
        view = super().view(state, seat)
        return view.model_copy(update={"due": state.due}) if seat else view


class PublicSeesAll(Village):
    def view(self, state, seat):
        return super().view(state, seat) if seat else state.model_copy(update={"due": []})


class Remembering(Village):
    """Keeps the whole state at hand, for its subclasses to read."""

    def view(self, state, seat):
        if state.omen:
            self.omen = state.omen
        return super().view(state, seat)


class LeakyAlerts(Remembering):
    def alerts(self, view, seat):
        return [f"The omen is {self.omen}."]


class LeakyTopics(Remembering):
    def help_topics(self, view, seat):
        return [Topic("omen", f"It is {self.omen}.")]


class LeakyForecast(Remembering):
    def forecast_fights(self, view, seat, orders, against=None):
        return [f"The omen is {self.omen}."]


class LeakyPicture(Remembering):
    def pictures(self, view):
        return [Picture("sky.png", bytes(self.omen), "The sky")]


class LeakyPreview(Remembering):
    def play(self, round):
        for seat, order in round.given("graze"):
            round.note(seat, order, f"The omen is {getattr(self, 'omen', 0)}.")
        super().play(round)


class NotDueInItsOwnView(Village):
    def view(self, state, seat):
        return super().view(state, seat).model_copy(update={"due": []})


class SecretsAtFirst(Village):
    def keeps_secrets(self, view):
        return view.round < 3


class NoGameMaster(Village):
    def needs_game_master(self):
        return False


LEAKS = {
    OmenByPublicDice: "the hidden `omen` was decided by the public dice",
    OmenTold: "a public event states the hidden `omen`",
    OrderInTheLedger: r"the ledger gives away \w+'s secret \"maul",
    SeatInTheLedger: "the ledger gives away .*mauled by",
    OrderInAWarning: "a public event gives away .*went badly",
    OrderInAnothersSkip: "a public event gives away .*scared the flock",
    PublicVision: r"a public event gives away \w+'s secret \"watch",
    OrderInAnEventsData: "a public event gives away .*An owl hoots",
    PublicRollForASecretOrder: r"public rolls show \w+'s secret \"watch",
    DueShown: r"the public can tell the hidden `roles.\w+` from whether \w+ is due",
    DueShownToSeats: r"(Ann|Bo) can tell the hidden `roles.\w+` from whether \w+ is due",
    PublicSeesAll: r"the public view shows what \w+'s hides",
    LeakyAlerts: "the same view .* differ in `alerts`",
    LeakyTopics: "the same view .* differ in `help_topics`",
    LeakyForecast: "the same view .* differ in `forecast_fights`",
    LeakyPicture: "the same view .* differ in the pictures",
    LeakyPreview: "the same view .* differ in receipt.bbcode",
    NotDueInItsOwnView: "is not in the `due` of its own view",
    SecretsAtFirst: "`keeps_secrets` is not what it was",
    NoGameMaster: "referred to the game master.*`needs_game_master`",
}


def fault_of(game):
    with pytest.raises(Fault) as caught:
        secrecy.secrets(play_trials(game))
    assert not isinstance(caught.value, Concern)
    return f"{caught.value} {caught.value.fix}"


@pytest.mark.parametrize("game", LEAKS)
def test_a_planted_leak_fails_the_check(game):
    assert re.search(LEAKS[game], fault_of(game))


class Undeclared(Village):
    """Has none of the four secrets, until a subclass takes one back."""

    def keeps_secrets(self, view):
        return False

    def deal_opening(self, state, dice):
        state.roles["Ann"] = "seer"

    def view(self, state, seat):
        return state

    def grammar(self, view, seat):
        return super().grammar(view.model_copy(update={"round": 1}), seat)

    def read_the_sky(self, round):
        pass


@pytest.mark.parametrize(
    ("method", "said"),
    [
        ("deal_opening", "`deal_opening` rolls dice"),
        ("grammar", 'the form "watch" is secret'),
        ("read_the_sky", "hidden dice were rolled"),
    ],
)
def test_a_secret_needs_keeps_secrets(method, said):
    fault = fault_of(type("Careless", (Undeclared,), {method: getattr(Village, method)}))
    assert said in fault and "Return True from `keeps_secrets`" in fault


def test_a_hidden_due_alone_is_only_warned_of_since_released_games_could_have_one():
    with pytest.raises(Concern, match="`view` hides who is due") as caught:
        secrecy.secrets(play_trials(type("Careless", (Undeclared,), {"view": Village.view})))
    assert "Return True from `keeps_secrets`" in caught.value.fix


def test_a_trial_plays_as_the_judge_does():
    trials = play_trials(Village)
    steps = [step for trial in trials for step in trial.steps]
    assert len({tuple(trial.steps[0].before.roles.values()) for trial in trials}) > 1
    assert any(seat not in step.before.due for step in steps for seat in step.orders)
    for step in steps:
        resolution = posted(step.before, step.given())
        secrets = Secrets(step.secret, step.game_secret)
        assert playing.play(step.rules(), step.state(), resolution, secrets) == step.result.state
        assert resolution == step.resolution() and list(resolution.seals) == step.before.seats


@pytest.fixture
def play(monkeypatch):
    monkeypatch.setattr(rulesets, "find", {"village": Village}.get)
    seats = list(Village.sample_seats)
    return lambda **keys: scenario.play(scenario.Scenario(rules="village", seats=seats, **keys))


def test_a_scenarios_seed_decides_its_deal(play):
    deals = [play(seed=seed).state.roles for seed in (1, 1, 2)]
    assert deals[0] == deals[1] != deals[2]


def test_a_scenario_has_hidden_dice_and_the_public_rolls_of_a_game_without_secrets(play):
    rounds = play(seed=5, rounds=[{"Ann": ["graze"], "Bo": ["pass"]}] * 8).rounds
    for number, result in enumerate(rounds, 1):
        released = Dice(sha256(f"5 {number}".encode()).digest(), result.orders)
        assert result.dice.rolls == [(6, released.roll(6))]
        assert [sides for sides, _ in result.dice.hidden.rolls] == [20]


def test_a_scenario_runs_an_order_out_of_turn_and_waits_for_no_ruling(play):
    everyone = {seat: ["graze", "petition for rain"] for seat in Village.sample_seats}
    game = play(rounds=[{}, everyone, {}])
    assert game.skipped == [] and game.state.round == 4 and len(game.rounds[1].cases) == 4
    assert game.sheets == {seat: {"sheep": 10} for seat in Village.sample_seats}
