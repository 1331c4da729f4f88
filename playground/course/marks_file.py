"""The marks of a class: a row a student, and what the class found hardest."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from playground.core import files
from playground.course.marking import Answer, ClassMarks, total

HARDEST = 5


def sheet(class_marks: ClassMarks) -> tuple[list[str], list[list[object]]]:
    """The head, and a row a student. An exercise is blank for those who did not hand in its notebook."""
    answers = [answer for _, marks in class_marks for answer in marks.answers]
    columns = list(dict.fromkeys(map(_column, sorted(answers, key=lambda answer: answer.worksheet))))
    rows: list[list[object]] = []
    for submission, marks in class_marks:
        points = {_column(answer): total([answer.points]) for answer in marks.answers}
        rows.append(
            [
                *(submission.student, marks.right, len(marks.answers)),
                *(submission.id, "yes" if submission.late else "", marks.points, marks.possible),
                *(points.get(column, "") for column in columns),
                "\n".join(marks.problems),
                "\n".join(_why(answer) for answer in marks.answers if not answer.verdict),
            ]
        )
    head = ["student", "right", "of", "id", "late", "points", "out of", *columns, "problems", "feedback"]
    return head, rows


def _column(answer: Answer) -> str:
    return f"{answer.worksheet}: {answer.exercise.name}"


def _why(answer: Answer) -> str:
    what = answer.verdict.what if answer.verdict.state == "wrong" else "Not attempted."
    return f"{answer.exercise.name}: {what}"


def hardest(class_marks: ClassMarks) -> list[str]:
    """A line for each of the exercises that most students missed."""
    states: dict[str, Counter[str]] = defaultdict(Counter)
    for _, marks in class_marks:
        for answer in marks.answers:
            states[f"{answer.exercise.title} ({_column(answer)})"][answer.verdict.state] += 1
    missed = Counter({name: count.total() - count["right"] for name, count in states.items()})
    return [
        f"{states[name]['right'] / states[name].total():4.0%} right, {states[name]['wrong']:3} wrong, "
        f"{states[name]['to do']:3} not attempted   {name}"
        for name, students in missed.most_common(HARDEST)
        if students
    ]


def keep_earlier(output: Path, text: str) -> Path | None:
    """Copy the marks that `text` is about to replace, which may have been edited, and say where to."""
    if not output.is_file():
        return None
    earlier = files.read_up_to(output, -1)
    if earlier == text.encode() or len(earlier.splitlines()) < 2:  # without a row, it holds no marks
        return None
    number = 1
    while (kept := output.with_stem(f"{output.stem}.earlier-{number}")).exists():
        number += 1
    files.write_whole(kept, earlier)
    return kept


def is_earlier(path: Path, output: Path) -> bool:
    return re.sub(r"\.earlier-\d+", "", path.name) == output.name
