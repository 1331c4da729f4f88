"""`pg.tune`: ask for the outcome, and get the rules."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

from playground.lab.setup import setup_of
from playground.lab.simulate import carry_out

if TYPE_CHECKING:
    from playground.lab.tuned import Tuned

TUNING_GAMES = 30_000


def tune(
    rules: Any,
    values: Mapping[str, Iterable[Any]],
    goals: Mapping[str, tuple[float | None, float | None]],
    games: int = TUNING_GAMES,
    bots: Any = None,
    seed: int = 0,
    *,
    confirm: int | None = None,
    start: Mapping[str, Any] | None = None,
    rotate: bool = False,
    opening: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> "Tuned":
    """Search these values of some rules for the smallest change that meets the goals. See docs/tuning.md.

    A goal is (low, high) for a measure, with None for an open end. `games` is the whole budget. Of it,
    `confirm` games (a third by default) measure the best rules again, on seeds that the search never
    saw. The rest is as for `simulate`. An interrupt returns the best so far, which is then not `met`.
    """
    from playground.lab.tuned import Tuned  # on first use: workers never need NumPy
    from playground.lab.tuner import Tuner

    tuner = Tuner(setup_of(rules, start).opened(opening), values, goals, games, bots, seed, rotate, confirm)
    carry_out(tuner, workers, executor)
    return Tuned(tuner)
