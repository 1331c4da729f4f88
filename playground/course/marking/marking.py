"""Marking a class's notebooks."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playground.core.errors import quoted
from playground.core.words import listed
from playground.course.checking.cells import notebook_cells, read_notebook
from playground.course.checking.checker_calls import checker_calls, topic_in
from playground.course.checking.exercise import CheckResult, Exercise
from playground.course.checking.judging import WORKSHEETS_FAULT
from playground.course.checking.signatures import is_same_person, signature
from playground.course.checking.worksheet import Worksheet, worksheet_to_mark
from playground.course.marking.processes import ProcessEnded, StudentProcess, StudentProcesses
from playground.course.marking.submissions import HandedFile, Submission
from playground.course.marking.written import WrittenAnswer, written_answers

MOST_COPIES = 10


@dataclass
class Answer:
    worksheet: str
    exercise: Exercise
    verdict: CheckResult

    @property
    def points(self) -> float:
        return self.exercise.points if self.verdict else round(self.exercise.points * self.verdict.share, 2)


@dataclass
class Marks:
    """The marks for one notebook, or for all that a student handed in."""

    answers: list[Answer] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Why a notebook, or a cell of one, could not be run, and whatever else the teacher should know."""
    signed: str = ""
    """The name that personal exercises were made from."""
    on_fresh_cases: bool = True
    """Unlike attempts at a pack's levels."""
    written: list[WrittenAnswer] = field(default_factory=list)

    @property
    def points(self) -> float:
        return total([answer.points for answer in self.answers])

    @property
    def possible(self) -> float:
        return total([answer.exercise.points for answer in self.answers])

    @property
    def was_refused(self) -> bool:
        """Whether its code asked for a file or a connection that it may not have."""
        said = [*self.problems, *(answer.verdict.what for answer in self.answers)]
        return any("PermissionError" in each or "Permission denied" in each for each in said)

    @property
    def right(self) -> int:
        return sum(bool(answer.verdict) for answer in self.answers)


ClassMarks = list[tuple[Submission, Marks]]


def total(points: list[float]) -> float:
    """The sum of points, as 3 rather than 3.0, and 0.3 rather than 0.30000000000000004."""
    rounded = round(sum(points), 6)
    return int(rounded) if rounded == int(rounded) else rounded


@dataclass(frozen=True)
class Marker:
    processes: StudentProcesses
    seconds: float
    seed: int
    blanks: Mapping[str, Any] = field(default_factory=dict)
    """The notebooks as they were handed out, by their worksheets' names."""

    def mark(self, submission: Submission) -> Marks:
        marks = Marks(problems=list(submission.problems))
        notebooks = [file for file in submission.files if file.is_notebook]

        def note(file: HandedFile, problems: list[str]) -> None:
            marks.problems += [f"{file.name}: {each}" if len(notebooks) > 1 else each for each in problems]

        copies: dict[str, list[HandedFile]] = defaultdict(list)
        for file in notebooks:
            try:
                if topic := topic_in(notebook_cells(file.path)):  # the tour has none
                    copies[worksheet_to_mark(topic).name].append(file)
            except ValueError as error:
                note(file, [str(error)])
        for worksheet, files in copies.items():
            tried = {
                file: self.notebook(notebook_cells(file.path), file.folder) for file in files[:MOST_COPIES]
            }
            best = max(tried, key=lambda file: _merit(tried[file]))
            if len(files) > 1:
                marks.problems.append(_choice_among(tried, best, len(files)))
            note(best, tried[best].problems)
            marks.answers += tried[best].answers
            if worksheet in self.blanks:
                marks.written += written_answers(self.blanks[worksheet], read_notebook(best.path))
            marks.signed = tried[best].signed or marks.signed
        if not (marks.answers or marks.problems):
            marks.problems.append(
                "It has no exercises: no cell makes a Checker." if notebooks else "It holds no notebook."
            )
        return marks

    def notebook(self, cells: list[str], folder: Path | None) -> Marks:
        """One that makes a Checker."""
        topic = topic_in(cells) or ""
        worksheet = worksheet_to_mark(topic)
        marks = Marks(_unchecked(worksheet))
        try:
            process, marks.problems = self.processes.run(cells, folder, self.seconds, topic, self.seed)
            with closing(process):
                _check(process, marks)
        except ProcessEnded as why:
            marks.problems.append(str(why))
        marks.problems[:0] = [
            f"{answer.exercise.name}: {answer.verdict.what}"
            for answer in marks.answers
            if answer.verdict.what.startswith(WORKSHEETS_FAULT)
        ]
        if others := {call.topic for call in checker_calls(cells) if call.topic} - {topic}:
            marks.problems.append(
                f"Only its first Checker counts, and not {listed(map(quoted, sorted(others)))}."
            )
        return marks


def _unchecked(worksheet: Worksheet) -> list[Answer]:
    return [
        Answer(worksheet.name, exercise, CheckResult("wrong", exercise.title, "It could not be checked."))
        for exercise in worksheet.exercises.values()
    ]


def _check(process: StudentProcess, marks: Marks) -> None:
    """An answer is right if it was when the notebook last checked it, or if it is in the end."""
    passed = process.passed
    if any(answer.exercise.personal for answer in marks.answers):
        marks.signed = process.ask("signed")
    for answer in marks.answers:
        if answer.exercise.name in passed:
            answer.verdict = CheckResult("right", answer.exercise.title)
    for answer in marks.answers:
        if (name := answer.exercise.name) not in passed:
            try:
                answer.verdict = CheckResult.from_json(process.ask("check", name))
            except ProcessEnded as why:
                raise ProcessEnded(f"{name} {why}, so nothing after it was checked again.") from None


def _merit(marks: Marks) -> tuple[float, int]:
    """What copies of a notebook are ranked by.

    Between equals, the one with more attempts has more feedback to give.
    """
    return marks.points, sum(answer.verdict.state != "to do" for answer in marks.answers)


def _choice_among(tried: dict[HandedFile, Marks], best: HandedFile, count: int) -> str:
    others = [f"{file.name} gets {marks.points}" for file, marks in tried.items() if file is not best]
    left_out = f" Only the first {len(tried)} were tried." if count > len(tried) else ""
    which = "better" if count == 2 else "best"
    return f"Of {count} copies, the {which} counts, which is {best.name}; {listed(others)}.{left_out}"


def check_signatures(class_marks: ClassMarks) -> list[tuple[Submission, str]]:
    """A classmate's name brings the classmate's questions, which earn nothing. It gives the remarks made."""
    signers: dict[str, ClassMarks] = defaultdict(list)
    for submission, marks in class_marks:
        if signature(marks.signed):
            signers[signature(marks.signed)].append((submission, marks))
    remarks = []
    for sharing in signers.values():
        own = [is_same_person(marks.signed, f"{each.student} {each.id}") for each, marks in sharing]
        for is_own, (submission, marks) in zip(own, sharing, strict=True):
            if is_own and sum(own) == 1:
                continue
            if any(own) and not is_own:
                _strike_personal(marks)
                remark = f"a classmate's name. Without its personal exercises it gets {marks.points}"
            elif len(sharing) > 1:
                remark = "as another hand-in is, so they had the same questions"
            else:
                remark = "which is not the name that it was handed in under"
            marks.problems.append(f"It is signed {quoted(marks.signed)}, {remark}.")
            remarks.append((submission, marks.problems[-1]))
    return remarks


def _strike_personal(marks: Marks) -> None:
    for answer in marks.answers:
        if answer.exercise.personal:
            answer.verdict = CheckResult("wrong", answer.exercise.title, "It answers a classmate's question.")
