"""`playground mark` and `playground tournament`: what comes back from a class."""

import importlib.util
import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from playground.cli import with_files
from playground.core.chance import checked_seed
from playground.core.checks import whole_number
from playground.core.words import counted, listed
from playground.course.checking.worksheet import check_given
from playground.course.marking.submissions import Submission, submissions
from playground.runtime import background, files, own_files
from playground.runtime.files import csv_text
from playground.runtime.pool import CORES

if TYPE_CHECKING:
    from playground.course.marking.marking import ClassMarks, Marks
    from playground.course.marking.processes import StudentProcesses

WARNING = "This runs the students' code on this computer. Only on Linux is it confined."
IF_REFUSED = "To allow a file, put it beside the worksheet and name it there in quotes, or use --unconfined."
DAY = 86_400
GAMES, HEAD_TO_HEAD = "games.zip", "head-to-head.csv"


def add_to(commands: Any) -> None:
    """Each command's parser sets `run` to a function of the parsed arguments."""
    parser = _class_parser(commands, "mark", "mark handed-in notebooks on fresh cases", "marks.csv")
    parser.add_argument(
        "--feedback", metavar="DIR", type=files.path_of, help="write a page for each student, and DIR.zip"
    )
    parser.add_argument(
        "--gradebook", metavar="CSV", type=files.path_of, help="fill in this export from Canvas or Moodle"
    )
    parser.add_argument("--column", metavar="NAME", help="the gradebook's column, if there are several")
    parser.add_argument(
        "--pack",
        "--task",
        metavar="FILE",
        help="mark saved attempts at this pack or task (a file, or a link)",
    )
    parser.set_defaults(run=_mark)

    parser = _class_parser(commands, "tournament", "play handed-in bots against each other", "standings.csv")
    parser.add_argument("--game", default="shamano", help="which game, also one of your own (shamano)")
    parser.add_argument("--games", type=int, default=400, help="for each bot, at least (400)")
    parser.add_argument("--clock", type=float, default=10, help="seconds that a bot has for a game (10)")
    parser.add_argument(
        "--opening", type=int, metavar="N", help="random moves first (up to 4 in a game with no chance)"
    )
    parser.set_defaults(run=_tournament, feedback=None, gradebook=None, book=None)


def _class_parser(commands: Any, name: str, does: str, output: str) -> Any:
    parser = commands.add_parser(
        name, help=f"{does} (runs the students' code)", description=f"{does.capitalize()}. {WARNING}"
    )
    parser.add_argument(
        "folder",
        metavar="HAND-INS",
        type=files.path_of,
        help="a download from Canvas or Moodle, or a zip or folder with a file or a folder for each student",
    )
    parser.add_argument(
        "--output", type=files.path_of, default=Path(output), help=f"the CSV to write ({output})"
    )
    add_running_options(parser)
    parser.add_argument("--workers", type=int, help="files to run at a time (half of the cores)")
    with_files.add_option(parser)
    return parser


def add_running_options(parser: ArgumentParser) -> None:
    parser.add_argument("--seconds", type=float, default=180, help="the limit for running one file (180)")
    parser.add_argument("--seed", type=int, help="repeats an earlier run (by default, a new one)")
    parser.add_argument(
        "--unconfined", action="store_true", help="let the code reach all your files, and the network"
    )


def check_running_options(options: Namespace) -> None:
    needed = ["IPython", "psutil", *(["landlockpy"] if sys.platform == "linux" else [])]
    if not all(map(importlib.util.find_spec, needed)):
        raise ValueError("This needs the notebooks extra. Install Playground again as '.[notebooks]'.")
    _seconds(options.seconds, "--seconds")
    options.seed = 1 + secrets.randbelow(10**9) if options.seed is None else checked_seed(options.seed)


