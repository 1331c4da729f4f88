"""`playground notebooks`, `playground worksheet` and `playground handout`: what goes out to a class."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from playground.cli import with_files
from playground.cli.course import add_running_options, check_running_options
from playground.course.checking.worksheet import topics
from playground.course.handout.notebooks import hand_out, start_worksheet
from playground.runtime import files


def add_to(commands: Any) -> None:
    parser = commands.add_parser("notebooks", help="copy out the course, overwriting nothing")
    parser.add_argument("folder", metavar="DIR", type=files.path_of)
    parser.add_argument("--solutions", action="store_true", help="also write solved notebooks, in DIR/solved")
    parser.set_defaults(run=_notebooks)

    parser = commands.add_parser("worksheet", help="start exercises of your own, from a working example")
    parser.add_argument("name", metavar="NAME", type=files.path_of, help="writes NAME.py and NAME.ipynb")
    parser.add_argument("--like", metavar="TOPIC", help=f"start from the course's {', '.join(topics())}")
    parser.set_defaults(run=_worksheet)

    parser = commands.add_parser("handout", help="make the students' copy of a solved notebook, and prove it")
    parser.add_argument("notebook", metavar="NOTEBOOK", type=files.path_of)
    parser.add_argument(
        "--output", metavar="DIR", type=files.path_of, default=Path("handout"), help="the folder (handout)"
    )
    add_running_options(parser)
    with_files.add_option(parser)
    parser.set_defaults(run=_handout)


def _notebooks(options: Namespace) -> None:
    for path, written in hand_out(options.folder, options.solutions):
        print(f"Wrote {path}" if written else f"Kept  {path}, which was already there")


def _worksheet(options: Namespace) -> None:
    exercises, notebook = start_worksheet(options.name, options.like)
    print(f"Wrote {exercises}, the exercises\nWrote {notebook}, your solved notebook")
    print(f'Edit both. Then make the copy for students with: playground handout "{notebook}"')


def _handout(options: Namespace) -> None:
    check_running_options(options)
    from playground.course.handout.students_copy import StudentsCopy, faults

    copy = StudentsCopy.of(options.notebook)
    copy.check_place(options.output)
    if copy.findings.doubts:
        raise ValueError("\n".join(["Nothing was written.", *dict.fromkeys(copy.findings.doubts)]))
    print(*copy.findings.remarks, f"Marking both, with --seed {options.seed}.", sep="\n", flush=True)
    solved, blank = copy.marks(options.seconds, options.seed, options.unconfined)
    for title, marks in (("The solved notebook", solved), ("The students' copy", blank)):
        print(f"{title} gets {marks.points} of {marks.possible}.", *marks.problems, sep="\n    ")
    if found := faults(solved, blank):
        raise ValueError("\n".join(["Nothing was written.", *found]))
    for path in copy.write(options.output):
        print(f"Wrote {path}")
