"""`mcts` against three `priority` bots, beside `priority` and `random` in its place, with seats rotated."""

import math
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any

import playground as pg
from playground.core.chance import stream
from playground.core.playout import play_out
from playground.shamano.skills import SKILLS

GAMES = 640  # every seat with every shaman, 40 times


def play(name: str, seed: int) -> tuple[bool, list[float]]:
    """Whether the bot won, and the processor time of each choice that it had."""
    seconds, bot = [], pg.bot(name)

    def timed(seen: Any, moves: list[Any], rng: Random) -> Any:
        started = time.process_time()
        decision = bot(seen, moves, rng)
        if len(moves) > 1:
            seconds.append(time.process_time() - started)
        return decision

    seat, shift, shamans = seed % 4, seed // 4 % 4, list(SKILLS)
    rules = pg.ShamanoRules(shamans=shamans[shift:] + shamans[:shift]).frozen()
    battle = pg.Shamano.Engine.deal(rules, stream(seed, "deal"))
    play_out(
        battle, [timed if other == seat else pg.bot("priority") for other in range(4)], pg.Shamano.bots, seed
    )
    return battle.winner == seat, seconds


def wilson(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return middle - half, middle + half


def main() -> None:
    with ProcessPoolExecutor() as pool:
        for name in ("random", "priority", "mcts"):
            results = list(pool.map(partial(play, name), range(GAMES), chunksize=8))
            wins, seconds = sum(won for won, _ in results), [s for _, each in results for s in each]
            low, high = wilson(wins, GAMES)
            median, p95 = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
            print(f"{name:9} won {wins} of {GAMES}: {wins / GAMES:.1%} ({low:.1%} to {high:.1%})", end="   ")
            print(f"a choice: median {median:.3f} s, p95 {p95:.3f} s, max {max(seconds):.3f} s", flush=True)


if __name__ == "__main__":
    main()