def _mark(options: Namespace) -> None:
    from playground.course.marking.gradebook import Gradebook
    from playground.course.marking.reports import answers_page, feedback_zip, hardest, sheet, write_pages

    if options.column and not options.gradebook:
        raise ValueError("--column names a column of the file that --gradebook gives. Give that too.")
    options.book = options.gradebook and Gradebook(options.gradebook, options.column)
    class_marks = _mark_attempts(options) if options.pack else _mark_notebooks(options)
    if lines := hardest(class_marks):
        print("\nThe class found these hardest:", *lines, "", sep="\n")
    _write_keeping_earlier(options.output, _csv(*sheet(class_marks)).encode())
    if any(marks.written for _, marks in class_marks):
        _write(_beside(options.output, "answers.html"), answers_page(class_marks).encode(errors="replace"))
    if options.feedback:
        write_pages(options.feedback, class_marks)
        places = dict.fromkeys([options.feedback, feedback_zip(options.feedback)])
        print(f"Wrote {counted(len(class_marks), 'page')} in {listed(places)}")
    if options.book:
        content, remarks = options.book.fill_in(class_marks)
        for remark in remarks:
            _say(remark)
        _write_keeping_earlier(options.book.output, content)


def _write_keeping_earlier(output: Path, content: bytes) -> None:
    from playground.course.marking.reports import keep_earlier

    if kept := keep_earlier(output, content):
        print(f"{output} was there already. It is kept, with any edits of yours, as {kept}")
    _write(output, content)


def _beside(output: Path, name: str) -> Path:
    return output.with_name(f"{output.stem}-{name}")


def _mark_notebooks(options: Namespace) -> "ClassMarks":
    check_running_options(options)
    from playground.course.handout.students_copy import blank_notebooks
    from playground.course.marking.marking import Marker, check_signatures

    with _handed_in(options) as handed_in, _processes(options, len(handed_in)) as processes:
        blanks = {name: blank for name, blank, _ in blank_notebooks([options.folder.resolve()])}
        marker = Marker(processes, options.seconds, options.seed, blanks)
        class_marks = _announced(handed_in, background.each(marker.mark, handed_in, options.workers))
    for submission, remark in check_signatures(class_marks):
        _say(submission.student, remark)
    refused = [submission.student for submission, marks in class_marks if marks.was_refused]
    if refused and not options.unconfined:
        _say(f"A file or a connection was refused to {listed(refused)}.", IF_REFUSED)
    if not any(marks.answers for _, marks in class_marks):
        print("If these are saved games, name their task or pack with --pack.")
    return class_marks


def _mark_attempts(options: Namespace) -> "ClassMarks":
    from playground.course.marking.attempts import mark_attempts, pack_to_mark

    pack = pack_to_mark(options.pack)
    with _handed_in(
        options, *([] if files.is_link(options.pack) else [files.path_of(options.pack)])
    ) as handed_in:
        return _announced(handed_in, map(partial(mark_attempts, pack), handed_in))


def _announced(handed_in: list[Submission], marked: Iterator["Marks"]) -> "ClassMarks":
    class_marks = []
    for submission, marks in zip(handed_in, marked, strict=True):
        class_marks.append((submission, marks))
        score = f"{marks.points} of {marks.possible}." if marks.answers else ""
        _say(submission.student, score, "Late." if submission.late else "", *marks.problems[:1])
    return class_marks


