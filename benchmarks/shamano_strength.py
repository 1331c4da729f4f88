"""`mcts` against three `priority` bots, with seats and shamans rotated."""

import statistics
import time
from random import Random
from typing import Any

import playground as pg
from playground.lab import words
from playground.lab.statistics import wilson

GAMES, TIMED_GAMES = 800, 12


def main() -> None:
    table = pg.simulate(pg.ShamanoRules(), GAMES, ["mcts", *["priority"] * 3], rotate=True).table
    found = wilson(wins := int((table.winner_bot == "mcts").sum()), GAMES)
    print(f"mcts won {wins} of {GAMES}: {found.value:.1%} ({words.interval(found)})", flush=True)

    seconds, mcts = [], pg.bot("mcts")

    def timed(seen: Any, moves: list[Any], rng: Random) -> Any:
        started = time.process_time()
        decision = mcts(seen, moves, rng)
        if len(moves) > 1:
            seconds.append(time.process_time() - started)
        return decision

    pg.simulate(pg.ShamanoRules(), TIMED_GAMES, [timed, *["priority"] * 3], rotate=True, workers=1)
    print(f"{len(seconds)} choices: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
