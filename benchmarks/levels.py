"""How hard the campaign's levels are: wins of a greedy bot that errs now and then, beside `random`."""

from random import Random
from typing import Any

import playground as pg
from playground.core.bots import Seen
from playground.core.chance import choice
from playground.core.rules import FrozenRules
from playground.games.carjam.greedy import option
from playground.pages.campaign.levels import LEVELS
from playground.pages.campaign.rival import RACE_RULES

DEALS = 1000
SLIPS = 0.1


def erring(seen: Seen, moves: list[Any], rng: Random) -> Any:
    """`greedy`, but one tap in ten is at random."""
    if rng.random() < SLIPS:
        return choice(moves, rng)
    jam = seen.sample(rng)
    boarders = [tap for tap in moves if jam.at(tap.cell) == jam.cars[0]]  # they always sort first
    return min(option(jam, tap) for tap in boarders or moves).tap


def win_rate(rules: FrozenRules, bot: Any, deals: int = DEALS) -> float:
    return float(pg.simulate(rules.thaw(), games=deals, bots=bot, seed=1, workers=1).table["won"].mean())


def main() -> None:
    print(f"level  erring  random   (wins in {DEALS} deals)")
    for name, rules in [*((level.number, level.rules) for level in LEVELS), ("PK", RACE_RULES)]:
        rates = "  ".join(f"{win_rate(rules, bot):6.1%}" for bot in (erring, "random"))
        print(f"{name:>5}  {rates}", flush=True)


if __name__ == "__main__":
    main()