def _tournament(options: Namespace) -> None:
    games = whole_number(options.games, "--games", low=1, high=1_000_000)
    clock = _seconds(options.clock, "--clock")
    game = with_files.game_named(options.game)
    check_running_options(options)
    from tqdm import tqdm

    from playground.course.marking.processes import most_at_once
    from playground.course.marking.tournament import LoadedBots, enter, play, seats_of, standings
    from playground.course.marking.tournament_games import head_to_head, saved_games
    from playground.lab.plan import setup_of, usual_opening

    setup, seats = setup_of(game), seats_of(game)
    opening = usual_opening(setup) if options.opening is None else setup.opened(options.opening).opening
    entrants = []
    with _handed_in(options) as handed_in, _processes(options, len(handed_in)) as processes:
        room = most_at_once(len(handed_in) + options.workers)
        options.workers = min(options.workers, max(1, room // 2))
        loaded = LoadedBots(max(seats, room - options.workers))
        enter_one = partial(enter, processes, loaded, game=game, seconds=options.seconds)
        for entrant in background.each(enter_one, handed_in, options.workers):
            entrants.append(entrant)
            _say(entrant.name, entrant.problem or "Entered.")
        shape = "Playing {percentage:3.0f}% {bar} {remaining} left"
        with tqdm(total=1, bar_format=shape, leave=False, disable=None) as bar:
            entrants = play(
                game, entrants, games, clock, options.seed, opening, lambda done: bar.update(done - bar.n)
            )
    head, rows = standings(entrants, opening)
    table = (
        f"{seats} play at a table, so par is {1 / seats:.0%}" if seats > 1 else "Each plays the same deals"
    )
    print(f"\n{table}. The range is a 95% interval of the wins.")
    if opening:
        print(f"Each game opened with {counted(opening, 'random move')}.")
    for place, name, played, _, rate, low, high, problem, score, _, different in rows:
        interval = "too few games differed for a range" if low == "" else f"{low:.1%} to {high:.1%}"
        repeated = "" if different == played else f" ({different:,} different)"
        result = problem or f"{rate:6.1%}  ({interval}) in {played:,} games{repeated}, score {score}"
        _say(f"{place or '-':>3} {name}", str(result))
    _write(options.output, _csv(head, rows))
    _write(_beside(options.output, HEAD_TO_HEAD), _csv(*head_to_head(entrants)))
    _write(_beside(options.output, GAMES), saved_games(game, entrants))


@contextmanager
def _handed_in(options: Namespace, *also_ours: Path) -> Iterator[list[Submission]]:
    """Refuse all that can be refused before the long wait."""
    from playground.course.marking.reports import check_feedback_place, feedback_zip, is_earlier

    check_given()
    cores = max(1, CORES // 2)
    options.workers = whole_number(cores if options.workers is None else options.workers, "--workers", 1, 256)
    files.check_writable(options.output)
    if options.feedback and options.feedback.resolve() == options.folder.resolve():
        raise ValueError("Give --feedback a folder of its own, apart from the hand-ins.")
    if options.feedback:
        check_feedback_place(options.feedback)
    ours = [*_written(options), *also_ours, *(file.path for file in own_files.LOADED)]
    teachers = {path.resolve() for path in ours}

    def is_teachers(path: Path) -> bool:
        return path.resolve() in teachers or any(is_earlier(path, each) for each in _written(options))

    with submissions(options.folder, is_teachers) as handed_in:
        if options.book:
            options.book.check_fits(handed_in)
        if options.feedback:
            archive = feedback_zip(options.feedback)
            files.make_folder(archive.parent if archive == options.feedback else options.feedback)
            files.check_writable(archive)
            files.check_writable(archive if archive == options.feedback else options.feedback / "page.html")
        yield handed_in


def _written(options: Namespace) -> list[Path]:
    """The teacher's own files, which are no hand-ins, and which no hand-in may read."""
    from playground.course.marking.reports import feedback_zip

    paths = [
        options.output,
        *(_beside(options.output, name) for name in ("answers.html", GAMES, HEAD_TO_HEAD)),
    ]
    paths += [options.feedback, feedback_zip(options.feedback)] if options.feedback else []
    return [*paths, *([options.gradebook, options.book.output] if options.book else [])]


@contextmanager
def _processes(options: Namespace, count: int) -> Iterator["StudentProcesses"]:
    from playground.course.handout.students_copy import provisions_for_marking
    from playground.course.marking.confinement import notice
    from playground.course.marking.processes import StudentProcesses, most_at_once

    options.workers = most_at_once(options.workers)
    private = [options.folder, *_written(options), *options.output.parent.glob("*.earlier-*")]
    provisions = provisions_for_marking([path.resolve() for path in private], options.unconfined)
    print(notice(options.unconfined))
    print(f"{counted(count, 'submission')}, with --seed {options.seed}.", flush=True)
    with StudentProcesses(provisions) as processes:
        yield processes


def _seconds(value: float, name: str) -> float:
    if not 0 < value <= DAY:
        raise ValueError(f"{name} must be more than 0 and at most {DAY:,}, not {value:g}.")
    return value


def _say(student: str, *words: str) -> None:
    line = f"{student:<24} {' '.join(filter(None, words))}"
    print("".join(letter if letter.isprintable() else " " for letter in line), flush=True)


def _csv(head: list[str], rows: list[list[object]]) -> str:
    # A file's name, or an error's message, may hold what UTF-8 cannot.
    return csv_text(head, rows).encode(errors="replace").decode()


def _write(output: Path, content: str | bytes) -> None:
    files.write_whole(output, content)
    print(f"Wrote {output}")
