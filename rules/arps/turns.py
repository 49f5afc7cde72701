"""One fighter's turn: boosts, stun, and then a tactic for each action."""

from pbp.api import Illegal, Order, counted, listing

from . import blows
from .data import REACH, title
from .field import Field
from .secrets import apparent_hp
from .tactics import Purchase, effects_of, is_boost, price

_ATTACK = Order("attack", {}, "attack")


class Turn:
    def __init__(self, field: Field, name: str) -> None:
        self.field, self.name = field, name
        self.character, self.fighter = field.characters[name], field.fighters[name]
        self.actions = 1
        self.steps = 0
        """What is left of the turn's free move."""
        self.acted = False

    def take(self) -> None:
        field, fighter = self.field, self.fighter
        field.new_line()
        fighter.used, fighter.boosts = 0, {}
        self._buy_boosts()
        self.steps = field.speed(self.name)
        self.actions += field.boost(self.name, "extra actions")
        if lost := min(fighter.stunned, self.actions):
            self._say(f"is stunned, and loses {counted(lost, 'action')}", "is stunned")
            field.tallies[self.name].stunned += lost
        self.actions, fighter.stunned = self.actions - lost, 0
        # Stun takes actions and not the free move, so even a stunned fighter follows one tactic.
        self._act()
        while self.actions > 0 and not field.decided:
            self._act()

    def _say(self, deed: str, seen: str, stop: str = ".") -> None:
        """Tells what the fighter does. Of a hidden one, the players read only `seen`."""
        name = self.name
        self.field.say_of(name, f"{name} {deed}{stop}", f"{name} {seen}{stop}")

    def _buy_boosts(self) -> None:
        for order in filter(is_boost, self.character.tactics):
            power = order.word("power")
            if power in self.fighter.boosts:
                continue
            if purchase := self._affordable(order, self.field.nearest_foe(self.name)):
                self.fighter.boosts[power] = purchase.amount
                self.field.tallies[self.name].followed.add(order.text)
                amount = f" +{purchase.amount}" * (power != "flight")
                paid = self.field.pay(self.name, purchase.cost)
                self._say(f"uses {title(power)}{amount}{paid}", f"uses {title(power)}")

    def _act(self) -> None:
        """Follows the first legal tactic. With none, closes on a foe and attacks."""
        field = self.field
        quarry = None
        for order in self.character.tactics:
            target = self._target(order)
            if is_boost(order) or not target or not (purchase := self._affordable(order, target)):
                continue
            if self._possible(order, target):
                self._follow(order, target, purchase)
                return
            if order.verb == "attack" and field.distance(self.name, target) > REACH:
                quarry = quarry or target
        target = quarry or field.nearest_foe(self.name)
        if self._possible(_ATTACK, target):
            self._follow(_ATTACK, target, Purchase(0, 0))
        else:
            self._approach(target)

    def _target(self, order: Order) -> str | None:
        """Whom the order is about; None if they are not there to be had."""
        field, state = self.field, self.field.referee.state
        healing = order.word("power") == "healing"
        # A bout has one foe, so tactics that named the last opponent serve for the next.
        if not order.word("target") or not state.gm:
            return self.name if healing else field.nearest_foe(self.name)
        name = state.named(order.word("target"))
        if name not in field.fighters or field.characters[name].dead:
            return None
        return name if healing or (name != self.name and field.stands(name)) else None

    def _affordable(self, order: Order, target: str) -> Purchase | None:
        """What the order buys now, if its condition holds and it can be paid for."""
        field, own = self.field, self.character
        foe = target if self._is_foe(target) else field.nearest_foe(self.name)
        enemy = field.characters[foe]
        # A player's conditions would otherwise measure a hidden foe's HP.
        goes_by_looks = enemy.secret and self.name in field.referee.state.seats
        gauges = {
            "hp": (own.hp, own.max_hp),
            "enemy hp": apparent_hp(enemy) if goes_by_looks else (enemy.hp, enemy.max_hp),
            "ep": (own.ep, own.max_ep),
            "distance": (field.distance(self.name, foe), field.referee.state.length),
            "exchange": (field.fight.exchange, field.options.exchange_limit),
        }
        if not all(part.holds(*gauges[part.name]) for part in order.comparisons("condition")):
            return None
        try:
            return price(field.options, own, order, field.budget(self.name))
        except Illegal:
            return None

    def _is_foe(self, name: str) -> bool:
        return self.field.fighters[name].side != self.fighter.side

    def _possible(self, order: Order, target: str) -> bool:
        field, name = self.field, self.name
        distance = field.distance(name, target)
        if order.verb == "attack":
            if reach := self._range(order):
                return distance <= reach + self.steps
            aloft = field.flies(target) and not field.flies(name)
            return distance <= REACH + self.steps and not aloft
        if order.verb == "approach":
            return distance > REACH
        if order.verb == "retreat":
            return field.shifted(name, field.away(name, target)) != self.character.place
        if order.word("power") == "healing":
            return not self.acted and distance <= REACH and field.characters[target].damage > 0
        if order.word("power") == "teleport":
            return self._landing(order, target) != self.character.place
        return True

    def _range(self, order: Order) -> int:
        """Of the weapon that an attack fires; 0 if it is made in melee, as a Strike always is."""
        weapon = self.character.weapon
        return weapon.range if weapon and not effects_of(order) else 0

    def _follow(self, order: Order, target: str, purchase: Purchase) -> None:
        field, name = self.field, self.name
        field.tallies[name].followed.add(order.text)
        if order.verb == "approach":
            self._approach(target)
        elif order.verb == "retreat":
            place = field.shift(name, self._run() * field.away(name, target))
            self._say(f"retreats to {place} m", "retreats")
        elif order.verb in ("wait", "yield"):
            self.actions, self.fighter.yielded = 0, order.verb == "yield"
            field.say(f"{name} {order.verb}s.")
        else:
            if order.verb == "attack":
                self.steps -= self._close(target, self._range(order) or REACH, self.steps)
            if self.actions:
                self.actions -= 1
                self._perform(order, target, purchase, field.pay(name, purchase.cost))
        self.acted = True

    def _perform(self, order: Order, target: str, purchase: Purchase, paid: str) -> None:
        field, name, effects = self.field, self.name, effects_of(order)
        extras = order.words("effects")
        how = f" ({', '.join(extras)})" if extras else ""
        if order.verb == "blast":
            dice = counted(purchase.amount, "die", "dice")
            self._say(f"blasts {target} with {dice}{how}{paid}", f"blasts {target}", ":")
            blows.blast(field, name, target, purchase.amount, effects)
        elif order.verb == "attack" and self.character.weapon and self._range(order):
            field.say(f"{name} shoots at {target}:")
            blows.shoot(field, name, target, self.character.weapon.dice)
        elif order.verb == "attack":
            if not field.flies(target):
                self.fighter.boosts.pop("flight", None)  # Whoever swoops can be struck back.
            self._say(f"attacks {target}{how}{paid}", f"attacks {target}", ":")
            blows.strike(field, name, target, effects)
        elif order.word("power") == "healing":
            field.characters[target].damage -= 1
            self.actions = 0
            self._say(f"heals 1 HP{paid}", f"heals {target}")
            field.say_of(target, f"{target} has {field.characters[target].hp} HP.", "")
        else:
            self._teleport(order, target, paid)

    def _teleport(self, order: Order, target: str, paid: str) -> None:
        field = self.field
        named = [field.referee.state.named(other) for other in order.words("others")]
        party = [
            other
            for other in field.fight.side(self.fighter.side)
            if other == self.name or (other in named and field.distance(self.name, other) <= REACH)
        ]
        place = self._landing(order, target)
        for other in party:
            field.characters[other].position = place
        text = f"takes {listing(party)}"
        field.say_of(self.name, f"Teleport{paid} {text} to {place} m.", f"Teleport {text} away.")

    def _landing(self, order: Order, target: str) -> int:
        """Towards a target that the order names; otherwise away from the nearest foe."""
        field, metres = self.field, order.number("amount")
        if order.word("target"):
            metres = -min(metres, max(0, field.distance(self.name, target) - REACH))
        return field.shifted(self.name, metres * field.away(self.name, target))

    def _approach(self, target: str) -> None:
        if self.field.distance(self.name, target) > REACH:
            self._close(target, REACH, self._run())
        elif self.actions:
            self.actions = 0
            self.field.say(f"{self.name} cannot reach {target}, who is in the air.")
        self.acted = True

    def _run(self) -> int:
        """The metres of the free move and of another, bought with an action if there is one."""
        metres = self.steps + (self.field.speed(self.name) if self.actions else 0)
        self.steps, self.actions = 0, max(0, self.actions - 1)
        return metres

    def _close(self, target: str, reach: int, most: int) -> int:
        """Moves until the target is within `reach`, and returns the metres that took."""
        field = self.field
        metres = min(most, max(0, field.distance(self.name, target) - reach))
        if metres:
            place = field.shift(self.name, -metres * field.away(self.name, target))
            self._say(f"moves to {place} m", "closes in")
        return metres
