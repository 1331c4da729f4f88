"""The exercises of "Searching a puzzle"."""

from collections.abc import Iterator
from random import Random
from typing import Any

from playground.carjam.game import CarJam
from playground.carjam.rules import CarJamRules
from playground.course.exercise import Wrong, exercise


def jams(rng: Random) -> Iterator[Any]:
    for rows in (3, 4, 5):
        for _ in range(5):
            jam = CarJam(CarJamRules(rows=rows, cols=rows, slots=3), seed=rng.randrange(10**6)).position
            while not jam.over:
                yield jam
                jam = jam.after(rng.choice(jam.legal_moves()))


@exercise("The taps that do not lose at once", cases=jams, hint="Look at `jam.after(tap).outcome`.")
def safe_taps(answer: Any, jam: Any) -> None:
    safe = [tap for tap in jam.legal_moves() if jam.after(tap).outcome != "lost"]
    given = answer(jam.copy())
    for tap in given:
        if tap not in safe:
            raise Wrong(f"It offers `{tap}`, which fills the last waiting spot.")
    for tap in safe:
        if tap not in given:
            raise Wrong(f"It leaves out `{tap}`, which is safe.", hint="A game that is over may be won.")
