"""`playground notebooks`, `playground mark` and `playground tournament`."""

import importlib.util
import secrets
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import Any

from playground.cli import with_files
from playground.core import files
from playground.core.chance import checked_seed
from playground.core.checks import whole_number
from playground.core.spreadsheet import csv_text
from playground.core.words import counted
from playground.course.handout import hand_out
from playground.course.submissions import Submission, submissions
from playground.lab import background
from playground.lab.pool import CORES

WARNING = "This runs the students' code on this computer, with your rights. It is not a sandbox."
DAY = 86_400


def add_to(commands: Any) -> None:
    """Each command's parser sets `run` to a function of the parsed arguments."""
    parser = commands.add_parser("notebooks", help="copy out the course, overwriting nothing")
    parser.add_argument("folder", metavar="DIR", type=files.path_of)
    parser.add_argument("--solutions", action="store_true", help="also write solved notebooks, in DIR/solved")
    parser.set_defaults(run=_notebooks)

    parser = _class_parser(commands, "mark", "mark handed-in notebooks on fresh cases", "marks.csv")
    parser.set_defaults(run=_mark)

    parser = _class_parser(commands, "tournament", "play handed-in bots against each other", "standings.csv")
    parser.add_argument("--games", type=int, default=400, help="for each bot, at least (400)")
    parser.add_argument("--clock", type=float, default=10, help="seconds that a bot has for a game (10)")
    parser.set_defaults(run=_tournament)


def _class_parser(commands: Any, name: str, does: str, output: str) -> Any:
    parser = commands.add_parser(
        name, help=f"{does} (runs the students' code)", description=f"{does.capitalize()}. {WARNING}"
    )
    parser.add_argument(
        "folder", metavar="DIR", type=files.path_of, help="holds a file or a folder for each student"
    )
    parser.add_argument(
        "--output", type=files.path_of, default=Path(output), help=f"the CSV to write ({output})"
    )
    parser.add_argument("--seconds", type=float, default=180, help="the limit for running one file (180)")
    parser.add_argument("--seed", type=int, help="repeats an earlier run (by default, a new one)")
    parser.add_argument("--workers", type=int, help="files to run at a time (half of the cores)")
    with_files.add_option(parser)
    return parser


def _notebooks(options: Namespace) -> None:
    for path, written in hand_out(options.folder, options.solutions):
        print(f"Wrote {path}" if written else f"Kept  {path}, which was already there")


def _mark(options: Namespace) -> None:
    handed_in = _begin(options)
    from playground.course.marking import mark, sheet
    from playground.course.processes import StudentProcesses

    class_marks = []
    with StudentProcesses() as processes:
        mark_one = partial(mark, processes, seconds=options.seconds, seed=options.seed)
        for marks in background.each(mark_one, handed_in, options.workers):
            class_marks.append(marks)
            score = f"{sum(marks.points.values())} of {len(marks.points)}."
            _say(marks.student, score if marks.points else "", *marks.problems[:1])
    _write(options.output, *sheet(class_marks))


def _tournament(options: Namespace) -> None:
    games = whole_number(options.games, "--games", low=1, high=1_000_000)
    clock = _seconds(options.clock, "--clock")
    handed_in = _begin(options)
    from tqdm import tqdm

    from playground.course.processes import StudentProcesses
    from playground.course.tournament import enter, play, standings

    entrants = []
    with StudentProcesses() as processes:
        enter_one = partial(enter, processes, seconds=options.seconds)
        for entrant in background.each(enter_one, handed_in, options.workers):
            entrants.append(entrant)
            _say(entrant.name, entrant.problem or "Entered.")
        shape = "Playing {percentage:3.0f}% {bar} {remaining} left"
        with tqdm(total=1, bar_format=shape, leave=False, disable=None) as bar:
            entrants = play(entrants, games, clock, options.seed, lambda done: bar.update(done - bar.n))
    head, rows = standings(entrants)
    print("\nFour play at a table, so par is 25%. The range is a 95% interval.")
    for place, name, played, _, rate, low, high, problem in rows:
        result = problem or f"{rate:6.1%}  ({low:.1%} to {high:.1%}) in {played:,} games"
        _say(f"{place or '-':>3} {name}", str(result))
    _write(options.output, head, rows)


def _begin(options: Namespace) -> list[Submission]:
    """Refuse all that can be refused before the long wait."""
    if not all(map(importlib.util.find_spec, ["IPython", "psutil"])):
        raise ValueError("This needs the notebooks extra. Install Playground again as '.[notebooks]'.")
    _seconds(options.seconds, "--seconds")
    cores = max(1, CORES // 2)
    options.workers = whole_number(cores if options.workers is None else options.workers, "--workers", 1, 256)
    options.seed = 1 + secrets.randbelow(10**9) if options.seed is None else checked_seed(options.seed)
    files.check_writable(options.output)
    handed_in = submissions(options.folder, options.output)
    print(f"{WARNING}\n{counted(len(handed_in), 'submission')}, with --seed {options.seed}.", flush=True)
    return handed_in


def _seconds(value: float, name: str) -> float:
    if not 0 < value <= DAY:
        raise ValueError(f"{name} must be more than 0 and at most {DAY:,}, not {value:g}.")
    return value


def _say(student: str, *words: str) -> None:
    line = f"{student:<24} {' '.join(filter(None, words))}"
    print("".join(letter if letter.isprintable() else " " for letter in line), flush=True)


def _write(output: Path, head: list[str], rows: list[list[object]]) -> None:
    # A file's name, or an error's message, may hold what UTF-8 cannot.
    files.write_whole(output, csv_text(head, rows).encode(errors="replace").decode())
    print(f"Wrote {output}")
