"""Eel's `beam` at every stage, beside `greedy` on the same deals. The rating thresholds come from this."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any

import playground as pg
from playground.core.chance import stream
from playground.core.playout import play_out
from playground.games.eel.career import STAGES, Stage, points_a_line

ROUNDS = 100


def play(stage: Stage, name: str, seed: int) -> tuple[Any, list[float]]:
    """The finished round, and the processor time of each decision."""
    seconds, bot = [], pg.Eel.bots[name]

    def timed(seen: Any, moves: list[Any], rng: Random) -> Any:
        started = time.process_time()
        decision = bot(seen, moves, rng)
        seconds.append(time.process_time() - started)
        return decision

    puzzle = pg.Eel.Engine.deal(pg.EelRules().replace(**stage.rules()), stream(seed, "deal"))
    play_out(puzzle, [timed], pg.Eel.bots, seed)
    return puzzle, seconds


def main() -> None:
    print("stage            bot     filled  moves a line  points a line  hint p95")
    with ProcessPoolExecutor() as pool:
        for stage in STAGES:
            for name in ("beam", "greedy"):
                puzzles, times = zip(*pool.map(partial(play, stage, name), range(ROUNDS)), strict=True)
                filled = sum(puzzle.outcome == "won" for puzzle in puzzles)
                moves = sum(puzzle.moves for puzzle in puzzles) / sum(puzzle.lines for puzzle in puzzles)
                points = statistics.median(map(points_a_line, puzzles))
                p95 = statistics.quantiles([each for round_ in times for each in round_], n=20)[-1]
                print(
                    f"{stage.news:16} {name:7} {filled:6} {moves:13.2f} {points:14.1f} {p95 * 1000:6.1f} ms",
                    flush=True,
                )


if __name__ == "__main__":
    main()
