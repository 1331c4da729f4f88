"""Marking handed-in notebooks on fresh cases."""

from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from playground.course.exercise import exercises_of
from playground.course.processes import ProcessEnded, StudentProcess, StudentProcesses
from playground.course.submissions import Submission, notebook_cells, topic_in

MOST_ERRORS = 3
"""One cell's error tends to bring more, which say nothing new."""


@dataclass
class Marks:
    student: str
    points: dict[tuple[str, str], int] = field(default_factory=dict)
    """1 or 0, by notebook and exercise."""
    problems: list[str] = field(default_factory=list)
    """Why a notebook, or a cell of one, could not be run."""
    feedback: list[str] = field(default_factory=list)
    """Why each answer that got no point did not."""


def mark(processes: StudentProcesses, submission: Submission, seconds: float, seed: int) -> Marks:
    marks = Marks(submission.student)
    paths = submission.files(".ipynb")
    for path in paths:
        try:
            problems = _mark_notebook(processes, submission, path, marks, seconds, seed)
        except ValueError as error:
            problems = [str(error)]
        marks.problems += [f"{path.name}: {each}" if len(paths) > 1 else each for each in problems]
    if not (marks.points or marks.problems):
        marks.problems.append(
            "It has no exercises: no cell makes a Checker." if paths else "It holds no notebook."
        )
    return marks


def _mark_notebook(
    processes: StudentProcesses, submission: Submission, path: Path, marks: Marks, seconds: float, seed: int
) -> list[str]:
    cells = notebook_cells(path)
    if not (topic := topic_in(cells)):
        return []  # such as the tour, handed in with the rest
    exercises = dict.fromkeys(((topic, name) for name in exercises_of(topic)), 0)
    if exercises.keys() & marks.points.keys():
        raise ValueError(f"It is a second copy of {topic}, and was not marked.")
    marks.points |= exercises
    with closing(processes.start(submission.beside(path))) as process:
        errors = process.run(cells, seconds)[:MOST_ERRORS]
        try:
            _check(process, topic, marks, seed)
        except ProcessEnded as why:
            errors.append(str(why))
    return errors


def _check(process: StudentProcess, topic: str, marks: Marks, seed: int) -> None:
    for name in exercises_of(topic):
        try:
            state, what = process.ask("check", topic, name, seed)
        except ProcessEnded as why:
            raise ProcessEnded(f"{name} {why}, so nothing after it was checked.") from None
        marks.points[topic, name] = int(state == "right")
        if state != "right":
            marks.feedback.append(f"{name}: {what if state == 'wrong' else 'Not attempted.'}")


def sheet(class_marks: list[Marks]) -> tuple[list[str], list[list[object]]]:
    """The head, and a row a student. An exercise is blank for those who did not hand in its notebook."""
    exercises = list(dict.fromkeys(key for marks in class_marks for key in marks.points))
    exercises.sort(key=lambda key: key[0])
    head = ["student", "right", "of", *(f"{topic}: {name}" for topic, name in exercises)]
    rows: list[list[object]] = [
        [
            marks.student,
            sum(marks.points.values()),
            len(marks.points),
            *(marks.points.get(key, "") for key in exercises),
            "\n".join(marks.problems),
            "\n".join(marks.feedback),
        ]
        for marks in class_marks
    ]
    return [*head, "problems", "feedback"], rows
