"""How `priority` draws its target: at random, in proportion to a weight."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from playground.core.bots import Step
from playground.games.shamano import words
from playground.games.shamano.engine import Battle
from playground.games.shamano.player import Player
from playground.games.shamano.rules import ShamanoRules

TERMS = {
    "base": "Every target starts with the base weight, {rules.base_weight:g}.",
    "health": "The wounded attract more: add {rules.health_weight:g} × (1 − health / {rules.max_health}).",
    "shield": "So do the unshielded: add {rules.shield_weight:g} / (1 + shield).",
    "cards": "And those about to run out of cards: add {rules.cards_weight:g} / cards.",
}


def terms(player: Player, rules: ShamanoRules) -> list[float]:
    return [
        rules.base_weight,
        rules.health_weight * (1 - player.health / rules.max_health),
        rules.shield_weight / (1 + player.shield),
        rules.cards_weight / len(player.hand),
    ]


@dataclass(frozen=True)
class Aim:
    targets: list[Player]
    terms: list[list[float]]
    roll: float

    @property
    def chances(self) -> list[float]:
        """Even, if every weight is 0."""
        weights = [sum(each) for each in self.terms]
        return [weight / sum(weights) if any(weights) else 1 / len(weights) for weight in weights]

    @property
    def chosen(self) -> Player:
        ends = zip(self.targets, accumulate(self.chances), strict=True)
        return next((target for target, end in ends if self.roll < end), self.targets[-1])

    def picture(self, battle: Battle, terms: int = len(TERMS), shown: str = "roll") -> dict[str, Any]:
        rows = [
            {"name": words.name(battle, target.seat), "terms": values[:terms], "chance": chance}
            for target, values, chance in zip(self.targets, self.terms, self.chances, strict=True)
        ]
        top = max(map(sum, self.terms))
        rolled = {"roll": self.roll, "chosen": self.targets.index(self.chosen)} if shown == "roll" else {}
        return {"kind": "aim", "names": list(TERMS), "rows": rows, "top": top, "shown": shown, **rolled}

    def steps(self, battle: Battle) -> Iterator[Step]:
        for count, text in enumerate(TERMS.values(), 1):
            yield Step(text.format(rules=battle.rules), picture=self.picture(battle, count, "terms"))
        yield Step(
            "Each target’s chance is its share of all the weight.",
            picture=self.picture(battle, shown="chances"),
        )
        fallen = f"It rolls {self.roll:.2f}, which falls on {words.name(battle, self.chosen.seat)}."
        yield Step(fallen, picture=self.picture(battle))
