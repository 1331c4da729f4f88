"""Games a second for each game's own bots, two workers against one, and the wait for a first estimate."""

import asyncio
import json
import statistics
import time
from typing import Any

import playground as pg
from playground.core.registry import own_bots
from playground.ui.rules.live_estimate import LiveEstimate

SECONDS, ROUNDS = 4, 5
CHANGES: dict[type[pg.Game], list[dict[str, Any]]] = {
    pg.CarJam: [{"slots": slots} for slots in (3, 4, 6, 7, 8)],
    pg.Eel: [{"hole_every": moves} for moves in (6, 9, 15, 18, 21)],
    pg.Shamano: [{"shield_duration": turns} for turns in (2, 3, 4, 5, 6)],
}


def rate(rules: Any, games: int, bot: Any, workers: int = 1) -> float:
    started = time.perf_counter()
    pg.simulate(rules, games, bot, workers=workers).summary()
    return games / (time.perf_counter() - started)


async def first_estimates(kind: type[pg.Game]) -> list[float]:
    """From each change until its chart has data, with a second's pause after reaching for the rules."""
    game = kind(seed=1)
    estimate, waits = LiveEstimate(game, print, {}), []
    estimate.do_mount(0)
    estimate.do_warm()
    for change in CHANGES[kind]:
        await asyncio.sleep(1)
        started = time.perf_counter()
        game.set(**change)
        estimate.refresh()
        while not json.loads(estimate.state)[1].get("games"):
            await asyncio.sleep(0.005)
        waits.append(time.perf_counter() - started)
    estimate.stop()
    return waits


def main() -> None:
    rate(pg.ShamanoRules(), 100, "random", workers=2)  # the workers start, and pandas is imported
    for bot, games in [("random", 12_000), ("priority", 2_000)]:
        ratios = [
            rate(pg.ShamanoRules(), games, bot, workers=2) / rate(pg.ShamanoRules(), games, bot)
            for _ in range(ROUNDS)
        ]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"Shamano, {bot}: two workers / one {statistics.median(ratios):.2f} ({spread})", flush=True)
    for kind in CHANGES:
        for bot in [*own_bots(kind), "random"]:
            games = max(2, int(SECONDS * rate(kind.Rules(), 1 if bot == "mcts" else 8, bot)))
            print(
                f"{kind.title:14} {bot:9} {rate(kind.Rules(), games, bot):9,.2f} games a second", flush=True
            )
    for kind in CHANGES:
        waits = asyncio.run(first_estimates(kind))
        print(f"{kind.title:14} first estimate:", ", ".join(f"{wait:.2f}" for wait in waits), "s", flush=True)


if __name__ == "__main__":
    main()
