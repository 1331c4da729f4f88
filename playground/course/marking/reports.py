"""Reports of marks: the class's table, and each student's page."""

import io
import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from html import escape
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import nh3

from playground.core.words import listed
from playground.course.checking.exercise import LOOKS
from playground.course.marking.marking import Answer, ClassMarks, Marks, total
from playground.course.marking.submissions import Submission
from playground.course.marking.unpacking import safe_name
from playground.runtime import files

# The marks of a class: a row a student, and what the class found hardest.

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


def keep_earlier(output: Path, content: bytes) -> Path | None:
    """Copy the marks that `content` is about to replace, which may have been edited, and say where to."""
    if not output.is_file():
        return None
    earlier = files.read_up_to(output, -1)
    if earlier == content or len(earlier.splitlines()) < 2:  # without a row, it holds no marks
        return None
    number = 1
    while (kept := output.with_stem(f"{output.stem}.earlier-{number}")).exists():
        number += 1
    files.write_whole(kept, earlier)
    return kept


def is_earlier(path: Path, output: Path) -> bool:
    return re.sub(r"\.earlier-\d+", "", path.name) == output.name


# A page for each student, which loads nothing and runs nothing.

OUR_ZIP = b"Feedback from playground mark"
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
STYLE = """
body { max-width: 760px; margin: 0 auto; padding: 24px 16px; font: 16px/1.45 system-ui, sans-serif }
h1 { margin: 0; font-size: 1.6em; overflow-wrap: anywhere }
h1 + p { margin: 4px 0 0; font-size: 1.25em }
h2 { margin: 28px 0 0; font-size: 1.1em }
li { overflow-wrap: anywhere }
[data-verdict] { margin-top: 12px; break-inside: avoid; grid-template-columns: minmax(0, 1fr) }
pre { max-width: 100% }
h3 { margin: 16px 0 4px; font-size: 1em }
.written { white-space: pre-wrap; overflow-wrap: anywhere }
blockquote { margin: 0; padding: 2px 12px; border-left: 5px solid #8590a6 }
"""

TAGS = (
    "div span p b i em strong code pre br table thead tbody tr th td img "
    "svg g rect circle ellipse line path polyline polygon text tspan"
)
ATTRIBUTES = (
    "style role aria-label alt src width height viewBox x y x1 y1 x2 y2 cx cy r rx ry d points transform "
    "fill stroke stroke-width stroke-dasharray opacity text-anchor font-size font-weight"
)


def feedback_zip(feedback: Path) -> Path:
    return feedback if feedback.suffix.lower() == ".zip" else feedback.with_name(f"{feedback.name}.zip")


def check_feedback_place(feedback: Path) -> None:
    """Refuse a zip that an earlier marking did not write, such as the hand-ins themselves."""
    if (archive := feedback_zip(feedback)).exists():
        with suppress(OSError, BadZipFile), ZipFile(archive) as opened:
            if opened.comment == OUR_ZIP:
                return
        raise ValueError(
            f"{files.named(archive)} is there already, and is no feedback. Give --feedback another name."
        )


def write_pages(feedback: Path, class_marks: ClassMarks) -> None:
    """Write a zip to upload, and unless only that is asked for, the same pages in a folder."""
    pages: dict[str, bytes] = {}
    for submission, marks in class_marks:
        name = page_name(submission)
        while f"{name}.html".casefold() in map(str.casefold, pages):  # some disks do not tell Ada from ada
            name += "_"
        pages[f"{name}.html"] = page(submission, marks).encode(errors="replace")
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.comment = OUR_ZIP
        for name, content in pages.items():
            archive.writestr(name, content)
            if feedback != feedback_zip(feedback):
                files.write_whole(feedback / name, content)
    files.write_whole(feedback_zip(feedback), packed.getvalue())


