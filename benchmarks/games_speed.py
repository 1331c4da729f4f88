"""Games a second through `pg.simulate` on one worker, in this tree and in 0.1.0, on the same deals.

`python -m benchmarks.games_speed` runs every case, and `... shamano:priority` only that one.
"""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]
FIRST_RELEASE = "975a004"
ROUNDS = 9


class Case(NamedTuple):
    game: str
    bot: str
    games: int
    """In a round."""
    measure: str
    """Shown for both trees, to tell whether they play alike."""
    target: float


CASES = {
    "carjam:greedy": Case("CarJam", "greedy", 50, "win rate", 4),
    "eel:beam": Case("Eel", "beam", 3, "moves per line", 3),
    "shamano:priority": Case("Shamano", "priority", 200, "turns", 3),
    "shamano:random": Case("Shamano", "random", 800, "turns", 1),
}


def play_rounds() -> None:
    """In a process of its own, which imports one tree: a round for each line that comes in."""
    import playground as pg

    for line in sys.stdin:
        fields, seed = json.loads(line)
        case = Case(*fields)
        started = time.process_time()
        run = pg.simulate(getattr(pg, case.game), games=case.games, bots=case.bot, seed=seed, workers=1)
        seconds = time.process_time() - started
        print(json.dumps([case.games / seconds, float(run.summary().value[case.measure])]), flush=True)


class Tree:
    def __init__(self, process: Any) -> None:
        self._process = process

    def play(self, case: Case, seed: int) -> list[float]:
        """Games a second of processor time, and the measure."""
        print(json.dumps([case, seed]), file=self._process.stdin, flush=True)
        return list(json.loads(self._process.stdout.readline()))


@contextmanager
def tree_in(folder: Path) -> Iterator[Tree]:
    command, environment = [sys.executable, __file__, "--play"], os.environ | {"PYTHONPATH": str(folder)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as process:
        yield Tree(process)


@contextmanager
def first_release() -> Iterator[Path]:
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "playground", "apps"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def compare(case: Case, ours: Tree, theirs: Tree) -> str:
    for tree in (ours, theirs):
        tree.play(case._replace(games=max(1, case.games // 10)), seed=0)  # pays for the lazy imports
    rounds = [(*ours.play(case, seed), *theirs.play(case, seed)) for seed in range(1, ROUNDS + 1)]
    speeds, measures, old_speeds, old_measures = zip(*rounds, strict=True)
    ratios = sorted(new / old for new, old in zip(speeds, old_speeds, strict=True))
    return (
        f"{case.game} {case.bot}: {statistics.median(speeds):,.1f} games a second against "
        f"{statistics.median(old_speeds):,.1f}, {statistics.median(ratios):.2f} times "
        f"({ratios[0]:.2f} to {ratios[-1]:.2f}; the target is {case.target:g}); "
        f"{case.measure} {statistics.mean(measures):.3f} against {statistics.mean(old_measures):.3f}"
    )


def main(names: list[str]) -> None:
    if unknown := set(names) - set(CASES):
        sys.exit(f"There is no case {', '.join(sorted(unknown))}. Choose from: {', '.join(CASES)}.")
    with tree_in(ROOT) as ours, first_release() as folder, tree_in(folder) as theirs:
        for name in names or CASES:
            print(compare(CASES[name], ours, theirs), flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--play"]:
        play_rounds()
    else:
        main(sys.argv[1:])
