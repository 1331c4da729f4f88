"""How hard the campaign's levels are: wins of `erring`, beside `random`."""

from typing import Any

import playground as pg
from playground.app.pages.campaign.rounds import RACE_RULES
from playground.app.pages.campaign.rules import LEVELS
from playground.core.rules import FrozenRules

DEALS = 1000


def win_rate(rules: FrozenRules, bot: Any, deals: int = DEALS) -> float:
    return float(pg.simulate(rules.thaw(), games=deals, bots=bot, seed=1, workers=1).table["won"].mean())


def main() -> None:
    print(f"level  erring  random   (wins in {DEALS} deals)")
    for name, rules in [*((level.number, level.rules) for level in LEVELS), ("PK", RACE_RULES)]:
        rates = "  ".join(f"{win_rate(rules, bot):6.1%}" for bot in ("erring", "random"))
        print(f"{name:>5}  {rates}", flush=True)


if __name__ == "__main__":
    main()
