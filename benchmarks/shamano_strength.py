"""`mcts` against three `priority` bots, with seats and shamans rotated. It takes the number of games."""

import statistics
import sys
import time
from random import Random
from typing import Any

import playground as pg
from playground.lab import statistics as words
from playground.lab.statistics import wilson


def main(games: int = 800) -> None:
    seconds, mcts = [], pg.bot("mcts")

    def timed(seen: Any, moves: list[Any], rng: Random) -> Any:
        started = time.process_time()
        decision = mcts(seen, moves, rng)
        if len(moves) > 1:
            seconds.append(time.process_time() - started)
        return decision

    table = pg.simulate(pg.ShamanoRules(), games, [timed, *["priority"] * 3], rotate=True, workers=1).table
    found = wilson(wins := int((table.winner_bot == "timed").sum()), games)
    print(f"mcts won {wins} of {games}: {found.value:.1%} ({words.interval(found)})")
    print(f"{len(seconds)} choices: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
