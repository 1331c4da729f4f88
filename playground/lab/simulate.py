"""`pg.simulate` and `pg.sweep`."""

import sys
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from functools import cache
from typing import Any

from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.lab.dispatch import Dispatch
from playground.lab.experiments import swept
from playground.lab.plan import plan, setup_of
from playground.lab.results import Experiment, Results
from playground.lab.run import Run
from playground.runtime.background import HAS_THREADS, INLINE
from playground.runtime.pool import CORES, Pool
from playground.runtime.progress import progress

MOST_WORKERS = 1024

_pool = cache(Pool)  # kept, so that the next run need not start its workers


def simulate(
    rules: Any,
    games: int = 1000,
    bots: Any = None,
    seed: int = 0,
    *,
    start: Mapping[str, Any] | None = None,
    rotate: bool = False,
    opening: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Run:
    """Play many games between bots. See docs/lab.md.

    `bots` is one bot for all seats, a list, or a dictionary by name. With `rotate`, any number of them
    take turns in the seats. With a `start`, or a game that was given one, every game begins there.
    `opening` random moves come first, the same for each seating, so that bots with no chance vary.
    An interrupt returns the finished games, with `run.partial` set.
    """
    results = Results([plan(setup_of(rules, start).opened(opening), games, bots, seed, rotate)])
    carry_out(results, workers, executor)
    return Run(results)


def sweep(
    rules: Any,
    values: Mapping[str, Iterable[Any]],
    games: int = 1000,
    bots: Any = None,
    seed: int = 0,
    *,
    start: Mapping[str, Any] | None = None,
    rotate: bool = False,
    opening: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Run:
    """`simulate` every combination of some rules' values, each with this many games on the same seeds."""
    results = Results(swept(setup_of(rules, start).opened(opening), values, games, bots, seed, rotate))
    carry_out(results, workers, executor)
    return Run(results)


def carry_out(experiment: Experiment, workers: int | None = None, executor: Executor | None = None) -> None:
    count = CORES if workers is None else whole_number(workers, "workers", low=1, high=MOST_WORKERS)
    if executor is not None and not hasattr(executor, "submit"):
        raise ValueError(f"executor must be a concurrent.futures executor, not {quoted(executor)}.")
    pool = _pool(count) if executor is None and count > 1 and HAS_THREADS else None  # or nothing could wait
    if executor is not None and workers is None:
        count = 32  # its size cannot be asked
    # Two batches for each worker, so that none waits for its next.
    on, at_once = executor or pool or INLINE, 2 * count if executor or pool else 1
    try:
        with progress("games", experiment.wanted) as count_more, closing(experiment.rounds()) as rounds:
            counted = 0
            for results in rounds:
                dispatch, before = Dispatch(results, on, at_once), experiment.played
                for _ in dispatch:
                    count_more(before + dispatch.played - counted)
                    counted = before + dispatch.played
    except KeyboardInterrupt:
        if pool:
            pool.kill()  # a bot may be stuck
        games = f"{experiment.played:,} of {experiment.wanted:,} games"
        print(f"Interrupted: this run is partial, with {games}.", file=sys.stderr)
