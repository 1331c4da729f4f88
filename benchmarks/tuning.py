"""`pg.tune` beside Optuna and a random search, with the same games, where the truth is known."""

import statistics
from collections.abc import Callable
from itertools import product
from types import SimpleNamespace
from typing import Any

import numpy as np
import optuna

import playground as pg
from tests.lab.known import SPACE, TRUTH, SpinnerRules

SEEDS, GAMES = range(8), 30_000
SEARCH, FINAL = 15_000, 5_000  # the rivals keep the same third for a verdict
SPREAD = {"win rate": 0.5, "first": 0.43, "cost": 11.5}  # of one game
VALUES = SPACE | {"idle": range(10)}
Goals = dict[str, tuple[Any, Any]]
PROBLEMS: dict[str, tuple[str, Goals]] = {
    "One narrow peak": ("peak", {"win rate": (0.58, None)}),
    "Rugged": ("rugged", {"win rate": (0.6, None)}),
    "Three goals": ("slope", {"win rate": (0.46, None), "cost": (53, 57), "first": (0.23, 0.27)}),
}


def margin(figures: dict[str, float], goals: Goals) -> float:
    """By which the worst goal is met, in standard deviations of one game."""
    return min(
        min(np.inf if low is None else figures[name] - low, np.inf if high is None else high - figures[name])
        / SPREAD[name]
        for name, (low, high) in goals.items()
    )


def truth(rules: Any) -> dict[str, float]:
    return {name: measure(rules) for name, measure in TRUTH.items()}


def rival(sampler: Callable[..., Any], land: str, goals: Goals, seed: int) -> Any:
    """Successive halving from 30 games to 480, and then a final between the best eight."""
    rng, spent = np.random.default_rng(seed), 0
    played: dict[tuple[int, ...], list[dict[str, float]]] = {}

    def rules_at(point: tuple[int, ...]) -> Any:
        return SimpleNamespace(**dict(zip(VALUES, point, strict=True)), land=land)

    def play(point: tuple[int, ...], thirties: int) -> float:
        """The games' figures are drawn from the truth, which is quicker than playing them."""
        nonlocal spent
        spent += 30 * thirties
        true, seen = truth(rules_at(point)), played.setdefault(point, [])
        for _ in range(thirties):
            rates = {name: rng.binomial(30, true[name]) / 30 for name in ("win rate", "first")}
            seen.append(rates | {"cost": rng.normal(true["cost"], SPREAD["cost"] / 30**0.5)})
        return margin({name: statistics.fmean(each[name] for each in seen) for name in goals}, goals)

    pruner = optuna.pruners.SuccessiveHalvingPruner(min_resource=1, reduction_factor=4)
    study = optuna.create_study(
        direction="maximize", sampler=sampler(seed=seed), pruner=pruner, study_name=""
    )
    while spent < SEARCH:
        trial = study.ask()
        point = tuple(trial.suggest_int(name, tried[0], tried[-1]) for name, tried in VALUES.items())
        for total, more in [(1, 1), (4, 3), (16, 12)]:
            trial.report(value := play(point, more), total)
            if total < 16 and trial.should_prune():
                study.tell(trial, state=optuna.trial.TrialState.PRUNED)
                break
        else:
            study.tell(trial, value)
    best = sorted(played, key=lambda point: 2 / (30 * len(played[point])) ** 0.5 - play(point, 0))
    for count in (8, 6, 4, 2):
        best = sorted(best[:count], key=lambda point: -play(point, FINAL // (4 * 30 * count)))
    return rules_at(best[0])


def ours(land: str, goals: Goals, seed: int) -> Any:
    return pg.tune(SpinnerRules(land=land), VALUES, goals, GAMES, seed=seed, workers=1).rules


def main() -> None:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    methods: dict[str, Callable[[str, Goals, int], Any]] = {
        "pg.tune": ours,
        "Optuna's TPE": lambda *asked: rival(optuna.samplers.TPESampler, *asked),
        "random": lambda *asked: rival(optuna.samplers.RandomSampler, *asked),
    }
    for title, (land, goals) in PROBLEMS.items():
        every = [SimpleNamespace(a=a, b=b, c=c, land=land) for a, b, c in product(*SPACE.values())]
        print(f"{title}: {statistics.fmean(margin(truth(r), goals) >= 0 for r in every):.1%} of the rules")
        for name, method in methods.items():
            found = [method(land, goals, seed) for seed in SEEDS]
            inside = sum(margin(truth(rules), goals) >= 0 for rules in found)
            left = sum(rules.idle == SpinnerRules.idle for rules in found)
            print(
                f"  {name:13} truly inside {inside} of {len(found)}; idle rule left alone {left}", flush=True
            )


if __name__ == "__main__":
    main()
