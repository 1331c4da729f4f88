"""Time and memory of the process that asks for 20,000 games, and for ten times as many."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import psutil

import playground as pg


def measure(games: int) -> tuple[float, float, float]:
    """Seconds, and bytes a game: that the process has grown by, and that the table's cells take."""
    pg.simulate(pg.ShamanoRules(), 500, "random", workers=2).summary()
    before, started = psutil.Process().memory_info().rss, time.perf_counter()
    run = pg.simulate(pg.ShamanoRules(), games, "random", workers=2)
    table, seconds = run.table, time.perf_counter() - started
    grown = psutil.Process().memory_info().rss - before
    return seconds, grown / games, table.memory_usage(deep=True).sum() / games


def main() -> None:
    first = None
    for games in (20_000, 200_000):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            seconds, grown, row = fresh.submit(measure, games).result()
        first = first or seconds
        print(
            f"{games:7,} games: {seconds:5.1f} s ({seconds / first:.1f} times the first), "
            f"{grown:.0f} bytes a game, where a row of the table is {row:.0f}"
        )


if __name__ == "__main__":
    main()
