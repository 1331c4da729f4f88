"""The skills. Each is one definition: its owner, class, text, numbers and effect.

Its numbers become rules (`gale_damage`), and its text goes on the card, into the help and into the docs.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from playground.games.shamano.cards import ATTACK, BLUE, CONTROL, GREEN, HEALING, RED, SHIELD, YELLOW
from playground.games.shamano.player import Player

SIGNATURE = None
"""In place of a colour: cast by a Wild, which has none."""

Effect = Callable[..., None]


class Limits(Protocol):
    max_health: int


class Actions(Protocol):
    """All that a skill may ask of the battle, and do in it."""

    @property
    def rules(self) -> Limits: ...
    def opponents(self, me: Player) -> list[Player]: ...
    def neighbours(self, me: Player) -> list[Player]: ...
    def next_after(self, player: Player) -> Player: ...
    def attack(self, me: Player, targets: list[Player], damage: int, piercing: bool = False) -> None: ...
    def hurt(self, player: Player, damage: int, by: Player, piercing: bool = False) -> int: ...
    def heal(self, player: Player, health: int) -> int: ...
    def swap_health(self, me: Player, target: Player) -> None: ...
    def raise_shield(self, player: Player, shield: int) -> None: ...
    def drop_shield(self, player: Player) -> None: ...
    def draw(self, player: Player, count: int) -> int: ...
    def stun(self, player: Player) -> None: ...
    def play_again(self, me: Player) -> None: ...


@dataclass(frozen=True)
class Skill:
    name: str
    shaman: str
    color: str | None
    role: str
    text: str
    numbers: dict[str, int]
    effect: Effect
    targeted: bool
    reflects: bool

    @cached_property
    def title(self) -> str:
        return self.name.replace("_", " ").title()

    def rule(self, number: str) -> str:
        return f"{self.name}_{number}"

    def values(self, rules: object) -> dict[str, int]:
        return {number: getattr(rules, rule) for number, rule in self._rules}

    @cached_property
    def _rules(self) -> list[tuple[str, str]]:
        return [(number, self.rule(number)) for number in self.numbers]

    def describe(self, rules: object) -> str:
        text = self.text.format(**self.values(rules))
        return (
            f"Sends a penalty back. With none pending, {text[0].lower()}{text[1:]}" if self.reflects else text
        )

    def cast(self, battle: Actions, me: Player, target: Player | None) -> None:
        if self.targeted:
            self.effect(battle, me, target, **self.values(battle.rules))
        else:
            self.effect(battle, me, **self.values(battle.rules))


SKILLS: dict[str, dict[str | None, Skill]] = {}
"""By shaman, then by the card's colour."""


def skill(
    shaman: str, color: str | None, role: str, text: str, *, reflects: bool = False, **numbers: int
) -> Callable[[Effect], Effect]:
    """An effect takes the battle, its caster, a `target` if it needs one, and its numbers."""

    def define(effect: Effect) -> Effect:
        targeted = "target" in inspect.signature(effect).parameters
        made = Skill(effect.__name__, shaman, color, role, text, numbers, effect, targeted, reflects)
        SKILLS.setdefault(shaman, {})[color] = made
        return effect

    return define


@skill("wind", RED, ATTACK, "{damage} damage to each neighbour.", damage=5)
def gale(battle: Actions, me: Player, damage: int) -> None:
    battle.attack(me, battle.neighbours(me), damage)


@skill("wind", YELLOW, CONTROL, "The next player draws {cards}.", reflects=True, cards=1)
def headwind(battle: Actions, me: Player, cards: int) -> None:
    battle.draw(battle.next_after(me), cards)


@skill("wind", GREEN, SHIELD, "Shield {shield}, and play again.", shield=4)
def tailwind(battle: Actions, me: Player, shield: int) -> None:
    battle.raise_shield(me, shield)
    battle.play_again(me)


@skill("wind", BLUE, HEALING, "Heal {health} for each card in hand.", health=2)
def deep_breath(battle: Actions, me: Player, health: int) -> None:
    battle.heal(me, health * len(me.hand))


