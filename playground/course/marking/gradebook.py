"""Filling in one column of a teacher's export from Canvas or Moodle."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from playground.core.errors import quoted, unknown
from playground.core.words import counted, listed
from playground.course.checking.signatures import signature
from playground.course.marking.csv_in_place import Cell, CsvFile
from playground.course.marking.marking import ClassMarks
from playground.course.marking.submissions import Submission
from playground.runtime import files

NUMBER = re.compile(r"\d+([.,]\d+)?([eE][-+]?\d{1,2})?", re.ASCII)
PARTICIPANT = re.compile(r"(\D+)(\d+)")
NUMBERED = re.compile(r"(.*) \(\d+\)", re.DOTALL)
NEITHER = (
    "It is neither Canvas's export, with the columns Student and ID, nor Moodle's grading worksheet, whose "
    "rows begin as in 'Participant 123'. Keep its head and its columns as they were downloaded."
)


@dataclass(eq=False)
class Student:
    name: str
    id: str
    cells: list[Cell]


class Gradebook:
    """It refuses what it cannot fill in when it is made, and so before any marking."""

    def __init__(self, path: Path, column: str | None) -> None:
        self.output = path.with_name(f"{path.stem}-marked{path.suffix}")
        try:
            self._file = CsvFile(path)
            head, *rows = self._file.rows or [[]]
            self._heads = [cell.text for cell in head]
            if len(head) < 3:
                raise ValueError(NEITHER)
            if (short := next((row for row in rows if len(row) != len(head)), None)) is not None:
                raise ValueError(
                    f"The row that begins {quoted(short[0].text)} has {counted(len(short), 'cell')}, and the "
                    f"head has {len(head)}. Download it again."
                )
            is_canvas = self._heads[:2] == ["Student", "ID"] or self._heads[:3] == [
                "LastName",
                "FirstName",
                "ID",
            ]
            self.site = "Canvas" if is_canvas else "Moodle"
            (self._read_canvas if is_canvas else self._read_moodle)(rows, column)
            if self._maximum and _number(self._maximum) is None:
                raise ValueError(f"The column's maximum is {quoted(self._maximum)}, which is no number.")
        except files.NoSuchFile:
            raise
        except ValueError as error:
            raise ValueError(f"{files.named(path)}: {error}") from None
        files.check_writable(self.output)

    def _read_canvas(self, rows: list[list[Cell]], column: str | None) -> None:
        at = self._heads.index("ID")
        self._students = [
            Student(", ".join(cell.text for cell in row[:at]), row[at].text, row)
            for row in rows
            if row[at].text
        ]
        if odd := [each for each in self._students if not each.id.isdecimal()]:
            raise ValueError(
                f"A spreadsheet has changed the ID of {odd[0].name} to {odd[0].id}. Download it again."
            )
        assignments = [head for head in self._heads if NUMBERED.fullmatch(head)]
        if column is None and len(assignments) != 1:
            raise ValueError(
                f"Say which column with --column: {', '.join(assignments) or 'it has no assignment'}."
            )
        self._column = self._named(column or assignments[0], assignments)
        # The rows above the students say how grades are posted, and the last of them the points possible.
        above = [row for row in rows if not row[at].text]
        possible = [row for row in above if "points possible" in row[0].text.casefold()] or [
            row for row in above if _number(row[self._column].text) is not None
        ]
        self._maximum = possible[0][self._column].text if possible else ""
        # Canvas reads a decimal comma only in a file with semicolons.
        self._decimal = "," if self._file.delimiter == ";" and "." not in self._maximum else "."

    def _read_moodle(self, rows: list[list[Cell]], column: str | None) -> None:
        """Its heads are in the teacher's language, so the grade is known by the maximum that follows it."""
        found = [match for row in rows if (match := PARTICIPANT.fullmatch(row[0].text))]
        if not rows or len(found) < len(rows) or len({match[1] for match in found}) > 1:
            raise ValueError(NEITHER)
        texts = [{row[at].text for row in rows} for at in range(len(self._heads))]
        grades = [
            at
            for at in range(1, len(texts) - 1)
            if all(NUMBER.fullmatch(text) for text in texts[at] - {""})
            and len(texts[at + 1]) == 1
            and NUMBER.fullmatch(min(texts[at + 1]))
        ]
        if column is None and len(grades) != 1:
            raise ValueError(f"Say which column has the grades with --column: {', '.join(self._heads)}.")
        self._column = grades[0] if column is None else self._named(column, self._heads[1:])
        if column is not None and self._column not in grades and texts[self._column] != {""}:
            raise ValueError(f"The column {quoted(column)} does not hold grades in points.")
        after = texts[self._column + 1] if self._column + 1 < len(texts) else set()
        if len(after) > 1 and any(map(_number, after)):
            raise ValueError(f"The column {quoted(self._heads[self._column + 1])} has more than one maximum.")
        self._maximum = min(after) if self._column in grades else ""
        self._decimal = "," if "," in self._maximum else "."  # Moodle reads a point in any language
        is_blind = len(rows) > 1 and len(texts[1]) < len(rows) * 0.5  # then no column has names
        self._students = [
            Student(row[0 if is_blind else 1].text, match[2], row)
            for row, match in zip(rows, found, strict=True)
        ]

    def _named(self, column: str, heads: list[str]) -> int:
        def tidy(text: str) -> str:
            return " ".join(text.casefold().split())

        fitting = [head for head in heads if tidy(column) in (tidy(head), tidy(NUMBERED.sub(r"\1", head)))]
        if not fitting:
            raise unknown("column", column, heads)
        if len(fitting) > 1:
            raise ValueError(f"{quoted(column)} fits {listed(fitting)}. Give it with its number.")
        return self._heads.index(fitting[0])

    def check_fits(self, handed_in: list[Submission]) -> None:
        if others := {each.site for each in handed_in} - {"", self.site}:
            raise ValueError(f"The hand-ins are from {others.pop()}, and the gradebook from {self.site}.")

    def fill_in(self, class_marks: ClassMarks) -> tuple[bytes, list[str]]:
        """The file to upload, and what the teacher should know."""
        shares, remarks = _shares(class_marks)
        owners = {id(submission): self._owners(submission) for submission, _ in class_marks}
        claims = Counter(student for students in owners.values() for student in students)
        kinds: dict[str, list[str]] = {}

        def note(kind: str, name: str) -> None:
            kinds.setdefault(kind, []).append(name)

        for (submission, _), share in zip(class_marks, shares, strict=True):
            if not owners[id(submission)]:
                note("Handed in, but not in the gradebook", submission.student)
            for student in owners[id(submission)]:
                cell = student.cells[self._column]
                if claims[student] > 1:
                    note("No mark, since several hand-ins fit", student.name)
                elif share is None:
                    note("No mark, since nothing of theirs could be marked", student.name)
                elif cell.text.upper() == "EX":
                    note("Left as excused", student.name)
                else:
                    self._file.replace(cell, mark := self._written(*share))
                    if cell.text and _number(cell.text) != _number(mark):
                        note("An earlier grade is replaced", f"{student.name} ({cell.text})")
        for student in self._students:
            if not claims[student]:
                note("No mark, since they handed in nothing", student.name)
        remarks += [f"{kind}: {'; '.join(dict.fromkeys(names))}." for kind, names in kinds.items()]
        scale = (
            f", scaled to {self._maximum}"
            if _number(self._maximum)
            else ", as points, since it gives no maximum"
        )
        return self._file.content(), [
            f"The marks are in {quoted(self._heads[self._column])}{scale}.",
            *remarks,
        ]

    def _written(self, points: float, possible: float) -> str:
        maximum = _number(self._maximum)
        mark = points * maximum / possible if maximum and possible else points
        return f"{mark:.2f}".replace(".", self._decimal)

    def _owners(self, submission: Submission) -> list[Student]:
        """Whose hand-in it is. Moodle numbers groups and people alike, so there a name must agree too."""
        letters = _letters(submission.student)
        if submission.site == "Canvas":
            return [each for each in self._students if each.id == submission.id]
        if not submission.site:
            named = [each for each in self._students if letters and _letters(each.name) == letters]
            named = [each for each in named if _is_spelt_like(each.name, submission.student)]
            return named if len(named) == 1 else []
        own = [each for each in self._students if each.id == submission.id]
        if own and letters in (
            _letters(own[0].cells[1].text),
            _letters(PARTICIPANT.sub(r"\1", own[0].cells[0].text)),
        ):
            return own
        group = signature(submission.student)
        return [
            each
            for each in self._students
            if any(signature(cell.text) == group for cell in each.cells[2 : self._column])
        ]


def _shares(class_marks: ClassMarks) -> tuple[list[tuple[float, float] | None], list[str]]:
    """Each one's points, and what was possible, in the worksheets that most of the class handed in."""
    handed = Counter(name for _, marks in class_marks for name in {each.worksheet for each in marks.answers})
    counting = {name for name, count in handed.items() if 2 * count > max(handed.values())}
    answers = [[each for each in marks.answers if each.worksheet in counting] for _, marks in class_marks]
    exercises = {
        (each.worksheet, each.exercise.name): each.exercise.points for own in answers for each in own
    }
    possible = sum(exercises.values())
    left_out = [f"Few handed in {name}, so it does not count." for name in sorted(handed.keys() - counting)]
    return [(sum(each.points for each in own), possible) if own else None for own in answers], left_out


def _letters(name: str) -> list[str]:
    """A name whatever its order, accents and punctuation, some of which a file's name cannot hold."""
    return sorted(signature(name).replace(" ", ""))


def _is_spelt_like(name: str, other: str) -> bool:
    """Amy and May have the same letters."""
    return all(word in signature(other).replace(" ", "") for word in signature(name).split())


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None