def page_name(submission: Submission) -> str:
    """The name by which Canvas or Moodle finds a page's student. Both split it at underscores."""
    name, number = (
        safe_name(submission.student).replace("_", " ").lstrip(".~ ")[:60] or "student",
        submission.id,
    )
    if submission.site == "Moodle" and number:
        return f"{name}_{number}_assignsubmission_file_feedback"
    if submission.site == "Canvas" and submission.upload:
        if number.startswith("anon_"):
            return f"{number}_{submission.upload}_feedback"
        name = name.replace(" ", "-")
        # Canvas takes the first two numbers for the user and the upload.
        return f"{'id' * name.isdigit()}{name}_{number}_{submission.upload}_feedback"
    return safe_name("_".join(filter(None, [submission.student, number])))


def answers_page(class_marks: ClassMarks) -> str:
    """Everybody's written answers, by question, for the teacher to read."""
    by_question: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for submission, marks in class_marks:
        for question, text in marks.written:
            by_question[question].append((submission.student, text))
    parts = ["<h1>Written answers</h1>"]
    for question, answers in by_question.items():
        parts.append(f'<h2 class="written">{escape(question)}</h2>')
        parts += [f"<h3>{escape(student)}</h3>{_quotation(text)}" for student, text in answers if text]
        if silent := [student for student, text in answers if not text]:
            parts.append(f"<p>No answer from {escape(listed(silent))}.</p>")
    return _document("Written answers", parts)


def _quotation(text: str) -> str:
    return f'<blockquote class="written">{escape(text)}</blockquote>' if text else "<p><i>No answer.</i></p>"


def page(submission: Submission, marks: Marks) -> str:
    student = escape(submission.student)
    score = (
        f"<b>{marks.points} of {marks.possible}</b> points." if marks.answers else "Nothing could be marked."
    )
    parts = [
        f"<h1>Feedback for {student}</h1>",
        f"<p>{score}{' It was handed in late.' if submission.late else ''}</p>",
    ]
    if marks.problems:
        notes = "".join(f"<li>{escape(problem)}</li>" for problem in marks.problems)
        parts.append(f"<h2>About what you handed in</h2><ul>{notes}</ul>")
    for worksheet in dict.fromkeys(answer.worksheet for answer in marks.answers):
        parts.append(f"<h2>The exercises of {escape(worksheet)}</h2>")
        parts += [_card(answer) for answer in marks.answers if answer.worksheet == worksheet]
    if marks.on_fresh_cases and any(answer.verdict.state == "wrong" for answer in marks.answers):
        parts.append(
            "<p>A wrong answer is shown with the first case that it failed. Marking draws new cases, "
            "so it can find a fault that the notebook's check did not.</p>"
        )
    if marks.written:
        parts.append(
            "<h2>Your written answers</h2><p>These are for your teacher to read, and not in the points.</p>"
        )
        parts += [
            f'<h3 class="written">{escape(question)}</h3>{_quotation(text)}'
            for question, text in marks.written
        ]
    return _document(f"Feedback for {student}", parts)


def _document(title: str, parts: list[str]) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title><style>{STYLE}</style></head>\n"
        f"<body><main>{''.join(parts)}</main></body></html>\n"
    )


def _card(answer: Answer) -> str:
    verdict, exercise = answer.verdict, answer.exercise
    if verdict.state == "wrong":
        pictures = [replace(picture, html=_only_drawing(picture.html)) for picture in verdict.pictures]
        verdict = replace(verdict, pictures=pictures)
    else:
        verdict = replace(verdict, what="" if verdict else "Not attempted.", pictures=(), printed="", hint="")
    points = f"{total([answer.points])} of {total([exercise.points])}"
    return verdict.card(f"{LOOKS[verdict.state][0]} {exercise.title} (`{exercise.name}`): {points}")


def _only_drawing(html: str) -> str:
    """A picture was made in the student's process, perhaps from what their answer returned."""
    return nh3.clean(
        html,
        tags=set(TAGS.split()),
        attributes={"*": set(ATTRIBUTES.split())},
        url_schemes={"data"},
        attribute_filter=lambda tag, name, value: value if _is_inert(name, value) else None,
    )


def _is_inert(name: str, value: str) -> bool:
    return value.startswith("data:image/") if name == "src" else "url(" not in value.lower()