@skill("wind", SIGNATURE, CONTROL, "The next player's shield is blown away.")
def gust(battle: Actions, me: Player) -> None:
    battle.drop_shield(battle.next_after(me))


@skill("rain", RED, ATTACK, "{damage} damage to every opponent.", damage=3)
def hail(battle: Actions, me: Player, damage: int) -> None:
    battle.attack(me, battle.opponents(me), damage)


@skill("rain", YELLOW, CONTROL, "Every opponent with fewer cards draws {cards}.", cards=1)
def flood(battle: Actions, me: Player, cards: int) -> None:
    for opponent in battle.opponents(me):
        if len(opponent.hand) < len(me.hand):
            battle.draw(opponent, cards)


@skill("rain", GREEN, SHIELD, "Shield {shield}.", reflects=True, shield=6)
def still_water(battle: Actions, me: Player, shield: int) -> None:
    battle.raise_shield(me, shield)


@skill("rain", BLUE, HEALING, "Swap health with a target.")
def tide(battle: Actions, me: Player, target: Player) -> None:
    battle.swap_health(me, target)


@skill("rain", SIGNATURE, HEALING, "Heal {health}.", health=2)
def dew(battle: Actions, me: Player, health: int) -> None:
    battle.heal(me, health)


@skill(
    "fire",
    RED,
    ATTACK,
    "{damage} damage to a target and {recoil}, never fatal, to oneself.",
    damage=12,
    recoil=3,
)
def inferno(battle: Actions, me: Player, target: Player, damage: int, recoil: int) -> None:
    battle.attack(me, [target], damage)
    if me.health:
        battle.hurt(me, min(recoil, me.shield + me.health - 1), by=me)


@skill("fire", YELLOW, CONTROL, "A target draws {cards}.", cards=2)
def smoke(battle: Actions, me: Player, target: Player, cards: int) -> None:
    battle.draw(target, cards)


@skill(
    "fire",
    GREEN,
    SHIELD,
    "Shield {shield}, which burns attackers for {burn} while it stands.",
    shield=5,
    burn=3,
)
def fire_wall(battle: Actions, me: Player, shield: int, burn: int) -> None:
    battle.raise_shield(me, shield)
    me.burning = me.shield > 0  # `attack` reads the burn from the rules, so that it stays live


@skill(
    "fire", BLUE, HEALING, "Health rises to half of the maximum, or by {health} if that is more.", health=3
)
def phoenix(battle: Actions, me: Player, health: int) -> None:
    battle.heal(me, max(battle.rules.max_health // 2 - me.health, health))


@skill("fire", SIGNATURE, ATTACK, "{damage} damage to the next player.", damage=3)
def spark(battle: Actions, me: Player, damage: int) -> None:
    battle.attack(me, [battle.next_after(me)], damage)


@skill("thunder", RED, ATTACK, "{damage} damage to a target, through shields.", damage=8)
def lightning(battle: Actions, me: Player, target: Player, damage: int) -> None:
    battle.attack(me, [target], damage, piercing=True)


@skill("thunder", YELLOW, CONTROL, "A target loses their next turn.")
def thunderclap(battle: Actions, me: Player, target: Player) -> None:
    battle.stun(target)


@skill("thunder", GREEN, SHIELD, "Shield {shield} for each card in hand.", shield=2)
def storm_cloud(battle: Actions, me: Player, shield: int) -> None:
    battle.raise_shield(me, shield * len(me.hand))


@skill("thunder", BLUE, HEALING, "Take {health} health from a target.", health=4)
def siphon(battle: Actions, me: Player, target: Player, health: int) -> None:
    battle.heal(me, battle.hurt(target, health, by=me, piercing=True))


@skill("thunder", SIGNATURE, CONTROL, "The next player draws {cards}.", cards=1)
def rumble(battle: Actions, me: Player, cards: int) -> None:
    battle.draw(battle.next_after(me), cards)
