"""How a bot fights, given its own card and its foe's."""

from collections.abc import Iterator
from math import ceil

from pbp.api import Advice, Grammar, Illegal

from . import estimates, powers, tactics
from .data import REACH
from .estimates import DIE
from .grammar import ATTACK_DICE
from .options import Options
from .state import Character

_DEADLY = {"deadly": 1}


def usual_tactics(
    options: Options, own: Character, foe: Character, grammar: Grammar
) -> Iterator[Advice]:
    """The tactics in their sequence, each with its reason."""
    planner = _Planner(options, own, foe, grammar)
    if options.powers:
        for advice in (*planner.boosts(), *planner.blasts(), *planner.strikes()):
            try:
                tactics.price(options, own, advice.order, planner.budget)
            except Illegal:
                continue
            yield advice
    if not planner.best_trade():
        yield Advice(grammar.order("attack"), "it costs no EP")


def shoots(character: Character) -> bool:
    return "blast" in character.powers and character.levels["ranged"] > 1


class _Planner:
    """Tactics worth having, whether or not the character is able to use them."""

    def __init__(self, options: Options, own: Character, foe: Character, grammar: Grammar) -> None:
        self.options, self.own, self.foe, self.order = options, own, foe, grammar.order
        self.budget = min(own.ep_limit, own.max_ep)
        self.reach = own.levels["speed"] + REACH

    def boosts(self) -> Iterator[Advice]:
        when, reason = [f"distance at most {self.reach}"], "for when blows land"
        if shoots(self.foe) and self.foe.ep:
            volleys = ceil(self.foe.ep / self.foe.ep_limit)
            early = [f"exchange at most {volleys}"]
            dodge = self.order("use", power="boost speed", amount="max", condition=early)
            yield Advice(dodge, "it adds to dodges while the foe has EP to fire")
            if "deflection" in self.own.powers:
                when.append(f"exchange above {volleys}")
                reason = "until then, the EP is for Deflection"
        for power in ("extra actions", "boost strength"):
            yield Advice(self.order("use", power=power, amount="max", condition=when), reason)

    def blasts(self) -> Iterator[Advice]:
        own, foe = self.own, self.foe
        if not shoots(own):
            return
        is_deadly = "blast deadly" in own.powers and self._deadly_does_more()
        most = powers.most_blast_dice(self.options, self.budget, _DEADLY if is_deadly else {})
        worth = estimates.shot(own, foe, max(1, most), 0 if is_deadly else foe.guard)
        when = [f"distance above {self.reach}"] if worth < estimates.strike(own, foe, 0, 0) else []
        if is_deadly:
            deadly = self.order("blast", dice="max", effects=["deadly"], condition=when or None)
            yield Advice(deadly, "neither Guard nor Deflection stops it")
            return
        if (dice := self._dice_to_fell()) < most and "deflection" not in foe.powers:
            sized = self.order("blast", dice=dice, condition=when or None)
            yield Advice(sized, "one hit should be enough, and the rest buys more tries")
        # A Blast that cannot pass Guard is a wasted action.
        when = [*when, f"ep at least {powers.blast_cost(self.options, foe.guard // 3 + 1, {})}"]
        yield Advice(self.order("blast", dice="max", condition=when), "Blast reaches anywhere")

    def _deadly_does_more(self) -> bool:
        """Whether all the character's EP would do more damage in Deadly Blasts than in others."""
        options, own, foe = self.options, self.own, self.foe
        if not powers.most_blast_dice(options, self.budget, _DEADLY):
            return False
        volleys = ceil(own.ep / self.budget)
        plain = powers.most_blast_dice(options, own.ep, {}) - volleys * foe.guard / DIE
        if "deflection" in foe.powers:
            plain -= min(foe.ep, volleys * foe.ep_limit) // options.ep("deflection")
        return powers.most_blast_dice(options, own.ep, _DEADLY) > plain

    def _dice_to_fell(self) -> int:
        """The fewest dice that put the foe out with about five hits in six."""
        dice = 1
        while dice * DIE - estimates.spread(dice) < self.foe.hp + self.foe.guard:
            dice += 1
        return dice

    def strikes(self) -> Iterator[Advice]:
        """The attacks that use Strike, with those that need EP first."""
        own, free_trade = self.own, self.best_trade()
        if "boost strength" in own.powers:
            each = self.options.ep("boost strength")
            if (trade := self.best_trade(more_damage=self.budget // each)) != free_trade:
                boosted = [f"ep at least {each}"]
                attack = self.order("attack", effects=_trading(trade) or None, condition=boosted)
                yield Advice(attack, "a boosted blow needs its dice to hit")
        elif "strike attack" in own.powers:
            effects = [*_trading(self.best_trade(more_to_hit=1)), f"{ATTACK_DICE} 1"]
            yield Advice(self.order("attack", effects=effects), "one more die, while EP lasts")
        elif "strike damage" in own.powers:
            effects = [*_trading(self.best_trade(more_damage=1)), "damage 1"]
            yield Advice(self.order("attack", effects=effects), "one more die, while EP lasts")
        if free_trade:
            attack = self.order("attack", effects=_trading(free_trade))
            yield Advice(attack, "against this foe, those dice do more as damage")

    def best_trade(self, more_to_hit: int = 0, more_damage: int = 0) -> int:
        """How many attack dice to move to damage. A Strike would leave a ranged weapon unused."""
        own = self.own
        if "strike" not in own.powers or (own.weapon and own.weapon.range):
            return 0
        return max(
            range(own.levels["fighting"] + more_to_hit),
            key=lambda n: estimates.strike(own, self.foe, more_to_hit - n, more_damage + n),
        )


def _trading(dice: int) -> list[str]:
    return [f"trade {dice}"] if dice else []
