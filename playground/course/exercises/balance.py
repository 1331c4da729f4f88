"""The exercises of "Balancing by experiment"."""

import math
import numbers
from collections.abc import Iterator, Mapping
from random import Random
from statistics import mean, stdev
from typing import Any

from playground.core.errors import quoted
from playground.course import Wrong, exercise
from playground.course.pictures import plain
from playground.games.shamano.bots.priority import Aim, terms
from playground.games.shamano.cards import Player
from playground.games.shamano.rules import ShamanoRules
from playground.lab import statistics

Games = list[tuple[int | None, int]]
"""Each game's first hit and winner."""


def tables(rng: Random) -> Iterator[Games]:
    smallest: list[Games] = [[(0, 0)], [(0, 1)], [(2, 2), (1, 3)], [(1, 1), (None, 2)]]
    yield from smallest
    for size in (3, 5, 8, 12):
        for _ in range(3):
            yield [(0, 1), *((rng.choice([None, 0, 1, 2, 3]), rng.randrange(4)) for _ in range(size))]


def _table(games: Games) -> Any:
    import pandas as pd

    return pd.DataFrame(games, columns=["first_hit", "winner"]).astype({"first_hit": float})


@exercise(
    "Measure it",
    cases=tables,
    draw=lambda games: plain(_table(games).to_string(), "The table"),
    hint="`games.winner == games.first_hit` is true or false for each game, and its mean is a share.",
    seconds=20,  # the first case imports pandas
)
def first_hit_wins(answer: Any, games: Games) -> None:
    counted = [hit == winner for hit, winner in games if hit is not None]
    given, right = answer(_table(games)), sum(counted) / len(counted)
    if not isinstance(given, numbers.Real):
        raise Wrong(f"It returned a {type(given).__name__}, and should return one number from 0 to 1.")
    if not math.isclose(given, right):
        diluted = math.isclose(given, sum(counted) / len(games))
        raise Wrong(
            f"It returned {given:.3g}, but the first player hit won {sum(counted)} of {len(counted)}.",
            hint='A game with no first hit is not a loss. Leave it out: `table.dropna(subset="first_hit")`.'
            * diluted,
        )


def counts(rng: Random) -> Iterator[tuple[int, int]]:
    yield from [(0, 1), (1, 2), (0, 10), (3, 10)]
    for games in (20, 100, 10_000):
        yield rng.randint(0, games), games


def _ends(given: Any) -> tuple[float, float]:
    if not (
        isinstance(given, tuple | list) and [isinstance(end, numbers.Real) for end in given] == [True] * 2
    ):
        raise Wrong(f"It returned `{quoted(given)}`, and should return two numbers: low, high.")
    return float(given[0]), float(given[1])


def _ruler(low: float, high: float) -> str:
    return "".join("█" if low - 0.0125 <= place / 40 <= high + 0.0125 else "·" for place in range(41))


@exercise(
    "Wilson’s interval",
    cases=counts,
    draw=lambda case: f"{case[0]} won of {case[1]}",
    hint="Work out `middle` and `half` as in the formulas, and return `middle - half, middle + half`.",
)
def wilson(answer: Any, case: tuple[int, int]) -> None:
    (low, high), right = _ends(answer(*case)), statistics.wilson(*case)
    if not (abs(low - right.low) < 1e-4 and abs(high - right.high) < 1e-4):
        raise Wrong(
            f"For {case[0]} of {case[1]} it gives {low:.3f} to {high:.3f}, "
            f"and Wilson’s is {right.low:.3f} to {right.high:.3f}.",
            hint="An interval of no width claims certainty, which games never give." if low == high else "",
            picture=f"yours   0 {_ruler(low, high)} 1\nWilson  0 {_ruler(right.low, right.high)} 1",
        )


@exercise("How many games?", hint="The width falls with the square root of the number of games.")
def games_needed(answer: Any, case: None) -> str:
    if not isinstance(answer, numbers.Integral) or not 0 < int(answer) < 10**12:
        raise Wrong(f"`{quoted(answer)}` is not a number of games.")

    def width(games: int) -> float:
        found = statistics.wilson(round(games / 8), games)
        return found.high - found.low

    bars = [f"{n:>9,} games  {'█' * min(60, round(40 * width(n) / width(400)))}" for n in (400, int(answer))]
    if not 0.22 < (share := width(int(answer)) / width(400)) < 0.28:
        raise Wrong(f"That interval is {share:.0%} as wide, not 25%.", picture="\n".join(bars))
    return "A quarter of the width costs sixteen times the games."


def lengths(rng: Random) -> Iterator[tuple[list[int], list[int]]]:
    yield from [([20, 80], [25, 85]), ([20, 80], [21, 83]), ([30, 50, 70], [40, 45, 70])]
    for size in (5, 12):
        before = [rng.randint(20, 120) for _ in range(size)]
        yield before, [turns + rng.randint(-9, 15) for turns in before]


@exercise(
    "The same seeds",
    cases=lengths,
    draw=lambda case: "\n".join(
        f"{name:7}" + "".join(f"{turns:5}" for turns in row)
        for name, row in zip(("before", "after"), case, strict=True)
    ),
    hint="Subtract first, game by game. Then take the mean and `.std()` of those differences.",
    seconds=20,
)
def paired(answer: Any, case: tuple[list[int], list[int]]) -> None:
    import pandas as pd

    changes = [after - before for before, after in zip(*case, strict=True)]
    middle, half = mean(changes), 1.96 * stdev(changes) / math.sqrt(len(changes))
    low, high = _ends(answer(*map(pd.Series, case)))
    if not (abs(low - middle + half) < 0.01 and abs(high - middle - half) < 0.01):
        raise Wrong(
            f"It gives {low:.2f} to {high:.2f}. The games changed by {changes}, "
            f"which gives {middle - half:.2f} to {middle + half:.2f}."
        )


@exercise("A control", hint="Any term that differs from one target to the next must have a weight of 0.")
def even_chances(answer: Any, case: None) -> str:
    if not isinstance(answer, Mapping):
        raise Wrong(f"`{quoted(answer)}` is not a dictionary of rules, such as `{{'health_weight': 1}}`.")
    try:
        rules = ShamanoRules(**answer)
    except ValueError as error:
        raise Wrong(str(error)) from None
    if others := [name for name in answer if not name.endswith("_weight")]:
        raise Wrong(f"It also sets `{others[0]}`.", "A control changes one thing: here, only the weights.")
    hand: Any = ["?"]
    targets = {
        "wounded": Player(1, "rain", hand * 5, 5),
        "shielded": Player(2, "fire", hand * 5, 25, shield=6),
        "one card": Player(3, "thunder", hand, 25),
    }
    chances = Aim([*targets.values()], [terms(each, rules) for each in targets.values()], 0).chances
    if max(chances) - min(chances) > 1e-9:
        bars = [f"{n:9}{c:4.0%} {'█' * round(40 * c)}" for n, c in zip(targets, chances, strict=True)]
        raise Wrong("With these weights, it still prefers some targets.", picture="\n".join(bars))
    return "Now a target is drawn blindly."
