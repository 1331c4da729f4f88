"""The exercises of "Learning by trial"."""

import math
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from playground.ai.explain.steps import figure
from playground.core.errors import quoted
from playground.course import Wrong, exercise
from playground.course.exercises.game_trees import number
from playground.course.pictures import plain
from playground.games.carjam.game import CarJam

TRIES = 2_000


def updates(rng: Random) -> Iterator[dict[str, float]]:
    yield {"q": 0, "reward": 1, "best_next": 0, "rate": 1, "discount": 1}
    yield {"q": 0, "reward": 1, "best_next": 0, "rate": 0.5, "discount": 1}
    yield {"q": 2, "reward": 1, "best_next": 0, "rate": 0.5, "discount": 1}
    for _ in range(10):
        numbers = {name: rng.randint(-9, 9) for name in ("q", "reward", "best_next")}
        yield numbers | {"rate": rng.choice([0.1, 0.5]), "discount": rng.choice([0.5, 0.9])}


@exercise(
    "The update",
    cases=updates,
    hint="Go from `q` towards `reward + discount * best_next`, by the share `rate`.",
)
def updated(answer: Any, case: dict[str, float]) -> None:
    target = case["reward"] + case["discount"] * case["best_next"]
    given, expected = number(answer(*case.values())), case["q"] + case["rate"] * (target - case["q"])
    if not math.isclose(given, expected, abs_tol=1e-9):
        raise Wrong(f"It gives {figure(given)}, but the new Q is {figure(expected)}.")


@exercise(
    "ε-greedy",
    cases=lambda rng: [
        ({"left": 0, "right": 1}, 0),
        ({"left": -1, "up": -3}, 0),
        ({"left": 0, "right": 1}, 1),
        ({"a": 1, "b": 5, "c": 2, "d": 0}, 0.4),
    ],
    draw=lambda case: plain(f"q = {case[0]}, epsilon = {case[1]}"),
    hint="With the chance `epsilon`, take any move, the best included. Otherwise take the best.",
)
def choose(answer: Any, case: tuple[dict[str, float], float]) -> None:
    (q, epsilon), rng = case, Random(0)
    chosen = Counter(answer(dict(q), epsilon, rng) for _ in range(TRIES))
    if strange := chosen.keys() - q.keys():
        raise Wrong(f"It should return one of the moves, not `{quoted(strange.pop())}`.")
    for move, worth in q.items():
        expected = epsilon / len(q) + (1 - epsilon) * (worth == max(q.values()))
        if abs(chosen[move] / TRIES - expected) > 0.05:
            raise Wrong(
                f"It takes “{move}” {chosen[move] / TRIES:.0%} of the time, where {expected:.0%} is right."
            )


def jams(rng: Random) -> Iterator[Any]:
    """Positions in which one tap leaves more people waiting than another."""
    for _ in range(12):
        position = CarJam(CarJam.Rules(characters=24, tangle=0.2), rng.randrange(999)).position
        for _ in range(rng.randrange(3)):
            position = position.after(rng.choice(position.legal_moves()))
        if len({len(position.after(move).waiting) for move in position.legal_moves()}) > 1:
            yield position


@exercise(
    "Features for Car Chaos Jam",
    cases=jams,
    draw=lambda position: position.picture(),
    hint="Look at `position.after(move)`. How many are `waiting` there, as a share of `rules.slots`?",
)
def features(answer: Any, position: Any) -> None:
    waiting: dict[tuple[float, ...], int] = {}
    for move in position.legal_moves():
        if not isinstance(given := answer(position.copy(), move), list | tuple) or not given:
            raise Wrong(f"It should return a list of numbers, not `{quoted(given)}`.")
        found = tuple(float(each) if isinstance(each, bool) else number(each) for each in given)
        if not all(-1 <= each <= 1 for each in found):
            raise Wrong(
                f"For “{move}” it gives {list(found)}. Keep each between −1 and 1, or the weights blow up."
            )
        if any(len(other) != len(found) for other in waiting):
            raise Wrong("It gives more numbers for one move than for another.")
        if waiting.setdefault(found, count := len(position.after(move).waiting)) != count:
            raise Wrong(
                f"“{move}” looks the same as a tap that leaves another number waiting, so nothing can learn "
                "which is better."
            )
